//! Playing moves: what each needs, and what it does.

use super::{
    Event, EventRef, Link, Loss, Move, NodeTimer, Observer, Packet, PacketRef, Place, Slot,
};
use super::{Status, TimerRef, TraceEvent, World};
use crate::model::{Command, NodeId, Rejection, Rounds, Tick};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Illegal {
    /// The node is not in the state that the move needs.
    WrongStatus { node: NodeId, is: Status },
    /// The detector takes no such command.
    Unsupported { detector: &'static str, command: &'static str },
    /// The node will not take the command.
    Rejected { node: NodeId, cause: Rejection },
    /// The node is named twice.
    Twice { node: NodeId },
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
        while self.substep(mv, done, observer)? {
            done += 1;
        }
        Ok(())
    }

    /// Plays the next substep of a move that has had `done` substeps, or says that none is left.
    /// A substep is one event, one jump of the clock, or the whole of any other move.
    pub fn substep(
        &mut self,
        mv: &Move,
        done: usize,
        observer: &mut impl Observer,
    ) -> Result<bool, Illegal> {
        match *mv {
            Move::Until(tick) => self.run_toward(tick, tick, observer),
            Move::Reach(tick) => self.run_toward(tick, tick - 1, observer),
            Move::Step(count) if done == count as usize => Ok(false),
            Move::Step(_) if self.step(Tick::MAX, observer) => Ok(true),
            Move::Step(_) => Err(Illegal::NothingPending),
            _ if done > 0 => Ok(false),
            _ => self.act(mv, observer).map(|()| true),
        }
    }

    fn run_toward(
        &mut self,
        tick: Tick,
        limit: Tick,
        observer: &mut impl Observer,
    ) -> Result<bool, Illegal> {
        self.not_past(tick)?;
        Ok(self.step(limit, observer) || std::mem::replace(&mut self.now, tick) < tick)
    }

    fn act(&mut self, mv: &Move, observer: &mut impl Observer) -> Result<(), Illegal> {
        use Status::{Crashed, Outside, Paused, Running};
        match *mv {
            Move::Step(_) | Move::Until(_) | Move::Reach(_) => {
                unreachable!("these run in substeps")
            }
            Move::Probe(link, ref helpers) => {
                distinct(&[&[link.from, link.to], helpers.as_slice()].concat())?;
                self.order(link.from, Command::Probe(link.to, helpers), observer)?;
            }
            Move::Deliver(packet) => {
                let (slot, packet) = self.find_packet(packet)?;
                self.require(packet.to, &[Running, Crashed, Outside])?;
                self.run_slot(slot, observer);
            }
            Move::Drop(packet) => {
                let packet = self.take_packet(packet)?;
                observer.note(self.now, TraceEvent::Lost(&packet, Loss::Dropped));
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
                observer.note(self.now, TraceEvent::Sent(&copy));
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
            Move::Rounds(rounds) => self.change_rounds(rounds, observer)?,
            Move::Crash(node) => {
                self.require(node, &[Running, Paused])?;
                self.crash(node, observer);
            }
            Move::Restart(node, incarnation) => {
                if incarnation > 0 {
                    self.supports("restart … as")?;
                }
                self.require(node, &[Crashed])?;
                self.restart(node, incarnation, observer);
            }
            Move::Join(link, incarnation) => {
                self.supports("join")?;
                self.require(two_ended(link)?.from, &[Outside, Crashed])?;
                self.join(link.from, link.to, incarnation, observer);
            }
            Move::Leave(node) => {
                self.supports("leave")?;
                self.require(node, &[Running])?;
                self.leave(node, observer);
            }
            Move::Pause(node) => self.switch(node, Running, Paused, observer)?,
            Move::Resume(node) => self.switch(node, Paused, Running, observer)?,
            Move::Cut(link) => self.network.cuts.cut(two_ended(link)?),
            Move::Heal(link) => self.network.cuts.heal(two_ended(link)?),
            Move::HealAll => self.network.cuts.heal_all(),
            Move::Partition(ref one, ref other) => {
                distinct(&[one.as_slice(), other].concat())?;
                for (&from, &to) in one.iter().flat_map(|a| other.iter().map(move |b| (a, b))) {
                    self.network.cuts.cut(Link { from, to });
                    self.network.cuts.cut(Link { from: to, to: from });
                }
            }
            Move::Slow(node, 0) => _ = self.network.lags.remove(&node),
            Move::Slow(node, lag) => _ = self.network.lags.insert(node, lag),
            Move::Sync(link) => {
                self.order(two_ended(link)?.from, Command::Sync(link.to), observer)?
            }
            Move::Tell(node, update) => self.order(node, Command::Tell(update), observer)?,
        }
        Ok(())
    }

    /// The packet that a move names.
    pub fn find_packet(&self, wanted: PacketRef) -> Result<(Slot, &Packet), Illegal> {
        let found = match wanted {
            PacketRef::Number(id) => self.queue.packet(id),
            PacketRef::First(name, link) => {
                self.setup.packet_kind(name).and_then(|kind| self.queue.first_packet(kind, link))
            }
        };
        found.ok_or(Illegal::NoPacket(wanted))
    }

    /// The timer that a move names.
    pub fn find_timer(&self, wanted: TimerRef) -> Result<Slot, Illegal> {
        let found = self.queue.timers().find(|&(slot, NodeTimer { node, timer })| {
            (timer.kind(), node) == (wanted.kind, wanted.node)
                && wanted.member.is_none_or(|member| timer.subject().member == Some(member))
                && wanted.due.is_none_or(|due| slot.due == due)
        });
        found.map(|(slot, _)| slot).ok_or(Illegal::NoTimer(wanted))
    }

    /// How a move should name a pending event: by kind and link where that finds it, because
    /// packet numbers shift when a run changes.
    pub fn name(&self, slot: Slot, event: &Event) -> EventRef {
        match *event {
            Event::Packet(Packet { id, from, to, ref message, .. }) => {
                let plain = PacketRef::First(message.payload.about().name, Link { from, to });
                let finds_it = self.find_packet(plain).is_ok_and(|(first, _)| first == slot);
                EventRef::Packet(if finds_it { plain } else { PacketRef::Number(id) })
            }
            Event::Timer(NodeTimer { node, timer }) => {
                let plain = TimerRef {
                    kind: timer.kind(),
                    node,
                    member: timer.subject().member,
                    due: None,
                };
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

    fn change_rounds(
        &mut self,
        rounds: Rounds,
        observer: &mut impl Observer,
    ) -> Result<(), Illegal> {
        self.supports(Command::Rounds.name())?;
        self.rounds = Some(rounds);
        for node in self.members() {
            if self.host(node).status.is_member() {
                _ = self.command(node, Command::Rounds, observer);
            }
        }
        Ok(())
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

    fn order(
        &mut self,
        node: NodeId,
        command: Command,
        observer: &mut impl Observer,
    ) -> Result<(), Illegal> {
        self.supports(command.name())?;
        self.require(node, &[Status::Running])?;
        self.command(node, command, observer).map_err(|cause| Illegal::Rejected { node, cause })
    }

    fn supports(&self, command: &'static str) -> Result<(), Illegal> {
        let about = self.setup.detector.about();
        let unsupported = Illegal::Unsupported { detector: about.name, command };
        about.commands.contains(&command).then_some(()).ok_or(unsupported)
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
