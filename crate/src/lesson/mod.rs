//! Lesson files. A [`Lesson`] is the file as written, and its [`Ending`]s spell out its forks and
//! sides.

pub mod challenge;
mod ending;
mod file;
#[cfg(not(target_family = "wasm"))]
pub mod link;
#[cfg(not(target_family = "wasm"))]
pub mod schema;
mod step;

pub use ending::{Ending, SideSetup};
pub use file::{FORMAT, Lesson, Picture, Saved, Text};
pub use step::{AnswerOption, ScriptStep};
