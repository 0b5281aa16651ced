//! The `memberlist` rulebook and Lifeguard, against behaviour recorded from the real library.

use crate::story::{FIVE, Story};

const RULES: &str = "rules = 'memberlist'";

fn rows<const N: usize>(csv: &str) -> Vec<[&str; N]> {
    let cells = |line| Vec::from_iter(str::split(line, ',')).try_into().expect("a whole row");
    csv.lines().skip(1).map(cells).collect()
}

fn five(more: &str) -> Story {
    Story::new(&format!("{RULES}; {FIVE}; {more}"))
}

#[test]
fn every_recorded_merge_comes_out_the_same() {
    let rows = rows(include_str!("../data/merge.csv"));
    assert_eq!(rows.len(), 96);
    for [about, via, held, held_at, heard, heard_at, result, result_at, gossiped] in rows {
        let member = if about == "self" { "A" } else { "B" };
        let mut run = five("retransmits = 1");
        // A takes its record, and spends the budget for it on a ping that nobody gets.
        run.play(&match about {
            "self" => format!("crash A; restart A as {held_at}"),
            _ => format!("tell A B {held} {held_at} from C"),
        });
        run.play(&format!("cut A->E; probe A E; A sees {member} {held} {held_at}"));
        assert!(run.buffer("A").is_empty());

        let update = format!("{member} {heard} {heard_at}");
        run.play(&match via {
            "piggyback" => format!("tell A {update} from C"),
            _ => format!("tell D {update} from C; D sees {update}; sync D->A; until 1"),
        });
        run.play(&format!("A sees {member} {result} {result_at}"));
        let spreads = !run.buffer("A").is_empty();
        assert_eq!(spreads.to_string(), gossiped, "{update} by {via} on {held} {held_at}");
    }
}

/// A tick is a millisecond. Past three members the wait depends on the size only through Δ, so the
/// larger clusters, which no lesson can hold, are played with five nodes.
#[test]
fn every_recorded_suspicion_timeout_comes_out_the_same() {
    let rows = rows(include_str!("../data/timeouts.csv"));
    assert_eq!(rows.len(), 22);
    for [members, min, _, _, confirmations, timeout, _] in rows {
        let nodes = &["A", "B", "C", "D", "E"][..members.parse::<usize>().unwrap().min(5)];
        let mut run = Story::new(&format!("{RULES}; nodes = {nodes:?}; suspicion_timeout = {min}"));
        for accuser in &["A", "C", "D"][..=confirmations.parse().unwrap()] {
            run.play(&format!("tell A B suspect 0 from {accuser}"));
        }
        run.play(&format!("reach {timeout}; A sees B suspect 0 until {timeout}"));
        run.play("step; A sees B confirmed 0");
    }
}

#[test]
fn the_order_of_two_updates_matters() {
    let (suspect, alive) = ("tell A B suspect 2", "tell A B alive 2");
    five("").play("tell A B suspect 1").play(suspect).play(alive).play("A sees B alive 2");
    five("").play("tell A B suspect 1").play(alive).play(suspect).play("A sees B suspect 2");
}

#[test]
fn only_alive_members_are_asked_to_help() {
    let mut run = five("helpers = 2");
    run.play("tell A C suspect 0; crash B; probe A B; until 2");
    assert_eq!(run.traffic()[1..], ["ping-req A->D", "ping-req A->E"]);
}

#[test]
fn the_verdict_takes_the_incarnation_held_at_the_start() {
    five("").play("crash B; probe A B; tell A B alive 1; until 8; A sees B alive 1");
}

#[test]
fn only_further_distinct_accusers_count_and_each_is_spread_again() {
    let mut run = five("retransmits = 1; helpers = 0; period = 100");
    run.play("tell A B suspect 0 from C; cut A->E; probe A E; until 5");
    run.play("tell A B suspect 0 from C; A sees B suspect 0 until 72");
    assert!(run.buffer("A").is_empty());
    run.play("tell A B suspect 0 from D; tell A B suspect 0 from D; A sees B suspect 0 until 34");
    assert_eq!(run.said("D suspects B too").buffer("A"), ["B Suspect(0) sent 0"]);
    run.play("tell A B suspect 0 from E; tell A B suspect 0 from A; A sees B suspect 0 until 12");
}

