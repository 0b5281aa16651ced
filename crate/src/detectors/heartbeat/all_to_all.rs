//! All-to-all: every node watches every other. It is simple and quick, and its load grows with n.

use super::{Decision, HeartbeatRule, Message, Node, Timer, WORDS, message, others};
use crate::model::settings::settings;
use crate::model::{About, Detector, Env, NodeId, Tick, Update, Updates};

settings! {
    /// All-to-all heartbeats, and their setup keys.
    pub struct AllToAll {
        /// The ticks of silence after which a member is removed. Unset, it is 3 periods, or under
        /// gossip 2·⌈log2 n⌉ + 14.
        fail_after: Option<Tick> = None => from 1,
    }
}

impl AllToAll {
    fn fail_after(&self, period: Tick) -> Tick {
        self.fail_after.unwrap_or(3 * period)
    }

    /// Each period, a node sends a heartbeat to every other member, the removed ones too.
    fn beat(&self, env: &mut impl Env<Self>) {
        env.decide(HeartbeatRule::Beat, Decision::Beat { count: env.size() - 1 });
        others(env).for_each(|member| env.send(member, Message::Heartbeat, Updates::new()));
        env.set_timer(env.period(), Timer::Beat);
    }
}

impl Detector for AllToAll {
    const ABOUT: &About = &About {
        name: "all-to-all",
        packets: message::PACKETS,
        timers: message::TIMERS,
        commands: &[],
        rules: &["beat", "hear-heartbeat", "remove-silent"],
        words: &WORDS,
    };

    type Node = Node;
    type Payload = Message;
    type Timer = Timer;
    type Decision = Decision;
    type Rule = HeartbeatRule;

    fn on_start(&self, node: &mut Node, env: &mut impl Env<Self>, offset: Tick) {
        node.watch(NodeId::all(env.size()));
        env.set_timer(offset, Timer::Beat);
        for member in others(env) {
            node.expect(env, member, self.fail_after(env.period()));
        }
    }

    fn on_packet(
        &self,
        node: &mut Node,
        env: &mut impl Env<Self>,
        from: NodeId,
        _: Message,
        _: &[Update],
    ) {
        node.on_heartbeat(env, from, self.fail_after(env.period()));
    }

    fn on_timer(&self, node: &mut Node, env: &mut impl Env<Self>, timer: Timer) {
        match timer {
            Timer::Silence(member) => {
                _ = node.on_silence(env, member, self.fail_after(env.period()))
            }
            _ => self.beat(env),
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
        size - 1
    }

    fn timers_per_node(&self, size: u32) -> u32 {
        size
    }
}
