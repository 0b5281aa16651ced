//! No suspicion can spread.

use crate::detectors::swim::variants::incarnation_first::precedence;
use crate::detectors::swim::{NodeContext, Reason, Rule, Source, SwimEnv, paper};
use crate::model::{Record, Update};

/// Overrides `on_update` for a received update: at one incarnation, the milder state wins.
pub fn on_update(node: &mut NodeContext<impl SwimEnv>, held: Record, heard: Update) -> bool {
    let reason = match precedence(held, heard.record) {
        Reason::Milder => Reason::MilderWins,
        Reason::Graver => Reason::GraverLoses,
        _ => return false,
    };
    paper::merge(node, Rule::AliveWinsTies, Some(held), heard, Source::Received, reason);
    true
}
