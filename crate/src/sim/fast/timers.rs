//! Timers that wait equally long fire in the order that they were set, so they need no sorting.

use super::queue::NEVER;
use crate::model::{NodeId, Tick};
use crate::sim::NodeTimer;
use std::cmp::{Ordering, Reverse};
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

#[derive(Clone, Copy, Debug)]
struct Queued {
    /// The low bits of its due tick. No wait in a lane reaches 2³² ticks.
    due: u32,
    timer: NodeTimer,
}

/// A timer with an unusual wait. These are ordered by due tick, then as they were set.
#[derive(Clone, Debug)]
struct Odd {
    key: (Tick, u64),
    wait: Tick,
    timer: NodeTimer,
}

impl PartialEq for Odd {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Odd {}

impl PartialOrd for Odd {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Odd {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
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
    /// The most memory that one timer takes.
    pub const BYTES: usize = size_of::<Odd>();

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
    pub fn push(&mut self, today: Tick, due: Tick, timer: NodeTimer) {
        self.first = self.first.min(due);
        for lane in &mut self.lanes {
            if lane.wait == due - today {
                lane.first = lane.first.min(due);
                return lane.timers.push_back(Queued { due: due as u32, timer });
            }
        }
        self.push_odd(Odd { key: (due, self.odd_count), wait: due - today, timer });
    }

    #[cold]
    fn push_odd(&mut self, odd: Odd) {
        self.odd_count += 1;
        self.first_odd = self.first_odd.min(odd.key.0);
        self.odd.push(Reverse(odd));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<NodeTimer> {
        let today = self.first;
        let timer = if today == self.first_odd && self.odd_leads() {
            self.pop_odd()?
        } else {
            let lane = self.lanes.iter_mut().find(|lane| lane.first == today)?;
            let timer = lane.timers.pop_front()?.timer;
            lane.find_first(today);
            timer
        };
        self.find_first();
        Some(timer)
    }

    #[cold]
    fn odd_leads(&self) -> bool {
        let Some(Reverse(odd)) = self.odd.peek() else { return false };
        !self.lanes.iter().any(|lane| lane.first == odd.key.0 && lane.wait > odd.wait)
    }

    #[cold]
    fn pop_odd(&mut self) -> Option<NodeTimer> {
        let Reverse(odd) = self.odd.pop()?;
        self.find_first_odd();
        Some(odd.timer)
    }

    /// Every node's first round may be among them, and that room is given back.
    fn find_first_odd(&mut self) {
        self.first_odd = self.odd.peek().map_or(NEVER, |odd| odd.0.key.0);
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
            lane.timers.retain(|queued| queued.timer.node != node);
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
