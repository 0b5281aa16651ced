//! Containers that keep each thing once, and know their own size.

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use std::hash::{BuildHasher, Hash};
use std::ops::Index;

pub(super) fn hash(value: &(impl Hash + ?Sized)) -> u64 {
    FixedState::default().hash_one(value)
}

/// Numbers found by a hash of what they stand for.
#[derive(Default)]
pub(super) struct Lookup(HashTable<u32>);

impl Lookup {
    pub fn find(&self, hash: u64, mut wanted: impl FnMut(u32) -> bool) -> Option<u32> {
        self.0.find(hash, |&id| wanted(id)).copied()
    }

    pub fn insert(&mut self, id: u32, hash_of: &dyn Fn(u32) -> u64) {
        self.0.insert_unique(hash_of(id), id, |&id| hash_of(id));
    }

    /// Its size, with room for the table of twice the size that it may need next.
    pub fn bytes(&self) -> usize {
        3 * self.0.allocation_size()
    }
}

/// Makes room in small steps, so that little memory lies unused.
pub(super) fn reserve<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more + 16 + items.len() / 4);
    }
}

/// Distinct values, each with a number.
pub(super) struct Pool<T> {
    values: Vec<T>,
    lookup: Lookup,
    heap: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { values: Vec::new(), lookup: Lookup::default(), heap: 0 }
    }
}

impl<T: Hash + Eq> Pool<T> {
    pub fn find(&self, value: &T) -> Option<u32> {
        self.lookup.find(hash(value), |id| self[id] == *value)
    }

    /// The number of a value that owns `heap` further bytes.
    pub fn add(&mut self, value: T, heap: usize) -> u32 {
        self.find(&value).unwrap_or_else(|| {
            let id = self.values.len() as u32;
            reserve(&mut self.values, 1);
            self.values.push(value);
            self.heap += heap;
            self.lookup.insert(id, &|id| hash(&self.values[id as usize]));
            id
        })
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn bytes(&self) -> usize {
        self.values.capacity() * size_of::<T>() + self.lookup.bytes() + self.heap
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        &self.values[id as usize]
    }
}

/// Appends a number in as few bytes as it needs, seven bits to each.
pub(super) fn write(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Takes a number that [`write`] wrote off the front.
pub(super) fn read(bytes: &mut &[u8]) -> u32 {
    let (mut number, mut shift) = (0, 0);
    while let [byte, rest @ ..] = bytes {
        *bytes = rest;
        number |= u32::from(byte & 0x7f) << shift;
        if *byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}
