//! Saving a run, for links and downloads, and restoring it as a branch of its lesson.

use super::write::{head, saved_line, step_table, text_line};
use super::{Branch, Moment, Session, StepDisplay};
use crate::history::Usage;
use crate::input::{MAX_BYTES, Problem};
use crate::lesson::{Ending, Lesson, Saved};
use crate::model::Tick;
use crate::phrase;
use crate::scenario::{Notation, spell_setup};
use crate::sim::Move;
use crate::wording::Phrase;

/// The tick that a step waits for, if that is all that it does.
fn waits_for(branch: &Branch, step: usize) -> Option<Tick> {
    match branch.moves(step)[0][..] {
        [Move::Until(tick)] => Some(tick),
        _ => None,
    }
}

impl Session {
    /// The run up to now as a lesson file: with the lesson's words and pictures, or only its setup
    /// and moves.
    pub fn save(&self, with_words: bool) -> Result<String, Phrase> {
        let (branch, left) = (self.branch().cut(self.place().1), self.script_moment());
        let display = |steps: usize| StepDisplay::scripted(&branch, steps.min(self.display_step()));
        let general = display(0).general((1..=self.display_step()).map(display));
        let mut keys = saved_line(&branch, left);
        keys.extend(with_words.then(|| general.keys(StepDisplay::DEFAULT, self.names())));
        let mut file = head(&branch, with_words.then_some(&self.lesson().title), &keys);
        for (step, played) in branch.steps.iter().enumerate() {
            let own = step > left.step && step + 1 < branch.steps.len();
            // A sandbox left playing makes a step of every tick. Only the first and last are kept.
            if own
                && let Some(tick) = waits_for(&branch, step)
                && waits_for(&branch, step - 1) == Some(tick - 1)
                && waits_for(&branch, step + 1) == Some(tick + 1)
            {
                continue;
            }
            let mut keys = String::new();
            if with_words {
                keys.extend(played.script.as_ref().map(|script| text_line("say", &script.say)));
                keys += &display(step + 1).keys(general, self.names());
            }
            file += &step_table(&branch, step, &keys);
        }
        if file.len() > MAX_BYTES { Err(phrase!(error["too-big"])) } else { Ok(file) }
    }

    /// Opens a saved run at its end: as a branch of its lesson, if that is given and still starts
    /// the way that the run does, and otherwise alone.
    pub fn restore(saved: &str, lesson: Option<&str>) -> Result<Self, Problem> {
        let file = Lesson::parse(saved)?;
        let Some(place) = file.saved.clone() else { return Self::play_lesson(file, Usage::LIMIT) };
        let (theirs, mut limit) = (file.endings()?.0.swap_remove(0), Usage::LIMIT);
        // A run that followed no script needs only its own setup to be a branch again.
        let bare = || Ok(Lesson { step: Vec::new(), fork: Vec::new(), ..file.clone() });
        let lesson = lesson.filter(|&lesson| lesson != saved).map(Lesson::parse);
        for lesson in lesson.into_iter().chain(std::iter::once_with(bare)) {
            // All the tries together stay near the limit of one.
            let Ok(mut session) = lesson.and_then(|lesson| Self::play_lesson(lesson, limit)) else {
                limit.work /= 4;
                continue;
            };
            if session.resume(&place, &theirs) {
                return Ok(session);
            }
            limit.work = limit.work.saturating_sub(session.usage().work).max(limit.work / 4);
        }
        let mut alone = Self::play_lesson(file, limit)?;
        alone.finish();
        Ok(alone)
    }

    /// Follows the script as far as a saved run did, and then plays that run's own moves.
    fn resume(&mut self, place: &Saved, theirs: &Ending) -> bool {
        let moment = Moment { step: place.steps as usize, events: place.events as usize };
        let followed = moment.step + usize::from(moment.events > 0);
        let moves = |step: usize| {
            let sides = theirs.steps[step].moves.iter();
            Vec::from_iter(sides.map(|side| side.iter().map(|mv| mv.value.clone()).collect()))
        };
        if self.ending(&place.ending).and_then(|ending| self.goto(ending, moment)).is_err() {
            return false;
        }
        let ours = self.branch().cut(moment);
        same_setups(theirs, &ours.ending)
            && theirs.steps.len() >= followed
            && (0..followed).all(|step| moves(step) == ours.moves(step))
            && (followed..theirs.steps.len()).all(|step| self.play_sides(moves(step)).is_ok())
    }
}

fn same_setups(one: &Ending, other: &Ending) -> bool {
    let setups = |ending: &Ending| {
        Vec::from_iter(
            ending
                .sides
                .iter()
                .map(|side_setup| spell_setup(&side_setup.setup, &ending.names, Notation::Toml)),
        )
    };
    setups(one) == setups(other)
}

/// Whether a branch has the same setups as `start`, and begins with all of its steps.
pub(super) fn starts_with(branch: &Branch, start: &Branch) -> bool {
    same_setups(&branch.ending, &start.ending)
        && branch.steps.len() >= start.steps.len()
        && (0..start.steps.len()).all(|step| branch.moves(step) == start.moves(step))
}
