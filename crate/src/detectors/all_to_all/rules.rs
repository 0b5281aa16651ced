//! The rules: beat once a period, and remove whoever has been silent for too long.

use super::{AllToAll, Decision, Heartbeat, Node, Rule, Timer};
use crate::model::{Env, Local, NodeId, State, Tick, Updates};

fn others<E: Local>(env: &E) -> impl Iterator<Item = NodeId> + use<E> {
    let id = env.id();
    NodeId::all(env.size()).filter(move |&member| member != id)
}

fn set_state(env: &mut impl Local, member: NodeId, state: State) {
    env.set_record(member, env.record(member).map(|held| state.at(held.incarnation)));
}

impl AllToAll {
    /// Every member's silence counts from now.
    pub(super) fn start(&self, node: &mut Node, env: &mut impl Env<Self>, first_beat: Tick) {
        node.deadlines = vec![None; env.size() as usize];
        env.set_timer(first_beat, Timer::Beat);
        for member in others(env) {
            let patience = self.patience(env.period());
            node.deadlines[member.index()] = Some(env.clock() + patience);
            env.set_timer(patience, Timer::Silence(member));
        }
    }

    /// Each period, a node sends a heartbeat to every other member, the removed ones too.
    pub(super) fn beat(&self, env: &mut impl Env<Self>) {
        env.decide(Rule::Beat, Decision::Beat { count: env.size() - 1 });
        for member in others(env) {
            env.send(member, Heartbeat, Updates::new());
        }
        env.set_timer(env.period(), Timer::Beat);
    }

    /// A heartbeat puts its sender's deadline off, and restores a sender that was removed.
    pub(super) fn on_heartbeat(&self, node: &mut Node, env: &mut impl Env<Self>, member: NodeId) {
        let patience = self.patience(env.period());
        let deadline = env.clock() + patience;
        let removed = node.deadlines[member.index()].replace(deadline).is_none();
        env.decide(Rule::Heartbeat, Decision::Heard { member, deadline, restored: removed });
        if removed {
            set_state(env, member, State::Alive);
            env.set_timer(patience, Timer::Silence(member));
        }
    }

    /// A member whose deadline has come is removed. If the deadline has moved, the timer follows it.
    pub(super) fn on_silence(&self, node: &mut Node, env: &mut impl Env<Self>, member: NodeId) {
        match node.deadlines[member.index()] {
            Some(deadline) if deadline > env.clock() => {
                env.decide(Rule::Timeout, Decision::StillHeard { member, deadline });
                env.set_timer(deadline - env.clock(), Timer::Silence(member));
            }
            _ => {
                env.decide(Rule::Timeout, Decision::Removed { member, silence: self.patience(env.period()) });
                node.deadlines[member.index()] = None;
                set_state(env, member, State::Confirmed);
            }
        }
    }
}
