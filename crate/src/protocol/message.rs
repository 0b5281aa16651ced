//! The two inputs of a node: messages and timers.

use super::{NodeId, Update};
use crate::keyword::keywords;
use thin_vec::ThinVec;

/// What a packet carries.
pub type Updates = ThinVec<Update>;

/// A round's identity. Every packet of the round carries it unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    /// Who started the round.
    pub origin: NodeId,
    /// The origin's count of its rounds, from 1.
    pub round: u32,
    /// Who is probed.
    pub target: NodeId,
}

keywords! {
    /// A kind of packet.
    #[repr(u32)]
    pub enum Kind {
        /// "Are you there?"
        Ping = "ping",
        /// "Ping the target for me."
        PingReq = "ping-req",
        /// The target's answer, direct or relayed.
        Ack = "ack",
        /// A Lifeguard helper's "I am here, but the target has not answered".
        Nack = "nack",
        /// A whole table.
        Sync = "sync",
        /// A refutation sent straight to the accuser.
        Refute = "refute",
    }
}

/// What a packet says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    /// The kind.
    pub kind: Kind,
    /// The round that it belongs to. A sync or a refute has none.
    pub probe: Option<Probe>,
    /// What it carries, in merging order.
    pub updates: Updates,
}

/// A timer. None is ever cancelled: each checks, when it fires, whether it still matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timer {
    /// Start an automatic round.
    RoundStart,
    /// The wait for a direct ack in this round is over.
    PingTimeout(u32),
    /// This round is over.
    RoundEnd(u32),
    /// The deadline of this member's Suspect at this incarnation.
    Suspicion(NodeId, u32),
    /// A Lifeguard helper's wait for the target is over.
    NackTimeout(Probe),
}

keywords! {
    /// A kind of timer.
    #[repr(u32)]
    pub enum TimerKind {
        /// [`Timer::RoundStart`].
        RoundStart = "round-start",
        /// [`Timer::PingTimeout`].
        PingTimeout = "ping-timeout",
        /// [`Timer::RoundEnd`].
        RoundEnd = "round-end",
        /// [`Timer::Suspicion`].
        Suspicion = "suspicion",
        /// [`Timer::NackTimeout`].
        NackTimeout = "nack-timeout",
    }
}

impl Timer {
    /// The kind.
    #[inline(always)]
    pub fn kind(self) -> TimerKind {
        match self {
            Timer::RoundStart => TimerKind::RoundStart,
            Timer::PingTimeout(_) => TimerKind::PingTimeout,
            Timer::RoundEnd(_) => TimerKind::RoundEnd,
            Timer::Suspicion(..) => TimerKind::Suspicion,
            Timer::NackTimeout(_) => TimerKind::NackTimeout,
        }
    }

    /// The member that the timer itself names: a suspect, or the target of a helper's ping.
    pub fn member(self) -> Option<NodeId> {
        match self {
            Timer::Suspicion(member, _) => Some(member),
            Timer::NackTimeout(probe) => Some(probe.target),
            _ => None,
        }
    }
}
