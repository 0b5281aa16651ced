//! What a run has cost so far.

use super::{Message, Observer, TraceEvent};
use crate::model::{Cargo, Effect, NodeId, PacketKind, Tick};
use serde::Serialize;

/// One node's costs, or the whole cluster's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Costs {
    /// Packets sent, lost or not, by kind in the detector's order. Copies are not among them.
    #[cfg_attr(target_family = "wasm", tsify(type = "number[]"))]
    pub sent: [u32; PacketKind::MAX],
    /// The bytes of those packets: see [`Message::bytes`].
    pub bytes: u32,
    /// Copies that the network made of its packets.
    pub copies: u32,
    /// Packets that reached it.
    pub received: u32,
    /// Updates that rode on packets that it sent anyway.
    pub piggybacked: u32,
    /// Records in its syncs.
    pub synced: u32,
    /// Deadline timers that fired and did nothing.
    pub stale_timers: u32,
}

impl Costs {
    /// Packets of all kinds sent.
    pub fn packets(&self) -> u32 {
        self.sent.iter().sum()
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
    fn note(&mut self, _: Tick, event: TraceEvent) {
        match event {
            TraceEvent::Sent(packet) if packet.copy => {
                self.charge(packet.from, |costs| costs.copies += 1)
            }
            TraceEvent::Sent(packet) => self.charge(packet.from, |costs| {
                let Message { payload, updates } = &packet.message;
                costs.sent[payload.kind()] += 1;
                costs.bytes += packet.message.bytes();
                match payload.about().cargo {
                    Cargo::Piggybacked => costs.piggybacked += updates.len() as u32,
                    Cargo::Table => costs.synced += updates.len() as u32,
                    Cargo::Direct | Cargo::Counters => {}
                }
            }),
            TraceEvent::Arrived(packet) => self.charge(packet.to, |costs| costs.received += 1),
            TraceEvent::Decided { node, decision, .. }
                if matches!(decision.effect(), Effect::DeadlineStale { .. }) =>
            {
                self.charge(node, |costs| costs.stale_timers += 1);
            }
            _ => {}
        }
    }
}
