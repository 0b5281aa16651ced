//! One update, followed through a cluster.

use crate::lab::observer::{LabEvent, LabObserver};
use crate::lab::trial::FIRST;
use crate::lab::{Simulation, StopReason};
use crate::model::{NodeId, State, Tick, Update};

/// The first node's new Alive, and which nodes have received it.
pub struct TrackedUpdate {
    incarnation: u32,
    informed: Vec<bool>,
    /// How many have it, its source included.
    pub count: u64,
    /// When the latest of them got it.
    pub latest: Tick,
}

impl TrackedUpdate {
    /// Gives the first node an Alive to spread: it joins if it is outside, or else is told that it
    /// is suspected, and refutes.
    pub fn start(run: &mut Simulation) -> Self {
        let own = run.world().record(FIRST, FIRST).map(|record| record.incarnation);
        let informed = vec![false; run.world().setup().size as usize];
        let incarnation = own.map_or(0, |own| own + 1);
        let mut update = Self { incarnation, informed, count: 0, latest: run.world().now() };
        let mut observe = |now, event| update.observe(now, event);
        let observer = &mut LabObserver::changes(&mut observe);
        match own {
            Some(own) => run.tell(FIRST, Update::new(FIRST, State::Suspect.at(own)), observer),
            None => run.join(FIRST, NodeId(1), observer),
        }
        update
    }

    /// Runs everything that is due before the tick.
    pub fn follow(&mut self, run: &mut Simulation, tick: Tick) -> Result<(), StopReason> {
        run.run_until(tick, &mut LabObserver::changes(&mut |now, event| self.observe(now, event)))
    }

    fn observe(&mut self, now: Tick, event: LabEvent) {
        if let LabEvent::Changed { observer, member: FIRST, record: Some(record), .. } = event
            && record.incarnation >= self.incarnation
            && !std::mem::replace(&mut self.informed[observer.index()], true)
        {
            (self.count, self.latest) = (self.count + 1, now);
        }
    }
}
