//! A calendar queue: packets in a ring buffer with a bucket for each tick, and timers in FIFO queues.

use super::ring::Ring;
use super::timers::Timers;
use crate::model::{NodeId, Tick, Update};
use crate::sim::{Event, Message, NodeTimer, Packet, Queue, Setup};

/// When the first of nothing is due.
pub(super) const NEVER: Tick = Tick::MAX;

/// Pending events, in the order that a lesson would run them.
#[derive(Clone, Debug)]
pub struct CalendarQueue {
    /// The due tick of the last event taken.
    now: Tick,
    packets: Ring<SlimPacket>,
    timers: Timers,
    /// How many updates are on their way.
    cargo: usize,
}

/// A packet without its number and the tick that it was sent at, which no rule reads.
#[derive(Clone, Debug)]
struct SlimPacket {
    from: NodeId,
    to: NodeId,
    message: Message,
}

impl CalendarQueue {
    /// The memory of one pending timer.
    pub const TIMER_BYTES: usize = Timers::BYTES;

    /// An empty queue, laid out for this setup's latency and timers.
    pub fn new(setup: &Setup) -> Self {
        let timers = Timers::new(setup.detector.usual_waits(setup.period));
        Self { now: 0, packets: Ring::new(*setup.latency.end()), timers, cargo: 0 }
    }

    /// The memory of the updates that are on their way.
    pub fn cargo_bytes(&self) -> usize {
        self.cargo * size_of::<Update>()
    }

    /// The memory of the events themselves. This visits every bucket.
    pub fn event_bytes(&self) -> usize {
        self.packets.bytes() + self.timers.bytes()
    }
}

impl Queue for CalendarQueue {
    const INLINED: bool = true;

    #[inline(always)]
    fn push_packet(&mut self, due: Tick, Packet { from, to, message, .. }: Packet) {
        self.cargo += message.updates.len();
        self.packets.push(self.now, due, SlimPacket { from, to, message });
    }

    #[inline(always)]
    fn push_timer(&mut self, due: Tick, timer: NodeTimer) {
        self.timers.push(self.now, due, timer);
    }

    #[inline(always)]
    fn pop(&mut self, limit: Tick) -> Option<(Tick, Event)> {
        let limit = limit.min(NEVER - 1);
        if self.packets.first <= self.timers.first.min(limit) {
            self.now = self.packets.first;
            let SlimPacket { from, to, message } = self.packets.pop()?;
            self.cargo -= message.updates.len();
            let packet = Packet { id: 0, from, to, sent: 0, copy: false, message };
            Some((self.now, Event::Packet(packet)))
        } else if self.timers.first <= limit {
            self.now = self.timers.first;
            Some((self.now, Event::Timer(self.timers.pop()?)))
        } else {
            None
        }
    }

    fn forget_timers(&mut self, node: NodeId) {
        self.timers.forget(self.now, node);
    }
}
