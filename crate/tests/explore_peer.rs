//! The explorer against `stateright` on seeded random scenes.

mod plain;

use plain::{Scene, check, tables};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use swimscope::detectors::swim::{Flaw, Rulebook};
use swimscope::detectors::{AllToAll, Gossip, Ring, Swim};
use swimscope::explore::{
    Bounds, Limits, Mode, Position, RunOutcome, Search, SearchQuestion, Trouble,
};
use swimscope::history::Run;
use swimscope::keyword::Keyword;
use swimscope::model::settings::PerNode;
use swimscope::model::{NodeId, NodeNames, Rounds, State, Tick, Update};
use swimscope::sim::{Link, Move, PacketRef, Setup, Status, World};
use swimscope::wording::Lang;

fn any<T: Keyword>(rng: &mut Rng) -> T {
    T::ALL[rng.random_range(0..T::ALL.len())]
}

fn link(rng: &mut Rng, size: u32) -> Link {
    let from = rng.random_range(0..size);
    Link { from: NodeId(from), to: NodeId((from + rng.random_range(1..size)) % size) }
}

fn random_setup(rng: &mut Rng) -> Setup {
    let rules: Rulebook = any(rng);
    let flaws = Flaw::ALL.iter().copied().filter(|flaw| flaw.fits(rules) && rng.random_bool(0.15));
    let flaws = flaws.collect();
    let (size, period) = (rng.random_range(2..=4), rng.random_range(3..=5));
    let swim = Swim {
        flaws,
        rules,
        ping_timeout: rng.random_range(1..=2),
        suspicion_timeout: rng.random_range(0..=4),
        piggyback_limit: rng.random_range(1..=3),
        retransmits: rng.random_range(1..=3),
        sync_every: rng.random_bool(0.2).then_some(2),
        tell_accuser: rng.random_bool(0.3),
        refutation_interval: rng.random_range(0..=1) * 3,
        rounds: if rng.random_bool(0.3) { any(rng) } else { Rounds::Scripted },
        forget_after: rng.random_bool(0.3).then(|| rng.random_range(0..3)),
        ..Swim::default()
    };
    let (fail_after, fanout) = (Some(rng.random_range(2..=6)), rng.random_range(1..=2));
    let detector = match rng.random_range(0..8) {
        // Four nodes have too many deadlines in one tick for a search with no reduction.
        _ if size == 4 => swim.into(),
        0 => AllToAll { fail_after }.into(),
        1 => Ring { fanout, fail_after }.into(),
        2 | 3 => Gossip { fanout, fail_after, forget_after: Some(rng.random_range(0..3)) }.into(),
        _ => swim.into(),
    };
    let mut setup = Setup {
        detector,
        size,
        period,
        seed: rng.random(),
        round_offsets: PerNode((0..size).map(|_| rng.random_range(0..4)).collect()),
        clock_offsets: PerNode((0..size).map(|_| rng.random_range(0..50)).collect()),
        latency: 1..=rng.random_range(1..=2),
        loss: if rng.random_bool(0.2) { 0.2 } else { 0.0 },
        ..Setup::default()
    };
    if setup.detector.about().commands.contains(&"join") && rng.random_bool(0.3) {
        setup.outside = [NodeId(rng.random_range(0..size))].into_iter().collect();
    }
    setup
}

/// A join by a node that is outside, if there is one, or else by the sender of this link.
fn random_join(rng: &mut Rng, world: &World, link: Link) -> Move {
    let outside = world.members().find(|&node| world.host(node).status == Status::Outside);
    let from = outside.filter(|&node| node != link.to).unwrap_or(link.from);
    Move::Join(Link { from, ..link }, rng.random_range(0..2))
}

