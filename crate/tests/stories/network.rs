//! The network, the clock, and what can befall a node.

use crate::story::{FIVE, Story};
use std::collections::BTreeSet;

#[test]
fn packets_are_numbered_as_sent_and_a_copy_takes_the_next_number() {
    let mut run = Story::new("latency = 3");
    run.play("sync A->B; sync B->C; duplicate #1; duplicate #2 to 9; sync C->A");
    let flight = [
        "#1 sync A->B due 3",
        "#2 sync B->C due 3",
        "#3 sync A->B due 3",
        "#4 sync B->C due 9",
        "#5 sync C->A due 3",
    ];
    assert_eq!(run.flight(), flight);
}

#[test]
fn a_cut_is_one_way_spends_the_number_and_spares_what_is_in_flight() {
    let mut run = Story::new("");
    run.play("sync A->B; cut A->B; sync A->B; sync B->A; heal A->B; sync A->B");
    assert_eq!(run.flight(), ["#1 sync A->B due 1", "#3 sync B->A due 1", "#4 sync A->B due 1"]);
}

#[test]
fn a_partition_cuts_both_ways_between_its_groups_only() {
    let mut run = Story::new(FIVE);
    run.play("partition A B from C D; sync A->C; sync D->B; sync A->B; sync E->C");
    run.play("heal all; sync D->B");
    assert_eq!(run.flight(), ["#3 sync A->B due 1", "#4 sync E->C due 1", "#5 sync D->B due 1"]);
}

#[test]
fn within_a_tick_packets_go_by_number_and_then_timers_as_set() {
    let mut run = Story::new("suspicion_timeout = 5");
    run.play("tell C A suspect 0; tell B A suspect 0; sync A->C; sync A->B");
    run.play("delay #2 to 5; delay #1 to 5; until 5");
    assert_eq!(run.events(), ["5 #1", "5 #2", "5 suspicion C", "5 suspicion B"]);
}

#[test]
fn latency_covers_its_range_and_loss_takes_its_share() {
    let mut run = Story::new("latency = [2, 4]; loss = 0.25");
    for tick in 0..1000 {
        run.play(&format!("until {tick}; sync A->B"));
    }
    let arrivals = run.play("until 2000").arrivals();
    // 750 are expected, with a standard deviation under 14.
    assert!((700..800).contains(&arrivals.len()), "{} arrived", arrivals.len());
    let latencies = BTreeSet::from_iter(arrivals.iter().map(|(_, sent, came)| came - sent));
    assert_eq!(Vec::from_iter(latencies), [2, 3, 4]);
}

#[test]
fn a_crash_loses_timers_round_and_packets_but_the_table_stays() {
    let mut run = Story::new("");
    run.play("tell A C suspect 0; probe A B; crash A");
    assert!(run.timers("A").is_empty());
    run.play("until 50; A sees C suspect 0; A sees B alive 0").said("the ack from B vanishes");
}

#[test]
fn a_restart_brings_the_first_table_and_only_its_own_alive_to_spread() {
    let mut run = Story::new("incarnations = { A = 5, B = 2 }");
    run.play("tell A B confirmed 2; tell A C suspect 1; crash A; restart A");
    run.play("A sees A alive 0; A sees B alive 2; A sees C alive 0");
    assert_eq!(run.buffer("A"), ["A Alive(0) sent 0"]);
    run.play("crash A; restart A as 7; A sees A alive 7; until 50; A sees C alive 0");
}

#[test]
fn under_swim2002_a_node_that_restarts_behind_can_never_refute() {
    let mut run = Story::new("incarnations = { B = 2 }");
    run.play("crash B; probe A B; until 8; restart B; probe A B; until 20; A sees B confirmed 2");
    run.said("only way back is a new identity");
}

#[test]
fn a_paused_nodes_events_wait_and_then_run_by_their_due_ticks() {
    let mut run = Story::new("suspicion_timeout = 3");
    run.play("tell A B suspect 0; tell C B alive 1; pause A; sync C->A; delay #1 to 4");
    run.play("sync B->A; until 9; resume A; A sees B suspect 0");
    assert!(run.events().is_empty());
    run.play("until 9; A sees B confirmed 0");
    assert_eq!(run.events(), ["9 #2", "9 suspicion A", "9 #1"]);
}

#[test]
fn a_crash_while_paused_loses_what_was_waiting() {
    let mut run = Story::new("");
    run.play("tell A B suspect 0; pause A; sync C->A; until 20; crash A; until 20");
    assert!(run.said("vanishes").timers("A").is_empty());
    run.play("restart A; probe B A; until 28; B sees A alive 0");
}

#[test]
fn a_slow_node_gets_its_packets_late_and_its_timers_on_time() {
    let mut run = Story::new("");
    run.play("sync B->A; slow A by 5; sync B->A; sync A->B; slow A by 0; sync B->A");
    let flight =
        ["#1 sync B->A due 1", "#2 sync B->A due 6", "#3 sync A->B due 1", "#4 sync B->A due 1"];
    assert_eq!(run.flight(), flight);
    run.play("slow A by 20; probe A B; until 8; A sees B suspect 0 until 20");
}
