//! One node has news. How soon does everyone?

use super::news::News;
use super::{Cell, Design, MAX_NODES, patient, premise, sweep_every, trials};
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{Outcome, Trial};
use crate::lab::{Plan, Style, theory};
use crate::model::{Rounds, Tick};

pub const DESIGN: Design = Design {
    knobs: &[knob("nodes", 2, MAX_NODES, 64), trials(500), sweep_every(5)],
    sliders: &["period", "loss"],
    any_detector: false,
    setup: || {
        let mut setup = patient(Rounds::Random);
        // Under loss, false suspicions would crowd the news off a packet of any lesser size.
        let swim = setup.swim_mut();
        (swim.retransmits, swim.piggyback_limit) = (1000, MAX_NODES);
        setup
    },
    cells,
    trial,
    report,
    unusual: Some(PERIODS),
};

const PERIODS: u8 = 0;
const TICKS: u8 = 1;
const INFORMED: u8 = 2;
const UNFINISHED: u8 = 3;

/// A trial gives up after this many periods.
const PATIENCE: u32 = 100;
/// The informed are counted this many times a period, for the first `DRAWN` periods.
const LOOKS: u32 = 2;
const DRAWN: u32 = 30;
/// The sweep of T runs on no more nodes than this.
const SWEEP_SIZE: u32 = 256;

fn cells(plan: &Plan) -> Vec<Cell> {
    let mut cells = plan.by_size("sizes", plan.sizes(), |_| {});
    for period in [1, 2, 4, 8].map(|times| times * plan.setup.period) {
        cells.push(plan.point("periods", period as f64, |setup| {
            (setup.period, setup.size) = (period, setup.size.min(SWEEP_SIZE));
        }));
    }
    cells
}

fn trial(trial: &mut Trial) -> Outcome {
    let setup = &trial.cell.setup;
    let size = u64::from(setup.size);
    let mut run = trial.staggered();
    let mut news = News::start(&mut run);
    let mut counts = Vec::new();
    for look in 0..=PATIENCE * LOOKS {
        if news.count < size {
            news.follow(&mut run, Tick::from(look) * setup.period / Tick::from(LOOKS))?;
        }
        counts.push(news.count);
    }
    for (look, count) in (0..=DRAWN * LOOKS).zip(counts).filter(|_| !trial.cell.swept) {
        trial.record_bin(INFORMED, look, count, size);
    }
    trial.record(UNFINISHED, (news.count < size).into(), 1);
    if news.count == size {
        trial.record(PERIODS, news.latest as u64, setup.period as u64);
        trial.record(TICKS, news.latest as u64, 1);
    }
    trial.end(run, news.latest)
}

fn report(sheet: &mut Sheet) {
    let setup = &sheet.plan.setup;
    let (n, periods) = (f64::from(setup.size), sheet.sums(0, PERIODS));
    sheet.figure("periods_to_all", 0, PERIODS, Sums::mean);
    sheet.expect(theory::spread_time(n), premise::spread(sheet.plan, &sheet.plan.setup));
    sheet.figure("unfinished", 0, UNFINISHED, Sums::share);

    sheet.plot("informed", "periods", "share-informed");
    let slowest = periods.most as f64 / setup.period as f64;
    let looks = sheet.tally.bins(0, INFORMED);
    let course = looks.map(|(look, sums)| (f64::from(look) / f64::from(LOOKS), sums.share()));
    let course =
        course.filter(|&(time, _)| periods.trials < sheet.tally.trials || time < slowest + 1.0);
    sheet.measured("measured", Style::Points, 0, course.collect());
    sheet.theory("paper-curve", premise::spread, |time| theory::informed(n, time));

    sheet.plot("spread-by-size", "nodes", "periods");
    sheet.sweep("measured", "sizes", PERIODS, Sums::mean);
    sheet.theory("paper-curve", premise::spread, theory::spread_time);

    sheet.plot("spread-by-period", "period", "ticks");
    sheet.sweep("measured", "periods", TICKS, Sums::mean);
    sheet.theory("paper-curve", premise::spread, |period| {
        period * theory::spread_time(n.min(SWEEP_SIZE.into()))
    });
}
