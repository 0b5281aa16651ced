//! A live cluster: it runs in slices, can be harmed while it runs, and paints one pixel a node.

use super::{OutOfMemory, Run};
use crate::protocol::{Config, NodeId, Rounds, State, Tick};
use crate::sim::{Note, Observer, Setup, Status};

/// The node that the workload crashes.
pub const VICTIM: NodeId = NodeId(0);

/// The benchmark's cluster: a tick is a millisecond, and a packet holds about 1,400 bytes.
pub fn workload(size: u32, loss: f64) -> Setup {
    let config = Config {
        size,
        period: 1000,
        ping_timeout: 300,
        helpers: 3,
        suspicion_timeout: 30_000,
        piggyback_limit: 280,
        retransmits: 15,
        ..Config::default()
    };
    Setup { config, latency: 10..=49, loss, rounds: Rounds::Shuffled, ..Setup::default() }
}

/// A cluster whose rounds start spread evenly over one period.
pub struct Cluster {
    run: Run,
    /// When the first node is to crash, until it has.
    crash_at: Option<Tick>,
    removals: Removals,
}

/// Counts the Confirms that nodes adopt about other nodes that are running.
struct Removals {
    crashed: Vec<bool>,
    false_ones: u64,
}

impl Observer for Removals {
    #[inline]
    fn note(&mut self, _: Tick, note: Note) {
        if let Note::Changed { observer, member, record: Some(record) } = note
            && record.state == State::Confirmed
        {
            self.false_ones += u64::from(observer != member && !self.crashed[member.index()]);
        }
    }
}

impl Cluster {
    /// A cluster at tick 0 that may use this many bytes.
    pub fn new(mut setup: Setup, crash_at: Option<Tick>, memory: u64) -> Self {
        let (size, period) = (Tick::from(setup.config.size), setup.config.period);
        setup.round_offsets = (0..size).map(|place| place * period / size).collect();
        let removals = Removals { crashed: vec![false; size as usize], false_ones: 0 };
        Self { run: Run::new(setup, memory), crash_at, removals }
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Runs toward the tick, but stops after about this many events.
    pub fn head_for(&mut self, tick: Tick, events: u64) -> Result<(), OutOfMemory> {
        if let Some(due) = self.crash_at.filter(|&due| due < tick) {
            self.run.head_for(due, events, &mut self.removals)?;
            if self.run.world.now() < due {
                return Ok(());
            }
            self.crash_at = None;
            self.crash(VICTIM);
        }
        self.run.head_for(tick, events, &mut self.removals)
    }

    /// Crashes a node.
    pub fn crash(&mut self, node: NodeId) {
        self.removals.crashed[node.index()] = true;
        self.run.crash(node);
    }

    /// How many running nodes hold the member Alive, Suspect and Confirm.
    pub fn beliefs(&self, member: NodeId) -> [u32; 3] {
        let world = self.run.world();
        let mut counts = [0; 3];
        for node in world.members().filter(|&node| world.host(node).status != Status::Crashed) {
            let state = world.record(node, member).map_or(State::Confirmed, |row| row.state);
            counts[state as usize] += 1;
        }
        counts
    }

    /// Confirms of running nodes, summed over observers.
    pub fn false_removals(&self) -> u64 {
        self.removals.false_ones
    }
}
