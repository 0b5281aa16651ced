//! A round: the direct ping, the helpers, the ack and the verdict.

use crate::story::{FIVE, Story};
use swimscope::detectors::{AnyPayload, swim};
use swimscope::model::{NodeId, Probe};
use swimscope::sim::{Event, Message, Packet};

#[test]
fn a_round_pings_then_sets_its_two_timers() {
    let mut run = Story::new("");
    run.play("until 3; probe A B");
    assert_eq!(run.flight(), ["#1 ping A->B (A,1,B) due 4"]);
    assert_eq!(run.timers("A"), ["ping-timeout 5", "round-end 11"]);
}

#[test]
fn an_ack_in_time_needs_no_helper_and_the_round_stays_open() {
    let mut run = Story::new("");
    run.play("probe A B; until 7").said("asks no helper");
    assert_eq!(run.traffic(), ["ping A->B", "ack B->A"]);
    run.refuses("probe A C", "round open").play("until 8; A sees B alive 0; probe A C");
}

#[test]
fn every_packet_of_a_relay_carries_the_origins_identity() {
    let mut run = Story::new("");
    run.play("probe A B; drop ping A->B");
    for packet in [
        "#2 ping-req A->C (A,1,B) due 3",
        "#3 ping C->B (A,1,B) due 4",
        "#4 ack B->C (A,1,B) due 5",
        "#5 ack C->A (A,1,B) due 6",
    ] {
        assert_eq!(run.play("step").flight(), [packet]);
    }
    run.play("until 8; A sees B alive 0");
}

#[test]
fn named_helpers_are_asked_in_order() {
    let mut run = Story::new(&format!("{FIVE}; helpers = 3"));
    run.play("crash B; probe A B via E C; until 2");
    assert_eq!(run.traffic()[1..], ["ping-req A->E", "ping-req A->C"]);
}

#[test]
fn unnamed_helpers_are_the_first_candidates_at_the_timeout() {
    let mut run = Story::new(&format!("{FIVE}; helpers = 2"));
    run.play("crash B; probe C B; tell C A confirmed 0; tell C D suspect 0; until 2");
    assert_eq!(run.traffic()[1..], ["ping-req C->D", "ping-req C->E"]);
}

#[test]
fn with_no_helpers_one_lost_ping_is_a_suspicion() {
    let mut run = Story::new("helpers = 0");
    run.play("probe A B; drop ping A->B; until 8; A sees B suspect 0 until 20");
    assert_eq!(run.said("no helper to ask").traffic(), ["ping A->B"]);
}

#[test]
fn a_helper_answers_each_copy_again() {
    let mut run = Story::new("");
    run.play("probe A B; drop ping A->B; until 2; duplicate ping-req A->C; until 8");
    let twice = ["ping C->B", "ack B->C", "ack C->A"].map(|packet| [packet; 2]).concat();
    assert_eq!(run.said("already answered").traffic()[2..], twice);
}

#[test]
fn a_node_answers_and_helps_those_it_has_confirmed() {
    let mut run = Story::new("piggyback_limit = 0");
    run.play("tell C A confirmed 0; tell C B confirmed 0; tell B C confirmed 0");
    run.play("probe A B via C; drop ping A->B; until 8; A sees B alive 0");
}

#[test]
fn an_ack_of_an_earlier_round_does_not_count() {
    let mut run = Story::new("");
    run.play("probe A B; until 1; duplicate ack B->A to 10; until 8; crash B; probe A B");
    run.play("until 16; A sees B suspect 0").said("stale ack for (A,1,B)");
}

/// No move forges a packet, so this one is handed to the world directly.
#[test]
fn a_relayed_ack_counts_only_from_a_helper_that_was_asked() {
    let [a, b, c, d] = [0, 1, 2, 3].map(NodeId);
    for (now, from, counts) in [(1, c, false), (2, d, false), (2, c, true)] {
        let mut run = Story::new(FIVE);
        let mut world = run.play(&format!("crash B; probe A B via C; until {now}")).world().clone();
        let message = swim::Message::Ack(Probe { origin: a, round: 1, target: b });
        let payload = AnyPayload::Swim(swim::Envelope { message, incarnation: 0 });
        let message = Message { payload, updates: Default::default() };
        world.run(
            Event::Packet(Packet { id: 9, from, to: a, sent: 0, copy: false, message }),
            &mut (),
        );
        assert_eq!(world.host(a).node.open_probe().unwrap().answered, counts);
    }
}

#[test]
fn an_ack_after_the_round_does_not_count() {
    let mut run = Story::new("helpers = 0");
    run.play("probe A B; until 1; delay ack B->A to 9; until 9; A sees B suspect 0 until 20");
    run.said("late ack");
}

#[test]
fn an_ack_in_the_last_tick_counts_unless_the_timer_goes_first() {
    let race = "probe A B; until 1; delay ack B->A to 8; reach 8";
    Story::new("helpers = 0").play(race).play("until 8; A sees B alive 0");
    Story::new("helpers = 0").play(race).play("fire round-end A; until 8; A sees B suspect 0");
}

#[test]
fn an_ack_never_clears_a_suspect() {
    let mut run = Story::new("piggyback_limit = 0");
    run.play("tell A B suspect 0; probe A B; until 8; A sees B suspect 0 until 12");
    run.said("counts the ack from B");
}

#[test]
fn the_verdict_takes_the_incarnation_held_at_the_end() {
    Story::new("").play("crash B; probe A B; tell A B alive 4; until 8; A sees B suspect 4");
}

#[test]
fn a_second_failed_round_keeps_the_first_deadline() {
    let mut run = Story::new("");
    run.play("crash B; probe A B; until 8; probe A B; until 16; A sees B suspect 0 until 20");
}

#[test]
fn the_dearest_round_costs_two_and_four_for_each_helper() {
    let mut run = Story::new(&format!("{FIVE}; helpers = 3"));
    run.play("probe A B; until 1; drop ack B->A; until 8; A sees B alive 0");
    assert_eq!(run.traffic().len(), 2 + 4 * 3);
}

#[test]
fn round_numbers_keep_growing_across_a_restart() {
    let mut run = Story::new("");
    run.play("probe A B; until 1; crash A; restart A; probe A B; drop ping A->B; until 2");
    run.said("its open round is (A,2,B)");
}

#[test]
fn a_timer_of_a_closed_round_does_nothing() {
    let mut run = Story::new("");
    run.play("probe A B; drop ping A->B; pause A; until 9; resume A; fire round-end A");
    run.play("probe A C; fire ping-timeout A").said("that round is over");
    assert_eq!(run.traffic(), ["ping A->B", "ping A->C"]);
}
