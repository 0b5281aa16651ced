//! What a lesson's moves make a node do, with no random choice in it.

use crate::detectors::swim::{Helpers, NodeContext, Round, Rulebook, SwimEnv, paper};
use crate::model::{NodeId, Rejection, State, Update};

/// `probe A B via C`: a round with this target, and with these helpers if it needs any.
pub fn probe(
    node: &mut NodeContext<impl SwimEnv>,
    target: NodeId,
    helpers: &[NodeId],
) -> Result<(), Rejection> {
    if node.state.round.is_some() {
        return Err(Rejection::Busy);
    }
    if let Some(&member) = [target].iter().chain(helpers).find(|&&it| !node.is_candidate(it)) {
        return Err(Rejection::NoCandidate(member));
    }
    if helpers.len() > node.config.helpers as usize {
        return Err(Rejection::TooManyHelpers(node.config.helpers));
    }
    paper::start_round(node, target);
    node.update_round(|round| (round.helpers, round.scripted) = (helpers.into(), true));
    Ok(())
}

/// Overrides [`paper::choose_helpers`]: those that the move named, or else the first k that may
/// help. Only memberlist thinks again about a named one.
pub fn choose_helpers(node: &NodeContext<impl SwimEnv>, round: &Round) -> Helpers {
    let may_help = |member: &NodeId| node.may_help(round.probe, *member);
    if round.helpers.is_empty() {
        NodeId::all(node.env.size()).filter(may_help).take(node.config.helpers as usize).collect()
    } else if node.config.rules == Rulebook::Memberlist {
        round.helpers.iter().copied().filter(may_help).collect()
    } else {
        round.helpers.clone()
    }
}

/// `tell A B suspect 3 from C`: the update arrives as a packet would have carried it.
pub fn tell(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    let named = node.config.names_accusers() && update.record.state == State::Suspect;
    paper::on_piggybacked(node, Update { accuser: update.accuser.filter(|_| named), ..update });
}
