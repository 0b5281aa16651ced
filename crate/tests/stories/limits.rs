//! Files that ask for much: those that are cheap open, and the rest are refused by name.

use swimscope::session::Session;
use swimscope::wording::Lang;

fn open(keys: &str, moves: &str, forks: &str) -> Result<Session, String> {
    let source = format!("format = 1\nsetup = {{ {keys} }}\n[[step]]\ndo = [{moves}]\n{forks}");
    Session::open(&source).map_err(|problem| problem.say(Lang::En))
}

#[track_caller]
fn refused(keys: &str, moves: &str, forks: &str, cause: &str) {
    let said = open(keys, moves, forks).map(drop).unwrap_err();
    assert!(said.contains(cause), "{said}");
}

#[test]
fn what_is_pending_has_a_limit() {
    let busy = "nodes = 64, rounds = 'shuffled', sync_every = 1, suspicion_timeout = 1000000";
    refused(&format!("{busy}, latency = 1000000"), "'step 100000'", "", "pending at once");
    let resets = "flaws = 'suspect-resets-deadline', loss = 0.3, refutation_interval = 1000000";
    refused(&format!("{busy}, {resets}"), "'step 900000'", "", "pending at once");
}

#[test]
fn forks_share_a_long_queue_until_they_play_on() {
    let (keys, moves) = ("nodes = 64, rounds = 'shuffled', latency = 1000000", "'step 20000'");
    assert!(open(keys, moves, &"[[fork]]\n".repeat(100)).is_ok());
    refused(keys, moves, &"[[fork]]\nstep.do = 'step'\n".repeat(100), "too much to keep");
}

#[test]
fn forks_cannot_multiply_the_work_without_end() {
    let forks = "[[fork]]\nsetup.seed = 1\n".repeat(100);
    refused("rounds = 'random'", "'step 999000'", &forks, "too much to play");
    refused("", &"'heal all', ".repeat(40_000), &forks, "too much to");
    refused(
        "",
        "",
        &format!("say = '{}'\n{forks}{}", "x".repeat(900_000), "[[step]]\n".repeat(9000)),
        "too much to",
    );
}

#[test]
fn forty_thousand_copies_of_a_packet_open() {
    for copy in ["'duplicate ping A->B', ", "'duplicate #1 to 5', "] {
        let mut session = open("", &format!("'probe A B', {}", copy.repeat(40_000)), "").unwrap();
        session.finish();
        assert_eq!(session.frame(0).ledger.costs(None).copies, 40_000);
    }
}

#[test]
fn a_move_past_a_limit_changes_nothing_and_costs_nothing() {
    let mut session = open("nodes = 64, rounds = 'shuffled', latency = 1000000", "", "").unwrap();
    session.play_text("until 20").unwrap();
    let (before, usage) = (session.frame(0), session.branch().runs[0].usage().work);
    assert!(session.play_text("until 900000").is_err());
    assert!(session.frame(0) == before);
    assert!(session.branch().runs[0].usage().work <= usage);
    session.play_text("until 30").unwrap();
}
