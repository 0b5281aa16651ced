//! The "Why" lines: the wording of what happened.

use super::Replayed;
use crate::detectors::AnyDetector;
use crate::keyword::Keyword;
use crate::model::{NodeId, NodeNames, State, Update, Weight};
use crate::phrase;
use crate::sim::{EventRef, Link, Move, Packet, PacketRef, Status, TraceEvent};
use crate::wording::{Phrase, joined};
use Weight::{Change, Telling};

/// One line of explanation.
#[derive(Clone, Debug, PartialEq)]
pub struct Why {
    /// The node that knows this, or none if only the viewer does.
    pub node: Option<NodeId>,
    /// The rule by which that node decided.
    pub rule: Option<&'static str>,
    /// How much it matters.
    pub weight: Weight,
    /// What it says.
    pub phrase: Phrase,
}

impl Why {
    fn for_viewer(weight: Weight, phrase: Phrase) -> Self {
        Self { node: None, rule: None, weight, phrase }
    }
}

/// The line for whatever a replay tells.
pub fn of_replayed(names: &NodeNames, detector: &AnyDetector, replayed: Replayed) -> Option<Why> {
    match replayed {
        Replayed::Move(mv) => of_move(names, detector, mv),
        Replayed::Event(event) => of_event(names, event),
    }
}

/// The line for a trace event. A send, an arrival, a timer or a changed row is told by its decision.
pub fn of_event(names: &NodeNames, event: TraceEvent) -> Option<Why> {
    Some(match event {
        TraceEvent::Decided { node, rule, decision } => {
            let (weight, phrase) = (decision.weight(), decision.explain(node, names));
            Why { node: Some(node), rule: Some(rule), weight, phrase }
        }
        TraceEvent::Sent(packet) if packet.copy => {
            Why::for_viewer(Telling, of_packet(names, "copied", packet))
        }
        TraceEvent::Lost(packet, loss) => {
            Why::for_viewer(Telling, of_packet(names, loss.word(), packet))
        }
        // A resume or a restart is told by its move.
        TraceEvent::Became(_, Status::Running) => return None,
        TraceEvent::Became(node, status) => {
            Why::for_viewer(Telling, phrase!(why_status[status.word()], node = names.name(node)))
        }
        TraceEvent::Sent(_)
        | TraceEvent::Arrived(_)
        | TraceEvent::Fired(_)
        | TraceEvent::Changed { .. } => return None,
    })
}

/// The line for a move whose trace events do not tell what it did.
pub fn of_move(names: &NodeNames, detector: &AnyDetector, mv: &Move) -> Option<Why> {
    let name = |node| names.name(node);
    let side = |nodes: &[NodeId]| joined(nodes.iter().map(|&node| name(node)), ", ").to_string();
    let link = |key, Link { from, to }| phrase!(why_move[key], from = name(from), to = name(to));
    let phrase = match *mv {
        Move::Delay(packet, tick) => {
            phrase!(why_move["delay"], packet = of_pending(names, EventRef::Packet(packet)), tick)
        }
        Move::Put(event, place, anchor) => phrase!(
            why_move[place.word()],
            event = of_pending(names, event),
            anchor = of_pending(names, anchor)
        ),
        Move::Rounds(rounds) => phrase!(why_rounds[rounds.word()]),
        Move::Restart(node, _) if !detector.has_incarnations() => {
            phrase!(why_move["restart-plain"], node = name(node))
        }
        Move::Restart(node, incarnation) => {
            phrase!(why_move["restart"], node = name(node), alive = State::Alive.at(incarnation))
        }
        Move::Join(Link { from, to }, _) => {
            phrase!(why_move["join"], node = name(from), via = name(to))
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
        Move::Probe(..) | Move::Sync(_) | Move::Fire(_) | Move::Leave(_) => return None,
        Move::Step(_) | Move::Until(_) | Move::Reach(_) => return None,
        Move::Deliver(_) | Move::Drop(_) | Move::Duplicate(..) => return None,
        Move::Crash(_) | Move::Pause(_) => return None,
    };
    let weight = if matches!(mv, Move::Restart(..)) { Change } else { Telling };
    Some(Why::for_viewer(weight, phrase))
}

fn of_packet(names: &NodeNames, fate: &'static str, packet: &Packet) -> Phrase {
    let (from, to) = (names.name(packet.from), names.name(packet.to));
    phrase!(why_packet[fate], kind = packet.message.payload.about().name, from, to)
}

fn of_pending(names: &NodeNames, event: EventRef) -> Phrase {
    match event {
        EventRef::Packet(PacketRef::Number(id)) => phrase!(why_event["numbered"], id),
        EventRef::Packet(PacketRef::First(kind, Link { from, to })) => {
            let (from, to) = (names.name(from), names.name(to));
            phrase!(why_event["packet"], kind, from, to)
        }
        EventRef::Timer(timer) => {
            phrase!(why_event["timer"], node = names.name(timer.node), kind = timer.kind.name)
        }
    }
}
