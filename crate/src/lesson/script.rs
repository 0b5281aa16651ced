//! A lesson's endings, each spelt out as setups and cues.

use super::file::{Choice, Fork, Instead, Lesson, Picture, Side, Step, Text};
use crate::history::Usage;
use crate::input::read::At;
use crate::input::typing::fold;
use crate::input::{MAX_FORKS, Problem, excerpt};
use crate::model::{NodeId, NodeNames};
use crate::phrase;
use crate::scenario::claim::Fact;
use crate::scenario::{Claim, Settings, read_move};
use crate::sim::{Move, Setup};
use hashbrown::HashSet;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

/// The id of the ending that a lesson's own steps lead to.
pub const MAIN: &str = "main";

/// One way through a lesson.
#[derive(Debug)]
pub struct Ending {
    /// Its name in links.
    pub id: String,
    /// Its name on screen.
    pub title: Text,
    /// The ending that it leaves, by its place in the list.
    pub parent: Option<usize>,
    /// How many steps it has exactly in common with that one.
    pub shared: usize,
    /// The nodes.
    pub names: NodeNames,
    /// One run, or two side by side.
    pub sides: Vec<SideSetup>,
    /// What is shown before the first step.
    pub opening: ScriptStep,
    /// The steps.
    pub steps: Vec<Rc<ScriptStep>>,
}

/// The setup of one run of an ending.
#[derive(Debug)]
pub struct SideSetup {
    /// The side's name in the file.
    pub id: String,
    /// The side's name on screen.
    pub title: Text,
    /// Its setup.
    pub setup: Arc<Setup>,
}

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
    pub answers: Vec<Answer>,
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
pub struct Answer {
    /// The answer.
    pub text: Text,
    /// What makes it right.
    pub claims: Vec<At<Claim>>,
    /// The side that the claims are about, or both.
    pub side: Option<usize>,
    /// Its reason.
    pub why: Text,
}

/// What an ending inherits from the one that it leaves.
struct Draft<'a> {
    /// Its id, after those of its forebears.
    lineage: Vec<String>,
    say: &'a Text,
    settings: Settings,
    sides: &'a [At<Side>],
    steps: Vec<&'a At<Step>>,
}

/// The place of an id in a list of them.
fn find<'a>(
    what: &'static str,
    wanted: &At<String>,
    ids: impl Iterator<Item = &'a str>,
) -> Result<usize, Problem> {
    crate::input::find(what, wanted, ids).map_err(|cause| Problem::on(wanted.line, cause))
}

fn instead<'a>(step: &'a Step, id: &str) -> Option<&'a Instead> {
    step.on.0.iter().find(|(key, _)| fold(key) == fold(id)).map(|(_, instead)| instead)
}

impl Lesson {
    /// Every ending: the main one, then the forks as they are written. With them comes what they
    /// took to read.
    pub fn endings(&self) -> Result<(Vec<Ending>, Usage), Problem> {
        self.check_ids()?;
        let mut drafts = vec![Draft {
            lineage: vec![MAIN.into()],
            say: &self.say,
            settings: self.setup.over(&Settings::default()),
            sides: &self.side,
            steps: self.step.iter().collect(),
        }];
        let usage = Cell::default();
        let mut endings = vec![self.ending(&drafts[0], &self.ending, None, &[], &usage)?];
        for fork in &self.fork {
            let ids = endings.iter().map(|ending| ending.id.as_str());
            let parent = fork.of.as_ref().map_or(Ok(0), |of| find("fork", of, ids))?;
            let id = fork.id.clone().unwrap_or_else(|| format!("fork-{}", endings.len()));
            let (draft, kept) = drafts[parent].fork(fork, id)?;
            let alike = |step: &&&At<Step>| {
                fork.setup.is_none() && fork.side.is_none() && instead(step, draft.id()).is_none()
            };
            let shared =
                &endings[parent].steps[..draft.steps[..kept].iter().take_while(alike).count()];
            let ending = self.ending(&draft, &fork.title, Some(parent), shared, &usage)?;
            endings.push(ending);
            drafts.push(draft);
        }
        Ok((endings, usage.get()))
    }

