//! The rules of the paper, one function each: `probing` (§3.1), then `suspicion` (§4.2), then
//! `dissemination` (§4.1).
//!
//! A rule is given one node and one input. It reports each choice with `node.decide`, which is
//! where a lesson's Why lines come from. Where one rule leads to another, it calls that through
//! `node`, as in `node.on_update(…)`. With the paper's rulebook, the function of the same name in
//! this folder then runs, or for `next_incarnation` one that gives the same result. Every packet and
//! timer enters through `overrides.rs`, which merges a packet's updates before it calls a rule.

mod dissemination;
mod probing;
mod suspicion;

pub use dissemination::*;
pub use probing::*;
pub use suspicion::*;
