//! A live cluster: it runs in slices, can be harmed while it runs, and paints one pixel a node.

use super::experiments::cluster::{FALSE_REMOVALS, HARMED, LOAD, PACKETS, PERIODS, REMOVED_BY};
use super::parameter::knob;
use super::tally::WHOLE;
use super::timeline::History;
use super::trial::FIRST;
use super::watch::{Seen, Watch};
use super::{Limit, Plan, Run, Tally};
use crate::input::Problem;
use crate::model::settings::PerNode;
use crate::model::{NodeId, State, Tick};
use crate::sim::fast::SPILLED;
use std::ops::Range;

/// Beliefs are noted every period, or this many times in a longer run.
const MAX_LOOKS: u32 = 1000;
/// A cut makes news for every node: this many bytes for each node that is cut off, since mending
/// the cut lets out all its suspicions at once.
const CUT_BYTES: u64 = 1600;
/// But there is no more news than one row about each member, at this many bytes.
const ROW_BYTES: u64 = 64;
/// One crash changes the load by about a hundredth in a cluster of this size.
const NODES_TO_A_CRASH: usize = 250;

/// What a node's pixel shows. The first three are also the states that it can believe.
#[derive(Clone, Copy)]
enum Shade {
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
    run: Run,
    crashed: Vec<bool>,
    /// The tick of each crash.
    crashes: Vec<Tick>,
    /// The Confirms that nodes have adopted about other nodes that were running.
    false_removals: u64,
    watched: NodeId,
    /// Whether a node has ever been slowed or cut off.
    harmed: bool,
    history: History,
    next_look: u32,
    stopped: Option<Limit>,
}

impl Cluster {
    /// The cluster of a `cluster` plan, at tick 0. It watches the first node.
    pub fn new(plan: &Plan) -> Self {
        let mut setup = plan.setup.clone();
        let (size, period) = (Tick::from(setup.size), setup.period);
        setup.round_offsets = PerNode((0..size).map(|place| place * period / size).collect());
        Self {
            plan: plan.clone(),
            run: Run::new(setup, plan),
            crashed: vec![false; size as usize],
            crashes: Vec::new(),
            false_removals: 0,
            watched: FIRST,
            harmed: false,
            history: History::default(),
            next_look: 0,
            stopped: None,
        }
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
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

    /// Runs toward the tick or the end, but returns once it has spent the events.
    /// How a run is sliced never changes it.
    pub fn advance(&mut self, tick: Tick, events: &mut u64) -> Result<(), Limit> {
        let (tick, period) = (tick.min(self.end()), self.plan.setup.period);
        let crash = Tick::from(self.plan.knob("crash_after")) * period;
        while self.stopped.is_none() && *events > 0 && self.now() < tick {
            let look = Tick::from(self.next_look) * period;
            let crash = if self.has_crashed(FIRST) { Tick::MAX } else { crash };
            if self.now() == look {
                let running = (self.crashed.len() - self.crashes.len()) as u32;
                let bytes = self.history.look(&self.run.world, self.next_look, running);
                self.run.reserve(bytes);
                self.next_look += self.plan.knob("periods").div_ceil(MAX_LOOKS);
            } else if self.now() == crash {
                self.crash(FIRST);
            } else {
                self.stopped = self.head_for(tick.min(look).min(crash), events).err();
            }
        }
        self.stopped.map_or(Ok(()), Err)
    }

    fn head_for(&mut self, tick: Tick, events: &mut u64) -> Result<(), Limit> {
        let mut count = |_, seen| {
            if let Seen::Changed { observer, member, record } = seen
                && record.state == State::Confirmed
            {
                self.false_removals +=
                    u64::from(observer != member && !self.crashed[member.index()]);
            }
        };
        self.run.head_for(tick, events, &mut Watch::changes(&mut count))
    }

    /// The member that the picture and the plot are about.
    pub fn watched(&self) -> NodeId {
        self.watched
    }

    /// Watches the node whose number, from 0, this spells.
    pub fn watch(&mut self, number: &str) -> Result<NodeId, Problem> {
        self.watched = NodeId(knob("node", 0, self.plan.setup.size - 1, 0).read(number)?);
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
            self.history.discount(&self.run.world, node);
        }
    }

