//! A lesson's endings, each spelt out as setups and steps.

use super::file::{Fork, Lesson, Side, Step, Text};
use super::step::{ScriptStep, StepReader, find, lookup_work, override_for};
use crate::history::Usage;
use crate::input::read::At;
use crate::input::typing::fold;
use crate::input::{MAX_FORKS, Problem, excerpt};
use crate::model::NodeNames;
use crate::phrase;
use crate::scenario::Settings;
use crate::sim::Setup;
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

/// What an ending inherits from the one that it leaves.
struct EndingSource<'a> {
    /// Its id, after those of its ancestors.
    lineage: Vec<String>,
    say: &'a Text,
    settings: Settings,
    sides: &'a [At<Side>],
    steps: Vec<&'a At<Step>>,
}

impl Lesson {
    /// Every ending: the main one, then the forks as they are written. With them comes what they
    /// took to read.
    pub fn endings(&self) -> Result<(Vec<Ending>, Usage), Problem> {
        self.check_ids()?;
        let mut sources = vec![EndingSource {
            lineage: vec![MAIN.into()],
            say: &self.say,
            settings: self.setup.over(&Settings::default()),
            sides: &self.side,
            steps: self.step.iter().collect(),
        }];
        let usage = Cell::default();
        let mut endings = vec![self.ending(&sources[0], &self.ending, None, &[], &usage)?];
        for fork in &self.fork {
            let ids = endings.iter().map(|ending| ending.id.as_str());
            let parent = fork.of.as_ref().map_or(Ok(0), |of| find("fork", of, ids))?;
            let id = fork.id.clone().unwrap_or_else(|| format!("fork-{}", endings.len()));
            let (source, kept) = sources[parent].fork(fork, id)?;
            let alike = |step: &&&At<Step>| {
                fork.setup.is_none()
                    && fork.side.is_none()
                    && override_for(step, source.id()).is_none()
            };
            let shared =
                &endings[parent].steps[..source.steps[..kept].iter().take_while(alike).count()];
            let ending = self.ending(&source, &fork.title, Some(parent), shared, &usage)?;
            endings.push(ending);
            sources.push(source);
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
        let mut unknown_keys =
            steps.flat_map(|step| &step.on.0).filter(|it| !folded.contains(&fold(&it.0)));
        unknown_keys
            .try_for_each(|(key, _)| find("fork-or-side", key, ids.iter().copied()).map(drop))
    }

    fn ending(
        &self,
        source: &EndingSource,
        title: &Text,
        parent: Option<usize>,
        shared: &[Rc<ScriptStep>],
        usage: &Cell<Usage>,
    ) -> Result<Ending, Problem> {
        let names = source.settings.names();
        let sides = source.sides(&names)?;
        let reader = StepReader {
            lesson: self,
            lineage: &source.lineage,
            names: &names,
            sides: &sides,
            usage,
        };
        // A source and an ending each list the steps, and a fork looks through those that it shares.
        let looked_up = source.steps.iter().map(|step| lookup_work(step));
        let listed = Usage { work: looked_up.sum(), bytes: 16 * source.steps.len() as u64 };
        reader.charge(1, listed)?;
        let opening = At { line: 1, value: Step { say: source.say.clone(), ..Step::default() } };
        let own = source.steps[shared.len()..].iter().map(|step| reader.read(step).map(Rc::new));
        let steps = shared.iter().cloned().map(Ok).chain(own).collect::<Result<_, _>>()?;
        let (id, title, opening) = (source.id().into(), title.clone(), reader.read(&opening)?);
        Ok(Ending { id, title, parent, shared: shared.len(), names, sides, opening, steps })
    }
}

impl<'a> EndingSource<'a> {
    fn id(&self) -> &str {
        self.lineage.last().map_or(MAIN, String::as_str)
    }

    /// A fork's source, and how many of this one's steps it keeps.
    fn fork(&self, fork: &'a Fork, id: String) -> Result<(Self, usize), Problem> {
        let step_ids = self.steps.iter().map(|step| step.id.as_deref().unwrap_or(""));
        let kept = match &fork.after {
            Some(after) => find("step", after, ["start"].into_iter().chain(step_ids))?,
            None => self.steps.len(),
        };
        let source = Self {
            lineage: [&self.lineage[..], &[id]].concat(),
            say: if fork.say.is_empty() { self.say } else { &fork.say },
            settings: fork.setup.as_ref().unwrap_or(&Settings::default()).over(&self.settings),
            sides: fork.side.as_deref().unwrap_or(self.sides),
            steps: self.steps[..kept].iter().copied().chain(&fork.step).collect(),
        };
        Ok((source, kept))
    }

    fn sides(&self, names: &NodeNames) -> Result<Vec<SideSetup>, Problem> {
        let side_setup = |side: &Side, fallback: &str| {
            if let Some(nodes) = side.setup.given("nodes") {
                return Err(Problem::on(nodes.line, phrase!(error["side-nodes"])));
            }
            let setup = Arc::new(side.setup.over(&self.settings).setup(names)?);
            let id = side.id.as_deref().unwrap_or(fallback).into();
            Ok(SideSetup { id, title: side.title.clone(), setup })
        };
        match self.sides {
            [] => Ok(vec![side_setup(&Side::default(), "")?]),
            [left, right] => Ok(vec![side_setup(left, "left")?, side_setup(right, "right")?]),
            [.., odd] => Err(Problem::on(odd.line, phrase!(error["two-sides"]))),
        }
    }
}
