//! Suspicion (§4.2): each observer gives a Suspect a deadline on its own clock.

use super::State::{Confirmed, Suspect};
use super::lifeguard::{CONFIRMATIONS, suspicion_wait};
use super::{Decision, Expiry, Flaw, NodeId, Outbox, Table, Tick, Timer, Turn, Update};

/// What a node keeps beside a Suspect record. None of it travels but the accuser's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Suspicion {
    /// The suspect.
    pub member: NodeId,
    /// When it becomes a Confirm, on this node's clock.
    pub deadline: Tick,
    /// The first accuser that this node heard of.
    pub accuser: Option<NodeId>,
    /// The further accusers that Lifeguard has counted.
    pub(super) seconders: [Option<NodeId>; CONFIRMATIONS],
}

impl Suspicion {
    /// How many further accusers have brought the deadline forward.
    pub fn confirmations(&self) -> usize {
        self.seconders.iter().flatten().count()
    }
}

impl<T: Table, O: Outbox> Turn<'_, T, O> {
    pub(super) fn suspect(&mut self, update: Update) {
        let Update { member, record, accuser } = update;
        let wait = suspicion_wait(self.config, 0);
        let deadline = self.clock + wait;
        let seconders = [None; CONFIRMATIONS];
        self.node.suspicions.push(Suspicion { member, deadline, accuser, seconders });
        self.out.decide(Decision::DeadlineSet { member, deadline, wait });
        self.out.set_timer(wait, Timer::Suspicion(member, record.incarnation));
    }

    /// The flaw `suspect-resets-deadline`.
    pub(super) fn reset_deadline(&mut self, repeat: Update) {
        let member = repeat.member;
        let Some(held) = self.node.suspicions.iter_mut().find(|s| s.member == member) else {
            return;
        };
        let wait = suspicion_wait(self.config, held.confirmations());
        held.deadline = self.clock + wait;
        self.out.decide(Decision::DeadlineReset { member, deadline: held.deadline });
        self.out.set_timer(wait, Timer::Suspicion(member, repeat.record.incarnation));
    }

    /// Confirms only if the record is still that Suspect, and its deadline has come.
    #[cold]
    pub(super) fn expire(&mut self, member: NodeId, incarnation: u32) {
        let held = self.table.get(member);
        let due = || self.node.suspicion(member).is_some_and(|s| s.deadline <= self.clock);
        let expiry = match held {
            None => Expiry::Deleted,
            Some(held) if held == Suspect.at(incarnation) && due() => Expiry::Confirms,
            Some(held) if held.state != Confirmed && self.flawed(Flaw::TimerSkipsCheck) => {
                Expiry::Unchecked
            }
            Some(held) if held == Suspect.at(incarnation) => Expiry::Postponed,
            Some(_) => Expiry::Replaced,
        };
        self.out.decide(Decision::Expired { member, incarnation, held, expiry });
        if let Some(held) = held.filter(|_| expiry.confirms()) {
            self.adopt(Update::new(member, Confirmed.at(held.incarnation)));
        }
    }
}
