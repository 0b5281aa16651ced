//! The `[setup]` table. Its keys are the fields of [`Setup`] and of each detector, and are listed
//! nowhere else.

use super::{Given, Notation};
use crate::detectors::AnyDetector;
use crate::input::read::{At, Item, Read, document};
use crate::input::{Problem, unknown};
use crate::model::settings::{self, Key, Kind, Settings as _, Value};
use crate::model::{Invalid, NodeNames};
use crate::phrase;
use crate::sim::Setup;
use crate::wording::{CORE, Phrase};

static NODES: Key = Key {
    name: "nodes",
    doc: "2 to 64 names without spaces, or how many nodes to name A, B, C and so on.",
    kind: Kind::Names,
    least: 0,
};

impl Setup {
    /// Its keys: `nodes`, `detector`, that detector's own, and the rest. Only a detector that
    /// nodes can join has `outside`, and only one with incarnations has `incarnations`.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + Clone + use<> {
        let (detector, rest) = Self::KEYS.split_at(1);
        let joinable = self.detector.about().commands.contains(&"join");
        let incarnations = self.detector.has_incarnations();
        let rest = rest.iter().filter(move |key| match key.name {
            "outside" => joinable,
            "incarnations" => incarnations,
            _ => true,
        });
        [&NODES].into_iter().chain(detector).chain(self.detector.keys()).chain(rest)
    }

    /// The value of any key but `nodes`.
    pub fn value(&self, key: &str) -> Option<Value> {
        self.get(key).or_else(|| self.detector.get(key))
    }
}

/// Every detector's keys, each once. Detectors that share a key give it one kind.
pub fn setup_keys() -> Vec<&'static Key> {
    let mut keys = Vec::<&Key>::new();
    for key in AnyDetector::all().flat_map(|detector| Setup { detector, ..Setup::default() }.keys())
    {
        if keys.iter().all(|known| known.name != key.name) {
            keys.push(key);
        }
    }
    keys
}

/// What a form calls a key.
pub fn setup_label(key: &'static str) -> Phrase {
    let mut catalogues = AnyDetector::all().map(|detector| detector.about().words);
    Phrase::new(
        catalogues.find(|words| words.has("setup_label", key)).unwrap_or(&CORE),
        "setup_label",
        key,
    )
}

/// The key with this name.
pub fn setup_key(name: &str) -> Result<&'static Key, Phrase> {
    let keys = setup_keys();
    let found = keys.iter().copied().find(|key| key.name == name);
    found.ok_or_else(|| unknown("key", name, keys.iter().map(|key| key.name)))
}

/// Every key of a setup, with its value as text.
pub fn spell_setup(
    setup: &Setup,
    names: &NodeNames,
    notation: Notation,
) -> Vec<(&'static str, String)> {
    let spell = |value: Value| notation.spell(&value, names);
    let text = |key| setup.value(key).map_or_else(|| notation.list(names.all()), spell);
    setup.keys().map(|key| (key.name, text(key.name))).collect()
}

