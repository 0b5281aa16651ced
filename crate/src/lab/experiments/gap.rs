//! How long can one node go without probing one target?

use super::{ExperimentSpec, TrialConfig, premise, sweep_every, trials, without_piggyback};
use crate::lab::caveat::{Caveat, Premise};
use crate::lab::measurements::Sums;
use crate::lab::observer::{LabEvent, LabObserver};
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{Trial, TrialResult};
use crate::lab::{Plan, theory};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "gap",
    int_parameters: &[
        int_parameter("nodes", 2, 256, 5),
        int_parameter("passes", 1, 100, 4),
        trials(500),
        sweep_every(5),
    ],
    sliders: &[],
    setup: || without_piggyback(Rounds::Shuffled),
    configs,
    trial,
    report,
    unusual: Some(LONGEST),
};

const LONGEST: u8 = 0;
const HISTOGRAM: u8 = 1;

/// The passes that a trial waits for its last gaps to close. A target that is removed never returns.
const MAX_EXTRA_PASSES: Tick = 40;

fn configs(plan: &Plan) -> Vec<TrialConfig> {
    let mut configs = vec![plan.config("own", |_| {})];
    for (sweep, rounds) in [("shuffled", Rounds::Shuffled), ("random", Rounds::Random)] {
        configs.extend(
            (rounds != plan.setup.swim().rounds)
                .then(|| plan.config("other", |it| it.swim_mut().rounds = rounds)),
        );
        configs.extend([3, 4, 6, 8, 12, 16].map(|size| {
            plan.point(sweep, size, |setup| {
                setup.size = size;
                setup.swim_mut().rounds = rounds;
            })
        }));
    }
    configs
}

/// Measures the gaps that open in the first passes, and waits for all of them to close: cutting
/// the run short would drop the long ones.
fn trial(trial: &mut Trial) -> TrialResult {
    let setup = &trial.config.setup;
    let (size, passes) = (setup.size as usize, trial.plan.int("passes"));
    let (window, pass) = (passes * (setup.size - 1), Tick::from(setup.size - 1) * setup.period);
    let mut run = trial.synchronized();
    let mut opened_in = vec![None; size * size];
    let (mut gaps, mut longest) = (Vec::new(), (0, 0));
    for done in 1..=Tick::from(passes) + MAX_EXTRA_PASSES {
        let mut on_event = |now, event| {
            let LabEvent::Probed(probe) = event else { return };
            let opened = &mut opened_in[probe.origin.index() * size + probe.target.index()];
            if let Some(gap) = opened.map(|round: u32| probe.round - round) {
                gaps.resize(gaps.len().max(gap as usize + 1), 0);
                gaps[gap as usize] += 1;
                longest = if gap > longest.0 { (gap, now) } else { longest };
            }
            *opened = (probe.round <= window).then_some(probe.round);
        };
        run.run_until(done * pass, &mut LabObserver::all(&mut on_event))?;
        if opened_in.iter().all(Option::is_none) {
            break;
        }
    }
    trial.record(LONGEST, longest.0.into(), 1);
    if !trial.config.sweep_only {
        trial.record_histogram(HISTOGRAM, 0, &gaps);
    }
    trial.end(run, longest.1)
}

fn steady(plan: &Plan, setup: &Setup) -> Option<Caveat> {
    let passes = Tick::from(plan.int("passes")) + MAX_EXTRA_PASSES;
    premise::steady(setup, passes * Tick::from(setup.size))
}

fn report(builder: &mut ReportBuilder) {
    let n = f64::from(builder.plan.setup.size);
    let other = builder.plan.configs.iter().position(|config| config.sweep == "other").unwrap_or(0);
    let is_shuffled = builder.plan.setup.swim().rounds == Rounds::Shuffled;
    let (shuffled, random) = if is_shuffled { (0, other) } else { (other, 0) };
    let bound: Premise = |plan, setup| steady(plan, setup).or(Some(Caveat::Bound));
    for config in [0, other] {
        if config == shuffled {
            builder.figure("longest_shuffled_gap", config, LONGEST, Sums::largest);
            builder.expect(theory::longest_gap(n), bound(builder.plan, &builder.plan.setup));
        } else {
            builder.figure("longest_random_gap", config, LONGEST, Sums::largest);
        }
    }

    builder.plot("gaps", "gap", "share-of-gaps");
    builder.histogram("shuffled", shuffled, HISTOGRAM);
    builder.theory("triangle", steady, |gap| theory::shuffled_gap(n, gap));
    builder.histogram("random", random, HISTOGRAM);
    builder.theory("geometric", steady, |gap| theory::first_in_round(1.0 / (n - 1.0), gap));

    builder.plot("longest-gap", "nodes", "gap");
    builder.sweep("shuffled", "shuffled", LONGEST, Sums::largest);
    builder.theory("gap-bound", bound, theory::longest_gap);
    builder.sweep("random", "random", LONGEST, Sums::largest);
}
