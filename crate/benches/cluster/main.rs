//! The cluster workload beside the foca crate, and at scale. One thread each.
//!
//! `cargo bench --bench cluster [-- FILTER]` runs the rows whose names contain the filter.

mod peer;

use std::time::Instant;
use swimscope::lab::{Experiment, Plan};
use swimscope::wording::Lang;

const CRASH_AFTER: i64 = 20;
/// Nodes, periods, and the floor and the goal against foca.
const RACES: [(u32, i64, u32, u32); 3] =
    [(100, 5000, 2, 3), (1000, 200, 5, 10), (4000, 200, 15, 50)];
/// Long enough for a million nodes to remove the crashed one.
const SCALE_PERIODS: i64 = 70;

#[derive(Clone, Copy, Default)]
struct Outcome {
    seconds: f64,
    packets: u64,
    crashed_removed_by: u32,
    false_removals: u64,
}

/// Seconds that this thread has spent on a core, where the system tells.
fn cpu_seconds() -> Option<f64> {
    // The count is brought up to date when the thread gives way.
    std::thread::yield_now();
    let stat = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(stat.split(' ').next()?.parse::<f64>().ok()? / 1e9)
}

/// The most memory that the process has held, in MiB, where the system tells.
fn peak_mib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

/// The work's result, and its CPU time, or else its time by the clock.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let (clock, before) = (Instant::now(), cpu_seconds());
    let result = work();
    let cpu = cpu_seconds().zip(before).map(|(after, before)| after - before);
    (result, cpu.unwrap_or(clock.elapsed().as_secs_f64()))
}

/// The `cluster` experiment, whose defaults are the workload.
fn workload(nodes: u32, periods: i64, loss: f64) -> Plan {
    let [nodes, periods, loss] = [nodes.to_string(), periods.to_string(), loss.to_string()];
    let values = [("nodes", &*nodes), ("periods", &*periods), ("loss", &*loss)];
    Plan::new(Experiment::Cluster, &values).expect("the workload is valid")
}

fn ours(plan: &Plan) -> Outcome {
    let (tally, seconds) = timed(|| plan.run(0..1));
    let report = plan.report(&tally, Lang::En);
    assert_eq!(report.stopped, None);
    let count = |name| {
        let figure = report.figures.iter().find(|figure| figure.name == name);
        figure.and_then(|figure| figure.measured).expect("a count") as u64
    };
    Outcome {
        seconds,
        packets: count("packets"),
        crashed_removed_by: count("crashed_removed_by") as u32,
        false_removals: count("false_removals"),
    }
}

/// The quickest of several runs, each of which must remove the crashed node everywhere.
fn best(runs: u32, nodes: u32, run: impl Fn() -> Outcome) -> Outcome {
    let outcomes = (0..runs).map(|_| run()).inspect(|outcome| {
        assert_eq!(
            outcome.crashed_removed_by,
            nodes - 1,
            "survivors that removed the crashed node"
        );
    });
    outcomes.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("at least one run")
}

fn race(name: &str, plan: &Plan, periods: i64, floor: u32, goal: u32) {
    let nodes = plan.setup().size;
    let runs = if nodes > 1000 { 1 } else { 3 };
    let foca = best(runs, nodes, || peer::run(plan.setup(), periods));
    let ours = best(runs, nodes, || ours(plan));
    let rate = |outcome: Outcome| f64::from(nodes) * periods as f64 / outcome.seconds / 1e3;
    println!(
        "{name:<16} {:>6.0} k node-periods/s, foca {:>5.0} k: {:>5.1}× (floor {floor}×, goal {goal}×); \
         packets {} and {}; false removals {} and {}",
        rate(ours),
        rate(foca),
        foca.seconds / ours.seconds,
        ours.packets,
        foca.packets,
        ours.false_removals,
        foca.false_removals,
    );
    assert!(ours.packets.abs_diff(foca.packets) * 100 <= foca.packets * 3, "packets differ by 3%");
}

fn nanoseconds_per_node_period(nodes: u32, runs: u32) -> f64 {
    let outcome = best(runs, nodes, || ours(&workload(nodes, SCALE_PERIODS, 0.0)));
    outcome.seconds * 1e9 / f64::from(nodes) / SCALE_PERIODS as f64
}

fn main() {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    // First, so that the process's peak is this row's.
    if "memory".contains(&filter) {
        let time = nanoseconds_per_node_period(1_000_000, 1);
        let peak = peak_mib().map_or("unknown".into(), |peak| peak.to_string());
        println!(
            "{:<16} 1,000,000 nodes peak at {peak} MiB (floor 512, goal 200); {time:.0} ns a node-period",
            "memory"
        );
    }
    if "scale".contains(&filter) {
        let [small, large] = [10_000, 100_000].map(|nodes| nanoseconds_per_node_period(nodes, 3));
        println!(
            "{:<16} {large:.0} ns a node-period at 100,000 nodes, {small:.0} at 10,000: {:.2}× (floor 2×, goal 1.3×)",
            "scale",
            large / small
        );
    }
    for (nodes, periods, floor, goal) in RACES {
        for (loss, label) in [(0.0, "clean"), (0.05, "lossy")] {
            let name = format!("foca/{nodes}/{label}");
            if name.contains(&filter) {
                race(&name, &workload(nodes, periods, loss), periods, floor, goal);
            }
        }
    }
}
