//! How a run ends, and the words for it.

use crate::model::{NodeId, NodeNames, Record, State, is_candidate};
use crate::phrase;
use crate::sim::{Host, Setup, Status, World};
use crate::wording::{Arg, Phrase};
use std::sync::Arc;

/// One node's rows, in the setup's order.
pub(super) type Rows = Vec<Option<Record>>;

pub(super) fn rows(world: &World, observer: NodeId) -> Rows {
    world.members().map(|member| world.record(observer, member)).collect()
}

/// One node at the end of a run.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FinalNode {
    status: Status,
    joined: bool,
    rows: Rows,
}

impl FinalNode {
    pub fn new(host: &Host, rows: Rows) -> Self {
        Self { status: host.status, joined: host.joined, rows }
    }
}

/// Every table's states and incarnations at the end of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct RunOutcome {
    pub(super) setup: Arc<Setup>,
    pub(super) nodes: Vec<FinalNode>,
}

impl RunOutcome {
    /// The tables of a world as they stand.
    pub fn of(world: &World) -> Self {
        let nodes = world.members().map(|node| FinalNode::new(world.host(node), rows(world, node)));
        Self { setup: world.setup().clone(), nodes: nodes.collect() }
    }

    /// What `observer` holds about `member`.
    pub fn record(&self, observer: NodeId, member: NodeId) -> Option<Record> {
        self.nodes[observer.index()].rows[member.index()]
    }

    /// The nodes that have a table, which are all but those outside the group.
    fn observers(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.setup.members().filter(|node| self.nodes[node.index()].status != Status::Outside)
    }

    /// Whether an observer has no row for a member, although its table began with one.
    fn has_forgotten(&self, observer: NodeId, member: NodeId) -> bool {
        self.record(observer, member).is_none()
            && self.setup.first_row(observer, member).is_some()
            && !self.nodes[observer.index()].joined
    }

    /// What became of the members, in a line. Only the run can tell which are `ghosts`.
    pub fn summary(&self, names: &NodeNames, ghosts: &[NodeId]) -> Phrase {
        let summaries = self.setup.members().filter_map(|member| {
            let key = self.summary_key(member, ghosts.contains(&member))?;
            Some(phrase!(outcome[key], member = names.name(member)))
        });
        list(summaries.collect(), "clauses").unwrap_or_else(|| phrase!(outcome["quiet"]))
    }

    /// Who holds what, for each member in the summary. No two outcomes have the same details.
    pub fn details(&self, names: &NodeNames) -> Vec<Phrase> {
        let members = self.setup.members();
        let notable = members.filter(|&member| self.summary_key(member, false).is_some());
        notable.filter_map(|member| self.views(member, names)).collect()
    }

    /// The key of the sentence about a member, unless there is nothing to say.
    fn summary_key(&self, member: NodeId, ghost: bool) -> Option<&'static str> {
        let FinalNode { status, joined, .. } = self.nodes[member.index()];
        let live = || self.observers().filter(|node| self.nodes[node.index()].status.is_member());
        let held = || live().map(|observer| self.record(observer, member));
        let held_as = |state| held().flatten().any(|record| record.state == state);
        let (confirmed, suspected) = (held_as(State::Confirmed), held_as(State::Suspect));
        let removed = confirmed
            || held_as(State::Left)
            || live().any(|observer| self.has_forgotten(observer, member));
        let (unknown, listed) = (held().any(|row| row.is_none()), held().any(is_candidate));
        let differs_from = |row| self.observers().any(|node| self.record(node, member) != row);
        Some(match status {
            Status::Outside if !joined && self.setup.outside.contains(member) => {
                differs_from(None).then_some("never-joined")?
            }
            Status::Outside if ghost => "left-ghost",
            Status::Outside if confirmed => "left-confirmed",
            Status::Outside if suspected => "left-suspected",
            Status::Outside if !listed => "left-removed",
            Status::Outside if removed => "left-partly-removed",
            Status::Outside => "left-unseen",
            Status::Crashed if ghost => "crash-ghost",
            Status::Crashed if !listed && unknown && !removed => "crash-unknown",
            Status::Crashed if !listed => "crash-removed",
            Status::Crashed if removed => "crash-partly-removed",
            Status::Crashed if suspected => "crash-suspected",
            Status::Crashed => "crash-unseen",
            Status::Paused if removed => "paused-removed",
            Status::Running if removed => "running-removed",
            _ if suspected => "suspected",
            _ if joined && unknown => "joined-unknown",
            _ if joined => "joined",
            _ if unknown => "unknown",
            _ => differs_from(Some(self.setup.first_record(member))).then_some("kept")?,
        })
    }

    fn views(&self, member: NodeId, names: &NodeNames) -> Option<Phrase> {
        let view = |node| (self.record(node, member), self.has_forgotten(node, member));
        let holding = |held| self.observers().filter(move |&node| view(node) == held);
        let views = self.observers().filter_map(|observer| {
            let held = view(observer);
            holding(held).next().filter(|&first| first == observer)?;
            let names = holding(held).map(|node| phrase!(outcome["name"], name = names.name(node)));
            let record: Arg = match held {
                (Some(record), _) if self.setup.detector.has_incarnations() => record.into(),
                (Some(record), _) => record.state.title().into(),
                (None, true) => phrase!(outcome["forgotten-row"]).into(),
                (None, false) => phrase!(outcome["unknown-row"]).into(),
            };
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
