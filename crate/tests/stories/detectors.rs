//! What holds of every detector in the list.

use crate::story::Story;
use std::collections::BTreeSet;
use std::fs;
use swimscope::detectors::AnyDetector;
use swimscope::explore::{Bounds, Limits, Mode, Search, SearchQuestion};
use swimscope::history::Replayed;
use swimscope::lab::{Experiment, Plan};
use swimscope::model::{PacketKind, TimerRole};
use swimscope::scenario::{Notation, Settings, setup_key, setup_label, spell_setup};
use swimscope::session::Session;
use swimscope::sim::{Setup, TraceEvent};
use swimscope::view::{View, ViewOptions};
use swimscope::wording::Lang;

const HEARTBEATS: &str = "detector = 'all-to-all'";
const REJOIN: &str = "'join B via A', 'until 400'";

fn open(keys: &str) -> Result<Session, String> {
    Session::open(&format!("format = 1\n{keys}")).map_err(|problem| problem.say(Lang::En))
}

#[test]
fn every_detector_has_words_for_its_keys_and_timers() {
    for detector in AnyDetector::all() {
        let about = detector.about();
        assert!(about.packets.len() <= PacketKind::MAX);
        for kind in about.timers {
            let stale = (kind.role == TimerRole::Deadline).then_some("stale_timer");
            for section in ["timer"].into_iter().chain(stale) {
                assert!(about.words.has(section, kind.name), "[{section}] lacks {}", kind.name);
            }
        }
        for key in (Setup { detector, ..Setup::default() }).keys() {
            assert_ne!(setup_label(key.name).say(Lang::Zh), key.name);
            assert_eq!(setup_key(key.name).unwrap().kind, key.kind, "two kinds for {}", key.name);
        }
    }
}

#[test]
fn every_detector_saves_its_setup_and_reads_it_back_in_both_notations() {
    let keys = [
        "rules = 'memberlist'\nflaws = ['timer-skips-check', 'refutes-every-copy']\nsync_every = 4",
        "detector = 'all-to-all'\nfail_after = 9",
        "detector = 'gossip'\nfanout = 2\nforget_after = 0\noutside = ['a=b', 'C']",
    ];
    let shared = "nodes = ['a=b', '节点', 'C']\nlatency = [1, 3]\nloss = 0.25\nclock_offsets = { 'a=b' = -4, C = 2 }";
    for keys in keys {
        let session = open(&format!("[setup]\n{keys}\n{shared}")).unwrap();
        let (setup, names) = (&session.branch().ending.sides[0].setup, session.names());
        let saved = Session::open(&session.save(false).unwrap()).unwrap();
        assert_eq!(&saved.branch().ending.sides[0].setup, setup);

        let mut typed = Settings::default();
        for (key, text) in spell_setup(setup, names, Notation::Typed) {
            typed.type_in(setup_key(key).unwrap(), &text).unwrap();
        }
        assert_eq!(&typed.setup(&typed.names()).unwrap(), &**setup);
    }
}

#[test]
fn every_rule_of_every_detector_makes_some_decision() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/format-1/runs");
    let released =
        fs::read_dir(folder).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let others = [
        format!("format = 1\nsetup.{HEARTBEATS}\nstep.do = ['crash B', 'until 30']"),
        "format = 1\nsetup.detector = 'ring'\nstep.do = ['crash B', 'until 30']".into(),
        format!(
            "format = 1\nsetup.detector = 'gossip'\nstep.do = ['crash B', 'until 300', {REJOIN}]"
        ),
        format!("format = 1\nsetup.forget_after = 30\nstep.do = ['leave B', 'until 20', {REJOIN}]"),
        "format = 1\nsetup = { outside = 'B', piggyback_limit = 0 }
         step.do = ['join B via A', 'until 2', 'probe B C', 'until 3']"
            .into(),
        include_str!("../../../lessons/ack-from-any-round.toml").into(),
        include_str!("../../../lessons/refutes-every-copy.toml").into(),
        include_str!("../../../lessons/status-before-incarnation.toml").into(),
    ];
    let mut named = BTreeSet::new();
    for source in released.chain(others) {
        for run in Session::open(&source).unwrap().branches().iter().flat_map(|it| &it.runs) {
            let detector = run.tip().world.setup().detector.about().name;
            run.replay(&mut run.frame(0), run.tip().substep, &mut |_, replayed| {
                if let Replayed::Event(TraceEvent::Decided { rule, .. }) = replayed {
                    named.insert((detector, rule));
                }
            });
        }
    }
    let all = AnyDetector::all()
        .flat_map(|it| it.about().rules.iter().map(move |&rule| (it.about().name, rule)));
    let all = BTreeSet::from_iter(all);
    let unmatched = Vec::from_iter(all.symmetric_difference(&named));
    assert_eq!(
        unmatched,
        [] as [&(&str, &str); 0],
        "each rule needs a name in `About`, and a run above"
    );
}

