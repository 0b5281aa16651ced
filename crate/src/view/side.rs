//! One run at one moment.

use super::Lens;
use super::cards::{Card, beliefs, cards};
use super::trace::{Trace, Tracer};
use crate::keyword::Keyword;
use crate::lesson::why::{self, Weight, Why};
use crate::lesson::{Line, Moment, Told, settings};
use crate::phrase;
use crate::protocol::{NodeId, Rounds, Rules, Tick};
use crate::sim::{Costs, Setup};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The beats that are replayed for the lanes, and the most that are explained.
const DRAWN: usize = 160;
const EXPLAINED: usize = 2000;
/// The most Why lines beside the narration, and in the log.
const HEADLINES: usize = 10;
const LOG: usize = 1000;

/// What the viewer is to see.
#[derive(Clone, Copy)]
pub struct Sight {
    /// The viewer's wishes.
    pub lens: Lens,
    /// The member that is watched.
    pub focus: NodeId,
    /// The node whose knowledge alone is shown.
    pub eyes: Option<NodeId>,
    /// Whether pending events are shown.
    pub future: bool,
}

impl Sight {
    /// Whether the viewer knows what this node knows.
    pub fn knows(self, node: NodeId) -> bool {
        self.eyes.is_none_or(|eyes| eyes == node)
    }

    /// How far the clock on screen is ahead of the viewer's.
    pub fn clock_offset(self, setup: &Setup) -> Tick {
        self.eyes.map_or(0, |node| setup.clock(node, 0))
    }
}

crate::data! {
    /// One run.
    pub struct SideView {
        /// The side's name.
        title: String,
        /// Its rulebook.
        rules: Rules,
        /// How its rounds start now.
        rounds: Rounds,
        /// Every setup key, with its value as TOML.
        setup: Vec<(String, String)>,
        /// The flaws that are on, each with what it does.
        flaws: Vec<(String, String)>,
        /// The viewer's clock, or through a node's eyes that node's. Every other tick is on it too.
        now: Tick,
        /// What that clock read before the step that is being explained.
        began: Tick,
        /// The nodes.
        cards: Vec<Option<Card>>,
        /// Who believes what: for each observer, `a`, `s`, `c` or `-` for each member.
        beliefs: Vec<Option<String>>,
        /// The lanes.
        trace: Trace,
        /// Each node's costs so far.
        costs: Vec<Option<Costs>>,
        /// The cluster's.
        total: Option<Costs>,
        /// The Why lines that matter most, the weightiest first.
        why: Vec<WhyLine>,
        /// How many lines the step has.
        lines: usize,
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
        /// What it says.
        text: String,
    }
}

impl SideView {
    pub(super) fn of(line: &Line, side: usize, moment: Moment, sight: Sight) -> Self {
        let (run, cast, lang) = (&line.runs[side], &line.ending.cast, sight.lens.lang);
        let end = line.beats(moment)[side];
        let step = moment.step.saturating_sub(usize::from(moment.events == 0));
        let span = line.span(side, step);
        let (eyes, now) = (sight.eyes, run.frame(end));
        let (step_start, seen) = (run.frame(span.start.min(end)), now.seen(eyes));
        // These count the beats that the viewer sees, so that no other beat can shift them.
        let start = match (sight.lens.by_event, eyes, moment.events) {
            (false, ..) => step_start.seen(eyes),
            (true, Some(_), _) => step_start.seen(eyes).max(seen.saturating_sub(1)),
            (true, None, 0) => span.start + line.length(step).saturating_sub(1),
            (true, None, events) => span.start + events - 1,
        };
        let start = start.min(seen);
        let most = if eyes.is_some() { EXPLAINED / 4 } else { EXPLAINED };
        let explained = start.max(seen.saturating_sub(most));
        let before = if sight.lens.by_event { run.frame_after(eyes, start) } else { step_start };
        let began = if sight.lens.by_event && eyes.is_some() { &now } else { &before }.world.now();

        let mut frame = run.frame_after(eyes, explained.min(seen.saturating_sub(DRAWN)));
        let (mut tracer, mut lines) = (Tracer::new(&frame.world, sight), Vec::new());
        let offset = sight.clock_offset(now.world.setup());
        let beat_of = |nth| if eyes.is_some() { run.frame_after(eyes, nth).beat } else { nth };
        for (to, fresh) in [(beat_of(explained), false), (beat_of(seen), true)] {
            run.replay(&mut frame, to, &mut |now, told| {
                if let Told::Note(note) = told {
                    tracer.note(now, note, fresh);
                }
                let known = |line: &Why| eyes.is_none() || line.node == eyes;
                let line = fresh.then(|| why::of_told(cast, told)).flatten();
                lines.extend(line.filter(known).map(|line| (now + offset, line)));
            });
        }
        let frame = now;

        let (world, role) = (&frame.world, &line.ending.casting[side]);
        let stop = line.stops.get(step).filter(|_| moment.step > 0 && moment.events == 0);
        let skipped = stop
            .into_iter()
            .flat_map(|stop| &stop.skipped)
            .filter(|skip| skip.0 == side && eyes.is_none_or(|node| skip.2.is_known_to(node)));
        let flaws = role.setup.config.flaws.iter();
        let costs = |node| {
            let costs = frame.ledger.costs(Some(node));
            sight.knows(node).then_some(if eyes.is_some() {
                Costs { copies: 0, ..costs }
            } else {
                costs
            })
        };
        Self {
            title: role.title.get(lang).into(),
            rules: role.setup.config.rules,
            rounds: world.rounds(),
            setup: settings::spell(&role.setup, cast)
                .map(|(key, value)| (key.into(), value))
                .into(),
            flaws: flaws.map(|flaw| (flaw.word().into(), why::of_flaw(flaw).say(lang))).collect(),
            now: world.now() + offset,
            began: began + offset,
            cards: cards(world, &before.world, cast, sight),
            beliefs: beliefs(world, sight),
            trace: tracer.finish(world, cast),
            costs: world.members().map(costs).collect(),
            total: sight.eyes.is_none().then(|| frame.ledger.costs(None)),
            why: weightiest(&lines, sight.lens),
            lines: lines.len(),
            skipped: skipped
                .map(|skip| phrase!(sides["skipped"], cause = skip.1.clone().plain()).say(lang))
                .collect(),
        }
    }
}

/// By weight, and the latest first. After the last change come the earliest, often its causes.
fn weightiest(lines: &[(Tick, Why)], lens: Lens) -> Vec<WhyLine> {
    let last_change = lines.iter().rposition(|(_, line)| line.weight == Weight::Change);
    let rank = |(order, (_, line)): (usize, &(Tick, Why))| {
        let earlier_change = line.weight == Weight::Change && Some(order) != last_change;
        (line.weight, Reverse(if earlier_change { order + 1 } else { 0 }), order)
    };
    let mut ranked: BinaryHeap<_> = lines.iter().enumerate().map(rank).collect();
    let best = std::iter::from_fn(|| ranked.pop()).take(if lens.log { LOG } else { HEADLINES });
    best.map(|(weight, _, order)| {
        let (tick, line) = &lines[order];
        WhyLine { order, tick: *tick, weight, text: line.phrase.say(lens.lang) }
    })
    .collect()
}
