//! A trace as a space-time diagram: arrows for packets, flags for timers, and bands for beliefs.

use super::RecordView;
use super::side::Scope;
use crate::history::{Replayed, Trace};
use crate::keyword::keywords;
use crate::model::{About, NodeId, NodeNames, Record, Tick, TimerRole, TimerSubject, Update};
use crate::sim::{Event, Loss, Message, NodeTimer, Packet, Status, Traced};
use crate::wording::Phrase;

/// The most past events that are drawn.
const MAX_PAST: usize = 120;
/// The most updates that an arrow lists.
const MAX_LISTED_UPDATES: usize = 8;

keywords! {
    /// What became of a packet.
    pub enum Fate {
        /// It is on its way.
        Flying = "flying",
        /// It reached a running node.
        Arrived = "arrived",
        /// The network lost it.
        Lost = "lost",
        /// It reached a node that has crashed or is outside the group.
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
        kind: &'static str,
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
        /// The first updates that it carries, and any about the watched member.
        updates: Vec<UpdateView>,
        /// How many it carries in all.
        update_count: usize,
        /// Whether the network made it from another packet.
        copy: bool,
        /// Its place among the events.
        place: EventPlace,
    }

    /// An update on a packet.
    pub struct UpdateView {
        /// Whom it is about.
        member: u32,
        /// The record, unless it is a counter.
        belief: Option<RecordView>,
        /// The member's heartbeat counter, unless it is a record.
        counter: Option<u32>,
    }

    /// A timer.
    pub struct Flag {
        /// Its kind.
        kind: &'static str,
        /// What it is for.
        role: TimerRole,
        /// What to call it.
        label: String,
        /// Whose it is.
        node: u32,
        /// When it fired or is due.
        tick: Tick,
        /// Whom it is about.
        member: Option<u32>,
        /// The incarnation that a deadline was set for.
        incarnation: Option<u32>,
        /// Whether it found nothing to do, or will if no packet comes first.
        idle: bool,
        /// Its place among the events.
        place: EventPlace,
    }

    /// An event's place in the running order.
    pub struct EventPlace {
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
        /// The record, if it has a row.
        belief: Option<RecordView>,
    }

    /// The truth about a node, from a tick until its next span.
    pub struct StatusSpan {
        /// The node.
        node: u32,
        /// The first tick.
        from: Tick,
        /// The truth.
        status: Status,
    }

    /// Everything that the lanes draw.
    pub struct Lanes {
        /// The tick from which it is complete.
        since: Tick,
        /// The packets, in running order.
        arrows: Vec<Arrow>,
        /// The timers, in running order.
        flags: Vec<Flag>,
        /// The beliefs about the watched member, in order of time.
        bands: Vec<Band>,
        /// The truth, in order of time.
        statuses: Vec<StatusSpan>,
        /// How many pending events are too far off to be listed.
        unlisted: usize,
    }
}

/// A packet or a timer, with what came of it.
#[derive(Clone, Copy)]
enum LaneItem<'a> {
    Packet(&'a Packet, Fate),
    Timer { timer: NodeTimer, idle: bool },
}

