//! `swimscope run` and `swimscope check`, on the examples and on bad files.

use serde_json::{Value, json};
use std::fs;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

fn swimscope(args: &[&str]) -> (i32, String, String) {
    crate::command::call(EXAMPLES, args)
}

fn steps(file: &str) -> Vec<Value> {
    let (status, out, errors) = swimscope(&["run", file, "--json"]);
    assert_eq!((status, errors.as_str()), (0, ""));
    serde_json::from_str::<Value>(&out).unwrap()["steps"].as_array().unwrap().clone()
}

#[test]
fn every_example_checks_and_has_a_snapshot_for_each_step() {
    let names = fs::read_dir(EXAMPLES).unwrap().map(|file| file.unwrap().file_name());
    let names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
    assert!(names.len() >= 7);
    for name in names.iter().filter(|name| name.ends_with(".toml")) {
        assert_eq!(swimscope(&["check", name]), (0, format!("{name}: ok\n"), String::new()));
        let source = fs::read_to_string(format!("{EXAMPLES}/{name}")).unwrap();
        assert_eq!(steps(name).len(), source.matches("[[step]]").count(), "{name}");
    }
}

#[test]
fn a_snapshot_has_the_documented_shape() {
    let step = &steps("2-refuted-in-time.toml")[7];
    let (a, packet) = (&step["nodes"]["A"], &step["in_flight"][0]);
    assert_eq!(step["now"], 19);
    assert_eq!(a["table"]["B"], json!({"state": "suspect", "incarnation": 0, "deadline": 30}));
    assert_eq!(a["table"]["C"], json!({"state": "alive", "incarnation": 0}));
    assert_eq!(
        a["buffer"],
        json!([{"member": "B", "state": "suspect", "incarnation": 0, "sent": 1}])
    );
    let expected = json!({
        "id": 10, "kind": "ack", "from": "C", "to": "A", "due": 20,
        "probe": {"origin": "A", "round": 3, "target": "C"},
        "updates": [{"member": "B", "state": "suspect", "incarnation": 0}],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&packet[key], value);
    }
}

#[test]
fn run_tells_the_story_with_its_why_lines_and_tables() {
    let (status, out, _) = swimscope(&["run", "3-refutation-too-late.toml"]);
    assert_eq!(status, 0);
    for part in ["C's deadline passes first.", "a Confirm is final", "B Suspect(0) until 31"] {
        assert!(out.contains(part), "no “{part}” in {out}");
    }
    let (_, chinese, _) = swimscope(&["run", "3-refutation-too-late.toml", "--lang", "zh"]);
    assert!(chinese.contains("Confirm 不可撤销"));
}

#[test]
fn a_bad_file_exits_with_1_and_its_name_line_and_cause_on_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    let huge = "#".repeat(2 << 20);
    for (bytes, cause) in [
        (&b"format = 1\n[[step]]\nexpect = ['A sees B dead']"[..], ":3: “A sees B dead” is false"),
        (b"format = 1\n\n[[step]]\ndo = ['resume A']", ":4: “resume A”: A is running"),
        (b"format = 1\ntitle = '\xbd\xda'", ": this is not UTF-8"),
        (huge.as_bytes(), ": a lesson may be at most 1 MB"),
    ] {
        let path = folder.path().join("bad.toml");
        fs::write(&path, bytes).unwrap();
        let path = path.to_str().unwrap();
        for call in [&["check", path][..], &["run", path], &["run", path, "--json"]] {
            let (status, out, errors) = swimscope(call);
            assert_eq!((status, out.as_str()), (1, ""));
            assert!(errors.starts_with(&format!("{path}{cause}")), "{errors}");
        }
    }
}

#[test]
fn check_goes_on_past_a_missing_file() {
    let (status, out, errors) = swimscope(&["check", "missing.toml", "5-budget-spent.toml"]);
    assert_eq!((status, out.as_str()), (1, "5-budget-spent.toml: ok\n"));
    assert!(errors.starts_with("missing.toml: "), "{errors}");
}

#[test]
fn a_mistyped_lesson_and_a_link_with_no_run_are_named() {
    for (name, cause) in [
        ("refutaton", "did you mean “refutation”?"),
        ("https://example.org/#lesson=refutation", "carries no run"),
    ] {
        let (status, _, errors) = swimscope(&["run", name]);
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    for call in [&[][..], &["dance"], &["check"], &["run"], &["run", "x.toml", "--yaml"]] {
        let (status, out, errors) = swimscope(call);
        assert_eq!((status, out.as_str()), (2, ""));
        assert!(errors.contains("Usage"), "{errors}");
    }
}

#[test]
fn the_site_carries_the_schema_that_the_reader_gives() {
    let published = fs::read_to_string(format!("{EXAMPLES}/../www/public/lesson.schema.json"));
    assert!(
        swimscope(&["schema"]) == (0, published.unwrap(), String::new()),
        "run: cargo run schema > www/public/lesson.schema.json"
    );
}
