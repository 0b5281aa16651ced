//! `false-removal` counts every removal, however long it takes and whoever suffers it.

use crate::{figure, measured, plan, report};
use swimscope::model::settings::Value;
use swimscope::wording::Lang;

fn suspicion_timeout(call: &str) -> i64 {
    let Some(Value::Whole(ticks)) = plan(call).setup().value("suspicion_timeout") else { panic!() };
    ticks
}

#[test]
fn with_every_packet_lost_everyone_is_removed_whatever_the_wait() {
    for rules in ["swim2002", "incarnation-first", "memberlist"] {
        for timeout in [0, 48, 400] {
            let call = format!("loss=1 rules={rules} suspicion_timeout={timeout}");
            let report = report(&format!("false-removal {call} trials=3 sweep_every=0"));
            assert_eq!(report.measured, Some(1.0), "{call}");
        }
    }
}

#[test]
fn a_wait_too_long_to_follow_gives_no_figure() {
    let report =
        report("false-removal nodes=4 loss=1 suspicion_timeout=99999 trials=2 sweep_every=0");
    assert_eq!(report.measured, None);
    assert!(report.figures[0].caveat.as_ref().unwrap().contains("2 of 2"));
}

#[test]
fn slow_nodes_count() {
    let report = report("false-removal loss=0 slow=2 lag=200 trials=20 sweep_every=0");
    assert_eq!(figure(&report, "slow_removed").measured, Some(1.0));
    assert!(measured(&report, "healthy_removed") >= 2.0 / 11.0);
}

#[test]
fn the_defaults_follow_the_period() {
    let [usual, long] = [8, 1000]
        .map(|period| report(&format!("false-removal period={period} trials=60 sweep_every=0")));
    assert!(long.ci95.unwrap()[0] <= usual.ci95.unwrap()[1], "{:?}", long.measured);
    assert!(
        (measured(&long, "periods_to_remove") - measured(&usual, "periods_to_remove")).abs() < 0.5
    );

    let controls = plan("false-removal period=1000").describe(Lang::En).parameters;
    let default = |name| &controls.iter().find(|it| it.name == name).unwrap().default;
    assert_eq!([default("suspicion_timeout"), default("lag")], ["4000", "2000"]);
    assert_eq!(suspicion_timeout("false-removal suspicion_timeout=7 period=80"), 7);
    assert_eq!(suspicion_timeout("cluster period=200"), 6000);
}
