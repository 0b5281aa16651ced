//! The trade-off in the timeout, Δ or `fail_after`: a short one removes healthy nodes, and a long one keeps crashed ones.

use super::{ExperimentSpec, TrialConfig, sweep_every, trials};
use crate::detectors::swim::{Flaw, Rulebook};
use crate::detectors::{AnyDetector, Swim};
use crate::lab::measurements::Sums;
use crate::lab::observer::{LabEvent, LabObserver};
use crate::lab::parameter::int_parameter;
use crate::lab::report_builder::ReportBuilder;
use crate::lab::trial::{FIRST, Trial, TrialResult};
use crate::lab::{Plan, Simulation};
use crate::model::settings::Value;
use crate::model::{NodeId, Rounds, State, Tick};
use crate::sim::Setup;

pub const SPEC: ExperimentSpec = ExperimentSpec {
    texts: "false-removal",
    int_parameters: &[
        int_parameter("nodes", 3, 1000, 12),
        int_parameter("periods", 1, 1000, 30),
        int_parameter("slow", 0, 100, 0),
        int_parameter("lag", 1, 1_000_000, 16),
        trials(1000),
        sweep_every(10),
    ],
    sliders: &[
        "rules",
        "lifeguard",
        "suspicion_timeout",
        "fail_after",
        "fanout",
        "loss",
        "helpers",
    ],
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
    configs,
    trial: |trial| measure(trial, trial.plan.end()),
    report,
    unusual: Some(REMOVED),
};

pub const HEARTBEAT_SPEC: ExperimentSpec = ExperimentSpec {
    texts: "false-removal-heartbeats",
    configs: heartbeat_configs,
    report: heartbeat_report,
    ..SPEC
};

pub const REMOVED: u8 = 0;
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
const MAX_EXTRA_PERIODS: Tick = 1000;

fn configs(plan: &Plan) -> Vec<TrialConfig> {
    let mut configs = vec![plan.config("own", |_| {})];
    for (sweep, rules, lifeguard) in RULEBOOKS.into_iter().chain(SLOWED) {
        configs.extend([0, 1, 2, 3, 4, 6, 8].map(|periods| {
            plan.point(sweep, periods, |setup| {
                let (wait, swim) = (Tick::from(periods) * setup.period, setup.swim_mut());
                (swim.suspicion_timeout, swim.rules, swim.lifeguard) = (wait, rules, lifeguard);
                setup.detector.drop_invalid_values();
            })
        }));
    }
    configs
}

fn heartbeat_configs(plan: &Plan) -> Vec<TrialConfig> {
    let is_gossip = matches!(plan.setup.detector, AnyDetector::Gossip(_));
    let timeouts = if is_gossip { [4, 8, 12, 16, 24, 32] } else { [1, 2, 3, 4, 6, 8] };
    let points = timeouts.map(|periods| {
        plan.point("timeouts", periods, |setup| {
            setup.detector.set("fail_after", &Value::Whole(Tick::from(periods) * setup.period));
        })
    });
    [plan.config("own", |_| {})].into_iter().chain(points).collect()
}

/// Whether one running node was suspected, and whether it was removed.
#[derive(Clone, Default)]
struct NodeFate {
    /// The highest incarnation at which it was suspected in time to count.
    suspected_at: Option<u32>,
    removed: bool,
}

/// Whether any running node still holds a suspicion that could remove another one.
fn any_open_suspicion(run: &Simulation, fates: &[NodeFate]) -> bool {
    let running = run.world().members().skip(1);
    running.clone().any(|member| {
        let NodeFate { suspected_at, removed } = fates[member.index()];
        let mut rows = running.clone().filter_map(|observer| run.world().record(observer, member));
        let in_question = suspected_at.is_some() && !removed;
        in_question
            && rows.any(|row| row.state == State::Suspect && Some(row.incarnation) <= suspected_at)
    })
}

