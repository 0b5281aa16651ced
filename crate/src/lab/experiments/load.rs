//! How many packets and bytes does a node send, as the cluster grows?

use super::detectors::MAX_QUADRATIC_NODES;
use super::traffic::{self, Churn};
use super::{
    ExperimentSpec, MAX_NODES, TrialConfig, premise, sweep_every, trials, without_piggyback,
};
use crate::detectors::{AllToAll, AnyDetector};
use crate::lab::caveat::Premise;
use crate::lab::measurements::Sums;
use crate::lab::observer::{LabEvent, LabObserver};
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{Trial, TrialResult};
use crate::lab::{Plan, Simulation};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "load",
    int_parameters: &[
        int_parameter("nodes", 2, MAX_NODES, 64),
        int_parameter("periods", 1, 1000, 10),
        traffic::WINDOW,
        traffic::PERIOD_MS,
        trials(100),
        sweep_every(3),
    ],
    sliders: &["loss", "helpers", "fanout"],
    setup: || without_piggyback(Rounds::Random),
    configs,
    trial,
    report,
    unusual: None,
};

pub const HEARTBEAT_SPEC: ExperimentSpec = ExperimentSpec { texts: "load-heartbeats", ..SPEC };

const PACKETS: u8 = 0;
const BUSIEST: u8 = 1;

/// The configuration in which bytes are measured.
const BYTES_CONFIG: usize = 1;
/// The fewest runs that give an interval.
const MIN_RUNS: u32 = 2;
/// Bytes are measured in four long runs, so only in enough trials to cover this many nodes.
const BYTES_SAMPLE: u32 = 1024;
/// The all-to-all line is measured at these sizes.
const ALL_TO_ALL_SIZES: [u32; 4] = [4, 16, 64, 256];

fn configs(plan: &Plan) -> Vec<TrialConfig> {
    let mut configs = plan.by_size("sizes", plan.sizes(), |_| {});
    let size = plan.setup.size.min(MAX_QUADRATIC_NODES);
    let bytes = plan.config("bytes", |setup| {
        setup.size = size;
        traffic::use_paper_settings(plan, setup);
    });
    configs.insert(
        BYTES_CONFIG,
        TrialConfig { max_runs: (BYTES_SAMPLE / size).max(MIN_RUNS), ..bytes },
    );
    for size in ALL_TO_ALL_SIZES.into_iter().filter(|_| !is_all_to_all(&plan.setup)) {
        let point = plan.point("all-to-all", size, |setup| {
            (setup.size, setup.detector) = (size, AllToAll::default().into());
        });
        if Simulation::max_bytes(&point.setup, false) <= plan.memory() {
            configs.push(TrialConfig { max_runs: MIN_RUNS, ..point });
        }
    }
    configs
}

fn is_all_to_all(setup: &Setup) -> bool {
    matches!(setup.detector, AnyDetector::AllToAll(_))
}

fn trial(trial: &mut Trial) -> TrialResult {
    match trial.config.sweep {
        "bytes" => Churn::all_of(&trial.config.setup.detector)
            .try_for_each(|churn| traffic::measure(trial, churn, true)),
        // Its periods are all alike, and each takes n² packets.
        "all-to-all" => count_packets(trial, 1),
        _ => count_packets(trial, trial.plan.int("periods")),
    }
}

fn count_packets(trial: &mut Trial, periods: u32) -> TrialResult {
    let setup = &trial.config.setup;
    let mut run = trial.synchronized();
    let (mut sent, mut busiest) = (vec![0; setup.size as usize], 0);
    for period in 1..=Tick::from(periods) {
        let mut on_event = |_, event| {
            if let LabEvent::Sent { from, .. } = event {
                sent[from.index()] += 1;
            }
        };
        run.run_until(period * setup.period, &mut LabObserver::all(&mut on_event))?;
        busiest += sent.iter_mut().map(std::mem::take).max().unwrap_or(0_u64);
    }
    let node_periods = u64::from(setup.size) * u64::from(periods);
    trial.record(PACKETS, run.world().network.packets, node_periods);
    trial.record(BUSIEST, busiest, periods.into());
    Ok(())
}

fn report(builder: &mut ReportBuilder) {
    let (plan, setup) = (builder.plan, &builder.plan.setup);
    let premise: Premise = |plan, setup| premise::load(setup, plan.int("periods").into());
    builder.figure("packets_per_period", 0, PACKETS, Sums::mean);
    builder.expect(premise::packets_per_period(setup), premise(plan, setup));
    builder.figure("busiest_node", 0, BUSIEST, Sums::mean);
    traffic::report(builder, BYTES_CONFIG);

    builder.plot("load-by-size", "nodes", "packets");
    builder.sweep("mean-node", "sizes", PACKETS, Sums::mean);
    builder.theory("load-theory", premise, |n| premise::packets_per_period(&setup.with_size(n)));
    builder.sweep("busiest-node", "sizes", BUSIEST, Sums::mean);
    if !is_all_to_all(setup) {
        let sizes = plan.configs.iter().filter(|it| it.sweep == "sizes");
        let sizes = sizes.map(|it| f64::from(it.setup.size)).collect();
        builder.sweep("all-to-all", "all-to-all", PACKETS, Sums::mean);
        builder.curve("heartbeats", premise, sizes, |n| n - 1.0);
    }

    builder.plot("bytes-after-churn", "periods-after", "bytes");
    for churn in Churn::all_of(&setup.detector) {
        builder.time_series(churn.name(), BYTES_CONFIG, churn as u8, traffic::per_second(plan));
    }
}
