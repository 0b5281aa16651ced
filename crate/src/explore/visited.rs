//! The visited set: encoded states packed end to end, each with a pointer to its parent.

use super::intern::{HashIndex, hash, reserve};
use super::state::SearchState;
use super::varint::{read, write};

/// Where a state starts among the bytes. The first is at 0.
pub(super) type Address = u32;

#[derive(Default)]
pub(super) struct VisitedSet {
    bytes: Vec<u8>,
    lookup: HashIndex,
    key: Vec<u8>,
    pub count: u32,
}

/// The key of the state at an address, and the bytes after it.
fn split(bytes: &[u8], at: Address) -> (&[u8], &[u8]) {
    let mut rest = &bytes[at as usize..];
    let length = read(&mut rest);
    rest.split_at(length as usize)
}

impl VisitedSet {
    /// Stores a state that `transition` led to from `parent`, unless it was visited with at least
    /// as many drops and copies left. That visit subsumes this one, and cost no more.
    pub fn insert(
        &mut self,
        state: &SearchState,
        parent: Address,
        transition: u32,
    ) -> Option<Address> {
        state.encode(&mut self.key);
        let covers = |at| {
            let (key, mut rest) = split(&self.bytes, at);
            key == self.key && read(&mut rest) >= state.drops && read(&mut rest) >= state.copies
        };
        if self.lookup.find(hash(self.key.as_slice()), covers).is_some() {
            return None;
        }
        let at = self.end();
        reserve(&mut self.bytes, self.key.len() + 25);
        write(&mut self.bytes, self.key.len() as u32);
        self.bytes.extend_from_slice(&self.key);
        for number in [state.drops, state.copies, at - parent, transition] {
            write(&mut self.bytes, number);
        }
        self.lookup.insert(at, &|at| hash(split(&self.bytes, at).0));
        self.count += 1;
        Some(at)
    }

    /// Reads a state, and returns the address of the one that was kept after it.
    pub fn load(&self, at: Address, state: &mut SearchState) -> Address {
        let (key, mut rest) = split(&self.bytes, at);
        state.decode(key);
        [state.drops, state.copies, _, _] = [(); 4].map(|()| read(&mut rest));
        self.end() - rest.len() as Address
    }

    /// The transitions from the first state to this one, each as its index in its state's list.
    pub fn path(&self, mut at: Address) -> Vec<u32> {
        let mut transitions = Vec::new();
        while at != 0 {
            let mut rest = split(&self.bytes, at).1;
            let [_, _, back, transition] = [(); 4].map(|()| read(&mut rest));
            transitions.push(transition);
            at -= back;
        }
        transitions.reverse();
        transitions
    }

    pub fn end(&self) -> Address {
        self.bytes.len() as Address
    }

    pub fn bytes(&self) -> usize {
        self.bytes.capacity() + self.lookup.bytes()
    }
}
