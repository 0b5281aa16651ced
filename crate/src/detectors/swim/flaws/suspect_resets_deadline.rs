//! A crashed member stays a suspect for as long as the gossip lasts.

use crate::detectors::swim::{Decision, NodeContext, Rule, SwimEnv, Timer};
use crate::model::{Record, State, Update};

/// Overrides `on_update`: a repeat of the held Suspect starts its deadline afresh.
pub fn on_update(node: &mut NodeContext<impl SwimEnv>, held: Record, heard: Update) -> bool {
    let (member, repeat) = (heard.member, held.state == State::Suspect && heard.record == held);
    if repeat {
        let wait = node.suspicion_timeout_with(
            node.state.suspicion(member).map_or(0, |it| it.confirmations()),
        );
        let deadline = node.env.clock() + wait;
        node.state.suspicion_mut(member).into_iter().for_each(|it| it.deadline = deadline);
        node.decide(Rule::SuspectResetsDeadline, Decision::DeadlineReset { member, deadline });
        node.set_timer(wait, Timer::Suspicion(member, held.incarnation));
    }
    repeat
}
