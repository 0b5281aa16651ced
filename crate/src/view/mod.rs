//! What the screen draws: the present moment of a [`Session`], as plain data in one language.
//!
//! Nodes are named by their place in [`View::nodes`]. Whatever the viewer is not to see, through
//! one node's eyes or during a question, is left out here rather than hidden by the page.

mod bench;
mod cards;
mod side;
mod trace;

pub use bench::{Bench, Trial, bench};
pub use cards::Belief;
pub use side::SideView;

use crate::lesson::{Cue, Line, Picture, Session};
use crate::protocol::{NodeId, Tick};
use crate::wording::Lang;

/// How the viewer wants to look.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct Lens {
    /// The language.
    pub lang: Lang,
    /// The member to watch, instead of the lesson's.
    pub focus: Option<u32>,
    /// Whose knowledge to show, instead of the lesson's choice. Any other number shows the truth.
    pub eyes: Option<i32>,
    /// The node whose whole table is wanted, however large.
    pub opened: Option<u32>,
    /// Whether to explain only the last event, rather than its whole step.
    pub by_event: bool,
    /// Whether every Why line is wanted.
    pub log: bool,
}

crate::data! {
    /// The whole screen.
    pub struct View {
        /// The lesson's name.
        title: String,
        /// The nodes' names.
        nodes: Vec<String>,
        /// The endings, then the user's branches.
        lines: Vec<LineView>,
        /// The present one.
        line: usize,
        /// The whole steps played on it.
        step: usize,
        /// The events played of the step after those.
        events: usize,
        /// The ending that Next leads to, once this one is over.
        next_ending: Option<usize>,
        /// Whether the lesson is only a setup.
        sandbox: bool,
        /// Whether the lesson sets a challenge.
        challenge: bool,
        /// Whether nothing can run.
        idle: bool,
        /// The narration.
        say: String,
        /// The glossary entries to offer.
        terms: Vec<String>,
        /// The question that the next step answers.
        question: Option<Question>,
        /// The choices of the question that this step has answered.
        verdicts: Vec<Verdict>,
        /// The picture that the lesson asks for.
        picture: Picture,
        /// The member that is watched.
        focus: u32,
        /// The node whose knowledge alone is shown.
        eyes: Option<u32>,
        /// One run, or two.
        sides: Vec<SideView>,
        /// Where the two first parted.
        difference: Option<DifferenceView>,
        /// The step's `tell` moves, for the merge bench.
        bench: Option<Bench>,
    }

    /// An ending or a branch.
    pub struct LineView {
        /// The id of the ending that it is, or grew from.
        id: String,
        /// That ending's name.
        title: String,
        /// Whether it is the user's.
        own: bool,
        /// The line that it leaves, and the steps that they share.
        parent: Option<(usize, usize)>,
        /// How many steps it has.
        steps: usize,
    }

    /// An open question.
    pub struct Question {
        /// What is asked.
        text: String,
        /// The answers on offer.
        choices: Vec<String>,
    }

    /// One choice, once the run has shown the answer.
    pub struct Verdict {
        /// The choice.
        text: String,
        /// Whether the run bore it out.
        right: bool,
        /// Its reason.
        why: String,
    }

    /// The first difference between two sides.
    pub struct DifferenceView {
        /// When.
        tick: Tick,
        /// At which node.
        node: u32,
        /// About whom.
        member: u32,
        /// Whether it came in this step.
        fresh: bool,
        /// What that node did then, on each side.
        causes: Vec<String>,
    }
}

/// The script of the step that ends after `steps` steps. The start has the lesson's opening.
fn cue(line: &Line, steps: usize) -> Option<&Cue> {
    line.stops[..steps].last().map_or(Some(&line.ending.opening), |stop| stop.cue.as_deref())
}

impl View {
    /// Describes the present moment.
    pub fn of(session: &Session, lens: Lens) -> Self {
        let (line, (place, moment), lang) = (session.line(), session.place(), lens.lang);
        let (size, whole) = (session.cast().names().len() as u32, moment.events == 0);
        let shown = moment.step + usize::from(!whole);
        let script = cue(line, shown);
        let staging =
            script.or(cue(line, session.script_moment().step)).unwrap_or(&line.ending.opening);
        let node = |place: u32| (place < size).then_some(NodeId(place));
        let focus = lens.focus.and_then(node).or(staging.focus).unwrap_or(NodeId(1));
        let eyes = lens.eyes.map_or(staging.eyes, |place| node(place as u32));
        let question = script.filter(|cue| whole && !cue.ask.is_empty()).map(|cue| Question {
            text: cue.ask.get(lang).into(),
            choices: cue.answers.iter().map(|answer| answer.text.get(lang).into()).collect(),
        });
        let sight = side::Sight { lens, focus, eyes, future: question.is_none() };
        let sides: Vec<_> =
            (0..line.runs.len()).map(|side| SideView::of(line, side, moment, sight)).collect();
        let last = line.stops[..moment.step].last();
        let asked =
            last.filter(|_| whole).and_then(|stop| Some((stop, cue(line, moment.step - 1)?)));
        let verdicts = asked.iter().flat_map(|(stop, cue)| cue.answers.iter().zip(&stop.right));
        let difference = last.and_then(|stop| stop.difference.as_ref());
        Self {
            title: session.lesson().title.get(lang).into(),
            nodes: session.cast().names().into(),
            lines: session.lines().iter().map(|line| LineView::of(line, lang)).collect(),
            line: place,
            step: moment.step,
            events: moment.events,
            next_ending: session.next_ending(),
            sandbox: session.lines()[0].stops.is_empty() && session.lesson().challenge.is_none(),
            challenge: session.lesson().challenge.is_some(),
            idle: session.at_end()
                && line.runs.iter().all(|run| run.tip().world.queue().next_due().is_none()),
            say: script.map_or("", |cue| cue.say.get(lang)).into(),
            terms: script.map(|cue| cue.terms.clone()).unwrap_or_default(),
            question,
            verdicts: verdicts
                .map(|(answer, &right)| Verdict {
                    text: answer.text.get(lang).into(),
                    right,
                    why: answer.why.get(lang).into(),
                })
                .collect(),
            picture: staging.picture,
            focus: focus.0,
            eyes: eyes.map(|node| node.0),
            sides,
            difference: difference.filter(|it| eyes.is_none_or(|node| node == it.node)).map(|it| {
                let before = line.stops[..moment.step - 1].last();
                DifferenceView {
                    tick: it.tick,
                    node: it.node.0,
                    member: it.member.0,
                    fresh: whole && before.is_none_or(|stop| stop.difference.is_none()),
                    causes: it.causes.iter().map(|cause| cause.say(lang)).collect(),
                }
            }),
            bench: script
                .filter(|cue| cue.picture == Picture::Bench)
                .and_then(|_| Bench::of(line, shown)),
        }
    }
}

impl LineView {
    fn of(line: &Line, lang: Lang) -> Self {
        Self {
            id: line.ending.id.clone(),
            title: line.ending.title.get(lang).into(),
            own: line.left_script.is_some(),
            parent: line.parent,
            steps: line.stops.len(),
        }
    }
}
