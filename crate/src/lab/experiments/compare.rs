//! The paper's argument: every detector, on the same sizes and losses.

use super::detectors::MAX_QUADRATIC_NODES;
use super::traffic::{self, Churn};
use super::{ExperimentSpec, TrialConfig, crash, false_removal, premise, sweep_every, trials};
use crate::detectors::{Ring, Swim};
use crate::lab::Plan;
use crate::lab::measurements::{Estimator, Sums};
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{Trial, TrialResult};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "compare",
    int_parameters: &[
        int_parameter("nodes", 2, MAX_QUADRATIC_NODES, 32),
        traffic::WINDOW,
        traffic::PERIOD_MS,
        trials(100),
        sweep_every(5),
    ],
    sliders: &["loss", "helpers"],
    setup: || {
        let swim = Swim { rounds: Rounds::Random, ping_timeout: 20, helpers: 3, ..Swim::default() };
        Setup { detector: swim.into(), period: 100, latency: 2..=2, ..Setup::default() }
    },
    configs,
    trial,
    report,
    unusual: None,
};

const SIZES: [u32; 6] = [4, 8, 16, 32, 64, 128];
const LOSSES: [f64; 6] = [0.0, 0.05, 0.1, 0.15, 0.2, 0.3];
/// The sweep of losses runs on no more nodes than this.
const LOSS_SWEEP_SIZE: u32 = 64;

/// Adds the controls of the heartbeats' keys, and of the timeouts, whose defaults follow the size.
pub fn add_controls(defaults: &mut Vec<(&'static str, String)>) {
    defaults.push(("fanout", Ring::default().fanout.to_string()));
    defaults.extend(["suspicion_timeout", "fail_after"].map(|key| (key, String::new())));
}

/// Each detector's own configuration, in order, and then the sweeps.
fn configs(plan: &Plan) -> Vec<TrialConfig> {
    let (size, loss) = (plan.setup.size, plan.setup.loss);
    let sizes = SIZES.into_iter().filter(|&it| it != size).map(|it| ("sizes", it.into(), it, loss));
    let losses = LOSSES.map(|it| ("losses", it, size.min(LOSS_SWEEP_SIZE), it));
    let mut configs = Vec::new();
    for (sweep, x, size, loss) in
        [("own", size.into(), size, loss)].into_iter().chain(sizes).chain(losses)
    {
        for base in &plan.compared {
            let point = plan.point(sweep, x, |setup| {
                *setup = Setup { size, loss, ..base.clone() };
                traffic::use_paper_settings(plan, setup);
            });
            configs.push(TrialConfig { sweep_only: sweep != "own", ..point });
        }
    }
    configs
}

fn trial(trial: &mut Trial) -> TrialResult {
    let TrialConfig { setup, sweep, .. } = trial.config;
    for churn in Churn::all_of(&setup.detector).filter(|&it| *sweep == "own" || it == Churn::None) {
        traffic::measure(trial, churn, false)?;
    }
    if *sweep != "sizes" {
        false_removal::measure(trial, Tick::from(trial.plan.int("window")) * setup.period)?;
    }
    crash::measure(trial)
}

fn report(builder: &mut ReportBuilder) {
    let plan = builder.plan;
    for config in 0..plan.compared.len() {
        let (setup, start) = (&plan.configs[config].setup, builder.report.figures.len());
        builder.figure("packets_per_period", config, traffic::PACKETS, Sums::mean);
        let caveat = premise::load(setup, traffic::run_length(plan));
        builder.expect(premise::packets_per_period(setup), caveat);
        traffic::report(builder, config);
        crash::report(builder, config);
        builder.figure("false_positives", config, false_removal::REMOVED, Sums::share);

        let detector = setup.detector.about().name;
        for figure in &mut builder.report.figures[start..] {
            figure.name = format!("{}_{}", detector.replace('-', "_"), figure.name);
            figure.detector = Some(detector);
        }
    }
    let (bytes, per_second) = (Churn::None as u8, traffic::per_second(plan));
    plot(builder, ["packets-by-size", "nodes", "packets"], traffic::PACKETS, Sums::mean);
    plot(builder, ["bytes-by-size", "nodes", "bytes-log"], bytes, per_second);
    plot(builder, ["first-removal-by-size", "nodes", "periods"], crash::FIRST_REMOVAL, Sums::mean);
    plot(builder, ["last-removal-by-size", "nodes", "periods"], crash::LAST_REMOVAL, Sums::mean);
    plot(
        builder,
        ["false-positives-by-loss", "loss", "share-falsely-removed"],
        false_removal::REMOVED,
        Sums::share,
    );
    plot(builder, ["missed-by-loss", "loss", "share-missed"], crash::MISSED, Sums::share);
    plot(builder, ["bytes-by-loss", "loss", "bytes-log"], bytes, per_second);
}

/// Adds a plot with one series for each detector.
fn plot(
    builder: &mut ReportBuilder,
    [name, x, y]: [&'static str; 3],
    metric: u8,
    estimator: impl Estimator,
) {
    builder.plot(name, x, y);
    for detector in builder.plan.compared.iter().map(|setup| setup.detector.about().name) {
        let includes = |config: &TrialConfig| {
            config.setup.detector.about().name == detector
                && (config.sweep == "losses") == (x == "loss")
        };
        builder.sweep_where(detector, includes, metric, estimator);
    }
}
