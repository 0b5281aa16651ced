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
    let count = &mut node.state.extras_mut().rounds_since_sync;
    *count = (*count + 1) % every;
    if *count == 0 {
        send_table(node, target);
    }
}
