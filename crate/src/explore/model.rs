//! The interned parts of a state, and the transition cache.
//!
//! An event reads and writes one node. So the simulator runs it once for each state of that node,
//! and the search reuses the result whatever the other nodes are doing. To keep that true, each
//! node's state has its own copy of the links, and a move on links is run on each sender.
//!
//! Every `u32` here is an id in one of the model's interners.

use super::RunOutcome;
use super::action::Timing;
use super::forgotten::Forgotten;
use super::intern::{Interner, reserve};
use super::monitor::{EventFacts, Monitor, MonitorState, NodeMask, QuestionMask, bit};
use super::outcome::{FinalNode, Rows, rows};
use super::position::Position;
use super::script::actors;
use crate::model::{NodeId, Tick};
use crate::sim::{Conditions, DynObserver, Event, Host, Link, Move, Packet, Status, World};
use std::sync::Arc;

/// The work of one run of the simulator, for each row of a table.
const ROW_WORK: usize = 32;

/// Something that can happen at one node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum NodeInput {
    /// A packet or a timer. A packet keeps only its link and its message, so equal ones share an
    /// id.
    Event(Event),
    /// The script's move at this index.
    Scripted(usize),
}

impl NodeInput {
    pub fn of(event: &Event) -> Self {
        Self::Event(match event.clone() {
            Event::Packet(packet) => {
                Event::Packet(Packet { id: 0, sent: 0, copy: false, ..packet })
            }
            timer => timer,
        })
    }
}

/// The kinds of input, in the order in which the search tries them at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum InputKind {
    Scripted,
    Packet,
    Timer,
}

/// An input that is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PendingEvent {
    pub input: u32,
    pub node: NodeId,
    pub kind: InputKind,
    pub timing: Timing,
}

/// One node's local state.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct NodeState {
    pub host: Host,
    pub table: u32,
    conditions: u32,
    /// The members whose tombstones it has deleted.
    forgotten: NodeMask,
    /// The questions with a false claim about this node.
    pub failing: QuestionMask,
}

/// An entry of the transition cache: what one input did to one node.
#[derive(Clone, Copy)]
pub(super) struct CachedStep {
    pub node_state: u32,
    pub facts: u32,
    /// Where the events that it scheduled end in [`Model::scheduled`]. They start where the
    /// previous entry's end.
    end: u32,
}

pub(super) struct Model {
    pub monitor: Arc<Monitor>,
    /// The moves on nodes and links, in the order in which they are played.
    pub script: Vec<(Tick, Move)>,
    /// The nodes that the script restarts, resumes or lets join.
    pub returning: NodeMask,
    pub until: Tick,
    pub late: u32,
    pub node_states: Interner<NodeState>,
    pub inputs: Interner<NodeInput>,
    pub pending: Interner<PendingEvent>,
    facts: Interner<EventFacts>,
    tables: Interner<Rows>,
    conditions: Interner<Conditions>,
    /// The transition cache's keys: a node state and a pending event. A key's id indexes `cache`.
    cache_keys: Interner<(u32, u32)>,
    cache: Vec<CachedStep>,
    scheduled: Vec<u32>,
    /// The work done in this slice: about one unit for each id handled.
    pub work: usize,
    /// A scratch world, in which a cache miss is simulated.
    scratch: World,
    scratch_forgotten: Forgotten,
    /// The id of the scratch world's conditions.
    scratch_conditions: u32,
}

impl Model {
    pub fn new(start: &Position, mut script: Vec<(Tick, Move)>) -> Self {
        script.retain(|(tick, mv)| *tick <= start.left().until && actors(mv) != 0);
        script.sort_by_cached_key(|&(tick, _)| tick);
        let mut returning = 0;
        for (tick, mv) in &mut script {
            *tick = start.world.now().max(*tick);
            if let Move::Restart(node, _)
            | Move::Resume(node)
            | Move::Join(Link { from: node, .. }, _) = mv
            {
                returning |= bit(*node);
            }
        }
        let mut model = Self {
            monitor: start.monitor.clone(),
            script,
            returning,
            until: start.left().until,
            late: start.left().late,
            node_states: Interner::default(),
            inputs: Interner::default(),
            pending: Interner::default(),
            facts: Interner::default(),
            tables: Interner::default(),
            conditions: Interner::default(),
            cache_keys: Interner::default(),
            cache: Vec::new(),
            scheduled: Vec::new(),
            work: 0,
            scratch: start.world.clone(),
            scratch_forgotten: start.forgotten.clone(),
            scratch_conditions: 0,
        };
        model.read_conditions();
        model
    }

