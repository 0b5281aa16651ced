//! Bindings for exports and for the editor. No lesson's first frame needs them.

use super::error::{JsResult, LocalizedError};
use super::player::Core;
use crate::session::{PreviewState, RecordedStep, SavedRecording, StepLocation};
use crate::wording::Lang;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Core {
    /// One page of the events up to now as CSV, or nothing past the last.
    pub fn events(&self, page: usize, lang: Ts<Lang>) -> JsResult<Option<String>> {
        Ok(self.0.events(page, lang.to_rust()?))
    }

    /// Every step of the script, in the order of the file.
    pub fn step_locations(&self) -> JsResult<Vec<Ts<StepLocation>>> {
        self.0
            .step_locations()
            .iter()
            .map(|step| Ts::from_rust(step).map_err(LocalizedError::from))
            .collect()
    }
}

/// What is done in the editor's preview, as steps of a lesson.
#[wasm_bindgen]
pub struct Recorder(crate::session::Recorder);

#[wasm_bindgen]
impl Recorder {
    /// Opens a stored recording.
    #[wasm_bindgen(constructor)]
    pub fn new(saved: Ts<SavedRecording>) -> JsResult<Recorder> {
        Ok(Self(crate::session::Recorder::open(saved.to_rust()?)?))
    }

    /// The recording, to be stored.
    pub fn save(&self) -> JsResult<Ts<SavedRecording>> {
        Ok(Ts::from_rust(&self.0.save())?)
    }

    /// The steps, to be listed.
    pub fn steps(&self) -> JsResult<Vec<Ts<RecordedStep>>> {
        self.0
            .steps()
            .iter()
            .map(|step| Ts::from_rust(step).map_err(LocalizedError::from))
            .collect()
    }

    /// Ends the step that time is passing in.
    pub fn interrupt(&mut self) {
        self.0.interrupt();
    }

    /// Records what the preview shows, or says how many steps that would replace.
    pub fn follow(
        &mut self,
        preview: Ts<PreviewState>,
        may_replace: bool,
    ) -> JsResult<Option<usize>> {
        Ok(self.0.follow(&preview.to_rust()?, may_replace)?)
    }

    /// Gives a step its sentence.
    pub fn say(&mut self, step: usize, sentence: &str) {
        self.0.say(step, sentence);
    }

    /// Removes the last step.
    pub fn pop(&mut self) {
        self.0.pop();
    }

    /// What this text needs at its end to play the recording, if that can be done.
    pub fn addition(&self, text: &str) -> Option<String> {
        self.0.addition(text)
    }

    /// The recording as a lesson of its own.
    pub fn lesson(&self) -> String {
        self.0.lesson()
    }
}
