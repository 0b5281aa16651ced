//! What each move does, and when it is refused.

use crate::story::{FIVE, Story};

#[test]
fn step_runs_the_next_events_and_moves_the_clock_to_them() {
    let mut run = Story::new("latency = 5");
    run.refuses("step", "no event is left").play("sync A->B; step; now 5");
    run.play("sync A->B; sync B->C").refuses("step 3", "no event is left").play("step 2; now 10");
}

#[test]
fn until_includes_its_tick_and_reach_leaves_it() {
    let mut run = Story::new("");
    run.play("tell A B suspect 0; reach 12; now 12; A sees B suspect; reach 12; A sees B suspect");
    run.play("until 12; A sees B confirmed; until 40; now 40");
    run.refuses("until 39", "tick 39 has passed").refuses("reach 39", "it is now 40");
}

#[test]
fn a_probe_needs_an_idle_running_origin_and_distinct_candidates() {
    let mut run = Story::new(&format!("{FIVE}; helpers = 2"));
    run.play("tell A E confirmed 0; tell A D suspect 0; pause B; crash C");
    run.refuses("probe B A", "B is paused").refuses("probe C A", "C has crashed");
    run.refuses("probe A E", "A has removed E").refuses("probe A B via E", "A has removed E");
    run.refuses("probe A A", "A is named twice").refuses("probe A B via A", "A is named twice");
    run.refuses("probe A B via B", "B is named twice");
    run.refuses("probe A B via C C", "C is named twice");
    run.refuses("probe D A via B C E", "at most 2 helpers");
    run.play("probe A D via B C; A probes D round 1 unanswered").refuses("probe A B", "round open");
}

#[test]
fn deliver_is_now_and_never_to_a_paused_node() {
    let mut run = Story::new("latency = 9");
    run.play("tell A C alive 1; sync A->B; pause B").refuses("deliver #1", "B is paused");
    run.play("resume B; deliver #1; now 0; B sees C alive 1");
    run.play("sync A->C; crash C; deliver sync A->C; C sees C alive 0").said("vanishes");
}

#[test]
fn a_kind_and_a_link_name_the_lowest_numbered_packet() {
    let mut run = Story::new("");
    run.play("sync A->B; sync A->B; delay #1 to 9; drop sync A->B");
    assert_eq!(run.flight(), ["#2 sync A->B due 1"]);
}

#[test]
fn a_packet_that_is_not_in_flight_cannot_be_moved() {
    let mut run = Story::new("");
    run.play("probe A B; step");
    for packet in ["#1", "#3", "#0", "ping A->B", "ack A->B"] {
        for mv in ["deliver _", "drop _", "delay _ to 5", "duplicate _", "put _ after #2"] {
            run.refuses(&mv.replace('_', packet), &format!("no packet {packet} is in flight"));
        }
    }
}

#[test]
fn a_delay_or_a_copy_may_come_sooner_but_not_in_the_past() {
    let mut run = Story::new("latency = 9");
    run.play("sync A->B; until 4; delay #1 to 4; #1 due 4; duplicate #1 to 4; #2 due 4");
    run.refuses("delay #1 to 3", "has passed").refuses("duplicate #1 to 3", "has passed");
    run.play("duplicate #2; #3 due 4; count sync is 1; count copies is 2");
}

#[test]
fn every_kind_of_timer_can_be_fired_once_it_is_due() {
    let mut run = Story::new("rules = 'memberlist'");
    run.play("crash B; probe A B").refuses("fire ping-timeout A", "not due until 2");
    run.play("reach 2; fire ping-timeout A; count ping-req is 1");
    run.refuses("fire ping-timeout A", "no timer");
    run.play("reach 5; fire nack-timeout C; count nack is 1");
    run.play("reach 8; fire round-end A; A sees B suspect 0 until 20; reach 20");
    run.refuses("fire suspicion A C", "no timer").refuses("fire suspicion C B", "no timer");
    run.play("pause A").refuses("fire suspicion A B", "A is paused");
    run.play("resume A; fire suspicion A B; A sees B confirmed");
    run.play("rounds random; fire round-start A; A probes C round 2");
}

