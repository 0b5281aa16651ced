//! One run at one moment.

use super::cards::{Card, beliefs, cards};
use super::lanes::Lanes;
use super::{RecordView, ViewOptions};
use crate::history::why::Why;
use crate::history::{Frame, Replayed, Trace, TraceEntry, why};
use crate::lesson::SideSetup;
use crate::model::{Cargo, NodeId, NodeNames, Record, Tick, Weight};
use crate::phrase;
use crate::scenario::{Notation, spell_setup};
use crate::session::Session;
use crate::sim::{Costs, Link, Message, Move, Status, Traced, World};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The most Why lines beside the narration, and in the log.
const HEADLINES: usize = 10;
const LOG: usize = 1000;

/// What the viewer is to see.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The viewer's options.
    pub options: ViewOptions,
    /// The member that is watched.
    pub focus: NodeId,
    /// The node whose knowledge alone is shown.
    pub eyes: Option<NodeId>,
    /// Whether pending events are shown.
    pub future: bool,
    /// How far the clock on screen is ahead of the viewer's.
    pub clock_offset: Tick,
    /// Whether records have incarnations.
    pub incarnations: bool,
}

impl Scope {
    /// A record, as it is shown.
    pub fn record(self, Record { state, incarnation }: Record) -> RecordView {
        RecordView { state, incarnation: self.incarnations.then_some(incarnation) }
    }

    /// Whether the viewer knows what this node knows.
    pub fn knows(self, node: NodeId) -> bool {
        self.eyes.is_none_or(|eyes| eyes == node)
    }
}

