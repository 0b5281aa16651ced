//! The explorer beside `stateright`, on the same world with the same moves, one thread each.
//!
//! Each search runs in a process of its own, which reports its CPU time and how far its peak
//! resident memory rose. Both figures come from Linux's `/proc`.

#[path = "../tests/plain/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod plain;

use plain::{Scene, Tables, check, tables};
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;
use std::sync::Arc;
use swimscope::detectors::Swim;
use swimscope::detectors::swim::Rulebook;
use swimscope::explore::{Bounds, Limits, Position, Search};
use swimscope::history::Run;
use swimscope::model::{NodeId, Rounds, State, Update};
use swimscope::sim::{Move, Setup};

const SCENES: [&str; 3] =
    ["three nodes, two periods", "four nodes, a crash", "a refutation, copies"];
const SEARCHERS: [&str; 3] = ["swimscope", "stateright bfs", "stateright dfs"];
const REPEATS: usize = 3;

fn scene(name: &str) -> Scene {
    let (a, b) = (NodeId(0), NodeId(1));
    let (size, rules, moves, [until, drops, copies, late]) = match name {
        "three nodes, two periods" => (3, Rulebook::Swim2002, vec![], [15, 1, 0, 1]),
        "four nodes, a crash" => (4, Rulebook::Swim2002, vec![Move::Crash(b)], [18, 1, 0, 1]),
        _ => {
            let rumour = Move::Tell(a, Update::new(b, State::Suspect.at(0)));
            (3, Rulebook::IncarnationFirst, vec![rumour], [13, 1, 2, 0])
        }
    };
    let detector = Swim { rules, rounds: Rounds::Shuffled, ..Swim::default() }.into();
    let setup = Setup { size, detector, ..Setup::default() };
    let mut run = Run::new(Arc::new(setup));
    moves.iter().for_each(|mv| run.play(mv).unwrap());
    let bounds = Bounds { until: until.into(), drops, copies, late };
    Scene { run, script: Vec::new(), bounds, questions: Vec::new() }
}

fn search(searcher: &str, scene: &Scene) -> (usize, BTreeSet<Tables>) {
    let found = match searcher {
        "stateright bfs" => check(scene, false, |checker| checker.spawn_bfs()),
        "stateright dfs" => check(scene, false, |checker| checker.spawn_dfs()),
        _ => {
            let start =
                Position::new(&scene.run, scene.run.tip().substep, scene.bounds, Vec::new())
                    .unwrap();
            let mut search = Search::new(start, Vec::new(), Limits::default()).unwrap();
            let progress = search.finish();
            assert!(progress.complete);
            let outcomes = search.outcomes().iter().map(|&witness| search.outcome(witness));
            let outcomes = outcomes.map(|it| tables(scene.world(), |a, b| it.record(a, b)));
            return (progress.states as usize, outcomes.collect());
        }
    };
    (found.states, found.outcomes.into_keys().collect())
}

/// The number at this place after a label in one of the process's own files.
fn own(file: &str, label: &str, place: usize) -> u64 {
    let text = std::fs::read_to_string(format!("/proc/self/{file}")).expect("this needs Linux");
    let after = text.rsplit(label).next().unwrap();
    after.split_whitespace().nth(place).unwrap().parse().unwrap()
}

/// Prints states, outcomes, their hash, microseconds of CPU and kibibytes.
fn measure(searcher: &str, name: &str) {
    let cpu = || (own("stat", ")", 11) + own("stat", ")", 12)) * 10_000;
    let scene = scene(name);
    search(searcher, &Scene { bounds: Bounds { until: 1, ..Bounds::default() }, ..scene.clone() });
    let (resident, start) = (own("status", "VmRSS:", 0), cpu());
    let (states, outcomes) = search(searcher, &scene);
    let kibibytes = own("status", "VmHWM:", 0) - resident;
    // The kernel counts in hundredths of a second, so a quick search is repeated.
    let mut runs = 1;
    while cpu() - start < 500_000 {
        search(searcher, &scene);
        runs += 1;
    }
    let micros = (cpu() - start) / runs;
    let mut hasher = DefaultHasher::new();
    outcomes.hash(&mut hasher);
    println!("{states} {} {} {micros} {kibibytes}", outcomes.len(), hasher.finish());
}

fn quickest(searcher: &str, scene: &str) -> [u64; 5] {
    let run = |_| {
        let mut child = Command::new(std::env::current_exe().unwrap());
        let output = child.args(["--measure", searcher, scene]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout).unwrap();
        let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        <[u64; 5]>::try_from(numbers).unwrap()
    };
    (0..REPEATS).map(run).min_by_key(|[.., micros, _]| *micros).unwrap()
}

fn main() {
    if let [_, flag, searcher, scene] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--measure"
    {
        return measure(searcher, scene);
    }
    println!("| Scene | Searcher | States | Outcomes | CPU ms | Peak KiB | Time | Memory |");
    println!("|---|---|---|---|---|---|---|---|");
    for scene in SCENES {
        let rows = SEARCHERS.map(|searcher| quickest(searcher, scene));
        let [_, _, our_hash, our_micros, our_memory] = rows[0];
        for (searcher, [states, outcomes, hash, micros, memory]) in SEARCHERS.iter().zip(rows) {
            assert_eq!(hash, our_hash, "{searcher} finds other outcomes in: {scene}");
            let (millis, time) = (micros as f64 / 1e3, micros as f64 / our_micros as f64);
            let space = memory as f64 / our_memory as f64;
            println!(
                "| {scene} | {searcher} | {states} | {outcomes} | {millis:.1} | {memory} \
                 | {time:.1}× | {space:.1}× |"
            );
        }
    }
}
