//! How far a search looks, and how much it may use.

use crate::keyword::keywords;
use crate::model::Tick;
use crate::phrase;
use crate::sim::World;
use crate::wording::Phrase;
use serde::Serialize;

/// The last tick, and what the network may do until then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Bounds {
    /// The last tick.
    pub until: Tick,
    /// How many packets may be dropped, in the whole run.
    pub drops: u32,
    /// How many copies may be made, in the whole run.
    pub copies: u32,
    /// How many ticks late each packet may be.
    pub late: u32,
}

impl Bounds {
    /// The highest last tick.
    pub const LAST_TICK: Tick = 1_000_000_000;
    /// The highest allowance of each kind.
    pub const MAX_ALLOWED: u32 = 1_000;
    /// The most automatic rounds, summed over the nodes, that may lie ahead.
    pub const MAX_ROUNDS: Tick = 10_000;

    /// Far enough for everything that is pending in a world, with no allowances.
    pub fn covering(world: &World) -> Self {
        let last = world.queue().events().fold(world.now(), |last, (slot, _)| last.max(slot.due));
        Self { until: last.min(Self::horizon(world, None)), ..Self::default() }
    }

    /// The highest last tick allowed from this world. `automatic_from` is the tick at which the
    /// script makes rounds automatic, if it does.
    pub(super) fn horizon(world: &World, automatic_from: Option<Tick>) -> Tick {
        let setup = world.setup();
        let periods = (Self::MAX_ROUNDS / Tick::from(setup.size)).max(1);
        let from = (!world.is_scripted()).then_some(world.now()).or(automatic_from);
        from.map_or(Self::LAST_TICK, |from| Self::LAST_TICK.min(from + periods * setup.period))
    }

    /// Refuses a last tick past this one.
    pub(super) fn check_until(&self, most: Tick) -> Result<(), Phrase> {
        match self.until > most {
            true => Err(phrase!(explore["too-high"], name = "until", value = self.until, most)),
            false => Ok(()),
        }
    }

    /// Refuses bounds that make no sense from this world.
    pub fn check(&self, world: &World) -> Result<(), Phrase> {
        let (until, now) = (self.until, world.now());
        if until < now {
            return Err(phrase!(explore["until-past"], until, now));
        }
        self.check_until(Self::horizon(world, None))?;
        let allowances = [("drops", self.drops), ("copies", self.copies), ("late", self.late)];
        match allowances.into_iter().find(|&(_, value)| value > Self::MAX_ALLOWED) {
            Some((name, value)) => {
                Err(phrase!(explore["too-high"], name, value, most = Self::MAX_ALLOWED))
            }
            None => Ok(()),
        }
    }

    /// The bounds in words.
    pub fn phrase(&self) -> Phrase {
        let Self { until, drops, copies, late } = *self;
        phrase!(explore["bounds"], until, drops, copies, late)
    }
}

keywords! {
    /// What stopped a search early.
    pub enum SearchLimit {
        /// [`Limits::states`].
        States = "states",
        /// [`Limits::mebibytes`].
        Memory = "memory",
        /// [`Limits::OUTCOMES`].
        Outcomes = "outcomes",
    }
}

/// Where a search gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most states to keep.
    pub states: u32,
    /// The most memory to use.
    pub mebibytes: u32,
}

impl Default for Limits {
    fn default() -> Self {
        // In wasm, what a growing vector leaves behind is never given back, and a tab has less.
        Self { states: 5_000_000, mebibytes: if cfg!(target_family = "wasm") { 100 } else { 256 } }
    }
}

impl Limits {
    /// The most outcomes to keep.
    pub const OUTCOMES: usize = 10_000;
    /// The highest memory limit.
    pub const MAX_MEBIBYTES: u32 = 2_048;

    pub(super) fn check(&self) -> Result<(), Phrase> {
        let (value, most) = (self.mebibytes, Self::MAX_MEBIBYTES);
        match (self.states, value) {
            (0, _) => Err(phrase!(explore["zero"], name = "states")),
            (_, 0) => Err(phrase!(explore["zero"], name = "memory")),
            _ if value > most => Err(phrase!(explore["too-high"], name = "memory", value, most)),
            _ => Ok(()),
        }
    }
}
