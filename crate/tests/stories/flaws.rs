//! Each flaw changes the ending of a story that the right rule gets right.

use crate::story::Story;

/// Plays the story with and without the flaw, and returns the flawed run.
#[track_caller]
fn contrast(flaw: &str, setup: &str, story: &str, [right, flawed]: [&str; 2]) -> Story {
    Story::new(setup).play(story).play(right);
    let mut run = Story::new(&format!("{setup}; flaws = ['{flaw}']"));
    run.play(story).said("Flaw:").play(flawed);
    run
}

#[test]
fn an_ack_from_any_round_hides_a_crash() {
    let echo = "probe A B; until 1; duplicate ack B->A to 10; until 8; crash B; crash C";
    let story = format!("{echo}; probe A B; until 16");
    contrast("ack-from-any-round", "", &story, ["A sees B suspect", "A sees B alive"]);

    let mut other_target = Story::new("flaws = ['ack-from-any-round']");
    other_target.play(echo).play("probe A C; until 16; A sees C suspect");
}

#[test]
fn a_repeated_suspect_puts_off_the_deadline_but_not_the_budget() {
    let story = "tell A B suspect 0; probe A C; drop ping A->C; until 1; tell A B suspect 0";
    let endings = ["A sees B suspect 0 until 12", "A sees B suspect 0 until 13"];
    let mut run = contrast("suspect-resets-deadline", "helpers = 0", story, endings);
    assert_eq!(run.buffer("A"), ["B Suspect(0) sent 1"]);
    run.play("until 12; A sees B suspect").said("the deadline is later now");
    run.play("until 13; A sees B confirmed");
}

#[test]
fn an_unchecked_timer_confirms_a_node_that_refuted() {
    let story = "tell A B suspect 0; tell A B alive 1; until 12";
    contrast("timer-skips-check", "", story, ["A sees B alive 1", "A sees B confirmed 1"]);
}

#[test]
fn a_deleted_tombstone_lets_old_news_back_in() {
    let (flaw, setup) = ("tombstone-leaves-with-budget", "retransmits = 1");
    let spent = "tell A B suspect 0; tell A B confirmed 0; cut A->C; probe A C; until 12";
    let story = format!("{spent}; tell A B alive 0");
    contrast(flaw, setup, &story, ["A sees B confirmed", "A sees B alive 0"]);

    let mut run = Story::new(&format!("{setup}; flaws = ['{flaw}']"));
    run.play(spent).said("the row has been deleted").refuses("probe A B", "A has removed B");
    assert_eq!(run.row("A", "B"), None);
    run.play("tell B B confirmed 0; probe B C; B sees B confirmed");
}

#[test]
fn refuting_every_copy_makes_the_incarnation_run_away() {
    let story = "tell B B suspect 0; tell B B suspect 0; tell B B suspect 0";
    contrast("refutes-every-copy", "", story, ["B sees B alive 1", "B sees B alive 3"]);
}

#[test]
fn status_before_incarnation_revives_the_dead_with_an_old_alive() {
    let (setup, story) = ("rules = 'incarnation-first'", "tell A B confirmed 5; tell A B alive 1");
    let endings = ["A sees B confirmed 5", "A sees B alive 1"];
    contrast("status-before-incarnation", setup, story, endings);
}

#[test]
fn when_alive_wins_ties_no_suspicion_spreads() {
    let (flaw, setup) = ("alive-wins-ties", "rules = 'incarnation-first'");
    let story = "crash B; probe A B; until 8; A sees B suspect 0; sync A->C; until 9";
    let mut run = contrast(flaw, setup, story, ["C sees B suspect 0", "C sees B alive 0"]);
    run.play("until 20; A sees B confirmed 0; tell A B suspect 0; A sees B suspect 0");
    run.play("tell A B alive 0; A sees B alive 0; tell C C suspect 0; C sees C alive 1");
}

#[test]
fn a_flaw_that_is_listed_twice_is_on() {
    let mut run = Story::new("flaws = ['refutes-every-copy', 'refutes-every-copy']");
    run.play("tell B B suspect 0; tell B B suspect 0; B sees B alive 2");
}

#[test]
fn status_before_incarnation_lets_only_an_alive_beat_only_a_confirm() {
    let mut run = Story::new("rules = 'incarnation-first'; flaws = ['status-before-incarnation']");
    run.play("tell A B suspect 9; tell A B alive 5; A sees B suspect 9");
    run.play("tell A B confirmed 9; tell A B suspect 5; A sees B confirmed 9");
}
