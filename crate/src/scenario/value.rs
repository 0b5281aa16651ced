//! A setup key's value as it is written: in a file, or typed into a field or on the command line.

use crate::input::read::{At, Item, Keyed, Read, chance, number};
use crate::input::{MAX_NAME, MAX_NODES, Problem, excerpt, typing, unknown};
use crate::model::settings::{Key, Kind, Value};
use crate::model::{NodeId, NodeNames};
use crate::phrase;
use crate::wording::{Phrase, joined};
use toml_writer::{ToTomlKey, ToTomlValue};

/// The most bytes in a typed value.
const MAX_TYPED: usize = 1 << 16;

/// A value as it was given. Nodes are still named, because `nodes` may be given later.
#[derive(Clone, Debug)]
pub enum Given {
    /// The value of `nodes`.
    Names(NodeNames),
    /// A number for some nodes.
    ByName(Vec<(At<String>, i64)>),
    /// Some nodes.
    Nodes(Vec<At<String>>),
    /// Any other.
    Value(Value),
}

/// Where a value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// In a lesson file: `[1, 3]`, `"random"`, `{ B = 3 }`.
    Toml,
    /// In a field or on the command line: `1-3`, `random`, `B = 3`.
    Typed,
}

impl Given {
    /// Reads a key's value from a file.
    pub(super) fn read(key: &Key, item: Item) -> Result<Self, Problem> {
        let given = match key.kind {
            Kind::Names if item.value.is_integer() => lettered(i64::read(item)?),
            Kind::Names => return names(Vec::read(item)?, item.line),
            Kind::PerNode => Ok(Self::ByName(Keyed::read(item)?.0)),
            Kind::Nodes => Ok(Self::Nodes(Vec::read(item)?)),
            Kind::Whole => Ok(Self::Value(Value::Whole(i64::read(item)?))),
            Kind::Range => range(&Vec::read(item)?),
            Kind::Chance => Ok(Self::Value(Value::Chance(f64::read(item)?))),
            Kind::Switch => Ok(Self::Value(Value::Switch(bool::read(item)?))),
            Kind::Choice(words) => {
                choice(words, &String::read(item)?).map(|it| Self::Value(Value::Choice(it)))
            }
            Kind::Choices(words) => {
                let chosen = Vec::<At<String>>::read(item)?;
                let chosen =
                    chosen.iter().map(|it| it.then(|word| choice(words, word)).map(|it| it.value));
                Ok(Self::Value(Value::Choices(chosen.collect::<Result<_, _>>()?)))
            }
        };
        given.and_then(|given| given.within(key)).map_err(|cause| item.problem(cause))
    }

    /// Reads a key's value as it is typed. Quotes and brackets may be there, and need not.
    pub(super) fn parse(key: &Key, typed: &str) -> Result<Self, Problem> {
        if typed.len() > MAX_TYPED {
            return Err(phrase!(error["too-long"], value = excerpt(typed)).into());
        }
        let text: String = typed.chars().filter_map(typing::plain).collect();
        let text =
            unquoted(text.trim().trim_start_matches(['[', '{']).trim_end_matches([']', '}']));
        let items = |marks| text.split(marks).map(unquoted).filter(|item| !item.is_empty());
        let listed = || items(&[' ', ',', '、'][..]);
        let given = match key.kind {
            Kind::Names => match typing::whole(text) {
                Some(count) if !text.contains([' ', ',']) => lettered(count),
                _ => return names(typed_names(typed).map(unplaced).collect(), 0),
            },
            Kind::PerNode => {
                items(&[',', '、']).map(pair).collect::<Result<_, _>>().map(Self::ByName)
            }
            Kind::Nodes => Ok(Self::Nodes(listed().map(unplaced).collect())),
            Kind::Whole => whole(text).map(|it| Self::Value(Value::Whole(it))),
            Kind::Range => {
                range(&items(&[',', '-', '~', '、']).map(whole).collect::<Result<Vec<_>, _>>()?)
            }
            Kind::Chance => {
                let value = chance(text).map(|it| Self::Value(Value::Chance(it)));
                value.ok_or_else(|| phrase!(error["loss"]))
            }
            Kind::Switch => {
                choice(&["true", "false"], text).map(|it| Self::Value(Value::Switch(it == "true")))
            }
            Kind::Choice(words) => choice(words, text).map(|it| Self::Value(Value::Choice(it))),
            Kind::Choices(words) => {
                let chosen = listed().map(|word| choice(words, word)).collect::<Result<_, _>>();
                chosen.map(|it| Self::Value(Value::Choices(it)))
            }
        };
        Ok(given?.within(key)?)
    }

    /// Refuses numbers that the key does not take.
    fn within(self, key: &Key) -> Result<Self, Phrase> {
        let smallest = match &self {
            Self::Value(Value::Whole(number) | Value::Range(number, _)) => Some(*number),
            Self::ByName(pairs) => pairs.iter().map(|(_, number)| *number).min(),
            Self::Value(Value::Chance(it)) if !(0.0..=1.0).contains(it) => {
                return Err(phrase!(error["loss"]));
            }
            _ => None,
        };
        match smallest.is_some_and(|number| number < key.least) {
            true => Err(phrase!(error["at-least"], least = key.least)),
            false => Ok(self),
        }
    }

