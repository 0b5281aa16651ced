//! A run at one moment.

use super::usage::{event_work, move_work, node_work};
use crate::model::{NodeId, Tick};
use crate::sim::{Costs, DynObserver, Illegal, Ledger, Move, Observer, Setup, TraceEvent, World};
use std::sync::Arc;

type Listener<'a> = dyn FnMut(Tick, TraceEvent) + 'a;

/// A run at one moment. Moments are counted in substeps: see [`World::substep`].
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// How many substeps have been played.
    pub substep: usize,
    /// The world.
    pub world: World,
    /// The costs so far.
    pub ledger: Ledger,
    /// For each node, how many of the substeps happened there.
    witnessed: Vec<usize>,
    /// The work of playing all the substeps.
    pub(super) work: u64,
}

impl Frame {
    pub(super) fn new(setup: Arc<Setup>) -> Self {
        let (ledger, witnessed) = (Ledger::new(setup.size), vec![0; setup.size as usize]);
        Self { substep: 0, world: World::new(setup), ledger, witnessed, work: 0 }
    }

    /// How many substeps have been played at one node, or with `None` in all.
    pub fn seen(&self, eyes: Option<NodeId>) -> usize {
        eyes.map_or(self.substep, |node| self.witnessed[node.index()])
    }

    pub(super) fn bytes(&self) -> usize {
        self.world.bytes() + self.witnessed.len() * (size_of::<Costs>() + size_of::<usize>())
    }

    /// Plays the next substep of a move, and says whether it had one.
    pub(super) fn advance(
        &mut self,
        mv: &Move,
        done: usize,
        mut observer: Option<&mut Listener<'_>>,
    ) -> Result<bool, Illegal> {
        let (mut witness, mut work) = (None, 0);
        let mut watch: DynObserver = &mut |now, event| {
            self.ledger.note(now, event);
            work += event_work(&event);
            witness = witness.or_else(|| event.witness());
            if let Some(observer) = &mut observer {
                observer(now, event);
            }
        };
        let played = self.world.substep(mv, done, &mut watch)?;
        if played {
            self.substep += 1;
            self.work += work + if done == 0 { move_work(mv, &self.world) } else { 0 };
        }
        if let Some(node) = witness {
            self.witnessed[node.index()] += 1;
            self.work += node_work(&self.world, node);
        }
        Ok(played)
    }
}
