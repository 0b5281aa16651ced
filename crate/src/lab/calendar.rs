//! The lab's queue: packets in a ring, and timers in lanes.

use super::ring::Ring;
use super::timers::Timers;
use crate::protocol::{Kind, Message, NodeId, Probe, Tick, Update, Updates};
use crate::sim::{Alarm, Event, Packet, Queue, Setup};
use std::cell::Cell;

/// When the first of nothing is due.
pub(super) const NEVER: Tick = Tick::MAX;

/// Pending events, in the order that a lesson would run them.
#[derive(Clone, Debug)]
pub struct Calendar {
    /// The due tick of the last event taken.
    today: Tick,
    packets: Ring<Envelope>,
    timers: Timers,
    /// How many updates are on their way.
    cargo: usize,
    /// The first of some consecutive nodes that are cut off from the rest, and how many they are.
    /// A large cluster is partitioned this way, because it has too many links to list.
    pub(super) island: Cell<(u32, u32)>,
}

/// A packet without its number and the tick that it was sent at, which no rule reads. Rounds count
/// from 1, so round 0 stands for no probe.
#[derive(Clone, Debug)]
struct Envelope {
    from: NodeId,
    to: NodeId,
    kind: Kind,
    probe: Probe,
    updates: Updates,
}

impl Calendar {
    /// An empty queue, laid out for this setup's latency and timers.
    pub fn new(Setup { config, latency, .. }: &Setup) -> Self {
        let timers = Timers::new([config.suspicion_timeout, config.period, config.ping_timeout]);
        Self {
            today: 0,
            packets: Ring::new(*latency.end()),
            timers,
            cargo: 0,
            island: Cell::default(),
        }
    }

    /// The memory of the updates that are on their way.
    pub(super) fn cargo_bytes(&self) -> usize {
        self.cargo * size_of::<Update>()
    }

    /// The memory of the events themselves. This visits every bucket.
    pub(super) fn event_bytes(&self) -> usize {
        self.packets.bytes() + self.timers.bytes()
    }
}

impl Queue for Calendar {
    const INLINED: bool = true;

    #[inline(always)]
    fn push_packet(&mut self, due: Tick, Packet { from, to, message, .. }: Packet) {
        let (first, count) = self.island.get();
        let inside = |node: NodeId| node.0.wrapping_sub(first) < count;
        if count > 0 && inside(from) != inside(to) {
            return;
        }
        let Message { kind, probe, updates } = message;
        let probe = probe.unwrap_or(Probe { origin: from, round: 0, target: to });
        self.cargo += updates.len();
        self.packets.push(self.today, due, Envelope { from, to, kind, probe, updates });
    }

    #[inline(always)]
    fn push_alarm(&mut self, due: Tick, alarm: Alarm) {
        self.timers.push(self.today, due, alarm);
    }

    #[inline(always)]
    fn pop(&mut self, limit: Tick) -> Option<(Tick, Event)> {
        let limit = limit.min(NEVER - 1);
        if self.packets.first <= self.timers.first.min(limit) {
            self.today = self.packets.first;
            let Envelope { from, to, kind, probe, updates } = self.packets.pop()?;
            self.cargo -= updates.len();
            let message = Message { kind, probe: (probe.round > 0).then_some(probe), updates };
            let packet = Packet { id: 0, from, to, sent: 0, copy: false, message };
            Some((self.today, Event::Packet(packet)))
        } else if self.timers.first <= limit {
            self.today = self.timers.first;
            Some((self.today, Event::Alarm(self.timers.pop()?)))
        } else {
            None
        }
    }

    fn forget_alarms(&mut self, node: NodeId) {
        self.timers.forget(self.today, node);
    }
}