    /// Forks have ids of their own, and every `on` names a fork or a side.
    fn check_ids(&self) -> Result<(), Problem> {
        if let Some(extra) = self.fork.get(MAX_FORKS) {
            return Err(Problem::on(extra.line, phrase!(error["fork-limit"], most = MAX_FORKS)));
        }
        let (mut ids, mut folded) = (Vec::new(), HashSet::<String>::from([MAIN.into()]));
        for (fork, id) in self.fork.iter().filter_map(|fork| Some((fork, fork.id.as_deref()?))) {
            if !folded.insert(fold(id)) {
                return Err(Problem::on(fork.line, phrase!(error["same-id"], id = excerpt(id))));
            }
            ids.push(id);
        }
        let sides = self.side.iter().chain(self.fork.iter().flat_map(|fork| &fork.side).flatten());
        ids.extend(sides.filter_map(|side| side.id.as_deref()));
        let folded: HashSet<String> = ids.iter().map(|id| fold(id)).collect();
        let steps = self.step.iter().chain(self.fork.iter().flat_map(|fork| &fork.step));
        let mut strange =
            steps.flat_map(|step| &step.on.0).filter(|it| !folded.contains(&fold(&it.0)));
        strange.try_for_each(|(key, _)| find("fork-or-side", key, ids.iter().copied()).map(drop))
    }

    fn ending(
        &self,
        draft: &Draft,
        title: &Text,
        parent: Option<usize>,
        shared: &[Rc<ScriptStep>],
        usage: &Cell<Usage>,
    ) -> Result<Ending, Problem> {
        let names = draft.settings.names();
        let sides = draft.sides(&names)?;
        let stage =
            Stage { lesson: self, lineage: &draft.lineage, names: &names, sides: &sides, usage };
        // A draft and an ending each list the steps, and a fork looks through those that it shares.
        let looked_up = draft.steps.iter().map(|step| lookup_work(step));
        let listed = Usage { work: looked_up.sum(), bytes: 16 * draft.steps.len() as u64 };
        stage.charge(1, listed)?;
        let opening = At { line: 1, value: Step { say: draft.say.clone(), ..Step::default() } };
        let own = draft.steps[shared.len()..].iter().map(|step| stage.cue(step).map(Rc::new));
        let steps = shared.iter().cloned().map(Ok).chain(own).collect::<Result<_, _>>()?;
        let (id, title, opening) = (draft.id().into(), title.clone(), stage.cue(&opening)?);
        Ok(Ending { id, title, parent, shared: shared.len(), names, sides, opening, steps })
    }
}

impl<'a> Draft<'a> {
    fn id(&self) -> &str {
        self.lineage.last().map_or(MAIN, String::as_str)
    }

    /// A fork's draft, and how many of this one's steps it keeps.
    fn fork(&self, fork: &'a Fork, id: String) -> Result<(Self, usize), Problem> {
        let step_ids = self.steps.iter().map(|step| step.id.as_deref().unwrap_or(""));
        let kept = match &fork.after {
            Some(after) => find("step", after, ["start"].into_iter().chain(step_ids))?,
            None => self.steps.len(),
        };
        let draft = Self {
            lineage: [&self.lineage[..], &[id]].concat(),
            say: if fork.say.is_empty() { self.say } else { &fork.say },
            settings: fork.setup.as_ref().unwrap_or(&Settings::default()).over(&self.settings),
            sides: fork.side.as_deref().unwrap_or(self.sides),
            steps: self.steps[..kept].iter().copied().chain(&fork.step).collect(),
        };
        Ok((draft, kept))
    }

