//! Which detectors each experiment takes, and how far the lab takes each detector.

use super::{Experiment, ExperimentSpec, MAX_NODES};
use super::{budget, cluster, compare, crash, detection, false_removal, false_suspicion};
use super::{gap, load, spread};
use crate::detectors::{AnyDetector, Gossip, Ring, Swim};
use crate::input::Problem;
use crate::keyword::Keyword;
use crate::lab::parameter::IntParameter;
use crate::model::{Rounds, Tick};
use crate::phrase;
use crate::sim::Setup;
use crate::wording::joined;

const ONLY_SWIM: &str = "a plan refuses other detectors for this experiment";

const MAX_HELPERS: u32 = 64;
const MAX_FANOUT: u32 = 16;
/// All-to-all and gossip keep n² deadlines, and send n² packets or counters a period.
pub const MAX_QUADRATIC_NODES: u32 = 1024;
/// Under loss, a ring's verdicts grow with n² too.
const MAX_RING_NODES: u32 = 10_000;
/// The default size, where the experiment's own is past the detector's limit.
const SMALL_DEFAULT_NODES: u32 = 256;

impl Experiment {
    /// What it runs when no detector is given.
    pub(super) fn default_spec(self) -> &'static ExperimentSpec {
        match self {
            Self::Detection => &detection::SPEC,
            Self::Gap => &gap::SPEC,
            Self::FalseSuspicion => &false_suspicion::SPEC,
            Self::FalseRemoval => &false_removal::SPEC,
            Self::Spread => &spread::SPEC,
            Self::Budget => &budget::SPEC,
            Self::Load => &load::SPEC,
            Self::Compare => &compare::SPEC,
            Self::Cluster => &cluster::SPEC,
        }
    }

    fn spec_for(self, detector: &AnyDetector) -> Option<&'static ExperimentSpec> {
        match (self, detector) {
            (Self::Compare, _) => None,
            (_, AnyDetector::Swim(_)) => Some(self.default_spec()),
            (Self::Detection, _) => Some(&crash::HEARTBEAT_SPEC),
            (Self::FalseRemoval, _) => Some(&false_removal::HEARTBEAT_SPEC),
            (Self::Spread, AnyDetector::Gossip(_)) => Some(&spread::GOSSIP_SPEC),
            (Self::Load, _) => Some(&load::HEARTBEAT_SPEC),
            (Self::Cluster, _) => Some(&cluster::HEARTBEAT_SPEC),
            (Self::Gap | Self::FalseSuspicion | Self::Spread | Self::Budget, _) => None,
        }
    }

    /// The values that `detector` can take.
    pub fn detectors(self) -> Vec<&'static str> {
        let taken = AnyDetector::all().filter(|detector| self.spec_for(detector).is_some());
        taken.map(|detector| detector.about().name).collect()
    }

    /// What it runs for the detector that is given, if any is.
    pub(in crate::lab) fn choose_spec(
        self,
        given: Option<AnyDetector>,
    ) -> Result<&'static ExperimentSpec, Problem> {
        let Some(detector) = given else { return Ok(self.default_spec()) };
        self.spec_for(&detector).ok_or_else(|| {
            let (experiment, detector) = (self.word(), detector.about().name);
            let cause = match self.detectors() {
                taken if taken.is_empty() => phrase!(lab["every-detector"], experiment),
                taken => phrase!(
                    lab["wrong-detector"],
                    experiment,
                    detector,
                    taken = joined(&taken, ", ")
                ),
            };
            Problem::from(cause).of("detector")
        })
    }
}

/// The parameter `nodes`, within the detector's limit.
pub fn limit_nodes(nodes: IntParameter, detector: &AnyDetector) -> IntParameter {
    let most = match detector {
        AnyDetector::Swim(_) => MAX_NODES,
        AnyDetector::Ring(_) => MAX_RING_NODES,
        AnyDetector::AllToAll(_) | AnyDetector::Gossip(_) => MAX_QUADRATIC_NODES,
    };
    if nodes.most <= most {
        return nodes;
    }
    let default = if nodes.default > most { SMALL_DEFAULT_NODES } else { nodes.default };
    IntParameter { most, default, limited_by: Some(detector.about().name), ..nodes }
}

/// Refuses the detector's keys that no experiment can run.
pub fn check_limits(setup: &Setup) -> Result<(), Problem> {
    let (key, cause) = match setup.detector {
        AnyDetector::Swim(Swim { rounds: Rounds::Scripted, .. }) => {
            ("rounds", phrase!(lab["scripted"]))
        }
        AnyDetector::Swim(Swim { helpers, .. }) if helpers > MAX_HELPERS => {
            ("helpers", phrase!(lab["at-most"], most = MAX_HELPERS))
        }
        AnyDetector::Ring(Ring { fanout, .. }) | AnyDetector::Gossip(Gossip { fanout, .. })
            if fanout > MAX_FANOUT =>
        {
            ("fanout", phrase!(lab["at-most"], most = MAX_FANOUT))
        }
        _ => return Ok(()),
    };
    Err(Problem::from(cause).of(key))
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

    /// Δ, or `fail_after`.
    pub(super) fn removal_timeout(&self) -> Tick {
        self.detector.removal_timeout(self.size, self.period)
    }

    /// The same setup with another number of nodes, from a plot's axis.
    pub(super) fn with_size(&self, size: f64) -> Self {
        Self { size: size as u32, ..self.clone() }
    }
}
