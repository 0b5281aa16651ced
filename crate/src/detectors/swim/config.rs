//! SWIM's setup keys.

use crate::keyword::{KeywordSet, keywords};
use crate::model::settings::settings;
use crate::model::{Rounds, Tick};

settings! {
    /// SWIM, and its setup keys.
    pub struct Swim {
        /// Which update wins a merge.
        rules: Rulebook = Rulebook::Swim2002,
        /// How rounds start.
        rounds: Rounds = Rounds::Scripted,
        /// d: the ticks before helpers are asked, with 0 < d < T.
        ping_timeout: Tick = 2 => from 1,
        /// k: the most helpers in a round.
        helpers: u32 = 1,
        /// Δ: the ticks that a Suspect has to refute.
        suspicion_timeout: Tick = 12,
        /// b: the most updates on a packet.
        piggyback_limit: u32 = 4,
        /// R: how many times a node sends each update, from 1.
        retransmits: u32 = 3 => from 1,
        /// Every n-th automatic round also sends its target a sync.
        sync_every: Option<u32> = None => from 1,
        /// How far a refutation raises the incarnation.
        refutation: Refutation = Refutation::Jump,
        /// The least ticks between two refutations.
        refutation_interval: Tick = 0,
        /// Whether a refutation also goes straight to the accuser.
        tell_accuser: bool = false,
        /// Whether the memberlist rules use Lifeguard.
        lifeguard: bool = true,
        /// The ticks after which a node deletes a row that has stayed Confirm or Left. Unset, it never does.
        forget_after: Option<Tick> = None,
        /// The mistakes to switch on.
        flaws: KeywordSet<Flaw> = KeywordSet::default(),
    }
}

impl Swim {
    /// Whether Lifeguard is in force.
    #[inline(always)]
    pub fn uses_lifeguard(&self) -> bool {
        self.rules == Rulebook::Memberlist && self.lifeguard
    }

    /// Whether a Suspect travels with its accuser's name.
    pub fn names_accusers(&self) -> bool {
        self.tell_accuser || self.uses_lifeguard()
    }
}

keywords! {
    /// A rulebook.
    pub enum Rulebook {
        /// The paper's §4.2: a Confirm beats everything, for good.
        Swim2002 = "swim2002",
        /// The incarnation decides, and the state breaks ties.
        IncarnationFirst = "incarnation-first",
        /// As recorded from hashicorp/memberlist.
        Memberlist = "memberlist",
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
        /// Any ack about the open round's target counts.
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
    pub fn fits(self, rules: Rulebook) -> bool {
        let reorders = matches!(self, Flaw::StatusBeforeIncarnation | Flaw::AliveWinsTies);
        !reorders || rules == Rulebook::IncarnationFirst
    }
}
