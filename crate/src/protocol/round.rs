//! Probing (§3.1): a direct ping, then helpers, then a verdict.

use super::{
    AckVerdict, Decision, Few, Flaw, Kind, NodeId, Outbox, Probe, Rounds, Rules, State, Table,
    Timer, Turn, Update,
};
use thin_vec::ThinVec;

/// A round's helpers.
pub type Helpers = ThinVec<NodeId>;

/// An open round.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    /// Its identity.
    pub probe: Probe,
    /// Whether an ack has counted.
    pub answered: bool,
    /// Whether `helpers` have been asked, or are only named by the script.
    pub asked: bool,
    /// Its helpers.
    pub helpers: Helpers,
    /// The helpers that have sent a nack.
    pub nacked: Few<NodeId>,
    pub(super) automatic: bool,
    /// The target's incarnation when the round began.
    first_incarnation: u32,
}

impl Round {
    pub(super) fn has_asked(&self, helper: NodeId) -> bool {
        self.asked && self.helpers.contains(&helper)
    }
}

impl<T: Table, O: Outbox> Turn<'_, T, O> {
    /// Starts a scripted round. With no helpers named, it takes the first k when it needs them.
    pub fn probe(&mut self, target: NodeId, helpers: Helpers) {
        self.start_round(target, helpers, false);
    }

    #[inline]
    pub(super) fn start_automatic_round(&mut self) {
        if self.rounds == Rounds::Scripted || self.node.round.is_some() {
            return self.out.decide(Decision::NoRoundNeeded);
        }
        let Some(target) = self.pick_target() else {
            self.out.decide(Decision::NoCandidate);
            return self.out.set_timer(self.config.period, Timer::RoundStart);
        };
        self.start_round(target, Helpers::new(), true);
        if self.config.sync_every.is_some_and(|n| self.node.picker.picks.is_multiple_of(n)) {
            self.sync(target);
        }
    }

    #[inline]
    fn start_round(&mut self, target: NodeId, helpers: Helpers, automatic: bool) {
        self.node.rounds_started += 1;
        let probe = Probe { origin: self.id, round: self.node.rounds_started, target };
        self.node.round = Some(Round {
            probe,
            answered: false,
            asked: false,
            helpers,
            nacked: Few::default(),
            automatic,
            first_incarnation: self.table.get(target).map_or(0, |record| record.incarnation),
        });
        self.out.decide(Decision::Probed { probe });
        self.send(Kind::Ping, target, probe);
        self.out.set_timer(self.config.ping_timeout, Timer::PingTimeout(probe.round));
        self.out.set_timer(self.stretched_period(), Timer::RoundEnd(probe.round));
    }

    #[inline(always)]
    pub(super) fn ask_helpers(&mut self, number: u32) {
        let Some(round) = self.node.round.as_ref().filter(|open| open.probe.round == number) else {
            return self.out.decide(Decision::RoundOver { round: number });
        };
        let probe = round.probe;
        if round.answered {
            return self.out.decide(Decision::NoHelpNeeded { probe });
        }
        let helpers = self.pick_helpers(round);
        self.out.decide(Decision::AskedHelpers { probe, count: helpers.len() });
        for &helper in &helpers {
            self.send(Kind::PingReq, helper, probe);
        }
        if let Some(round) = &mut self.node.round {
            (round.helpers, round.asked) = (helpers, true);
        }
    }

    #[inline(always)]
    pub(super) fn answer(&mut self, sender: NodeId, probe: Probe) {
        self.out.decide(Decision::Answered { probe, to: sender });
        self.send(Kind::Ack, sender, probe);
    }

    #[cold]
    pub(super) fn help(&mut self, probe: Probe) {
        self.out.decide(Decision::Helped { probe });
        self.send(Kind::Ping, probe.target, probe);
        self.remember_request(probe);
    }

    #[cold]
    pub(super) fn relay(&mut self, probe: Probe) {
        self.out.decide(Decision::Relayed { probe });
        self.send(Kind::Ack, probe.origin, probe);
        self.settle_requests(probe);
    }

    /// An ack can answer a round, but never clears a Suspect: only a higher incarnation does.
    #[inline(always)]
    pub(super) fn weigh_ack(&mut self, from: NodeId, probe: Probe) {
        let lax = self.flawed(Flaw::AckFromAnyRound);
        let open = self.node.round.as_ref().map(|round| round.probe);
        let verdict = self.node.round.as_mut().map_or(AckVerdict::Late, |round| {
            let expected = from == probe.target || round.has_asked(from);
            let verdict = match round.probe == probe {
                true if round.answered => AckVerdict::Surplus,
                true if expected => AckVerdict::Counts,
                _ if lax && round.probe.target == probe.target => AckVerdict::Mistaken,
                true => AckVerdict::Unasked,
                false => AckVerdict::Stale,
            };
            round.answered |= matches!(verdict, AckVerdict::Counts | AckVerdict::Mistaken);
            verdict
        });
        self.out.decide(Decision::Acked { probe, from, open, verdict });
    }

    #[inline(always)]
    pub(super) fn end_round(&mut self, number: u32) {
        let Some(round) = self.node.round.take_if(|open| open.probe.round == number) else {
            return self.out.decide(Decision::RoundOver { round: number });
        };
        self.out.decide(Decision::RoundEnded { probe: round.probe, answered: round.answered });
        if !round.answered {
            self.accuse(&round);
        }
        self.score_round(&round);
        if self.rounds != Rounds::Scripted {
            self.start_automatic_round();
        }
    }

    #[cold]
    fn accuse(&mut self, round: &Round) {
        let member = round.probe.target;
        let Some(held) = self.table.get(member) else { return };
        let incarnation = match self.config.rules {
            Rules::Memberlist => round.first_incarnation,
            Rules::Swim2002 | Rules::IncarnationFirst => held.incarnation,
        };
        let accuser = self.config.names_accusers().then_some(self.id);
        self.conclude(Update { member, record: State::Suspect.at(incarnation), accuser });
    }
}
