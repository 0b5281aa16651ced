//! Lifeguard, as memberlist has it: confirmations, local health, nacks and the buddy system.

use crate::detectors::swim::{Decision, Message, NodeContext, Round, Rule, SwimEnv, Timer};
use crate::model::State::Suspect;
use crate::model::{NodeId, Probe, Record, Tick, Update, Updates};

/// ln(C + 1) / ln 3 for 0, 1 and 2 confirmations, written out because `ln` differs between platforms.
const PROGRESS: [f64; 3] = [0.0, 0.630_929_753_571_457_4, 1.0];
/// An unconfirmed suspicion lasts this many times Δ.
const MAX_TIMEOUT_FACTOR: Tick = 6;
/// Under this many members, there are too few others to confirm anything.
const MIN_SIZE: u32 = 4;
const WORST_HEALTH: u8 = 7;

/// Overrides Δ: a suspicion lasts 6Δ at first, and falls to Δ as other nodes confirm it.
pub fn suspicion_timeout(node: &NodeContext<impl SwimEnv>, confirmations: usize) -> Tick {
    let min = node.config.suspicion_timeout;
    let max = if node.env.size() < MIN_SIZE { min } else { MAX_TIMEOUT_FACTOR * min };
    (max as f64 - (max - min) as f64 * PROGRESS[confirmations]) as Tick
}

/// Overrides the merge of a Suspect that is held already: a further accuser brings the deadline
/// forward, and its update is spread again.
pub fn count_confirmation(
    node: &mut NodeContext<impl SwimEnv>,
    held: Record,
    heard: Update,
) -> bool {
    let Update { member, record, accuser: Some(accuser) } = heard else { return false };
    let again =
        (held.state, record.state) == (Suspect, Suspect) && record.incarnation >= held.incarnation;
    if !again || node.env.size() < MIN_SIZE {
        return false;
    }
    let Some(&(mut suspicion)) = node.state.suspicion(member) else { return false };
    let count = suspicion.confirmations();
    let known = suspicion.accuser == Some(accuser) || suspicion.confirmers.contains(&Some(accuser));
    if known || count == suspicion.confirmers.len() {
        return false;
    }
    suspicion.confirmers[count] = Some(accuser);
    suspicion.deadline -= suspicion_timeout(node, count) - suspicion_timeout(node, count + 1);
    node.state.suspicion_mut(member).into_iter().for_each(|old| *old = suspicion);

    let deadline = suspicion.deadline;
    node.decide(
        Rule::LifeguardConfirmations,
        Decision::SuspicionConfirmed { member, accuser, deadline },
    );
    node.set_timer(
        (deadline - node.env.clock()).max(0),
        Timer::Suspicion(member, held.incarnation),
    );
    node.state.buffer.put(heard);
    true
}

/// Overrides T: a node that doubts its own health probes more slowly.
pub fn round_length(node: &NodeContext<impl SwimEnv>) -> Tick {
    node.env.period() * (Tick::from(node.state.health) + 1)
}

/// After a round: silence from the helpers, as well as from the target, suggests a local fault.
pub fn score_round(node: &mut NodeContext<impl SwimEnv>, round: &Round) {
    let change = match round {
        Round { answered: true, .. } => -1,
        Round { asked: true, helpers, nacked, .. } if !helpers.is_empty() => {
            (helpers.len() - nacked.len()).min(WORST_HEALTH.into()) as i8
        }
        _ => 1,
    };
    adjust_health(node, change);
}

/// The local health score stays between 0 and 7.
pub fn adjust_health(node: &mut NodeContext<impl SwimEnv>, change: i8) {
    let from = node.state.health;
    let to = from.saturating_add_signed(change).min(WORST_HEALTH);
    if to != from {
        node.state.health = to;
        node.decide(Rule::LifeguardHealth, Decision::HealthChanged { from, to });
    }
}

/// After a ping-req: the helper gives the target d ticks to answer.
pub fn after_ping_req(node: &mut NodeContext<impl SwimEnv>, probe: Probe) {
    node.state.requests.push((probe, false));
    node.set_timer(node.config.ping_timeout, Timer::NackTimeout(probe));
}

/// After relaying an ack: the helper notes that the target has answered.
pub fn after_relay(node: &mut NodeContext<impl SwimEnv>, probe: Probe) {
    for (request, answered) in node.state.requests.iter_mut() {
        *answered |= *request == probe;
    }
}

/// A helper that has no ack by then sends a nack, to show that it, at least, can be reached.
pub fn on_nack_timeout(node: &mut NodeContext<impl SwimEnv>, probe: Probe) {
    let request = node.state.requests.take(|(request, _)| *request == probe);
    let sent = request.is_some_and(|(_, answered)| !answered);
    node.decide(Rule::LifeguardSendNack, Decision::NackDue { probe, sent });
    if sent {
        node.piggyback(probe.origin, Message::Nack(probe));
    }
}

/// A nack counts once, if it comes from a helper of the open round.
pub fn on_nack(node: &mut NodeContext<impl SwimEnv>, from: NodeId, probe: Probe) {
    let counts = node.state.round.as_ref().is_some_and(|round| {
        round.probe == probe && round.has_asked(from) && !round.nacked.contains(&from)
    });
    node.decide(Rule::LifeguardCountNack, Decision::Nacked { probe, from, counts });
    if counts {
        node.update_round(|round| round.nacked.push(from));
    }
}

/// The buddy system: a ping to a suspect carries that Suspect, whether or not it has budget left.
pub fn warn_suspect(
    node: &mut NodeContext<impl SwimEnv>,
    target: NodeId,
    mut updates: Updates,
) -> Updates {
    if let Some(update) = node.row_as_update(target)
        && update.record.state == Suspect
        && !updates.iter().any(|carried| carried.member == target)
    {
        node.decide(Rule::LifeguardBuddy, Decision::WarnedSuspect { update });
        updates.push(update);
    }
    updates
}
