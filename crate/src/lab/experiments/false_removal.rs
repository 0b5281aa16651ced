//! The price of Δ: a short one removes healthy nodes, and a long one keeps crashed ones.

use super::{Cell, Design, sweep_every, trials};
use crate::detectors::Swim;
use crate::detectors::swim::{Flaw, Rulebook};
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{FIRST, Outcome, Trial};
use crate::lab::watch::{Seen, Watch};
use crate::lab::{Plan, Run};
use crate::model::{NodeId, Rounds, State, Tick};
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[
        knob("nodes", 3, 1000, 12),
        knob("periods", 1, 1000, 30),
        knob("slow", 0, 100, 0),
        knob("lag", 1, 1_000_000, 16),
        trials(1000),
        sweep_every(10),
    ],
    sliders: &["rules", "lifeguard", "suspicion_timeout", "loss", "helpers"],
    any_detector: false,
    setup: || Setup {
        detector: Swim {
            rounds: Rounds::Shuffled,
            suspicion_timeout: 32,
            piggyback_limit: 6,
            retransmits: 9,
            ..Swim::default()
        }
        .into(),
        loss: 0.05,
        ..Setup::default()
    },
    cells,
    trial,
    report,
    unusual: Some(REMOVED),
};

const REMOVED: u8 = 0;
const PERIODS_TO_REMOVE: u8 = 1;
const SLOW_REMOVED: u8 = 2;

/// Each rulebook's sweep, and whether it uses Lifeguard.
const RULEBOOKS: [(&str, Rulebook, bool); 4] = [
    ("swim2002", Rulebook::Swim2002, false),
    ("incarnation-first", Rulebook::IncarnationFirst, false),
    ("memberlist", Rulebook::Memberlist, false),
    ("lifeguard", Rulebook::Memberlist, true),
];
/// The sweeps that have a slow node even if the plan has none.
const SLOWED: [(&str, Rulebook, bool); 2] = [
    ("slow-memberlist", Rulebook::Memberlist, false),
    ("slow-lifeguard", Rulebook::Memberlist, true),
];
/// The further periods that a trial waits for its suspicions to end, and for the crashed node's removal.
const PATIENCE: Tick = 1000;

fn cells(plan: &Plan) -> Vec<Cell> {
    let mut cells = vec![plan.cell("own", |_| {})];
    for (sweep, rules, lifeguard) in RULEBOOKS.into_iter().chain(SLOWED) {
        cells.extend([0, 1, 2, 3, 4, 6, 8].map(|periods| {
            plan.point(sweep, periods, |setup| {
                let (wait, swim) = (Tick::from(periods) * setup.period, setup.swim_mut());
                (swim.suspicion_timeout, swim.rules, swim.lifeguard) = (wait, rules, lifeguard);
                setup.detector.fit();
            })
        }));
    }
    cells
}

/// What has become of one running node.
#[derive(Clone, Default)]
struct Case {
    /// The highest incarnation at which it was suspected within the plan's periods.
    accused: Option<u32>,
    removed: bool,
}

/// Whether any running node still holds a suspicion that could remove another one.
fn any_open(run: &Run, cases: &[Case]) -> bool {
    let running = run.world().members().skip(1);
    running.clone().any(|member| {
        let Case { accused, removed } = cases[member.index()];
        let mut rows = running.clone().filter_map(|observer| run.world().record(observer, member));
        let in_question = accused.is_some() && !removed;
        in_question
            && rows.any(|row| row.state == State::Suspect && Some(row.incarnation) <= accused)
    })
}

/// The first node crashes at once, and the last ones are slow. Each suspicion that is raised within
/// the plan's periods is followed to its end, so that a long wait hides no removal.
fn trial(trial: &mut Trial) -> Outcome {
    let (setup, end) = (&trial.cell.setup, trial.plan.end());
    let slow = trial.plan.knob("slow").max(trial.cell.sweep.starts_with("slow").into());
    let mut run = trial.staggered();
    run.crash(FIRST);
    for node in setup.size - slow..setup.size {
        run.slow(NodeId(node), trial.plan.knob("lag").into());
    }
    // Until then, only a suspicion from within the periods can have run out.
    let last_due = end + setup.swim().suspicion_timeout;
    let stale_timers_confirm = setup.swim().flaws.contains(Flaw::TimerSkipsCheck);
    let mut cases = vec![Case::default(); setup.size as usize];
    let (mut first_mistake, mut crash_removed, mut settled) = (None, None, false);
    for tick in (0..PATIENCE).map(|extra| end + extra * setup.period) {
        let mut watch = |now, seen| {
            let Seen::Changed { member, record, .. } = seen else { return };
            let (case, incarnation) = (&mut cases[member.index()], Some(record.incarnation));
            match record.state {
                State::Confirmed if member == FIRST => crash_removed = crash_removed.or(Some(now)),
                State::Confirmed if now < last_due || incarnation <= case.accused => {
                    (case.removed, first_mistake) = (true, first_mistake.or(Some(now)));
                }
                State::Suspect if now < end => case.accused = case.accused.max(incarnation),
                _ => {}
            }
        };
        run.reach(tick, &mut Watch::changes(&mut watch))?;
        settled = settled || (tick >= last_due || !stale_timers_confirm) && !any_open(&run, &cases);
        if settled && crash_removed.is_some() {
            break;
        }
    }
    if let Some(tick) = crash_removed {
        trial.record(PERIODS_TO_REMOVE, tick as u64, setup.period as u64);
    }
    for (measure, count) in [(REMOVED, setup.size - 1), (SLOW_REMOVED, slow)] {
        let removed = cases.iter().rev().take(count as usize).filter(|case| case.removed).count();
        if settled {
            trial.record(measure, removed as u64, count.into());
        }
    }
    trial.end(run, first_mistake.unwrap_or(end - 1))
}

fn report(sheet: &mut Sheet) {
    sheet.figure("healthy_removed", 0, REMOVED, Sums::share);
    sheet.figure("periods_to_remove", 0, PERIODS_TO_REMOVE, Sums::mean);
    if sheet.plan.knob("slow") > 0 {
        sheet.figure("slow_removed", 0, SLOW_REMOVED, Sums::share);
    }

    sheet.plot("removed-by-timeout", "timeout", "share-removed");
    for (sweep, ..) in RULEBOOKS {
        sheet.sweep(sweep, sweep, REMOVED, Sums::share);
    }
    sheet.plot("removal-time", "timeout", "periods");
    for (sweep, ..) in RULEBOOKS {
        sheet.sweep(sweep, sweep, PERIODS_TO_REMOVE, Sums::mean);
    }
    sheet.plot("slow-nodes", "timeout", "share-removed");
    sheet.sweep("memberlist", SLOWED[0].0, REMOVED, Sums::share);
    sheet.sweep("lifeguard", SLOWED[1].0, REMOVED, Sums::share);
    for (sweep, ..) in SLOWED {
        sheet.sweep(sweep, sweep, SLOW_REMOVED, Sums::share);
    }
}
