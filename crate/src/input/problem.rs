//! What is wrong with a lesson, and where.

use super::typing::{fold, nearest};
use crate::phrase;
use crate::wording::{Lang, Phrase, joined};
use std::ops::Deref;

/// A cause, with its place in the file where it has one. It is boxed for the reason that a
/// [`Phrase`] is.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem(Box<ProblemDetails>);

/// What a [`Problem`] holds.
#[derive(Clone, Debug, PartialEq)]
pub struct ProblemDetails {
    /// The line, from 1.
    pub line: Option<u32>,
    /// The key whose value is at fault.
    pub key: Option<&'static str>,
    /// What is wrong.
    pub cause: Phrase,
}

impl Deref for Problem {
    type Target = ProblemDetails;

    fn deref(&self) -> &ProblemDetails {
        &self.0
    }
}

impl Problem {
    /// A problem, with as much of its place as is known.
    pub fn new(line: Option<u32>, key: Option<&'static str>, cause: Phrase) -> Self {
        Self(Box::new(ProblemDetails { line, key, cause }))
    }

    /// A problem on a line. Line 0 stands for text that is in no file.
    pub fn on(line: u32, cause: Phrase) -> Self {
        Self::new((line > 0).then_some(line), None, cause)
    }

    /// The same problem, blamed on a key unless it already has one.
    pub fn of(mut self, key: &'static str) -> Self {
        self.0.key.get_or_insert(key);
        self
    }

    /// The key and the cause, in one language.
    pub fn say(&self, lang: Lang) -> String {
        match self.key {
            Some(key) => phrase!(error["in-key"], key, cause = self.cause.clone()).say(lang),
            None => self.cause.say(lang),
        }
    }
}

impl From<Phrase> for Problem {
    fn from(cause: Phrase) -> Self {
        Self::new(None, None, cause)
    }
}

/// The start of a user's text, short and plain enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let shown = |(place, it): (usize, char)| match place {
        80 => '…',
        _ if it.is_control() => ' ',
        _ => it,
    };
    text.chars().take(81).enumerate().map(shown).collect()
}

/// The place of an id in a list, however it is typed. An empty id names nothing.
pub fn find<'a>(
    what: &'static str,
    wanted: &str,
    ids: impl Iterator<Item = &'a str>,
) -> Result<usize, Phrase> {
    find_among(what, wanted, &Vec::from_iter(ids))
}

fn find_among(what: &'static str, wanted: &str, ids: &[&str]) -> Result<usize, Phrase> {
    let folded = fold(wanted);
    let place = ids.iter().position(|id| !id.is_empty() && fold(id) == folded);
    place.ok_or_else(|| unknown(what, wanted, ids.iter().copied().filter(|id| !id.is_empty())))
}

/// "`word` is not a known `what`", with the nearest valid word or else all of them.
pub fn unknown<'a>(what: &'static str, word: &str, valid: impl Iterator<Item = &'a str>) -> Phrase {
    unknown_among(what, word, &Vec::from_iter(valid))
}

fn unknown_among(what: &'static str, word: &str, valid: &[&str]) -> Phrase {
    let (what, word) = (phrase!(what[what]), excerpt(word));
    match nearest(&word, valid.iter().copied()) {
        Some(nearest) => phrase!(error["unknown-near"], what, word, nearest),
        None if valid.is_empty() => phrase!(error["unknown-none"], what, word),
        None => {
            let shown = valid.iter().take(30).chain((valid.len() > 30).then_some(&"…"));
            phrase!(error["unknown"], what, word, valid = joined(shown, ", "))
        }
    }
}
