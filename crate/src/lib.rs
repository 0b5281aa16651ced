//! The SWIM membership protocol, one packet at a time.
//!
//! ```
//! use swimscope::{model::State, session::Session};
//!
//! let mut session = Session::open("format = 1").unwrap();
//! for mv in ["crash B", "probe A B", "until 8"] {
//!     session.play_text(mv).unwrap();
//! }
//! let [a, b] = ["A", "B"].map(|name| session.names().find(name).unwrap());
//! assert_eq!(session.frame(0).world.record(a, b), Some(State::Suspect.at(0)));
//! ```
//!
//! To read the protocol, start at [`detectors::swim::paper`]. Each module below uses only those
//! listed before it, and `tests/layers.rs` checks that.

#![deny(missing_docs)]

mod data;
pub(crate) use data::data;

pub mod csv;

pub mod keyword;

pub mod wording;

pub mod input;

pub mod model;

pub mod detectors;

pub mod sim;

pub mod scenario;

pub mod history;

pub mod lesson;

pub mod session;

#[cfg(not(target_family = "wasm"))]
pub mod hand_in;

pub mod view;

pub mod explore;

pub mod lab;

#[cfg(target_family = "wasm")]
mod wasm;
