//! Packed tables: one byte an observer, and only for members whose news has spread.

use crate::model::{NodeId, Record, State};
use crate::sim::{Setup, Tables};
use hashbrown::HashMap;
use litemap::LiteMap;

/// The row is as the first table has it.
const UNTOUCHED: u8 = 0;
/// The row does not fit a byte, and is among the spilled ones.
pub const SPILLED: u8 = u8::MAX;
/// There is no row.
const NO_ROW: u8 = SPILLED - 1;
/// A byte is 1 + 4 × the incarnation + the state, for an incarnation below this.
const INCARNATIONS: u32 = 63;
/// What a spilled row costs, with its share of the map.
const SPILLED_ROW_BYTES: usize = 40;

/// A member's rows are listed one by one until more than one observer in this many has news of it.
const RARE: usize = 256;
/// What a listed row costs with its spare room, and what a list costs besides.
const LISTED_ROW_BYTES: usize = 16;
const LIST_BYTES: usize = 96;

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
    lists: Vec<LiteMap<NodeId, u8>>,
    listed_rows: usize,

    writes: u64,
}

/// A member's tile times [`WIDEST`], plus its column there; or [`LISTED`] plus the place of its list.
type Place = u32;
const LISTED: Place = 1 << 31;
/// There is no news of the member.
const NOWHERE: Place = Place::MAX;

#[derive(Clone, Debug)]
struct Tile {
    width: usize,
    bytes: Box<[u8]>,
}

impl Tile {
    #[inline(always)]
    fn index(&self, observer: NodeId, place: Place) -> usize {
        observer.index() * self.width + place as usize % WIDEST
    }
}

impl PackedTables {
    /// Untouched tables.
    pub fn new(setup: &Setup) -> Self {
        let size = setup.size as usize;

        Self {
            places: vec![NOWHERE; size],
            tiles: Vec::new(),
            room: 0,
            taken: 0,
            spilled: HashMap::new(),
            lists: Vec::new(),
            listed_rows: 0,

            writes: 0,
        }
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        self.places.len() * (size_of::<Place>() + self.room)
            + self.spilled.len() * SPILLED_ROW_BYTES
            + self.lists.len() * LIST_BYTES
            + self.listed_rows * LISTED_ROW_BYTES
    }

    /// How many rows have been written.
    pub fn writes(&self) -> u64 {
        self.writes
    }

    /// One row as a byte. Equal bytes are equal rows, but for [`SPILLED`] and for observers that
    /// started outside.
    #[inline(always)]
    pub fn byte(&self, observer: NodeId, member: NodeId) -> u8 {
        let place = self.places[member.index()];
        match self.tiles.get(place as usize / WIDEST) {
            Some(tile) => tile.bytes[tile.index(observer, place)],
            None if place == NOWHERE => UNTOUCHED,
            None => self.listed_byte(observer, place),
        }
    }

    #[cold]
    fn listed_byte(&self, observer: NodeId, place: Place) -> u8 {
        self.lists[(place - LISTED) as usize].get(&observer).copied().unwrap_or(UNTOUCHED)
    }

    /// Gives a member's first news a list, or in a small cluster a column.
    #[cold]
    fn admit(&mut self, member: NodeId) {
        self.places[member.index()] = if self.places.len() < RARE {
            self.next_place()
        } else {
            self.lists.push(LiteMap::new());
            LISTED + self.lists.len() as Place - 1
        };
    }

    /// Writes a row of a listed member. Common news moves into a tile.
    #[cold]
    fn list(&mut self, observer: NodeId, member: NodeId, byte: u8) {
        let list = &mut self.lists[(self.places[member.index()] - LISTED) as usize];
        let old = list.insert(observer, byte);
        self.listed_rows += usize::from(old.is_none());
        if list.len() > self.places.len() / RARE {
            let (rows, place) = (std::mem::take(list), self.next_place());
            self.listed_rows -= rows.len();
            self.places[member.index()] = place;
            let tile = &mut self.tiles[place as usize / WIDEST];
            for (&observer, &byte) in rows.iter() {
                tile.bytes[tile.index(observer, place)] = byte;
            }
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
            UNTOUCHED => setup.first_row(observer, member),
            NO_ROW => None,
            SPILLED => self.spilled_row(observer, member),
            byte => Some(unpack(byte)),
        }
    }

    fn set(&mut self, _: &Setup, observer: NodeId, member: NodeId, record: Option<Record>) {
        self.writes += 1;
        if self.places[member.index()] == NOWHERE {
            self.admit(member);
        }
        let (place, byte) = (self.places[member.index()], record.map_or(NO_ROW, pack));
        match self.tiles.get_mut(place as usize / WIDEST) {
            Some(tile) => tile.bytes[tile.index(observer, place)] = byte,
            None => self.list(observer, member, byte),
        }
        if byte == SPILLED {
            self.spilled.insert((observer, member), record);
        }
    }
}

fn pack(Record { incarnation, state }: Record) -> u8 {
    if incarnation < INCARNATIONS { 1 + 4 * incarnation as u8 + state as u8 } else { SPILLED }
}

#[inline(always)]
fn unpack(byte: u8) -> Record {
    let state = match (byte - 1) % 4 {
        0 => State::Alive,
        1 => State::Suspect,
        2 => State::Confirmed,
        _ => State::Left,
    };
    state.at(u32::from((byte - 1) / 4))
}
