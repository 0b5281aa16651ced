//! A recording as text: a list of steps, an addition to a lesson, or a lesson of its own.

use super::Recorder;
use crate::lesson::Text;
use crate::session::save::{do_lines, head, starts_with, step_table, text_line};
use crate::session::{Look, Session};

crate::data! {
    /// A recorded step, for a list.
    pub struct Recorded {
        /// Its moves and what changes in its look, as lines of TOML.
        keys: String,
        /// Its sentence.
        say: String,
        /// Whether the preview is at its end.
        present: bool,
    }
}

impl Recorder {
    /// The recorded steps.
    pub fn steps(&self) -> Vec<Recorded> {
        let recorded = |(step, (say, look)): (usize, &(String, Look))| Recorded {
            keys: look.keys(self.look_after(step), &self.line.ending.names)
                + &do_lines(&self.line, self.scripted + step),
            say: say.clone(),
            present: self.present.is_some_and(|(at, _)| at == step),
        };
        self.steps.iter().enumerate().map(recorded).collect()
    }

    /// The recorded steps as tables, for a file with this general look.
    fn tables(&self, general: Look) -> String {
        let table = |((say, look), step): (&(String, Look), usize)| {
            let en = say.trim().replace(|it: char| it.is_control() && !"\t\n".contains(it), "");
            let say = text_line("say", &Text { en, zh: String::new() });
            step_table(&self.line, step, &(say + &look.keys(general, &self.line.ending.names)))
        };
        self.steps.iter().zip(self.scripted..).map(table).collect()
    }

    /// What a lesson's text needs at its end to play the recording, if that can be done.
    pub fn addition(&self, text: &str) -> Option<String> {
        let addition = self.tables(Look::scripted(&self.line, 0));
        let session = Session::open(&format!("{text}{addition}")).ok()?;
        let [line] = session.branches() else { return None };
        let mut looks = self.steps.iter().zip(self.scripted + 1..);
        let plays = line.steps.len() == self.line.steps.len()
            && starts_with(line, &self.line)
            && looks.all(|((_, look), steps)| Look::scripted(line, steps) == *look);
        plays.then_some(addition)
    }

    /// The recording as a lesson of its own, with the script's words and looks up to its start.
    pub fn lesson(&self) -> String {
        let (line, names) = (&self.line, &self.line.ending.names);
        let look = |steps| Look::scripted(line, steps);
        let looks = (1..=self.scripted).map(look).chain(self.steps.iter().map(|step| step.1));
        let general = look(0).general(looks);
        let mut file = head(line, Some(&self.title), &general.keys(Look::PLAIN, names));
        for (step, cue) in line.ending.steps[..self.scripted].iter().enumerate() {
            let keys = text_line("say", &cue.say) + &look(step + 1).keys(general, names);
            file += &step_table(line, step, &keys);
        }
        file + &self.tables(general)
    }
}
