//! Gossip: a node passes on every heartbeat counter that it knows, to a few random members. The
//! number of packets is flat, but each grows with n.

use super::{
    Decision, HeartbeatRule, Message, Node, Timer, WORDS, is_alive, message, others, set_state,
};
use crate::model::settings::settings;
use crate::model::{About, Detector, Env, Local, NodeId, State, Tick, Update, Updates};
use crate::model::{Node as _, rng};

/// The stream of random numbers that picks a heartbeat's receivers.
const RECEIVERS: u8 = 20;

settings! {
    /// Gossip heartbeats, and their setup keys.
    pub struct Gossip {
        /// How many members get each heartbeat.
        fanout: u32 = 1 => from 1,
        /// The ticks of silence after which a member is removed. Unset, it is 3 periods, or under
        /// gossip 2·⌈log2 n⌉ + 14.
        fail_after: Option<Tick> = None => from 1,
        /// The ticks after which a node deletes a removed member's row. Unset, it is `fail_after`.
        forget_after: Option<Tick> = None,
    }
}

/// A counter, as it travels.
fn counter(node: &Node, member: NodeId) -> Option<Update> {
    Some(Update::new(member, State::Alive.at(node.counter(member)?)))
}

fn set_counter(node: &mut Node, member: NodeId, counter: Option<u32>) {
    node.watched(member).into_iter().for_each(|watched| watched.counter = counter);
}

/// The counters of all that a node holds Alive, itself included.
fn live_counters(node: &Node, env: &impl Local) -> Updates {
    let alive = NodeId::all(env.size()).filter(|&member| is_alive(env, member));
    alive.filter_map(|member| counter(node, member)).collect()
}

impl Gossip {
    fn fail_after(&self, env: &impl Local) -> Tick {
        self.removal_timeout(env.size(), env.period())
    }

    /// Each period, a node raises its own counter, and sends its counters to random Alive members.
    fn beat(&self, node: &mut Node, env: &mut impl Env<Self>) {
        let (id, own) = (env.id(), node.counter(env.id()).unwrap_or(0) + 1);
        set_counter(node, id, Some(own));
        node.beats += 1;
        let rng = rng::for_node(env.seed(), RECEIVERS, id, node.beats);
        let receivers =
            rng::pick_some(rng, env.size(), self.fanout, |it| it != id && is_alive(env, it));
        let counters = live_counters(node, env);
        env.decide(
            HeartbeatRule::Gossip,
            Decision::Gossiped {
                own,
                counters: counters.len() as u32,
                count: receivers.len() as u32,
            },
        );
        for receiver in receivers {
            env.send(receiver, Message::Heartbeat, counters.clone());
        }
        env.set_timer(env.period(), Timer::Beat);
    }

    /// A counter that has risen puts its member's deadline off, and restores it. Any counter adds a
    /// member that has no row, which is how one that was deleted too soon comes back as a ghost.
    fn on_counters(
        &self,
        node: &mut Node,
        env: &mut impl Env<Self>,
        from: NodeId,
        counters: &[Update],
    ) {
        let (id, fail_after) = (env.id(), self.fail_after(env));
        let is_news = |node: &Node, it: &Update| {
            it.member != id && node.counter(it.member) < Some(it.record.incarnation)
        };
        let risen = counters.iter().filter(|it| is_news(node, it)).count() as u32;
        env.decide(HeartbeatRule::MergeCounters, Decision::Compared { from, risen });
        for heard in counters {
            if !is_news(node, heard) {
                continue;
            }
            let (member, counter) = (heard.member, heard.record.incarnation);
            if !is_alive(env, member) {
                let known = env.record(member).is_some();
                env.decide(
                    HeartbeatRule::MergeCounters,
                    Decision::Revived { member, counter, known },
                );
                set_state(env, member, State::Alive);
            }
            set_counter(node, member, Some(counter));
            node.expect(env, member, fail_after);
        }
    }

