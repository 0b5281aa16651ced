//! How a run ends, and the words for it.

use crate::model::{NodeId, NodeNames, Record, State, is_candidate};
use crate::phrase;
use crate::sim::{Setup, Status, World};
use crate::wording::{Arg, Phrase};
use std::sync::Arc;

/// One node's rows, in the setup's order.
pub(super) type Rows = Vec<Option<Record>>;

pub(super) fn rows(world: &World, observer: NodeId) -> Rows {
    world.members().map(|member| world.record(observer, member)).collect()
}

/// Every table's states and incarnations at the end of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct RunOutcome {
    pub(super) setup: Arc<Setup>,
    pub(super) nodes: Vec<(Status, Rows)>,
}

impl RunOutcome {
    /// The tables of a world as they stand.
    pub fn of(world: &World) -> Self {
        let nodes = world.members().map(|node| (world.host(node).status, rows(world, node)));
        Self { setup: world.setup().clone(), nodes: nodes.collect() }
    }

    /// What `observer` holds about `member`.
    pub fn record(&self, observer: NodeId, member: NodeId) -> Option<Record> {
        self.nodes[observer.index()].1[member.index()]
    }

    fn live_tables(&self) -> impl Iterator<Item = &[Option<Record>]> {
        let live = self.nodes.iter().filter(|(status, _)| *status != Status::Crashed);
        live.map(|(_, rows)| rows.as_slice())
    }

    /// What became of the members, in a line.
    pub fn summary(&self, names: &NodeNames) -> Phrase {
        let summaries =
            self.setup.members().filter_map(|member| self.member_summary(member, names));
        list(summaries.collect(), "clauses").unwrap_or_else(|| phrase!(outcome["quiet"]))
    }

    /// Who holds what, for each member in the summary. No two outcomes have the same details.
    pub fn details(&self, names: &NodeNames) -> Vec<Phrase> {
        let members = self.setup.members();
        let notable = members.filter(|&member| self.member_summary(member, names).is_some());
        notable.filter_map(|member| self.views(member, names)).collect()
    }

    fn member_summary(&self, member: NodeId, names: &NodeNames) -> Option<Phrase> {
        let first = Some(self.setup.first_record(member));
        let held = || self.live_tables().map(|table| table[member.index()]);
        let removed = held().any(|row| !is_candidate(row));
        let suspected = held().flatten().any(|record| record.state == State::Suspect);
        let name = match self.nodes[member.index()].0 {
            Status::Crashed if !held().any(is_candidate) => "crash-removed",
            Status::Crashed if removed => "crash-partly-removed",
            Status::Crashed if suspected => "crash-suspected",
            Status::Crashed => "crash-unseen",
            Status::Paused if removed => "paused-removed",
            Status::Running if removed => "running-removed",
            _ if suspected => "suspected",
            _ if self.nodes.iter().any(|(_, rows)| rows[member.index()] != first) => "kept",
            _ => return None,
        };
        Some(phrase!(outcome[name], member = names.name(member)))
    }

    fn views(&self, member: NodeId, names: &NodeNames) -> Option<Phrase> {
        let observers = self.setup.members();
        let holding = |row| observers.clone().filter(move |&node| self.record(node, member) == row);
        let views = observers.clone().filter_map(|observer| {
            let row = self.record(observer, member);
            holding(row).next().filter(|&first| first == observer)?;
            let names = holding(row).map(|node| phrase!(outcome["name"], name = names.name(node)));
            let record = row.map_or_else(|| phrase!(outcome["no-row"]).into(), Arg::from);
            Some(phrase!(outcome["view"], record, nodes = list(names.collect(), "names")?))
        });
        let views = list(views.collect(), "clauses")?;
        Some(phrase!(outcome["views"], member = names.name(member), views))
    }
}

/// The items as one phrase, joined by the sentence with this name.
pub(super) fn list(items: Vec<Phrase>, separator: &'static str) -> Option<Phrase> {
    items.into_iter().reduce(|first, second| phrase!(outcome[separator], first, second))
}
