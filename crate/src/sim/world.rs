//! The cluster as only the viewer sees it.

use super::network::Port;
use super::tables::OwnTable;
use super::{Agenda, Alarm, Event, Link, Loss, Network, Note, Observer, Queue, Setup};
use super::{DenseTables, Tables};
use crate::keyword::keywords;
use crate::protocol::{Node, NodeId, Record, Rounds, Tick, Timer, Turn, Update};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

keywords! {
    /// The truth about a node, which no other node can know.
    #[derive(Default)]
    pub enum Status {
        /// It handles its packets and timers.
        #[default]
        Running = "running",
        /// Its packets and timers wait.
        Paused = "paused",
        /// It has no timers, and packets that reach it vanish.
        Crashed = "crashed",
    }
}

/// A node, and the truth about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Host {
    /// What it remembers.
    pub node: Node,
    /// Whether it runs.
    pub status: Status,
}

/// Every node, the network and the clock.
#[derive(Clone, Debug, PartialEq)]
pub struct World<Q = Agenda, T = DenseTables> {
    pub(super) setup: Arc<Setup>,
    pub(super) now: Tick,
    pub(super) rounds: Rounds,
    pub(super) hosts: Vec<Host>,
    pub(super) tables: T,
    pub(super) queue: Q,
    /// The state of the links.
    pub network: Network,
}

impl<Q: Hash, T: Hash> Hash for World<Q, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.now, self.rounds, &self.hosts, &self.tables, &self.queue, &self.network).hash(state);
    }
}

impl World {
    /// A world at tick 0 that moves can change.
    pub fn new(setup: Arc<Setup>) -> Self {
        let tables = DenseTables::new(&setup);
        Self::with_storage(setup, Agenda::default(), tables)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let hosts = self.hosts.iter().map(|host| size_of::<Host>() + host.node.heap_bytes());
        let cuts = 2 * self.network.cuts.len() * size_of::<Link>();
        hosts.sum::<usize>() + self.tables.bytes() + self.queue.bytes() + cuts
    }
}

impl<Q: Queue, T: Tables> World<Q, T> {
    /// A world at tick 0, on an empty queue and untouched tables.
    pub fn with_storage(setup: Arc<Setup>, mut queue: Q, tables: T) -> Self {
        if setup.rounds != Rounds::Scripted {
            for node in setup.config.members() {
                queue
                    .push_alarm(setup.round_offset(node), Alarm { node, timer: Timer::RoundStart });
            }
        }
        let hosts = vec![Host::default(); setup.config.size as usize];
        let rounds = setup.rounds;
        Self { setup, now: 0, rounds, hosts, tables, queue, network: Network::default() }
    }

    /// What it started from.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// The viewer's clock.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// How rounds start from now on.
    pub fn rounds(&self) -> Rounds {
        self.rounds
    }

    /// Every node, in the setup's order.
    pub fn members(&self) -> impl Iterator<Item = NodeId> + Clone + use<Q, T> {
        self.setup.config.members()
    }

    /// One node.
    pub fn host(&self, id: NodeId) -> &Host {
        &self.hosts[id.index()]
    }

    /// What `observer` holds about `member`.
    pub fn record(&self, observer: NodeId, member: NodeId) -> Option<Record> {
        self.tables.get(&self.setup, observer, member)
    }

    /// The pending events.
    pub fn queue(&self) -> &Q {
        &self.queue
    }

    /// The storage of every table.
    pub fn tables(&self) -> &T {
        &self.tables
    }

    /// Runs the next event, if one is due by `limit`, and moves the clock forward to it.
    #[inline]
    pub fn step(&mut self, limit: Tick, observer: &mut impl Observer) -> bool {
        let Some((due, event)) = self.queue.pop(limit) else { return false };
        self.now = self.now.max(due);
        if Q::INLINED {
            self.handle(event, observer);
        } else {
            self.run(event, observer);
        }
        true
    }

    /// Moves the clock forward without running anything.
    pub fn advance_clock(&mut self, to: Tick) {
        self.now = self.now.max(to);
    }

    /// Runs an event that has left the queue, at the present tick.
    pub fn run(&mut self, event: Event, observer: &mut impl Observer) {
        self.handle(event, observer);
    }

    #[inline(always)]
    fn handle(&mut self, event: Event, observer: &mut impl Observer) {
        match event {
            Event::Packet(packet) if self.host(packet.to).status == Status::Crashed => {
                observer.note(self.now, Note::Lost(&packet, Loss::Crashed));
            }
            Event::Packet(packet) => {
                observer.note(self.now, Note::Arrived(&packet));
                self.turn(packet.to, observer).receive(packet.from, &packet.message);
            }
            Event::Alarm(alarm) => {
                observer.note(self.now, Note::Fired(alarm));
                self.turn(alarm.node, observer).fire(alarm.timer);
            }
        }
    }

    /// Stops a node. It loses its timers and its open round.
    pub fn crash(&mut self, id: NodeId, observer: &mut impl Observer) {
        self.set_status(id, Status::Crashed, observer);
        self.hosts[id.index()].node.crash();
        self.queue.forget_alarms(id);
    }

    /// Starts a crashed node again, on the setup's first table.
    pub fn restart(&mut self, id: NodeId, incarnation: u32, observer: &mut impl Observer) {
        self.set_status(id, Status::Running, observer);
        for member in self.members().filter(|&member| member != id) {
            let record = Some(self.setup.first_record(member));
            if self.record(id, member) != record {
                self.tables.set(&self.setup, id, member, record);
                observer.note(self.now, Note::Changed { observer: id, member, record });
            }
        }
        self.turn(id, observer).restart(incarnation);
    }

    /// Makes a node merge an update as if a packet had carried it.
    pub fn tell(&mut self, id: NodeId, update: Update, observer: &mut impl Observer) {
        self.turn(id, observer).hear(update);
    }

    pub(super) fn set_status(&mut self, id: NodeId, status: Status, observer: &mut impl Observer) {
        self.hosts[id.index()].status = status;
        observer.note(self.now, Note::Became(id, status));
    }

    #[inline(always)]
    pub(super) fn turn<'a, O: Observer>(
        &'a mut self,
        id: NodeId,
        observer: &'a mut O,
    ) -> Turn<'a, OwnTable<'a, T>, Port<'a, Q, O>> {
        let Self { setup, now, network, queue, tables, .. } = self;
        Turn {
            id,
            node: &mut self.hosts[id.index()].node,
            table: OwnTable { tables, setup, owner: id },
            clock: setup.clock(id, *now),
            config: &setup.config,
            rounds: self.rounds,
            out: Port { node: id, now: *now, setup, network, queue, observer },
        }
    }
}
