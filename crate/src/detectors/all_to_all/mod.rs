//! All-to-all heartbeats, the detector that SWIM set out to replace. It is simple and quick, and it
//! costs n(n − 1) packets a period.

mod decision;
mod rules;

pub use decision::{Decision, Rule};

use crate::keyword::Keyword;
use crate::model::settings::settings;
use crate::model::{self, About, Deadline, Detector, Env, NodeId, PacketKind, Tick, TimerKind};
use crate::model::{TimerRole, TimerSubject, Update};
use crate::wording::catalogue;

catalogue!(WORDS);

settings! {
    /// All-to-all heartbeats, and their setup keys.
    pub struct AllToAll {
        /// The ticks of silence after which a member is removed. Unset, it is 3 periods.
        fail_after: Option<Tick> = None => from 1,
    }
}

impl AllToAll {
    fn patience(&self, period: Tick) -> Tick {
        self.fail_after.unwrap_or(3 * period)
    }
}

/// One node's memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// For each member that it holds Alive, when that will have been silent for too long.
    deadlines: Vec<Option<Tick>>,
}

/// The only packet: "I am alive".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heartbeat;

/// A timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timer {
    /// It is time to send heartbeats.
    Beat,
    /// This member's deadline may have come.
    Silence(NodeId),
}

const BEAT: TimerKind = TimerKind { name: "beat", role: TimerRole::Routine, has_member: false };
const SILENCE: TimerKind = TimerKind { name: "silence", role: TimerRole::Deadline, has_member: true };

impl Detector for AllToAll {
    const ABOUT: &About = &About {
        name: "all-to-all",
        packets: <Heartbeat as model::Payload>::KINDS,
        timers: &[&BEAT, &SILENCE],
        commands: &[],
        rules: Rule::WORDS,
        words: &WORDS,
    };

    type Node = Node;
    type Payload = Heartbeat;
    type Timer = Timer;
    type Decision = Decision;
    type Rule = Rule;

    fn on_start(&self, node: &mut Node, env: &mut impl Env<Self>, offset: Tick) {
        self.start(node, env, offset);
    }

    fn on_packet(&self, node: &mut Node, env: &mut impl Env<Self>, from: NodeId, _: Heartbeat, _: &[Update]) {
        self.on_heartbeat(node, env, from);
    }

    fn on_timer(&self, node: &mut Node, env: &mut impl Env<Self>, timer: Timer) {
        match timer {
            Timer::Beat => self.beat(env),
            Timer::Silence(member) => self.on_silence(node, env, member),
        }
    }

    fn on_restart(&self, node: &mut Node, env: &mut impl Env<Self>, incarnation: u32) {
        env.set_record(env.id(), Some(model::State::Alive.at(incarnation)));
        self.start(node, env, 0);
    }

    fn usual_waits(&self, period: Tick) -> [Tick; 3] {
        let patience = self.patience(period);
        [period, patience, patience - period]
    }

    fn packets_per_period(&self, size: u32) -> u32 {
        size - 1
    }
}

impl model::Node for Node {
    fn heap_bytes(&self) -> usize {
        size_of_val(self.deadlines.as_slice())
    }

    fn deadline(&self, member: NodeId) -> Option<Deadline> {
        self.deadlines[member.index()].map(|at| Deadline { at, accuser: None, confirmations: 0 })
    }
}

impl model::Payload for Heartbeat {
    const KINDS: &[PacketKind] = &[PacketKind::named("heartbeat")];

    fn kind(&self) -> usize {
        0
    }
}

impl model::Timer for Timer {
    fn kind(&self) -> &'static TimerKind {
        match self {
            Timer::Beat => &BEAT,
            Timer::Silence(_) => &SILENCE,
        }
    }

    fn subject(&self) -> TimerSubject {
        let member = if let Timer::Silence(member) = *self { Some(member) } else { None };
        TimerSubject { member, ..TimerSubject::default() }
    }
}