crate::data! {
    /// One run.
    pub struct SideView {
        /// The side's name.
        title: String,
        /// The name of its detector or rulebook.
        protocol: &'static str,
        /// Whether its nodes do nothing until a move tells them to.
        scripted: bool,
        /// The moves on a node that its detector takes, such as `probe`.
        commands: &'static [&'static str],
        /// The next spare machine, with the move by which it would join now.
        next_join: Option<(u32, String)>,
        /// Whether its records have incarnations.
        incarnations: bool,
        /// Whether its rows have heartbeat counters.
        counters: bool,
        /// Whether updates ride on its packets.
        piggybacks: bool,
        /// How [`Costs::bytes`] is counted, in words.
        byte_model: String,
        /// How often a node sends each update, if it counts that.
        send_budget: Option<u32>,
        /// The kinds of packet that [`Costs::sent`] counts, each with whether only some setups send it.
        packet_kinds: Vec<(&'static str, bool)>,
        /// Every setup key, with its value as it is typed.
        setup: Vec<(&'static str, String)>,
        /// The flaws that are on, each with what it does.
        flaws: Vec<(String, String)>,
        /// The viewer's clock, or through a node's eyes that node's. Every other tick is on it too.
        now: Tick,
        /// What that clock read before the step that is being explained.
        began: Tick,
        /// The nodes.
        cards: Vec<Option<Card>>,
        /// Who believes what: for each observer, `a`, `s`, `c`, `l` or `-` for each member.
        beliefs: Vec<Option<String>>,
        /// The space-time diagram.
        lanes: Lanes,
        /// Each node's costs so far.
        costs: Vec<Option<Costs>>,
        /// The cluster's.
        total: Option<Costs>,
        /// The Why lines that matter most, the most important first.
        why: Vec<WhyLine>,
        /// How many Why lines the step has.
        why_count: usize,
        /// The moves of this step that only the other side could play.
        skipped: Vec<String>,
    }

    /// One line of explanation.
    pub struct WhyLine {
        /// Its place among the step's lines.
        order: usize,
        /// When it happened.
        tick: Tick,
        /// How much it matters.
        weight: Weight,
        /// The rule that decided it.
        rule: Option<&'static str>,
        /// What it says.
        text: String,
    }
}

impl SideView {
    pub(super) fn of(session: &Session, side: usize, scope: Scope) -> Self {
        let Scope { options, eyes, .. } = scope;
        let (names, lang) = (session.names(), options.lang);
        let SideSetup { title, setup, .. } = &session.branch().ending.sides[side];
        let scope = Scope {
            clock_offset: eyes.map_or(0, |node| setup.clock(node, 0)),
            incarnations: setup.detector.has_incarnations(),
            ..scope
        };
        let trace = session.trace(side, options.by_event, eyes);
        let (Frame { world, ledger, .. }, detector) = (&trace.now, &setup.detector);
        // When the event before this one happened may be no business of the node's.
        let began =
            if options.by_event && eyes.is_some() { world } else { &trace.before.world }.now();
        let costs = |node| {
            let costs = ledger.costs(Some(node));
            scope.knows(node).then_some(if eyes.is_some() {
                Costs { copies: 0, ..costs }
            } else {
                costs
            })
        };
        let skipped = session.last_step().into_iter().flat_map(|step| &step.skipped);
        let skipped = skipped.filter(|skip| {
            skip.side == side && eyes.is_none_or(|node| skip.illegal.is_known_to(node))
        });
        let (why, why_count) = why_lines(&trace, names, scope);
        Self {
            title: title.get(lang).into(),
            protocol: detector.title(),
            scripted: world.is_scripted(),
            commands: detector.about().commands,
            next_join: next_join(world)
                .filter(|_| eyes.is_none())
                .map(|link| (link.from.0, names.spell(&Move::Join(link, 0)))),
            incarnations: scope.incarnations,
            counters: detector.has_counters(),
            piggybacks: detector
                .about()
                .packets
                .iter()
                .any(|kind| kind.cargo == Cargo::Piggybacked),
            byte_model: phrase!(
                costs["byte-model"],
                header = Message::HEADER_BYTES,
                update = Message::UPDATE_BYTES
            )
            .say(lang),
            send_budget: detector.send_budget(),
            packet_kinds: detector
                .about()
                .packets
                .iter()
                .map(|kind| (kind.name, kind.optional))
                .collect(),
            setup: spell_setup(setup, names, Notation::Typed),
            flaws: detector
                .flaws()
                .into_iter()
                .map(|(name, effect)| (name.into(), effect.say(lang)))
                .collect(),
            now: world.now() + scope.clock_offset,
            began: began + scope.clock_offset,
            cards: cards(world, &trace.before.world, names, scope),
            beliefs: beliefs(world, scope),
            lanes: Lanes::of(&trace, names, scope),
            costs: world.members().map(costs).collect(),
            total: eyes.is_none().then(|| ledger.costs(None)),
            why,
            why_count,
            skipped: skipped
                .map(|skip| phrase!(sides["skipped"], cause = skip.cause.clone().plain()).say(lang))
                .collect(),
        }
    }
}

/// The first node that has never been in the group joins, through the first that is running.
fn next_join(world: &World) -> Option<Link> {
    let is_spare =
        |&node: &NodeId| world.setup().outside.contains(node) && !world.host(node).joined;
    let from = world.members().find(is_spare)?;
    let to = world.members().find(|&node| world.host(node).status == Status::Running)?;
    Some(Link { from, to })
}

/// The Why lines that matter most, and how many there are in all. They go by weight, and the latest
/// first. After the last change come the earliest, which are often its causes.
fn why_lines(trace: &Trace, names: &NodeNames, scope: Scope) -> (Vec<WhyLine>, usize) {
    let detector = &trace.now.world.setup().detector;
    let explain = |entry: &TraceEntry| why::of_replayed(names, detector, entry.replayed());
    // Only the lines that are shown are put into words.
    let weight = |entry: &TraceEntry| match entry.replayed() {
        Replayed::Event(Traced::Decided { decision, .. }) => Some(decision.weight()),
        _ => explain(entry).filter(|_| scope.eyes.is_none()).map(|line| line.weight),
    };
    let fresh = trace.entries.iter().filter(|entry| entry.fresh);
    let lines = Vec::from_iter(fresh.filter_map(|entry| Some((entry, weight(entry)?))));
    let last_change = lines.iter().rposition(|&(_, weight)| weight == Weight::Change);
    let rank = |(order, &(_, weight)): (usize, &(_, Weight))| {
        let earlier_change = weight == Weight::Change && Some(order) != last_change;
        (weight, Reverse(if earlier_change { order + 1 } else { 0 }), order)
    };
    let mut ranked: BinaryHeap<_> = lines.iter().enumerate().map(rank).collect();
    let best =
        std::iter::from_fn(|| ranked.pop()).take(if scope.options.log { LOG } else { HEADLINES });
    let worded = best.filter_map(|(weight, _, order)| {
        let (entry, _) = lines[order];
        let Why { rule, phrase, .. } = explain(entry)?;
        let (tick, text) = (entry.tick + scope.clock_offset, phrase.say(scope.options.lang));
        Some(WhyLine { order, tick, weight, rule, text })
    });
    (worded.collect(), lines.len())
}
