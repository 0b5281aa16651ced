//! The explorer on scenes whose answers are known.

use swimscope::detectors::swim::Flaw;
use swimscope::explore::{
    Bounds, Findings, FoundRun, Limits, Mode, Search, SearchLimit, SearchQuestion,
};
use swimscope::keyword::Keyword;
use swimscope::session::Session;
use swimscope::wording::Lang;

/// B's refutation and C's deadline are both due at 31.
const SAME_TICK: &str = "probe A B via C, drop ping A->B, until 5, duplicate ack C->A to 12, \
    until 10, probe A B via C, drop ping A->B, until 12, drop ping-req A->C, until 18, probe A C, \
    until 19, duplicate ack C->A to 27, probe C B via A, until 20, delay ack B->C to 31, until 21, \
    drop ping-req C->A, probe B A, until 22, reach 31";
const BUSY: &str = "rounds = 'shuffled'";

/// A lesson with a step for each list of moves, open after the first.
fn lesson(setup: &str, steps: &[&str]) -> Session {
    let step = |moves: &&str| format!("[[step]]\ndo = ['{}']\n", moves.replace(", ", "', '"));
    let steps: String = steps.iter().map(step).collect();
    let mut session = Session::open(&format!("format = 1\n[setup]\n{setup}\n{steps}")).unwrap();
    session.goto(0, 1.into()).unwrap();
    session
}

fn bounds([until, drops, copies, late]: [u32; 4]) -> Bounds {
    Bounds { until: until.into(), drops, copies, late }
}

fn start(session: &Session, allowed: [u32; 4], asked: &[(Mode, &str)], limits: Limits) -> Search {
    let read =
        |(mode, text): &(Mode, &str)| SearchQuestion::typed(*mode, text, session.names()).unwrap();
    Search::of(session, 0, bounds(allowed), asked.iter().map(read).collect(), limits).unwrap()
}

fn explore(session: &Session, allowed: [u32; 4], asked: &[(Mode, &str)]) -> Findings {
    let mut search = start(session, allowed, asked, Limits::default());
    assert!(search.finish().complete);
    search.findings(session.names(), Lang::En, usize::MAX)
}

/// Each outcome's summary, and its moves with the deciding one in brackets.
fn replayed(findings: &Findings) -> Vec<String> {
    let tell = |run: &FoundRun| {
        let mut moves = run.moves.clone();
        if let Some(place) = run.decided {
            moves[place as usize] = format!("[{}]", moves[place as usize]);
        }
        format!("{}: {}", run.summary, moves.join(", "))
    };
    findings.outcomes.iter().map(tell).collect()
}

fn answers(findings: &Findings) -> Vec<bool> {
    findings.answers.iter().map(|answer| answer.yes.unwrap()).collect()
}

#[test]
fn the_same_tick_has_exactly_two_outcomes() {
    let findings = explore(&lesson("", &[SAME_TICK]), [31, 0, 0, 0], &[]);
    let expected = [
        "B stays in the group: [deliver ack B->C], until 31",
        "B is removed while running: [fire suspicion C B], until 31",
    ];
    assert_eq!(replayed(&findings), expected);
    assert_eq!(findings.outcomes[1].details, ["B is Alive(1) at A, B; Confirm(0) at C"]);
    assert_eq!(answers(&findings), [true, true, false, false]);
    assert!(findings.answers[2].answer.starts_with("Never, in any order up to tick 31, with 0"));
}

#[test]
fn the_suggested_bounds_cover_what_is_pending_and_the_rest_of_a_script() {
    let suggested = |setup, steps| Bounds::suggested(&lesson(setup, steps), 0);
    assert_eq!(suggested("", &[SAME_TICK]), bounds([31, 0, 0, 0]));
    assert_eq!(suggested("", &["probe A B"]).until, 8);
    assert_eq!(suggested("", &["probe A B", "until 20, probe B C"]).until, 28);
    assert!(suggested(BUSY, &["until 1", "until 500"]).until <= 20);
}

