//! Playing moves: what each needs, and what it does.

use super::{Alarm, Event, EventRef, Link, Loss, Move, Note, Observer, Packet, PacketRef, Place};
use super::{Queue, Slot, Status, TimerRef, World};
use crate::protocol::{Helpers, NodeId, Rounds, State, Tick, Timer, Update, is_candidate};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Illegal {
    /// The node is not in the state that the move needs.
    WrongStatus { node: NodeId, is: Status },
    /// The node already has a round open.
    RoundOpen { node: NodeId },
    /// The node has confirmed this member, or has no row for it.
    NoCandidate { node: NodeId, member: NodeId },
    /// The node is named twice.
    Twice { node: NodeId },
    /// More helpers are named than k.
    TooManyHelpers { most: u32 },
    /// No event can run.
    NothingPending,
    /// The tick has passed.
    Past { tick: Tick, now: Tick },
    /// No such packet is in flight.
    NoPacket(PacketRef),
    /// No such timer is set.
    NoTimer(TimerRef),
    /// The timer is due only later.
    NotDue { timer: TimerRef, due: Tick },
    /// A timer cannot move to another tick.
    TimerFixed { due: Tick },
    /// An event cannot be put next to itself.
    SameEvent,
}

impl World {
    /// Plays a whole move. An illegal one changes nothing, except that `step` runs what it can.
    pub fn play(&mut self, mv: &Move, observer: &mut impl Observer) -> Result<(), Illegal> {
        let mut done = 0;
        while self.beat(mv, done, observer)? {
            done += 1;
        }
        Ok(())
    }

    /// Plays the next beat of a move that has had `done` beats, or says that none is left.
    /// A beat is one event, one jump of the clock, or the whole of any other move.
    pub fn beat(
        &mut self,
        mv: &Move,
        done: usize,
        observer: &mut impl Observer,
    ) -> Result<bool, Illegal> {
        match *mv {
            Move::Until(tick) => self.head_for(tick, tick, observer),
            Move::Reach(tick) => self.head_for(tick, tick - 1, observer),
            Move::Step(count) if done == count as usize => Ok(false),
            Move::Step(_) if self.step(Tick::MAX, observer) => Ok(true),
            Move::Step(_) => Err(Illegal::NothingPending),
            _ if done > 0 => Ok(false),
            _ => self.act(mv, observer).map(|()| true),
        }
    }

    fn head_for(
        &mut self,
        tick: Tick,
        limit: Tick,
        observer: &mut impl Observer,
    ) -> Result<bool, Illegal> {
        self.not_past(tick)?;
        Ok(self.step(limit, observer) || std::mem::replace(&mut self.now, tick) < tick)
    }

    fn act(&mut self, mv: &Move, observer: &mut impl Observer) -> Result<(), Illegal> {
        use Status::{Crashed, Paused, Running};
        match *mv {
            Move::Step(_) | Move::Until(_) | Move::Reach(_) => unreachable!("these run in beats"),
            Move::Probe(link, ref helpers) => {
                self.may_probe(link, helpers)?;
                self.turn(link.from, observer).probe(link.to, helpers.clone());
            }
            Move::Deliver(packet) => {
                let (slot, packet) = self.find_packet(packet)?;
                self.require(packet.to, &[Running, Crashed])?;
                self.run_slot(slot, observer);
            }
            Move::Drop(packet) => {
                let packet = self.take_packet(packet)?;
                observer.note(self.now, Note::Lost(&packet, Loss::Dropped));
            }
            Move::Delay(packet, due) => {
                self.not_past(due)?;
                let packet = self.take_packet(packet)?;
                self.queue.schedule(due, packet, true);
            }
            Move::Duplicate(packet, due) => {
                let (slot, original) = self.find_packet(packet)?;
                let (due, original) =
                    (due.map_or(Ok(slot.due), |due| self.not_past(due))?, original.clone());
                let rescheduled = due != slot.due || self.queue.is_rescheduled(&original);
                let copy = Packet { id: self.network.next_id(), copy: true, ..original };
                observer.note(self.now, Note::Sent(&copy));
                self.queue.schedule(due, copy, rescheduled);
            }
            Move::Fire(timer) => {
                self.require(timer.node, &[Running])?;
                match self.find_timer(timer)? {
                    Slot { due, .. } if due > self.now => {
                        return Err(Illegal::NotDue { timer, due });
                    }
                    slot => self.run_slot(slot, observer),
                }
            }
            Move::Put(event, place, anchor) => self.put(event, place, anchor)?,
            Move::Rounds(rounds) => self.change_rounds(rounds),
            Move::Crash(node) => {
                self.require(node, &[Running, Paused])?;
                self.crash(node, observer);
            }
            Move::Restart(node, incarnation) => {
                self.require(node, &[Crashed])?;
                self.restart(node, incarnation, observer);
            }
            Move::Pause(node) => self.switch(node, Running, Paused, observer)?,
            Move::Resume(node) => self.switch(node, Paused, Running, observer)?,
            Move::Cut(link) => _ = self.network.cuts.insert(two_ended(link)?),
            Move::Heal(link) => _ = self.network.cuts.remove(&two_ended(link)?),
            Move::HealAll => self.network.cuts.clear(),
            Move::Partition(ref one, ref other) => {
                distinct(&[one.as_slice(), other].concat())?;
                for (&from, &to) in one.iter().flat_map(|a| other.iter().map(move |b| (a, b))) {
                    self.network.cuts.extend([Link { from, to }, Link { from: to, to: from }]);
                }
            }
            Move::Slow(node, 0) => _ = self.network.lags.remove(&node),
            Move::Slow(node, lag) => _ = self.network.lags.insert(node, lag),
            Move::Sync(link) => {
                self.require(two_ended(link)?.from, &[Running])?;
                self.turn(link.from, observer).sync(link.to);
            }
            Move::Tell(node, update) => {
                self.require(node, &[Running])?;
                let named =
                    self.setup.config.names_accusers() && update.record.state == State::Suspect;
                let accuser = update.accuser.filter(|_| named);
                self.turn(node, observer).hear(Update { accuser, ..update });
            }
        }
        Ok(())
    }

