//! Where each step of a lesson is written, for an editor's cursor.

use super::Session;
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
}

impl Session {
    /// Every step of the script, in the order of the file.
    pub fn written(&self) -> Vec<Written> {
        let mut by_line = BTreeMap::new();
        for ending in self.branches().iter().map(|line| &line.ending) {
            for (cue, step) in ending.steps.iter().zip(1..) {
                let written = || Written { line: cue.line, ending: ending.id.clone(), step };
                by_line.entry(cue.line).or_insert_with(written);
            }
        }
        by_line.into_values().collect()
    }
}
