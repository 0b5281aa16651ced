//! Counterexample minimisation: from a path of the search to a few moves that a person can follow.
//!
//! A schedule names some of the actions of a run, and leaves the rest to the default order. It
//! starts as the whole path, and delta debugging removes each action that the result does not need.
//! Every candidate is replayed on the simulator.

use super::action::Timing;
use super::model::{InputKind, Model, NodeInput, PendingEvent};
use super::monitor::QuestionMask;
use super::{Action, Position, RunOutcome};
use crate::model::{NodeId, Tick};
use crate::sim::{Event, Move};

/// Shrinking stops once its replays have covered this many events. The route is then longer.
const MAX_REPLAYED_EVENTS: usize = 200_000;

/// A run from the start of a search to its last tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The moves.
    pub moves: Vec<Move>,
    /// The index of the deciding move, after which the default order does the rest. There is none
    /// if no choice matters.
    pub decided: Option<usize>,
    /// One for each drop, copy, early arrival and tick of delay. No run for its purpose has fewer.
    pub cost: u32,
    /// The tables that it leads to.
    pub outcome: RunOutcome,
    /// The members that have crashed or left, and are back in a table that had forgotten them.
    pub ghosts: Vec<NodeId>,
}

impl Route {
    fn new(start: &Position, end: &Position, moves: Vec<Move>, decided: Option<usize>) -> Self {
        let (outcome, ghosts) = (RunOutcome::of(&end.world), end.forgotten.ghosts(&end.world));
        Self { moves, decided, cost: end.cost() - start.cost(), outcome, ghosts }
    }

    /// The run from a position with no interference.
    pub(super) fn undisturbed(position: &Position) -> Self {
        let (mut end, wait) = (position.clone(), Move::Until(position.left().until));
        _ = end.perform(&wait);
        Self::new(position, &end, vec![wait], None)
    }

    /// Splits a move so that it ends at the event that settles a question, and counts the moves up
    /// to there. Returns `None` if only the end of the run settles it.
    pub(super) fn pause_at(&mut self, start: &Position, question: QuestionMask) -> Option<usize> {
        let settled = |position: &Position| position.monitor_state.settled & question != 0;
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

/// One action on one pending event.
#[derive(Clone, Copy)]
pub(super) struct ScheduledAction {
    action: Action,
    event: PendingEvent,
    /// Whether it is a move of the script in its default place, after the events of its tick.
    in_default_order: bool,
}

impl ScheduledAction {
    pub fn new(action: Action, event: PendingEvent) -> Self {
        Self { action, event, in_default_order: false }
    }

    fn tick(&self) -> Tick {
        self.event.timing.due
    }

    /// Whether all it does is to fix the order of a tick.
    fn is_ordering(&self) -> bool {
        !self.in_default_order && self.action.cost(self.event.timing.is_early()) == 0
    }

    /// What remains of this action under the default order: only a move of the script does.
    fn relaxed(self) -> Option<Self> {
        (self.event.kind == InputKind::Scripted).then_some(Self { in_default_order: true, ..self })
    }
}

pub(super) struct Schedule(Vec<ScheduledAction>);

impl Schedule {
    /// Whether it leaves everything to the script and the default order.
    pub fn is_default_order(&self) -> bool {
        self.0.iter().all(|step| step.in_default_order)
    }
}

/// A schedule, as far as it has been played.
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

pub(super) struct Shrinker<'a> {
    pub start: &'a Position,
    pub model: &'a Model,
}

impl Shrinker<'_> {
    /// A shorter schedule with the same answers to these questions. With no questions, it has the
    /// same outcome.
    pub fn shrink(&self, mut steps: Vec<ScheduledAction>, questions: QuestionMask) -> Schedule {
        let result = |steps: &[ScheduledAction]| {
            let end = self.replay(steps)?.position;
            Some((end.truths() & questions, (questions == 0).then(|| RunOutcome::of(&end.world))))
        };
        let wanted = result(&steps);
        let mut tries = 2 + MAX_REPLAYED_EVENTS / (steps.len() + 1);
        let mut spans = vec![(0, steps.len())];
        // Later spans go first, so that removing actions never shifts a span that is waiting.
        while let Some((from, to)) = spans.pop().filter(|_| tries > 0) {
            if !steps[from..to].iter().any(ScheduledAction::is_ordering) {
                continue;
            }
            let kept = steps.iter().enumerate().filter_map(|(place, &step)| {
                if (from..to).contains(&place) && step.is_ordering() {
                    step.relaxed()
                } else {
                    Some(step)
                }
            });
            let fewer: Vec<ScheduledAction> = kept.collect();
            tries -= 1;
            if result(&fewer) == wanted {
                steps = fewer;
            } else if to - from > 1 {
                spans.extend([(from, from.midpoint(to)), (from.midpoint(to), to)]);
            }
        }
        Schedule(steps)
    }

