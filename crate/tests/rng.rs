//! The random generator, pinned. Saved runs hold only a seed and moves, so a change in any of
//! these numbers changes how they end.

use std::sync::Arc;
use swimscope::detectors::{AnyPayload, Swim};
use swimscope::model::{NodeId, Probe, Rounds, State, Tick, Update};
use swimscope::sim::{Message, Move, Network, Packet, Setup, TraceEvent, World};

const SEED: u64 = 2002;
const PROBER: NodeId = NodeId(1);

/// A cluster in which only the prober runs, and nobody's deadline comes.
fn lonely(size: u32, rounds: Rounds) -> World {
    let detector = Swim { rounds, helpers: 3, suspicion_timeout: 1000, ..Swim::default() }.into();
    let mut world = World::new(Arc::new(Setup { detector, size, seed: SEED, ..Setup::default() }));
    for node in world.members().filter(|&node| node != PROBER) {
        world.crash(node, &mut ());
    }
    world
}

/// Where the prober sends its packets of one kind, in this many rounds.
fn receivers(mut world: World, kind: &str, rounds: Tick) -> Vec<u32> {
    let mut receivers = Vec::new();
    let end = Move::Reach(rounds * world.setup().period);
    let mut watch = |_: Tick, note: TraceEvent| match note {
        TraceEvent::Sent(packet) if packet.message.payload.about().name == kind => {
            receivers.push(packet.to.0)
        }
        _ => {}
    };
    world.play(&end, &mut watch).unwrap();
    receivers
}

#[test]
fn random_targets_and_their_helpers() {
    let world = lonely(7, Rounds::Random);
    assert_eq!(receivers(world.clone(), "ping", 12), [2, 6, 3, 0, 2, 0, 4, 5, 2, 6, 0, 4]);
    assert_eq!(receivers(world, "ping-req", 4), [3, 0, 5, 4, 5, 3, 4, 2, 5, 5, 4, 3]);
}

#[test]
fn random_targets_among_few_candidates() {
    let mut world = lonely(64, Rounds::Random);
    for member in (0..61).map(NodeId).filter(|&member| member != PROBER) {
        let removal = Move::Tell(PROBER, Update::new(member, State::Confirmed.at(0)));
        world.play(&removal, &mut ()).unwrap();
    }
    assert_eq!(receivers(world, "ping", 12), [62, 63, 63, 62, 62, 62, 63, 61, 63, 62, 61, 63]);
}

#[test]
fn two_shuffled_passes_of_a_small_cluster() {
    let targets = receivers(lonely(7, Rounds::Shuffled), "ping", 12);
    assert_eq!(targets, [4, 6, 3, 5, 0, 2, 5, 3, 4, 2, 6, 0]);
}

#[test]
fn a_shuffled_pass_of_a_large_cluster() {
    let targets = receivers(lonely(20, Rounds::Shuffled), "ping", 19);
    assert_eq!(targets, [19, 4, 17, 18, 7, 15, 12, 3, 9, 5, 16, 14, 13, 11, 2, 6, 0, 8, 10]);
}

#[test]
fn a_shuffled_pass_of_a_cluster_too_large_for_a_lesson_meets_everyone_once() {
    let mut targets = receivers(lonely(100, Rounds::Shuffled), "ping", 99);
    assert!(!targets.is_sorted());
    targets.sort_unstable();
    assert!(targets.into_iter().eq((0..100).filter(|&member| member != PROBER.0)));
}

#[test]
fn the_latency_and_loss_of_each_kind_of_packet() {
    use swimscope::detectors::swim::Message::*;
    const LOST: Tick = 0;
    let setup = Setup { seed: SEED, latency: 1..=9, loss: 0.3, ..Setup::default() };
    let (from, to) = (NodeId(2), NodeId(1));
    let probe = Probe { origin: from, round: 9, target: to };
    let kinds = [Ping(probe), PingReq(probe), Ack(probe), Nack(probe), Sync, Refute];
    let latencies = kinds.into_iter().map(|kind| {
        [0, 1, 2, 3, 4, 5].map(|sent| {
            let payload = AnyPayload::Swim(swimscope::detectors::swim::Envelope {
                message: kind,
                incarnation: 0,
            });
            let message = Message { payload, updates: Default::default() };
            let packet = Packet { id: 1, from, to, sent, copy: false, message };
            Network::default().fate(&setup, &packet).map_or(LOST, |due| due - sent)
        })
    });
    let expected = [
        [LOST, 5, 9, 6, 8, 4],
        [4, 2, 4, 1, 1, LOST],
        [LOST, 5, 4, 1, 3, 5],
        [LOST, 1, 8, LOST, LOST, LOST],
        [1, 8, 7, 1, LOST, 5],
        [LOST, LOST, 8, LOST, 6, LOST],
    ];
    assert_eq!(Vec::from_iter(latencies), expected);
}
