//! A queue and tables for clusters of up to a million nodes. They run events in the same order as a
//! lesson's, but no move can reach into them.

mod queue;
mod ring;
mod tables;
mod timers;

pub use queue::CalendarQueue;
pub use tables::{PackedTables, SPILLED};
