//! The rulebook `incarnation-first`: a Confirm is only the gravest state of one incarnation, so a
//! node can come back from it.

use crate::detectors::swim::{
    Decision, Ignored, NodeContext, Reason, Rule, Source, SwimEnv, paper,
};
use crate::model::{Record, State, Update};
use std::cmp::Ordering::{Equal, Greater, Less};

/// The higher incarnation wins. At the same one, the graver state does: Alive, Suspect, Confirm, Left.
pub fn precedence(held: Record, heard: Record) -> Reason {
    match (heard.incarnation.cmp(&held.incarnation), heard.state.cmp(&held.state)) {
        (Greater, _) => Reason::Newer,
        (Less, _) => Reason::Older,
        (Equal, Greater) => Reason::Graver,
        (Equal, Less) => Reason::Milder,
        (Equal, Equal) => Reason::Repeat,
    }
}

/// Overrides [`paper::on_update`], with that precedence.
pub fn on_update(
    node: &mut NodeContext<impl SwimEnv>,
    held: Record,
    heard: Update,
    source: Source,
) {
    let reason = precedence(held, heard.record);
    paper::merge(node, Rule::IncarnationFirstMerge, Some(held), heard, source, reason);
}

/// Overrides [`paper::on_update_about_itself`]: a node refutes any Suspect, Confirm or Left that is not
/// about an earlier incarnation.
pub fn on_update_about_itself(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    let (held, heard) = (node.own_record(), update.record);
    let cause = match heard.state {
        State::Alive => Ignored::Harmless,
        _ if heard.incarnation < held.incarnation => Ignored::OldNews,
        _ => return node.refute(Rule::IncarnationFirstRefute, update),
    };
    node.decide(Rule::IncarnationFirstRefute, Decision::IgnoredAboutItself { held, heard, cause });
}
