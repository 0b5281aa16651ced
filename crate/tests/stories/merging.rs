//! Updates about other members, suspicion timers, and news about oneself.

use crate::story::Story;

const INCARNATION_FIRST: &str = "rules = 'incarnation-first'";
const STATES: [&str; 3] = ["alive", "suspect", "confirmed"];

/// For each held state at 1, which of Alive, Suspect and Confirm at 0, 1 and 2 win.
fn winners(rules: &str) -> [String; 3] {
    STATES.map(|held| {
        let wins = |state, incarnation| {
            let mut run = Story::new(rules);
            let before = run.play(&format!("tell A B {held} 1")).row("A", "B");
            let after = run.play(&format!("tell A B {state} {incarnation}")).row("A", "B");
            if after == before { '.' } else { 'W' }
        };
        STATES.map(|state| String::from_iter((0..3).map(|i| wins(state, i)))).join(" ")
    })
}

#[test]
fn under_swim2002_a_confirm_beats_everything_for_good() {
    assert_eq!(winners(""), ["..W .WW WWW", "..W ..W WWW", "... ... ..."]);
}

#[test]
fn under_incarnation_first_the_state_only_breaks_ties() {
    assert_eq!(winners(INCARNATION_FIRST), ["..W .WW .WW", "..W ..W .WW", "..W ..W ..W"]);
}

#[test]
fn an_update_that_loses_moves_no_deadline_and_renews_no_budget() {
    let mut run = Story::new("");
    run.play("tell A B suspect 1; probe A C; until 1; tell A B suspect 1; tell A B suspect 0");
    run.play("tell A B alive 1; A sees B suspect 1 until 12");
    assert_eq!(run.buffer("A"), ["B Suspect(1) sent 1"]);
    assert_eq!(run.timers("A"), ["ping-timeout 2", "round-end 8", "suspicion 12"]);
}

#[test]
fn a_suspect_is_confirmed_at_its_deadline_and_no_sooner() {
    let mut run = Story::new("");
    run.play("until 3; tell A B suspect 2; reach 15; A sees B suspect 2 until 15");
    assert_eq!(run.play("step; A sees B confirmed 2").buffer("A"), ["B Confirm(2) sent 0"]);
}

#[test]
fn a_deadline_is_on_the_observers_own_clock() {
    let mut run = Story::new("clock_offsets = { A = 100 }");
    run.play("tell A B suspect 0; tell C B suspect 0");
    run.play("A sees B suspect 0 until 112; C sees B suspect 0 until 12");
    run.play("until 11; A sees B suspect; until 12; A sees B confirmed; C sees B confirmed");
}

#[test]
fn with_no_suspicion_timeout_the_timer_is_due_in_the_same_tick() {
    let mut run = Story::new("suspicion_timeout = 0");
    run.play("crash B; probe A B; reach 8; step; A sees B suspect 0 until 8");
    run.play("until 8; A sees B confirmed 0");
}

#[test]
fn a_timer_outlives_its_suspect_and_does_nothing() {
    let mut run = Story::new("");
    run.play("tell A B suspect 0; tell A B alive 1; until 5; tell A B suspect 1");
    assert_eq!(run.timers("A"), ["suspicion 12", "suspicion 17"]);
    run.play("until 12; A sees B suspect 1 until 17").said("is stale");
    run.play("until 17; A sees B confirmed 1");
}

#[test]
fn a_tombstone_outlasts_its_budget() {
    let mut run = Story::new("retransmits = 1");
    run.play("tell A B confirmed 0; probe A C; until 1000; tell A B alive 9; A sees B confirmed");
    assert!(run.buffer("A").is_empty());
}

#[test]
fn under_swim2002_a_node_refutes_only_its_own_incarnation() {
    let mut run = Story::new("");
    run.play("tell B B suspect 0; B sees B alive 1");
    assert_eq!(run.buffer("B"), ["B Alive(1) sent 0"]);
    run.play("tell B B suspect 0; tell B B alive 5; B sees B alive 1");
    run.play("tell B B suspect 2; B sees B alive 1").said("only way back is a new identity");
}