#[test]
fn each_flaw_makes_something_possible_that_the_right_rule_never_allows() {
    for &flaw in Flaw::ALL {
        let (setup, moves, allowed, question) = match flaw {
            Flaw::AckFromAnyRound => (
                "nodes = ['A', 'B']\nperiod = 4\nrounds = 'shuffled'",
                "until 1, crash B",
                [8, 0, 1, 3],
                (Mode::Causes, "unnoticed-crash"),
            ),
            Flaw::SuspectResetsDeadline => (
                "",
                "tell A B suspect 0, probe A C",
                [13, 1, 1, 1],
                (Mode::Ever, "A sees B suspect 0 until 14"),
            ),
            Flaw::TimerSkipsCheck => (
                "",
                "tell A B suspect 0, probe A B",
                [12, 1, 0, 1],
                (Mode::Ever, "A sees B confirmed 1"),
            ),
            Flaw::TombstoneLeavesWithBudget => (
                "retransmits = 1",
                "sync C->A, tell A B confirmed 0, probe A C",
                [4, 0, 1, 1],
                (Mode::Causes, "comeback"),
            ),
            Flaw::RefutesEveryCopy => (
                "",
                "tell A B suspect 0, probe A B",
                [8, 0, 1, 0],
                (Mode::Ever, "B sees B alive 2"),
            ),
            Flaw::StatusBeforeIncarnation => (
                "rules = 'incarnation-first'",
                "sync C->A, tell A B confirmed 0",
                [4, 1, 1, 1],
                (Mode::Causes, "comeback"),
            ),
            Flaw::AliveWinsTies => (
                "rules = 'incarnation-first'",
                "sync C->A, tell A B suspect 0",
                [4, 1, 1, 1],
                (Mode::Ever, "A sees B alive 0"),
            ),
        };
        for (flaws, possible) in [(format!("'{}'", flaw.word()), true), (String::new(), false)] {
            let session = lesson(&format!("{setup}\nflaws = [{flaws}]"), &[moves]);
            let findings = explore(&session, allowed, &[question]);
            assert_eq!(answers(&findings)[4], possible, "{flaw:?}");
        }
    }
}

#[test]
fn a_question_sees_the_way_there_and_not_only_the_end() {
    let asked = [
        (Mode::Ever, "C sees B suspect, B sees B alive 0"),
        (Mode::Ever, "C sees B alive 0, B sees B alive 1"),
        (Mode::Ever, "C sees B suspect, C sees B alive"),
        (Mode::Always, "C sees B alive"),
        (Mode::Never, "A sees B confirmed, C sees B confirmed"),
        (Mode::Finally, "B sees B alive 1"),
    ];
    let session = lesson("", &["tell A B suspect 0, sync A->B, sync A->C"]);
    let findings = explore(&session, [5, 0, 0, 0], &asked);
    assert_eq!(findings.found, 1);
    assert_eq!(answers(&findings)[4..], [true, true, false, false, true, true]);
    assert_eq!(findings.answers[4].run.as_ref().unwrap().moves[1], "deliver sync A->C");
}

#[test]
fn the_later_moves_of_a_lesson_still_happen() {
    let mut session = lesson("", &["until 1", "until 2, probe A B, until 3, crash B, cut A->C"]);
    let expected = [
        "B has crashed and nobody knows: until 2, probe A B, reach 3, [deliver ping A->B], \
         crash B, cut A->C, until 10",
        "B has crashed and is under suspicion: until 2, probe A B, reach 3, [crash B], until 3, cut A->C, until 10",
    ];
    let mut outcomes = replayed(&explore(&session, [10, 0, 0, 0], &[]));
    outcomes.sort_by_key(|line| line.contains("suspicion"));
    assert_eq!(outcomes, expected);

    session.play_text("until 2").unwrap();
    let on_a_branch = replayed(&explore(&session, [10, 0, 0, 0], &[]));
    assert_eq!(on_a_branch, ["Nobody is suspected or removed: until 10"]);
}

