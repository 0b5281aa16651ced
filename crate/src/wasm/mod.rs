//! Thin bindings for two modules. The small one plays lessons. The feature `full` adds the explorer
//! and the lab.

mod error;
#[cfg(feature = "full")]
mod explore;
mod history;
#[cfg(feature = "full")]
mod lab;
mod player;
mod setup;
#[cfg(feature = "full")]
mod share;
