//! One large cluster, in which the first node crashes. Its defaults are the benchmark's workload.

use super::{ExperimentSpec, MAX_NODES, premise};
use crate::detectors::Swim;
use crate::lab::caveat::{Caveat, first};
use crate::lab::measurements::Sums;
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{Trial, TrialResult};
use crate::lab::{Cluster, Style};
use crate::model::Rounds;
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    int_parameters: &[
        int_parameter("nodes", 2, MAX_NODES, 100_000),
        int_parameter("periods", 1, 1_000_000, 200),
        int_parameter("crash_after", 0, 1_000_000, 20),
        int_parameter("trials", 1, 1, 1),
    ],
    sliders: &["rules", "loss", "suspicion_timeout", "retransmits"],
    any_detector: true,
    setup,
    configs: |plan| vec![plan.config("own", |_| {})],
    trial,
    report,
    unusual: None,
};

/// The first three metrics are the shares that hold the watched node in each state, by period.
const STATES: [&str; 3] = ["alive", "suspect", "confirmed"];
pub const LOAD: u8 = 3;
pub const PACKETS: u8 = 4;
pub const REMOVED_BY: u8 = 5;
pub const FALSE_REMOVALS: u8 = 6;
pub const PERIODS: u8 = 7;
pub const DISTURBED: u8 = 8;

/// A tick is a millisecond, and a packet holds what about 1,400 bytes would.
fn setup() -> Setup {
    let swim = Swim {
        rounds: Rounds::Shuffled,
        ping_timeout: 300,
        helpers: 3,
        suspicion_timeout: 30_000,
        piggyback_limit: 280,
        retransmits: 15,
        ..Swim::default()
    };
    Setup { detector: swim.into(), period: 1000, latency: 10..=49, ..Setup::default() }
}

fn trial(trial: &mut Trial) -> TrialResult {
    let mut cluster = Cluster::new(trial.plan);
    let result = cluster.advance(cluster.end(), &mut { u64::MAX });
    cluster.report_metrics(|metric, bin, x, y| trial.record_bin(metric, bin, x, y));
    result
}

fn report(builder: &mut ReportBuilder) {
    let setup = &builder.plan.setup;
    let caveat = premise::traffic(setup).or(first([
        (builder.sums(0, DISTURBED).most > 0, Caveat::Disturbed),
        (builder.sums(0, FALSE_REMOVALS).most > 0, Caveat::Removals),
        (true, Caveat::Approximate),
    ]));
    builder.figure("packets_per_period", 0, LOAD, Sums::counted);
    builder.expect(premise::packets_per_period(setup), caveat);
    for (name, metric) in [
        ("packets", PACKETS),
        ("crashed_removed_by", REMOVED_BY),
        ("false_removals", FALSE_REMOVALS),
        ("periods", PERIODS),
    ] {
        builder.figure(name, 0, metric, Sums::counted);
    }
    builder.plot("beliefs", "periods", "share-of-nodes");
    for (metric, state) in (0..).zip(STATES) {
        let curve =
            builder.measurements.bins(0, metric).map(|(period, sums)| (period.into(), sums.mean()));
        builder.measured(state, Style::Line, 0, curve.collect());
    }
}
