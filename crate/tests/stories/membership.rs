//! Joining, leaving, coming back and forgetting, under SWIM.

use crate::properties::seeded;
use crate::story::Story;
use proptest::prelude::*;
use proptest::sample::select;
use swimscope::detectors::swim::Rulebook;
use swimscope::keyword::Keyword;
use swimscope::model::{NodeId, State};
use swimscope::sim::TraceEvent;

const D_OUTSIDE: &str = "nodes = 4; outside = 'D'";

#[test]
fn a_node_outside_has_no_rows_is_in_none_and_hears_nothing() {
    let mut run = Story::new(&format!("{D_OUTSIDE}; rounds = 'random'"));
    run.play("D is outside; A sees D unknown; D sees A unknown; D sees D unknown; tables agree");
    run.play("reach 80; count ping is 30; D is outside; A sees D unknown");
}

#[test]
fn the_introducer_merges_the_record_and_answers_with_its_table() {
    let mut run = Story::new(D_OUTSIDE);
    run.play(
        "tell A B suspect 0; join D via A as 3; D is running; D sees D alive 3; D sees A unknown",
    );
    run.play("join D->A carries D alive 3; until 1; A sees D alive 3; C sees D unknown");
    run.play("A spreads D alive 3; until 2; D sees A alive 0; D sees C alive 0");
    // Only an Alive adds a member, and the newcomer spreads only its own record.
    run.play("D sees B unknown; count join is 1; count sync is 1; until 20; count join is 1");
    assert_eq!(run.buffer("D"), ["D Alive(3) sent 0"]);
}

#[test]
fn a_join_is_repeated_every_period_until_a_sync_answers_it() {
    let mut run = Story::new(D_OUTSIDE);
    run.play("join D via A; drop join D->A; reach 8; count join is 1; until 8; count join is 2");
    run.play("until 9; drop sync A->D; until 18; D sees B alive; until 99; count join is 3");
}

#[test]
fn a_ping_from_a_stranger_adds_it_at_its_own_incarnation() {
    let mut run = Story::new(&format!("{D_OUTSIDE}; piggyback_limit = 0"));
    run.play("join D via A as 2; until 2; probe D C; C sees D unknown; until 3; C sees D alive 2");
    run.play("B sees D unknown; tell B D suspect 2; tell B D confirmed 2; tell B D left 2; B sees D unknown");
}

#[test]
fn a_leave_reaches_up_to_r_members_and_a_later_packet_vanishes() {
    let mut run = Story::new("nodes = 5; retransmits = 2");
    run.play("tell B B suspect 0; leave B; B is outside; B sees B unknown; count leave is 2");
    run.play("until 1; A sees B left 1; C sees B left 1; D sees B alive 0; A spreads B left 1");
    run.play("probe D B; until 9; D sees B suspect; count leave is 2");
}

#[test]
fn left_ranks_as_each_rulebook_says() {
    let cases = [
        ("swim2002", "confirmed 5", "left 0", "left 0"),
        ("swim2002", "left 0", "confirmed 5", "left 0"),
        ("swim2002", "left 0", "alive 5", "left 0"),
        ("incarnation-first", "confirmed 1", "left 1", "left 1"),
        ("incarnation-first", "left 1", "confirmed 1", "left 1"),
        ("incarnation-first", "confirmed 1", "left 0", "confirmed 1"),
        ("incarnation-first", "left 1", "alive 1", "left 1"),
        ("incarnation-first", "left 1", "alive 2", "alive 2"),
        ("memberlist", "confirmed 1", "left 1", "confirmed 1"),
        ("memberlist", "left 1", "confirmed 2", "left 1"),
        ("memberlist", "left 1", "suspect 2", "left 1"),
        ("memberlist", "left 1", "alive 2", "alive 2"),
    ];
    for (rules, first, second, kept) in cases {
        let mut run = Story::new(&format!("rules = '{rules}'"));
        run.play(&format!("tell A B {first}; tell A B {second}; A sees B {kept}"));
    }
}

