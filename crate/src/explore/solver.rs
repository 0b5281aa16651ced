//! The cheapest way to a challenge's goal: its proof from the start, and a hint from anywhere.

use super::{Limits, Position, Route, Search, Verdict};
use crate::model::NodeNames;
use crate::phrase;
use crate::sim::Move;
use crate::wording::Phrase;

/// The best that can still be made of a position.
#[derive(Clone, Debug, PartialEq)]
pub enum Prospect {
    /// A cheapest way to the goal, and the score that it ends with.
    Reachable(Route, u32),
    /// No order meets the goal.
    Lost,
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

    /// Does one slice of [`Search::advance`], and gives the prospect once it is known.
    pub fn advance(&mut self, work: u32) -> Option<Prospect> {
        let progress = self.search.advance(work);
        let Some(solution) = self.search.solution() else {
            let unsolved = if progress.complete { Prospect::Lost } else { Prospect::Unknown };
            return progress.is_over().then_some(unsolved);
        };
        let route = match Verdict::of(&self.position).is_met() {
            true => Route::hands_off(&self.position),
            false => self.search.route(solution),
        };
        let score = self.position.cost() + route.cost;
        Some(Prospect::Reachable(route, score))
    }

    /// Searches until the prospect is known.
    pub fn finish(&mut self) -> Prospect {
        loop {
            if let Some(prospect) = self.advance(10_000) {
                return prospect;
            }
        }
    }
}

impl Prospect {
    /// The moves up to and including the next choice that matters.
    pub fn next_moves(&self) -> &[Move] {
        let Self::Reachable(Route { moves, .. }, _) = self else { return &[] };
        let waits = moves.iter().take_while(|mv| matches!(mv, Move::Reach(_))).count();
        &moves[..=waits]
    }

    /// A hint, in words.
    pub fn hint(&self, names: &NodeNames) -> Phrase {
        match (self, self.next_moves()) {
            (Self::Lost, _) => phrase!(hint["lost"]),
            (_, []) => phrase!(hint["unknown"]),
            (_, [.., Move::Until(_)]) => phrase!(hint["wait"]),
            (_, [.., Move::Reach(tick), mv]) => phrase!(hint["later"], tick, mv = names.spell(mv)),
            (_, [.., mv]) => phrase!(hint["now"], mv = names.spell(mv)),
        }
    }
}
