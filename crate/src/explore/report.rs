//! A search from a moment of a lesson, and its findings as plain data in one language.

use super::script::RemainingScript;
use super::{Bounds, Challenge, Limits, Position, Route, Search, SearchLimit, SearchQuestion};
use crate::history::snapshot::ByName;
use crate::model::{NodeId, NodeNames, Record, State};
use crate::phrase;
use crate::session::Session;
use crate::wording::{Lang, Phrase};

crate::data! {
    /// What a search has found.
    pub struct Findings {
        /// Whether every order has been tried.
        complete: bool,
        /// The limit that stopped it, if one did.
        limit: Option<SearchLimit>,
        /// The states kept.
        states: u32,
        /// What it searched within.
        bounds: Bounds,
        /// Wider bounds that hold the lesson's own ending, if these fall short of it.
        lesson_bounds: Option<Bounds>,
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
        /// Every table at the end. A member that is unknown or forgotten has no row.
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
        /// How many of its moves lead to the moment that settles it, unless only the end does.
        settled_after: Option<u32>,
    }
}

/// The position of a challenge's attempt, if the present moment is one.
fn attempt(session: &Session) -> Option<Position> {
    Challenge::of(session).ok()??.replay(session).ok()
}

/// The position at the present moment of one side.
fn start(
    session: &Session,
    side: usize,
    bounds: Bounds,
    questions: Vec<SearchQuestion>,
) -> Result<Position, Phrase> {
    match attempt(session) {
        Some(position) => position.restarted(bounds, questions),
        None => {
            let branch = session.branch();
            let substep = branch.substeps(session.place().1)[side];
            Position::new(&branch.runs[side], substep, bounds, questions)
        }
    }
}

/// The rest of the lesson on one side.
fn script(session: &Session, side: usize) -> Result<RemainingScript, Phrase> {
    let now = Bounds { until: session.frame(side).world.now(), ..Bounds::default() };
    Ok(RemainingScript::of(session, side, start(session, side, now, Vec::new())?))
}

impl Bounds {
    /// Where to start: what is left of a challenge's bounds, or else far enough for all that is
    /// pending. A script whose rounds are its own is followed to its end.
    pub fn suggested(session: &Session, side: usize) -> Self {
        if let Some(position) = attempt(session) {
            return position.left();
        }
        let (branch, world) = (session.branch(), session.frame(side).world);
        let mut bounds = Self::covering(&world);
        if branch.left_script.is_none() && world.is_scripted() {
            bounds.until = bounds.until.max(Self::covering(&branch.runs[side].tip().world).until);
            let automatic_from = script(session, side).ok().and_then(|it| it.automatic_from());
            bounds.until = bounds.until.min(Self::horizon(&world, automatic_from));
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
        questions: Vec<SearchQuestion>,
        limits: Limits,
    ) -> Result<Self, Phrase> {
        if side >= session.branch().runs.len() {
            return Err(phrase!(explore["no-side"], side));
        }
        let mut all = SearchQuestion::built_in();
        let has_rounds = session.branch().ending.sides[side].setup.detector.rounds().is_some();
        all.retain(|question| has_rounds || !question.is_about_rounds());
        all.extend(questions);
        let (start, mut script) = (start(session, side, bounds, all)?, script(session, side)?);
        bounds.check_until(Bounds::horizon(&start.world, script.automatic_from()))?;
        let events = std::mem::take(&mut script.events);
        let mut search = Self::new(start, events, limits)?;
        search.script = script;
        Ok(search)
    }

    /// What it has found so far, with runs for at most this many outcomes.
    pub fn findings(&mut self, names: &NodeNames, lang: Lang, most: usize) -> Findings {
        let progress = self.progress();
        let listed = 0..self.outcomes().len().min(most);
        Findings {
            complete: progress.complete,
            limit: progress.limit,
            states: progress.states,
            bounds: self.bounds(),
            lesson_bounds: self.script.widen(self.bounds()),
            verdict: self.verdict().say(lang),
            found: progress.outcomes,
            outcomes: listed.filter_map(|it| self.found_outcome(it, names, lang)).collect(),
            answers: (0..self.questions().len())
                .map(|it| self.found_answer(it, names, lang))
                .collect(),
        }
    }

    /// The run for the outcome at this place, if there is one.
    pub fn found_outcome(
        &mut self,
        place: usize,
        names: &NodeNames,
        lang: Lang,
    ) -> Option<FoundRun> {
        let witness = *self.outcomes().get(place)?;
        Some(FoundRun::of(&self.route(witness), names, lang))
    }

    fn found_answer(&mut self, place: usize, names: &NodeNames, lang: Lang) -> FoundAnswer {
        let answer = self.answer(place);
        let name = match (answer.yes, answer.proof) {
            (None, _) => "unknown",
            (Some(true), Some(_)) => "yes",
            (Some(false), Some(_)) => "no",
            (Some(true), None) => "always",
            (Some(false), None) => "never",
        };
        let mut route = answer.proof.map(|proof| self.route(proof));
        let settled_after = route.as_mut().and_then(|it| it.pause_at(&self.start, 1 << place));
        FoundAnswer {
            question: self.questions()[place].asked().say(lang),
            yes: answer.yes,
            answer: phrase!(answered[name], bounds = self.bounds().phrase()).say(lang),
            run: route.map(|route| FoundRun::of(&route, names, lang)),
            settled_after: settled_after.map(|count| count as u32),
        }
    }
}

impl FoundRun {
    fn of(route: &Route, names: &NodeNames, lang: Lang) -> Self {
        let named = || (0..).map(NodeId).zip(names.all().iter().cloned());
        let table = |observer| {
            let rows = named().filter_map(|(member, name)| {
                let Record { state, incarnation } = route.outcome.record(observer, member)?;
                Some((name, FoundRow { state, incarnation }))
            });
            ByName(rows.collect())
        };
        FoundRun {
            summary: route.outcome.summary(names, &route.ghosts).say(lang),
            details: route.outcome.details(names).iter().map(|detail| detail.say(lang)).collect(),
            tables: ByName(named().map(|(observer, name)| (name, table(observer))).collect()),
            moves: route.moves.iter().map(|mv| names.spell(mv)).collect(),
            decided: route.decided.map(|place| place as u32),
            cost: route.cost,
        }
    }
}
