//! The history that tells a newcomer from a member that was removed and forgotten. A table cannot,
//! because it has no row for either.

use super::monitor::{NodeMask, bit};
use crate::history::{Replayed, Run};
use crate::model::{NodeId, Record, is_candidate};
use crate::sim::{TraceEvent, World};

/// The tombstones that each node has deleted.
#[derive(Clone, Debug)]
pub(super) struct Forgotten {
    /// For each node, the members that it has no row for, and last held as a Confirm or a Left.
    pub deleted: Vec<NodeMask>,
    /// For each node, the deleted members that it has added again since they last stopped running.
    readded: Vec<NodeMask>,
}

impl Forgotten {
    /// What the nodes have forgotten after this many substeps of a run.
    pub fn in_run(run: &Run, substep: usize) -> Self {
        let mut frame = run.frame(0);
        let nothing = vec![0; frame.world.setup().size as usize];
        let mut forgotten = Self { deleted: nothing.clone(), readded: nothing };
        run.replay(&mut frame, substep, &mut |_, replayed| {
            if let Replayed::Event(event) = replayed {
                forgotten.record(event);
            }
        });
        forgotten
    }

    /// Whether an observer that has this row for a member has removed it.
    pub fn is_removed(&self, observer: NodeId, member: NodeId, row: Option<Record>) -> bool {
        let deleted = self.deleted[observer.index()] & bit(member) != 0;
        row.map_or(deleted, |record| record.state.is_removed())
    }

    pub fn record(&mut self, event: TraceEvent) {
        match event {
            TraceEvent::Changed { observer, member, was, record } => {
                let removed = self.is_removed(observer, member, was);
                let own = |condition| if condition { bit(member) } else { 0 };
                let (deleted, readded) =
                    (&mut self.deleted[observer.index()], &mut self.readded[observer.index()]);
                *readded |= *deleted & own(is_candidate(record));
                *readded &= !own(record.is_none());
                *deleted = *deleted & !bit(member) | own(removed && record.is_none());
            }
            TraceEvent::Became(node, status) if !status.is_member() => {
                self.readded.iter_mut().for_each(|members| *members &= !bit(node));
            }
            _ => {}
        }
    }

    /// The ghosts: members that have crashed or left, and that a node forgot and now holds again.
    pub fn ghosts(&self, world: &World) -> Vec<NodeId> {
        let in_group = |node| world.host(node).status.is_member();
        let haunts = |member, observer: NodeId| {
            in_group(observer)
                && self.readded[observer.index()] & bit(member) != 0
                && is_candidate(world.record(observer, member))
        };
        let gone = world.members().filter(|&member| !in_group(member));
        gone.filter(|&member| world.members().any(|observer| haunts(member, observer))).collect()
    }
}
