//! What can be asked about a run.

use super::monitor::{NodeMask, bit};
use super::outcome::list;
use crate::input::excerpt;
use crate::input::read::keyword;
use crate::keyword::{Keyword, keywords};
use crate::model::NodeNames;
use crate::phrase;
use crate::scenario::Claim;
use crate::scenario::claim::{Fact, Pattern};
use crate::wording::Phrase;

keywords! {
    /// Something that a protocol should avoid.
    pub enum Trouble {
        /// A node holds a Confirm about a member that is running.
        RunningConfirmed = "running-confirmed",
        /// At the end, two running or paused nodes hold different tables.
        Disagreement = "disagreement",
        /// A Confirm or a Left, even one that was deleted, gives way to an Alive or a Suspect.
        Comeback = "comeback",
        /// A round that began after its target crashed ends as answered.
        UnnoticedCrash = "unnoticed-crash",
    }
}

keywords! {
    /// The temporal operator of a question.
    pub enum Mode {
        /// The claims hold together at some moment.
        Ever = "ever",
        /// None of the claims holds at any moment.
        Never = "never",
        /// The claims hold at every moment.
        Always = "always",
        /// The claims hold at the end.
        Finally = "finally",
        /// The trouble happens.
        Causes = "causes",
        /// The trouble does not happen.
        Avoids = "avoids",
    }
}

/// What a question is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// Claims, for `ever`, `never`, `always` and `finally`.
    Claims(Vec<Claim>),
    /// A kind of trouble, for `causes` and `avoids`.
    Trouble(Trouble),
}

/// A property of a whole run.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchQuestion {
    mode: Mode,
    subject: Subject,
    words: Phrase,
}

/// The nodes that a claim reads: one, or all. None if it reads what a state does not keep.
pub(super) fn nodes_read(claim: &Claim) -> NodeMask {
    match claim.fact {
        Fact::Sees(node, ..)
        | Fact::Deleted(node, _)
        | Fact::Spreads(node, ..)
        | Fact::Quiet(node)
        | Fact::Probes(node, ..)
        | Fact::Is(node, _)
        | Fact::Counter(node, ..)
        | Fact::Health(node, _) => bit(node),
        Fact::TablesAgree | Fact::BuffersEmpty => NodeMask::MAX,
        Fact::Due(..) | Fact::Carries(..) | Fact::Count(..) | Fact::Now(_) => 0,
    }
}

/// The common claims, as sentences. The others are shown as they were typed.
fn as_sentence(claim: &Claim, names: &NodeNames) -> Option<Phrase> {
    let sentence = |key| if claim.denied { phrase!(denied[key]) } else { phrase!(affirmed[key]) };
    Some(match claim.fact {
        Fact::Sees(node, Pattern { member, state: Some(state), incarnation }, None) => {
            let record = incarnation.map_or(state.title().into(), |it| state.at(it).to_string());
            let names =
                sentence("sees").with("node", names.name(node)).with("member", names.name(member));
            names.with("record", record)
        }
        Fact::TablesAgree => sentence("agree"),
        Fact::BuffersEmpty => sentence("empty"),
        _ => return None,
    })
}

impl SearchQuestion {
    /// The most claims in one question.
    pub const MAX_CLAIMS: usize = 64;

    /// Reads a question about some claims, or about one kind of trouble.
    pub fn read(mode: Mode, texts: &[&str], names: &NodeNames) -> Result<Self, Phrase> {
        let wrong_count = |most: usize| phrase!(explore["subjects"], mode = mode.word(), most);
        if let Mode::Causes | Mode::Avoids = mode {
            let [text] = texts else { return Err(wrong_count(1)) };
            return Ok(Self::about(mode, keyword("value", text)?));
        }
        let read = |text: &&str| {
            let claim = Claim::read(text, names).and_then(|claim| match nodes_read(&claim) {
                0 => Err(phrase!(explore["unaskable"])),
                _ => Ok(claim),
            });
            claim.map_err(|cause| phrase!(error["in-text"], text = excerpt(text), cause))
        };
        if !(1..=Self::MAX_CLAIMS).contains(&texts.len()) {
            return Err(wrong_count(Self::MAX_CLAIMS));
        }
        let claims: Vec<Claim> = texts.iter().map(read).collect::<Result<_, _>>()?;
        let quoted =
            claims.iter().zip(texts).map(|(claim, text)| match as_sentence(claim, names) {
                Some(text) => phrase!(explore["quoted"], text),
                None => phrase!(explore["quoted"], text = excerpt(text.trim())),
            });
        let words = list(quoted.collect(), if mode == Mode::Never { "or" } else { "and" });
        let (words, subject) = (words.expect("there is a claim"), Subject::Claims(claims));
        Ok(Self { mode, subject, words })
    }

    /// Reads a question as it is typed: claims joined by commas, plain or full-width, or quoted
    /// and joined as [`Self::asked`] prints them.
    pub fn typed(mode: Mode, text: &str, names: &NodeNames) -> Result<Self, Phrase> {
        let separators = ["，", "” and “", "”和“"];
        let text = separators
            .iter()
            .fold(text.to_owned(), |text, separator| text.replace(separator, ", "));
        Self::read(mode, &Vec::from_iter(text.split(", ")), names)
    }

    fn about(mode: Mode, trouble: Trouble) -> Self {
        Self { mode, subject: Subject::Trouble(trouble), words: phrase!(trouble[trouble.word()]) }
    }

    /// Whether each kind of trouble can happen.
    pub fn built_in() -> Vec<Self> {
        Trouble::ALL.iter().map(|&trouble| Self::about(Mode::Causes, trouble)).collect()
    }

    pub(super) fn is_about_rounds(&self) -> bool {
        self.subject == Subject::Trouble(Trouble::UnnoticedCrash)
    }

    /// How it asks.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// What it is about.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Whether one run, a witness, is enough to answer yes. If not, one counterexample is enough to
    /// answer no.
    pub fn is_existential(&self) -> bool {
        matches!(self.mode, Mode::Ever | Mode::Causes)
    }

    /// In words, as a question about every order.
    pub fn asked(&self) -> Phrase {
        phrase!(asked[self.mode.word()], subject = self.words.clone())
    }

    /// In words, as a part of a goal.
    pub fn demanded(&self) -> Phrase {
        phrase!(demanded[self.mode.word()], subject = self.words.clone())
    }
}
