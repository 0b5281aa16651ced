//! What an editor asks of a lesson: where each step is written, and a branch as new steps.

use super::Session;
use super::save::do_lines;
use std::collections::BTreeMap;

crate::data! {
    /// A step's place in the file and in the lesson.
    pub struct Written {
        /// The line that it starts on.
        line: u32,
        /// The id of the first ending that plays it.
        ending: String,
        /// Its number there, from 1.
        step: usize,
    }

    /// The user's own steps, and what comes before them.
    pub struct Recording {
        /// A lesson file that ends where they start.
        start: String,
        /// Whether the lesson's own file does too, so that they can be added to it.
        continues: bool,
        /// Each step's moves, as lines of TOML.
        steps: Vec<String>,
    }
}

impl Session {
    /// Every step of the script, in the order of the file.
    pub fn written(&self) -> Vec<Written> {
        let mut by_line = BTreeMap::new();
        for ending in self.lines().iter().map(|line| &line.ending) {
            for (cue, step) in ending.cues.iter().zip(1..) {
                let written = || Written { line: cue.line, ending: ending.id.clone(), step };
                by_line.entry(cue.line).or_insert_with(written);
            }
        }
        by_line.into_values().collect()
    }

    /// The steps since the script was left.
    pub fn recording(&self) -> Recording {
        let (line, left) = (self.line(), self.script_moment().step);
        Recording {
            start: self.write(left.into(), true, ""),
            continues: self.lesson().fork.is_empty() && left == line.ending.cues.len(),
            steps: (left..self.place().1.step).map(|step| do_lines(line, step)).collect(),
        }
    }
}
