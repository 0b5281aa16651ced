//! A node's two inputs: messages and timers.

use crate::model;
use crate::model::{Cargo, NodeId, PacketKind, Probe, Record, TimerKind, TimerRole, TimerSubject};

/// What a packet says.
///
/// ```text
/// origin ── Ping ──────────────────────▶ target      the direct probe
/// origin ◀───────────────────── Ack ──── target
///
/// origin ── PingReq ─▶ helper ── Ping ─▶ target      the indirect probe
/// origin ◀───── Ack ── helper ◀─ Ack ─── target
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Message {
    /// "Are you there?"
    Ping(Probe),
    /// "Ping the target for me."
    PingReq(Probe),
    /// The target's answer, direct or relayed.
    Ack(Probe),
    /// Lifeguard: a helper's "I am here, but the target has not answered".
    Nack(Probe),
    /// The sender's whole table, as the packet's updates.
    Sync,
    /// A refutation sent straight to the accuser, as the packet's update.
    Refute,
    /// "Take me in", with the newcomer's record as the packet's update.
    Join,
    /// "I am going", with the sender's Left as the packet's update.
    Leave,
}

/// A message with its sender's own incarnation, which a receiver that has no row for the sender needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Envelope {
    /// The message.
    pub message: Message,
    /// The sender's incarnation.
    pub incarnation: u32,
}

/// In the order of [`Message`].
pub(super) const PACKETS: &[PacketKind] = &[
    PacketKind::named("ping"),
    PacketKind::named("ping-req"),
    PacketKind { answers: true, ..PacketKind::named("ack") },
    PacketKind { optional: true, ..PacketKind::named("nack") },
    PacketKind { optional: true, cargo: Cargo::Table, ..PacketKind::named("sync") },
    PacketKind { optional: true, cargo: Cargo::Direct, ..PacketKind::named("refute") },
    PacketKind { optional: true, cargo: Cargo::Direct, ..PacketKind::named("join") },
    PacketKind { optional: true, cargo: Cargo::Direct, ..PacketKind::named("leave") },
];

impl model::Payload for Envelope {
    const KINDS: &[PacketKind] = PACKETS;

    #[inline(always)]
    fn kind(&self) -> usize {
        match self.message {
            Message::Ping(_) => 0,
            Message::PingReq(_) => 1,
            Message::Ack(_) => 2,
            Message::Nack(_) => 3,
            Message::Sync => 4,
            Message::Refute => 5,
            Message::Join => 6,
            Message::Leave => 7,
        }
    }

    #[inline(always)]
    fn probe(&self) -> Option<Probe> {
        use Message::*;
        match self.message {
            Ping(probe) | PingReq(probe) | Ack(probe) | Nack(probe) => Some(probe),
            Sync | Refute | Join | Leave => None,
        }
    }
}

/// A timer.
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
    /// Lifeguard: a helper's wait for the target is over.
    NackTimeout(Probe),
    /// A newcomer's wait for its introducer is over.
    JoinTimeout,
    /// This tombstone of this member has been kept for long enough.
    Forget(NodeId, Record),
}

/// In the order of [`Timer`].
pub(super) const TIMERS: &[&TimerKind] = &[
    &TimerKind { name: "round-start", role: TimerRole::Routine, has_member: false },
    &TimerKind { name: "ping-timeout", role: TimerRole::ProbeTimeout, has_member: false },
    &TimerKind { name: "round-end", role: TimerRole::ProbeEnd, has_member: false },
    &TimerKind { name: "suspicion", role: TimerRole::Deadline, has_member: true },
    &TimerKind { name: "nack-timeout", role: TimerRole::Routine, has_member: true },
    &TimerKind { name: "join-timeout", role: TimerRole::Routine, has_member: false },
    &TimerKind { name: "forget", role: TimerRole::Routine, has_member: true },
];

impl model::Timer for Timer {
    fn kind(&self) -> &'static TimerKind {
        TIMERS[match self {
            Timer::RoundStart => 0,
            Timer::PingTimeout(_) => 1,
            Timer::RoundEnd(_) => 2,
            Timer::Suspicion(..) => 3,
            Timer::NackTimeout(_) => 4,
            Timer::JoinTimeout => 5,
            Timer::Forget(..) => 6,
        }]
    }

    fn subject(&self) -> TimerSubject {
        let none = TimerSubject::default();
        match *self {
            Timer::RoundStart | Timer::JoinTimeout => none,
            Timer::PingTimeout(round) | Timer::RoundEnd(round) => {
                TimerSubject { round: Some(round), ..none }
            }
            Timer::Suspicion(member, incarnation) => {
                TimerSubject { member: Some(member), incarnation: Some(incarnation), ..none }
            }
            Timer::Forget(member, _) => TimerSubject { member: Some(member), ..none },
            Timer::NackTimeout(probe) => TimerSubject { member: Some(probe.target), ..none },
        }
    }
}
