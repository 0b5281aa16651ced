//! Each node's card: its table, its open round and the truth about it.

use super::side::Scope;
use crate::model::{NodeId, NodeNames, Record, State, Tick, TimerRole};
use crate::sim::{Status, World};

/// Up to this many nodes, every card has every row.
const WHOLE_TABLES: u32 = 12;

crate::data! {
    /// A record.
    pub struct RecordView {
        /// Its state.
        state: State,
        /// Its incarnation, under a detector that has those.
        incarnation: Option<u32>,
    }

    /// One node.
    pub struct Card {
        /// The truth about it.
        status: Status,
        /// Whether it is a false positive: it has not crashed, though some node has removed it.
        falsely_removed: bool,
        /// What its own clock reads.
        clock: Tick,
        /// Its rows. A large cluster gives only the watched member's, and a node outside the group has none.
        rows: Vec<RowView>,
        /// Its open round.
        round: Option<RoundView>,
        /// Its Lifeguard score, where Lifeguard is in force.
        health: Option<u8>,
        /// The extra ticks that packets to it take.
        lag: Tick,
        /// The nodes that its packets cannot reach.
        cut_from: Vec<u32>,
    }

    /// One row of a table.
    pub struct RowView {
        /// Whom it is about.
        member: u32,
        /// The record, unless the node has never heard of the member or has deleted its row.
        belief: Option<RecordView>,
        /// When the member will be removed, on the node's own clock.
        deadline: Option<Tick>,
        /// A Suspect's first accuser.
        accuser: Option<u32>,
        /// The further accusers that Lifeguard has counted.
        confirmations: usize,
        /// How often it has been sent, while it is in the buffer.
        sent: Option<u32>,
        /// The member's heartbeat counter.
        counter: Option<u32>,
        /// Whether it has just changed.
        changed: bool,
    }

    /// An open round.
    pub struct RoundView {
        /// Its identity.
        probe: String,
        /// Whether an ack has counted.
        answered: bool,
        /// The helpers that it has asked, or that the script has named.
        helpers: Vec<u32>,
        /// The helpers that have sent a nack.
        nacked: Vec<u32>,
        /// When helpers will be asked, on the node's own clock, unless that has passed.
        timeout: Option<Tick>,
        /// When it ends, on the node's own clock.
        end: Option<Tick>,
    }
}

/// Every node's card, or none for one that the viewer cannot see into.
pub fn cards(world: &World, before: &World, names: &NodeNames, scope: Scope) -> Vec<Option<Card>> {
    let card = |node| scope.knows(node).then(|| Card::of(node, world, before, names, scope));
    world.members().map(card).collect()
}

/// Who believes what: for each observer, a letter for each member. `-` is no row.
pub fn beliefs(world: &World, scope: Scope) -> Vec<Option<String>> {
    let letter = |record: Option<Record>| match record.map(|record| record.state) {
        Some(State::Alive) => 'a',
        Some(State::Suspect) => 's',
        Some(State::Confirmed) => 'c',
        Some(State::Left) => 'l',
        None => '-',
    };
    let table = |node| world.members().map(|member| letter(world.record(node, member))).collect();
    world.members().map(|node| scope.knows(node).then(|| table(node))).collect()
}

impl Card {
    fn of(node: NodeId, world: &World, before: &World, names: &NodeNames, scope: Scope) -> Self {
        let (host, setup, truth) = (world.host(node), world.setup(), scope.eyes.is_none());
        let whole = setup.size <= WHOLE_TABLES || scope.options.opened == Some(node.0);
        let members = world
            .members()
            .filter(|&member| host.status != Status::Outside && (whole || member == scope.focus));
        let has_removed = |other| world.record(other, node).is_some_and(|it| it.state.is_removed());
        let due = |role, round| {
            let (slot, _) = world.queue().timers().find(|(_, it)| {
                (it.node, it.timer.kind().role, it.timer.subject().round)
                    == (node, role, Some(round))
            })?;
            Some(setup.clock(node, slot.due))
        };
        let places = |nodes: &[NodeId]| nodes.iter().map(|node| node.0).collect();
        let cuts = world.network.cuts.links().filter(|link| truth && link.from == node);
        Self {
            status: host.status,
            falsely_removed: truth && host.status.is_member() && world.members().any(has_removed),
            clock: setup.clock(node, world.now()),
            rows: members.map(|member| RowView::of(node, member, world, before, scope)).collect(),
            round: host.node.open_probe().map(|round| RoundView {
                probe: names.probe(round.probe),
                answered: round.answered,
                helpers: places(round.helpers),
                nacked: places(round.nacked),
                timeout: due(TimerRole::ProbeTimeout, round.probe.round),
                end: due(TimerRole::ProbeEnd, round.probe.round),
            }),
            health: setup.detector.scores_health().then(|| host.node.health()),
            lag: world.network.lags.get(&node).filter(|_| truth).copied().unwrap_or(0),
            cut_from: cuts.map(|link| link.to.0).collect(),
        }
    }
}

impl RowView {
    fn of(node: NodeId, member: NodeId, world: &World, before: &World, scope: Scope) -> Self {
        let held = |world: &World| {
            let memory = &world.host(node).node;
            (world.record(node, member), memory.deadline(member), memory.counter(member))
        };
        let (record, deadline, counter) = held(world);
        // Every heartbeat moves an Alive row's deadline, which is news only event by event.
        let is_routine =
            !scope.options.by_event && record.is_some_and(|it| it.state == State::Alive);
        let mut buffer = world.host(node).node.outgoing().iter();
        Self {
            member: member.0,
            belief: record.map(|it| scope.record(it)),
            deadline: deadline.map(|it| it.at),
            accuser: deadline.and_then(|it| it.accuser).map(|node| node.0),
            confirmations: deadline.map_or(0, |it| it.confirmations),
            sent: buffer.find(|entry| entry.update.member == member).map(|entry| entry.sent),
            counter,
            changed: match is_routine {
                true => before.record(node, member) != record,
                false => held(before) != (record, deadline, counter),
            },
        }
    }
}