fn random_move(rng: &mut Rng, world: &World) -> Move {
    let link = link(rng, world.setup().size);
    let packet = PacketRef::Number(world.network.packets);
    let soon = world.now() + rng.random_range(0..4);
    match rng.random_range(0..23) {
        0..4 => Move::Probe(link, Default::default()),
        4..8 => {
            let record = any::<State>(rng).at(rng.random_range(0..2));
            Move::Tell(link.from, Update::new(link.to, record))
        }
        8..11 => Move::Reach(soon),
        11 => Move::Delay(packet, soon),
        12 => Move::Duplicate(packet, Some(soon)),
        13 => Move::Sync(link),
        14 => Move::Crash(link.to),
        15 => Move::Restart(link.to, 0),
        16 => Move::Pause(link.to),
        17 => Move::Resume(link.to),
        18 => Move::Cut(link),
        19 => Move::Leave(link.to),
        20 | 21 => random_join(rng, world, link),
        _ => Move::Slow(link.to, 1),
    }
}

/// Moves on nodes and links, in the order of their ticks. Most changes are undone soon after.
fn random_script(rng: &mut Rng, world: &World, count: u64) -> Vec<(Tick, Move)> {
    let mut script = Vec::new();
    for _ in 0..count {
        let link @ Link { from, to } = link(rng, world.setup().size);
        let probe = Move::Probe(link, Default::default());
        let news = Update::new(to, any::<State>(rng).at(rng.random_range(0..2)));
        let restart = Move::Restart(to, rng.random_range(0..2));
        let join = random_join(rng, world, link);
        let moves = match rng.random_range(0..18) {
            0 => vec![probe],
            1 => vec![Move::Sync(link)],
            2 => vec![Move::Tell(from, news), probe],
            3 => vec![Move::Crash(to), probe, restart],
            4 => vec![Move::Tell(from, news), Move::Sync(link), Move::Crash(to), restart],
            5 => vec![Move::Pause(to), probe, Move::Resume(to)],
            6 => vec![Move::Sync(link), Move::Pause(to), Move::Crash(to), restart],
            7 => vec![probe, Move::Cut(Link { from: to, to: from }), Move::HealAll],
            8 => vec![Move::Partition(vec![from], vec![to]), probe, Move::Heal(link)],
            9 => vec![probe, Move::Slow(from, 2), Move::Slow(from, 0)],
            10 => vec![Move::Rounds(any(rng)), Move::Rounds(Rounds::Scripted)],
            11 | 12 => vec![join],
            13 => vec![Move::Leave(to), probe],
            14 => vec![Move::Sync(Link { from: to, to: from }), Move::Leave(from), join],
            15 => vec![Move::Crash(from), join],
            16 => vec![join, Move::Crash(from), Move::Restart(from, 0)],
            _ => vec![Move::Resume(to), restart],
        };
        let mut tick = world.now() + rng.random_range(0..2);
        for mv in moves {
            script.extend(rng.random_bool(0.9).then_some((tick, mv)));
            tick += rng.random_range(0..3);
        }
    }
    script.sort_by_key(|(tick, _)| *tick);
    script
}

fn random_question(rng: &mut Rng, size: u32) -> SearchQuestion {
    let (names, count) = (NodeNames::lettered(size), rng.random_range(1..=2));
    let claim = |_| {
        let Link { from, to } = link(rng, size);
        let (node, member) = (names.name(from), names.name(to));
        let fact = match rng.random_range(0..13) {
            0 => "tables agree".into(),
            1 => "buffers empty".into(),
            2 => format!("{node} spreads {member}"),
            3 => format!("{node} probes {member} unanswered"),
            4 => format!("{node} is running"),
            5 => format!("{node} is outside"),
            6 => format!("{node} sees {member} unknown"),
            7 => format!("{node} counter {member} 1"),
            _ => format!("{node} sees {member} {}", any::<State>(rng).word()),
        };
        if rng.random_bool(0.3) { format!("not {fact}") } else { fact }
    };
    let claims: Vec<String> = (0..count).map(claim).collect();
    let modes = [Mode::Ever, Mode::Ever, Mode::Never, Mode::Always, Mode::Finally];
    let claims: Vec<&str> = claims.iter().map(String::as_str).collect();
    SearchQuestion::read(modes[rng.random_range(0..modes.len())], &claims, &names).unwrap()
}

