//! A session's branches and its present moment as plain data, so that a page can come back to them.

use super::{Branch, Moment, Session, Skipped};
use crate::scenario::read_move;
use crate::sim::Move;
use crate::wording::Phrase;

crate::data! {
    /// All that a session holds besides its lesson.
    #[cfg_attr(target_family = "wasm", derive(serde::Deserialize))]
    pub struct SavedHistory {
        /// The user's branches, oldest first.
        branches: Vec<SavedBranch>,
        /// The present moment.
        present: SavedMoment,
    }

    /// One branch of a [`SavedHistory`].
    #[cfg_attr(target_family = "wasm", derive(serde::Deserialize))]
    pub struct SavedBranch {
        /// Where it leaves an earlier branch.
        from: SavedMoment,
        /// For each of its own steps, each side's moves.
        steps: Vec<Vec<Vec<String>>>,
    }

    /// A moment on a branch.
    #[cfg_attr(target_family = "wasm", derive(serde::Deserialize))]
    pub struct SavedMoment {
        /// The ending or the branch.
        #[serde(rename = "line")]
        branch: usize,
        /// The whole steps.
        step: usize,
        /// The events of the step after those.
        events: usize,
    }
}

impl SavedMoment {
    fn new(branch: usize, Moment { step, events }: Moment) -> Self {
        Self { branch, step, events }
    }
}

impl SavedBranch {
    /// Nothing, for one of the lesson's endings.
    fn of(branch: &Branch) -> Option<Self> {
        let ((parent, shared), left) = branch.parent.zip(branch.left_script)?;
        let from = left.max(shared.into());
        let spell =
            |moves: Vec<Move>| moves.iter().map(|mv| branch.ending.names.spell(mv)).collect();
        let own = from.step + usize::from(from.events > 0)..branch.steps.len();
        let steps = own.map(|step| asked(branch, step).into_iter().map(spell).collect());
        Some(Self { from: SavedMoment::new(parent, from), steps: steps.collect() })
    }
}

/// Each side's moves in a step. A side that skipped one was asked to play what the other did.
fn asked(branch: &Branch, step: usize) -> Vec<Vec<Move>> {
    let mut moves = branch.moves(step);
    for &Skipped { side, .. } in &branch.steps[step].skipped {
        moves[side] = moves[1 - side].clone();
    }
    moves
}

impl Session {
    /// Every branch, step for step, and the present moment.
    pub fn history(&self) -> SavedHistory {
        let branches = self.branches.iter().filter_map(SavedBranch::of).collect();
        SavedHistory { branches, present: SavedMoment::new(self.branch, self.moment) }
    }

    /// Takes on a history of the same lesson. If that is refused, nothing changes.
    pub fn set_history(&mut self, history: &SavedHistory) -> Result<(), Phrase> {
        let endings = self.branches.partition_point(|branch| branch.left_script.is_none());
        let (branches, place) = (self.branches.split_off(endings), self.place());
        self.replay(history).inspect_err(|_| {
            self.branches.splice(endings.., branches);
            (self.branch, self.moment) = place;
        })
    }

    fn replay(&mut self, history: &SavedHistory) -> Result<(), Phrase> {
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

    fn visit(&mut self, &SavedMoment { branch, step, events }: &SavedMoment) -> Result<(), Phrase> {
        self.goto(branch, Moment { step, events })
    }
}
