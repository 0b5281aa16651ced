//! The timers of a calendar queue. Those that wait equally long fire in the order that they were
//! set, so each usual wait has a FIFO queue, and only the rest need a heap.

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
    fifos: [Fifo; 3],
    /// Those with any other wait.
    irregular: BinaryHeap<Reverse<Irregular>>,
    first_irregular: Tick,
    irregular_count: u64,
}

#[derive(Clone, Debug)]
struct Fifo {
    wait: Tick,
    first: Tick,
    timers: VecDeque<Queued>,
}

#[derive(Clone, Copy, Debug)]
struct Queued {
    /// The low bits of its due tick. No wait in a FIFO queue reaches 2³² ticks.
    due: u32,
    timer: NodeTimer,
}

/// A timer with an unusual wait. These are ordered by due tick, then as they were set.
#[derive(Clone, Debug)]
struct Irregular {
    key: (Tick, u64),
    wait: Tick,
    timer: NodeTimer,
}

impl PartialEq for Irregular {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Irregular {}

impl PartialOrd for Irregular {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Irregular {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl Fifo {
    #[inline(always)]
    fn find_first(&mut self, now: Tick) {
        let due = |timer: &Queued| now + Tick::from(timer.due.wrapping_sub(now as u32));
        self.first = self.timers.front().map_or(NEVER, due);
    }
}

impl Timers {
    /// The most memory that one timer takes.
    pub const BYTES: usize = size_of::<Irregular>();

    pub fn new(mut waits: [Tick; 3]) -> Self {
        waits.sort_unstable_by_key(|&wait| Reverse(wait));
        let fifos = waits.map(|wait| Fifo {
            wait: wait.min(u32::MAX.into()),
            first: NEVER,
            timers: VecDeque::new(),
        });
        Self {
            first: NEVER,
            fifos,
            irregular: BinaryHeap::new(),
            first_irregular: NEVER,
            irregular_count: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, now: Tick, due: Tick, timer: NodeTimer) {
        self.first = self.first.min(due);
        for fifo in &mut self.fifos {
            if fifo.wait == due - now {
                fifo.first = fifo.first.min(due);
                return fifo.timers.push_back(Queued { due: due as u32, timer });
            }
        }
        self.push_irregular(Irregular { key: (due, self.irregular_count), wait: due - now, timer });
    }

    #[cold]
    fn push_irregular(&mut self, irregular: Irregular) {
        self.irregular_count += 1;
        self.first_irregular = self.first_irregular.min(irregular.key.0);
        self.irregular.push(Reverse(irregular));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<NodeTimer> {
        let now = self.first;
        let timer = if now == self.first_irregular && self.irregular_leads() {
            self.pop_irregular()?
        } else {
            let fifo = self.fifos.iter_mut().find(|fifo| fifo.first == now)?;
            let timer = fifo.timers.pop_front()?.timer;
            fifo.find_first(now);
            timer
        };
        self.find_first();
        Some(timer)
    }

    #[cold]
    fn irregular_leads(&self) -> bool {
        let Some(Reverse(irregular)) = self.irregular.peek() else { return false };
        !self.fifos.iter().any(|fifo| fifo.first == irregular.key.0 && fifo.wait > irregular.wait)
    }

    #[cold]
    fn pop_irregular(&mut self) -> Option<NodeTimer> {
        let Reverse(irregular) = self.irregular.pop()?;
        self.find_first_irregular();
        Some(irregular.timer)
    }

    /// Every node's first round may be among them, and that room is given back.
    fn find_first_irregular(&mut self) {
        self.first_irregular = self.irregular.peek().map_or(NEVER, |irregular| irregular.0.key.0);
        if self.irregular.is_empty() {
            self.irregular.shrink_to(64);
        }
    }

    #[inline(always)]
    fn find_first(&mut self) {
        let [a, b, c] = &self.fifos;
        self.first = a.first.min(b.first).min(c.first.min(self.first_irregular));
    }

    /// Drops a node's timers.
    pub fn forget(&mut self, now: Tick, node: NodeId) {
        for fifo in &mut self.fifos {
            fifo.timers.retain(|queued| queued.timer.node != node);
            fifo.find_first(now);
        }
        self.irregular.retain(|irregular| irregular.0.timer.node != node);
        self.find_first_irregular();
        self.find_first();
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let queued: usize = self.fifos.iter().map(|fifo| fifo.timers.capacity()).sum();
        queued * size_of::<Queued>() + self.irregular.capacity() * size_of::<Irregular>()
    }
}
