//! A challenge as the screen shows it: plain data in one language.

use super::{AttemptResult, Bounds, Challenge, Solvability};
use crate::input::Problem;
use crate::model::NodeNames;
use crate::session::Session;
use crate::wording::Lang;

crate::data! {
    /// A challenge, at the present moment of its lesson.
    pub struct ChallengeStatus {
        /// The task.
        say: String,
        /// The author's hint.
        hint: String,
        /// What to say once it is solved.
        moral: String,
        /// The step of the main ending at which the student takes over.
        step: u32,
        /// The last tick, and the allowances.
        bounds: Bounds,
        /// The parts of the goal.
        goal: Vec<Goal>,
        /// The attempt, once the student has taken over and while every move is allowed.
        attempt: Option<Attempt>,
        /// Why this branch does not count as an attempt.
        foul: Option<String>,
    }

    /// One part of a goal.
    pub struct Goal {
        /// The part, in words.
        text: String,
        /// Whether it is met if the attempt is left alone from here.
        met: bool,
    }

    /// An attempt at a challenge.
    pub struct Attempt {
        /// One for each drop, copy, early arrival and tick of delay so far.
        score: u32,
        /// The bounds, less the drops and copies used.
        left: Bounds,
        /// Whether the whole goal is met if the run is left alone from here.
        met: bool,
        /// Whether the run has reached its end.
        over: bool,
    }

    /// The solver's advice at a position of a challenge.
    pub struct Hint {
        /// The least score with which the goal can still be met, if it is known that it can.
        best: Option<u32>,
        /// Whether it is proved that it cannot.
        lost: bool,
        /// The moves up to and including the next choice that matters.
        moves: Vec<String>,
        /// The hint, in words.
        text: String,
    }
}

impl ChallengeStatus {
    /// The challenge of a lesson that must have one.
    pub fn of(session: &Session, lang: Lang) -> Result<Self, Problem> {
        let challenge = Challenge::required(session)?;
        let table = session.lesson().challenge.as_ref().expect("a challenge comes from its table");
        let position = challenge.replay(session);
        let judged = position.as_ref().ok().map(|position| (position, AttemptResult::of(position)));
        let goal = challenge.start().questions().iter().enumerate().map(|(place, part)| Goal {
            text: part.demanded().say(lang),
            met: judged.as_ref().is_some_and(|(_, result)| result.parts[place]),
        });
        let attempt = judged.as_ref().map(|(position, result)| Attempt {
            score: result.score,
            left: position.left(),
            met: result.is_met(),
            over: result.over,
        });
        let on_branch = session.branch().left_script.is_some();
        Ok(Self {
            say: table.say.get(lang).into(),
            hint: table.hint.get(lang).into(),
            moral: table.moral.get(lang).into(),
            step: session.branches()[0].steps.len() as u32,
            bounds: challenge.start().left(),
            goal: goal.collect(),
            attempt,
            foul: position.as_ref().err().filter(|_| on_branch).map(|cause| cause.say(lang)),
        })
    }
}

impl Hint {
    /// A solver's result, in one language.
    pub fn of(solvability: &Solvability, names: &NodeNames, lang: Lang) -> Self {
        Self {
            best: if let Solvability::Solvable(_, score) = solvability {
                Some(*score)
            } else {
                None
            },
            lost: matches!(solvability, Solvability::Unsolvable),
            moves: solvability.next_moves().iter().map(|mv| names.spell(mv)).collect(),
            text: solvability.hint(names).say(lang),
        }
    }
}
