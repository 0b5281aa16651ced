//! What other implementations do instead of the paper, or on top of it, and what a script adds.

pub mod incarnation_first;
pub mod lifeguard;
pub mod memberlist;
pub mod membership;
pub mod refutation;
pub mod scripted;
pub mod sync;
