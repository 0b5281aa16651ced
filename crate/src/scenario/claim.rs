//! Claims: statements about a run that can be checked.

use super::notation::clause;
use super::sentence;
use super::words::{Parsed, Words, packet_kinds};
use crate::keyword::{Keyword, keywords};
use crate::model::{NodeId, NodeNames, Record, State, Tick, Update};
use crate::sim::{Costs, Ledger, PacketRef, Setup, Status, World};
use crate::wording::joined;

/// A member's record, as far as a claim spells it out: `B`, `B suspect` or `B suspect 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Whom it is about.
    pub member: NodeId,
    /// Its state.
    pub state: Option<State>,
    /// Its incarnation.
    pub incarnation: Option<u32>,
}

impl Pattern {
    fn read(words: &mut Words) -> Parsed<Self> {
        let member = words.node()?;
        let state = (words.left() > 0 && words.peek(0) != "sent").then(|| words.state());
        Ok(Self { member, state: state.transpose()?, incarnation: words.maybe_number()? })
    }

    fn fits(self, record: Record) -> bool {
        self.state.is_none_or(|state| state == record.state)
            && self.incarnation.is_none_or(|number| number == record.incarnation)
    }

    fn finds(self, update: Update) -> bool {
        update.member == self.member && self.fits(update.record)
    }
}

keywords! {
    /// A column of the ledger, other than the packets of one kind.
    #[allow(missing_docs)]
    pub enum Column {
        Packets = "packets",
        Bytes = "bytes",
        Copies = "copies",
        Received = "received",
        Piggybacked = "piggybacked",
        Synced = "synced",
        StaleTimers = "stale-timers",
    }
}

/// What a `count` claim counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// Packets of one kind sent.
    Kind(&'static str),
    /// Anything else in the ledger.
    Column(Column),
}

impl Counted {
    fn of(self, costs: Costs, setup: &Setup) -> u32 {
        match self {
            Counted::Kind(kind) => setup.packet_kind(kind).map_or(0, |kind| costs.sent[kind]),
            Counted::Column(Column::Packets) => costs.packets(),
            Counted::Column(Column::Bytes) => costs.bytes,
            Counted::Column(Column::Copies) => costs.copies,
            Counted::Column(Column::Received) => costs.received,
            Counted::Column(Column::Piggybacked) => costs.piggybacked,
            Counted::Column(Column::Synced) => costs.synced,
            Counted::Column(Column::StaleTimers) => costs.stale_timers,
        }
    }
}

/// A fact, with its spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// `A sees B suspect [0] [until 30]`
    Sees(NodeId, Pattern, Option<Tick>),
    /// `A sees B deleted`, or `unknown`
    Deleted(NodeId, NodeId),
    /// `A spreads B [suspect [0]] [sent 2]`
    Spreads(NodeId, Pattern, Option<u32>),
    /// `A spreads nothing`
    Quiet(NodeId),
    /// `A probes B [round 2] [answered]`
    Probes(NodeId, NodeId, Option<u32>, Option<bool>),
    /// `A is running`
    Is(NodeId, Status),
    /// `A counter B 5`
    Counter(NodeId, NodeId, u32),
    /// `A health 2`
    Health(NodeId, u32),
    /// `ack C->A due 27`
    Due(PacketRef, Tick),
    /// `ack C->A carries B [suspect [0]]`, or `… carries nothing`
    Carries(PacketRef, Option<Pattern>),
    /// `count ping [at A] is 3`
    Count(Counted, Option<NodeId>, u32),
    /// `now 12`
    Now(Tick),
    /// `tables agree`, among the nodes that are in the group and have not crashed
    TablesAgree,
    /// `buffers empty`, among the same
    BuffersEmpty,
}

/// A fact, or with `not` its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The fact.
    pub fact: Fact,
    /// Whether the claim denies it.
    pub denied: bool,
}

const NODE_VERBS: &[&str] = &["sees", "spreads", "probes", "is", "counter", "health"];
const NO_ROW: &[&str] = &["deleted", "unknown"];
const OPENERS: &[&str] = &["count", "now", "tables", "buffers"];

