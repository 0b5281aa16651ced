//! Each node sends an update R times, b to a packet. Who is never told?

use super::tracked_update::TrackedUpdate;
use super::{ExperimentSpec, TrialConfig, premise, sweep_every, trials, without_removals};
use crate::lab::measurements::Sums;

use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{Trial, TrialResult};
use crate::lab::{Plan, theory};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "budget",
    int_parameters: &[
        int_parameter("nodes", 2, 100_000, 64),
        int_parameter("periods", 1, 1000, 30),
        trials(1000),
        sweep_every(10),
    ],
    sliders: &["retransmits", "piggyback_limit", "loss", "sync_every"],
    setup: || without_removals(Rounds::Random),
    configs,
    trial,
    report,
    unusual: Some(UNTOLD),
};

const UNTOLD: u8 = 0;

/// Under loss, false suspicions fill the buffers for this many periods before the update.
const WARM_UP: Tick = 10;
/// What the sweeps use where the plan has no syncs, or no loss.
const SYNC_EVERY: u32 = 10;
const LOSS: f64 = 0.15;
/// Syncs and false suspicions cost n² a period, so the sweeps of R and of b run on no more nodes
/// than these.
const SWEEP_SIZES: [u32; 2] = [128, 32];

fn configs(plan: &Plan) -> Vec<TrialConfig> {
    let [size, lossy_size] = SWEEP_SIZES.map(|most| plan.setup.size.min(most));
    let sync_every = plan.setup.swim().sync_every.or(Some(SYNC_EVERY));
    let loss = if plan.setup.loss > 0.0 { plan.setup.loss } else { LOSS };
    let mut configs = vec![plan.config("own", |_| {})];
    for (by_sends, by_limit, sync_every) in
        [("sends", "room", None), ("synced-sends", "synced-room", sync_every)]
    {
        configs.extend([1, 2, 3, 4, 5, 6, 8].map(|sends| {
            plan.point(by_sends, sends, |setup| {
                setup.size = size;
                let swim = setup.swim_mut();
                (swim.sync_every, swim.retransmits) = (sync_every, sends);
            })
        }));
        configs.extend([1, 2, 4, 8, 16].map(|limit| {
            plan.point(by_limit, limit, |setup| {
                (setup.size, setup.loss) = (lossy_size, loss);
                let swim = setup.swim_mut();
                (swim.sync_every, swim.piggyback_limit) = (sync_every, limit);
                swim.retransmits = theory::ample_budget(lossy_size);
            })
        }));
    }
    configs
}

fn trial(trial: &mut Trial) -> TrialResult {
    let setup = &trial.config.setup;
    let start = if setup.loss > 0.0 { WARM_UP * setup.period } else { 0 };
    let mut run = trial.staggered();
    run.skip_until(start)?;
    let mut update = TrackedUpdate::start(&mut run);
    update.follow(&mut run, start + trial.plan.end())?;
    let size = u64::from(setup.size);
    trial.record(UNTOLD, size - update.count, size);
    trial.end(run, update.latest)
}

fn report(builder: &mut ReportBuilder) {
    let setup @ Setup { loss, .. } = &builder.plan.setup;
    let untold = |sends: f64| theory::never_told(sends * (1.0 - loss));
    builder.figure("never_told", 0, UNTOLD, Sums::share);
    builder.expect(
        untold(setup.swim().retransmits.into()),
        premise::budget(builder.plan, &builder.plan.setup),
    );

    builder.plot("untold-by-sends", "sends", "share-untold");
    builder.sweep("no-syncs", "sends", UNTOLD, Sums::share);
    builder.theory("random-sends", premise::budget, untold);
    builder.theory("one-wasted", premise::budget, |sends| untold(sends - 1.0));
    builder.sweep("syncs", "synced-sends", UNTOLD, Sums::share);

    builder.plot("untold-by-room", "piggyback", "share-untold");
    builder.sweep("no-syncs", "room", UNTOLD, Sums::share);
    builder.sweep("syncs", "synced-room", UNTOLD, Sums::share);
}
