//! The lab runs the lessons' protocol, and how its work is divided changes nothing.

use crate::{measured, plan, report};
use swimscope::keyword::Keyword;
use swimscope::lab::{Cluster, Experiment, Measurements};
use swimscope::model::{NodeId, NodeNames, State};
use swimscope::scenario::{Notation, spell_setup};
use swimscope::session::Session;
use swimscope::sim::World;
use swimscope::wording::Lang;

fn ending(lesson: &str) -> World {
    let mut session = Session::open(lesson).unwrap_or_else(|it| panic!("{}", it.say(Lang::En)));
    session.finish();
    session.frame(0).world
}

fn reach(cluster: &mut Cluster, tick: i64) {
    cluster.advance(tick, &mut { u64::MAX }).unwrap();
}

#[test]
fn the_lab_and_a_lesson_end_with_the_same_tables() {
    let setups = [
        "rules=swim2002 loss=0.2 suspicion_timeout=4000",
        "rules=incarnation-first loss=0.2 suspicion_timeout=0 tell_accuser=true sync_every=4",
        "rules=memberlist loss=0.25 suspicion_timeout=700 piggyback_limit=2 rounds=random",
        // Long latencies, and rows that are too large for a byte or are deleted.
        "latency=100,400 suspicion_timeout=2000 incarnations={C=62,D=900} rules=incarnation-first",
        "loss=0.3 suspicion_timeout=1000 retransmits=2 flaws=tombstone-leaves-with-budget",
    ];
    for (seed, setup) in setups.iter().enumerate() {
        let mut cluster = Cluster::new(&plan(&format!("cluster nodes=9 seed={seed} {setup}")));
        reach(&mut cluster, 5_500);
        cluster.slow(NodeId(3), 1500);
        reach(&mut cluster, 12_000);
        cluster.partition(1..3);
        reach(&mut cluster, 15_001);
        cluster.partition(0..0);
        cluster.crash(NodeId(8));
        cluster.leave(NodeId(6)).unwrap();
        reach(&mut cluster, 18_000);
        cluster.join(NodeId(8)).unwrap();
        reach(&mut cluster, 40_000);
        let lab = cluster.run().world();

        let keys = spell_setup(lab.setup(), &NodeNames::lettered(9), Notation::Toml);
        let keys = keys.iter().filter(|(_, value)| !value.is_empty());
        let lesson = ending(&format!(
            "format = 1\n[setup]\n{}[[step]]\ndo = ['reach 5500', 'slow D by 1500', 'reach 12000', \
             'partition B C from A D E F G H I', 'reach 15001', 'heal all', 'crash I', \
             'leave G', 'reach 18000', 'join I via A', 'reach 20000', 'crash A', 'reach 40000']",
            String::from_iter(keys.map(|(key, value)| format!("{key} = {value}\n"))),
        ));
        assert_eq!(lab.network.packets, lesson.network.packets, "{setup}");
        for node in lab.members() {
            assert_eq!(lab.host(node), lesson.host(node), "{setup}");
            for member in lab.members() {
                assert_eq!(lab.record(node, member), lesson.record(node, member), "{setup}");
            }
        }
        assert_ne!(lab.record(NodeId(4), NodeId(0)), Some(State::Alive.at(0)), "{setup}");
    }
}

#[test]
fn batches_add_up_alike_in_any_order_and_through_words() {
    for name in Experiment::words().filter(|&name| name != "cluster") {
        let plan = plan(&format!("{name} nodes=6 trials=12 seed=3"));
        let mut pieces = Measurements::default();
        for batch in [7..99, 0..1, 1..7] {
            pieces.merge(&Measurements::from_words(&plan.run(batch).to_words()));
        }
        assert_eq!(pieces, plan.run(0..12), "{name}");
        assert_eq!(pieces.trials, 12);
    }
    let with_seed = |seed| plan(&format!("detection seed={seed} sweep_every=0")).run(0..50);
    assert_ne!(with_seed(1), with_seed(2));
}

