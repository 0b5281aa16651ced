//! The parameters that all nodes share.

use super::{NodeId, Rules, Tick};
use crate::keyword::{Keyword, keywords};

/// The protocol's parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// n: the number of members.
    pub size: u32,
    /// Which update wins a merge.
    pub rules: Rules,
    /// T: the length of a round.
    pub period: Tick,
    /// d: how long to wait before asking helpers.
    pub ping_timeout: Tick,
    /// k: the most helpers in a round.
    pub helpers: u32,
    /// Δ: how long a Suspect has to refute.
    pub suspicion_timeout: Tick,
    /// b: the most updates on a packet.
    pub piggyback_limit: u32,
    /// R: how many times a node sends each update.
    pub retransmits: u32,
    /// Every n-th automatic round also sends its target a sync.
    pub sync_every: Option<u32>,
    /// The key to every random choice.
    pub seed: u64,
    /// How far a refutation raises the incarnation.
    pub refutation: Refutation,
    /// The least ticks between two refutations.
    pub refutation_interval: Tick,
    /// Whether a refutation also goes straight to the accuser.
    pub tell_accuser: bool,
    /// Whether the `memberlist` rules use Lifeguard. The others never do.
    pub lifeguard: bool,
    /// The mistakes that are switched on.
    pub flaws: Flaws,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            size: 3,
            rules: Rules::Swim2002,
            period: 8,
            ping_timeout: 2,
            helpers: 1,
            suspicion_timeout: 12,
            piggyback_limit: 4,
            retransmits: 3,
            sync_every: None,
            seed: 0,
            refutation: Refutation::Jump,
            refutation_interval: 0,
            tell_accuser: false,
            lifeguard: true,
            flaws: Flaws::default(),
        }
    }
}

impl Config {
    /// Every member, in the setup's order.
    pub fn members(&self) -> impl Iterator<Item = NodeId> + Clone + use<> {
        (0..self.size).map(NodeId)
    }

    /// Whether Lifeguard is in force.
    pub fn uses_lifeguard(&self) -> bool {
        self.rules == Rules::Memberlist && self.lifeguard
    }

    /// Whether a Suspect travels with its accuser's name.
    pub fn names_accusers(&self) -> bool {
        self.tell_accuser || self.uses_lifeguard()
    }
}

keywords! {
    /// How rounds start.
    pub enum Rounds {
        /// Only by a `probe` move.
        Scripted = "scripted",
        /// Each period, at a candidate picked uniformly (§3.1).
        Random = "random",
        /// Each period, at the next candidate of a shuffled list (§4.3).
        Shuffled = "shuffled",
    }
}

keywords! {
    /// How far a node raises its incarnation to refute.
    pub enum Refutation {
        /// Past the incarnation that it heard.
        Jump = "jump",
        /// By one.
        Increment = "increment",
    }
}

keywords! {
    /// A real mistake, to show what a rule is for.
    pub enum Flaw {
        /// Any ack from the open round's target counts.
        AckFromAnyRound = "ack-from-any-round",
        /// A repeated Suspect sets a new deadline.
        SuspectResetsDeadline = "suspect-resets-deadline",
        /// A suspicion timer confirms without reading the record.
        TimerSkipsCheck = "timer-skips-check",
        /// A Confirm's row is deleted when its budget is spent.
        TombstoneLeavesWithBudget = "tombstone-leaves-with-budget",
        /// An old Suspect about itself raises the incarnation again.
        RefutesEveryCopy = "refutes-every-copy",
        /// Any Alive beats a Confirm.
        StatusBeforeIncarnation = "status-before-incarnation",
        /// At one incarnation, the milder state wins.
        AliveWinsTies = "alive-wins-ties",
    }
}

impl Flaw {
    /// Whether these rules have the rule that the flaw breaks.
    pub fn fits(self, rules: Rules) -> bool {
        let reorders = matches!(self, Flaw::StatusBeforeIncarnation | Flaw::AliveWinsTies);
        !reorders || rules == Rules::IncarnationFirst
    }
}

/// A set of flaws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flaws(u8);

impl Flaws {
    /// Whether this flaw is on.
    pub fn has(self, flaw: Flaw) -> bool {
        self.0 & (1 << flaw as u8) != 0
    }

    /// The flaws that are on.
    pub fn iter(self) -> impl Iterator<Item = Flaw> {
        Flaw::ALL.iter().copied().filter(move |&flaw| self.has(flaw))
    }
}

impl FromIterator<Flaw> for Flaws {
    fn from_iter<I: IntoIterator<Item = Flaw>>(flaws: I) -> Self {
        Self(flaws.into_iter().fold(0, |set, flaw| set | (1 << flaw as u8)))
    }
}
