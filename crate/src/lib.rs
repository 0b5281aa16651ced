//! The SWIM membership protocol, one packet at a time.
//!
//! Each module uses only those listed before it.

#![deny(missing_docs)]

mod data;
pub(crate) use data::data;

pub mod csv;

pub mod keyword;

pub mod wording;

pub mod protocol;

pub mod sim;

pub mod lesson;

#[cfg(not(target_family = "wasm"))]
pub mod hand_in;

pub mod view;

pub mod explore;

pub mod lab;

#[cfg(target_family = "wasm")]
mod wasm;
