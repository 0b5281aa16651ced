//! The search: a uniform-cost (0-1 breadth-first) search of the state space, a slice at a time.
//!
//! Free transitions are followed depth first, so that outcomes appear at once. When none is left,
//! the oldest state with an untried paid transition takes it. States are thus visited in order of
//! cost, and the first path to anything is a cheapest one.

use super::intern::Interner;
use super::model::Model;
use super::monitor::QuestionMask;
use super::route::{ScheduledAction, Shrinker};
use super::script::RemainingScript;
use super::state::{SearchState, Transition};
use super::visited::{Address, VisitedSet};
use super::{Action, Bounds, Limits, Position, Route, RunOutcome, SearchLimit, SearchQuestion};
use crate::keyword::Keyword;
use crate::model::Tick;
use crate::phrase;
use crate::sim::Move;
use crate::wording::Phrase;
use serde::Serialize;

/// Path compression: states with only one transition are not stored, up to this many in a row.
const MAX_COMPRESSED: usize = 32;
/// The most routes to remember: enough for a page of outcomes and every answer.
const MAX_ROUTES: usize = 64;

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SearchProgress {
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
    pub limit: Option<SearchLimit>,
}

impl SearchProgress {
    /// Whether the search can go no further.
    pub fn is_over(&self) -> bool {
        self.complete || self.limit.is_some()
    }
}

/// A run that shows an outcome or an answer: a witness, or a counterexample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Witness {
    end: Address,
    /// The questions that it answers. With none, it shows its outcome.
    questions: QuestionMask,
}

/// What a search can say to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchAnswer {
    /// Yes or no. It is unknown while no run settles it and the search is not complete.
    pub yes: Option<bool>,
    /// The run that settles it, where one run can.
    pub proof: Option<Witness>,
}

/// A state of the frontier, and its first untried transition.
#[derive(Clone, Copy, Default)]
struct FrontierEntry {
    at: Address,
    next: u32,
}

/// A search through every order of a position.
pub struct Search {
    pub(super) start: Position,
    /// The rest of the lesson, less the events, which the model has.
    pub(super) script: RemainingScript,
    limits: Limits,
    model: Model,
    visited: VisitedSet,
    /// The stack of states with free transitions to try.
    free: Vec<FrontierEntry>,
    /// The oldest state with paid transitions to try. The visited set doubles as their queue.
    paid: FrontierEntry,
    explored: u32,
    /// Each outcome's tables. Its id is the index of its first run in `endings`.
    outcomes: Interner<Vec<u32>>,
    endings: Vec<Witness>,
    proofs: Vec<Option<Witness>>,
    solution: Option<Witness>,
    /// The routes that have been worked out since the last slice.
    routes: Vec<(Witness, Route)>,
    state: SearchState,
    transitions: Vec<Transition>,
}

impl Search {
    /// Starts from a position. The script's moves on nodes and links are events at their ticks,
    /// those of one tick in the order given. Its other moves are the search's own choices.
    pub fn new(start: Position, script: Vec<(Tick, Move)>, limits: Limits) -> Result<Self, Phrase> {
        limits.check()?;
        let mut model = Model::new(&start, script);
        let mut search = Self {
            state: SearchState::new(&start, &mut model),
            proofs: vec![None; start.questions().len()],
            start,
            script: RemainingScript::default(),
            limits,
            model,
            visited: VisitedSet::default(),
            free: Vec::new(),
            paid: FrontierEntry::default(),
            explored: 0,
            outcomes: Interner::default(),
            endings: Vec::new(),
            solution: None,
            routes: Vec::new(),
            transitions: Vec::new(),
        };
        search.state.list_transitions(&search.model, &mut search.transitions);
        search.visit(0, 0);
        Ok(search)
    }

