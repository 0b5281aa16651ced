//! A world under bounds: the choices that are open in it, and what each costs.

use super::action::Timing;
use super::forgotten::Forgotten;
use super::monitor::{EventFacts, Monitor, MonitorState, QuestionMask};
use super::{Action, Bounds, SearchQuestion};
use crate::history::Run;
use crate::keyword::Keyword;
use crate::model::Tick;
use crate::phrase;
use crate::sim::{DynObserver, Event, EventRef, Illegal, Move, PacketRef, Slot, World};
use crate::wording::Phrase;
use std::sync::Arc;

/// A move that the bounds allow next.
#[derive(Clone, Debug, PartialEq)]
pub struct LegalMove {
    /// The move.
    pub play: Move,
    /// What it adds to the score.
    pub cost: u32,
}

/// Why a position refuses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forbidden {
    /// No run would allow it.
    Illegal(Illegal),
    /// It is not something that the network does.
    NotNetwork,
    /// It goes past the last tick.
    PastEnd,
    /// No drop is left.
    NoDrops,
    /// No copy is left.
    NoCopies,
    /// The packet may arrive no later than this tick.
    TooLate(Tick),
    /// The packet is not due before this tick.
    TooSoon(Tick),
    /// It puts a timer into another tick.
    OtherTick,
}

impl From<Illegal> for Forbidden {
    fn from(illegal: Illegal) -> Self {
        Self::Illegal(illegal)
    }
}

/// A world, with what the network may still do in it, and the monitor of its questions.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) world: World,
    pub(super) monitor: Arc<Monitor>,
    pub(super) monitor_state: MonitorState,
    pub(super) forgotten: Forgotten,
    pub(super) left: Bounds,
    cost: u32,
    /// When each packet that is held, or that may come early, was expected. The rest are on time.
    planned: Vec<(u64, Tick)>,
}

impl Position {
    /// The start of a search or a challenge, after this many substeps of a run.
    pub fn new(
        run: &Run,
        substep: usize,
        bounds: Bounds,
        questions: Vec<SearchQuestion>,
    ) -> Result<Self, Phrase> {
        Self::of_world(run.frame(substep).world, Forgotten::in_run(run, substep), bounds, questions)
    }

    fn of_world(
        world: World,
        forgotten: Forgotten,
        bounds: Bounds,
        questions: Vec<SearchQuestion>,
    ) -> Result<Self, Phrase> {
        bounds.check(&world)?;
        if questions.len() > Monitor::MAX_QUESTIONS {
            return Err(phrase!(explore["too-many-questions"], most = Monitor::MAX_QUESTIONS));
        }
        let monitor = Arc::new(Monitor::new(questions));
        let ahead = world.queue().packets().filter(|(slot, _)| slot.due > world.now());
        let early = ahead.filter(|(_, packet)| world.queue().is_rescheduled(packet));
        let planned = early.map(|(slot, packet)| (packet.id, slot.due)).collect();
        Ok(Self {
            monitor_state: monitor.start(&world),
            world,
            monitor,
            forgotten,
            left: bounds,
            cost: 0,
            planned,
        })
    }

    /// A new start from here, with other bounds and questions. Each packet keeps its lateness.
    pub(super) fn restarted(
        self,
        bounds: Bounds,
        questions: Vec<SearchQuestion>,
    ) -> Result<Self, Phrase> {
        Ok(Self {
            planned: self.planned,
            ..Self::of_world(self.world, self.forgotten, bounds, questions)?
        })
    }

    /// The world as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The bounds, less the drops and copies that have been used.
    pub fn left(&self) -> Bounds {
        self.left
    }

    /// One for each drop, copy, early arrival and tick of delay so far.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The questions that it monitors.
    pub fn questions(&self) -> &[SearchQuestion] {
        &self.monitor.questions
    }

