//! Interning: each distinct value is stored once, and named by a small id.

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use std::hash::{BuildHasher, Hash};
use std::ops::Index;

pub(super) fn hash(value: &(impl Hash + ?Sized)) -> u64 {
    FixedState::default().hash_one(value)
}

/// A hash table of ids. The values that they stand for are stored elsewhere.
#[derive(Default)]
pub(super) struct HashIndex(HashTable<u32>);

impl HashIndex {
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

/// Distinct values, each with an id.
pub(super) struct Interner<T> {
    values: Vec<T>,
    lookup: HashIndex,
    heap: usize,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::new(), lookup: HashIndex::default(), heap: 0 }
    }
}

impl<T: Hash + Eq> Interner<T> {
    pub fn find(&self, value: &T) -> Option<u32> {
        self.lookup.find(hash(value), |id| self[id] == *value)
    }

    /// The id of a value, which is stored if it is new. It owns `heap` further bytes.
    pub fn intern(&mut self, value: T, heap: usize) -> u32 {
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

impl<T> Index<u32> for Interner<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        &self.values[id as usize]
    }
}