    pub fn route(&self, schedule: &Schedule) -> Route {
        let Replay { position, moves, decided, .. } =
            self.replay(&schedule.0).expect("a path of the search can be played");
        Route::new(self.start, &position, moves, decided)
    }

    /// The route of a default-order schedule. Where `other` first departs from that order, it names
    /// the default event, so that the two can be compared.
    pub fn route_contrasted(&self, schedule: &Schedule, other: &Schedule) -> Route {
        let plain = self.route(schedule);
        let explicit = || {
            let departure = other.0.iter().find(|step| !step.in_default_order)?;
            let (node, tick) = (departure.event.node, departure.tick());
            let (before, after) =
                schedule.0.split_at(schedule.0.partition_point(|step| step.tick() < tick));
            let mut replay = self.begin(before)?;
            replay.reach(tick)?;
            replay.choose(Action::Run, &|event, when| event.node() == node && !when.is_early())?;
            let Replay { position, moves, decided, .. } = self.finish(replay, after)?;
            let same = RunOutcome::of(&position.world) == plain.outcome
                && Some(position.truths())
                    == self.replay(&schedule.0).map(|end| end.position.truths());
            same.then(|| Route::new(self.start, &position, moves, decided))
        };
        explicit().unwrap_or(plain)
    }

    fn replay(&self, steps: &[ScheduledAction]) -> Option<Replay> {
        self.finish(self.begin(&[])?, steps)
    }

    fn begin(&self, steps: &[ScheduledAction]) -> Option<Replay> {
        let mut replay = Replay {
            position: self.start.clone(),
            moves: Vec::new(),
            decided: None,
            delayed: Vec::new(),
            scripted: 0,
        };
        self.play_actions(&mut replay, steps)?;
        Some(replay)
    }

    fn finish(&self, mut replay: Replay, steps: &[ScheduledAction]) -> Option<Replay> {
        self.play_actions(&mut replay, steps)?;
        replay.wait(Move::Until(self.model.until))?;
        Some(replay)
    }

    fn play_actions(&self, replay: &mut Replay, steps: &[ScheduledAction]) -> Option<()> {
        steps.chunk_by(|a, b| a.tick() == b.tick()).try_for_each(|tick| {
            tick.iter()
                .filter(|step| !step.in_default_order)
                .try_for_each(|step| self.play_action(replay, step))?;
            let (now, world) = (tick[0].tick(), &replay.position.world);
            let waiting =
                world.now() < now || world.queue().next_due().is_some_and(|due| due <= now);
            if waiting && tick.iter().any(|step| step.in_default_order) {
                replay.wait(Move::Until(now))?;
            }
            tick.iter()
                .filter(|step| step.in_default_order)
                .try_for_each(|step| self.play_action(replay, step))
        })
    }

    fn play_action(&self, replay: &mut Replay, step: &ScheduledAction) -> Option<()> {
        replay.reach(step.tick())?;
        let input = &self.model.inputs[step.event.input];
        if let Some((place, mv)) = self.model.scripted(step.event) {
            // No schedule may change the order of the script.
            replay.scripted = (place == replay.scripted).then_some(place + 1)?;
            if replay.position.perform(mv).is_ok() {
                replay.decided =
                    if step.in_default_order { replay.decided } else { Some(replay.moves.len()) };
                replay.moves.push(mv.clone());
            }
            return Some(());
        }
        replay.choose(step.action, &|event, timing| {
            (event.node(), timing) == (step.event.node, step.event.timing)
                && NodeInput::of(event) == *input
        })
    }
}
