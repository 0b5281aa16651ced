//! The queue of a lesson: any event in it can be read, moved or taken out of turn.

use super::{Alarm, Event, Packet, Queue};
use crate::protocol::{NodeId, Tick};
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
    Alarm,
}

/// Pending events in running order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Agenda {
    ready: BTreeMap<Slot, Event>,
    /// The events of paused nodes, kept apart so that no step has to skip them.
    waiting: BTreeMap<Slot, Event>,
    paused: Vec<NodeId>,
    alarms_set: u64,
    /// The highest packet number seen. A packet that comes with a lower one has been moved.
    newest: u64,
    /// The numbers of the packets in flight whose due tick a move has chosen, in order.
    rescheduled: Vec<u64>,
}

impl Agenda {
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
            Event::Alarm(_) => None,
        })
    }

    /// Every timer, in the order of [`Self::events`].
    pub fn alarms(&self) -> impl Iterator<Item = (Slot, Alarm)> {
        self.events().filter_map(|(slot, event)| match event {
            Event::Alarm(alarm) => Some((slot, *alarm)),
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

    /// Whether a move, and not the latency, chose when this packet is due.
    pub fn is_rescheduled(&self, packet: &Packet) -> bool {
        self.rescheduled.binary_search(&packet.id).is_ok()
    }

    /// Takes the event in this slot out.
    pub(super) fn take(&mut self, slot: Slot) -> Option<Event> {
        let event = self.ready.remove(&slot).or_else(|| self.waiting.remove(&slot))?;
        self.mark(&event, false);
        Some(event)
    }

    fn mark(&mut self, event: &Event, rescheduled: bool) {
        let Event::Packet(packet) = event else { return };
        match self.rescheduled.binary_search(&packet.id) {
            Ok(place) if !rescheduled => _ = self.rescheduled.remove(place),
            Err(place) if rescheduled => self.rescheduled.insert(place, packet.id),
            _ => {}
        }
    }

    /// Whether a copy is due with a packet that it was made from, at a tick that no move chose.
    fn follows_original(&self, due: Tick, copy: &Packet) -> bool {
        let first = Slot { due, tier: Tier::PutInOrder, rank: 0 };
        let tick = first..Slot { tier: Tier::Alarm, ..first };
        self.ready.range(tick.clone()).chain(self.waiting.range(tick)).any(|(_, event)| {
            matches!(event, Event::Packet(other) if !self.is_rescheduled(other)
                && (other.from, other.to, other.sent) == (copy.from, copy.to, copy.sent)
                && other.message == copy.message)
        })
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
        let Some(event) = self.ready.remove(&moved).or_else(|| self.waiting.remove(&moved)) else {
            return;
        };
        if moved.due != anchor.due {
            self.mark(&event, true);
        }
        let start = Slot { due: anchor.due, tier: Tier::PutInOrder, rank: 0 };
        let mut order = self.take_range(start, anchor);
        order.insert(order.len() - usize::from(!after), event);
        order.extend(self.take_range(start, Slot { rank: u64::MAX, ..start }));
        for (rank, event) in (0..).zip(order) {
            self.insert(Slot { rank, ..start }, event);
        }
    }

    fn take_range(&mut self, first: Slot, last: Slot) -> Vec<Event> {
        let mut taken = BTreeMap::new();
        for events in [&mut self.ready, &mut self.waiting] {
            taken.extend(events.extract_if(first..=last, |_, _| true));
        }
        taken.into_values().collect()
    }

    fn insert(&mut self, slot: Slot, event: Event) {
        let paused = self.paused.contains(&event.node());
        if paused { &mut self.waiting } else { &mut self.ready }.insert(slot, event);
    }
}

impl Queue for Agenda {
    fn push_packet(&mut self, due: Tick, packet: Packet) {
        let id = packet.id;
        let rescheduled =
            id <= self.newest || (packet.copy && !self.follows_original(due, &packet));
        let event = Event::Packet(packet);
        self.newest = self.newest.max(id);
        self.mark(&event, rescheduled);
        self.insert(Slot { due, tier: Tier::Packet, rank: id }, event);
    }

    fn push_alarm(&mut self, due: Tick, alarm: Alarm) {
        self.alarms_set += 1;
        self.insert(Slot { due, tier: Tier::Alarm, rank: self.alarms_set }, Event::Alarm(alarm));
    }

    fn pop(&mut self, limit: Tick) -> Option<(Tick, Event)> {
        let first = self.ready.first_entry().filter(|first| first.key().due <= limit)?;
        let (slot, event) = first.remove_entry();
        self.mark(&event, false);
        Some((slot.due, event))
    }

    fn forget_alarms(&mut self, node: NodeId) {
        self.set_paused(node, false);
        self.ready.retain(|_, event| !matches!(event, Event::Alarm(alarm) if alarm.node == node));
    }
}
