//! What claims and pictures may read of a node's memory.

use super::{NodeId, Probe, Tick, Update};
use std::fmt::Debug;
use std::hash::Hash;

/// Everything that a node remembers, apart from its table. A detector fills in what it has.
pub trait Node: Clone + Debug + Default + Eq + Hash {
    /// Its bytes on the heap.
    fn heap_bytes(&self) -> usize;

    /// When it will remove a member, unless it hears from it.
    fn deadline(&self, _member: NodeId) -> Option<Deadline> {
        None
    }

    /// The updates that it still has to spread, in sending order.
    fn outgoing(&self) -> &[Outgoing] {
        &[]
    }

    /// The probe that it is waiting on.
    fn open_probe(&self) -> Option<OpenProbe<'_>> {
        None
    }

    /// The highest heartbeat counter that it has seen of a member.
    fn counter(&self, _member: NodeId) -> Option<u32> {
        None
    }

    /// How much it doubts its own health. 0 is not at all.
    fn health(&self) -> u8 {
        0
    }
}

/// When a node will remove a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline {
    /// The tick, on the node's own clock.
    pub at: Tick,
    /// The first node to accuse the member.
    pub accuser: Option<NodeId>,
    /// How many further accusers have brought it forward.
    pub confirmations: usize,
}

/// An update that is still being spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outgoing {
    /// The update.
    pub update: Update,
    /// How many packets have carried it, delivered or not.
    pub sent: u32,
}

/// A probe that has not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenProbe<'a> {
    /// Its identity.
    pub probe: Probe,
    /// Whether an answer has counted.
    pub answered: bool,
    /// The nodes that it has asked to help, or that the script has named.
    pub helpers: &'a [NodeId],
    /// The helpers that have reported no answer.
    pub nacked: &'a [NodeId],
}
