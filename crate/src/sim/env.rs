//! The world as one node meets it.

use super::{Message, Network, NodeTimer, Observer, Packet, Queue, Setup, Tables, TraceEvent};
use crate::detectors::Listed;
use crate::keyword::Keyword;
use crate::model::{Env, Local, NodeId, Record, Rounds, Tick, Updates};

/// One node's own table, and its way out to the network and the timers.
pub(super) struct NodeEnv<'a, Q, T, O> {
    pub node: NodeId,
    pub now: Tick,
    pub rounds: Option<Rounds>,
    pub joined: bool,
    pub setup: &'a Setup,
    pub tables: &'a mut T,
    pub network: &'a mut Network,
    pub queue: &'a mut Q,
    pub observer: &'a mut O,
}

impl<Q: Queue, T, O: Observer> NodeEnv<'_, Q, T, O> {
    #[inline(always)]
    fn transmit(&mut self, to: NodeId, message: Message) {
        let id = self.network.next_id();
        let packet = Packet { id, from: self.node, to, sent: self.now, copy: false, message };
        self.observer.note(self.now, TraceEvent::Sent(&packet));
        match self.network.fate(self.setup, &packet) {
            Ok(due) => self.queue.push_packet(due, packet),
            Err(loss) => self.observer.note(self.now, TraceEvent::Lost(&packet, loss)),
        }
    }

    #[inline(never)]
    fn transmit_by_call(&mut self, to: NodeId, message: Message) {
        self.transmit(to, message);
    }
}

impl<Q, T: Tables, O: Observer> NodeEnv<'_, Q, T, O> {
    /// Gives the node these rows about the others.
    pub fn reset_rows(&mut self, row: impl Fn(NodeId) -> Option<Record>) {
        for member in self.setup.members() {
            if member != self.node && self.record(member) != row(member) {
                self.set_record(member, row(member));
            }
        }
    }
}

impl<Q, T: Tables, O: Observer> Local for NodeEnv<'_, Q, T, O> {
    #[inline(always)]
    fn id(&self) -> NodeId {
        self.node
    }

    #[inline(always)]
    fn clock(&self) -> Tick {
        self.setup.clock(self.node, self.now)
    }

    #[inline(always)]
    fn size(&self) -> u32 {
        self.setup.size
    }

    #[inline(always)]
    fn period(&self) -> Tick {
        self.setup.period
    }

    #[inline(always)]
    fn seed(&self) -> u64 {
        self.setup.seed
    }

    #[inline(always)]
    fn rounds(&self) -> Option<Rounds> {
        self.rounds
    }

    #[inline(always)]
    fn began_complete(&self) -> bool {
        !self.joined && self.setup.outside.nodes().is_empty()
    }

    #[inline(always)]
    fn record(&self, member: NodeId) -> Option<Record> {
        self.tables.get(self.setup, self.node, member)
    }

    #[inline]
    fn set_record(&mut self, member: NodeId, record: Option<Record>) {
        let (observer, was) = (self.node, self.record(member));
        self.tables.set(self.setup, observer, member, record);
        self.observer.note(self.now, TraceEvent::Changed { observer, member, was, record });
    }
}

impl<D: Listed, Q: Queue, T: Tables, O: Observer> Env<D> for NodeEnv<'_, Q, T, O> {
    #[inline(always)]
    fn send(&mut self, to: NodeId, payload: D::Payload, updates: Updates) {
        let message = Message { payload: D::any_payload(payload), updates };
        if Q::INLINED { self.transmit(to, message) } else { self.transmit_by_call(to, message) }
    }

    #[inline(always)]
    fn set_timer(&mut self, wait: Tick, timer: D::Timer) {
        self.queue
            .push_timer(self.now + wait, NodeTimer { node: self.node, timer: D::any_timer(timer) });
    }

    #[inline(always)]
    fn decide(&mut self, rule: D::Rule, decision: D::Decision) {
        let (node, rule, decision) = (self.node, rule.word(), D::any_decision(decision));
        self.observer.note(self.now, TraceEvent::Decided { node, rule, decision });
    }
}
