//! Nodes and time, as numbers.

/// A time or a span of time.
#[cfg_attr(target_family = "wasm", tsify::declare)]
pub type Tick = i64;

/// A node, by its place in the setup's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The place, for indexing.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Every node of a cluster of this size.
    pub fn all(size: u32) -> impl Iterator<Item = Self> + Clone {
        (0..size).map(Self)
    }
}
