//! What an author does in a preview, as the steps of a lesson.
//!
//! The recording is a branch of its own. The preview may go back, or wander through the script, and
//! the recording stays. Only another move can replace a step, and only with the author's consent.

mod saved;
mod timeline;
mod write;

pub use saved::{Caption, PreviewState, SavedRecording};
pub use write::RecordedStep;

use super::{Branch, Session, StepDisplay};
use crate::history::Usage;
use crate::input::Problem;
use crate::lesson::Text;
use crate::sim::Move;
use timeline::{Timeline, TimelinePoint};

/// A recording: some whole steps of a script, and then the author's.
#[derive(Clone, Debug)]
pub struct Recorder {
    lesson: String,
    title: Text,
    branch: Branch,
    /// How many of the branch's steps are the script's.
    scripted: usize,
    /// The sentence and the display of each later one.
    steps: Vec<(String, StepDisplay)>,
    /// The recorded step that the preview was last seen at, and how it was displayed.
    present: Option<(usize, StepDisplay)>,
    /// Whether time that passes now belongs to the last step.
    running: bool,
}

impl Recorder {
    fn starting_at(session: &Session, lesson: &str) -> Self {
        let scripted = session.script_moment().step;
        Self {
            lesson: lesson.into(),
            title: session.lesson().title.clone(),
            branch: session.branch().cut(scripted.into()),
            scripted,
            steps: Vec::new(),
            present: None,
            running: false,
        }
    }

    /// Says that the author has acted. Until then, all the ticks that pass make one step.
    pub fn interrupt(&mut self) {
        self.running = false;
    }

    /// Records what the preview shows. If that would replace steps and may not, nothing changes,
    /// and the answer is their number.
    pub fn follow(
        &mut self,
        preview: &PreviewState,
        may_replace: bool,
    ) -> Result<Option<usize>, Problem> {
        let (session, display) = preview.open()?;
        let (branch, moment) = (session.branch(), session.place().1);
        let branched = branch.left_script.is_some();
        let same_lesson = preview.lesson == self.lesson;
        let same_start = same_lesson
            && branch.ending.id == self.branch.ending.id
            && session.script_moment().step == self.scripted;
        let theirs = Timeline::of(&branch.cut(moment));
        let settled = self.steps.len() - usize::from(self.ends_in_display_change());
        let mut kept = 0;
        if same_start && settled > 0 {
            let ours = Timeline::of(&self.branch);
            let common =
                Vec::from_iter(ours.iter().zip(&theirs).map(|(a, b)| a.last_common_point(b)));
            let end_of = |step: usize| points(&ours, self.scripted + step + 1);
            let here = Vec::from_iter(theirs.iter().map(Timeline::end));
            if here == common {
                let step = (0..self.steps.len()).rfind(|&step| end_of(step) == here);
                return self.visit(step, display).map(|()| None);
            }
            let shared = |step: &usize| end_of(*step).iter().zip(&common).all(|(a, b)| a <= b);
            kept = (0..settled).take_while(shared).count();
        }
        if same_lesson && !branched && settled > 0 {
            return self.visit(None, display).map(|()| None);
        }
        if kept < settled && !may_replace {
            return Ok(Some(self.steps.len() - kept));
        }
        let mut next = self.clone();
        next.running &= kept == self.steps.len();
        next.truncate(kept);
        if kept == 0 {
            next = Self::starting_at(&session, &preview.lesson);
        }
        if branched {
            next.extend(&theirs, moment.step, display)?;
        }
        if next.steps.is_empty() && moment.events == 0 && display != next.display_after(0) {
            next.push(next.no_moves(), String::new(), display)?;
        }
        next.present = next.steps.len().checked_sub(1).map(|last| (last, display));
        *self = next;
        Ok(None)
    }

    /// Adds what the preview's steps play beyond the recording's end.
    fn extend(
        &mut self,
        timelines: &[Timeline],
        steps: usize,
        display: StepDisplay,
    ) -> Result<(), Problem> {
        let ends = points(&Timeline::of(&self.branch), usize::MAX);
        let waits =
            |moves: &[Vec<Move>]| moves.iter().all(|side| matches!(side[..], [Move::Until(_)]));
        for step in self.scripted..steps {
            let sides = timelines.iter().zip(&ends);
            let moves =
                Vec::from_iter(sides.map(|(timeline, &end)| timeline.moves_past(end, step)));
            if moves == self.no_moves() {
                continue;
            }
            let only_waits = waits(&moves);
            if only_waits && self.running && self.steps.last() == Some(&(String::new(), display)) {
                self.truncate(self.steps.len() - 1);
            }
            self.push(moves, String::new(), display)?;
            self.running = only_waits;
        }
        Ok(())
    }

    /// The preview is at the end of a recorded step, or of none. A new display at the last step is a
    /// step itself, and at an earlier one it replaces that step's.
    fn visit(&mut self, step: Option<usize>, display: StepDisplay) -> Result<(), Problem> {
        let before = std::mem::replace(&mut self.present, step.map(|step| (step, display)));
        let Some((at, _)) = before.filter(|&(at, old)| Some(at) == step && old != display) else {
            return Ok(());
        };
        if at + 1 < self.steps.len() {
            self.steps[at].1 = display;
            return Ok(());
        }
        self.running = false;
        self.truncate(self.steps.len() - usize::from(self.ends_in_display_change()));
        if display != self.display_after(self.steps.len()) {
            self.push(self.no_moves(), String::new(), display)?;
        }
        self.present = self.steps.len().checked_sub(1).map(|last| (last, display));
        Ok(())
    }

    /// Whether the last step only changes the display, and has no sentence. The next move joins it.
    fn ends_in_display_change(&self) -> bool {
        self.steps.last().is_some_and(|(say, _)| say.is_empty())
            && self.branch.length(self.branch.steps.len() - 1) == 0
    }

    fn no_moves(&self) -> Vec<Vec<Move>> {
        vec![Vec::new(); self.branch.runs.len()]
    }

    fn push(
        &mut self,
        moves: Vec<Vec<Move>>,
        say: String,
        display: StepDisplay,
    ) -> Result<(), Problem> {
        self.branch
            .play_own_step(moves, Usage::VIEWER_LIMIT)
            .map_err(|cause| Problem::on(0, cause))?;
        self.steps.push((say, display));
        Ok(())
    }

    fn truncate(&mut self, steps: usize) {
        self.steps.truncate(steps);
        self.branch = self.branch.cut((self.scripted + steps).into());
    }

    /// Removes the last step.
    pub fn pop(&mut self) {
        self.truncate(self.steps.len().saturating_sub(1));
        (self.present, self.running) = (None, false);
    }

    /// Gives a step its sentence.
    pub fn say(&mut self, step: usize, sentence: &str) {
        if let Some((say, _)) = self.steps.get_mut(step) {
            *say = sentence.into();
        }
    }

    /// The display after this many recorded steps.
    fn display_after(&self, steps: usize) -> StepDisplay {
        self.steps[..steps]
            .last()
            .map_or(StepDisplay::scripted(&self.branch, self.scripted), |it| it.1)
    }
}

/// Each side's point after this many steps.
fn points(timelines: &[Timeline], steps: usize) -> Vec<TimelinePoint> {
    timelines.iter().map(|timeline| timeline.after(steps)).collect()
}
