//! Lesson files, and the runs that they tell.

mod cast;
pub mod typing;
pub mod why;

pub use cast::Cast;
