//! A ring buffer with one bucket a tick, so that nothing is ever sorted.

use super::queue::NEVER;
use crate::model::Tick;
use hashbrown::HashMap;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The ring spans no more ticks than this.
const MAX_SPAN: Tick = 1024;
/// An emptied bucket keeps its capacity for the next lap, up to this many items.
const KEPT_CAPACITY: usize = 4096;

/// Items by due tick, and within a tick as they were pushed. Nothing may be due in the past.
#[derive(Clone, Debug)]
pub struct Ring<T> {
    /// When the first item is due.
    pub first: Tick,
    /// A power of two of them, and no fewer than the bits of a word.
    buckets: Box<[VecDeque<T>]>,
    /// One bit a bucket, set if it holds anything.
    filled: [u64; MAX_SPAN as usize / 64],
    /// What was due beyond the ring when it was pushed, and so goes first in its tick.
    far: HashMap<Tick, VecDeque<T>>,
    far_ticks: BinaryHeap<Reverse<Tick>>,
    first_far: Tick,
}

impl<T> Ring<T> {
    /// A ring that is quickest for items due within this many ticks.
    pub fn new(reach: Tick) -> Self {
        let span = ((reach + 1).clamp(64, MAX_SPAN) as usize).next_power_of_two();
        Self {
            first: NEVER,
            buckets: (0..span).map(|_| VecDeque::new()).collect(),
            filled: Default::default(),
            far: HashMap::new(),
            far_ticks: BinaryHeap::new(),
            first_far: NEVER,
        }
    }

    #[inline(always)]
    fn place(&self, tick: Tick) -> usize {
        tick as usize & (self.buckets.len() - 1)
    }

    /// The word that has a bucket's bit, and that bit's place in it.
    #[inline(always)]
    fn flag(&mut self, tick: Tick) -> (&mut u64, usize) {
        let place = self.place(tick) % MAX_SPAN as usize;
        (&mut self.filled[place / 64], place % 64)
    }

    #[inline(always)]
    fn near_bucket(&mut self, due: Tick) -> &mut VecDeque<T> {
        let (word, bit) = self.flag(due);
        *word |= 1 << bit;
        &mut self.buckets[self.place(due)]
    }

    #[inline(always)]
    pub fn push(&mut self, now: Tick, due: Tick, item: T) {
        debug_assert!(due >= now);
        self.first = self.first.min(due);
        let near = due - now < self.buckets.len() as Tick;
        let bucket = if near { self.near_bucket(due) } else { self.far_bucket(due) };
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
        let now = self.first;
        if now == self.first_far {
            self.bring_near();
        }
        let bucket = &mut self.buckets[self.place(now)];
        let item = bucket.pop_front()?;
        if bucket.is_empty() {
            if bucket.capacity() > KEPT_CAPACITY {
                *bucket = VecDeque::new();
            }
            let (word, bit) = self.flag(now);
            *word &= !(1 << bit);
            self.first = self.first_near(now).min(self.first_far);
        }
        Some(item)
    }

    #[inline(always)]
    fn first_near(&mut self, now: Tick) -> Tick {
        let mut tick = now;
        while tick - now < self.buckets.len() as Tick {
            let (&mut word, bit) = self.flag(tick);
            if word >> bit != 0 {
                return tick + Tick::from((word >> bit).trailing_zeros());
            }
            tick += 64 - bit as Tick;
        }
        NEVER
    }

    #[cold]
    fn bring_near(&mut self) {
        if let Some(mut items) = self.far.remove(&self.first_far) {
            let bucket = self.near_bucket(self.first_far);
            items.append(bucket);
            *bucket = items;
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