/// Some setup keys with their values. Those left out keep the value that they had.
#[derive(Clone, Debug, Default)]
pub struct Settings(Vec<(&'static str, At<Given>)>);

impl Read for Settings {
    fn read(item: Item) -> Result<Self, Problem> {
        let mut entries = Vec::from_iter(item.entries()?);
        entries.sort_by_cached_key(|(_, item)| item.line as i64);
        let read = |(name, item): (&str, Item)| {
            let key = setup_key(name).map_err(|cause| item.problem(cause))?;
            let value = Given::read(key, item).map_err(|problem| problem.of(key.name))?;
            Ok((key.name, At { line: item.line, value }))
        };
        entries.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }
}

impl Settings {
    /// Reads `key = value` lines.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        document(text, Self::read)
    }

    /// Sets one key to a value as it is typed. An empty one leaves the key out.
    pub fn type_in(&mut self, key: &Key, text: &str) -> Result<(), Problem> {
        self.0.retain(|(name, _)| *name != key.name);
        if !text.trim().is_empty() {
            let value = Given::parse(key, text).map_err(|problem| problem.of(key.name))?;
            self.0.push((key.name, At { line: 0, value }));
        }
        Ok(())
    }

    /// What is given for a key.
    pub fn given(&self, key: &str) -> Option<&At<Given>> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, given)| given)
    }

    /// The whole number that is given for a key.
    pub fn number(&self, key: &str) -> Option<i64> {
        let Given::Value(Value::Whole(number)) = self.given(key)?.value else { return None };
        Some(number)
    }

    /// The detector that is given.
    pub fn detector(&self) -> Option<AnyDetector> {
        let Given::Value(name) = &self.given("detector")?.value else { return None };
        settings::Setting::from_value(name)
    }

    /// These keys, and for the rest those of `base`. If these name a detector, it inherits only the
    /// keys that it has.
    pub fn over(&self, base: &Self) -> Self {
        let setup = self.detector().map(|detector| Setup { detector, ..Setup::default() });
        let inherits = |name: &str| {
            self.given(name).is_none()
                && setup.as_ref().is_none_or(|it| it.keys().any(|key| key.name == name))
        };
        Self(
            self.0
                .iter()
                .chain(base.0.iter().filter(|(name, _)| inherits(name)))
                .cloned()
                .collect(),
        )
    }

    /// The nodes' names.
    pub fn names(&self) -> NodeNames {
        match self.given(NODES.name).map(|given| &given.value) {
            Some(Given::Names(names)) => names.clone(),
            _ => NodeNames::lettered(Setup::default().size),
        }
    }

    /// A lesson's setup for these nodes.
    pub fn setup(&self, names: &NodeNames) -> Result<Setup, Problem> {
        self.apply(Setup { size: names.all().len() as u32, ..Setup::default() }, names)
    }

    /// Changes a setup by every key but `nodes`, and refuses a result that makes no sense.
    pub fn apply(&self, setup: Setup, names: &NodeNames) -> Result<Setup, Problem> {
        let setup = self.apply_unchecked(setup, names)?;
        let Err(Invalid { keys, cause }) = setup.detector.check(setup.period) else {
            return Ok(setup);
        };
        let key = keys.iter().find(|key| self.given(key).is_some()).unwrap_or(&keys[0]);
        Err(Problem::on(self.given(key).map_or(0, |given| given.line), cause).of(key))
    }

    fn apply_unchecked(&self, mut setup: Setup, names: &NodeNames) -> Result<Setup, Problem> {
        if let Some(detector) =
            self.detector().filter(|it| it.about().name != setup.detector.about().name)
        {
            setup.detector = detector;
        }
        for (key, given) in self.0.iter().filter(|(key, _)| !["nodes", "detector"].contains(key)) {
            if setup.keys().all(|known| known.name != *key) {
                let cause = phrase!(error["not-its-key"], detector = setup.detector.about().name);
                return Err(Problem::on(given.line, cause).of(key));
            }
            let value = given.resolve(names).map_err(|problem| problem.of(key))?;
            setup.set(key, &value);
            setup.detector.set(key, &value);
        }
        Ok(setup)
    }

    /// The setup for these keys, without the values for nodes that are not there, the keys that the
    /// detector lacks, and the values that its other keys have made meaningless.
    pub fn fitted(mut self) -> Result<Setup, Problem> {
        let names = self.names();
        for (_, given) in &mut self.0 {
            match &mut given.value {
                Given::ByName(pairs) => pairs.retain(|(name, _)| names.find(name).is_some()),
                Given::Nodes(listed) => listed.retain(|name| names.find(name).is_some()),
                Given::Names(_) | Given::Value(_) => {}
            }
        }
        let (size, detector) = (names.all().len() as u32, self.detector().unwrap_or_default());
        let base = Setup { size, detector, ..Setup::default() };
        self.0.retain(|(name, _)| base.keys().any(|key| key.name == *name));
        let mut setup = self.apply_unchecked(base, &names)?;
        setup.detector.drop_invalid_values();
        Ok(setup)
    }
}
