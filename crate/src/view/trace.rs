//! The recent past and the pending future of a run, as arrows, flags and bands.

use super::Belief;
use super::side::Sight;
use crate::keyword::keywords;
use crate::lesson::Cast;
use crate::protocol::{Decision, Kind, NodeId, Tick, Timer, TimerKind};
use crate::sim::{Alarm, Event, Loss, Note, Packet, Status, Watcher, World};
use std::collections::VecDeque;

/// The most past events that are kept, and the most pending ones that are listed.
const MOST_PAST: usize = 120;
const MOST_PENDING: usize = 240;
/// The most updates that an arrow lists.
const MOST_CARGO: usize = 8;

keywords! {
    /// What became of a packet.
    pub enum Fate {
        /// It is on its way.
        Flying = "flying",
        /// It reached a running node.
        Arrived = "arrived",
        /// The network lost it.
        Lost = "lost",
        /// It reached a crashed node.
        Vanished = "vanished",
        /// The viewer is not to know.
        Unknown = "unknown",
    }
}

crate::data! {
    /// A packet.
    pub struct Arrow {
        /// Its number. Through one node's eyes, its place among the packets that the node has seen.
        id: u64,
        /// Its kind.
        kind: Kind,
        /// Its sender.
        from: u32,
        /// Its receiver.
        to: u32,
        /// When it left, unless the viewer is not to know.
        sent: Option<Tick>,
        /// When it arrived, was lost or is due; with an unknown fate, when it left.
        end: Tick,
        /// What became of it.
        fate: Fate,
        /// Its probe identity.
        probe: Option<String>,
        /// The first updates that it carries.
        cargo: Vec<Cargo>,
        /// How many it carries in all.
        updates: usize,
        /// Whether the network made it from another packet.
        copy: bool,
        /// Its place among the events.
        turn: Turn,
    }

    /// An update on a packet.
    pub struct Cargo {
        /// Whom it is about.
        member: u32,
        /// What it says.
        belief: Belief,
    }

    /// A timer.
    pub struct Flag {
        /// Its kind.
        kind: TimerKind,
        /// Whose it is.
        node: u32,
        /// When it fired or is due.
        tick: Tick,
        /// Whom it is about.
        member: Option<u32>,
        /// The incarnation that a suspicion timer was set for.
        incarnation: Option<u32>,
        /// Whether it found nothing to do, or will if no packet comes first.
        idle: bool,
        /// Its place among the events.
        turn: Turn,
    }

    /// An event's place in the running order.
    pub struct Turn {
        /// Higher for a later event.
        order: usize,
        /// How a move names it, while it is pending.
        name: Option<String>,
        /// Whether it happened in the step that is being explained.
        fresh: bool,
        /// Whether it waits for a paused node.
        waiting: bool,
    }

    /// What a node believed about the watched member, from a tick until its next band.
    pub struct Band {
        /// The observer.
        node: u32,
        /// The first tick.
        from: Tick,
        /// The record, unless a flaw has deleted it.
        belief: Option<Belief>,
    }

    /// The truth about a node, from a tick until its next spell.
    pub struct Spell {
        /// The node.
        node: u32,
        /// The first tick.
        from: Tick,
        /// The truth.
        status: Status,
    }

    /// Everything that the lanes draw.
    pub struct Trace {
        /// The tick from which it is complete.
        since: Tick,
        /// The packets, in running order.
        arrows: Vec<Arrow>,
        /// The timers, in running order.
        flags: Vec<Flag>,
        /// The beliefs about the watched member, in order of time.
        bands: Vec<Band>,
        /// The truth, in order of time.
        spells: Vec<Spell>,
        /// How many pending events are too far off to be listed.
        unlisted: usize,
    }
}

/// An event, with what came of it.
struct Entry {
    tick: Tick,
    fresh: bool,
    what: Outcome,
}

enum Outcome {
    Packet(Packet, Fate),
    Alarm(Alarm, bool),
}

/// Whether a timer that led to this decision had nothing to do.
fn is_idle(decision: Decision) -> bool {
    use Decision::*;
    match decision {
        Expired { expiry, .. } => !expiry.confirms(),
        RoundEnded { answered, .. } => answered,
        NackDue { sent, .. } => !sent,
        _ => matches!(decision, NoHelpNeeded { .. } | RoundOver { .. } | NoRoundNeeded),
    }
}

/// Builds a [`Trace`] from the notes of a replay.
pub struct Tracer {
    sight: Sight,
    trace: Trace,
    past: VecDeque<Entry>,
    /// How far the clock on screen is ahead of the viewer's.
    offset: Tick,
}

impl Tracer {
    /// Starts from this world.
    pub fn new(world: &World, sight: Sight) -> Self {
        let (arrows, flags, bands, spells) = Default::default();
        let offset = sight.clock_offset(world.setup());
        let trace =
            Trace { since: world.now() + offset, arrows, flags, bands, spells, unlisted: 0 };
        let mut tracer = Self { sight, trace, past: VecDeque::new(), offset };
        for node in world.members() {
            let (member, record) = (sight.focus, world.record(node, sight.focus));
            tracer.note(world.now(), Note::Changed { observer: node, member, record }, false);
            tracer.note(world.now(), Note::Became(node, world.host(node).status), false);
        }
        tracer
    }

