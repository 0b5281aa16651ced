//! Keyed randomness. There is no shared stream, so one changed event leaves the rest of a run's
//! luck alone. Saved runs depend on every bit of this file: `tests/luck.rs` pins it.

use super::{Message, NodeId, Tick};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

/// A short stream of random numbers for one choice.
pub type Luck = SplitMix64;

/// What a node's stream is for. Packets use their kind, from 0, in the same place.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Target = 16,
    Helpers = 17,
    Shuffle = 18,
}

/// The first number of a SplitMix64 stream. It is written out so that it inlines in wasm.
#[inline(always)]
fn mix(seed: u64) -> u64 {
    let word = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Folds two words into a key: each is XORed in, and the result is mixed.
#[inline(always)]
fn key(first: u64, second: u64) -> u64 {
    mix(mix(first) ^ second)
}

fn pair(high: u32, low: u32) -> u64 {
    (u64::from(high) << 32) | u64::from(low)
}

#[inline(always)]
fn key_of_node(seed: u64, purpose: Purpose, node: NodeId, count: u32) -> u64 {
    key((seed << 8) | purpose as u64, pair(node.0, count))
}

pub(super) fn of_node(seed: u64, purpose: Purpose, node: NodeId, count: u32) -> Luck {
    Luck::seed_from_u64(key_of_node(seed, purpose, node, count))
}

/// The luck of one packet, which never depends on its number or on what it carries.
#[inline(always)]
pub fn of_packet(seed: u64, from: NodeId, to: NodeId, message: &Message, sent: Tick) -> Luck {
    let (origin, round, target) =
        message.probe.map_or((0, 0, 0), |probe| (probe.origin.0, probe.round, probe.target.0));
    let link = key((seed << 8) | message.kind as u64, pair(from.0, to.0));
    let moment = key(pair(origin, round), pair(target, 0) ^ sent as u64);
    Luck::seed_from_u64(link ^ moment)
}

/// A permutation of the members that is computed, not stored.
pub(super) struct Shuffle {
    key: u64,
    size: u32,
}

impl Shuffle {
    /// Up to this many members, the order is an exact Fisher–Yates shuffle.
    const SMALL: u32 = 16;
    /// Up to this many, a half has so few bits that four rounds would leave a pattern.
    const NARROW: u32 = 64;

    #[inline(always)]
    pub fn new(seed: u64, node: NodeId, pass: u32, size: u32) -> Self {
        Self { key: mix(key_of_node(seed, Purpose::Shuffle, node, pass)), size }
    }

    /// The member at this place.
    #[inline(always)]
    pub fn member(&self, place: u32) -> NodeId {
        NodeId(if self.size <= Self::SMALL { self.deal(place) } else { self.encipher(place) })
    }

    fn deal(&self, place: u32) -> u32 {
        let mut luck = Luck::seed_from_u64(self.key);
        let mut deck: [u32; Self::SMALL as usize] = std::array::from_fn(|card| card as u32);
        for top in 0..=place {
            deck.swap(top as usize, luck.random_range(top..self.size) as usize);
        }
        deck[place as usize]
    }

    /// A Feistel cipher on the next power of two, repeated until it lands in range.
    #[inline(always)]
    fn encipher(&self, mut place: u32) -> u32 {
        let bits = self.size.next_power_of_two().trailing_zeros();
        let (low_bits, high_bits) = (bits / 2, bits - bits / 2);
        let scramble = |half: u32, round: u32, bits: u32| {
            let product = (self.key.rotate_left(11 * round) ^ u64::from(half))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            ((product ^ (product >> 32)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - bits)) as u32
        };
        loop {
            let (mut high, mut low) = (place >> low_bits, place & ((1 << low_bits) - 1));
            let mut two_rounds = |first| {
                high ^= scramble(low, first, high_bits);
                low ^= scramble(high, first + 1, low_bits);
            };
            two_rounds(0);
            two_rounds(2);
            if self.size <= Self::NARROW {
                two_rounds(4);
            }
            place = (high << low_bits) | low;
            if place < self.size {
                return place;
            }
        }
    }
}
