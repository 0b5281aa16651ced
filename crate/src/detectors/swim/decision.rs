//! What a node chose to do and why, as data. Ignoring something is a decision too.

use crate::keyword::keywords;
use crate::model::{NodeId, Probe, Record, Tick, Update};

/// One choice of one node. Every "Why" line is the wording of one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Decision {
    /// Opened a round and pinged the target.
    Probed { probe: Probe },
    /// Found nobody to probe.
    NoCandidate,
    /// Ignored a `round-start`: a round is open, or rounds are scripted.
    NoRoundNeeded,
    /// Had no ack at `ping-timeout`, and asked this many helpers.
    AskedHelpers { probe: Probe, count: usize },
    /// Ignored a `ping-timeout`: the ack had come.
    NoHelpNeeded { probe: Probe },
    /// Ignored a timer of a round that is over.
    RoundOver { round: u32 },
    /// Answered a ping.
    Answered { probe: Probe, to: NodeId },
    /// Pinged the target for the origin.
    Helped { probe: Probe },
    /// Passed an ack on to its origin.
    Relayed { probe: Probe },
    /// Judged an ack that was addressed to it as the origin.
    Acked { probe: Probe, from: NodeId, open: Option<Probe>, verdict: AckVerdict },
    /// Closed a round.
    RoundEnded { probe: Probe, answered: bool },

    /// Judged an update about another member.
    Merged { held: Option<Record>, heard: Update, source: Source, reason: Reason },
    /// Read a synced Confirm as a Suspect, as memberlist does.
    ConfirmDowngraded { heard: Update },
    /// Raised its own incarnation.
    Refuted { held: Record, heard: Record, raised: u32 },
    /// Adopted a Confirm or a Left about itself.
    AcceptedRemoval { heard: Record },
    /// Did nothing about an update about itself.
    IgnoredAboutItself { held: Record, heard: Record, cause: Ignored },
    /// Sent its refutation straight to the accuser.
    ToldAccuser { accuser: NodeId },

    /// Gave a new Suspect its deadline, on its own clock.
    DeadlineSet { member: NodeId, deadline: Tick, wait: Tick },
    /// By a flaw, gave a repeated Suspect a new deadline.
    DeadlineReset { member: NodeId, deadline: Tick },
    /// Ran a suspicion timer.
    Expired { member: NodeId, incarnation: u32, held: Option<Record>, expiry: Expiry },

    /// Sent an update for the last time.
    BudgetSpent { update: Update },
    /// By a flaw, deleted a tombstone.
    Forgot { member: NodeId },
    /// Sent its whole table.
    Synced { to: NodeId, records: usize },

    /// Asked its introducer to take it in, for the first time or again.
    AskedToJoin { via: NodeId, again: bool },
    /// Ignored a `join-timeout`: its introducer had answered.
    AlreadyJoined,
    /// Had the sync that answers its join.
    Welcomed { via: NodeId },
    /// Answered a newcomer.
    Introduced { newcomer: NodeId },
    /// Added the sender of a packet, for which it had no row.
    AddedSender { update: Update },
    /// Told so many members that it is leaving.
    Leaving { record: Record, count: usize },
    /// Ran a `forget` timer, and deleted the tombstone unless it had been replaced.
    ForgetDue { member: NodeId, record: Record, deleted: bool },

    /// Lifeguard: counted a further accuser, and brought the deadline forward.
    SuspicionConfirmed { member: NodeId, accuser: NodeId, deadline: Tick },
    /// Lifeguard: changed its local health score.
    HealthChanged { from: u8, to: u8 },
    /// Lifeguard: ran a `nack-timeout`, and sent a nack unless the target had answered.
    NackDue { probe: Probe, sent: bool },
    /// Lifeguard: judged a nack.
    Nacked { probe: Probe, from: NodeId, counts: bool },
    /// Lifeguard: put a Suspect on a ping to that suspect.
    WarnedSuspect { update: Update },
}

/// Where an update came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Another node.
    Received,
    /// The node's own failed round.
    OwnProbe,
}

keywords! {
    /// What an origin made of an ack.
    pub enum AckVerdict {
        /// It answers the open round.
        Counts = "counts",
        /// The round was already answered.
        Surplus = "surplus",
        /// It belongs to another round than the open one.
        OtherRound = "stale",
        /// No round is open.
        NoOpenRound = "late",
        /// Its sender is neither the target nor a helper asked in this round.
        Unasked = "unasked",
        /// By a flaw, it counts although it should not.
        Mistaken = "mistaken",
    }
}

keywords! {
    /// Why a node does nothing about an update about itself.
    pub enum Ignored {
        /// It accuses the node of nothing.
        Harmless = "harmless",
        /// It is about an earlier incarnation.
        OldNews = "old-news",
        /// Under `swim2002`, it is about an incarnation that the node has not reached.
        FutureIncarnation = "out-of-reach",
        /// Under `swim2002`, the node has adopted a Confirm about itself.
        Removed = "removed",
        /// The last refutation was too recent.
        TooSoon = "too-soon",
    }
}

keywords! {
    /// What a suspicion timer found.
    pub enum Expiry {
        /// The same Suspect, at its deadline: it confirms.
        Confirms = "confirms",
        /// Another record: it does nothing.
        Replaced = "replaced",
        /// The same Suspect with a later deadline: it does nothing.
        Postponed = "postponed",
        /// No row: it does nothing.
        Deleted = "deleted",
        /// By a flaw, it confirms although it should not.
        Unchecked = "unchecked",
    }
}

impl Expiry {
    /// Whether the timer adopts a Confirm.
    pub fn confirms(self) -> bool {
        matches!(self, Expiry::Confirms | Expiry::Unchecked)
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
        /// Wins: a Left, whatever its incarnation.
        LeftOverrides = "left-overrides",
        /// Wins: an Alive about a member that has no row.
        NewMember = "new-member",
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
        /// Loses: a Left is final.
        Departed = "departed",
        /// Loses: only an Alive adds a member that has no row.
        Stranger = "stranger",
        /// Loses: in memberlist, only an Alive replaces a Left.
        AlreadyLeft = "already-left",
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
        matches!(
            self,
            Newer
                | Graver
                | ConfirmOverrides
                | LeftOverrides
                | NewMember
                | NoRow
                | AliveOverConfirm
                | MilderWins
        )
    }
}
