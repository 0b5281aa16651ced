//! A node crashes. How long until the first survivor removes it, and how long until the last?

use super::traffic::WARM_UP;
use super::{ExperimentSpec, MAX_NODES, premise, sweep_every, trials};
use crate::detectors::AnyDetector;
use crate::lab::caveat::Premise;
use crate::lab::measurements::Sums;
use crate::lab::observer::{LabEvent, LabObserver};
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::theory;
use crate::lab::trial::{FIRST, Trial, TrialResult};
use crate::model::{Tick, is_candidate};
use crate::sim::Setup;

/// `detection` for heartbeats, which notice a crash by removing the node.
pub const HEARTBEAT_SPEC: ExperimentSpec = ExperimentSpec {
    texts: "detection-heartbeats",
    int_parameters: &[int_parameter("nodes", 2, MAX_NODES, 5), trials(2000), sweep_every(10)],
    sliders: &["fail_after", "fanout", "loss"],
    setup: Setup::default,
    configs: |plan| plan.by_size("sizes", [2, 4, 8, 16, 32, 64], |_| {}),
    trial: measure,
    report: report_by_size,
    unusual: Some(LAST_REMOVAL),
};

pub const FIRST_REMOVAL: u8 = 20;
pub const LAST_REMOVAL: u8 = 21;
pub const MISSED: u8 = 22;

/// A trial gives up this many periods after the crash.
const MAX_PERIODS: Tick = 200;

const PREMISE: Premise = |_, setup| premise::removal_time(setup, MAX_PERIODS);

/// Records the periods from the crash until the first and the last survivor removes the node for
/// good, and the share that never do. One that had removed it by mistake before counts as 0.
pub fn measure(trial: &mut Trial) -> TrialResult {
    let Setup { size, period, ref latency, .. } = trial.config.setup;
    let crash = WARM_UP * period;
    // Its last packets can still restore it until then.
    let quiet = crash + latency.end();
    let mut run = trial.staggered();
    let mut removed_at = vec![None; size as usize - 1];
    for tick in (WARM_UP..=WARM_UP + MAX_PERIODS).map(|periods| periods * period) {
        let mut on_event = |now: Tick, event| {
            if let LabEvent::Changed { observer, member: FIRST, record, .. } = event
                && observer != FIRST
            {
                let since = &mut removed_at[observer.index() - 1];
                *since = if is_candidate(record) { None } else { since.or(Some(now.max(crash))) };
            }
        };
        run.run_until(tick, &mut LabObserver::changes(&mut on_event))?;
        if tick == crash {
            run.crash(FIRST);
        } else if tick > quiet && !removed_at.contains(&None) {
            break;
        }
    }
    let missed = removed_at.iter().filter(|tick| tick.is_none()).count();
    trial.record(MISSED, missed as u64, removed_at.len() as u64);
    let ticks = removed_at.iter().flatten();
    let (first, last) = (ticks.clone().min(), ticks.max());
    for (metric, tick) in [(FIRST_REMOVAL, first), (LAST_REMOVAL, last.filter(|_| missed == 0))] {
        if let Some(tick) = tick {
            trial.record(metric, (tick - crash) as u64, period as u64);
        }
    }
    trial.end(run, last.copied().unwrap_or(crash))
}

/// The mean periods to the first removal. SWIM's pings fail from one latency before the crash on.
fn first_removal(setup: &Setup) -> f64 {
    let [period, latency, timeout] =
        [setup.period, *setup.latency.end(), setup.removal_timeout()].map(|ticks| ticks as f64);
    if let AnyDetector::Swim(_) = setup.detector {
        theory::staggered_suspicion(setup.size.into(), period as u32) + (timeout - latency) / period
    } else {
        theory::heartbeat_removal(period, latency, timeout) / period
    }
}

/// The same to the last, under heartbeats: the first, and then the time that the others need to hear of it.
fn last_removal(setup: &Setup) -> f64 {
    let everyone_watches = setup.detector.packets_per_period(setup.size) == setup.size - 1;
    first_removal(setup)
        + match setup.detector {
            _ if everyone_watches => 0.0,
            AnyDetector::Gossip(_) => premise::spread_time(setup),
            _ => *setup.latency.end() as f64 / setup.period as f64,
        }
}

/// Adds the figures of one configuration.
pub fn report(builder: &mut ReportBuilder, config: usize) {
    let setup = &builder.plan.configs[config].setup;
    let caveat = PREMISE(builder.plan, setup);
    builder.figure("periods_to_first_removal", config, FIRST_REMOVAL, Sums::mean);
    builder.expect(first_removal(setup), caveat);
    builder.figure("periods_to_last_removal", config, LAST_REMOVAL, Sums::mean);
    if !matches!(setup.detector, AnyDetector::Swim(_)) {
        builder.expect(last_removal(setup), caveat);
    }
    builder.figure("never_removed_by", config, MISSED, Sums::share);
}

fn report_by_size(builder: &mut ReportBuilder) {
    let setup = &builder.plan.setup;
    report(builder, 0);
    builder.plot("removal-by-size", "nodes", "periods");
    builder.sweep("first-removal", "sizes", FIRST_REMOVAL, Sums::mean);
    builder.theory("first-removal-theory", PREMISE, |n| first_removal(&setup.with_size(n)));
    builder.sweep("last-removal", "sizes", LAST_REMOVAL, Sums::mean);
    builder.theory("last-removal-theory", PREMISE, |n| last_removal(&setup.with_size(n)));
}
