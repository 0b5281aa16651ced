//! One node has an update. How soon does every node have it?

use super::tracked_update::TrackedUpdate;
use super::{
    ExperimentSpec, MAX_NODES, TrialConfig, premise, sweep_every, trials, without_removals,
};
use crate::detectors::AnyDetector;
use crate::lab::measurements::Sums;
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{FIRST, Trial, TrialResult};
use crate::lab::{Plan, Style, theory};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "spread",
    int_parameters: &[int_parameter("nodes", 2, MAX_NODES, 64), trials(500), sweep_every(5)],
    sliders: &["period", "loss", "fanout"],
    setup: || {
        let mut setup = without_removals(Rounds::Random);
        // Under loss, false suspicions would crowd the update off a packet of any lesser size.
        let swim = setup.swim_mut();
        (swim.retransmits, swim.piggyback_limit) = (1000, MAX_NODES);
        setup
    },
    configs,
    trial,
    report,
    unusual: Some(PERIODS),
};

/// Gossip's update is the row of a newcomer.
pub const GOSSIP_SPEC: ExperimentSpec = ExperimentSpec {
    texts: "spread-gossip",
    setup: || Setup { outside: [FIRST].into_iter().collect(), ..Setup::default() },
    ..SPEC
};

const PERIODS: u8 = 0;
const TICKS: u8 = 1;
const INFORMED: u8 = 2;
const UNFINISHED: u8 = 3;

/// A trial gives up after this many periods.
const MAX_PERIODS: u32 = 100;
/// The informed are counted this many times a period, for the first `PLOTTED_PERIODS` periods.
const SAMPLES_PER_PERIOD: u32 = 2;
const PLOTTED_PERIODS: u32 = 30;
/// The sweep of T runs on no more nodes than this.
const SWEEP_SIZE: u32 = 256;

fn configs(plan: &Plan) -> Vec<TrialConfig> {
    let mut configs = plan.by_size("sizes", plan.sizes(), |_| {});
    for period in [1, 2, 4, 8].map(|times| times * plan.setup.period) {
        configs.push(plan.point("periods", period as f64, |setup| {
            (setup.period, setup.size) = (period, setup.size.min(SWEEP_SIZE));
        }));
    }
    configs
}

fn trial(trial: &mut Trial) -> TrialResult {
    let setup = &trial.config.setup;
    let size = u64::from(setup.size);
    let mut run = trial.staggered();
    let mut update = TrackedUpdate::start(&mut run);
    let mut counts = Vec::new();
    for sample in 0..=MAX_PERIODS * SAMPLES_PER_PERIOD {
        if update.count < size {
            update.follow(
                &mut run,
                Tick::from(sample) * setup.period / Tick::from(SAMPLES_PER_PERIOD),
            )?;
        }
        counts.push(update.count);
    }
    for (sample, count) in
        (0..=PLOTTED_PERIODS * SAMPLES_PER_PERIOD).zip(counts).filter(|_| !trial.config.sweep_only)
    {
        trial.record_bin(INFORMED, sample, count, size);
    }
    trial.record(UNFINISHED, (update.count < size).into(), 1);
    if update.count == size {
        trial.record(PERIODS, update.latest as u64, setup.period as u64);
        trial.record(TICKS, update.latest as u64, 1);
    }
    trial.end(run, update.latest)
}

fn report(builder: &mut ReportBuilder) {
    let setup = &builder.plan.setup;
    let (n, periods) = (f64::from(setup.size), builder.sums(0, PERIODS));
    builder.figure("periods_to_all", 0, PERIODS, Sums::mean);
    builder.expect(premise::spread_time(setup), premise::spread(builder.plan, &builder.plan.setup));
    builder.figure("unfinished", 0, UNFINISHED, Sums::share);

    builder.plot("informed", "periods", "share-informed");
    let slowest = periods.most as f64 / setup.period as f64;
    let samples = builder.measurements.bins(0, INFORMED);
    let curve = samples
        .map(|(sample, sums)| (f64::from(sample) / f64::from(SAMPLES_PER_PERIOD), sums.share()));
    let curve = curve
        .filter(|&(time, _)| periods.trials < builder.measurements.trials || time < slowest + 1.0);
    builder.measured("measured", Style::Points, 0, curve.collect());
    let name = if let AnyDetector::Swim(_) = setup.detector { "paper-curve" } else { "logistic" };
    let rate = premise::contact_rate(setup);
    builder.theory(name, premise::spread, |time| theory::informed(n, rate, time));

    builder.plot("spread-by-size", "nodes", "periods");
    builder.sweep("measured", "sizes", PERIODS, Sums::mean);
    builder.theory(name, premise::spread, |n| premise::spread_time(&setup.with_size(n)));

    builder.plot("spread-by-period", "period", "ticks");
    builder.sweep("measured", "periods", TICKS, Sums::mean);
    builder.theory(name, premise::spread, |period| {
        period * premise::spread_time(&setup.with_size(n.min(SWEEP_SIZE.into())))
    });
}
