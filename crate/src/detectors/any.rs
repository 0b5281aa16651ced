//! The `Any…` types' methods. Each forwards to the trait method of the same name in `model`.

#![allow(missing_docs, reason = "the traits in `model` document them")]

use super::*;
use crate::model::settings::{Key, Kind, Setting, Settings, Value};
use crate::model::*;
use crate::wording::Phrase;

macro_rules! forward {
    ($any:ident: $(fn $method:ident(&self $(, $arg:ident: $type:ty)*) -> $result:ty;)+) => {
        impl $any {$(
            #[inline(always)]
            pub fn $method(&self $(, $arg: $type)*) -> $result {
                inside!($any(it) = self => it.$method($($arg),*))
            }
        )+}
    };
}

forward! { AnyPayload:
    fn kind(&self) -> usize;
    fn about(&self) -> &'static PacketKind;
    fn probe(&self) -> Option<Probe>;
}

forward! { AnyTimer:
    fn kind(&self) -> &'static TimerKind;
    fn subject(&self) -> TimerSubject;
}

forward! { AnyDecision:
    fn effect(&self) -> Effect;
    fn weight(&self) -> Weight;
    fn explain(&self, node: NodeId, names: &NodeNames) -> Phrase;
}

forward! { AnyNode:
    fn heap_bytes(&self) -> usize;
    fn deadline(&self, member: NodeId) -> Option<Deadline>;
    fn outgoing(&self) -> &[Outgoing];
    fn open_probe(&self) -> Option<OpenProbe<'_>>;
    fn counter(&self, member: NodeId) -> Option<u32>;
    fn health(&self) -> u8;
}

forward! { AnyDetector:
    fn usual_waits(&self, period: Tick) -> [Tick; 3];
    fn removal_timeout(&self, size: u32, period: Tick) -> Tick;
    fn packets_per_period(&self, size: u32) -> u32;
    fn check(&self, period: Tick) -> Result<(), Invalid>;
    fn timers_per_node(&self, size: u32) -> u32;
    fn reads_whole_table(&self) -> bool;
    fn title(&self) -> &'static str;
    fn flaws(&self) -> Vec<(&'static str, Phrase)>;
    fn rounds(&self) -> Option<Rounds>;
    fn send_budget(&self) -> Option<u32>;
    fn has_incarnations(&self) -> bool;
    fn has_counters(&self) -> bool;
    fn scores_health(&self) -> bool;
    fn canonical(&self, record: Record) -> Record;
    fn get(&self, key: &str) -> Option<Value>;
}

fn constants<D: Detector>(_: &D) -> (&'static About, &'static [Key]) {
    (D::ABOUT, D::KEYS)
}

fn new_node<D: Listed>(_: &D) -> AnyNode {
    D::any_node(D::Node::default())
}

impl AnyDetector {
    /// Every detector, with its default keys.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        for_each_detector!(D => Self::from(D::default())).into_iter()
    }

    /// Every detector's merge rules: a name, and what a node decides about an update.
    pub fn merges(held: Record, update: Update) -> Vec<(&'static str, AnyDecision)> {
        let merges = for_each_detector!(D => {
            Vec::from_iter(D::MERGE_RULES.iter().map(|it| (it.name, D::any_decision((it.merge)(held, update)))))
        });
        merges.concat()
    }

    /// The same detector, with its default keys.
    pub fn with_defaults(&self) -> Self {
        Self::from_value(&self.to_value()).expect("it is in the list")
    }

    pub fn about(&self) -> &'static About {
        inside!(AnyDetector(it) = self => constants(it).0)
    }

    pub fn keys(&self) -> &'static [Key] {
        inside!(AnyDetector(it) = self => constants(it).1)
    }

    pub fn set(&mut self, key: &str, value: &Value) {
        inside!(AnyDetector(it) = self => it.set(key, value));
    }

    pub fn drop_invalid_values(&mut self) {
        inside!(AnyDetector(it) = self => it.drop_invalid_values());
    }

    pub fn new_node(&self) -> AnyNode {
        inside!(AnyDetector(it) = self => new_node(it))
    }

    pub fn on_start(&self, node: &mut AnyNode, env: &mut impl AnyEnv, offset: Tick) {
        inside!(AnyDetector(it), AnyNode(node) = (self, node) => it.on_start(node, env, offset));
    }

    #[inline(always)]
    pub fn on_packet(
        &self,
        node: &mut AnyNode,
        env: &mut impl AnyEnv,
        from: NodeId,
        payload: AnyPayload,
        updates: &[Update],
    ) {
        inside!(AnyDetector(it), AnyNode(node), AnyPayload(payload) = (self, node, payload) => {
            it.on_packet(node, env, from, payload, updates);
        });
    }

    #[inline(always)]
    pub fn on_timer(&self, node: &mut AnyNode, env: &mut impl AnyEnv, timer: AnyTimer) {
        inside!(AnyDetector(it), AnyNode(node), AnyTimer(timer) = (self, node, timer) => {
            it.on_timer(node, env, timer);
        });
    }

    pub fn on_restart(&self, node: &mut AnyNode, env: &mut impl AnyEnv, incarnation: u32) {
        inside!(AnyDetector(it), AnyNode(node) = (self, node) => it.on_restart(node, env, incarnation));
    }

    pub fn on_join(
        &self,
        node: &mut AnyNode,
        env: &mut impl AnyEnv,
        via: NodeId,
        incarnation: u32,
    ) {
        inside!(AnyDetector(it), AnyNode(node) = (self, node) => it.on_join(node, env, via, incarnation));
    }

    pub fn on_leave(&self, node: &mut AnyNode, env: &mut impl AnyEnv) {
        inside!(AnyDetector(it), AnyNode(node) = (self, node) => it.on_leave(node, env));
    }

    pub fn on_crash(&self, node: &mut AnyNode) {
        inside!(AnyDetector(it), AnyNode(node) = (self, node) => it.on_crash(node));
    }

    pub fn on_command(
        &self,
        node: &mut AnyNode,
        env: &mut impl AnyEnv,
        command: Command,
    ) -> Result<(), Rejection> {
        inside!(AnyDetector(it), AnyNode(node) = (self, node) => it.on_command(node, env, command))
    }
}

impl Default for AnyDetector {
    fn default() -> Self {
        Self::all().next().expect("there is a detector")
    }
}

/// As the setup key `detector`, it is only its name.
impl Setting for AnyDetector {
    const KIND: Kind = Kind::Choice(&for_each_detector!(D => D::ABOUT.name));

    fn to_value(&self) -> Value {
        Value::Choice(self.about().name)
    }

    fn from_value(value: &Value) -> Option<Self> {
        Self::all().find(|detector| detector.to_value() == *value)
    }
}
