//! A search from a moment of a lesson, and its findings as plain data in one language.

use super::{Bounds, Challenge, Finding, Limit, Limits, Position, Question, Search};
use crate::lesson::snapshot::ByName;
use crate::lesson::{Cast, Session, Told};
use crate::phrase;
use crate::protocol::{NodeId, Record, Rounds, State, Tick};
use crate::sim::Move;
use crate::wording::{Lang, Phrase};

crate::data! {
    /// What a search has found.
    pub struct Findings {
        /// Whether every order has been tried.
        complete: bool,
        /// The limit that stopped it, if one did.
        limit: Option<Limit>,
        /// The states kept.
        states: u32,
        /// What it searched within.
        bounds: Bounds,
        /// All of the above, in words.
        verdict: String,
        /// How many outcomes it found.
        found: u32,
        /// The first of them, the cheapest first.
        outcomes: Vec<FoundRun>,
        /// The answers: to the built-in questions, then to those asked.
        answers: Vec<FoundAnswer>,
    }

    /// A run to the last tick.
    pub struct FoundRun {
        /// What became of the members, in a line.
        summary: String,
        /// Who holds what about each of them.
        details: Vec<String>,
        /// Every table at the end. A deleted row is left out.
        #[cfg_attr(target_family = "wasm", tsify(type = "Record<string, Record<string, FoundRow>>"))]
        tables: ByName<ByName<FoundRow>>,
        /// The moves that lead there.
        moves: Vec<String>,
        /// The place of the move that decides it, if any does.
        decided: Option<u32>,
        /// One for each drop, copy, early arrival and tick of delay.
        cost: u32,
    }

    /// One row of a table.
    pub struct FoundRow {
        /// The belief.
        state: State,
        /// The incarnation.
        incarnation: u32,
    }

    /// The answer to a question.
    pub struct FoundAnswer {
        /// The question, in words.
        question: String,
        /// Yes or no, unless it is unknown.
        yes: Option<bool>,
        /// The answer, in words.
        answer: String,
        /// The run that settles it, where one run can.
        run: Option<FoundRun>,
    }
}

/// The moves that the lesson has still to play on one side, with their ticks. A branch has none.
fn script(session: &Session, side: usize) -> Vec<(Tick, Move)> {
    let (line, mut script) = (session.line(), Vec::new());
    if line.left_script.is_none() {
        let run = &line.runs[side];
        run.replay(&mut session.frame(side), run.tip().beat, &mut |tick, told| {
            if let Told::Move(mv) = told {
                script.push((tick, mv.clone()));
            }
        });
    }
    script
}

impl Bounds {
    /// Where to start: what is left of a challenge's bounds, or else far enough for all that is
    /// pending. A script whose rounds are its own is followed to its end.
    pub fn suggested(session: &Session, side: usize) -> Self {
        if let Ok(Some(challenge)) = Challenge::of(session)
            && let Ok(position) = challenge.replay(session)
        {
            return position.left();
        }
        let (line, world) = (session.line(), session.frame(side).world);
        let mut bounds = Self::covering(&world);
        if line.left_script.is_none() && world.rounds() == Rounds::Scripted {
            bounds.until = bounds.until.max(Self::covering(&line.runs[side].tip().world).until);
        }
        bounds
    }
}

impl Search {
    /// Starts from the present moment of one side, with the built-in questions and then these.
    pub fn of(
        session: &Session,
        side: usize,
        bounds: Bounds,
        questions: Vec<Question>,
        limits: Limits,
    ) -> Result<Self, Phrase> {
        if side >= session.line().runs.len() {
            return Err(phrase!(explore["no-side"], side));
        }
        let mut all = Question::built_in();
        all.extend(questions);
        let start = Position::new(session.frame(side).world, bounds, all)?;
        Self::new(start, script(session, side), limits)
    }

    /// What it has found so far, with runs for at most this many outcomes.
    pub fn findings(&mut self, cast: &Cast, lang: Lang, most: usize) -> Findings {
        let progress = self.progress();
        let listed = 0..self.outcomes().len().min(most);
        Findings {
            complete: progress.complete,
            limit: progress.limit,
            states: progress.states,
            bounds: self.bounds(),
            verdict: self.verdict().say(lang),
            found: progress.outcomes,
            outcomes: listed.map(|it| self.found_run(self.outcomes()[it], cast, lang)).collect(),
            answers: (0..self.questions().len())
                .map(|it| self.found_answer(it, cast, lang))
                .collect(),
        }
    }

    fn found_answer(&mut self, place: usize, cast: &Cast, lang: Lang) -> FoundAnswer {
        let answer = self.answer(place);
        let name = match (answer.yes, answer.proof) {
            (None, _) => "unknown",
            (Some(true), Some(_)) => "yes",
            (Some(false), Some(_)) => "no",
            (Some(true), None) => "always",
            (Some(false), None) => "never",
        };
        FoundAnswer {
            question: self.questions()[place].asked().say(lang),
            yes: answer.yes,
            answer: phrase!(answered[name], bounds = self.bounds().phrase()).say(lang),
            run: answer.proof.map(|proof| self.found_run(proof, cast, lang)),
        }
    }

    fn found_run(&mut self, finding: Finding, cast: &Cast, lang: Lang) -> FoundRun {
        let route = self.route(finding);
        let named = || (0..).map(NodeId).zip(cast.names().iter().cloned());
        let table = |observer| {
            let rows = named().filter_map(|(member, name)| {
                let Record { state, incarnation } = route.outcome.record(observer, member)?;
                Some((name, FoundRow { state, incarnation }))
            });
            ByName(rows.collect())
        };
        FoundRun {
            summary: route.outcome.summary(cast).say(lang),
            details: route.outcome.details(cast).iter().map(|line| line.say(lang)).collect(),
            tables: ByName(named().map(|(observer, name)| (name, table(observer))).collect()),
            moves: route.moves.iter().map(|mv| cast.spell(mv)).collect(),
            decided: route.decided.map(|place| place as u32),
            cost: route.cost,
        }
    }
}
