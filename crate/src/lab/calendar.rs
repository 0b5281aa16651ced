//! The lab's queue. It keeps events as a few plain numbers, which stay in registers on their way.

use super::ring::{NEVER, Ring};
use crate::protocol::{Kind, Message, NodeId, Probe, Tick, Timer, TimerKind, Update};
use crate::sim::{Alarm, Event, Packet, Queue};

/// Pending events, in the order that a lesson would run them. No rule reads a packet's number or
/// the tick it was sent at, so packets come out without them.
#[derive(Clone, Debug)]
pub struct Calendar {
    /// The due tick of the last event taken. Each ring spans the ticks from here on.
    today: Tick,
    packets: Ring<Envelope, 128>,
    alarms: Ring<Reminder, 1024>,
    hold: Hold,
}

/// A packet. Rounds count from 1, so round 0 stands for no probe.
#[derive(Clone, Copy, Debug)]
struct Envelope {
    from: NodeId,
    to: NodeId,
    origin: NodeId,
    round: u32,
    target: NodeId,
    /// Its berth in the hold, or 0 if it carries nothing.
    berth: u32,
    kind: Kind,
}

/// A timer. `count` is a round or an incarnation.
#[derive(Clone, Copy, Debug)]
struct Reminder {
    node: NodeId,
    origin: NodeId,
    member: NodeId,
    count: u32,
    kind: TimerKind,
}

/// The updates that are on their way, in berths numbered from 1.
#[derive(Clone, Debug, Default)]
struct Hold {
    berths: Vec<Vec<Update>>,
    free: Vec<u32>,
    updates: usize,
}

impl Hold {
    #[inline(never)]
    fn stow(&mut self, cargo: Vec<Update>) -> u32 {
        let berth = self.free.pop().unwrap_or_else(|| {
            self.berths.push(Vec::new());
            self.berths.len() as u32
        });
        self.updates += cargo.len();
        self.berths[berth as usize - 1] = cargo;
        berth
    }

    #[inline(always)]
    fn unload(&mut self, berth: u32) -> Vec<Update> {
        self.free.push(berth);
        let cargo = std::mem::take(&mut self.berths[berth as usize - 1]);
        self.updates -= cargo.len();
        cargo
    }
}

impl Calendar {
    /// The memory of one timer.
    pub(super) const ALARM_BYTES: usize = size_of::<Reminder>();

    pub(super) fn new() -> Self {
        Self { today: 0, packets: Ring::new(), alarms: Ring::new(), hold: Hold::default() }
    }

    /// The memory of the updates that are on their way.
    pub(super) fn cargo_bytes(&self) -> usize {
        self.hold.updates * size_of::<Update>()
    }

    /// The memory of the events themselves. This visits every bucket.
    pub(super) fn event_bytes(&self) -> usize {
        let berths = self.hold.berths.capacity() * size_of::<(Vec<Update>, u32)>();
        self.packets.bytes() + self.alarms.bytes() + berths
    }
}

const NOBODY: NodeId = NodeId(0);

impl Queue for Calendar {
    const INLINED: bool = true;

    #[inline(always)]
    fn push_packet(&mut self, due: Tick, Packet { from, to, message, .. }: Packet) {
        let Message { kind, probe, updates } = message;
        let Probe { origin, round, target } =
            probe.unwrap_or(Probe { origin: NOBODY, round: 0, target: NOBODY });
        let berth = if updates.is_empty() { 0 } else { self.hold.stow(updates) };
        let envelope = Envelope { from, to, origin, round, target, berth, kind };
        self.packets.push(self.today, due, envelope);
    }

    #[inline(always)]
    fn push_alarm(&mut self, due: Tick, Alarm { node, timer }: Alarm) {
        let (origin, member, count) = match timer {
            Timer::RoundStart => (NOBODY, NOBODY, 0),
            Timer::PingTimeout(round) | Timer::RoundEnd(round) => (NOBODY, NOBODY, round),
            Timer::Suspicion(member, incarnation) => (NOBODY, member, incarnation),
            Timer::NackTimeout(probe) => (probe.origin, probe.target, probe.round),
        };
        let reminder = Reminder { node, origin, member, count, kind: timer.kind() };
        self.alarms.push(self.today, due, reminder);
    }

    #[inline(always)]
    fn pop(&mut self, limit: Tick) -> Option<(Tick, Event)> {
        let limit = limit.min(NEVER - 1);
        if self.packets.first <= self.alarms.first {
            (self.packets.first <= limit).then_some(())?;
            self.today = self.packets.first;
            let Envelope { from, to, origin, round, target, berth, kind } = self.packets.pop();
            let probe = (round > 0).then_some(Probe { origin, round, target });
            let updates = if berth == 0 { Vec::new() } else { self.hold.unload(berth) };
            let message = Message { kind, probe, updates };
            let packet = Packet { id: 0, from, to, sent: 0, copy: false, message };
            Some((self.today, Event::Packet(packet)))
        } else {
            (self.alarms.first <= limit).then_some(())?;
            self.today = self.alarms.first;
            let Reminder { node, origin, member, count, kind } = self.alarms.pop();
            let timer = match kind {
                TimerKind::RoundStart => Timer::RoundStart,
                TimerKind::PingTimeout => Timer::PingTimeout(count),
                TimerKind::RoundEnd => Timer::RoundEnd(count),
                TimerKind::Suspicion => Timer::Suspicion(member, count),
                TimerKind::NackTimeout => {
                    Timer::NackTimeout(Probe { origin, round: count, target: member })
                }
            };
            Some((self.today, Event::Alarm(Alarm { node, timer })))
        }
    }

    fn forget_alarms(&mut self, node: NodeId) {
        self.alarms.retain(self.today, |alarm| alarm.node != node);
    }
}
