//! What a node chose to do, by which rule, and the words for it.

use super::WORDS;
use crate::keyword::keywords;
use crate::model::{self, Effect, NodeId, NodeNames, Tick, Weight};
use crate::phrase;
use crate::wording::Phrase;

keywords! {
    /// A rule of `rules.rs`.
    pub enum Rule {
        /// `beat`
        Beat = "beat",
        /// `on_heartbeat`
        Heartbeat = "hear-heartbeat",
        /// `on_silence`
        Timeout = "remove-silent",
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
    /// Removed a member that had been silent for so many ticks.
    Removed { member: NodeId, silence: Tick },
}

impl model::Decision for Decision {
    fn effect(&self) -> Effect {
        match *self {
            Decision::Beat { .. } => Effect::Other,
            Decision::Heard { member, restored, .. } => Effect::Judged { member, changed: restored },
            Decision::StillHeard { member, .. } => Effect::DeadlineStale { member },
            Decision::Removed { member, .. } => Effect::Judged { member, changed: true },
        }
    }

    fn weight(&self) -> Weight {
        match self {
            Decision::Heard { restored: true, .. } | Decision::Removed { .. } => Weight::Change,
            Decision::Heard { .. } => Weight::Minor,
            Decision::Beat { .. } | Decision::StillHeard { .. } => Weight::Routine,
        }
    }

    fn explain(&self, node: NodeId, names: &NodeNames) -> Phrase {
        let about = |key, member| phrase!(WORDS.why[key], member = names.name(member));
        let phrase = match *self {
            Decision::Beat { count } => phrase!(WORDS.why["beat"], count),
            Decision::Heard { member, deadline, restored } => {
                about(if restored { "restored" } else { "heard" }, member).with("deadline", deadline)
            }
            Decision::StillHeard { member, deadline } => about("still-heard", member).with("deadline", deadline),
            Decision::Removed { member, silence } => about("removed", member).with("silence", silence),
        };
        phrase.with("node", names.name(node))
    }
}
