//! Each node sends an update R times, b to a packet. Who is never told?

use super::news::News;
use super::{Cell, Design, patient, premise, sweep_every, trials};
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{Outcome, Trial};
use crate::lab::watch::Watch;
use crate::lab::{Plan, theory};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[
        knob("nodes", 2, 100_000, 64),
        knob("periods", 1, 1000, 30),
        trials(1000),
        sweep_every(10),
    ],
    sliders: &["retransmits", "piggyback_limit", "loss", "sync_every"],
    any_detector: false,
    setup: || patient(Rounds::Random),
    cells,
    trial,
    report,
    unusual: Some(UNTOLD),
};

const UNTOLD: u8 = 0;

/// Under loss, false suspicions fill the buffers for this many periods before the news.
const WARM_UP: Tick = 10;
/// What the sweeps use where the plan has no syncs, or no loss.
const SYNC_EVERY: u32 = 10;
const LOSS: f64 = 0.15;
/// Syncs and false suspicions cost n² a period, so the sweeps of R and of b run on no more nodes
/// than these.
const SWEEP_SIZES: [u32; 2] = [128, 32];

fn cells(plan: &Plan) -> Vec<Cell> {
    let [size, crowd] = SWEEP_SIZES.map(|most| plan.setup.size.min(most));
    let sync_every = plan.setup.swim().sync_every.or(Some(SYNC_EVERY));
    let loss = if plan.setup.loss > 0.0 { plan.setup.loss } else { LOSS };
    let mut cells = vec![plan.cell("own", |_| {})];
    for (by_sends, by_room, sync_every) in
        [("sends", "room", None), ("synced-sends", "synced-room", sync_every)]
    {
        cells.extend([1, 2, 3, 4, 5, 6, 8].map(|sends| {
            plan.point(by_sends, sends, |setup| {
                setup.size = size;
                let swim = setup.swim_mut();
                (swim.sync_every, swim.retransmits) = (sync_every, sends);
            })
        }));
        cells.extend([1, 2, 4, 8, 16].map(|room| {
            plan.point(by_room, room, |setup| {
                (setup.size, setup.loss) = (crowd, loss);
                let swim = setup.swim_mut();
                (swim.sync_every, swim.piggyback_limit) = (sync_every, room);
                swim.retransmits = theory::ample_budget(crowd);
            })
        }));
    }
    cells
}

fn trial(trial: &mut Trial) -> Outcome {
    let setup = &trial.cell.setup;
    let start = if setup.loss > 0.0 { WARM_UP * setup.period } else { 0 };
    let mut run = trial.staggered();
    run.reach(start, &mut Watch::changes(&mut |_, _| {}))?;
    let mut news = News::start(&mut run);
    news.follow(&mut run, start + trial.plan.end())?;
    let size = u64::from(setup.size);
    trial.record(UNTOLD, size - news.count, size);
    trial.end(run, news.latest)
}

fn report(sheet: &mut Sheet) {
    let setup @ Setup { loss, .. } = &sheet.plan.setup;
    let untold = |sends: f64| theory::never_told(sends * (1.0 - loss));
    sheet.figure("never_told", 0, UNTOLD, Sums::share);
    sheet.expect(
        untold(setup.swim().retransmits.into()),
        premise::budget(sheet.plan, &sheet.plan.setup),
    );

    sheet.plot("untold-by-sends", "sends", "share-untold");
    sheet.sweep("no-syncs", "sends", UNTOLD, Sums::share);
    sheet.theory("random-sends", premise::budget, untold);
    sheet.theory("one-wasted", premise::budget, |sends| untold(sends - 1.0));
    sheet.sweep("syncs", "synced-sends", UNTOLD, Sums::share);

    sheet.plot("untold-by-room", "piggyback", "share-untold");
    sheet.sweep("no-syncs", "room", UNTOLD, Sums::share);
    sheet.sweep("syncs", "synced-room", UNTOLD, Sums::share);
}
