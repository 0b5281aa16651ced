//! SWIM's keys within a setup, for the experiments that measure SWIM's own formulas.

use crate::detectors::{AnyDetector, Swim};
use crate::input::Problem;
use crate::keyword::Keyword;
use crate::lab::Experiment;
use crate::model::Rounds;
use crate::phrase;
use crate::sim::Setup;

const ONLY_SWIM: &str = "a plan refuses other detectors for this experiment";

const MAX_HELPERS: u32 = 64;

impl Experiment {
    /// Refuses a detector that it cannot run, or keys that no experiment can.
    pub(in crate::lab) fn check(self, setup: &Setup) -> Result<(), Problem> {
        let (key, cause) = match &setup.detector {
            AnyDetector::Swim(swim) if swim.rounds == Rounds::Scripted => {
                ("rounds", phrase!(lab["scripted"]))
            }
            AnyDetector::Swim(swim) if swim.helpers > MAX_HELPERS => {
                ("helpers", phrase!(lab["at-most"], most = MAX_HELPERS))
            }
            AnyDetector::Swim(_) => return Ok(()),
            _ if self.spec().any_detector => return Ok(()),
            _ => ("detector", phrase!(lab["only-swim"], experiment = self.word())),
        };
        Err(Problem::from(cause).of(key))
    }
}

impl Setup {
    pub(super) fn swim(&self) -> &Swim {
        let AnyDetector::Swim(swim) = &self.detector else { panic!("{ONLY_SWIM}") };
        swim
    }

    pub(super) fn swim_mut(&mut self) -> &mut Swim {
        let AnyDetector::Swim(swim) = &mut self.detector else { panic!("{ONLY_SWIM}") };
        swim
    }
}