    /// Whether the last tick has come, and nothing is left to run in it.
    pub fn is_over(&self) -> bool {
        let until = self.left.until;
        self.world.now() == until && self.world.queue().next_due().is_none_or(|due| due > until)
    }

    /// Which questions are true of the run, if it ends here.
    pub(super) fn truths(&self) -> QuestionMask {
        self.monitor.truths(self.monitor_state, &self.world)
    }

    pub(super) fn timing(&self, slot: Slot, event: &Event) -> Timing {
        match event {
            Event::Packet(packet) => self.packet_timing(slot, packet.id),
            Event::Timer(_) => self.on_time(slot),
        }
    }

    fn on_time(&self, slot: Slot) -> Timing {
        let due = slot.due.max(self.world.now());
        Timing { due, planned: due }
    }

    fn packet_timing(&self, slot: Slot, id: u64) -> Timing {
        match self.planned.iter().rev().find(|(packet, _)| *packet == id) {
            Some(_) if slot.due < self.world.now() => self.on_time(slot),
            Some(&(_, planned)) if planned == slot.due => Timing { due: self.world.now(), planned },
            Some(&(_, planned)) => Timing { planned, ..self.on_time(slot) },
            None => self.on_time(slot),
        }
    }

    /// Every event that can run now, in running order.
    pub(super) fn due(&self) -> impl Iterator<Item = (Slot, &Event, Timing)> {
        let now = self.world.now();
        let horizon = self.planned.iter().fold(now, |last, (_, planned)| last.max(*planned));
        let near = self.world.queue().ready().take_while(move |(slot, _)| slot.due <= horizon);
        near.map(|(slot, event)| (slot, event, self.timing(slot, event)))
            .filter(move |(.., timing)| timing.due == now)
    }

    /// The move that does this to a due event, if it is that kind of event.
    pub(super) fn spell(&self, action: Action, event: EventRef) -> Option<Move> {
        Some(match (action, event) {
            (Action::Run, EventRef::Timer(timer)) => Move::Fire(timer),
            (_, EventRef::Timer(_)) => return None,
            (Action::Run, EventRef::Packet(packet)) => Move::Deliver(packet),
            (Action::Hold, EventRef::Packet(packet)) => Move::Delay(packet, self.world.now() + 1),
            (Action::Drop, EventRef::Packet(packet)) => Move::Drop(packet),
            (Action::Copy, EventRef::Packet(packet)) => Move::Duplicate(packet, None),
        })
    }

    /// Everything that may be done next. An early packet is held by moving the clock on.
    pub fn choices(&self) -> Vec<LegalMove> {
        let (now, left) = (self.world.now(), self.left);
        let mut choices = Vec::new();
        for (slot, event, timing) in self.due() {
            let (is_packet, early) = (matches!(event, Event::Packet(_)), timing.is_early());
            let allowed = Action::ALL.iter().filter(|&&action| {
                action.is_allowed(is_packet, timing, left) && !(early && action == Action::Hold)
            });
            let event = self.world.name(slot, event);
            choices.extend(allowed.filter_map(|&action| {
                let play = self.spell(action, event)?;
                Some(LegalMove { play, cost: action.cost(early) })
            }));
        }
        if self.world.queue().next_due().is_none_or(|due| due > now) && now < left.until {
            choices.push(LegalMove { play: self.wait(), cost: 0 });
        }
        choices
    }

    /// The move that lets this tick run out, and stops where there is something to choose again.
    pub fn wait(&self) -> Move {
        let (mut after, now, until) = (self.clone(), self.world.now(), self.left.until);
        _ = after.perform(&Move::Until(now));
        let early = after.due().next().map(|_| now + 1);
        match early.or(after.world.queue().next_due()) {
            Some(next) if next <= until => Move::Reach(next),
            _ => Move::Until(until),
        }
    }