#[test]
fn fire_takes_the_first_such_timer_unless_a_tick_is_named() {
    let mut run = Story::new("");
    run.play("tell A B suspect 0; until 1; tell A B suspect 1; pause A; until 20; resume A");
    run.play("fire suspicion A B at 13; A sees B confirmed 1; fire suspicion A B").said("is stale");
}

#[test]
fn put_reorders_a_tick_and_runs_nothing() {
    let mut run = Story::new("suspicion_timeout = 1");
    run.play("tell A C suspect 0; sync B->A; sync C->A; sync A->B");
    run.play("put suspicion A C before #2; put #1 after #3; now 0; A sees C suspect; until 1");
    assert_eq!(run.events(), ["1 suspicion A", "1 #2", "1 #3", "1 #1"]);
}

#[test]
fn put_takes_a_packet_to_another_tick_but_never_a_timer() {
    let mut run = Story::new("");
    run.play("tell A B suspect 0; tell C B alive 1; sync C->A");
    run.refuses("put suspicion A B before #1", "stays in its own tick");
    run.refuses("put #1 before sync C->A", "next to itself");
    run.play("put #1 after suspicion A B; #1 due 12; until 12; A sees B confirmed");
}

#[test]
fn a_change_of_status_needs_the_right_one_first() {
    let mut run = Story::new("");
    run.refuses("restart A", "A is running").refuses("resume A", "A is running");
    run.play("pause A; A is paused");
    for mv in ["pause A", "restart A", "sync A->B", "tell A B alive 1"] {
        run.refuses(mv, "A is paused");
    }
    run.play("crash A; A is crashed");
    for mv in ["crash A", "pause A", "resume A", "sync A->B", "tell A B alive 1"] {
        run.refuses(mv, "A has crashed");
    }
    run.play("restart A; A is running");
}

#[test]
fn a_link_needs_two_ends_and_a_partition_two_separate_groups() {
    let mut run = Story::new("");
    for mv in ["cut A->A", "heal A->A", "sync A->A", "partition B A from C A"] {
        run.refuses(mv, "A is named twice");
    }
}

#[test]
fn the_ledger_counts_by_node_and_in_all() {
    let mut run = Story::new("");
    run.play("tell A C suspect 0; tell A C alive 1; probe A B; duplicate #1; sync C->A; until 12");
    run.play("count packets is 4; count ping is 1; count ack at B is 2; count ack at A is 0");
    run.play("count copies at A is 1; count received at A is 3; count received is 5");
    run.play("count piggybacked is 3; count synced is 3; count stale-timers at A is 1");
}

#[test]
fn each_kind_of_claim_can_be_false() {
    let mut run = Story::new("");
    run.play("tables agree; buffers empty; A spreads nothing; tell A B suspect 1; probe A C");
    run.play("A spreads B suspect 1 sent 1; ping A->C carries B suspect 1; A health 0");
    for claim in [
        "A sees B alive",
        "A sees B suspect 0",
        "A sees B suspect 1 until 11",
        "A sees C alive 0 until 12",
        "A sees B deleted",
        "A spreads C",
        "A spreads B alive",
        "A spreads B sent 0",
        "A spreads nothing",
        "A probes B",
        "A probes C round 2",
        "A probes C answered",
        "A is paused",
        "A health 1",
        "#1 due 2",
        "#2 due 1",
        "#1 carries C",
        "#1 carries B suspect 0",
        "#1 carries nothing",
        "count ping at B is 1",
        "now 1",
        "tables agree",
        "buffers empty",
    ] {
        run.play(&format!("not {claim}"));
    }
    run.play("crash A; tables agree; buffers empty");
}

#[test]
fn under_swim2002_tables_agree_whatever_the_numbers_of_their_confirms() {
    let story = "crash C; tell A C confirmed 0; tell B C confirmed 3";
    Story::new("").play(story).play("tables agree");
    Story::new("rules = 'incarnation-first'").play(story).play("not tables agree");
}

#[test]
fn a_crash_ends_the_open_round() {
    Story::new("").play("probe A B; A probes B; crash A; not A probes B");
}
