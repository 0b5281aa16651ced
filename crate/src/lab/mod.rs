//! Experiments on many runs, and their theory.
//!
//! An [`Experiment`] describes its parameters. With refusal for them it becomes a [`Plan`], whose
//! trials run in any batches. Each batch gives a [`Tally`]; merged, they make a [`Report`].
//! The `cluster` experiment can also run live, as a [`Cluster`].

mod caveat;
mod cluster;
mod experiments;
mod parameter;
mod plan;
mod refusal;
mod report;
mod run;
mod sheet;
mod tally;
pub mod theory;
mod timeline;
mod trial;
mod watch;

pub use cluster::Cluster;
pub use experiments::{Description, Experiment};
pub use parameter::{Parameter, Scale, label};
pub use plan::Plan;
pub use refusal::labelled;
pub use report::{Axis, Figure, Pick, Plot, Point, Report, Series, Style, Unusual};
pub use run::{Limit, Run};
pub use tally::Tally;
