//! The trait that a failure detector implements, and the environment that its nodes run in.

use super::settings::Settings;
use super::{Command, Decision, Node, NodeId, PacketKind, Payload, Record, Rejection, Rounds};
use super::{Tick, Timer, TimerKind, Update, Updates};
use crate::keyword::Keyword;
use crate::wording::{Catalogue, Phrase};

/// A membership protocol. The type that implements it holds the protocol's setup keys.
///
/// Each handler runs one node on one input, and may touch nothing but `node` and `env`. The
/// explorer relies on that.
pub trait Detector: Settings + Default + 'static {
    /// Its names and words.
    const ABOUT: &'static About;
    /// The ways that it can merge two records, for the merge bench.
    const MERGE_RULES: &'static [MergeRule<Self::Decision>] = &[];

    /// One node's memory.
    type Node: Node;
    /// What its packets say.
    type Payload: Payload;
    /// Its timers.
    type Timer: Timer;
    /// Its nodes' choices.
    type Decision: Decision;
    /// The rules that make them.
    type Rule: Keyword;

    /// The run begins, with the node in the group. The node's first period starts `offset` ticks from now.
    fn on_start(&self, node: &mut Self::Node, env: &mut impl Env<Self>, offset: Tick);

    /// A packet has arrived.
    fn on_packet(
        &self,
        node: &mut Self::Node,
        env: &mut impl Env<Self>,
        from: NodeId,
        payload: Self::Payload,
        updates: &[Update],
    );

    /// A timer has fired.
    fn on_timer(&self, node: &mut Self::Node, env: &mut impl Env<Self>, timer: Self::Timer);

    /// The node starts again after a crash, at this incarnation. It has the first table, or an
    /// empty one if it has ever joined.
    fn on_restart(&self, node: &mut Self::Node, env: &mut impl Env<Self>, incarnation: u32);

    /// The node has crashed. It should lose its work in progress; the rest stays to be looked at.
    fn on_crash(&self, _node: &mut Self::Node) {}

    /// The node joins through an introducer, with an empty table. It is called only if
    /// [`About::commands`] lists `join`.
    fn on_join(
        &self,
        _node: &mut Self::Node,
        _env: &mut impl Env<Self>,
        _via: NodeId,
        _incarnation: u32,
    ) {
    }

    /// The node says goodbye. It is then outside, with no table and no timers. It is called only
    /// if [`About::commands`] lists `leave`.
    fn on_leave(&self, _node: &mut Self::Node, _env: &mut impl Env<Self>) {}

    /// The script gives one of [`About::commands`]. A rejected one must change nothing.
    fn on_command(
        &self,
        _node: &mut Self::Node,
        _env: &mut impl Env<Self>,
        _command: Command,
    ) -> Result<(), Rejection> {
        Ok(())
    }

    /// A hint for speed: the three commonest waits of its timers. The lab's queue is fastest for
    /// these, and right for any.
    fn usual_waits(&self, period: Tick) -> [Tick; 3];

    /// The ticks that a member has, once it is silent or suspected, before a node removes it.
    fn removal_timeout(&self, size: u32, period: Tick) -> Tick;

    /// How many packets a node sends in a period, when nothing fails. The lab shows it as the theory.
    fn packets_per_period(&self, size: u32) -> u32;

    /// How many timers a node has pending, when nothing fails.
    fn timers_per_node(&self, size: u32) -> u32;

    /// Whether a routine event can take time in proportion to the number of nodes.
    fn reads_whole_table(&self) -> bool {
        true
    }

    /// Refuses keys that make no sense together.
    fn check(&self, _period: Tick) -> Result<(), Invalid> {
        Ok(())
    }

    /// Drops the values that a change of another key has made meaningless.
    fn drop_invalid_values(&mut self) {}

    /// Its name on screen.
    fn title(&self) -> &'static str {
        Self::ABOUT.name
    }

    /// The deliberate mistakes that are switched on, each with what it does.
    fn flaws(&self) -> Vec<(&'static str, Phrase)> {
        Vec::new()
    }

    /// How its probe rounds start at first, if it has any.
    fn rounds(&self) -> Option<Rounds> {
        None
    }

    /// How often a node sends each update, if it counts that.
    fn send_budget(&self) -> Option<u32> {
        None
    }

    /// Whether its records have incarnations. If not, every row's is 0, and is not shown.
    fn has_incarnations(&self) -> bool {
        false
    }

    /// Whether its nodes keep a heartbeat counter for each member.
    fn has_counters(&self) -> bool {
        false
    }

    /// Whether its nodes keep a health score.
    fn scores_health(&self) -> bool {
        false
    }

    /// Maps the records that it treats alike to one value.
    fn canonical(&self, record: Record) -> Record {
        record
    }
}

/// A detector's names and words.
#[derive(Debug)]
pub struct About {
    /// The value of the setup key `detector`.
    pub name: &'static str,
    /// Its kinds of packet: [`Payload::KINDS`].
    pub packets: &'static [PacketKind],
    /// Its kinds of timer.
    pub timers: &'static [&'static TimerKind],
    /// The moves that it takes: those of [`Command`], `join`, `leave` and `restart … as`.
    pub commands: &'static [&'static str],
    /// The names of its rules.
    pub rules: &'static [&'static str],
    /// Its sentences.
    pub words: &'static Catalogue,
}

/// One way to merge two records about a member.
pub struct MergeRule<D> {
    /// Its name on screen.
    pub name: &'static str,
    /// What a node that holds this record decides about this update.
    pub merge: fn(Record, Update) -> D,
}

/// Keys that make no sense together.
#[derive(Debug)]
pub struct Invalid {
    /// The keys, the likeliest culprit first.
    pub keys: &'static [&'static str],
    /// What is wrong.
    pub cause: Phrase,
}

/// All that one node knows without being told.
pub trait Local {
    /// Who it is.
    fn id(&self) -> NodeId;
    /// What its own clock reads.
    fn clock(&self) -> Tick;
    /// n: how many nodes there are.
    fn size(&self) -> u32;
    /// T: the protocol period.
    fn period(&self) -> Tick;
    /// The random seed.
    fn seed(&self) -> u64;
    /// How probe rounds start now.
    fn rounds(&self) -> Option<Rounds>;
    /// Whether its table began with a row for every node.
    fn began_complete(&self) -> bool;
    /// Its table's row for a member.
    fn record(&self, member: NodeId) -> Option<Record>;
    /// Replaces or deletes that row.
    fn set_record(&mut self, member: NodeId, record: Option<Record>);
}

/// Where a node's effects go.
pub trait Env<D: Detector>: Local {
    /// Sends a packet.
    fn send(&mut self, to: NodeId, payload: D::Payload, updates: Updates);
    /// Sets a timer, `wait` ticks from now.
    fn set_timer(&mut self, wait: Tick, timer: D::Timer);
    /// Reports a choice and the rule that made it, before its effects.
    fn decide(&mut self, rule: D::Rule, decision: D::Decision);
}
