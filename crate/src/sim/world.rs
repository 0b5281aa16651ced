//! The cluster as only the viewer sees it.

use super::env::NodeEnv;
use super::{DenseTables, EditableQueue, Event, Link, Loss, Message, Network, Observer, Queue};
use super::{Setup, Tables, TraceEvent};
use crate::detectors::{AnyDetector, AnyNode};
use crate::keyword::keywords;
use crate::model::{Command, Local, NodeId, Record, Rejection, Rounds, Tick};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

keywords! {
    /// The truth about a node, which no other node can know.
    pub enum Status {
        /// It handles its packets and timers.
        Running = "running",
        /// Its packets and timers wait.
        Paused = "paused",
        /// It has no timers, and packets that reach it vanish.
        Crashed = "crashed",
    }
}

/// A node, and the truth about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Host {
    /// What it remembers.
    pub node: AnyNode,
    /// Whether it runs.
    pub status: Status,
}

/// Every node, the network and the clock.
#[derive(Clone, Debug, PartialEq)]
pub struct World<Q = EditableQueue, T = DenseTables> {
    pub(super) setup: Arc<Setup>,
    pub(super) now: Tick,
    pub(super) rounds: Option<Rounds>,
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
        Self::with_storage(setup, EditableQueue::default(), tables)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let hosts = self.hosts.iter().map(|host| size_of::<Host>() + host.node.heap_bytes());
        let cuts = 2 * self.network.cuts.links.len() * size_of::<Link>();
        hosts.sum::<usize>() + self.tables.bytes() + self.queue.bytes() + cuts
    }
}

impl<Q: Queue, T: Tables> World<Q, T> {
    /// A world at tick 0, on an empty queue and untouched tables.
    pub fn with_storage(setup: Arc<Setup>, queue: Q, tables: T) -> Self {
        let host = Host { node: setup.detector.new_node(), status: Status::Running };
        let (hosts, rounds) = (vec![host; setup.size as usize], setup.detector.rounds());
        let mut world =
            Self { setup, now: 0, rounds, hosts, tables, queue, network: Network::default() };
        for id in world.members() {
            let (offset, mut unwatched) = (world.setup.round_offsets.of(id), ());
            let (detector, node, mut env) = world.enter(id, &mut unwatched);
            detector.on_start(node, &mut env, offset);
        }
        world
    }

    /// What it started from.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// The viewer's clock.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// How probe rounds start from now on, if the detector has any.
    pub fn rounds(&self) -> Option<Rounds> {
        self.rounds
    }

    /// Whether its nodes do nothing until a move tells them to.
    pub fn is_scripted(&self) -> bool {
        self.rounds == Some(Rounds::Scripted)
    }

    /// Every node, in the setup's order.
    pub fn members(&self) -> impl Iterator<Item = NodeId> + Clone + use<Q, T> {
        self.setup.members()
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
                observer.note(self.now, TraceEvent::Lost(&packet, Loss::Crashed));
            }
            Event::Packet(packet) => {
                observer.note(self.now, TraceEvent::Arrived(&packet));
                let (detector, node, mut env) = self.enter(packet.to, observer);
                let Message { payload, ref updates } = packet.message;
                detector.on_packet(node, &mut env, packet.from, payload, updates);
            }
            Event::Timer(alarm) => {
                observer.note(self.now, TraceEvent::Fired(alarm));
                let (detector, node, mut env) = self.enter(alarm.node, observer);
                detector.on_timer(node, &mut env, alarm.timer);
            }
        }
    }

    /// Stops a node. It loses its timers and its work in progress.
    pub fn crash(&mut self, id: NodeId, observer: &mut impl Observer) {
        self.set_status(id, Status::Crashed, observer);
        self.setup.detector.on_crash(&mut self.hosts[id.index()].node);
        self.queue.forget_timers(id);
    }

    /// Starts a crashed node again, on the setup's first table.
    pub fn restart(&mut self, id: NodeId, incarnation: u32, observer: &mut impl Observer) {
        self.set_status(id, Status::Running, observer);
        let (detector, node, mut env) = self.enter(id, observer);
        for member in env.setup.members().filter(|&member| member != id) {
            let first = Some(env.setup.first_record(member));
            if env.record(member) != first {
                env.set_record(member, first);
            }
        }
        detector.on_restart(node, &mut env, incarnation);
    }

    /// Gives a node a command that its detector takes.
    pub fn command(
        &mut self,
        id: NodeId,
        command: Command,
        observer: &mut impl Observer,
    ) -> Result<(), Rejection> {
        let (detector, node, mut env) = self.enter(id, observer);
        detector.on_command(node, &mut env, command)
    }

    pub(super) fn set_status(&mut self, id: NodeId, status: Status, observer: &mut impl Observer) {
        self.hosts[id.index()].status = status;
        observer.note(self.now, TraceEvent::Became(id, status));
    }

    /// All that it takes to run one node on one input.
    #[inline(always)]
    fn enter<'a, O>(
        &'a mut self,
        node: NodeId,
        observer: &'a mut O,
    ) -> (&'a AnyDetector, &'a mut AnyNode, NodeEnv<'a, Q, T, O>) {
        let Self { setup, now, rounds, network, queue, tables, hosts } = self;
        let env =
            NodeEnv { node, now: *now, rounds: *rounds, setup, tables, network, queue, observer };
        (&setup.detector, &mut hosts[node.index()].node, env)
    }
}
