//! Stepping from one node's point of view (its "eyes"). Where a step stops must not give
//! away what other nodes do.

use super::{Moment, Session, StepSize};
use crate::history::Run;
use crate::model::{NodeId, Tick};
use crate::phrase;
use crate::sim::{DynObserver, Illegal, Move, TraceEvent, World};
use crate::wording::Phrase;

/// How many of the node's own events a branch looks ahead for a change of its table.
const LOOKAHEAD: usize = 100;

impl Session {
    /// Like [`Self::forward`], but it stops only at this node's own events and changes.
    pub fn forward_as(&mut self, node: NodeId, step_size: StepSize) -> Result<bool, Phrase> {
        let (branch, Moment { step, events }) = (self.branch(), self.moment);
        let free = self.at_end()
            && (step_size != StepSize::Step || step == 0 || branch.left_script.is_some());
        if free {
            let worlds = branch.runs.iter().map(|run| &run.tip().world);
            let moves = match step_size {
                StepSize::Event => worlds.map(|world| vec![next_event(world, node)]).collect(),
                StepSize::Step | StepSize::Tick => {
                    let now = worlds.clone().map(World::now).max().unwrap_or(0);
                    let change = worlds.map(|world| next_change(world, node)).min().unwrap_or(0);
                    let tick = if step_size == StepSize::Tick { now + 1 } else { change.max(now) };
                    vec![vec![Move::Until(tick)]; branch.runs.len()]
                }
            };
            return self.play_sides(moves).map(|()| true);
        }
        if step_size != StepSize::Event {
            return self.forward(step_size);
        }
        let next = self.own_event_offsets(node, step, events, |seen| seen + 1).min();
        self.moment = next.map_or((step + 1).into(), |events| Moment { step, events });
        Ok(true)
    }

    /// Like [`Self::back`], but it stops only at this node's own events.
    pub fn back_as(&mut self, node: NodeId, step_size: StepSize) {
        let (step, events) = match self.moment {
            _ if step_size != StepSize::Event => return self.back(step_size),
            Moment { step: 0, events: 0 } => return,
            Moment { step, events: 0 } => (step - 1, self.branch().length(step - 1)),
            Moment { step, events } => (step, events),
        };
        let earlier = self.own_event_offsets(node, step, events, |seen| seen.saturating_sub(1));
        self.back_to(Moment { step, events: earlier.filter(|&it| it < events).max().unwrap_or(0) });
    }

    /// For each side, how far into a step one of the node's events is: the one that `pick` makes of
    /// the count after `events`. Its last event in the step stands for the step's end, and is left out.
    fn own_event_offsets(
        &self,
        node: NodeId,
        step: usize,
        events: usize,
        pick: fn(usize) -> usize,
    ) -> impl Iterator<Item = usize> {
        let offset = move |(side, run): (usize, &Run)| {
            let span = self.branch().span(side, step);
            let seen = |substep: usize| run.frame(substep.min(span.end)).seen(Some(node));
            let nth = pick(seen(span.start + events));
            let within = seen(span.start) < nth && nth < seen(span.end);
            within.then(|| run.frame_after(Some(node), nth).substep - span.start)
        };
        self.branch().runs.iter().enumerate().filter_map(offset)
    }

    /// Whether one side's detector and its nodes' statuses allow a move now, as far as the viewer
    /// can tell. The node may still reject it.
    pub fn allows(&self, side: usize, mv: &Move, eyes: Option<NodeId>) -> bool {
        let mut unwatched: DynObserver = &mut |_, _| {};
        match self.frame(side).world.substep(mv, 0, &mut unwatched) {
            Err(illegal @ (Illegal::Unsupported { .. } | Illegal::WrongStatus { .. })) => {
                eyes.is_some_and(|node| !illegal.is_known_to(node))
            }
            _ => true,
        }
    }

    /// Plays a move. A refusal gives its cause only if this node knows that.
    pub fn play_as(&mut self, node: NodeId, mv: &Move) -> Result<(), Phrase> {
        self.play(std::slice::from_ref(mv)).map_err(|cause| {
            let mut unwatched: DynObserver = &mut |_, _| {};
            let mut refusals = (0..self.branch().runs.len())
                .filter_map(|side| self.frame(side).world.substep(mv, 0, &mut unwatched).err());
            match refusals.all(|illegal| illegal.is_known_to(node)) {
                true => cause,
                false => phrase!(illegal["unseen"], node = self.names().name(node)),
            }
        })
    }
}

impl Illegal {
    /// Whether a node could tell that this is so.
    pub fn is_known_to(self, observer: NodeId) -> bool {
        use Illegal::*;
        match self {
            WrongStatus { node, .. } | Rejected { node, .. } => node == observer,
            NoTimer(timer) | NotDue { timer, .. } => timer.node == observer,
            Twice { .. } | Unsupported { .. } | Past { .. } | TimerFixed { .. } | SameEvent => true,
            NoPacket(_) | NothingPending => false,
        }
    }
}

/// How far a node has reason to wait: a period, or until its last timer.
fn horizon(world: &World, node: NodeId) -> Tick {
    let timers = world.queue().ready().filter(|(_, it)| it.is_known_to(Some(node)));
    timers.fold(world.now() + world.setup().period, |last, (slot, _)| last.max(slot.due))
}

/// Runs a copy of the world until the node sees an event that it waits for. Gives the events that
/// took and their last tick, unless the node sees none in time.
fn wait_for(world: &World, node: NodeId, awaited: fn(TraceEvent) -> bool) -> Option<(u32, Tick)> {
    let (mut ahead, limit) = (world.clone(), horizon(world, node));
    let (mut events, mut own) = (0, 0);
    while own < LOOKAHEAD {
        let (mut seen, mut found) = (false, false);
        let mut watch: DynObserver = &mut |_, event| {
            let known = event.witness() == Some(node);
            (seen, found) = (seen || known, found || (known && awaited(event)));
        };
        ahead.step(limit, &mut watch).then_some(())?;
        (events, own) = (events + 1, own + usize::from(seen));
        if found {
            break;
        }
    }
    Some((events, ahead.now()))
}

fn next_event(world: &World, node: NodeId) -> Move {
    wait_for(world, node, |_| true).map_or(Move::Until(horizon(world, node)), |it| Move::Step(it.0))
}

fn next_change(world: &World, node: NodeId) -> Tick {
    let changed = wait_for(world, node, |event| matches!(event, TraceEvent::Changed { .. }));
    changed.map_or(horizon(world, node), |(_, tick)| tick)
}
