//! A branch of history: an ending of the lesson, or the user's own moves from some moment on.

use crate::history::{Comparison, Difference, Frame, Refusal, Run, Usage};
use crate::input::read::At;
use crate::input::{Problem, excerpt};
use crate::lesson::{AnswerOption, Ending, ScriptStep};
use crate::phrase;
use crate::scenario::Claim;
use crate::sim::{Illegal, Move};
use crate::wording::{Lang, Phrase};
use std::ops::Range;
use std::rc::Rc;

/// A step as it was played.
#[derive(Debug, Default)]
pub struct PlayedStep {
    /// Its script. The user's own steps have none.
    pub script: Option<Rc<ScriptStep>>,
    /// For each side, the substep at which it ends.
    pub ends: Vec<usize>,
    /// The moves that one side could not play.
    pub skipped: Vec<Skipped>,
    /// Which answers to the question before it turned out right.
    pub right: Vec<bool>,
    /// The first difference between the sides, if there has been one by now.
    pub difference: Option<Rc<Difference>>,
}

/// A move that only the other side could play.
#[derive(Debug)]
pub struct Skipped {
    /// The side that could not.
    pub side: usize,
    /// Why not.
    pub illegal: Illegal,
    /// The move and that cause, in words.
    pub cause: Phrase,
}

/// A moment on a branch: after `step` whole steps and `events` substeps of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The whole steps.
    pub step: usize,
    /// The substeps of the next one.
    pub events: usize,
}

impl From<usize> for Moment {
    fn from(step: usize) -> Self {
        Self { step, events: 0 }
    }
}

/// Steps from the start, with the runs that they make.
#[derive(Clone, Debug)]
pub struct Branch {
    /// The ending that it is, or that it grew from.
    pub ending: Rc<Ending>,
    /// The branch that it leaves, and how many steps they share.
    pub parent: Option<(usize, usize)>,
    /// For the user's own branch, the moment at which it left the script.
    pub left_script: Option<Moment>,
    /// One run, or two side by side.
    pub runs: Vec<Run>,
    /// Its steps.
    pub steps: Vec<Rc<PlayedStep>>,
    /// What its steps take, beyond their runs.
    usage: Usage,
}

/// What a step takes, beyond its moves.
const STEP_USAGE: Usage = Usage { work: 500, bytes: 160 };

impl Branch {
    /// Plays an ending, checking every move and claim. It reuses what it shares with `earlier`.
    pub(super) fn play_ending(
        ending: Ending,
        earlier: &[Branch],
        limit: Usage,
    ) -> Result<Self, Problem> {
        let ending = Rc::new(ending);
        let (runs, steps) = match ending.parent {
            Some(parent) if ending.shared > 0 => {
                let shared = earlier[parent].cut(ending.shared.into());
                (shared.runs, shared.steps)
            }
            _ => (
                ending.sides.iter().map(|side_setup| Run::new(side_setup.setup.clone())).collect(),
                vec![],
            ),
        };
        let parent = ending.parent.map(|parent| (parent, ending.shared));
        let usage = Usage::of_copy(size_of_val(steps.as_slice()));
        let mut branch =
            Self { ending: ending.clone(), parent, left_script: None, runs, steps, usage };
        let in_fork = |problem: Problem| match ending.parent {
            None => problem,
            Some(_) => {
                let cause = problem.cause.clone();
                let cause = phrase!(error["in-fork"], fork = &ending.id, cause);
                Problem::new(problem.line, problem.key, cause)
            }
        };
        ending.steps[ending.shared..]
            .iter()
            .try_for_each(|script| branch.play_script_step(script, limit))
            .map_err(in_fork)?;
        match ending.steps.last().filter(|script| !script.answers.is_empty()) {
            Some(script) => Err(in_fork(Problem::on(script.line, phrase!(error["unanswered"])))),
            None => Ok(branch),
        }
    }

