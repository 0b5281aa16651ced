//! One stretch of a run as data: what led up to a moment, and what is pending then.
//!
//! All the running that a picture needs is done here. Through one node's eyes, a trace holds only
//! what that node has witnessed, and its lengths are counted in that node's substeps, so that
//! nothing elsewhere can shift it.

use super::{Frame, Replayed, Run};
use crate::model::{NodeId, Tick};
use crate::sim::{DynObserver, Event, EventRef, Move, Packet, Status, Traced, World};
use std::ops::Range;

/// A trace goes back at least this many substeps, and explains at most this many.
const MIN_PAST: usize = 160;
const MAX_EXPLAINED: usize = 2000;
/// One node's substeps lie far apart in a large cluster, so fewer of them are explained.
const MAX_EXPLAINED_AT_A_NODE: usize = 500;
const MAX_UPCOMING: usize = 240;

/// The past and the future of one moment.
#[derive(Debug)]
pub struct Trace {
    /// The moment at which the entries start.
    pub first: Frame,
    /// The moment before what is being explained.
    pub before: Frame,
    /// The present.
    pub now: Frame,
    /// What happened, in order.
    pub entries: Vec<TraceEntry>,
    /// The first pending events, in running order.
    pub upcoming: Vec<Upcoming>,
    /// How many more are pending.
    pub unlisted: usize,
}

/// One thing that happened, and when.
#[derive(Debug)]
pub struct TraceEntry {
    /// The viewer's clock.
    pub tick: Tick,
    /// Whether it is part of what is being explained.
    pub fresh: bool,
    /// What it was.
    pub what: TraceItem,
}

/// A stored [`Replayed`].
#[derive(Debug)]
pub enum TraceItem {
    /// A move began.
    Move(Move),
    /// Something happened.
    Event(Traced<Packet>),
}

/// A pending event.
#[derive(Debug)]
pub struct Upcoming {
    /// When it is due.
    pub due: Tick,
    /// The event.
    pub event: Event,
    /// How a move names it.
    pub name: EventRef,
    /// Whether it waits for a paused node.
    pub waiting: bool,
    /// Whether it is a timer that will find nothing to do, if no packet comes first.
    pub idle: bool,
}

/// How much of a step is being explained.
#[derive(Clone, Copy, Debug)]
pub enum Explained {
    /// All of it so far.
    Step,
    /// Only its last event. With two sides, that is the one after this many, which the side with the
    /// shorter step may not have.
    EventAfter(usize),
}

impl TraceEntry {
    /// What it was, as a replay tells it.
    pub fn replayed(&self) -> Replayed<'_> {
        match &self.what {
            TraceItem::Move(mv) => Replayed::Move(mv),
            TraceItem::Event(event) => Replayed::Event(event.map(|packet| packet)),
        }
    }
}

impl Run {
    /// The trace of the moment after these substeps of a step.
    pub fn trace(&self, step: Range<usize>, explained: Explained, eyes: Option<NodeId>) -> Trace {
        let (start, now) = (self.frame(step.start), self.frame(step.end));
        let seen = now.seen(eyes);
        let before = match (explained, eyes) {
            (Explained::Step, _) => start,
            (Explained::EventAfter(events), None) => self.frame(step.end.min(step.start + events)),
            (Explained::EventAfter(_), Some(_)) => {
                self.frame_after(eyes, start.seen(eyes).max(seen.saturating_sub(1)))
            }
        };
        let most = if eyes.is_some() { MAX_EXPLAINED_AT_A_NODE } else { MAX_EXPLAINED };
        let fresh_after = before.seen(eyes).max(seen.saturating_sub(most));
        let first = self.frame_after(eyes, fresh_after.min(seen.saturating_sub(MIN_PAST)));

        let (mut frame, mut entries) = (first.clone(), Vec::new());
        for (nth, fresh) in [(fresh_after, false), (seen, true)] {
            let to = if eyes.is_some() { self.frame_after(eyes, nth).substep } else { nth };
            self.replay(&mut frame, to, &mut |tick, replayed| {
                let what = match replayed {
                    Replayed::Move(mv) if eyes.is_none() => TraceItem::Move(mv.clone()),
                    Replayed::Event(event) if eyes.is_none() || event.witness() == eyes => {
                        TraceItem::Event(event.map(|&packet| packet.clone()))
                    }
                    _ => return,
                };
                entries.push(TraceEntry { tick, fresh, what });
            });
        }
        let (upcoming, unlisted) = upcoming(&now.world, eyes);
        Trace { first, before, now, entries, upcoming, unlisted }
    }
}

/// The first pending events that the viewer knows of, and how many more there are.
fn upcoming(world: &World, eyes: Option<NodeId>) -> (Vec<Upcoming>, usize) {
    let mut pending = world.queue().events().filter(|(_, event)| event.is_known_to(eyes));
    // Running the timers on a copy shows which of them are stale.
    let mut rehearsal = world.clone();
    let listed = pending.by_ref().take(MAX_UPCOMING).map(|(slot, event)| {
        let mut idle = false;
        if let Event::Timer(_) = event {
            let mut watch: DynObserver =
                &mut |_, it| idle |= it.effect().is_some_and(|(_, effect)| effect.is_idle());
            rehearsal.advance_clock(slot.due);
            rehearsal.run(event.clone(), &mut watch);
        }
        let waiting = world.host(event.node()).status == Status::Paused;
        Upcoming {
            due: slot.due,
            event: event.clone(),
            name: world.name(slot, event),
            waiting,
            idle,
        }
    });
    (listed.collect(), pending.count())
}
