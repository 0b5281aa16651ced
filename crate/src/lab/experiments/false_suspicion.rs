//! Every node is healthy, and packets get lost. How often does a round fail?

use super::premise::helpers_at_hand;
use super::{Cell, Design, MAX_NODES, premise, silent, sweep_every, trials};
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{Outcome, Trial};
use crate::lab::watch::{Seen, Watch};
use crate::lab::{Plan, theory};
use crate::model::Rounds;
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[
        knob("nodes", 2, MAX_NODES, 8),
        knob("periods", 1, 1000, 4),
        trials(10_000),
        sweep_every(10),
    ],
    sliders: &["loss", "helpers"],
    any_detector: false,
    setup: || Setup { loss: 0.1, ..silent(Rounds::Random) },
    cells,
    trial,
    report,
    unusual: Some(FAILED),
};

const FAILED: u8 = 0;

/// The sweeps, each with the name of its theory and its k. They run on this many nodes.
const SWEEPS: [(&str, &str, u32); 3] =
    [("k0", "k0-theory", 0), ("k1", "k1-theory", 1), ("k3", "k3-theory", 3)];
const SWEEP_SIZE: u32 = 8;

fn cells(plan: &Plan) -> Vec<Cell> {
    let mut cells = vec![plan.cell("own", |_| {})];
    for (sweep, _, helpers) in SWEEPS {
        cells.extend([0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5].map(|loss| {
            plan.point(sweep, loss, |setup| {
                (setup.loss, setup.size) = (loss, SWEEP_SIZE);
                setup.swim_mut().helpers = helpers;
            })
        }));
    }
    for helpers in 0..=SWEEP_SIZE - 2 {
        cells.push(plan.point("helpers", helpers, |setup| {
            setup.size = SWEEP_SIZE;
            setup.swim_mut().helpers = helpers;
        }));
    }
    cells
}

fn trial(trial: &mut Trial) -> Outcome {
    let mut run = trial.in_step();
    let (mut rounds, mut failed, mut last_failure) = (0, 0, 0);
    let mut watch = |now, seen| {
        if let Seen::RoundEnded { answered } = seen {
            rounds += 1;
            if !answered {
                (failed, last_failure) = (failed + 1, now);
            }
        }
    };
    run.reach(trial.plan.end() + 1, &mut Watch::all(&mut watch))?;
    trial.record(FAILED, failed, rounds);
    trial.end(run, last_failure)
}

fn report(sheet: &mut Sheet) {
    let setup @ Setup { loss, .. } = &sheet.plan.setup;
    let expected = theory::false_suspicion(*loss, helpers_at_hand(setup));
    sheet.figure("failed_rounds", 0, FAILED, Sums::share);
    sheet.expect(expected, premise::failure(sheet.plan, &sheet.plan.setup));

    sheet.plot("failure-by-loss", "loss", "share-of-rounds");
    for (sweep, formula, helpers) in SWEEPS {
        sheet.sweep(sweep, sweep, FAILED, Sums::share);
        let losses = (0..=50).map(|percent| f64::from(percent) / 100.0).collect();
        sheet.curve(formula, premise::failure, losses, |loss| {
            theory::false_suspicion(loss, helpers)
        });
    }

    sheet.plot("failure-by-helpers", "helpers", "share-of-rounds");
    sheet.sweep("measured", "helpers", FAILED, Sums::share);
    sheet.theory("failure-theory", premise::failure, |helpers| {
        theory::false_suspicion(*loss, helpers as u32)
    });
}
