//! The links on which every packet is lost.

use super::Link;
use crate::model::NodeId;
use std::collections::BTreeSet;
use std::ops::Range;

/// Cut links, between zones. Each node is a zone of its own, except in a cluster that is too large
/// to list its links: there an island of consecutive nodes is zone 1, and the rest are zone 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cuts {
    /// The cut links.
    pub links: BTreeSet<Link>,
    island: Range<u32>,
}

impl Cuts {
    /// Cuts these nodes off from the rest, both ways. With none, nothing is cut.
    pub fn isolating(island: Range<u32>) -> Self {
        let both_ways =
            [(0, 1), (1, 0)].map(|(from, to)| Link { from: NodeId(from), to: NodeId(to) });
        // Collecting into a set would add a sorting routine to the wasm.
        let mut links = BTreeSet::new();
        links.extend(both_ways.into_iter().filter(|_| !island.is_empty()));
        Self { links, island }
    }

    /// The nodes of the island.
    pub fn island(&self) -> Range<u32> {
        self.island.clone()
    }

    /// Whether packets on this link are lost.
    pub fn contains(&self, link: Link) -> bool {
        let zone = |node: NodeId| match self.island.is_empty() {
            true => node,
            false => NodeId(self.island.contains(&node.0).into()),
        };
        self.links.contains(&Link { from: zone(link.from), to: zone(link.to) })
    }
}
