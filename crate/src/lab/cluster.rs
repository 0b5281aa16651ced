//! A live cluster: it runs in slices, can be harmed while it runs, and paints one pixel a node.

use super::experiments::cluster::{FALSE_REMOVALS, LOAD, PACKETS, PERIODS, REMOVED_BY};
use super::parameter::knob;
use super::tally::WHOLE;
use super::trial::FIRST;
use super::{OutOfMemory, Plan, Report, Run, Tally};
use crate::lesson::Problem;
use crate::lesson::problem::MOST_NUMBER;
use crate::protocol::{NodeId, State, Tick};
use crate::sim::{Note, Observer};
use crate::wording::Lang;

/// The beliefs about the first node are noted every period, or this many times in a longer run.
const MOST_LOOKS: u32 = 1000;

/// Colours, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Palette {
    /// The node holds the member Alive, as it did at first.
    pub alive: u32,
    /// It holds the member Alive at a higher incarnation.
    pub refuted: u32,
    /// It holds the member Suspect.
    pub suspect: u32,
    /// It has removed the member.
    pub confirmed: u32,
    /// The node itself has crashed.
    pub crashed: u32,
}

/// A cluster whose rounds start spread evenly over one period.
pub struct Cluster {
    plan: Plan,
    run: Run,
    removals: Removals,
    /// The tick of each crash.
    crashes: Vec<Tick>,
    /// The beliefs about the first node at the start of some periods.
    looks: Vec<(u32, [u32; 3])>,
    stopped: bool,
}

/// Counts the Confirms that nodes adopt about other nodes that are running.
struct Removals {
    crashed: Vec<bool>,
    false_ones: u64,
}

impl Observer for Removals {
    #[inline(always)]
    fn note(&mut self, _: Tick, note: Note) {
        if let Note::Changed { observer, member, record: Some(record) } = note
            && record.state == State::Confirmed
        {
            self.false_ones += u64::from(observer != member && !self.crashed[member.index()]);
        }
    }
}

impl Cluster {
    /// The cluster of a `cluster` plan, at tick 0.
    pub fn new(plan: &Plan) -> Self {
        let mut setup = plan.setup.clone();
        let (size, period) = (Tick::from(setup.config.size), setup.config.period);
        setup.round_offsets = (0..size).map(|place| place * period / size).collect();
        Self {
            plan: plan.clone(),
            run: Run::new(setup, plan.memory()),
            removals: Removals { crashed: vec![false; size as usize], false_ones: 0 },
            crashes: Vec::new(),
            looks: Vec::new(),
            stopped: false,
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

    /// Runs toward the tick or the end, but returns once it has run about this many events.
    /// How a run is sliced never changes it.
    pub fn advance(&mut self, tick: Tick, mut events: u64) -> Result<(), OutOfMemory> {
        let (tick, period) = (tick.min(self.end()), self.plan.setup.config.period);
        let every = self.plan.knob("periods").div_ceil(MOST_LOOKS);
        let crash = Tick::from(self.plan.knob("crash_after")) * period;
        while !self.stopped && events > 0 && self.now() < tick {
            let look = self.looks.len() as u32 * every;
            let crash_to_come = !self.removals.crashed[FIRST.index()];
            if self.now() == Tick::from(look) * period {
                self.looks.push((look, self.beliefs(FIRST)));
            } else if crash_to_come && self.now() == crash {
                self.stop(FIRST);
            } else {
                let next = tick.min(Tick::from(look) * period);
                let next = if crash_to_come { next.min(crash) } else { next };
                self.stopped = self.run.head_for(next, &mut events, &mut self.removals).is_err();
            }
        }
        if self.stopped { Err(OutOfMemory) } else { Ok(()) }
    }

    /// The node with this number, from 0.
    pub fn node(&self, number: u32) -> Result<NodeId, Problem> {
        knob("node", 0, self.plan.setup.config.size - 1, 0).check(number).map(NodeId)
    }

    /// Crashes a node, unless it has crashed already.
    pub fn crash(&mut self, number: u32) -> Result<(), Problem> {
        self.node(number).map(|node| self.stop(node))
    }

    fn stop(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.removals.crashed[node.index()], true) {
            self.crashes.push(self.now());
            self.run.crash(node);
        }
    }

    /// Makes the packets to a node take this many ticks more. 0 ends it.
    pub fn slow(&mut self, number: u32, lag: u32) -> Result<(), Problem> {
        let lag = knob("lag", 0, MOST_NUMBER as u32, 0).check(lag)?;
        self.node(number).map(|node| self.run.slow(node, lag.into()))
    }

    /// Cuts this many of the first nodes off from the rest. 0 mends the partition.
    pub fn partition(&mut self, nodes: u32) -> Result<(), Problem> {
        let island = knob("partition", 0, self.plan.setup.config.size - 1, 0).check(nodes)?;
        self.run.world.network.island = island;
        Ok(())
    }

    /// How many running nodes hold the member Alive, Suspect and Confirm.
    pub fn beliefs(&self, member: NodeId) -> [u32; 3] {
        let world = self.run.world();
        let mut counts = [0; 3];
        for node in world.members().filter(|node| !self.removals.crashed[node.index()]) {
            let state = world.record(node, member).map_or(State::Confirmed, |row| row.state);
            counts[state as usize] += 1;
        }
        counts
    }

    /// Colours one RGBA pixel a node, in order, by what that node believes of the member.
    pub fn paint(&self, member: NodeId, palette: Palette, pixels: &mut [u8]) {
        let world = self.run.world();
        let first = world.setup().first_record(member);
        for (node, pixel) in world.members().zip(pixels.as_chunks_mut().0) {
            let colour = match world.record(node, member) {
                _ if self.removals.crashed[node.index()] => palette.crashed,
                Some(record) if record == first => palette.alive,
                Some(record) if record.state == State::Alive => palette.refuted,
                Some(record) if record.state == State::Suspect => palette.suspect,
                _ => palette.confirmed,
            };
            *pixel = ((colour << 8) | 0xff).to_be_bytes();
        }
    }

    /// What the run has shown so far.
    pub fn report(&self, lang: Lang) -> Report {
        let mut tally = Tally::default();
        (tally.trials, tally.stopped) = ((self.now() == self.end()).into(), self.stopped);
        self.measure(|measure, bin, x, y| tally.add((0, measure, bin), 0, x, y));
        self.plan.report(&tally, lang)
    }

    /// Hands over each measurement: its measure, its bin, and so many in so many.
    pub(super) fn measure(&self, mut record: impl FnMut(u8, u32, u64, u64)) {
        for state in 0..3 {
            for (period, counts) in &self.looks {
                let running = counts.iter().sum::<u32>();
                record(state, *period, counts[usize::from(state)].into(), running.into());
            }
        }
        let (config, now) = (&self.plan.setup.config, self.now());
        let (packets, period) = (self.run.world.network.packets, config.period as u64);
        let down: Tick = self.crashes.iter().map(|crash| now - crash).sum();
        record(LOAD, WHOLE, packets * period, (Tick::from(config.size) * now - down) as u64);
        record(PACKETS, WHOLE, packets, 1);
        let removed_by = self.beliefs(FIRST)[State::Confirmed as usize];
        let crashed = self.removals.crashed[FIRST.index()];
        record(REMOVED_BY, WHOLE, if crashed { removed_by.into() } else { 0 }, 1);
        record(FALSE_REMOVALS, WHOLE, self.removals.false_ones, 1);
        record(PERIODS, WHOLE, now as u64, period);
    }
}
