//! A list that is nearly always empty.

use std::ops::{Deref, DerefMut};
use thin_vec::ThinVec;

/// A list that takes one word while it is empty, and starts with room for one item. That is what
/// lets a million nodes fit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TinyList<T>(ThinVec<T>);

impl<T> Default for TinyList<T> {
    #[inline(always)]
    fn default() -> Self {
        Self(ThinVec::new())
    }
}

impl<T> TinyList<T> {
    /// Adds an item at the end.
    pub fn push(&mut self, item: T) {
        self.insert(self.len(), item);
    }

    /// Adds an item at a place.
    pub fn insert(&mut self, place: usize, item: T) {
        if self.is_empty() {
            self.0.reserve_exact(1);
        }
        self.0.insert(place, item);
    }

    /// Takes out the item at a place.
    pub fn remove(&mut self, place: usize) -> T {
        let item = self.0.remove(place);
        if self.is_empty() {
            *self = Self::default();
        }
        item
    }

    /// Removes the first item that matches.
    #[inline]
    pub fn take(&mut self, wanted: impl Fn(&T) -> bool) -> Option<T> {
        self.iter().position(wanted).map(|place| self.remove(place))
    }

    /// The memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        list_bytes(&self.0)
    }
}

/// The memory that a list holds, with its header and the allocator's share.
pub fn list_bytes<T>(list: &ThinVec<T>) -> usize {
    if list.has_capacity() { list.capacity() * size_of::<T>() + 32 } else { 0 }
}

impl<T> Deref for TinyList<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for TinyList<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