    fn read_conditions(&mut self) {
        let conditions = self.scratch.conditions();
        let heap = conditions.heap_bytes();
        self.work += heap / 8;
        self.scratch_conditions = self.conditions.intern(conditions, heap);
    }

    /// Interns a node's state in the scratch world.
    pub fn intern_node(&mut self, node: NodeId) -> u32 {
        let (host, rows) = (self.scratch.host(node).clone(), rows(&self.scratch, node));
        let heap = host.node.heap_bytes();
        let table_heap = size_of_val(rows.as_slice());
        let table = self.tables.intern(rows, table_heap);
        let forgotten = self.scratch_forgotten.deleted[node.index()];
        let failing = self.monitor.failing(&self.scratch, Some(bit(node)));
        self.node_states.intern(
            NodeState { host, table, conditions: self.scratch_conditions, forgotten, failing },
            heap,
        )
    }

    /// Interns a pending packet or timer, unless it is due after the last tick.
    pub fn intern_event(&mut self, event: &Event, timing: Timing) -> Option<u32> {
        if timing.due > self.until {
            return None;
        }
        let (kind, heap) = match event {
            Event::Packet(packet) => {
                (InputKind::Packet, 16 + size_of_val(packet.message.updates.as_slice()))
            }
            Event::Timer(_) => (InputKind::Timer, 0),
        };
        let input = self.inputs.intern(NodeInput::of(event), heap);
        Some(self.pending.intern(PendingEvent { input, node: event.node(), kind, timing }, 0))
    }

    /// Interns the script's move at this index, as an event at its first actor.
    pub fn intern_move(&mut self, place: usize) -> Option<u32> {
        let (due, ref mv) = *self.script.get(place)?;
        let (node, timing) = (NodeId(actors(mv).trailing_zeros()), Timing { due, planned: due });
        let input = self.inputs.intern(NodeInput::Scripted(place), 0);
        Some(
            self.pending.intern(PendingEvent { input, node, kind: InputKind::Scripted, timing }, 0),
        )
    }

    /// The script's move that a pending event stands for, with its index.
    pub fn scripted(&self, pending: PendingEvent) -> Option<(usize, &Move)> {
        match self.inputs[pending.input] {
            NodeInput::Scripted(place) => Some((place, &self.script[place].1)),
            NodeInput::Event(_) => None,
        }
    }

    /// The same packet a tick later, unless that is after the end.
    pub fn held(&mut self, packet: u32) -> Option<u32> {
        let mut held = self.pending[packet];
        held.timing.due += 1;
        (held.timing.due <= self.until).then(|| self.pending.intern(held, 0))
    }

    /// Finds what a pending event does to its node, simulating it on a cache miss. Returns the id
    /// of the cache entry.
    pub fn step(&mut self, node_state: u32, pending: u32) -> u32 {
        let id = self.cache_keys.intern((node_state, pending), 0);
        if id as usize == self.cache.len() {
            let step = self.simulate(node_state, self.pending[pending]);
            reserve(&mut self.cache, 1);
            self.cache.push(step);
        }
        id
    }

    /// A cache entry, with the events that it scheduled.
    pub fn cached(&self, id: u32) -> (CachedStep, &[u32]) {
        let step = self.cache[id as usize];
        let start = id.checked_sub(1).map_or(0, |before| self.cache[before as usize].end);
        (step, &self.scheduled[start as usize..step.end as usize])
    }

