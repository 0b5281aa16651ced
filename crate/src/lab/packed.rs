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

/// The most members in a tile: what one observer holds about them fills a cache line.
const WIDEST: usize = 64;

/// Every table, in tiles. A tile has every observer's bytes about some members whose first news came
/// at about the same time, because packets carry such news together.
#[derive(Clone, Debug)]
pub struct PackedTables {
    places: Vec<Place>,
    tiles: Vec<Tile>,
    /// How many members the tiles have room for, and how many of the last tile's are taken.
    room: usize,
    taken: usize,
    spilled: HashMap<(NodeId, NodeId), Option<Record>>,
    writes: u64,
}

/// A member's tile times [`WIDEST`], plus its column there. It is in no tile until there is news.
type Place = u32;

#[derive(Clone, Debug)]
struct Tile {
    width: usize,
    bytes: Box<[u8]>,
}

impl PackedTables {
    /// Untouched tables.
    pub fn new(setup: &Setup) -> Self {
        let places = vec![Place::MAX; setup.config.size as usize];
        Self { places, tiles: Vec::new(), room: 0, taken: 0, spilled: HashMap::new(), writes: 0 }
    }

    /// The memory in use.
    pub(super) fn bytes(&self) -> usize {
        self.places.len() * (size_of::<Place>() + self.room)
            + self.spilled.len() * SPILLED_ROW_BYTES
    }

    /// How many rows have been written.
    pub(super) fn writes(&self) -> u64 {
        self.writes
    }

    /// One row as a byte. Equal bytes are equal rows, but for [`SPILLED`].
    #[inline(always)]
    pub(super) fn byte(&self, observer: NodeId, member: NodeId) -> u8 {
        let place = self.places[member.index()] as usize;
        match self.tiles.get(place / WIDEST) {
            Some(tile) => tile.bytes[observer.index() * tile.width + place % WIDEST],
            None => UNTOUCHED,
        }
    }

    /// A new tile adds a quarter to the room, so that memory grows in small steps.
    #[cold]
    fn next_place(&mut self) -> Place {
        if self.tiles.last().is_none_or(|tile| self.taken == tile.width) {
            let width = (self.room / 4).clamp(1, WIDEST);
            self.tiles
                .push(Tile { width, bytes: vec![UNTOUCHED; width * self.places.len()].into() });
            (self.room, self.taken) = (self.room + width, 0);
        }
        self.taken += 1;
        ((self.tiles.len() - 1) * WIDEST + self.taken - 1) as Place
    }

    #[cold]
    fn spilled_row(&self, observer: NodeId, member: NodeId) -> Option<Record> {
        self.spilled[&(observer, member)]
    }
}

impl Tables for PackedTables {
    #[inline(always)]
    fn get(&self, setup: &Setup, observer: NodeId, member: NodeId) -> Option<Record> {
        match self.byte(observer, member) {
            UNTOUCHED => Some(setup.first_record(member)),
            SPILLED => self.spilled_row(observer, member),
            byte => Some(unpack(byte)),
        }
    }

    fn set(&mut self, _: &Setup, observer: NodeId, member: NodeId, record: Option<Record>) {
        self.writes += 1;
        if self.places[member.index()] == Place::MAX {
            self.places[member.index()] = self.next_place();
        }
        let byte = record.and_then(pack).unwrap_or_else(|| {
            self.spilled.insert((observer, member), record);
            SPILLED
        });
        let place = self.places[member.index()] as usize;
        let tile = &mut self.tiles[place / WIDEST];
        tile.bytes[observer.index() * tile.width + place % WIDEST] = byte;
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
