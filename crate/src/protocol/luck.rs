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
const fn mix(seed: u64) -> u64 {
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

/// A word times the N-th odd constant. A sum of these is a cheap key: the stream does the mixing.
#[inline(always)]
fn weigh<const N: u64>(word: u64) -> u64 {
    word.wrapping_mul(const { mix(N) | 1 })
}

fn tag(seed: u64, tag: u8) -> u64 {
    (seed << 8) | u64::from(tag)
}

fn pair(high: u32, low: u32) -> u64 {
    (u64::from(high) << 32) | u64::from(low)
}

#[inline(always)]
fn key_of_node(seed: u64, purpose: Purpose, node: NodeId, count: u32) -> u64 {
    key(tag(seed, purpose as u8), pair(node.0, count))
}

pub(super) fn of_node(seed: u64, purpose: Purpose, node: NodeId, count: u32) -> Luck {
    Luck::seed_from_u64(key_of_node(seed, purpose, node, count))
}

/// The luck of one packet, which never depends on its number or on what it carries.
#[inline(always)]
pub fn of_packet(seed: u64, from: NodeId, to: NodeId, message: &Message, sent: Tick) -> Luck {
    let (origin, round, target) =
        message.probe.map_or((0, 0, 0), |probe| (probe.origin.0, probe.round, probe.target.0));
    let who =
        weigh::<1>(tag(seed, message.kind as u8)).wrapping_add(weigh::<2>(pair(from.0, to.0)));
    let when =
        weigh::<3>(pair(origin, round)).wrapping_add(weigh::<4>(pair(target, 0) ^ sent as u64));
    Luck::seed_from_u64(who.wrapping_add(when))
}

/// Up to this many members, a pass is an exact Fisher–Yates shuffle.
const DECK: u32 = 16;
/// Up to this many, half a number has so few bits that four Feistel rounds would leave a pattern.
const NARROW: u32 = 64;

/// The member at one place of a node's pass. The permutation is computed, not stored.
#[inline(always)]
pub(super) fn shuffled(seed: u64, node: NodeId, pass: u32, size: u32, place: u32) -> NodeId {
    let key = mix(key_of_node(seed, Purpose::Shuffle, node, pass));
    NodeId(if size <= DECK { deal(key, size, place) } else { encipher(key, size, place) })
}

#[inline(never)]
fn deal(key: u64, size: u32, place: u32) -> u32 {
    let mut luck = Luck::seed_from_u64(key);
    let mut deck: [u32; DECK as usize] = std::array::from_fn(|card| card as u32);
    for top in 0..=place {
        deck.swap(top as usize, luck.random_range(top..size) as usize);
    }
    deck[place as usize]
}

/// A Feistel cipher on the next power of two, repeated until it lands in range.
#[inline(never)]
fn encipher(key: u64, size: u32, mut place: u32) -> u32 {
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
