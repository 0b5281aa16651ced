//! The `[challenge]` table of a lesson.

use super::read::{At, table};

table! {
    /// A goal for the student.
    pub struct Challenge {
        /// The claims to make true.
        goal: Vec<At<String>>,
    }
}
