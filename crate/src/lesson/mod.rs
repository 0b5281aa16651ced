//! Lesson files, and the runs that they tell.
//!
//! A [`Lesson`] is the file as written. Its [`Ending`]s spell out the forks and sides. A
//! [`Session`] plays each as a [`Line`] of [`Run`]s, and adds a line for each branch of the user's.

mod authoring;
mod cast;
pub mod challenge;
pub mod claim;
mod difference;
mod events;
mod eyes;
mod file;
mod history;
mod line;
#[cfg(not(target_family = "wasm"))]
pub mod link;
mod look;
mod notation;
pub mod problem;
pub mod read;
mod recorder;
mod run;
mod save;
#[cfg(not(target_family = "wasm"))]
pub mod schema;
mod script;
mod sentence;
mod session;
pub mod settings;
pub mod snapshot;
pub mod typing;
mod usage;
pub mod why;
mod words;

pub use authoring::Written;
pub use cast::Cast;
pub use claim::Claim;
pub use difference::Difference;
pub use file::{Lesson, Picture, Text};
pub use history::History;
pub use line::{Line, Moment, Stop};
pub use look::Look;
pub use notation::read_move;
pub use problem::Problem;
pub use recorder::{Caption, Recorded, Recorder, Seen, Take};
pub use run::{Frame, Refusal, Run, Told};
pub use save::write_story;
pub use script::{Answer, Cue, Ending, Role};
pub use session::{Gait, Session};
pub use settings::Settings;
pub use snapshot::Snapshot;
pub use usage::Usage;
