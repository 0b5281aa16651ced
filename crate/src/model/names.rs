//! The names of a lesson's nodes.

use super::{NodeId, Probe};
use crate::input::typing::fold;
use crate::input::unknown;
use crate::wording::Phrase;

/// The nodes' names, in the setup's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeNames {
    names: Vec<String>,
    folded: Vec<String>,
}

impl NodeNames {
    /// Nodes with these names.
    pub fn new(names: Vec<String>) -> Self {
        Self { folded: names.iter().map(|name| fold(name)).collect(), names }
    }

    /// Nodes named A to Z, then AA, AB and so on.
    pub fn lettered(size: u32) -> Self {
        fn letters(place: u32) -> String {
            let before = (place / 26).checked_sub(1).map(letters).unwrap_or_default();
            format!("{before}{}", char::from(b'A' + (place % 26) as u8))
        }
        Self::new((0..size).map(letters).collect())
    }

    /// Every name.
    pub fn all(&self) -> &[String] {
        &self.names
    }

    /// One node's name.
    pub fn name(&self, node: NodeId) -> &str {
        &self.names[node.index()]
    }

    /// The node with this name, however it is typed.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        let name = fold(name);
        self.folded.iter().position(|known| *known == name).map(|place| NodeId(place as u32))
    }

    /// The node with this name, or why there is none.
    pub fn node(&self, name: &str) -> Result<NodeId, Phrase> {
        self.find(name).ok_or_else(|| unknown("node", name, self.names.iter().map(String::as_str)))
    }

    /// A probe identity, as `(A,1,B)`.
    pub fn probe(&self, probe: Probe) -> String {
        format!("({},{},{})", self.name(probe.origin), probe.round, self.name(probe.target))
    }
}
