//! Joining, leaving and heartbeats, as the screen and the exports are given them.

use swimscope::history::Snapshot;
use swimscope::model::State;
use swimscope::scenario::read_move;
use swimscope::session::{Session, StepSize};
use swimscope::view::{Form, RecordView, View, ViewOptions};
use swimscope::wording::Lang;

/// Plays each move as a step. `keys` continue the file after `[setup]`, with `;` for a new line.
fn played(keys: &str, moves: &str) -> Session {
    let source = format!("format = 1\n[setup]\n{}", keys.replace(';', "\n"));
    let mut session = Session::open(&source).unwrap();
    moves.split_terminator(", ").for_each(|mv| session.play_text(mv).unwrap());
    session
}

fn view(session: &Session) -> View {
    View::of(session, ViewOptions::default())
}

fn csv(session: &Session) -> String {
    session.events(0, Lang::En).unwrap()
}

fn paired(left: &str, right: &str) -> String {
    format!("nodes = 4; [[side]]; setup = {{ {left} }}; [[side]]; setup = {{ {right} }}")
}

#[test]
fn a_counter_is_never_given_as_an_incarnation() {
    let session = played("nodes = 2; detector = 'gossip'", "until 16");
    let side = &view(&session).sides[0];
    let row = &side.cards[0].as_ref().unwrap().rows[1];
    assert_eq!(row.belief, Some(RecordView { state: State::Alive, incarnation: None }));
    assert_eq!((row.counter, row.sent, row.deadline), (Some(2), None, Some(9 + 16 * 8)));
    let carried = &side.lanes.arrows.last().unwrap().updates;
    assert!(carried.iter().all(|it| it.belief.is_none()));
    assert_eq!(Vec::from_iter(carried.iter().map(|it| it.counter)), [Some(2), Some(3)]);

    let snapshot = Snapshot::of(&session.frame(0).world, session.names());
    let packet = &snapshot.in_flight[1];
    assert_eq!(
        (packet.updates[1].incarnation, packet.updates[1].counter, packet.bytes),
        (0, Some(3), 64)
    );
    assert!(csv(&session).contains("\"A counter 2; B counter 3\",\"\",64\r\n"));
}

#[test]
fn heartbeats_show_no_incarnation_anywhere() {
    let session = played("detector = 'ring'", "crash B, until 40, restart B");
    assert_eq!(
        view(&session).sides[0].why[0].text,
        "B restarts, and forgets all that it had learned."
    );
    assert!(csv(&session).contains("\"B confirmed\"") && !csv(&session).contains("confirmed 0"));
    let refused = Session::open("format = 1\nsetup = { detector = 'ring', incarnations.B = 2 }");
    assert_eq!(refused.unwrap_err().key, Some("incarnations"));
}

#[test]
fn a_heartbeat_marks_its_row_only_event_by_event() {
    let mut session = played("detector = 'all-to-all'", "until 1");
    let changed = |session: &Session, by_event| {
        let view = View::of(session, ViewOptions { by_event, ..ViewOptions::default() });
        view.sides[0].cards.iter().flatten().flat_map(|it| &it.rows).filter(|it| it.changed).count()
    };
    assert_eq!(changed(&session, false), 0);
    session.back(StepSize::Event);
    assert_eq!(changed(&session, true), 1);
}

#[test]
fn a_node_that_has_left_has_no_rows_and_is_no_false_positive() {
    let session = played("nodes = 4; outside = 'D'", "leave B, until 2");
    let side = &view(&session).sides[0];
    assert_eq!(Vec::from_iter(side.beliefs.iter().flatten()), ["ala-", "----", "ala-", "----"]);
    let card = side.cards[1].as_ref().unwrap();
    assert!(card.rows.is_empty() && !card.falsely_removed);
    assert_eq!(side.next_join, Some((3, "join D via A".into())));
}

#[test]
fn only_the_moves_that_fit_the_detector_and_the_status_are_offered() {
    let moves = ["join C via A", "leave C", "crash C", "restart C", "probe C A"];
    for (keys, script, offered) in [
        ("", "", "leave crash probe"),
        ("", "crash C", "join restart"),
        ("", "leave C", "join"),
        ("", "pause C", "crash"),
        ("detector = 'gossip'", "", "crash"),
        ("detector = 'gossip'; outside = 'C'", "", "join"),
        ("detector = 'ring'", "crash C", "restart"),
    ] {
        let session = played(keys, script);
        let allowed =
            |mv: &&&str| session.allows(0, &read_move(mv, session.names()).unwrap(), None);
        let verbs = moves.iter().filter(allowed).filter_map(|mv| mv.split(' ').next());
        assert_eq!(Vec::from_iter(verbs).join(" "), offered, "{keys}: {script}");
    }
}

#[test]
fn two_detectors_first_differ_at_the_first_tick_at_which_their_tables_do() {
    let detectors = [
        "rounds = 'shuffled', incarnations = { A = 2 }",
        "detector = 'all-to-all'",
        "detector = 'ring'",
        "detector = 'gossip'",
    ];
    for (index, left) in detectors.iter().enumerate() {
        for right in &detectors[index + 1..] {
            let mut session = played(&paired(left, right), "until 9, crash B");
            let mut differed = false;
            for tick in 10..60 {
                session.play_text(&format!("until {tick}")).unwrap();
                let View { sides, difference, .. } = view(&session);
                differed |= sides[0].beliefs != sides[1].beliefs;
                assert_eq!(difference.is_some(), differed, "{left} and {right} at {tick}");
            }
            assert!(differed, "{left} and {right}");
        }
    }
}

#[test]
fn sides_that_leave_different_nodes_outside_differ_from_the_start() {
    let session = played(&paired("outside = 'A'", ""), "join A via B, until 3");
    let difference = view(&session).difference.unwrap();
    assert_eq!(difference.tick, 0);
    assert_eq!(difference.causes, ["B starts with no row for A.", "B starts with a row for A."]);
}

#[test]
fn spare_machines_take_unused_names_up_to_the_limit() {
    let spares = |original: &[(&str, &str)]| Form::of(original, &[], Lang::En).unwrap().spares;
    let added = spares(&[("nodes", "Ｘ a C"), ("outside", "C")]);
    assert_eq!(added, [("nodes", "Ｘ a C B D".into()), ("outside", "C B D".into())]);
    assert_eq!(spares(&[("nodes", "63")])[1].1, "BL");
    assert!(spares(&[("nodes", "64")]).is_empty() && spares(&[("detector", "ring")]).is_empty());
}

#[test]
fn a_saved_run_and_a_saved_history_keep_joins_and_leaves() {
    for (keys, moves) in [
        (
            "rounds = 'random'; outside = 'C'; forget_after = 5",
            "join C via A, until 9, leave B, until 30",
        ),
        ("detector = 'gossip'; outside = 'C'; fanout = 2", "join C via A as 4, until 30"),
    ] {
        let session = played(keys, moves);
        let restored = Session::restore(&session.save(false).unwrap(), None).unwrap();
        let mut reloaded = played(keys, "");
        reloaded.set_history(&session.history()).unwrap();
        assert_eq!(restored.frame(0).world, session.frame(0).world);
        assert_eq!(view(&reloaded), view(&session));
    }
}
