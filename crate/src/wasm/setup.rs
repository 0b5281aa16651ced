//! Bindings for the setup dialog.

use super::fault::Thrown;
use crate::lesson::{Settings, settings};
use wasm_bindgen::prelude::*;

/// Every key of the setup that these `key = value` lines give, without the values for nodes that
/// it lacks and the flaws that its rulebook cannot have.
#[wasm_bindgen(unchecked_return_type = "[string, string][]")]
pub fn fit_setup(lines: &str) -> Thrown<JsValue> {
    let fitted = Settings::parse(lines)?.fitted();
    let cast = fitted.cast();
    Ok(serde_wasm_bindgen::to_value(&settings::spell(&fitted.setup(&cast)?, &cast)[..])?)
}
