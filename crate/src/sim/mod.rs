//! Nodes of any detector on a network, with a clock.
//!
//! A [`World`] runs events in order and reports each to an [`Observer`]. It is generic over its
//! [`Queue`] and its [`Tables`], so that large runs can use the [`fast`] ones. With the default
//! storage, a [`Move`] can reorder or change anything in it.

mod cuts;
mod env;
mod event;
pub mod fast;
mod isolate;
mod ledger;
mod moves;
mod network;
mod play;
mod queue;
mod setup;
mod tables;
mod world;

pub use cuts::Cuts;
pub use event::{DynObserver, Event, Loss, Message, NodeTimer, Observer, Packet, Queue};
pub use event::{TraceEvent, Traced};
pub(crate) use isolate::Conditions;
pub use ledger::{Costs, Ledger};
pub use moves::{EventRef, Link, Move, PacketRef, Place, TimerRef};
pub use network::Network;
pub use play::Illegal;
pub use queue::{EditableQueue, Slot};
pub use setup::Setup;
pub use tables::{DenseTables, Tables};
pub use world::{Host, Status, World};
