//! A member that has refuted in time is removed all the same.

use crate::detectors::swim::{Decision, Expiry, NodeContext, Rule, SwimEnv, paper};
use crate::model::State::Confirmed;
use crate::model::{NodeId, Update};

/// Overrides `on_suspicion_timeout`: a stale timer confirms whatever is not yet removed.
pub fn on_suspicion_timeout(
    node: &mut NodeContext<impl SwimEnv>,
    member: NodeId,
    incarnation: u32,
) -> bool {
    let stale = paper::expiry(node, member, incarnation) != Expiry::Confirms;
    let held = node.record(member).filter(|held| stale && !held.state.is_removed());
    if let Some(record) = held {
        let expiry = Expiry::Unchecked;
        node.decide(Rule::TimerSkipsCheck, Decision::Expired { member, incarnation, held, expiry });
        node.adopt(Update::new(member, Confirmed.at(record.incarnation)));
    }
    held.is_some()
}
