//! The lab's queue gives its events in the order that a lesson's does.

use rand::{RngExt, SeedableRng};
use swimscope::detectors::swim::Timer;
use swimscope::detectors::{AnyPayload, AnyTimer, Swim, swim};
use swimscope::model::rng::Rng;
use swimscope::model::{NodeId, Probe, Tick};
use swimscope::sim::fast::CalendarQueue;
use swimscope::sim::{EditableQueue, Event, Message, NodeTimer, Packet, Queue, Setup};

/// The lab's packets have no number, so the sender stands for it.
fn packet(id: u32) -> Packet {
    let (from, to) = (NodeId(id), NodeId(0));
    let message = swim::Message::Ack(Probe { origin: to, round: id, target: from });
    let payload = AnyPayload::Swim(swim::Envelope { message, incarnation: 0 });
    let message = Message { payload, updates: Default::default() };
    Packet { id: id.into(), from, to, sent: 0, copy: false, message }
}

fn unnumbered((due, event): (Tick, Event)) -> (Tick, Event) {
    match event {
        Event::Packet(packet) => (due, Event::Packet(Packet { id: 0, ..packet })),
        alarm => (due, alarm),
    }
}

#[test]
fn random_pushes_and_pops() {
    for seed in 0..200 {
        let mut rng = Rng::seed_from_u64(seed);
        // Short waits make ties common, also between the usual waits. Long ones pass 32 bits.
        let unit: Tick = [1, 1, 20, 700_000_000][seed as usize % 4];
        let [period, ping_timeout, suspicion_timeout] =
            [(); 3].map(|()| unit * rng.random_range(0..8));
        let detector = Swim { ping_timeout, suspicion_timeout, ..Swim::default() }.into();
        let setup =
            Setup { detector, period, latency: 1..=rng.random_range(1..200), ..Setup::default() };
        let (mut lab, mut lesson, mut now) =
            (CalendarQueue::new(&setup), EditableQueue::default(), 0);
        for id in 1..500 {
            let (due, node) = (now + unit * rng.random_range(0..8), NodeId(id % 5));
            match rng.random_range(0..40) {
                0 => {
                    lab.forget_timers(node);
                    lesson.forget_timers(node);
                }
                1..8 => {
                    lab.push_packet(due + 1, packet(id));
                    lesson.push_packet(due + 1, packet(id));
                }
                8..24 => {
                    let alarm = NodeTimer {
                        node,
                        timer: AnyTimer::Swim(Timer::Suspicion(NodeId(id), id + 1)),
                    };
                    lab.push_timer(due, alarm);
                    lesson.push_timer(due, alarm);
                }
                _ => {
                    let next = lesson.pop(due).map(unnumbered);
                    assert_eq!(lab.pop(due), next, "seed {seed}");
                    now = next.map_or(due, |(due, _)| due);
                }
            }
        }
    }
}

#[test]
fn finding_nothing_leaves_the_queue_as_it_was() {
    let mut lab = CalendarQueue::new(&Setup::default());
    assert_eq!(lab.pop(Tick::MAX), None);
    lab.push_packet(3, packet(1));
    assert_eq!(lab.pop(Tick::MAX), Some(unnumbered((3, Event::Packet(packet(1))))));
}
