//! Every order: a search through all the ways in which a run could go on.
//!
//! A [`Position`] is a world under [`Bounds`]: it allows the explorer's choices and no others. A
//! [`Search`] tries them all, cheapest first, and turns each thing that it finds into a [`Route`]
//! of ordinary moves.
//!
//! Read it in this order: `position`, `monitor`, `model`, `state`, `search`, `route`.

mod bounds;
mod model;
mod monitor;
mod outcome;
mod position;
mod question;
mod route;
mod search;
mod state;
mod store;
mod visited;

pub use bounds::{Bounds, Limit, Limits};
pub use outcome::Outcome;
pub use position::{Action, Choice, Forbidden, Position};
pub use question::{Claim, Question, Trouble};
pub use route::Route;
pub use search::{Answer, Finding, Progress, Search};
