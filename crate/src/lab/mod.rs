//! Experiments on many runs, and their theory.
//!
//! An [`Experiment`] describes its parameters. With values for them it becomes a [`Plan`], whose
//! trials run in any batches. Each batch gives a [`Tally`]; merged, they make a [`Report`].
//! The `cluster` experiment can also run live, as a [`Cluster`].

mod calendar;
mod cluster;
mod experiments;
mod history;
mod packed;
mod parameter;
mod plan;
mod premise;
mod report;
mod ring;
mod run;
mod sheet;
mod tally;
pub mod theory;
mod timers;
mod trial;
mod values;
mod watch;

pub use calendar::Calendar;
pub use cluster::Cluster;
pub use experiments::{Description, Experiment};
pub use packed::PackedTables;
pub use parameter::{Parameter, Scale};
pub use plan::Plan;
pub use report::{Axis, Figure, Pick, Plot, Point, Report, Series, Style, Unusual};
pub use run::{Limit, Run};
pub use tally::Tally;
pub use values::labelled;
