//! The cheapest way to a challenge's goal: its proof from the start, and a hint from anywhere.

use super::{AttemptResult, Limits, Position, Route, Search};
use crate::model::NodeNames;
use crate::phrase;
use crate::sim::Move;
use crate::wording::Phrase;

/// Whether the goal can still be met from a position.
#[derive(Clone, Debug, PartialEq)]
pub enum Solvability {
    /// A cheapest way to the goal, and the score that it ends with.
    Solvable(Route, u32),
    /// No order meets the goal.
    Unsolvable,
    /// The search met a limit first.
    Unknown,
}

/// A search for a cheapest way to the goal. From the start, it proves the best score.
pub struct Solver {
    search: Search,
    position: Position,
}

impl Solver {
    /// Starts from a position of a challenge.
    pub fn new(position: Position) -> Result<Self, Phrase> {
        Ok(Self { search: Search::new(position.clone(), Vec::new(), Limits::default())?, position })
    }

    /// Does one slice of [`Search::advance`], and gives the result once it is known.
    pub fn advance(&mut self, work: u32) -> Option<Solvability> {
        let progress = self.search.advance(work);
        let Some(solution) = self.search.solution() else {
            let unsolved =
                if progress.complete { Solvability::Unsolvable } else { Solvability::Unknown };
            return progress.is_over().then_some(unsolved);
        };
        let route = match AttemptResult::of(&self.position).is_met() {
            true => Route::undisturbed(&self.position),
            false => self.search.route(solution),
        };
        let score = self.position.cost() + route.cost;
        Some(Solvability::Solvable(route, score))
    }

    /// Searches until the result is known.
    pub fn finish(&mut self) -> Solvability {
        loop {
            if let Some(solvability) = self.advance(10_000) {
                return solvability;
            }
        }
    }
}

impl Solvability {
    /// The moves up to and including the next choice that matters.
    pub fn next_moves(&self) -> &[Move] {
        let Self::Solvable(Route { moves, .. }, _) = self else { return &[] };
        let waits = moves.iter().take_while(|mv| matches!(mv, Move::Reach(_))).count();
        &moves[..=waits]
    }

    /// A hint, in words.
    pub fn hint(&self, names: &NodeNames) -> Phrase {
        match (self, self.next_moves()) {
            (Self::Unsolvable, _) => phrase!(hint["lost"]),
            (_, []) => phrase!(hint["unknown"]),
            (_, [.., Move::Until(_)]) => phrase!(hint["wait"]),
            (_, [.., Move::Reach(tick), mv]) => phrase!(hint["later"], tick, mv = names.spell(mv)),
            (_, [.., mv]) => phrase!(hint["now"], mv = names.spell(mv)),
        }
    }
}
