//! A theory is shown only where it holds, and a figure says what it leaves out.

use crate::{figure, measured, report};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use swimscope::lab::{PlotPoint, Report, Style};

/// Each key, how often it is set, and its values.
const KEYS: [(&str, f64, &[&str]); 15] = [
    ("nodes", 1.0, &["2", "3", "4", "5", "9", "18"]),
    ("loss", 0.8, &["0", "0.05", "0.2", "0.5", "1"]),
    ("helpers", 0.5, &["0", "2", "5"]),
    ("rules", 0.4, &["memberlist", "memberlist", "incarnation-first"]),
    ("lifeguard", 0.5, &["false"]),
    ("rounds", 0.2, &["random", "shuffled"]),
    ("period", 0.5, &["4", "5", "6", "11", "40"]),
    ("ping_timeout", 0.3, &["1", "2", "3"]),
    ("latency", 0.3, &["2", "1,2", "1,5", "9"]),
    ("suspicion_timeout", 0.2, &["0", "9", "30"]),
    ("sync_every", 0.15, &["1", "3"]),
    ("piggyback_limit", 0.3, &["0", "1", "30"]),
    ("retransmits", 0.2, &["1", "5"]),
    ("tell_accuser", 0.2, &["true"]),
    ("flaws", 0.2, &["ack-from-any-round", "timer-skips-check", "tombstone-leaves-with-budget"]),
];

const HEARTBEAT_KEYS: [(&str, f64, &[&str]); 6] = [
    ("nodes", 1.0, &["2", "3", "4", "5", "9", "18"]),
    ("loss", 0.4, &["0", "0.05", "0.2", "0.5", "1"]),
    ("period", 0.5, &["4", "5", "6", "11", "40"]),
    ("latency", 0.4, &["2", "1,2", "1,5", "9"]),
    ("fail_after", 0.5, &["1", "8", "9", "12", "30", "200", "1700"]),
    ("fanout", 0.5, &["2", "3", "16"]),
];

/// Whether the theory is within five standard errors. Where every trial gave the same, the interval
/// is empty, and the theory may still count on an outcome too rare to have come up.
fn agrees(PlotPoint { y, ci95, .. }: &PlotPoint, theory: f64) -> bool {
    let [low, high] = ci95.expect("an interval");
    (y - theory).abs() <= 2.55 * (high - y).max(y - low) + 0.002 * theory + 1e-9
}

/// Each measurement that stands beside a theory with no caveat.
fn claims(report: &Report) -> Vec<(&str, PlotPoint, f64)> {
    let mut claims = Vec::new();
    for figure in report.figures.iter().filter(|figure| figure.caveat.is_none()) {
        if let (Some(y), Some(theory)) = (figure.measured, figure.theory) {
            claims.push((&figure.name[..], PlotPoint { x: 0.0, y, ci95: figure.ci95 }, theory));
        }
    }
    for pair in report.plots.iter().flat_map(|plot| plot.series.windows(2)) {
        if pair[1].style == Style::Theory && pair[1].caveat.is_none() {
            for point in &pair[0].points {
                let theory = pair[1].points.iter().find(|it| it.x == point.x).unwrap();
                claims.push((pair[1].name, PlotPoint { ..*point }, theory.y));
            }
        }
    }
    claims
}

#[test]
fn wherever_a_theory_has_no_caveat_the_measurement_agrees() {
    let checked = check_theories(
        &KEYS,
        &[
            ("detection trials=300 sweep_every=5", 25),
            ("gap passes=2 trials=40 sweep_every=0", 25),
            ("false-suspicion trials=120 sweep_every=4", 40),
            ("false-suspicion periods=12 trials=80 sweep_every=0", 150),
            ("load window=4 trials=80 sweep_every=0", 250),
            ("spread trials=20 sweep_every=0", 10),
            ("budget periods=10 trials=20 sweep_every=0", 10),
            ("compare window=4 trials=60 sweep_every=0", 60),
        ],
    );
    assert!(checked > 500, "only {checked} theories were shown");
}

