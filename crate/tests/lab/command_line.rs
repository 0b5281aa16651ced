//! `swimscope lab`

use crate::command;
use serde_json::Value;

fn lab(call: &str) -> (i32, String, String) {
    command::call(".", ["lab"].into_iter().chain(call.split(' ')))
}

fn json(call: &str) -> Value {
    serde_json::from_str(&lab(&format!("{call} --json")).1).unwrap()
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for call in ["detection --trials 1500", "false-removal --trials 30 --sweep-every 15"] {
        let [one, three, eight] = [1, 3, 8].map(|n| json(&format!("{call} --threads {n}")));
        assert!(one["measured"].is_f64());
        assert_eq!(one, three);
        assert_eq!(one, eight);
    }
}

#[test]
fn json_has_the_measurement_its_interval_and_the_theory() {
    let report = json("false-suspicion --loss 0.1 --helpers 1 --trials 500 --seed 2");
    let numbers = [&report["ci95"][0], &report["measured"], &report["ci95"][1]];
    assert!(numbers.map(|it| it.as_f64().unwrap()).is_sorted());
    assert!((report["theory"].as_f64().unwrap() - 0.0653).abs() < 1e-4);

    let cluster = json("cluster --nodes 100 --periods 70");
    assert_eq!(
        (&cluster["crashed_removed_by"], &cluster["false_removals"]),
        (&99.into(), &0.into())
    );
    assert!(cluster["packets"].is_u64());
}

#[test]
fn prose_and_csv_tell_the_same_result() {
    let (_, prose, _) = lab("load --trials 3");
    assert!(prose.contains("(3 trials)") && prose.contains("period: 2; theory 2\n"), "{prose}");
    assert!(lab("load --trials 3 --lang zh").1.contains("理论值 2\n"));
    let (_, csv, _) = lab("load --trials 3 --csv");
    assert!(csv.starts_with(
        "plot,series,kind,x,y,ci95_low,ci95_high\n,packets_per_period,measured,,2,2,2\n"
    ));
    assert!(csv.contains("\nload-by-size,heartbeats,theory,64,63,,\n"));
}

#[test]
fn compare_prints_each_detector_under_its_name() {
    let (_, prose, _) = lab("compare --nodes 8 --trials 2 --period-ms 500");
    assert!(prose.contains("\nring\n  Packets per node and period: 1; theory 1\n"), "{prose}");
    assert!(prose.contains("Bytes are a model") && prose.contains("500 ms"), "{prose}");
    let report = json("compare --nodes 8 --trials 2 --period-ms 500 --sweep-every 0");
    assert_eq!(report["all_to_all_bytes_per_second"], 2 * 7 * 40);
}

#[test]
fn a_wrong_call_names_its_fault() {
    for (call, fault) in [
        ("detecton", "detection"),
        ("detection --nodes 1", "nodes"),
        ("detection --loss -1", "loss"),
        ("detection --passes 3", "passes"),
        ("detection --threads 0", "threads"),
    ] {
        let (status, output, errors) = lab(call);
        assert_eq!((status, output.as_str()), (2, ""), "{call}");
        assert!(errors.contains(fault), "{errors}");
    }
}

#[test]
fn a_run_that_stops_early_prints_what_it_has() {
    let (status, output, errors) = lab("cluster --nodes 20000 --loss 0.4 --memory 16 --json");
    assert_eq!(status, 1);
    assert!(errors.contains("16 MiB") && output.contains("\"packets\""));
    let (status, output, errors) = lab("detection --seconds 0");
    assert_eq!(status, 0);
    assert!(errors.contains("Stopped early") && output.contains("(0 trials)"));
}

#[test]
fn the_unusual_trial_is_a_lesson_file_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let swimscope = |call: &str| command::call(&folder, call.split(' '));
    assert_eq!(swimscope("lab detection --trials 200 --unusual slowest.toml").0, 0);
    let (status, story, _) = swimscope("run slowest.toml");
    assert!(status == 0 && story.contains("Only now does a round on it fail"), "{story}");

    assert_eq!(swimscope("lab gap --trials 2 --unusual slowest.toml").0, 2);
    assert_eq!(swimscope("run slowest.toml").1, story);

    let (status, _, errors) = swimscope("lab load --trials 1 --unusual none.toml");
    assert!(status == 1 && errors.contains("no trial stood out"));
}
