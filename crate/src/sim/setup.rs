//! Everything that is fixed before a run starts.

use crate::protocol::{Config, NodeId, Record, Rounds, State, Tick};
use litemap::LiteMap;
use std::ops::RangeInclusive;

/// A cluster and its network. With a list of moves, it determines a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The protocol's parameters.
    pub config: Config,
    /// The ticks that a packet takes.
    pub latency: RangeInclusive<Tick>,
    /// The chance that a packet is lost.
    pub loss: f64,
    /// How rounds start at first.
    pub rounds: Rounds,
    /// When each node's first automatic round starts. Empty means 0 for all.
    pub round_offsets: Vec<Tick>,
    /// How far each node's clock is ahead. Empty means 0 for all.
    pub clock_offsets: Vec<Tick>,
    /// The incarnations that every table starts with, where they are not 0.
    pub incarnations: LiteMap<NodeId, u32>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            config: Config::default(),
            latency: 1..=1,
            loss: 0.0,
            rounds: Rounds::Scripted,
            round_offsets: Vec::new(),
            clock_offsets: Vec::new(),
            incarnations: LiteMap::new(),
        }
    }
}

impl Setup {
    /// A member's row in the table that every node starts with.
    #[inline(always)]
    pub fn first_record(&self, member: NodeId) -> Record {
        State::Alive.at(if self.incarnations.is_empty() {
            0
        } else {
            self.first_incarnation(member)
        })
    }

    #[cold]
    fn first_incarnation(&self, member: NodeId) -> u32 {
        self.incarnations.get(&member).copied().unwrap_or(0)
    }

    /// When a node's first automatic round starts.
    pub fn round_offset(&self, node: NodeId) -> Tick {
        self.round_offsets.get(node.index()).copied().unwrap_or(0)
    }

    /// What a node's clock reads at this tick.
    #[inline(always)]
    pub fn clock(&self, node: NodeId, now: Tick) -> Tick {
        now + self.clock_offsets.get(node.index()).copied().unwrap_or(0)
    }
}
