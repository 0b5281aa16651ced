//! What the lab refuses, and where it stops.

use crate::{measured, plan, report, try_plan};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use swimscope::keyword::Keyword;
use swimscope::lab::{Cluster, Experiment, Measurements, Scale, StopReason};
use swimscope::wording::Lang;

#[test]
fn a_value_out_of_range_is_refused_by_name() {
    for (call, key, cause) in [
        ("detection nodes=1", "nodes", "from 2 to 1000000"),
        ("cluster nodes=1000001", "nodes", "from 2 to 1000000"),
        ("gap nodes=many", "nodes", "“many”"),
        ("load trials=0", "trials", "from 1"),
        ("spread trials=-5", "trials", "“-5”"),
        ("false-suspicion loss=1.5", "loss", "between 0 and 1"),
        ("false-suspicion loss=nan", "loss", ""),
        ("load helpers=65", "helpers", "at most 64"),
        ("spread period=2", "period", ""),
        ("spread period=100001", "period", "at most 100000"),
        ("detection rounds=scripted", "rounds", "random or shuffled"),
        ("false-removal nodes=4 slow=3", "slow", "at most 2"),
        ("budget retransmits=0", "retransmits", ""),
        ("cluster rules=swim2003", "rules", "swim2002"),
        ("load detector=all-to-all nodes=1025", "nodes", "to 1024, the lab’s range for all-to-all"),
        ("cluster detector=gossip nodes=1025", "nodes", "to 1024, the lab’s range for gossip"),
        ("detection detector=ring nodes=10001", "nodes", "to 10000, the lab’s range for ring"),
        ("compare nodes=1025", "nodes", "to 1024"),
        ("compare nodes=1024 memory=16", "nodes", "allows 16 MiB"),
        ("compare fanout=17", "fanout", "at most 16"),
        ("compare detector=ring", "detector", "every detector"),
        ("gap detector=ring", "detector", "ring does not have; it takes swim"),
        ("spread detector=all-to-all", "detector", "it takes swim, gossip"),
        ("load detector=ring helpers=2", "helpers", "ring"),
        ("load fanout=2", "fanout", "swim"),
        ("cluster nodes=5 outside=4", "outside", "at most 3"),
        ("cluster detector=ring outside=1", "outside", "cannot join"),
        ("cluster nodes=1000000 memory=64", "nodes", "allows 64 MiB"),
    ] {
        let problem = try_plan(call).err().unwrap_or_else(|| panic!("{call} was taken"));
        assert_eq!(problem.key, Some(key), "{call}");
        assert!(problem.say(Lang::En).contains(cause), "{}", problem.say(Lang::En));
        assert!(problem.say(Lang::Zh).contains(key));
    }
    let unknown = try_plan("detection node=5").err().unwrap().say(Lang::En);
    assert!(unknown.contains("“node”") && unknown.contains("nodes"), "{unknown}");
}

#[test]
fn a_cluster_refuses_nodes_that_it_lacks() {
    let mut cluster = Cluster::new(&plan("cluster nodes=10"));
    assert_eq!(cluster.watch("10").unwrap_err().key, Some("node"));
}

#[test]
fn a_run_stops_at_its_memory_limit_with_its_results() {
    for harm in ["loss=0.4", "sync_every=1", "latency=1000000"] {
        let report = report(&format!("cluster nodes=20000 memory=16 {harm}"));
        assert!(report.stopped.as_ref().is_some_and(|cause| cause.contains("16 MiB")), "{harm}");
        assert!(measured(&report, "packets") > 0.0 && measured(&report, "periods") < 200.0);
    }
    let measurements = plan("false-suspicion nodes=5000 loss=0.5 memory=2").run(0..9);
    assert_eq!((measurements.trials, measurements.stopped), (0, Some(StopReason::Memory)));
    assert_eq!(Measurements::from_words(&measurements.to_words()), measurements);
}

#[test]
fn news_that_stays_with_a_few_nodes_takes_little_memory() {
    let measurements = plan("false-suspicion nodes=50000 memory=32 sweep_every=0").run(0..1);
    assert_eq!((measurements.trials, measurements.stopped), (1, None));
}

#[test]
fn a_trial_stops_when_its_time_is_up_and_is_otherwise_unchanged() {
    let free = plan("load nodes=100 periods=10 sweep_every=0");
    let with_looks = |most: u32| {
        let (mut plan, looks) = (free.clone(), AtomicU32::new(0));
        plan.stop_when(move || looks.fetch_add(1, Relaxed) >= most);
        Measurements::from_words(&plan.run(0..2).to_words())
    };
    assert_eq!(with_looks(u32::MAX), free.run(0..2));
    assert_eq!(with_looks(10).trials, 0);
    assert!(free.report(&with_looks(10), Lang::En).stopped.unwrap().contains("no workers"));
}

#[test]
fn large_runs_get_few_threads() {
    let threads = |call| plan(call).threads_within(1 << 30);
    assert!(threads("detection") > 64 && threads("spread nodes=10000") > 64);
    assert_eq!(threads("spread nodes=10000 loss=0.1"), 2);
    assert_eq!(threads("spread nodes=1000000 loss=0.1 memory=2048"), 1);
}

/// Missing words panic in a test build.
#[test]
fn every_control_works_at_its_ends_in_both_languages() {
    let with_detectors = |it: &Experiment| {
        let others = it.detectors().into_iter().skip(1).map(|name| format!(" detector={name}"));
        Vec::from_iter(others.chain([String::new()]).map(|choice| format!("{}{choice}", it.word())))
    };
    for experiment in Experiment::ALL.iter().flat_map(with_detectors) {
        let parameters = plan(&experiment).describe(Lang::Zh).parameters;
        let small = parameters
            .iter()
            .filter(|it| matches!(it.name, "nodes" | "periods" | "passes" | "window"));
        let small = String::from_iter(small.map(|it| format!(" {}={}", it.name, it.least)));
        for parameter in parameters.iter().filter(|it| it.name != "trials") {
            let ends = match parameter.scale {
                Scale::Choice => Vec::from_iter(parameter.choices.iter().map(|it| it.to_string())),
                _ if small.contains(parameter.name)
                    || matches!(parameter.name, "slow" | "outside") =>
                {
                    vec![]
                }
                _ => vec![parameter.least.to_string(), parameter.most.to_string()],
            };
            for value in ends {
                let plan = plan(&format!("{experiment}{small} {}={value}", parameter.name));
                for (measurements, lang) in
                    [(Measurements::default(), Lang::En), (plan.run(0..2), Lang::Zh)]
                {
                    let csv = plan.report(&measurements, lang).csv();
                    assert!(!csv.contains("NaN") && !csv.contains("inf,"), "{csv}");
                }
            }
        }
    }
}
