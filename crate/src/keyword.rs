//! Enums that users spell as words.

/// An enum whose values have one spelling in files, on the command line and in JSON.
pub trait Keyword: Copy + 'static {
    /// Every value, in the order declared.
    const ALL: &'static [Self];

    /// The value's spelling.
    fn word(self) -> &'static str;

    /// Every spelling.
    fn words() -> impl Iterator<Item = &'static str> + Clone {
        Self::ALL.iter().map(|value| value.word())
    }

    /// The value with exactly this spelling.
    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.word() == word)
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

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }
    };
}
pub(crate) use keywords;