#[test]
fn a_move_or_a_key_that_the_detector_lacks_is_refused_by_name() {
    let mut run = Story::new(HEARTBEATS);
    for mv in
        ["probe A B", "sync A->B", "tell A B suspect 0", "rounds random", "leave B", "join B via A"]
    {
        run.refuses(mv, &format!("“all-to-all” has no move “{}”", mv.split(' ').next().unwrap()));
    }
    run.play("crash B").refuses("restart B as 1", "has no move “restart … as”");
    let refusal = |keys| open(keys).map(drop).unwrap_err();
    assert_eq!(refusal("setup.fail_after = 3"), "fail_after: the detector “swim” has no such key");
    assert!(
        refusal("setup = { detector = 'all-to-all', helpers = 2 }")
            .starts_with("helpers: the detector")
    );
}

#[test]
fn two_detectors_run_side_by_side_and_the_view_draws_both() {
    let lesson = "setup.rounds = 'shuffled'\n[[side]]\n[[side]]\nsetup.detector = 'all-to-all'
        [[step]]\ndo = ['crash B', 'until 60']\nexpect = 'A sees B confirmed'";
    let mut session = open(lesson).unwrap();
    session.finish();
    let view = View::of(&session, ViewOptions::default());
    assert!(view.difference.is_some());
    let [swim, heartbeats] = &view.sides[..] else { panic!() };
    assert_eq!([swim.protocol, heartbeats.protocol], ["SWIM 2002", "all-to-all"]);
    assert!(heartbeats.lanes.arrows.iter().all(|arrow| arrow.kind == "heartbeat"));
    assert!(heartbeats.lanes.flags.iter().any(|flag| flag.label == "check on C"));
    assert_eq!(heartbeats.why[0].rule, Some("remove-silent"));
}

#[test]
fn the_explorer_finds_how_many_lost_heartbeats_remove_a_healthy_node() {
    let session = open("setup = { detector = 'all-to-all', nodes = 2, fail_after = 20 }").unwrap();
    let removable = |drops| {
        let question =
            SearchQuestion::typed(Mode::Ever, "A sees B confirmed", session.names()).unwrap();
        let bounds = Bounds { until: 30, drops, ..Bounds::default() };
        let mut search =
            Search::of(&session, 0, bounds, vec![question], Limits::default()).unwrap();
        assert!(search.finish().complete);
        assert_eq!(search.questions().len(), 4, "none asks about rounds");
        search.answer(search.questions().len() - 1).yes
    };
    assert_eq!([1, 2].map(removable), [Some(false), Some(true)]);
}

#[test]
fn the_lab_measures_the_load_of_heartbeats_and_refuses_what_does_not_fit() {
    let plan = |experiment, nodes| {
        let values = [("detector", "all-to-all"), ("nodes", nodes), ("trials", "1")];
        Plan::new(experiment, &values).map_err(|problem| problem.say(Lang::En))
    };
    let load = plan(Experiment::Load, "20").unwrap();
    let report = load.report(&load.run(0..1), Lang::En);
    assert_eq!((report.measured, report.theory), (Some(19.0), Some(19.0)));

    let cluster = plan(Experiment::Cluster, "20").unwrap();
    let report = cluster.report(&cluster.run(0..1), Lang::En);
    let removed_by = report.figures.iter().find(|it| it.name == "crashed_removed_by");
    assert_eq!(removed_by.unwrap().measured, Some(19.0));

    assert!(plan(Experiment::Cluster, "100000").map(drop).unwrap_err().starts_with("nodes:"));
    assert!(plan(Experiment::Gap, "5").map(drop).unwrap_err().starts_with("detector:"));
}
