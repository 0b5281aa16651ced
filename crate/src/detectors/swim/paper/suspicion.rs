//! Suspicion (§4.2): which news wins, how long a suspect has, and how it clears its name.

use crate::detectors::swim::state::Suspicion;
use crate::detectors::swim::{Decision, Expiry, Ignored, NodeContext, Reason, Rule, Source};
use crate::detectors::swim::{SwimEnv, Timer};
use crate::model::State::{Alive, Confirmed, Suspect};
use crate::model::{NodeId, Record, Update};
use std::cmp::Ordering::{Equal, Greater, Less};

/// §4.2: a Confirm overrides everything, for good. Otherwise the higher incarnation wins, and at
/// the same incarnation a Suspect overrides an Alive.
pub fn precedence(held: Record, heard: Record) -> Reason {
    match (held.state, heard.state, heard.incarnation.cmp(&held.incarnation)) {
        (Confirmed, Confirmed, _) => Reason::Repeat,
        (Confirmed, _, _) => Reason::Tombstone,
        (_, Confirmed, _) => Reason::ConfirmOverrides,
        (_, _, Greater) => Reason::Newer,
        (_, _, Less) => Reason::Older,
        (Alive, Suspect, Equal) => Reason::Graver,
        (Suspect, Alive, Equal) => Reason::Milder,
        (_, _, Equal) => Reason::Repeat,
    }
}

/// §4.2: an update about another member is judged against the record that is held.
pub fn on_update(
    node: &mut NodeContext<impl SwimEnv>,
    held: Record,
    heard: Update,
    source: Source,
) {
    merge(node, Rule::Merge, Some(held), heard, source, precedence(held, heard.record));
}

/// §4.2: an update that wins is adopted. One that loses changes nothing, not even a deadline.
pub fn merge(
    node: &mut NodeContext<impl SwimEnv>,
    rule: Rule,
    held: Option<Record>,
    heard: Update,
    source: Source,
    reason: Reason,
) {
    node.decide(rule, Decision::Merged { held, heard, source, reason });
    if reason.wins() {
        node.adopt(heard);
    }
}

/// §4.2: an adopted update replaces the record, and the node starts to spread it.
pub fn adopt(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    node.env.set_record(update.member, Some(update.record));
    node.state.buffer.put(update);
    node.state.suspicions.take(|old| old.member == update.member);
    if update.record.state == Suspect {
        start_suspicion(node, update);
    }
}

/// §4.2: each node that suspects a member gives it a deadline, on the node's own clock.
pub fn start_suspicion(node: &mut NodeContext<impl SwimEnv>, suspect: Update) {
    let (member, wait) = (suspect.member, node.suspicion_timeout());
    let deadline = node.env.clock() + wait;
    node.state.suspicions.push(Suspicion::new(suspect, deadline));
    node.decide(Rule::SetDeadline, Decision::DeadlineSet { member, deadline, wait });
    node.set_timer(wait, Timer::Suspicion(member, suspect.record.incarnation));
}

/// §4.2: a member that is still suspected at its deadline is confirmed as failed.
pub fn on_suspicion_timeout(
    node: &mut NodeContext<impl SwimEnv>,
    member: NodeId,
    incarnation: u32,
) {
    let (held, expiry) = (node.record(member), expiry(node, member, incarnation));
    node.decide(Rule::Confirm, Decision::Expired { member, incarnation, held, expiry });
    if expiry == Expiry::Confirms {
        node.adopt(Update::new(member, Confirmed.at(incarnation)));
    }
}

/// §4.2: a timer matters only while the record is the very Suspect that it was set for.
pub fn expiry(node: &NodeContext<impl SwimEnv>, member: NodeId, incarnation: u32) -> Expiry {
    let is_due = |held: &Suspicion| held.deadline <= node.env.clock();
    match node.record(member) {
        None => Expiry::Deleted,
        Some(held) if held != Suspect.at(incarnation) => Expiry::Replaced,
        Some(_) if node.state.suspicion(member).is_some_and(is_due) => Expiry::Confirms,
        Some(_) => Expiry::Postponed,
    }
}

/// §4.2: a node that is suspected in its present incarnation refutes that. A Confirm is final, even
/// for the node that it is about.
pub fn on_update_about_itself(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    let (held, heard) = (node.own_record(), update.record);
    let cause = match (held.state, heard.state, heard.incarnation.cmp(&held.incarnation)) {
        (Confirmed, _, _) => Ignored::Removed,
        (_, Suspect, Less) => Ignored::OldNews,
        (_, Suspect, Greater) => Ignored::FutureIncarnation,
        (_, Suspect, Equal) => return node.refute(Rule::Refute, update),
        (_, Confirmed, _) => {
            node.decide(Rule::Refute, Decision::AcceptedRemoval { heard });
            return node.adopt(update);
        }
        _ => Ignored::Harmless,
    };
    node.decide(Rule::Refute, Decision::IgnoredAboutItself { held, heard, cause });
}

/// §4.2: to refute, a node raises its own incarnation, and spreads that it is Alive.
pub fn refute(node: &mut NodeContext<impl SwimEnv>, rule: Rule, accusation: Update) {
    let (held, heard) = (node.own_record(), accusation.record);
    let raised = node.next_incarnation(held, heard);
    node.decide(rule, Decision::Refuted { held, heard, raised });
    node.adopt(Update::new(node.id(), Alive.at(raised)));
}

/// §4.2: only the node itself raises its incarnation, by one.
pub fn next_incarnation(own: Record) -> u32 {
    own.incarnation + 1
}
