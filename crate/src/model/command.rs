//! What a script can make a node do.

use super::{NodeId, Update};
use crate::keyword::keywords;

/// An order to one node. A detector lists those that it takes in [`About`](super::About).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    /// Probe this target, with these helpers or else its own choice.
    Probe(NodeId, &'a [NodeId]),
    /// Send this node the whole table.
    Sync(NodeId),
    /// Merge this update as if a packet had carried it.
    Tell(Update),
    /// The way that rounds start has changed.
    Rounds,
}

impl Command<'_> {
    /// The verb of the move that gives it.
    pub fn name(self) -> &'static str {
        match self {
            Command::Probe(..) => "probe",
            Command::Sync(_) => "sync",
            Command::Tell(_) => "tell",
            Command::Rounds => "rounds",
        }
    }
}

/// Why a node will not take a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It already has a probe open.
    Busy,
    /// It has removed this member, or has no row for it.
    NoCandidate(NodeId),
    /// More helpers are named than this.
    TooManyHelpers(u32),
}

keywords! {
    /// How probe rounds start.
    pub enum Rounds {
        /// Only by a `probe` move.
        Scripted = "scripted",
        /// Each period, at a member picked uniformly.
        Random = "random",
        /// Each period, at the next member of a shuffled list.
        Shuffled = "shuffled",
    }
}
