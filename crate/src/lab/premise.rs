//! When each formula holds. A formula is shown only beside runs that meet its premises.

use super::{Plan, theory};
use crate::keyword::keywords;
use crate::protocol::{Config, Rounds, Rules, Tick};
use crate::sim::Setup;

keywords! {
    /// Why a formula is not exactly what is measured.
    pub enum Caveat {
        /// It is a model that comes near.
        Approximate = "approximate",
        /// It is an upper bound.
        Bound = "bound",
        /// It is about something that is not run.
        Unmeasured = "unmeasured",
        /// Targets are not picked at random.
        Shuffled = "shuffled",
        /// Packets take too long.
        Late = "late",
        /// Packets are lost.
        Loss = "loss",
        /// Rounds fail, and Lifeguard then stretches them and sends nacks.
        Lifeguard = "lifeguard",
        /// Rounds fail, and `memberlist` asks no suspect for help.
        Memberlist = "memberlist",
        /// Running nodes can be removed.
        Removals = "removals",
        /// Syncs are sent.
        Syncs = "syncs",
        /// Refutations are sent in packets of their own.
        Refutes = "refutes",
        /// Packets may have no room for the news.
        Room = "room",
        /// The budget can run out.
        Budget = "budget",
        /// The run ends too soon.
        Short = "short",
        /// Nodes have been slowed or cut off, or too many have crashed.
        Harmed = "harmed",
    }
}

impl Caveat {
    /// Whether the formula says nothing about the run, and is left out.
    pub fn voids(self) -> bool {
        !matches!(self, Self::Approximate | Self::Bound | Self::Unmeasured)
    }
}

/// What stands between a formula and a setup of the plan.
pub type Premise = fn(&Plan, &Setup) -> Option<Caveat>;

/// The first caveat whose condition holds.
pub fn first<const N: usize>(cases: [(bool, Caveat); N]) -> Option<Caveat> {
    cases.into_iter().find(|case| case.0).map(|case| case.1)
}

/// The helpers that a round can find: neither the origin nor the target is one.
pub fn helpers_at_hand(config: &Config) -> u32 {
    config.helpers.min(config.size - 2)
}

/// Whether a round on a running target can fail.
fn can_fail(Setup { config, loss, latency, .. }: &Setup) -> bool {
    *loss > 0.0 || 2 * latency.end() > config.period
}

/// Whether a round can depend on its helpers.
fn needs_help(setup: &Setup) -> bool {
    can_fail(setup) && helpers_at_hand(&setup.config) > 0
}

/// Whether an ack that a round depends on can come after its end.
fn ends_early(setup: &Setup) -> bool {
    let (config, hop) = (&setup.config, setup.latency.end());
    config.period < if needs_help(setup) { config.ping_timeout + 4 * hop } else { 2 * hop }
}

/// Whether helpers can be asked while the direct ack is on its way.
fn asks_early(Setup { config, latency, .. }: &Setup) -> bool {
    helpers_at_hand(config) > 0 && config.ping_timeout < 2 * latency.end()
}

/// Whether a running node can be removed within so many periods.
fn can_remove(setup: &Setup, periods: Tick) -> bool {
    can_fail(setup) && setup.config.suspicion_timeout < periods * setup.config.period
}

/// Every node has all others as candidates, and starts one round a period, for so many periods.
pub fn steady(setup: &Setup, periods: Tick) -> Option<Caveat> {
    first([
        (can_fail(setup) && setup.config.uses_lifeguard(), Caveat::Lifeguard),
        (can_remove(setup, periods), Caveat::Removals),
    ])
}

/// A round fails only through loss, and has all its helpers.
pub fn failure(plan: &Plan, setup: &Setup) -> Option<Caveat> {
    first([
        (ends_early(setup), Caveat::Late),
        (needs_help(setup) && setup.config.rules == Rules::Memberlist, Caveat::Memberlist),
        (needs_help(setup) && can_remove(setup, plan.knob("periods").into()), Caveat::Removals),
    ])
}

/// Each period has one round, whose packets are the only ones, as long as nobody is removed.
pub fn traffic(setup: &Setup) -> Option<Caveat> {
    let config = &setup.config;
    steady(setup, 0).or(first([
        (ends_early(setup) || asks_early(setup), Caveat::Late),
        (needs_help(setup) && config.rules == Rules::Memberlist, Caveat::Memberlist),
        (config.sync_every.is_some(), Caveat::Syncs),
        (can_fail(setup) && config.tell_accuser && config.piggyback_limit > 0, Caveat::Refutes),
    ]))
}

/// The same, and nobody can be removed.
pub fn load(plan: &Plan, setup: &Setup) -> Option<Caveat> {
    traffic(setup).or(steady(setup, plan.knob("periods").into()))
}

/// News travels only on the pings and acks of rounds, and soon arrives.
fn gossip(setup: &Setup) -> Option<Caveat> {
    let config = &setup.config;
    first([
        (asks_early(setup) || config.period < 4 * setup.latency.end(), Caveat::Late),
        (config.sync_every.is_some(), Caveat::Syncs),
        (config.piggyback_limit == 0, Caveat::Room),
    ])
}

/// Every contact passes the news on. A node sends two packets a period until all have it.
pub fn spread(_: &Plan, setup: &Setup) -> Option<Caveat> {
    let sends = 2.0 * theory::spread_time(setup.config.size.into());
    gossip(setup).or(first([
        (setup.loss > 0.0, Caveat::Loss),
        (f64::from(setup.config.retransmits) < 2.0 * sends, Caveat::Budget),
        (true, Caveat::Approximate),
    ]))
}

/// Every send carries the news, and the run outlasts it.
pub fn budget(plan: &Plan, setup: &Setup) -> Option<Caveat> {
    let (config, periods) = (&setup.config, plan.knob("periods"));
    gossip(setup).or(steady(setup, periods.into())).or(first([
        (setup.loss > 0.0 && config.piggyback_limit < config.size, Caveat::Room),
        (f64::from(periods) < 2.0 * theory::spread_time(config.size.into()), Caveat::Short),
        (true, Caveat::Approximate),
    ]))
}

/// Targets are picked at random, in steady rounds.
pub fn random_picks(setup: &Setup, periods: Tick) -> Option<Caveat> {
    first([(setup.rounds != Rounds::Random, Caveat::Shuffled)]).or(steady(setup, periods))
}
