//! Bindings for the explorer.
