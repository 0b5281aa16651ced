//! The ring: each node is watched by the next few. The load is flat, but the ring is not repaired.

use super::{
    Decision, HeartbeatRule, Message, Node, Timer, WORDS, is_alive, message, others, set_state,
};
use crate::model::settings::settings;
use crate::model::{About, Detector, Env, NodeId, State, Tick, Update, Updates};

settings! {
    /// Ring heartbeats, and their setup keys.
    pub struct Ring {
        /// How many members get each heartbeat.
        fanout: u32 = 1 => from 1,
        /// The ticks of silence after which a member is removed. Unset, it is 3 periods, or under
        /// gossip 2·⌈log2 n⌉ + 14.
        fail_after: Option<Tick> = None => from 1,
    }
}

impl Ring {
    fn fail_after(&self, period: Tick) -> Tick {
        self.fail_after.unwrap_or(3 * period)
    }

    /// Each period, a node sends a heartbeat to the next members in the setup's order.
    fn beat(&self, env: &mut impl Env<Self>) {
        let (id, size, count) = (env.id(), env.size(), self.packets_per_period(env.size()));
        env.decide(HeartbeatRule::Beat, Decision::Beat { count });
        for distance in 1..=count {
            env.send(NodeId((id.0 + distance) % size), Message::Heartbeat, Updates::new());
        }
        env.set_timer(env.period(), Timer::Beat);
    }

    /// Only a member's watchers can tell, so one that removes or restores it tells all the others.
    fn announce(&self, env: &mut impl Env<Self>, member: NodeId) {
        let Some(record) = env.record(member) else { return };
        env.decide(HeartbeatRule::Announce, Decision::Announced { member, count: env.size() - 2 });
        for other in others(env).filter(|&other| other != member) {
            env.send(other, Message::Verdict, [Update::new(member, record)].into());
        }
    }

    /// A node believes every verdict. The latest one to arrive wins.
    fn on_verdict(&self, node: &mut Node, env: &mut impl Env<Self>, from: NodeId, verdict: Update) {
        let (member, alive) = (verdict.member, verdict.record.state == State::Alive);
        let changed = alive != is_alive(env, member);
        env.decide(HeartbeatRule::HearVerdict, Decision::Told { member, from, alive, changed });
        if changed && alive {
            set_state(env, member, State::Alive);
            node.expect(env, member, self.fail_after(env.period()));
        } else if changed {
            node.remove(env, member);
        }
    }
}

impl Detector for Ring {
    const ABOUT: &About = &About {
        name: "ring",
        packets: message::PACKETS,
        timers: message::TIMERS,
        commands: &[],
        rules: &["beat", "hear-heartbeat", "remove-silent", "announce", "hear-verdict"],
        words: &WORDS,
    };

    type Node = Node;
    type Payload = Message;
    type Timer = Timer;
    type Decision = Decision;
    type Rule = HeartbeatRule;

    fn on_start(&self, node: &mut Node, env: &mut impl Env<Self>, offset: Tick) {
        let (id, size, count) = (env.id().0, env.size(), self.packets_per_period(env.size()));
        // The members before it, and past the ring's start the last ones.
        let watched = (id.saturating_sub(count)..id).chain(size + id - count..size).map(NodeId);
        node.watch(watched.clone());
        env.set_timer(offset, Timer::Beat);
        for member in watched {
            node.expect(env, member, self.fail_after(env.period()));
        }
    }

    fn on_packet(
        &self,
        node: &mut Node,
        env: &mut impl Env<Self>,
        from: NodeId,
        _: Message,
        updates: &[Update],
    ) {
        if let [verdict] = *updates {
            self.on_verdict(node, env, from, verdict);
        } else if node.on_heartbeat(env, from, self.fail_after(env.period())) {
            self.announce(env, from);
        }
    }

    fn on_timer(&self, node: &mut Node, env: &mut impl Env<Self>, timer: Timer) {
        let Timer::Silence(member) = timer else { return self.beat(env) };
        if node.on_silence(env, member, self.fail_after(env.period())) {
            self.announce(env, member);
        }
    }

    fn on_restart(&self, node: &mut Node, env: &mut impl Env<Self>, _: u32) {
        self.on_start(node, env, 0);
    }

    fn usual_waits(&self, period: Tick) -> [Tick; 3] {
        let fail_after = self.fail_after(period);
        [period, fail_after, fail_after - period]
    }

    fn removal_timeout(&self, _: u32, period: Tick) -> Tick {
        self.fail_after(period)
    }

    fn packets_per_period(&self, size: u32) -> u32 {
        self.fanout.min(size - 1)
    }

    fn timers_per_node(&self, size: u32) -> u32 {
        1 + self.packets_per_period(size)
    }
}