fn random_scene(seed: u64) -> Scene {
    let rng = &mut Rng::seed_from_u64(seed);
    let mut run = Run::new(Arc::new(random_setup(rng)));
    for _ in 0..rng.random_range(3..12) {
        _ = run.play(&random_move(rng, &run.tip().world));
    }
    let world = &run.tip().world;
    let (size, now) = (world.setup().size, world.now());
    let busy = !world.is_scripted() || world.queue().packets().count() > 2;
    let mut allow =
        |chance: f64| u32::from(rng.random_bool(if busy { chance / 3.0 } else { chance }));
    let (drops, copies, late) = (allow(0.6) + allow(0.2), allow(0.25), allow(0.5));
    let bounds =
        Bounds { until: now + rng.random_range(2..if busy { 5 } else { 8 }), drops, copies, late };
    let script = random_script(rng, world, seed % 3);
    let mut questions: Vec<_> = (0..seed % 4).map(|_| random_question(rng, size)).collect();
    if !questions.is_empty() {
        questions.extend(SearchQuestion::built_in());
        let trouble = any::<Trouble>(rng).word();
        questions.push(
            SearchQuestion::read(Mode::Avoids, &[trouble], &NodeNames::lettered(size)).unwrap(),
        );
    }
    Scene { run, script, bounds, questions }
}

fn search(scene: &Scene, states: u32) -> Search {
    let Scene { run, script, bounds, questions } = scene.clone();
    let start = Position::new(&run, run.tip().substep, bounds, questions).unwrap();
    let mut search = Search::new(start, script, Limits { states, ..Limits::default() }).unwrap();
    while !search.advance(100).is_over() {}
    search
}

/// A seed's scene. One with more states than this is shortened, as far as one tick.
fn fitting_scene(seed: u64, mut states: u32) -> (Scene, Search) {
    let mut scene = random_scene(seed);
    loop {
        let search = search(&scene, states);
        if search.progress().complete {
            return (scene, search);
        }
        match scene.bounds.until > scene.world().now() {
            true => scene.bounds.until -= 1,
            false => states *= 2,
        }
    }
}

/// Compares the two searches, and counts the outcomes.
fn compare(seed: u64, scene: &Scene, mut search: Search) -> usize {
    let (world, questions) = (scene.world(), &scene.questions);
    let expected = check(scene, true, |checker| checker.spawn_dfs());
    assert!(search.progress().states as usize <= expected.states, "seed {seed}");

    let (mut outcomes, mut words) = (BTreeMap::new(), BTreeSet::new());
    let names = NodeNames::lettered(world.setup().size);
    for witness in search.outcomes().to_vec() {
        let (outcome, route) = (search.outcome(witness), search.route(witness));
        let mut replayed = world.clone();
        route.moves.iter().for_each(|mv| replayed.play(mv, &mut ()).unwrap());
        assert_eq!(RunOutcome::of(&replayed), outcome, "seed {seed}: {route:?}");
        assert!(route.decided.is_none_or(|place| place < route.moves.len()));
        outcomes.insert(tables(world, |node, member| outcome.record(node, member)), route.cost);
        let said = |lang| outcome.details(&names).iter().map(|line| line.say(lang)).collect();
        assert!(words.insert([said(Lang::En), said(Lang::Zh)] as [Vec<_>; 2]), "seed {seed}");
    }
    assert_eq!(outcomes, expected.outcomes, "seed {seed}");

    for (place, question) in questions.iter().enumerate() {
        let mut truths = expected.truths.iter().map(|run| run[place]);
        let yes = if question.is_existential() { truths.any(|t| t) } else { truths.all(|t| t) };
        let answer = search.answer(place);
        assert_eq!(answer.yes, Some(yes), "seed {seed}: {question:?}");
        if let Some(proof) = answer.proof {
            let moves = search.route(proof).moves;
            let truths = plain::truths(scene, &moves);
            assert_eq!(truths[place], yes, "seed {seed}: {moves:?}");
        }
    }
    let solvable = expected.truths.iter().any(|run| run.iter().all(|&truth| truth));
    assert!(questions.is_empty() || search.solution().is_some() == solvable, "seed {seed}");
    outcomes.len()
}

