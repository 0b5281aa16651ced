//! One large cluster, in which the first node crashes. Its defaults are the benchmark's workload.

use super::{Design, MAX_NODES, premise};
use crate::detectors::Swim;
use crate::lab::caveat::{Caveat, first};
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{Outcome, Trial};
use crate::lab::{Cluster, Style};
use crate::model::Rounds;
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[
        knob("nodes", 2, MAX_NODES, 100_000),
        knob("periods", 1, 1_000_000, 200),
        knob("crash_after", 0, 1_000_000, 20),
        knob("trials", 1, 1, 1),
    ],
    sliders: &["rules", "loss", "suspicion_timeout", "retransmits"],
    any_detector: true,
    setup,
    cells: |plan| vec![plan.cell("own", |_| {})],
    trial,
    report,
    unusual: None,
};

/// The first three measures are the shares that hold the watched node in each state, by period.
const STATES: [&str; 3] = ["alive", "suspect", "confirmed"];
pub const LOAD: u8 = 3;
pub const PACKETS: u8 = 4;
pub const REMOVED_BY: u8 = 5;
pub const FALSE_REMOVALS: u8 = 6;
pub const PERIODS: u8 = 7;
pub const HARMED: u8 = 8;

/// A tick is a millisecond, and a packet holds what about 1,400 bytes would.
fn setup() -> Setup {
    let swim = Swim {
        rounds: Rounds::Shuffled,
        ping_timeout: 300,
        helpers: 3,
        suspicion_timeout: 30_000,
        piggyback_limit: 280,
        retransmits: 15,
        ..Swim::default()
    };
    Setup { detector: swim.into(), period: 1000, latency: 10..=49, ..Setup::default() }
}

fn trial(trial: &mut Trial) -> Outcome {
    let mut cluster = Cluster::new(trial.plan);
    let outcome = cluster.advance(cluster.end(), &mut { u64::MAX });
    cluster.measure(|measure, bin, x, y| trial.record_bin(measure, bin, x, y));
    outcome
}

fn report(sheet: &mut Sheet) {
    let setup = &sheet.plan.setup;
    let caveat = premise::traffic(setup).or(first([
        (sheet.sums(0, HARMED).most > 0, Caveat::Harmed),
        (sheet.sums(0, FALSE_REMOVALS).most > 0, Caveat::Removals),
        (true, Caveat::Approximate),
    ]));
    sheet.figure("packets_per_period", 0, LOAD, Sums::counted);
    sheet.expect(premise::packets_per_period(setup), caveat);
    for (name, measure) in [
        ("packets", PACKETS),
        ("crashed_removed_by", REMOVED_BY),
        ("false_removals", FALSE_REMOVALS),
        ("periods", PERIODS),
    ] {
        sheet.figure(name, 0, measure, Sums::counted);
    }
    sheet.plot("beliefs", "periods", "share-of-nodes");
    for (measure, state) in (0..).zip(STATES) {
        let course =
            sheet.tally.bins(0, measure).map(|(period, sums)| (period.into(), sums.mean()));
        sheet.measured(state, Style::Line, 0, course.collect());
    }
}
