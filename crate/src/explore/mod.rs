//! Every order: a search through all the ways in which a run could go on.
//!
//! A [`Position`] is a world under [`Bounds`]: it allows the explorer's choices and no others. A
//! [`Search`] tries them all, cheapest first, and turns each thing that it finds into a [`Route`]
//! of ordinary moves. A [`Challenge`] lets a student make the same choices.
//!
//! Read it in this order: `position`, `monitor`, `script`, `model`, `state`, `search`, `route`.

mod bounds;
mod challenge;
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
mod standing;
mod state;
mod store;
mod visited;

pub use bounds::{Bounds, Limit, Limits};
pub use challenge::{Challenge, Foul, Verdict};
pub use outcome::Outcome;
pub use position::{Action, Choice, Forbidden, Position};
pub use question::{Mode, Question, Subject, Trouble};
pub use report::{Findings, FoundAnswer, FoundRow, FoundRun};
pub use route::Route;
pub use search::{Answer, Finding, Progress, Search};
pub use solver::{Prospect, Solver};
pub use standing::{Attempt, Goal, Hint, Standing};
