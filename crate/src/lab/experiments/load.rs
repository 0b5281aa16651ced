//! How many packets does a node send in a period, as the cluster grows?

use super::{ExperimentSpec, MAX_NODES, premise, sweep_every, trials, without_piggyback};
use crate::lab::measurements::Sums;
use crate::lab::observer::{LabObserver, Observation};
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{Trial, TrialResult};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    int_parameters: &[
        int_parameter("nodes", 2, MAX_NODES, 64),
        int_parameter("periods", 1, 1000, 10),
        trials(100),
        sweep_every(3),
    ],
    sliders: &["loss", "helpers"],
    any_detector: true,
    setup: || without_piggyback(Rounds::Random),
    configs: |plan| plan.by_size("sizes", plan.sizes(), |_| {}),
    trial,
    report,
    unusual: None,
};

const PACKETS: u8 = 0;
const BUSIEST: u8 = 1;

fn trial(trial: &mut Trial) -> TrialResult {
    let (setup, periods) = (&trial.config.setup, trial.plan.int("periods"));
    let mut run = trial.synchronized();
    let (mut sent, mut busiest) = (vec![0; setup.size as usize], 0);
    for period in 1..=Tick::from(periods) {
        let mut on_event = |_, event| {
            if let Observation::Sent { from } = event {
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
    let setup = &builder.plan.setup;
    let expected = |n: f64| premise::packets_per_period(&Setup { size: n as u32, ..setup.clone() });
    let n = setup.size.into();
    builder.figure("packets_per_period", 0, PACKETS, Sums::mean);
    builder.expect(expected(n), premise::load(builder.plan, setup));
    builder.figure("busiest_node", 0, BUSIEST, Sums::mean);

    builder.plot("load-by-size", "nodes", "packets");
    builder.sweep("mean-node", "sizes", PACKETS, Sums::mean);
    builder.theory("load-theory", premise::load, expected);
    builder.sweep("busiest-node", "sizes", BUSIEST, Sums::mean);
    builder.unmeasured_theory("heartbeats", |n| n - 1.0);
}
