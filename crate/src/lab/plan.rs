//! An experiment with a value for every parameter: checked, and ready to run.

use super::experiments::{ExperimentSpec, TrialConfig, check_limits};
use super::report_builder::ReportBuilder;
use super::trial::Trial;
use super::{Description, Experiment, Measurements, Parameter, Report, Simulation};
use crate::detectors::AnyDetector;
use crate::input::{MAX_EVENTS, MAX_NODES, Problem, unknown};
use crate::keyword::Keyword;
use crate::model::{NodeNames, Tick};
use crate::phrase;
use crate::scenario::{Notation, Settings, setup_key, spell_setup};
use crate::session::write_story;
use crate::sim::Setup;
use crate::wording::{Lang, Phrase};
use std::ops::Range;
use std::sync::Arc;

/// A direct ack takes two ticks, and helpers are asked after it.
const SHORTEST_PERIOD: Tick = 3;
const LONGEST_PERIOD: Tick = 100_000;

/// Returns whether a wall-clock deadline has passed.
pub(super) type DeadlineCheck = Arc<dyn Fn() -> bool + Send + Sync>;

/// An experiment and its values. The same values give the same plan on every thread.
#[derive(Clone)]
pub struct Plan {
    pub(super) experiment: Experiment,
    pub(super) spec: &'static ExperimentSpec,
    pub(super) setup: Setup,
    /// For `compare`: the setup of each detector, with those of the given keys that it has.
    pub(super) compared: Vec<Setup>,
    /// The setup keys that were given.
    pub(super) settings: Settings,
    int_parameters: Vec<(&'static str, u32)>,
    pub(super) configs: Vec<TrialConfig>,
    pub(super) is_overdue: Option<DeadlineCheck>,
}

impl Plan {
    /// Reads values as they are typed, by parameter name or setup key. The rest keep their defaults.
    pub fn new(experiment: Experiment, values: &[(&str, &str)]) -> Result<Self, Problem> {
        let (mut int_values, mut settings) = (Vec::new(), Settings::default());
        for &(name, text) in values {
            if experiment.takes_int(name) {
                int_values.push((name, text));
            } else if !Experiment::setup_keys().any(|key| key == name) {
                return Err(unknown("key", name, experiment.keys()).into());
            } else if !text.is_empty() {
                settings.type_in(setup_key(name)?, text)?;
            }
        }
        let spec = experiment.choose_spec(settings.detector())?;
        let detector = settings.detector().unwrap_or_default();
        let period = period(&settings, &(spec.setup)())?;
        let (setup, parameters) = spec.defaults(&detector, period);
        let mut int_parameters = Vec::new();
        for parameter in parameters {
            let mut value = parameter.default;
            for (_, text) in int_values.iter().filter(|it| it.0 == parameter.name) {
                value = parameter.read(text)?;
            }
            int_parameters.push((parameter.name, value));
        }
        let (compared, configs) = (Vec::new(), Vec::new());
        let mut plan = Self {
            experiment,
            spec,
            setup,
            compared,
            settings,
            int_parameters,
            configs,
            is_overdue: None,
        };
        plan.setup.size = plan.int("nodes");
        if experiment == Experiment::Compare {
            plan.compared =
                AnyDetector::all().map(|it| plan.setup_of(&it)).collect::<Result<_, _>>()?;
            plan.setup = plan.compared[0].clone();
        } else {
            plan.setup = plan.settings.apply(plan.setup.clone(), &plan.names())?;
        }
        [&plan.setup].into_iter().chain(&plan.compared).try_for_each(|setup| plan.check(setup))?;
        plan.configs = (spec.configs)(&plan);
        Ok(plan)
    }

    /// Those of the values that another detector takes too.
    pub fn values_for_detector<'a>(
        experiment: Experiment,
        values: &[(&'a str, &'a str)],
        detector: &'a str,
    ) -> Vec<(&'a str, &'a str)> {
        let detector = ("detector", detector);
        let mut kept = Vec::new();
        for &value in values.iter().filter(|it| it.0 != "detector") {
            if Self::new(experiment, &[&kept[..], &[value, detector]].concat()).is_ok() {
                kept.push(value);
            }
        }

        kept
    }

    /// The setup for one detector, with those of the given keys that it has.
    fn setup_of(&self, detector: &AnyDetector) -> Result<Setup, Problem> {
        let mut choice = Settings::default();
        choice.type_in(setup_key("detector")?, detector.about().name)?;
        choice.over(&self.settings).apply(self.setup.clone(), &self.names())
    }

    /// The nodes that a value can name.
    fn names(&self) -> NodeNames {
        NodeNames::lettered(self.setup.size.min(MAX_NODES as u32))
    }

    fn check(&self, setup: &Setup) -> Result<(), Problem> {
        check_limits(setup)?;
        let about = setup.detector.about();
        let refuse = |key, cause: Phrase| Err(Problem::from(cause).of(key));
        let needed = Simulation::min_bytes(setup).div_ceil(1 << 20);
        if let Some(key) =
            ["slow", "outside"].into_iter().find(|key| self.int(key) + 2 > setup.size)
        {
            refuse(key, phrase!(lab["at-most"], most = setup.size - 2))
        } else if self.int("outside") > 0 && !about.commands.contains(&"join") {
            refuse("outside", phrase!(lab["no-join"], detector = about.name))
        } else if needed << 20 > self.memory() {
            let (nodes, limit) = (setup.size, self.int("memory"));
            refuse("nodes", phrase!(lab["too-large"], nodes, needed, limit))
        } else {
            Ok(())
        }
    }

