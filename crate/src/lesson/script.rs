//! A lesson's endings, each spelt out as setups and cues.

use super::file::{Choice, Fork, Instead, Lesson, Picture, Side, Step, Text};
use super::problem::{self, MOST_FORKS, MOST_SCRIPT, Problem};
use super::read::At;
use super::typing::fold;
use super::{Cast, Claim, Settings, read_move};
use crate::phrase;
use crate::protocol::NodeId;
use crate::sim::{Move, Setup};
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
    pub cast: Cast,
    /// One run, or two side by side.
    pub casting: Vec<Role>,
    /// What is shown before the first step.
    pub opening: Cue,
    /// The steps.
    pub cues: Vec<Rc<Cue>>,
}

/// The setup of one run of an ending.
#[derive(Debug)]
pub struct Role {
    /// The side's name in the file.
    pub id: String,
    /// The side's name on screen.
    pub title: Text,
    /// Its setup.
    pub setup: Arc<Setup>,
}

/// A step, read for one ending.
#[derive(Debug, Default)]
pub struct Cue {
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

impl Ending {
    /// How many steps it has, and things that they list.
    fn size(&self) -> usize {
        let listed = |cue: &Cue| {
            let (moves, claims) = (cue.moves.iter().map(Vec::len), cue.claims.iter().map(Vec::len));
            let answers = cue.answers.iter().map(|answer| 1 + answer.claims.len());
            moves.chain(claims).chain(answers).sum::<usize>() + cue.terms.len()
        };
        self.cues.iter().map(|cue| 1 + listed(cue)).sum()
    }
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
    problem::find(what, wanted, ids).map_err(|cause| Problem::on(wanted.line, cause))
}

fn instead<'a>(step: &'a Step, id: &str) -> Option<&'a Instead> {
    step.on.0.iter().find(|(key, _)| fold(key) == fold(id)).map(|(_, instead)| instead)
}

impl Lesson {
    /// Every ending: the main one, then the forks as they are written.
    pub(super) fn endings(&self) -> Result<Vec<Ending>, Problem> {
        self.check_ids()?;
        let mut drafts = vec![Draft {
            lineage: vec![MAIN.into()],
            say: &self.say,
            settings: self.setup.over(&Settings::default()),
            sides: &self.side,
            steps: self.step.iter().collect(),
        }];
        let mut endings = vec![self.ending(&drafts[0], &self.ending, None, &[])?];
        let mut size = endings[0].size();
        for fork in &self.fork {
            let ids = endings.iter().map(|ending| ending.id.as_str());
            let parent = fork.of.as_ref().map_or(Ok(0), |of| find("fork", of, ids))?;
            let id = fork.id.clone().unwrap_or_else(|| format!("fork-{}", endings.len()));
            let (draft, kept) = drafts[parent].fork(fork, id)?;
            let alike = |step: &&&At<Step>| {
                fork.setup.is_none() && fork.side.is_none() && instead(step, draft.id()).is_none()
            };
            let shared =
                &endings[parent].cues[..draft.steps[..kept].iter().take_while(alike).count()];
            let ending = self.ending(&draft, &fork.title, Some(parent), shared)?;
            size += ending.size();
            if size > MOST_SCRIPT {
                return Err(Problem::on(fork.line, phrase!(error["script-limit"])));
            }
            endings.push(ending);
            drafts.push(draft);
        }
        Ok(endings)
    }

    /// Forks have ids of their own, and every `on` names a fork or a side.
    fn check_ids(&self) -> Result<(), Problem> {
        if let Some(extra) = self.fork.get(MOST_FORKS) {
            return Err(Problem::on(extra.line, phrase!(error["fork-limit"], most = MOST_FORKS)));
        }
        let mut ids = vec![MAIN];
        for fork in &self.fork {
            if let Some(id) =
                fork.id.as_deref().filter(|id| ids.iter().any(|old| fold(old) == fold(id)))
            {
                return Err(Problem::on(fork.line, phrase!(error["same-id"], id)));
            }
            ids.extend(fork.id.as_deref());
        }
        let sides = self.side.iter().chain(self.fork.iter().flat_map(|fork| &fork.side).flatten());
        ids.extend(sides.filter_map(|side| side.id.as_deref()));
        let steps = self.step.iter().chain(self.fork.iter().flat_map(|fork| &fork.step));
        let mut keys = steps.flat_map(|step| &step.on.0);
        keys.try_for_each(|(key, _)| find("fork-or-side", key, ids[1..].iter().copied()).map(drop))
    }

