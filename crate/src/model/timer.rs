//! What the rest of the program may know about a detector's timers.

use super::NodeId;
use crate::keyword::keywords;
use std::fmt::Debug;
use std::hash::Hash;

/// A timer. None is ever cancelled: each checks, when it fires, whether it still matters.
pub trait Timer: Copy + Debug + Eq + Hash {
    /// Its kind.
    fn kind(&self) -> &'static TimerKind;

    /// What it was set for.
    fn subject(&self) -> TimerSubject;
}

/// A kind of timer. Its label is `timer.NAME` in the detector's wording, and a deadline that will
/// find nothing to do has `stale_timer.NAME`.
#[derive(Debug, PartialEq, Eq)]
pub struct TimerKind {
    /// Its name in moves.
    pub name: &'static str,
    /// What it is for.
    pub role: TimerRole,
    /// Whether it is about one member, which a move may then name.
    pub has_member: bool,
}

keywords! {
    /// What a timer is for.
    pub enum TimerRole {
        /// A member may be removed when it fires.
        Deadline = "deadline",
        /// The wait for a probe's direct answer is over.
        ProbeTimeout = "probe-timeout",
        /// A probe is over.
        ProbeEnd = "probe-end",
        /// Anything else.
        Routine = "routine",
    }
}

/// What a timer was set for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimerSubject {
    /// The member that it is about.
    pub member: Option<NodeId>,
    /// That member's incarnation.
    pub incarnation: Option<u32>,
    /// The node's own round.
    pub round: Option<u32>,
}
