//! How a step is displayed: its picture, the watched member, and whose eyes.

use super::Branch;
use crate::keyword::Keyword;
use crate::lesson::Picture;
use crate::model::NodeNames;
use toml_writer::ToTomlValue;

/// A step's `view`, `focus` and `eyes`, with nodes by their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct StepDisplay {
    /// The picture.
    pub picture: Picture,
    /// The member that is watched.
    pub focus: u32,
    /// The node whose knowledge alone is shown.
    pub eyes: Option<u32>,
}

impl StepDisplay {
    /// What a file with none of the three keys gives.
    pub(super) const DEFAULT: Self = Self { picture: Picture::Lanes, focus: 1, eyes: None };

    /// What the script asks for after this many of its steps.
    pub(super) fn scripted(branch: &Branch, steps: usize) -> Self {
        let script =
            branch.ending.steps[..steps].last().map_or(&branch.ending.opening, |script| script);
        Self {
            picture: script.picture,
            focus: script.focus.map_or(Self::DEFAULT.focus, |node| node.0),
            eyes: script.eyes.map(|node| node.0),
        }
    }

    /// An opening's display as the keys at the top of a file. No step can switch those eyes off.
    pub(super) fn general(self, mut steps: impl Iterator<Item = Self>) -> Self {
        Self { eyes: self.eyes.filter(|_| steps.all(|step| step.eyes.is_some())), ..self }
    }

    /// The keys in which it differs from the general display, a line each.
    pub(super) fn keys(self, general: Self, names: &NodeNames) -> String {
        let name = |node: u32| names.all()[node as usize].as_str();
        let keys = [
            ("view", (self.picture != general.picture).then(|| self.picture.word())),
            ("focus", (self.focus != general.focus).then(|| name(self.focus))),
            ("eyes", self.eyes.filter(|_| self.eyes != general.eyes).map(name)),
        ];
        let line = |(key, value): (_, Option<&str>)| {
            value.map(|value| format!("{key} = {}\n", value.to_toml_value()))
        };
        keys.into_iter().filter_map(line).collect()
    }
}