impl Claim {
    /// Reads one claim, in the notation or as the explorer words it.
    pub fn read(text: &str, names: &NodeNames) -> Parsed<Self> {
        Words::whole(text.trim().trim_matches(['“', '”']), names, |words| {
            let verb_follows = |words: &Words| NODE_VERBS.contains(&words.peek(1).as_str());
            let denied = !(words.at_node() && verb_follows(words)) && words.accept("not");
            if let Some(said) = sentence::read(words)? {
                return Ok(Self { denied: said.denied != denied, ..said });
            }
            let fact = if words.at_packet() {
                about_packet(words)?
            } else if OPENERS.contains(&words.peek(0).as_str()) && !verb_follows(words) {
                about_run(words)?
            } else {
                about_node(words)?
            };
            Ok(Self { fact, denied })
        })
    }

    /// Whether it holds. Only a `count` reads the ledger.
    pub fn holds(&self, world: &World, ledger: &Ledger) -> bool {
        self.fact.holds(world, ledger) != self.denied
    }
}

fn about_node(words: &mut Words) -> Parsed<Fact> {
    let node = words.node()?;
    Ok(match words.one_of("claim", NODE_VERBS)? {
        "sees" if NO_ROW.contains(&words.peek(1).as_str()) => {
            let member = words.node()?;
            words.one_of("state", NO_ROW).map(|_| Fact::Deleted(node, member))?
        }
        "sees" => {
            let (member, state) = (words.node()?, Some(words.state()?));
            let pattern = Pattern { member, state, incarnation: words.maybe_number()? };
            Fact::Sees(node, pattern, words.after("until", Words::signed)?)
        }
        "spreads" if !words.at_node() && words.accept("nothing") => Fact::Quiet(node),
        "spreads" => {
            Fact::Spreads(node, Pattern::read(words)?, words.after("sent", Words::number)?)
        }
        "probes" => {
            let (target, round) = (words.node()?, words.after("round", Words::number)?);
            let verdict =
                (words.left() > 0).then(|| words.one_of("value", &["answered", "unanswered"]));
            Fact::Probes(node, target, round, verdict.transpose()?.map(|word| word == "answered"))
        }
        "is" => Fact::Is(node, words.keyword("value")?),
        "counter" => Fact::Counter(node, words.node()?, words.number()?),
        _ => Fact::Health(node, words.number()?),
    })
}

fn about_packet(words: &mut Words) -> Parsed<Fact> {
    let packet = words.packet()?;
    Ok(match words.one_of("claim", &["due", "carries"])? {
        "due" => Fact::Due(packet, words.number()?),
        _ if !words.at_node() && words.accept("nothing") => Fact::Carries(packet, None),
        _ => Fact::Carries(packet, Some(Pattern::read(words)?)),
    })
}

fn about_run(words: &mut Words) -> Parsed<Fact> {
    Ok(match words.one_of("claim", OPENERS)? {
        "count" => {
            let counted = match packet_kinds().any(|kind| kind == words.peek(0)) {
                true => Counted::Kind(words.packet_kind()?),
                false => Counted::Column(words.keyword("value")?),
            };
            let node = words.after("at", Words::node)?;
            Fact::Count(counted, node, words.expect("is").and(words.number())?)
        }
        "now" => Fact::Now(words.number()?),
        "tables" => words.expect("agree").map(|()| Fact::TablesAgree)?,
        _ => words.expect("empty").map(|()| Fact::BuffersEmpty)?,
    })
}

fn survivors(world: &World) -> impl Iterator<Item = NodeId> + Clone {
    world.members().filter(|&node| world.host(node).status.is_member())
}

/// Two survivors, and a member that they hold different records of.
fn disagreement(world: &World) -> Option<(NodeId, NodeId, NodeId)> {
    let detector = &world.setup().detector;
    let value = |node, member| world.record(node, member).map(|record| detector.canonical(record));
    let first = survivors(world).next()?;
    survivors(world).find_map(|other| {
        let member =
            world.members().find(|&member| value(first, member) != value(other, member))?;
        Some((first, other, member))
    })
}

