//! What the page's fields and buttons ask of the core.

use swimscope::keyword::Keyword;
use swimscope::lesson::{Session, Settings, settings};
use swimscope::wording::Lang;

#[test]
fn a_fitted_setup_keeps_only_what_its_nodes_and_rules_allow() {
    let lines = "nodes = 3\nrules = 'memberlist'\nflaws = ['alive-wins-ties', 'timer-skips-check']
        round_offsets = { b = 2, D = 6 }\nclock_offsets = { D = 1 }\nincarnations = { C = 1, E = 2 }";
    let fitted = Settings::parse(lines).unwrap().fitted();
    let cast = fitted.cast();
    let keys = settings::spell(&fitted.setup(&cast).unwrap(), &cast);
    let value = |key| keys.iter().find(|it| it.0 == key).unwrap().1.as_str();
    assert_eq!(
        ["round_offsets", "clock_offsets", "incarnations", "flaws"].map(value),
        ["{ B = 2 }", "", "{ C = 1 }", "[\"timer-skips-check\"]"]
    );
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
