//! What the network may do with an event that is due, and what that costs.

use super::Bounds;
use crate::keyword::keywords;
use crate::model::Tick;

keywords! {
    /// What can be done with an event that is due.
    pub enum Action {
        /// Let it happen now.
        Run = "run",
        /// Keep a packet until the next tick.
        Hold = "hold",
        /// Lose a packet.
        Drop = "drop",
        /// Make a second packet like it.
        Copy = "copy",
    }
}

impl Action {
    /// Whether the bounds that are `left` allow this for an event that is due. This one rule gives
    /// both a student's legal moves and the search's transitions.
    pub(super) fn is_allowed(self, is_packet: bool, timing: Timing, left: Bounds) -> bool {
        match self {
            Action::Run => true,
            Action::Hold => is_packet && timing.due < timing.latest(left.late),
            Action::Drop => is_packet && left.drops > 0,
            Action::Copy => is_packet && left.copies > 0,
        }
    }

    /// Interfering costs 1, and ordering the events of a tick is free. For a packet that is
    /// `early`, delivering it is the interference, and holding it is free.
    pub(super) fn cost(self, early: bool) -> u32 {
        match self {
            Action::Run => early.into(),
            Action::Hold => (!early).into(),
            Action::Drop | Action::Copy => 1,
        }
    }
}

/// When an event may happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Timing {
    /// The first tick at which it can run.
    pub due: Tick,
    /// The tick at which it was expected, from which its lateness counts.
    pub planned: Tick,
}

impl Timing {
    pub fn is_early(self) -> bool {
        self.due < self.planned
    }

    pub fn latest(self, late: u32) -> Tick {
        self.due.max(self.planned + Tick::from(late))
    }

    /// The timing of an event that has waited for a paused node. Waiting is not lateness.
    pub fn resumed(self, now: Tick) -> Self {
        if self.due < now { Self { due: now, planned: self.planned.max(now) } } else { self }
    }
}