#[test]
fn under_swim2002_a_confirmed_node_runs_on_and_refutes_no_more() {
    let mut run = Story::new("incarnations = { B = 3 }");
    run.play("tell B B confirmed 0; B sees B confirmed");
    run.play("tell B B suspect 3; tell B B suspect 0; tell B B alive 9; B sees B confirmed");
    run.said("only way back is a new identity");
    run.play("probe A B; until 2; A sees B confirmed").said("counts the ack from B");
}

#[test]
fn under_incarnation_first_a_node_jumps_past_any_accusation() {
    let mut run = Story::new(INCARNATION_FIRST);
    run.play("tell B B suspect 0; B sees B alive 1; tell B B confirmed 5; B sees B alive 6");
    run.play("tell B B confirmed 5; tell B B suspect 5; tell B B alive 9; B sees B alive 6");
}

#[test]
fn with_increment_each_accusation_adds_one() {
    let mut run = Story::new(&format!("{INCARNATION_FIRST}; refutation = 'increment'"));
    for own in [1, 2, 3, 3] {
        run.play(&format!("tell B B confirmed 2; B sees B alive {own}"));
    }
}

#[test]
fn what_comes_within_the_refutation_interval_is_not_saved_up() {
    let mut run = Story::new("refutation_interval = 5; clock_offsets = { B = 50 }");
    run.play("until 2; tell B B suspect 0; until 6; tell B B suspect 1").said("too recent");
    run.play("until 7; B sees B alive 1; tell B B suspect 1; B sees B alive 2");
}

#[test]
fn a_refutation_goes_to_the_accuser_before_any_reply_and_for_free() {
    let mut run = Story::new("tell_accuser = true; helpers = 0");
    run.play("probe A B; drop ping A->B; until 8; sync A->C; until 9; probe C B; until 10");
    assert_eq!(run.traffic()[3..], ["refute B->A", "ack B->C"]);
    assert_eq!(run.cargo("refute B->A"), ["B Alive(1)"]);
    assert_eq!(run.buffer("B"), ["B Alive(1) sent 1"]);
    run.play("until 11; A sees B alive 1");
}

#[test]
fn a_record_keeps_its_first_accuser() {
    let mut run = Story::new("tell_accuser = true");
    run.play("tell A B suspect 0 from C; tell A B suspect 0 from A; sync A->B; until 1");
    assert_eq!(run.traffic(), ["sync A->B", "refute B->C"]);
}

#[test]
fn no_refute_packet_goes_without_another_accuser_or_without_the_setting() {
    for (setup, from) in [("true", ""), ("true", "from B"), ("false", "from A")] {
        let mut run = Story::new(&format!("tell_accuser = {setup}"));
        run.play(&format!("tell B B suspect 0 {from}; B sees B alive 1"));
        assert!(run.traffic().is_empty());
    }
}

#[test]
fn under_swim2002_any_confirm_repeats_any_other() {
    let mut run = Story::new("");
    run.play("tell A B confirmed 0").play("tell A B confirmed 4").said("a repeat changes nothing");
}

#[test]
fn a_suspect_names_its_accuser_only_where_the_name_is_used() {
    for (setup, named) in [("", false), ("tell_accuser = true", true)] {
        let mut run = Story::new(setup);
        run.play("crash B; probe A B; until 8; sync A->C");
        let mut packets = run.world().queue().packets();
        let updates = &packets.next().unwrap().1.message.updates;
        assert_eq!(updates.iter().any(|update| update.accuser.is_some()), named);
    }
}

#[test]
fn a_stale_timer_names_the_record_that_replaced_its_suspect() {
    let mut run = Story::new("");
    run.play("tell A B suspect 0; tell A B alive 1; until 12").said("the record is now Alive(1)");
}
