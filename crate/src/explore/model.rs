//! The parts that states are made of, each kept once, and what an event does to a node.
//!
//! An event reads and writes one node. So the real world runs it once for each state of that
//! node, and the search reuses the effect whatever the other nodes are doing. To keep that true,
//! each node's state has its own copy of the links, and a move on them is run on each sender.

use super::Outcome;
use super::monitor::{Bits, EventFacts, Monitor, MonitorState, Nodes, bit};
use super::outcome::{Rows, rows};
use super::position::{Position, Timing};
use super::script::actors;
use super::store::{Pool, reserve};
use crate::model::{NodeId, Tick};
use crate::sim::{Conditions, DynObserver, Event, Host, Move, Packet, Status, World};
use std::sync::Arc;

/// The work of running the real world, for each row of a table.
const ROW_WORK: usize = 32;

/// Something that can happen at one node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    /// A packet or a timer. A packet is only its link and its message.
    Event(Event),
    /// The script's move at this place.
    Scripted(usize),
}

impl Cause {
    pub fn of(event: &Event) -> Self {
        Self::Event(match event.clone() {
            Event::Packet(packet) => {
                Event::Packet(Packet { id: 0, sent: 0, copy: false, ..packet })
            }
            alarm => alarm,
        })
    }
}

/// The kinds of cause, in the order in which a node tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Scripted,
    Packet,
    Timer,
}

/// A cause that is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pending {
    pub cause: u32,
    pub node: NodeId,
    pub sort: Sort,
    pub timing: Timing,
}

/// All that there is to know about one node.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Local {
    pub host: Host,
    pub table: u32,
    conditions: u32,
    /// The questions with a false claim about this node.
    pub failing: Bits,
}

/// What a cause did to a node. The numbers are those of the model's pools.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub local: u32,
    pub facts: u32,
    /// Where its new pending events end in [`Model::raised`]. They start after the last effect's.
    end: u32,
}

pub(super) struct Model {
    pub monitor: Arc<Monitor>,
    /// The moves on nodes and links, in the order in which they are played.
    pub script: Vec<(Tick, Move)>,
    /// The nodes that the script restarts or resumes.
    pub returning: Nodes,
    pub until: Tick,
    pub late: u32,
    pub locals: Pool<Local>,
    pub causes: Pool<Cause>,
    pub pending: Pool<Pending>,
    facts: Pool<EventFacts>,
    tables: Pool<Rows>,
    conditions: Pool<Conditions>,
    /// Each pair of a local and a pending event that has been run. Its effect has the same number.
    tried: Pool<(u32, u32)>,
    effects: Vec<Effect>,
    raised: Vec<u32>,
    /// The work done in this slice: about one for each number handled.
    pub work: usize,
    /// The world in which events are tried.
    bench: World,
    /// The number of the conditions in that world.
    on_bench: u32,
}

impl Model {
    pub fn new(start: &Position, mut script: Vec<(Tick, Move)>) -> Self {
        script.retain(|(tick, mv)| *tick <= start.left().until && actors(mv) != 0);
        script.sort_by_key(|&(tick, _)| tick);
        let mut returning = 0;
        for (tick, mv) in &mut script {
            *tick = start.world.now().max(*tick);
            if let Move::Restart(node, _) | Move::Resume(node) = mv {
                returning |= bit(*node);
            }
        }
        let mut model = Self {
            monitor: start.monitor.clone(),
            script,
            returning,
            until: start.left().until,
            late: start.left().late,
            locals: Pool::default(),
            causes: Pool::default(),
            pending: Pool::default(),
            facts: Pool::default(),
            tables: Pool::default(),
            conditions: Pool::default(),
            tried: Pool::default(),
            effects: Vec::new(),
            raised: Vec::new(),
            work: 0,
            bench: start.world.clone(),
            on_bench: 0,
        };
        model.read_conditions();
        model
    }

    fn read_conditions(&mut self) {
        let conditions = self.bench.conditions();
        let heap = conditions.heap_bytes();
        self.work += heap / 8;
        self.on_bench = self.conditions.add(conditions, heap);
    }

    /// The number of a node's present state on the bench.
    pub fn local(&mut self, node: NodeId) -> u32 {
        let (host, rows) = (self.bench.host(node).clone(), rows(&self.bench, node));
        let heap = host.node.heap_bytes();
        let table_heap = size_of_val(rows.as_slice());
        let table = self.tables.add(rows, table_heap);
        let failing = self.monitor.failing(&self.bench, Some(bit(node)));
        self.locals.add(Local { host, table, conditions: self.on_bench, failing }, heap)
    }

    /// The number of a pending packet or timer, unless it is due only after the end.
    pub fn expect(&mut self, event: &Event, timing: Timing) -> Option<u32> {
        if timing.due > self.until {
            return None;
        }
        let (sort, heap) = match event {
            Event::Packet(packet) => {
                (Sort::Packet, 16 + size_of_val(packet.message.updates.as_slice()))
            }
            Event::Timer(_) => (Sort::Timer, 0),
        };
        let cause = self.causes.add(Cause::of(event), heap);
        Some(self.pending.add(Pending { cause, node: event.node(), sort, timing }, 0))
    }