#[test]
fn a_node_that_comes_back_stays_removed_under_swim2002_and_otherwise_refutes() {
    for (rules, own) in
        [("swim2002", "left 0"), ("incarnation-first", "alive 1"), ("memberlist", "alive 1")]
    {
        let mut run = Story::new(&format!("rules = '{rules}'; rounds = 'shuffled'"));
        run.play("until 20; leave B; until 40; A sees B left 0; join B via A; until 100");
        run.play(&format!("B sees B {own}; A sees B {own}; C sees B {own}"));
        let rounds = run.history(|_, event| match event {
            TraceEvent::Sent(packet) if packet.from == NodeId(1) => packet.message.payload.probe(),
            _ => None,
        });
        let own = rounds.iter().filter(|probe| probe.origin == NodeId(1));
        assert!(own.is_sorted_by_key(|probe| probe.round), "{rounds:?}");
    }
}

#[test]
fn a_restart_gives_a_node_that_has_joined_only_its_own_row() {
    let mut run = Story::new(D_OUTSIDE);
    run.play("join D via A; until 2; crash D; restart D as 4; D sees D alive 4; D sees A unknown");
    run.play("crash B; restart B; B sees A alive; B sees D unknown");
}

#[test]
fn a_tombstone_is_forgotten_with_its_buffer_entry_and_an_old_alive_then_returns() {
    let mut run = Story::new("forget_after = 5; rules = 'incarnation-first'");
    run.play(
        "tell A B left 0; tell A C confirmed 0; until 3; tell A C alive 1; reach 5; A sees B left",
    );
    run.play("until 5; A sees B unknown; A sees C alive 1");
    assert_eq!(run.buffer("A"), ["C Alive(1) sent 0"]);
    run.play("tell A B left 0; A sees B unknown; tell A B alive 0; A sees B alive 0");
}

#[test]
fn a_move_that_does_not_fit_the_nodes_state_is_refused() {
    let mut run = Story::new(D_OUTSIDE);
    run.refuses("join B via A", "listed in “outside”").refuses("join D via D", "D");
    for mv in [
        "leave D",
        "crash D",
        "pause D",
        "resume D",
        "restart D",
        "probe D A",
        "sync D->A",
        "tell D A suspect 0",
    ] {
        run.refuses(mv, "outside");
    }
    run.refuses("probe A D", "D").refuses("restart D", "comes in with “join”");
    run.play("crash B; pause C")
        .refuses("leave B", "B")
        .refuses("leave C", "C")
        .refuses("join C via A", "C");
    run.play("join B via A; B sees A unknown");
}

#[test]
fn a_packet_counts_40_bytes_and_12_for_each_record() {
    let mut run = Story::new(D_OUTSIDE);
    run.play("probe A B; until 2; count bytes is 80; join D via A; count bytes is 132");
    run.play(
        "until 3; count bytes is 220; leave D; count bytes is 220; leave B; count bytes is 324",
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    /// §4.3 puts a newcomer at a random place in the list.
    #[test]
    fn everyone_learns_of_a_newcomer_and_probes_it_within_two_passes(
        rules in select(Rulebook::ALL),
        size in 3..17u32,
        seed in 0..1000,
        at in 0..100i64,
    ) {
        let names = Vec::from_iter((1..size).map(|it| format!("N{it}")).chain(["new".into()]));
        let mut run = Story::new(&format!(
            "nodes = {names:?}; outside = 'new'; rounds = 'shuffled'; retransmits = 3; seed = {seed}; rules = '{}'",
            rules.word()
        ));
        let (newcomer, pass) = (NodeId(size - 1), i64::from(8 * (size - 1)));
        run.play(&format!("until {at}; join new via N1; until {}; tables agree", at + 4 * pass));
        for observer in NodeId::all(size - 1) {
            let learnt = run.history(|now, event| match event {
                TraceEvent::Changed { observer: node, member, .. } if (node, member) == (observer, newcomer) => Some(now),
                _ => None,
            });
            let pinged = run.history(|now, event| match event {
                TraceEvent::Sent(packet) if (packet.from, packet.to) == (observer, newcomer) => {
                    packet.message.payload.probe().filter(|it| it.origin == observer).map(|_| now)
                }
                _ => None,
            });
            prop_assert_eq!(run.world().record(observer, newcomer), Some(State::Alive.at(0)));
            prop_assert!(pinged[0] <= learnt[0] + 2 * pass, "{learnt:?} {pinged:?}");
        }
    }
}
