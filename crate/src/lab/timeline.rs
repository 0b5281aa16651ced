//! What the running nodes have believed of every member, so that any of them can be watched later.

use crate::model::NodeId;
use crate::sim::World;
use crate::sim::fast::{CalendarQueue, Doubters, PackedTables, doubt};

type LabWorld = World<CalendarQueue, PackedTables>;

/// Looks at a cluster. Each keeps only the members whose doubters have changed since the last.
#[derive(Default)]
pub(super) struct History {
    looks: Vec<Look>,
    /// One for each member that there is news about, in the tables' order.
    members: Vec<Member>,
}

struct Look {
    period: u32,
    running: u32,
    /// By the member's place among those that there is news about.
    changes: Box<[(usize, Doubters)]>,
}

#[derive(Clone, Default)]
struct Member {
    /// Its running doubters at the last look.
    latest: Doubters,
    /// Its doubters that have crashed, and no longer count.
    crashed: Doubters,
}

impl History {
    /// Stops counting what a node believes.
    pub fn discount(&mut self, world: &LabWorld, node: NodeId) {
        let known = world.tables().known();
        self.members.resize(known.len(), Member::default());
        for (&id, Member { crashed, .. }) in known.iter().zip(&mut self.members) {
            let own = doubt(world.record(node, id));
            *crashed = [0, 1].map(|state| crashed[state] + own[state]);
        }
    }

    /// Notes the beliefs at the start of a period, and gives the bytes that this took.
    pub fn look(&mut self, world: &LabWorld, period: u32, running: u32) -> usize {
        let tables = world.tables();
        self.members.resize(tables.known().len(), Member::default());
        let mut changes = Vec::new();
        for (place, (&id, member)) in tables.known().iter().zip(&mut self.members).enumerate() {
            let doubters = [0, 1].map(|state| tables.doubters(id)[state] - member.crashed[state]);
            if std::mem::replace(&mut member.latest, doubters) != doubters {
                changes.push((place, doubters));
            }
        }
        let bytes = size_of_val(&changes[..]);
        self.looks.push(Look { period, running, changes: changes.into() });
        bytes
    }

    /// Each look's period, and how many running nodes then held the member Alive, Suspect and Confirm.
    pub fn course(&self, world: &LabWorld, member: NodeId) -> Vec<(u32, [u32; 3])> {
        let place = world.tables().known().iter().position(|&id| id == member);
        let mut doubters = [0; 2];
        let beliefs = |Look { period, running, changes }: &Look| {
            if let Ok(change) = changes.binary_search_by_key(&place, |change| Some(change.0)) {
                doubters = changes[change].1;
            }
            let [suspect, confirmed] = doubters;
            (*period, [running - suspect - confirmed, suspect, confirmed])
        };
        self.looks.iter().map(beliefs).collect()
    }
}
