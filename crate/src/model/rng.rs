//! Keyed random numbers. There is no shared stream: each choice seeds a generator from what it is
//! about, so one changed event leaves a run's other choices alone. Saved runs depend on every bit of
//! this file, and `tests/rng.rs` pins it.

use super::{NodeId, Probe, Tick};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use thin_vec::ThinVec;

/// A short stream of random numbers for one choice.
pub type Rng = SplitMix64;

/// Draws among all nodes before the eligible ones are listed. Either way the pick is uniform.
const BLIND_DRAWS: usize = 16;

/// The first number of a SplitMix64 stream. It is written out so that it inlines in wasm.
#[inline(always)]
pub(super) const fn mix(seed: u64) -> u64 {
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
fn scale<const N: u64>(word: u64) -> u64 {
    word.wrapping_mul(const { mix(N) | 1 })
}

fn tag(seed: u64, tag: u8) -> u64 {
    (seed << 8) | u64::from(tag)
}

fn pair(high: u32, low: u32) -> u64 {
    (u64::from(high) << 32) | u64::from(low)
}

/// The seed of a node's `count`-th choice of one sort. Streams below 16 are the kinds of packet.
#[inline(always)]
pub fn node_seed(seed: u64, stream: u8, node: NodeId, count: u32) -> u64 {
    key(tag(seed, stream), pair(node.0, count))
}

/// The generator for that choice.
pub fn for_node(seed: u64, stream: u8, node: NodeId, count: u32) -> Rng {
    Rng::seed_from_u64(node_seed(seed, stream, node, count))
}

/// The generator for one packet's fate. It never depends on the packet's number or its updates.
#[inline(always)]
pub fn for_packet(
    seed: u64,
    kind: usize,
    [from, to]: [NodeId; 2],
    probe: Option<Probe>,
    sent: Tick,
) -> Rng {
    let (origin, round, target) =
        probe.map_or((0, 0, 0), |probe| (probe.origin.0, probe.round, probe.target.0));
    let who = scale::<1>(tag(seed, kind as u8)).wrapping_add(scale::<2>(pair(from.0, to.0)));
    let when =
        scale::<3>(pair(origin, round)).wrapping_add(scale::<4>(pair(target, 0) ^ sent as u64));
    Rng::seed_from_u64(who.wrapping_add(when))
}

/// Up to `count` different eligible nodes, uniformly.
pub fn pick_some(
    mut rng: Rng,
    size: u32,
    count: u32,
    eligible: impl Fn(NodeId) -> bool,
) -> ThinVec<NodeId> {
    let mut picked = ThinVec::new();
    while picked.len() < count as usize
        && let Some(node) = pick(&mut rng, size, |it| eligible(it) && !picked.contains(&it))
    {
        picked.push(node);
    }
    picked
}

/// One eligible node among `size`, uniformly. It scans them all only if few are eligible.
pub fn pick(rng: &mut Rng, size: u32, eligible: impl Fn(NodeId) -> bool) -> Option<NodeId> {
    let mut blind = (0..BLIND_DRAWS).map(|_| NodeId(rng.random_range(0..size)));
    blind.find(|&node| eligible(node)).or_else(|| {
        let mut listed = NodeId::all(size).filter(|&node| eligible(node));
        let last = (listed.clone().count() as u32).checked_sub(1)?;
        listed.nth(rng.random_range(0..=last) as usize)
    })
}
