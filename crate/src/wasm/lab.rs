//! Bindings for the lab.
