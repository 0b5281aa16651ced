//! A recording as text: a list of steps, an addition to a lesson, or a lesson of its own.

use super::Recorder;
use crate::lesson::Text;
use crate::session::save::starts_with;
use crate::session::write::{do_lines, head, step_table, text_line};
use crate::session::{Session, StepDisplay};

crate::data! {
    /// A recorded step, for a list.
    pub struct RecordedStep {
        /// Its moves and what changes in its display, as lines of TOML.
        keys: String,
        /// Its sentence.
        say: String,
        /// Whether the preview is at its end.
        present: bool,
    }
}

impl Recorder {
    /// The recorded steps.
    pub fn steps(&self) -> Vec<RecordedStep> {
        let recorded = |(step, (say, display)): (usize, &(String, StepDisplay))| RecordedStep {
            keys: display.keys(self.display_after(step), &self.branch.ending.names)
                + &do_lines(&self.branch, self.scripted + step),
            say: say.clone(),
            present: self.present.is_some_and(|(at, _)| at == step),
        };
        self.steps.iter().enumerate().map(recorded).collect()
    }

    /// The recorded steps as tables, for a file with this general display.
    fn tables(&self, general: StepDisplay) -> String {
        let table = |((say, display), step): (&(String, StepDisplay), usize)| {
            let en = say.trim().replace(|it: char| it.is_control() && !"\t\n".contains(it), "");
            let say = text_line("say", &Text { en, zh: String::new() });
            step_table(
                &self.branch,
                step,
                &(say + &display.keys(general, &self.branch.ending.names)),
            )
        };
        self.steps.iter().zip(self.scripted..).map(table).collect()
    }

    /// What a lesson's text needs at its end to play the recording, if that can be done.
    pub fn addition(&self, text: &str) -> Option<String> {
        let addition = self.tables(StepDisplay::scripted(&self.branch, 0));
        let session = Session::open(&format!("{text}{addition}")).ok()?;
        let [branch] = session.branches() else { return None };
        let mut displays = self.steps.iter().zip(self.scripted + 1..);
        let plays = branch.steps.len() == self.branch.steps.len()
            && starts_with(branch, &self.branch)
            && displays
                .all(|((_, display), steps)| StepDisplay::scripted(branch, steps) == *display);
        plays.then_some(addition)
    }

    /// The recording as a lesson of its own, with the script's words and display keys up to its start.
    pub fn lesson(&self) -> String {
        let (branch, names) = (&self.branch, &self.branch.ending.names);
        let display = |steps| StepDisplay::scripted(branch, steps);
        let displays = (1..=self.scripted).map(display).chain(self.steps.iter().map(|step| step.1));
        let general = display(0).general(displays);
        let mut file = head(branch, Some(&self.title), &general.keys(StepDisplay::DEFAULT, names));
        for (step, script) in branch.ending.steps[..self.scripted].iter().enumerate() {
            let keys = text_line("say", &script.say) + &display(step + 1).keys(general, names);
            file += &step_table(branch, step, &keys);
        }
        file + &self.tables(general)
    }
}
