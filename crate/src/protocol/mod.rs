//! One SWIM node, with no I/O. Section numbers cite Das, Gupta and Motivala, DSN 2002.
//!
//! A [`Turn`] hands a [`Node`] its clock, its [`Table`] and one input. The node reports packets,
//! timers and [`Decision`]s to an [`Outbox`].
//!
//! Read it in this order: `record`, `rules`, `node`, `round`, `merge`, `suspicion`, `buffer`.

mod buffer;
mod choice;
mod config;
mod decision;
mod few;
mod lifeguard;
pub mod luck;
mod merge;
mod message;
mod node;
mod record;
mod round;
mod rules;
mod suspicion;

pub use buffer::{Buffer, Entry};
pub use config::{Config, Flaw, Flaws, Refutation, Rounds};
pub use decision::{AckVerdict, Decision, Expiry, Source, Unanswerable};
pub use few::Few;
pub use message::{Kind, Message, Probe, Timer, TimerKind, Updates};
pub use node::{Node, Outbox, Table, Turn};
pub use record::{NodeId, Record, State, Tick, Update, is_candidate};
pub use round::{Helpers, Round};
pub use rules::{Reason, Rules};
pub use suspicion::Suspicion;
