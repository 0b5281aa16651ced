//! One large cluster, in which the first node crashes. Its defaults are the benchmark's workload.

use super::{Design, MOST_NODES, helpers_at_hand};
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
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
    let Setup { config, loss, .. } = &sheet.plan.setup;
    let load = theory::packets_per_round(*loss, helpers_at_hand(config));
    for (name, measure, theory) in [
        ("packets_per_period", LOAD, Some(load)),
        ("packets", PACKETS, None),
        ("crashed_removed_by", REMOVED_BY, None),
        ("false_removals", FALSE_REMOVALS, None),
        ("periods", PERIODS, None),
    ] {
        sheet.figure(name, sheet.sums(0, measure).counted(), theory);
    }
    sheet.plot("beliefs", "periods", "share-of-nodes");
    for (measure, state) in (0..).zip(STATES) {
        let course =
            sheet.tally.bins(0, measure).map(|(period, sums)| (period.into(), sums.mean()));
        sheet.measured(state, Style::Line, course.collect());
    }
}
