//! The eight experiments. Each is a [`Design`]: its parameters, its cells, a trial and a report.

mod budget;
pub(super) mod cluster;
mod detection;
mod false_removal;
mod false_suspicion;
mod gap;
mod load;
mod news;
mod premise;
mod spread;
mod swim;

use super::parameter::{Knob, knob, slider};
use super::sheet::Sheet;
use super::trial::{Outcome, Trial};
use super::{Parameter, Plan};
use crate::detectors::Swim;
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
const MEMORY: Knob = knob("memory", 1, 2048, 512);

keywords! {
    /// An experiment.
    pub enum Experiment {
        /// How soon a crashed node is picked.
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
        /// Packets per node and period.
        Load = "load",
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

pub(super) struct Design {
    pub knobs: &'static [Knob],
    /// The setup keys that get a control.
    pub sliders: &'static [&'static str],
    /// Whether it can run any detector, or only SWIM.
    pub any_detector: bool,
    /// The setup before the user's keys.
    pub setup: fn() -> Setup,
    /// The setups that a trial runs, the headline's first.
    pub cells: fn(&Plan) -> Vec<Cell>,
    pub trial: fn(&mut Trial) -> Outcome,
    pub report: fn(&mut Sheet),
    /// The measure whose largest value makes a trial unusual.
    pub unusual: Option<u8>,
}

/// One setup that trials run on.
#[derive(Clone)]
pub(super) struct Cell {
    pub setup: Setup,
    /// The sweep that it is a point of, or else a name of its own.
    pub sweep: &'static str,
    /// Whether it only serves a plot, and so runs once in `sweep_every` trials.
    pub swept: bool,
    pub x: f64,
}

impl Plan {
    /// A cell that every trial runs.
    fn cell(&self, name: &'static str, change: impl FnOnce(&mut Setup)) -> Cell {
        let mut setup = self.setup.clone();
        change(&mut setup);
        Cell { setup, sweep: name, swept: false, x: 0.0 }
    }

    /// One point of a plot.
    fn point(
        &self,
        sweep: &'static str,
        x: impl Into<f64>,
        change: impl FnOnce(&mut Setup),
    ) -> Cell {
        Cell { swept: true, x: x.into(), ..self.cell(sweep, change) }
    }

    /// The plan's own size, which every trial runs, and then a sweep of the other sizes.
    fn by_size(
        &self,
        sweep: &'static str,
        sizes: impl IntoIterator<Item = u32>,
        change: fn(&mut Setup),
    ) -> Vec<Cell> {
        let own = self.setup.size;
        let mut cells = vec![Cell { x: own.into(), ..self.cell(sweep, change) }];
        for size in sizes.into_iter().filter(|&size| size != own) {
            cells.push(self.point(sweep, size, |setup| {
                setup.size = size;
                change(setup);
            }));
        }
        cells
    }

    /// Sizes that grow fourfold, up to the plan's own size, or to about 4,000 packets a period.
    fn sizes(&self) -> impl Iterator<Item = u32> + use<> {
        let (own, detector) = (self.setup.size, self.setup.detector.clone());
        let is_quick =
            move |size: u32| size <= 1024 && size * detector.packets_per_period(size) <= 4096;
        (1..=10).map(|power| 4_u32.pow(power)).filter(move |&size| size <= own || is_quick(size))
    }
}

/// A lesson's setup, on automatic rounds and with no deadline in sight: nobody is ever removed.
fn patient(rounds: Rounds) -> Setup {
    let swim = Swim { rounds, suspicion_timeout: MAX_NUMBER, ..Swim::default() };
    Setup { detector: swim.into(), ..Setup::default() }
}

/// The same, with no news on any packet.
fn silent(rounds: Rounds) -> Setup {
    let mut setup = patient(rounds);
    setup.swim_mut().piggyback_limit = 0;
    setup
}

const fn trials(default: u32) -> Knob {
    knob("trials", 1, MAX_TRIALS, default)
}

/// Trial 0 and every so many after it also run the sweeps. 0 means that none does.
const fn sweep_every(default: u32) -> Knob {
    knob("sweep_every", 0, 100, default)
}

impl Experiment {
    pub(super) fn design(self) -> &'static Design {
        match self {
            Self::Detection => &detection::DESIGN,
            Self::Gap => &gap::DESIGN,
            Self::FalseSuspicion => &false_suspicion::DESIGN,
            Self::FalseRemoval => &false_removal::DESIGN,
            Self::Spread => &spread::DESIGN,
            Self::Budget => &budget::DESIGN,
            Self::Load => &load::DESIGN,
            Self::Cluster => &cluster::DESIGN,
        }
    }

    pub(super) fn knobs(self) -> impl Iterator<Item = Knob> {
        self.design().knobs.iter().copied().chain([MEMORY])
    }

    /// Its setup and its knobs before the user's values. Waits grow and shrink with the period, but
    /// the latency is the network's, and stays.
    pub(super) fn defaults(self, period: Tick) -> (Setup, Vec<Knob>) {
        let mut setup = (self.design().setup)();
        let usual = std::mem::replace(&mut setup.period, period);
        let scaled = |ticks: Tick| ticks * period / usual;
        let (round_trip, swim) = (2 * setup.latency.end(), setup.swim_mut());
        swim.ping_timeout = scaled(swim.ping_timeout).max(round_trip).min(period - 1);
        if swim.suspicion_timeout < MAX_NUMBER {
            swim.suspicion_timeout = scaled(swim.suspicion_timeout);
        }
        let knobs = self.knobs().map(|knob| match knob.name {
            "lag" => Knob { default: scaled(knob.default.into()) as u32, ..knob },
            _ => knob,
        });
        (setup, knobs.collect())
    }

    /// The setup keys that every experiment takes. It sets the nodes and their starts itself.
    pub(super) fn setup_keys() -> impl Iterator<Item = &'static str> {
        let keys = setup_keys().into_iter().map(|key| key.name);
        keys.filter(|key| !matches!(*key, "nodes" | "round_offsets"))
    }

    /// Every name that can be given a value.
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        self.knobs().map(|knob| knob.name).chain(Self::setup_keys())
    }

    /// Its words and its controls.
    pub fn describe(self, lang: Lang) -> Description {
        self.describe_at((self.design().setup)().period, lang)
    }

    pub(super) fn describe_at(self, period: Tick, lang: Lang) -> Description {
        let (design, name) = (self.design(), self.word());
        let (mut setup, knobs) = self.defaults(period);
        setup.period = (design.setup)().period;
        let defaults = spell_setup(&setup, &NodeNames::lettered(3), Notation::Typed);
        let sliders = (defaults.iter())
            .filter(|(key, _)| design.sliders.contains(key) || *key == "seed")
            .map(|(key, default)| slider(key, default, lang));
        let knobs = knobs.into_iter().filter(|knob| knob.least < knob.most);
        Description {
            name: self,
            title: phrase!(lab_title[name]).say(lang),
            notice: phrase!(lab_notice[name]).say(lang),
            assumes: phrase!(lab_assumes[name]).say(lang),
            parameters: knobs.map(|knob| knob.parameter(lang)).chain(sliders).collect(),
        }
    }
}
