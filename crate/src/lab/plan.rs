//! An experiment with a value for every parameter: checked, and ready to run.

use super::experiments::Cell;
use super::sheet::Sheet;
use super::trial::Trial;
use super::{Description, Experiment, Parameter, Report, Run, Tally};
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

/// Says whether the time for some work is up.
pub(super) type Overdue = Arc<dyn Fn() -> bool + Send + Sync>;

/// An experiment and its values. It is the same wherever it is made from them.
#[derive(Clone)]
pub struct Plan {
    pub(super) experiment: Experiment,
    pub(super) setup: Setup,
    knobs: Vec<(&'static str, u32)>,
    pub(super) cells: Vec<Cell>,
    pub(super) overdue: Option<Overdue>,
}

impl Plan {
    /// Reads values as they are typed, by parameter name or setup key. The rest keep their defaults.
    pub fn new(experiment: Experiment, values: &[(&str, &str)]) -> Result<Self, Problem> {
        let (mut given, mut settings) = (Vec::new(), Settings::default());
        for &(name, text) in values {
            if let Some(knob) = experiment.knobs().find(|knob| knob.name == name) {
                given.push((knob.name, knob.read(text)?));
            } else if Experiment::setup_keys().any(|key| key == name) {
                if !text.is_empty() {
                    settings.type_in(setup_key(name)?, text)?;
                }
            } else {
                return Err(unknown("key", name, experiment.keys()).into());
            }
        }
        let design = experiment.design();
        let (setup, usual) = experiment.defaults(period(&settings, &(design.setup)())?);
        let usual = usual.iter().map(|knob| (knob.name, knob.default));
        let knobs = given.into_iter().rev().chain(usual).collect();
        let mut plan = Self { experiment, setup, knobs, cells: Vec::new(), overdue: None };
        plan.setup.size = plan.knob("nodes");
        plan.setup = settings.apply(plan.setup.clone(), &plan.names())?;
        plan.check()?;
        plan.cells = (design.cells)(&plan);
        Ok(plan)
    }

    /// The nodes that a value can name.
    fn names(&self) -> NodeNames {
        NodeNames::lettered(self.setup.size.min(MAX_NODES as u32))
    }

    fn check(&self) -> Result<(), Problem> {
        let setup = &self.setup;
        let refuse = |key, cause: Phrase| Err(Problem::from(cause).of(key));
        let needed = Run::least_bytes(setup).div_ceil(1 << 20);
        if let Err(problem) = self.experiment.check(setup) {
            Err(problem)
        } else if self.knob("slow") + 2 > setup.size {
            refuse("slow", phrase!(lab["at-most"], most = setup.size - 2))
        } else if needed << 20 > self.memory() {
            let (nodes, limit) = (setup.size, self.knob("memory"));
            refuse("nodes", phrase!(lab["too-large"], nodes, needed, limit))
        } else {
            Ok(())
        }
    }

    /// The experiment.
    pub fn experiment(&self) -> Experiment {
        self.experiment
    }

    /// The experiment's words and controls, with its values and the defaults that go with its period.
    pub fn describe(&self, lang: Lang) -> Description {
        let mut about = self.experiment.describe_at(self.setup.period, lang);
        let keys = spell_setup(&self.setup, &self.names(), Notation::Typed);
        let knobs = self.knobs.iter().map(|&(name, value)| (name, value.to_string()));
        let values = Vec::from_iter(knobs.chain(keys));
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
        self.knob("trials")
    }

    /// One of the lab's own numbers, or 0 if the experiment has no such thing.
    pub(super) fn knob(&self, name: &str) -> u32 {
        self.knobs.iter().find(|knob| knob.0 == name).map_or(0, |knob| knob.1)
    }

    /// The tick at which `periods` periods are over.
    pub(super) fn end(&self) -> Tick {
        Tick::from(self.knob("periods")) * self.setup.period
    }

    /// The bytes that one run may use.
    pub(super) fn memory(&self) -> u64 {
        u64::from(self.knob("memory")) << 20
    }

    /// How many trials can run at once within this many bytes. One always can.
    pub fn threads_within(&self, bytes: u64) -> u32 {
        let runs = self.cells.iter().map(|cell| Run::most_bytes(&cell.setup, self.knob("lag") > 0));
        (bytes / runs.fold(1, u64::max).min(self.memory())).clamp(1, u32::MAX.into()) as u32
    }

    /// Makes trials stop once `overdue` holds, for a thread that must stay free.
    pub fn stop_when(&mut self, overdue: impl Fn() -> bool + Send + Sync + 'static) {
        self.overdue = Some(Arc::new(overdue));
    }

    /// How many of the first `trials` trials run a cell.
    pub(super) fn runs_of(&self, cell: usize, trials: u32) -> u32 {
        match self.knob("sweep_every") {
            _ if !self.cells[cell].swept => trials,
            0 => 0,
            every => trials.div_ceil(every),
        }
    }

    /// Runs a batch of trials. It ends early, and says so, if one reaches a limit.
    pub fn run(&self, trials: Range<u32>) -> Tally {
        let mut tally = Tally::default();
        for number in trials.start..trials.end.min(self.trials()) {
            let sweeps = number.checked_rem(self.knob("sweep_every")) == Some(0);
            for cell in (0..self.cells.len()).filter(|&cell| sweeps || !self.cells[cell].swept) {
                if let Err(limit) = Trial::new(self, cell, number, &mut tally).run() {
                    tally.stopped = Some(limit);
                    return tally;
                }
            }
            tally.trials += 1;
        }
        tally
    }

    /// What the trials so far show.
    pub fn report(&self, tally: &Tally, lang: Lang) -> Report {
        let mut sheet = Sheet::new(self, tally, lang);
        (self.experiment.design().report)(&mut sheet);
        sheet.finish()
    }

    /// Whether a lesson can hold one of its trials.
    pub(super) fn is_small(&self) -> bool {
        self.setup.size as usize <= MAX_NODES
    }

    /// One trial of the headline setup as a lesson file, up to the moment that it is about.
    pub fn lesson(&self, number: u32) -> Result<String, Phrase> {
        let refusal = || phrase!(lab["no-lesson"], nodes = MAX_NODES, events = MAX_EVENTS);
        let unusual = self.experiment.design().unusual.filter(|_| self.is_small());
        unusual.ok_or_else(|| phrase!(lab["no-unusual"]))?;
        let story = Trial::new(self, 0, number, &mut Tally::default()).tell();
        let story = story.filter(|story| story.events <= MAX_EVENTS as u64).ok_or_else(refusal)?;
        let name = self.experiment.word();
        let title = phrase!(lab["trial"], experiment = phrase!(lab_title[name]), number);
        let steps =
            [phrase!(lab["before"]), phrase!(lab_moment[name])].into_iter().zip(&story.steps);
        let steps = steps.map(|(say, moves)| (say, &moves[..])).filter(|step| !step.1.is_empty());
        Ok(write_story(&title, &story.setup, steps))
    }
}

/// The period, which other defaults follow. It must leave room for the ping timeout.
fn period(settings: &Settings, usual: &Setup) -> Result<Tick, Problem> {
    let period = settings.number("period").unwrap_or(usual.period);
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
