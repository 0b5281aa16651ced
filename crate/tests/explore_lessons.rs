//! The explorer from the middle of the built-in lessons.

use std::path::Path;
use swimscope::explore::{Bounds, Findings, Limits, Mode, RunOutcome, Search, SearchQuestion};
use swimscope::scenario::{Claim, read_move};
use swimscope::session::{Session, StepSize};
use swimscope::sim::Move;
use swimscope::wording::Lang;

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../lessons"))
}

fn open(path: &Path) -> Session {
    Session::open(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn lesson(name: &str, step: usize) -> Session {
    let mut session = open(&folder().join(name).with_extension("toml"));
    session.goto(0, step.into()).unwrap();
    session
}

fn ask(session: &Session, bounds: Bounds, mode: Mode, claims: &str) -> Findings {
    let question = SearchQuestion::typed(mode, claims, session.names()).unwrap();
    let mut search = Search::of(session, 0, bounds, vec![question], Limits::default()).unwrap();
    search.finish();
    search.findings(session.names(), Lang::En, 0)
}

fn until(until: i64) -> Bounds {
    Bounds { until, ..Bounds::default() }
}

/// Searches within the bounds that the explorer names for the lesson's ending, until it finds
/// that. Gives the verdict if it cannot.
fn seek_ending(session: &Session, side: usize) -> Result<(), String> {
    let start = |bounds| Search::of(session, side, bounds, Vec::new(), Limits::default()).unwrap();
    let least = until(session.frame(side).world.now());
    let first = start(least).findings(session.names(), Lang::En, 0);
    assert_eq!(first.lesson_bounds.is_some(), first.verdict.contains("ending takes more"));
    let bounds = first.lesson_bounds.unwrap_or(least);
    let mut end = session.branch().runs[side].tip().world.clone();
    assert_eq!(bounds.until, end.now());
    end.play(&Move::Until(bounds.until), &mut ()).unwrap();

    let (ending, mut search, mut seen) = (RunOutcome::of(&end), start(bounds), 0);
    loop {
        let over = search.advance(10_000).is_over();
        if search.outcomes()[seen..].iter().any(|&it| search.outcome(it) == ending) {
            return Ok(());
        }
        if over {
            return Err(search.verdict().say(Lang::En));
        }
        seen = search.outcomes().len();
    }
}

#[test]
fn from_any_step_a_search_holds_the_lessons_ending_or_names_the_move_that_it_cannot_play() {
    let entries = [folder().into(), folder().join("challenges")].map(std::fs::read_dir);
    let paths = entries.into_iter().flat_map(Result::unwrap).map(|entry| entry.unwrap().path());
    let mut found = 0;
    for path in paths.filter(|path| path.is_file()) {
        let mut session = open(&path);
        for (place, branch) in session.branches().to_vec().into_iter().enumerate() {
            for step in 0..=branch.steps.len() {
                session.goto(place, step.into()).unwrap();
                for side in 0..branch.runs.len() {
                    match seek_ending(&session, side) {
                        Ok(()) => found += 1,
                        Err(verdict) => assert!(
                            verdict.contains("cannot play “deliver sync"),
                            "{path:?}, ending {place}, step {step}, side {side}: {verdict}"
                        ),
                    }
                }
            }
        }
    }
    assert!(found > 300, "only {found} searches");
}

#[test]
fn what_a_lesson_goes_on_to_do_is_never_called_impossible() {
    for (name, step, last, claim) in [
        ("lasting-partition", 0, 103, "A sees C confirmed"),
        ("suspicion", 1, 18, "B sees B confirmed"),
        ("only-a-verdict", 0, 32, "B sees B alive 5"),
        ("restart", 1, 21, "B is running"),
        ("some-path", 0, 24, "A sees B suspect"),
    ] {
        let findings = ask(&lesson(name, step), until(last), Mode::Ever, claim);
        assert_eq!(findings.answers[4].yes, Some(true), "{name}");
    }
}

#[test]
fn the_verdict_names_the_allowances_that_the_lesson_needs() {
    let findings = ask(&lesson("stale-ack", 0), until(18), Mode::Ever, "A sees B suspect");
    assert_eq!(findings.lesson_bounds, Some(Bounds { until: 18, drops: 3, copies: 1, late: 6 }));
    let needs = "a search up to tick 18, with 3 drops, 1 copy, and packets up to 6 ticks late.";
    assert!(findings.verdict.ends_with(needs), "{}", findings.verdict);
}

#[test]
fn an_answer_says_after_which_move_its_claim_first_holds() {
    for (name, last, mode, text) in [
        ("suspicion", 18, Mode::Ever, "A sees B suspect"),
        ("suspicion", 18, Mode::Ever, "A sees B alive"),
        ("suspicion", 18, Mode::Always, "B is running"),
        ("only-a-verdict", 32, Mode::Ever, "A sees B suspect, C sees B alive"),
        ("lasting-partition", 63, Mode::Ever, "A sees C suspect"),
        ("lasting-partition", 63, Mode::Always, "not D sees A confirmed"),
    ] {
        let mut session = lesson(name, 0);
        let answer = ask(&session, until(last), mode, text).answers.remove(4);
        let (moves, count) = (answer.run.unwrap().moves, answer.settled_after.unwrap() as usize);
        let settled = |session: &Session| {
            let frame = session.frame(0);
            let mut claims = text.split(", ").map(|it| Claim::read(it, session.names()).unwrap());
            claims.all(|claim| claim.holds(&frame.world, &frame.ledger)) == (mode == Mode::Ever)
        };
        moves[..count].iter().for_each(|mv| session.play_text(mv).unwrap());
        assert!(settled(&session), "{text}: {moves:?}");
        let moment = session.place();
        session.back(StepSize::Event);
        assert!(count == 0 || !settled(&session), "{text}: {moves:?}");
        session.goto(moment.0, moment.1).unwrap();
        moves[count..].iter().for_each(|mv| session.play_text(mv).unwrap());
        assert_eq!(session.frame(0).world.now(), last);
    }
}

#[test]
fn a_question_can_be_typed_as_it_is_printed() {
    let session = lesson("first-probe", 0);
    let read = |text: &str| SearchQuestion::typed(Mode::Ever, text, session.names()).unwrap();
    let facts = ["A sees B suspect 0", "C sees A confirmed", "tables agree", "buffers empty"];
    let claims = facts.into_iter().flat_map(|fact| [fact.into(), format!("not {fact}")]);
    for text in claims.chain([facts.join(", ")]) {
        for lang in [Lang::En, Lang::Zh] {
            let printed = read(&text).asked().say(lang);
            let quoted = &printed[printed.find('“').unwrap()..printed.rfind('”').unwrap()];
            assert_eq!(read(quoted), read(&text), "{quoted}");
        }
    }
    for text in [
        "A sees B Suspect(0)",
        "A sees B suspect (0)",
        "A sees B Suspect（０）",
        "B is Suspect(0) at A",
        "A把B记为Suspect(0)",
        "not A没有把B记为Suspect(0)",
    ] {
        assert_eq!(read(text), read(facts[0]), "{text}");
    }
    let tell = |text| read_move(text, session.names()).unwrap();
    assert_eq!(tell("tell A B Confirm(2)"), tell("tell A B confirmed 2"));
}

#[test]
fn a_search_within_a_challenge_finds_only_runs_that_the_challenge_allows() {
    let source = "format = 1\n[[step]]\ndo = ['tell A B suspect 0', 'probe A B']\n\
        [challenge]\nuntil = 5\nlate = 3\never = 'A sees B alive 1'";
    let mut session = Session::open(source).unwrap();
    session.finish();
    session.play_text("delay ping A->B to 4").unwrap();
    let challenge = swimscope::explore::Challenge::required(&session).unwrap();
    let bounds = Bounds::suggested(&session, 0);
    let mut search = Search::of(&session, 0, bounds, Vec::new(), Limits::default()).unwrap();
    assert!(search.finish().outcomes > 1);
    for witness in search.outcomes().to_vec() {
        let mut position = challenge.replay(&session).unwrap();
        search.route(witness).moves.iter().for_each(|mv| position.play(mv).unwrap());
    }
}
