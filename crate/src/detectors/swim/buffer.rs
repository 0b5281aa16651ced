//! The buffer of updates that wait to be piggybacked.

use crate::model::{NodeId, Outgoing, TinyList, Update, Updates};

/// The updates that a node still has to spread, at most one a member.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Buffer(TinyList<Outgoing>);

impl Buffer {
    /// The entries in sending order: fewest sends first, then oldest.
    pub fn entries(&self) -> &[Outgoing] {
        &self.0
    }

    /// Replaces the member's entry with a new one that has a full budget.
    pub fn put(&mut self, update: Update) {
        self.remove(update.member);
        let unsent = self.0.partition_point(|entry| entry.sent == 0);
        self.0.insert(unsent, Outgoing { update, sent: 0 });
    }

    /// Stops spreading the update about a member.
    pub fn remove(&mut self, member: NodeId) {
        self.0.take(|entry| entry.update.member == member);
    }

    /// The first `limit` updates, each now counted as sent.
    #[inline(always)]
    pub fn take(&mut self, limit: u32) -> Updates {
        if self.0.is_empty() { Updates::new() } else { self.take_some(limit) }
    }

    fn take_some(&mut self, limit: u32) -> Updates {
        let count = self.0.len().min(limit as usize);
        let send = |entry: &mut Outgoing| {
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
    pub fn pop_spent(&mut self, budget: u32) -> Option<Update> {
        self.0.last().filter(|entry| entry.sent >= budget)?;
        Some(self.0.remove(self.0.len() - 1).update)
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