    #[cold]
    fn simulate(&mut self, node_state: u32, pending: PendingEvent) -> CachedStep {
        let PendingEvent { input, node, timing, .. } = pending;
        let NodeState { ref host, table, conditions, forgotten, .. } = self.node_states[node_state];
        self.scratch_forgotten.deleted[node.index()] = forgotten;
        self.scratch.isolate(timing.due, node, host, &self.tables[table]);
        if std::mem::replace(&mut self.scratch_conditions, conditions) != conditions {
            self.scratch.set_conditions(&self.conditions[conditions]);
            self.work += self.conditions[conditions].heap_bytes() / 8;
        }
        self.work += ROW_WORK * self.tables[table].len();
        let scripted = self.scripted(pending).map(|(_, mv)| mv);
        // A change of rounds sets a timer at every node of the scratch world.
        let own_only = matches!(scripted, Some(Move::Rounds(_)));
        let mut facts = EventFacts::default();
        let mut watch: DynObserver =
            &mut |_, event| facts.record(event, &mut self.scratch_forgotten);
        match &self.inputs[input] {
            NodeInput::Event(event) => self.scratch.run(event.clone(), &mut watch),
            NodeInput::Scripted(place) => {
                _ = self.scratch.play(&self.script[*place].1, &mut watch);
                self.read_conditions();
            }
        }
        let scheduled = self.scratch.queue().events().filter(|it| !own_only || it.1.node() == node);
        for (due, event) in Vec::from_iter(scheduled.map(|(slot, event)| (slot.due, event.clone())))
        {
            let pending = self.intern_event(&event, Timing { due, planned: due });
            self.scheduled.extend(pending);
        }
        let (node_state, facts) = (self.intern_node(node), self.facts.intern(facts, 0));
        CachedStep { node_state, facts, end: self.scheduled.len() as u32 }
    }

    pub fn status(&self, node_state: u32) -> Status {
        self.node_states[node_state].host.status
    }

    /// Loads every node into the scratch world.
    fn load_nodes(&mut self, node_states: &[u32]) {
        self.work += ROW_WORK * node_states.len() * node_states.len() / 4;
        for (node, &node_state) in self.scratch.members().zip(node_states) {
            let NodeState { host, table, .. } = &self.node_states[node_state];
            self.scratch.isolate(self.until, node, host, &self.tables[*table]);
        }
    }

    /// Updates the monitor after an event, given the node states that follow it.
    pub fn advance_monitor(
        &mut self,
        monitor_state: &mut MonitorState,
        facts: u32,
        node_states: &[u32],
    ) {
        let mut failing = node_states
            .iter()
            .fold(0, |bits, &node_state| bits | self.node_states[node_state].failing);
        if self.monitor.global & !monitor_state.settled != 0 {
            self.load_nodes(node_states);
            failing |= self.monitor.failing(&self.scratch, Some(NodeMask::MAX));
        }
        let mut facts = self.facts[facts];
        if facts.started_running {
            self.load_nodes(node_states);
            facts.scan_tables(&self.scratch);
        }
        let status = |node: NodeId| self.status(node_states[node.index()]);
        self.monitor.advance(monitor_state, &facts, failing, &status);
    }

    /// The questions that are true of a run that ends in these node states.
    pub fn truths(&mut self, monitor_state: MonitorState, node_states: &[u32]) -> QuestionMask {
        self.load_nodes(node_states);
        self.monitor.truths(monitor_state, &self.scratch)
    }

    pub fn outcome(&self, node_states: &[u32]) -> RunOutcome {
        let node_states = node_states.iter().map(|&node_state| &self.node_states[node_state]);
        let nodes = node_states.map(|it| FinalNode::new(&it.host, self.tables[it.table].clone()));
        RunOutcome { setup: self.scratch.setup().clone(), nodes: nodes.collect() }
    }

    pub fn bytes(&self) -> usize {
        let parts = self.node_states.bytes() + self.tables.bytes() + self.facts.bytes();
        let events = self.inputs.bytes() + self.pending.bytes();
        let cache = self.cache.capacity() * size_of::<CachedStep>() + self.scheduled.capacity() * 4;
        parts + self.conditions.bytes() + events + cache + self.cache_keys.bytes()
    }
}
