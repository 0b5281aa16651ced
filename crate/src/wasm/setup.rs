//! Bindings for the setup dialog.

use super::error::JsResult;
use crate::view::Form;
use crate::wording::Lang;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// Reads a list that holds a key, its value, a key, and so on.
pub(super) fn pairs(list: &[String]) -> Vec<(&str, &str)> {
    list.as_chunks().0.iter().map(|[key, text]| (key.as_str(), text.as_str())).collect()
}

/// The form for a setup, with what has been typed over it. Both are lists of keys and values in turn.
#[wasm_bindgen]
pub fn setup_form(original: Vec<String>, typed: Vec<String>, lang: Ts<Lang>) -> JsResult<Ts<Form>> {
    Ok(Ts::from_rust(&Form::of(&pairs(&original), &pairs(&typed), lang.to_rust()?)?)?)
}
