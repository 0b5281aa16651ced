//! The three rulebooks: which of two records about another member wins.

use super::State::{Alive, Confirmed, Suspect};
use super::{Flaw, Flaws, Record};
use crate::keyword::keywords;
use std::cmp::Ordering::{Equal, Greater, Less};

keywords! {
    /// A rulebook.
    pub enum Rules {
        /// The paper's §4.2: a Confirm beats everything, for good.
        Swim2002 = "swim2002",
        /// The incarnation decides, and the state breaks ties.
        IncarnationFirst = "incarnation-first",
        /// As recorded from hashicorp/memberlist.
        Memberlist = "memberlist",
    }
}

keywords! {
    /// Why an update won or lost.
    pub enum Reason {
        /// Wins: its incarnation is higher.
        Newer = "newer",
        /// Wins: the same incarnation, and a graver state.
        Graver = "graver",
        /// Wins: a Confirm, whatever its incarnation.
        ConfirmOverrides = "confirm-overrides",
        /// Wins by a flaw: the row was deleted.
        NoRow = "no-row",
        /// Wins by a flaw: an Alive against a Confirm.
        AliveOverConfirm = "alive-over-confirm",
        /// Wins by a flaw: the same incarnation, and a milder state.
        MilderWins = "milder-wins",
        /// Loses: it is the record already held.
        Repeat = "repeat",
        /// Loses: its incarnation is lower.
        Older = "older",
        /// Loses: the same incarnation, and a milder state.
        Milder = "milder",
        /// Loses: a Confirm is final.
        Tombstone = "tombstone",
        /// Loses: in memberlist, a Suspect replaces only an Alive.
        AlreadySuspect = "already-suspect",
        /// Loses: in memberlist, only an Alive replaces a Confirm.
        AlreadyConfirmed = "already-confirmed",
        /// Loses by a flaw: the same incarnation, and a graver state.
        GraverLoses = "graver-loses",
    }
}

impl Reason {
    /// Whether the update is adopted.
    pub fn wins(self) -> bool {
        use Reason::*;
        matches!(self, Newer | Graver | ConfirmOverrides | NoRow | AliveOverConfirm | MilderWins)
    }
}

impl Rules {
    /// Judges an update about another member against the record held.
    #[inline]
    pub fn judge(self, held: Record, heard: Record) -> Reason {
        let by_incarnation = match heard.incarnation.cmp(&held.incarnation) {
            Greater => Reason::Newer,
            Less => Reason::Older,
            Equal => match heard.state.cmp(&held.state) {
                Greater => Reason::Graver,
                Less => Reason::Milder,
                Equal => Reason::Repeat,
            },
        };
        match (self, held.state, heard.state) {
            (Rules::Swim2002, Confirmed, Confirmed) => Reason::Repeat,
            (Rules::Swim2002, Confirmed, _) => Reason::Tombstone,
            (Rules::Swim2002, _, Confirmed) => Reason::ConfirmOverrides,
            (Rules::Memberlist, Suspect, Suspect) if by_incarnation.wins() => {
                Reason::AlreadySuspect
            }
            (Rules::Memberlist, Confirmed, Suspect | Confirmed) if by_incarnation.wins() => {
                Reason::AlreadyConfirmed
            }
            (Rules::Swim2002 | Rules::IncarnationFirst | Rules::Memberlist, ..) => by_incarnation,
        }
    }

    /// Judges an update that came from another node, which is where two of the flaws bite.
    #[inline]
    pub fn judge_received(self, flaws: Flaws, held: Record, heard: Record) -> Reason {
        let reason = self.judge(held, heard);
        let revives = (held.state, heard.state) == (Confirmed, Alive) && !reason.wins();
        match reason {
            _ if revives && flaws.has(Flaw::StatusBeforeIncarnation) => Reason::AliveOverConfirm,
            Reason::Milder if flaws.has(Flaw::AliveWinsTies) => Reason::MilderWins,
            Reason::Graver if flaws.has(Flaw::AliveWinsTies) => Reason::GraverLoses,
            _ => reason,
        }
    }

    /// The record as these rules tell records apart: under `swim2002` all Confirms are one value.
    pub fn value(self, record: Record) -> Record {
        match (self, record.state) {
            (Rules::Swim2002, Confirmed) => Confirmed.at(0),
            _ => record,
        }
    }
}
