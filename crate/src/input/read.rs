//! Reading typed values out of TOML, with a line and a cause for whatever is wrong.

use super::typing::{decimal, fold, tidy};
use super::{MAX_BYTES, MAX_NUMBER, Problem, excerpt, unknown};
use crate::keyword::Keyword;
use crate::phrase;
use crate::wording::Phrase;
use std::ops::Deref;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A value in a file.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// The value.
    pub value: &'a DeValue<'a>,
    /// Its line.
    pub line: u32,
    line_ends: &'a [usize],
}

fn line_at(line_ends: &[usize], offset: usize) -> u32 {
    line_ends.partition_point(|&end| end < offset) as u32 + 1
}

/// A field's name as a file spells it.
fn spelling(field: &'static str) -> &'static str {
    field.strip_prefix("r#").unwrap_or(field)
}

/// Parses a whole file, and hands its top table to `read`.
pub fn document<T>(
    source: &str,
    read: impl FnOnce(Item) -> Result<T, Problem>,
) -> Result<T, Problem> {
    if source.len() > MAX_BYTES {
        return Err(phrase!(error["too-big"]).into());
    }
    let source = tidy(source);
    let line_ends: Vec<usize> = source.match_indices('\n').map(|(end, _)| end).collect();
    let table = DeTable::parse(&source).map_err(|error| {
        let line = error.span().map(|span| line_at(&line_ends, span.start));
        Problem::new(line, None, phrase!(error["toml"], cause = error.message()))
    })?;
    read(Item { value: &DeValue::Table(table.into_inner()), line: 1, line_ends: &line_ends })
}

impl<'a> Item<'a> {
    fn inner(self, inner: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value: inner.get_ref(), line: line_at(self.line_ends, inner.span().start), ..self }
    }

    /// The value under a key, if this is a table that has it.
    pub fn get(self, key: &str) -> Option<Self> {
        self.value.get(key).map(|inner| self.inner(inner))
    }

    /// A problem on this value's line.
    pub fn problem(self, cause: Phrase) -> Problem {
        Problem::on(self.line, cause)
    }

    /// "Expected `what` here."
    pub fn expected(self, what: &'static str) -> Problem {
        self.problem(phrase!(error["expected"], what = phrase!(what[what])))
    }

    /// A table's keys and values.
    pub fn entries(self) -> Result<impl Iterator<Item = (&'a str, Self)>, Problem> {
        let table = self.value.as_table().ok_or_else(|| self.expected("table"))?;
        Ok(table.iter().map(move |(key, inner)| (key.get_ref().as_ref(), self.inner(inner))))
    }

    /// An array's values, or a lone value as a list of one.
    fn listed(self) -> Vec<Self> {
        match self.value.as_array() {
            Some(array) => array.iter().map(|inner| self.inner(inner)).collect(),
            None => vec![self],
        }
    }

    /// Refuses a table with any other key than these.
    pub fn allow(self, keys: &[&'static str]) -> Result<(), Problem> {
        let keys = keys.iter().map(|key| spelling(key));
        let unknown_keys =
            self.entries()?.filter(|(key, _)| !keys.clone().any(|known| known == *key));
        let first = unknown_keys.min_by_key(|(_, item)| item.line);
        first.map_or(Ok(()), |(key, item)| Err(item.problem(unknown("key", key, keys))))
    }

    /// Reads the value under a key into its place, if there is one.
    #[inline(never)]
    pub fn fill<T: Read>(&self, key: &'static str, place: &mut T) -> Result<(), Problem> {
        let key = spelling(key);
        if let Some(item) = self.get(key) {
            *place = T::read(item).map_err(|problem| problem.of(key))?;
        }
        Ok(())
    }

    /// Reads the value under a key, or gives the default if there is none.
    pub fn field<T: Read + Default>(self, key: &'static str) -> Result<T, Problem> {
        let mut value = T::default();
        self.fill(key, &mut value).map(|()| value)
    }
}

/// Something that a file can spell.
pub trait Read: Sized {
    /// Reads it.
    fn read(item: Item) -> Result<Self, Problem>;
}

/// Declares a struct that is read from a table. Every key is optional, and no other is allowed.
macro_rules! table {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $doc:literal])+ $field:ident: $kind:ty,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(not(target_family = "wasm"), derive(schemars::JsonSchema), schemars(default, deny_unknown_fields))]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $kind,)+
        }

        impl $crate::input::read::Read for $name {
            fn read(item: $crate::input::read::Item) -> Result<Self, $crate::input::Problem> {
                item.allow(&[$(stringify!($field)),+])?;
                let mut table = Self::default();
                $(item.fill(stringify!($field), &mut table.$field)?;)+
                Ok(table)
            }
        }
    };
}
pub(crate) use table;

