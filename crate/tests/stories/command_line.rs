//! The command line's input and output: examples, bad files, links, folders and pipes.

use crate::desk::{BEST, CHALLENGE, Desk, attempt, link, pack};
use serde_json::{Value, json};
use std::process::{Command, Output};
use std::{fs, io};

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
fn a_mistyped_lesson_and_a_link_with_nothing_to_open_are_named() {
    for (name, cause) in [
        ("refutaton", "did you mean “refutation”?"),
        ("https://example.org/#lesson=refutaton", "did you mean “refutation”?"),
        ("https://example.org/#lesson=refutation&step=99", "no step 99"),
        ("https://example.org/#experiment=gap", "carries no lesson and no run"),
    ] {
        let (status, _, errors) = swimscope(&["run", name]);
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_explorer_starts_at_the_ending_and_the_step_that_a_link_names() {
    let explore = |start| Desk::new().run(&format!("explore {start} --until 31"));
    let by_link = explore("https://example.org/#lesson=refutation&ending=same-tick-packet&step=6");
    assert_eq!(by_link, explore("refutation --ending same-tick-packet --step 6"));
    assert_ne!(by_link, explore("refutation"));
}

#[test]
fn a_link_opens_its_run_or_else_its_lesson() {
    let (desk, saved) = (Desk::new(), attempt(CHALLENGE, &BEST));
    desk.write("saved.toml", &saved);
    desk.write("link.txt", link(&saved) + "\r\n");
    let source = format!("https://example.org/#lang=en&amp;source={}", pack(CHALLENGE));
    for (address, file) in [
        ("https://example.org/#lesson=refutation", "refutation"),
        (&source, "task.toml"),
        (&format!("{source}&run={}", pack(&saved)), "saved.toml"),
        ("link.txt", "saved.toml"),
    ] {
        let replayed = desk.run(&format!("run {address}"));
        assert!(
            replayed.0 == 0 && replayed == desk.run(&format!("run {file}")),
            "{address}: {replayed:?}"
        );
    }
}

fn command(desk: &Desk, call: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_swimscope"));
    command.current_dir(&desk.0).args(call.split(' '));
    command
}

#[test]
fn a_dash_stands_for_standard_input() {
    let desk = Desk::new();
    desk.write("list.csv", format!("ada,{}", link(&attempt(CHALLENGE, &BEST))));
    for (call, file) in [
        ("check", "task.toml"),
        ("run", "task.toml"),
        ("explore --until 8 --drops 1", "task.toml"),
        ("check --against task.toml", "list.csv"),
    ] {
        let input = fs::File::open(desk.0.path().join(file)).unwrap();
        let piped = command(&desk, &format!("{call} -")).stdin(input).output().unwrap();
        assert!(piped.status.success(), "{call}: {piped:?}");
        let expected = desk.run(&format!("{call} {file}")).1.replace(file, "-");
        assert_eq!(String::from_utf8(piped.stdout).unwrap(), expected);
    }
}

#[test]
fn check_takes_every_lesson_under_a_folder() {
    let desk = Desk::new();
    desk.write("course/a.toml", "format = 1\nsteps = 2");
    desk.write("course/week 2/b.toml", "format = 1");
    desk.write("course/.git/c.toml", "no lesson");
    desk.write("course/notes/README.md", "no lesson");
    let (status, out, errors) = desk.run("check course");
    assert_eq!((status, out.replace('\\', "/").as_str()), (1, "course/week 2/b.toml: ok\n"));
    assert!(errors.contains("a.toml:2: ") && errors.lines().count() == 1, "{errors}");
    let (status, _, errors) = desk.run("check course/notes");
    assert!(status == 1 && errors.contains("no .toml file"), "{errors}");
}

/// A call whose reader has left before the first byte.
fn into_closed_pipe(desk: &Desk, call: &str) -> Output {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    command(desk, call).stdout(writer).output().unwrap()
}

const SAVING: [&str; 2] = [
    "explore task.toml --until 8 --drops 2 --json --finding 1 --save",
    "lab detection --trials 20 --json --unusual",
];

#[test]
fn a_closed_pipe_changes_no_file_and_no_exit_status() {
    for call in SAVING {
        let desk = Desk::new();
        assert!(into_closed_pipe(&desk, &format!("{call} piped.toml")).status.success());
        desk.run(&format!("{call} read.toml"));
        let read = |name| fs::read_to_string(desk.0.path().join(name)).unwrap();
        assert_eq!(read("piped.toml"), read("read.toml"));
    }
    let desk = Desk::new();
    for (call, status) in [
        ("check task.toml missing.toml", 1),
        ("check --against task.toml task.toml --csv", 1),
        ("run task.toml", 0),
        ("schema", 0),
    ] {
        let piped = into_closed_pipe(&desk, call);
        assert_eq!(piped.status.code(), Some(status), "{call}");
        assert_eq!(String::from_utf8(piped.stderr).unwrap(), desk.run(call).2);
    }
}

#[test]
fn a_file_that_cannot_be_created_is_refused_before_the_run() {
    let desk = Desk::new();
    for call in SAVING {
        for (target, cause) in [("task.toml", "exists already"), ("no/o.toml", "does not exist")] {
            let (status, out, errors) = desk.run(&format!("{call} {target}"));
            assert!(status == 2 && out.is_empty() && errors.contains(cause), "{call}: {errors}");
        }
    }
    assert_eq!(fs::read_to_string(desk.0.path().join("task.toml")).unwrap(), CHALLENGE);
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
