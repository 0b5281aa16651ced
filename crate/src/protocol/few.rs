//! A list that is nearly always empty. It is storage, and holds no rule.

use std::ops::{Deref, DerefMut};
use thin_vec::ThinVec;

/// A list that takes one word while it is empty, and starts with room for one item. That is what
/// lets a million nodes fit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Few<T>(ThinVec<T>);

impl<T> Default for Few<T> {
    #[inline(always)]
    fn default() -> Self {
        Self(ThinVec::new())
    }
}

impl<T> Few<T> {
    pub(super) fn push(&mut self, item: T) {
        self.insert(self.len(), item);
    }

    pub(super) fn insert(&mut self, place: usize, item: T) {
        if self.is_empty() {
            self.0.reserve_exact(1);
        }
        self.0.insert(place, item);
    }

    pub(super) fn remove(&mut self, place: usize) -> T {
        let item = self.0.remove(place);
        if self.is_empty() {
            *self = Self::default();
        }
        item
    }

    /// Removes the first item that matches.
    #[inline]
    pub(super) fn take(&mut self, wanted: impl Fn(&T) -> bool) -> Option<T> {
        self.iter().position(wanted).map(|place| self.remove(place))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.0)
    }
}

/// The memory that a list holds, with its header and the allocator's share.
pub(super) fn heap_bytes<T>(list: &ThinVec<T>) -> usize {
    if list.has_capacity() { list.capacity() * size_of::<T>() + 32 } else { 0 }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Few<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
