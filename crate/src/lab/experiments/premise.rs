//! When each formula holds.

use crate::detectors::swim::Rulebook;
use crate::detectors::{AnyDetector, Gossip};
use crate::lab::caveat::{Caveat, first};
use crate::lab::{Plan, theory};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

/// The helpers that a round can find: neither the origin nor the target is one.
pub fn available_helpers(setup: &Setup) -> u32 {
    setup.swim().helpers.min(setup.size - 2)
}

/// The mean packets that a node sends in a period. SWIM's depend on the loss.
pub fn packets_per_period(setup: &Setup) -> f64 {
    match &setup.detector {
        AnyDetector::Swim(_) => theory::packets_per_round(setup.loss, available_helpers(setup)),
        other => other.packets_per_period(setup.size).into(),
    }
}

/// The contacts that pass an update on, for each node that has it and each period. SWIM's go both
/// ways (§4.1), and gossip's one way.
pub fn contact_rate(setup: &Setup) -> f64 {
    match &setup.detector {
        AnyDetector::Swim(_) => 2.0 - 1.0 / f64::from(setup.size),
        other => other.packets_per_period(setup.size).into(),
    }
}

/// The periods until an update has reached every node.
pub fn spread_time(setup: &Setup) -> f64 {
    theory::spread_time(setup.size.into(), contact_rate(setup))
}

/// Whether a round on a running target can fail.
fn can_fail(setup: &Setup) -> bool {
    setup.loss > 0.0 || 2 * setup.latency.end() > setup.period
}

/// Whether a round can depend on its helpers.
fn needs_help(setup: &Setup) -> bool {
    can_fail(setup) && available_helpers(setup) > 0
}

/// Whether an ack that a round depends on can come after its end.
fn ends_early(setup: &Setup) -> bool {
    let hop = setup.latency.end();
    setup.period < if needs_help(setup) { setup.swim().ping_timeout + 4 * hop } else { 2 * hop }
}

/// Whether helpers can be asked while the direct ack is on its way.
fn asks_early(setup: &Setup) -> bool {
    available_helpers(setup) > 0 && setup.swim().ping_timeout < 2 * setup.latency.end()
}

/// Whether a running node can be removed within so many periods.
fn can_remove(setup: &Setup, periods: Tick) -> bool {
    can_fail(setup) && setup.swim().suspicion_timeout < periods * setup.period
}

/// Every node has all others as candidates, and starts one round a period, for so many periods.
pub fn steady(setup: &Setup, periods: Tick) -> Option<Caveat> {
    first([
        (can_fail(setup) && setup.swim().uses_lifeguard(), Caveat::Lifeguard),
        (can_remove(setup, periods), Caveat::Removals),
    ])
}

/// A round fails only through loss, and has all its helpers.
pub fn failure(plan: &Plan, setup: &Setup) -> Option<Caveat> {
    first([
        (ends_early(setup), Caveat::Late),
        (needs_help(setup) && setup.swim().rules == Rulebook::Memberlist, Caveat::Memberlist),
        (needs_help(setup) && can_remove(setup, plan.int("periods").into()), Caveat::Removals),
    ])
}

/// Each period has one round, whose packets are the only ones, as long as nobody is removed.
pub fn traffic(setup: &Setup) -> Option<Caveat> {
    let AnyDetector::Swim(_) = setup.detector else { return None };
    steady(setup, 0).or(first([
        (ends_early(setup) || asks_early(setup), Caveat::Late),
        (needs_help(setup) && setup.swim().rules == Rulebook::Memberlist, Caveat::Memberlist),
        (setup.swim().sync_every.is_some(), Caveat::Syncs),
        (
            can_fail(setup) && setup.swim().tell_accuser && setup.swim().piggyback_limit > 0,
            Caveat::Refutes,
        ),
    ]))
}

/// The same, and for so many periods nobody can be removed, where a removal changes the load.
pub fn load(setup: &Setup, periods: Tick) -> Option<Caveat> {
    match setup.detector {
        AnyDetector::Swim(_) => traffic(setup).or(steady(setup, periods)),
        AnyDetector::AllToAll(_) => None,
        AnyDetector::Ring(_) | AnyDetector::Gossip(_) => {
            let can_time_out = setup.removal_timeout() < periods * setup.period;
            first([(can_time_out && can_fall_silent(setup), Caveat::Removals)])
        }
    }
}

