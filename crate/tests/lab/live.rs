//! The live cluster: its plot, and its cuts.

use crate::plan;
use swimscope::lab::Cluster;
use swimscope::model::NodeId;
use swimscope::wording::Lang;

fn reach(cluster: &mut Cluster, period: i64) {
    cluster.advance(period * 1000, &mut { u64::MAX }).unwrap();
}

#[test]
fn a_node_that_is_watched_late_has_its_whole_plot() {
    let flawed = "flaws=tombstone-leaves-with-budget retransmits=3";
    for setup in ["nodes=600 loss=0.05", &format!("nodes=20 loss=0.3 {flawed}")] {
        let plan = plan(&format!("cluster {setup} crash_after=3 suspicion_timeout=4000"));
        let (mut cluster, mut truth) = (Cluster::new(&plan), Vec::new());
        for period in 0..25 {
            reach(&mut cluster, period);
            if period == 9 {
                cluster.crash(NodeId(5));
            }
            truth.push(Vec::from_iter((0..20).map(|node| cluster.beliefs(NodeId(node)))));
        }
        reach(&mut cluster, 25);
        for node in (0..20).rev() {
            cluster.watch(&node.to_string()).unwrap();
            let report = plan.report(&cluster.measurements(), Lang::En);
            for (state, series) in report.plots[0].series.iter().enumerate() {
                let share = |counts: [u32; 3]| {
                    f64::from(counts[state]) / f64::from(counts.iter().sum::<u32>())
                };
                let right = Vec::from_iter(truth.iter().map(|look| share(look[node])));
                assert_eq!(Vec::from_iter(series.points.iter().map(|at| at.y)), right, "{setup}");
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
