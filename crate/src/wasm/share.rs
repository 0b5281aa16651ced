//! Bindings for exports and for the editor. No lesson's first frame needs them.

use super::fault::{Fault, Thrown};
use super::player::Core;
use crate::session::{Recorded, Seen, Take, Written};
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
}

/// What is done in the editor's preview, as steps of a lesson.
#[wasm_bindgen]
pub struct Recorder(crate::session::Recorder);

#[wasm_bindgen]
impl Recorder {
    /// Opens a stored recording.
    #[wasm_bindgen(constructor)]
    pub fn new(take: Ts<Take>) -> Thrown<Recorder> {
        Ok(Self(crate::session::Recorder::open(take.to_rust()?)?))
    }

    /// The recording, to be stored.
    pub fn take(&self) -> Thrown<Ts<Take>> {
        Ok(Ts::from_rust(&self.0.take())?)
    }

    /// The steps, to be listed.
    pub fn steps(&self) -> Thrown<Vec<Ts<Recorded>>> {
        self.0.steps().iter().map(|step| Ts::from_rust(step).map_err(Fault::from)).collect()
    }

    /// Ends the step that time is passing in.
    pub fn interrupt(&mut self) {
        self.0.interrupt();
    }

    /// Records what the preview shows, or says how many steps that would replace.
    pub fn follow(&mut self, seen: Ts<Seen>, may_replace: bool) -> Thrown<Option<usize>> {
        Ok(self.0.follow(&seen.to_rust()?, may_replace)?)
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
