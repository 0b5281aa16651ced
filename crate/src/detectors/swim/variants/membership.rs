//! Joining and leaving. The paper mentions both (§3.2) and leaves the details open. Each rule here
//! closes a hole that the simpler choice would leave.

use super::sync;
use crate::detectors::swim::context::Stream;
use crate::detectors::swim::{Decision, Ignored, Message, NodeContext, Reason, Rule, Source};
use crate::detectors::swim::{SwimEnv, Timer, paper};
use crate::model::State::{Alive, Left};
use crate::model::{NodeId, Record, Update};

/// A newcomer sends its introducer its own record, and again every period until it is answered.
pub fn ask_to_join(node: &mut NodeContext<impl SwimEnv>, again: bool) {
    let Some(via) = node.state.extras().and_then(|it| it.introducer) else {
        return node.decide(Rule::Join, Decision::AlreadyJoined);
    };
    node.decide(Rule::Join, Decision::AskedToJoin { via, again });
    node.send(via, Message::Join, [Update::new(node.id(), node.own_record())].into());
    node.set_timer(node.env.period(), Timer::JoinTimeout);
}

/// The introducer has merged that record like any update, and answers with its whole table.
pub fn on_join_request(node: &mut NodeContext<impl SwimEnv>, newcomer: NodeId) {
    node.decide(Rule::Introduce, Decision::Introduced { newcomer });
    sync::send_table(node, newcomer);
}

/// Whether a sync from this node answers a request to join.
pub fn awaits(node: &NodeContext<impl SwimEnv>, sender: NodeId) -> bool {
    node.state.extras().is_some_and(|it| it.introducer == Some(sender))
}

/// The newcomer merges that table. It does not spread the rows about others, which are old news.
pub fn on_welcome(node: &mut NodeContext<impl SwimEnv>, via: NodeId, table: &[Update]) {
    node.state.extras_mut().introducer = None;
    node.decide(Rule::Welcome, Decision::Welcomed { via });
    for &row in table {
        let held = node.record(row.member);
        node.on_synced(row);
        if row.member != node.id() && node.record(row.member) != held {
            node.state.buffer.remove(row.member);
        }
    }
}

/// Overrides `on_update` for a member that has no row: only an Alive adds one. Otherwise a
/// tombstone would go round for ever, from those that still have it to those that have forgotten it.
pub fn on_update_about_stranger(
    node: &mut NodeContext<impl SwimEnv>,
    heard: Update,
    source: Source,
) {
    let reason = if heard.record.state == Alive { Reason::NewMember } else { Reason::Stranger };
    paper::merge(node, Rule::AddMember, None, heard, source, reason);
}

/// A node that has no row for the sender of a ping, a ping-req or an ack adds it. Otherwise a
/// member that the news of a join has missed would never learn of the newcomer.
pub fn add_sender(node: &mut NodeContext<impl SwimEnv>, sender: NodeId, incarnation: u32) {
    let update = Update::new(sender, Alive.at(incarnation));
    node.decide(Rule::AddSender, Decision::AddedSender { update });
    node.adopt(update);
}

/// A node that leaves cannot wait for its probes to carry the news, so it sends its Left straight to
/// up to R members: at random, or in a script the first.
pub fn leave(node: &mut NodeContext<impl SwimEnv>) {
    let (record, count) = (Left.at(node.own_record().incarnation), node.config.retransmits);
    let is_candidate = |member| node.is_candidate(member);
    let receivers = match node.probes_by_itself() {
        true => node.pick_some(
            node.rng(Stream::Farewell, node.state.rounds_started),
            count,
            is_candidate,
        ),
        false => NodeId::all(node.env.size())
            .filter(|&it| is_candidate(it))
            .take(count as usize)
            .collect(),
    };
    node.decide(Rule::Leave, Decision::Leaving { record, count: receivers.len() });
    for receiver in receivers {
        node.send(receiver, Message::Leave, [Update::new(node.id(), record)].into());
    }
}

/// The paper's precedence, with Left: any Left replaces any other record, and nothing replaces it.
/// The other rulebooks need no addition, because there Left is simply the gravest state.
pub fn precedence(held: Record, heard: Record) -> Reason {
    match (held.state, heard.state) {
        (Left, Left) => Reason::Repeat,
        (Left, _) => Reason::Departed,
        (_, Left) => Reason::LeftOverrides,
        _ => paper::precedence(held, heard),
    }
}

/// Overrides [`paper::on_update`] where either record is a Left.
pub fn on_update(
    node: &mut NodeContext<impl SwimEnv>,
    held: Record,
    heard: Update,
    source: Source,
) {
    paper::merge(node, Rule::MergeLeft, Some(held), heard, source, precedence(held, heard.record));
}

/// Overrides [`paper::on_update_about_itself`] where either record is a Left: it is as final as a Confirm.
pub fn on_update_about_itself(node: &mut NodeContext<impl SwimEnv>, update: Update) {
    let (held, heard) = (node.own_record(), update.record);
    if held.state.is_removed() {
        node.decide(
            Rule::OwnLeft,
            Decision::IgnoredAboutItself { held, heard, cause: Ignored::Removed },
        );
    } else {
        node.decide(Rule::OwnLeft, Decision::AcceptedRemoval { heard });
        node.adopt(update);
    }
}

/// `forget_after`: another member's tombstone is deleted once it has stayed for so long.
pub fn on_forget_timer(node: &mut NodeContext<impl SwimEnv>, member: NodeId, record: Record) {
    let deleted = node.record(member) == Some(record);
    node.decide(Rule::Forget, Decision::ForgetDue { member, record, deleted });
    if deleted {
        node.env.set_record(member, None);
        node.state.buffer.remove(member);
    }
}
