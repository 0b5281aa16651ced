//! Rounds that start on their own.

use crate::story::{FIVE, Story};
use std::collections::BTreeSet;

#[test]
fn each_round_starts_as_the_last_ends() {
    let mut run = Story::new("rounds = 'random'; round_offsets = { B = 3 }");
    assert_eq!(run.timers("B"), ["round-start 3"]);
    run.play("until 20");
    let starts = |node| Vec::from_iter(run.probes(node).iter().map(|probe| probe.0));
    assert_eq!((starts("A"), starts("B")), (vec![0, 8, 16], vec![3, 11, 19]));
}

#[test]
fn the_next_rounds_ping_already_carries_the_verdict() {
    let mut run = Story::new("nodes = ['A', 'B']; rounds = 'random'");
    run.play("crash B; until 8");
    assert_eq!(run.cargo("ping A->B"), ["B Suspect(0)"]);
}

#[test]
fn with_no_candidate_a_node_waits_a_period_and_uses_no_round_number() {
    let mut run = Story::new("nodes = ['A', 'B']; rules = 'incarnation-first'; rounds = 'random'");
    run.play("crash B; tell A B confirmed 0; until 9").said("nobody left to probe");
    assert_eq!(run.timers("A"), ["round-start 16"]);
    run.play("tell A B alive 1; until 16");
    assert_eq!(run.flight(), ["#1 ping A->B (A,1,B) due 17"]);
}

#[test]
fn a_round_start_does_nothing_while_a_round_is_open() {
    let mut run = Story::new("rounds = 'random'; round_offsets = { A = 3 }");
    run.play("probe A B; until 8").said("starts no round");
    assert_eq!(Vec::from_iter(run.probes("A").iter().map(|probe| probe.0)), [0, 8]);
}

#[test]
fn a_restarted_node_starts_a_round_at_once() {
    let mut run = Story::new("rounds = 'shuffled'");
    run.play("until 2; crash A; until 5; restart A");
    assert_eq!(run.timers("A"), ["round-start 5"]);
}

#[test]
fn the_rounds_move_wakes_idle_nodes_and_lets_open_rounds_end() {
    let mut run = Story::new("");
    run.play("probe A B; crash C; until 3; rounds random; until 12; rounds scripted; until 99");
    let starts = |node| Vec::from_iter(run.probes(node).iter().map(|probe| probe.0));
    assert_eq!([starts("A"), starts("B"), starts("C")], [vec![0, 8], vec![3, 11], vec![]]);
}

#[test]
fn a_shuffled_walk_meets_each_candidate_once_a_pass() {
    for seed in 0..10 {
        let mut run = Story::new(&format!("{FIVE}; rounds = 'shuffled'; seed = {seed}"));
        run.play("crash E; tell A E confirmed 0; reach 240");
        let targets = Vec::from_iter(run.probes("A").into_iter().map(|probe| probe.1));
        let passes = BTreeSet::from_iter(targets.chunks(3).map(|pass| pass.concat()));
        assert!(passes.len() > 1, "each pass has its own order");
        for pass in passes {
            assert_eq!(String::from_iter(BTreeSet::from_iter(pass.chars())), "BCD");
        }
    }
}

#[test]
fn random_targets_are_spread_evenly() {
    let mut run = Story::new(&format!("{FIVE}; rounds = 'random'"));
    let probes = run.play("reach 8000").probes("A");
    for target in ["B", "C", "D", "E"] {
        let count = probes.iter().filter(|probe| probe.1 == target).count();
        // 250 is expected, with a standard deviation under 14.
        assert!((200..300).contains(&count), "{target} was probed {count} times");
    }
}

#[test]
fn automatic_helpers_are_distinct_candidates_picked_at_random() {
    let mut picks = BTreeSet::new();
    for seed in 0..30 {
        let mut run = Story::new(&format!("{FIVE}; rounds = 'random'; helpers = 2; seed = {seed}"));
        run.play("crash B; crash C; crash D; crash E; until 2");
        let asked = String::from_iter(run.traffic().iter().map(|sent| &sent[sent.len() - 1..]));
        assert_eq!(BTreeSet::from_iter(asked.chars().filter(|&node| node != 'A')).len(), 3);
        picks.extend(asked.chars().skip(1));
    }
    assert_eq!(String::from_iter(picks), "BCDE");
}

#[test]
fn every_nth_round_sends_a_sync_after_its_ping() {
    let mut run = Story::new("nodes = ['A', 'B']; rounds = 'random'; sync_every = 2; period = 3");
    run.play("pause B; until 9");
    let [ping, sync] = ["ping A->B", "sync A->B"];
    assert_eq!(run.traffic(), [ping, ping, sync, ping, ping, sync]);
}

#[test]
fn an_extra_packet_leaves_the_luck_of_the_others_alone() {
    let setup = format!("{FIVE}; rounds = 'random'; latency = [1, 3]; loss = 0.3; period = 50");
    let fates = |opening| {
        let mut run = Story::new(&setup);
        run.play(opening).play("until 49");
        run.arrivals()
    };
    let plain = fates("reach 0");
    assert!(plain.len() > 5);
    assert_eq!(fates("cut A->B; sync A->B; heal A->B"), plain);
}

#[test]
fn a_restart_goes_on_with_the_shuffled_walk() {
    let targets = |story| {
        let mut run = Story::new(&format!("{FIVE}; rounds = 'shuffled'"));
        Vec::from_iter(run.play(story).probes("A").into_iter().map(|(_, target)| target))
    };
    assert_eq!(targets("until 15; crash A; restart A; until 24"), targets("until 24"));
}
