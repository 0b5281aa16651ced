//! With its tombstone gone, old news brings a removed member back.

use crate::detectors::swim::{Decision, NodeContext, Reason, Rule, Source, SwimEnv, paper};
use crate::model::{State, Update};

/// After `retire`: another member's Confirm leaves the table along with the buffer.
pub fn after_retire(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    if update.record.state == State::Confirmed && update.member != node.id() {
        node.decide(Rule::TombstoneLeavesWithBudget, Decision::Forgot { member: update.member });
        node.env.set_record(update.member, None);
    }
}

/// Overrides `on_update` for a member whose row is gone: any update wins.
pub fn on_update(node: &mut NodeContext<impl SwimEnv>, heard: Update, source: Source) {
    paper::merge(node, Rule::TombstoneLeavesWithBudget, None, heard, source, Reason::NoRow);
}
