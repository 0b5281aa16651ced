//! A ring with one bucket a tick, so that nothing is ever sorted.

use crate::protocol::Tick;
use hashbrown::HashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::cold_path;

/// An emptied bucket keeps its room for the next lap, up to this many items.
const KEPT_ROOM: usize = 4096;
pub const NEVER: Tick = Tick::MAX;

/// Items by due tick, and within a tick as they were pushed. Nothing may be due in the past.
/// It spans `SPAN` ticks, a power of two from 64 to 4,096.
#[derive(Clone, Debug)]
pub struct Ring<T, const SPAN: usize> {
    /// When the first item is due.
    pub first: Tick,
    /// How many items have left the first bucket.
    taken: usize,
    /// A bucket is made when it is first needed, so that a short run is quick to start and to drop.
    buckets: Box<[Option<Vec<T>>; SPAN]>,
    /// One bit a bucket, set if it holds anything.
    filled: [u64; 64],
    /// What was due beyond the ring when it was pushed, and so goes first in its tick.
    far: HashMap<Tick, Vec<T>>,
    far_ticks: BinaryHeap<Reverse<Tick>>,
    first_far: Tick,
}

impl<T: Copy, const SPAN: usize> Ring<T, SPAN> {
    pub fn new() -> Self {
        Self {
            first: NEVER,
            taken: 0,
            buckets: Box::new([const { None }; SPAN]),
            filled: [0; 64],
            far: HashMap::new(),
            far_ticks: BinaryHeap::new(),
            first_far: NEVER,
        }
    }

    #[inline(always)]
    fn place(tick: Tick) -> usize {
        tick as usize % SPAN
    }

    #[inline(always)]
    pub fn push(&mut self, today: Tick, due: Tick, item: T) {
        debug_assert!(due >= today);
        self.first = self.first.min(due);
        let bucket = if due - today < SPAN as Tick {
            let place = Self::place(due);
            self.filled[place / 64] |= 1 << (place % 64);
            self.buckets[place].get_or_insert_default()
        } else {
            self.far_bucket(due)
        };
        // A million timers would waste a third of their memory if buckets doubled.
        if bucket.len() == bucket.capacity() {
            cold_path();
            bucket.reserve_exact(bucket.len() / 4 + 4);
        }
        bucket.push(item);
    }

    #[cold]
    fn far_bucket(&mut self, due: Tick) -> &mut Vec<T> {
        self.first_far = self.first_far.min(due);
        self.far.entry(due).or_insert_with(|| {
            self.far_ticks.push(Reverse(due));
            Vec::new()
        })
    }

    /// Takes the first item. There must be one.
    #[inline(always)]
    pub fn pop(&mut self) -> T {
        let place = Self::place(self.first);
        if self.first == self.first_far {
            self.bring_near(place);
        }
        let bucket = self.buckets[place].get_or_insert_default();
        let item = bucket[self.taken];
        self.taken += 1;
        if self.taken == bucket.len() {
            self.taken = 0;
            bucket.clear();
            if bucket.capacity() > KEPT_ROOM {
                *bucket = Vec::new();
            }
            self.filled[place / 64] &= !(1 << (place % 64));
            self.find_first(self.first);
        }
        item
    }

    #[cold]
    fn bring_near(&mut self, place: usize) {
        if let Some(items) = self.far.remove(&self.first_far) {
            let near = self.buckets[place].replace(items).unwrap_or_default();
            self.buckets[place].get_or_insert_default().extend_from_slice(&near);
            self.filled[place / 64] |= 1 << (place % 64);
        }
        self.note_first_far();
    }

    fn note_first_far(&mut self) {
        while self.far_ticks.peek().is_some_and(|due| !self.far.contains_key(&due.0)) {
            self.far_ticks.pop();
        }
        self.first_far = self.far_ticks.peek().map_or(NEVER, |due| due.0);
    }

    #[inline(always)]
    fn find_first(&mut self, today: Tick) {
        let mut tick = today;
        self.first = self.first_far;
        while tick - today < SPAN as Tick {
            let place = Self::place(tick);
            let ahead = self.filled[place / 64] >> (place % 64);
            if ahead != 0 {
                self.first = self.first.min(tick + Tick::from(ahead.trailing_zeros()));
                return;
            }
            tick += (64 - place % 64) as Tick;
        }
    }

    pub fn retain(&mut self, today: Tick, keep: impl Fn(&T) -> bool) {
        let place = Self::place(self.first);
        self.buckets[place].get_or_insert_default().drain(..std::mem::take(&mut self.taken));
        for (place, bucket) in self.buckets.iter_mut().enumerate() {
            let Some(bucket) = bucket else { continue };
            bucket.retain(&keep);
            self.filled[place / 64] &= !(u64::from(bucket.is_empty()) << (place % 64));
        }
        self.far.retain(|_, items| {
            items.retain(&keep);
            !items.is_empty()
        });
        self.note_first_far();
        self.find_first(today);
    }

    /// The memory that it holds. This visits every bucket.
    pub fn bytes(&self) -> usize {
        let room = |bucket: &Vec<T>| size_of_val(bucket) + bucket.capacity() * size_of::<T>();
        self.buckets.iter().flatten().chain(self.far.values()).map(room).sum()
    }
}
