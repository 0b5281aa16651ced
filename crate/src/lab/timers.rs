//! Timers that wait equally long fire in the order that they were set, so they need no sorting.

use super::calendar::NEVER;
use crate::protocol::{NodeId, Probe, Tick, Timer, TimerKind};
use crate::sim::Alarm;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Timers by due tick, and within a tick as they were set: the longest wait first.
#[derive(Clone, Debug)]
pub struct Timers {
    /// When the first is due.
    pub first: Tick,
    /// One for each usual wait, the longest first.
    lanes: [Lane; 3],
    /// Those with any other wait.
    odd: BinaryHeap<Reverse<Odd>>,
    first_odd: Tick,
    odd_count: u64,
}

#[derive(Clone, Debug)]
struct Lane {
    wait: Tick,
    first: Tick,
    timers: VecDeque<Queued>,
}

/// A timer as plain numbers, which stay in registers on their way in and out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    /// The low bits of its due tick. No wait in a lane reaches 2³² ticks.
    due: u32,
    node: NodeId,
    origin: NodeId,
    member: NodeId,
    /// A round or an incarnation.
    count: u32,
    kind: TimerKind,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Odd {
    due: Tick,
    number: u64,
    wait: Tick,
    timer: Queued,
}

impl Queued {
    #[inline(always)]
    fn new(due: Tick, Alarm { node, timer }: Alarm) -> Self {
        let (origin, member, count) = match timer {
            Timer::RoundStart => (node, node, 0),
            Timer::PingTimeout(round) | Timer::RoundEnd(round) => (node, node, round),
            Timer::Suspicion(member, incarnation) => (node, member, incarnation),
            Timer::NackTimeout(probe) => (probe.origin, probe.target, probe.round),
        };
        Self { due: due as u32, node, origin, member, count, kind: timer.kind() }
    }

    #[inline(always)]
    fn alarm(self) -> Alarm {
        let Self { node, origin, member, count, .. } = self;
        let timer = match self.kind {
            TimerKind::RoundStart => Timer::RoundStart,
            TimerKind::PingTimeout => Timer::PingTimeout(count),
            TimerKind::RoundEnd => Timer::RoundEnd(count),
            TimerKind::Suspicion => Timer::Suspicion(member, count),
            TimerKind::NackTimeout => {
                Timer::NackTimeout(Probe { origin, round: count, target: member })
            }
        };
        Alarm { node, timer }
    }
}

impl Lane {
    #[inline(always)]
    fn find_first(&mut self, today: Tick) {
        let due = |timer: &Queued| today + Tick::from(timer.due.wrapping_sub(today as u32));
        self.first = self.timers.front().map_or(NEVER, due);
    }
}

impl Timers {
    /// The memory of one node's timers: its first round's start, and then the two of a round.
    pub const NODE_BYTES: usize = size_of::<Odd>() + 2 * size_of::<Queued>();

    pub fn new(mut waits: [Tick; 3]) -> Self {
        waits.sort_unstable_by_key(|&wait| Reverse(wait));
        let lanes = waits.map(|wait| Lane {
            wait: wait.min(u32::MAX.into()),
            first: NEVER,
            timers: VecDeque::new(),
        });
        Self { first: NEVER, lanes, odd: BinaryHeap::new(), first_odd: NEVER, odd_count: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, today: Tick, due: Tick, alarm: Alarm) {
        let timer = Queued::new(due, alarm);
        self.first = self.first.min(due);
        for lane in &mut self.lanes {
            if lane.wait == due - today {
                lane.first = lane.first.min(due);
                return lane.timers.push_back(timer);
            }
        }
        self.push_odd(Odd { due, number: self.odd_count, wait: due - today, timer });
    }

    #[cold]
    fn push_odd(&mut self, odd: Odd) {
        self.odd_count += 1;
        self.first_odd = self.first_odd.min(odd.due);
        self.odd.push(Reverse(odd));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Alarm> {
        let today = self.first;
        let timer = if today == self.first_odd && self.odd_leads() {
            self.pop_odd()?
        } else {
            let lane = self.lanes.iter_mut().find(|lane| lane.first == today)?;
            let timer = lane.timers.pop_front()?;
            lane.find_first(today);
            timer
        };
        self.find_first();
        Some(timer.alarm())
    }

    #[cold]
    fn odd_leads(&self) -> bool {
        let Some(Reverse(odd)) = self.odd.peek() else { return false };
        !self.lanes.iter().any(|lane| lane.first == odd.due && lane.wait > odd.wait)
    }

    #[cold]
    fn pop_odd(&mut self) -> Option<Queued> {
        let Reverse(odd) = self.odd.pop()?;
        self.find_first_odd();
        Some(odd.timer)
    }

    /// Every node's first round may be among them, and that room is given back.
    fn find_first_odd(&mut self) {
        self.first_odd = self.odd.peek().map_or(NEVER, |odd| odd.0.due);
        if self.odd.is_empty() {
            self.odd.shrink_to(64);
        }
    }

    #[inline(always)]
    fn find_first(&mut self) {
        let [a, b, c] = &self.lanes;
        self.first = a.first.min(b.first).min(c.first.min(self.first_odd));
    }

    /// Drops a node's timers.
    pub fn forget(&mut self, today: Tick, node: NodeId) {
        for lane in &mut self.lanes {
            lane.timers.retain(|timer| timer.node != node);
            lane.find_first(today);
        }
        self.odd.retain(|odd| odd.0.timer.node != node);
        self.find_first_odd();
        self.find_first();
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let queued: usize = self.lanes.iter().map(|lane| lane.timers.capacity()).sum();
        queued * size_of::<Queued>() + self.odd.capacity() * size_of::<Odd>()
    }
}
