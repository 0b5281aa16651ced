//! A state of the search as a few interned ids, and its transitions after partial-order reduction.
//!
//! Many interleavings differ only in the order of independent events, and the search tries one of
//! each:
//!
//! - Every packet takes at least a tick, so within a tick the events of different nodes commute.
//!   The nodes take turns, in a fixed order.
//! - A tick's scripted moves come first, in their order. Before each, only the events that do not
//!   commute with it are tried.
//! - A node cannot tell when a packet that it does not get was held or dropped. That is done at the
//!   end of its turn, to the first packet first.
//! - Nor can it tell when a copy was made. That is done as the original is delivered.

use super::model::{InputKind, Model, PendingEvent};
use super::monitor::{MonitorState, NodeMask, bit};
use super::position::Position;
use super::script::{actors, dependent_nodes};
use super::varint::{read, write};
use super::{Action, Bounds};
use crate::model::{NodeId, Tick};
use crate::sim::Status;

/// In an encoded state, this marker comes before the events of paused nodes, if there are any.
const WAITING: u32 = u32::MAX;

/// An action on the pending event at some index of a state.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub place: usize,
    pub action: Action,
    /// Whether it costs anything.
    pub paid: bool,
}

#[derive(Default)]
pub(super) struct SearchState {
    pub node_states: Vec<u32>,
    /// By due tick, then the script's next move first, then by node. The first is due now.
    pub pending: Vec<u32>,
    /// The events of paused nodes, sorted by id.
    pub waiting: Vec<u32>,
    pub monitor_state: MonitorState,
    pub drops: u32,
    pub copies: u32,
}

impl SearchState {
    pub fn new(start: &Position, model: &mut Model) -> Self {
        let mut state = Self {
            node_states: start.world.members().map(|node| model.intern_node(node)).collect(),
            pending: Vec::new(),
            waiting: Vec::new(),
            monitor_state: start.monitor_state,
            drops: start.left().drops,
            copies: start.left().copies,
        };
        for (slot, event) in start.world.queue().events() {
            if let Some(id) = model.intern_event(event, start.timing(slot, event)) {
                state.add(id, model);
            }
        }
        model.intern_move(0).into_iter().for_each(|id| state.insert(id, model));
        state
    }

    /// Adds a packet or a timer, unless its node will never act on it. A packet to a node that has
    /// crashed or is outside matters only if the script may bring that node back first.
    fn add(&mut self, id: u32, model: &Model) {
        let PendingEvent { node, kind, .. } = model.pending[id];
        match model.status(self.node_states[node.index()]) {
            Status::Running => self.insert(id, model),
            _ if model.returning & bit(node) == 0 => {}
            Status::Paused => self.waiting.insert(self.waiting.partition_point(|&it| it < id), id),
            Status::Crashed | Status::Outside if kind == InputKind::Timer => {}
            Status::Crashed | Status::Outside => self.insert(id, model),
        }
    }

    fn insert(&mut self, id: u32, model: &Model) {
        let order = |id: u32| {
            let PendingEvent { node, kind, timing, .. } = model.pending[id];
            (timing.due, kind != InputKind::Scripted, node, kind as u8, id)
        };
        let key = order(id);
        let place = self.pending.iter().rposition(|&other| order(other) < key);
        self.pending.insert(place.map_or(0, |before| before + 1), id);
    }

    /// Lists the transitions to try: of all that are allowed, those that partial-order reduction
    /// keeps.
    pub fn list_transitions(&self, model: &Model, transitions: &mut Vec<Transition>) {
        transitions.clear();
        let Some(first) = self.pending.first().map(|&id| model.pending[id]) else { return };
        let mut turn = match first.kind {
            InputKind::Scripted => model.scripted(first).map_or(0, |(_, mv)| dependent_nodes(mv)),
            _ => bit(first.node),
        };
        // A question can see the order of these nodes, so they share one turn.
        if turn & model.monitor.read_together != 0 {
            turn |= model.monitor.read_together;
        }
        let left =
            Bounds { until: model.until, drops: self.drops, copies: self.copies, late: model.late };
        let transition = |place, action: Action, PendingEvent { kind, timing, .. }| {
            let paid = action.cost(timing.is_early()) > 0;
            action.is_allowed(kind == InputKind::Packet, timing, left).then_some(Transition {
                place,
                action,
                paid,
            })
        };
        let mut only_packets = true;
        for (place, &id) in self.pending.iter().enumerate() {
            let event @ PendingEvent { node, kind, timing, .. } = model.pending[id];
            if timing.due > first.timing.due {
                break;
            }
            if turn & bit(node) == 0 || self.pending[..place].last() == Some(&id) {
                continue;
            }
            only_packets &= kind == InputKind::Packet;
            transitions.extend(transition(place, Action::Run, event));
            transitions.extend(transition(place, Action::Copy, event));
        }
        if first.kind == InputKind::Scripted {
            // The default order, in which a move follows the events of its tick, is tried first.
            transitions.rotate_left(1);
        } else if only_packets {
            transitions.extend(transition(0, Action::Hold, first));
            transitions.extend(transition(0, Action::Drop, first));
        }
    }