impl Lanes {
    /// Draws a trace.
    pub(super) fn of(trace: &Trace, names: &NodeNames, scope: Scope) -> Self {
        let (world, truth) = (&trace.first.world, scope.eyes.is_none());
        let about = world.setup().detector.about();
        let since = world.now() + scope.clock_offset;
        let (arrows, flags, bands, statuses) = Default::default();
        let unlisted = if scope.future { trace.unlisted } else { 0 };
        let mut lanes = Self { since, arrows, flags, bands, statuses, unlisted };
        for node in world.members().filter(|&node| scope.knows(node)) {
            lanes.add_band(node, since, world.record(node, scope.focus), scope);
            lanes.add_status(node, since, world.host(node).status);
        }

        let mut past: Vec<(Tick, bool, LaneItem)> = Vec::new();
        for entry in &trace.entries {
            let (Replayed::Event(event), tick) =
                (entry.replayed(), entry.tick + scope.clock_offset)
            else {
                continue;
            };
            let mut push = |item| past.push((tick, entry.fresh, item));
            match event {
                Traced::Sent(packet) if !truth => push(LaneItem::Packet(packet, Fate::Unknown)),
                Traced::Arrived(packet) => push(LaneItem::Packet(packet, Fate::Arrived)),
                Traced::Lost(packet, Loss::Crashed | Loss::Outside) => {
                    push(LaneItem::Packet(packet, Fate::Vanished))
                }
                Traced::Lost(packet, _) => push(LaneItem::Packet(packet, Fate::Lost)),
                Traced::Fired(timer) => push(LaneItem::Timer { timer, idle: false }),
                Traced::Decided { node, decision, .. } if decision.effect().is_idle() => {
                    if let Some((.., LaneItem::Timer { timer, idle })) = past.last_mut() {
                        *idle |= timer.node == node;
                    }
                }
                Traced::Changed { observer, member, record, .. } if member == scope.focus => {
                    lanes.add_band(observer, tick, record, scope);
                }
                Traced::Became(node, status) => lanes.add_status(node, tick, status),
                _ => {}
            }
        }
        let (dropped, past) = past.split_at(past.len().saturating_sub(MAX_PAST));
        lanes.since = dropped.last().map_or(since, |&(tick, ..)| tick);

        let place = |name, fresh, waiting| EventPlace { order: 0, name, fresh, waiting };
        let past = past.iter().map(|&(tick, fresh, item)| (tick, item, place(None, fresh, false)));
        let upcoming = trace.upcoming.iter().map(|it| {
            let item = match &it.event {
                Event::Packet(packet) => LaneItem::Packet(packet, Fate::Flying),
                Event::Timer(timer) => LaneItem::Timer { timer: *timer, idle: it.idle },
            };
            (
                it.due + scope.clock_offset,
                item,
                place(Some(names.event(it.name)), false, it.waiting),
            )
        });
        for (tick, item, place) in past.chain(upcoming) {
            let hidden = place.name.is_some() && !scope.future;
            let place = EventPlace { order: lanes.arrows.len() + lanes.flags.len(), ..place };
            match item {
                LaneItem::Timer { .. } if hidden => {}
                LaneItem::Timer { timer, idle } => {
                    let label = timer_label(about, timer, idle, names).say(scope.options.lang);
                    lanes.flags.push(Flag::of(timer, tick, idle, label, place));
                }
                LaneItem::Packet(packet, fate) => {
                    let fate = if hidden { Fate::Unknown } else { fate };
                    let id = if truth { packet.id } else { lanes.arrows.len() as u64 };
                    lanes
                        .arrows
                        .push(Arrow { id, ..Arrow::of(packet, tick, fate, place, names, scope) });
                }
            }
        }
        lanes
    }

    fn add_band(&mut self, node: NodeId, from: Tick, record: Option<Record>, scope: Scope) {
        self.bands.push(Band { node: node.0, from, belief: record.map(|it| scope.record(it)) });
    }

    fn add_status(&mut self, node: NodeId, from: Tick, status: Status) {
        self.statuses.push(StatusSpan { node: node.0, from, status });
    }
}

fn timer_label(
    about: &About,
    NodeTimer { timer, .. }: NodeTimer,
    idle: bool,
    names: &NodeNames,
) -> Phrase {
    let kind = timer.kind();
    let section = if idle && kind.role == TimerRole::Deadline { "stale_timer" } else { "timer" };
    let member = timer.subject().member.map_or("", |member| names.name(member));
    Phrase::new(about.words, section, kind.name).with("member", member)
}

impl Flag {
    fn of(
        NodeTimer { node, timer }: NodeTimer,
        tick: Tick,
        idle: bool,
        label: String,
        place: EventPlace,
    ) -> Self {
        let (kind, TimerSubject { member, incarnation, .. }) = (timer.kind(), timer.subject());
        let (node, member) = (node.0, member.map(|member| member.0));
        Self {
            kind: kind.name,
            role: kind.role,
            label,
            node,
            tick,
            member,
            incarnation,
            idle,
            place,
        }
    }
}

impl Arrow {
    fn of(
        packet: &Packet,
        tick: Tick,
        fate: Fate,
        place: EventPlace,
        names: &NodeNames,
        scope: Scope,
    ) -> Self {
        let (Message { payload, updates }, truth) = (&packet.message, scope.eyes.is_none());
        let (sent, known) = (packet.sent + scope.clock_offset, fate != Fate::Unknown);
        let counters = packet.message.has_counters();
        let carried = |&Update { member, record, .. }: &Update| UpdateView {
            member: member.0,
            belief: (!counters).then(|| scope.record(record)),
            counter: counters.then_some(record.incarnation),
        };
        let listed = updates
            .iter()
            .enumerate()
            .filter(|&(index, it)| index < MAX_LISTED_UPDATES || it.member == scope.focus);
        Self {
            id: packet.id,
            kind: payload.about().name,
            from: packet.from.0,
            to: packet.to.0,
            // A receiver cannot tell when a packet left.
            sent: (truth || !known).then_some(sent),
            end: if known { tick } else { sent },
            fate,
            probe: payload.probe().map(|probe| names.probe(probe)),
            updates: listed.map(|(_, update)| carried(update)).collect(),
            update_count: updates.len(),
            copy: packet.copy && truth,
            place: if known {
                place
            } else {
                EventPlace { name: None, fresh: false, waiting: false, ..place }
            },
        }
    }
}
