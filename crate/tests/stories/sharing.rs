//! A run as CSV, as a saved run, and as a file that was saved long ago.

use swimscope::lesson::link;
use swimscope::session::{Session, StepSize};
use swimscope::view::{View, ViewOptions};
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
fn a_saved_run_keeps_each_step_but_not_each_tick() {
    let source = "format = 1\n[[step]]\ndo = 'crash B'\n";
    let mut session = played(source, &["probe A B", "until 8", "until 12"]);
    (0..5).for_each(|_| assert!(session.forward(StepSize::Tick).unwrap()));
    let saved = session.save(false).unwrap();
    let steps = ["crash B", "probe A B", "until 8", "until 12", "until 17"];
    let written = Vec::from_iter(saved.lines().filter(|line| line.starts_with("do")));
    assert_eq!(written, steps.map(|mv| format!("do = [\"{mv}\"]")));
}

#[test]
fn a_saved_run_is_looked_at_as_its_lesson_is() {
    let source = "format = 1\nview = 'ring'\n[[step]]\neyes = 'A'\n[[step]]\nfocus = 'C'";
    let mut session = played(source, &["crash B"]);
    let mut saved = Session::open(&session.save(true).unwrap()).unwrap();
    saved.finish();
    for _ in 0..=3 {
        let [ours, theirs] = [&mut saved, &mut session].map(|session| {
            let View { picture, focus, eyes, .. } = View::of(session, ViewOptions::default());
            session.back(StepSize::Step);
            (picture, focus, eyes)
        });
        assert_eq!(ours, theirs);
    }
}

#[test]
fn a_shared_step_belongs_to_the_first_ending_that_plays_it() {
    let source = "format = 1\n[[step]]\n[[fork]]\nid = 'other'\n[[fork.step]]\n";
    let written = Session::open(source).unwrap().step_locations();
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
