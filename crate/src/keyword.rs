//! Enums that users spell as words.

use std::marker::PhantomData;

/// An enum whose values have one spelling in files, on the command line and in JSON.
pub trait Keyword: Copy + 'static {
    /// Every value, in the order declared.
    const ALL: &'static [Self];

    /// Their spellings.
    const WORDS: &'static [&'static str];

    /// The value's spelling.
    fn word(self) -> &'static str;

    /// The value's place in [`Self::ALL`].
    fn index(self) -> usize;

    /// Every spelling.
    fn words() -> impl Iterator<Item = &'static str> + Clone {
        Self::WORDS.iter().copied()
    }

    /// The value with exactly this spelling.
    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.word() == word)
    }
}

/// Some values of a [`Keyword`] enum that has at most 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeywordSet<K>(u32, PhantomData<K>);

impl<K: Keyword> KeywordSet<K> {
    /// Whether it has this value.
    #[inline(always)]
    pub fn contains(self, value: K) -> bool {
        self.0 & (1 << value.index()) != 0
    }

    /// Whether it has none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its values, in the order declared.
    pub fn iter(self) -> impl Iterator<Item = K> {
        K::ALL.iter().copied().filter(move |&value| self.contains(value))
    }
}

impl<K> Default for KeywordSet<K> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<K: Keyword> FromIterator<K> for KeywordSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(values: I) -> Self {
        Self(values.into_iter().fold(0, |set, value| set | (1 << value.index())), PhantomData)
    }
}

/// Declares a [`Keyword`] enum, each variant with its spelling.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $crate::keyword::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [&'static str] = &[$($word),+];

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }
    };
}
pub(crate) use keywords;
