//! The "Why" lines: the wording of what happened.

use super::{Cast, Told};
use crate::keyword::{Keyword, keywords};
use crate::phrase;
use crate::protocol::{AckVerdict, Decision, Expiry, Flaw, NodeId, Probe, Reason, Record};
use crate::protocol::{Source, State, Unanswerable, Update};
use crate::sim::{EventRef, Link, Move, Note, Packet, PacketRef, Status};
use crate::wording::{Phrase, joined};
use Weight::{Change, Minor, Routine, Telling};

keywords! {
    /// How much a line matters, from the least to the most.
    pub enum Weight {
        /// Ordinary traffic, or a harmless repeat.
        Routine = "routine",
        /// Bookkeeping: a round that goes well, a repeated Suspect, or a budget that ran out.
        Minor = "minor",
        /// It bears on how the run ends, though no row changed.
        Telling = "telling",
        /// A row changed, or a flaw acted.
        Change = "change",
    }
}

/// One line of explanation.
#[derive(Clone, Debug, PartialEq)]
pub struct Why {
    /// The node that knows this, or none if only the viewer does.
    pub node: Option<NodeId>,
    /// How much it matters.
    pub weight: Weight,
    /// What it says.
    pub phrase: Phrase,
}

impl Why {
    fn for_viewer(weight: Weight, phrase: Phrase) -> Self {
        Self { node: None, weight, phrase }
    }
}

/// The line for whatever a replay tells.
pub fn of_told(cast: &Cast, told: Told) -> Option<Why> {
    match told {
        Told::Move(mv) => of_move(cast, mv),
        Told::Note(note) => of_note(cast, note),
    }
}

/// The line for a note. A send, an arrival, a timer or a changed row is told by its decision.
pub fn of_note(cast: &Cast, note: Note) -> Option<Why> {
    Some(match note {
        Note::Decided(node, decision) => {
            let (weight, phrase) = of_decision(cast, cast.name(node), decision);
            Why { node: Some(node), weight, phrase }
        }
        Note::Sent(packet) if packet.copy => {
            Why::for_viewer(Telling, of_packet(cast, "copied", packet))
        }
        Note::Lost(packet, loss) => Why::for_viewer(Telling, of_packet(cast, loss.word(), packet)),
        // A resume or a restart is told by its move.
        Note::Became(_, Status::Running) => return None,
        Note::Became(node, status) => {
            Why::for_viewer(Telling, phrase!(why_status[status.word()], node = cast.name(node)))
        }
        Note::Sent(_) | Note::Arrived(_) | Note::Fired(_) | Note::Changed { .. } => return None,
    })
}

/// The line for a move whose notes do not tell what it did.
pub fn of_move(cast: &Cast, mv: &Move) -> Option<Why> {
    let name = |node| cast.name(node);
    let side = |nodes: &[NodeId]| joined(nodes.iter().map(|&node| name(node)), ", ").to_string();
    let link = |key, Link { from, to }| phrase!(why_move[key], from = name(from), to = name(to));
    let phrase = match *mv {
        Move::Delay(packet, tick) => {
            phrase!(why_move["delay"], packet = of_event(cast, EventRef::Packet(packet)), tick)
        }
        Move::Put(event, place, anchor) => phrase!(
            why_move[place.word()],
            event = of_event(cast, event),
            anchor = of_event(cast, anchor)
        ),
        Move::Rounds(rounds) => phrase!(why_rounds[rounds.word()]),
        Move::Restart(node, incarnation) => {
            phrase!(why_move["restart"], node = name(node), alive = State::Alive.at(incarnation))
        }
        Move::Resume(node) => phrase!(why_status["running"], node = name(node)),
        Move::Cut(cut) => link("cut", cut),
        Move::Heal(healed) => link("heal", healed),
        Move::HealAll => phrase!(why_move["heal-all"]),
        Move::Partition(ref one, ref other) => {
            phrase!(why_move["partition"], one = side(one), other = side(other))
        }
        Move::Slow(node, 0) => phrase!(why_move["prompt"], node = name(node)),
        Move::Slow(node, lag) => phrase!(why_move["slow"], node = name(node), lag),
        Move::Tell(node, Update { member, record, .. }) => {
            phrase!(why_move["tell"], node = name(node), member = name(member), record)
        }
        Move::Probe(..) | Move::Sync(_) | Move::Fire(_) => return None,
        Move::Step(_) | Move::Until(_) | Move::Reach(_) => return None,
        Move::Deliver(_) | Move::Drop(_) | Move::Duplicate(..) => return None,
        Move::Crash(_) | Move::Pause(_) => return None,
    };
    let weight = if matches!(mv, Move::Restart(..)) { Change } else { Telling };
    Some(Why::for_viewer(weight, phrase))
}

/// What a flaw does, in one line.
pub fn of_flaw(flaw: Flaw) -> Phrase {
    phrase!(why_flaw[flaw.word()])
}

fn of_packet(cast: &Cast, fate: &'static str, packet: &Packet) -> Phrase {
    let (from, to) = (cast.name(packet.from), cast.name(packet.to));
    phrase!(why_packet[fate], kind = packet.message.kind.word(), from, to)
}

fn of_event(cast: &Cast, event: EventRef) -> Phrase {
    match event {
        EventRef::Packet(PacketRef::Number(id)) => phrase!(why_event["numbered"], id),
        EventRef::Packet(PacketRef::First(kind, Link { from, to })) => {
            let (from, to) = (cast.name(from), cast.name(to));
            phrase!(why_event["packet"], kind = kind.word(), from, to)
        }
        EventRef::Timer(timer) => {
            phrase!(why_event["timer"], node = cast.name(timer.node), kind = timer.kind.word())
        }
    }
}

