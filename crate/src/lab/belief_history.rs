//! What the running nodes have believed of every member, so that any of them can be watched later.

use crate::model::{NodeId, Record};
use crate::sim::World;
use crate::sim::fast::{CalendarQueue, PackedTables};

type LabWorld = World<CalendarQueue, PackedTables>;

/// How many running nodes hold a member Alive, Suspect, Confirm and Left, and have no row for it.
pub type Beliefs = [u32; 5];

/// The same without Alive, which is the rest. It is all zeros for most members.
type Counts = [u32; 4];

/// A member that every running node has always held Alive has no entry.
const NO_ENTRY: u32 = u32::MAX;

/// Samples of a cluster, delta-encoded: each stores only the members whose counts have changed.
pub(super) struct BeliefHistory {
    samples: Vec<BeliefSample>,
    /// Each member's index in `entries`.
    indices: Vec<u32>,
    entries: Vec<Entry>,
    /// The bytes allocated since the last sample.
    new_bytes: usize,
}

struct BeliefSample {
    period: u32,
    running: u32,
    /// By the member's index in `BeliefHistory::entries`.
    changes: Box<[(u32, Counts)]>,
}

struct Entry {
    member: NodeId,
    now: Counts,
    last_sampled: Counts,
}

/// A row's index in [`Counts`], unless it is Alive.
fn column(row: Option<Record>) -> Option<usize> {
    row.map_or(Some(3), |record| (record.state as usize).checked_sub(1))
}

impl BeliefHistory {
    /// The beliefs of a world at tick 0.
    pub fn new(world: &LabWorld) -> Self {
        let setup = world.setup();
        let indices = vec![NO_ENTRY; setup.size as usize];
        let mut history = Self { samples: Vec::new(), indices, entries: Vec::new(), new_bytes: 0 };
        let outside = setup.outside.nodes();
        for &member in outside {
            history.add(member, None, (setup.size as usize - outside.len()) as i32);
        }
        history
    }

    /// Counts a row so many times more.
    #[inline]
    fn add(&mut self, member: NodeId, row: Option<Record>, times: i32) {
        let Some(column) = column(row) else { return };
        let index = &mut self.indices[member.index()];
        if *index == NO_ENTRY {
            *index = self.entries.len() as u32;
            self.entries.push(Entry { member, now: [0; 4], last_sampled: [0; 4] });
            self.new_bytes += size_of::<Entry>();
        }
        let count = &mut self.entries[*index as usize].now[column];
        *count = count.strict_add_signed(times);
    }

    /// A running node's row has changed.
    #[inline]
    pub fn on_change(&mut self, member: NodeId, was: Option<Record>, record: Option<Record>) {
        self.add(member, was, -1);
        self.add(member, record, 1);
    }

    /// Starts to count what a node believes.
    pub fn include(&mut self, world: &LabWorld, node: NodeId) {
        world.members().for_each(|member| self.add(member, world.record(node, member), 1));
    }

    /// Stops counting what a node believes.
    pub fn exclude(&mut self, world: &LabWorld, node: NodeId) {
        for Entry { member, now, .. } in &mut self.entries {
            if let Some(column) = column(world.record(node, *member)) {
                now[column] -= 1;
            }
        }
    }

    /// Samples the beliefs at the start of a period, and gives the bytes used since the last sample.
    pub fn sample(&mut self, period: u32, running: u32) -> usize {
        let mut changes = Vec::new();
        for (index, Entry { now, last_sampled, .. }) in (0..).zip(&mut self.entries) {
            if std::mem::replace(last_sampled, *now) != *now {
                changes.push((index, *now));
            }
        }
        let bytes = size_of_val(&changes[..]) + std::mem::take(&mut self.new_bytes);
        self.samples.push(BeliefSample { period, running, changes: changes.into() });
        bytes
    }

    /// Each sample's period, and the beliefs about the member then.
    pub fn time_series(&self, member: NodeId) -> Vec<(u32, Beliefs)> {
        let (index, mut counts) = (self.indices[member.index()], [0; 4]);
        let beliefs = |BeliefSample { period, running, changes }: &BeliefSample| {
            if let Ok(change) = changes.binary_search_by_key(&index, |change| change.0) {
                counts = changes[change].1;
            }
            let [suspect, confirmed, left, unknown] = counts;
            (*period, [running - counts.iter().sum::<u32>(), suspect, confirmed, left, unknown])
        };
        self.samples.iter().map(beliefs).collect()
    }
}
