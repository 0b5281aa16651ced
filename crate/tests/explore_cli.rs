//! `swimscope explore`, and `swimscope check` on challenges.

mod command;

use serde_json::Value;
use tempfile::TempDir;

const CHALLENGE: &str = "format = 1
[[step]]
do = ['probe A B via C']
[challenge]
until = 8
drops = 3
ever = 'A sees B suspect'
";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("task.toml", CHALLENGE);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn run(&self, call: &str) -> (i32, String, String) {
        command::call(&self.0, call.split(' '))
    }

    fn json(&self, call: &str) -> Value {
        let (status, output, errors) = self.run(call);
        assert_eq!((status, errors.as_str()), (0, ""));
        serde_json::from_str(&output).unwrap()
    }
}

#[test]
fn the_moves_of_each_outcome_added_to_the_file_lead_to_its_tables() {
    let desk = Desk::new();
    let found = desk.json("explore task.toml --until 20 --drops 2 --late 1 --json");
    assert_eq!(found["complete"], true);
    let outcomes = found["outcomes"].as_array().unwrap();
    assert!(outcomes.len() > 1 && found["states"].as_u64() > Some(1));
    for outcome in outcomes {
        desk.write("more.toml", &format!("{CHALLENGE}[[step]]\ndo = {}", outcome["moves"]));
        let end = &desk.json("run more.toml --json")["steps"][1]["nodes"];
        for (node, table) in outcome["tables"].as_object().unwrap() {
            for (member, row) in table.as_object().unwrap() {
                let held = &end[node]["table"][member];
                assert!(held["state"] == row["state"] && held["incarnation"] == row["incarnation"]);
            }
        }
    }
}

#[test]
fn a_finding_is_saved_as_a_lesson_that_checks_and_overwrites_nothing() {
    let desk = Desk::new();
    let call = "explore task.toml --until 20 --drops 2 --save found.toml --finding";
    assert!(desk.run(&format!("{call} 9")).2.contains("no run “9”"));
    assert_eq!(desk.run(&format!("{call} q1")).0, 0);
    assert_eq!(desk.run("check found.toml").0, 0);
    assert!(desk.run("run found.toml").1.contains("B is removed while running"));
    assert_eq!(desk.run(&format!("{call} 1")).0, 2);
    assert!(desk.run("run found.toml").1.contains("B is removed while running"));
}

#[test]
fn a_wrong_call_is_status_2_and_a_limit_is_no_error() {
    let desk = Desk::new();
    for (call, cause) in [
        ("explore task.toml", "--until"),
        ("explore task.toml --until 9 --late 5000", "late is 5000"),
        ("explore task.toml --until 9 --ever nonsense", "nonsense"),
        ("explore task.toml --until 9 --step 7", "no step 7"),
        ("explore task.toml --until 9 --side left", "left"),
        ("check task.toml --csv", "--against"),
    ] {
        let (status, _, errors) = desk.run(call);
        assert!(status == 2 && errors.contains(cause), "{call}: {errors}");
    }
    let found = desk.json("explore task.toml --until 9 --drops 2 --max-states 5 --json");
    assert!(found["complete"] == false && found["limit"] == "states");
}

#[test]
fn check_proves_a_challenge_or_fails_it() {
    let desk = Desk::new();
    assert_eq!(desk.run("check task.toml").1, "task.toml: ok\n  the best score is 2\n");
    desk.write("hopeless.toml", &CHALLENGE.replace("drops = 3", "drops = 1"));
    let (status, _, errors) = desk.run("check hopeless.toml");
    assert!(status == 1 && errors.starts_with("hopeless.toml:4: challenge: no order meets"));
}

#[test]
fn claims_are_joined_by_a_comma_from_either_keyboard() {
    let answers = |comma| {
        let question = format!("A sees B suspect{comma}B is running");
        let words = ["explore", "1-raise-a-suspicion", "--until", "8", "--ever", &question];
        command::call(".", words)
    };
    assert_eq!(answers(", ").0, 0);
    assert_eq!(answers("，"), answers(", "));
}

#[test]
fn the_docs_show_what_the_command_prints() {
    let page = include_str!("../../docs/explorer.md");
    let block = |start: &str| page.split(start).nth(1).unwrap().split("```").next().unwrap();
    let (_, output, _) = Desk::new().run(block("```sh\nswimscope ").trim());
    assert!(output.starts_with(block("```text\n").trim_end_matches(['…', '\n'])), "{output}");
}
