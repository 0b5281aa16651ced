//! Events, the queue that holds them, and the notes that tell what came of them.

use super::Status;
use crate::keyword::keywords;
use crate::protocol::{Decision, Message, NodeId, Record, Tick, Timer};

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
pub struct Alarm {
    /// Whose it is.
    pub node: NodeId,
    /// What it is for.
    pub timer: Timer,
}

/// Something that is due to happen at one node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A packet arrives.
    Packet(Packet),
    /// A timer fires.
    Alarm(Alarm),
}

impl Event {
    /// Where it happens.
    pub fn node(&self) -> NodeId {
        match self {
            Event::Packet(packet) => packet.to,
            Event::Alarm(alarm) => alarm.node,
        }
    }
}

/// Pending events. They leave by due tick; within a tick, packets by number, then timers as set.
pub trait Queue {
    /// Whether the way from this queue to a rule and back is one function: faster, and larger.
    const INLINED: bool = false;

    /// Adds a packet.
    fn push_packet(&mut self, due: Tick, packet: Packet);
    /// Adds a timer.
    fn push_alarm(&mut self, due: Tick, alarm: Alarm);
    /// Takes the first event, with its due tick, if that is no later than `limit`.
    fn pop(&mut self, limit: Tick) -> Option<(Tick, Event)>;
    /// Drops a node's timers.
    fn forget_alarms(&mut self, node: NodeId);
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
    }
}

/// One thing that happened.
#[derive(Clone, Copy, Debug)]
pub enum Note<'a> {
    /// A node sent a packet, or the network copied one.
    Sent(&'a Packet),
    /// A packet was lost.
    Lost(&'a Packet, Loss),
    /// A packet reached a running node.
    Arrived(&'a Packet),
    /// A timer fired.
    Fired(Alarm),
    /// A node decided something.
    Decided(NodeId, Decision),
    /// A row of an observer's table changed.
    #[allow(missing_docs)]
    Changed { observer: NodeId, member: NodeId, record: Option<Record> },
    /// A node crashed, paused or began to run again.
    Became(NodeId, Status),
}

impl Note<'_> {
    /// The node that knows of it. Only the viewer knows what the network does.
    pub fn witness(&self) -> Option<NodeId> {
        match *self {
            Note::Sent(packet) => (!packet.copy).then_some(packet.from),
            Note::Lost(..) => None,
            Note::Arrived(packet) => Some(packet.to),
            Note::Fired(Alarm { node, .. }) | Note::Decided(node, _) | Note::Became(node, _) => {
                Some(node)
            }
            Note::Changed { observer, .. } => Some(observer),
        }
    }
}

/// Something that watches a run.
pub trait Observer {
    /// Takes one note.
    fn note(&mut self, now: Tick, note: Note);
}

/// Nobody is watching: the notes compile to nothing.
impl Observer for () {
    #[inline]
    fn note(&mut self, _: Tick, _: Note) {}
}

/// Any closure as one type of observer, so that the world is compiled once for them all.
pub type Watcher<'a> = &'a mut dyn FnMut(Tick, Note);

impl<F: FnMut(Tick, Note)> Observer for F {
    #[inline]
    fn note(&mut self, now: Tick, note: Note) {
        self(now, note);
    }
}
