//! The rulebook `memberlist`: the merge rules of hashicorp/memberlist, in the paper's round.

use super::incarnation_first;
use crate::detectors::swim::{Decision, NodeContext, Reason, Round, Rule, Source, SwimEnv, paper};
use crate::model::State::{Alive, Confirmed, Left, Suspect};
use crate::model::{NodeId, Probe, Record, Update};

/// As under `incarnation-first`, but a Suspect replaces only an Alive, and only an Alive replaces a
/// Confirm or a Left.
pub fn precedence(held: Record, heard: Record) -> Reason {
    let reason = incarnation_first::precedence(held, heard);
    match (held.state, heard.state) {
        (Suspect, Suspect) if reason.wins() => Reason::AlreadySuspect,
        (Confirmed, Suspect | Confirmed | Left) if reason.wins() => Reason::AlreadyConfirmed,
        (Left, Suspect | Confirmed | Left) if reason.wins() => Reason::AlreadyLeft,
        _ => reason,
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
    paper::merge(node, Rule::MemberlistMerge, Some(held), heard, source, reason);
}

/// Overrides [`paper::on_update_about_itself`]: a node also refutes an Alive that is newer than its
/// own, which can only be left over from before a restart.
pub fn on_update_about_itself(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    if update.record.state == Alive && update.record.incarnation > node.own_record().incarnation {
        node.refute(Rule::MemberlistRefute, update);
    } else {
        incarnation_first::on_update_about_itself(node, update);
    }
}

/// A Confirm that comes in a sync counts only as a Suspect.
pub fn downgrade_confirm(node: &mut NodeContext<impl SwimEnv>, heard: Update) -> Update {
    if heard.record.state != Confirmed {
        return heard;
    }
    node.decide(Rule::MemberlistSync, Decision::ConfirmDowngraded { heard });
    Update { record: Suspect.at(heard.record.incarnation), ..heard }
}

/// Overrides [`paper::may_help`]: suspects are not asked.
pub fn may_help(node: &NodeContext<impl SwimEnv>, probe: Probe, member: NodeId) -> bool {
    paper::may_help(node, probe, member)
        && node.record(member).is_some_and(|held| held.state == Alive)
}

/// Overrides [`paper::judge_target`]: a failed round accuses the incarnation that it set out to probe.
pub fn judge_target(node: &mut NodeContext<impl SwimEnv>, round: &Round) {
    let target = round.probe.target;
    if !round.answered && node.record(target).is_some() {
        node.on_update(node.accusation(target, round.first_incarnation), Source::OwnProbe);
    }
}
