//! One large cluster, in which the first node crashes. Its defaults are the benchmark's workload.

use super::{ExperimentSpec, MAX_NODES, premise};
use crate::detectors::Swim;
use crate::lab::Cluster;
use crate::lab::caveat::{Caveat, first};
use crate::lab::measurements::Sums;
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{Trial, TrialResult};
use crate::model::{Rounds, State};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "cluster",
    int_parameters: &[
        int_parameter("nodes", 2, MAX_NODES, 100_000),
        int_parameter("periods", 1, 1_000_000, 200),
        int_parameter("crash_after", 0, 1_000_000, 20),
        int_parameter("outside", 0, 100, 0),
        int_parameter("trials", 1, 1, 1),
    ],
    sliders: &["rules", "loss", "suspicion_timeout", "retransmits", "fail_after", "fanout"],
    setup,
    configs: |plan| vec![plan.config("own", |_| {})],
    trial,
    report,
    unusual: None,
};

pub const HEARTBEAT_SPEC: ExperimentSpec = ExperimentSpec { texts: "cluster-heartbeats", ..SPEC };

/// The first metrics are the shares that hold each belief about the watched node, by period.
const BELIEFS: [&str; 5] = ["alive", "suspect", "confirmed", "left", "unknown"];
pub const LOAD: u8 = 5;
pub const PACKETS: u8 = 6;
pub const REMOVED_BY: u8 = 7;
pub const FALSE_REMOVALS: u8 = 8;
pub const PERIODS: u8 = 9;
pub const DISTURBED: u8 = 10;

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
    for (metric, belief) in (0..).zip(BELIEFS) {
        let is_held = builder.measurements.bins(0, metric).any(|(_, sums)| sums.most > 0);
        if is_held || metric <= State::Confirmed as u8 {
            builder.time_series(belief, 0, metric, Sums::mean);
        }
    }
}
