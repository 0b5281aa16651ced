//! A run in words: the keys of its setup, its moves, and claims about it.

pub mod claim;
mod notation;
mod sentence;
mod settings;
mod value;
mod words;

pub use claim::Claim;
pub use notation::read_move;
pub use settings::{Settings, setup_key, setup_keys, setup_label, spell_setup};
pub use value::{Given, Notation};
