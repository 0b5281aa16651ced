//! What the screen is given, and what it is not.

use crate::properties::{scripts, seeded, setups};
use proptest::prelude::*;
use proptest::sample::select;
use std::cell::Cell;
use swimscope::detectors::swim::Rulebook;
use swimscope::history::Replayed;
use swimscope::keyword::Keyword;
use swimscope::model::{NodeId, State};
use swimscope::scenario::read_move;
use swimscope::session::{Session, StepSize};
use swimscope::sim::TraceEvent;
use swimscope::view::{Belief, Bench, View, ViewOptions, bench};
use swimscope::wording::Lang;

/// B, whose clock is offset in every setup of `setups`.
const B: NodeId = NodeId(1);

fn through_b(session: &Session, by_event: bool) -> View {
    let options = ViewOptions { eyes: Some(1), by_event, log: true, ..ViewOptions::default() };
    let view = View::of(session, options);
    // The page uses this only to tell whether a step is whole.
    View { events: view.events.min(1), ..view }
}

/// All that has happened at B on the present branch, and the clock at the end of each step.
fn experience(session: &Session) -> Vec<String> {
    let (run, mut lived) = (&session.branch().runs[0], Vec::new());
    let mut frame = run.frame(0);
    for step in &session.branch().steps {
        run.replay(&mut frame, step.ends[0], &mut |now, replayed| match replayed {
            Replayed::Event(event) if event.witness() == Some(B) => lived.push(match event {
                TraceEvent::Sent(it) | TraceEvent::Arrived(it) => {
                    format!("{now} {:?}", (it.from, it.to, &it.message))
                }
                _ => format!("{now} {event:?}"),
            }),
            _ => {}
        });
        lived.push(format!("step ends at {}", frame.world.now()));
    }
    lived
}

/// Plays each step's legal moves, and then lets six ticks pass.
fn played(keys: &str, steps: &[Vec<String>]) -> Session {
    let source = format!("format = 1\n[setup]\n{}", keys.replace(';', "\n"));
    let (mut trial, mut session) =
        (Session::open(&source).unwrap(), Session::open(&source).unwrap());
    for (texts, end) in steps.iter().zip((6..).step_by(6)) {
        let timeless = texts
            .iter()
            .filter(|it| !["step", "until", "reach"].iter().any(|verb| it.starts_with(verb)));
        let texts = timeless.cloned().chain([format!("until {end}")]);
        let legal = Vec::from_iter(texts.filter(|text| trial.play_text(text).is_ok()));
        let moves = legal.iter().map(|text| read_move(text, session.names()).unwrap());
        session.play(&Vec::from_iter(moves)).unwrap();
    }
    session
}

/// Setups with a node outside the group, or with heartbeats.
fn membership_setups() -> impl Strategy<Value = String> {
    let swim = (select(Rulebook::ALL), select(&["B", "D"][..]), 0..12, 0..1000);
    let swim = swim.prop_map(|(rules, node, wait, seed)| {
        format!(
            "nodes = 4; rules = '{}'; rounds = 'shuffled'; outside = '{node}'; forget_after = {wait};
             suspicion_timeout = 4; loss = 0.2; seed = {seed}; clock_offsets = {{ B = -7 }}",
            rules.word()
        )
    });
    let detectors = [
        "'all-to-all'",
        "'ring'; fanout = 2",
        "'gossip'; outside = 'B'",
        "'gossip'; outside = 'D'; forget_after = 2",
    ];
    let heartbeats =
        (select(detectors.to_vec()), 4..12, 0..1000).prop_map(|(detector, wait, seed)| {
            format!(
            "nodes = 4; detector = {detector}; period = 4; fail_after = {wait}; latency = [1, 3];
             loss = 0.2; seed = {seed}; clock_offsets = {{ B = -7 }}"
        )
        });
    prop_oneof![1 => swim, 2 => heartbeats]
}

/// Scripts in which about a third of the moves join, leave or act on heartbeats.
fn membership_scripts() -> impl Strategy<Value = Vec<String>> {
    let own =
        (0..18, Just(["A", "B", "C", "D"]).prop_shuffle()).prop_map(
            |(verb, [a, b, ..])| match verb {
                0..3 => Some(format!("join {a} via {b} as {verb}")),
                3 => Some(format!("leave {a}")),
                4 => Some(format!("drop heartbeat {a}->{b}")),
                5 => Some(format!("duplicate heartbeat {a}->{b}")),
                _ => None,
            },
        );
    (scripts(), prop::collection::vec(own, 60)).prop_map(|(script, own)| {
        script.into_iter().zip(own).map(|(usual, own)| own.unwrap_or(usual)).collect()
    })
}

#[test]
fn a_node_is_shown_the_same_in_two_runs_that_it_cannot_tell_apart() {
    check_twin_runs(setups(Rulebook::ALL), scripts);
}

#[test]
fn that_holds_with_joins_leaves_and_heartbeats_too() {
    check_twin_runs(membership_setups(), membership_scripts);
}

