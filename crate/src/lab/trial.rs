//! One trial of one configuration: its seed, its run, and where its measurements go.

use super::experiments::TrialConfig;
use super::measurements::TOTAL;
use super::{Measurements, Plan, Simulation, StopReason};
use crate::input::MAX_NUMBER;
use crate::model::rng::Rng;
use crate::model::settings::PerNode;
use crate::model::{NodeId, Tick};
use crate::sim::{Move, Setup};
use rand::{RngExt, SeedableRng};

/// The step between the seeds of two trials. It shares no factor with the number of seeds, and is
/// near their golden section, so that plans with neighbouring seeds share no early trials.
const SEED_STEP: u64 = 618_033_989;

/// The node that an experiment crashes, or that starts an update.
pub(super) const FIRST: NodeId = NodeId(0);

/// How a trial ends.
pub(super) type TrialResult = Result<(), StopReason>;

/// A trial as a lesson would play it: the moves before its key event, and then the last period.
pub(super) struct TrialReplay {
    pub setup: Setup,
    pub steps: [Vec<Move>; 2],
    /// An upper bound on the events that it takes.
    pub events: u64,
}

pub(super) struct Trial<'a> {
    pub plan: &'a Plan,
    pub config: &'a TrialConfig,
    config_index: usize,
    number: u32,
    measurements: &'a mut Measurements,
    /// The finished run, and the tick of its key event.
    ending: Option<(Simulation, Tick)>,
}

impl<'a> Trial<'a> {
    pub fn new(
        plan: &'a Plan,
        config_index: usize,
        number: u32,
        measurements: &'a mut Measurements,
    ) -> Self {
        Self {
            plan,
            config: &plan.configs[config_index],
            config_index,
            number,
            measurements,
            ending: None,
        }
    }

    pub fn run(&mut self) -> TrialResult {
        (self.plan.spec.trial)(self)
    }

    pub fn replay(mut self) -> Option<TrialReplay> {
        self.run().ok()?;
        let (run, key_tick) = self.ending?;
        let mut before = run.moves().to_vec();
        before.pop_if(|last| matches!(last, Move::Reach(_)));
        let setup = Setup::clone(run.world().setup());
        let lead = key_tick - setup.period;
        let reached = |mv: &Move| matches!(*mv, Move::Reach(tick) if tick >= lead);
        before.extend((lead > 0 && !before.iter().any(reached)).then_some(Move::Reach(lead)));
        let events = 3 * run.world().network.packets + run.world().tables().writes();
        Some(TrialReplay { setup, steps: [before, vec![Move::Until(key_tick)]], events })
    }

    /// A run in which all rounds start together.
    pub fn synchronized(&self) -> Simulation {
        Simulation::new(self.setup(), self.plan)
    }

    /// A run in which each node's rounds start at a random tick of the period.
    pub fn staggered(&self) -> Simulation {
        self.staggered_with(|_| {})
    }

    /// The same, on a setup that is changed first.
    pub fn staggered_with(&self, change: impl FnOnce(&mut Setup)) -> Simulation {
        let mut setup = self.setup();
        change(&mut setup);
        let (mut rng, period) = (Rng::seed_from_u64(!setup.seed), setup.period);
        setup.round_offsets =
            PerNode(setup.members().map(|_| rng.random_range(0..period)).collect());
        Simulation::new(setup, self.plan)
    }

    /// Trial 0 has the plan's own seed. Every seed is one that a lesson can hold.
    fn setup(&self) -> Setup {
        let mut setup = self.config.setup.clone();
        let seed = setup.seed + u64::from(self.number) * SEED_STEP;
        setup.seed = seed % (MAX_NUMBER as u64 + 1);
        setup
    }

    /// Records that this trial measured the ratio `x` ÷ `y`.
    pub fn record(&mut self, metric: u8, x: u64, y: u64) {
        self.record_bin(metric, TOTAL, x, y);
    }

    pub fn record_bin(&mut self, metric: u8, bin: u32, x: u64, y: u64) {
        self.measurements.add((self.config_index, metric, bin), self.number, x, y);
    }

    /// Records how often each value came up, from `first` on.
    pub fn record_histogram(&mut self, metric: u8, first: u32, counts: &[u64]) {
        let total = counts.iter().sum();
        self.record(metric, total, total);
        for (bin, &count) in (first..).zip(counts).filter(|bin| *bin.1 > 0) {
            self.record_bin(metric, bin, count, total);
        }
    }

    /// Ends the trial. Opened as a lesson, it runs up to and including this tick.
    pub fn end(&mut self, run: Simulation, key_tick: Tick) -> TrialResult {
        self.ending = Some((run, key_tick));
        Ok(())
    }
}
