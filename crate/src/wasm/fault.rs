//! What the bindings throw.

use crate::lesson::Problem;
use crate::wording::{Lang, Phrase};
use wasm_bindgen::JsValue;

crate::data! {
    /// A problem, in every language.
    pub struct Fault {
        /// The line in the file.
        line: Option<u32>,
        /// The key whose value is at fault.
        key: Option<&'static str>,
        /// The cause in English.
        en: String,
        /// The cause in Simplified Chinese.
        zh: String,
    }
}

/// A value, or a [`Fault`] to throw.
pub type Thrown<T> = Result<T, Fault>;

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        let (en, zh) = (problem.say(Lang::En), problem.say(Lang::Zh));
        Self { line: problem.line, key: problem.key, en, zh }
    }
}

impl From<Phrase> for Fault {
    fn from(cause: Phrase) -> Self {
        Problem::from(cause).into()
    }
}

/// A library's error, which comes only in English.
impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self { line: None, key: None, en: error.to_string(), zh: error.to_string() }
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        serde_wasm_bindgen::to_value(&fault).unwrap_or_else(JsValue::from)
    }
}
