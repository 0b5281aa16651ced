//! Every node is healthy, and packets get lost. How often does a round fail?

use super::premise::available_helpers;
use super::{
    ExperimentSpec, MAX_NODES, TrialConfig, premise, sweep_every, trials, without_piggyback,
};
use crate::lab::measurements::Sums;
use crate::lab::observer::{LabEvent, LabObserver};
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{Trial, TrialResult};
use crate::lab::{Plan, theory};
use crate::model::Rounds;
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "false-suspicion",
    int_parameters: &[
        int_parameter("nodes", 2, MAX_NODES, 8),
        int_parameter("periods", 1, 1000, 4),
        trials(10_000),
        sweep_every(10),
    ],
    sliders: &["loss", "helpers"],
    setup: || Setup { loss: 0.1, ..without_piggyback(Rounds::Random) },
    configs,
    trial,
    report,
    unusual: Some(FAILED),
};

const FAILED: u8 = 0;

/// The sweeps, each with the name of its theory and its k. They run on this many nodes.
const SWEEPS: [(&str, &str, u32); 3] =
    [("k0", "k0-theory", 0), ("k1", "k1-theory", 1), ("k3", "k3-theory", 3)];
const SWEEP_SIZE: u32 = 8;

fn configs(plan: &Plan) -> Vec<TrialConfig> {
    let mut configs = vec![plan.config("own", |_| {})];
    for (sweep, _, helpers) in SWEEPS {
        configs.extend([0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5].map(|loss| {
            plan.point(sweep, loss, |setup| {
                (setup.loss, setup.size) = (loss, SWEEP_SIZE);
                setup.swim_mut().helpers = helpers;
            })
        }));
    }
    for helpers in 0..=SWEEP_SIZE - 2 {
        configs.push(plan.point("helpers", helpers, |setup| {
            setup.size = SWEEP_SIZE;
            setup.swim_mut().helpers = helpers;
        }));
    }
    configs
}

fn trial(trial: &mut Trial) -> TrialResult {
    let mut run = trial.synchronized();
    let (mut rounds, mut failed, mut last_failure) = (0, 0, 0);
    let mut on_event = |now, event| {
        if let LabEvent::RoundEnded { answered } = event {
            rounds += 1;
            if !answered {
                (failed, last_failure) = (failed + 1, now);
            }
        }
    };
    run.run_until(trial.plan.end() + 1, &mut LabObserver::all(&mut on_event))?;
    trial.record(FAILED, failed, rounds);
    trial.end(run, last_failure)
}

fn report(builder: &mut ReportBuilder) {
    let setup @ Setup { loss, .. } = &builder.plan.setup;
    let expected = theory::false_suspicion(*loss, available_helpers(setup));
    builder.figure("failed_rounds", 0, FAILED, Sums::share);
    builder.expect(expected, premise::failure(builder.plan, &builder.plan.setup));

    builder.plot("failure-by-loss", "loss", "share-of-rounds");
    for (sweep, formula, helpers) in SWEEPS {
        builder.sweep(sweep, sweep, FAILED, Sums::share);
        let losses = (0..=50).map(|percent| f64::from(percent) / 100.0).collect();
        builder.curve(formula, premise::failure, losses, |loss| {
            theory::false_suspicion(loss, helpers)
        });
    }

    builder.plot("failure-by-helpers", "helpers", "share-of-rounds");
    builder.sweep("measured", "helpers", FAILED, Sums::share);
    builder.theory("failure-theory", premise::failure, |helpers| {
        theory::false_suspicion(*loss, helpers as u32)
    });
}
