//! Challenges: the shipped ones, the rules of play, and proved scores.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use swimscope::explore::AttemptResult;
use swimscope::explore::{
    Challenge, ChallengeStatus, Limits, Position, RunOutcome, Search, Solvability, Solver,
};
use swimscope::scenario::read_move;
use swimscope::session::Session;
use swimscope::sim::Move;
use swimscope::wording::Lang;

fn shipped() -> Vec<(String, Session, Challenge)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../lessons/challenges"));
    let mut paths: Vec<_> = folder.unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let open = |path: &std::path::PathBuf| {
        let session = Session::open(&std::fs::read_to_string(path).unwrap()).unwrap();
        let challenge = Challenge::required(&session).unwrap();
        (path.file_stem().unwrap().display().to_string(), session, challenge)
    };
    paths.iter().map(open).collect()
}

fn challenge(opening: &str, table: &str) -> Result<Challenge, String> {
    let source = format!("format = 1\n[[step]]\ndo = [{opening}]\n[challenge]\n{table}");
    let challenge = Session::open(&source).and_then(|session| Challenge::required(&session));
    challenge.map_err(|problem| format!("{}: {}", problem.line.unwrap(), problem.say(Lang::En)))
}

fn play(challenge: &Challenge, moves: &str) -> Result<Position, (usize, String)> {
    let moves = moves.split(", ").map(|text| read_move(text, challenge.names()).unwrap());
    let played = challenge.play(&moves.collect::<Vec<_>>());
    played.map_err(|foul| (foul.place, foul.cause.say(Lang::En)))
}

fn probe() -> Challenge {
    let table = "until = 8\ndrops = 2\ncopies = 1\nlate = 2\never = 'A sees B suspect'";
    challenge("'probe A B via C'", table).unwrap()
}

#[test]
fn shipped_challenges_have_these_best_scores() {
    let mut scores = Vec::new();
    for (name, _, challenge) in shipped() {
        assert!(!AttemptResult::of(challenge.start()).is_met(), "{name} solves itself");
        let route = challenge.prove().unwrap();
        let verdict = AttemptResult::of(&challenge.play(&route.moves).unwrap());
        assert!(verdict.is_met() && verdict.over && verdict.score == route.cost, "{name}");
        scores.push(route.cost);
    }
    assert_eq!(scores, [2, 0, 3, 2, 2, 2, 3, 5, 4, 3, 3]);
}

#[test]
fn shipped_challenges_are_in_both_languages() {
    for (name, session, _) in shipped() {
        let lesson = session.lesson();
        let table = lesson.challenge.as_ref().unwrap();
        let texts = [&lesson.title, &lesson.summary, &table.say, &table.hint, &table.moral];
        for text in texts.into_iter().chain(lesson.step.iter().map(|step| &step.say)) {
            assert!(!text.en.is_empty() && !text.zh.is_empty(), "{name}");
        }
    }
}

/// So a hint never meets a limit, even from a position that is lost.
#[test]
fn shipped_challenges_are_small_enough_to_search_whole() {
    for (name, _, challenge) in shipped() {
        let limits = Limits { states: 100_000, ..Limits::default() };
        let mut search = Search::new(challenge.start().clone(), Vec::new(), limits).unwrap();
        assert!(search.finish().complete, "{name}");
    }
}

#[test]
fn following_the_hints_gives_the_best_score() {
    for (name, _, challenge) in shipped() {
        let (mut position, best) = (challenge.start().clone(), challenge.prove().unwrap().cost);
        while !position.is_over() {
            let solvability = Solver::new(position.clone()).unwrap().finish();
            assert!(
                matches!(solvability, Solvability::Solvable(_, score) if score == best),
                "{name}"
            );
            assert_ne!(solvability.hint(challenge.names()).say(Lang::Zh), "");
            solvability.next_moves().iter().for_each(|mv| position.play(mv).unwrap());
        }
        assert!(AttemptResult::of(&position).is_met() && position.cost() == best, "{name}");
    }
}