    fn play_script_step(&mut self, script: &Rc<ScriptStep>, limit: Usage) -> Result<(), Problem> {
        let played = self.play(&script.moves, limit)?;
        for (side, claims) in script.claims.iter().enumerate() {
            claims.iter().try_for_each(|(claim, text)| self.check(side, claim, text))?;
        }
        let asked = self.steps.last().and_then(|played| played.script.as_deref());
        let answers = asked.iter().flat_map(|script| &script.answers);
        let right: Vec<bool> = answers.map(|answer| self.is_right(answer)).collect();
        if let Some(asked) = asked.filter(|_| !right.is_empty() && !right.contains(&true)) {
            return Err(Problem::on(asked.line, phrase!(error["no-right-choice"])));
        }
        self.end_step(PlayedStep { script: Some(script.clone()), right, ..played });
        self.usage().check(limit).map_err(|cause| Problem::on(script.line, cause))
    }

    fn check(&self, side: usize, claim: &At<Claim>, text: &str) -> Result<(), Problem> {
        let Frame { world, ledger, .. } = self.runs[side].tip();
        if claim.holds(world, ledger) {
            return Ok(());
        }
        let truth = claim.fact.truth(&self.ending.names, world, ledger);
        let cause = phrase!(error["false-claim"], claim = excerpt(text.trim()), truth);
        Err(Problem::on(claim.line, self.on_side(side, cause)))
    }

    fn is_right(&self, answer: &AnswerOption) -> bool {
        let mut sides =
            (0..self.runs.len()).filter(|&it| answer.side.is_none_or(|side| side == it));
        !answer.claims.is_empty()
            && sides.all(|side| {
                let Frame { world, ledger, .. } = self.runs[side].tip();
                answer.claims.iter().all(|claim| claim.holds(world, ledger))
            })
    }

    /// Says which side a cause is about, where there are two.
    pub fn on_side(&self, side: usize, cause: Phrase) -> Phrase {
        match self.runs.len() {
            1 => cause,
            _ => phrase!(error["on-side"], side = &self.ending.sides[side].id, cause),
        }
    }

    /// Plays each side's moves. A side may skip a move only if the other plays the same one.
    fn play(&mut self, moves: &[Vec<At<Move>>], limit: Usage) -> Result<PlayedStep, Problem> {
        let (mut skipped, mut comparison) = (Vec::new(), self.comparison());
        for place in 0..moves.iter().map(Vec::len).max().unwrap_or(0) {
            let mut results = Vec::new();
            for (side, moves) in moves.iter().enumerate() {
                let Some(mv) = moves.get(place) else { continue };
                let limit = limit - (self.usage() - self.runs[side].usage());
                let run = &mut self.runs[side];
                results.push((
                    side,
                    mv,
                    match &mut comparison {
                        Some(it) => it.watch(side, |watch| run.play_within(mv, limit, Some(watch))),
                        None => run.play_within(mv, limit, None),
                    },
                ));
            }
            for &(side, mv, ref result) in &results {
                let Err(refusal) = result else { continue };
                let cause = refusal.clone().phrase(mv, &self.ending.names);
                let other_played = results.iter().any(|it| it.2.is_ok() && it.1.value == mv.value);
                match *refusal {
                    Refusal::Illegal(illegal) if other_played => {
                        skipped.push(Skipped { side, illegal, cause })
                    }
                    _ => return Err(Problem::on(mv.line, self.on_side(side, cause))),
                }
                // Only a `step` can fail half-way, and is then undone from a checkpoint.
                let undone =
                    if let Move::Step(_) = mv.value { self.runs[side].seek_work() } else { 0 };
                self.usage += Usage { work: 10_000 + undone, bytes: 1024 };
            }
        }
        Ok(PlayedStep { skipped, difference: self.difference(comparison), ..PlayedStep::default() })
    }

