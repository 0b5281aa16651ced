//! A live cluster: it runs in slices, takes faults while it runs, and paints one pixel a node.

use super::belief_history::BeliefHistory;
use super::experiments::cluster::{DISTURBED, FALSE_REMOVALS, LOAD, PACKETS, PERIODS, REMOVED_BY};
use super::measurements::TOTAL;
use super::observer::{LabObserver, Observation};
use super::parameter::int_parameter;
use super::trial::FIRST;
use super::{Measurements, Plan, Simulation, StopReason};
use crate::input::Problem;
use crate::model::settings::PerNode;
use crate::model::{NodeId, State, Tick};
use crate::sim::fast::SPILLED;
use std::ops::Range;

/// Beliefs are sampled every period, or this many times in a longer run.
const MAX_SAMPLES: u32 = 1000;
/// The memory that every node needs for each node that is partitioned off: healing the partition
/// releases all of that node's suspicions at once.
const CUT_BYTES: u64 = 1600;
/// The memory of one table row. A node never stores more than one for each member.
const ROW_BYTES: u64 = 64;
/// One crash changes the load by about a hundredth in a cluster of this size.
const NODES_PER_CRASH: usize = 250;

/// What a node's pixel shows. The first three are also the states that it can believe.
#[derive(Clone, Copy)]
enum PixelState {
    Alive,
    Suspect,
    Confirmed,
    /// Alive, at a higher incarnation than at first.
    Refuted,
    /// The node itself has crashed.
    Crashed,
}

/// A cluster whose rounds start spread evenly over one period.
pub struct Cluster {
    plan: Plan,
    run: Simulation,
    crashed: Vec<bool>,
    /// The tick of each crash.
    crashes: Vec<Tick>,
    /// The Confirms that nodes have adopted about other nodes that were running.
    false_removals: u64,
    watched: NodeId,
    /// Whether a node has ever been slowed or cut off.
    disturbed: bool,
    history: BeliefHistory,
    next_sample: u32,
    stopped: Option<StopReason>,
}

impl Cluster {
    /// The cluster of a `cluster` plan, at tick 0. It watches the first node.
    pub fn new(plan: &Plan) -> Self {
        let mut setup = plan.setup.clone();
        let (size, period) = (Tick::from(setup.size), setup.period);
        setup.round_offsets = PerNode((0..size).map(|place| place * period / size).collect());
        Self {
            plan: plan.clone(),
            run: Simulation::new(setup, plan),
            crashed: vec![false; size as usize],
            crashes: Vec::new(),
            false_removals: 0,
            watched: FIRST,
            disturbed: false,
            history: BeliefHistory::default(),
            next_sample: 0,
            stopped: None,
        }
    }

    /// The run so far.
    pub fn run(&self) -> &Simulation {
        &self.run
    }

    /// The clock.
    pub fn now(&self) -> Tick {
        self.run.world.now()
    }

    /// The tick at which the plan's periods are over.
    pub fn end(&self) -> Tick {
        self.plan.end()
    }

    /// Runs toward the tick or the end, but returns once it has used up the event budget.
    /// How a run is sliced never changes it.
    pub fn advance(&mut self, tick: Tick, events: &mut u64) -> Result<(), StopReason> {
        let (tick, period) = (tick.min(self.end()), self.plan.setup.period);
        let crash = Tick::from(self.plan.int("crash_after")) * period;
        while self.stopped.is_none() && *events > 0 && self.now() < tick {
            let sample = Tick::from(self.next_sample) * period;
            let crash = if self.has_crashed(FIRST) { Tick::MAX } else { crash };
            if self.now() == sample {
                let running = (self.crashed.len() - self.crashes.len()) as u32;
                let bytes = self.history.sample(&self.run.world, self.next_sample, running);
                self.run.reserve(bytes);
                self.next_sample += self.plan.int("periods").div_ceil(MAX_SAMPLES);
            } else if self.now() == crash {
                self.crash(FIRST);
            } else {
                self.stopped = self.run_events(tick.min(sample).min(crash), events).err();
            }
        }
        self.stopped.map_or(Ok(()), Err)
    }

    fn run_events(&mut self, tick: Tick, events: &mut u64) -> Result<(), StopReason> {
        let mut count = |_, event| {
            if let Observation::Changed { observer, member, record } = event
                && record.state == State::Confirmed
            {
                self.false_removals +=
                    u64::from(observer != member && !self.crashed[member.index()]);
            }
        };
        self.run.run_events(tick, events, &mut LabObserver::changes(&mut count))
    }

    /// The member that the picture and the plot are about.
    pub fn watched(&self) -> NodeId {
        self.watched
    }

    /// Watches the node with this number, counted from 0.
    pub fn watch(&mut self, number: &str) -> Result<NodeId, Problem> {
        self.watched = NodeId(int_parameter("node", 0, self.plan.setup.size - 1, 0).read(number)?);
        Ok(self.watched)
    }

    /// Whether a node has crashed.
    pub fn has_crashed(&self, node: NodeId) -> bool {
        self.crashed[node.index()]
    }

