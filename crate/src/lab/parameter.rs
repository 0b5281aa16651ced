//! What a user can set: the lab's own integer parameters, and the setup keys that get a control.

use crate::input::{MAX_NUMBER, Problem, excerpt, typing};
use crate::keyword::keywords;
use crate::model::Tick;
use crate::model::settings::Kind;
use crate::scenario::{setup_key, setup_label};
use crate::wording::{CORE, Lang, Phrase};
use crate::{data, phrase};

/// The slider of a timeout that has no fixed default ends at this many periods.
const MAX_SLIDER_PERIODS: Tick = 64;

keywords! {
    /// The scale of a control.
    pub enum Scale {
        /// Whole numbers, evenly.
        Whole = "whole",
        /// Whole numbers over several powers of ten.
        Log = "log",
        /// Hundredths.
        Fraction = "fraction",
        /// One of `choices`.
        Choice = "choice",
    }
}

data! {
    /// One control of an experiment.
    pub struct Parameter {
        /// Its key among a plan's values.
        name: &'static str,
        /// What to call it.
        label: String,
        /// Its scale.
        scale: Scale,
        /// Its lowest number.
        least: f64,
        /// Its highest number.
        most: f64,
        /// The words that it can take.
        choices: Vec<&'static str>,
        /// Its value when none is given. Empty means that it is off, or that the run chooses it.
        default: String,
        /// Its value as a plan has read it.
        value: Option<String>,
        /// Whether it is about the run rather than the question, and so goes under “More”.
        advanced: bool,
    }
}

/// An integer parameter of an experiment, such as `trials`, as opposed to a setup key.
#[derive(Clone, Copy)]
pub(super) struct IntParameter {
    pub name: &'static str,
    pub least: u32,
    pub most: u32,
    pub default: u32,
    /// The detector whose limit `most` is.
    pub limited_by: Option<&'static str>,
}

pub(super) const fn int_parameter(
    name: &'static str,
    least: u32,
    most: u32,
    default: u32,
) -> IntParameter {
    IntParameter { name, least, most, default, limited_by: None }
}

impl IntParameter {
    pub fn read(self, text: &str) -> Result<u32, Problem> {
        let Self { name, least, most, .. } = self;
        let number = typing::whole(text).and_then(|number| number.try_into().ok());
        number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            let cause = phrase!(lab["range"], value = excerpt(text), least, most);
            let cause = match self.limited_by {
                Some(detector) => phrase!(lab["detector-range"], cause, detector),
                None => cause,
            };
            Problem::from(cause).of(name)
        })
    }

    pub fn parameter(self, lang: Lang) -> Parameter {
        let scale = if self.least > 0 && self.most > 200 { Scale::Log } else { Scale::Whole };
        Parameter {
            advanced: !matches!(self.name, "nodes" | "slow" | "outside" | "trials"),
            ..control(self.name, scale, [self.least.into(), self.most.into()], self.default, lang)
        }
    }
}

/// What a parameter is called. The lab has its own words for some setup keys.
pub fn label(name: &'static str) -> Phrase {
    if CORE.has("lab_parameter", name) { phrase!(lab_parameter[name]) } else { setup_label(name) }
}

/// The control of a setup key. Its range is what suits a slider: the setup's own checks decide
/// what is refused.
pub(super) fn slider(name: &'static str, default: &str, period: Tick, lang: Lang) -> Parameter {
    let kind = setup_key(name).map(|key| key.kind);
    let (scale, range, choices) = match name {
        "rounds" => (Scale::Choice, [0.0; 2], vec!["random", "shuffled"]),
        _ if let Ok(Kind::Choice(words)) = kind => (Scale::Choice, [0.0; 2], words.into()),
        _ if kind == Ok(Kind::Switch) => (Scale::Choice, [0.0; 2], vec!["true", "false"]),
        "loss" => (Scale::Fraction, [0.0, 0.5], vec![]),
        "helpers" => (Scale::Whole, [0.0, 6.0], vec![]),
        "period" => (Scale::Whole, [3.0, 64.0], vec![]),
        "fanout" => (Scale::Whole, [1.0, 6.0], vec![]),
        "fail_after" => (Scale::Whole, [1.0, (MAX_SLIDER_PERIODS * period) as f64], vec![]),
        "suspicion_timeout" => {
            let most = default.parse().map_or(MAX_SLIDER_PERIODS * period, |ticks: Tick| 8 * ticks);
            (Scale::Whole, [0.0, most.min(MAX_NUMBER) as f64], vec![])
        }
        "piggyback_limit" => (Scale::Log, [1.0, 300.0], vec![]),
        "retransmits" | "sync_every" => (Scale::Whole, [1.0, 30.0], vec![]),
        _ => (Scale::Whole, [0.0, MAX_NUMBER as f64], vec![]),
    };
    Parameter { choices, ..control(name, scale, range, default, lang) }
}

fn control(
    name: &'static str,
    scale: Scale,
    [least, most]: [f64; 2],
    default: impl ToString,
    lang: Lang,
) -> Parameter {
    let (label, default) = (label(name).say(lang), default.to_string());
    Parameter {
        name,
        label,
        scale,
        least,
        most,
        choices: Vec::new(),
        default,
        value: None,
        advanced: false,
    }
}
