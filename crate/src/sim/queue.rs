//! The queue of a lesson: any event in it can be read, moved or taken out of turn.

use super::{Event, Link, NodeTimer, Packet, Queue};
use crate::model::{NodeId, Tick, Update};
use std::collections::BTreeMap;

/// An event's place in the running order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// When it is due.
    pub due: Tick,
    tier: Tier,
    rank: u64,
}

/// Who goes first within a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Tier {
    PutInOrder,
    Packet,
    Timer,
}

/// Pending events in running order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct EditableQueue {
    ready: BTreeMap<Slot, Event>,
    /// The events of paused nodes, kept apart so that no step has to skip them.
    waiting: BTreeMap<Slot, Event>,
    paused: Vec<NodeId>,
    timers_set: u64,
    /// Every packet twice, for the two ways to name one: by number, and by kind, link and number.
    index: BTreeMap<IndexKey, Indexed>,
    /// How many updates the packets carry.
    updates: usize,
}

type IndexKey = (Option<(usize, Link)>, u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Indexed {
    slot: Slot,
    rescheduled: bool,
}

fn index_keys(packet: &Packet) -> [IndexKey; 2] {
    let link = Link { from: packet.from, to: packet.to };
    [(None, packet.id), (Some((packet.message.payload.kind(), link)), packet.id)]
}

impl EditableQueue {
    /// The events that can run, in running order.
    pub fn ready(&self) -> impl Iterator<Item = (Slot, &Event)> {
        self.ready.iter().map(|(slot, event)| (*slot, event))
    }

    /// Every event: those that can run, then those that wait for a paused node.
    pub fn events(&self) -> impl Iterator<Item = (Slot, &Event)> {
        self.ready.iter().chain(&self.waiting).map(|(slot, event)| (*slot, event))
    }

    /// Every packet in flight, in the order of [`Self::events`].
    pub fn packets(&self) -> impl Iterator<Item = (Slot, &Packet)> {
        self.events().filter_map(|(slot, event)| match event {
            Event::Packet(packet) => Some((slot, packet)),
            Event::Timer(_) => None,
        })
    }

    /// Every packet in flight, by number.
    pub fn packets_by_number(&self) -> impl Iterator<Item = (Slot, &Packet)> {
        let numbers = self.index.range((None, 0)..=(None, u64::MAX));
        numbers.filter_map(|(&(_, id), _)| self.packet(id))
    }

    /// Every timer, in the order of [`Self::events`].
    pub fn timers(&self) -> impl Iterator<Item = (Slot, NodeTimer)> {
        self.events().filter_map(|(slot, event)| match event {
            Event::Timer(timer) => Some((slot, *timer)),
            Event::Packet(_) => None,
        })
    }

    /// When the next event that can run is due.
    pub fn next_due(&self) -> Option<Tick> {
        self.ready.first_key_value().map(|(slot, _)| slot.due)
    }

    /// How many events are pending.
    pub fn len(&self) -> usize {
        self.ready.len() + self.waiting.len()
    }

    /// Whether nothing is pending.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The memory that it holds. A B-tree's nodes are about half full.
    pub fn bytes(&self) -> usize {
        let events = self.len() * size_of::<(Slot, Event)>();
        let index = self.index.len() * size_of::<(IndexKey, Indexed)>();
        2 * (events + index) + self.updates * size_of::<Update>()
    }

    /// The packet with this number.
    pub fn packet(&self, id: u64) -> Option<(Slot, &Packet)> {
        self.first_between((None, id), (None, id))
    }

    /// The lowest-numbered packet of a kind on a link.
    pub fn first_packet(&self, kind: usize, link: Link) -> Option<(Slot, &Packet)> {
        self.first_between((Some((kind, link)), 0), (Some((kind, link)), u64::MAX))
    }

    fn first_between(&self, first: IndexKey, last: IndexKey) -> Option<(Slot, &Packet)> {
        let slot = self.index.range(first..=last).next()?.1.slot;
        match self.ready.get(&slot).or_else(|| self.waiting.get(&slot))? {
            Event::Packet(packet) => Some((slot, packet)),
            Event::Timer(_) => None,
        }
    }

    /// Whether a move, and not the latency, chose when this packet is due.
    pub fn is_rescheduled(&self, packet: &Packet) -> bool {
        self.index.get(&(None, packet.id)).is_some_and(|found| found.rescheduled)
    }

    /// Adds a packet whose due tick a move may have chosen.
    pub(super) fn schedule(&mut self, due: Tick, packet: Packet, rescheduled: bool) {
        let slot = Slot { due, tier: Tier::Packet, rank: packet.id };
        self.insert(slot, Event::Packet(packet), rescheduled);
    }

    /// Takes the event in this slot out.
    pub(super) fn take(&mut self, slot: Slot) -> Option<Event> {
        self.remove(slot).map(|(event, _)| event)
    }

    /// Makes a node's events wait, or lets them run again.
    pub(super) fn set_paused(&mut self, node: NodeId, paused: bool) {
        self.paused.retain(|&other| other != node);
        self.paused.extend(paused.then_some(node));
        let (from, to) = match paused {
            true => (&mut self.ready, &mut self.waiting),
            false => (&mut self.waiting, &mut self.ready),
        };
        to.extend(from.extract_if(.., |_, event| event.node() == node));
    }

    /// Moves an event next to another, into that one's tick. The two, and whatever is ahead of
    /// them there, keep this order and go before anything that joins the tick later.
    pub(super) fn put(&mut self, moved: Slot, anchor: Slot, after: bool) {
        let Some((event, rescheduled)) = self.remove(moved) else { return };
        let start = Slot { due: anchor.due, tier: Tier::PutInOrder, rank: 0 };
        let mut order = self.remove_range(start, anchor);
        let moved = (event, rescheduled || moved.due != anchor.due);
        order.insert(order.len() - usize::from(!after), moved);
        order.extend(self.remove_range(start, Slot { rank: u64::MAX, ..start }));
        for (rank, (event, rescheduled)) in (0..).zip(order) {
            self.insert(Slot { rank, ..start }, event, rescheduled);
        }
    }

    fn remove_range(&mut self, first: Slot, last: Slot) -> Vec<(Event, bool)> {
        let events = self.ready.range(first..=last).chain(self.waiting.range(first..=last));
        let mut slots = Vec::from_iter(events.map(|(slot, _)| *slot));
        slots.sort_unstable();
        slots.into_iter().filter_map(|slot| self.remove(slot)).collect()
    }

    fn insert(&mut self, slot: Slot, event: Event, rescheduled: bool) {
        if let Event::Packet(packet) = &event {
            self.index.extend(index_keys(packet).map(|key| (key, Indexed { slot, rescheduled })));
            self.updates += packet.message.updates.len();
        }
        let paused = self.paused.contains(&event.node());
        if paused { &mut self.waiting } else { &mut self.ready }.insert(slot, event);
    }

    /// The event in a slot, and whether it was rescheduled.
    fn remove(&mut self, slot: Slot) -> Option<(Event, bool)> {
        let event = self.ready.remove(&slot).or_else(|| self.waiting.remove(&slot))?;
        let Event::Packet(packet) = &event else { return Some((event, false)) };
        self.updates -= packet.message.updates.len();
        let [indexed, _] = index_keys(packet).map(|key| self.index.remove(&key));
        Some((event, indexed?.rescheduled))
    }
}

impl Queue for EditableQueue {
    fn push_packet(&mut self, due: Tick, packet: Packet) {
        self.schedule(due, packet, false);
    }

    fn push_timer(&mut self, due: Tick, timer: NodeTimer) {
        self.timers_set += 1;
        let slot = Slot { due, tier: Tier::Timer, rank: self.timers_set };
        self.insert(slot, Event::Timer(timer), false);
    }

    fn pop(&mut self, limit: Tick) -> Option<(Tick, Event)> {
        let slot = *self.ready.first_key_value().filter(|(slot, _)| slot.due <= limit)?.0;
        Some((slot.due, self.take(slot)?))
    }

    fn forget_timers(&mut self, node: NodeId) {
        self.set_paused(node, false);
        self.ready.retain(|_, event| !matches!(event, Event::Timer(timer) if timer.node == node));
    }
}
