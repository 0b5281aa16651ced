//! What the rest of the program may know about a node's decisions.

use super::{NodeId, NodeNames, Probe, Tick};
use crate::keyword::keywords;
use crate::wording::Phrase;
use std::fmt::Debug;

/// One choice of one node, as data. Ignoring something is a decision too.
pub trait Decision: Copy + Debug + Eq {
    /// What it amounts to.
    fn effect(&self) -> Effect;

    /// How much it matters to someone who follows the run.
    fn weight(&self) -> Weight;

    /// Its "Why" line, when this node makes it.
    fn explain(&self, node: NodeId, names: &NodeNames) -> Phrase;
}

keywords! {
    /// How much a Why line matters, from the least to the most.
    pub enum Weight {
        /// Ordinary traffic, or a harmless repeat.
        Routine = "routine",
        /// Bookkeeping: a round that goes well, a repeated Suspect, or a budget that ran out.
        Minor = "minor",
        /// It bears on how the run ends, though no row changed.
        Telling = "telling",
        /// A row changed, or a flaw acted.
        Change = "change",
    }
}

/// What a decision amounts to, in terms that hold for any detector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Effect {
    /// A probe began.
    ProbeStarted(Probe),
    /// A probe ended.
    ProbeEnded { probe: Probe, answered: bool },
    /// The node weighed evidence about a member, and changed that row or kept it.
    Judged { member: NodeId, changed: bool },
    /// The node weighed evidence about itself.
    JudgedItself,
    /// It gave a member a deadline, on its own clock.
    DeadlineSet { member: NodeId, deadline: Tick },
    /// It moved a member's deadline.
    DeadlineMoved { member: NodeId, deadline: Tick },
    /// A deadline's timer fired, and no longer mattered.
    DeadlineStale { member: NodeId },
    /// It stopped spreading its update about a member.
    Retired { member: NodeId },
    /// Any other timer found nothing to do.
    Idle,
    /// Anything else.
    Other,
}

impl Effect {
    /// Whether the timer that led to it had nothing to do.
    pub fn is_idle(self) -> bool {
        use Effect::*;
        matches!(self, Idle | DeadlineStale { .. } | ProbeEnded { answered: true, .. })
    }
}
