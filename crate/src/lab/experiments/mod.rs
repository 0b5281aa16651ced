//! The experiments. Each is an [`ExperimentSpec`]: parameters, configurations, a trial and a report.

mod budget;
pub(super) mod cluster;
mod compare;
mod crash;
mod detection;
mod detectors;
mod false_removal;
mod false_suspicion;
mod gap;
mod load;
mod premise;
mod spread;
mod tracked_update;
mod traffic;

pub(super) use detectors::check_limits;

use super::parameter::{IntParameter, int_parameter, slider};
use super::report_builder::ReportBuilder;
use super::trial::{Trial, TrialResult};
use super::{Parameter, Plan};
use crate::detectors::{AnyDetector, Swim};
use crate::input::MAX_NUMBER;
use crate::keyword::{Keyword, keywords};
use crate::model::{NodeNames, Rounds, Tick};
use crate::scenario::{Notation, setup_keys, spell_setup};
use crate::sim::Setup;
use crate::wording::Lang;
use crate::{data, phrase};

const MAX_NODES: u32 = 1_000_000;
const MAX_TRIALS: u32 = 10_000_000;
/// The MiB that one run may use.
const MEMORY: IntParameter = int_parameter("memory", 1, 2048, 512);

keywords! {
    /// An experiment.
    pub enum Experiment {
        /// How soon a crash is noticed.
        Detection = "detection",
        /// The longest wait between two probes of one target.
        Gap = "gap",
        /// How often a round fails on a healthy target.
        FalseSuspicion = "false-suspicion",
        /// Healthy nodes removed, against the time to remove a crashed one.
        FalseRemoval = "false-removal",
        /// How soon everyone has one update.
        Spread = "spread",
        /// Who is never told.
        Budget = "budget",
        /// Packets and bytes per node.
        Load = "load",
        /// Every detector, on the same sizes and losses.
        Compare = "compare",
        /// One large cluster.
        Cluster = "cluster",
    }
}

data! {
    /// What a page needs to offer an experiment.
    pub struct Description {
        /// Its name in links and on the command line.
        name: Experiment,
        /// Its question.
        title: String,
        /// What to notice.
        notice: String,
        /// What is assumed.
        assumes: String,
        /// Its controls. Any other setup key can be given too.
        parameters: Vec<Parameter>,
    }
}

/// Everything that defines one experiment, for the detectors that it fits.
pub(super) struct ExperimentSpec {
    /// The key of its notice and its assumptions in the wording catalogue.
    pub texts: &'static str,
    pub int_parameters: &'static [IntParameter],
    /// The setup keys that get a control, where the detector has them.
    pub sliders: &'static [&'static str],

    /// The setup before the user's keys, with SWIM as its detector.
    pub setup: fn() -> Setup,
    /// The setups that a trial runs, the headline's first.
    pub configs: fn(&Plan) -> Vec<TrialConfig>,
    pub trial: fn(&mut Trial) -> TrialResult,
    pub report: fn(&mut ReportBuilder),
    /// The metric whose largest value makes a trial unusual.
    pub unusual: Option<u8>,
}

/// One setup that trials run on.
#[derive(Clone)]
pub(super) struct TrialConfig {
    pub setup: Setup,
    /// The sweep that it is a point of, or else a name of its own.
    pub sweep: &'static str,
    /// Whether it only serves a plot, and so runs once in `sweep_every` trials.
    pub sweep_only: bool,
    pub x: f64,
    /// How many trials run it at most.
    pub max_runs: u32,
}

impl Plan {
    /// A configuration that every trial runs.
    fn config(&self, name: &'static str, change: impl FnOnce(&mut Setup)) -> TrialConfig {
        let mut setup = self.setup.clone();
        change(&mut setup);
        TrialConfig { setup, sweep: name, sweep_only: false, x: 0.0, max_runs: u32::MAX }
    }

    /// One point of a plot.
    fn point(
        &self,
        sweep: &'static str,
        x: impl Into<f64>,
        change: impl FnOnce(&mut Setup),
    ) -> TrialConfig {
        TrialConfig { sweep_only: true, x: x.into(), ..self.config(sweep, change) }
    }

    /// The plan's own size, which every trial runs, and then a sweep of the other sizes.
    fn by_size(
        &self,
        sweep: &'static str,
        sizes: impl IntoIterator<Item = u32>,
        change: fn(&mut Setup),
    ) -> Vec<TrialConfig> {
        let own = self.setup.size;
        let mut configs = vec![TrialConfig { x: own.into(), ..self.config(sweep, change) }];
        for size in sizes.into_iter().filter(|&size| size != own) {
            configs.push(self.point(sweep, size, |setup| {
                setup.size = size;
                change(setup);
            }));
        }
        configs
    }

