//! What a node chose to do, by which rule, and the words for it.

use super::WORDS;
use crate::keyword::keywords;
use crate::model::{self, Effect, NodeId, NodeNames, Tick, Weight};
use crate::phrase;
use crate::wording::Phrase;
use Decision::*;

keywords! {
    /// A rule, with the function that holds it.
    pub enum HeartbeatRule {
        /// `AllToAll::beat` and `Ring::beat`
        Beat = "beat",
        /// `Node::on_heartbeat`
        HearHeartbeat = "hear-heartbeat",
        /// `Node::on_silence`
        RemoveSilent = "remove-silent",
        /// `Ring::announce`
        Announce = "announce",
        /// `Ring::on_verdict`
        HearVerdict = "hear-verdict",
        /// `Gossip::beat`
        Gossip = "gossip",
        /// `Gossip::on_counters`
        MergeCounters = "merge-counters",
        /// `Gossip::forget`
        Forget = "forget",
        /// `Gossip::ask_to_join`
        Join = "join",
        /// `Gossip::on_packet`
        Introduce = "introduce",
    }
}

/// One choice of one node. Deadlines are on its own clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Decision {
    /// Sent this many heartbeats.
    Beat { count: u32 },
    /// Had a heartbeat from a member.
    Heard { member: NodeId, deadline: Tick, restored: bool },
    /// Found that a member's deadline had moved.
    StillHeard { member: NodeId, deadline: Tick },
    /// Found that it had removed a member already.
    AlreadyRemoved { member: NodeId },
    /// Removed a member that had been silent for so many ticks, under gossip at this counter.
    Removed { member: NodeId, silence: Tick, counter: Option<u32> },

    /// Ring: sent its verdict on a member to so many others.
    Announced { member: NodeId, count: u32 },
    /// Ring: had another node's verdict on a member.
    Told { member: NodeId, from: NodeId, alive: bool, changed: bool },

    /// Gossip: raised its own counter, and sent so many counters to so many members.
    Gossiped { own: u32, counters: u32, count: u32 },
    /// Gossip: found that so many of a packet's counters had risen.
    Compared { from: NodeId, risen: u32 },
    /// Gossip: restored a member that it knew, or added one that it did not.
    Revived { member: NodeId, counter: u32, known: bool },
    /// Gossip: deleted a removed member's row, unless that had been restored.
    ForgetDue { member: NodeId, deleted: bool },
    /// Gossip: asked its introducer to take it in, unless that had answered.
    AskedToJoin { via: Option<NodeId> },
    /// Gossip: answered a newcomer.
    Introduced { newcomer: NodeId },
}

impl model::Decision for Decision {
    fn effect(&self) -> Effect {
        match *self {
            Heard { member, restored: changed, .. } | Told { member, changed, .. } => {
                Effect::Judged { member, changed }
            }
            Removed { member, .. }
            | Revived { member, .. }
            | ForgetDue { member, deleted: true } => Effect::Judged { member, changed: true },
            StillHeard { member, .. } | AlreadyRemoved { member } => {
                Effect::DeadlineStale { member }
            }
            ForgetDue { .. } | AskedToJoin { via: None } => Effect::Idle,
            _ => Effect::Other,
        }
    }

    fn weight(&self) -> Weight {
        match (self, self.effect()) {
            (_, Effect::Judged { changed: true, .. }) => Weight::Change,
            (Announced { .. } | AskedToJoin { via: Some(_) } | Introduced { .. }, _) => {
                Weight::Telling
            }
            (Heard { .. } | Told { .. } | Compared { .. }, _) => Weight::Minor,
            _ => Weight::Routine,
        }
    }

    fn explain(&self, node: NodeId, names: &NodeNames) -> Phrase {
        let name = |node| names.name(node);
        let about = |key, member| phrase!(WORDS.why[key], member = name(member));
        let phrase = match *self {
            Beat { count } => phrase!(WORDS.why["beat"], count),
            Heard { member, restored: true, .. } => about("restored", member),
            Heard { member, deadline, .. } => about("heard", member).with("deadline", deadline),
            StillHeard { member, deadline } => {
                about("still-heard", member).with("deadline", deadline)
            }
            AlreadyRemoved { member } => about("already-removed", member),
            Removed { member, silence, counter: None } => {
                about("removed", member).with("silence", silence)
            }
            Removed { member, silence, counter: Some(counter) } => {
                about("not-risen", member).with("silence", silence).with("counter", counter)
            }
            Announced { member, count } => about("announced", member).with("count", count),
            Told { member, from, changed: false, .. } => {
                about("told-again", member).with("from", name(from))
            }
            Told { member, from, alive: true, .. } => {
                about("told-alive", member).with("from", name(from))
            }
            Told { member, from, .. } => about("told-removed", member).with("from", name(from)),
            Gossiped { own, count: 0, .. } => phrase!(WORDS.why["alone"], own),
            Gossiped { own, counters, count } => {
                phrase!(WORDS.why["gossiped"], own, counters, count)
            }
            Compared { from, risen: 0 } => phrase!(WORDS.why["no-news"], from = name(from)),
            Compared { from, risen } => phrase!(WORDS.why["compared"], from = name(from), risen),
            Revived { member, counter, known: true } => {
                about("risen", member).with("counter", counter)
            }
            Revived { member, counter, .. } => about("added", member).with("counter", counter),
            ForgetDue { member, deleted: true } => about("forgot", member),
            ForgetDue { member, .. } => about("not-forgotten", member),
            AskedToJoin { via: Some(via) } => about("join", via),
            AskedToJoin { via: None } => phrase!(WORDS.why["already-joined"]),
            Introduced { newcomer } => about("introduced", newcomer),
        };
        phrase.with("node", name(node))
    }
}
