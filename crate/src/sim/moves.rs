//! Everything that a user can do to a run.

use crate::keyword::keywords;
use crate::model::{NodeId, Rounds, Tick, TimerKind, Update};

/// One direction between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    /// The sending end.
    pub from: NodeId,
    /// The receiving end.
    pub to: NodeId,
}

/// A packet in flight, as a move names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PacketRef {
    /// `#7`
    Number(u64),
    /// `ack C->A`: the lowest-numbered such packet.
    First(&'static str, Link),
}

/// A timer, as a move names it: the first that matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimerRef {
    /// Its kind.
    pub kind: &'static TimerKind,
    /// Whose it is.
    pub node: NodeId,
    /// Whom it is about, if that is to be matched.
    pub member: Option<NodeId>,
    /// When it is due, if that is to be matched.
    pub due: Option<Tick>,
}

/// A pending event, as a move names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventRef {
    /// A packet.
    Packet(PacketRef),
    /// A timer.
    Timer(TimerRef),
}

keywords! {
    /// Which side of an event another is put on.
    pub enum Place {
        /// Just ahead of it.
        Before = "before",
        /// Just behind it.
        After = "after",
    }
}

/// A move, with its spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// `probe A B [via C D]`
    Probe(Link, Vec<NodeId>),
    /// `step [3]`: run the next events.
    Step(u32),
    /// `until 12`: run everything due up to and including the tick.
    Until(Tick),
    /// `reach 12`: the same, but leave what is due at the tick.
    Reach(Tick),
    /// `deliver PACKET`
    Deliver(PacketRef),
    /// `drop PACKET`
    Drop(PacketRef),
    /// `delay PACKET to 30`
    Delay(PacketRef, Tick),
    /// `duplicate PACKET [to 30]`
    Duplicate(PacketRef, Option<Tick>),
    /// `fire suspicion C B`
    Fire(TimerRef),
    /// `put EVENT before EVENT`: change the running order, and run nothing.
    Put(EventRef, Place, EventRef),
    /// `rounds shuffled`
    Rounds(Rounds),
    /// `crash B`
    Crash(NodeId),
    /// `restart B [as 3]`
    Restart(NodeId, u32),
    /// `join E via A [as 3]`
    Join(Link, u32),
    /// `leave B`
    Leave(NodeId),
    /// `pause B`
    Pause(NodeId),
    /// `resume B`
    Resume(NodeId),
    /// `cut A->B`
    Cut(Link),
    /// `heal A->B`
    Heal(Link),
    /// `heal all`
    HealAll,
    /// `partition A B from C D`
    Partition(Vec<NodeId>, Vec<NodeId>),
    /// `slow A by 5`
    Slow(NodeId, Tick),
    /// `sync A->B`
    Sync(Link),
    /// `tell A B suspect 3 [from C]`
    Tell(NodeId, Update),
}
