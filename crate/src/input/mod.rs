//! Reading what people write: text as it is typed, TOML with its line numbers, and refusals that
//! name their cause.

mod limits;
mod problem;
pub mod read;
pub mod typing;

pub use limits::{MAX_BRANCHES, MAX_BYTES, MAX_EVENTS, MAX_FORKS, MAX_NAME, MAX_NODES, MAX_NUMBER};
pub use problem::{Problem, excerpt, find, unknown};
