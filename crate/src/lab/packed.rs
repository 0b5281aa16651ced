//! The lab's tables: one byte an observer, and only for members that there is news about.

use crate::protocol::{NodeId, Record, State};
use crate::sim::{Setup, Tables};
use hashbrown::HashMap;

/// The row is as the first table has it.
const UNTOUCHED: u8 = 0;
/// The row does not fit a byte, and is among the spilled ones.
pub(super) const SPILLED: u8 = u8::MAX;
/// A byte holds the state in its low two bits, from 1, and an incarnation below this.
const INCARNATIONS: u32 = 63;
/// What a spilled row costs, with its share of the map.
const SPILLED_ROW_BYTES: usize = 40;

/// Every table, stored by column.
#[derive(Clone, Debug)]
pub struct PackedTables {
    /// Each member's place among the columns, from 1, or 0 while all rows about it are untouched.
    places: Vec<u32>,
    columns: Vec<Box<[u8]>>,
    spilled: HashMap<(NodeId, NodeId), Option<Record>>,
    writes: u64,
}

impl PackedTables {
    /// Untouched tables.
    pub fn new(setup: &Setup) -> Self {
        let places = vec![0; setup.config.size as usize];
        Self { places, columns: Vec::new(), spilled: HashMap::new(), writes: 0 }
    }

    /// The memory in use.
    pub(super) fn bytes(&self) -> usize {
        self.places.len() * (size_of::<u32>() + self.columns.len())
            + self.spilled.len() * SPILLED_ROW_BYTES
    }

    /// How many rows have been written.
    pub(super) fn writes(&self) -> u64 {
        self.writes
    }

    /// Every observer's byte about one member, unless all are untouched. Equal bytes are equal
    /// rows, but for [`SPILLED`].
    #[inline(always)]
    pub(super) fn column(&self, member: NodeId) -> Option<&[u8]> {
        let place = (self.places[member.index()] as usize).wrapping_sub(1);
        self.columns.get(place).map(|column| &**column)
    }

    #[cold]
    fn spilled_row(&self, observer: NodeId, member: NodeId) -> Option<Record> {
        self.spilled[&(observer, member)]
    }
}

impl Tables for PackedTables {
    #[inline(always)]
    fn get(&self, setup: &Setup, observer: NodeId, member: NodeId) -> Option<Record> {
        match self.column(member).map_or(UNTOUCHED, |column| column[observer.index()]) {
            UNTOUCHED => Some(setup.first_record(member)),
            SPILLED => self.spilled_row(observer, member),
            byte => Some(unpack(byte)),
        }
    }

    fn set(&mut self, _: &Setup, observer: NodeId, member: NodeId, record: Option<Record>) {
        self.writes += 1;
        if self.places[member.index()] == 0 {
            self.columns.push(vec![UNTOUCHED; self.places.len()].into());
            self.places[member.index()] = self.columns.len() as u32;
        }
        let byte = record.and_then(pack).unwrap_or_else(|| {
            self.spilled.insert((observer, member), record);
            SPILLED
        });
        self.columns[self.places[member.index()] as usize - 1][observer.index()] = byte;
    }
}

fn pack(Record { incarnation, state }: Record) -> Option<u8> {
    (incarnation < INCARNATIONS).then(|| ((incarnation as u8) << 2) | (state as u8 + 1))
}

#[inline(always)]
fn unpack(byte: u8) -> Record {
    let state = match byte & 3 {
        0 | 1 => State::Alive,
        2 => State::Suspect,
        _ => State::Confirmed,
    };
    state.at(u32::from(byte >> 2))
}
