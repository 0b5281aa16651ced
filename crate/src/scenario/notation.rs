//! Moves as text: reading them, spelling them, and saying why one is refused.

use super::words::{Parsed, Words};
use crate::keyword::Keyword;
use crate::model::{NodeId, NodeNames, Rejection, Update};
use crate::phrase;
use crate::sim::{EventRef, Illegal, Link, Move, PacketRef, TimerRef};
use crate::wording::{Phrase, joined};
use std::fmt::Display;

const VERBS: &[&str] = &[
    "probe",
    "step",
    "until",
    "reach",
    "deliver",
    "drop",
    "delay",
    "duplicate",
    "fire",
    "put",
    "rounds",
    "crash",
    "restart",
    "join",
    "leave",
    "pause",
    "resume",
    "cut",
    "heal",
    "partition",
    "slow",
    "sync",
    "tell",
];

/// Reads one move.
pub fn read_move(text: &str, names: &NodeNames) -> Parsed<Move> {
    Words::whole(text, names, |words| {
        Ok(match words.one_of("move", VERBS)? {
            "probe" => {
                let from = words.node()?;
                words.accept("->");
                let link = Link { from, to: words.node()? };
                Move::Probe(link, words.after("via", |w| w.nodes(""))?.unwrap_or_default())
            }
            "step" => Move::Step(words.maybe_number()?.unwrap_or(1)),
            "until" => Move::Until(words.number()?),
            "reach" => Move::Reach(words.number()?),
            "deliver" => Move::Deliver(words.packet()?),
            "drop" => Move::Drop(words.packet()?),
            "delay" => Move::Delay(words.packet()?, words.expect("to").and(words.number())?),
            "duplicate" => Move::Duplicate(words.packet()?, words.after("to", Words::number)?),
            "fire" => Move::Fire(timer(words)?),
            "put" => Move::Put(event(words)?, words.keyword("place")?, event(words)?),
            "rounds" => Move::Rounds(words.keyword("value")?),
            "crash" => Move::Crash(words.node()?),
            "restart" => {
                Move::Restart(words.node()?, words.after("as", Words::number)?.unwrap_or(0))
            }
            "join" => {
                let link = Link {
                    from: words.node()?,
                    to: words.expect("via").and_then(|()| words.node())?,
                };
                Move::Join(link, words.after("as", Words::number)?.unwrap_or(0))
            }
            "leave" => Move::Leave(words.node()?),
            "pause" => Move::Pause(words.node()?),
            "resume" => Move::Resume(words.node()?),
            "cut" => Move::Cut(words.link()?),
            "heal" if words.left() == 1 && words.accept("all") => Move::HealAll,
            "heal" => Move::Heal(words.link()?),
            "partition" => {
                Move::Partition(words.nodes("from")?, words.expect("from").and(words.nodes(""))?)
            }
            "slow" => Move::Slow(words.node()?, words.expect("by").and(words.number())?),
            "sync" => Move::Sync(words.link()?),
            _ => {
                let (node, member) = (words.node()?, words.node()?);
                let record = words.state()?.at(words.number()?);
                Move::Tell(
                    node,
                    Update { member, record, accuser: words.after("from", Words::node)? },
                )
            }
        })
    })
}

fn timer(words: &mut Words) -> Parsed<TimerRef> {
    let (kind, node) = (words.timer_kind()?, words.node()?);
    let names_member = kind.has_member
        && words.left() > 0
        && (words.at_node() || !["at", "before", "after"].contains(&words.peek(0).as_str()));
    let member = names_member.then(|| words.node()).transpose()?;
    Ok(TimerRef { kind, node, member, due: words.after("at", Words::number)? })
}

fn event(words: &mut Words) -> Parsed<EventRef> {
    if words.at_packet() {
        words.packet().map(EventRef::Packet)
    } else {
        timer(words).map(EventRef::Timer)
    }
}

/// ` word value`, or nothing.
pub(super) fn clause(word: &str, value: Option<impl Display>) -> String {
    value.map_or_else(String::new, |value| format!("{word} {value}"))
}

