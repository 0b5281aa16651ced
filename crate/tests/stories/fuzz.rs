//! No text makes a parser panic, and every refusal can be worded.

use crate::properties::seeded;
use crate::story::Story;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::sync::LazyLock;
use swimscope::keyword::Keyword;
use swimscope::lesson::link;
use swimscope::scenario::{Claim, read_move};
use swimscope::session::{Session, StepSize};
use swimscope::view::{View, ViewOptions};
use swimscope::wording::{Lang, Phrase};

const LINES: &str = "probe A B via C; step 2; until 9; reach 9; deliver ping A -> B; drop # 1;
    delay # 1 to 5; duplicate ack B -> A to 7; fire suspicion A B at 12; rounds random; crash B;
    put # 1 before round-end A; restart B as 3; pause C; resume C; cut A -> B; heal all;
    partition A from B C; slow A by 5; sync A -> C; tell A B suspect 3 from C;
    not A sees B suspect 0 until 12; A sees B deleted; A spreads B alive 1 sent 2; A is paused;
    A probes B round 1 answered; A health 2; # 1 due 1; ping A -> B carries nothing; now 0;
    count ping at A is 1; tables agree; buffers empty";

const LESSON: &str = r#"format = 1
title = { en = "Fuzz" , zh = "模糊" }
[setup]
nodes = [ "A" , "B" , "C" ]
latency = [ 1 , 2 ]
clock_offsets = { B = -5 }
loss = 0.1
[[side]]
id = "none"
setup = { helpers = 0 }
[[side]]
[[step]]
id = "first"
do = [ "crash B" , "probe A B" ]
ask = "What then?"
choices = [ { text = "Suspect" , if = [ "A sees B suspect" ] , side = "none" } ]
[[step]]
do = [ "until 8" ]
on.none.expect = [ "now 8" ]
[[fork]]
id = "late"
after = "first"
setup = { rules = "memberlist" , retransmits = 1 }
[[fork.step]]
do = [ "until 9" , "restart B as 2" ]
"#;

const ODD: &[&str] = &[
    "",
    "\n",
    "\r",
    "\0",
    "-",
    "->",
    "→",
    "#",
    "\"",
    "'''",
    "“",
    "”",
    "＝",
    "［",
    "\\",
    "{",
    "}",
    "[",
    "]]",
    "|",
    "\u{feff}",
    "\u{200b}",
    "İ",
    "ß",
    "甲",
    "🙂",
    "٣",
    "0",
    "-1",
    "-0",
    "0x10",
    "1e9",
    "inf",
    "true",
    "1000000000",
    "4294967296",
    "-9223372036854775808",
    "1979-05-27",
];

/// A branch that leaves the lesson in the middle of a step.
static SAVED: LazyLock<String> = LazyLock::new(|| {
    let mut session = Session::open(LESSON).unwrap();
    session.forward(StepSize::Event).unwrap();
    ["probe A B", "step", "until 9"].iter().for_each(|mv| session.play_text(mv).unwrap());
    session.save(true).unwrap()
});

/// The text with a few words removed, or replaced or joined by others of its own or by odd ones.
fn mutants(
    text: impl Strategy<Value = &'static str>,
    pool: &'static str,
) -> impl Strategy<Value = String> {
    let own = Vec::from_iter(pool.split_whitespace().map(|word| word.trim_end_matches(';')));
    let edit = (any::<Index>(), prop_oneof![select(own), select(ODD)], 0..4);
    (text, prop::collection::vec(edit, 0..4)).prop_map(|(text, edits)| {
        let mut words = Vec::from_iter(text.split_inclusive([' ', '\n']).map(String::from));
        for (place, new, how) in edits {
            let old = place.get_mut(&mut words);
            *old = match how {
                0 => String::new(),
                1 => format!("{new}{old}"),
                2 => format!("{old} {new} "),
                _ => format!("{new}{}", &old[old.trim_end().len()..]),
            };
        }
        words.concat()
    })
}

fn worded(cause: &Phrase) -> bool {
    Lang::ALL.iter().all(|&lang| !cause.say(lang).is_empty())
}

#[test]
fn what_the_fuzzers_start_from_is_valid() {
    let names = Story::new("").names;
    for line in LINES.split(';') {
        assert!(read_move(line, &names).is_ok() != Claim::read(line, &names).is_ok(), "{line}");
    }
    assert_eq!(Session::open(LESSON).unwrap().branches().len(), 2);
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn no_move_or_claim_panics(text in mutants(select(Vec::from_iter(LINES.split(';'))), LINES)) {
        let mut run = Story::new("");
        run.play("tell A B suspect 0; probe A B");
        match Claim::read(&text, &run.names) {
            Ok(_) => prop_assert!(read_move(&text, &run.names).is_err()),
            Err(cause) => prop_assert!(worded(&cause)),
        }
        let played = read_move(&text, &run.names).and_then(|mv| run.attempt(&mv));
        prop_assert!(played.err().is_none_or(|cause| worded(&cause)));
    }

    #[test]
    fn no_lesson_panics_and_a_refusal_has_a_line(source in mutants(Just(LESSON), LESSON)) {
        if let Err(problem) = Session::open(&source) {
            let lines = 1..=1 + source.matches(['\n', '\r']).count() as u32;
            prop_assert!(problem.line.is_some_and(|line| lines.contains(&line)), "{problem:?}");
            prop_assert!(worded(&problem.cause));
        }
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn no_saved_run_panics_on_its_way_to_the_screen(saved in mutants(Just(&**SAVED), &SAVED)) {
        for lesson in [Some(LESSON), None] {
            if let Ok(mut session) = Session::restore(&saved, lesson) {
                View::of(&session, ViewOptions::default());
                session.back(StepSize::Event);
                View::of(&session, ViewOptions { by_event: true, eyes: Some(0), ..ViewOptions::default() });
                prop_assert!(Session::restore(&session.save(true).unwrap(), lesson).is_ok());
            }
        }
    }

    #[test]
    fn a_damaged_link_is_read_or_refused(place: Index, typo in "[ -~]?") {
        let mut damaged = include_str!("../../../tests/fixtures/link.txt").to_string();
        let place = place.index(damaged.len());
        damaged.replace_range(place..=place, &typo);
        match link::unpack(&damaged).map(|saved| Session::restore(&saved, None)) {
            Ok(opened) => prop_assert!(opened.err().is_none_or(|problem| worded(&problem.cause))),
            Err(cause) => prop_assert!(worded(&cause)),
        }
    }
}
