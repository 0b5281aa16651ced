//! A world as a few numbers, and the choices that the search must try in it.
//!
//! Many orders are the same run told differently, and the search tries one of each:
//!
//! - Every packet takes at least a tick, so within a tick the events of different nodes cannot
//!   affect each other. The nodes take turns, in a fixed order.
//! - A node cannot tell when a packet that it does not get was held or dropped. That is done at
//!   the end of its turn, to the first packet first.
//! - Nor can it tell when a copy was made. That is done as the original is delivered.

use super::Action;
use super::model::{Cause, Model, Pending, Sort};
use super::monitor::{Marks, Nodes, bit};
use super::position::{Position, Timing};
use super::store::{read, write};
use crate::sim::Status;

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
    /// By due tick, then crashes first, then by node. The first is due now.
    pub pending: Vec<u32>,
    pub marks: Marks,
    pub drops: u32,
    pub copies: u32,
}

impl State {
    pub fn new(start: &Position, model: &mut Model) -> Self {
        let mut state = Self {
            locals: start.world.members().map(|node| model.local(node)).collect(),
            pending: Vec::new(),
            marks: start.marks,
            drops: start.left().drops,
            copies: start.left().copies,
        };
        let events = start.world.queue().ready();
        let mut ahead: Vec<_> =
            events.map(|(slot, event)| (Cause::of(event), start.timing(slot, event))).collect();
        for (place, &(tick, _)) in model.script.iter().enumerate() {
            let due = tick.max(start.world.now());
            ahead.push((Cause::Scripted(place), Timing { due, planned: due }));
        }
        for (cause, timing) in ahead {
            if let Some(pending) = model.expect(cause, timing) {
                state.add(pending, model);
            }
        }
        state
    }

    /// Adds an event, unless its node will never act on it.
    fn add(&mut self, id: u32, model: &Model) {
        let Pending { node, sort, .. } = model.pending[id];
        if model.status(self.locals[node.index()]) != Status::Running && sort != Sort::Crash {
            return;
        }
        let order = |id: u32| {
            let Pending { node, sort, timing, .. } = model.pending[id];
            (timing.due, sort != Sort::Crash, node, sort as u8, id)
        };
        let key = order(id);
        let place = self.pending.iter().rposition(|&other| order(other) < key);
        self.pending.insert(place.map_or(0, |before| before + 1), id);
    }

    /// Lists the choices to try.
    pub fn picks(&self, model: &Model, picks: &mut Vec<Pick>) {
        picks.clear();
        let Some(first) = self.pending.first().map(|&id| model.pending[id]) else { return };
        // Questions can tell what came before a crash, and see entangled nodes side by side.
        let turn = match model.monitor.entangled {
            _ if first.sort == Sort::Crash => Nodes::MAX,
            entangled if entangled & bit(first.node) != 0 => entangled,
            _ => bit(first.node),
        };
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
        if only_packets {
            let may_hold = first.timing.due < first.timing.latest(model.late);
            picks.extend(may_hold.then(|| offer(0, Action::Hold, first.timing)));
            picks.extend((self.drops > 0).then(|| offer(0, Action::Drop, first.timing)));
        }
    }

    pub fn apply(&mut self, Pick { place, action, .. }: Pick, model: &mut Model) {
        model.work += self.locals.len() + self.pending.len();
        let id = self.pending.remove(place);
        match action {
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

    fn run(&mut self, id: u32, model: &mut Model) {
        let Pending { node, sort, .. } = model.pending[id];
        let effect = model.effect(self.locals[node.index()], id);
        let (effect, raised) = model.recall(effect);
        self.locals[node.index()] = effect.local;
        if sort == Sort::Crash {
            self.pending.retain(|&other| model.pending[other].node != node);
        }
        for &id in raised {
            self.add(id, model);
        }
        if !model.monitor.questions.is_empty() {
            model.watch(&mut self.marks, effect.signs, &self.locals);
        }
    }

    /// Writes all but the allowances. Equal states give equal bytes.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        let Marks { settled, doomed } = self.marks;
        bytes.clear();
        for numbers in
            [&[settled, doomed as u32, (doomed >> 32) as u32][..], &self.locals, &self.pending]
        {
            numbers.iter().for_each(|&number| write(bytes, number));
        }
    }

    /// Becomes the state that wrote these bytes.
    pub fn decode(&mut self, mut bytes: &[u8]) {
        let [settled, low, high] = [(); 3].map(|()| read(&mut bytes));
        self.marks = Marks { settled, doomed: Nodes::from(low) | Nodes::from(high) << 32 };
        self.locals.fill_with(|| read(&mut bytes));
        self.pending.clear();
        while !bytes.is_empty() {
            self.pending.push(read(&mut bytes));
        }
    }
}
