//! The live cluster: its plot, its cuts, and its joins and leaves.

use crate::plan;
use swimscope::lab::Cluster;
use swimscope::model::NodeId;
use swimscope::wording::{Lang, Phrase};

fn reach(cluster: &mut Cluster, period: i64) {
    cluster.advance(period * 1000, &mut { u64::MAX }).unwrap();
}

#[test]
fn a_node_that_is_watched_late_has_its_whole_plot() {
    let flawed = "flaws=tombstone-leaves-with-budget retransmits=3";
    for setup in [
        "nodes=600 loss=0.05",
        &format!("nodes=20 loss=0.3 {flawed}"),
        "nodes=20 loss=0.2 forget_after=3000",
    ] {
        let plan = plan(&format!("cluster {setup} outside=2 crash_after=3 suspicion_timeout=4000"));
        let (mut cluster, mut truth) = (Cluster::new(&plan), Vec::new());
        for period in 0..25 {
            reach(&mut cluster, period);
            match period {
                6 => _ = cluster.add_node().unwrap(),
                9 => cluster.crash(NodeId(5)),
                11 => cluster.leave(NodeId(7)).unwrap(),
                15 => [5, 7].into_iter().for_each(|node| cluster.join(NodeId(node)).unwrap()),
                _ => {}
            }
            truth.push(Vec::from_iter((0..20).map(|node| cluster.beliefs(NodeId(node)))));
        }
        reach(&mut cluster, 25);
        for node in (0..20).rev() {
            cluster.watch(&node.to_string()).unwrap();
            let report = plan.report(&cluster.measurements(), Lang::En);
            for (state, name) in
                ["alive", "suspect", "confirmed", "left", "unknown"].into_iter().enumerate()
            {
                let share = |counts: [u32; 5]| {
                    f64::from(counts[state]) / f64::from(counts.iter().sum::<u32>())
                };
                let right = Vec::from_iter(truth.iter().map(|look| share(look[node])));
                let series = report.plots[0].series.iter().find(|it| it.name == name);
                let plotted =
                    series.map_or(vec![0.0; 25], |it| it.points.iter().map(|at| at.y).collect());
                assert_eq!(plotted, right, "{setup}: {name} of {node}");
            }
        }
    }
}

/// The cut is sized by the memory for each node, so these are small likenesses of larger clusters.
#[test]
fn a_cut_at_any_node_and_its_mending_fit_half_the_memory() {
    for (nodes, memory, node, cut) in
        [(3125, 16, 1600, 1600..1601), (1000, 16, 999, 995..1000), (256, 8, 127, 0..128)]
    {
        let mut planned = Cluster::new(&plan(&format!("cluster nodes={nodes} memory={memory}")));
        planned.watch(&node.to_string()).unwrap();
        assert_eq!(planned.cuttable(), cut);

        let mut cluster =
            Cluster::new(&plan(&format!("cluster nodes={nodes} memory={}", memory / 2)));
        reach(&mut cluster, 5);
        cluster.partition(cut.clone());
        reach(&mut cluster, 65);
        assert!(cluster.beliefs(NodeId(node))[2] >= nodes - 1 - cut.len() as u32);
        cluster.partition(0..0);
        reach(&mut cluster, 120);
    }
}

#[test]
fn everyone_learns_of_a_join_and_of_a_leave() {
    let mut cluster = Cluster::new(&plan("cluster nodes=400 outside=2 crash_after=1000"));
    let colours = |cluster: &Cluster| cluster.paint([0; 8], &mut [0; 1600]);
    reach(&mut cluster, 2);
    assert_eq!(cluster.add_node(), Ok(NodeId(398)));
    assert_eq!(colours(&cluster), [1, 0, 0, 0, 0, 0, 398, 1]);
    reach(&mut cluster, 20);
    assert_eq!(colours(&cluster), [399, 0, 0, 0, 0, 0, 0, 1]);

    // The newcomer has no row for anyone until its introducer answers.
    cluster.add_node().unwrap();
    assert_eq!(cluster.beliefs(NodeId(3)), [399, 0, 0, 0, 1]);
    reach(&mut cluster, 40);
    let node = cluster.watch("3").unwrap();
    cluster.leave(node).unwrap();
    reach(&mut cluster, 55);
    assert_eq!(colours(&cluster), [0, 0, 0, 0, 0, 399, 0, 1]);
}

#[test]
fn a_join_or_a_leave_that_does_not_fit_is_refused() {
    let cause = |result: Result<(), Phrase>| result.unwrap_err().say(Lang::En);
    let mut cluster = Cluster::new(&plan("cluster nodes=2"));
    assert!(cause(cluster.add_node().map(drop)).contains("no spare node"));
    assert!(cause(cluster.join(NodeId(1))).contains("already"));
    cluster.leave(NodeId(1)).unwrap();
    assert!(cause(cluster.leave(NodeId(1))).contains("not running"));
    cluster.crash(NodeId(0));
    assert!(cause(cluster.join(NodeId(1))).contains("no running node"));
    reach(&mut cluster, 30);

    let mut ring = Cluster::new(&plan("cluster detector=ring"));
    assert!(cause(ring.leave(NodeId(1))).contains("under ring"));
    ring.crash(NodeId(1));
    assert!(cause(ring.join(NodeId(1))).contains("under ring"));
}
