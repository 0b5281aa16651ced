//! The `[challenge]` table of a lesson, as it is written. `explore::Challenge` plays it.

use super::Text;
use crate::input::read::{At, table};

table! {
    /// A goal for the student, and what the network may do to reach it. All of the goal must hold.
    pub struct ChallengeTable {
        /// The task.
        say: Text,
        /// A nudge, to offer before the explorer's hints.
        hint: Text,
        /// What to say once it is solved.
        moral: Text,
        /// The last tick.
        until: Option<At<i64>>,
        /// How many packets may be dropped.
        drops: u32,
        /// How many copies may be made.
        copies: u32,
        /// How many ticks late each packet may be.
        late: u32,
        /// Claims that must hold together at some moment.
        ever: Vec<At<String>>,
        /// Claims of which none may hold at any moment.
        never: Vec<At<String>>,
        /// Claims that must hold at every moment.
        always: Vec<At<String>>,
        /// Claims that must hold at the end.
        finally: Vec<At<String>>,
        /// Kinds of trouble that must happen.
        causes: Vec<At<String>>,
        /// Kinds of trouble that must not happen.
        avoids: Vec<At<String>>,
    }
}