impl Fact {
    fn holds(self, world: &World, ledger: &Ledger) -> bool {
        let memory = |node| &world.host(node).node;
        let buffer = |node| memory(node).outgoing();
        let packet = |packet| world.find_packet(packet).ok();
        match self {
            Fact::Sees(node, pattern, deadline) => {
                let held = memory(node).deadline(pattern.member).map(|held| held.at);
                world.record(node, pattern.member).is_some_and(|record| pattern.fits(record))
                    && (deadline.is_none() || deadline == held)
            }
            Fact::Deleted(node, member) => world.record(node, member).is_none(),
            Fact::Spreads(node, pattern, sent) => buffer(node)
                .iter()
                .any(|entry| pattern.finds(entry.update) && sent.is_none_or(|n| n == entry.sent)),
            Fact::Quiet(node) => buffer(node).is_empty(),
            Fact::Probes(node, target, number, answered) => {
                memory(node).open_probe().is_some_and(|round| {
                    round.probe.target == target
                        && number.is_none_or(|number| number == round.probe.round)
                        && answered.is_none_or(|answered| answered == round.answered)
                })
            }
            Fact::Is(node, status) => world.host(node).status == status,
            Fact::Counter(node, member, count) => memory(node).counter(member) == Some(count),
            Fact::Health(node, score) => u32::from(memory(node).health()) == score,
            Fact::Due(name, due) => packet(name).is_some_and(|(slot, _)| slot.due == due),
            Fact::Carries(name, pattern) => packet(name).is_some_and(|(_, packet)| {
                let updates = &packet.message.updates;
                pattern
                    .map_or(updates.is_empty(), |pattern| updates.iter().any(|u| pattern.finds(*u)))
            }),
            Fact::Count(counted, node, count) => {
                counted.of(ledger.costs(node), world.setup()) == count
            }
            Fact::Now(tick) => world.now() == tick,
            Fact::TablesAgree => disagreement(world).is_none(),
            Fact::BuffersEmpty => survivors(world).all(|node| buffer(node).is_empty()),
        }
    }

    /// What is really so, on the same subject and in the same notation.
    pub fn truth(self, names: &NodeNames, world: &World, ledger: &Ledger) -> String {
        let (name, memory) = (|node| names.name(node), |node| &world.host(node).node);
        let list = |items: Vec<String>| match items.is_empty() {
            true => "nothing".into(),
            false => joined(&items, ", ").to_string(),
        };
        let sees = |node, member| {
            let row =
                world.record(node, member).map(|record| names.update(Update::new(member, record)));
            let until = clause(" until", memory(node).deadline(member).map(|held| held.at));
            let row = row.unwrap_or_else(|| format!("{} deleted", name(member)));
            format!("{} sees {row}{until}", name(node))
        };
        let spreads = |node| {
            let entries = memory(node).outgoing().iter();
            let entries =
                entries.map(|entry| format!("{} sent {}", names.update(entry.update), entry.sent));
            format!("{} spreads {}", name(node), list(entries.collect()))
        };
        match self {
            Fact::Sees(node, Pattern { member, .. }, _) | Fact::Deleted(node, member) => {
                sees(node, member)
            }
            Fact::Spreads(node, ..) | Fact::Quiet(node) => spreads(node),
            Fact::Probes(node, ..) => {
                let open = memory(node).open_probe().map(|round| {
                    let verdict = if round.answered { "answered" } else { "unanswered" };
                    format!("{} round {} {verdict}", name(round.probe.target), round.probe.round)
                });
                format!("{} probes {}", name(node), list(open.into_iter().collect()))
            }
            Fact::Is(node, _) => format!("{} is {}", name(node), world.host(node).status.word()),
            Fact::Counter(node, member, _) => match memory(node).counter(member) {
                Some(count) => format!("{} counter {} {count}", name(node), name(member)),
                None => format!("not {} counter {}", name(node), name(member)),
            },
            Fact::Health(node, _) => format!("{} health {}", name(node), memory(node).health()),
            Fact::Due(packet, _) | Fact::Carries(packet, _) => match world.find_packet(packet) {
                Ok((slot, found)) => {
                    let cargo =
                        list(found.message.updates.iter().map(|u| names.update(*u)).collect());
                    format!("{} due {}, carries {cargo}", names.packet(packet), slot.due)
                }
                Err(_) => format!("not {}", names.packet(packet)),
            },
            Fact::Count(counted, node, _) => {
                counted.of(ledger.costs(node), world.setup()).to_string()
            }
            Fact::Now(_) => format!("now {}", world.now()),
            Fact::TablesAgree => disagreement(world)
                .map_or("tables agree".into(), |(one, other, member)| {
                    format!("{}, {}", sees(one, member), sees(other, member))
                }),
            Fact::BuffersEmpty => survivors(world)
                .find(|&node| !memory(node).outgoing().is_empty())
                .map_or("buffers empty".into(), spreads),
        }
    }
}
