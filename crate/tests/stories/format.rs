//! Lesson files: their errors, their limits, and the ways in which people type them.

use crate::story::Story;
use swimscope::history::Snapshot;
use swimscope::scenario::read_move;
use swimscope::session::Session;
use swimscope::wording::Lang;

fn ending(source: &str) -> Snapshot {
    let opened = Session::open(source);
    let mut session = opened.unwrap_or_else(|problem| panic!("{}", problem.say(Lang::En)));
    session.finish();
    Snapshot::of(&session.frame(0).world, session.names())
}

/// What follows `format = 1` is refused for this cause, on its last line.
#[track_caller]
fn refused(body: &str, cause: &str) {
    let source = format!("format = 1\n{body}");
    let problem = Session::open(&source).expect_err(body);
    let said = problem.say(Lang::En);
    assert!(said.contains(cause) && said != problem.say(Lang::Zh), "{said}");
    assert_eq!(problem.line, Some(source.lines().count() as u32), "{said}");
}

fn cause(source: &str) -> String {
    Session::open(source).expect_err("a refusal").say(Lang::En)
}

#[test]
fn only_the_format_is_required_and_a_newer_one_is_refused_by_name() {
    assert_eq!(
        Vec::from_iter(ending("format = 1").nodes.0.into_iter().map(|it| it.0)),
        ["A", "B", "C"]
    );
    assert!(cause("").contains("format = 1"));
    assert!(cause("format = 2\nhologram = true").contains("has format 2"));
}

#[test]
fn a_mistyped_word_gets_the_nearest_valid_one() {
    refused("titel = 'x'", "did you mean “title”");
    refused("title = { en = 'x', zn = 'y' }", "“zn” is not a known key");
    refused("[setup]\nretransmit = 2", "did you mean “retransmits”");
    refused("[setup]\nrules = 'swim2020'", "did you mean “swim2002”");
    refused("[setup]\nflaws = ['timer-skip-check']", "did you mean “timer-skips-check”");
    refused("[[step]]\nexpects = []", "did you mean “expect”");
    refused("[[step]]\ndo = ['prove A B']", "did you mean “probe”");
    refused("[[step]]\ndo = ['drop pingreq A->B']", "did you mean “ping-req”");
    refused("[[step]]\nexpect = ['A sees B suspected']", "did you mean “suspect”");
    refused("[[step]]\ndo = ['crash X']", "choose from A, B, C");
}

#[test]
fn a_bad_setup_value_names_its_key_and_its_cause() {
    for (key, cause) in [
        ("nodes = ['A']", "2 to 64 nodes, not 1"),
        ("nodes = ['A', 'a']", "two nodes are named"),
        ("nodes = ['A', 'B C']", "cannot be a name"),
        ("nodes = ['A', '']", "cannot be a name"),
        ("nodes = ['A', 'B->C']", "cannot be a name"),
        ("nodes = ['A', '#1']", "cannot be a name"),
        ("period = 2", "ping_timeout (2) must be less than period (2)"),
        ("period = 'eight'", "period: expected a whole number"),
        ("period = 8.5", "period: expected a whole number"),
        ("ping_timeout = 0", "ping_timeout: the number must be at least 1"),
        ("helpers = -1", "helpers: the number must be at least 0"),
        ("retransmits = 0", "retransmits: the number must be at least 1"),
        ("sync_every = 0", "sync_every: the number must be at least 1"),
        ("latency = 0", "latency: the number must be at least 1"),
        ("latency = [3, 1]", "the least and the most"),
        ("latency = [1, 2, 3]", "the least and the most"),
        ("loss = 10", "between 0 and 1"),
        ("loss = nan", "between 0 and 1"),
        ("tell_accuser = 'yes'", "true or false"),
        ("incarnations = { X = 1 }", "“X” is not a known node"),
        ("incarnations = { B = 1, b = 2 }", "incarnations: B is named twice"),
        ("clock_offsets = 5", "clock_offsets: expected a table"),
        ("flaws = ['alive-wins-ties']", "it needs “incarnation-first”"),
    ] {
        refused(&format!("[setup]\n{key}"), cause);
    }
}

#[test]
fn a_bad_move_or_claim_is_quoted_with_its_own_line() {
    for (key, text, cause) in [
        ("do", "", "a move is missing"),
        ("do", "probe A", "“probe A”: a node is missing"),
        ("do", "probe A B via", "a node is missing"),
        ("do", "crash A B", "“B” does not belong here"),
        ("do", "until soon", "“soon” is not a whole number"),
        ("do", "until -1", "at least 0"),
        ("do", "delay #1 5", "“to” is missing"),
        ("do", "cut A B", "“->” is missing"),
        ("do", "drop #1", "no packet #1 is in flight"),
        ("expect", "A sees B", "a state is missing"),
        ("expect", "A sees B dead", "“A sees B dead” is false; the run has “A sees B alive 0”"),
    ] {
        let fine = if key == "do" { "until 1" } else { "now 0" };
        refused(&format!("[[step]]\n{key} = [\n'{fine}',\n'{text}']"), cause);
    }
    refused("title = 'open", "not valid TOML");
}

