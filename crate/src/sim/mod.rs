//! Nodes on a network, with a clock.
//!
//! A [`World`] runs events in order and reports each to an [`Observer`]. It is generic over its
//! [`Queue`] and its [`Tables`], so that large runs can pack them differently. With the default
//! storage, a [`Move`] can reorder or change anything in it.

mod agenda;
mod event;
mod isolate;
mod ledger;
mod moves;
mod network;
mod play;
mod setup;
mod tables;
mod world;

pub use agenda::{Agenda, Slot};
pub use event::{Alarm, Event, Loss, Note, Observer, Packet, Queue, Watcher};
pub(crate) use isolate::Conditions;
pub use ledger::{Costs, Ledger};
pub use moves::{EventRef, Link, Move, PacketRef, Place, TimerRef};
pub use network::Network;
pub use play::Illegal;
pub use setup::Setup;
pub use tables::{DenseTables, Tables};
pub use world::{Host, Status, World};
