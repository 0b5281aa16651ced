//! A world as plain data, with nodes by name: what `run --json` and `snapshot()` give.

use crate::model::{NodeId, NodeNames, Probe, Record, State, Tick, Update};
use crate::sim::{Message, Status, World};
use serde::{Serialize, Serializer};

/// Values by node name, in the setup's order.
#[derive(Debug, PartialEq)]
pub struct ByName<T>(pub Vec<(String, T)>);

impl<T: Serialize> Serialize for ByName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

crate::data! {
    /// Everything about a run at one moment.
    pub struct Snapshot {
        /// The viewer's clock.
        now: Tick,
        /// Every node.
        #[cfg_attr(target_family = "wasm", tsify(type = "Record<string, NodeSnapshot>"))]
        nodes: ByName<NodeSnapshot>,
        /// The packets on their way, by number.
        in_flight: Vec<PacketSnapshot>,
        /// The timers that are set.
        timers: Vec<TimerSnapshot>,
        /// The cut links, as sender and receiver.
        cuts: Vec<(String, String)>,
    }

    /// One node.
    pub struct NodeSnapshot {
        /// The truth about it.
        status: Status,
        /// What its own clock reads.
        clock: Tick,
        /// Its rows.
        #[cfg_attr(target_family = "wasm", tsify(type = "Record<string, RowSnapshot>"))]
        table: ByName<RowSnapshot>,
        /// What it still has to spread, in sending order.
        buffer: Vec<UpdateSnapshot>,
        /// Its open round.
        #[serde(skip_serializing_if = "Option::is_none")]
        round: Option<RoundSnapshot>,
        /// Its Lifeguard score.
        health: u8,
        /// The extra ticks that packets to it take.
        slow_by: Tick,
    }

    /// One row of a table.
    pub struct RowSnapshot {
        /// The belief.
        state: State,
        /// The incarnation. It is 0 under a detector that has none.
        incarnation: u32,
        /// The member's heartbeat counter, under a detector that has those.
        #[serde(skip_serializing_if = "Option::is_none")]
        counter: Option<u32>,
        /// When it removes the member, on the observer's clock.
        #[serde(skip_serializing_if = "Option::is_none")]
        deadline: Option<Tick>,
        /// A Suspect's first accuser, in setups that use the name.
        #[serde(skip_serializing_if = "Option::is_none")]
        accuser: Option<String>,
    }

    /// An update in a buffer or on a packet.
    pub struct UpdateSnapshot {
        /// Whom it is about.
        member: String,
        /// The belief.
        state: State,
        /// The incarnation. It is 0 under a detector that has none.
        incarnation: u32,
        /// The member's heartbeat counter, under a detector that has those.
        #[serde(skip_serializing_if = "Option::is_none")]
        counter: Option<u32>,
        /// In a buffer, how many packets have carried it.
        #[serde(skip_serializing_if = "Option::is_none")]
        sent: Option<u32>,
        /// Who raised a Suspect, in setups that use the name.
        #[serde(skip_serializing_if = "Option::is_none")]
        accuser: Option<String>,
    }

    /// A probe identity.
    pub struct ProbeSnapshot {
        /// Who started the round.
        origin: String,
        /// Its number.
        round: u32,
        /// Who is probed.
        target: String,
    }

    /// An open round.
    pub struct RoundSnapshot {
        /// Its identity.
        probe: ProbeSnapshot,
        /// Whether an ack has counted.
        answered: bool,
        /// Its helpers.
        helpers: Vec<String>,
    }

    /// A packet in flight.
    pub struct PacketSnapshot {
        /// Its number.
        id: u64,
        /// Its kind.
        kind: &'static str,
        /// Its sender.
        from: String,
        /// Its receiver.
        to: String,
        /// When it arrives.
        due: Tick,
        /// Its round. Only the packets of a probe have one.
        #[serde(skip_serializing_if = "Option::is_none")]
        probe: Option<ProbeSnapshot>,
        /// What it carries.
        updates: Vec<UpdateSnapshot>,
        /// Its modelled size.
        bytes: u32,
        /// Whether the network made it from another packet.
        copy: bool,
    }

    /// A timer.
    pub struct TimerSnapshot {
        /// Its kind.
        kind: &'static str,
        /// Whose it is.
        node: String,
        /// Whom it is about.
        #[serde(skip_serializing_if = "Option::is_none")]
        member: Option<String>,
        /// When it fires, on the viewer's clock.
        due: Tick,
    }
}

impl Snapshot {
    /// Describes a world.
    pub fn of(world: &World, names: &NodeNames) -> Self {
        let name = |node: NodeId| names.name(node).to_owned();
        let probe = |Probe { origin, round, target }| ProbeSnapshot {
            origin: name(origin),
            round,
            target: name(target),
        };
        let update = |update: Update, sent| UpdateSnapshot {
            member: name(update.member),
            state: update.record.state,
            incarnation: update.record.incarnation,
            counter: None,
            sent,
            accuser: update.accuser.map(name),
        };
        let node = |id| {
            let (host, memory) = (world.host(id), &world.host(id).node);
            let row = |member| {
                let Record { state, incarnation } = world.record(id, member)?;
                let deadline = memory.deadline(member).map(|held| held.at);
                let accuser = memory.deadline(member).and_then(|held| held.accuser).map(name);
                let counter = memory.counter(member);
                Some((name(member), RowSnapshot { state, incarnation, counter, deadline, accuser }))
            };
            NodeSnapshot {
                status: host.status,
                clock: world.setup().clock(id, world.now()),
                table: ByName(world.members().filter_map(row).collect()),
                buffer: memory
                    .outgoing()
                    .iter()
                    .map(|it| update(it.update, Some(it.sent)))
                    .collect(),
                round: memory.open_probe().map(|round| RoundSnapshot {
                    probe: probe(round.probe),
                    answered: round.answered,
                    helpers: round.helpers.iter().copied().map(name).collect(),
                }),
                health: memory.health(),
                slow_by: world.network.lags.get(&id).copied().unwrap_or(0),
            }
        };
        let carried = |message: &Message, it: Update| match message.has_counters() {
            true => UpdateSnapshot {
                incarnation: 0,
                counter: Some(it.record.incarnation),
                ..update(it, None)
            },
            false => update(it, None),
        };
        let in_flight = world.queue().packets_by_number().map(|(slot, packet)| PacketSnapshot {
            id: packet.id,
            kind: packet.message.payload.about().name,
            from: name(packet.from),
            to: name(packet.to),
            due: slot.due,
            probe: packet.message.payload.probe().map(probe),
            updates: packet
                .message
                .updates
                .iter()
                .map(|&it| carried(&packet.message, it))
                .collect(),
            bytes: packet.message.bytes(),
            copy: packet.copy,
        });
        let timers = world.queue().timers().map(|(slot, pending)| TimerSnapshot {
            kind: pending.timer.kind().name,
            node: name(pending.node),
            member: pending.timer.subject().member.map(name),
            due: slot.due,
        });
        Self {
            now: world.now(),
            nodes: ByName(world.members().map(|id| (name(id), node(id))).collect()),
            in_flight: in_flight.collect(),
            timers: timers.collect(),
            cuts: world.network.cuts.links().map(|link| (name(link.from), name(link.to))).collect(),
        }
    }
}
