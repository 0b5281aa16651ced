//! A live cluster: it runs in slices, and nodes can join, leave or fail while it runs.

use super::belief_history::BeliefHistory;
use super::experiments::cluster::{DISTURBED, FALSE_REMOVALS, LOAD, PACKETS, PERIODS, REMOVED_BY};
use super::measurements::TOTAL;
use super::observer::{LabEvent, LabObserver};
use super::parameter::int_parameter;
use super::trial::FIRST;
use super::{Measurements, Plan, Simulation, StopReason};
use crate::input::Problem;
use crate::model::settings::PerNode;
use crate::model::{NodeId, State, Tick};
use crate::phrase;
use crate::sim::Status;
use crate::wording::Phrase;
use std::ops::Range;

/// Beliefs are sampled every period, or this many times in a longer run.
const MAX_SAMPLES: u32 = 1000;
/// The memory that every node needs for each node that is partitioned off: healing the partition
/// releases all of that node's suspicions at once.
const CUT_BYTES: u64 = 1600;
/// The memory of one table row. A node never stores more than one for each member.
const ROW_BYTES: u64 = 64;
/// One node more or fewer changes the load by about a hundredth in a cluster of this size.
const NODES_PER_CHANGE: usize = 250;

/// A cluster whose rounds start spread evenly over one period.
pub struct Cluster {
    plan: Plan,
    run: Simulation,
    /// A copy of each node's status, which is quicker to scan than the nodes.
    pub(super) statuses: Vec<Status>,
    /// The tick of each crash, leave and join, and what it added to the number of running nodes.
    changes: Vec<(Tick, i64)>,
    /// The tick at which the first node crashes, until it has come.
    planned_crash: Option<Tick>,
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
        setup.outside = (setup.size - plan.int("outside")..setup.size).map(NodeId).collect();
        let run = Simulation::new(setup, plan);
        Self {
            plan: plan.clone(),
            statuses: run.world.members().map(|node| run.world.host(node).status).collect(),
            changes: Vec::new(),
            planned_crash: Some(Tick::from(plan.int("crash_after")) * period),
            false_removals: 0,
            watched: FIRST,
            disturbed: false,
            history: BeliefHistory::new(&run.world),
            run,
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
        while self.stopped.is_none() && *events > 0 && self.now() < tick {
            let sample = Tick::from(self.next_sample) * period;
            let crash = self.planned_crash.unwrap_or(Tick::MAX);
            if self.now() == sample {
                let added: i64 = self.changes.iter().map(|change| change.1).sum();
                let running = i64::from(self.first_spare().0) + added;
                let bytes = self.history.sample(self.next_sample, running as u32);
                self.run.reserve(bytes);
                self.next_sample += self.plan.int("periods").div_ceil(MAX_SAMPLES);
            } else if self.now() == crash {
                self.planned_crash = None;
                self.crash(FIRST);
            } else {
                self.stopped = self.run_events(tick.min(sample).min(crash), events).err();
            }
        }
        self.stopped.map_or(Ok(()), Err)
    }

    fn run_events(&mut self, tick: Tick, events: &mut u64) -> Result<(), StopReason> {
        let mut count = |_, event| {
            if let LabEvent::Changed { observer, member, was, record } = event {
                self.history.on_change(member, was, record);
                if record.is_some_and(|record| record.state == State::Confirmed) {
                    let is_running = self.statuses[member.index()].is_member();
                    self.false_removals += u64::from(observer != member && is_running);
                }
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

    /// Whether a node is running, has crashed or is outside.
    pub fn status(&self, node: NodeId) -> Status {
        self.statuses[node.index()]
    }

    /// The nodes from this one on started outside.
    pub(super) fn first_spare(&self) -> NodeId {
        NodeId(self.plan.setup.size - self.plan.int("outside"))
    }

    /// The first node that has never been in the group.
    fn next_spare(&self) -> Option<NodeId> {
        let mut spares = (self.first_spare().0..self.plan.setup.size).map(NodeId);
        spares.find(|&node| !self.run.world.host(node).joined)
    }

    /// Whether its detector has the move `join`, or `leave`.
    pub fn allows(&self, command: &str) -> bool {
        self.plan.setup.detector.about().commands.contains(&command)
    }

    /// Crashes a node, if it is running.
    pub fn crash(&mut self, node: NodeId) {
        if self.status(node).is_member() {
            self.history.exclude(&self.run.world, node);
            self.run.crash(node);
            self.record_change(node, -1);
        }
    }

    /// Makes a running node leave.
    pub fn leave(&mut self, node: NodeId) -> Result<(), Phrase> {
        if !self.allows("leave") {
            return Err(phrase!(lab["no-leave"], detector = self.plan.setup.detector.about().name));
        } else if !self.status(node).is_member() {
            return Err(phrase!(lab["not-running"], node = node.0));
        }
        self.history.exclude(&self.run.world, node);
        self.run.leave(node, &mut LabObserver::changes(&mut |_, _| {}));
        self.record_change(node, -1);
        Ok(())
    }

    /// Makes a node that is outside or has crashed join, through the first running node.
    pub fn join(&mut self, node: NodeId) -> Result<(), Phrase> {
        if !self.allows("join") {
            return Err(phrase!(lab["no-join"], detector = self.plan.setup.detector.about().name));
        } else if self.status(node).is_member() {
            return Err(phrase!(lab["running"], node = node.0));
        }
        let introducer = self.run.world.members().find(|&it| self.status(it).is_member());
        let introducer = introducer.ok_or_else(|| phrase!(lab["no-introducer"]))?;
        self.run.join(node, introducer, &mut LabObserver::changes(&mut |_, _| {}));
        self.history.include(&self.run.world, node);
        self.record_change(node, 1);
        Ok(())
    }

    /// Makes the next spare node join, and watches it.
    pub fn add_node(&mut self) -> Result<NodeId, Phrase> {
        let node = self.next_spare().ok_or_else(|| phrase!(lab["no-spare"]))?;
        self.join(node)?;
        self.watched = node;
        Ok(node)
    }

    fn record_change(&mut self, node: NodeId, added: i64) {
        self.statuses[node.index()] = self.run.world.host(node).status;
        self.changes.push((self.now(), added));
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
        let time_series = self.history.time_series(self.watched);
        for state in 0..5 {
            for (period, counts) in &time_series {
                let running = counts.iter().sum::<u32>();
                record(state, *period, counts[usize::from(state)].into(), running.into());
            }
        }
        let (setup, now) = (&self.plan.setup, self.now());
        let (packets, period) = (self.run.world.network.packets, setup.period as u64);
        let added: Tick = self.changes.iter().map(|(tick, added)| added * (now - tick)).sum();
        let node_ticks = Tick::from(self.first_spare().0) * now + added;
        record(LOAD, TOTAL, packets * period, node_ticks as u64);
        record(PACKETS, TOTAL, packets, 1);
        let [_, _, confirmed, left, unknown] = self.beliefs(FIRST);
        let (removed_by, crashed) =
            (confirmed + left + unknown, self.status(FIRST) == Status::Crashed);
        record(REMOVED_BY, TOTAL, if crashed { removed_by.into() } else { 0 }, 1);
        record(FALSE_REMOVALS, TOTAL, self.false_removals, 1);
        record(PERIODS, TOTAL, now as u64, period);
        let many_changes = self.changes.len() * NODES_PER_CHANGE > self.statuses.len();
        record(DISTURBED, TOTAL, (self.disturbed || many_changes).into(), 1);
    }
}
