//! A node's two inputs: messages and timers.

use crate::model::{self, Cargo, NodeId, PacketKind, TimerKind, TimerRole, TimerSubject};

/// What a packet says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Message {
    /// "I am alive." Under gossip, the packet's updates are counters.
    Heartbeat,
    /// Ring: a watcher has removed or restored a member, as the packet's update says.
    Verdict,
    /// Gossip: "Take me in", with the newcomer's counter.
    Join,
    /// Gossip: the answer to that, with all the introducer's counters.
    Sync,
}

/// In the order of [`Message`].
pub(super) const PACKETS: &[PacketKind] = &[
    PacketKind { cargo: Cargo::Counters, ..PacketKind::named("heartbeat") },
    PacketKind { optional: true, cargo: Cargo::Direct, ..PacketKind::named("verdict") },
    PacketKind { optional: true, cargo: Cargo::Counters, ..PacketKind::named("join") },
    PacketKind { optional: true, cargo: Cargo::Counters, ..PacketKind::named("sync") },
];

impl model::Payload for Message {
    const KINDS: &[PacketKind] = PACKETS;

    fn kind(&self) -> usize {
        *self as usize
    }
}

/// A timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timer {
    /// It is time for a heartbeat.
    Beat,
    /// This member's deadline may have come.
    Silence(NodeId),
    /// Gossip: the row of this member, removed at this counter, has been kept for long enough.
    Forget(NodeId, u32),
    /// Gossip: a newcomer's wait for its introducer is over.
    JoinTimeout,
}

/// In the order of [`Timer`].
pub(super) const TIMERS: &[&TimerKind] = &[
    &TimerKind { name: "beat", role: TimerRole::Routine, has_member: false },
    &TimerKind { name: "silence", role: TimerRole::Deadline, has_member: true },
    &TimerKind { name: "forget", role: TimerRole::Routine, has_member: true },
    &TimerKind { name: "join-timeout", role: TimerRole::Routine, has_member: false },
];

impl model::Timer for Timer {
    fn kind(&self) -> &'static TimerKind {
        TIMERS[match self {
            Timer::Beat => 0,
            Timer::Silence(_) => 1,
            Timer::Forget(..) => 2,
            Timer::JoinTimeout => 3,
        }]
    }

    fn subject(&self) -> TimerSubject {
        let member = match *self {
            Timer::Silence(member) | Timer::Forget(member, _) => Some(member),
            Timer::Beat | Timer::JoinTimeout => None,
        };
        TimerSubject { member, ..TimerSubject::default() }
    }
}
