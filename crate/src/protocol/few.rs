//! A list that is nearly always empty. It is storage, and holds no rule.

use smallvec::SmallVec;
use std::ops::{Deref, DerefMut};

/// A list that takes one word while it is empty, which is what lets a million nodes fit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Few<T>(Option<Box<SmallVec<[T; 1]>>>);

impl<T> Default for Few<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Few<T> {
    pub(super) fn push(&mut self, item: T) {
        self.0.get_or_insert_default().push(item);
    }

    pub(super) fn insert(&mut self, place: usize, item: T) {
        self.0.get_or_insert_default().insert(place, item);
    }

    pub(super) fn remove(&mut self, place: usize) -> Option<T> {
        let item = self.0.as_mut()?.remove(place);
        self.0.take_if(|items| items.is_empty());
        Some(item)
    }

    /// Removes the first item that matches.
    #[inline]
    pub(super) fn take(&mut self, wanted: impl Fn(&T) -> bool) -> Option<T> {
        self.remove(self.iter().position(wanted)?)
    }

    /// The memory that it holds, with the allocator's share.
    pub(super) fn heap_bytes(&self) -> usize {
        self.0.as_deref().map_or(0, |items| {
            let spilled = if items.spilled() { items.capacity() * size_of::<T>() } else { 0 };
            size_of_val(items) + spilled + 16
        })
    }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.0.as_deref().map_or(&[], |items| items)
    }
}

impl<T> DerefMut for Few<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.as_deref_mut().map_or(&mut [], |items| items)
    }
}
