//! What each decision amounts to, how much it matters, and its Why line.

use super::Decision::{self, *};
use super::{AckVerdict, Ignored, Reason, Source, WORDS};
use crate::keyword::Keyword;
use crate::model::{self, Effect, NodeId, NodeNames, Probe, Record, State, Update, Weight};
use crate::phrase;
use crate::wording::Phrase;

impl model::Decision for Decision {
    #[inline(always)]
    fn effect(&self) -> Effect {
        match *self {
            Probed { probe } => Effect::ProbeStarted(probe),
            RoundEnded { probe, answered } => Effect::ProbeEnded { probe, answered },
            Merged { heard, reason, .. } => {
                Effect::Judged { member: heard.member, changed: reason.wins() }
            }
            Expired { member, expiry, .. } if !expiry.confirms() => {
                Effect::DeadlineStale { member }
            }
            Expired { member, .. } | Forgot { member } => Effect::Judged { member, changed: true },
            Refuted { .. } | AcceptedRemoval { .. } | IgnoredAboutItself { .. } => {
                Effect::JudgedItself
            }
            DeadlineSet { member, deadline, .. } => Effect::DeadlineSet { member, deadline },
            DeadlineReset { member, deadline } | SuspicionConfirmed { member, deadline, .. } => {
                Effect::DeadlineMoved { member, deadline }
            }
            BudgetSpent { update } => Effect::Retired { member: update.member },
            NoHelpNeeded { .. }
            | RoundOver { .. }
            | NoRoundNeeded
            | NackDue { sent: false, .. } => Effect::Idle,
            ForgetDue { deleted: false, .. } | AlreadyJoined => Effect::Idle,
            ForgetDue { member, .. } | AddedSender { update: Update { member, .. } } => {
                Effect::Judged { member, changed: true }
            }
            _ => Effect::Other,
        }
    }

    fn weight(&self) -> Weight {
        use Weight::{Change, Minor, Routine, Telling};
        match *self {
            Merged { reason, .. } if reason.wins() || reason == Reason::GraverLoses => Change,
            Merged { reason: Reason::Repeat, source: Source::Received, heard, .. } => {
                if heard.record.state == State::Suspect { Minor } else { Routine }
            }
            Expired { expiry, .. } if expiry.confirms() => Change,
            Acked { verdict: AckVerdict::Mistaken, .. } => Change,
            Refuted { .. } | AcceptedRemoval { .. } | Forgot { .. } => Change,
            DeadlineReset { .. } | SuspicionConfirmed { .. } => Change,
            AddedSender { .. } | Leaving { .. } | ForgetDue { deleted: true, .. } => Change,
            Acked { verdict: AckVerdict::Counts | AckVerdict::Surplus, .. } => Minor,
            RoundEnded { answered: true, .. } | BudgetSpent { .. } => Minor,
            Probed { .. } | Answered { .. } | Helped { .. } | Relayed { .. } => Routine,
            IgnoredAboutItself { cause: Ignored::Harmless, .. } => Routine,
            _ if self.effect() == Effect::Idle => Routine,
            _ => Telling,
        }
    }

