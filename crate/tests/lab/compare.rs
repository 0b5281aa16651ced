//! What `compare` says it shows.

use crate::{figure, measured, report, series};

#[test]
fn swim_is_flat_and_complete_but_neither_quickest_nor_cheapest() {
    let report = report("compare trials=4 sweep_every=1");
    let at =
        |plot, detector, x| series(&report, plot, detector).iter().find(|at| at.x == x).unwrap().y;
    let growth = |plot, detector| at(plot, detector, 128.0) / at(plot, detector, 4.0);
    let detectors = ["swim", "all-to-all", "ring", "gossip"];
    assert_eq!(
        detectors.map(|it| growth("packets-by-size", it) > 1.0),
        [false, true, false, false]
    );
    assert_eq!(detectors.map(|it| growth("bytes-by-size", it) > 1.0), [false, true, false, true]);
    assert_eq!(
        detectors.map(|it| at("missed-by-loss", it, 0.2) > 0.0),
        [false, false, true, false]
    );

    assert!(at("bytes-by-size", "ring", 32.0) < at("bytes-by-size", "swim", 32.0));
    for plot in ["first-removal-by-size", "last-removal-by-size"] {
        let [swim, all_to_all, ring, gossip] = detectors.map(|it| at(plot, it, 32.0));
        assert!(all_to_all <= ring && ring < swim && swim < gossip, "{plot}");
    }
    let false_positives = |loss| detectors.map(|it| at("false-positives-by-loss", it, loss));
    let [swim, all_to_all, ring, _] = false_positives(0.2);
    assert!(swim < ring && ring < all_to_all);
    assert!(false_positives(0.3)[3] < false_positives(0.3)[0]);
}

#[test]
fn each_key_goes_to_the_detectors_that_have_it() {
    let report = report(
        "compare nodes=9 fanout=2 fail_after=2200 suspicion_timeout=500 trials=200 window=2 sweep_every=0",
    );
    assert_eq!(measured(&report, "ring_packets_per_period"), 2.0);
    assert_eq!(measured(&report, "gossip_packets_per_period"), 2.0);
    // SWIM's first suspicion takes about 1.94 periods among 9 nodes.
    for (detector, right) in
        [("swim", 6.92), ("all_to_all", 21.515), ("ring", 21.515), ("gossip", 21.515)]
    {
        let figure = figure(&report, &format!("{detector}_periods_to_first_removal"));
        assert!((figure.measured.unwrap() - right).abs() < 0.2, "{figure:?}");
        assert!((figure.theory.unwrap() - right).abs() < 0.1, "{figure:?}");
    }
}

#[test]
fn with_equal_timeouts_all_to_all_has_fewer_false_positives_than_swim() {
    let report = report("compare loss=0.3 fail_after=1200 trials=4 sweep_every=0");
    assert!(measured(&report, "all_to_all_false_positives") < 0.02);
    assert!(measured(&report, "swim_false_positives") > 0.3);
}