    /// Plays a move that stands for the explorer's choices: one of them, several at once
    /// (`until 9`, a delay of three ticks), or a packet's fate settled before it is due.
    pub fn play(&mut self, mv: &Move) -> Result<(), Forbidden> {
        match *mv {
            Move::Until(tick) | Move::Reach(tick) if tick > self.left.until => {
                Err(Forbidden::PastEnd)
            }
            Move::Until(_) | Move::Reach(_) | Move::Fire(_) => Ok(self.perform(mv)?),
            Move::Step(count) => (0..count).try_for_each(|_| match self.world.queue().next_due() {
                Some(due) if due > self.left.until => Err(Forbidden::PastEnd),
                _ => Ok(self.perform(&Move::Step(1))?),
            }),
            Move::Put(event, _, anchor) if self.due_of(event)? == self.due_of(anchor)? => {
                Ok(self.perform(mv)?)
            }
            Move::Put(EventRef::Timer(_), ..) => Err(Forbidden::OtherTick),
            Move::Put(EventRef::Packet(packet), ..)
            | Move::Deliver(packet)
            | Move::Drop(packet)
            | Move::Delay(packet, _)
            | Move::Duplicate(packet, _) => self.interfere(mv, packet),
            _ => Err(Forbidden::NotNetwork),
        }
    }

    fn due_of(&self, event: EventRef) -> Result<Tick, Illegal> {
        let slot = match event {
            EventRef::Packet(packet) => self.world.find_packet(packet)?.0,
            EventRef::Timer(timer) => self.world.find_timer(timer)?,
        };
        Ok(slot.due)
    }

    fn interfere(&mut self, mv: &Move, packet: PacketRef) -> Result<(), Forbidden> {
        let (slot, packet) = self.world.find_packet(packet)?;
        let (id, due) = (packet.id, self.on_time(slot).due);
        let timing = self.packet_timing(slot, id);
        let (mut left, latest) = (self.left, timing.latest(self.left.late));
        let (cost, arrival) = match *mv {
            Move::Drop(_) => {
                left.drops = left.drops.checked_sub(1).ok_or(Forbidden::NoDrops)?;
                (1, due)
            }
            Move::Duplicate(_, arrival) => {
                left.copies = left.copies.checked_sub(1).ok_or(Forbidden::NoCopies)?;
                (1, arrival.unwrap_or(due))
            }
            Move::Delay(_, arrival) => (0, arrival),
            Move::Put(.., anchor) => (0, self.due_of(anchor)?),
            _ if timing.due > self.world.now() => return Err(Forbidden::TooSoon(due)),
            _ => (Action::Run.cost(timing.is_early()), due),
        };
        if arrival < due {
            return Err(Forbidden::TooSoon(due));
        }
        if arrival > latest {
            return Err(Forbidden::TooLate(latest));
        }
        self.perform(mv)?;
        (self.left, self.cost) = (left, self.cost + cost + (arrival - due) as u32);
        let off_time = timing.due != timing.planned || arrival != timing.planned;
        match mv {
            Move::Delay(..) | Move::Put(..) if off_time => self.planned.push((id, timing.planned)),
            Move::Duplicate(..) if off_time => {
                self.planned.push((self.world.network.packets, timing.planned));
            }
            _ => {}
        }
        Ok(())
    }

    /// Plays any move, ignoring the bounds, and updates the monitor after each event.
    pub(super) fn perform(&mut self, mv: &Move) -> Result<(), Illegal> {
        for done in 0.. {
            let mut facts = EventFacts::default();
            let mut watch: DynObserver = &mut |_, event| facts.record(event, &mut self.forgotten);
            if !self.world.substep(mv, done, &mut watch)? {
                break;
            }
            if facts.started_running {
                facts.scan_tables(&self.world);
            }
            let failing = self.monitor.failing(&self.world, None);
            let status = |node| self.world.host(node).status;
            self.monitor.advance(&mut self.monitor_state, &facts, failing, &status);
        }
        Ok(())
    }
}
