//! An old ack can hide a crash.

use crate::detectors::swim::{AckVerdict, Decision, NodeContext, Rule, SwimEnv};
use crate::model::{NodeId, Probe};

/// Overrides `on_ack`: an ack that should not count does, if its target is the open round's.
pub fn on_ack(node: &mut NodeContext<impl SwimEnv>, from: NodeId, probe: Probe) -> bool {
    let Some(round) = &node.state.round else { return false };
    let genuine = round.probe == probe && (round.answered || round.expects(from));
    let mistaken = !genuine && round.probe.target == probe.target;
    if mistaken {
        let (open, verdict) = (Some(round.probe), AckVerdict::Mistaken);
        node.decide(Rule::AckFromAnyRound, Decision::Acked { probe, from, open, verdict });
        node.update_round(|round| round.answered = true);
    }
    mistaken
}
