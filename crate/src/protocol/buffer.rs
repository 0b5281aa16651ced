//! Spreading (§4.1): updates ride on probe packets, each a limited number of times.

use super::{
    Decision, Few, Flaw, Kind, Message, NodeId, Outbox, Probe, State, Table, Turn, Update, Updates,
};

/// An update that is still being spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The update.
    pub update: Update,
    /// How many packets have carried it, delivered or not.
    pub sent: u32,
}

/// The updates that a node still has to spread, at most one a member.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buffer(Few<Entry>);

impl Buffer {
    /// The entries in sending order: fewest sends first, then oldest.
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// Replaces the member's entry with a new one that has a full budget.
    pub(super) fn put(&mut self, update: Update) {
        self.0.take(|entry| entry.update.member == update.member);
        let unsent = self.0.partition_point(|entry| entry.sent == 0);
        self.0.insert(unsent, Entry { update, sent: 0 });
    }

    /// The first `limit` updates, each now counted as sent.
    #[inline(always)]
    fn take(&mut self, limit: u32) -> Updates {
        if self.0.is_empty() { Updates::new() } else { self.take_some(limit) }
    }

    fn take_some(&mut self, limit: u32) -> Updates {
        let count = self.0.len().min(limit as usize);
        let send = |entry: &mut Entry| {
            entry.sent += 1;
            entry.update
        };
        let updates = self.0[..count].iter_mut().map(send).collect();
        // An entry with fewer sends is always the newer one, so those that have just caught up with
        // others go behind them. They move in blocks of equal count.
        let mut end = count;
        while end > 0 && self.0.get(end).is_some_and(|next| next.sent <= self.0[end - 1].sent) {
            let sent = self.0[end - 1].sent;
            let start = self.0[..end].partition_point(|entry| entry.sent < sent);
            let passed = self.0[end..].partition_point(|entry| entry.sent <= sent);
            self.0[start..end + passed].rotate_left(end - start);
            end = start;
        }
        updates
    }

    /// Removes one entry that has been sent `budget` times.
    #[inline(always)]
    fn pop_spent(&mut self, budget: u32) -> Option<Update> {
        self.0.last().filter(|entry| entry.sent >= budget)?;
        Some(self.0.remove(self.0.len() - 1).update)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

impl<T: Table, O: Outbox> Turn<'_, T, O> {
    /// Sends a packet of a round, with as many buffered updates as fit.
    #[inline(always)]
    pub(super) fn send(&mut self, kind: Kind, to: NodeId, probe: Probe) {
        let mut updates = self.node.buffer.take(self.config.piggyback_limit);
        if kind == Kind::Ping {
            self.warn_suspect(to, &mut updates);
        }
        self.out.send(to, Message { kind, probe: Some(probe), updates });
        while let Some(update) = self.node.buffer.pop_spent(self.config.retransmits) {
            self.retire(update);
        }
    }

    /// The update leaves the buffer. Its row stays: a tombstone is what turns old news away.
    #[cold]
    fn retire(&mut self, update: Update) {
        self.out.decide(Decision::BudgetSpent { update });
        let tombstone = update.record.state == State::Confirmed && update.member != self.id;
        if tombstone && self.flawed(Flaw::TombstoneLeavesWithBudget) {
            self.out.decide(Decision::Forgot { member: update.member });
            self.write(update.member, None);
        }
    }

    /// Sends the whole table in one packet. It spends no budget.
    #[cold]
    pub fn sync(&mut self, to: NodeId) {
        let rows = self.config.members().filter_map(|member| self.row_as_update(member));
        let updates: Updates = rows.collect();
        self.out.decide(Decision::Synced { to, records: updates.len() });
        self.out.send(to, Message { kind: Kind::Sync, probe: None, updates });
    }

    #[cold]
    pub(super) fn row_as_update(&self, member: NodeId) -> Option<Update> {
        let record = self.table.get(member)?;
        let accuser = self.node.suspicion(member).and_then(|suspicion| suspicion.accuser);
        Some(Update { member, record, accuser })
    }
}