    /// Makes the packets to a node take this many ticks more. 0 ends it.
    pub fn slow(&mut self, node: NodeId, lag: Tick) {
        self.harmed |= lag > 0;
        self.run.slow(node, lag);
    }

    /// The nodes up to the watched one, or the last so many of them as half the memory allows.
    /// Everyone hears of each node across a cut, so a large cluster can lose only a few.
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

    /// Cuts these nodes off from the rest. None mends the partition.
    pub fn partition(&mut self, nodes: Range<u32>) {
        self.harmed |= !nodes.is_empty();
        self.run.isolate(nodes);
    }

    /// How many nodes are cut off.
    pub fn island(&self) -> u32 {
        self.run.world.network.cuts.island().len() as u32
    }

    /// What a node believes of the member.
    #[inline(never)]
    fn shade(&self, node: NodeId, member: NodeId) -> Shade {
        let world = self.run.world();
        match world.record(node, member) {
            Some(record) if record == world.setup().first_record(member) => Shade::Alive,
            Some(record) if record.state == State::Alive => Shade::Refuted,
            Some(record) if record.state == State::Suspect => Shade::Suspect,
            _ => Shade::Confirmed,
        }
    }

    /// Hands over each node's shade, in order, and counts them. Equal rows are read only once.
    #[inline(always)]
    fn scan(&self, member: NodeId, mut see: impl FnMut(usize, Shade)) -> [u32; 5] {
        let tables = self.run.world().tables();
        let (mut known, mut counts) = ([None; 256], [0; 5]);
        for (node, &crashed) in self.crashed.iter().enumerate() {
            let byte = tables.byte(NodeId(node as u32), member);
            let shade = match known[usize::from(byte)] {
                _ if crashed => Shade::Crashed,
                Some(shade) if byte != SPILLED => shade,
                _ => *known[usize::from(byte)].insert(self.shade(NodeId(node as u32), member)),
            };
            counts[shade as usize] += 1;
            see(node, shade);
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
        let inks = colours.map(|colour| ((colour << 8) | 0xff).to_be_bytes());
        let pixels = pixels.as_chunks_mut().0;
        self.scan(self.watched, |node, shade| pixels[node] = inks[shade as usize])
    }

    /// What the run has measured so far.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        (tally.trials, tally.stopped) = ((self.now() == self.end()).into(), self.stopped);
        self.measure(|measure, bin, x, y| tally.add((0, measure, bin), 0, x, y));
        tally
    }

    /// Hands over each measurement: its measure, its bin, and so many in so many.
    pub(super) fn measure(&self, mut record: impl FnMut(u8, u32, u64, u64)) {
        let course = self.history.course(&self.run.world, self.watched);
        for state in 0..3 {
            for (period, counts) in &course {
                let running = counts.iter().sum::<u32>();
                record(state, *period, counts[usize::from(state)].into(), running.into());
            }
        }
        let (setup, now) = (&self.plan.setup, self.now());
        let (packets, period) = (self.run.world.network.packets, setup.period as u64);
        let down: Tick = self.crashes.iter().map(|crash| now - crash).sum();
        record(LOAD, WHOLE, packets * period, (Tick::from(setup.size) * now - down) as u64);
        record(PACKETS, WHOLE, packets, 1);
        let removed_by = self.beliefs(FIRST)[State::Confirmed as usize];
        let crashed = self.has_crashed(FIRST);
        record(REMOVED_BY, WHOLE, if crashed { removed_by.into() } else { 0 }, 1);
        record(FALSE_REMOVALS, WHOLE, self.false_removals, 1);
        record(PERIODS, WHOLE, now as u64, period);
        let thinned = self.crashes.len() * NODES_TO_A_CRASH > self.crashed.len();
        record(HARMED, WHOLE, (self.harmed || thinned).into(), 1);
    }
}
