//! Options for refuting: the keys `refutation`, `refutation_interval` and `tell_accuser`.

use crate::detectors::swim::{Decision, Ignored, Message, NodeContext, Rule, SwimEnv};
use crate::model::{Record, Update};

/// Overrides [`next_incarnation`](crate::detectors::swim::paper::next_incarnation): a node goes
/// past the incarnation that it heard, which after a restart may be far above its own.
pub fn jump(own: Record, heard: Record) -> u32 {
    own.incarnation.max(heard.incarnation) + 1
}

/// Overrides a refutation that comes too soon after the last: the node lets the accusation pass.
pub fn hold_back(node: &mut NodeContext<impl SwimEnv>, accusation: Update) -> bool {
    let too_soon = node
        .state
        .extras()
        .and_then(|it| it.quiet_until)
        .is_some_and(|tick| node.env.clock() < tick);
    if too_soon {
        let (held, heard, cause) = (node.own_record(), accusation.record, Ignored::TooSoon);
        node.decide(Rule::RefutationInterval, Decision::IgnoredAboutItself { held, heard, cause });
    } else {
        node.state.extras_mut().quiet_until =
            Some(node.env.clock() + node.config.refutation_interval);
    }
    too_soon
}

/// After a refutation: the new Alive also goes straight to the accuser, at no cost to its budget.
pub fn tell_accuser(node: &mut NodeContext<impl SwimEnv>, accusation: Update) {
    if let Some(accuser) = accusation.accuser.filter(|&accuser| accuser != node.id()) {
        node.decide(Rule::TellAccuser, Decision::ToldAccuser { accuser });
        node.send(accuser, Message::Refute, [Update::new(node.id(), node.own_record())].into());
    }
}