#[test]
fn random_play_stays_among_the_explorers_outcomes_and_never_beats_the_proof() {
    let (rng, mut wins) = (&mut Rng::seed_from_u64(1), 0);
    for (name, _, challenge) in shipped() {
        let start = challenge.start();
        let mut search = Search::new(start.clone(), Vec::new(), Limits::default()).unwrap();
        search.finish();
        let outcomes: Vec<_> = search.outcomes().iter().map(|&it| search.outcome(it)).collect();
        let best = challenge.prove().unwrap().cost;
        for _ in 0..300 {
            let mut position = start.clone();
            while let choices @ [_, ..] = &position.choices()[..] {
                let (choice, before) =
                    (&choices[rng.random_range(0..choices.len())], position.cost());
                position.play(&choice.play).unwrap();
                assert_eq!(position.cost(), before + choice.cost, "{name}");
            }
            let verdict = AttemptResult::of(&position);
            assert!(verdict.over, "{name}");
            assert!(outcomes.contains(&RunOutcome::of(position.world())), "{name}");
            assert!(!verdict.is_met() || verdict.score >= best, "{name}");
            wins += u32::from(verdict.is_met());
        }
    }
    assert!(wins > 100, "{wins}");
}

#[test]
fn the_choices_are_the_explorers() {
    let challenge = probe();
    let listed = |moves| {
        let choices = play(&challenge, moves).unwrap().choices();
        Vec::from_iter(choices.iter().map(|it| challenge.names().spell(&it.play))).join(", ")
    };
    assert_eq!(listed("reach 0"), "reach 1");
    let all = "deliver ping A->B, delay ping A->B to 2, drop ping A->B, duplicate ping A->B";
    assert_eq!(listed("reach 1"), all);
    let spent = "duplicate ping A->B to 3, drop #1, reach 3, drop ping-req A->C";
    assert_eq!(listed(spent), "deliver ping A->B");
    assert_eq!(listed("until 8"), "");
}

#[test]
fn waiting_stops_before_each_tick_that_has_a_choice() {
    let (mut position, mut waits) = (probe().start().clone(), Vec::new());
    while !position.is_over() {
        waits.push(position.wait());
        position.play(&position.wait()).unwrap();
    }
    assert_eq!(waits[..2], [Move::Reach(1), Move::Reach(2)]);
    assert_eq!(waits[waits.len() - 2..], [Move::Reach(8), Move::Until(8)]);
}

#[test]
fn a_packet_put_into_a_later_tick_costs_its_delay() {
    assert_eq!(play(&probe(), "put ping A->B before ping-timeout A").unwrap().cost(), 1);
}

#[test]
fn a_forbidden_move_is_named_with_its_cause() {
    let challenge = probe();
    for (moves, place, cause) in [
        ("crash B", 0, "you play the network"),
        ("until 1, cut B->A", 1, "you play the network"),
        ("tell A B suspect 0", 0, "you play the network"),
        ("until 9", 0, "ends at tick 8"),
        ("deliver ping A->B", 0, "cannot arrive before tick 1"),
        ("delay ping A->B to 0", 0, "cannot arrive before tick 1"),
        ("duplicate ping A->B to 0", 0, "cannot arrive before tick 1"),
        ("delay ping A->B to 4", 0, "must arrive by tick 3"),
        ("delay #1 to 3, reach 3, delay #1 to 4", 2, "must arrive by tick 3"),
        ("delay #1 to 2, duplicate #1, delay #2 to 4", 2, "must arrive by tick 3"),
        ("duplicate #1, duplicate #1", 1, "allows 1 copy"),
        ("duplicate #1, drop #1, drop #2, until 2, drop #3", 4, "allows 2 drops"),
        ("put ping A->B after round-end A", 0, "must arrive by tick 3"),
        ("put ping A->B after ping-timeout A, delay #1 to 4", 1, "must arrive by tick 3"),
        ("put round-end A before ping A->B", 0, "only within its own tick"),
        ("fire round-end A", 0, "not due until 8"),
        ("drop ack B->A", 0, "no packet"),
    ] {
        let (at, said) = play(&challenge, moves).err().unwrap_or_else(|| panic!("{moves}"));
        assert!(at == place && said.contains(cause), "{moves}: {said}");
    }
    let short = self::challenge("'probe A B'", "until = 2\never = 'A sees B suspect'").unwrap();
    assert!(play(&short, "step 4").unwrap_err().1.contains("ends at tick 2"));
}

