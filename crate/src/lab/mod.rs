//! Experiments on many runs, and their theory.

mod calendar;
pub mod cluster;
mod packed;
mod run;

pub use calendar::Calendar;
pub use cluster::Cluster;
pub use packed::PackedTables;
pub use run::{OutOfMemory, Run};
