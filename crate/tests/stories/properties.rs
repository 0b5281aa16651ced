//! What holds of every run, tried on seeded random ones.

use crate::story::Story;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use std::collections::HashMap;
use swimscope::detectors::swim::variants::{incarnation_first, membership};
use swimscope::detectors::swim::{Flaw, Reason, Rulebook};
use swimscope::keyword::Keyword;
use swimscope::model::{NodeId, Record, State};
use swimscope::scenario::read_move;
use swimscope::session::{Session, StepSize};
use swimscope::sim::{Move, TraceEvent, World};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2002);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Setup keys for four nodes, with no flaw.
pub fn setups(rules: &'static [Rulebook]) -> impl Strategy<Value = String> {
    let rounds = select(&["scripted", "random", "shuffled"][..]);
    let numbers = (0..3, 0..9, 0..4, 1..4, 1..4, 0..1000);
    (select(rules), rounds, any::<bool>(), numbers).prop_map(|(rules, rounds, tell, numbers)| {
        let (k, delta, b, r, latency, seed) = numbers;
        let outside = if seed % 3 == 0 { "; outside = 'D'" } else { "" };
        format!(
            "nodes = 4; rules = '{}'; rounds = '{rounds}'; tell_accuser = {tell}; helpers = {k};
             suspicion_timeout = {delta}; piggyback_limit = {b}; retransmits = {r};
             latency = [1, {latency}]; loss = 0.2; seed = {seed}; clock_offsets = {{ B = -7 }}{outside}",
            rules.word()
        )
    })
}

/// Moves of every kind, many of them illegal where they fall.
pub fn scripts() -> impl Strategy<Value = Vec<String>> {
    let nodes = Just(["A", "B", "C", "D"]).prop_shuffle();
    let parts = (0..29, nodes, select(&["ping", "ack"][..]), select(State::ALL), 0..3usize, 0..60);
    let mv = parts.prop_map(|(verb, [a, b, c, _], kind, state, small, tick)| match verb {
        0 => format!("probe {a} {b}"),
        1 => format!("probe {a} {b} via {c}"),
        2 => format!("until {tick}"),
        3 => format!("reach {tick}"),
        4 => format!("deliver {kind} {a}->{b}"),
        5 => format!("drop {kind} {a}->{b}"),
        6 => format!("delay {kind} {a}->{b} to {tick}"),
        7 => format!("duplicate #{} to {tick}", tick / 3),
        8 => format!("fire suspicion {a} {b}"),
        9 => format!("put {kind} {a}->{b} after round-end {c}"),
        10 => format!("rounds {}", ["scripted", "random", "shuffled"][small]),
        11 => format!("crash {a}"),
        12 => format!("restart {a} as {small}"),
        13 => format!("pause {a}"),
        14 => format!("resume {a}"),
        15 => format!("cut {a}->{b}"),
        16 => format!("partition {a} from {b} {c}"),
        17 => "heal all".into(),
        18 => format!("slow {a} by {small}"),
        19 => format!("sync {a}->{b}"),
        20 | 21 => format!("tell {a} {b} {} {small} from {c}", state.word()),
        22 | 23 => format!("join {a} via {b} as {small}"),
        24 => format!("leave {a}"),
        _ => format!("step {}", 1 + tick / 6),
    });
    prop::collection::vec(mv, 0..60)
}

/// Plays a script, and shows `check` each row before and after each legal move that keeps the tables.
fn each_row(keys: &str, script: &[String], check: impl Fn([&World; 2], NodeId, NodeId)) {
    let mut run = Story::new(keys);
    for text in script {
        let (before, mv) = (run.world().clone(), read_move(text, &run.names).unwrap());
        if run.attempt(&mv).is_ok()
            && !matches!(mv, Move::Restart(..) | Move::Join(..) | Move::Leave(_))
        {
            for observer in before.members() {
                before.members().for_each(|member| check([&before, run.world()], observer, member));
            }
        }
    }
}

