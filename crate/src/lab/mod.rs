//! Experiments on many runs, and their theory.
//!
//! An [`Experiment`] describes its parameters. With values for them it becomes a [`Plan`], whose
//! trials run in any batches. Each batch gives [`Measurements`]; merged, they make a [`Report`].
//! The `cluster` experiment can also run live, as a [`Cluster`].

mod belief_history;
mod caveat;
mod cluster;
mod experiments;
mod measurements;
mod observer;
mod parameter;
mod pixels;
mod plan;
mod refusal;
mod report;
mod report_builder;
mod simulation;
pub mod theory;
mod trial;

pub use cluster::Cluster;
pub use experiments::{Description, Experiment};
pub use measurements::Measurements;
pub use parameter::{Parameter, Scale, label};
pub use plan::Plan;
pub use refusal::labelled;
pub use report::{
    Axis, Figure, FirstTargets, Plot, PlotPoint, Report, Series, Style, UnusualTrial,
};
pub use simulation::{Simulation, StopReason};
