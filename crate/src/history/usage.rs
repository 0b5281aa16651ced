//! The time and memory that a lesson may take, so that any file opens or is refused quickly.
//!
//! Both are counted and never measured, so that a file gets the same answer on every machine.

use crate::model::NodeId;
use crate::phrase;
use crate::sim::{Move, TraceEvent, World};
use crate::wording::Phrase;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

/// What some part of a lesson takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Its time, in units of about a nanosecond in a browser.
    pub work: u64,
    /// The memory that it keeps.
    pub bytes: u64,
}

impl Usage {
    /// The most that a lesson may take, with all its endings and branches.
    pub const LIMIT: Self = Self { work: 1_400_000_000, bytes: 144 << 20 };
    /// A viewer's moves stop a little sooner, so that the file that they are saved in opens too.
    pub const VIEWER_LIMIT: Self = Self { work: 1_300_000_000, bytes: 128 << 20 };
    /// The most memory of one moment. Drawing it takes a few copies.
    pub const WORLD_BYTES: usize = 28 << 20;

    /// Making and keeping a copy of so many bytes.
    pub fn of_copy(bytes: usize) -> Self {
        Self { work: bytes as u64 / 2, bytes: bytes as u64 }
    }

    /// Reading and keeping a move or a claim.
    pub fn of_text(text: &str) -> Self {
        let length = text.len() as u64;
        Self { work: 2000 + 150 * length, bytes: 128 + 2 * length }
    }

    /// Refuses more than a limit, and says of what.
    pub fn check(self, limit: Self) -> Result<(), Phrase> {
        match (self.work > limit.work, self.bytes > limit.bytes) {
            (false, false) => Ok(()),
            (true, _) => Err(phrase!(error["work-limit"])),
            (_, true) => Err(phrase!(error["memory-limit"])),
        }
    }
}

/// The work of one thing that happened.
#[inline(always)]
pub fn event_work(event: &TraceEvent) -> u64 {
    match event {
        TraceEvent::Sent(packet) => 420 + 6 * packet.message.updates.len() as u64,
        TraceEvent::Changed { .. } => 150,
        TraceEvent::Fired(_) => 200,
        _ => 20,
    }
}

/// The work of an event at a node, beyond its trace events: the node searches and sorts its lists,
/// and a long queue no longer fits the processor's cache.
pub fn node_work(world: &World, node: NodeId) -> u64 {
    (world.host(node).node.heap_bytes() / 32 + (world.queue().len() / 16).min(1000)) as u64
}

/// The work of a move, beyond its events.
pub fn move_work(mv: &Move, world: &World) -> u64 {
    let pending = world.queue().len() as u64;
    let size = u64::from(world.setup().size);
    300 + 10 * size
        + match mv {
            Move::Put(..) => 1200 * pending,
            Move::Pause(_) | Move::Resume(_) => 150 * pending,
            Move::Fire(_) | Move::Crash(_) | Move::Leave(_) => 20 * pending,
            Move::Partition(one, other) => 400 * (one.len() * other.len()) as u64,
            Move::Rounds(_) => 150 * size,
            _ => 0,
        }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { work: self.work + other.work, bytes: self.bytes + other.bytes }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// What is left, which is never less than nothing.
impl Sub for Usage {
    type Output = Self;

    fn sub(self, used: Self) -> Self {
        let (work, bytes) =
            (self.work.saturating_sub(used.work), self.bytes.saturating_sub(used.bytes));
        Self { work, bytes }
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