#[test]
fn the_merge_is_commutative_associative_and_idempotent() {
    let records = Vec::from_iter((0..4).flat_map(|i| State::ALL.iter().map(move |it| it.at(i))));
    let paper: fn(Record, Record) -> Reason = membership::precedence;
    for (rules, judge) in
        [(Rulebook::Swim2002, paper), (Rulebook::IncarnationFirst, incarnation_first::precedence)]
    {
        let merge = |held, heard| if judge(held, heard).wins() { heard } else { held };
        let value = |record: Record| match (rules, record.state) {
            (Rulebook::Swim2002, State::Confirmed | State::Left) => record.state.at(0),
            _ => record,
        };
        for &a in &records {
            assert!(!judge(a, a).wins());
            for &b in &records {
                assert_eq!(value(merge(a, b)), value(merge(b, a)));
                for &c in &records {
                    assert_eq!(value(merge(merge(a, b), c)), value(merge(a, merge(b, c))));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn under_swim2002_a_removal_is_final(keys in setups(&[Rulebook::Swim2002]), script in scripts()) {
        each_row(&keys, &script, |worlds, observer, member| {
            let [Some(before), after] = worlds.map(|world| world.record(observer, member)) else { return };
            let left = before.state == State::Confirmed && after.unwrap().state == State::Left;
            assert!(!before.state.is_removed() || after == Some(before) || left);
        });
    }

    #[test]
    fn a_repeat_never_moves_a_deadline(
        keys in setups(&[Rulebook::Swim2002, Rulebook::IncarnationFirst]),
        script in scripts(),
    ) {
        each_row(&keys, &script, |worlds, observer, member| {
            let [before, after] = worlds.map(|world| {
                let deadline = world.host(observer).node.deadline(member).map(|it| it.at);
                (world.record(observer, member), deadline)
            });
            assert_eq!(after.0.is_some_and(|it| it.state == State::Suspect), after.1.is_some());
            assert!(after.0 != before.0 || after.1 == before.1);
        });
    }

    #[test]
    fn with_no_copies_a_round_costs_at_most_2_and_4k(keys in setups(Rulebook::ALL), script in scripts()) {
        let mut run = Story::new(&format!("{keys}; lifeguard = false"));
        for text in script.iter().filter(|text| !text.starts_with("duplicate")) {
            _ = run.attempt(&read_move(text, &run.names).unwrap());
        }
        let probes = run.history(|_, note| match note {
            TraceEvent::Sent(packet) => packet.message.payload.probe(),
            _ => None,
        });
        let mut costs = HashMap::new();
        probes.into_iter().for_each(|probe| *costs.entry(probe).or_insert(0) += 1);
        let most = 2 + 4 * run.swim().helpers;
        prop_assert!(costs.values().all(|&cost| cost <= most), "{costs:?}");
    }

    /// `attempt` checks the Why lines, the replay, and that a refused move leaves no trace.
    #[test]
    fn under_any_flaws_every_event_is_explained_and_every_move_reads_back(
        keys in setups(Rulebook::ALL),
        flaws in subsequence(Flaw::ALL, 0..4),
        script in scripts(),
    ) {
        let rules = Story::new(&keys).swim().rules;
        let flaws = Vec::from_iter(flaws.iter().filter(|it| it.fits(rules)).map(|it| it.word()));
        let mut run = Story::new(&format!("{keys}; flaws = {flaws:?}"));
        for text in script {
            let mv = read_move(&text, &run.names).unwrap();
            prop_assert_eq!(read_move(&run.names.spell(&mv), &run.names), Ok(mv.clone()));
            _ = run.attempt(&mv);
        }
    }

    #[test]
    fn undo_then_redo_changes_nothing_and_nor_does_saving(
        keys in setups(Rulebook::ALL),
        script in scripts(),
        step_size in select(&[StepSize::Step, StepSize::Event][..]),
    ) {
        let source = format!("format = 1\n[setup]\n{}", keys.replace(';', "\n"));
        let mut session = Session::open(&source).unwrap();
        let mut steps = vec![session.frame(0)];
        for text in script {
            if session.play_text(&text).is_ok() {
                steps.push(session.frame(0));
            }
        }
        let (line, end) = session.place();
        let mut undone = Vec::new();
        while session.place().1 != 0.into() {
            let moment = session.place().1;
            prop_assert!(moment.events > 0 || session.frame(0) == steps[moment.step]);
            undone.push(session.frame(0));
            session.back(step_size);
        }
        session.goto(line, 0.into()).unwrap();
        for frame in undone.into_iter().rev() {
            prop_assert_eq!(session.forward(step_size), Ok(true));
            prop_assert_eq!(session.frame(0), frame);
        }
        prop_assert_eq!(session.place(), (line, end));

        let mut reopened = Session::open(&session.save(false).unwrap()).unwrap();
        reopened.finish();
        prop_assert_eq!(reopened.frame(0).world, session.frame(0).world);
    }
}
