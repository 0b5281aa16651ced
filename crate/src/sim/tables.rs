//! Storage for every node's table.

use super::Setup;
use crate::model::{NodeId, Record};

/// All the tables of a cluster. Each starts as the setup's first table.
pub trait Tables {
    /// What `observer` holds about `member`.
    fn get(&self, setup: &Setup, observer: NodeId, member: NodeId) -> Option<Record>;
    /// Replaces or deletes that record.
    fn set(&mut self, setup: &Setup, observer: NodeId, member: NodeId, record: Option<Record>);
}

/// Every row of every table, observer by observer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseTables(Vec<Option<Record>>);

impl DenseTables {
    /// The tables that a run starts with.
    pub fn new(setup: &Setup) -> Self {
        let table = |observer| setup.members().map(move |member| setup.first_row(observer, member));
        Self(setup.members().flat_map(table).collect())
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

impl Tables for DenseTables {
    #[inline(always)]
    fn get(&self, setup: &Setup, observer: NodeId, member: NodeId) -> Option<Record> {
        self.0[observer.index() * setup.size as usize + member.index()]
    }

    fn set(&mut self, setup: &Setup, observer: NodeId, member: NodeId, record: Option<Record>) {
        self.0[observer.index() * setup.size as usize + member.index()] = record;
    }
}
