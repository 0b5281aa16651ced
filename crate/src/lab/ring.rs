//! A ring with one bucket a tick, so that nothing is ever sorted.

use super::calendar::NEVER;
use crate::protocol::Tick;
use hashbrown::HashMap;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The ticks that the ring spans: one for each bit of a word.
const SPAN: usize = 64;
/// An emptied bucket keeps its room for the next lap, up to this many items.
const KEPT_ROOM: usize = 4096;

/// Items by due tick, and within a tick as they were pushed. Nothing may be due in the past.
#[derive(Clone, Debug)]
pub struct Ring<T> {
    /// When the first item is due.
    pub first: Tick,
    buckets: [VecDeque<T>; SPAN],
    /// One bit a bucket, set if it holds anything.
    filled: u64,
    /// What was due beyond the ring when it was pushed, and so goes first in its tick.
    far: HashMap<Tick, VecDeque<T>>,
    far_ticks: BinaryHeap<Reverse<Tick>>,
    first_far: Tick,
}

#[inline(always)]
fn place(tick: Tick) -> usize {
    tick as usize % SPAN
}

impl<T> Ring<T> {
    pub fn new() -> Self {
        Self {
            first: NEVER,
            buckets: [const { VecDeque::new() }; SPAN],
            filled: 0,
            far: HashMap::new(),
            far_ticks: BinaryHeap::new(),
            first_far: NEVER,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, today: Tick, due: Tick, item: T) {
        debug_assert!(due >= today);
        self.first = self.first.min(due);
        let bucket = if due - today < SPAN as Tick {
            self.filled |= 1 << place(due);
            &mut self.buckets[place(due)]
        } else {
            self.far_bucket(due)
        };
        bucket.push_back(item);
    }

    #[cold]
    fn far_bucket(&mut self, due: Tick) -> &mut VecDeque<T> {
        self.first_far = self.first_far.min(due);
        self.far.entry(due).or_insert_with(|| {
            self.far_ticks.push(Reverse(due));
            VecDeque::new()
        })
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let today = self.first;
        if today == self.first_far {
            self.bring_near();
        }
        let bucket = &mut self.buckets[place(today)];
        let item = bucket.pop_front()?;
        if bucket.is_empty() {
            if bucket.capacity() > KEPT_ROOM {
                *bucket = VecDeque::new();
            }
            self.filled &= !(1 << place(today));
            let ahead = self.filled.rotate_right(place(today) as u32);
            let near = if ahead == 0 { NEVER } else { today + Tick::from(ahead.trailing_zeros()) };
            self.first = near.min(self.first_far);
        }
        Some(item)
    }

    #[cold]
    fn bring_near(&mut self) {
        if let Some(mut items) = self.far.remove(&self.first_far) {
            let bucket = &mut self.buckets[place(self.first_far)];
            items.append(bucket);
            *bucket = items;
            self.filled |= 1 << place(self.first_far);
        }
        self.far_ticks.pop();
        self.first_far = self.far_ticks.peek().map_or(NEVER, |due| due.0);
    }

    /// The memory that it holds. This visits every bucket.
    pub fn bytes(&self) -> usize {
        let room = |bucket: &VecDeque<T>| size_of_val(bucket) + bucket.capacity() * size_of::<T>();
        self.buckets.iter().chain(self.far.values()).map(room).sum()
    }
}