    /// Sizes that grow fourfold, up to the plan's own size, or as far as a period stays quick.
    fn sizes(&self) -> impl Iterator<Item = u32> + use<> {
        let (own, detector) = (self.setup.size, self.setup.detector.clone());
        let is_quick =
            move |size: u32| size <= 1024 && size * detector.timers_per_node(size) <= 4096;
        (1..=10).map(|power| 4_u32.pow(power)).filter(move |&size| size <= own || is_quick(size))
    }
}

/// A lesson's setup, on automatic rounds and with a suspicion timeout that never expires.
fn without_removals(rounds: Rounds) -> Setup {
    let swim = Swim { rounds, suspicion_timeout: MAX_NUMBER, ..Swim::default() };
    Setup { detector: swim.into(), ..Setup::default() }
}

/// The same, with no updates piggybacked on any packet.
fn without_piggyback(rounds: Rounds) -> Setup {
    let mut setup = without_removals(rounds);
    setup.swim_mut().piggyback_limit = 0;
    setup
}

const fn trials(default: u32) -> IntParameter {
    int_parameter("trials", 1, MAX_TRIALS, default)
}

/// Trial 0 and every so many after it also run the sweeps. 0 means that none does.
const fn sweep_every(default: u32) -> IntParameter {
    int_parameter("sweep_every", 0, 100, default)
}

impl ExperimentSpec {
    /// Its default setup and integer parameters. Timeouts scale with the period; the latency does not.
    pub fn defaults(&self, detector: &AnyDetector, period: Tick) -> (Setup, Vec<IntParameter>) {
        let mut setup = (self.setup)();
        let usual = std::mem::replace(&mut setup.period, period);
        let scaled = |ticks: Tick| ticks * period / usual;
        let (round_trip, swim) = (2 * setup.latency.end(), setup.swim_mut());
        swim.ping_timeout = scaled(swim.ping_timeout).max(round_trip).min(period - 1);
        if swim.suspicion_timeout < MAX_NUMBER {
            swim.suspicion_timeout = scaled(swim.suspicion_timeout);
        }
        if !matches!(detector, AnyDetector::Swim(_)) {
            setup.detector = detector.with_defaults();
        }
        let parameters = self.int_parameters.iter().chain([&MEMORY]).map(|&it| match it.name {
            "lag" => IntParameter { default: scaled(it.default.into()) as u32, ..it },
            "nodes" => detectors::limit_nodes(it, detector),
            _ => it,
        });
        (setup, parameters.collect())
    }
}

impl Experiment {
    fn int_names(self) -> impl Iterator<Item = &'static str> {
        self.default_spec().int_parameters.iter().chain([&MEMORY]).map(|it| it.name)
    }

    pub(super) fn takes_int(self, name: &str) -> bool {
        self.int_names().any(|it| it == name)
    }

    /// The setup keys that every experiment takes. It sets the nodes and their starts itself.
    pub(super) fn setup_keys() -> impl Iterator<Item = &'static str> {
        let keys = setup_keys().into_iter().map(|key| key.name);
        keys.filter(|key| !matches!(*key, "nodes" | "outside" | "round_offsets"))
    }

    /// Every name that can be given a value.
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        self.int_names().chain(Self::setup_keys())
    }

    /// Its texts and its controls.
    pub fn describe(self, lang: Lang) -> Description {
        let spec = self.default_spec();
        self.describe_with(spec, &AnyDetector::default(), (spec.setup)().period, lang)
    }

    pub(super) fn describe_with(
        self,
        spec: &ExperimentSpec,
        detector: &AnyDetector,
        period: Tick,
        lang: Lang,
    ) -> Description {
        let (mut setup, int_parameters) = spec.defaults(detector, period);
        setup.period = (spec.setup)().period;
        let mut defaults = spell_setup(&setup, &NodeNames::lettered(3), Notation::Typed);
        defaults.retain(|(key, _)| spec.sliders.contains(key) || *key == "seed");
        if self == Self::Compare {
            compare::add_controls(&mut defaults);
        }
        let sliders = defaults.iter().map(|(key, default)| slider(key, default, period, lang));
        let choices = self.detectors();
        let choice = (choices.len() > 1).then(|| {
            let default = AnyDetector::default().about().name;
            Parameter { choices, ..slider("detector", default, period, lang) }
        });
        let int_parameters = int_parameters.into_iter().filter(|it| it.least < it.most);
        let int_parameters = int_parameters.map(|it| it.parameter(lang));
        Description {
            name: self,
            title: phrase!(lab_title[self.word()]).say(lang),
            notice: phrase!(lab_notice[spec.texts]).say(lang),
            assumes: phrase!(lab_assumes[spec.texts]).say(lang),
            parameters: choice.into_iter().chain(int_parameters).chain(sliders).collect(),
        }
    }
}
