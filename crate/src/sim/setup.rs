//! Everything that is fixed before a run starts.

use crate::detectors::AnyDetector;
use crate::model::settings::{NodeSet, PerNode, settings};
use crate::model::{NodeId, Record, State, Tick};
use std::ops::RangeInclusive;

settings! {
    /// A cluster and its network. With a list of moves, it determines a run.
    pub struct Setup {
        /// The failure detector.
        detector: AnyDetector = AnyDetector::default(),
        /// T: the ticks in a protocol period.
        period: Tick = 8 => from 1,
        /// The ticks that a packet takes, from 1; or a range such as [1, 3].
        latency: RangeInclusive<Tick> = 1..=1 => from 1,
        /// The chance that a packet is lost, from 0 to 1.
        loss: f64 = 0.0,
        /// The key to every random choice.
        seed: u64 = 0,
        /// When each node's first period starts.
        round_offsets: PerNode = PerNode::default(),
        /// How far each node's clock is ahead.
        clock_offsets: PerNode = PerNode::default() => from i64::MIN,
        /// The incarnations that every table starts with.
        incarnations: PerNode = PerNode::default(),
        /// The nodes that start outside the group.
        outside: NodeSet = NodeSet::default(),
        ;
        /// n: how many nodes there are.
        size: u32 = 3,
    }
}

impl Setup {
    /// Every node, in order.
    pub fn members(&self) -> impl Iterator<Item = NodeId> + Clone + use<> {
        NodeId::all(self.size)
    }

    /// What the group holds about one of its members at the start.
    #[inline(always)]
    pub fn first_record(&self, member: NodeId) -> Record {
        State::Alive.at(self.incarnations.of(member) as u32)
    }

    /// A row of the table that a node starts with. Nodes outside the group have no rows, and
    /// nobody has a row for them.
    #[inline(always)]
    pub fn first_row(&self, observer: NodeId, member: NodeId) -> Option<Record> {
        let outside = self.outside.contains(observer) || self.outside.contains(member);
        (!outside).then(|| self.first_record(member))
    }

    /// The place of a kind of packet among the detector's, if it has that kind.
    pub fn packet_kind(&self, name: &str) -> Option<usize> {
        self.detector.about().packets.iter().position(|kind| kind.name == name)
    }

    /// What a node's clock reads at this tick.
    #[inline(always)]
    pub fn clock(&self, node: NodeId, now: Tick) -> Tick {
        now + self.clock_offsets.of(node)
    }
}