/// The first node crashes at once, and the last ones are slow. Each suspicion or silence that
/// begins before `end` is followed to its end, so that a long timeout hides no removal.
pub fn measure(trial: &mut Trial, end: Tick) -> TrialResult {
    let setup = &trial.config.setup;
    let slow = trial.plan.int("slow").max(trial.config.sweep.starts_with("slow").into());
    let mut run = trial.staggered();
    run.crash(FIRST);
    for node in setup.size - slow..setup.size {
        run.slow(NodeId(node), trial.plan.int("lag").into());
    }
    // Until then, only a suspicion from within the periods can have run out.
    let last_due = end + setup.removal_timeout();
    let removes_unsuspected = match &setup.detector {
        AnyDetector::Swim(swim) => swim.flaws.contains(Flaw::TimerSkipsCheck),
        _ => true,
    };
    let mut fates = vec![NodeFate::default(); setup.size as usize];
    let (mut first_false_removal, mut crash_removed, mut settled) = (None, None, false);
    for tick in (0..MAX_EXTRA_PERIODS).map(|extra| end + extra * setup.period) {
        let mut on_event = |now, event| {
            let LabEvent::Changed { member, record: Some(record), .. } = event else { return };
            let (fate, incarnation) = (&mut fates[member.index()], Some(record.incarnation));
            match record.state {
                State::Confirmed if member == FIRST => crash_removed = crash_removed.or(Some(now)),
                State::Confirmed if now < last_due || incarnation <= fate.suspected_at => {
                    (fate.removed, first_false_removal) = (true, first_false_removal.or(Some(now)));
                }
                State::Suspect if now < end => {
                    fate.suspected_at = fate.suspected_at.max(incarnation)
                }
                _ => {}
            }
        };
        run.run_until(tick, &mut LabObserver::changes(&mut on_event))?;
        settled = settled
            || (tick >= last_due || !removes_unsuspected) && !any_open_suspicion(&run, &fates);
        if settled && crash_removed.is_some() {
            break;
        }
    }
    if let Some(tick) = crash_removed {
        trial.record(PERIODS_TO_REMOVE, tick as u64, setup.period as u64);
    }
    for (metric, count) in [(REMOVED, setup.size - 1), (SLOW_REMOVED, slow)] {
        let removed = fates.iter().rev().take(count as usize).filter(|fate| fate.removed).count();
        if settled {
            trial.record(metric, removed as u64, count.into());
        }
    }
    trial.end(run, first_false_removal.unwrap_or(end - 1))
}

fn figures(builder: &mut ReportBuilder) {
    builder.figure("healthy_removed", 0, REMOVED, Sums::share);
    builder.figure("periods_to_remove", 0, PERIODS_TO_REMOVE, Sums::mean);
    if builder.plan.int("slow") > 0 {
        builder.figure("slow_removed", 0, SLOW_REMOVED, Sums::share);
    }
}

fn heartbeat_report(builder: &mut ReportBuilder) {
    figures(builder);
    builder.plot("removed-by-timeout", "fail-after", "share-removed");
    builder.sweep("measured", "timeouts", REMOVED, Sums::share);
    builder.plot("removal-time", "fail-after", "periods");
    builder.sweep("measured", "timeouts", PERIODS_TO_REMOVE, Sums::mean);
}

fn report(builder: &mut ReportBuilder) {
    figures(builder);
    builder.plot("removed-by-timeout", "timeout", "share-removed");
    for (sweep, ..) in RULEBOOKS {
        builder.sweep(sweep, sweep, REMOVED, Sums::share);
    }
    builder.plot("removal-time", "timeout", "periods");
    for (sweep, ..) in RULEBOOKS {
        builder.sweep(sweep, sweep, PERIODS_TO_REMOVE, Sums::mean);
    }
    builder.plot("slow-nodes", "timeout", "share-removed");
    builder.sweep("memberlist", SLOWED[0].0, REMOVED, Sums::share);
    builder.sweep("lifeguard", SLOWED[1].0, REMOVED, Sums::share);
    for (sweep, ..) in SLOWED {
        builder.sweep(sweep, sweep, SLOW_REMOVED, Sums::share);
    }
}
