//! The picture of a live cluster: one pixel a node.

use super::Cluster;
use super::belief_history::Beliefs;
use crate::model::{NodeId, State};
use crate::sim::Status;
use crate::sim::fast::SPILLED;

/// How many colours a picture has: one for each [`PixelState`].
pub const COLOURS: usize = 8;

/// What a node believes of the watched one, unless the node is not running.
#[derive(Clone, Copy)]
enum PixelState {
    Alive,
    Suspect,
    Confirmed,
    /// Alive, at a higher incarnation than at first.
    Refuted,
    /// The node itself has crashed.
    Crashed,
    Left,
    /// It has no row for the watched node.
    Unknown,
    /// The node itself is outside the group.
    Outside,
}

impl Cluster {
    /// What a node believes of the member.
    #[inline(never)]
    fn pixel_state(&self, node: NodeId, member: NodeId) -> PixelState {
        let world = self.run().world();
        let Some(record) = world.record(node, member) else { return PixelState::Unknown };
        match record.state {
            State::Alive if record == world.setup().first_record(member) => PixelState::Alive,
            State::Alive => PixelState::Refuted,
            State::Suspect => PixelState::Suspect,
            State::Confirmed => PixelState::Confirmed,
            State::Left => PixelState::Left,
        }
    }

    /// Passes each node's pixel state to `visit`, in order, and counts them. Equal rows are read only once.
    #[inline(always)]
    fn scan(&self, member: NodeId, mut visit: impl FnMut(usize, PixelState)) -> [u32; COLOURS] {
        let (tables, first_spare) = (self.run().world().tables(), self.first_spare().index());
        let (mut cache, mut counts) = ([None; 256], [0; COLOURS]);
        for (index, status) in self.statuses.iter().enumerate() {
            let node = NodeId(index as u32);
            let byte = tables.byte(node, member);
            let state = match (status, cache[usize::from(byte)]) {
                (Status::Crashed, _) => PixelState::Crashed,
                (Status::Outside, _) => PixelState::Outside,
                // A byte does not say all about a spare node's row, which began unknown.
                (_, Some(state)) if byte != SPILLED && index < first_spare => state,
                _ => *cache[usize::from(byte)].insert(self.pixel_state(node, member)),
            };
            counts[state as usize] += 1;
            visit(index, state);
        }
        counts
    }

    /// How many running nodes hold the member Alive, Suspect, Confirm and Left, and have no row for it.
    pub fn beliefs(&self, member: NodeId) -> Beliefs {
        let [alive, suspect, confirmed, refuted, _, left, unknown, _] =
            self.scan(member, |_, _| {});
        [alive + refuted, suspect, confirmed, left, unknown]
    }

    /// Paints one RGBA pixel a node, and counts each colour. The colours, as `0xRRGGBB`, are for
    /// Alive, Suspect, Confirm, Alive again, a crashed node, Left, no row, and a node that is outside.
    pub fn paint(&self, colours: [u32; COLOURS], pixels: &mut [u8]) -> [u32; COLOURS] {
        let rgba = colours.map(|colour| ((colour << 8) | 0xff).to_be_bytes());
        let pixels = pixels.as_chunks_mut().0;
        self.scan(self.watched(), |node, state| pixels[node] = rgba[state as usize])
    }
}
