//! From a path of the search to a few moves that a person can follow.
//!
//! A plan names some of what happens, and leaves the rest to the usual order. It starts as the
//! whole path, and loses every deed that it can do without. Each try is played on the real world.

use super::model::{Cause, Model, Pending, Sort};
use super::monitor::Bits;
use super::position::Timing;
use super::{Action, Outcome, Position};
use crate::model::Tick;
use crate::sim::{Event, Move};

/// Shortening gives up once its tries have covered this many events. The route is then longer.
const PATIENCE: usize = 200_000;

/// A run from the start of a search to its last tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The moves.
    pub moves: Vec<Move>,
    /// The place of the move that decides it: after that one, the usual order does the rest.
    /// There is none if no choice matters.
    pub decided: Option<usize>,
    /// One for each drop, copy, early arrival and tick of delay. No run for its purpose has fewer.
    pub cost: u32,
    /// The tables that it leads to.
    pub outcome: Outcome,
}

impl Route {
    /// The run that leaves a position alone.
    pub(super) fn hands_off(position: &Position) -> Self {
        let (mut end, wait) = (position.clone(), Move::Until(position.left().until));
        _ = end.perform(&wait);
        Self { moves: vec![wait], decided: None, cost: 0, outcome: Outcome::of(&end.world) }
    }

    /// Makes a move end at the very event that settles a question, and counts the moves up to
    /// there. There is no such event if only the end of the run settles it.
    pub(super) fn pause_at(&mut self, start: &Position, question: Bits) -> Option<usize> {
        let settled = |position: &Position| position.marks.settled & question != 0;
        let mut position = start.clone();
        for (place, mv) in self.moves.iter().enumerate() {
            if settled(&position) {
                return Some(place);
            }
            let last = match *mv {
                Move::Until(tick) => tick,
                Move::Reach(tick) => tick - 1,
                _ => -1,
            };
            let due_by = |position: &Position, tick| {
                position.world.queue().next_due().is_some_and(|due| due <= tick)
            };
            let (began, mut now, mut events) = (position.world.now(), position.world.now(), 0);
            while !settled(&position) && due_by(&position, last) {
                position.perform(&Move::Step(1)).ok()?;
                events = if position.world.now() == now { events + 1 } else { 1 };
                now = position.world.now();
            }
            if settled(&position) {
                let mut part = match due_by(&position, now) {
                    false => vec![Move::Until(now)],
                    true if now == began => vec![Move::Step(events)],
                    true => vec![Move::Reach(now), Move::Step(events)],
                };
                let count = place + part.len();
                part.pop_if(|last| last == mv);
                self.decided = self.decided.map(|it| if it > place { it + part.len() } else { it });
                self.moves.splice(place..place, part);
                return Some(count);
            }
            position.perform(mv).ok()?;
        }
        None
    }
}

/// One thing done to one pending event.
#[derive(Clone, Copy)]
pub(super) struct Deed {
    action: Action,
    event: Pending,
    /// Whether it is a move of the script in its usual place, after the events of its tick.
    usual: bool,
}

impl Deed {
    pub fn new(action: Action, event: Pending) -> Self {
        Self { action, event, usual: false }
    }

    fn tick(&self) -> Tick {
        self.event.timing.due
    }

    /// Whether all it does is to fix the order of a tick.
    fn is_ordering(&self) -> bool {
        !self.usual && self.action.cost(self.event.timing.is_early()) == 0
    }

    /// What is left of an ordering when the usual order takes over.
    fn relaxed(self) -> Option<Self> {
        (self.event.sort == Sort::Scripted).then_some(Self { usual: true, ..self })
    }
}

pub(super) struct Plan(Vec<Deed>);

impl Plan {
    /// Whether it leaves everything to the script and the usual order.
    pub fn is_hands_off(&self) -> bool {
        self.0.iter().all(|deed| deed.usual)
    }
}

/// A plan as far as it has been played.
struct Replay {
    position: Position,
    moves: Vec<Move>,
    decided: Option<usize>,
    /// The packets whose last move was a delay, each with that move's place.
    delayed: Vec<(u64, usize)>,
    /// How many of the script's moves have had their turn.
    scripted: usize,
}

impl Replay {
    fn wait(&mut self, mv: Move) -> Option<()> {
        self.position.play(&mv).ok()?;
        self.moves.pop_if(|last| matches!(last, Move::Reach(_) | Move::Until(_)));
        self.moves.push(mv);
        Some(())
    }

    fn reach(&mut self, tick: Tick) -> Option<()> {
        if self.position.world.now() < tick { self.wait(Move::Reach(tick)) } else { Some(()) }
    }

    /// Acts on the first due event that fits. Holding a packet again lengthens its delay.
    fn choose(&mut self, action: Action, fits: &dyn Fn(&Event, Timing) -> bool) -> Option<()> {
        let (slot, event, _) =
            self.position.due().find(|&(_, event, timing)| fits(event, timing))?;
        let mv = self.position.spell(action, self.position.world.name(slot, event))?;
        let id = if let Event::Packet(packet) = event { packet.id } else { 0 };
        self.position.play(&mv).ok()?;
        let earlier = self.delayed.iter().position(|&(packet, _)| packet == id);
        match (earlier.map(|entry| &mut self.moves[self.delayed[entry].1]), &mv) {
            (Some(Move::Delay(_, tick)), &Move::Delay(_, later)) => *tick = later,
            _ => {
                self.delayed.retain(|&(packet, _)| packet != id);
                self.delayed.extend((action == Action::Hold).then_some((id, self.moves.len())));
                self.decided = Some(self.moves.len());
                self.moves.push(mv);
            }
        }
        Some(())
    }
}

