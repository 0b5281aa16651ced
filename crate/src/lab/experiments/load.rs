//! How many packets does a node send in a period, as the cluster grows?

use super::{Design, MOST_NODES, silent, sweep_every, trials};
use crate::lab::parameter::knob;
use crate::lab::premise::{self, helpers_at_hand};
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::theory;
use crate::lab::trial::{Outcome, Trial};
use crate::lab::watch::{Seen, Watch};
use crate::protocol::{Config, Rounds, Tick};

pub const DESIGN: Design = Design {
    knobs: &[
        knob("nodes", 2, MOST_NODES, 64),
        knob("periods", 1, 1000, 10),
        trials(100),
        sweep_every(3),
    ],
    sliders: &["loss", "helpers"],
    setup: || silent(Rounds::Random),
    cells: |plan| plan.by_size("sizes", plan.sizes(), |_| {}),
    trial,
    report,
    unusual: None,
};

const PACKETS: u8 = 0;
const BUSIEST: u8 = 1;

fn trial(trial: &mut Trial) -> Outcome {
    let (config, periods) = (&trial.cell.setup.config, trial.plan.knob("periods"));
    let mut run = trial.in_step();
    let (mut sent, mut busiest) = (vec![0; config.size as usize], 0);
    for period in 1..=Tick::from(periods) {
        let mut watch = |_, seen| {
            if let Seen::Sent { from } = seen {
                sent[from.index()] += 1;
            }
        };
        run.reach(period * config.period, &mut Watch::all(&mut watch))?;
        busiest += sent.iter_mut().map(std::mem::take).max().unwrap_or(0_u64);
    }
    let node_periods = u64::from(config.size) * u64::from(periods);
    trial.record(PACKETS, run.world().network.packets, node_periods);
    trial.record(BUSIEST, busiest, periods.into());
    Ok(())
}

fn report(sheet: &mut Sheet) {
    let setup = &sheet.plan.setup;
    let expected = |n: f64| {
        let config = Config { size: n as u32, ..setup.config };
        theory::packets_per_round(setup.loss, helpers_at_hand(&config))
    };
    let n = setup.config.size.into();
    sheet.figure("packets_per_period", 0, PACKETS, Sums::mean);
    sheet.expect(expected(n), premise::load(sheet.plan, setup));
    sheet.figure("busiest_node", 0, BUSIEST, Sums::mean);

    sheet.plot("load-by-size", "nodes", "packets");
    sheet.sweep("mean-node", "sizes", PACKETS, Sums::mean);
    sheet.theory("load-theory", premise::load, expected);
    sheet.sweep("busiest-node", "sizes", BUSIEST, Sums::mean);
    sheet.rival("heartbeats", |n| n - 1.0);
}