/// The same, and no packet carries an update.
pub fn bytes_at_rest(setup: &Setup, periods: Tick) -> Option<Caveat> {
    let suspects = matches!(setup.detector, AnyDetector::Swim(_)) && can_fail(setup);
    first([(suspects, Caveat::Updates)]).or(load(setup, periods))
}

/// Whether a running node's heartbeats can stay away for `fail_after` ticks. Gossip's default makes
/// that very rare on a network that is quick and loses nothing.
fn can_fall_silent(setup: &Setup) -> bool {
    let (timeout, hop) = (setup.removal_timeout(), *setup.latency.end());
    setup.loss > 0.0
        || match setup.detector {
            AnyDetector::Gossip(_) => {
                let default = AnyDetector::from(Gossip::default());
                4 * hop > setup.period
                    || timeout < default.removal_timeout(setup.size, setup.period)
            }
            _ => timeout < setup.period + hop,
        }
}

/// Only the crashed node is removed, every packet takes equally long, and the trial sees the end.
pub fn removal_time(setup: &Setup, periods: Tick) -> Option<Caveat> {
    let hop = *setup.latency.end();
    let network = first([
        (setup.loss > 0.0, Caveat::Loss),
        (*setup.latency.start() < hop, Caveat::Jitter),
        (2 * (setup.removal_timeout() + 2 * hop) > periods * setup.period, Caveat::Short),
    ]);
    network.or(match &setup.detector {
        AnyDetector::Swim(swim) => first([
            (can_fail(setup) || asks_early(setup), Caveat::Late),
            (swim.uses_lifeguard(), Caveat::Lifeguard),
            (swim.rounds != Rounds::Random, Caveat::Shuffled),
            (swim.flaws.iter().next().is_some(), Caveat::Flaws),
        ]),
        detector => first([
            (can_fall_silent(setup), Caveat::Removals),
            (matches!(detector, AnyDetector::Gossip(_)), Caveat::Approximate),
        ]),
    })
}

/// Updates travel only on the pings and acks of rounds, and arrive quickly.
fn piggybacking(setup: &Setup) -> Option<Caveat> {
    first([
        (asks_early(setup) || setup.period < 4 * setup.latency.end(), Caveat::Late),
        (setup.swim().sync_every.is_some(), Caveat::Syncs),
        (setup.swim().piggyback_limit == 0, Caveat::Room),
    ])
}

/// Every contact passes the update on. A node sends two packets a period until all have it.
pub fn spread(_: &Plan, setup: &Setup) -> Option<Caveat> {
    if let AnyDetector::Gossip(_) = setup.detector {
        let loss = (setup.loss > 0.0, Caveat::Loss);
        return first([
            loss,
            (can_fall_silent(setup), Caveat::Removals),
            (true, Caveat::Approximate),
        ]);
    }
    let sends = 2.0 * spread_time(setup);
    piggybacking(setup).or(first([
        (setup.loss > 0.0, Caveat::Loss),
        (f64::from(setup.swim().retransmits) < 2.0 * sends, Caveat::Budget),
        (true, Caveat::Approximate),
    ]))
}

/// Every send carries the update, and the run outlasts it.
pub fn budget(plan: &Plan, setup: &Setup) -> Option<Caveat> {
    let periods = plan.int("periods");
    piggybacking(setup).or(steady(setup, periods.into())).or(first([
        (setup.loss > 0.0 && setup.swim().piggyback_limit < setup.size, Caveat::Room),
        (f64::from(periods) < 2.0 * spread_time(setup), Caveat::Short),
        (true, Caveat::Approximate),
    ]))
}

/// Targets are picked at random, in steady rounds.
pub fn random_picks(setup: &Setup, periods: Tick) -> Option<Caveat> {
    first([(setup.swim().rounds != Rounds::Random, Caveat::Shuffled)]).or(steady(setup, periods))
}
