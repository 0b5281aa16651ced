//! A challenge as the screen shows it: plain data in one language.

use super::{Bounds, Challenge, Prospect, Verdict};
use crate::input::Problem;
use crate::model::NodeNames;
use crate::session::Session;
use crate::wording::Lang;

crate::data! {
    /// A challenge, at the present moment of its lesson.
    pub struct Standing {
        /// The task.
        say: String,
        /// The author's nudge.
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
        /// Why this branch is no attempt.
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

    /// What the explorer makes of a position of a challenge.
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

impl Standing {
    /// The challenge of a lesson that must have one.
    pub fn of(session: &Session, lang: Lang) -> Result<Self, Problem> {
        let challenge = Challenge::required(session)?;
        let table = session.lesson().challenge.as_ref().expect("a challenge comes from its table");
        let position = challenge.replay(session);
        let judged = position.as_ref().ok().map(|position| (position, Verdict::of(position)));
        let goal = challenge.start().questions().iter().enumerate().map(|(place, part)| Goal {
            text: part.demanded().say(lang),
            met: judged.as_ref().is_some_and(|(_, verdict)| verdict.parts[place]),
        });
        let attempt = judged.as_ref().map(|(position, verdict)| Attempt {
            score: verdict.score,
            left: position.left(),
            met: verdict.is_met(),
            over: verdict.over,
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
    /// A prospect, in one language.
    pub fn of(prospect: &Prospect, names: &NodeNames, lang: Lang) -> Self {
        Self {
            best: if let Prospect::Reachable(_, score) = prospect { Some(*score) } else { None },
            lost: matches!(prospect, Prospect::Lost),
            moves: prospect.next_moves().iter().map(|mv| names.spell(mv)).collect(),
            text: prospect.hint(names).say(lang),
        }
    }
}
