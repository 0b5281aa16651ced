//! A node crashes. How many rounds pass until someone picks it?

use super::{Cell, Design, MAX_NODES, patient, premise, sweep_every, trials};
use crate::lab::caveat::Premise;
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{FIRST, Outcome, Trial};
use crate::lab::watch::{Seen, Watch};
use crate::lab::{Pick, Plan, theory};
use crate::model::{Rounds, State, Tick};
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[knob("nodes", 2, MAX_NODES, 5), trials(20_000), sweep_every(10)],
    sliders: &["rounds"],
    any_detector: false,
    setup: || patient(Rounds::Random),
    cells,
    trial,
    report,
    unusual: Some(ROUNDS),
};

const ROUNDS: u8 = 0;
const HISTOGRAM: u8 = 1;
const PERIODS_TO_SUSPICION: u8 = 2;
const PICKS: u8 = 3;

/// The size whose every pick is drawn.
const DRAWN: u32 = 5;
const SIZES: [u32; 8] = [2, 3, 4, DRAWN, 8, 16, 32, 64];
/// Staggered runs have at least this many ticks to a period, for their starts to spread over.
const FINE_PERIOD: Tick = 250;
/// A trial gives up after this many periods. An honest one needs that many once in e^200.
const PATIENCE: Tick = 200;

fn refine(setup: &mut Setup) {
    let (usual, period) = (setup.period, setup.period.max(FINE_PERIOD));
    let swim = setup.swim_mut();
    swim.suspicion_timeout = swim.suspicion_timeout * period / usual;
    setup.period = period;
}

fn cells(plan: &Plan) -> Vec<Cell> {
    let mut cells = plan.by_size("in-step", SIZES, |_| {});
    cells.extend(plan.by_size("staggered", SIZES, refine));
    cells
}

fn trial(trial: &mut Trial) -> Outcome {
    let setup = &trial.cell.setup;
    let in_step = trial.cell.sweep == "in-step";
    let mut run = if in_step { trial.in_step() } else { trial.staggered() };
    run.crash(FIRST);
    let (mut picked, mut suspected, mut pick) = (None, None, 0);
    for period in 1..PATIENCE {
        let mut watch = |now, seen| match seen {
            Seen::Probed(probe) => {
                picked = picked.or((probe.target == FIRST).then_some(probe.round));
                if setup.size == DRAWN && probe.round == 1 {
                    pick |= pick_digit(probe.origin.0, probe.target.0);
                }
            }
            Seen::Changed { member: FIRST, record, .. } if record.state == State::Suspect => {
                suspected = suspected.or(Some(now));
            }
            _ => {}
        };
        run.reach(period * setup.period + 1, &mut Watch::all(&mut watch))?;
        if let (Some(round), Some(tick)) = (picked, suspected) {
            trial.record(ROUNDS, round.into(), 1);
            trial.record(PERIODS_TO_SUSPICION, tick as u64, setup.period as u64);
            trial.record_histogram(HISTOGRAM, round, &[1]);
            if setup.size == DRAWN && in_step {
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

fn picks(sheet: &Sheet) -> Vec<Pick> {
    let cell = sheet.plan.cells.iter().position(|cell| cell.setup.size == DRAWN);
    let pick = |number: u32| {
        let targets = [1, 2, 3, 4].map(|origin| {
            let place = (number >> (2 * (4 - origin))) & 3;
            place + u32::from(place >= origin)
        });
        let seen = cell.map_or(0, |cell| sheet.tally.sums((cell, PICKS, number)).trials);
        Pick { targets, hit: targets.contains(&FIRST.0), seen }
    };
    (0..256).map(pick).collect()
}

fn report(sheet: &mut Sheet) {
    let n = f64::from(sheet.plan.setup.size);
    let premise: Premise = |_, setup| premise::random_picks(setup, PATIENCE);
    let apart = sheet.plan.cells.len() / 2;
    let ticks = sheet.plan.cells[apart].setup.period as u32;
    let rounds = |n| 1.0 / theory::pick_chance(n);
    let staggered = |n| theory::staggered_suspicion(n, ticks);
    sheet.figure("rounds_to_pick", 0, ROUNDS, Sums::mean);
    sheet.expect(rounds(n), premise(sheet.plan, &sheet.plan.setup));
    sheet.figure("staggered_periods", apart, PERIODS_TO_SUSPICION, Sums::mean);
    sheet.expect(staggered(n), premise(sheet.plan, &sheet.plan.cells[apart].setup));

    sheet.plot("first-pick", "round", "share-of-trials");
    sheet.histogram("measured", 0, HISTOGRAM);
    sheet.theory("geometric", premise, |round| {
        theory::first_in_round(theory::pick_chance(n), round)
    });

    sheet.plot("detection-by-size", "nodes", "periods");
    sheet.sweep("in-step", "in-step", PERIODS_TO_SUSPICION, Sums::mean);
    sheet.theory("one-over-p", premise, rounds);
    sheet.sweep("staggered", "staggered", PERIODS_TO_SUSPICION, Sums::mean);
    sheet.theory("staggered-theory", premise, staggered);
    sheet.report.picks = picks(sheet);
}
