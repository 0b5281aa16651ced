//! Challenges: the student plays the network, with the explorer's choices and no others.

use super::{Bounds, Forbidden, Mode, Position, Route, SearchQuestion, Solvability, Solver};
use crate::input::read::At;
use crate::input::{Problem, excerpt};
use crate::lesson::challenge::ChallengeTable;
use crate::model::NodeNames;
use crate::phrase;
use crate::scenario::{Notation, spell_setup};
use crate::session::{Branch, Moment, Session};
use crate::sim::Move;
use crate::wording::Phrase;

/// A lesson's challenge, ready to be played from the last step of its main ending.
#[derive(Clone, Debug)]
pub struct Challenge {
    names: NodeNames,
    /// The lesson's own moves, with which every attempt begins.
    opening: Vec<Move>,
    start: Position,
    line: u32,
}

/// A move that a challenge does not allow.
#[derive(Clone, Debug, PartialEq)]
pub struct ForbiddenMove {
    /// Its index among the student's moves.
    pub place: usize,
    /// The move, and why not.
    pub cause: Phrase,
}

/// The result of an attempt so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttemptResult {
    /// For each part of the goal, whether it is met if the rest of the run is left alone.
    pub parts: Vec<bool>,
    /// Whether the run has reached its end.
    pub over: bool,
    /// One for each drop, copy, early arrival and tick of delay. Less is better.
    pub score: u32,
}

impl AttemptResult {
    /// Judges a position by its questions.
    pub fn of(position: &Position) -> Self {
        let mut end = position.clone();
        _ = end.perform(&Move::Until(position.left().until));
        let truths = end.truths();
        let parts = (0..position.questions().len()).map(|place| truths >> place & 1 == 1);
        Self { parts: parts.collect(), over: position.is_over(), score: position.cost() }
    }

    /// Whether the whole goal is met.
    pub fn is_met(&self) -> bool {
        !self.parts.contains(&false)
    }
}

/// The moves of a branch up to a moment.
fn moves_of(branch: &Branch, moment: Moment) -> Vec<Move> {
    branch.runs[0].moves(0..branch.substeps(moment)[0]).map(|(_, mv)| mv).collect()
}

/// The parts of a goal. Only the claims under `ever` have to be seen together.
fn goal(table: &ChallengeTable, names: &NodeNames) -> Result<Vec<SearchQuestion>, Problem> {
    let lists = [
        (Mode::Ever, &table.ever),
        (Mode::Never, &table.never),
        (Mode::Always, &table.always),
        (Mode::Finally, &table.finally),
        (Mode::Causes, &table.causes),
        (Mode::Avoids, &table.avoids),
    ];
    let mut questions = Vec::new();
    for (mode, list) in lists {
        for part in list.chunks(if mode == Mode::Ever { usize::MAX } else { 1 }) {
            let read = |part: &[At<String>]| {
                let texts: Vec<&str> = part.iter().map(|text| text.as_str()).collect();
                SearchQuestion::read(mode, &texts, names)
                    .map_err(|cause| Problem::on(part[0].line, cause))
            };
            part.chunks(1).try_for_each(|one| read(one).map(drop))?;
            questions.push(read(part)?);
        }
    }
    Ok(questions)
}

impl Challenge {
    /// The challenge of a lesson, if it has one.
    pub fn of(session: &Session) -> Result<Option<Self>, Problem> {
        let Some(table) = &session.lesson().challenge else { return Ok(None) };
        let refuse = |cause| Problem::on(table.line, cause).of("challenge");
        let main = &session.branches()[0];
        let [run] = &main.runs[..] else { return Err(refuse(phrase!(challenge["two-sides"]))) };
        let until = table.until.as_ref().ok_or_else(|| refuse(phrase!(challenge["no-until"])))?;
        let names = main.ending.names.clone();
        let questions = goal(table, &names)?;
        if questions.is_empty() {
            return Err(refuse(phrase!(challenge["no-goal"])));
        }
        let ChallengeTable { drops, copies, late, .. } = table.value;
        let bounds = Bounds { until: until.value, drops, copies, late };
        let start = Position::new(run, run.tip().substep, bounds, questions).map_err(refuse)?;
        Ok(Some(Self {
            names,
            opening: moves_of(main, main.steps.len().into()),
            start,
            line: table.line,
        }))
    }

