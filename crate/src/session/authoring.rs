//! Where each step of a lesson is written, for an editor's cursor.

use super::Session;
use std::collections::BTreeMap;

crate::data! {
    /// A step's place in the file and in the lesson.
    pub struct StepLocation {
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
    pub fn step_locations(&self) -> Vec<StepLocation> {
        let mut by_line = BTreeMap::new();
        for ending in self.branches().iter().map(|branch| &branch.ending) {
            for (script, step) in ending.steps.iter().zip(1..) {
                let location =
                    || StepLocation { line: script.line, ending: ending.id.clone(), step };
                by_line.entry(script.line).or_insert_with(location);
            }
        }
        by_line.into_values().collect()
    }
}