pub(super) struct Planner<'a> {
    pub start: &'a Position,
    pub model: &'a Model,
}

impl Planner<'_> {
    /// Fewer deeds with the same truths of these questions, or with none, the same outcome.
    pub fn shorten(&self, mut deeds: Vec<Deed>, questions: Bits) -> Plan {
        let result = |deeds: &[Deed]| {
            let end = self.replay(deeds)?.position;
            Some((end.truths() & questions, (questions == 0).then(|| Outcome::of(&end.world))))
        };
        let wanted = result(&deeds);
        let mut tries = 2 + PATIENCE / (deeds.len() + 1);
        let mut spans = vec![(0, deeds.len())];
        // Later spans go first, so that taking deeds out never shifts a span that is waiting.
        while let Some((from, to)) = spans.pop().filter(|_| tries > 0) {
            if !deeds[from..to].iter().any(Deed::is_ordering) {
                continue;
            }
            let kept = deeds.iter().enumerate().filter_map(|(place, &deed)| {
                if (from..to).contains(&place) && deed.is_ordering() {
                    deed.relaxed()
                } else {
                    Some(deed)
                }
            });
            let fewer: Vec<Deed> = kept.collect();
            tries -= 1;
            if result(&fewer) == wanted {
                deeds = fewer;
            } else if to - from > 1 {
                spans.extend([(from, from.midpoint(to)), (from.midpoint(to), to)]);
            }
        }
        Plan(deeds)
    }

    pub fn route(&self, plan: &Plan) -> Route {
        let Replay { position, moves, decided, .. } =
            self.replay(&plan.0).expect("a path of the search can be played");
        let cost = position.cost() - self.start.cost();
        Route { moves, decided, cost, outcome: Outcome::of(&position.world) }
    }

    /// The route of a hands-off plan, with the usual event spelt out where a rival parts from it.
    pub fn route_beside(&self, plan: &Plan, rival: &Plan) -> Route {
        let plain = self.route(plan);
        let spelt = || {
            let parting = rival.0.iter().find(|deed| !deed.usual)?;
            let (node, tick) = (parting.event.node, parting.tick());
            let (before, after) =
                plan.0.split_at(plan.0.partition_point(|deed| deed.tick() < tick));
            let mut replay = self.begin(before)?;
            replay.reach(tick)?;
            replay.choose(Action::Run, &|event, when| event.node() == node && !when.is_early())?;
            let Replay { position, moves, decided, .. } = self.conclude(replay, after)?;
            let same = Outcome::of(&position.world) == plain.outcome
                && Some(position.truths()) == self.replay(&plan.0).map(|end| end.position.truths());
            same.then(|| Route { moves, decided, ..plain.clone() })
        };
        spelt().unwrap_or(plain)
    }

    fn replay(&self, deeds: &[Deed]) -> Option<Replay> {
        self.conclude(self.begin(&[])?, deeds)
    }

    fn begin(&self, deeds: &[Deed]) -> Option<Replay> {
        let mut replay = Replay {
            position: self.start.clone(),
            moves: Vec::new(),
            decided: None,
            delayed: Vec::new(),
            scripted: 0,
        };
        self.enact_all(&mut replay, deeds)?;
        Some(replay)
    }

    fn conclude(&self, mut replay: Replay, deeds: &[Deed]) -> Option<Replay> {
        self.enact_all(&mut replay, deeds)?;
        replay.wait(Move::Until(self.model.until))?;
        Some(replay)
    }

    fn enact_all(&self, replay: &mut Replay, deeds: &[Deed]) -> Option<()> {
        deeds.chunk_by(|a, b| a.tick() == b.tick()).try_for_each(|tick| {
            tick.iter().filter(|deed| !deed.usual).try_for_each(|deed| self.enact(replay, deed))?;
            let (now, world) = (tick[0].tick(), &replay.position.world);
            let waiting =
                world.now() < now || world.queue().next_due().is_some_and(|due| due <= now);
            if waiting && tick.iter().any(|deed| deed.usual) {
                replay.wait(Move::Until(now))?;
            }
            tick.iter().filter(|deed| deed.usual).try_for_each(|deed| self.enact(replay, deed))
        })
    }

    fn enact(&self, replay: &mut Replay, deed: &Deed) -> Option<()> {
        replay.reach(deed.tick())?;
        let cause = &self.model.causes[deed.event.cause];
        if let Some((place, mv)) = self.model.scripted(deed.event) {
            // No plan may change the order of the script.
            replay.scripted = (place == replay.scripted).then_some(place + 1)?;
            if replay.position.perform(mv).is_ok() {
                replay.decided = if deed.usual { replay.decided } else { Some(replay.moves.len()) };
                replay.moves.push(mv.clone());
            }
            return Some(());
        }
        replay.choose(deed.action, &|event, timing| {
            (event.node(), timing) == (deed.event.node, deed.event.timing)
                && Cause::of(event) == *cause
        })
    }
}
