//! Measurements meet their formulas, and miss the formulas that are easy to believe instead.
//! The expected values are worked out here, and not taken from the lab's own theory.

use crate::{figure, measured, report, series};
use swimscope::lab::{Figure, PlotPoint, Report};

/// Whether the value is within three standard errors.
fn allows(measured: f64, ci95: Option<[f64; 2]>, value: f64) -> bool {
    let [low, high] = ci95.expect("an interval");
    (measured - 1.53 * (measured - low)..=measured + 1.53 * (high - measured)).contains(&value)
}

#[track_caller]
fn assert_meets(figure: &Figure, right: f64, wrong: &[f64]) {
    let allows = |value| allows(figure.measured.unwrap(), figure.ci95, value);
    assert!((figure.theory.unwrap() - right).abs() < 1e-9, "{figure:?} should expect {right}");
    assert!(allows(right), "{figure:?}");
    for &value in wrong {
        assert!(!allows(value), "{figure:?} cannot rule out {value}");
    }
}

/// The first `count` points of a measurement lie on a series of theory.
#[track_caller]
fn assert_follows(report: &Report, plot: &str, [measurement, theory]: [&str; 2], count: usize) {
    for point in &series(report, plot, measurement)[..count] {
        let expected = series(report, plot, theory).iter().find(|it| it.x == point.x).unwrap();
        assert!(allows(point.y, point.ci95, expected.y), "{point:?} against {expected:?}");
    }
}

fn at(points: &[PlotPoint], x: f64) -> f64 {
    points.iter().find(|point| point.x == x).expect("a point").y
}

#[test]
fn a_crash_is_picked_after_one_over_p_rounds() {
    let rounds = |pickers: i32, choices: f64| 1.0 / (1.0 - (1.0 - 1.0 / choices).powi(pickers));
    let limit = 1.0 / (1.0 - (-1.0_f64).exp());
    for (n, right) in [(3, 4.0 / 3.0), (5, 256.0 / 175.0), (12, rounds(11, 11.0))] {
        let report = report(&format!("detection nodes={n} trials=12000 sweep_every=0"));
        // A node might pick itself, or the cluster might be taken for endless.
        let wrong = [rounds(n - 1, n.into()), limit];
        assert_meets(figure(&report, "rounds_to_pick"), right, &wrong);
        assert_follows(&report, "first-pick", ["measured", "geometric"], 4);
    }
}

#[test]
fn staggered_rounds_take_about_two_periods() {
    // With two nodes the wait is a start drawn from 0 to 249 ticks, and then the round.
    let pair = report("detection nodes=2 trials=3000 sweep_every=0");
    assert_meets(figure(&pair, "staggered_periods"), 1.0 + 124.5 / 250.0, &[1.0, 2.0]);

    let large = report("detection nodes=40 trials=2000 sweep_every=0");
    let staggered = figure(&large, "staggered_periods");
    assert!((staggered.theory.unwrap() - 2.0).abs() < 0.02);
    assert_meets(staggered, staggered.theory.unwrap(), &[1.582, 2.582]);
}

#[test]
fn all_256_picks_come_up_evenly_and_175_hit() {
    let report = report("detection trials=12800 sweep_every=0");
    assert_eq!(report.picks.len(), 256);
    let hits = report.picks.iter().filter(|pick| pick.hit);
    assert_eq!(hits.clone().count(), 175);
    let first_round = at(series(&report, "first-pick", "measured"), 1.0) * 12800.0;
    assert_eq!(f64::from(hits.map(|pick| pick.seen).sum::<u32>()), first_round.round());
    let scatter = report.picks.iter().map(|pick| (f64::from(pick.seen) - 50.0).powi(2) / 50.0);
    // χ² with 255 degrees of freedom passes 330 once in a thousand.
    assert!(scatter.sum::<f64>() < 330.0);
}

#[test]
fn shuffled_gaps_reach_2q_minus_1_and_random_ones_pass_it() {
    // Past 16 members the shuffle is a cipher.
    for (n, trials) in [(3, 50), (5, 300), (20, 12)] {
        let report = report(&format!("gap nodes={n} trials={trials} sweep_every=0"));
        let bound = f64::from(2 * (n - 1) - 1);
        assert_eq!((report.measured, report.theory), (Some(bound), Some(bound)));
        assert!(measured(&report, "longest_random_gap") > bound);
        assert_follows(&report, "gaps", ["shuffled", "triangle"], 3);
        assert_follows(&report, "gaps", ["random", "geometric"], 3);
    }
}

