//! Where each step of a lesson is written, for an editor's cursor.

use super::Session;
use std::collections::HashSet;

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
        let (mut locations, mut seen) = (Vec::new(), HashSet::new());
        for ending in self.branches().iter().map(|branch| &branch.ending) {
            for (script, step) in ending.steps.iter().zip(1..) {
                if seen.insert(script.line) {
                    locations.push(StepLocation {
                        line: script.line,
                        ending: ending.id.clone(),
                        step,
                    });
                }
            }
        }
        locations.sort_by_cached_key(|it| i64::from(it.line));
        locations
    }
}
