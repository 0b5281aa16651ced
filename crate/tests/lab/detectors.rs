//! Each heartbeat detector's load and detection time, against its formula.

use crate::{figure, measured, plan, report, series};
use swimscope::lab::{Experiment, Plan, Report};
use swimscope::wording::Lang;

fn assert_near(report: &Report, name: &str, right: f64, tolerance: f64) {
    let figure = figure(report, name);
    assert!((figure.measured.unwrap() - right).abs() <= tolerance, "{figure:?} is not {right}");
}

#[test]
fn packets_and_bytes_at_rest_follow_their_formulas() {
    for n in [4.0, 9.0, 40.0] {
        for (keys, packets, bytes_each) in [
            ("swim", 2.0, 40.0),
            ("all-to-all", n - 1.0, 40.0),
            ("ring", 1.0, 40.0),
            ("ring fanout=3", 3.0, 40.0),
            ("gossip", 1.0, 40.0 + 12.0 * n),
            ("gossip fanout=2", 2.0, 40.0 + 12.0 * n),
        ] {
            let report = report(&format!(
                "load detector={keys} nodes={n} period_ms=250 trials=2 sweep_every=0"
            ));
            for (name, right) in
                [("packets_per_period", packets), ("bytes_per_second", 4.0 * packets * bytes_each)]
            {
                let figure = figure(&report, name);
                assert_eq!((figure.measured, figure.theory), (Some(right), Some(right)), "{keys}");
            }
        }
    }
}

#[test]
fn a_change_costs_the_bytes_of_its_packets_and_updates() {
    let load = |keys| report(&format!("load nodes=20 trials=4 sweep_every=0 {keys}"));
    let extra = |report: &Report, name, nodes: f64| {
        (measured(report, name) - measured(report, "bytes_per_second")) * nodes * 40.0
    };
    // The watcher sends a verdict with one record to each of the 18 others.
    let ring = load("detector=ring");
    assert!((extra(&ring, "bytes_after_crash", 19.0) - 18.0 * 52.0).abs() < 1e-6);
    assert_eq!(figure(&ring, "bytes_after_join").measured, None);
    assert!(figure(&ring, "bytes_after_leave").caveat.as_ref().unwrap().contains("cannot leave"));

    // A join, a sync of 21 rows, and then each node sends the update R = 12 times.
    let swim = load("detector=swim");
    let join = 52.0 + (40.0 + 21.0 * 12.0) + 21.0 * 12.0 * 12.0;
    assert!((extra(&swim, "bytes_after_join", 21.0) / join - 1.0).abs() < 0.03);
    assert!(measured(&swim, "bytes_after_crash") > measured(&swim, "bytes_after_leave"));
    for name in ["bytes_after_join", "bytes_after_leave", "bytes_after_crash"] {
        let periods = series(&swim, "bytes-after-churn", name);
        assert!(periods[4].y > 85.0 && (periods[39].y - 80.0).abs() < 1.0, "{name}");
    }
}

#[test]
fn the_heartbeat_line_of_load_is_measured() {
    let report = report("load trials=1 loss=0.1");
    let line = series(&report, "load-by-size", "all-to-all").iter().map(|at| (at.x, at.y));
    assert_eq!(Vec::from_iter(line), [(4.0, 3.0), (16.0, 15.0), (64.0, 63.0), (256.0, 255.0)]);
}

#[test]
fn detection_times_follow_their_formulas() {
    // The last heartbeat left 0.505 periods before the crash on average, and took 0.1 to arrive.
    let wait = |timeout: f64| timeout - 0.505 + 0.1;
    for (keys, first, then, tolerance) in [
        ("all-to-all", wait(3.0), 0.0, 1e-9),
        ("all-to-all fail_after=750", wait(7.5), 0.0, 1e-9),
        ("ring", wait(3.0), 0.1, 1e-9),
        ("ring fanout=15", wait(3.0), 0.0, 1e-9),
        ("gossip", wait(22.0), (15.0_f64 * 31.0).ln(), 0.9),
    ] {
        let report = report(&format!(
            "detection detector={keys} nodes=16 period=100 latency=10 trials=400 sweep_every=0"
        ));
        assert_near(&report, "periods_to_first_removal", first, 0.05);
        let last = measured(&report, "periods_to_first_removal") + then;
        assert_near(&report, "periods_to_last_removal", last, tolerance);
        let theory = figure(&report, "periods_to_last_removal").theory.unwrap();
        assert!((theory - first - then).abs() < 1e-9, "{keys}");
    }
}

#[test]
fn a_ring_removes_a_healthy_node_when_three_heartbeats_in_a_row_are_lost() {
    let report =
        report("false-removal detector=ring loss=0.1 periods=200 trials=300 sweep_every=0");
    // One of the 11 running nodes is watched only by the crashed one.
    let right = (1.0 - (-200.0 * 0.9 * 0.001_f64).exp()) * 10.0 / 11.0;
    assert_near(&report, "healthy_removed", right, 0.02);
}

#[test]
fn controls_follow_the_detector() {
    let controls = |call| {
        Vec::from_iter(plan(call).describe(Lang::En).parameters.into_iter().map(|it| it.name))
    };
    let (swim, ring) = (controls("false-removal"), controls("false-removal detector=ring"));
    assert!(swim.contains(&"helpers") && !swim.contains(&"fanout"));
    assert!(ring.contains(&"fanout") && !ring.contains(&"helpers"));
    assert!(ring.contains(&"detector") && !controls("gap").contains(&"detector"));

    let values = [("detector", "ring"), ("nodes", "5000"), ("fanout", "2"), ("loss", "0.1")];
    let kept = |detector| Plan::values_for_detector(Experiment::Load, &values, detector);
    assert_eq!((kept("gossip"), kept("swim")), (values[2..].into(), vec![values[1], values[3]]));
}
