//! A node crashes. How many rounds pass until someone picks it?

use super::{
    ExperimentSpec, MAX_NODES, TrialConfig, premise, sweep_every, trials, without_removals,
};
use crate::lab::caveat::Premise;
use crate::lab::measurements::Sums;
use crate::lab::observer::{LabEvent, LabObserver};
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{FIRST, Trial, TrialResult};
use crate::lab::{FirstTargets, Plan, theory};
use crate::model::{Rounds, State, Tick};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "detection",
    int_parameters: &[int_parameter("nodes", 2, MAX_NODES, 5), trials(20_000), sweep_every(10)],
    sliders: &["rounds"],
    setup: || without_removals(Rounds::Random),
    configs,
    trial,
    report,
    unusual: Some(ROUNDS),
};

const ROUNDS: u8 = 0;
const HISTOGRAM: u8 = 1;
const PERIODS_TO_SUSPICION: u8 = 2;
const PICKS: u8 = 3;

/// The cluster size at which every combination of first targets is listed.
const ENUMERATED_SIZE: u32 = 5;
const SIZES: [u32; 8] = [2, 3, 4, ENUMERATED_SIZE, 8, 16, 32, 64];
/// Staggered runs have at least this many ticks to a period, for their starts to spread over.
const FINE_PERIOD: Tick = 250;
/// A trial gives up after this many periods. The chance that it needs more is about e^−200.
const MAX_PERIODS: Tick = 200;

fn use_fine_period(setup: &mut Setup) {
    let (usual, period) = (setup.period, setup.period.max(FINE_PERIOD));
    let swim = setup.swim_mut();
    swim.suspicion_timeout = swim.suspicion_timeout * period / usual;
    setup.period = period;
}

fn configs(plan: &Plan) -> Vec<TrialConfig> {
    let mut configs = plan.by_size("in-step", SIZES, |_| {});
    configs.extend(plan.by_size("staggered", SIZES, use_fine_period));
    configs
}

fn trial(trial: &mut Trial) -> TrialResult {
    let setup = &trial.config.setup;
    let synchronized = trial.config.sweep == "in-step";
    let mut run = if synchronized { trial.synchronized() } else { trial.staggered() };
    run.crash(FIRST);
    let (mut picked, mut suspected, mut pick) = (None, None, 0);
    for period in 1..MAX_PERIODS {
        let mut on_event = |now, event| match event {
            LabEvent::Probed(probe) => {
                picked = picked.or((probe.target == FIRST).then_some(probe.round));
                if setup.size == ENUMERATED_SIZE && probe.round == 1 {
                    pick |= pick_digit(probe.origin.0, probe.target.0);
                }
            }
            LabEvent::Changed { member: FIRST, record: Some(record), .. }
                if record.state == State::Suspect =>
            {
                suspected = suspected.or(Some(now));
            }
            _ => {}
        };
        run.run_until(period * setup.period + 1, &mut LabObserver::all(&mut on_event))?;
        if let (Some(round), Some(tick)) = (picked, suspected) {
            trial.record(ROUNDS, round.into(), 1);
            trial.record(PERIODS_TO_SUSPICION, tick as u64, setup.period as u64);
            trial.record_histogram(HISTOGRAM, round, &[1]);
            if setup.size == ENUMERATED_SIZE && synchronized {
                trial.record_bin(PICKS, pick, 1, 1);
            }
            return trial.end(run, tick);
        }
    }
    Ok(())
}

/// A pick is four digits in base 4: each survivor's target, counted among the others.
fn pick_digit(origin: u32, target: u32) -> u32 {
    (target - u32::from(target > origin)) << (2 * (4 - origin))
}

fn picks(builder: &ReportBuilder) -> Vec<FirstTargets> {
    let config =
        builder.plan.configs.iter().position(|config| config.setup.size == ENUMERATED_SIZE);
    let pick = |number: u32| {
        let targets = [1, 2, 3, 4].map(|origin| {
            let place = (number >> (2 * (4 - origin))) & 3;
            place + u32::from(place >= origin)
        });
        let seen =
            config.map_or(0, |config| builder.measurements.sums((config, PICKS, number)).trials);
        FirstTargets { targets, hit: targets.contains(&FIRST.0), seen }
    };
    (0..256).map(pick).collect()
}

fn report(builder: &mut ReportBuilder) {
    let n = f64::from(builder.plan.setup.size);
    let premise: Premise = |_, setup| premise::random_picks(setup, MAX_PERIODS);
    let staggered_config = builder.plan.configs.len() / 2;
    let ticks = builder.plan.configs[staggered_config].setup.period as u32;
    let rounds = |n| 1.0 / theory::pick_chance(n);
    let staggered = |n| theory::staggered_suspicion(n, ticks);
    builder.figure("rounds_to_pick", 0, ROUNDS, Sums::mean);
    builder.expect(rounds(n), premise(builder.plan, &builder.plan.setup));
    builder.figure("staggered_periods", staggered_config, PERIODS_TO_SUSPICION, Sums::mean);
    builder
        .expect(staggered(n), premise(builder.plan, &builder.plan.configs[staggered_config].setup));

    builder.plot("first-pick", "round", "share-of-trials");
    builder.histogram("measured", 0, HISTOGRAM);
    builder.theory("geometric", premise, |round| {
        theory::first_in_round(theory::pick_chance(n), round)
    });

    builder.plot("detection-by-size", "nodes", "periods");
    builder.sweep("in-step", "in-step", PERIODS_TO_SUSPICION, Sums::mean);
    builder.theory("one-over-p", premise, rounds);
    builder.sweep("staggered", "staggered", PERIODS_TO_SUSPICION, Sums::mean);
    builder.theory("staggered-theory", premise, staggered);
    builder.report.picks = picks(builder);
}