#[test]
fn slices_do_not_change_a_cluster() {
    let plan = plan("cluster nodes=300 periods=60 loss=0.05");
    let mut cluster = Cluster::new(&plan);
    while cluster.now() < cluster.end() {
        cluster.advance(cluster.now() + 137, &mut 101).unwrap();
    }
    assert_eq!(cluster.measurements(), plan.run(0..1));
}

#[test]
fn every_survivor_removes_the_crashed_node() {
    let report = report("cluster nodes=2000 periods=70");
    assert_eq!(measured(&report, "crashed_removed_by"), 1999.0);
    assert_eq!(measured(&report, "false_removals"), 0.0);
    assert!((measured(&report, "packets") / 280_000.0 - 1.0).abs() < 0.002);
}

#[test]
fn each_pixel_shows_what_its_node_believes() {
    let mut cluster = Cluster::new(&plan("cluster nodes=500 crash_after=2"));
    let paint = |cluster: &Cluster| {
        let mut pixels = [0; 2000];
        let counts =
            cluster.paint([0x0a0000, 0x0b0000, 0x0c0000, 0x0d0000, 0x0e0102, 0, 0, 0], &mut pixels);
        (counts, Vec::from(pixels.as_chunks::<4>().0))
    };
    while cluster.beliefs(NodeId(0))[1] < 200 {
        let next = cluster.now() + 100;
        reach(&mut cluster, next);
    }
    let (counts, pixels) = paint(&cluster);
    assert_eq!(pixels[0], [0x0e, 1, 2, 255]);
    for node in 1..500 {
        let state = cluster.run().world().record(NodeId(node), NodeId(0)).unwrap().state;
        assert_eq!(pixels[node as usize][0], 0x0a + state as u8);
    }
    assert!(counts[0] > 0 && counts[0] + counts[1] == 499);

    // A slow node is suspected, and refutes.
    let node = cluster.watch("7").unwrap();
    cluster.slow(node, 1000);
    reach(&mut cluster, 20_000);
    cluster.slow(node, 0);
    reach(&mut cluster, 40_000);
    assert_eq!(paint(&cluster).0, [0, 0, 0, 499, 1, 0, 0, 0]);
}

#[test]
fn an_unusual_trial_opens_as_a_lesson_that_shows_it() {
    let open = |call: &str| {
        let (plan, report) = (plan(call), report(call));
        let world = ending(&plan.lesson(report.unusual.as_ref().expect(call).trial).unwrap());
        (report, world)
    };
    let holders = |world: &World, member, state| {
        let holds = |node| world.record(node, member).is_some_and(|row| row.state == state);
        world.members().filter(|&node| holds(node)).count()
    };

    let (report, world) = open("detection trials=300 sweep_every=0");
    let slowest = crate::series(&report, "first-pick", "measured").last().unwrap().x;
    assert_eq!(world.now(), 8 * slowest as i64);
    assert!(slowest >= 4.0 && holders(&world, NodeId(0), State::Suspect) > 0);

    let (_, world) = open("false-removal trials=20 sweep_every=0");
    assert!((1..12).any(|member| holders(&world, NodeId(member), State::Confirmed) > 0));

    let (_, world) = open("spread nodes=10 trials=20 sweep_every=0");
    assert!(world.members().all(|node| world.record(node, NodeId(0)) == Some(State::Alive.at(1))));

    for detector in ["all-to-all", "ring", "gossip"] {
        let (_, world) = open(&format!("detection detector={detector} trials=20 sweep_every=0"));
        assert_eq!(holders(&world, NodeId(0), State::Confirmed), 4, "{detector}");
    }
    let (_, world) = open("spread detector=gossip nodes=10 trials=20 sweep_every=0");
    assert_eq!(holders(&world, NodeId(0), State::Alive), 10);

    for name in ["false-removal detector=all-to-all", "gap", "false-suspicion", "budget nodes=20"] {
        assert!(open(&format!("{name} trials=20 sweep_every=0")).1.now() > 0);
    }
}
