//! Lifeguard, as memberlist has it: confirmations, local health, nacks and the buddy rule.
//! Everything here does nothing unless the setup uses it.

use super::{
    Config, Decision, Kind, NodeId, Outbox, Probe, Round, State, Table, Tick, Timer, Turn, Update,
    Updates,
};

/// K: the further accusers that bring a deadline all the way in.
pub(super) const CONFIRMATIONS: usize = 2;
/// ln(C + 1) / ln(K + 1) for each C, written out because `ln` differs between platforms.
const PROGRESS: [f64; CONFIRMATIONS + 1] = [0.0, 0.630_929_753_571_457_4, 1.0];
/// An unconfirmed suspicion waits this many times Δ.
const PATIENCE: Tick = 6;
const WORST_HEALTH: u8 = 7;

/// A `ping-req` that a helper is waiting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Request {
    probe: Probe,
    answered: bool,
}

/// Under four members there are too few others to confirm anything.
fn wants_confirmations(config: &Config) -> bool {
    config.uses_lifeguard() && config.size >= 4
}

/// How long a suspicion lasts from its start: Δ, or with Lifeguard from 6Δ down to Δ.
pub(super) fn suspicion_wait(config: &Config, confirmations: usize) -> Tick {
    let min = config.suspicion_timeout;
    if !wants_confirmations(config) {
        return min;
    }
    let max = PATIENCE * min;
    (max as f64 - (max - min) as f64 * PROGRESS[confirmations]) as Tick
}

impl<T: Table, O: Outbox> Turn<'_, T, O> {
    /// Counts a further accuser of a member already suspected. False if it adds nothing.
    pub(super) fn corroborate(&mut self, heard: Update) -> bool {
        if !wants_confirmations(self.config) {
            return false;
        }
        let Update { member, accuser: Some(accuser), .. } = heard else { return false };
        let held = self.node.suspicions.iter_mut().find(|held| held.member == member);
        let (Some(held), Some(record)) = (held, self.table.get(member)) else { return false };
        let count = held.confirmations();
        let known = held.accuser == Some(accuser) || held.seconders.contains(&Some(accuser));
        if known || count == CONFIRMATIONS {
            return false;
        }
        held.seconders[count] = Some(accuser);
        held.deadline -=
            suspicion_wait(self.config, count) - suspicion_wait(self.config, count + 1);
        self.out.decide(Decision::Corroborated { member, accuser, deadline: held.deadline });
        let wait = (held.deadline - self.clock).max(0);
        self.out.set_timer(wait, Timer::Suspicion(member, record.incarnation));
        self.node.buffer.put(heard);
        true
    }

    /// A node that doubts its own health probes more slowly.
    pub(super) fn stretched_period(&self) -> Tick {
        self.config.period * (Tick::from(self.node.health) + 1)
    }

    /// Silence from the helpers as well as the target suggests that the fault is here.
    #[inline(always)]
    pub(super) fn score_round(&mut self, round: &Round) {
        self.adjust_health(match round {
            Round { answered: true, .. } => -1,
            Round { asked: true, helpers, nacked, .. } if !helpers.is_empty() => {
                (helpers.len() - nacked.len()).min(WORST_HEALTH.into()) as i8
            }
            _ => 1,
        });
    }

    #[inline]
    pub(super) fn adjust_health(&mut self, change: i8) {
        let from = self.node.health;
        if self.config.uses_lifeguard()
            && let to = from.saturating_add_signed(change).min(WORST_HEALTH)
            && to != from
        {
            self.node.health = to;
            self.out.decide(Decision::HealthChanged { from, to });
        }
    }

    pub(super) fn remember_request(&mut self, probe: Probe) {
        if self.config.uses_lifeguard() {
            self.node.requests.push(Request { probe, answered: false });
            self.out.set_timer(self.config.ping_timeout, Timer::NackTimeout(probe));
        }
    }

    pub(super) fn settle_requests(&mut self, probe: Probe) {
        for request in self.node.requests.iter_mut() {
            request.answered |= request.probe == probe;
        }
    }

    #[cold]
    pub(super) fn give_up_request(&mut self, probe: Probe) {
        let request = self.node.requests.take(|request| request.probe == probe);
        let sent = request.is_some_and(|request| !request.answered);
        self.out.decide(Decision::NackDue { probe, sent });
        if sent {
            self.send(Kind::Nack, probe.origin, probe);
        }
    }

    #[cold]
    pub(super) fn weigh_nack(&mut self, from: NodeId, probe: Probe) {
        let round = self.node.round.as_mut().filter(|round| {
            round.probe == probe && round.has_asked(from) && !round.nacked.contains(&from)
        });
        self.out.decide(Decision::Nacked { probe, from, counts: round.is_some() });
        if let Some(round) = round {
            round.nacked.push(from);
        }
    }

    /// The buddy rule: a ping to a suspect carries that Suspect, budget or no budget.
    #[inline(always)]
    pub(super) fn warn_suspect(&mut self, target: NodeId, updates: &mut Updates) {
        if self.config.uses_lifeguard()
            && let Some(update) = self.row_as_update(target)
            && update.record.state == State::Suspect
            && !updates.iter().any(|carried| carried.member == target)
        {
            self.out.decide(Decision::Warned { update });
            updates.push(update);
        }
    }
}