#[test]
fn outcomes_costs_and_answers_equal_those_of_a_plain_search() {
    let seeds = std::env::var("SWIMSCOPE_SCENES").map_or(700, |count| count.parse().unwrap());
    let with_a_choice = (0..seeds)
        .map(|seed| {
            let (scene, search) = fitting_scene(seed, 400);
            compare(seed, &scene, search)
        })
        .filter(|&outcomes| outcomes > 1)
        .count();
    assert!(with_a_choice as u64 > seeds / 5, "only {with_a_choice} scenes had several outcomes");
}

/// The counts of states are pinned, so that a reduction that stops working is noticed.
#[test]
fn large_scenes_agree_too_and_keep_their_size() {
    let (a, b) = (NodeId(0), NodeId(1));
    let rumour = Move::Tell(a, Update::new(b, State::Suspect.at(0)));
    let outage = vec![
        (0, rumour.clone()),
        (1, Move::Pause(b)),
        (2, Move::Cut(Link { from: b, to: a })),
        (4, Move::Resume(b)),
        (5, Move::HealAll),
    ];
    let reboot = vec![(0, rumour), (1, Move::Crash(b)), (2, Move::Restart(b, 0))];
    let mut counts = Vec::new();
    for (until, script) in [(7, Vec::new()), (7, outage), (3, reboot)] {
        let detector = Swim { rounds: Rounds::Shuffled, ..Swim::default() }.into();
        let setup = Setup { detector, ..Setup::default() };
        let bounds = Bounds { until, drops: 1, copies: 0, late: 1 };
        let scene = Scene {
            run: Run::new(Arc::new(setup)),
            script,
            bounds,
            questions: SearchQuestion::built_in(),
        };
        let search = search(&scene, u32::MAX);
        counts.push((search.progress().states, compare(0, &scene, search)));
    }
    assert_eq!(counts, [(4656, 1), (7616, 7), (4946, 5)]);
}

/// The same, for joining, leaving and each heartbeat detector.
#[test]
fn large_scenes_of_joins_leaves_and_heartbeats_agree_and_keep_their_size() {
    let [a, b, c] = [0, 1, 2].map(NodeId);
    let join = |from, to, incarnation| Move::Join(Link { from, to }, incarnation);
    let swim = |rules| {
        Swim { rules, rounds: Rounds::Shuffled, forget_after: Some(1), ..Swim::default() }.into()
    };
    let (fanout, fail_after) = (1, Some(4));
    let gossip = || Gossip { fanout, fail_after, forget_after: Some(0) }.into();
    let mut counts = Vec::new();
    for (detector, outside, until, script) in [
        (swim(Rulebook::Swim2002), Some(c), 3, vec![(0, join(c, a, 0)), (2, Move::Leave(b))]),
        (swim(Rulebook::IncarnationFirst), None, 3, vec![(1, Move::Leave(b)), (2, join(b, a, 0))]),
        (AllToAll { fail_after }.into(), None, 4, vec![(1, Move::Crash(b))]),
        (Ring { fanout, fail_after }.into(), None, 6, vec![(1, Move::Crash(b))]),
        (gossip(), None, 6, vec![(1, Move::Crash(b))]),
        (gossip(), Some(c), 5, vec![(1, join(c, a, 0))]),
    ] {
        let outside = outside.into_iter().collect();
        let round_offsets = PerNode(vec![0, 1, 2]);
        let setup = Setup { detector, outside, period: 3, round_offsets, ..Setup::default() };
        let scene = Scene {
            run: Run::new(Arc::new(setup)),
            script,
            bounds: Bounds { until, drops: 1, copies: 0, late: 1 },
            questions: SearchQuestion::built_in(),
        };
        let search = search(&scene, u32::MAX);
        counts.push((search.progress().states, compare(0, &scene, search)));
    }
    assert_eq!(counts, [(1199, 12), (11052, 84), (1450, 8), (170, 6), (61, 3), (5611, 9)]);
}