    fn explain(&self, node: NodeId, names: &NodeNames) -> Phrase {
        let name = |node| names.name(node);
        let round = |key, probe: Probe| {
            let (origin, target) = (name(probe.origin), name(probe.target));
            phrase!(WORDS.why_round[key], origin, target, probe = names.probe(probe))
        };
        let ack = |key, probe, from| {
            phrase!(WORDS.why_ack[key], probe = names.probe(probe), from = name(from))
        };
        let spread = |key, Update { member, record, .. }| {
            phrase!(WORDS.why_spread[key], member = name(member), record)
        };
        let deadline = |key, member| phrase!(WORDS.why_deadline[key], member = name(member));
        let group =
            |key, member, record| phrase!(WORDS.why_group[key], member = name(member), record);
        let phrase = match *self {
            Probed { probe } => round("probed", probe),
            NoCandidate => phrase!(WORDS.why_round["no-candidate"]),
            NoRoundNeeded => phrase!(WORDS.why_round["no-round-needed"]),
            AskedHelpers { probe, count: 0 } => round("no-helpers", probe),
            AskedHelpers { probe, count } => round("asked", probe).with("count", count),
            NoHelpNeeded { probe } => round("no-help-needed", probe),
            RoundOver { round } => phrase!(WORDS.why_round["over"], round),
            Answered { probe, to } => round("answered", probe).with("to", name(to)),
            Helped { probe } => round("helped", probe),
            Relayed { probe } => round("relayed", probe),
            Acked { probe, from, open, verdict } => {
                let open = open.map(|open| names.probe(open)).unwrap_or_default();
                ack(verdict.word(), probe, from).with("open", open)
            }
            RoundEnded { probe, answered: true } => round("succeeded", probe),
            RoundEnded { probe, answered: false } => round("failed", probe),

            Merged { held, heard: Update { member, record: heard, .. }, source, reason } => {
                let key = match (reason, heard.state) {
                    (Reason::Repeat, State::Suspect) => "repeated-suspect",
                    _ if source == Source::OwnProbe && reason.wins() && held.is_some() => "verdict",
                    _ => reason.word(),
                };
                phrase!(WORDS.why_merge[key], member = name(member), held = shown(held), heard)
            }
            ConfirmDowngraded { heard } => spread("downgraded", heard),
            Refuted { held, heard, raised } => {
                let key =
                    if heard.incarnation < held.incarnation { "refuted-again" } else { "refuted" };
                phrase!(WORDS.why_self[key], heard, alive = State::Alive.at(raised))
            }
            AcceptedRemoval { heard } => {
                phrase!(WORDS.why_self["accepted-removal"], heard, state = heard.state.title())
            }
            IgnoredAboutItself { held, heard, cause } => {
                phrase!(WORDS.why_self[cause.word()], held, heard)
            }
            ToldAccuser { accuser } => {
                phrase!(WORDS.why_self["told-accuser"], accuser = name(accuser))
            }

            DeadlineSet { member, wait: 0, .. } => deadline("set-now", member),
            DeadlineSet { member, deadline: at, wait } => {
                deadline("set", member).with("deadline", at).with("wait", wait)
            }
            DeadlineReset { member, deadline: at } => {
                deadline("reset", member).with("deadline", at)
            }
            Expired { member, incarnation, held, expiry } => {
                expired(deadline(expiry.word(), member), incarnation, held)
            }

            BudgetSpent { update } => spread("spent", update),
            Forgot { member } => phrase!(WORDS.why_spread["forgot"], member = name(member)),
            Synced { to, records } => phrase!(WORDS.why_spread["synced"], to = name(to), records),

            AskedToJoin { via, again } => {
                phrase!(WORDS.why_group[if again { "join-again" } else { "join" }], via = name(via))
            }
            AlreadyJoined => phrase!(WORDS.why_group["already-joined"]),
            Welcomed { via } => phrase!(WORDS.why_group["welcomed"], via = name(via)),
            Introduced { newcomer } => {
                phrase!(WORDS.why_group["introduced"], newcomer = name(newcomer))
            }
            AddedSender { update } => group("added-sender", update.member, update.record),
            Leaving { record, count } => phrase!(WORDS.why_group["leaving"], record, count),
            ForgetDue { member, record, deleted: true } => group("forgot", member, record),
            ForgetDue { member, record, deleted: false } => group("not-forgotten", member, record),

            SuspicionConfirmed { member, accuser, deadline: at } => {
                deadline("confirmed-by", member).with("accuser", name(accuser)).with("deadline", at)
            }
            HealthChanged { from, to } => {
                phrase!(WORDS.why_health[if to > from { "worse" } else { "better" }], from, to)
            }
            NackDue { probe, sent: true } => round("nack-sent", probe),
            NackDue { probe, sent: false } => round("no-nack-needed", probe),
            Nacked { probe, from, counts: true } => ack("nack-counts", probe, from),
            Nacked { probe, from, counts: false } => ack("nack-ignored", probe, from),
            WarnedSuspect { update } => spread("warned", update),
        };
        phrase.with("node", name(node))
    }
}

/// Fills in the three records that a line about a suspicion timer can name.
fn expired(phrase: Phrase, incarnation: u32, held: Option<Record>) -> Phrase {
    let confirm = held.map(|held| State::Confirmed.at(held.incarnation));
    let phrase = phrase.with("suspect", State::Suspect.at(incarnation));
    phrase.with("held", shown(held)).with("confirm", shown(confirm))
}

/// A row as text. No sentence about a deleted row shows it.
fn shown(row: Option<Record>) -> String {
    row.map(|record| record.to_string()).unwrap_or_default()
}
