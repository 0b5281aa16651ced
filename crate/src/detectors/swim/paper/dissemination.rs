//! Dissemination (§4.1): news has no packets of its own. It rides on those of the probes.

use crate::detectors::swim::{Decision, Message, NodeContext, Rule, Source, SwimEnv};
use crate::model::{NodeId, Update};

/// §4.1: every ping, ping-req and ack carries up to b updates, the least sent first. Each update is
/// sent R times.
pub fn piggyback(node: &mut NodeContext<impl SwimEnv>, to: NodeId, message: Message) {
    let updates = node.state.buffer.take(node.config.piggyback_limit);
    node.send(to, message, updates);
    while let Some(update) = node.state.buffer.pop_spent(node.config.retransmits) {
        node.retire(update);
    }
}

/// §4.1: an update that has spent its budget leaves the buffer. Its record stays in the table.
pub fn retire(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    node.decide(Rule::Piggyback, Decision::BudgetSpent { update });
}

/// §4.1: a node takes in every update that a packet carries, whatever it thinks of the sender.
pub fn on_piggybacked(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    if update.member == node.id() {
        node.on_update_about_itself(update);
    } else {
        node.on_update(update, Source::Received);
    }
}
