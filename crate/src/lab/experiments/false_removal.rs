//! The price of Δ: a short one removes healthy nodes, and a long one keeps crashed ones.

use super::{Cell, Design, sweep_every, trials};
use crate::lab::Plan;
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{FIRST, Outcome, Trial};
use crate::lab::watch::{Seen, Watch};
use crate::protocol::{Config, NodeId, Rounds, Rules, State, Tick};
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[
        knob("nodes", 3, 1000, 12),
        knob("periods", 1, 1000, 30),
        knob("slow", 0, 100, 0),
        knob("lag", 1, 1000, 16),
        trials(1000),
        sweep_every(10),
    ],
    sliders: &["rules", "lifeguard", "suspicion_timeout", "loss", "helpers"],
    setup: || Setup {
        config: Config {
            suspicion_timeout: 32,
            piggyback_limit: 6,
            retransmits: 9,
            ..Config::default()
        },
        loss: 0.05,
        rounds: Rounds::Shuffled,
        ..Setup::default()
    },
    cells,
    trial,
    report,
    unusual: Some(REMOVED),
};

const REMOVED: u8 = 0;
const PERIODS_TO_REMOVE: u8 = 1;

/// Each rulebook's sweep, and whether it uses Lifeguard.
const RULEBOOKS: [(&str, Rules, bool); 4] = [
    ("swim2002", Rules::Swim2002, false),
    ("incarnation-first", Rules::IncarnationFirst, false),
    ("memberlist", Rules::Memberlist, false),
    ("lifeguard", Rules::Memberlist, true),
];
/// The sweeps that have a slow node even if the plan has none.
const SLOWED: [(&str, Rules, bool); 2] =
    [("slow-memberlist", Rules::Memberlist, false), ("slow-lifeguard", Rules::Memberlist, true)];
/// The further periods that a trial waits for the crashed node's removal.
const PATIENCE: Tick = 1000;

fn cells(plan: &Plan) -> Vec<Cell> {
    let mut cells = vec![plan.cell("own", |_| {})];
    for (sweep, rules, lifeguard) in RULEBOOKS.into_iter().chain(SLOWED) {
        cells.extend([0, 1, 2, 3, 4, 6, 8].map(|periods| {
            plan.point(sweep, periods, |Setup { config, .. }| {
                config.suspicion_timeout = Tick::from(periods) * config.period;
                (config.rules, config.lifeguard) = (rules, lifeguard);
                config.flaws = config.flaws.iter().filter(|flaw| flaw.fits(rules)).collect();
            })
        }));
    }
    cells
}

/// The first node crashes at once, and the last ones are slow. The rest are the healthy ones.
fn trial(trial: &mut Trial) -> Outcome {
    let (config, end) = (&trial.cell.setup.config, trial.plan.end());
    let slow = trial.plan.knob("slow").max(trial.cell.sweep.starts_with("slow").into());
    let healthy = 1..config.size - slow;
    let mut run = trial.staggered();
    run.crash(FIRST);
    for node in healthy.end..config.size {
        run.slow(NodeId(node), trial.plan.knob("lag").into());
    }
    let mut removed = vec![0; config.size as usize];
    let (mut first_mistake, mut crash_removed) = (None, None);
    for extra in 0..PATIENCE {
        let mut watch = |now, seen| match seen {
            Seen::Changed { member, record, .. } if record.state == State::Confirmed => {
                if member == FIRST {
                    crash_removed = crash_removed.or(Some(now));
                } else if healthy.contains(&member.0) && now < end {
                    removed[member.index()] = 1;
                    first_mistake = first_mistake.or(Some(now));
                }
            }
            _ => {}
        };
        run.reach(end + extra * config.period, &mut Watch::changes(&mut watch))?;
        if let Some(tick) = crash_removed {
            trial.record(PERIODS_TO_REMOVE, tick as u64, config.period as u64);
            break;
        }
    }
    trial.record(REMOVED, removed.iter().sum(), healthy.len() as u64);
    trial.end(run, first_mistake.unwrap_or(end - 1))
}

fn report(sheet: &mut Sheet) {
    sheet.figure("healthy_removed", sheet.sums(0, REMOVED).share(), None);
    sheet.figure("periods_to_remove", sheet.sums(0, PERIODS_TO_REMOVE).mean(), None);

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
}
