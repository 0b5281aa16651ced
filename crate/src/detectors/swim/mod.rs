//! SWIM: Das, Gupta and Motivala, DSN 2002. Section numbers cite that paper.
//!
//! Start with [`paper`], which holds the paper's rules and nothing else, one function each.
//!
//! | Module | What it holds |
//! |---|---|
//! | `paper` | The paper's rules |
//! | `variants` | Other rulebooks, Lifeguard, joining and leaving, and options. Each overrides a rule |
//! | `flaws` | Real mistakes. Each overrides a rule too |
//! | `overrides` | Which function runs for each rule, given the setup |
//! | the rest | The data that rules work on: messages, state, decisions and setup keys |

mod buffer;
mod config;
mod context;
mod decision;
mod explain;
pub mod flaws;
mod message;
mod overrides;
pub mod paper;
mod rule;
mod state;
pub mod variants;

pub use config::{Flaw, Refutation, Rulebook, Swim};
pub use context::{NodeContext, SwimEnv};
pub use decision::{AckVerdict, Decision, Expiry, Ignored, Reason, Source};
pub use message::{Envelope, Message, Timer};
pub use rule::Rule;
pub use state::{Helpers, Node, Round};

use crate::keyword::Keyword;
use crate::model::{About, Command, Detector, Env, Invalid, MergeRule, NodeId, Record, Rejection};
use crate::model::{Rounds, State, Tick, Update};
use crate::phrase;
use crate::wording::{Phrase, catalogue};
use variants::{incarnation_first, memberlist, membership, scripted, sync};

catalogue!(WORDS);

fn merged(held: Record, heard: Update, precedence: fn(Record, Record) -> Reason) -> Decision {
    let reason = precedence(held, heard.record);
    Decision::Merged { held: Some(held), heard, source: Source::Received, reason }
}

impl Detector for Swim {
    const ABOUT: &About = &About {
        name: "swim",
        packets: message::PACKETS,
        timers: message::TIMERS,
        commands: &["probe", "sync", "tell", "rounds", "join", "leave", "restart … as"],
        rules: Rule::WORDS,
        words: &WORDS,
    };

    const MERGE_RULES: &[MergeRule<Decision>] = &[
        MergeRule { name: "SWIM 2002", merge: |a, b| merged(a, b, membership::precedence) },
        MergeRule {
            name: "incarnation-first",
            merge: |a, b| merged(a, b, incarnation_first::precedence),
        },
        MergeRule { name: "memberlist", merge: |a, b| merged(a, b, memberlist::precedence) },
    ];

    type Node = Node;
    type Payload = Envelope;
    type Timer = Timer;
    type Decision = Decision;
    type Rule = Rule;

    fn on_start(&self, state: &mut Node, env: &mut impl Env<Self>, offset: Tick) {
        state.incarnation = env.record(env.id()).map_or(0, |own| own.incarnation);
        if env.rounds() != Some(Rounds::Scripted) {
            env.set_timer(offset, Timer::RoundStart);
        }
    }

    #[inline(always)]
    fn on_packet(
        &self,
        state: &mut Node,
        env: &mut impl Env<Self>,
        from: NodeId,
        message: Envelope,
        updates: &[Update],
    ) {
        NodeContext { config: self, state, env }.on_packet(from, message, updates);
    }

    #[inline(always)]
    fn on_timer(&self, state: &mut Node, env: &mut impl Env<Self>, timer: Timer) {
        NodeContext { config: self, state, env }.on_timer(timer);
    }

    fn on_restart(&self, state: &mut Node, env: &mut impl Env<Self>, incarnation: u32) {
        state.restart();
        let alive = Update::new(env.id(), State::Alive.at(incarnation));
        NodeContext { config: self, state, env }.adopt(alive);
        self.on_start(state, env, 0);
    }

    fn on_join(&self, state: &mut Node, env: &mut impl Env<Self>, via: NodeId, incarnation: u32) {
        self.on_restart(state, env, incarnation);
        state.extras_mut().introducer = Some(via);
        membership::ask_to_join(&mut NodeContext { config: self, state, env }, false);
    }

    fn on_leave(&self, state: &mut Node, env: &mut impl Env<Self>) {
        membership::leave(&mut NodeContext { config: self, state, env });
        state.restart();
    }

    fn on_crash(&self, state: &mut Node) {
        state.crash();
    }

    fn on_command(
        &self,
        state: &mut Node,
        env: &mut impl Env<Self>,
        command: Command,
    ) -> Result<(), Rejection> {
        let node = &mut NodeContext { config: self, state, env };
        match command {
            Command::Probe(target, helpers) => scripted::probe(node, target, helpers)?,
            Command::Sync(to) => sync::send_table(node, to),
            Command::Tell(update) => scripted::tell(node, update),
            Command::Rounds if node.state.round.is_none() => self.on_start(state, env, 0),
            Command::Rounds => {}
        }
        Ok(())
    }

    fn usual_waits(&self, period: Tick) -> [Tick; 3] {
        [self.suspicion_timeout, period, self.ping_timeout]
    }

    fn removal_timeout(&self, _: u32, _: Tick) -> Tick {
        self.suspicion_timeout
    }

    fn packets_per_period(&self, _: u32) -> u32 {
        2
    }

    fn timers_per_node(&self, _: u32) -> u32 {
        2
    }

    fn reads_whole_table(&self) -> bool {
        self.sync_every.is_some()
    }

    fn check(&self, period: Tick) -> Result<(), Invalid> {
        if self.ping_timeout >= period {
            let cause = phrase!(error["ping-timeout"], d = self.ping_timeout, period);
            return Err(Invalid { keys: &["ping_timeout", "period"], cause });
        }
        self.flaws.iter().find(|flaw| !flaw.fits(self.rules)).map_or(Ok(()), |flaw| {
            let cause = phrase!(error["flaw"], flaw = flaw.word(), rules = self.rules.word());
            Err(Invalid { keys: &["flaws"], cause })
        })
    }

    fn drop_invalid_values(&mut self) {
        self.flaws = self.flaws.iter().filter(|flaw| flaw.fits(self.rules)).collect();
    }

    fn title(&self) -> &'static str {
        Self::MERGE_RULES[self.rules as usize].name
    }

    fn flaws(&self) -> Vec<(&'static str, Phrase)> {
        self.flaws.iter().map(|flaw| (flaw.word(), phrase!(WORDS.why_flaw[flaw.word()]))).collect()
    }

    fn rounds(&self) -> Option<Rounds> {
        Some(self.rounds)
    }

    fn send_budget(&self) -> Option<u32> {
        Some(self.retransmits)
    }

    fn has_incarnations(&self) -> bool {
        true
    }

    fn scores_health(&self) -> bool {
        self.uses_lifeguard()
    }

    /// In the paper, a tombstone's incarnation makes no difference.
    fn canonical(&self, record: Record) -> Record {
        match (self.rules, record.state) {
            (Rulebook::Swim2002, state) if state.is_removed() => state.at(0),
            _ => record,
        }
    }
}
