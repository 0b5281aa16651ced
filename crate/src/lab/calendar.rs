//! The lab's queue: a ring with one bucket a tick, so that no event is ever sorted.

use crate::protocol::{NodeId, Tick, Update};
use crate::sim::{Alarm, Event, Packet, Queue, Setup};
use std::collections::{BTreeMap, VecDeque};

/// The most ticks that a ring spans.
const LONGEST_RING: Tick = 4096;
/// An emptied bucket keeps its room for the next lap, up to this many events.
const KEPT_ROOM: usize = 4096;
const NEVER: Tick = Tick::MAX;

/// Pending events, in the order that a lesson would run them. Nothing may be due in the past.
#[derive(Clone, Debug)]
pub struct Calendar {
    /// The due tick of the last event taken. Each ring spans the ticks from here on.
    today: Tick,
    packets: Ring<Packet>,
    alarms: Ring<Alarm>,
    updates_in_flight: usize,
}

impl Calendar {
    /// An empty queue whose rings fit the setup's latency and period.
    pub fn new(setup: &Setup) -> Self {
        Self {
            today: 0,
            packets: Ring::spanning(*setup.latency.end()),
            alarms: Ring::spanning(setup.config.period),
            updates_in_flight: 0,
        }
    }

    /// The memory of the updates that are on their way.
    pub(super) fn cargo_bytes(&self) -> usize {
        self.updates_in_flight * size_of::<Update>()
    }

    /// The memory of the events themselves. This visits every bucket.
    pub(super) fn event_bytes(&self) -> usize {
        self.packets.bytes() + self.alarms.bytes()
    }
}

impl Queue for Calendar {
    #[inline(always)]
    fn push_packet(&mut self, due: Tick, packet: Packet) {
        self.updates_in_flight += packet.message.updates.len();
        self.packets.push(self.today, due, packet);
    }

    #[inline(always)]
    fn push_alarm(&mut self, due: Tick, alarm: Alarm) {
        self.alarms.push(self.today, due, alarm);
    }

    #[inline(always)]
    fn pop(&mut self, limit: Tick) -> Option<(Tick, Event)> {
        let due = self.packets.first.min(self.alarms.first);
        if due > limit || due == NEVER {
            return None;
        }
        self.today = due;
        if self.packets.first == due {
            let packet = self.packets.pop()?;
            self.updates_in_flight -= packet.message.updates.len();
            Some((due, Event::Packet(packet)))
        } else {
            Some((due, Event::Alarm(self.alarms.pop()?)))
        }
    }

    fn forget_alarms(&mut self, node: NodeId) {
        self.alarms.retain(self.today, |alarm| alarm.node != node);
    }
}

/// Items by due tick, and within a tick as they were pushed.
#[derive(Clone, Debug)]
struct Ring<T> {
    /// When the first item is due.
    first: Tick,
    buckets: Vec<VecDeque<T>>,
    /// One bit a bucket, set if it holds anything.
    filled: Vec<u64>,
    /// What was due beyond the ring when it was pushed, and so goes first in its tick.
    far: BTreeMap<Tick, VecDeque<T>>,
    first_far: Tick,
}

impl<T> Ring<T> {
    fn spanning(ticks: Tick) -> Self {
        let size = ((ticks + 1).clamp(64, LONGEST_RING) as usize).next_power_of_two();
        Self {
            first: NEVER,
            buckets: (0..size).map(|_| VecDeque::new()).collect(),
            filled: vec![0; size / 64],
            far: BTreeMap::new(),
            first_far: NEVER,
        }
    }

    #[inline]
    fn place(&self, tick: Tick) -> usize {
        tick as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    fn push(&mut self, today: Tick, due: Tick, item: T) {
        debug_assert!(due >= today);
        self.first = self.first.min(due);
        if due - today < self.buckets.len() as Tick {
            let place = self.place(due);
            self.filled[place / 64] |= 1 << (place % 64);
            self.buckets[place].push_back(item);
        } else {
            self.push_far(due, item);
        }
    }

    #[cold]
    fn push_far(&mut self, due: Tick, item: T) {
        self.first_far = self.first_far.min(due);
        self.far.entry(due).or_default().push_back(item);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<T> {
        let place = self.place(self.first);
        if self.first == self.first_far {
            self.bring_near(place);
        }
        let bucket = &mut self.buckets[place];
        if bucket.len() > 1 {
            return bucket.pop_front();
        }
        let item = bucket.pop_front();
        if bucket.capacity() > KEPT_ROOM {
            *bucket = VecDeque::new();
        }
        self.filled[place / 64] &= !(1 << (place % 64));
        self.first = self.next_filled(self.first).min(self.first_far);
        item
    }

    #[cold]
    fn bring_near(&mut self, place: usize) {
        if let Some((_, mut items)) = self.far.pop_first() {
            items.append(&mut self.buckets[place]);
            self.buckets[place] = items;
            self.filled[place / 64] |= 1 << (place % 64);
        }
        self.note_first_far();
    }

    fn note_first_far(&mut self) {
        self.first_far = self.far.first_key_value().map_or(NEVER, |(&due, _)| due);
    }

    /// The first tick from `today` on whose bucket holds anything.
    #[inline]
    fn next_filled(&self, today: Tick) -> Tick {
        let mut tick = today;
        while tick - today < self.buckets.len() as Tick {
            let place = self.place(tick);
            match self.filled[place / 64] >> (place % 64) {
                0 => tick += 64 - (place % 64) as Tick,
                ahead => return tick + Tick::from(ahead.trailing_zeros()),
            }
        }
        NEVER
    }

    fn retain(&mut self, today: Tick, keep: impl Fn(&T) -> bool) {
        for (place, bucket) in self.buckets.iter_mut().enumerate() {
            bucket.retain(&keep);
            self.filled[place / 64] &= !(u64::from(bucket.is_empty()) << (place % 64));
        }
        self.far.retain(|_, items| {
            items.retain(&keep);
            !items.is_empty()
        });
        self.note_first_far();
        self.first = self.next_filled(today).min(self.first_far);
    }

    fn bytes(&self) -> usize {
        let room = |bucket: &VecDeque<T>| size_of_val(bucket) + bucket.capacity() * size_of::<T>();
        self.buckets.iter().chain(self.far.values()).map(room).sum()
    }
}
