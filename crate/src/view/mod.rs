//! What the screen draws: the present moment of a [`Session`], as plain data in one language.
//!
//! Nodes are named by their place in [`View::nodes`]. Whatever the viewer is not to see, through
//! one node's eyes or during a question, is left out here rather than hidden by the page.

mod bench;
mod cards;
mod form;
mod lanes;
mod side;

pub use bench::{Bench, BenchResult, bench};
pub use cards::Belief;
pub use form::Form;
pub use side::SideView;

use crate::lesson::{Picture, ScriptStep};
use crate::model::{NodeId, Tick};
use crate::session::{Branch, Moment, Session};
use crate::wording::Lang;

/// How the viewer wants to look.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct ViewOptions {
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
        lines: Vec<BranchView>,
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
    pub struct BranchView {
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
fn cue(line: &Branch, steps: usize) -> Option<&ScriptStep> {
    line.steps[..steps].last().map_or(Some(&line.ending.opening), |stop| stop.cue.as_deref())
}

/// The script that says how the present moment is drawn: that of the step that it is in.
fn staging(session: &Session) -> &ScriptStep {
    let ending = &session.branch().ending;
    ending.steps[..session.staged_step()].last().map_or(&ending.opening, |step| step)
}

/// Whether the present step ends in a question, so that what is still to come must be hidden.
pub fn asks(session: &Session) -> bool {
    let (_, Moment { step, events }) = session.place();
    cue(session.branch(), step + usize::from(events > 0)).is_some_and(|step| !step.ask.is_empty())
}

impl ViewOptions {
    /// The node whose knowledge alone is shown: the viewer's choice, or else the lesson's.
    pub fn eyes(self, session: &Session) -> Option<NodeId> {
        let known = |place: &u32| (*place as usize) < session.names().all().len();
        self.eyes
            .map_or(staging(session).eyes, |place| Some(place as u32).filter(known).map(NodeId))
    }
}

impl View {
    /// Describes the present moment.
    pub fn of(session: &Session, options: ViewOptions) -> Self {
        let (line, (place, moment), lang) = (session.branch(), session.place(), options.lang);
        let (size, whole) = (session.names().all().len() as u32, moment.events == 0);
        let staging = staging(session);
        // Until a step is over, its narration is not true yet, and may give an answer away.
        let script = cue(line, moment.step).filter(|_| whole);
        let focus = options.focus.filter(|&place| place < size).map(NodeId);
        let (focus, eyes) = (focus.or(staging.focus).unwrap_or(NodeId(1)), options.eyes(session));
        let question = script.filter(|cue| !cue.ask.is_empty()).map(|cue| Question {
            text: cue.ask.get(lang).into(),
            choices: cue.answers.iter().map(|answer| answer.text.get(lang).into()).collect(),
        });
        let future = !asks(session);
        let scope = side::Scope { options, focus, eyes, future, clock_offset: 0 };
        let sides: Vec<_> =
            (0..line.runs.len()).map(|side| SideView::of(session, side, scope)).collect();
        let last = line.steps[..moment.step].last();
        let asked =
            last.filter(|_| whole).and_then(|stop| Some((stop, cue(line, moment.step - 1)?)));
        let verdicts = asked.iter().flat_map(|(stop, cue)| cue.answers.iter().zip(&stop.right));
        let difference = last.and_then(|stop| stop.difference.as_ref());
        Self {
            title: session.lesson().title.get(lang).into(),
            nodes: session.names().all().into(),
            lines: session.branches().iter().map(|line| BranchView::of(line, lang)).collect(),
            line: place,
            step: moment.step,
            events: moment.events,
            next_ending: session.next_ending(),
            sandbox: session.branches()[0].steps.is_empty() && session.lesson().challenge.is_none(),
            challenge: session.lesson().challenge.is_some(),
            idle: session.is_idle(eyes),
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
            difference: difference.filter(|_| eyes.is_none()).map(|it| {
                let before = line.steps[..moment.step - 1].last();
                DifferenceView {
                    tick: it.tick,
                    node: it.node.0,
                    member: it.member.0,
                    fresh: whole && before.is_none_or(|stop| stop.difference.is_none()),
                    causes: it.causes.iter().map(|cause| cause.say(lang)).collect(),
                }
            }),
            bench: Some(staging)
                .filter(|_| script.is_some() || !whole)
                .filter(|cue| cue.picture == Picture::Bench)
                .and_then(|_| Bench::of(line, moment.step, eyes)),
        }
    }
}

impl BranchView {
    fn of(line: &Branch, lang: Lang) -> Self {
        Self {
            id: line.ending.id.clone(),
            title: line.ending.title.get(lang).into(),
            own: line.left_script.is_some(),
            parent: line.parent,
            steps: line.steps.len(),
        }
    }
}
