//! How long can one node go without probing one target?

use super::{Cell, Design, premise, silent, sweep_every, trials};
use crate::lab::caveat::{Caveat, Premise};
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{Outcome, Trial};
use crate::lab::watch::{Seen, Watch};
use crate::lab::{Plan, theory};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[knob("nodes", 2, 256, 5), knob("passes", 1, 100, 4), trials(500), sweep_every(5)],
    sliders: &[],
    any_detector: false,
    setup: || silent(Rounds::Shuffled),
    cells,
    trial,
    report,
    unusual: Some(LONGEST),
};

const LONGEST: u8 = 0;
const HISTOGRAM: u8 = 1;

/// The passes that a trial waits for its last gaps to close. A target that is removed never returns.
const PATIENCE: Tick = 40;

fn cells(plan: &Plan) -> Vec<Cell> {
    let mut cells = vec![plan.cell("own", |_| {})];
    for (sweep, rounds) in [("shuffled", Rounds::Shuffled), ("random", Rounds::Random)] {
        cells.extend(
            (rounds != plan.setup.swim().rounds)
                .then(|| plan.cell("other", |it| it.swim_mut().rounds = rounds)),
        );
        cells.extend([3, 4, 6, 8, 12, 16].map(|size| {
            plan.point(sweep, size, |setup| {
                setup.size = size;
                setup.swim_mut().rounds = rounds;
            })
        }));
    }
    cells
}

/// Measures the gaps that open in the first passes, and waits for all of them to close: cutting
/// the run short would drop the long ones.
fn trial(trial: &mut Trial) -> Outcome {
    let setup = &trial.cell.setup;
    let (size, passes) = (setup.size as usize, trial.plan.knob("passes"));
    let (window, pass) = (passes * (setup.size - 1), Tick::from(setup.size - 1) * setup.period);
    let mut run = trial.in_step();
    let mut opened_in = vec![None; size * size];
    let (mut gaps, mut longest) = (Vec::new(), (0, 0));
    for done in 1..=Tick::from(passes) + PATIENCE {
        let mut watch = |now, seen| {
            let Seen::Probed(probe) = seen else { return };
            let opened = &mut opened_in[probe.origin.index() * size + probe.target.index()];
            if let Some(gap) = opened.map(|round: u32| probe.round - round) {
                gaps.resize(gaps.len().max(gap as usize + 1), 0);
                gaps[gap as usize] += 1;
                longest = if gap > longest.0 { (gap, now) } else { longest };
            }
            *opened = (probe.round <= window).then_some(probe.round);
        };
        run.reach(done * pass, &mut Watch::all(&mut watch))?;
        if opened_in.iter().all(Option::is_none) {
            break;
        }
    }
    trial.record(LONGEST, longest.0.into(), 1);
    if !trial.cell.swept {
        trial.record_histogram(HISTOGRAM, 0, &gaps);
    }
    trial.end(run, longest.1)
}

fn steady(plan: &Plan, setup: &Setup) -> Option<Caveat> {
    let passes = Tick::from(plan.knob("passes")) + PATIENCE;
    premise::steady(setup, passes * Tick::from(setup.size))
}

fn report(sheet: &mut Sheet) {
    let n = f64::from(sheet.plan.setup.size);
    let other = sheet.plan.cells.iter().position(|cell| cell.sweep == "other").unwrap_or(0);
    let is_shuffled = sheet.plan.setup.swim().rounds == Rounds::Shuffled;
    let (shuffled, random) = if is_shuffled { (0, other) } else { (other, 0) };
    let bound: Premise = |plan, setup| steady(plan, setup).or(Some(Caveat::Bound));
    for cell in [0, other] {
        if cell == shuffled {
            sheet.figure("longest_shuffled_gap", cell, LONGEST, Sums::largest);
            sheet.expect(theory::longest_gap(n), bound(sheet.plan, &sheet.plan.setup));
        } else {
            sheet.figure("longest_random_gap", cell, LONGEST, Sums::largest);
        }
    }

    sheet.plot("gaps", "gap", "share-of-gaps");
    sheet.histogram("shuffled", shuffled, HISTOGRAM);
    sheet.theory("triangle", steady, |gap| theory::shuffled_gap(n, gap));
    sheet.histogram("random", random, HISTOGRAM);
    sheet.theory("geometric", steady, |gap| theory::first_in_round(1.0 / (n - 1.0), gap));

    sheet.plot("longest-gap", "nodes", "gap");
    sheet.sweep("shuffled", "shuffled", LONGEST, Sums::largest);
    sheet.theory("gap-bound", bound, theory::longest_gap);
    sheet.sweep("random", "random", LONGEST, Sums::largest);
}
