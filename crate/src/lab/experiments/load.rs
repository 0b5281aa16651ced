//! How many packets does a node send in a period, as the cluster grows?

use super::{Design, MAX_NODES, premise, silent, sweep_every, trials};
use crate::lab::parameter::knob;
use crate::lab::sheet::Sheet;
use crate::lab::tally::Sums;
use crate::lab::trial::{Outcome, Trial};
use crate::lab::watch::{Seen, Watch};
use crate::model::{Rounds, Tick};
use crate::sim::Setup;

pub const DESIGN: Design = Design {
    knobs: &[
        knob("nodes", 2, MAX_NODES, 64),
        knob("periods", 1, 1000, 10),
        trials(100),
        sweep_every(3),
    ],
    sliders: &["loss", "helpers"],
    any_detector: true,
    setup: || silent(Rounds::Random),
    cells: |plan| plan.by_size("sizes", plan.sizes(), |_| {}),
    trial,
    report,
    unusual: None,
};

const PACKETS: u8 = 0;
const BUSIEST: u8 = 1;

fn trial(trial: &mut Trial) -> Outcome {
    let (setup, periods) = (&trial.cell.setup, trial.plan.knob("periods"));
    let mut run = trial.in_step();
    let (mut sent, mut busiest) = (vec![0; setup.size as usize], 0);
    for period in 1..=Tick::from(periods) {
        let mut watch = |_, seen| {
            if let Seen::Sent { from } = seen {
                sent[from.index()] += 1;
            }
        };
        run.reach(period * setup.period, &mut Watch::all(&mut watch))?;
        busiest += sent.iter_mut().map(std::mem::take).max().unwrap_or(0_u64);
    }
    let node_periods = u64::from(setup.size) * u64::from(periods);
    trial.record(PACKETS, run.world().network.packets, node_periods);
    trial.record(BUSIEST, busiest, periods.into());
    Ok(())
}

fn report(sheet: &mut Sheet) {
    let setup = &sheet.plan.setup;
    let expected = |n: f64| premise::packets_per_period(&Setup { size: n as u32, ..setup.clone() });
    let n = setup.size.into();
    sheet.figure("packets_per_period", 0, PACKETS, Sums::mean);
    sheet.expect(expected(n), premise::load(sheet.plan, setup));
    sheet.figure("busiest_node", 0, BUSIEST, Sums::mean);

    sheet.plot("load-by-size", "nodes", "packets");
    sheet.sweep("mean-node", "sizes", PACKETS, Sums::mean);
    sheet.theory("load-theory", premise::load, expected);
    sheet.sweep("busiest-node", "sizes", BUSIEST, Sums::mean);
    sheet.rival("heartbeats", |n| n - 1.0);
}
