//! Thin bindings for two modules. The small one plays lessons. The feature `full` adds the explorer
//! and the lab.

#[cfg(feature = "full")]
mod explore;
mod fault;
#[cfg(feature = "full")]
mod lab;
mod player;
#[cfg(feature = "full")]
mod share;