    fn sides(&self, names: &NodeNames) -> Result<Vec<SideSetup>, Problem> {
        let role = |side: &Side, fallback: &str| {
            if let Some(nodes) = side.setup.given("nodes") {
                return Err(Problem::on(nodes.line, phrase!(error["side-nodes"])));
            }
            let setup = Arc::new(side.setup.over(&self.settings).setup(names)?);
            let id = side.id.as_deref().unwrap_or(fallback).into();
            Ok(SideSetup { id, title: side.title.clone(), setup })
        };
        match self.sides {
            [] => Ok(vec![role(&Side::default(), "")?]),
            [left, right] => Ok(vec![role(left, "left")?, role(right, "right")?]),
            [.., odd] => Err(Problem::on(odd.line, phrase!(error["two-sides"]))),
        }
    }
}

/// All that it takes to read a step for one ending.
struct Stage<'a> {
    lesson: &'a Lesson,
    lineage: &'a [String],
    names: &'a NodeNames,
    sides: &'a [SideSetup],
    /// What all the endings have taken to read so far.
    usage: &'a Cell<Usage>,
}

/// The work of finding a step by its id, or what it has `on` one fork or side.
fn lookup_work(step: &Step) -> u64 {
    let ids = step.on.0.iter().map(|(key, _)| &key.value).chain(&step.id);
    20 + ids.map(|id| 300 + 30 * id.len() as u64).sum::<u64>()
}

impl Stage<'_> {
    fn charge(&self, line: u32, usage: Usage) -> Result<(), Problem> {
        self.usage.set(self.usage.get() + usage);
        self.usage.get().check(Usage::LIMIT).map_err(|cause| Problem::on(line, cause))
    }

    fn cue(&self, step: &At<Step>) -> Result<ScriptStep, Problem> {
        let lookups = (self.lineage.len() + 1) * (1 + 2 * self.sides.len());
        self.charge(
            step.line,
            Usage { work: 1000 + lookups as u64 * lookup_work(step), bytes: 0 },
        )?;
        let forks = self.lineage.iter().rev().filter_map(|id| instead(step, id));
        let node = |own: &Option<At<String>>, general: &Option<At<String>>| {
            let name = own.as_ref().or(general.as_ref());
            name.map(|name| name.then(|name| self.names.node(name)).map(|at| at.value)).transpose()
        };
        let mut cue = ScriptStep {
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
        let answers = cue.answers.iter().flat_map(|answer| [&answer.text, &answer.why]);
        let texts = answers.chain([&cue.say, &cue.ask]).flat_map(|text| [&text.en, &text.zh]);
        let words: usize = texts.chain(&cue.terms).map(|text| text.len() + 48).sum();
        self.charge(step.line, Usage::of_copy(size_of::<ScriptStep>() + words))?;
        if cue.ask.is_empty() && !cue.answers.is_empty() {
            return Err(Problem::on(step.line, phrase!(error["no-question"])));
        }
        for role in self.sides {
            let own = instead(step, &role.id);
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
            cue.moves.push(moves.collect::<Result<_, Problem>>()?);
            cue.claims.push(claims.collect::<Result<_, Problem>>()?);
        }
        Ok(cue)
    }

    fn claim(&self, text: &At<String>) -> Result<At<Claim>, Problem> {
        let claim = text.then(|text| Claim::read(text, self.names))?;
        let rows = if claim.fact == Fact::TablesAgree { self.names.all().len().pow(2) } else { 0 };
        let checking = Usage { work: 20 * rows as u64, bytes: 0 };
        self.charge(text.line, Usage::of_text(text) + checking).map(|()| claim)
    }

    fn answer(&self, choice: &Choice) -> Result<Answer, Problem> {
        let sides = self.sides.iter().map(|role| role.id.as_str());
        Ok(Answer {
            text: choice.text.clone(),
            claims: choice.r#if.iter().map(|text| self.claim(text)).collect::<Result<_, _>>()?,
            side: choice.side.as_ref().map(|side| find("side", side, sides)).transpose()?,
            why: choice.why.clone(),
        })
    }
}
