//! What a run has cost so far.

use super::{Note, Observer};
use crate::keyword::Keyword;
use crate::protocol::{Decision, Kind, NodeId, Tick};
use serde::Serialize;

/// One node's costs, or the whole cluster's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Costs {
    /// Packets sent, lost or not, by kind in the order of [`Kind`]. Copies are not among them.
    pub sent: [u32; 6],
    /// Copies that the network made of its packets.
    pub copies: u32,
    /// Packets that reached it.
    pub received: u32,
    /// Updates that rode on its probe packets.
    pub piggybacked: u32,
    /// Records in its syncs.
    pub synced: u32,
    /// Suspicion timers that fired and did nothing.
    pub stale_timers: u32,
}

impl Costs {
    /// Packets of one kind sent.
    pub fn of_kind(&self, kind: Kind) -> u32 {
        self.sent[kind as usize]
    }

    /// Packets of all kinds sent.
    pub fn packets(&self) -> u32 {
        Kind::ALL.iter().map(|&kind| self.of_kind(kind)).sum()
    }
}

/// The costs of a run, by node and in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledger {
    nodes: Vec<Costs>,
    total: Costs,
}

impl Ledger {
    /// An empty ledger for this many nodes.
    pub fn new(size: u32) -> Self {
        Self { nodes: vec![Costs::default(); size as usize], total: Costs::default() }
    }

    /// One node's costs, or with `None` the cluster's.
    pub fn costs(&self, node: Option<NodeId>) -> Costs {
        node.map_or(self.total, |node| self.nodes[node.index()])
    }

    fn charge(&mut self, node: NodeId, add: impl Fn(&mut Costs)) {
        add(&mut self.nodes[node.index()]);
        add(&mut self.total);
    }
}

impl Observer for Ledger {
    fn note(&mut self, _: Tick, note: Note) {
        match note {
            Note::Sent(packet) if packet.copy => {
                self.charge(packet.from, |costs| costs.copies += 1)
            }
            Note::Sent(packet) => self.charge(packet.from, |costs| {
                let (kind, updates) = (packet.message.kind, packet.message.updates.len() as u32);
                costs.sent[kind as usize] += 1;
                match kind {
                    Kind::Sync => costs.synced += updates,
                    Kind::Refute => {}
                    _ => costs.piggybacked += updates,
                }
            }),
            Note::Arrived(packet) => self.charge(packet.to, |costs| costs.received += 1),
            Note::Decided(node, Decision::Expired { expiry, .. }) if !expiry.confirms() => {
                self.charge(node, |costs| costs.stale_timers += 1);
            }
            _ => {}
        }
    }
}
