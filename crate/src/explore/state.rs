//! A world as a few numbers, and the choices that the search must try in it.
//!
//! Many orders are the same run told differently, and the search tries one of each:
//!
//! - Every packet takes at least a tick, so within a tick the events of different nodes cannot
//!   affect each other. The nodes take turns, in a fixed order.
//! - A tick's scripted moves come first, in their order. Before each, only the events of the
//!   nodes that can tell the difference are tried.
//! - A node cannot tell when a packet that it does not get was held or dropped. That is done at
//!   the end of its turn, to the first packet first.
//! - Nor can it tell when a copy was made. That is done as the original is delivered.

use super::Action;
use super::model::{Model, Pending, Sort};
use super::monitor::{MonitorState, Nodes, bit};
use super::position::{Position, Timing};
use super::script::{actors, rivals};
use super::store::{read, write};
use crate::model::{NodeId, Tick};
use crate::sim::Status;

/// In a state's bytes, this comes before the events that wait, if any do.
const WAITING: u32 = u32::MAX;

/// An action on the pending event at some place in a state.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub place: usize,
    pub action: Action,
    /// Whether it costs anything.
    pub paid: bool,
}

#[derive(Default)]
pub(super) struct State {
    pub locals: Vec<u32>,
    /// By due tick, then the script's next move first, then by node. The first is due now.
    pub pending: Vec<u32>,
    /// The events of paused nodes, by number.
    pub waiting: Vec<u32>,
    pub marks: MonitorState,
    pub drops: u32,
    pub copies: u32,
}

impl State {
    pub fn new(start: &Position, model: &mut Model) -> Self {
        let mut state = Self {
            locals: start.world.members().map(|node| model.local(node)).collect(),
            pending: Vec::new(),
            waiting: Vec::new(),
            marks: start.marks,
            drops: start.left().drops,
            copies: start.left().copies,
        };
        for (slot, event) in start.world.queue().events() {
            if let Some(id) = model.expect(event, start.timing(slot, event)) {
                state.add(id, model);
            }
        }
        model.expect_move(0).into_iter().for_each(|id| state.insert(id, model));
        state
    }

    /// Adds a packet or a timer, unless its node will never act on it.
    fn add(&mut self, id: u32, model: &Model) {
        let Pending { node, sort, .. } = model.pending[id];
        match model.status(self.locals[node.index()]) {
            Status::Running => self.insert(id, model),
            _ if model.returning & bit(node) == 0 => {}
            Status::Paused => self.waiting.insert(self.waiting.partition_point(|&it| it < id), id),
            Status::Crashed if sort == Sort::Timer => {}
            Status::Crashed => self.insert(id, model),
        }
    }

    fn insert(&mut self, id: u32, model: &Model) {
        let order = |id: u32| {
            let Pending { node, sort, timing, .. } = model.pending[id];
            (timing.due, sort != Sort::Scripted, node, sort as u8, id)
        };
        let key = order(id);
        let place = self.pending.iter().rposition(|&other| order(other) < key);
        self.pending.insert(place.map_or(0, |before| before + 1), id);
    }

    /// Lists the choices to try.
    pub fn picks(&self, model: &Model, picks: &mut Vec<Pick>) {
        picks.clear();
        let Some(first) = self.pending.first().map(|&id| model.pending[id]) else { return };
        let mut turn = match first.sort {
            Sort::Scripted => model.scripted(first).map_or(0, |(_, mv)| rivals(mv)),
            _ => bit(first.node),
        };
        // Questions see entangled nodes side by side.
        if turn & model.monitor.entangled != 0 {
            turn |= model.monitor.entangled;
        }
        let offer = |place, action: Action, timing: Timing| Pick {
            place,
            action,
            paid: action.cost(timing.is_early()) > 0,
        };
        let mut only_packets = true;
        for (place, &id) in self.pending.iter().enumerate() {
            let Pending { node, sort, timing, .. } = model.pending[id];
            if timing.due > first.timing.due {
                break;
            }
            if turn & bit(node) == 0 || self.pending[..place].last() == Some(&id) {
                continue;
            }
            only_packets &= sort == Sort::Packet;
            picks.push(offer(place, Action::Run, timing));
            if sort == Sort::Packet && self.copies > 0 {
                picks.push(offer(place, Action::Copy, timing));
            }
        }
        if first.sort == Sort::Scripted {
            // The usual order, in which a move follows the events of its tick, is tried first.
            picks.rotate_left(1);
        } else if only_packets {
            let may_hold = first.timing.due < first.timing.latest(model.late);
            picks.extend(may_hold.then(|| offer(0, Action::Hold, first.timing)));
            picks.extend((self.drops > 0).then(|| offer(0, Action::Drop, first.timing)));
        }
    }

    pub fn apply(&mut self, Pick { place, action, .. }: Pick, model: &mut Model) {
        model.work += self.locals.len() + self.pending.len();
        let id = self.pending.remove(place);
        match action {
            Action::Run if model.pending[id].sort == Sort::Scripted => self.play(id, model),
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

    /// Plays the script's next move on each of its actors, and expects the one after it.
    #[cold]
    fn play(&mut self, id: u32, model: &mut Model) {
        let pending = model.pending[id];
        let (place, mv) = model.scripted(pending).expect("the event is a move");
        let actors = actors(mv);
        for node in (0..self.locals.len() as u32).map(NodeId).filter(|&it| actors & bit(it) != 0) {
            let before = model.status(self.locals[node.index()]);
            let id = model.pending.add(Pending { node, ..pending }, 0);
            self.run(id, model);
            if model.status(self.locals[node.index()]) != before {
                self.refile(node, pending.timing.due, model);
            }
        }
        model.expect_move(place + 1).into_iter().for_each(|id| self.insert(id, model));
    }

    /// Adds a node's events again, now that its status has changed.
    fn refile(&mut self, node: NodeId, now: Tick, model: &mut Model) {
        let mut own = Vec::new();
        for events in [&mut self.pending, &mut self.waiting] {
            own.extend(events.extract_if(.., |id| model.pending[*id].node == node));
        }
        for id in own {
            let event = model.pending[id];
            let id = model.pending.add(Pending { timing: event.timing.resumed(now), ..event }, 0);
            self.add(id, model);
        }
    }

    fn run(&mut self, id: u32, model: &mut Model) {
        let node = model.pending[id].node;
        let effect = model.effect(self.locals[node.index()], id);
        let (effect, raised) = model.recall(effect);
        self.locals[node.index()] = effect.local;
        for &id in raised {
            self.add(id, model);
        }
        if !model.monitor.questions.is_empty() {
            model.watch(&mut self.marks, effect.facts, &self.locals);
        }
    }

    /// Writes all but the allowances. Equal states give equal bytes.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        let MonitorState { settled, probing_crashed } = self.marks;
        bytes.clear();
        for numbers in [
            &[settled, probing_crashed as u32, (probing_crashed >> 32) as u32][..],
            &self.locals,
            &self.pending,
        ] {
            numbers.iter().for_each(|&number| write(bytes, number));
        }
        if !self.waiting.is_empty() {
            [WAITING].iter().chain(&self.waiting).for_each(|&number| write(bytes, number));
        }
    }

    /// Becomes the state that wrote these bytes.
    pub fn decode(&mut self, mut bytes: &[u8]) {
        let [settled, low, high] = [(); 3].map(|()| read(&mut bytes));
        self.marks =
            MonitorState { settled, probing_crashed: Nodes::from(low) | Nodes::from(high) << 32 };
        self.locals.fill_with(|| read(&mut bytes));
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
