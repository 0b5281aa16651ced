//! Mistakes to switch on. Each breaks one rule, to show what that rule is for.

pub mod ack_from_any_round;
pub mod alive_wins_ties;
pub mod refutes_every_copy;
pub mod status_before_incarnation;
pub mod suspect_resets_deadline;
pub mod timer_skips_check;
pub mod tombstone_leaves_with_budget;
