//! Bindings for the explorer and for challenges.
//!
//! `Core.restore(saved, lesson)` gets to the moment that is on screen, and everything starts there.

use super::error::JsResult;
use super::player::Core;
use crate::explore::{
    Bounds, Challenge, Findings, Hint, Limits, Mode, Search, SearchProgress, SearchQuestion,
};
use crate::explore::{ChallengeStatus, Solver};
use crate::model::{NodeNames, Tick};
use crate::scenario::read_move;
use crate::wording::Lang;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Core {
    /// Starts a search from the present moment of the first side, or of the second.
    pub fn explore(&self, request: Ts<Exploration>) -> JsResult<Explorer> {
        let Exploration { second, bounds, questions } = request.to_rust()?;
        let (names, side) = (self.0.names().clone(), self.side(second));
        let suggested = Bounds::suggested(&self.0, side);
        let bounds = Bounds {
            until: bounds.until.unwrap_or(suggested.until),
            drops: bounds.drops.unwrap_or(suggested.drops),
            copies: bounds.copies.unwrap_or(suggested.copies),
            late: bounds.late.unwrap_or(suggested.late),
        };
        let read = |Asking { mode, about }: &Asking| SearchQuestion::typed(*mode, about, &names);
        let questions = questions.iter().map(read).collect::<Result<_, _>>()?;
        let search = Search::of(&self.0, side, bounds, questions, Limits::default())?;
        Ok(Explorer { search, names })
    }

    /// How the lesson's challenge stands.
    pub fn challenge(&self, lang: Ts<Lang>) -> JsResult<Ts<ChallengeStatus>> {
        Ok(Ts::from_rust(&ChallengeStatus::of(&self.0, lang.to_rust()?)?)?)
    }

    /// Plays one move, unless the challenge forbids it.
    pub fn attempt(&mut self, mv: &str) -> JsResult<()> {
        let mv = read_move(mv, self.0.names())?;
        Ok(Challenge::required(&self.0)?.attempt(&mut self.0, mv)?)
    }

    /// The move that goes on to the next choice of the attempt.
    pub fn wait(&self) -> JsResult<String> {
        Ok(self.0.names().spell(&Challenge::required(&self.0)?.replay(&self.0)?.wait()))
    }

    /// Starts a search for the challenge's best score, or for a hint at the present moment.
    pub fn solve(&self, from_start: bool) -> JsResult<HintSearch> {
        let challenge = Challenge::required(&self.0)?;
        let position =
            if from_start { challenge.start().clone() } else { challenge.replay(&self.0)? };
        Ok(HintSearch { solver: Solver::new(position)?, names: challenge.names().clone() })
    }
}

/// What to search.
#[derive(Deserialize, Tsify)]
pub struct Exploration {
    /// Whether to search the second side.
    second: bool,
    /// The last tick, and the allowances.
    bounds: ChosenBounds,
    /// What to ask, beside the built-in questions.
    questions: Vec<Asking>,
}

/// [`Bounds`], of which any that is left out takes its suggested value.
#[derive(Deserialize, Tsify)]
pub struct ChosenBounds {
    #[tsify(optional)]
    until: Option<Tick>,
    #[tsify(optional)]
    drops: Option<u32>,
    #[tsify(optional)]
    copies: Option<u32>,
    #[tsify(optional)]
    late: Option<u32>,
}

/// A question.
#[derive(Deserialize, Tsify)]
pub struct Asking {
    /// How to ask.
    mode: Mode,
    /// Its claims, joined by commas.
    about: String,
}

/// A search through every order.
#[wasm_bindgen]
pub struct Explorer {
    search: Search,
    names: NodeNames,
}

#[wasm_bindgen]
impl Explorer {
    /// What it searches within.
    pub fn bounds(&self) -> JsResult<Ts<Bounds>> {
        Ok(Ts::from_rust(&self.search.bounds())?)
    }

    /// Does one slice. The search is over once it is `complete` or has a `limit`.
    pub fn advance(&mut self, work: u32) -> JsResult<Ts<SearchProgress>> {
        Ok(Ts::from_rust(&self.search.advance(work))?)
    }

    /// What it has found so far, with runs for at most this many outcomes.
    pub fn findings(&mut self, lang: Ts<Lang>, most: usize) -> JsResult<Ts<Findings>> {
        let findings = self.search.findings(&self.names, lang.to_rust()?, most);
        Ok(Ts::new_unchecked(
            findings.serialize(&Serializer::new().serialize_maps_as_objects(true))?,
        ))
    }
}

/// A search for the cheapest way to a challenge's goal.
#[wasm_bindgen]
pub struct HintSearch {
    solver: Solver,
    names: NodeNames,
}

#[wasm_bindgen]
impl HintSearch {
    /// Does one slice, and gives the hint once it is known.
    pub fn advance(&mut self, work: u32, lang: Ts<Lang>) -> JsResult<Option<Ts<Hint>>> {
        let lang = lang.to_rust()?;
        let hint = self.solver.advance(work).map(|it| Hint::of(&it, &self.names, lang));
        Ok(hint.as_ref().map(Ts::from_rust).transpose()?)
    }
}
