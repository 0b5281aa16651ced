//! Reading one step of a lesson: its moves, claims and question, for one ending.

use super::SideSetup;
use super::file::{ChoiceTable, Lesson, Picture, Step, StepOverride, Text};
use crate::history::Usage;
use crate::input::Problem;
use crate::input::read::At;
use crate::input::typing::fold;
use crate::model::{NodeId, NodeNames};
use crate::phrase;
use crate::scenario::claim::Fact;
use crate::scenario::{Claim, read_move};
use crate::sim::Move;
use std::cell::Cell;

/// A step, read for one ending.
#[derive(Debug, Default)]
pub struct ScriptStep {
    /// Its line in the file.
    pub line: u32,
    /// The narration.
    pub say: Text,
    /// For each side, its moves.
    pub moves: Vec<Vec<At<Move>>>,
    /// For each side, its claims with their text.
    pub claims: Vec<Vec<(At<Claim>, String)>>,
    /// The question, if it is not empty.
    pub ask: Text,
    /// The answers to offer.
    pub answers: Vec<AnswerOption>,
    /// Glossary entries to offer.
    pub terms: Vec<String>,
    /// The member to watch.
    pub focus: Option<NodeId>,
    /// The picture.
    pub picture: Picture,
    /// The node whose knowledge alone is shown.
    pub eyes: Option<NodeId>,
}

/// One answer to a question.
#[derive(Debug)]
pub struct AnswerOption {
    /// The answer.
    pub text: Text,
    /// What makes it right.
    pub claims: Vec<At<Claim>>,
    /// The side that the claims are about, or both.
    pub side: Option<usize>,
    /// Its reason.
    pub why: Text,
}

/// The place of an id in a list of them.
pub(super) fn find<'a>(
    what: &'static str,
    wanted: &At<String>,
    ids: impl Iterator<Item = &'a str>,
) -> Result<usize, Problem> {
    crate::input::find(what, wanted, ids).map_err(|cause| Problem::on(wanted.line, cause))
}

pub(super) fn override_for<'a>(step: &'a Step, id: &str) -> Option<&'a StepOverride> {
    step.on.0.iter().find(|(key, _)| fold(key) == fold(id)).map(|(_, override_for)| override_for)
}

/// All that it takes to read a step for one ending.
pub(super) struct StepReader<'a> {
    pub lesson: &'a Lesson,
    pub lineage: &'a [String],
    pub names: &'a NodeNames,
    pub sides: &'a [SideSetup],
    /// What all the endings have taken to read so far.
    pub usage: &'a Cell<Usage>,
}

/// The work of finding a step by its id, or what it has `on` one fork or side.
pub(super) fn lookup_work(step: &Step) -> u64 {
    let ids = step.on.0.iter().map(|(key, _)| &key.value).chain(&step.id);
    20 + ids.map(|id| 300 + 30 * id.len() as u64).sum::<u64>()
}

impl StepReader<'_> {
    pub fn charge(&self, line: u32, usage: Usage) -> Result<(), Problem> {
        self.usage.set(self.usage.get() + usage);
        self.usage.get().check(Usage::LIMIT).map_err(|cause| Problem::on(line, cause))
    }

    pub fn read(&self, step: &At<Step>) -> Result<ScriptStep, Problem> {
        let lookups = (self.lineage.len() + 1) * (1 + 2 * self.sides.len());
        self.charge(
            step.line,
            Usage { work: 1000 + lookups as u64 * lookup_work(step), bytes: 0 },
        )?;
        let forks = self.lineage.iter().rev().filter_map(|id| override_for(step, id));
        let node = |own: &Option<At<String>>, general: &Option<At<String>>| {
            let name = own.as_ref().or(general.as_ref());
            name.map(|name| name.then(|name| self.names.node(name)).map(|at| at.value)).transpose()
        };
        let mut script = ScriptStep {
            line: step.line,
            say: forks.clone().find_map(|it| it.say.as_deref()).unwrap_or(&step.say).clone(),
            ask: step.ask.clone(),
            answers: step.choices.iter().map(|it| self.answer(it)).collect::<Result<_, _>>()?,
            terms: step.terms.clone(),
            focus: node(&step.focus, &self.lesson.focus)?,
            picture: step.view.or(self.lesson.view).unwrap_or_default(),
            eyes: node(&step.eyes, &self.lesson.eyes)?,
            ..ScriptStep::default()
        };
        let answers = script.answers.iter().flat_map(|answer| [&answer.text, &answer.why]);
        let texts = answers.chain([&script.say, &script.ask]).flat_map(|text| [&text.en, &text.zh]);
        let words: usize = texts.chain(&script.terms).map(|text| text.len() + 48).sum();
        self.charge(step.line, Usage::of_copy(size_of::<ScriptStep>() + words))?;
        if script.ask.is_empty() && !script.answers.is_empty() {
            return Err(Problem::on(step.line, phrase!(error["no-question"])));
        }
        for side_setup in self.sides {
            let own = override_for(step, &side_setup.id);
            if let Some(say) = own.and_then(|own| own.say.as_ref()) {
                return Err(Problem::on(say.line, phrase!(error["side-say"])));
            }
            let mut layers = own.into_iter().chain(forks.clone());
            let moves = layers.clone().find_map(|it| it.r#do.as_ref()).unwrap_or(&step.r#do);
            let claims = layers.find_map(|it| it.expect.as_ref()).unwrap_or(&step.expect);
            let moves = moves.iter().map(|text| {
                self.charge(text.line, Usage::of_text(text))?;
                text.then(|text| read_move(text, self.names))
            });
            let claims = claims.iter().map(|text| Ok((self.claim(text)?, text.value.clone())));
            script.moves.push(moves.collect::<Result<_, Problem>>()?);
            script.claims.push(claims.collect::<Result<_, Problem>>()?);
        }
        Ok(script)
    }

    fn claim(&self, text: &At<String>) -> Result<At<Claim>, Problem> {
        let claim = text.then(|text| Claim::read(text, self.names))?;
        let rows = if claim.fact == Fact::TablesAgree { self.names.all().len().pow(2) } else { 0 };
        let checking = Usage { work: 20 * rows as u64, bytes: 0 };
        self.charge(text.line, Usage::of_text(text) + checking).map(|()| claim)
    }

    fn answer(&self, choice: &ChoiceTable) -> Result<AnswerOption, Problem> {
        let sides = self.sides.iter().map(|side_setup| side_setup.id.as_str());
        Ok(AnswerOption {
            text: choice.text.clone(),
            claims: choice.r#if.iter().map(|text| self.claim(text)).collect::<Result<_, _>>()?,
            side: choice.side.as_ref().map(|side| find("side", side, sides)).transpose()?,
            why: choice.why.clone(),
        })
    }
}
