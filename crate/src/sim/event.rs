//! Events, the queue that holds them, and the trace events that tell what came of them.

use super::Status;
use crate::detectors::{AnyDecision, AnyPayload, AnyTimer};
use crate::keyword::keywords;
use crate::model::{Cargo, Effect, NodeId, Record, Tick, Updates};

/// What a packet holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    /// What it says.
    pub payload: AnyPayload,
    /// The updates that it carries.
    pub updates: Updates,
}

impl Message {
    /// The modelled size of a packet that carries no update.
    pub const HEADER_BYTES: u32 = 40;
    /// The modelled size of a record or a counter.
    pub const UPDATE_BYTES: u32 = 12;

    /// Whether its updates are heartbeat counters rather than records.
    pub fn has_counters(&self) -> bool {
        self.payload.about().cargo == Cargo::Counters
    }

    /// Its modelled size.
    pub fn bytes(&self) -> u32 {
        Self::HEADER_BYTES + Self::UPDATE_BYTES * self.updates.len() as u32
    }
}

/// A message on its way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Packet {
    /// Its number, from 1 in the order sent.
    pub id: u64,
    /// Its sender.
    pub from: NodeId,
    /// Its receiver.
    pub to: NodeId,
    /// When it, or its original, left the sender.
    pub sent: Tick,
    /// Whether the network made it from another packet.
    pub copy: bool,
    /// What it says.
    pub message: Message,
}

/// A timer that a node has set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeTimer {
    /// Whose it is.
    pub node: NodeId,
    /// What it is for.
    pub timer: AnyTimer,
}

/// Something that is due to happen at one node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A packet arrives.
    Packet(Packet),
    /// A timer fires.
    Timer(NodeTimer),
}

impl Event {
    /// Where it happens.
    pub fn node(&self) -> NodeId {
        match self {
            Event::Packet(packet) => packet.to,
            Event::Timer(timer) => timer.node,
        }
    }

    /// Whether one node knows that it is pending. With `None`, the viewer knows of them all.
    pub fn is_known_to(&self, eyes: Option<NodeId>) -> bool {
        eyes.is_none_or(|node| matches!(self, Event::Timer(timer) if timer.node == node))
    }
}

/// Pending events. They leave by due tick; within a tick, packets by number, then timers as set.
pub trait Queue {
    /// Whether the way from this queue to a rule and back is one function: faster, and larger.
    const INLINED: bool = false;

    /// Adds a packet.
    fn push_packet(&mut self, due: Tick, packet: Packet);
    /// Adds a timer.
    fn push_timer(&mut self, due: Tick, timer: NodeTimer);
    /// Takes the first event, with its due tick, if that is no later than `limit`.
    fn pop(&mut self, limit: Tick) -> Option<(Tick, Event)>;
    /// Drops a node's timers.
    fn forget_timers(&mut self, node: NodeId);
}

keywords! {
    /// How a packet was lost.
    pub enum Loss {
        /// By the setup's chance of loss.
        Chance = "chance",
        /// On a cut link.
        Cut = "cut",
        /// By a move.
        Dropped = "dropped",
        /// It reached a crashed node.
        Crashed = "crashed",
        /// It reached a node that is outside the group.
        Outside = "outside",
    }
}

/// One thing that happened. It borrows its packet, except in a stored trace.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Traced<P> {
    /// A node sent a packet, or the network copied one.
    Sent(P),
    /// A packet was lost.
    Lost(P, Loss),
    /// A packet reached a running node.
    Arrived(P),
    /// A timer fired.
    Fired(NodeTimer),
    /// A node decided something, by the rule of this name.
    Decided { node: NodeId, rule: &'static str, decision: AnyDecision },
    /// A row of an observer's table changed.
    Changed { observer: NodeId, member: NodeId, was: Option<Record>, record: Option<Record> },
    /// A node crashed, paused, left or began to run again.
    Became(NodeId, Status),
}

/// One thing that is happening.
pub type TraceEvent<'a> = Traced<&'a Packet>;

impl<P> Traced<P> {
    /// The same, with its packet held in another way.
    pub fn map<'a, Q>(&'a self, hold: impl FnOnce(&'a P) -> Q) -> Traced<Q> {
        match *self {
            Self::Sent(ref packet) => Traced::Sent(hold(packet)),
            Self::Lost(ref packet, loss) => Traced::Lost(hold(packet), loss),
            Self::Arrived(ref packet) => Traced::Arrived(hold(packet)),
            Self::Fired(timer) => Traced::Fired(timer),
            Self::Decided { node, rule, decision } => Traced::Decided { node, rule, decision },
            Self::Changed { observer, member, was, record } => {
                Traced::Changed { observer, member, was, record }
            }
            Self::Became(node, status) => Traced::Became(node, status),
        }
    }
}

impl TraceEvent<'_> {
    /// The node that knows of it. Only the viewer knows what the network does.
    pub fn witness(&self) -> Option<NodeId> {
        match *self {
            Self::Sent(packet) => (!packet.copy).then_some(packet.from),
            Self::Lost(..) => None,
            Self::Arrived(packet) => Some(packet.to),
            Self::Fired(NodeTimer { node, .. })
            | Self::Decided { node, .. }
            | Self::Became(node, _) => Some(node),
            Self::Changed { observer, .. } => Some(observer),
        }
    }

    /// If it is a decision: whose, and what it amounts to.
    #[inline(always)]
    pub fn effect(&self) -> Option<(NodeId, Effect)> {
        let Self::Decided { node, decision, .. } = self else { return None };
        Some((*node, decision.effect()))
    }
}

/// Something that watches a run.
pub trait Observer {
    /// Takes note of one thing.
    fn note(&mut self, now: Tick, event: TraceEvent);
}

/// Nobody is watching: the trace events compile to nothing.
impl Observer for () {
    #[inline]
    fn note(&mut self, _: Tick, _: TraceEvent) {}
}

/// Any closure as one type of observer, so that the world is compiled once for them all.
pub type DynObserver<'a> = &'a mut dyn FnMut(Tick, TraceEvent);

impl<F: FnMut(Tick, TraceEvent)> Observer for F {
    #[inline]
    fn note(&mut self, now: Tick, event: TraceEvent) {
        self(now, event);
    }
}
