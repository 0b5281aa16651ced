//! Bindings for coming back to a lesson as it was left.

use super::error::JsResult;
use super::player::Core;
use crate::session::SavedHistory;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Core {
    /// Every branch, step for step, and the present moment.
    pub fn history(&self) -> JsResult<Ts<SavedHistory>> {
        Ok(Ts::from_rust(&self.0.history())?)
    }

    /// Takes on a history of the same lesson.
    pub fn set_history(&mut self, history: Ts<SavedHistory>) -> JsResult<()> {
        Ok(self.0.set_history(&history.to_rust()?)?)
    }
}
