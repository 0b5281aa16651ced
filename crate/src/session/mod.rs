//! A lesson being played. A [`Session`] plays each of its endings as a [`Branch`], adds a branch
//! wherever the viewer leaves the script, and keeps the present moment.

mod authoring;
mod branch;
mod events;
mod eyes;
mod look;
mod progress;
mod recorder;
mod save;

pub use authoring::Written;
pub use branch::{Branch, Moment, PlayedStep, Skipped};
pub use look::Look;
pub use progress::History;
pub use recorder::{Caption, Recorded, Recorder, Seen, Take};
pub use save::{write_setup, write_story};

use crate::history::{Explained, Frame, Run, Trace, Usage};
use crate::input::{MAX_BRANCHES, Problem, find};
use crate::keyword::keywords;
use crate::lesson::Lesson;
use crate::model::{NodeId, NodeNames, Tick};
use crate::phrase;
use crate::scenario::read_move;
use crate::sim::{DynObserver, Move, TraceEvent, World};
use crate::wording::Phrase;

/// How many events a branch looks ahead for the next change of a table.
const LOOKAHEAD: usize = 2000;

keywords! {
    /// How far to go at once.
    pub enum StepSize {
        /// To the end of the step; on a branch, to the next change of a table.
        Step = "step",
        /// One event.
        Event = "event",
        /// On a branch, one tick; otherwise a step.
        Tick = "tick",
    }
}

/// A lesson and its history.
#[derive(Debug)]
pub struct Session {
    lesson: Lesson,
    /// The endings, then the branches.
    branches: Vec<Branch>,
    branch: usize,
    moment: Moment,
}

impl Session {
    /// Reads a lesson, plays every ending, and checks every claim. It opens at the start.
    pub fn open(source: &str) -> Result<Self, Problem> {
        Self::perform(Lesson::parse(source)?, Usage::LIMIT)
    }

    pub(super) fn perform(lesson: Lesson, limit: Usage) -> Result<Self, Problem> {
        let (endings, mut usage) = lesson.endings()?;
        let mut lines = Vec::new();
        for ending in endings {
            let line = Branch::perform(ending, &lines, limit - usage)?;
            usage += line.usage();
            let fork = lines.len().checked_sub(1).map(|place| lesson.fork[place].line);
            usage.check(limit).map_err(|cause| Problem::new(fork, None, cause))?;
            lines.push(line);
        }
        Ok(Self { lesson, branches: lines, branch: 0, moment: Moment::default() })
    }

    /// What its endings and branches have taken to play.
    pub(super) fn usage(&self) -> Usage {
        self.branches.iter().map(Branch::usage).sum()
    }

    /// The file.
    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// The endings, then the branches.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The present line's place in that list, and the moment on it.
    pub fn place(&self) -> (usize, Moment) {
        (self.branch, self.moment)
    }

    /// The present line.
    pub fn branch(&self) -> &Branch {
        &self.branches[self.branch]
    }

    /// The present line's nodes.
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
        let (line, Moment { step, events }) = (self.branch(), self.moment);
        let (step, events) = match step.checked_sub(1) {
            Some(last) if events == 0 => (last, line.length(last)),
            _ => (step, events),
        };
        let explained = if by_event {
            Explained::EventAfter(events.saturating_sub(1))
        } else {
            Explained::Step
        };
        line.runs[side].trace(
            line.span(side, step).start..line.substeps(self.moment)[side],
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
        let line = self.branch();
        let idle = |(side, run): (usize, &Run)| {
            let last = line.span(side, line.steps.len().saturating_sub(1));
            !run.tip().world.queue().ready().any(|(_, event)| event.is_known_to(eyes))
                && (eyes.is_none() || run.frame(last.start).seen(eyes) == run.tip().seen(eyes))
        };
        self.at_end() && line.runs.iter().enumerate().all(idle)
    }

    /// The place of the ending with this id.
    pub fn ending(&self, id: &str) -> Result<usize, Phrase> {
        let endings = self.branches.iter().filter(|line| line.left_script.is_none());
        find("fork", id, endings.map(|line| line.ending.id.as_str()))
    }

    /// Goes to a moment on a line.
    pub fn goto(&mut self, line: usize, moment: Moment) -> Result<(), Phrase> {
        let target = self.branches.get(line).ok_or_else(|| phrase!(error["no-line"], line))?;
        let (step, last) = (moment.step, target.steps.len());
        if step > last || moment.events >= target.length(step).max(1) {
            return Err(phrase!(error["no-step"], step, last));
        }
        (self.branch, self.moment) = (line, moment);
        Ok(())
    }