    /// The challenge of a lesson that must have one.
    pub fn required(session: &Session) -> Result<Self, Problem> {
        Self::of(session)?.ok_or_else(|| phrase!(challenge["none"]).into())
    }

    /// The nodes.
    pub fn names(&self) -> &NodeNames {
        &self.names
    }

    /// Where the student takes over.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Proves the best score, and gives a run that has it.
    pub fn prove(&self) -> Result<Route, Problem> {
        let cause = match Solver::new(self.start.clone())?.finish() {
            Solvability::Solvable(route, _) => return Ok(route),
            Solvability::Unsolvable => {
                phrase!(challenge["impossible"], bounds = self.start.left().phrase())
            }
            Solvability::Unknown => phrase!(challenge["unproved"]),
        };
        Err(Problem::on(self.line, cause).of("challenge"))
    }

    /// The position after the student's moves.
    pub fn play(&self, moves: &[Move]) -> Result<Position, ForbiddenMove> {
        let mut position = self.start.clone();
        for (place, mv) in moves.iter().enumerate() {
            position
                .play(mv)
                .map_err(|forbidden| ForbiddenMove { place, cause: self.why_not(mv, forbidden) })?;
        }
        Ok(position)
    }

    /// The position at a session's present moment.
    pub fn replay(&self, session: &Session) -> Result<Position, Phrase> {
        let moves = self.moves_in(session.branch(), session.place().1)?;
        self.play(&moves).map_err(|forbidden| forbidden.cause)
    }

    /// Plays one move in a session, unless the challenge forbids it there.
    pub fn attempt(&self, session: &mut Session, mv: Move) -> Result<(), Phrase> {
        let refuse = |forbidden| self.why_not(&mv, forbidden);
        self.replay(session)?.play(&mv).map_err(refuse)?;
        session.play(&[mv])
    }

    /// An attempt's result in words, beside the best score.
    pub fn remark(&self, result: &AttemptResult, best: u32) -> Phrase {
        let score = result.score;
        match result.parts.iter().position(|&met| !met) {
            Some(part) => {
                phrase!(challenge["unsolved"], part = self.start.questions()[part].demanded())
            }
            None if score == best => phrase!(challenge["best"], score),
            None => phrase!(challenge["solved"], score, best),
        }
    }

    /// The student's moves on a branch, which must have this setup and this opening.
    fn moves_in(&self, branch: &Branch, moment: Moment) -> Result<Vec<Move>, Phrase> {
        let [side] = &branch.ending.sides[..] else { return Err(phrase!(challenge["two-sides"])) };
        let ours = spell_setup(self.start.world().setup(), &self.names, Notation::Toml);
        let theirs = spell_setup(&side.setup, &branch.ending.names, Notation::Toml);
        if let Some(((key, wanted), (_, found))) = ours.iter().zip(&theirs).find(|(a, b)| a != b) {
            let (wanted, found) = (excerpt(wanted), excerpt(found));
            return Err(phrase!(challenge["other-setup"], key, wanted, found));
        }
        let mut moves = moves_of(branch, moment);
        match (0..self.opening.len()).find(|&place| moves.get(place) != Some(&self.opening[place]))
        {
            Some(place) => {
                let mv = self.names.spell(&self.opening[place]);
                Err(phrase!(challenge["other-opening"], number = place + 1, mv))
            }
            None => Ok(moves.split_off(self.opening.len())),
        }
    }

    fn why_not(&self, mv: &Move, forbidden: Forbidden) -> Phrase {
        let Bounds { until, drops, copies, .. } = self.start.left();
        let cause = match forbidden {
            Forbidden::Illegal(illegal) => self.names.refusal(illegal),
            Forbidden::NotNetwork => phrase!(forbidden["not-network"]),
            Forbidden::PastEnd => phrase!(forbidden["past-end"], until),
            Forbidden::NoDrops => phrase!(forbidden["no-drops"], drops),
            Forbidden::NoCopies => phrase!(forbidden["no-copies"], copies),
            Forbidden::TooLate(tick) => phrase!(forbidden["too-late"], tick),
            Forbidden::TooSoon(tick) => phrase!(forbidden["too-soon"], tick),
            Forbidden::OtherTick => phrase!(forbidden["other-tick"]),
        };
        phrase!(error["in-text"], text = excerpt(&self.names.spell(mv)), cause)
    }
}
