//! What the screen draws.
