//! One trial of one cell: its seed, its run, and where its measurements go.

use super::experiments::Cell;
use super::tally::WHOLE;
use super::{Limit, Plan, Run, Tally};
use crate::input::MAX_NUMBER;
use crate::model::rng::Rng;
use crate::model::settings::PerNode;
use crate::model::{NodeId, Tick};
use crate::sim::{Move, Setup};
use rand::{RngExt, SeedableRng};

/// The step between the seeds of two trials. It shares no factor with the number of seeds, and is
/// near their golden section, so that plans with neighbouring seeds share no early trials.
const SEED_STEP: u64 = 618_033_989;

/// The node that an experiment crashes, or that has the news.
pub(super) const FIRST: NodeId = NodeId(0);

/// How a trial ends.
pub(super) type Outcome = Result<(), Limit>;

/// A trial as a lesson would play it: up to its moment, and then that moment.
pub(super) struct Story {
    pub setup: Setup,
    pub steps: [Vec<Move>; 2],
    /// No fewer than the events that it takes.
    pub events: u64,
}

pub(super) struct Trial<'a> {
    pub plan: &'a Plan,
    pub cell: &'a Cell,
    place: usize,
    number: u32,
    tally: &'a mut Tally,
    /// The finished run, and the tick that it is about.
    ending: Option<(Run, Tick)>,
}

impl<'a> Trial<'a> {
    pub fn new(plan: &'a Plan, place: usize, number: u32, tally: &'a mut Tally) -> Self {
        Self { plan, cell: &plan.cells[place], place, number, tally, ending: None }
    }

    pub fn run(&mut self) -> Outcome {
        (self.plan.experiment.design().trial)(self)
    }

    pub fn tell(mut self) -> Option<Story> {
        self.run().ok()?;
        let (run, moment) = self.ending?;
        let mut before = run.moves().to_vec();
        before.pop_if(|last| matches!(last, Move::Reach(_)));
        let setup = Setup::clone(run.world().setup());
        let lead = moment - setup.period;
        let reached = |mv: &Move| matches!(*mv, Move::Reach(tick) if tick >= lead);
        before.extend((lead > 0 && !before.iter().any(reached)).then_some(Move::Reach(lead)));
        let events = 3 * run.world().network.packets + run.world().tables().writes();
        Some(Story { setup, steps: [before, vec![Move::Until(moment)]], events })
    }

    /// A run in which all rounds start together.
    pub fn in_step(&self) -> Run {
        Run::new(self.setup(), self.plan)
    }

    /// A run in which each node's rounds start at a random tick of the period.
    pub fn staggered(&self) -> Run {
        let mut setup = self.setup();
        let (mut rng, period) = (Rng::seed_from_u64(!setup.seed), setup.period);
        setup.round_offsets =
            PerNode(setup.members().map(|_| rng.random_range(0..period)).collect());
        Run::new(setup, self.plan)
    }

    /// Trial 0 has the plan's own seed. Every seed is one that a lesson can hold.
    fn setup(&self) -> Setup {
        let mut setup = self.cell.setup.clone();
        let seed = setup.seed + u64::from(self.number) * SEED_STEP;
        setup.seed = seed % (MAX_NUMBER as u64 + 1);
        setup
    }

    /// Records that this trial counted `x` in `y`.
    pub fn record(&mut self, measure: u8, x: u64, y: u64) {
        self.record_bin(measure, WHOLE, x, y);
    }

    pub fn record_bin(&mut self, measure: u8, bin: u32, x: u64, y: u64) {
        self.tally.add((self.place, measure, bin), self.number, x, y);
    }

    /// Records how often each value came up, from `first` on.
    pub fn record_histogram(&mut self, measure: u8, first: u32, counts: &[u64]) {
        let total = counts.iter().sum();
        self.record(measure, total, total);
        for (bin, &count) in (first..).zip(counts).filter(|bin| *bin.1 > 0) {
            self.record_bin(measure, bin, count, total);
        }
    }

    /// Ends the trial. Opened as a lesson, it runs up to and including this tick.
    pub fn end(&mut self, run: Run, moment: Tick) -> Outcome {
        self.ending = Some((run, moment));
        Ok(())
    }
}
