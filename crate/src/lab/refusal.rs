//! Error messages for the page, which knows parameters by their labels.

use super::label;
use crate::input::Problem;
use crate::phrase;
use crate::wording::Phrase;

/// A refusal that names a parameter as its control does, and not by its key.
pub fn labelled(problem: &Problem) -> Phrase {
    let cause = problem.cause.clone();
    match problem.key {
        Some(key) => phrase!(lab["refused"], label = label(key), cause),
        None => cause,
    }
}
