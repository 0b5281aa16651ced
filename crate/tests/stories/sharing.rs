//! A run as CSV, as a recording, and as a file that was saved long ago.

use swimscope::lesson::{Gait, Session, link};
use swimscope::wording::Lang;

fn played(source: &str, moves: &[&str]) -> Session {
    let mut session = Session::open(source).unwrap();
    session.finish();
    moves.iter().for_each(|mv| session.play_text(mv).unwrap());
    session
}

fn csv(session: &Session) -> String {
    (0..).map_while(|page| session.events(page, Lang::En)).collect()
}

#[test]
fn the_pages_of_a_long_run_hold_every_packet_once() {
    let setup = "format = 1\nsetup = { nodes = 8, rounds = 'shuffled' }";
    let session = played(setup, &["until 700", "until 1500"]);
    assert!(session.events(2, Lang::En).is_some());
    let sent: u64 = session.frame(0).ledger.costs(None).sent.iter().map(|&it| it as u64).sum();
    let csv = csv(&session);
    assert_eq!(csv.matches(",\"sent\",").count() as u64, sent);
    assert_eq!(csv.matches("side,step").count(), 1);
    assert!(csv.contains(",2,700,\"move\",\"\",\"until 1500\""));
}

#[test]
fn a_recording_keeps_each_step_but_not_each_tick() {
    let source = "format = 1\n[[step]]\ndo = 'crash B'\n";
    let mut session = played(source, &["probe A B", "until 8", "until 12"]);
    (0..5).for_each(|_| assert!(session.forward(Gait::Tick).unwrap()));
    let recording =
        Session::restore(&session.save(false).unwrap(), Some(source)).unwrap().recording();
    let steps = ["probe A B", "until 8", "until 12", "until 17"];
    assert_eq!(recording.steps, steps.map(|mv| format!("do = [\"{mv}\"]\n")));
    assert!(recording.continues);
}

#[test]
fn a_shared_step_belongs_to_the_first_ending_that_plays_it() {
    let source = "format = 1\n[[step]]\n[[fork]]\nid = 'other'\n[[fork.step]]\n";
    let written = Session::open(source).unwrap().written();
    let places: Vec<_> = written.iter().map(|it| (it.line, it.ending.as_str(), it.step)).collect();
    assert_eq!(places, [(2, "main", 1), (5, "other", 2)]);
}

#[test]
fn an_old_link_and_an_old_saved_run_still_open() {
    let linked = link::unpack(include_str!("../../../tests/fixtures/link.txt")).unwrap();
    for saved in [&linked, include_str!("../../../tests/fixtures/saved-run.toml")] {
        let claims = "\n[[step]]\nexpect = ['now 31', 'C sees B suspect 1 until 39']";
        Session::open(&format!("{saved}{claims}")).unwrap();
    }
}