    /// Crashes a node, unless it has crashed already.
    pub fn crash(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.crashed[node.index()], true) {
            self.crashes.push(self.now());
            self.run.crash(node);
            self.history.exclude(&self.run.world, node);
        }
    }

    /// Makes the packets to a node take this many ticks more. 0 ends it.
    pub fn slow(&mut self, node: NodeId, lag: Tick) {
        self.disturbed |= lag > 0;
        self.run.slow(node, lag);
    }

    /// The nodes up to the watched one, or the last so many of them as half the memory allows.
    /// Every node stores a row for each node across a partition, so a large cluster can lose few.
    pub fn cuttable(&self) -> Range<u32> {
        let (size, end) = (self.plan.setup.size, self.watched.0 + 1);
        let share = self.plan.memory() / 2 / u64::from(size);
        let most = if u64::from(size) * ROW_BYTES <= share {
            size - 1
        } else {
            (share / CUT_BYTES) as u32
        };
        end.saturating_sub(most.max(1))..end
    }

    /// Cuts these nodes off from the rest. An empty range heals the partition.
    pub fn partition(&mut self, nodes: Range<u32>) {
        self.disturbed |= !nodes.is_empty();
        self.run.isolate(nodes);
    }

    /// How many nodes are cut off.
    pub fn island(&self) -> u32 {
        self.run.world.network.cuts.island().len() as u32
    }

    /// What a node believes of the member.
    #[inline(never)]
    fn pixel_state(&self, node: NodeId, member: NodeId) -> PixelState {
        let world = self.run.world();
        match world.record(node, member) {
            Some(record) if record == world.setup().first_record(member) => PixelState::Alive,
            Some(record) if record.state == State::Alive => PixelState::Refuted,
            Some(record) if record.state == State::Suspect => PixelState::Suspect,
            _ => PixelState::Confirmed,
        }
    }

    /// Passes each node's pixel state to `visit`, in order, and counts them. Equal rows are read only once.
    #[inline(always)]
    fn scan(&self, member: NodeId, mut visit: impl FnMut(usize, PixelState)) -> [u32; 5] {
        let tables = self.run.world().tables();
        let (mut known, mut counts) = ([None; 256], [0; 5]);
        for (node, &crashed) in self.crashed.iter().enumerate() {
            let byte = tables.byte(NodeId(node as u32), member);
            let pixel_state = match known[usize::from(byte)] {
                _ if crashed => PixelState::Crashed,
                Some(pixel_state) if byte != SPILLED => pixel_state,
                _ => {
                    *known[usize::from(byte)].insert(self.pixel_state(NodeId(node as u32), member))
                }
            };
            counts[pixel_state as usize] += 1;
            visit(node, pixel_state);
        }
        counts
    }

    /// How many running nodes hold the member Alive, Suspect and Confirm.
    pub fn beliefs(&self, member: NodeId) -> [u32; 3] {
        let [alive, suspect, confirmed, refuted, _] = self.scan(member, |_, _| {});
        [alive + refuted, suspect, confirmed]
    }

    /// Paints one RGBA pixel a node, and counts each colour. The colours, as `0xRRGGBB`, are for a
    /// node that holds the watched one Alive, Suspect, Confirm or Alive again, and for a crashed one.
    pub fn paint(&self, colours: [u32; 5], pixels: &mut [u8]) -> [u32; 5] {
        let rgba = colours.map(|colour| ((colour << 8) | 0xff).to_be_bytes());
        let pixels = pixels.as_chunks_mut().0;
        self.scan(self.watched, |node, pixel_state| pixels[node] = rgba[pixel_state as usize])
    }

    /// What the run has measured so far.
    pub fn measurements(&self) -> Measurements {
        let mut measurements = Measurements::default();
        (measurements.trials, measurements.stopped) =
            ((self.now() == self.end()).into(), self.stopped);
        self.report_metrics(|metric, bin, x, y| measurements.add((0, metric, bin), 0, x, y));
        measurements
    }

    /// Passes each measurement to `record`: its metric, its bin, a numerator and a denominator.
    pub(super) fn report_metrics(&self, mut record: impl FnMut(u8, u32, u64, u64)) {
        let time_series = self.history.time_series(&self.run.world, self.watched);
        for state in 0..3 {
            for (period, counts) in &time_series {
                let running = counts.iter().sum::<u32>();
                record(state, *period, counts[usize::from(state)].into(), running.into());
            }
        }
        let (setup, now) = (&self.plan.setup, self.now());
        let (packets, period) = (self.run.world.network.packets, setup.period as u64);
        let down: Tick = self.crashes.iter().map(|crash| now - crash).sum();
        record(LOAD, TOTAL, packets * period, (Tick::from(setup.size) * now - down) as u64);
        record(PACKETS, TOTAL, packets, 1);
        let removed_by = self.beliefs(FIRST)[State::Confirmed as usize];
        let crashed = self.has_crashed(FIRST);
        record(REMOVED_BY, TOTAL, if crashed { removed_by.into() } else { 0 }, 1);
        record(FALSE_REMOVALS, TOTAL, self.false_removals, 1);
        record(PERIODS, TOTAL, now as u64, period);
        let many_crashed = self.crashes.len() * NODES_PER_CRASH > self.crashed.len();
        record(DISTURBED, TOTAL, (self.disturbed || many_crashed).into(), 1);
    }
}
