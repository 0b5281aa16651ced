//! An incarnation climbs with every copy of one accusation.

use crate::detectors::swim::{NodeContext, Rule, SwimEnv};
use crate::model::{State, Update};

/// Overrides `on_update_about_itself`: a Suspect about an earlier incarnation is refuted again.
pub fn on_update_about_itself(node: &mut NodeContext<impl SwimEnv>, update: Update) -> bool {
    let (held, heard) = (node.own_record(), update.record);
    let old_suspect = heard.state == State::Suspect && heard.incarnation < held.incarnation;
    let refutes = old_suspect && !held.state.is_removed();
    if refutes {
        node.refute(Rule::RefutesEveryCopy, update);
    }
    refutes
}
