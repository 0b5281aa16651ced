//! Bindings for exports and for the editor. No lesson's first frame needs them.

use super::fault::{Fault, Thrown};
use super::player::Core;
use crate::lesson::{Recording, Written};
use crate::wording::Lang;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Core {
    /// One page of the events up to now as CSV, or nothing past the last.
    pub fn events(&self, page: usize, lang: Ts<Lang>) -> Thrown<Option<String>> {
        Ok(self.0.events(page, lang.to_rust()?))
    }

    /// Every step of the script, in the order of the file.
    pub fn written(&self) -> Thrown<Vec<Ts<Written>>> {
        self.0.written().iter().map(|step| Ts::from_rust(step).map_err(Fault::from)).collect()
    }

    /// The steps since the script was left.
    pub fn recording(&self) -> Thrown<Ts<Recording>> {
        Ok(Ts::from_rust(&self.0.recording())?)
    }
}
