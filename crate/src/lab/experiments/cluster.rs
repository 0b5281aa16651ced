//! One large cluster, in which the first node crashes. Its defaults are the benchmark's workload.

use super::{Design, MOST_NODES};
use crate::lab::parameter::knob;
use crate::lab::premise::{self, Caveat, helpers_at_hand};
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{Outcome, Trial};
use crate::lab::{Cluster, Style, theory};
use crate::protocol::{Config, Rounds};
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[
        knob("nodes", 2, MOST_NODES, 100_000),
        knob("periods", 1, 1_000_000, 200),
        knob("crash_after", 0, 1_000_000, 20),
        knob("trials", 1, 1, 1),
    ],
    sliders: &["rules", "loss", "suspicion_timeout", "retransmits"],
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
    let config = Config {
        period: 1000,
        ping_timeout: 300,
        helpers: 3,
        suspicion_timeout: 30_000,
        piggyback_limit: 280,
        retransmits: 15,
        ..Config::default()
    };
    Setup { config, latency: 10..=49, rounds: Rounds::Shuffled, ..Setup::default() }
}

fn trial(trial: &mut Trial) -> Outcome {
    let mut cluster = Cluster::new(trial.plan);
    let outcome = cluster.advance(cluster.end(), &mut { u64::MAX });
    cluster.measure(|measure, bin, x, y| trial.record_bin(measure, bin, x, y));
    outcome
}

fn report(sheet: &mut Sheet) {
    let setup = &sheet.plan.setup;
    let caveat = premise::traffic(setup).or(premise::first([
        (sheet.sums(0, HARMED).most > 0, Caveat::Harmed),
        (sheet.sums(0, FALSE_REMOVALS).most > 0, Caveat::Removals),
        (true, Caveat::Approximate),
    ]));
    sheet.figure("packets_per_period", 0, LOAD, Sums::counted);
    sheet.expect(theory::packets_per_round(setup.loss, helpers_at_hand(&setup.config)), caveat);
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