#[test]
fn a_forks_false_claim_names_the_fork() {
    let main = "[[step]]\ndo = ['probe A B', 'drop #1', 'until 8']";
    let fork = "[[fork]]\nid = 'alone'\nsetup = { helpers = 0 }\n[[fork.step]]";
    refused(&format!("{main}\n{fork}\nexpect = 'A sees B alive'"), "in the fork “alone”");
}

#[test]
fn a_lesson_may_reach_each_limit_but_not_pass_it() {
    let padded = |bytes: usize| format!("format = 1\n#{}", "x".repeat(bytes - 12));
    assert_eq!(ending(&padded(1 << 20)).now, 0);
    assert!(cause(&padded((1 << 20) + 1)).contains("at most 1 MB"));

    let names = |count| format!("{:?}", Vec::from_iter((0..count).map(|it| format!("n{it}"))));
    assert_eq!(ending(&format!("format = 1\nsetup.nodes = {}", names(64))).nodes.0.len(), 64);
    refused(&format!("setup.nodes = {}", names(65)), "2 to 64 nodes, not 65");

    refused(&format!("setup.nodes = ['A', '{}']", "n".repeat(254)), "more than 253 characters");

    assert_eq!(ending("format = 1\n[[step]]\ndo = 'until 1000000000'").now, 1_000_000_000);
    for number in ["1000000001", "99999999999999999999999"] {
        refused(&format!("[[step]]\ndo = 'until {number}'"), "limit of 1,000,000,000");
        refused(&format!("setup.seed = {number}"), "limit of 1,000,000,000");
    }
}

#[test]
fn branches_stop_at_their_limit_and_none_is_lost() {
    let mut session = Session::open("format = 1\n[[fork]]").unwrap();
    let mut branch = || session.goto(0, 0.into()).and_then(|()| session.play_text("crash B"));
    (0..1000).for_each(|_| branch().unwrap());
    assert!(branch().unwrap_err().say(Lang::En).contains("at most 1,000 branches"));
    session.goto(1001, 1.into()).unwrap();
    session.play_text("crash C").unwrap();
}

#[test]
fn control_characters_reach_no_terminal() {
    for text in [r#"title = "\u001b[2J""#, r#"say.zh = "\frac""#, r#"setup.nodes = ["A", "\b"]"#] {
        refused(text, "control character");
    }
    assert!(!cause("format = 1\n\"\\u001b[2J\" = 1").contains('\u{1b}'));
    assert!(Session::open("format = 1\nsay = \"a\\tb\\nc\"").is_ok());
}

#[test]
fn a_move_that_hits_a_limit_is_rolled_back() {
    let mut run = Story::new("rounds = 'random'");
    run.play("until 5").refuses("until 1000000000", "limit of 1,000,000 events").play("until 9");
    let mut run = Story::new("");
    run.play("until 1000000000; sync A->B").refuses("step", "limit of 1,000,000,000");
}

#[test]
fn a_file_of_nothing_but_signs_or_brackets_is_refused() {
    for sign in ["。", "[", "a.", "{a=", "\u{feff}", "“。"] {
        let flood = sign.repeat(1_000_000 / sign.len());
        assert!(cause(&format!("format = 1\nx = {flood}")).contains("not valid TOML"));
        assert!(cause(&format!("format = 1\n{flood}!")).contains("not valid TOML"));
    }
}

#[test]
fn a_move_reads_the_same_however_it_is_typed() {
    let names = Story::new("nodes = ['A', 'Bob', '节点']").names;
    for (plain, typed) in [
        ("probe A Bob via 节点", "  PROBE\ta   bOB Via 节点 "),
        ("drop ping-req A->Bob", "drop Ping-Req a -> bob"),
        ("cut A->节点", "cut A→节点"),
        ("cut A->节点", "cut A-》节点"),
        ("delay #7 to 30", "ｄｅｌａｙ　＃７　ｔｏ　３０"),
        ("sync A->Bob", "sync Ａ－＞Ｂｏｂ"),
        ("tell A Bob confirmed 1", "tell A Bob DEAD 1"),
        ("tell A Bob confirmed 1", "tell\u{a0}A Bob confirm 1\u{200b}"),
    ] {
        assert_eq!(names.spell(&read_move(typed, &names).expect(typed)), plain);
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let plain = include_str!("../../../examples/3-refutation-too-late.toml");
    let curly = plain.replace("\", \"", "”， “").replace("[\"", "[“").replace("\"]", "”]");
    for saved in [
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace(" = ", "　＝　").replace("12", "１２"),
        plain.trim_end().into(),
        curly,
    ] {
        assert_eq!(ending(&saved), ending(plain));
    }
}

#[test]
fn nodes_may_have_any_script_and_the_names_of_keywords() {
    let mut run =
        Story::new("nodes = ['甲', 'Ωμέγα', 'all', 'not', 'via']; incarnations = { 甲 = 2 }");
    run.play("cut all->not; heal all->not; heal all; probe via all via not; until 8");
    run.play("tell not ΩΜΈΓΑ suspect 0; not sees ωμέγα suspect; not not sees 甲 alive 0");
}

#[test]
fn narration_is_kept_as_it_was_typed() {
    let session = Session::open("format = 1\n[[step]]\nsay.zh = '甲说：“１＝１”。'").unwrap();
    assert_eq!(session.branch().narration(0, Lang::En), "甲说：“１＝１”。");
}
