//! The explorer: a bounded, explicit-state model checker for the ways in which a run could go on.
//!
//! A [`Position`] is a world under [`Bounds`], which say what the network may do. A [`Search`]
//! tries every interleaving, cheapest first. It turns each outcome, witness or counterexample into
//! a short [`Route`] of ordinary moves. A [`Challenge`] lets a student make the same choices.
//!
//! Read it in this order: `action`, `position`, `monitor`, `script`, `model`, `state`, `search`,
//! `route`.

mod action;
mod bounds;
mod challenge;
mod forgotten;
mod intern;
mod model;
mod monitor;
mod outcome;
mod position;
mod question;
mod report;
mod route;
mod script;
mod search;
mod solver;
mod state;
mod status;
mod varint;
mod visited;

pub use action::Action;
pub use bounds::{Bounds, Limits, SearchLimit};
pub use challenge::{AttemptResult, Challenge, ForbiddenMove};
pub use outcome::RunOutcome;
pub use position::{Forbidden, LegalMove, Position};
pub use question::{Mode, SearchQuestion, Subject, Trouble};
pub use report::{Findings, FoundAnswer, FoundRow, FoundRun};
pub use route::Route;
pub use search::{Search, SearchAnswer, SearchProgress, Witness};
pub use solver::{Solvability, Solver};
pub use status::{Attempt, ChallengeStatus, Goal, Hint};