    /// The value, among these nodes.
    pub(super) fn resolve(&self, names: &NodeNames) -> Result<Value, Problem> {
        let pairs = match self {
            Self::Names(_) => return Ok(Value::Unset),
            Self::Value(value) => return Ok(value.clone()),
            Self::Nodes(listed) => {
                let nodes = listed.iter().map(|name| Ok(name.then(|name| names.node(name))?.value));
                return nodes.collect::<Result<_, Problem>>().map(Value::Nodes);
            }
            Self::ByName(pairs) => pairs,
        };
        let mut numbers: Vec<(NodeId, i64)> = Vec::new();
        for (name, number) in pairs {
            let node = name.then(|name| names.node(name))?.value;
            if numbers.iter().any(|&(known, _)| known == node) {
                return Err(Problem::on(
                    name.line,
                    phrase!(illegal["twice"], node = names.name(node)),
                ));
            }
            numbers.push((node, *number));
        }
        Ok(Value::PerNode(numbers))
    }
}

impl Notation {
    /// A value as text. One that is unset, or 0 for every node, is empty.
    pub fn spell(self, value: &Value, names: &NodeNames) -> String {
        match (value, self) {
            (Value::Unset, _) => String::new(),
            (Value::Whole(number), _) => number.to_string(),
            (Value::Chance(chance), _) => chance.to_string(),
            (Value::Switch(on), _) => on.to_string(),
            (Value::Range(least, most), _) if least == most => least.to_string(),
            (Value::Range(least, most), Self::Toml) => format!("[{least}, {most}]"),
            (Value::Range(least, most), Self::Typed) => format!("{least}-{most}"),
            (Value::Choice(word), Self::Toml) => word.to_toml_value(),
            (Value::Choice(word), Self::Typed) => (*word).into(),
            (Value::Choices(words), _) => self.list(words),
            (Value::Nodes(nodes), _) => {
                self.list(&Vec::from_iter(nodes.iter().map(|&node| names.name(node))))
            }
            (Value::PerNode(pairs), _) => {
                let name = |node| {
                    if self == Self::Toml {
                        names.name(node).to_toml_key()
                    } else {
                        names.name(node).into()
                    }
                };
                let pairs = joined(
                    pairs.iter().map(|&(node, number)| format!("{} = {number}", name(node))),
                    ", ",
                )
                .to_string();
                if self == Self::Toml && !pairs.is_empty() {
                    format!("{{ {pairs} }}")
                } else {
                    pairs
                }
            }
        }
    }

    /// A list of words as text.
    pub fn list(self, words: &[impl AsRef<str>]) -> String {
        let words = words.iter().map(AsRef::as_ref);
        match self {
            Self::Toml => format!("[{}]", joined(words.map(|word| word.to_toml_value()), ", ")),
            Self::Typed => joined(words, " ").to_string(),
        }
    }
}

fn unquoted(text: &str) -> &str {
    text.trim_matches([' ', '"', '\'', '“', '”'])
}

/// The names in a list, each exactly as it is typed.
fn typed_names(typed: &str) -> impl Iterator<Item = &str> {
    let among =
        |marks: &'static str| move |it| typing::plain(it).is_some_and(|it| marks.contains(it));
    let names = typed.trim().trim_matches(among("[]{}")).split(among(" ,、"));
    names.map(unquoted).filter(|name| !typing::fold(name).is_empty())
}

fn unplaced(text: &str) -> At<String> {
    At { line: 0, value: text.into() }
}

fn whole(text: &str) -> Result<i64, Phrase> {
    let digits = typing::whole(text).map(|it| it.to_string());
    let huge = || Some(text).filter(|it| it.len() > 9 && it.bytes().all(|it| it.is_ascii_digit()));
    let digits = digits.as_deref().or_else(huge);
    number(digits.ok_or_else(|| phrase!(error["not-a-number"], word = excerpt(text)))?, 10)
}

/// `B = 3`
fn pair(text: &str) -> Result<(At<String>, i64), Phrase> {
    let (name, number) = text
        .rsplit_once(['=', ':'])
        .ok_or_else(|| phrase!(error["not-a-pair"], value = excerpt(text)))?;
    Ok((unplaced(unquoted(name)), whole(number.trim())?))
}

fn range(numbers: &[i64]) -> Result<Given, Phrase> {
    match *numbers {
        [ticks] => Ok(Given::Value(Value::Range(ticks, ticks))),
        [least, most] if least <= most => Ok(Given::Value(Value::Range(least, most))),
        _ => Err(phrase!(error["latency"])),
    }
}

fn choice(words: &[&'static str], typed: &str) -> Result<&'static str, Phrase> {
    let folded = typing::fold(typed);
    let found = words.iter().copied().find(|word| *word == folded);
    found.ok_or_else(|| unknown("value", typed, words.iter().copied()))
}

fn counted(count: i64) -> Result<u32, Phrase> {
    let fits = (2..=MAX_NODES as i64).contains(&count);
    fits.then_some(count as u32).ok_or_else(|| phrase!(error["node-count"], count))
}

fn lettered(count: i64) -> Result<Given, Phrase> {
    counted(count).map(|size| Given::Names(NodeNames::lettered(size)))
}

fn names(written: Vec<At<String>>, line: u32) -> Result<Given, Problem> {
    counted(written.len() as i64).map_err(|cause| Problem::on(line, cause))?;
    let names = NodeNames::new(written.iter().map(|name| name.trim().into()).collect());
    for (place, name) in written.iter().enumerate() {
        let words = typing::words(name);
        let cause = if words.len() != 1
            || words[0].contains(char::is_control)
            || matches!(words[0].as_str(), "->" | "#")
        {
            "bad-name"
        } else if name.chars().count() > MAX_NAME {
            "long-name"
        } else if names.find(name) != Some(NodeId(place as u32)) {
            "same-name"
        } else {
            continue;
        };
        return Err(Problem::on(name.line, phrase!(error[cause], name = excerpt(name))));
    }
    Ok(Given::Names(names))
}
