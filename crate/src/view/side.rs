//! One run at one moment.

use super::Lens;
use super::cards::{Card, beliefs, cards};
use super::trace::{Trace, Tracer};
use crate::keyword::Keyword;
use crate::lesson::why::{self, Weight, Why};
use crate::lesson::{Line, Moment, Told, settings};
use crate::phrase;
use crate::protocol::{NodeId, Rounds, Rules, Tick};
use crate::sim::Costs;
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
        /// The viewer's clock.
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
        let start = match (sight.lens.by_event, moment.events) {
            (false, _) => span.start,
            (true, 0) => span.start + line.length(step).saturating_sub(1),
            (true, events) => span.start + events - 1,
        };
        let start = start.min(end);
        let explained = start.max(end.saturating_sub(EXPLAINED));

        let mut frame = run.frame(explained.min(end.saturating_sub(DRAWN)));
        let (mut tracer, mut lines) = (Tracer::new(&frame.world, sight), Vec::new());
        run.replay(&mut frame, explained, &mut |now, told| {
            if let Told::Note(note) = told {
                tracer.note(now, note, false);
            }
        });
        let before = if explained == start { frame.world.clone() } else { run.frame(start).world };
        run.replay(&mut frame, end, &mut |now, told| {
            if let Told::Note(note) = told {
                tracer.note(now, note, true);
            }
            let known = |line: &Why| sight.eyes.is_none() || line.node == sight.eyes;
            lines.extend(why::of_told(cast, told).filter(known).map(|line| (now, line)));
        });

        let (world, role) = (&frame.world, &line.ending.casting[side]);
        let stop = line.stops.get(step).filter(|_| moment != Moment::default());
        let skipped = stop.into_iter().flat_map(|stop| &stop.skipped).filter(|skip| skip.0 == side);
        let flaws = role.setup.config.flaws.iter();
        let costs = |node| sight.knows(node).then(|| frame.ledger.costs(Some(node)));
        Self {
            title: role.title.get(lang).into(),
            rules: role.setup.config.rules,
            rounds: world.rounds(),
            setup: settings::spell(&role.setup, cast)
                .map(|(key, value)| (key.into(), value))
                .into(),
            flaws: flaws.map(|flaw| (flaw.word().into(), why::of_flaw(flaw).say(lang))).collect(),
            now: world.now(),
            began: before.now(),
            cards: cards(world, &before, cast, sight),
            beliefs: beliefs(world, sight),
            trace: tracer.finish(world, cast),
            costs: world.members().map(costs).collect(),
            total: sight.eyes.is_none().then(|| frame.ledger.costs(None)),
            why: weightiest(&lines, sight.lens),
            lines: lines.len(),
            skipped: skipped
                .map(|skip| phrase!(sides["skipped"], cause = skip.1.clone()).say(lang))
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
