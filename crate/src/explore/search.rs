//! The search: every order, cheapest first, a slice at a time.
//!
//! Free choices are followed depth first, so that outcomes appear at once. When none is left, the
//! oldest state with an untried choice that costs something takes it. States are thus kept in
//! order of cost, and the first way to anything is a cheapest one.

use super::model::Model;
use super::monitor::Bits;
use super::route::{Deed, Planner};
use super::script::Script;
use super::state::{Pick, State};
use super::store::Pool;
use super::visited::{Address, Visited};
use super::{Action, Bounds, Limit, Limits, Outcome, Position, Question, Route};
use crate::keyword::Keyword;
use crate::model::Tick;
use crate::phrase;
use crate::sim::Move;
use crate::wording::Phrase;
use serde::Serialize;

/// States with only one choice are passed through and not kept, up to this many in a row.
const LONGEST_GLIDE: usize = 32;
/// The most routes to remember: enough for a page of outcomes and every answer.
const MAX_ROUTES: usize = 64;

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Progress {
    /// The states kept.
    pub states: u32,
    /// Those of them from which every choice has been tried.
    pub explored: u32,
    /// The outcomes found.
    pub outcomes: u32,
    /// The memory in use.
    pub bytes: u32,
    /// Whether every order has been tried.
    pub complete: bool,
    /// The limit that stopped it, if one has.
    pub limit: Option<Limit>,
}

impl Progress {
    /// Whether the search can go no further.
    pub fn is_over(&self) -> bool {
        self.complete || self.limit.is_some()
    }
}

/// A run that the search has found, and what it was found for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    end: Address,
    /// The questions that it is a run for. With none, it is a run for its outcome.
    questions: Bits,
}

/// What a search can say to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Yes or no. It is unknown while no run settles it and the search is not complete.
    pub yes: Option<bool>,
    /// The run that settles it, where one run can.
    pub proof: Option<Finding>,
}

/// A state, and the first of its picks that has not been tried.
#[derive(Clone, Copy, Default)]
struct Cursor {
    at: Address,
    next: u32,
}

/// A search through every order of a position.
pub struct Search {
    pub(super) start: Position,
    /// The rest of the lesson, less the events, which the model has.
    pub(super) script: Script,
    limits: Limits,
    model: Model,
    visited: Visited,
    /// The states with free choices to try.
    free: Vec<Cursor>,
    /// The oldest state with paid choices to try.
    paid: Cursor,
    explored: u32,
    /// Each outcome's tables. Its first run has the same place in `endings`.
    outcomes: Pool<Vec<u32>>,
    endings: Vec<Finding>,
    proofs: Vec<Option<Finding>>,
    solution: Option<Finding>,
    /// The routes that have been worked out since the last slice.
    routes: Vec<(Finding, Route)>,
    state: State,
    picks: Vec<Pick>,
}

impl Search {
    /// Starts from a position. The script's moves on nodes and links are events at their ticks,
    /// those of one tick in the order given. Its other moves are the search's own choices.
    pub fn new(start: Position, script: Vec<(Tick, Move)>, limits: Limits) -> Result<Self, Phrase> {
        limits.check()?;
        let mut model = Model::new(&start, script);
        let mut search = Self {
            state: State::new(&start, &mut model),
            proofs: vec![None; start.questions().len()],
            start,
            script: Script::default(),
            limits,
            model,
            visited: Visited::default(),
            free: Vec::new(),
            paid: Cursor::default(),
            explored: 0,
            outcomes: Pool::default(),
            endings: Vec::new(),
            solution: None,
            routes: Vec::new(),
            picks: Vec::new(),
        };
        search.state.picks(&search.model, &mut search.picks);
        search.keep(0, 0);
        Ok(search)
    }

    /// Does one slice of the search: about this many units of work, of some 10 ns each.
    pub fn advance(&mut self, work: u32) -> Progress {
        self.model.work = 0;
        self.routes.clear();
        loop {
            let progress = self.progress();
            if progress.is_over() || self.model.work > work as usize {
                return progress;
            }
            self.try_next();
        }
    }

    /// Searches until it is complete or meets a limit.
    pub fn finish(&mut self) -> Progress {
        while !self.advance(u32::MAX / 2).is_over() {}
        self.progress()
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        let stack = self.free.capacity() * size_of::<Cursor>();
        let bytes = self.model.bytes() + self.visited.bytes() + self.outcomes.bytes() + stack;
        let complete = self.free.is_empty() && self.paid.at == self.visited.end();
        let limit = match () {
            _ if complete => None,
            _ if self.visited.count >= self.limits.states => Some(Limit::States),
            _ if bytes + bytes / 4 >= (self.limits.mebibytes as usize) << 20 => Some(Limit::Memory),
            _ if self.outcomes.len() >= Limits::OUTCOMES => Some(Limit::Outcomes),
            _ => None,
        };
        let (states, outcomes) = (self.visited.count, self.outcomes.len() as u32);
        Progress { states, explored: self.explored, outcomes, bytes: bytes as u32, complete, limit }
    }

    /// Tries one choice.
    fn try_next(&mut self) {
        let free = self.free.pop();
        let Cursor { at, next } = free.unwrap_or(self.paid);
        let after = self.visited.load(at, &mut self.state);
        self.state.picks(&self.model, &mut self.picks);
        let wanted = |&place: &u32| self.picks[place as usize].paid == free.is_none();
        let mut untried = (next..self.picks.len() as u32).filter(wanted);
        let (pick, rest) = (untried.next(), untried.next().map(|next| Cursor { at, next }));
        match (free, rest) {
            (Some(_), _) => self.free.extend(rest),
            (None, Some(rest)) => self.paid = rest,
            (None, None) => {
                self.paid = Cursor { at: after, next: 0 };
                self.explored += 1;
            }
        }
        self.model.work += 1 + self.state.pending.len();
        if let Some(pick) = pick {
            follow(&mut self.state, pick, &mut self.model, &mut self.picks, |_, _, _| {});
            self.keep(at, pick);
        }
    }

