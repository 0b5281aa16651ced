//! The same workload on the foca crate, under a plain calendar queue.

use crate::{CRASH_AFTER, Outcome, timed};
use foca::{Config, Foca, Identity, Member, NoCustomBroadcast, Notification, PostcardCodec};
use foca::{Runtime, Timer};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use serde::{Deserialize, Serialize};
use std::time::Duration;
use swimscope::detectors::AnyDetector;
use swimscope::sim::Setup;

/// Longer than any wait in the workload.
const RING: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Id(u32);

impl Identity for Id {
    type Addr = u32;

    fn renew(&self) -> Option<Self> {
        None
    }

    fn addr(&self) -> u32 {
        self.0
    }

    fn win_addr_conflict(&self, _: &Self) -> bool {
        false
    }
}

enum Input {
    Packet(Vec<u8>),
    Timer(Timer<Id>),
}

struct Network<'a> {
    setup: &'a Setup,
    ring: Vec<Vec<(Id, Input)>>,
    rng: Rng,
    now: usize,
    /// The node whose turn it is.
    node: Id,
    outcome: Outcome,
}

impl Runtime<Id> for Network<'_> {
    fn notify(&mut self, notification: Notification<Id>) {
        match notification {
            Notification::MemberDown(Id(0)) => self.outcome.crashed_removed_by += 1,
            Notification::MemberDown(_) => self.outcome.false_removals += 1,
            _ => {}
        }
    }

    fn send_to(&mut self, to: Id, data: &[u8]) {
        self.outcome.packets += 1;
        if !self.rng.random_bool(self.setup.loss) {
            let due = self.now + self.rng.random_range(self.setup.latency.clone()) as usize;
            self.ring[due % RING].push((to, Input::Packet(data.to_vec())));
        }
    }

    fn submit_after(&mut self, timer: Timer<Id>, after: Duration) {
        let due = self.now + after.as_millis() as usize;
        self.ring[due % RING].push((self.node, Input::Timer(timer)));
    }
}

fn config(setup: &Setup) -> Config {
    let AnyDetector::Swim(ours) = &setup.detector else { panic!("foca is SWIM") };
    let span = |ticks| Duration::from_millis(ticks as u64);
    Config {
        probe_period: span(setup.period),
        probe_rtt: span(ours.ping_timeout),
        num_indirect_probes: (ours.helpers as usize).try_into().unwrap(),
        max_transmissions: (ours.retransmits as u8).try_into().unwrap(),
        suspect_to_down_after: span(ours.suspicion_timeout),
        remove_down_after: None,
        ..Config::simple()
    }
}

pub fn run(setup: &Setup, periods: i64) -> Outcome {
    let (size, period) = (setup.size, setup.period as usize);
    let mut network = Network {
        setup,
        ring: (0..RING).map(|_| Vec::new()).collect(),
        rng: Rng::seed_from_u64(0),
        now: 0,
        node: Id(0),
        outcome: Outcome::default(),
    };
    let join = |id: u32| -> Foca<Id, PostcardCodec, Rng, NoCustomBroadcast> {
        let rng = Rng::seed_from_u64(u64::from(id) + 1);
        let mut node = Foca::new(Id(id), config(setup), rng, PostcardCodec);
        (network.node, network.now) = (Id(id), id as usize * period / size as usize);
        let others = (0..size).filter(|&other| other != id).map(|other| Member::alive(Id(other)));
        node.apply_many(others, false, &mut network).unwrap();
        node
    };
    let mut nodes: Vec<_> = (0..size).map(join).collect();

    // foca's first round starts one period after it joins, so its clock starts there.
    let crash = period * (1 + CRASH_AFTER as usize);
    let ((), seconds) = timed(|| {
        let mut due = Vec::new();
        for now in period..period * (1 + periods as usize) {
            network.now = now;
            std::mem::swap(&mut due, &mut network.ring[now % RING]);
            for (id, input) in due.drain(..).filter(|&(id, _)| id != Id(0) || now < crash) {
                network.node = id;
                let node = &mut nodes[id.0 as usize];
                // foca reports a packet from a removed member as an error, and carries on.
                _ = match input {
                    Input::Packet(data) => node.handle_data(&data, &mut network),
                    Input::Timer(timer) => node.handle_timer(timer, &mut network),
                };
            }
        }
    });
    Outcome { seconds, ..network.outcome }
}