    /// Goes to the last step of the present line.
    pub fn finish(&mut self) {
        self.moment = self.branch().steps.len().into();
    }

    /// Goes back by a step or an event. Backing out of a branch returns to the line that it left.
    pub fn back(&mut self, step_size: StepSize) {
        let Moment { step, events } = self.moment;
        self.back_to(match (step_size, step.checked_sub(1)) {
            (StepSize::Event, _) if events > 0 => Moment { step, events: events - 1 },
            (StepSize::Event, Some(step)) => {
                Moment { step, events: self.branch().length(step).max(1) - 1 }
            }
            (_, Some(step)) if events == 0 => step.into(),
            _ => step.into(),
        });
    }

    pub(super) fn back_to(&mut self, moment: Moment) {
        self.moment = moment;
        while let Branch { left_script: Some(_), parent: Some((parent, shared)), .. } =
            *self.branch()
            && self.moment <= shared.into()
        {
            self.branch = parent;
        }
    }

    /// Whether the present line has no more steps.
    pub fn at_end(&self) -> bool {
        self.moment.step == self.branch().steps.len()
    }

    /// The ending that follows this one, once this one is over.
    pub fn next_ending(&self) -> Option<usize> {
        let is_ending =
            self.branches.get(self.branch + 1).is_some_and(|it| it.left_script.is_none());
        (self.at_end() && is_ending).then_some(self.branch + 1)
    }

    /// Goes on. Past the last step of an ending, a step leads to the next ending, and the other
    /// gaits start a branch. Says whether there was anywhere to go.
    pub fn forward(&mut self, step_size: StepSize) -> Result<bool, Phrase> {
        let Moment { step, events } = self.moment;
        if !self.at_end() {
            let within = step_size == StepSize::Event && events + 1 < self.branch().length(step);
            self.moment =
                if within { Moment { step, events: events + 1 } } else { (step + 1).into() };
            return Ok(true);
        }
        if step_size == StepSize::Step && self.branch().left_script.is_none() && step > 0 {
            let Some(next) = self.next_ending() else { return Ok(false) };
            let Branch { ending, steps, .. } = &self.branches[next];
            let fresh_start =
                ending.shared == 0 && ending.opening.say != self.branches[0].ending.opening.say;
            let step = if fresh_start { 0 } else { steps.len().min(ending.shared + 1) };
            return self.goto(next, step.into()).map(|()| true);
        }
        let worlds = self.branch().runs.iter().map(|run| &run.tip().world);
        let pending = worlds.clone().filter(|world| world.queue().next_due().is_some());
        let now = worlds.map(World::now).max().unwrap_or(0);
        let mv = match step_size {
            StepSize::Event => pending.map(|_| Move::Step(1)).next(),
            StepSize::Tick => pending.map(|_| Move::Until(now + 1)).next(),
            StepSize::Step => pending.map(next_change).min().map(|tick| Move::Until(tick.max(now))),
        };
        mv.map_or(Ok(false), |mv| self.play(&[mv]).map(|()| true))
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
            self.branches[self.branch].improvise(moves, limit)?;
        } else if self.branches.len() > self.lesson.fork.len() + MAX_BRANCHES {
            return Err(phrase!(error["branch-limit"]));
        } else {
            let mut branch = self.branch().cut(self.moment);
            branch.parent = Some((self.branch, self.moment.step));
            branch.left_script = Some(self.script_moment());
            branch.improvise(moves, Usage::VIEWER_LIMIT - used)?;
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
    /// script, that step says how.
    pub fn staged_step(&self) -> usize {
        let Moment { step, events } = self.moment;
        let within_script = events > 0 && self.branch().steps[step].cue.is_some();
        self.script_moment().step + usize::from(within_script)
    }

    /// Returns from a branch to where it left the script.
    pub fn rejoin(&mut self) {
        self.moment = self.script_moment();
        while let Branch { left_script: Some(_), parent: Some((parent, _)), .. } = *self.branch() {
            self.branch = parent;
        }
    }
}

/// The tick of the next change of a table; with none in sight, the tick of the last event or else
/// the end of one more period.
fn next_change(world: &World) -> Tick {
    let (mut ahead, mut changed) = (world.clone(), false);
    for _ in 0..LOOKAHEAD {
        let mut watch: DynObserver =
            &mut |_, note| changed |= matches!(note, TraceEvent::Changed { .. });
        if !ahead.step(Tick::MAX, &mut watch) || changed {
            return ahead.now();
        }
    }
    let next = world.queue().next_due().unwrap_or(0);
    next.max(world.now() + world.setup().period)
}