    /// Adds a step of the user's own, with each side's moves. A refused step changes nothing.
    pub(super) fn play_own_step(
        &mut self,
        moves: Vec<Vec<Move>>,
        limit: Usage,
    ) -> Result<(), Phrase> {
        let without_lines =
            |moves: Vec<Move>| moves.into_iter().map(|value| At { line: 0, value }).collect();
        let before = Vec::from_iter(self.runs.iter().map(Run::savepoint));
        match self.play(&moves.into_iter().map(without_lines).collect::<Vec<_>>(), limit) {
            Ok(played) => {
                self.end_step(played);
                Ok(())
            }
            Err(problem) => {
                self.runs
                    .iter_mut()
                    .zip(before)
                    .for_each(|(run, savepoint)| run.roll_back(savepoint));
                Err(problem.cause.clone())
            }
        }
    }

    /// A comparison for the next step, if there are two sides that have not differed yet.
    fn comparison(&self) -> Option<Comparison> {
        Comparison::new(&self.runs).filter(|_| self.difference(None).is_none())
    }

    /// The first difference up to the runs' tips.
    fn difference(&self, comparison: Option<Comparison>) -> Option<Rc<Difference>> {
        let Some(comparison) = comparison else { return self.steps.last()?.difference.clone() };
        let starts = self.substeps(self.steps.len().into());
        comparison.finish(&self.runs, &starts, &self.ending.names).map(Rc::new)
    }

    /// Ends a step at the runs' tips.
    fn end_step(&mut self, played: PlayedStep) {
        let ends = self.runs.iter().map(|run| run.tip().substep).collect();
        self.steps.push(Rc::new(PlayedStep { ends, ..played }));
        self.usage += STEP_USAGE;
    }

    /// What it takes that it does not share with the branch that it leaves.
    pub(super) fn usage(&self) -> Usage {
        self.usage + self.runs.iter().map(Run::usage).sum()
    }

    /// One side's substeps in a step, counting steps from 0.
    pub fn span(&self, side: usize, step: usize) -> Range<usize> {
        let end = |steps: usize| self.steps[..steps].last().map_or(0, |played| played.ends[side]);
        end(step)..end(self.steps.len().min(step + 1))
    }

    /// The most substeps that a side plays in a step.
    pub fn length(&self, step: usize) -> usize {
        (0..self.runs.len()).map(|side| self.span(side, step).len()).max().unwrap_or(0)
    }

    /// Each side's substep at a moment.
    pub fn substeps(&self, moment: Moment) -> Vec<usize> {
        let substep = |span: Range<usize>| span.end.min(span.start + moment.events);
        (0..self.runs.len()).map(|side| substep(self.span(side, moment.step))).collect()
    }

    /// The same branch, ending at a moment. A step that is cut short loses its script.
    pub(super) fn cut(&self, moment: Moment) -> Self {
        let runs =
            self.runs.iter().zip(self.substeps(moment)).map(|(run, substep)| run.cut(substep));
        let (runs, steps) = (runs.collect(), self.steps[..moment.step].to_vec());
        let usage = Usage::of_copy(size_of_val(&self.steps[..moment.step]));
        let mut branch = Self { ending: self.ending.clone(), runs, steps, usage, ..*self };
        if moment.events > 0 {
            let mut comparison = branch.comparison();
            if let Some(comparison) = &mut comparison {
                comparison.replay(&branch.runs, &self.substeps(moment.step.into()));
            }
            branch.end_step(PlayedStep {
                difference: branch.difference(comparison),
                ..PlayedStep::default()
            });
        }
        branch
    }

    /// For each side, the moves of a step.
    pub fn moves(&self, step: usize) -> Vec<Vec<Move>> {
        let moves =
            |(side, run): (usize, &Run)| run.moves(self.span(side, step)).map(|it| it.1).collect();
        self.runs.iter().enumerate().map(moves).collect()
    }

    /// The narration of each step, in one language.
    pub fn narration(&self, step: usize, lang: Lang) -> &str {
        self.steps[step].script.as_ref().map_or("", |script| script.say.get(lang))
    }
}
