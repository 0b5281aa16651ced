//! The explorer on joins, leaves, forgotten rows and heartbeats.

use swimscope::explore::{Bounds, Findings, FoundRun, Limits, Search, Trouble};
use swimscope::session::Session;
use swimscope::wording::Lang;

/// Searches after the `past` moves, with the `later` ones still to come.
fn explore(setup: &str, [past, later]: [&str; 2], until: i64, drops: u32, lang: Lang) -> Findings {
    let step = |moves: &str| format!("[[step]]\ndo = ['{}']\n", moves.replace(", ", "', '"));
    let source = format!("format = 1\n[setup]\n{setup}\n{}{}", step(past), step(later));
    let mut session = Session::open(&source).unwrap();
    session.goto(0, 1.into()).unwrap();
    let bounds = Bounds { until, drops, ..Bounds::default() };
    let mut search = Search::of(&session, 0, bounds, Vec::new(), Limits::default()).unwrap();
    assert!(search.finish().complete);
    search.findings(session.names(), lang, usize::MAX)
}

fn summaries(findings: &Findings) -> Vec<&str> {
    let mut summaries = Vec::from_iter(findings.outcomes.iter().map(|run| run.summary.as_str()));
    summaries.sort_unstable();
    summaries.dedup();
    summaries
}

fn witness(findings: &Findings, trouble: Trouble) -> Option<&FoundRun> {
    findings.answers[trouble as usize].run.as_ref()
}

#[test]
fn a_spare_node_is_not_worth_a_word() {
    let findings = explore("outside = ['C']", ["probe A B", "until 8"], 8, 0, Lang::En);
    assert_eq!(summaries(&findings), ["Nobody is suspected or removed"]);
    assert!(findings.answers.iter().all(|answer| answer.yes == Some(false)));
}

#[test]
fn a_later_join_happens_and_a_newcomer_is_no_comeback() {
    let moves = ["until 0", "join C via A, until 2, probe A B"];
    let findings = explore("outside = ['C']", moves, 2, 0, Lang::En);
    assert_eq!(summaries(&findings), ["C has joined but is unknown to some"]);
    assert_eq!(findings.outcomes[0].details, ["C is Alive(0) at A, C; unknown at B"]);
    let findings = explore("outside = ['C']", moves, 4, 0, Lang::Zh);
    assert_eq!(summaries(&findings), ["C 已加入，所有节点都认识它"]);
    assert!(findings.answers.iter().all(|answer| answer.yes == Some(false)));
}

#[test]
fn a_packet_to_an_outside_node_arrives_if_that_joins_first() {
    let moves = ["leave C, drop leave C->A, drop leave C->B, sync B->C", "until 1, join C via A"];
    let findings = explore("", moves, 1, 0, Lang::En);
    let knows_b = |run: &FoundRun| run.tables.0[2].1.0.iter().any(|(name, _)| name == "B");
    assert_eq!(Vec::from_iter(findings.outcomes.iter().map(knows_b)), [false, true]);
}

#[test]
fn a_node_that_left_is_neither_running_nor_part_of_a_disagreement() {
    let moves = ["until 0", "leave B, until 1"];
    let findings = explore("", moves, 1, 0, Lang::En);
    assert_eq!(findings.outcomes[0].details, ["B is Left(0) at A, C"]);
    assert!(findings.answers.iter().all(|answer| answer.yes == Some(false)));
    let expected = [
        "B has left and is removed by all",
        "B has left and is removed only by some",
        "B has left and nobody knows",
    ];
    assert_eq!(summaries(&explore("", moves, 1, 2, Lang::En)), expected);

    let findings = explore("", ["leave B, drop leave B->A", "probe A B"], 20, 2, Lang::En);
    assert!(summaries(&findings).contains(&"B has left but is taken for crashed"));
    assert!(witness(&findings, Trouble::RunningConfirmed).is_none());
}

#[test]
fn a_forgotten_member_that_returns_is_a_comeback_even_if_it_was_forgotten_before_the_search() {
    // C was outside at first, so nothing but the run's history says that A ever knew it.
    let past = "join C via A, until 2, probe A B, until 4, leave C, drop leave C->B, until 10";
    let setup = "outside = ['C']\nforget_after = 2";
    let findings = explore(setup, [past, "sync B->A"], 11, 0, Lang::En);
    let comeback = witness(&findings, Trouble::Comeback).unwrap();
    assert_eq!(comeback.summary, "C has left and is back as a ghost");
}

#[test]
fn a_gossip_ghost_needs_a_row_that_is_deleted_too_soon() {
    let search = |forget_after| {
        let setup = format!(
            "detector = 'gossip'\nperiod = 3\nfanout = 2\nfail_after = 7\n\
             round_offsets = {{ B = 1, C = 2 }}\nforget_after = {forget_after}"
        );
        explore(&setup, ["until 1, crash B", "until 14"], 14, 1, Lang::En)
    };
    assert!(summaries(&search(0)).contains(&"B has crashed and is back as a ghost"));
    assert!(witness(&search(7), Trouble::Comeback).is_none());
}
