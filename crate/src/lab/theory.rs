//! The formulas. They use `libm`, so that every platform prints the same digits.

use libm::{exp, log};

/// A whole power, by squaring. It is far less code than `libm`'s.
fn pow(base: f64, exponent: f64) -> f64 {
    let exponent = exponent as u32;
    let bits =
        (0..u32::BITS - exponent.leading_zeros()).rev().map(|bit| (exponent >> bit) & 1 == 1);
    bits.fold(1.0, |power, set| power * power * if set { base } else { 1.0 })
}

/// The chance that some survivor among `n` nodes picks the crashed one in a round (§3.1).
pub fn pick_chance(n: f64) -> f64 {
    1.0 - pow(1.0 - 1.0 / (n - 1.0), n - 1.0)
}

/// The mean periods from a crash to the first suspicion, when each node's rounds start at a random
/// one of a period's `ticks`: the wait for the first pick, then the round that fails.
pub fn staggered_suspicion(n: f64, ticks: u32) -> f64 {
    let (others, length) = (n - 1.0, f64::from(ticks));
    let unpicked_after = |tick| pow(1.0 - f64::from(tick) / length / others, others);
    (1..=ticks).map(unpicked_after).sum::<f64>() / length / pick_chance(n) + 1.0
}

/// The chance that something with this chance a round first happens in this round.
pub fn first_in_round(chance: f64, round: f64) -> f64 {
    chance * pow(1.0 - chance, round - 1.0)
}

/// The most rounds between two shuffled probes of one target (§4.3).
pub fn longest_gap(n: f64) -> f64 {
    2.0 * (n - 1.0) - 1.0
}

/// The share of shuffled gaps that have this length: a target's places in two passes are
/// independent and uniform.
pub fn shuffled_gap(n: f64, gap: f64) -> f64 {
    let q = n - 1.0;
    (q - (gap - q).abs()).max(0.0) / (q * q)
}

/// The chance that a round on a healthy target fails: its 2 packets do, and each helper's 4.
pub fn false_suspicion(loss: f64, helpers: u32) -> f64 {
    let q = 1.0 - loss;
    (1.0 - q * q) * pow(1.0 - pow(q, 4.0), helpers.into())
}

/// The mean packets of a round: each is sent only if the one before it arrived.
pub fn packets_per_round(loss: f64, helpers: u32) -> f64 {
    let q = 1.0 - loss;
    1.0 + q + (1.0 - q * q) * f64::from(helpers) * (1.0 + q + q * q + q * q * q)
}

/// The share of nodes that have an update after this many periods, if each passes it on at this
/// rate: the logistic curve of the paper's §4.1.
pub fn informed(n: f64, rate: f64, periods: f64) -> f64 {
    1.0 / (1.0 + (n - 1.0) * exp(-rate * periods))
}

/// The periods until that curve leaves only half a node uninformed.
pub fn spread_time(n: f64, rate: f64) -> f64 {
    log((n - 1.0) * (2.0 * n - 1.0)) / rate
}

/// The mean ticks from a crash until a node that got the last heartbeat removes the sender. That
/// heartbeat left 1 to `period` ticks before the crash.
pub fn heartbeat_removal(period: f64, latency: f64, fail_after: f64) -> f64 {
    fail_after + latency - (period + 1.0) / 2.0
}

/// The share never told, if each node that is told gets `sends` copies to random nodes: the least
/// s with s = e^(−sends·(1 − s)). With λ·ln n sends, it is about n^−λ.
pub fn never_told(sends: f64) -> f64 {
    if sends <= 1.0 { 1.0 } else { (0..500).fold(0.0, |share, _| exp(-sends * (1.0 - share))) }
}

/// A budget of 3⌈ln(n + 1)⌉. The paper's 3⌈log(n + 1)⌉ (§5) names no base: e is the lab's choice.
pub fn ample_budget(n: u32) -> u32 {
    3 * log(f64::from(n) + 1.0).ceil() as u32
}