    /// The number of the script's move at this place, as an event at its first actor.
    pub fn expect_move(&mut self, place: usize) -> Option<u32> {
        let (due, ref mv) = *self.script.get(place)?;
        let (node, timing) = (NodeId(actors(mv).trailing_zeros()), Timing { due, planned: due });
        let cause = self.causes.add(Cause::Scripted(place), 0);
        Some(self.pending.add(Pending { cause, node, sort: Sort::Scripted, timing }, 0))
    }

    /// The script's move that a pending event stands for, with its place.
    pub fn scripted(&self, pending: Pending) -> Option<(usize, &Move)> {
        match self.causes[pending.cause] {
            Cause::Scripted(place) => Some((place, &self.script[place].1)),
            Cause::Event(_) => None,
        }
    }

    /// The same packet a tick later, unless that is after the end.
    pub fn held(&mut self, packet: u32) -> Option<u32> {
        let mut held = self.pending[packet];
        held.timing.due += 1;
        (held.timing.due <= self.until).then(|| self.pending.add(held, 0))
    }

    /// The number of the effect of a pending event on its node.
    pub fn effect(&mut self, local: u32, pending: u32) -> u32 {
        let id = self.tried.add((local, pending), 0);
        if id as usize == self.effects.len() {
            let effect = self.try_out(local, self.pending[pending]);
            reserve(&mut self.effects, 1);
            self.effects.push(effect);
        }
        id
    }

    /// An effect, with the events that it leaves pending.
    pub fn recall(&self, id: u32) -> (Effect, &[u32]) {
        let effect = self.effects[id as usize];
        let start = id.checked_sub(1).map_or(0, |before| self.effects[before as usize].end);
        (effect, &self.raised[start as usize..effect.end as usize])
    }

    #[cold]
    fn try_out(&mut self, local: u32, pending: Pending) -> Effect {
        let Pending { cause, node, timing, .. } = pending;
        let Local { ref host, table, conditions, .. } = self.locals[local];
        self.bench.isolate(timing.due, node, host, &self.tables[table]);
        if std::mem::replace(&mut self.on_bench, conditions) != conditions {
            self.bench.set_conditions(&self.conditions[conditions]);
            self.work += self.conditions[conditions].heap_bytes() / 8;
        }
        self.work += ROW_WORK * self.tables[table].len();
        let scripted = self.scripted(pending).map(|(_, mv)| mv);
        // A change of rounds sets a timer at every node on the bench.
        let own_only = matches!(scripted, Some(Move::Rounds(_)));
        let mut facts = EventFacts::default();
        let mut watch: DynObserver = &mut |_, note| facts.note(note);
        match &self.causes[cause] {
            Cause::Event(event) => self.bench.run(event.clone(), &mut watch),
            Cause::Scripted(place) => {
                _ = self.bench.play(&self.script[*place].1, &mut watch);
                self.read_conditions();
            }
        }
        let raised = self.bench.queue().events().filter(|it| !own_only || it.1.node() == node);
        for (due, event) in Vec::from_iter(raised.map(|(slot, event)| (slot.due, event.clone()))) {
            let pending = self.expect(&event, Timing { due, planned: due });
            self.raised.extend(pending);
        }
        let (local, facts) = (self.local(node), self.facts.add(facts, 0));
        Effect { local, facts, end: self.raised.len() as u32 }
    }

    pub fn status(&self, local: u32) -> Status {
        self.locals[local].host.status
    }

    /// Puts all the nodes on the bench.
    fn assemble(&mut self, locals: &[u32]) {
        self.work += ROW_WORK * locals.len() * locals.len() / 4;
        for (node, &local) in self.bench.members().zip(locals) {
            let Local { host, table, .. } = &self.locals[local];
            self.bench.isolate(self.until, node, host, &self.tables[*table]);
        }
    }

    /// Takes the marks past an event that has left the nodes like this.
    pub fn watch(&mut self, marks: &mut MonitorState, facts: u32, locals: &[u32]) {
        let mut failing = locals.iter().fold(0, |bits, &local| bits | self.locals[local].failing);
        if self.monitor.sweeping & !marks.settled != 0 {
            self.assemble(locals);
            failing |= self.monitor.failing(&self.bench, Some(Nodes::MAX));
        }
        let mut facts = self.facts[facts];
        if facts.woke {
            self.assemble(locals);
            facts.survey(&self.bench);
        }
        let status = |node: NodeId| self.status(locals[node.index()]);
        self.monitor.advance(marks, &facts, failing, &status);
    }

    /// The questions that are true of a run that ends like this.
    pub fn truths(&mut self, marks: MonitorState, locals: &[u32]) -> Bits {
        self.assemble(locals);
        self.monitor.truths(marks, &self.bench)
    }

    pub fn outcome(&self, locals: &[u32]) -> Outcome {
        let locals = locals.iter().map(|&local| &self.locals[local]);
        let nodes = locals.map(|local| (local.host.status, self.tables[local.table].clone()));
        Outcome { setup: self.bench.setup().clone(), nodes: nodes.collect() }
    }

    pub fn bytes(&self) -> usize {
        let parts = self.locals.bytes() + self.tables.bytes() + self.facts.bytes();
        let events = self.causes.bytes() + self.pending.bytes();
        let effects = self.effects.capacity() * size_of::<Effect>() + self.raised.capacity() * 4;
        parts + self.conditions.bytes() + events + effects + self.tried.bytes()
    }
}
