//! Running one node on its own, to see what a single event does to it.

use super::{EditableQueue, Host, Network, Tables, World};
use crate::model::{NodeId, Record, Rounds, Tick};

/// What an event reads beside its own node: the links, and how rounds start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Conditions {
    network: Network,
    rounds: Option<Rounds>,
}

impl Conditions {
    /// About how much memory it owns.
    pub fn heap_bytes(&self) -> usize {
        24 * (self.network.cuts.links().len() + self.network.lags.len())
    }
}

impl World {
    pub(crate) fn conditions(&self) -> Conditions {
        Conditions { network: Network { packets: 0, ..self.network.clone() }, rounds: self.rounds }
    }

    pub(crate) fn set_conditions(&mut self, conditions: &Conditions) {
        (self.network, self.rounds) = (conditions.network.clone(), conditions.rounds);
    }

    /// Empties the queue, sets the clock, and loads one node's state and table.
    pub(crate) fn isolate(&mut self, now: Tick, id: NodeId, host: &Host, table: &[Option<Record>]) {
        (self.now, self.queue) = (now, EditableQueue::default());
        self.hosts[id.index()].clone_from(host);
        for (member, &record) in self.members().zip(table) {
            self.tables.set(&self.setup, id, member, record);
        }
    }
}
