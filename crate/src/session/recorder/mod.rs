//! What an author does in a preview, as the steps of a lesson.
//!
//! The recording is a line of its own. The preview may go back, or wander through the script, and
//! the recording stays. Only another move can replace a step, and only with the author's leave.

mod take;
mod trail;
mod write;

pub use take::{Caption, Seen, Take};
pub use write::Recorded;

use super::{Branch, Look, Session};
use crate::history::Usage;
use crate::input::Problem;
use crate::lesson::Text;
use crate::sim::Move;
use trail::{Point, Trail};

/// A recording: some whole steps of a script, and then the author's.
#[derive(Clone, Debug)]
pub struct Recorder {
    lesson: String,
    title: Text,
    line: Branch,
    /// How many of the line's steps are the script's.
    scripted: usize,
    /// The sentence and the look of each later one.
    steps: Vec<(String, Look)>,
    /// The recorded step that the preview was last seen at, and how it was looked at.
    present: Option<(usize, Look)>,
    /// Whether time that passes now belongs to the last step.
    running: bool,
}

impl Recorder {
    fn starting_at(session: &Session, lesson: &str) -> Self {
        let scripted = session.script_moment().step;
        Self {
            lesson: lesson.into(),
            title: session.lesson().title.clone(),
            line: session.branch().cut(scripted.into()),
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
    pub fn follow(&mut self, seen: &Seen, may_replace: bool) -> Result<Option<usize>, Problem> {
        let (session, look) = seen.open()?;
        let (line, moment) = (session.branch(), session.place().1);
        let branched = line.left_script.is_some();
        let same_lesson = seen.lesson == self.lesson;
        let same_start = same_lesson
            && line.ending.id == self.line.ending.id
            && session.script_moment().step == self.scripted;
        let theirs = Trail::of(&line.cut(moment));
        let settled = self.steps.len() - usize::from(self.ends_in_a_glance());
        let mut kept = 0;
        if same_start && settled > 0 {
            let ours = Trail::of(&self.line);
            let partings = Vec::from_iter(ours.iter().zip(&theirs).map(|(a, b)| a.parting(b)));
            let end_of = |step: usize| points(&ours, self.scripted + step + 1);
            let here = Vec::from_iter(theirs.iter().map(Trail::end));
            if here == partings {
                let step = (0..self.steps.len()).rfind(|&step| end_of(step) == here);
                return self.visit(step, look).map(|()| None);
            }
            let shared = |step: &usize| end_of(*step).iter().zip(&partings).all(|(a, b)| a <= b);
            kept = (0..settled).take_while(shared).count();
        }
        if same_lesson && !branched && settled > 0 {
            return self.visit(None, look).map(|()| None);
        }
        if kept < settled && !may_replace {
            return Ok(Some(self.steps.len() - kept));
        }
        let mut next = self.clone();
        next.running &= kept == self.steps.len();
        next.truncate(kept);
        if kept == 0 {
            next = Self::starting_at(&session, &seen.lesson);
        }
        if branched {
            next.extend(&theirs, moment.step, look)?;
        }
        if next.steps.is_empty() && moment.events == 0 && look != next.look_after(0) {
            next.push(next.no_moves(), String::new(), look)?;
        }
        next.present = next.steps.len().checked_sub(1).map(|last| (last, look));
        *self = next;
        Ok(None)
    }

    /// Adds what the preview's steps play beyond the recording's end.
    fn extend(&mut self, trails: &[Trail], steps: usize, look: Look) -> Result<(), Problem> {
        let ends = points(&Trail::of(&self.line), usize::MAX);
        let waits =
            |moves: &[Vec<Move>]| moves.iter().all(|side| matches!(side[..], [Move::Until(_)]));
        for step in self.scripted..steps {
            let sides = trails.iter().zip(&ends);
            let moves = Vec::from_iter(sides.map(|(trail, &end)| trail.moves_past(end, step)));
            if moves == self.no_moves() {
                continue;
            }
            let only_waits = waits(&moves);
            if only_waits && self.running && self.steps.last() == Some(&(String::new(), look)) {
                self.truncate(self.steps.len() - 1);
            }
            self.push(moves, String::new(), look)?;
            self.running = only_waits;
        }
        Ok(())
    }

    /// The preview is at the end of a recorded step, or of none. A new look at the last step is a
    /// step itself, and at an earlier one it replaces that step's.
    fn visit(&mut self, step: Option<usize>, look: Look) -> Result<(), Problem> {
        let before = std::mem::replace(&mut self.present, step.map(|step| (step, look)));
        let Some((at, _)) = before.filter(|&(at, old)| Some(at) == step && old != look) else {
            return Ok(());
        };
        if at + 1 < self.steps.len() {
            self.steps[at].1 = look;
            return Ok(());
        }
        self.running = false;
        self.truncate(self.steps.len() - usize::from(self.ends_in_a_glance()));
        if look != self.look_after(self.steps.len()) {
            self.push(self.no_moves(), String::new(), look)?;
        }
        self.present = self.steps.len().checked_sub(1).map(|last| (last, look));
        Ok(())
    }

    /// Whether the last step only changes the look, and has no sentence. The next move joins it.
    fn ends_in_a_glance(&self) -> bool {
        self.steps.last().is_some_and(|(say, _)| say.is_empty())
            && self.line.length(self.line.steps.len() - 1) == 0
    }

    fn no_moves(&self) -> Vec<Vec<Move>> {
        vec![Vec::new(); self.line.runs.len()]
    }

    fn push(&mut self, moves: Vec<Vec<Move>>, say: String, look: Look) -> Result<(), Problem> {
        self.line.improvise(moves, Usage::VIEWER_LIMIT).map_err(|cause| Problem::on(0, cause))?;
        self.steps.push((say, look));
        Ok(())
    }

    fn truncate(&mut self, steps: usize) {
        self.steps.truncate(steps);
        self.line = self.line.cut((self.scripted + steps).into());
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

    /// The look after this many recorded steps.
    fn look_after(&self, steps: usize) -> Look {
        self.steps[..steps].last().map_or(Look::scripted(&self.line, self.scripted), |it| it.1)
    }
}

/// Each side's point after this many steps.
fn points(trails: &[Trail], steps: usize) -> Vec<Point> {
    trails.iter().map(|trail| trail.after(steps)).collect()
}
