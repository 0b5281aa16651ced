//! One run of the real nodes on the lab's storage, within a memory limit.

use super::{Calendar, PackedTables};
use crate::protocol::{NodeId, Tick, Update};
use crate::sim::{Alarm, Host, Move, Observer, Setup, World};
use std::sync::Arc;

/// What one written row may add besides: a buffer entry, a deadline and a timer, with spare room.
const ROW_BYTES: u64 = 160;
/// One event adds a few bytes a node at most, so memory is checked every this many ÷ n events.
const CHECK_SPAN: u32 = 1 << 20;

/// A run has stopped at its memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory;

/// A world on the lab's storage, and the moves that would bring a lesson to the same state.
pub struct Run {
    pub(super) world: World<Calendar, PackedTables>,
    moves: Vec<Move>,
    limit: u64,
    weighed: Weight,
}

/// The memory of the nodes and the queue when they were last visited.
#[derive(Default)]
struct Weight {
    bytes: u64,
    writes: u64,
    packets: u64,
}

impl Run {
    /// The memory that this many nodes need before anything happens.
    pub(super) fn least_bytes(size: u32) -> u64 {
        u64::from(size) * (size_of::<Host>() + 2 * size_of::<Alarm>() + size_of::<Tick>()) as u64
    }

    /// A run at tick 0 that may use this many bytes.
    pub fn new(setup: Setup, limit: u64) -> Self {
        let (queue, tables) = (Calendar::new(&setup), PackedTables::new(&setup));
        let bytes = Self::least_bytes(setup.config.size);
        let world = World::with_storage(Arc::new(setup), queue, tables);
        Self { world, moves: Vec::new(), limit, weighed: Weight { bytes, ..Weight::default() } }
    }

    /// The nodes, the network and the clock.
    pub fn world(&self) -> &World<Calendar, PackedTables> {
        &self.world
    }

    /// What has been done to it.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Runs everything that is due before the tick.
    pub fn reach(&mut self, tick: Tick, observer: &mut impl Observer) -> Result<(), OutOfMemory> {
        self.head_for(tick, &mut { u64::MAX }, observer)
    }

    /// Runs toward the tick, but stops when it has spent about this many events.
    pub fn head_for(
        &mut self,
        tick: Tick,
        events: &mut u64,
        observer: &mut impl Observer,
    ) -> Result<(), OutOfMemory> {
        let stride = (CHECK_SPAN / self.world.setup().config.size).clamp(1, 1024);
        while *events > 0 {
            self.check_memory()?;
            *events = events.saturating_sub(stride.into());
            if !(0..stride).all(|_| self.world.step(tick - 1, observer)) {
                self.world.advance_clock(tick);
                self.moves.pop_if(|last| matches!(last, Move::Reach(_)));
                self.moves.push(Move::Reach(self.world.now()));
                break;
            }
        }
        Ok(())
    }

    /// Crashes a running node.
    pub fn crash(&mut self, node: NodeId) {
        self.world.crash(node, &mut ());
        self.moves.push(Move::Crash(node));
    }

    /// Makes the packets to a node take this many ticks more. 0 ends it.
    pub fn slow(&mut self, node: NodeId, lag: Tick) {
        let lags = &mut self.world.network.lags;
        _ = if lag == 0 { lags.remove(&node) } else { lags.insert(node, lag) };
        self.moves.push(Move::Slow(node, lag));
    }

    /// Makes a node hear an update.
    pub fn tell(&mut self, node: NodeId, update: Update, observer: &mut impl Observer) {
        self.world.tell(node, update, observer);
        self.moves.push(Move::Tell(node, update));
    }

    fn counted_bytes(&self) -> u64 {
        self.world.tables().bytes() as u64 + self.world.queue().cargo_bytes() as u64
    }

    fn visited_bytes(&self) -> u64 {
        let of_node = |id| (size_of::<Host>() + self.world.host(id).node.heap_bytes()) as u64;
        self.world.members().map(of_node).sum::<u64>() + self.world.queue().event_bytes() as u64
    }

    /// Visits the nodes only when the worst that can have happened since would pass the limit.
    /// It stops a sixteenth short, so that visits stay rare.
    #[inline]
    fn check_memory(&mut self) -> Result<(), OutOfMemory> {
        let (writes, packets) = (self.world.tables().writes(), self.world.network.packets);
        let growth = (writes - self.weighed.writes + packets - self.weighed.packets) * ROW_BYTES;
        if self.counted_bytes() + self.weighed.bytes + growth > self.limit {
            let bytes = self.visited_bytes();
            if self.counted_bytes() + bytes > self.limit - self.limit / 16 {
                return Err(OutOfMemory);
            }
            self.weighed = Weight { bytes, writes, packets };
        }
        Ok(())
    }
}