fn check_twin_runs<S: Strategy<Value = Vec<String>>>(
    setups: impl Strategy<Value = String>,
    scripts: fn() -> S,
) {
    let compared = Cell::new(0);
    proptest!(seeded(300), |(keys in setups, script in scripts(), noise in scripts())| {
        let steps = Vec::from_iter(script.chunks(8).map(<[_]>::to_vec));
        let mut one = played(&keys, &steps);
        // The twin has every further move that B does not notice.
        let mut noisy = steps.clone();
        let unseen = noise.iter().filter(|it| !it.starts_with("rounds") && !it.starts_with("put"));
        for (text, step) in unseen.take(12).zip((0..steps.len()).cycle()) {
            noisy[step].push(text.clone());
            if experience(&played(&keys, &noisy)) != experience(&one) {
                noisy[step].pop();
            }
        }
        let mut other = played(&keys, &noisy);
        compared.set(compared.get() + usize::from(one.frame(0) != other.frame(0)));

        for step_size in [StepSize::Step, StepSize::Event] {
            let branch = one.place().0;
            [&mut one, &mut other].into_iter().for_each(|it| it.goto(branch, 0.into()).unwrap());
            let mut path = Vec::new();
            while !one.at_end() {
                path.push(one.place().1);
                [&mut one, &mut other].into_iter().for_each(|it| _ = it.forward_as(B, step_size).unwrap());
                let view = through_b(&one, step_size == StepSize::Event);
                prop_assert_eq!(&view, &through_b(&other, step_size == StepSize::Event));
                for text in ["crash C", "leave C", "join D via A", "join B via D"] {
                    let mv = read_move(text, one.names()).unwrap();
                    prop_assert_eq!(one.allows(0, &mv, Some(B)), other.allows(0, &mv, Some(B)));
                }
                prop_assert_eq!(view.sides[0].now, view.sides[0].cards[1].as_ref().unwrap().clock);
            }
            for &moment in path.iter().rev() {
                one.back_as(B, step_size);
                prop_assert_eq!(one.place().1, moment);
            }
            one.goto(branch, other.place().1).unwrap();
        }
        [&mut one, &mut other].into_iter().for_each(|it| _ = it.forward_as(B, StepSize::Step).unwrap());
        if experience(&one).iter().rev().skip(1).eq(experience(&other).iter().rev().skip(1)) {
            prop_assert_eq!(through_b(&one, false), through_b(&other, false));
        }
    });
    assert!(compared.get() > 200, "only {} pairs differed", compared.get());
}

#[test]
fn among_64_nodes_a_node_still_has_its_own_past_and_timers() {
    let keys = "nodes = 64; rounds = 'shuffled'; suspicion_timeout = 500; loss = 0.3";
    let view = through_b(&played(keys, &vec![vec![]; 10]), false);
    let trace = &view.sides[0].lanes;
    let pending = trace.flags.iter().filter(|flag| flag.place.name.is_some()).count();
    let suspects = view.sides[0].beliefs[1].as_ref().unwrap().matches('s').count();
    assert!(suspects > 3 && pending > suspects, "{pending} timers for {suspects} suspects");
    assert_eq!(trace.since, 0);
}

#[test]
fn a_refusal_or_a_skipped_move_gives_only_a_cause_that_the_node_knows() {
    let source = "format = 1\n[[side]]\nid = 'x'\n[[side]]\n[[step]]\non.x.do = 'crash C'";
    let mut session = Session::open(source).unwrap();
    session.finish();
    session.play_text("crash C").unwrap();
    assert!(
        View::of(&session, ViewOptions::default()).sides[0].skipped[0].contains("C has crashed")
    );
    assert!(through_b(&session, false).sides[0].skipped.is_empty());

    let mut refusal = |text| {
        let mv = read_move(text, session.names()).unwrap();
        session.play_as(B, &mv).unwrap_err().say(Lang::En)
    };
    assert!(refusal("probe C A").starts_with("B cannot tell why"));
    assert!(refusal("resume B").ends_with("B is running"));
}

#[test]
fn the_bench_has_only_the_merges_of_the_node_that_looks() {
    let source = "format = 1\nview = 'bench'\n[[step]]\ndo = 'tell A C suspect 0'";
    let mut session = Session::open(source).unwrap();
    session.finish();
    assert!(View::of(&session, ViewOptions::default()).bench.is_some());
    assert_eq!(through_b(&session, false).bench, None);
}

#[test]
fn half_way_through_a_step_nothing_of_its_end_is_told() {
    let mut session = Session::open(include_str!("../../../lessons/refutation.toml")).unwrap();
    let mut halves = 0;
    while !session.at_end() {
        session.forward(StepSize::Event).unwrap();
        let view = View::of(&session, ViewOptions { by_event: true, ..ViewOptions::default() });
        assert_eq!(view.say.is_empty(), view.events > 0);
        if view.events > 0 {
            assert!(view.terms.is_empty() && view.answers.is_empty() && view.question.is_none());
            halves += 1;
        }
    }
    assert!(halves > 10);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_bench_lists_exactly_the_records_that_some_order_ends_with(
        cards in prop::collection::vec((select(State::ALL), 0..3u32), 3),
    ) {
        let names = Session::open("format = 1").unwrap().names().clone();
        let belief = |(state, incarnation)| Belief { state, incarnation };
        let trials = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].map(|order| {
            let cards = order.map(|place| belief(cards[place])).into();
            let set = Bench { observer: 0, member: 1, held: belief((State::Alive, 0)), cards };
            bench(&set, &names, Lang::En, false).unwrap().rows
        });
        for rules in 0..Rulebook::ALL.len() {
            let ends = trials.each_ref().map(|trial| trial[rules].merges[2].held);
            for trial in &trials {
                let listed = trial[rules].results.as_ref().unwrap();
                prop_assert!(ends.iter().all(|end| listed.contains(end)));
                prop_assert!(listed.iter().all(|it| ends.contains(it)));
            }
        }
    }
}
