//! The `[setup]` table: reading it, checking it and writing it back.

use super::problem::{MOST_NAME, MOST_NODES, Problem, excerpt};
use super::read::{At, Item, Keyed, Read, document, table};
use super::{Cast, typing};
use crate::keyword::Keyword;
use crate::phrase;
use crate::protocol::{Flaw, NodeId, Refutation, Rounds, Rules, Tick};
use crate::sim::Setup;
use crate::wording::{Phrase, joined};
use std::fmt::Display;
use toml_writer::{ToTomlKey, ToTomlValue};

macro_rules! settings {
    ($($(#[doc = $doc:literal])+ $key:ident: $kind:ty,)+) => {
        table! {
            /// Setup keys. Those left out keep the value that they had.
            pub struct Settings {
                $($(#[doc = $doc])+ $key: Option<At<$kind>>,)+
            }
        }

        impl Settings {
            /// These keys, and for the rest those of `base`.
            pub fn over(&self, base: &Self) -> Self {
                Self { $($key: self.$key.as_ref().or(base.$key.as_ref()).cloned(),)+ }
            }

            /// The line that sets a key.
            fn line(&self, key: &str) -> Option<u32> {
                match key {
                    $(stringify!($key) => self.$key.as_ref().map(|at| at.line),)+
                    _ => None,
                }
            }
        }
    };
}

settings! {
    /// 2 to 64 names without spaces, or how many nodes to name A, B, C and so on.
    nodes: Cast,
    /// Which update wins a merge.
    rules: Rules,
    /// T: the ticks in a round.
    period: u32,
    /// d: the ticks before helpers are asked, with 0 < d < T.
    ping_timeout: u32,
    /// k: the most helpers in a round.
    helpers: u32,
    /// Δ: the ticks that a Suspect has to refute.
    suspicion_timeout: u32,
    /// b: the most updates on a packet.
    piggyback_limit: u32,
    /// R: how many times a node sends each update, from 1.
    retransmits: u32,
    /// The ticks that a packet takes, from 1; or a range such as [1, 3].
    latency: Vec<u32>,
    /// The chance that a packet is lost, from 0 to 1.
    loss: f64,
    /// How rounds start.
    rounds: Rounds,
    /// When each node's first automatic round starts.
    round_offsets: Keyed<u32>,
    /// Every n-th automatic round also sends its target a sync.
    sync_every: u32,
    /// The key to every random choice.
    seed: u32,
    /// How far each node's clock is ahead.
    clock_offsets: Keyed<i64>,
    /// The incarnations that every table starts with.
    incarnations: Keyed<u32>,
    /// How far a refutation raises the incarnation.
    refutation: Refutation,
    /// The least ticks between two refutations.
    refutation_interval: u32,
    /// Whether a refutation also goes straight to the accuser.
    tell_accuser: bool,
    /// Whether the memberlist rules use Lifeguard.
    lifeguard: bool,
    /// The mistakes to switch on.
    flaws: Vec<Flaw>,
}

impl Read for Cast {
    fn read(item: Item) -> Result<Self, Problem> {
        let counted = |count: usize| match count {
            2..=MOST_NODES => Ok(count as u32),
            _ => Err(item.problem(phrase!(error["node-count"], count))),
        };
        if item.value.is_integer() {
            return counted(u32::read(item)? as usize).map(Cast::lettered);
        }
        let names = Vec::<At<String>>::read(item)?;
        counted(names.len())?;
        let cast = Cast::new(names.iter().map(|name| name.trim().into()).collect());
        for (place, name) in names.iter().enumerate() {
            let refuse =
                |cause| Problem::on(name.line, phrase!(error[cause], name = excerpt(name)));
            let words = typing::words(name);
            if words.len() != 1 || matches!(words[0].as_str(), "->" | "#") {
                return Err(refuse("bad-name"));
            }
            if name.chars().count() > MOST_NAME {
                return Err(refuse("long-name"));
            }
            if cast.find(name) != Some(NodeId(place as u32)) {
                return Err(refuse("same-name"));
            }
        }
        Ok(cast)
    }
}

impl Settings {
    /// Reads `key = value` lines.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        document(text, Self::read)
    }

    /// The nodes' names.
    pub fn cast(&self) -> Cast {
        self.nodes.as_ref().map_or_else(|| Cast::lettered(3), |nodes| nodes.value.clone())
    }

    /// The same keys, without the values for nodes that are not there, and without the flaws that
    /// the rulebook cannot have.
    pub fn fitted(mut self) -> Self {
        fn keep_known<T>(table: &mut Option<At<Keyed<T>>>, cast: &Cast) {
            if let Some(table) = table {
                table.value.0.retain(|(name, _)| cast.find(name).is_some());
            }
        }
        let cast = self.cast();
        keep_known(&mut self.round_offsets, &cast);
        keep_known(&mut self.clock_offsets, &cast);
        keep_known(&mut self.incarnations, &cast);
        let rules = self.rules.as_ref().map_or(Setup::default().config.rules, |rules| rules.value);
        if let Some(flaws) = &mut self.flaws {
            flaws.value.retain(|flaw| flaw.fits(rules));
        }
        self
    }

    /// A lesson's setup for these nodes.
    pub fn setup(&self, cast: &Cast) -> Result<Setup, Problem> {
        let mut base = Setup::default();
        base.config.size = cast.names().len() as u32;
        self.apply(base, cast)
    }

    /// Changes a setup by every key but `nodes`, and refuses a result that makes no sense.
    pub fn apply(&self, mut setup: Setup, cast: &Cast) -> Result<Setup, Problem> {
        fn set<T: Copy + Into<U>, U>(field: &mut U, value: &Option<At<T>>) {
            if let Some(value) = value {
                *field = value.value.into();
            }
        }
        let config = &mut setup.config;
        set(&mut config.rules, &self.rules);
        set(&mut config.period, &self.period);
        set(&mut config.ping_timeout, &self.ping_timeout);
        set(&mut config.helpers, &self.helpers);
        set(&mut config.suspicion_timeout, &self.suspicion_timeout);
        set(&mut config.piggyback_limit, &self.piggyback_limit);
        set(&mut config.retransmits, &self.retransmits);
        set(&mut config.sync_every, &self.sync_every);
        set(&mut config.seed, &self.seed);
        set(&mut config.refutation, &self.refutation);
        set(&mut config.refutation_interval, &self.refutation_interval);
        set(&mut config.tell_accuser, &self.tell_accuser);
        set(&mut config.lifeguard, &self.lifeguard);
        set(&mut setup.loss, &self.loss);
        set(&mut setup.rounds, &self.rounds);
        if let Some(flaws) = &self.flaws {
            config.flaws = flaws.iter().copied().collect();
        }
        match self.latency.as_ref().map(|latency| latency.as_slice()) {
            Some(&[ticks]) => setup.latency = ticks.into()..=ticks.into(),
            Some(&[least, most]) => setup.latency = least.into()..=most.into(),
            Some(_) => return Err(self.blame(&["latency"], phrase!(error["latency"]))),
            None => {}
        }
        if let Some(offsets) = per_node(&self.round_offsets, "round_offsets", cast)? {
            setup.round_offsets = offsets.into_iter().map(Tick::from).collect();
        }
        if let Some(offsets) = per_node(&self.clock_offsets, "clock_offsets", cast)? {
            setup.clock_offsets = offsets;
        }
        if let Some(numbers) = per_node(&self.incarnations, "incarnations", cast)? {
            setup.incarnations.clear();
            for (node, number) in (0..).map(NodeId).zip(numbers).filter(|row| row.1 > 0) {
                setup.incarnations.insert(node, number);
            }
        }
        self.check(&setup).map(|()| setup)
    }

    fn check(&self, setup: &Setup) -> Result<(), Problem> {
        let config = &setup.config;
        let (d, period, rules) = (config.ping_timeout, config.period, config.rules);
        let refuse = |keys: &[&'static str], cause| Err(self.blame(keys, cause));
        let from_one = [
            ("ping_timeout", d),
            ("retransmits", config.retransmits.into()),
            ("sync_every", config.sync_every.map_or(1, Tick::from)),
            ("latency", *setup.latency.start()),
        ];
        if let Some(&(key, _)) = from_one.iter().find(|(_, value)| *value < 1) {
            refuse(&[key], phrase!(error["at-least"], least = 1))
        } else if d >= period {
            refuse(&["ping_timeout", "period"], phrase!(error["ping-timeout"], d, period))
        } else if setup.latency.is_empty() {
            refuse(&["latency"], phrase!(error["latency"]))
        } else if !(0.0..=1.0).contains(&setup.loss) {
            refuse(&["loss"], phrase!(error["loss"]))
        } else if let Some(flaw) = config.flaws.iter().find(|flaw| !flaw.fits(rules)) {
            refuse(&["flaws"], phrase!(error["flaw"], flaw = flaw.word(), rules = rules.word()))
        } else {
            Ok(())
        }
    }

    /// Blames the first of these keys that is set.
    fn blame(&self, keys: &[&'static str], cause: Phrase) -> Problem {
        let key = keys.iter().find(|key| self.line(key).is_some()).unwrap_or(&keys[0]);
        Problem::new(self.line(key), Some(key), cause)
    }
}

/// A value for every node, from a table such as `{ B = 3 }`.
fn per_node<T: Copy + Default>(
    table: &Option<At<Keyed<T>>>,
    key: &'static str,
    cast: &Cast,
) -> Result<Option<Vec<T>>, Problem> {
    let Some(table) = table else { return Ok(None) };
    let mut values = vec![None; cast.names().len()];
    for (name, value) in &table.0 {
        let node = name.then(|name| cast.node(name)).map_err(|problem| problem.of(key))?.value;
        if values[node.index()].replace(*value).is_some() {
            let twice = phrase!(illegal["twice"], node = cast.name(node));
            return Err(Problem::on(name.line, twice).of(key));
        }
    }
    Ok(Some(values.into_iter().map(Option::unwrap_or_default).collect()))
}

/// Every key of a setup, with its value as TOML. An unset key has an empty value.
pub fn spell(setup: &Setup, cast: &Cast) -> [(&'static str, String); 21] {
    fn list<T: Display>(items: impl Iterator<Item = T>) -> String {
        format!("[{}]", joined(&items.collect::<Vec<_>>(), ", "))
    }
    let config = &setup.config;
    let by_node = |value: &dyn Fn(NodeId) -> i64| {
        let set = config.members().filter(|&node| value(node) != 0);
        let pairs = set.map(|node| format!("{} = {}", cast.name(node).to_toml_key(), value(node)));
        Some(joined(pairs, ", ").to_string())
            .filter(|pairs| !pairs.is_empty())
            .map_or_else(String::new, |pairs| format!("{{ {pairs} }}"))
    };
    let (least, most) = (*setup.latency.start(), *setup.latency.end());
    [
        ("nodes", list(cast.names().iter().map(|name| name.to_toml_value()))),
        ("rules", config.rules.word().to_toml_value()),
        ("period", config.period.to_string()),
        ("ping_timeout", config.ping_timeout.to_string()),
        ("helpers", config.helpers.to_string()),
        ("suspicion_timeout", config.suspicion_timeout.to_string()),
        ("piggyback_limit", config.piggyback_limit.to_string()),
        ("retransmits", config.retransmits.to_string()),
        ("latency", if least == most { least.to_string() } else { format!("[{least}, {most}]") }),
        ("loss", setup.loss.to_string()),
        ("rounds", setup.rounds.word().to_toml_value()),
        ("round_offsets", by_node(&|node| setup.round_offset(node))),
        ("sync_every", config.sync_every.map_or_else(String::new, |rounds| rounds.to_string())),
        ("seed", config.seed.to_string()),
        ("clock_offsets", by_node(&|node| setup.clock(node, 0))),
        ("incarnations", by_node(&|node| setup.first_record(node).incarnation.into())),
        ("refutation", config.refutation.word().to_toml_value()),
        ("refutation_interval", config.refutation_interval.to_string()),
        ("tell_accuser", config.tell_accuser.to_string()),
        ("lifeguard", config.lifeguard.to_string()),
        ("flaws", list(config.flaws.iter().map(|flaw| flaw.word().to_toml_value()))),
    ]
}
