//! One update, followed through a cluster.

use crate::lab::observer::{LabObserver, Observation};
use crate::lab::trial::FIRST;
use crate::lab::{Simulation, StopReason};
use crate::model::{State, Tick, Update};

/// The first node's refutation, and which nodes have received it.
pub struct TrackedUpdate {
    incarnation: u32,
    informed: Vec<bool>,
    /// How many have it, its source included.
    pub count: u64,
    /// When the latest of them got it.
    pub latest: Tick,
}

impl TrackedUpdate {
    /// Tells the first node that it is suspected, so that it has a new Alive to spread.
    pub fn start(run: &mut Simulation) -> Self {
        let own = run.world().record(FIRST, FIRST).map_or(0, |record| record.incarnation);
        let informed = vec![false; run.world().setup().size as usize];
        let mut update =
            Self { incarnation: own + 1, informed, count: 0, latest: run.world().now() };
        let suspicion = Update::new(FIRST, State::Suspect.at(own));
        run.tell(
            FIRST,
            suspicion,
            &mut LabObserver::changes(&mut |now, event| update.observe(now, event)),
        );
        update
    }

    /// Runs everything that is due before the tick.
    pub fn follow(&mut self, run: &mut Simulation, tick: Tick) -> Result<(), StopReason> {
        run.run_until(tick, &mut LabObserver::changes(&mut |now, event| self.observe(now, event)))
    }

    fn observe(&mut self, now: Tick, event: Observation) {
        if let Observation::Changed { observer, member: FIRST, record } = event
            && record.incarnation >= self.incarnation
            && !std::mem::replace(&mut self.informed[observer.index()], true)
        {
            (self.count, self.latest) = (self.count + 1, now);
        }
    }
}
