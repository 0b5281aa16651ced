//! Random permutations of the nodes that are computed and never stored, so that a million nodes can
//! each have one. Saved runs depend on every bit of this file.

use super::NodeId;
use super::rng::{Rng, mix};
use rand::{RngExt, SeedableRng};

/// Up to this many nodes, a permutation is an exact Fisher–Yates shuffle.
const SMALL: u32 = 16;
/// Up to this many, half a number has so few bits that four Feistel rounds would leave a pattern.
const NARROW: u32 = 64;

/// The node at one place of the permutation that this seed picks.
#[inline(always)]
pub fn shuffled(seed: u64, size: u32, place: u32) -> NodeId {
    let key = mix(seed);
    NodeId(if size <= SMALL { fisher_yates(key, size, place) } else { feistel(key, size, place) })
}

#[inline(never)]
fn fisher_yates(key: u64, size: u32, place: u32) -> u32 {
    let mut rng = Rng::seed_from_u64(key);
    let mut deck: [u32; SMALL as usize] = std::array::from_fn(|card| card as u32);
    for top in 0..=place {
        deck.swap(top as usize, rng.random_range(top..size) as usize);
    }
    deck[place as usize]
}

/// A Feistel cipher on the next power of two, repeated until it lands in range.
#[inline(never)]
fn feistel(key: u64, size: u32, mut place: u32) -> u32 {
    let bits = (size - 1).ilog2() + 1;
    let (low_bits, high_bits) = (bits / 2, bits - bits / 2);
    let scramble = |half: u32, round: u32, bits: u32| {
        let product =
            (key.rotate_left(11 * round) ^ u64::from(half)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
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
        if size <= NARROW {
            two_rounds(4);
        }
        place = (high << low_bits) | low;
        if place < size {
            return place;
        }
    }
}