fn of_decision(cast: &Cast, node: &str, decision: Decision) -> (Weight, Phrase) {
    use Decision::*;
    let name = |node| cast.name(node);
    let of_round = |key, probe: Probe| {
        let (origin, target) = (name(probe.origin), name(probe.target));
        phrase!(why_round[key], node, origin, target, probe = cast.probe(probe))
    };
    let of_update = |key, Update { member, record, .. }| {
        phrase!(why_spread[key], node, member = name(member), record)
    };
    match decision {
        Probed { probe } => (Routine, of_round("probed", probe)),
        NoCandidate => (Telling, phrase!(why_round["no-candidate"], node)),
        NoRoundNeeded => (Routine, phrase!(why_round["no-round-needed"], node)),
        AskedHelpers { probe, count: 0 } => (Telling, of_round("no-helpers", probe)),
        AskedHelpers { probe, count } => {
            (Telling, phrase!(why_round["asked"], node, target = name(probe.target), count))
        }
        NoHelpNeeded { probe } => (Routine, of_round("no-help-needed", probe)),
        RoundOver { round } => (Routine, phrase!(why_round["over"], node, round)),
        Answered { probe, to } => (
            Routine,
            phrase!(why_round["answered"], node, to = name(to), probe = cast.probe(probe)),
        ),
        Helped { probe } => (Routine, of_round("helped", probe)),
        Relayed { probe } => (Routine, of_round("relayed", probe)),
        Acked { probe, from, open, verdict } => {
            let weight = match verdict {
                AckVerdict::Mistaken => Change,
                AckVerdict::Counts | AckVerdict::Surplus => Minor,
                _ => Telling,
            };
            let (probe, open) = (cast.probe(probe), open.map(|open| cast.probe(open)));
            let (from, open) = (name(from), open.unwrap_or_default());
            (weight, phrase!(why_ack[verdict.word()], node, from, probe, open))
        }
        RoundEnded { probe, answered: true } => (Minor, of_round("succeeded", probe)),
        RoundEnded { probe, answered: false } => (Telling, of_round("failed", probe)),

        Merged { held, heard, source, reason } => {
            let weight = match (reason, source) {
                _ if reason.wins() => Change,
                (Reason::GraverLoses, _) => Change,
                (Reason::Repeat, Source::Received) if heard.record.state == State::Suspect => Minor,
                (Reason::Repeat, Source::Received) => Routine,
                _ => Telling,
            };
            let (member, heard) = (name(heard.member), heard.record);
            let key = match (reason, heard.state) {
                (Reason::Repeat, State::Suspect) => "repeated-suspect",
                _ if source == Source::Verdict && reason.wins() && held.is_some() => "verdict",
                _ => reason.word(),
            };
            (weight, phrase!(why_merge[key], node, member, held = shown(held), heard))
        }
        Softened { heard } => (Telling, of_update("softened", heard)),
        Refuted { held, heard, raised } => {
            let key =
                if heard.incarnation < held.incarnation { "refuted-again" } else { "refuted" };
            (Change, phrase!(why_self[key], node, heard, alive = State::Alive.at(raised)))
        }
        Expelled { heard } => (Change, phrase!(why_self["expelled"], node, heard)),
        Unmoved { held, heard, cause } => {
            let weight = if cause == Unanswerable::Harmless { Routine } else { Telling };
            (weight, phrase!(why_self[cause.word()], node, held, heard))
        }
        ToldAccuser { accuser } => {
            (Telling, phrase!(why_self["told-accuser"], node, accuser = name(accuser)))
        }

        DeadlineSet { member, deadline, wait } => {
            let key = if wait == 0 { "set-now" } else { "set" };
            (Telling, phrase!(why_deadline[key], node, member = name(member), deadline, wait))
        }
        DeadlineReset { member, deadline } => {
            (Change, phrase!(why_deadline["reset"], node, member = name(member), deadline))
        }
        Expired { member, incarnation, held, expiry } => {
            let weight = if expiry.confirms() { Change } else { Telling };
            (weight, of_expiry(node, name(member), incarnation, held, expiry))
        }

        BudgetSpent { update } => (Minor, of_update("spent", update)),
        Forgot { member } => (Change, phrase!(why_spread["forgot"], node, member = name(member))),
        Synced { to, records } => {
            (Telling, phrase!(why_spread["synced"], node, to = name(to), records))
        }

        Corroborated { member, accuser, deadline } => {
            let (member, accuser) = (name(member), name(accuser));
            (Change, phrase!(why_deadline["corroborated"], node, member, accuser, deadline))
        }
        HealthChanged { from, to } => {
            let key = if to > from { "worse" } else { "better" };
            (Telling, phrase!(why_health[key], node, from, to))
        }
        NackDue { probe, sent: true } => (Telling, of_round("nack-sent", probe)),
        NackDue { probe, sent: false } => (Routine, of_round("no-nack-needed", probe)),
        Nacked { probe, from, counts } => {
            let key = if counts { "nack-counts" } else { "nack-ignored" };
            (Telling, phrase!(why_ack[key], node, from = name(from), probe = cast.probe(probe)))
        }
        Warned { update } => (Telling, of_update("warned", update)),
    }
}

fn of_expiry(
    node: &str,
    member: &str,
    incarnation: u32,
    held: Option<Record>,
    expiry: Expiry,
) -> Phrase {
    let suspect = State::Suspect.at(incarnation);
    let confirm = shown(held.map(|held| State::Confirmed.at(held.incarnation)));
    phrase!(why_deadline[expiry.word()], node, member, suspect, held = shown(held), confirm)
}

/// A row as text. No sentence about a deleted row shows it.
fn shown(row: Option<Record>) -> String {
    row.map(|record| record.to_string()).unwrap_or_default()
}
