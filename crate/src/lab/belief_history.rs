//! What the running nodes have believed of every member, so that any of them can be watched later.

use crate::model::NodeId;
use crate::sim::World;
use crate::sim::fast::{CalendarQueue, Doubters, PackedTables, doubt};

type LabWorld = World<CalendarQueue, PackedTables>;

/// Samples of a cluster, delta-encoded: each stores only the members whose counts have changed.
#[derive(Default)]
pub(super) struct BeliefHistory {
    samples: Vec<BeliefSample>,
    /// One for each member whose rows have ever changed, in the tables' order.
    members: Vec<MemberCounts>,
}

struct BeliefSample {
    period: u32,
    running: u32,
    /// By the member's index in `BeliefHistory::members`.
    changes: Box<[(usize, Doubters)]>,
}

#[derive(Clone, Default)]
struct MemberCounts {
    /// How many running nodes held it Suspect and Confirm at the last sample.
    latest: Doubters,
    /// The same counts among crashed nodes, which are left out.
    crashed: Doubters,
}

impl BeliefHistory {
    /// Stops counting what a node believes.
    pub fn exclude(&mut self, world: &LabWorld, node: NodeId) {
        let known = world.tables().known();
        self.members.resize(known.len(), MemberCounts::default());
        for (&id, MemberCounts { crashed, .. }) in known.iter().zip(&mut self.members) {
            let own = doubt(world.record(node, id));
            *crashed = [0, 1].map(|state| crashed[state] + own[state]);
        }
    }

    /// Samples the beliefs at the start of a period, and gives the bytes that this took.
    pub fn sample(&mut self, world: &LabWorld, period: u32, running: u32) -> usize {
        let tables = world.tables();
        self.members.resize(tables.known().len(), MemberCounts::default());
        let mut changes = Vec::new();
        for (index, (&id, member)) in tables.known().iter().zip(&mut self.members).enumerate() {
            let doubters = [0, 1].map(|state| tables.doubters(id)[state] - member.crashed[state]);
            if std::mem::replace(&mut member.latest, doubters) != doubters {
                changes.push((index, doubters));
            }
        }
        let bytes = size_of_val(&changes[..]);
        self.samples.push(BeliefSample { period, running, changes: changes.into() });
        bytes
    }

    /// Each sample's period, and how many running nodes then held the member Alive, Suspect and Confirm.
    pub fn time_series(&self, world: &LabWorld, member: NodeId) -> Vec<(u32, [u32; 3])> {
        let index = world.tables().known().iter().position(|&id| id == member);
        let mut doubters = [0; 2];
        let beliefs = |BeliefSample { period, running, changes }: &BeliefSample| {
            if let Ok(change) = changes.binary_search_by_key(&index, |change| Some(change.0)) {
                doubters = changes[change].1;
            }
            let [suspect, confirmed] = doubters;
            (*period, [running - suspect - confirmed, suspect, confirmed])
        };
        self.samples.iter().map(beliefs).collect()
    }
}
