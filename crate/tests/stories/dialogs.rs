//! What the page's fields and buttons ask of the core.

use swimscope::keyword::Keyword;
use swimscope::session::Session;
use swimscope::sim::Setup;
use swimscope::view::{Form, View, ViewOptions};
use swimscope::wording::Lang;

/// The form for the setup of these lines, with some fields typed over.
fn form(lines: &str, typed: &[(&str, &str)]) -> Form {
    let session = Session::open(&format!("format = 1\n[setup]\n{lines}")).unwrap();
    let view = View::of(&session, ViewOptions::default());
    let original =
        Vec::from_iter(view.sides[0].setup.iter().map(|(key, text)| (*key, text.as_str())));
    Form::of(&original, typed, Lang::En).unwrap()
}

#[test]
fn untouched_fields_keep_only_what_the_nodes_and_the_rules_allow() {
    let lines = "nodes = 5\nrules = 'incarnation-first'\nflaws = ['alive-wins-ties', 'timer-skips-check']
        round_offsets = { b = 2, D = 6 }\nclock_offsets = { D = 1 }\nincarnations = { C = 1, E = 2 }";
    let form = form(lines, &[("nodes", "3"), ("rules", "memberlist")]);
    let text = |key| form.fields.iter().find(|it| it.key == key).unwrap().text.as_str();
    assert_eq!(
        ["round_offsets", "clock_offsets", "incarnations", "flaws"].map(text),
        ["B = 2", "", "C = 1", "timer-skips-check"]
    );
    assert_eq!(Session::open(&form.lesson.unwrap()).unwrap().names().all().len(), 3);
}

#[test]
fn the_fields_follow_the_detector() {
    let form = form(
        "helpers = 2\nloss = 0.5",
        &[("rules", "memberlist"), ("detector", "all-to-all"), ("fail_after", "９")],
    );
    assert!(form.fields.iter().all(|field| field.key != "helpers" && field.problem.is_none()));
    assert!(
        form.lesson.unwrap().ends_with("detector = \"all-to-all\"\nfail_after = 9\nloss = 0.5\n")
    );
}

#[test]
fn whatever_is_typed_gives_a_lesson_that_opens_or_a_cause_at_one_field() {
    for key in Setup::default().keys() {
        for text in [
            "",
            "0",
            "1",
            "-3",
            ".2",
            "7-2",
            "1, 3",
            "B = 3",
            "Z = 1",
            "B",
            "A a",
            "\u{1}x y",
            "99999999999",
        ] {
            let Form { fields, lesson, .. } = form("", &[(key.name, text)]);
            let refused = fields.iter().filter(|field| field.problem.is_some()).count();
            assert_eq!(refused, usize::from(lesson.is_none()), "{} = {text}", key.name);
            assert!(
                lesson.is_none_or(|lesson| Session::open(&lesson).is_ok()),
                "{} = {text}",
                key.name
            );
        }
    }
}

#[test]
fn a_plain_cause_has_no_key_and_no_syntax() {
    let mut session = Session::open("format = 1\n[[side]]\n[[side]]").unwrap();
    session.play_text("probe A B").unwrap();
    let moves = [
        ("probe A C", "probe A C"),
        ("drop ack B->A", "B->A"),
        ("fire round-end A", "round-end"),
        ("fire round-end B", "round-end"),
    ];
    let moves = moves.map(|(mv, term)| (session.play_text(mv).unwrap_err(), term));
    let keys = [
        ("period = 2", "ping_timeout"),
        ("latency = [3, 1]", "[1, 3]"),
        ("flaws = 'alive-wins-ties'", "alive-wins-ties"),
        ("incarnations = { B = 1, B = 2 }", "TOML"),
    ];
    let refusal = |keys| Session::open(&format!("format = 1\n[setup]\n{keys}")).unwrap_err();
    let keys = keys.map(|(keys, term)| (refusal(keys).cause.clone(), term));
    for (cause, term) in moves.into_iter().chain(keys) {
        for &lang in Lang::ALL {
            let (full, plain) = (cause.say(lang), cause.clone().plain().say(lang));
            assert!(full.contains(term) && !plain.contains(term), "{full} / {plain}");
        }
    }
}
