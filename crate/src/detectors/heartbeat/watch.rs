//! Watching members for silence, which all three detectors do alike.

use super::{Decision, HeartbeatRule, Heartbeats, Timer, is_alive, set_state};
use crate::model::{self, Deadline, Env, NodeId, State, Tick};

/// One node's memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// The members that it watches, in order.
    watched: Vec<Watched>,
    /// Gossip: how many heartbeats it has sent. It keys their random receivers.
    pub(super) beats: u32,
    /// Gossip: the node that it has asked to take it in, until that answers.
    pub(super) introducer: Option<NodeId>,
}

/// What a node keeps about a member that it watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Watched {
    member: NodeId,
    /// When it will have been silent for too long, while it is held Alive.
    deadline: Option<Tick>,
    /// Whether a timer is set for it. One is enough: it follows the deadline as that moves.
    timed: bool,
    /// Gossip: the highest counter seen, while there is a row.
    pub counter: Option<u32>,
}

impl Node {
    /// Starts over, watching these members, which must be in order.
    pub(super) fn watch(&mut self, members: impl Iterator<Item = NodeId>) {
        let watched = |member| Watched { member, deadline: None, timed: false, counter: None };
        (self.watched, self.introducer) = (members.map(watched).collect(), None);
    }

    /// A member's place among the watched. Where all are watched, it is the member's own number.
    fn place(&self, member: NodeId) -> Option<usize> {
        match self.watched.get(member.index()) {
            Some(watched) if watched.member == member => Some(member.index()),
            _ => self.watched.binary_search_by_key(&member, |watched| watched.member).ok(),
        }
    }

    pub(super) fn watched(&mut self, member: NodeId) -> Option<&mut Watched> {
        self.place(member).map(|place| &mut self.watched[place])
    }

    /// Counts a member's silence from now, if it is watched, and returns its deadline.
    pub(super) fn expect<D: Heartbeats>(
        &mut self,
        env: &mut impl Env<D>,
        member: NodeId,
        fail_after: Tick,
    ) -> Tick {
        let deadline = env.clock() + fail_after;
        if let Some(watched) = self.watched(member) {
            watched.deadline = Some(deadline);
            if !std::mem::replace(&mut watched.timed, true) {
                env.set_timer(fail_after, Timer::Silence(member));
            }
        }
        deadline
    }

    /// Removes a member, and stops waiting for it.
    pub(super) fn remove<D: Heartbeats>(&mut self, env: &mut impl Env<D>, member: NodeId) {
        self.watched(member).into_iter().for_each(|watched| watched.deadline = None);
        set_state(env, member, State::Confirmed);
    }

    /// A heartbeat puts its sender's deadline off, and restores a sender that was removed. Says
    /// whether it did restore.
    pub(super) fn on_heartbeat<D: Heartbeats>(
        &mut self,
        env: &mut impl Env<D>,
        member: NodeId,
        fail_after: Tick,
    ) -> bool {
        let (restored, deadline) = (!is_alive(env, member), self.expect(env, member, fail_after));
        env.decide(HeartbeatRule::HearHeartbeat, Decision::Heard { member, deadline, restored });
        if restored {
            set_state(env, member, State::Alive);
        }
        restored
    }

    /// A member whose deadline has come is removed. If the deadline has moved, the timer follows it.
    /// Says whether it did remove.
    pub(super) fn on_silence<D: Heartbeats>(
        &mut self,
        env: &mut impl Env<D>,
        member: NodeId,
        fail_after: Tick,
    ) -> bool {
        let Some(watched) = self.watched(member) else { return false };
        let (Watched { deadline, counter, .. }, now) = (*watched, env.clock());
        watched.timed = deadline.is_some_and(|deadline| deadline > now);
        match deadline {
            None => env.decide(HeartbeatRule::RemoveSilent, Decision::AlreadyRemoved { member }),
            Some(deadline) if deadline > now => {
                env.decide(HeartbeatRule::RemoveSilent, Decision::StillHeard { member, deadline });
                env.set_timer(deadline - now, Timer::Silence(member));
            }
            Some(deadline) => {
                let silence = fail_after + now - deadline;
                env.decide(
                    HeartbeatRule::RemoveSilent,
                    Decision::Removed { member, silence, counter },
                );
                self.remove(env, member);
                return true;
            }
        }
        false
    }
}

impl model::Node for Node {
    fn heap_bytes(&self) -> usize {
        size_of_val(self.watched.as_slice())
    }

    fn deadline(&self, member: NodeId) -> Option<Deadline> {
        let at = self.watched[self.place(member)?].deadline?;
        Some(Deadline { at, accuser: None, confirmations: 0 })
    }

    fn counter(&self, member: NodeId) -> Option<u32> {
        self.watched[self.place(member)?].counter
    }
}