#[test]
fn only_a_packet_that_a_move_put_in_the_future_may_come_sooner() {
    for (moves, outcomes) in [
        ("until 0", 1),
        ("duplicate #1", 1),
        ("delay #1 to 9", 2),
        ("delay #1 to 9, duplicate #1, drop #1", 2),
        ("duplicate #1 to 9, drop #1", 2),
        ("duplicate #1 to 9, drop #2", 1),
    ] {
        let opening = format!("tell A B suspect 0, sync A->C, {moves}");
        let findings = explore(&lesson("latency = 5", &[&opening]), [3, 0, 0, 0], &[]);
        assert_eq!(findings.found, outcomes, "{moves}");
    }
}

#[test]
fn a_packet_held_for_several_ticks_takes_one_move() {
    let session = lesson("", &["tell A B suspect 0, sync A->C"]);
    let findings = explore(&session, [3, 0, 0, 3], &[]);
    assert_eq!(findings.outcomes[1].moves, ["reach 1", "delay sync A->C to 4", "until 3"]);
    assert_eq!(findings.outcomes[1].cost, 3);
}

#[test]
fn slices_find_what_one_go_finds() {
    let session = lesson(BUSY, &["until 0"]);
    let mut sliced = start(&session, [8, 1, 0, 1], &[], Limits::default());
    let slices = (0..).take_while(|_| !sliced.advance(50).is_over()).count();
    assert!(slices > 100);
    let findings = sliced.findings(session.names(), Lang::En, usize::MAX);
    assert_eq!(findings, explore(&session, [8, 1, 0, 1], &[]));
}

#[test]
fn at_a_limit_it_keeps_what_it_found_and_never_says_never() {
    let session = lesson(BUSY, &["until 0"]);
    for (limits, limit) in [
        (Limits { states: 5_000, ..Limits::default() }, SearchLimit::States),
        (Limits { mebibytes: 1, ..Limits::default() }, SearchLimit::Memory),
    ] {
        let mut search = start(&session, [24, 3, 1, 2], &[], limits);
        let progress = search.finish();
        assert!(progress.states <= limits.states && progress.bytes <= limits.mebibytes << 20);
        let findings = search.findings(session.names(), Lang::En, usize::MAX);
        assert_eq!((findings.complete, findings.limit), (false, Some(limit)));
        assert!(findings.verdict.starts_with("Incomplete") && !findings.outcomes.is_empty());
        assert!(findings.answers.iter().all(|answer| answer.yes != Some(false)));
    }
}

#[test]
fn the_largest_cluster_can_be_searched() {
    let names = Vec::from_iter((0..64).map(|number| format!("'n{number}'"))).join(", ");
    let session = lesson(&format!("nodes = [{names}]"), &["crash n63, probe n62 n63"]);
    let findings = explore(&session, [20, 1, 0, 0], &[(Mode::Finally, "n62 sees n63 suspect")]);
    assert_eq!((findings.found, answers(&findings)), (1, vec![false, true, false, false, false]));
}

#[test]
fn bounds_that_make_no_sense_are_refused_by_name() {
    let (session, usual) = (lesson(BUSY, &["until 5"]), Limits::default());
    for (allowed, limits, cause) in [
        (
            [4, 0, 0, 0],
            usual,
            "until is 4, but the clock already reads 5; choose a later tick, or an earlier step",
        ),
        ([30_000, 0, 0, 0], usual, "until is 30000, but here it can be at most 26669"),
        ([9, 1_001, 0, 0], usual, "drops is 1001, but here it can be at most 1000"),
        ([9, 0, u32::MAX, 0], usual, "copies is 4294967295, but here it can be at most 1000"),
        ([9, 0, 0, 1_001], usual, "late is 1001, but here it can be at most 1000"),
        ([9, 0, 0, 0], Limits { states: 0, ..usual }, "the states limit must be at least 1"),
        ([9, 0, 0, 0], Limits { mebibytes: 0, ..usual }, "the memory limit must be at least 1"),
    ] {
        let refusal = Search::of(&session, 0, bounds(allowed), Vec::new(), limits).err();
        assert_eq!(refusal.unwrap().say(Lang::En), cause);
    }
    let many = SearchQuestion::built_in().into_iter().cycle().take(29).collect();
    assert!(Search::of(&session, 0, bounds([9, 0, 0, 0]), many, usual).is_err());
    assert!(Search::of(&session, 1, bounds([9, 0, 0, 0]), Vec::new(), usual).is_err());
}
