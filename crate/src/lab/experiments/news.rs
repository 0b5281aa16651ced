//! One update, followed through a cluster.

use crate::lab::trial::FIRST;
use crate::lab::watch::{Seen, Watch};
use crate::lab::{Limit, Run};
use crate::model::{State, Tick, Update};

/// The first node's refutation, and who has heard of it.
pub struct News {
    incarnation: u32,
    told: Vec<bool>,
    /// How many have it, its source included.
    pub count: u64,
    /// When the latest of them got it.
    pub latest: Tick,
}

impl News {
    /// Tells the first node that it is suspected, so that it has a new Alive to spread.
    pub fn start(run: &mut Run) -> Self {
        let own = run.world().record(FIRST, FIRST).map_or(0, |record| record.incarnation);
        let told = vec![false; run.world().setup().size as usize];
        let mut news = Self { incarnation: own + 1, told, count: 0, latest: run.world().now() };
        let suspicion = Update::new(FIRST, State::Suspect.at(own));
        run.tell(FIRST, suspicion, &mut Watch::changes(&mut |now, seen| news.watch(now, seen)));
        news
    }

    /// Runs everything that is due before the tick.
    pub fn follow(&mut self, run: &mut Run, tick: Tick) -> Result<(), Limit> {
        run.reach(tick, &mut Watch::changes(&mut |now, seen| self.watch(now, seen)))
    }

    fn watch(&mut self, now: Tick, seen: Seen) {
        if let Seen::Changed { observer, member: FIRST, record } = seen
            && record.incarnation >= self.incarnation
            && !std::mem::replace(&mut self.told[observer.index()], true)
        {
            (self.count, self.latest) = (self.count + 1, now);
        }
    }
}
