//! Values as people type them, and refusals as the screen words them.

use crate::lesson::problem::excerpt;
use crate::lesson::{Problem, Settings, typing};
use crate::phrase;
use crate::wording::{Phrase, joined};
use toml::de::DeValue;
use toml_writer::ToTomlValue;

/// The most bytes in a value. A table of 64 nodes needs a quarter of them.
const LONGEST: usize = 4096;

/// Reads the value of a setup key. Words need no quotes, and a list needs no brackets.
pub(super) fn setting(key: &'static str, typed: &str) -> Result<Settings, Problem> {
    if typed.len() > LONGEST {
        return Err(Problem::from(phrase!(lab["too-long"], value = excerpt(typed))).of(key));
    }
    let text: String = typed.chars().filter_map(typing::plain).collect();
    let list = |marks: &[char]| format!("[{}]", joined(text.split(marks).map(item), ", "));
    let toml = match key {
        _ if DeValue::parse(text.trim()).is_ok() => text.trim().to_owned(),
        "latency" => list(&[',', '-', '~', '、']),
        "flaws" => list(&[',', '、']),
        "loss" => text.to_toml_value(),
        _ => item(&text),
    };
    Settings::parse(&format!("{key} = {toml}")).map_err(|problem| problem.of(key))
}

fn item(text: &str) -> String {
    let word = typing::fold(text);
    match typing::whole(text) {
        Some(number) => number.to_string(),
        None if DeValue::parse(&word).is_ok() => word,
        None => text.trim().to_toml_value(),
    }
}

/// A refusal that names a parameter as its control does, and not by its key.
pub fn labelled(problem: &Problem) -> Phrase {
    let cause = problem.cause.clone();
    match problem.key {
        Some(key) => phrase!(lab["refused"], label = phrase!(lab_parameter[key]), cause),
        None => cause,
    }
}