/// A value with its line.
#[derive(Clone, Debug, Default)]
pub struct At<T> {
    /// The line.
    pub line: u32,
    /// The value.
    pub value: T,
}

impl<T> At<T> {
    /// Makes something else of the value, and blames this line if that fails.
    pub fn then<U>(&self, make: impl FnOnce(&T) -> Result<U, Phrase>) -> Result<At<U>, Problem> {
        let value = make(&self.value).map_err(|cause| Problem::on(self.line, cause))?;
        Ok(At { line: self.line, value })
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Read> Read for At<T> {
    fn read(item: Item) -> Result<Self, Problem> {
        Ok(At { line: item.line, value: T::read(item)? })
    }
}

impl<T: Read> Read for Option<T> {
    fn read(item: Item) -> Result<Self, Problem> {
        T::read(item).map(Some)
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(item: Item) -> Result<Self, Problem> {
        let mut list = Vec::new();
        for inner in item.listed() {
            list.push(T::read(inner)?);
        }
        Ok(list)
    }
}

/// A table whose keys the author chooses.
#[derive(Clone, Debug)]
pub struct Keyed<T>(pub Vec<(At<String>, T)>);

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Read> Read for Keyed<T> {
    fn read(item: Item) -> Result<Self, Problem> {
        let mut entries = Vec::new();
        for (key, inner) in item.entries()? {
            entries.push((At { line: inner.line, value: key.into() }, T::read(inner)?));
        }
        Ok(Self(entries))
    }
}

/// A control character is refused, because a terminal would obey it.
impl Read for String {
    fn read(item: Item) -> Result<Self, Problem> {
        let text = item.value.as_str().ok_or_else(|| item.expected("text"))?;
        match text.chars().any(|it| it.is_control() && !matches!(it, '\n' | '\t')) {
            true => Err(item.problem(phrase!(error["control"]))),
            false => Ok(text.into()),
        }
    }
}

impl Read for bool {
    fn read(item: Item) -> Result<Self, Problem> {
        item.value.as_bool().ok_or_else(|| item.expected("boolean"))
    }
}

fn fraction(digits: &str) -> Option<f64> {
    // JavaScript rounds alike, and Rust's parser would be a twentieth of the page's download.
    cfg_select! {
        target_family = "wasm" => Some(js_sys::parse_float(digits)),
        _ => digits.parse().ok(),
    }
}

/// A number as people type one, such as `.2` or `20%`.
pub fn chance(text: &str) -> Option<f64> {
    fraction(&decimal(text)?)
}

impl Read for f64 {
    fn read(item: Item) -> Result<Self, Problem> {
        let number = match item.value {
            DeValue::Float(float) => fraction(float.as_str()),
            DeValue::Integer(_) => Some(i64::read(item)? as f64),
            DeValue::String(text) => chance(text),
            _ => None,
        };
        number.ok_or_else(|| item.expected("fraction"))
    }
}

/// A whole number within the limit, from its digits.
pub fn number(digits: &str, radix: u32) -> Result<i64, Phrase> {
    let value = i64::from_str_radix(digits, radix).ok();
    let fits = value.filter(|value| (-MAX_NUMBER..=MAX_NUMBER).contains(value));
    fits.ok_or_else(|| phrase!(error["number-limit"], number = excerpt(digits)))
}

impl Read for i64 {
    fn read(item: Item) -> Result<Self, Problem> {
        let integer = item.value.as_integer().ok_or_else(|| item.expected("number"))?;
        number(integer.as_str(), integer.radix()).map_err(|cause| item.problem(cause))
    }
}

impl Read for u32 {
    fn read(item: Item) -> Result<Self, Problem> {
        let negative = |_| item.problem(phrase!(error["at-least"], least = 0));
        i64::read(item)?.try_into().map_err(negative)
    }
}

/// The keyword with this spelling, however it is typed.
pub fn keyword<K: Keyword>(what: &'static str, word: &str) -> Result<K, Phrase> {
    K::from_word(&fold(word)).ok_or_else(|| unknown(what, word, K::words()))
}

impl<K: Keyword> Read for K {
    fn read(item: Item) -> Result<Self, Problem> {
        keyword("value", &String::read(item)?).map_err(|cause| item.problem(cause))
    }
}
