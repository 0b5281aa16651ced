//! Typed setup keys. A struct declared with `settings!` is the one list that the file reader, the
//! schema, the command line and the forms all work from.

use super::{NodeId, Tick};
use crate::keyword::{Keyword, KeywordSet};
use std::ops::RangeInclusive;

/// A setup key.
#[derive(Debug, PartialEq)]
pub struct Key {
    /// Its name.
    pub name: &'static str,
    /// What it means, for the schema. Its label on screen is `setup_label.NAME` in the wording.
    pub doc: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// The least number that it takes.
    pub least: i64,
}

/// The type of a key's values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A whole number.
    Whole,
    /// A whole number, or the least and the most.
    Range,
    /// A number from 0 to 1.
    Chance,
    /// True or false.
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Any of these words.
    Choices(&'static [&'static str]),
    /// A whole number for each node, 0 unless it is given.
    PerNode,
    /// Some of the nodes, by name.
    Nodes,
    /// The nodes' names, or how many there are.
    Names,
}

/// A key's value.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "one for each `Kind`")]
pub enum Value {
    Unset,
    Whole(i64),
    Range(i64, i64),
    Chance(f64),
    Switch(bool),
    Choice(&'static str),
    Choices(Vec<&'static str>),
    Nodes(Vec<NodeId>),
    /// The nodes whose number is not 0, in order.
    PerNode(Vec<(NodeId, i64)>),
}

/// A struct whose fields are setup keys.
pub trait Settings {
    /// The keys.
    const KEYS: &'static [Key];

    /// A key's value, if it is one of these.
    fn get(&self, key: &str) -> Option<Value>;

    /// Changes a key, if it is one of these. The value must be of its kind.
    fn set(&mut self, key: &str, value: &Value);
}

/// The type of a setup key's field.
pub trait Setting: Sized {
    /// The kind of its values.
    const KIND: Kind;

    /// It, as a value.
    fn to_value(&self) -> Value;

    /// The reverse, for a value of the right kind.
    fn from_value(value: &Value) -> Option<Self>;
}

/// Declares a struct of setup keys, each with its meaning, its default, and its least number if
/// that is not 0. Fields after a `;` are no keys.
macro_rules! settings {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $doc:literal])+ $key:ident: $kind:ty = $default:expr $(=> from $least:expr)?,)+
        $(; $($(#[$other_meta:meta])* $other:ident: $other_kind:ty = $other_default:expr,)+)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $key: $kind,)+
            $($($(#[$other_meta])* pub $other: $other_kind,)+)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ $($($other: $other_default,)+)? }
            }
        }

        const _: () = {
            use $crate::model::settings::{Key, Setting, Settings, Value};

            impl Settings for $name {
                const KEYS: &'static [Key] = &[$(Key {
                    name: stringify!($key),
                    // Only the schema reads these, and the page should not have to download them.
                    doc: if cfg!(target_family = "wasm") { "" } else { concat!($($doc),+) },
                    kind: <$kind>::KIND,
                    least: [$($least,)? 0][0],
                }),+];

                fn get(&self, key: &str) -> Option<Value> {
                    match key {
                        $(stringify!($key) => Some(self.$key.to_value()),)+
                        _ => None,
                    }
                }

                fn set(&mut self, key: &str, value: &Value) {
                    match key {
                        $(stringify!($key) => {
                            self.$key = Setting::from_value(value).expect("a value of the key's kind");
                        })+
                        _ => {}
                    }
                }
            }
        };
    };
}
pub(crate) use settings;

/// Implements [`Setting`] for a type, from its kind and the two conversions.
macro_rules! setting {
    ($([$($generic:tt)*] $type:ty: $kind:expr, |$it:ident| $to:expr, $value:pat => $from:expr;)+) => {$(
        impl<$($generic)*> Setting for $type {
            const KIND: Kind = $kind;

            fn to_value(&self) -> Value {
                let $it = self;
                $to
            }

            fn from_value(value: &Value) -> Option<Self> {
                let $value = value else { return None };
                $from
            }
        }
    )+};
}

setting! {
    [] i64: Kind::Whole, |it| Value::Whole(*it), Value::Whole(it) => Some(*it);
    [] u32: Kind::Whole, |it| Value::Whole(i64::from(*it)), Value::Whole(it) => (*it).try_into().ok();
    [] u64: Kind::Whole, |it| Value::Whole(*it as i64), Value::Whole(it) => (*it).try_into().ok();
    [] f64: Kind::Chance, |it| Value::Chance(*it), Value::Chance(it) => Some(*it);
    [] bool: Kind::Switch, |it| Value::Switch(*it), Value::Switch(it) => Some(*it);
    [] RangeInclusive<Tick>: Kind::Range,
        |it| Value::Range(*it.start(), *it.end()),
        Value::Range(least, most) => Some(*least..=*most);
    [K: Keyword] K: Kind::Choice(K::WORDS),
        |it| Value::Choice(it.word()),
        Value::Choice(word) => K::from_word(word);
    [K: Keyword] KeywordSet<K>: Kind::Choices(K::WORDS),
        |it| Value::Choices(it.iter().map(K::word).collect()),
        Value::Choices(words) => words.iter().map(|word| K::from_word(word)).collect();
    [] NodeSet: Kind::Nodes,
        |it| Value::Nodes(it.0.clone()),
        Value::Nodes(nodes) => Some(nodes.iter().copied().collect());
    [] PerNode: Kind::PerNode,
        |it| Value::PerNode(it.iter().collect()),
        Value::PerNode(pairs) => Some(PerNode::from_pairs(pairs));
}

impl<T: Setting> Setting for Option<T> {
    const KIND: Kind = T::KIND;

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Unset, T::to_value)
    }

    fn from_value(value: &Value) -> Option<Self> {
        if *value == Value::Unset { Some(None) } else { T::from_value(value).map(Some) }
    }
}

/// Some nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeSet(Vec<NodeId>);

impl NodeSet {
    /// Whether it has this node. That is quickest for the nodes before its first.
    #[inline(always)]
    pub fn contains(&self, node: NodeId) -> bool {
        self.0.first().is_some_and(|&first| node >= first) && self.0.binary_search(&node).is_ok()
    }

    /// Its nodes, in order.
    pub fn nodes(&self) -> &[NodeId] {
        &self.0
    }
}

impl FromIterator<NodeId> for NodeSet {
    fn from_iter<I: IntoIterator<Item = NodeId>>(nodes: I) -> Self {
        let mut sorted = Vec::new();
        for node in nodes {
            if let Err(place) = sorted.binary_search(&node) {
                sorted.insert(place, node);
            }
        }
        Self(sorted)
    }
}

/// A number for each node, in order. It is 0 for the nodes past the end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PerNode(pub Vec<i64>);

impl PerNode {
    /// One node's number.
    #[inline(always)]
    pub fn of(&self, node: NodeId) -> i64 {
        self.0.get(node.index()).copied().unwrap_or(0)
    }

    fn iter(&self) -> impl Iterator<Item = (NodeId, i64)> {
        (0..).map(NodeId).zip(self.0.iter().copied()).filter(|(_, number)| *number != 0)
    }

    fn from_pairs(pairs: &[(NodeId, i64)]) -> Self {
        let mut numbers = Vec::new();
        for &(node, number) in pairs {
            numbers.resize(numbers.len().max(node.index() + 1), 0);
            numbers[node.index()] = number;
        }
        Self(numbers)
    }
}