    /// Keeps the state in hand, whose picks have been listed, if it is new.
    fn keep(&mut self, parent: Address, pick: u32) {
        let Some(at) = self.visited.insert(&self.state, parent, pick) else { return };
        if self.picks.is_empty() {
            self.record_end(at);
        } else {
            self.free.push(Cursor { at, next: 0 });
        }
    }

    fn record_end(&mut self, end: Address) {
        let (locals, monitor) = (&self.state.locals, &self.start.monitor);
        let tables = locals.iter().map(|&local| self.model.locals[local].table).collect();
        if self.outcomes.add(tables, size_of_val(locals.as_slice())) as usize == self.endings.len()
        {
            self.endings.push(Finding { end, questions: 0 });
        }
        if monitor.questions.is_empty() {
            return;
        }
        let truths = self.model.truths(self.state.marks, locals);
        for (place, question) in monitor.questions.iter().enumerate() {
            if (truths >> place & 1 == 1) == question.asks_for_one() {
                self.proofs[place].get_or_insert(Finding { end, questions: 1 << place });
            }
        }
        if truths == monitor.all() {
            self.solution.get_or_insert(Finding { end, questions: truths });
        }
    }

    /// What it searches within.
    pub fn bounds(&self) -> Bounds {
        self.start.left()
    }

    /// What it was asked.
    pub fn questions(&self) -> &[Question] {
        self.start.questions()
    }

    /// Whether it is complete, and within which bounds, in words.
    pub fn verdict(&self) -> Phrase {
        let Progress { states, outcomes, complete, limit, .. } = self.progress();
        let name = limit.map_or(if complete { "complete" } else { "unfinished" }, Limit::word);
        let verdict = phrase!(searched[name], states, outcomes, bounds = self.bounds().phrase());
        self.script.qualify(verdict, self.bounds())
    }

    /// A cheapest run to each outcome found so far, the cheapest first.
    pub fn outcomes(&self) -> &[Finding] {
        &self.endings
    }

    /// The answer to the question at this place.
    pub fn answer(&self, place: usize) -> Answer {
        let (proof, for_one) = (self.proofs[place], self.questions()[place].asks_for_one());
        let unproved = self.progress().complete.then_some(!for_one);
        Answer { yes: proof.map(|_| for_one).or(unproved), proof }
    }

    /// A cheapest run of which every question is true.
    pub fn solution(&self) -> Option<Finding> {
        self.solution
    }

    /// The tables that the search found at the end of a run.
    pub fn outcome(&self, finding: Finding) -> Outcome {
        let mut state = State { locals: self.state.locals.clone(), ..State::default() };
        self.visited.load(finding.end, &mut state);
        self.model.outcome(&state.locals)
    }

    /// A finding as a short list of moves.
    pub fn route(&mut self, finding: Finding) -> Route {
        if let Some((_, route)) = self.routes.iter().find(|(known, _)| *known == finding) {
            return route.clone();
        }
        let route = self.shortened(finding);
        if self.routes.len() < MAX_ROUTES {
            self.routes.push((finding, route.clone()));
        }
        route
    }

    fn shortened(&mut self, finding: Finding) -> Route {
        let rival = self.endings.iter().copied().find(|other| other.end != finding.end);
        let deeds = self.deeds(finding);
        let plan = self.planner().shorten(deeds, finding.questions);
        if let Some(rival) = rival.filter(|_| finding.questions == 0 && plan.is_hands_off()) {
            let deeds = self.deeds(rival);
            let planner = self.planner();
            return planner.route_beside(&plan, &planner.shorten(deeds, 0));
        }
        self.planner().route(&plan)
    }

    fn planner(&self) -> Planner<'_> {
        Planner { start: &self.start, model: &self.model }
    }

    /// Everything that happens on the way to a finding.
    fn deeds(&mut self, finding: Finding) -> Vec<Deed> {
        let mut deeds = Vec::new();
        self.visited.load(0, &mut self.state);
        self.state.picks(&self.model, &mut self.picks);
        for pick in self.visited.path(finding.end) {
            follow(
                &mut self.state,
                pick,
                &mut self.model,
                &mut self.picks,
                |state, pick, model| {
                    let event = model.pending[state.pending[pick.place]];
                    let actions: &[Action] = match (pick.action, event.timing.is_early()) {
                        (Action::Hold, true) => &[],
                        (Action::Copy, false) => &[Action::Copy, Action::Run],
                        _ => &[pick.action],
                    };
                    deeds.extend(actions.iter().map(|&action| Deed::new(action, event)));
                },
            );
        }
        deeds
    }
}

/// Takes the pick at this place, then every pick that is the only one, and lists the picks of the state reached.
fn follow(
    state: &mut State,
    place: u32,
    model: &mut Model,
    picks: &mut Vec<Pick>,
    mut watch: impl FnMut(&State, Pick, &Model),
) {
    let mut pick = picks[place as usize];
    for _ in 0..LONGEST_GLIDE {
        watch(state, pick, model);
        state.apply(pick, model);
        state.picks(model, picks);
        let [only] = picks[..] else { return };
        pick = only;
    }
}