#[test]
fn a_round_fails_when_the_ping_and_every_helper_do() {
    for (n, loss, k) in [(8, 0.1_f64, 1), (4, 0.2, 0), (30, 0.3, 3), (3, 0.2, 5)] {
        let trials = 20_000 / n;
        let call = format!("nodes={n} loss={loss} helpers={k} trials={trials} sweep_every=0");
        let report = report(&format!("false-suspicion {call}"));
        let fails = |packets| 1.0 - (1.0 - loss).powi(packets);
        let failure = |helpers, packets| fails(2) * fails(packets).powi(helpers);
        // Three nodes have only one helper to ask.
        let k = k.min(n - 2);
        let wrong = [failure(k + 1, 4), if k > 0 { failure(k, 3) } else { loss }];
        assert_meets(figure(&report, "failed_rounds"), failure(k, 4), &wrong);
    }
}

#[test]
fn a_longer_deadline_trades_false_removals_for_time() {
    let report = report("false-removal trials=25 sweep_every=1");
    for rules in ["swim2002", "incarnation-first", "memberlist"] {
        let removed = series(&report, "removed-by-timeout", rules);
        assert!(at(removed, 0.0) > 0.35 && at(removed, 4.0) < 0.15 && at(removed, 8.0) < 0.01);
        let time = series(&report, "removal-time", rules);
        assert!((at(time, 8.0) - at(time, 2.0) - 6.0).abs() < 0.1, "{time:?}");
    }
    let slowed = |rules| at(series(&report, "slow-nodes", rules), 2.0);
    assert!(slowed("memberlist") > 0.9 && slowed("lifeguard") < 0.1);
}

#[test]
fn news_takes_one_more_period_for_four_times_the_nodes() {
    let report = report("spread trials=40 sweep_every=1");
    let times = series(&report, "spread-by-size", "measured");
    for n in [16.0, 64.0, 256.0] {
        let step = at(times, 4.0 * n) - at(times, n);
        assert!((0.9..1.6).contains(&step), "{step} more periods after {n} nodes");
    }
    let ticks = series(&report, "spread-by-period", "measured");
    assert!((at(ticks, 64.0) / at(ticks, 32.0) - 2.0).abs() < 0.1);
}

#[test]
fn news_starts_behind_the_papers_curve_and_ends_ahead() {
    let [usual, quick] = [8, 800].map(|period| {
        report(&format!("spread nodes=128 period={period} trials=150 sweep_every=0"))
    });
    let informed = |report, name| at(series(report, "informed", name), 2.5);
    // With packets that take next to no time, only part of the lag goes.
    assert!(informed(&usual, "measured") + 0.04 < informed(&quick, "measured"));
    assert!(informed(&quick, "measured") + 0.1 < informed(&quick, "paper-curve"));
    assert!(usual.ci95.unwrap()[1] < usual.theory.unwrap());
}

#[test]
fn a_small_budget_does_worse_than_random_sends_and_a_large_one_better() {
    let untold = |sends| {
        report(&format!("budget nodes=256 periods=20 retransmits={sends} trials=120 sweep_every=0"))
    };
    let (three, six) = (untold(3), untold(6));
    // s = e^(−R(1 − s)) gives 0.2032 for R = 2, 0.0595 for 3, and 0.0025 for 6.
    assert!((three.theory.unwrap() - 0.0595).abs() < 1e-4);
    assert!(
        three.ci95.is_some_and(|[low, high]| 0.0595 < low && high < 0.2032),
        "{:?}",
        three.ci95
    );
    assert!(six.ci95.is_some_and(|[_, high]| high < 0.0025), "{:?}", six.ci95);
}

#[test]
fn a_small_packet_collapses_under_loss_and_syncs_repair_it() {
    let report = report("budget nodes=32 trials=15 sweep_every=1");
    let [alone, synced] = ["no-syncs", "syncs"].map(|name| series(&report, "untold-by-room", name));
    assert!(at(alone, 1.0) > 0.15 && at(alone, 16.0) < 0.01, "{alone:?}");
    assert!(at(synced, 1.0) < at(alone, 1.0) / 1.5, "{synced:?}");
}

#[test]
fn the_load_is_two_packets_at_any_size() {
    let calm = report("load trials=2 sweep_every=1");
    let loads = series(&calm, "load-by-size", "mean-node");
    assert_eq!(Vec::from_iter(loads.iter().map(|at| at.x)), [4.0, 16.0, 64.0, 256.0, 1024.0]);
    assert!(loads.iter().all(|at| at.y == 2.0));

    for n in [8, 200] {
        let lossy =
            report(&format!("load nodes={n} loss=0.2 helpers=2 trials={} sweep_every=0", 6000 / n));
        let right = 1.8 + 0.36 * 2.0 * (1.0 + 0.8 + 0.64 + 0.512);
        assert_meets(
            figure(&lossy, "packets_per_period"),
            right,
            &[2.0 + 0.36 * 8.0, 1.8 + 0.36 * 2.0],
        );
    }
}

#[test]
fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
    let holds = |seed: &u32| {
        let report = report(&format!("false-suspicion trials=40 sweep_every=0 seed={seed}"));
        report.ci95.is_some_and(|[low, high]| (low..=high).contains(&0.065_341))
    };
    let count = (0..300).filter(holds).count();
    assert!((274..=296).contains(&count), "{count} of 300");
}
