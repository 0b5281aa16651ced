//! Why a measurement may differ from a formula. A formula is shown only where its premises hold.

use super::Plan;
use crate::keyword::keywords;
use crate::sim::Setup;

keywords! {
    /// Why a formula is not exactly what is measured.
    pub enum Caveat {
        /// It is an approximation.
        Approximate = "approximate",
        /// It is an upper bound.
        Bound = "bound",

        /// Targets are not picked at random.
        Shuffled = "shuffled",
        /// Packets take too long.
        Late = "late",
        /// Packets take different times.
        Jitter = "jitter",
        /// A flaw is switched on.
        Flaws = "flaws",
        /// False suspicions are spread.
        Updates = "updates",
        /// Packets are lost.
        Loss = "loss",
        /// Rounds fail, and Lifeguard then stretches them and sends nacks.
        Lifeguard = "lifeguard",
        /// Rounds fail, and `memberlist` asks no suspect for help.
        Memberlist = "memberlist",
        /// Running nodes can be removed.
        Removals = "removals",
        /// Syncs are sent.
        Syncs = "syncs",
        /// Refutations are sent in packets of their own.
        Refutes = "refutes",
        /// Packets may have no room for the update.
        Room = "room",
        /// The retransmission budget can run out.
        Budget = "budget",
        /// The run ends too soon.
        Short = "short",
        /// Nodes have been slowed or cut off, or too many have crashed, joined or left.
        Disturbed = "harmed",
    }
}

impl Caveat {
    /// Whether the formula says nothing about the run, and is left out.
    pub fn invalidates(self) -> bool {
        !matches!(self, Self::Approximate | Self::Bound)
    }
}

/// Checks a formula's assumptions against one setup of the plan.
pub type Premise = fn(&Plan, &Setup) -> Option<Caveat>;

/// The first caveat whose condition holds.
pub fn first<const N: usize>(cases: [(bool, Caveat); N]) -> Option<Caveat> {
    cases.into_iter().find(|case| case.0).map(|case| case.1)
}
