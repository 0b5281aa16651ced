//! What the rest of the program may know about a detector's packets.

use super::NodeId;
use std::fmt::Debug;
use std::hash::Hash;

/// What a packet says, apart from the updates that it carries.
pub trait Payload: Copy + Debug + Eq + Hash {
    /// Every kind. Saved runs depend on their order, because packet loss is keyed by it.
    const KINDS: &'static [PacketKind];

    /// Its kind's place in that list.
    fn kind(&self) -> usize;

    /// Its kind.
    fn about(&self) -> &'static PacketKind {
        &Self::KINDS[self.kind()]
    }

    /// The probe that it belongs to.
    fn probe(&self) -> Option<Probe> {
        None
    }
}

/// A kind of packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PacketKind {
    /// Its name in moves and claims.
    pub name: &'static str,
    /// How the costs count its updates.
    pub cargo: Cargo,
    /// Whether it answers a probe.
    pub answers: bool,
    /// Whether only some setups send it, so that the costs list it only once it has been sent.
    pub optional: bool,
}

impl PacketKind {
    /// The most kinds that one detector may have.
    pub const MAX: usize = 8;

    /// A kind that any run has, and that piggybacks its updates.
    pub const fn named(name: &'static str) -> Self {
        Self { name, cargo: Cargo::Piggybacked, answers: false, optional: false }
    }
}

/// Why a packet carries updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cargo {
    /// They ride on a packet that is sent anyway.
    Piggybacked,
    /// They are the sender's whole table.
    Table,
    /// They are the message itself.
    Direct,
    /// They are heartbeat counters, each in the place of its update's incarnation.
    Counters,
}

/// A probe's identity. Every packet of the probe carries it unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    /// Who started it.
    pub origin: NodeId,
    /// The origin's count of its rounds, from 1.
    pub round: u32,
    /// Who is probed.
    pub target: NodeId,
}
