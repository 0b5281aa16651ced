//! Storage for every node's table.

use super::Setup;
use crate::protocol::{NodeId, Record, Table};

/// All the tables of a cluster. Each starts as the setup's first table.
pub trait Tables {
    /// What `observer` holds about `member`.
    fn get(&self, setup: &Setup, observer: NodeId, member: NodeId) -> Option<Record>;
    /// Replaces or deletes that record.
    fn set(&mut self, setup: &Setup, observer: NodeId, member: NodeId, record: Option<Record>);
}

/// Only the rows that differ from the first table, sorted. Equal tables are stored alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SparseTables(Vec<((NodeId, NodeId), Option<Record>)>);

impl SparseTables {
    fn find(&self, observer: NodeId, member: NodeId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(observer, member), |row| row.0)
    }
}

impl Tables for SparseTables {
    fn get(&self, setup: &Setup, observer: NodeId, member: NodeId) -> Option<Record> {
        match self.find(observer, member) {
            Ok(place) => self.0[place].1,
            Err(_) => Some(setup.first_record(member)),
        }
    }

    fn set(&mut self, setup: &Setup, observer: NodeId, member: NodeId, record: Option<Record>) {
        let differs = record != Some(setup.first_record(member));
        match self.find(observer, member) {
            Ok(place) if differs => self.0[place].1 = record,
            Ok(place) => _ = self.0.remove(place),
            Err(place) if differs => self.0.insert(place, ((observer, member), record)),
            Err(_) => {}
        }
    }
}

/// The one table that a node may touch.
pub(super) struct OwnTable<'a, T> {
    pub tables: &'a mut T,
    pub setup: &'a Setup,
    pub owner: NodeId,
}

impl<T: Tables> Table for OwnTable<'_, T> {
    #[inline(always)]
    fn get(&self, member: NodeId) -> Option<Record> {
        self.tables.get(self.setup, self.owner, member)
    }

    #[inline]
    fn set(&mut self, member: NodeId, record: Option<Record>) {
        self.tables.set(self.setup, self.owner, member, record);
    }
}