    fn ending(
        &self,
        draft: &Draft,
        title: &Text,
        parent: Option<usize>,
        shared: &[Rc<Cue>],
    ) -> Result<Ending, Problem> {
        let cast = draft.settings.cast();
        let casting = draft.casting(&cast)?;
        let stage = Stage { lesson: self, lineage: &draft.lineage, cast: &cast, casting: &casting };
        let opening = At { line: 1, value: Step { say: draft.say.clone(), ..Step::default() } };
        let own = draft.steps[shared.len()..].iter().map(|step| stage.cue(step).map(Rc::new));
        let cues = shared.iter().cloned().map(Ok).chain(own).collect::<Result<_, _>>()?;
        let (id, title, opening) = (draft.id().into(), title.clone(), stage.cue(&opening)?);
        Ok(Ending { id, title, parent, shared: shared.len(), cast, casting, opening, cues })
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

    fn casting(&self, cast: &Cast) -> Result<Vec<Role>, Problem> {
        let role = |side: &Side, fallback: &str| {
            if let Some(nodes) = &side.setup.nodes {
                return Err(Problem::on(nodes.line, phrase!(error["side-nodes"])));
            }
            let setup = Arc::new(side.setup.over(&self.settings).setup(cast)?);
            let id = side.id.as_deref().unwrap_or(fallback).into();
            Ok(Role { id, title: side.title.clone(), setup })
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
    cast: &'a Cast,
    casting: &'a [Role],
}

impl Stage<'_> {
    fn cue(&self, step: &At<Step>) -> Result<Cue, Problem> {
        let forks = self.lineage.iter().rev().filter_map(|id| instead(step, id));
        let node = |own: &Option<At<String>>, general: &Option<At<String>>| {
            let name = own.as_ref().or(general.as_ref());
            name.map(|name| name.then(|name| self.cast.node(name)).map(|at| at.value)).transpose()
        };
        let mut cue = Cue {
            line: step.line,
            say: forks.clone().find_map(|it| it.say.as_deref()).unwrap_or(&step.say).clone(),
            ask: step.ask.clone(),
            answers: step.choices.iter().map(|it| self.answer(it)).collect::<Result<_, _>>()?,
            terms: step.terms.clone(),
            focus: node(&step.focus, &self.lesson.focus)?,
            picture: step.view.or(self.lesson.view).unwrap_or_default(),
            eyes: node(&step.eyes, &self.lesson.eyes)?,
            ..Cue::default()
        };
        if cue.ask.is_empty() && !cue.answers.is_empty() {
            return Err(Problem::on(step.line, phrase!(error["no-question"])));
        }
        for role in self.casting {
            let own = instead(step, &role.id);
            if let Some(say) = own.and_then(|own| own.say.as_ref()) {
                return Err(Problem::on(say.line, phrase!(error["side-say"])));
            }
            let mut layers = own.into_iter().chain(forks.clone());
            let moves = layers.clone().find_map(|it| it.r#do.as_ref()).unwrap_or(&step.r#do);
            let claims = layers.find_map(|it| it.expect.as_ref()).unwrap_or(&step.expect);
            let moves = moves.iter().map(|text| text.then(|text| read_move(text, self.cast)));
            let claims = claims.iter().map(|text| Ok((self.claim(text)?, text.value.clone())));
            cue.moves.push(moves.collect::<Result<_, _>>()?);
            cue.claims.push(claims.collect::<Result<_, Problem>>()?);
        }
        Ok(cue)
    }

    fn claim(&self, text: &At<String>) -> Result<At<Claim>, Problem> {
        text.then(|text| Claim::read(text, self.cast))
    }

    fn answer(&self, choice: &Choice) -> Result<Answer, Problem> {
        let sides = self.casting.iter().map(|role| role.id.as_str());
        Ok(Answer {
            text: choice.text.clone(),
            claims: choice.r#if.iter().map(|text| self.claim(text)).collect::<Result<_, _>>()?,
            side: choice.side.as_ref().map(|side| find("side", side, sides)).transpose()?,
            why: choice.why.clone(),
        })
    }
}