    /// The experiment.
    pub fn experiment(&self) -> Experiment {
        self.experiment
    }

    /// The experiment's texts and controls, with its values and the defaults that go with its detector and period.
    pub fn describe(&self, lang: Lang) -> Description {
        let mut about =
            self.experiment.describe_with(self.spec, &self.setup.detector, self.setup.period, lang);
        let keys = spell_setup(&self.setup, &self.names(), Notation::Typed);
        let int_parameters =
            self.int_parameters.iter().map(|&(name, value)| (name, value.to_string()));
        let values = Vec::from_iter(int_parameters.chain(keys));
        for Parameter { name, value, .. } in &mut about.parameters {
            *value = values.iter().find(|it| it.0 == *name).map(|it| it.1.clone());
        }
        about
    }

    /// The setup that the headline figure is about.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How many trials it has. They are numbered from 0.
    pub fn trials(&self) -> u32 {
        self.int("trials")
    }

    /// The value of an integer parameter, or 0 if the experiment does not have it.
    pub(super) fn int(&self, name: &str) -> u32 {
        self.int_parameters.iter().find(|it| it.0 == name).map_or(0, |it| it.1)
    }

    /// The tick at which `periods` periods are over.
    pub(super) fn end(&self) -> Tick {
        Tick::from(self.int("periods")) * self.setup.period
    }

    /// The bytes that one run may use.
    pub(super) fn memory(&self) -> u64 {
        u64::from(self.int("memory")) << 20
    }

    /// How many trials can run at once within this many bytes. One always can.
    pub fn threads_within(&self, bytes: u64) -> u32 {
        let runs = self
            .configs
            .iter()
            .map(|config| Simulation::max_bytes(&config.setup, self.int("lag") > 0));
        (bytes / runs.fold(1, u64::max).min(self.memory())).clamp(1, u32::MAX.into()) as u32
    }

    /// Makes trials stop once `is_overdue` returns true, for a thread that must stay free.
    pub fn stop_when(&mut self, is_overdue: impl Fn() -> bool + Send + Sync + 'static) {
        self.is_overdue = Some(Arc::new(is_overdue));
    }

    /// How many of the first `trials` trials run a configuration.
    pub(super) fn runs_of(&self, config: usize, trials: u32) -> u32 {
        let TrialConfig { sweep_only, max_runs, .. } = self.configs[config];
        let runs = match self.int("sweep_every") {
            _ if !sweep_only => trials,
            0 => 0,
            every => trials.div_ceil(every),
        };
        runs.min(max_runs)
    }

    /// Runs a batch of trials. It ends early, and says so, if one reaches a limit.
    pub fn run(&self, trials: Range<u32>) -> Measurements {
        let mut measurements = Measurements::default();
        for number in trials.start..trials.end.min(self.trials()) {
            let is_due =
                |&config: &usize| self.runs_of(config, number + 1) > self.runs_of(config, number);
            for config in (0..self.configs.len()).filter(is_due) {
                if let Err(limit) = Trial::new(self, config, number, &mut measurements).run() {
                    measurements.stopped = Some(limit);
                    return measurements;
                }
            }
            measurements.trials += 1;
        }
        measurements
    }

    /// What the trials so far show.
    pub fn report(&self, measurements: &Measurements, lang: Lang) -> Report {
        let mut builder = ReportBuilder::new(self, measurements, lang);
        (self.spec.report)(&mut builder);
        builder.finish()
    }

    /// Whether a lesson can hold one of its trials.
    pub(super) fn is_small(&self) -> bool {
        self.setup.size as usize <= MAX_NODES
    }

    /// One trial of the headline setup as a lesson file, up to its key event.
    pub fn lesson(&self, number: u32) -> Result<String, Phrase> {
        let refusal = || phrase!(lab["no-lesson"], nodes = MAX_NODES, events = MAX_EVENTS);
        let unusual = self.spec.unusual.filter(|_| self.is_small());
        unusual.ok_or_else(|| phrase!(lab["no-unusual"]))?;
        let replay = Trial::new(self, 0, number, &mut Measurements::default()).replay();
        let replay =
            replay.filter(|replay| replay.events <= MAX_EVENTS as u64).ok_or_else(refusal)?;
        let name = self.experiment.word();
        let title = phrase!(lab["trial"], experiment = phrase!(lab_title[name]), number);
        let steps = [phrase!(lab["before"]), phrase!(lab_moment[self.spec.texts])]
            .into_iter()
            .zip(&replay.steps);
        let steps = steps.map(|(say, moves)| (say, &moves[..])).filter(|step| !step.1.is_empty());
        Ok(write_story(&title, &replay.setup, steps))
    }
}

/// The period, which other defaults follow. It must leave room for the ping timeout.
fn period(settings: &Settings, defaults: &Setup) -> Result<Tick, Problem> {
    let period = settings.number("period").unwrap_or(defaults.period);
    let refuse = |key, cause: Phrase| Err(Problem::from(cause).of(key));
    match settings.number("ping_timeout") {
        _ if period > LONGEST_PERIOD => {
            refuse("period", phrase!(lab["at-most"], most = LONGEST_PERIOD))
        }
        Some(wait) if wait >= period => refuse("ping_timeout", phrase!(lab["too-late"], period)),
        None if period < SHORTEST_PERIOD => {
            refuse("period", phrase!(error["at-least"], least = SHORTEST_PERIOD))
        }
        _ => Ok(period),
    }
}