    /// The packet that a move names.
    pub fn find_packet(&self, wanted: PacketRef) -> Result<(Slot, &Packet), Illegal> {
        self.queue.packet(wanted).ok_or(Illegal::NoPacket(wanted))
    }

    /// The timer that a move names.
    pub fn find_timer(&self, wanted: TimerRef) -> Result<Slot, Illegal> {
        let found = self.queue.alarms().find(|&(slot, Alarm { node, timer })| {
            (timer.kind(), node) == (wanted.kind, wanted.node)
                && wanted.member.is_none_or(|member| timer.member() == Some(member))
                && wanted.due.is_none_or(|due| slot.due == due)
        });
        found.map(|(slot, _)| slot).ok_or(Illegal::NoTimer(wanted))
    }

    /// How a move should name a pending event: by kind and link where that finds it, because
    /// packet numbers shift when a run changes.
    pub fn name(&self, slot: Slot, event: &Event) -> EventRef {
        match *event {
            Event::Packet(Packet { id, from, to, ref message, .. }) => {
                let plain = PacketRef::First(message.kind, Link { from, to });
                let finds_it = self.find_packet(plain).is_ok_and(|(first, _)| first == slot);
                EventRef::Packet(if finds_it { plain } else { PacketRef::Number(id) })
            }
            Event::Alarm(Alarm { node, timer }) => {
                let plain =
                    TimerRef { kind: timer.kind(), node, member: timer.member(), due: None };
                let due = (self.find_timer(plain) != Ok(slot)).then_some(slot.due);
                EventRef::Timer(TimerRef { due, ..plain })
            }
        }
    }

    fn take_packet(&mut self, wanted: PacketRef) -> Result<Packet, Illegal> {
        let (slot, _) = self.find_packet(wanted)?;
        match self.queue.take(slot) {
            Some(Event::Packet(packet)) => Ok(packet),
            _ => Err(Illegal::NoPacket(wanted)),
        }
    }

    fn run_slot(&mut self, slot: Slot, observer: &mut impl Observer) {
        if let Some(event) = self.queue.take(slot) {
            self.run(event, observer);
        }
    }

    fn put(&mut self, event: EventRef, place: Place, anchor: EventRef) -> Result<(), Illegal> {
        let find = |event| match event {
            EventRef::Packet(packet) => self.find_packet(packet).map(|(slot, _)| slot),
            EventRef::Timer(timer) => self.find_timer(timer),
        };
        let (moved, anchor) = (find(event)?, find(anchor)?);
        if moved == anchor {
            return Err(Illegal::SameEvent);
        }
        if matches!(event, EventRef::Timer(_)) && moved.due != anchor.due {
            return Err(Illegal::TimerFixed { due: moved.due });
        }
        self.queue.put(moved, anchor, place == Place::After);
        Ok(())
    }

    fn change_rounds(&mut self, rounds: Rounds) {
        self.rounds = rounds;
        for node in self.members().filter(|_| rounds != Rounds::Scripted) {
            let host = self.host(node);
            if host.status != Status::Crashed && host.node.round().is_none() {
                self.queue.push_alarm(self.now, Alarm { node, timer: Timer::RoundStart });
            }
        }
    }

    fn switch(
        &mut self,
        node: NodeId,
        from: Status,
        to: Status,
        observer: &mut impl Observer,
    ) -> Result<(), Illegal> {
        self.require(node, &[from])?;
        self.set_status(node, to, observer);
        self.queue.set_paused(node, to == Status::Paused);
        Ok(())
    }

    fn may_probe(&self, Link { from: node, to }: Link, helpers: &Helpers) -> Result<(), Illegal> {
        self.require(node, &[Status::Running])?;
        if self.host(node).node.round().is_some() {
            return Err(Illegal::RoundOpen { node });
        }
        let named = [&[node, to], helpers.as_slice()].concat();
        distinct(&named)?;
        let most = self.setup.config.helpers;
        match named[1..].iter().find(|&&member| !is_candidate(self.record(node, member))) {
            Some(&member) => Err(Illegal::NoCandidate { node, member }),
            None if helpers.len() > most as usize => Err(Illegal::TooManyHelpers { most }),
            None => Ok(()),
        }
    }

    fn require(&self, node: NodeId, allowed: &[Status]) -> Result<(), Illegal> {
        let is = self.host(node).status;
        if allowed.contains(&is) { Ok(()) } else { Err(Illegal::WrongStatus { node, is }) }
    }

    fn not_past(&self, tick: Tick) -> Result<Tick, Illegal> {
        if tick < self.now { Err(Illegal::Past { tick, now: self.now }) } else { Ok(tick) }
    }
}

fn distinct(nodes: &[NodeId]) -> Result<(), Illegal> {
    match (1..nodes.len()).find(|&place| nodes[..place].contains(&nodes[place])) {
        Some(place) => Err(Illegal::Twice { node: nodes[place] }),
        None => Ok(()),
    }
}

fn two_ended(link: Link) -> Result<Link, Illegal> {
    distinct(&[link.from, link.to]).map(|()| link)
}