    /// Does one slice of the search: about this many units of work, of some 10 ns each.
    pub fn advance(&mut self, work: u32) -> SearchProgress {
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
    pub fn finish(&mut self) -> SearchProgress {
        while !self.advance(u32::MAX / 2).is_over() {}
        self.progress()
    }

    /// How far it has come.
    pub fn progress(&self) -> SearchProgress {
        let stack = self.free.capacity() * size_of::<FrontierEntry>();
        let bytes = self.model.bytes() + self.visited.bytes() + self.outcomes.bytes() + stack;
        let complete = self.free.is_empty() && self.paid.at == self.visited.end();
        let limit = match () {
            _ if complete => None,
            _ if self.visited.count >= self.limits.states => Some(SearchLimit::States),
            _ if bytes + bytes / 4 >= (self.limits.mebibytes as usize) << 20 => {
                Some(SearchLimit::Memory)
            }
            _ if self.outcomes.len() >= Limits::OUTCOMES => Some(SearchLimit::Outcomes),
            _ => None,
        };
        let (states, outcomes) = (self.visited.count, self.outcomes.len() as u32);
        SearchProgress {
            states,
            explored: self.explored,
            outcomes,
            bytes: bytes as u32,
            complete,
            limit,
        }
    }

    /// Tries one transition.
    fn try_next(&mut self) {
        let free = self.free.pop();
        let FrontierEntry { at, next } = free.unwrap_or(self.paid);
        let after = self.visited.load(at, &mut self.state);
        self.state.list_transitions(&self.model, &mut self.transitions);
        let wanted = |&place: &u32| self.transitions[place as usize].paid == free.is_none();
        let mut untried = (next..self.transitions.len() as u32).filter(wanted);
        let (transition, rest) =
            (untried.next(), untried.next().map(|next| FrontierEntry { at, next }));
        match (free, rest) {
            (Some(_), _) => self.free.extend(rest),
            (None, Some(rest)) => self.paid = rest,
            (None, None) => {
                self.paid = FrontierEntry { at: after, next: 0 };
                self.explored += 1;
            }
        }
        self.model.work += 1 + self.state.pending.len();
        if let Some(transition) = transition {
            follow(
                &mut self.state,
                transition,
                &mut self.model,
                &mut self.transitions,
                |_, _, _| {},
            );
            self.visit(at, transition);
        }
    }

    /// Stores the current state, if it is new. Its transitions must have been listed.
    fn visit(&mut self, parent: Address, transition: u32) {
        let Some(at) = self.visited.insert(&self.state, parent, transition) else { return };
        if self.transitions.is_empty() {
            self.record_end(at);
        } else {
            self.free.push(FrontierEntry { at, next: 0 });
        }
    }

    fn record_end(&mut self, end: Address) {
        let (node_states, monitor) = (&self.state.node_states, &self.start.monitor);
        let tables = node_states
            .iter()
            .map(|&node_state| self.model.node_states[node_state].table)
            .collect();
        if self.outcomes.intern(tables, size_of_val(node_states.as_slice())) as usize
            == self.endings.len()
        {
            self.endings.push(Witness { end, questions: 0 });
        }
        if monitor.questions.is_empty() {
            return;
        }
        let truths = self.model.truths(self.state.monitor_state, node_states);
        for (place, question) in monitor.questions.iter().enumerate() {
            if (truths >> place & 1 == 1) == question.is_existential() {
                self.proofs[place].get_or_insert(Witness { end, questions: 1 << place });
            }
        }
        if truths == monitor.all() {
            self.solution.get_or_insert(Witness { end, questions: truths });
        }
    }

    /// What it searches within.
    pub fn bounds(&self) -> Bounds {
        self.start.left()
    }

    /// What it was asked.
    pub fn questions(&self) -> &[SearchQuestion] {
        self.start.questions()
    }

    /// Whether it is complete, and within which bounds, in words.
    pub fn verdict(&self) -> Phrase {
        let SearchProgress { states, outcomes, complete, limit, .. } = self.progress();
        let name =
            limit.map_or(if complete { "complete" } else { "unfinished" }, SearchLimit::word);
        let verdict = phrase!(searched[name], states, outcomes, bounds = self.bounds().phrase());
        self.script.qualify(verdict, self.bounds())
    }

    /// A cheapest run to each outcome found so far, the cheapest first.
    pub fn outcomes(&self) -> &[Witness] {
        &self.endings
    }

    /// The answer to the question at this index.
    pub fn answer(&self, place: usize) -> SearchAnswer {
        let (proof, existential) = (self.proofs[place], self.questions()[place].is_existential());
        let unproved = self.progress().complete.then_some(!existential);
        SearchAnswer { yes: proof.map(|_| existential).or(unproved), proof }
    }

    /// A cheapest run of which every question is true.
    pub fn solution(&self) -> Option<Witness> {
        self.solution
    }

    /// The tables that the search found at the end of a run.
    pub fn outcome(&self, witness: Witness) -> RunOutcome {
        let mut state =
            SearchState { node_states: self.state.node_states.clone(), ..SearchState::default() };
        self.visited.load(witness.end, &mut state);
        self.model.outcome(&state.node_states)
    }

    /// A witness as a short list of moves.
    pub fn route(&mut self, witness: Witness) -> Route {
        if let Some((_, route)) = self.routes.iter().find(|(known, _)| *known == witness) {
            return route.clone();
        }
        let route = self.shrunk_route(witness);
        if self.routes.len() < MAX_ROUTES {
            self.routes.push((witness, route.clone()));
        }
        route
    }

    fn shrunk_route(&mut self, witness: Witness) -> Route {
        let other = self.endings.iter().copied().find(|other| other.end != witness.end);
        let steps = self.steps(witness);
        let schedule = self.shrinker().shrink(steps, witness.questions);
        if let Some(other) = other.filter(|_| witness.questions == 0 && schedule.is_default_order())
        {
            let steps = self.steps(other);
            let shrinker = self.shrinker();
            return shrinker.route_contrasted(&schedule, &shrinker.shrink(steps, 0));
        }
        self.shrinker().route(&schedule)
    }

    fn shrinker(&self) -> Shrinker<'_> {
        Shrinker { start: &self.start, model: &self.model }
    }

    /// Every action on a witness's path.
    fn steps(&mut self, witness: Witness) -> Vec<ScheduledAction> {
        let mut steps = Vec::new();
        self.visited.load(0, &mut self.state);
        self.state.list_transitions(&self.model, &mut self.transitions);
        for transition in self.visited.path(witness.end) {
            follow(
                &mut self.state,
                transition,
                &mut self.model,
                &mut self.transitions,
                |state, transition, model| {
                    let event = model.pending[state.pending[transition.place]];
                    let actions: &[Action] = match (transition.action, event.timing.is_early()) {
                        (Action::Hold, true) => &[],
                        (Action::Copy, false) => &[Action::Copy, Action::Run],
                        _ => &[transition.action],
                    };
                    steps.extend(actions.iter().map(|&action| ScheduledAction::new(action, event)));
                },
            );
        }
        steps
    }
}

/// Takes the transition at this index, then each one that has no alternative. Lists the transitions
/// of the state reached.
fn follow(
    state: &mut SearchState,
    place: u32,
    model: &mut Model,
    transitions: &mut Vec<Transition>,
    mut observe: impl FnMut(&SearchState, Transition, &Model),
) {
    let mut transition = transitions[place as usize];
    for _ in 0..MAX_COMPRESSED {
        observe(state, transition, model);
        state.apply(transition, model);
        state.list_transitions(model, transitions);
        let [only] = transitions[..] else { return };
        transition = only;
    }
}
