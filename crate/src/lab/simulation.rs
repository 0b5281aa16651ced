//! One simulation of the real nodes on the fast storage, within a memory limit.

use super::Plan;
use super::observer::LabObserver;
use super::plan::DeadlineCheck;
use crate::model::{Command, NodeId, Tick, Update};
use crate::sim::fast::{CalendarQueue, PackedTables};
use crate::sim::{Cuts, Host, Link, Move, Setup, World};
use std::ops::Range;
use std::sync::Arc;

/// What one written row may add besides: a buffer entry, a deadline and a timer, with spare room.
const ROW_BYTES: u64 = 160;
/// One event adds a few bytes a node at most, so memory is checked every this many ÷ n events.
const CHECK_SPAN: u32 = 1 << 20;
const SLICE: u32 = 256;

/// Why a simulation stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// The plan's `memory`.
    Memory,
    /// The plan's wall-clock deadline.
    Time,
}

/// A world on the fast storage, and the moves that would bring a lesson to the same state.
pub struct Simulation {
    pub(super) world: World<CalendarQueue, PackedTables>,
    moves: Vec<Move>,
    limit: u64,
    is_overdue: Option<DeadlineCheck>,
    last_sample: MemorySample,
}

/// The memory of the nodes and the queue when it was last measured, and the counters then.
#[derive(Default)]
struct MemorySample {
    bytes: u64,
    writes: u64,
    packets: u64,
}

impl Simulation {
    /// The memory that this many nodes need before anything happens.
    pub(super) fn min_bytes(setup: &Setup) -> u64 {
        let timers = u64::from(setup.detector.timers_per_node(setup.size));
        let pending = timers * (CalendarQueue::TIMER_BYTES + size_of::<Tick>()) as u64;
        u64::from(setup.size) * (size_of::<Host>() as u64 + pending)
    }

    /// An upper estimate of its memory. On a network where no probe fails, only one member's rows
    /// ever change.
    pub(super) fn max_bytes(setup: &Setup, slow: bool) -> u64 {
        let late = slow || 2 * setup.latency.end() >= setup.period;
        let busy = late || setup.loss > 0.0 || setup.detector.reads_whole_table();
        let size = u64::from(setup.size);
        Self::min_bytes(setup) + size * ROW_BYTES * if busy { size } else { 1 }
    }

    /// A run at tick 0, within the plan's limits.
    pub(super) fn new(setup: Setup, plan: &Plan) -> Self {
        let (queue, tables) = (CalendarQueue::new(&setup), PackedTables::new(&setup));
        let bytes = Self::min_bytes(&setup);
        let world = World::with_storage(Arc::new(setup), queue, tables);
        let last_sample = MemorySample { bytes, ..MemorySample::default() };
        Self {
            world,
            moves: Vec::new(),
            limit: plan.memory(),
            is_overdue: plan.is_overdue.clone(),
            last_sample,
        }
    }

    /// The nodes, the network and the clock.
    pub fn world(&self) -> &World<CalendarQueue, PackedTables> {
        &self.world
    }

    /// How many events to run between two checks of the deadline.
    pub fn slice(&self) -> u64 {
        let setup = self.world.setup();
        let wide = setup.detector.reads_whole_table();
        if wide { (CHECK_SPAN / setup.size).clamp(1, SLICE / 4) } else { SLICE }.into()
    }

    /// The moves applied so far.
    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Runs everything that is due before the tick.
    pub(super) fn run_until(
        &mut self,
        tick: Tick,
        observer: &mut LabObserver,
    ) -> Result<(), StopReason> {
        let Some(is_overdue) = self.is_overdue.clone() else {
            return self.run_events(tick, &mut { u64::MAX }, observer);
        };
        while !is_overdue() {
            let mut events = self.slice();
            self.run_events(tick, &mut events, observer)?;
            if events > 0 {
                return Ok(());
            }
        }
        Err(StopReason::Time)
    }

    /// The same, with nothing measured.
    pub(super) fn skip_until(&mut self, tick: Tick) -> Result<(), StopReason> {
        self.run_until(tick, &mut LabObserver::changes(&mut |_, _| {}))
    }

    /// Runs toward the tick, but stops when it has used up the event budget.
    #[inline(never)]
    pub(super) fn run_events(
        &mut self,
        tick: Tick,
        events: &mut u64,
        observer: &mut LabObserver,
    ) -> Result<(), StopReason> {
        let stride = (CHECK_SPAN / self.world.setup().size).clamp(1, 1024);
        while *events > 0 {
            self.check_memory()?;
            let (batch, mut done) = ((*events).min(stride.into()), 0);
            while done < batch && self.world.step(tick - 1, observer) {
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

    /// Starts a node that is outside or has crashed, and lets it join through an introducer.
    pub(super) fn join(&mut self, node: NodeId, via: NodeId, observer: &mut LabObserver) {
        self.world.join(node, via, 0, observer);
        self.moves.push(Move::Join(Link { from: node, to: via }, 0));
    }

    /// Makes a running node leave.
    pub(super) fn leave(&mut self, node: NodeId, observer: &mut LabObserver) {
        self.world.leave(node, observer);
        self.moves.push(Move::Leave(node));
    }

    /// Makes the packets to a node take this many ticks more. 0 ends it.
    pub(super) fn slow(&mut self, node: NodeId, lag: Tick) {
        let lags = &mut self.world.network.lags;
        _ = if lag == 0 { lags.remove(&node) } else { lags.insert(node, lag) };
        self.moves.push(Move::Slow(node, lag));
    }

    /// Cuts these nodes off from the rest, and heals any earlier partition.
    pub(super) fn isolate(&mut self, nodes: Range<u32>) {
        self.world.network.cuts = Cuts::isolating(nodes);
    }

    /// Counts memory that is held beside the run against its limit.
    pub(super) fn reserve(&mut self, bytes: usize) {
        self.limit = self.limit.saturating_sub(bytes as u64);
    }

    /// Injects an update at a node.
    pub(super) fn tell(&mut self, node: NodeId, update: Update, observer: &mut LabObserver) {
        _ = self.world.command(node, Command::Tell(update), observer);
        self.moves.push(Move::Tell(node, update));
    }

    fn tracked_bytes(&self) -> u64 {
        self.world.tables().bytes() as u64 + self.world.queue().cargo_bytes() as u64
    }

    fn measured_bytes(&self) -> u64 {
        let of_node = |id| (size_of::<Host>() + self.world.host(id).node.heap_bytes()) as u64;
        self.world.members().map(of_node).sum::<u64>() + self.world.queue().event_bytes() as u64
    }

    /// Measures every node, which is O(n), only when worst-case growth since the last sample would
    /// pass the limit. It stops a sixteenth below the limit, so that such samples stay rare.
    #[inline]
    fn check_memory(&mut self) -> Result<(), StopReason> {
        let (writes, packets) = (self.world.tables().writes(), self.world.network.packets);
        let growth =
            (writes - self.last_sample.writes + packets - self.last_sample.packets) * ROW_BYTES;
        if self.tracked_bytes() + self.last_sample.bytes + growth > self.limit {
            let bytes = self.measured_bytes();
            if self.tracked_bytes() + bytes > self.limit - self.limit / 16 {
                return Err(StopReason::Memory);
            }
            self.last_sample = MemorySample { bytes, writes, packets };
        }
        Ok(())
    }
}
