//! A lesson file, as it is written.

use super::challenge::ChallengeTable;
use crate::input::Problem;
use crate::input::read::{At, Item, Keyed, Read, document, table};
use crate::keyword::keywords;
use crate::phrase;
use crate::scenario::Settings;
use crate::wording::Lang;

/// The newest format that this version reads, and the one that it writes.
pub const FORMAT: u32 = 1;

table! {
    /// A lesson, a saved run or a challenge.
    pub struct Lesson {
        /// The version of the file format: 1.
        format: u32,
        /// The lesson's name.
        title: Text,
        /// One line for a list of lessons.
        summary: Text,
        /// How long it takes.
        minutes: Option<u32>,
        /// What is shown before the first step.
        say: Text,
        /// The name of the ending that the `step` tables lead to.
        ending: Text,
        /// The member whose record the bands show.
        focus: Option<At<String>>,
        /// The picture to open with.
        view: Option<Picture>,
        /// Show only what this node knows.
        eyes: Option<At<String>>,
        /// The cluster and its network.
        setup: Settings,
        /// Two setups to run side by side.
        side: Vec<At<Side>>,
        /// The story.
        step: Vec<At<Step>>,
        /// Other endings.
        fork: Vec<At<Fork>>,
        /// A goal for the student, from the last step on.
        challenge: Option<At<ChallengeTable>>,
        /// In a saved run: where it left its lesson.
        saved: Option<Saved>,
    }
}

table! {
    /// Some moves, what to say about them, and what must hold afterwards.
    pub struct Step {
        /// A name for forks to refer to.
        id: Option<String>,
        /// The narration.
        say: Text,
        /// The moves, in order.
        r#do: Vec<At<String>>,
        /// Claims that must hold after the moves.
        expect: Vec<At<String>>,
        /// A question about what the next step will show.
        ask: Text,
        /// The answers to offer.
        choices: Vec<ChoiceTable>,
        /// Glossary entries to offer.
        terms: Vec<String>,
        /// The member whose record the bands show, for this step.
        focus: Option<At<String>>,
        /// The picture, for this step.
        view: Option<Picture>,
        /// Show only what this node knows, for this step.
        eyes: Option<At<String>>,
        /// What one fork or one side does instead, under its id.
        on: Keyed<StepOverride>,
    }
}

table! {
    /// Replacements for parts of a step.
    pub struct StepOverride {
        /// The narration. Only a fork has its own.
        say: Option<At<Text>>,
        /// The moves.
        r#do: Option<Vec<At<String>>>,
        /// The claims.
        expect: Option<Vec<At<String>>>,
    }
}

table! {
    /// One answer to a question.
    pub struct ChoiceTable {
        /// The answer.
        text: Text,
        /// It is right if there are claims here, and all hold after the next step.
        r#if: Vec<At<String>>,
        /// The side that the claims are about. Without one, they must hold on both.
        side: Option<At<String>>,
        /// What to tell a student who picks it.
        why: Text,
    }
}

table! {
    /// Another ending.
    pub struct Fork {
        /// A name for links, steps and other forks to refer to.
        id: Option<String>,
        /// Its name on screen.
        title: Text,
        /// What is shown before its first step.
        say: Text,
        /// The id of the earlier fork that it leaves. Without one, it leaves the main story.
        of: Option<At<String>>,
        /// The id of the last step that it shares, or "start". Without one, it shares them all.
        after: Option<At<String>>,
        /// Setup keys to override.
        setup: Option<Settings>,
        /// Two setups to run side by side, instead of those that it would inherit.
        side: Option<Vec<At<Side>>>,
        /// Its own steps.
        step: Vec<At<Step>>,
    }
}

table! {
    /// One of two runs of the same story.
    pub struct Side {
        /// A name for steps to refer to.
        id: Option<String>,
        /// Its name on screen.
        title: Text,
        /// Setup keys to override.
        setup: Settings,
    }
}

table! {
    /// How far a saved run followed the lesson that it was made in.
    pub struct Saved {
        /// The id of the ending.
        ending: String,
        /// The whole steps.
        steps: u32,
        /// The events of the step after those.
        events: u32,
    }
}

keywords! {
    /// A way to draw a run.
    #[derive(Default)]
    #[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema))]
    pub enum Picture {
        /// Space and time.
        #[default]
        Lanes = "lanes",
        /// Nodes in a circle, beside who believes what.
        Ring = "ring",
        /// The costs so far.
        Ledger = "ledger",
        /// The step's `tell` moves, as cards to reorder.
        Bench = "bench",
    }
}

/// Text in one language or both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    /// English.
    pub en: String,
    /// Simplified Chinese.
    pub zh: String,
}

impl Text {
    /// The text in this language, or else in the other.
    pub fn get(&self, lang: Lang) -> &str {
        let (wanted, other) = match lang {
            Lang::En => (&self.en, &self.zh),
            Lang::Zh => (&self.zh, &self.en),
        };
        if wanted.is_empty() { other } else { wanted }
    }

    /// Whether it says nothing in any language.
    pub fn is_empty(&self) -> bool {
        self.get(Lang::En).is_empty()
    }
}

impl Read for Text {
    fn read(item: Item) -> Result<Self, Problem> {
        if !item.value.is_table() {
            return Ok(Self { en: String::read(item)?, zh: String::new() });
        }
        item.allow(&["en", "zh"])?;
        Ok(Self { en: item.field("en")?, zh: item.field("zh")? })
    }
}

impl Lesson {
    /// Reads a file. Its moves and claims are read when it is played.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        document(source, |top| {
            let item = top.get("format").ok_or_else(|| top.problem(phrase!(error["no-format"])))?;
            match top.field("format")? {
                FORMAT => Self::read(top),
                0 => Err(item.problem(phrase!(error["no-format"]))),
                format => Err(item.problem(phrase!(error["newer-format"], format, known = FORMAT))),
            }
        })
    }
}