#[test]
fn the_same_holds_for_heartbeats() {
    let with_fanout = [
        ("detection detector=ring trials=100 sweep_every=0", 80),
        ("load detector=ring window=8 trials=30 sweep_every=0", 80),
        ("load detector=gossip trials=30 sweep_every=0", 80),
        ("compare window=8 trials=60 sweep_every=0", 30),
    ];
    let all_to_all = [
        ("detection detector=all-to-all trials=100 sweep_every=0", 50),
        ("load detector=all-to-all window=4 trials=10 sweep_every=0", 30),
    ];
    let checked = check_theories(&HEARTBEAT_KEYS, &with_fanout)
        + check_theories(&HEARTBEAT_KEYS[..5], &all_to_all);
    assert!(checked > 500, "only {checked} theories were shown");
}

/// Runs each experiment so many times with random keys, and counts the theories that it checks.
fn check_theories(keys: &[(&str, f64, &[&str])], experiments: &[(&str, u32)]) -> u32 {
    let (mut rng, mut checked) = (SplitMix64::seed_from_u64(1), 0);
    for &(experiment, cases) in experiments {
        for seed in 0..cases {
            let mut call = format!("{experiment} seed={seed}");
            for &(key, chance, values) in keys {
                if rng.random_bool(chance) {
                    call += &format!(" {key}={}", values.choose(&mut rng).unwrap());
                }
            }
            for (name, point, theory) in claims(&report(&call)) {
                checked += 1;
                assert!(agrees(&point, theory), "{call}: {name} is {theory} at {point:?}");
            }
        }
    }
    checked
}

#[test]
fn every_experiment_shows_its_theories_by_default_and_where_they_still_hold() {
    for call in [
        "detection",
        "detection rules=memberlist",
        "detection loss=0.3 latency=3",
        "gap",
        "false-suspicion",
        "false-suspicion latency=2 period=12 sync_every=1",
        "spread",
        "budget",
        "load",
        "load loss=0.2 period=1000 latency=1,100",
        "cluster nodes=300 periods=30",
        "compare",
        "detection detector=ring",
        "detection detector=gossip",
        "spread detector=gossip",
        "load detector=gossip",
    ] {
        let report = report(&format!("{call} trials=1"));
        assert!(report.theory.is_some(), "{call}");
        assert!(report.plots.iter().all(|plot| plot.caveats.is_empty()), "{call}");
    }
}

#[test]
fn a_theory_that_does_not_apply_gives_way_to_the_reason() {
    for (call, reason) in [
        ("load rules=memberlist loss=0.2", "Lifeguard"),
        ("load sync_every=1", "syncs"),
        ("load latency=2", "too long"),
        ("cluster nodes=300 periods=9 rules=memberlist loss=0.2", "Lifeguard"),
        ("cluster nodes=5", "crashes"),
        ("detection rules=memberlist loss=0.2", "Lifeguard"),
        ("detection rounds=shuffled", "at random"),
        ("budget loss=0.2 periods=12", "too full"),
        ("budget periods=2", "too soon"),
    ] {
        let sweeps = if call.starts_with("cluster") { "" } else { "sweep_every=0" };
        let report = report(&format!("{call} trials=1 {sweeps}"));
        assert_eq!(report.theory, None, "{call}");
        assert!(report.figures[0].caveat.as_ref().unwrap().contains(reason), "{call}");
        assert!(claims(&report).is_empty(), "{call}");
    }
}

#[test]
fn false_suspicions_do_not_crowd_out_the_news_that_is_timed() {
    let report = report("spread loss=0.1 trials=100 sweep_every=0");
    assert!((measured(&report, "periods_to_all") - 4.1).abs() < 0.3, "{:?}", report.measured);
}

#[test]
fn unfinished_trials_are_named_wherever_they_are_left_out() {
    let report = report("spread nodes=16 retransmits=3 trials=20 sweep_every=10");
    let share = measured(&report, "unfinished");
    let caveat = figure(&report, "periods_to_all").caveat.as_ref().unwrap();
    assert!(share > 0.0 && caveat.contains(&format!("{} of 20", (share * 20.0).round())));
    assert!(report.plots[1].caveats.iter().any(|it| it.contains("1024 (100%)")));
    assert!(
        report.csv().contains(&format!("spread-by-size,measured-unfinished,measured,16,{share},"))
    );
}