impl NodeNames {
    /// A move, spelt so that it reads back the same.
    pub fn spell(&self, mv: &Move) -> String {
        let name = |node: &NodeId| self.name(*node);
        let names = |nodes: &[NodeId]| joined(nodes.iter().map(name), " ").to_string();
        match mv {
            Move::Probe(Link { from, to }, helpers) => {
                let via = clause(" via", (!helpers.is_empty()).then(|| names(helpers)));
                format!("probe {} {}{via}", name(from), name(to))
            }
            Move::Step(count) => format!("step{}", clause("", (*count != 1).then_some(count))),
            Move::Until(tick) => format!("until {tick}"),
            Move::Reach(tick) => format!("reach {tick}"),
            Move::Deliver(packet) => format!("deliver {}", self.packet(*packet)),
            Move::Drop(packet) => format!("drop {}", self.packet(*packet)),
            Move::Delay(packet, due) => format!("delay {} to {due}", self.packet(*packet)),
            Move::Duplicate(packet, due) => {
                format!("duplicate {}{}", self.packet(*packet), clause(" to", *due))
            }
            Move::Fire(timer) => format!("fire {}", self.timer(*timer)),
            Move::Put(event, place, anchor) => {
                format!("put {} {} {}", self.event(*event), place.word(), self.event(*anchor))
            }
            Move::Rounds(rounds) => format!("rounds {}", rounds.word()),
            Move::Crash(node) => format!("crash {}", name(node)),
            Move::Restart(node, number) => {
                format!("restart {}{}", name(node), clause(" as", (*number > 0).then_some(number)))
            }
            Move::Join(Link { from, to }, number) => {
                format!(
                    "join {} via {}{}",
                    name(from),
                    name(to),
                    clause(" as", (*number > 0).then_some(number))
                )
            }
            Move::Leave(node) => format!("leave {}", name(node)),
            Move::Pause(node) => format!("pause {}", name(node)),
            Move::Resume(node) => format!("resume {}", name(node)),
            Move::Cut(link) => format!("cut {}", self.link(*link)),
            Move::Heal(link) => format!("heal {}", self.link(*link)),
            Move::HealAll => "heal all".into(),
            Move::Partition(one, other) => {
                format!("partition {} from {}", names(one), names(other))
            }
            Move::Slow(node, lag) => format!("slow {} by {lag}", name(node)),
            Move::Sync(link) => format!("sync {}", self.link(*link)),
            Move::Tell(node, update) => {
                let from = clause(" from", update.accuser.as_ref().map(name));
                format!("tell {} {}{from}", name(node), self.update(*update))
            }
        }
    }

    /// `B suspect 3`
    pub fn update(&self, Update { member, record, .. }: Update) -> String {
        format!("{} {} {}", self.name(member), record.state.word(), record.incarnation)
    }

    /// `A->B`
    pub fn link(&self, link: Link) -> String {
        format!("{}->{}", self.name(link.from), self.name(link.to))
    }

    /// `#7` or `ack C->A`
    pub fn packet(&self, packet: PacketRef) -> String {
        match packet {
            PacketRef::Number(id) => format!("#{id}"),
            PacketRef::First(kind, link) => format!("{kind} {}", self.link(link)),
        }
    }

    /// `suspicion C B`
    pub fn timer(&self, TimerRef { kind, node, member, due }: TimerRef) -> String {
        let member = clause("", member.map(|member| self.name(member)));
        format!("{} {}{member}{}", kind.name, self.name(node), clause(" at", due))
    }

    /// A packet or a timer.
    pub fn event(&self, event: EventRef) -> String {
        match event {
            EventRef::Packet(packet) => self.packet(packet),
            EventRef::Timer(timer) => self.timer(timer),
        }
    }

    /// Why a move cannot be played.
    pub fn refusal(&self, illegal: Illegal) -> Phrase {
        let name = |node| self.name(node);
        match illegal {
            Illegal::WrongStatus { node, is } => phrase!(illegal[is.word()], node = name(node)),
            Illegal::Unsupported { detector, command } => {
                phrase!(illegal["unsupported"], detector, command)
            }
            Illegal::Rejected { node, cause: Rejection::Busy } => {
                phrase!(illegal["round-open"], node = name(node))
            }
            Illegal::Rejected { node, cause: Rejection::NoCandidate(member) } => {
                phrase!(illegal["no-candidate"], node = name(node), member = name(member))
            }
            Illegal::Twice { node } => phrase!(illegal["twice"], node = name(node)),
            Illegal::Rejected { cause: Rejection::TooManyHelpers(most), .. } => {
                phrase!(illegal["too-many-helpers"], most)
            }
            Illegal::NothingPending => phrase!(illegal["nothing-pending"]),
            Illegal::Past { tick, now } => phrase!(illegal["past"], tick, now),
            Illegal::NoPacket(packet) => {
                phrase!(illegal["no-packet"], packet = self.packet(packet))
            }
            Illegal::NoTimer(timer) => phrase!(illegal["no-timer"], timer = self.timer(timer)),
            Illegal::NotDue { timer, due } => {
                phrase!(illegal["not-due"], timer = self.timer(timer), due)
            }
            Illegal::TimerFixed { due } => phrase!(illegal["timer-fixed"], due),
            Illegal::SameEvent => phrase!(illegal["same-event"]),
        }
    }
}
