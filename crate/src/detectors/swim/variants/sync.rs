//! Anti-entropy: sending the whole table repairs what piggybacking has missed.

use crate::detectors::swim::{Decision, Message, NodeContext, Rule, SwimEnv};
use crate::model::{NodeId, Updates};

/// A sync is one packet, one way, with the sender's whole table. It spends no budget.
pub fn send_table(node: &mut NodeContext<impl SwimEnv>, to: NodeId) {
    let rows = NodeId::all(node.env.size()).filter_map(|member| node.row_as_update(member));
    let updates: Updates = rows.collect();
    node.decide(Rule::Sync, Decision::Synced { to, records: updates.len() });
    node.send(to, Message::Sync, updates);
}

/// After the ping of every n-th automatic round, its target gets a sync too.
pub fn after_ping(node: &mut NodeContext<impl SwimEnv>, target: NodeId, every: u32) {
    node.state.rounds_since_sync = (node.state.rounds_since_sync + 1) % every;
    if node.state.rounds_since_sync == 0 {
        send_table(node, target);
    }
}
