//! The links on which every packet is lost.

use super::Link;
use crate::model::NodeId;
use litemap::LiteMap;
use std::ops::Range;

/// Cut links, between zones. Each node is a zone of its own, except in a cluster that is too large
/// to list its links: there an island of consecutive nodes is zone 1, and the rest are zone 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cuts {
    links: LiteMap<Link, ()>,
    island: Range<u32>,
}

impl Cuts {
    /// Cuts these nodes off from the rest, both ways. With none, nothing is cut.
    pub fn isolating(island: Range<u32>) -> Self {
        let both_ways =
            [(0, 1), (1, 0)].map(|(from, to)| Link { from: NodeId(from), to: NodeId(to) });
        let mut cuts = Self { links: LiteMap::new(), island };
        if !cuts.island.is_empty() {
            both_ways.into_iter().for_each(|link| cuts.cut(link));
        }
        cuts
    }

    /// The cut links, in order.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link> {
        self.links.as_slice().iter().map(|&(link, ())| link)
    }

    /// Whether nothing is cut.
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub(super) fn cut(&mut self, link: Link) {
        self.links.insert(link, ());
    }

    pub(super) fn heal(&mut self, link: Link) {
        self.links.remove(&link);
    }

    pub(super) fn heal_all(&mut self) {
        self.links.clear();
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
        self.links.contains_key(&Link { from: zone(link.from), to: zone(link.to) })
    }
}
