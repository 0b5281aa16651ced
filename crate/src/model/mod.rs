//! The vocabulary that every failure detector shares, and the [`Detector`] trait that each implements.
//!
//! A node does no I/O. It is handed one input at a time, reads its clock and its table from an
//! [`Env`], and reports its packets, timers and decisions there.

mod belief;
mod command;
mod decision;
mod detector;
mod ids;
mod names;
mod node;
mod packet;
pub mod rng;
pub mod settings;
mod shuffle;
mod timer;
mod tiny_list;

pub use belief::{Record, State, Update, Updates, is_candidate};
pub use command::{Command, Rejection, Rounds};
pub use decision::{Decision, Effect, Weight};
pub use detector::{About, Detector, Env, Invalid, Local, MergeRule};
pub use ids::{NodeId, Tick};
pub use names::NodeNames;
pub use node::{Deadline, Node, OpenProbe, Outgoing};
pub use packet::{Cargo, PacketKind, Payload, Probe};
pub use shuffle::shuffled;
pub use timer::{Timer, TimerKind, TimerRole, TimerSubject};
pub use tiny_list::{TinyList, list_bytes};
