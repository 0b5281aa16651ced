//! Lesson files. A [`Lesson`] is the file as written, and its [`Ending`]s spell out its forks and
//! sides.

pub mod challenge;
mod file;
#[cfg(not(target_family = "wasm"))]
pub mod link;
#[cfg(not(target_family = "wasm"))]
pub mod schema;
mod script;

pub use file::{FORMAT, Lesson, Picture, Saved, Text};
pub use script::{Answer, Ending, ScriptStep, SideSetup};