#[test]
fn the_score_counts_drops_copies_and_ticks_of_delay() {
    let challenge = probe();
    let verdict = |moves| AttemptResult::of(&play(&challenge, moves).unwrap());
    let won = verdict("drop ping A->B, until 2, drop ping-req A->C");
    assert_eq!(won, AttemptResult { parts: vec![true], over: false, score: 2 });
    let lost = verdict("duplicate ping A->B to 3, delay #1 to 2, until 8");
    assert_eq!(lost, AttemptResult { parts: vec![false], over: true, score: 4 });
    let position = play(&challenge, "until 2").unwrap();
    assert_eq!(Solver::new(position).unwrap().finish(), Solvability::Unsolvable);
}

#[test]
fn a_packet_that_the_lesson_delayed_may_come_early_for_one_point() {
    let opening = "'probe A B via C', 'cut A->C', 'until 1', 'delay ack B->A to 20'";
    let challenge = challenge(opening, "until = 8\nnever = 'A sees B suspect'").unwrap();
    assert_eq!(challenge.prove().unwrap().cost, 1);
    let verdict = AttemptResult::of(&play(&challenge, "until 5, deliver ack B->A").unwrap());
    assert!(verdict.is_met() && verdict.score == 1);
    let choices = play(&challenge, "until 5").unwrap().choices();
    assert_eq!(choices.last().unwrap().play, Move::Reach(6));
}

#[test]
fn a_session_is_judged_at_its_present_moment() {
    let (_, mut session, challenge) = shipped().remove(0);
    let status = |session: &Session| ChallengeStatus::of(session, Lang::En).unwrap();
    let before = status(&session);
    assert_eq!((before.step, before.attempt, before.foul), (1, None, None));

    session.finish();
    for (text, allowed) in [
        ("drop #1", true),
        ("crash B", false),
        ("until 2", true),
        ("drop #2", true),
        ("until 8", true),
    ] {
        let mv = read_move(text, challenge.names()).unwrap();
        assert_eq!(challenge.attempt(&mut session, mv).is_ok(), allowed);
    }
    let end = status(&session).attempt.unwrap();
    assert_eq!((end.over, end.met, end.score), (true, true, 2));

    session.goto(1, 3.into()).unwrap();
    let earlier = status(&session).attempt.unwrap();
    assert_eq!((earlier.score, earlier.left.drops, earlier.met), (1, 3, false));
    session.play_text("crash B").unwrap();
    assert!(status(&session).foul.unwrap().starts_with("“crash B”"));
}

#[test]
fn a_bad_table_is_refused_on_its_line() {
    for (table, cause) in [
        ("ever = 'A sees B suspect'", "4: challenge: give the last tick"),
        ("until = 9", "4: challenge: give a goal"),
        ("until = 2\never = 'tables agree'", "4: challenge: until is 2, but the clock already"),
        ("until = 9\nlate = 1001\never = 'tables agree'", "4: challenge: late is 1001"),
        ("until = 9\ndrop = 1", "6: challenge: “drop” is not a known key; did you mean “drops”"),
        ("until = 9\never = ['tables agree',\n'A sees X alive']", "7: “A sees X alive”"),
        ("until = 9\nnever = 'count ping is 2'", "6: “count ping is 2”: a question can be"),
        ("until = 9\ncauses = 'come-back'", "6: “come-back” is not a known value; did you"),
    ] {
        let said = challenge("'until 5'", table).unwrap_err();
        assert!(said.starts_with(cause), "{said}");
    }
    let hopeless = challenge("'probe A B'", "until = 8\ndrops = 1\never = 'A sees B suspect'");
    assert!(
        hopeless.unwrap().prove().unwrap_err().say(Lang::En).contains("no order meets the goal")
    );
}