#[test]
fn a_deadline_brought_into_the_past_is_due_at_once() {
    let mut run = five("");
    run.play("tell A B suspect 0 from C; until 40; tell A B suspect 0 from D");
    run.play("until 40; A sees B confirmed 0");
}

#[test]
fn under_four_members_a_further_accuser_changes_nothing() {
    let mut run = Story::new(RULES);
    run.play("tell A B suspect 0 from C; tell A B suspect 0 from A; A sees B suspect 0 until 12");
    run.said("a repeat");
}

#[test]
fn a_helper_with_no_ack_sends_a_nack_that_piggybacks() {
    let mut run = five("");
    run.play("crash B; tell C E alive 4; probe A B via C; until 5");
    assert_eq!(run.flight(), ["#4 nack C->A (A,1,B) due 6"]);
    assert_eq!(run.cargo("nack C->A"), ["E Alive(4)"]);
    run.play("duplicate nack C->A; until 8; A sees B suspect");
    run.said("counts the nack").said("ignores the nack");
}

#[test]
fn a_helper_with_an_ack_sends_no_nack() {
    let mut run = five("");
    run.play("probe A B via C; drop ping A->B; until 8; A sees B alive").said("sends no nack");
    assert!(!run.traffic().contains(&"nack C->A".into()));
}

#[test]
fn the_health_score_counts_silent_helpers_and_stretches_only_the_period() {
    let mut run = five("helpers = 3");
    run.play("crash B; crash C; crash D; probe A B; until 8; probe A E");
    assert_eq!(run.timers("A"), ["ping-timeout 10", "round-end 32", "suspicion 80"]);
    assert_eq!(run.health("A"), 2);
    assert_eq!(run.play("until 32").health("A"), 1);
}

#[test]
fn the_health_score_rises_with_no_helpers_and_on_refuting_up_to_seven() {
    let mut run = five("helpers = 0");
    assert_eq!(run.play("probe A C; until 8").health("A"), 0);
    assert_eq!(run.play("crash B; probe A B; until 16").health("A"), 1);
    for (incarnation, score) in [2, 3, 4, 5, 6, 7, 7].into_iter().enumerate() {
        assert_eq!(run.play(&format!("tell A A suspect {incarnation}")).health("A"), score);
    }
}

#[test]
fn a_ping_to_a_suspect_always_carries_that_suspect() {
    let mut run = five("piggyback_limit = 0");
    assert_eq!(run.play("tell A B suspect 0; probe A B").cargo("ping A->B"), ["B Suspect(0)"]);
    let mut once = five("");
    assert_eq!(once.play("tell A B suspect 0; probe A B").cargo("ping A->B"), ["B Suspect(0)"]);
}

#[test]
fn without_lifeguard_none_of_its_parts_act() {
    let mut run = five("lifeguard = false; piggyback_limit = 0");
    run.play("crash B; probe A B; until 8; probe A B; A sees B suspect 0 until 20");
    assert_eq!(run.traffic(), ["ping A->B", "ping-req A->C", "ping C->B", "ping A->B"]);
    assert_eq!((run.health("A"), run.cargo("ping A->B").len()), (0, 0));
}

#[test]
fn only_a_suspect_that_is_not_outdated_confirms_a_suspicion() {
    let mut run = five("");
    run.play("tell A B suspect 1 from C; A sees B suspect 1 until 72");
    run.play("tell A B suspect 0 from D").said("the lower incarnation loses");
    run.play("A sees B suspect 1 until 72");
}

#[test]
fn a_nack_timer_is_named_by_its_target() {
    let mut run = five("");
    run.play("crash B; probe A B via C; reach 5").refuses("fire nack-timeout C D", "timer");
    run.play("fire nack-timeout C B; nack C->A due 6");
}

#[test]
fn an_older_confirm_loses_on_its_incarnation() {
    let mut run = five("");
    run.play("tell A B confirmed 2").play("tell A B confirmed 1").said("the lower incarnation");
}
