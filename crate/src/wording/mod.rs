//! Every sentence that the core says, once per language.
//!
//! A catalogue is TOML. `{node}` in a sentence stands for an argument, and `{count|tick|ticks}`
//! for the first form if the argument is 1, or else the second.

mod plain;

use crate::keyword::{Keyword, keywords};
use std::fmt::{self, Display};
use std::sync::OnceLock;
use toml::de::DeTable;

keywords! {
    /// A language.
    #[derive(Default)]
    pub enum Lang {
        /// English.
        #[default]
        En = "en",
        /// Simplified Chinese.
        Zh = "zh",
    }
}

macro_rules! parts {
    ($lang:literal: $($part:literal),+) => {
        concat!($(include_str!(concat!($lang, "/", $part, ".toml"))),+)
    };
    ($lang:literal) => {
        // Only the command line marks, and the small wasm module has no explorer and no lab.
        if cfg!(not(target_family = "wasm")) {
            parts!($lang: "errors", "why", "setup", "explore", "lab", "marking")
        } else if cfg!(feature = "full") {
            parts!($lang: "errors", "why", "setup", "explore", "lab")
        } else {
            parts!($lang: "errors", "why", "setup")
        }
    };
}

/// Some sentences, in every language. The core has one catalogue, and each detector its own.
pub struct Catalogue {
    toml: [&'static str; Lang::ALL.len()],
    parsed: [OnceLock<DeTable<'static>>; Lang::ALL.len()],
}

/// The sentences that belong to no detector.
pub static CORE: Catalogue = Catalogue::new([parts!("en"), parts!("zh")]);

/// Declares a catalogue from the `en.toml` and `zh.toml` beside the calling file.
macro_rules! catalogue {
    ($name:ident) => {
        static $name: $crate::wording::Catalogue =
            $crate::wording::Catalogue::new([include_str!("en.toml"), include_str!("zh.toml")]);
    };
}
pub(crate) use catalogue;

impl Catalogue {
    /// A catalogue from its TOML, in the order of [`Lang`].
    pub const fn new(toml: [&'static str; Lang::ALL.len()]) -> Self {
        Self { toml, parsed: [const { OnceLock::new() }; _] }
    }

    /// One language's sentences, as TOML.
    pub fn toml(&self, lang: Lang) -> &'static str {
        self.toml[lang as usize]
    }

    /// Whether it has a sentence under this table and key.
    pub fn has(&self, section: &str, name: &str) -> bool {
        self.template(Lang::En, section, name).is_some()
    }

    fn template(&self, lang: Lang, section: &str, name: &str) -> Option<&str> {
        let sections = self.parsed[lang as usize]
            .get_or_init(|| DeTable::parse_recoverable(self.toml(lang)).0.into_inner());
        sections.get(section)?.get_ref().get(name)?.get_ref().as_str()
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Catalogue")
    }
}

impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A sentence that has not been put into a language yet. Make one with `phrase!`.
///
/// It is boxed because it is the error of most results, and moving it makes much of the wasm.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    catalogue: &'static Catalogue,
    section: &'static str,
    name: &'static str,
    args: Vec<(&'static str, Arg)>,
}

/// What fills a gap in a sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    /// Text that is the same in every language.
    Plain(String),
    /// Another sentence.
    Phrase(Phrase),
}

impl<T: Display> From<T> for Arg {
    fn from(value: T) -> Self {
        Arg::Plain(value.to_string())
    }
}

impl From<Phrase> for Arg {
    fn from(phrase: Phrase) -> Self {
        Arg::Phrase(phrase)
    }
}

impl Phrase {
    /// The sentence under this table and key of a catalogue.
    pub fn new(catalogue: &'static Catalogue, section: &'static str, name: &'static str) -> Self {
        Self(Box::new(Parts { catalogue, section, name, args: Vec::new() }))
    }

    /// Fills a gap.
    pub fn with(mut self, gap: &'static str, arg: impl Into<Arg>) -> Self {
        self.0.args.push((gap, arg.into()));
        self
    }

    /// The sentence in one language.
    pub fn say(&self, lang: Lang) -> String {
        let Parts { catalogue, section, name, .. } = *self.0;
        let template = catalogue.template(lang, section, name);
        debug_assert!(template.is_some(), "no wording for {section}.{name}");
        let mut pieces = template.unwrap_or(name).split(['{', '}']);
        let mut sentence = String::new();
        while let Some(literal) = pieces.next() {
            sentence += literal;
            sentence.extend(pieces.next().map(|gap| self.fill(gap, lang)));
        }
        sentence
    }

    fn fill(&self, gap: &str, lang: Lang) -> String {
        let mut forms = gap.split('|');
        let name = forms.next();
        let arg = self.0.args.iter().find(|(arg, _)| Some(*arg) == name);
        debug_assert!(arg.is_some(), "{}.{} lacks {gap}", self.0.section, self.0.name);
        let value = arg.map_or_else(String::new, |(_, arg)| match arg {
            Arg::Plain(text) => text.clone(),
            Arg::Phrase(phrase) => phrase.say(lang),
        });
        forms.nth(usize::from(value != "1")).map_or(value, String::from)
    }
}

/// `phrase!(section["name"], node, tick = now)`: a [`Phrase`] with its arguments. For a sentence
/// that is not the core's, name its catalogue first, as in `phrase!(WORDS.section["name"])`.
#[macro_export]
macro_rules! phrase {
    ($section:ident[$name:expr] $(, $arg:ident $(= $value:expr)?)* $(,)?) => {
        $crate::wording::Phrase::new(&$crate::wording::CORE, stringify!($section), $name)
            $(.with(stringify!($arg), $crate::phrase!(@value $arg $($value)?)))*
    };
    ($words:ident.$section:ident[$name:expr] $(, $arg:ident $(= $value:expr)?)* $(,)?) => {
        $crate::wording::Phrase::new(&$words, stringify!($section), $name)
            $(.with(stringify!($arg), $crate::phrase!(@value $arg $($value)?)))*
    };
    (@value $arg:ident) => { $arg };
    (@value $arg:ident $value:expr) => { $value };
}

/// Shows the items with a separator between them.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T> + Clone, gap: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let mut items = items.clone().into_iter().enumerate();
        items.try_for_each(|(place, item)| write!(f, "{}{item}", if place > 0 { gap } else { "" }))
    })
}
