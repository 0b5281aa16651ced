//! Whom to probe (§3.1, §4.3), and whom to ask for help.

use super::luck::{self, Luck, Purpose};
use super::{Helpers, NodeId, Outbox, Round, Rounds, Rules, State, Table, Turn, is_candidate};
use rand::RngExt;

/// Blind draws before a node lists who is eligible. Either way the pick is uniform.
const BLIND_DRAWS: usize = 16;

/// Where a node is in its automatic rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Picker {
    /// How many targets it has picked.
    pub picks: u32,
    pass: u32,
    cursor: u32,
}

impl<T: Table, O: Outbox> Turn<'_, T, O> {
    #[inline(always)]
    fn is_candidate(&self, member: NodeId) -> bool {
        member != self.id && is_candidate(self.table.get(member))
    }

    #[inline]
    pub(super) fn pick_target(&mut self) -> Option<NodeId> {
        let target = if self.rounds == Rounds::Shuffled {
            self.next_shuffled()?
        } else {
            let round = self.node.rounds_started + 1;
            let mut luck = luck::of_node(self.config.seed, Purpose::Target, self.id, round);
            self.draw(&mut luck, |member| self.is_candidate(member))?
        };
        self.node.picker.picks += 1;
        Some(target)
    }

    /// The next candidate in this pass or the one after. With none, the cursor stays.
    #[inline]
    fn next_shuffled(&mut self) -> Option<NodeId> {
        let Picker { mut pass, mut cursor, .. } = self.node.picker;
        let (seed, size) = (self.config.seed, self.config.size);
        let places = 2 * size - cursor;
        for _ in 0..places {
            if cursor == size {
                (pass, cursor) = (pass + 1, 0);
            }
            let member = luck::shuffled(seed, self.id, pass, size, cursor);
            cursor += 1;
            if self.is_candidate(member) {
                (self.node.picker.pass, self.node.picker.cursor) = (pass, cursor);
                return Some(member);
            }
        }
        None
    }

    #[cold]
    pub(super) fn pick_helpers(&self, round: &Round) -> Helpers {
        let trusted = |member: &NodeId| {
            self.config.rules != Rules::Memberlist
                || self.table.get(*member).is_some_and(|record| record.state == State::Alive)
        };
        let eligible = |member: &NodeId| {
            *member != round.probe.target && self.is_candidate(*member) && trusted(member)
        };
        let wanted = self.config.helpers as usize;
        if !round.helpers.is_empty() {
            return round.helpers.iter().copied().filter(trusted).collect();
        }
        if !round.automatic {
            return self.config.members().filter(eligible).take(wanted).collect();
        }
        let mut luck =
            luck::of_node(self.config.seed, Purpose::Helpers, self.id, round.probe.round);
        let mut helpers = Helpers::new();
        while helpers.len() < wanted
            && let Some(helper) = self.draw(&mut luck, |m| eligible(&m) && !helpers.contains(&m))
        {
            helpers.push(helper);
        }
        helpers
    }

    /// One eligible member, uniformly, without a scan unless few are eligible.
    fn draw(&self, luck: &mut Luck, eligible: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let mut blind = (0..BLIND_DRAWS).map(|_| NodeId(luck.random_range(0..self.config.size)));
        blind.find(|&member| eligible(member)).or_else(|| {
            let mut listed = self.config.members().filter(|&member| eligible(member));
            let last = (listed.clone().count() as u32).checked_sub(1)?;
            listed.nth(luck.random_range(0..=last) as usize)
        })
    }
}
