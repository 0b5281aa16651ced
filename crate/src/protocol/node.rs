//! A node's state, and the ways in and out of it.

use super::choice::Picker;
use super::few::heap_bytes;
use super::lifeguard::Request;
use super::{
    Buffer, Config, Decision, Few, Flaw, Kind, Message, NodeId, Record, Round, Rounds, State,
    Suspicion, Tick, Timer, Update,
};

/// One node's own membership table, however it is stored.
pub trait Table {
    /// The member's record. Only a flaw ever deletes one.
    fn get(&self, member: NodeId) -> Option<Record>;
    /// Replaces or deletes the member's record.
    fn set(&mut self, member: NodeId, record: Option<Record>);
}

/// Where a node's effects go.
pub trait Outbox {
    /// Sends a packet.
    fn send(&mut self, to: NodeId, message: Message);
    /// Sets a timer, `wait` ticks from now.
    fn set_timer(&mut self, wait: Tick, timer: Timer);
    /// Reports a choice, before its effects.
    fn decide(&mut self, decision: Decision);
    /// Reports that a row of the table has changed.
    fn changed(&mut self, member: NodeId, record: Option<Record>);
}

/// Everything that a node remembers, apart from its table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    pub(super) buffer: Buffer,
    pub(super) round: Option<Round>,
    pub(super) rounds_started: u32,
    pub(super) picker: Picker,
    /// One for each Suspect in the table.
    pub(super) suspicions: Few<Suspicion>,
    /// No refutation before this tick, where refutations are rate-limited.
    pub(super) quiet_until: Option<Tick>,
    pub(super) health: u8,
    pub(super) requests: Few<Request>,
}

impl Node {
    /// What it still has to spread.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// Its open round.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// Its deadline for a member that it suspects.
    pub fn suspicion(&self, member: NodeId) -> Option<&Suspicion> {
        self.suspicions.iter().find(|suspicion| suspicion.member == member)
    }

    /// Its Lifeguard score: 0 is healthy.
    pub fn health(&self) -> u8 {
        self.health
    }

    /// The memory that it holds outside itself.
    pub fn heap_bytes(&self) -> usize {
        let round = self.round.iter().map(|it| heap_bytes(&it.helpers) + it.nacked.heap_bytes());
        let lists = self.suspicions.heap_bytes() + self.requests.heap_bytes();
        self.buffer.heap_bytes() + lists + round.sum::<usize>()
    }

    /// Loses the work in progress. The rest is kept only to be looked at.
    pub fn crash(&mut self) {
        self.round = None;
        self.requests = Few::default();
    }
}

/// A node at one instant, with all that it may read and write.
pub struct Turn<'a, T, O> {
    /// Who it is.
    pub id: NodeId,
    /// Its memory.
    pub node: &'a mut Node,
    /// Its table.
    pub table: T,
    /// Its own clock.
    pub clock: Tick,
    /// The protocol's parameters.
    pub config: &'a Config,
    /// How its next round starts.
    pub rounds: Rounds,
    /// Where its effects go.
    pub out: O,
}

impl<T: Table, O: Outbox> Turn<'_, T, O> {
    /// Merges what a packet carries, then acts on it, whatever it believes about the sender.
    #[inline(always)]
    pub fn receive(&mut self, from: NodeId, message: &Message) {
        if !message.updates.is_empty() {
            self.hear_all(message.kind, &message.updates);
        }
        match (message.kind, message.probe) {
            (Kind::Ping, Some(probe)) => self.answer(from, probe),
            (Kind::PingReq, Some(probe)) => self.help(probe),
            (Kind::Ack, Some(probe)) if probe.origin != self.id => self.relay(probe),
            (Kind::Ack, Some(probe)) => self.weigh_ack(from, probe),
            (Kind::Nack, Some(probe)) => self.weigh_nack(from, probe),
            (Kind::Sync | Kind::Refute, _) | (_, None) => {}
        }
    }

    #[inline(never)]
    fn hear_all(&mut self, kind: Kind, updates: &[Update]) {
        for &update in updates {
            match kind {
                Kind::Sync => self.hear_synced(update),
                _ => self.hear(update),
            }
        }
    }

    /// Runs a timer.
    #[inline(always)]
    pub fn fire(&mut self, timer: Timer) {
        match timer {
            Timer::RoundStart => self.start_automatic_round(),
            Timer::PingTimeout(round) => self.ask_helpers(round),
            Timer::RoundEnd(round) => self.end_round(round),
            Timer::Suspicion(member, incarnation) => self.expire(member, incarnation),
            Timer::NackTimeout(probe) => self.give_up_request(probe),
        }
    }

    /// Starts over on a fresh table. Round numbers keep growing, so that no old ack can count.
    pub fn restart(&mut self, incarnation: u32) {
        let Node { rounds_started, picker, .. } = *self.node;
        *self.node = Node { rounds_started, picker, ..Node::default() };
        self.adopt(Update::new(self.id, State::Alive.at(incarnation)));
        if self.rounds != Rounds::Scripted {
            self.out.set_timer(0, Timer::RoundStart);
        }
    }

    pub(super) fn flawed(&self, flaw: Flaw) -> bool {
        self.config.flaws.has(flaw)
    }

    pub(super) fn write(&mut self, member: NodeId, record: Option<Record>) {
        self.table.set(member, record);
        self.out.changed(member, record);
    }
}