    /// Takes a note. It is `fresh` if it belongs to the step that is being explained.
    pub fn note(&mut self, tick: Tick, note: Note, fresh: bool) {
        let (tick, eyes) = (tick + self.offset, self.sight.eyes);
        let what = match note {
            _ if eyes.is_some() && note.witness() != eyes => return,
            Note::Sent(packet) if eyes.is_some() => Outcome::Packet(packet.clone(), Fate::Unknown),
            Note::Arrived(packet) => Outcome::Packet(packet.clone(), Fate::Arrived),
            Note::Lost(packet, Loss::Crashed) => Outcome::Packet(packet.clone(), Fate::Vanished),
            Note::Lost(packet, _) => Outcome::Packet(packet.clone(), Fate::Lost),
            Note::Fired(alarm) => Outcome::Alarm(alarm, false),
            Note::Decided(node, decision) if is_idle(decision) => {
                if let Some(Entry { what: Outcome::Alarm(alarm, idle), .. }) = self.past.back_mut()
                {
                    *idle |= alarm.node == node;
                }
                return;
            }
            Note::Changed { observer, member, record } if member == self.sight.focus => {
                let belief = record.map(Belief::from);
                return self.trace.bands.push(Band { node: observer.0, from: tick, belief });
            }
            Note::Became(node, status) => {
                return self.trace.spells.push(Spell { node: node.0, from: tick, status });
            }
            _ => return,
        };
        if self.past.len() == MOST_PAST {
            self.trace.since = self.past.pop_front().map_or(tick, |oldest| oldest.tick);
        }
        self.past.push_back(Entry { tick, fresh, what });
    }

    /// Adds what is pending in the world that the replay has reached.
    pub fn finish(mut self, world: &World, cast: &Cast) -> Trace {
        for entry in std::mem::take(&mut self.past) {
            self.draw(entry, None, false, cast);
        }
        // Running the timers on a copy shows which of them are stale.
        let mut rehearsal = world.clone();
        let eyes = self.sight.eyes;
        let known = |event: &Event| {
            eyes.is_none_or(|node| matches!(event, Event::Alarm(alarm) if alarm.node == node))
        };
        let mut pending = world.queue().events().filter(|(_, event)| known(event));
        for (slot, event) in pending.by_ref().take(MOST_PENDING) {
            let what = match *event {
                Event::Packet(ref packet) => Outcome::Packet(packet.clone(), Fate::Flying),
                Event::Alarm(alarm) => {
                    let mut idle = false;
                    rehearsal.advance_clock(slot.due);
                    let mut watch: Watcher = &mut |_, note| {
                        idle |= matches!(note, Note::Decided(_, decision) if is_idle(decision));
                    };
                    rehearsal.run(event.clone(), &mut watch);
                    Outcome::Alarm(alarm, idle)
                }
            };
            let name = cast.event(world.name(slot, event));
            let waiting = world.host(event.node()).status == Status::Paused;
            self.draw(
                Entry { tick: slot.due + self.offset, fresh: false, what },
                Some(name),
                waiting,
                cast,
            );
        }
        self.trace.unlisted = if self.sight.future { pending.count() } else { 0 };
        self.trace
    }

    fn draw(&mut self, entry: Entry, name: Option<String>, waiting: bool, cast: &Cast) {
        let (Entry { tick, fresh, what }, sight, trace) = (entry, self.sight, &mut self.trace);
        let foreseen = name.is_none() || sight.future;
        let mut turn = Turn { order: trace.arrows.len() + trace.flags.len(), name, fresh, waiting };
        match what {
            Outcome::Alarm(Alarm { node, timer }, idle) if foreseen => {
                let incarnation = match timer {
                    Timer::Suspicion(_, incarnation) => Some(incarnation),
                    _ => None,
                };
                let (kind, member) = (timer.kind(), timer.member().map(|NodeId(place)| place));
                trace.flags.push(Flag {
                    kind,
                    node: node.0,
                    tick,
                    member,
                    incarnation,
                    idle,
                    turn,
                });
            }
            Outcome::Alarm(..) => {}
            Outcome::Packet(Packet { id, from, to, sent, copy, message }, fate) => {
                let truth = sight.eyes.is_none();
                let (sent, end, fate) = match fate {
                    _ if truth && foreseen => (Some(sent), tick, fate),
                    Fate::Arrived => (None, tick, fate),
                    _ => {
                        turn = Turn { name: None, waiting: false, fresh: false, ..turn };
                        (Some(sent + self.offset), sent + self.offset, Fate::Unknown)
                    }
                };
                let cargo = message.updates.iter().take(MOST_CARGO);
                trace.arrows.push(Arrow {
                    id: if truth { id } else { trace.arrows.len() as u64 },
                    kind: message.kind,
                    from: from.0,
                    to: to.0,
                    sent,
                    end,
                    fate,
                    probe: message.probe.map(|probe| cast.probe(probe)),
                    cargo: cargo
                        .map(|it| Cargo { member: it.member.0, belief: it.record.into() })
                        .collect(),
                    updates: message.updates.len(),
                    copy: copy && truth,
                    turn,
                });
            }
        }
    }
}
