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
        /// It has not joined yet, or has left. It has no table either.
        Outside = "outside",
    }
}

impl Status {
    /// Whether the node is in the group and has not crashed.
    #[inline(always)]
    pub fn is_member(self) -> bool {
        matches!(self, Status::Running | Status::Paused)
    }
}

/// A node, and the truth about it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Host {
    /// What it remembers.
    pub node: AnyNode,
    /// Whether it runs.
    pub status: Status,
    /// Whether it has ever joined, and so cannot start again from the first table.
    pub joined: bool,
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
        let cuts = self.network.cuts.links().len() * size_of::<Link>();
        hosts.sum::<usize>() + self.tables.bytes() + self.queue.bytes() + cuts
    }
}

impl<Q: Queue, T: Tables> World<Q, T> {
    /// A world at tick 0, on an empty queue and untouched tables.
    pub fn with_storage(setup: Arc<Setup>, queue: Q, tables: T) -> Self {
        let host = Host { node: setup.detector.new_node(), status: Status::Running, joined: false };
        let (hosts, rounds) = (vec![host; setup.size as usize], setup.detector.rounds());
        let mut world =
            Self { setup, now: 0, rounds, hosts, tables, queue, network: Network::default() };
        for id in world.members() {
            if world.setup.outside.contains(id) {
                world.hosts[id.index()].status = Status::Outside;
                continue;
            }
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
    #[inline(always)]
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
            Event::Packet(packet) if !self.host(packet.to).status.is_member() => {
                let crashed = self.host(packet.to).status == Status::Crashed;
                observer.note(
                    self.now,
                    TraceEvent::Lost(&packet, if crashed { Loss::Crashed } else { Loss::Outside }),
                );
            }
            Event::Packet(packet) => {
                observer.note(self.now, TraceEvent::Arrived(&packet));
                let (detector, node, mut env) = self.enter(packet.to, observer);
                let Message { payload, ref updates } = packet.message;
                detector.on_packet(node, &mut env, packet.from, payload, updates);
            }
            Event::Timer(timer) => {
                observer.note(self.now, TraceEvent::Fired(timer));
                let (detector, node, mut env) = self.enter(timer.node, observer);
                detector.on_timer(node, &mut env, timer.timer);
            }
        }
    }

    /// Stops a node. It loses its timers and its work in progress.
    pub fn crash(&mut self, id: NodeId, observer: &mut impl Observer) {
        self.set_status(id, Status::Crashed, observer);
        self.setup.detector.on_crash(&mut self.hosts[id.index()].node);
        self.queue.forget_timers(id);
    }

    /// Starts a crashed node again: on the setup's first table, unless it has ever joined.
    pub fn restart(&mut self, id: NodeId, incarnation: u32, observer: &mut impl Observer) {
        self.set_status(id, Status::Running, observer);
        let (detector, node, mut env) = self.enter(id, observer);
        let (setup, joined) = (env.setup, env.joined);
        env.reset_rows(|member| setup.first_row(id, member).filter(|_| !joined));
        detector.on_restart(node, &mut env, incarnation);
    }

    /// Starts a node that is outside or has crashed, and lets it ask an introducer to take it in.
    pub fn join(
        &mut self,
        id: NodeId,
        via: NodeId,
        incarnation: u32,
        observer: &mut impl Observer,
    ) {
        self.set_status(id, Status::Running, observer);
        self.hosts[id.index()].joined = true;
        let (detector, node, mut env) = self.enter(id, observer);
        env.reset_rows(|_| None);
        detector.on_join(node, &mut env, via, incarnation);
    }

    /// Lets a running node say goodbye. It is outside at once.
    pub fn leave(&mut self, id: NodeId, observer: &mut impl Observer) {
        let (detector, node, mut env) = self.enter(id, observer);
        detector.on_leave(node, &mut env);
        env.reset_rows(|_| None);
        env.set_record(id, None);
        self.queue.forget_timers(id);
        self.set_status(id, Status::Outside, observer);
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
        let host = &mut hosts[node.index()];
        let env = NodeEnv {
            node,
            now: *now,
            rounds: *rounds,
            joined: host.joined,
            setup,
            tables,
            network,
            queue,
            observer,
        };
        (&setup.detector, &mut host.node, env)
    }
}
