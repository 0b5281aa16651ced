//! The three heartbeat detectors: each rule, and each load and detection time against its formula.

use crate::properties::{scripts, seeded};
use crate::story::Story;
use proptest::prelude::*;
use proptest::sample::select;
use swimscope::scenario::read_move;

const ALL_TO_ALL: &str = "detector = 'all-to-all'";
const RING: &str = "detector = 'ring'; nodes = 5";
const GOSSIP: &str = "detector = 'gossip'";

#[test]
fn a_period_costs_what_the_formulas_say() {
    for (n, fanout) in [(2, 1), (3, 2), (9, 1), (9, 3), (4, 7)] {
        let receivers = fanout.min(n - 1);
        for (keys, packets, counters) in [
            (ALL_TO_ALL.into(), n * (n - 1), 0),
            (format!("detector = 'ring'; fanout = {fanout}"), n * receivers, 0),
            (format!("{GOSSIP}; fanout = {fanout}"), n * receivers, n),
        ] {
            let (packets, bytes) = (10 * packets, 10 * packets * (40 + 12 * counters));
            let mut run = Story::new(&format!("{keys}; nodes = {n}"));
            run.play(&format!("reach 80; count heartbeat is {packets}; count bytes is {bytes}"));
            run.play("tables agree; count ping is 0; A sees B alive");
        }
    }
}

#[test]
fn a_silent_member_is_removed_three_periods_after_its_last_heartbeat() {
    let mut run = Story::new(&format!("{ALL_TO_ALL}; clock_offsets = {{ C = 100 }}"));
    run.play("until 9; crash B; until 32; A sees B alive until 33; C sees B alive until 133");
    run.play("until 33; A sees B confirmed; C sees B confirmed; A sees C alive");
}

#[test]
fn silence_counts_from_the_start_and_a_later_heartbeat_restores() {
    let mut run =
        Story::new(&format!("{ALL_TO_ALL}; fail_after = 10; round_offsets = {{ B = 1 }}"));
    run.play("cut B->A; until 9; A sees B alive; until 10; A sees B confirmed; C sees B alive");
    run.play("heal all; until 17; A sees B confirmed; until 18; A sees B alive 0 until 28");
    run.play("crash B; until 28; A sees B confirmed; restart B; until 29; A sees B alive; B sees A alive until 38");
}

#[test]
fn a_watcher_tells_the_ring_of_a_removal_and_of_a_restoration() {
    let mut run = Story::new(RING);
    run.play("until 9; cut B->C; until 32; C sees B alive until 33; until 33; C sees B confirmed");
    run.play("A sees B alive; count verdict is 3; until 34; A sees B confirmed; B sees B alive");
    run.play("heal all; until 41; C sees B alive; until 42; tables agree; count verdict is 6");
}

#[test]
fn a_crash_goes_unseen_if_its_watchers_crash_too() {
    let crash = "crash B; crash C; until 500; A sees C confirmed";
    Story::new(RING).play(crash).play("A sees B alive; D sees B alive");
    Story::new(&format!("{RING}; fanout = 2")).play(crash).play("A sees B confirmed");
}

#[test]
fn gossip_waits_2_log_n_and_14_periods_and_forgets_after_as_long_again() {
    for (n, periods) in [(2, 16), (3, 18), (4, 18), (5, 20), (17, 24)] {
        let (mut run, wait) = (Story::new(&format!("{GOSSIP}; nodes = {n}")), 8 * periods);
        run.play(&format!(
            "crash B; reach {wait}; A sees B alive; until {wait}; A sees B confirmed"
        ));
        run.play(&format!("reach {0}; A sees B confirmed; until {0}; A sees B unknown", 2 * wait));
    }
}

#[test]
fn only_a_higher_counter_puts_a_deadline_off_or_restores() {
    let mut run = Story::new(&format!("{GOSSIP}; nodes = 2; fail_after = 10"));
    run.play("until 0; duplicate heartbeat B->A to 5; cut B->A; until 1; heal all; cut A->B");
    run.play(
        "until 8; duplicate heartbeat B->A to 12; until 9; A counter B 2; A sees B alive until 19",
    );
    run.play("until 12; A sees B alive until 19; pause B; until 19; A sees B confirmed");
}

#[test]
fn a_restarted_node_is_removed_unless_it_counts_on_from_its_old_counter() {
    let restarted = |restart| {
        let mut run = Story::new(&format!("{GOSSIP}; nodes = 2; fail_after = 20"));
        run.play(&format!("until 81; crash B; {restart}; until 110"));
        run
    };
    restarted("restart B").said("no counter above 11 for 20 ticks").play("A sees B confirmed");
    restarted("restart B as 11").play("A sees B alive");
}

#[test]
fn a_row_that_is_deleted_too_soon_comes_back_as_a_ghost() {
    let haunted = |forget_after| {
        let mut run = Story::new(&format!(
            "{GOSSIP}; fanout = 2; fail_after = 20; forget_after = {forget_after}"
        ));
        run.play(
            "until 0; drop heartbeat B->C; crash B; until 21; not A sees B alive; C sees B alive",
        );
        run.play("until 25");
        run
    };
    haunted(0).play("A sees B alive; A counter B 1");
    haunted(20).play("A sees B confirmed; until 99; A sees B unknown; C sees B unknown");
}

#[test]
fn a_newcomer_joins_gossip_through_any_member() {
    let mut run = Story::new(&format!("{GOSSIP}; nodes = 4; outside = 'D'"));
    run.play("until 20; A sees D unknown; join D via A; drop join D->A; until 29; A sees D alive");
    run.play("until 30; D sees C alive; until 400; tables agree; B sees D alive; count join is 2");
}

proptest! {
    #![proptest_config(seeded(150))]

    /// `attempt` checks the Why lines, the replay, and that a refused move leaves no trace.
    #[test]
    fn every_event_is_explained_and_all_to_all_ends_in_agreement(
        detector in select(&["all-to-all", "ring", "gossip"][..]),
        script in scripts(),
    ) {
        let mut run = Story::new(&format!("detector = '{detector}'; nodes = 4; latency = [1, 3]"));
        let script = script.iter().map(|it| it.replace("ping", "heartbeat"));
        for text in script.chain(["heal all", "resume A", "resume B", "resume C", "resume D"].map(String::from)) {
            _ = run.attempt(&read_move(&text, &run.names).unwrap());
        }
        // The ring is not repaired, and gossip never writes to a member that it has removed.
        if detector == "all-to-all" {
            run.play("until 200; tables agree");
        }
    }
}
