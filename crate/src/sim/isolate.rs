//! Running one node on its own, to see what a single event does to it.

use super::{Agenda, Host, Tables, World};
use crate::protocol::{NodeId, Record, Tick};

impl World {
    /// Empties the agenda, sets the clock, and gives one node this memory and this table.
    pub(crate) fn isolate(&mut self, now: Tick, id: NodeId, host: &Host, table: &[Option<Record>]) {
        (self.now, self.queue) = (now, Agenda::default());
        self.hosts[id.index()].clone_from(host);
        for (member, &record) in self.members().zip(table) {
            self.tables.set(&self.setup, id, member, record);
        }
    }
}
