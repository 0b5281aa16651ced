//! Bindings for a lesson.

use super::error::JsResult;
use crate::history::Snapshot;
use crate::lesson::Lesson;
use crate::model::NodeId;
use crate::scenario::read_move;
use crate::session::{Moment, Session, StepSize};
use crate::view;
use crate::view::{Bench, BenchResult, View, ViewOptions};
use crate::wording::Lang;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// A lesson being played. Every method that fails throws a `LocalizedError`, and changes nothing.
#[wasm_bindgen]
pub struct Core(pub(super) Session);

impl Core {
    /// The second side if it is wanted and there is one, or else the first.
    pub(super) fn side(&self, second: bool) -> usize {
        usize::from(second && self.0.branch().runs.len() > 1)
    }
}

#[wasm_bindgen]
impl Core {
    /// Opens a lesson at its start.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str) -> JsResult<Core> {
        Ok(Self(Session::open(source)?))
    }

    /// Opens a saved run at its end, as a branch of its lesson if that still fits.
    pub fn restore(saved: &str, lesson: Option<String>) -> JsResult<Core> {
        Ok(Self(Session::restore(saved, lesson.as_deref())?))
    }

    /// The run up to now, as a lesson file.
    pub fn save(&self, with_words: bool) -> JsResult<String> {
        Ok(self.0.save(with_words)?)
    }

    /// What the screen draws.
    pub fn view(&self, options: Ts<ViewOptions>) -> JsResult<Ts<View>> {
        Ok(Ts::from_rust(&View::of(&self.0, options.to_rust()?))?)
    }

    /// The first side's world, or the second's.
    #[wasm_bindgen(unchecked_return_type = "Snapshot")]
    pub fn snapshot(&self, second: bool) -> JsResult<JsValue> {
        let snapshot = Snapshot::of(&self.0.frame(self.side(second)).world, self.0.names());
        Ok(snapshot.serialize(&Serializer::json_compatible())?)
    }

    /// Goes to a step of an ending or a branch.
    pub fn goto(&mut self, branch: usize, step: usize) -> JsResult<()> {
        Ok(self.0.goto(branch, Moment::from(step))?)
    }

    /// The branch of the ending with this id.
    pub fn ending(&self, id: &str) -> JsResult<usize> {
        Ok(self.0.ending(id)?)
    }

    /// Goes on, and says whether there was anywhere to go. With `eyes`, it stops only at what that
    /// node sees.
    pub fn forward(&mut self, step_size: Ts<StepSize>, eyes: Option<u32>) -> JsResult<bool> {
        Ok(match eyes {
            Some(node) => self.0.forward_as(NodeId(node), step_size.to_rust()?)?,
            None => self.0.forward(step_size.to_rust()?)?,
        })
    }

    /// Goes back, likewise.
    pub fn back(&mut self, step_size: Ts<StepSize>, eyes: Option<u32>) -> JsResult<()> {
        match eyes {
            Some(node) => self.0.back_as(NodeId(node), step_size.to_rust()?),
            None => self.0.back(step_size.to_rust()?),
        }
        Ok(())
    }

    /// Plays one move. With `eyes`, a refusal gives only a cause that this node knows.
    pub fn play(&mut self, mv: &str, eyes: Option<u32>) -> JsResult<()> {
        let mv = read_move(mv, self.0.names())?;
        Ok(match eyes {
            Some(node) => self.0.play_as(NodeId(node), &mv),
            None => self.0.play(&[mv]),
        }?)
    }

    /// Whether to offer a move on the first side, or the second.
    pub fn allows(&self, mv: &str, second: bool, eyes: Option<u32>) -> bool {
        let mv = read_move(mv, self.0.names());
        mv.is_ok_and(|mv| self.0.allows(self.side(second), &mv, eyes.map(NodeId)))
    }

    /// Returns from a branch to the lesson.
    pub fn rejoin(&mut self) {
        self.0.rejoin();
    }

    /// Merges a bench's cards under each rulebook.
    pub fn bench(&self, bench: Ts<Bench>, lang: Ts<Lang>) -> JsResult<Ts<BenchResult>> {
        let (bench, secret) = (bench.to_rust()?, view::has_open_question(&self.0));
        Ok(Ts::from_rust(&view::bench(&bench, self.0.names(), lang.to_rust()?, secret)?)?)
    }
}

crate::data! {
    /// A lesson's entry in a list.
    pub struct Outline {
        /// Its name.
        title: String,
        /// Its one-line summary.
        summary: String,
        /// Its length.
        minutes: Option<u32>,
    }
}

/// Reads a lesson's name, summary and length, without playing it.
#[wasm_bindgen]
pub fn outline(source: &str, lang: Ts<Lang>) -> JsResult<Ts<Outline>> {
    let (Lesson { title, summary, minutes, .. }, lang) = (Lesson::parse(source)?, lang.to_rust()?);
    let outline =
        Outline { title: title.get(lang).into(), summary: summary.get(lang).into(), minutes };
    Ok(Ts::from_rust(&outline)?)
}

/// A seed that nobody chose.
#[wasm_bindgen]
pub fn fresh_seed() -> JsResult<u32> {
    Ok(getrandom::u32()? % 1_000_000)
}
