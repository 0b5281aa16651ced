//! Piggybacking on a budget, and the sync.

use crate::story::{FIVE, Story};

#[test]
fn a_packet_takes_the_least_sent_entries_then_the_oldest() {
    let mut run = Story::new(&format!("{FIVE}; piggyback_limit = 2"));
    run.play("tell A E alive 1; tell A C alive 1; tell A D alive 1; probe A B via C");
    assert_eq!(run.cargo("ping A->B"), ["E Alive(1)", "C Alive(1)"]);
    run.play("drop ping A->B; until 2");
    assert_eq!(run.cargo("ping-req A->C"), ["D Alive(1)", "E Alive(1)"]);
    assert_eq!(run.buffer("A"), ["C Alive(1) sent 1", "D Alive(1) sent 1", "E Alive(1) sent 2"]);
}

#[test]
fn an_adopted_update_replaces_its_entry_and_goes_last_in_line() {
    let mut run = Story::new(FIVE);
    run.play("tell A C alive 1; probe A B; tell A D alive 1; tell A C alive 2");
    assert_eq!(run.buffer("A"), ["D Alive(1) sent 0", "C Alive(2) sent 0"]);
}

#[test]
fn a_lost_send_spends_budget_too() {
    let mut run = Story::new("retransmits = 2");
    run.play("tell A B alive 1; cut A->B; cut A->C; probe A B");
    assert_eq!(run.buffer("A"), ["B Alive(1) sent 1"]);
    assert!(run.play("until 2").said("spent its budget").buffer("A").is_empty());
}

#[test]
fn with_a_limit_of_zero_nothing_rides_and_nothing_is_spent() {
    let mut run = Story::new("piggyback_limit = 0");
    run.play("tell A C alive 1; probe A B; until 8; B sees C alive 0");
    assert_eq!(run.buffer("A"), ["C Alive(1) sent 0"]);
}

#[test]
fn a_receiver_merges_before_it_answers() {
    let mut run = Story::new("");
    run.play("tell A B suspect 0; probe A B; until 1");
    assert_eq!(run.cargo("ack B->A"), ["B Alive(1)"]);
}

#[test]
fn a_stale_ack_still_brings_its_news() {
    let mut run = Story::new("helpers = 0");
    run.play("tell B C alive 7; probe A B; until 1; delay ack B->A to 9; until 8; probe A C");
    run.play("until 9; A sees C alive 7").said("stale ack");
}

#[test]
fn a_sync_is_the_whole_table_one_way_and_for_free() {
    let mut run = Story::new("piggyback_limit = 1");
    run.play("tell B C suspect 2; tell A A suspect 0; until 4; sync B->A");
    assert_eq!(run.cargo("sync B->A"), ["A Alive(0)", "B Alive(0)", "C Suspect(2)"]);
    assert_eq!(run.buffer("B"), ["C Suspect(2) sent 0"]);
    run.play("until 10; A sees C suspect 2 until 17; B sees A alive 0");
    assert_eq!(run.traffic(), ["sync B->A"]);
}
