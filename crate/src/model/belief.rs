//! What one node believes about one member.

use super::NodeId;
use crate::keyword::keywords;
use std::fmt;
use thin_vec::ThinVec;

keywords! {
    /// A belief about a member, from the mildest to the gravest.
    pub enum State {
        /// In the group.
        Alive = "alive",
        /// Failed a probe, and may still refute.
        Suspect = "suspect",
        /// Removed. This is a verdict, not proof of a crash.
        Confirmed = "confirmed",
        /// Removed at its own request.
        Left = "left",
    }
}

/// One row of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Record {
    /// Only the member itself ever raises this. On a gossip packet, it holds the heartbeat counter.
    pub incarnation: u32,
    /// The belief.
    pub state: State,
}

impl State {
    /// This state at an incarnation: `Suspect.at(3)` is Suspect(3).
    pub const fn at(self, incarnation: u32) -> Record {
        Record { incarnation, state: self }
    }

    /// Whether it is a tombstone: a row that is kept only to turn old news away.
    #[inline(always)]
    pub fn is_removed(self) -> bool {
        matches!(self, State::Confirmed | State::Left)
    }

    /// Its name on screen.
    pub fn title(self) -> &'static str {
        match self {
            State::Alive => "Alive",
            State::Suspect => "Suspect",
            State::Confirmed => "Confirm",
            State::Left => "Left",
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}({})", self.state.title(), self.incarnation)
    }
}

/// Whether the member in this row may be probed or asked to help. Suspects may.
pub fn is_candidate(row: Option<Record>) -> bool {
    row.is_some_and(|record| !record.state.is_removed())
}

/// A record on its way from one table to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Update {
    /// Whom it is about.
    pub member: NodeId,
    /// What it says.
    pub record: Record,
    /// Who raised a Suspect, in setups that use the name.
    pub accuser: Option<NodeId>,
}

impl Update {
    /// An update that names no accuser.
    pub fn new(member: NodeId, record: Record) -> Self {
        Self { member, record, accuser: None }
    }
}

/// The updates on a packet, in merging order.
pub type Updates = ThinVec<Update>;
