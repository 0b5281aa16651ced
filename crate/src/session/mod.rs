//! A lesson being played. A [`Session`] plays each of its endings as a [`Branch`], adds a branch
//! wherever the viewer leaves the script, and keeps the present moment.

mod authoring;
mod branch;
mod display;
mod event_log;
mod eyes;
mod navigation;
mod recorder;
mod save;
mod saved_history;
mod write;

pub use authoring::StepLocation;
pub use branch::{Branch, Moment, PlayedStep, Skipped};
pub use display::StepDisplay;
pub use navigation::StepSize;
pub use recorder::{Caption, PreviewState, RecordedStep, Recorder, SavedRecording};
pub use saved_history::SavedHistory;
pub use write::{write_setup, write_story};

use crate::history::{Explained, Frame, Run, Trace, Usage};
use crate::input::{MAX_BRANCHES, Problem, find};
use crate::lesson::Lesson;
use crate::model::{NodeId, NodeNames};
use crate::phrase;
use crate::scenario::read_move;
use crate::sim::Move;
use crate::wording::Phrase;

/// A lesson and its history.
#[derive(Debug)]
pub struct Session {
    lesson: Lesson,
    /// The lesson's endings, then the user's branches.
    branches: Vec<Branch>,
    branch: usize,
    moment: Moment,
}

impl Session {
    /// Reads a lesson, plays every ending, and checks every claim. It opens at the start.
    pub fn open(source: &str) -> Result<Self, Problem> {
        Self::play_lesson(Lesson::parse(source)?, Usage::LIMIT)
    }

    pub(super) fn play_lesson(lesson: Lesson, limit: Usage) -> Result<Self, Problem> {
        let (endings, mut usage) = lesson.endings()?;
        let mut branches = Vec::new();
        for ending in endings {
            let branch = Branch::play_ending(ending, &branches, limit - usage)?;
            usage += branch.usage();
            let fork = branches.len().checked_sub(1).map(|place| lesson.fork[place].line);
            usage.check(limit).map_err(|cause| Problem::new(fork, None, cause))?;
            branches.push(branch);
        }
        Ok(Self { lesson, branches, branch: 0, moment: Moment::default() })
    }

    /// What its endings and branches have taken to play.
    pub(super) fn usage(&self) -> Usage {
        self.branches.iter().map(Branch::usage).sum()
    }

    /// The file.
    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// The lesson's endings, then the user's branches.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The present branch's index in that list, and the moment on it.
    pub fn place(&self) -> (usize, Moment) {
        (self.branch, self.moment)
    }

    /// The present branch.
    pub fn branch(&self) -> &Branch {
        &self.branches[self.branch]
    }

    /// The present branch's nodes.
    pub fn names(&self) -> &NodeNames {
        &self.branch().ending.names
    }

    /// One side's run at the present moment.
    pub fn frame(&self, side: usize) -> Frame {
        self.branch().runs[side].frame(self.branch().substeps(self.moment)[side])
    }

    /// What led up to the present moment on one side, and what is pending: the whole step or only
    /// its last event, as the viewer or one node knows it.
    pub fn trace(&self, side: usize, by_event: bool, eyes: Option<NodeId>) -> Trace {
        let (branch, Moment { step, events }) = (self.branch(), self.moment);
        let (step, events) = match step.checked_sub(1) {
            Some(last) if events == 0 => (last, branch.length(last)),
            _ => (step, events),
        };
        let explained = if by_event {
            Explained::EventAfter(events.saturating_sub(1))
        } else {
            Explained::Step
        };
        branch.runs[side].trace(
            branch.span(side, step).start..branch.substeps(self.moment)[side],
            explained,
            eyes,
        )
    }

    /// The step that has just ended, unless the present moment is the start or within a step.
    pub fn last_step(&self) -> Option<&PlayedStep> {
        self.branch().steps[..self.moment.step]
            .last()
            .filter(|_| self.moment.events == 0)
            .map(|step| &**step)
    }

    /// Whether the present branch is at its end, and nothing can run. A node knows only that it has
    /// no timer, and that nothing came in the last step.
    pub fn is_idle(&self, eyes: Option<NodeId>) -> bool {
        let branch = self.branch();
        let idle = |(side, run): (usize, &Run)| {
            let last = branch.span(side, branch.steps.len().saturating_sub(1));
            !run.tip().world.queue().ready().any(|(_, event)| event.is_known_to(eyes))
                && (eyes.is_none() || run.frame(last.start).seen(eyes) == run.tip().seen(eyes))
        };
        self.at_end() && branch.runs.iter().enumerate().all(idle)
    }

    /// The place of the ending with this id.
    pub fn ending(&self, id: &str) -> Result<usize, Phrase> {
        let endings = self.branches.iter().filter(|branch| branch.left_script.is_none());
        find("fork", id, endings.map(|branch| branch.ending.id.as_str()))
    }

    /// Reads one move and plays it.
    pub fn play_text(&mut self, text: &str) -> Result<(), Phrase> {
        self.play(&[read_move(text, self.names())?])
    }

    /// Plays moves as one step of the user's own. If any is refused, nothing changes.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), Phrase> {
        self.play_sides(vec![moves.to_vec(); self.branch().runs.len()])
    }

    /// Only the end of a branch is extended. Anywhere else a new branch starts, and nothing is lost.
    pub(super) fn play_sides(&mut self, moves: Vec<Vec<Move>>) -> Result<(), Phrase> {
        let used = self.usage();
        if self.at_end() && self.branch().left_script.is_some() {
            let limit = Usage::VIEWER_LIMIT - (used - self.branch().usage());
            self.branches[self.branch].play_own_step(moves, limit)?;
        } else if self.branches.len() > self.lesson.fork.len() + MAX_BRANCHES {
            return Err(phrase!(error["branch-limit"]));
        } else {
            let mut branch = self.branch().cut(self.moment);
            branch.parent = Some((self.branch, self.moment.step));
            branch.left_script = Some(self.script_moment());
            branch.play_own_step(moves, Usage::VIEWER_LIMIT - used)?;
            self.branch = self.branches.len();
            self.branches.push(branch);
        }
        self.finish();
        Ok(())
    }

    /// The last moment so far that is still the script's.
    pub fn script_moment(&self) -> Moment {
        self.branch().left_script.map_or(self.moment, |left| left.min(self.moment))
    }

    /// How many of the script's steps the present moment is drawn after. Within a step of the
    /// script, and on a branch that left it there, that step says how.
    pub fn display_step(&self) -> usize {
        let Moment { step, events } = self.script_moment();
        step + usize::from(events > 0)
    }
}
