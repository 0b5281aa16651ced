//! An old Alive brings a removed member back.

use crate::detectors::swim::{NodeContext, Reason, Rule, Source, SwimEnv, paper};
use crate::model::State::Alive;
use crate::model::{Record, Update};

/// Overrides `on_update` for a received update: an Alive beats a tombstone even if it is no newer.
pub fn on_update(node: &mut NodeContext<impl SwimEnv>, held: Record, heard: Update) -> bool {
    let revives = held.state.is_removed()
        && heard.record.state == Alive
        && heard.record.incarnation <= held.incarnation;
    if revives {
        let (rule, reason) = (Rule::StatusBeforeIncarnation, Reason::AliveOverConfirm);
        paper::merge(node, rule, Some(held), heard, Source::Received, reason);
    }
    revives
}