    pub fn apply(&mut self, Transition { place, action, .. }: Transition, model: &mut Model) {
        model.work += self.node_states.len() + self.pending.len();
        let id = self.pending.remove(place);
        match action {
            Action::Run if model.pending[id].kind == InputKind::Scripted => self.play(id, model),
            Action::Run => self.run(id, model),
            Action::Hold => model.held(id).into_iter().for_each(|held| self.add(held, model)),
            Action::Drop => self.drops -= 1,
            Action::Copy => {
                self.copies -= 1;
                self.pending.insert(place, id);
                match model.pending[id].timing.is_early() {
                    true => self.pending.insert(place, id),
                    false => self.run(id, model),
                }
            }
        }
    }

    /// Plays the script's next move on each of its actors, and schedules the one after it.
    #[cold]
    fn play(&mut self, id: u32, model: &mut Model) {
        let pending = model.pending[id];
        let (place, mv) = model.scripted(pending).expect("the event is a move");
        let actors = actors(mv);
        for node in
            (0..self.node_states.len() as u32).map(NodeId).filter(|&it| actors & bit(it) != 0)
        {
            let before = model.status(self.node_states[node.index()]);
            let id = model.pending.intern(PendingEvent { node, ..pending }, 0);
            self.run(id, model);
            if model.status(self.node_states[node.index()]) != before {
                self.reschedule(node, pending.timing.due, model);
            }
        }
        model.intern_move(place + 1).into_iter().for_each(|id| self.insert(id, model));
    }

    /// Adds a node's events again, now that its status has changed.
    fn reschedule(&mut self, node: NodeId, now: Tick, model: &mut Model) {
        let mut own = Vec::new();
        for events in [&mut self.pending, &mut self.waiting] {
            own.extend(events.extract_if(.., |id| model.pending[*id].node == node));
        }
        for id in own {
            let event = model.pending[id];
            let id = model
                .pending
                .intern(PendingEvent { timing: event.timing.resumed(now), ..event }, 0);
            self.add(id, model);
        }
    }

    fn run(&mut self, id: u32, model: &mut Model) {
        let node = model.pending[id].node;
        let step = model.step(self.node_states[node.index()], id);
        let (step, scheduled) = model.cached(step);
        self.node_states[node.index()] = step.node_state;
        for &id in scheduled {
            self.add(id, model);
        }
        if !model.monitor.questions.is_empty() {
            model.advance_monitor(&mut self.monitor_state, step.facts, &self.node_states);
        }
    }

    /// Encodes all but the allowances. Equal states give equal bytes.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        let MonitorState { settled, probing_crashed } = self.monitor_state;
        bytes.clear();
        for numbers in [
            &[settled, probing_crashed as u32, (probing_crashed >> 32) as u32][..],
            &self.node_states,
            &self.pending,
        ] {
            numbers.iter().for_each(|&number| write(bytes, number));
        }
        if !self.waiting.is_empty() {
            [WAITING].iter().chain(&self.waiting).for_each(|&number| write(bytes, number));
        }
    }

    /// Overwrites this state with an encoded one.
    pub fn decode(&mut self, mut bytes: &[u8]) {
        let [settled, low, high] = [(); 3].map(|()| read(&mut bytes));
        self.monitor_state = MonitorState {
            settled,
            probing_crashed: NodeMask::from(low) | NodeMask::from(high) << 32,
        };
        self.node_states.fill_with(|| read(&mut bytes));
        self.pending.clear();
        self.waiting.clear();
        while !bytes.is_empty() {
            match read(&mut bytes) {
                WAITING => break,
                id => self.pending.push(id),
            }
        }
        while !bytes.is_empty() {
            self.waiting.push(read(&mut bytes));
        }
    }
}
