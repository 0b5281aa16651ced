//! What the bindings throw.

use crate::input::Problem;
use crate::wording::{Lang, Phrase};
use wasm_bindgen::JsValue;

crate::data! {
    /// A problem, in every language.
    pub struct LocalizedError {
        /// The line in the file.
        line: Option<u32>,
        /// The key whose value is wrong.
        key: Option<&'static str>,
        /// The cause in English.
        en: String,
        /// The cause in Simplified Chinese.
        zh: String,
        /// The cause for someone who has seen no file: with no key, and no move's syntax.
        plain: PlainMessage,
    }

    /// A cause in the screen's own words.
    pub struct PlainMessage {
        /// In English.
        en: String,
        /// In Simplified Chinese.
        zh: String,
    }
}

/// A value, or a [`LocalizedError`] to throw.
pub type JsResult<T> = Result<T, LocalizedError>;

impl From<Problem> for LocalizedError {
    fn from(problem: Problem) -> Self {
        let (en, zh) = (problem.say(Lang::En), problem.say(Lang::Zh));
        let cause = problem.cause.clone().plain();
        let plain = PlainMessage { en: cause.say(Lang::En), zh: cause.say(Lang::Zh) };
        Self { line: problem.line, key: problem.key, en, zh, plain }
    }
}

impl From<Phrase> for LocalizedError {
    fn from(cause: Phrase) -> Self {
        Problem::from(cause).into()
    }
}

/// A library's error, which comes only in English.
impl<E: std::error::Error> From<E> for LocalizedError {
    fn from(error: E) -> Self {
        let text = || error.to_string();
        let plain = PlainMessage { en: text(), zh: text() };
        Self { line: None, key: None, en: text(), zh: text(), plain }
    }
}

impl From<LocalizedError> for JsValue {
    fn from(error: LocalizedError) -> Self {
        serde_wasm_bindgen::to_value(&error).unwrap_or_else(JsValue::from)
    }
}
