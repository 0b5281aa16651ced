//! A session's branches and its present moment as plain data, so that a page can come back to them.

use super::{Branch, Moment, Session, Skipped};
use crate::scenario::read_move;
use crate::sim::Move;
use crate::wording::Phrase;

crate::data! {
    /// All that a session holds besides its lesson.
    #[cfg_attr(target_family = "wasm", derive(serde::Deserialize))]
    pub struct History {
        /// The user's branches, oldest first.
        branches: Vec<SavedBranch>,
        /// The present moment.
        present: Spot,
    }

    /// One branch of a [`History`].
    #[cfg_attr(target_family = "wasm", derive(serde::Deserialize))]
    pub struct SavedBranch {
        /// Where it leaves an earlier line.
        from: Spot,
        /// For each of its own steps, each side's moves.
        steps: Vec<Vec<Vec<String>>>,
    }

    /// A moment on a line.
    #[cfg_attr(target_family = "wasm", derive(serde::Deserialize))]
    pub struct Spot {
        /// The ending or the branch.
        line: usize,
        /// The whole steps.
        step: usize,
        /// The events of the step after those.
        events: usize,
    }
}

impl Spot {
    fn new(line: usize, Moment { step, events }: Moment) -> Self {
        Self { line, step, events }
    }
}

impl SavedBranch {
    /// Nothing, if the line is an ending.
    fn of(line: &Branch) -> Option<Self> {
        let ((parent, shared), left) = line.parent.zip(line.left_script)?;
        let from = left.max(shared.into());
        let spell = |moves: Vec<Move>| moves.iter().map(|mv| line.ending.names.spell(mv)).collect();
        let own = from.step + usize::from(from.events > 0)..line.steps.len();
        let steps = own.map(|step| asked(line, step).into_iter().map(spell).collect());
        Some(Self { from: Spot::new(parent, from), steps: steps.collect() })
    }
}

/// Each side's moves in a step. A side that skipped one was asked to play what the other did.
fn asked(line: &Branch, step: usize) -> Vec<Vec<Move>> {
    let mut moves = line.moves(step);
    for &Skipped { side, .. } in &line.steps[step].skipped {
        moves[side] = moves[1 - side].clone();
    }
    moves
}

impl Session {
    /// Every branch, step for step, and the present moment.
    pub fn history(&self) -> History {
        let branches = self.branches.iter().filter_map(SavedBranch::of).collect();
        History { branches, present: Spot::new(self.branch, self.moment) }
    }

    /// Takes on a history of the same lesson. If that is refused, nothing changes.
    pub fn set_history(&mut self, history: &History) -> Result<(), Phrase> {
        let endings = self.branches.partition_point(|line| line.left_script.is_none());
        let (branches, place) = (self.branches.split_off(endings), self.place());
        self.replay(history).inspect_err(|_| {
            self.branches.splice(endings.., branches);
            (self.branch, self.moment) = place;
        })
    }

    fn replay(&mut self, history: &History) -> Result<(), Phrase> {
        for branch in &history.branches {
            self.visit(&branch.from)?;
            for step in &branch.steps {
                let mut moves = vec![Vec::new(); self.branch().runs.len()];
                for (moves, texts) in moves.iter_mut().zip(step) {
                    for text in texts {
                        moves.push(read_move(text, self.names())?);
                    }
                }
                self.play_sides(moves)?;
            }
        }
        self.visit(&history.present)
    }

    fn visit(&mut self, &Spot { line, step, events }: &Spot) -> Result<(), Phrase> {
        self.goto(line, Moment { step, events })
    }
}