    /// A removed member's row is kept for a while, so that its last counter is no news.
    fn on_silence(&self, node: &mut Node, env: &mut impl Env<Self>, member: NodeId) {
        if node.on_silence(env, member, self.fail_after(env)) {
            let counter = node.counter(member).unwrap_or(0);
            match self.forget_after.unwrap_or(self.fail_after(env)) {
                0 => self.forget(node, env, member, counter),
                wait => env.set_timer(wait, Timer::Forget(member, counter)),
            }
        }
    }

    /// The row is then deleted, unless a higher counter has come.
    fn forget(&self, node: &mut Node, env: &mut impl Env<Self>, member: NodeId, counter: u32) {
        let deleted = node.counter(member) == Some(counter);
        env.decide(HeartbeatRule::Forget, Decision::ForgetDue { member, deleted });
        if deleted {
            set_counter(node, member, None);
            env.set_record(member, None);
        }
    }

    /// A newcomer sends its introducer its counter, and again every period until it is answered.
    fn ask_to_join(&self, node: &Node, env: &mut impl Env<Self>) {
        env.decide(HeartbeatRule::Join, Decision::AskedToJoin { via: node.introducer });
        if let Some(via) = node.introducer {
            env.send(via, Message::Join, counter(node, env.id()).into_iter().collect());
            env.set_timer(env.period(), Timer::JoinTimeout);
        }
    }
}

impl Detector for Gossip {
    const ABOUT: &About = &About {
        name: "gossip",
        packets: message::PACKETS,
        timers: message::TIMERS,
        commands: &["join", "restart … as"],
        rules: &["gossip", "merge-counters", "remove-silent", "forget", "join", "introduce"],
        words: &WORDS,
    };

    type Node = Node;
    type Payload = Message;
    type Timer = Timer;
    type Decision = Decision;
    type Rule = HeartbeatRule;

    fn on_start(&self, node: &mut Node, env: &mut impl Env<Self>, offset: Tick) {
        node.watch(NodeId::all(env.size()));
        set_counter(node, env.id(), Some(0));
        env.set_timer(offset, Timer::Beat);
        for member in others(env) {
            if is_alive(env, member) {
                set_counter(node, member, Some(0));
                node.expect(env, member, self.fail_after(env));
            }
        }
    }

    fn on_packet(
        &self,
        node: &mut Node,
        env: &mut impl Env<Self>,
        from: NodeId,
        message: Message,
        counters: &[Update],
    ) {
        self.on_counters(node, env, from, counters);
        if message == Message::Join {
            env.decide(HeartbeatRule::Introduce, Decision::Introduced { newcomer: from });
            env.send(from, Message::Sync, live_counters(node, env));
        }
        node.introducer.take_if(|via| (message, from) == (Message::Sync, *via));
    }

    fn on_timer(&self, node: &mut Node, env: &mut impl Env<Self>, timer: Timer) {
        match timer {
            Timer::Beat => self.beat(node, env),
            Timer::Silence(member) => self.on_silence(node, env, member),
            Timer::Forget(member, counter) => self.forget(node, env, member, counter),
            Timer::JoinTimeout => self.ask_to_join(node, env),
        }
    }

    /// Its counter starts again at the given number.
    fn on_restart(&self, node: &mut Node, env: &mut impl Env<Self>, counter: u32) {
        set_state(env, env.id(), State::Alive);
        self.on_start(node, env, 0);
        set_counter(node, env.id(), Some(counter));
    }

    fn on_join(&self, node: &mut Node, env: &mut impl Env<Self>, via: NodeId, counter: u32) {
        self.on_restart(node, env, counter);
        node.introducer = Some(via);
        self.ask_to_join(node, env);
    }

    fn has_counters(&self) -> bool {
        true
    }

    fn usual_waits(&self, period: Tick) -> [Tick; 3] {
        [period; 3]
    }

    /// A counter needs about log2 n periods to get round, and sometimes many more.
    fn removal_timeout(&self, size: u32, period: Tick) -> Tick {
        let log = Tick::from(size.next_power_of_two().ilog2());
        self.fail_after.unwrap_or((2 * log + 14) * period)
    }

    fn packets_per_period(&self, size: u32) -> u32 {
        self.fanout.min(size - 1)
    }

    fn timers_per_node(&self, size: u32) -> u32 {
        size
    }
}
