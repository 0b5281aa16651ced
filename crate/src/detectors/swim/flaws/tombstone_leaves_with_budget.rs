//! With its tombstone gone, old news brings a removed member back.

use crate::detectors::swim::{Decision, NodeContext, Reason, Rule, Source, SwimEnv, paper};
use crate::model::{NodeId, State, Update};

/// After `retire`: another member's Confirm leaves the table along with the buffer.
pub fn after_retire(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    if update.record.state == State::Confirmed && update.member != node.id() {
        node.decide(Rule::TombstoneLeavesWithBudget, Decision::Forgot { member: update.member });
        node.env.set_record(update.member, None);
        node.state.extras_mut().lost_tombstones.push(update.member);
    }
}

/// Whether this flaw has deleted a member's row. Such a member is not added when it sends a packet.
pub fn has_deleted(node: &NodeContext<impl SwimEnv>, member: NodeId) -> bool {
    node.state.extras().is_some_and(|it| it.lost_tombstones.contains(&member))
}

/// Overrides `on_update` for such a member: any update wins.
pub fn on_update(node: &mut NodeContext<impl SwimEnv>, heard: Update, source: Source) {
    node.state.extras_mut().lost_tombstones.take(|&member| member == heard.member);
    paper::merge(node, Rule::TombstoneLeavesWithBudget, None, heard, source, Reason::NoRow);
}
