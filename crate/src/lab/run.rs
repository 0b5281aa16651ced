//! One run of the real nodes on the lab's storage, within a memory limit.

use super::Plan;
use super::plan::Overdue;
use super::watch::Watch;
use crate::model::{Command, NodeId, Tick, Update};
use crate::sim::fast::{CalendarQueue, PackedTables};
use crate::sim::{Cuts, Host, Move, Setup, World};
use std::ops::Range;
use std::sync::Arc;

/// What one written row may add besides: a buffer entry, a deadline and a timer, with spare room.
const ROW_BYTES: u64 = 160;
/// One event adds a few bytes a node at most, so memory is checked every this many ÷ n events.
const CHECK_SPAN: u32 = 1 << 20;
const SLICE: u32 = 256;

/// What has stopped a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The plan's `memory`.
    Memory,
    /// The time that the plan was given.
    Time,
}

/// A world on the lab's storage, and the moves that would bring a lesson to the same state.
pub struct Run {
    pub(super) world: World<CalendarQueue, PackedTables>,
    moves: Vec<Move>,
    limit: u64,
    overdue: Option<Overdue>,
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
    pub(super) fn least_bytes(setup: &Setup) -> u64 {
        let in_flight = u64::from(setup.detector.packets_per_period(setup.size));
        let pending = in_flight * (CalendarQueue::TIMER_BYTES + size_of::<Tick>()) as u64;
        u64::from(setup.size) * (size_of::<Host>() as u64 + pending)
    }

    /// The memory that a run can come to. On a network that never fails a round, there is news of
    /// one member only.
    pub(super) fn most_bytes(setup: &Setup, slow: bool) -> u64 {
        let late = slow || 2 * setup.latency.end() >= setup.period;
        let busy = late || setup.loss > 0.0 || setup.detector.reads_whole_table();
        let size = u64::from(setup.size);
        Self::least_bytes(setup) + size * ROW_BYTES * if busy { size } else { 1 }
    }

    /// A run at tick 0, within the plan's limits.
    pub(super) fn new(setup: Setup, plan: &Plan) -> Self {
        let (queue, tables) = (CalendarQueue::new(&setup), PackedTables::new(&setup));
        let bytes = Self::least_bytes(&setup);
        let world = World::with_storage(Arc::new(setup), queue, tables);
        let weighed = Weight { bytes, ..Weight::default() };
        Self {
            world,
            moves: Vec::new(),
            limit: plan.memory(),
            overdue: plan.overdue.clone(),
            weighed,
        }
    }

    /// The nodes, the network and the clock.
    pub fn world(&self) -> &World<CalendarQueue, PackedTables> {
        &self.world
    }

    /// The events between two looks at the clock, where time is short.
    pub fn slice(&self) -> u64 {
        let setup = self.world.setup();
        let wide = setup.detector.reads_whole_table();
        if wide { (CHECK_SPAN / setup.size).clamp(1, SLICE / 4) } else { SLICE }.into()
    }

    /// What has been done to it.
    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Runs everything that is due before the tick.
    pub(super) fn reach(&mut self, tick: Tick, watch: &mut Watch) -> Result<(), Limit> {
        let Some(overdue) = self.overdue.clone() else {
            return self.head_for(tick, &mut { u64::MAX }, watch);
        };
        while !overdue() {
            let mut events = self.slice();
            self.head_for(tick, &mut events, watch)?;
            if events > 0 {
                return Ok(());
            }
        }
        Err(Limit::Time)
    }

    /// Runs toward the tick, but stops when it has spent the events.
    #[inline(never)]
    pub(super) fn head_for(
        &mut self,
        tick: Tick,
        events: &mut u64,
        watch: &mut Watch,
    ) -> Result<(), Limit> {
        let stride = (CHECK_SPAN / self.world.setup().size).clamp(1, 1024);
        while *events > 0 {
            self.check_memory()?;
            let (batch, mut done) = ((*events).min(stride.into()), 0);
            while done < batch && self.world.step(tick - 1, watch) {
                done += 1;
            }
            *events -= done;
            if done < batch {
                self.world.advance_clock(tick);
                self.moves.pop_if(|last| matches!(last, Move::Reach(_)));
                self.moves.push(Move::Reach(self.world.now()));
                break;
            }
        }
        Ok(())
    }

    /// Crashes a running node.
    pub(super) fn crash(&mut self, node: NodeId) {
        self.world.crash(node, &mut ());
        self.moves.push(Move::Crash(node));
    }

    /// Makes the packets to a node take this many ticks more. 0 ends it.
    pub(super) fn slow(&mut self, node: NodeId, lag: Tick) {
        let lags = &mut self.world.network.lags;
        _ = if lag == 0 { lags.remove(&node) } else { lags.insert(node, lag) };
        self.moves.push(Move::Slow(node, lag));
    }

    /// Cuts these nodes off from the rest, and mends any earlier cut.
    pub(super) fn isolate(&mut self, nodes: Range<u32>) {
        self.world.network.cuts = Cuts::isolating(nodes);
    }

    /// Counts memory that is held beside the run against its limit.
    pub(super) fn reserve(&mut self, bytes: usize) {
        self.limit = self.limit.saturating_sub(bytes as u64);
    }

    /// Makes a node hear an update.
    pub(super) fn tell(&mut self, node: NodeId, update: Update, watch: &mut Watch) {
        _ = self.world.command(node, Command::Tell(update), watch);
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
    fn check_memory(&mut self) -> Result<(), Limit> {
        let (writes, packets) = (self.world.tables().writes(), self.world.network.packets);
        let growth = (writes - self.weighed.writes + packets - self.weighed.packets) * ROW_BYTES;
        if self.counted_bytes() + self.weighed.bytes + growth > self.limit {
            let bytes = self.visited_bytes();
            if self.counted_bytes() + bytes > self.limit - self.limit / 16 {
                return Err(Limit::Memory);
            }
            self.weighed = Weight { bytes, writes, packets };
        }
        Ok(())
    }
}
