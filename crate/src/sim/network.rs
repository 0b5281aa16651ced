//! What happens to a node's packets and timers once it lets go of them.

use super::{Alarm, Link, Loss, Note, Observer, Packet, Queue, Setup};
use crate::protocol::{Decision, Message, NodeId, Outbox, Record, Tick, Timer, luck};
use litemap::LiteMap;
use rand::RngExt;
use std::collections::BTreeSet;

/// The state of the links.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Network {
    /// How many packets have been numbered.
    pub packets: u64,
    /// The links on which every packet is lost.
    pub cuts: BTreeSet<Link>,
    /// The extra ticks that packets to a slow node take.
    pub lags: LiteMap<NodeId, Tick>,
    /// How many of the first nodes are cut off from the rest, both ways. A large cluster is
    /// partitioned this way, because it has too many links to list.
    pub island: u32,
}

impl Network {
    #[inline(always)]
    pub(super) fn next_id(&mut self) -> u64 {
        self.packets += 1;
        self.packets
    }

    /// When a packet is due, or how it is lost. The latency is drawn first, so that a change in
    /// the chance of loss leaves it alone.
    #[inline(always)]
    pub fn fate(&self, setup: &Setup, packet: &Packet) -> Result<Tick, Loss> {
        let &Packet { from, to, sent, .. } = packet;
        let harmed = self.island > 0 || !self.cuts.is_empty() || !self.lags.is_empty();
        let lag = if harmed { self.lag(Link { from, to })? } else { 0 };
        let mut luck = luck::of_packet(setup.config.seed, from, to, &packet.message, sent);
        let (least, most) = (*setup.latency.start(), *setup.latency.end());
        let latency = least + Tick::from(luck.random_range(0..=(most - least) as u32));
        if setup.loss > 0.0 && luck.random::<f64>() < setup.loss {
            return Err(Loss::Chance);
        }
        Ok(sent + latency + lag)
    }

    /// The extra ticks that a link takes, unless it is cut.
    #[cold]
    fn lag(&self, link: Link) -> Result<Tick, Loss> {
        let crosses = (link.from.0 < self.island) != (link.to.0 < self.island);
        if crosses || self.cuts.contains(&link) {
            return Err(Loss::Cut);
        }
        Ok(self.lags.get(&link.to).copied().unwrap_or(0))
    }
}

/// One node's way out into the world.
pub(super) struct Port<'a, Q, O> {
    pub node: NodeId,
    pub now: Tick,
    pub setup: &'a Setup,
    pub network: &'a mut Network,
    pub queue: &'a mut Q,
    pub observer: &'a mut O,
}

impl<Q: Queue, O: Observer> Port<'_, Q, O> {
    #[inline(always)]
    fn post(&mut self, to: NodeId, message: Message) {
        let id = self.network.next_id();
        let packet = Packet { id, from: self.node, to, sent: self.now, copy: false, message };
        self.observer.note(self.now, Note::Sent(&packet));
        match self.network.fate(self.setup, &packet) {
            Ok(due) => self.queue.push_packet(due, packet),
            Err(loss) => self.observer.note(self.now, Note::Lost(&packet, loss)),
        }
    }

    #[inline(never)]
    fn post_by_call(&mut self, to: NodeId, message: Message) {
        self.post(to, message);
    }
}

impl<Q: Queue, O: Observer> Outbox for Port<'_, Q, O> {
    #[inline(always)]
    fn send(&mut self, to: NodeId, message: Message) {
        if Q::INLINED { self.post(to, message) } else { self.post_by_call(to, message) }
    }

    #[inline(always)]
    fn set_timer(&mut self, wait: Tick, timer: Timer) {
        self.queue.push_alarm(self.now + wait, Alarm { node: self.node, timer });
    }

    #[inline(always)]
    fn decide(&mut self, decision: Decision) {
        self.observer.note(self.now, Note::Decided(self.node, decision));
    }

    #[inline]
    fn changed(&mut self, member: NodeId, record: Option<Record>) {
        self.observer.note(self.now, Note::Changed { observer: self.node, member, record });
    }
}
