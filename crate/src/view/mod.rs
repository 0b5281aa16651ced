//! What the screen draws: the present moment of a [`Session`], as plain data in one language.
//!
//! Nodes are named by their place in [`View::nodes`]. Whatever the viewer is not to see, through
//! one node's eyes or during a question, is left out here rather than hidden by the page.

mod bench;
mod cards;
mod form;
mod lanes;
mod side;

pub use bench::{Belief, Bench, BenchResult, bench};
pub use cards::RecordView;
pub use form::Form;
pub use side::SideView;

use crate::lesson::{Picture, ScriptStep};
use crate::model::{NodeId, Tick};
use crate::session::{Branch, Moment, Session};
use crate::wording::Lang;

/// The viewer's display options.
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
        branches: Vec<BranchView>,
        /// The present one.
        branch: usize,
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
        question: Option<QuestionView>,
        /// The choices of the question that this step has answered.
        answers: Vec<AnswerView>,
        /// The picture that the lesson asks for.
        picture: Picture,
        /// The member that is watched.
        focus: u32,
        /// The node whose knowledge alone is shown.
        eyes: Option<u32>,
        /// One run, or two.
        sides: Vec<SideView>,
        /// Where the two first diverged.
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
        /// The branch that it leaves, and the steps that they share.
        parent: Option<(usize, usize)>,
        /// How many steps it has.
        steps: usize,
    }

    /// An open question.
    pub struct QuestionView {
        /// What is asked.
        text: String,
        /// The answers on offer.
        choices: Vec<String>,
    }

    /// One choice, once the run has shown the answer.
    pub struct AnswerView {
        /// The choice.
        text: String,
        /// Whether it was right.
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
fn script_after(branch: &Branch, steps: usize) -> Option<&ScriptStep> {
    branch.steps[..steps]
        .last()
        .map_or(Some(&branch.ending.opening), |played| played.script.as_deref())
}

/// The script that says how the present moment is drawn: that of the step that it is in.
fn display_script(session: &Session) -> &ScriptStep {
    let ending = &session.branch().ending;
    ending.steps[..session.display_step()].last().map_or(&ending.opening, |step| step)
}

/// Whether the present step ends in a question, so that what is still to come must be hidden.
pub fn has_open_question(session: &Session) -> bool {
    let (_, Moment { step, events }) = session.place();
    script_after(session.branch(), step + usize::from(events > 0))
        .is_some_and(|step| !step.ask.is_empty())
}

impl ViewOptions {
    /// The node whose knowledge alone is shown: the viewer's choice, or else the lesson's.
    pub fn eyes(self, session: &Session) -> Option<NodeId> {
        let known = |place: &u32| (*place as usize) < session.names().all().len();
        self.eyes.map_or(display_script(session).eyes, |place| {
            Some(place as u32).filter(known).map(NodeId)
        })
    }
}

impl View {
    /// Describes the present moment.
    pub fn of(session: &Session, options: ViewOptions) -> Self {
        let (branch, (place, moment), lang) = (session.branch(), session.place(), options.lang);
        let (size, whole) = (session.names().all().len() as u32, moment.events == 0);
        let display = display_script(session);
        // Until a step is over, its narration is not true yet, and may give an answer away.
        let script = script_after(branch, moment.step).filter(|_| whole);
        let focus = options.focus.filter(|&place| place < size).map(NodeId);
        let (focus, eyes) = (focus.or(display.focus).unwrap_or(NodeId(1)), options.eyes(session));
        let question = script.filter(|script| !script.ask.is_empty()).map(|script| QuestionView {
            text: script.ask.get(lang).into(),
            choices: script.answers.iter().map(|answer| answer.text.get(lang).into()).collect(),
        });
        let future = !has_open_question(session);
        let scope =
            side::Scope { options, focus, eyes, future, clock_offset: 0, incarnations: true };
        let sides: Vec<_> =
            (0..branch.runs.len()).map(|side| SideView::of(session, side, scope)).collect();
        let last = branch.steps[..moment.step].last();
        let asked = last
            .filter(|_| whole)
            .and_then(|played| Some((played, script_after(branch, moment.step - 1)?)));
        let answers =
            asked.iter().flat_map(|(played, script)| script.answers.iter().zip(&played.right));
        let difference = last.and_then(|played| played.difference.as_ref());
        Self {
            title: session.lesson().title.get(lang).into(),
            nodes: session.names().all().into(),
            branches: session
                .branches()
                .iter()
                .map(|branch| BranchView::of(branch, lang))
                .collect(),
            branch: place,
            step: moment.step,
            events: moment.events,
            next_ending: session.next_ending(),
            sandbox: session.branches()[0].steps.is_empty() && session.lesson().challenge.is_none(),
            challenge: session.lesson().challenge.is_some(),
            idle: session.is_idle(eyes),
            say: script.map_or("", |script| script.say.get(lang)).into(),
            terms: script.map(|script| script.terms.clone()).unwrap_or_default(),
            question,
            answers: answers
                .map(|(answer, &right)| AnswerView {
                    text: answer.text.get(lang).into(),
                    right,
                    why: answer.why.get(lang).into(),
                })
                .collect(),
            picture: display.picture,
            focus: focus.0,
            eyes: eyes.map(|node| node.0),
            sides,
            difference: difference.filter(|_| eyes.is_none()).map(|it| {
                let before = branch.steps[..moment.step - 1].last();
                DifferenceView {
                    tick: it.tick,
                    node: it.node.0,
                    member: it.member.0,
                    fresh: whole && before.is_none_or(|played| played.difference.is_none()),
                    causes: it.causes.iter().map(|cause| cause.say(lang)).collect(),
                }
            }),
            bench: Some(display)
                .filter(|_| script.is_some() || !whole)
                .filter(|script| script.picture == Picture::Bench)
                .and_then(|_| Bench::of(branch, moment.step, eyes)),
        }
    }
}

impl BranchView {
    fn of(branch: &Branch, lang: Lang) -> Self {
        Self {
            id: branch.ending.id.clone(),
            title: branch.ending.title.get(lang).into(),
            own: branch.left_script.is_some(),
            parent: branch.parent,
            steps: branch.steps.len(),
        }
    }
}
