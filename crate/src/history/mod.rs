//! A run's past. A [`Run`] is a setup and its moves, with checkpoints from which any moment is a
//! short replay away. A [`Trace`] is one stretch of it as data, for a view to read.

mod difference;
mod frame;
mod run;
pub mod snapshot;
mod trace;
mod usage;
pub mod why;

pub use difference::{Comparison, Difference};
pub use frame::Frame;
pub use run::{Refusal, Replayed, Run};
pub use snapshot::Snapshot;
pub use trace::{Explained, Trace, TraceEntry, TraceItem, Upcoming};
pub use usage::Usage;
