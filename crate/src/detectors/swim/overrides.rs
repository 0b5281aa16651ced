//! Which function runs for each rule: the paper's, unless the setup has a variant or a flaw that
//! overrides it. An override that returns a `bool` takes only some cases, and says whether it did.
//!
//! The inlining marks are here, so that the rules need none.

use super::flaws::tombstone_leaves_with_budget;
use super::flaws::{ack_from_any_round, alive_wins_ties, refutes_every_copy};
use super::flaws::{status_before_incarnation, suspect_resets_deadline, timer_skips_check};
use super::variants::sync;
use super::variants::{incarnation_first, lifeguard, memberlist, membership, refutation, scripted};
use super::{
    Envelope, Flaw, Helpers, Message, NodeContext, Refutation, Round, Rule, Rulebook, Source,
};
use super::{SwimEnv, Timer, paper};
use crate::model::{NodeId, Probe, Record, State, Tick, Update, Updates};

/// The inputs.
impl<E: SwimEnv> NodeContext<'_, E> {
    /// A packet's updates are merged first, even those on a stale ack.
    #[inline(always)]
    pub(super) fn on_packet(
        &mut self,
        from: NodeId,
        Envelope { message, incarnation }: Envelope,
        updates: &[Update],
    ) {
        if !updates.is_empty() {
            self.merge_all(from, message == Message::Sync, updates);
        }
        if !self.env.began_complete() || self.config.forget_after.is_some() {
            self.meet_sender(from, message, incarnation);
        }
        match message {
            Message::Ping(probe) => paper::on_ping(self, from, probe),
            Message::PingReq(probe) => self.on_ping_req(probe),
            Message::Ack(probe) if probe.origin == self.id() => self.on_ack(from, probe),
            Message::Ack(probe) => self.relay_ack(probe),
            Message::Nack(probe) => self.rarely(|node| lifeguard::on_nack(node, from, probe)),
            Message::Join => self.rarely(|node| membership::on_join_request(node, from)),
            Message::Sync | Message::Refute | Message::Leave => {}
        }
    }

    #[inline(never)]
    fn merge_all(&mut self, from: NodeId, synced: bool, updates: &[Update]) {
        match synced {
            true if membership::awaits(self, from) => {
                self.rarely(|node| membership::on_welcome(node, from, updates))
            }
            true => updates.iter().for_each(|&update| self.on_synced(update)),
            false => updates.iter().for_each(|&update| paper::on_piggybacked(self, update)),
        }
    }

    pub(super) fn on_synced(&mut self, mut update: Update) {
        if self.config.rules == Rulebook::Memberlist {
            update = memberlist::downgrade_confirm(self, update);
        }
        paper::on_piggybacked(self, update);
    }

    #[inline(never)]
    fn meet_sender(&mut self, sender: NodeId, message: Message, incarnation: u32) {
        let probing = matches!(message, Message::Ping(_) | Message::PingReq(_) | Message::Ack(_));
        if probing
            && self.record(sender).is_none()
            && !tombstone_leaves_with_budget::has_deleted(self, sender)
        {
            membership::add_sender(self, sender, incarnation);
        }
    }

    #[inline(always)]
    pub(super) fn on_timer(&mut self, timer: Timer) {
        match timer {
            Timer::RoundStart => self.rarely(paper::on_round_start),
            Timer::PingTimeout(round) => paper::on_ping_timeout(self, round),
            Timer::RoundEnd(round) => paper::on_round_end(self, round),
            Timer::Suspicion(member, incarnation) => self.on_suspicion_timeout(member, incarnation),
            Timer::JoinTimeout => self.rarely(|node| membership::ask_to_join(node, true)),
            Timer::Forget(member, record) => {
                self.rarely(|node| membership::on_forget_timer(node, member, record))
            }
            Timer::NackTimeout(probe) => {
                self.rarely(|node| lifeguard::on_nack_timeout(node, probe))
            }
        }
    }

    /// Keeps a rule that seldom runs out of the lab's inner loop.
    #[cold]
    #[inline(never)]
    fn rarely<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        rule(self)
    }
}

/// Probing.
impl<E: SwimEnv> NodeContext<'_, E> {
    #[inline(always)]
    pub(super) fn start_round(&mut self, target: NodeId) {
        paper::start_round(self, target);
        if let Some(every) = self.config.sync_every {
            self.rarely(|node| sync::after_ping(node, target, every));
        }
    }

    #[inline(always)]
    pub(super) fn round_length(&self) -> Tick {
        if self.config.uses_lifeguard() { lifeguard::round_length(self) } else { self.env.period() }
    }

    #[cold]
    pub(super) fn choose_helpers(&self, round: &Round) -> Helpers {
        match round.scripted {
            true => scripted::choose_helpers(self, round),
            false => paper::choose_helpers(self, round.probe),
        }
    }

    pub(super) fn may_help(&self, probe: Probe, member: NodeId) -> bool {
        match self.config.rules {
            Rulebook::Memberlist => memberlist::may_help(self, probe, member),
            _ => paper::may_help(self, probe, member),
        }
    }

    #[cold]
    fn on_ping_req(&mut self, probe: Probe) {
        paper::on_ping_req(self, probe);
        if self.config.uses_lifeguard() {
            lifeguard::after_ping_req(self, probe);
        }
    }

    #[cold]
    fn relay_ack(&mut self, probe: Probe) {
        paper::relay_ack(self, probe);
        if self.config.uses_lifeguard() {
            lifeguard::after_relay(self, probe);
        }
    }

    #[inline(always)]
    fn on_ack(&mut self, from: NodeId, probe: Probe) {
        let overridden = self.has(Flaw::AckFromAnyRound)
            && self.rarely(|node| ack_from_any_round::on_ack(node, from, probe));
        if !overridden {
            paper::on_ack(self, from, probe);
        }
    }

    #[inline(always)]
    pub(super) fn judge_target(&mut self, round: &Round) {
        match self.config.rules {
            Rulebook::Memberlist => memberlist::judge_target(self, round),
            _ => paper::judge_target(self, round),
        }
        if self.config.uses_lifeguard() {
            lifeguard::score_round(self, round);
        }
    }
}

/// Suspicion.
impl<E: SwimEnv> NodeContext<'_, E> {
    #[inline(always)]
    pub(super) fn on_update(&mut self, heard: Update, source: Source) {
        let Some(held) = self.record(heard.member) else {
            return self.rarely(|node| {
                match tombstone_leaves_with_budget::has_deleted(node, heard.member) {
                    true => tombstone_leaves_with_budget::on_update(node, heard, source),
                    false => membership::on_update_about_stranger(node, heard, source),
                }
            });
        };
        let overridden = (self.config.uses_lifeguard()
            && lifeguard::count_confirmation(self, held, heard))
            || (!self.config.flaws.is_empty() && self.on_update_with_flaws(held, heard, source));
        match self.config.rules {
            _ if overridden => {}
            Rulebook::Swim2002
                if held.state == State::Left || heard.record.state == State::Left =>
            {
                self.rarely(|node| membership::on_update(node, held, heard, source));
            }
            Rulebook::Swim2002 => paper::on_update(self, held, heard, source),
            Rulebook::IncarnationFirst => incarnation_first::on_update(self, held, heard, source),
            Rulebook::Memberlist => memberlist::on_update(self, held, heard, source),
        }
    }

    #[cold]
    fn on_update_with_flaws(&mut self, held: Record, heard: Update, source: Source) -> bool {
        let received = source == Source::Received;
        (self.has(Flaw::SuspectResetsDeadline)
            && suspect_resets_deadline::on_update(self, held, heard))
            || (received
                && self.has(Flaw::StatusBeforeIncarnation)
                && status_before_incarnation::on_update(self, held, heard))
            || (received
                && self.has(Flaw::AliveWinsTies)
                && alive_wins_ties::on_update(self, held, heard))
    }

    pub(super) fn adopt(&mut self, update: Update) {
        paper::adopt(self, update);
        let Update { member, record, .. } = update;
        if member == self.id() {
            self.state.incarnation = record.incarnation;
        } else if let Some(wait) = self.config.forget_after.filter(|_| record.state.is_removed()) {
            self.set_timer(wait, Timer::Forget(member, record));
        }
    }

    /// How long a suspicion lasts, when it starts.
    pub(super) fn suspicion_timeout(&self) -> Tick {
        self.suspicion_timeout_with(0)
    }

    /// The same, counted from its start, once it has so many further accusers.
    pub(super) fn suspicion_timeout_with(&self, accusers: usize) -> Tick {
        match self.config.uses_lifeguard() {
            true => lifeguard::suspicion_timeout(self, accusers),
            false => self.config.suspicion_timeout,
        }
    }

    #[cold]
    fn on_suspicion_timeout(&mut self, member: NodeId, incarnation: u32) {
        let overridden = self.has(Flaw::TimerSkipsCheck)
            && timer_skips_check::on_suspicion_timeout(self, member, incarnation);
        if !overridden {
            paper::on_suspicion_timeout(self, member, incarnation);
        }
    }

    #[inline(never)]
    pub(super) fn on_update_about_itself(&mut self, update: Update) {
        let overridden = self.has(Flaw::RefutesEveryCopy)
            && refutes_every_copy::on_update_about_itself(self, update);
        match self.config.rules {
            _ if overridden => {}
            Rulebook::Swim2002
                if [self.own_record().state, update.record.state].contains(&State::Left) =>
            {
                membership::on_update_about_itself(self, update);
            }
            Rulebook::Swim2002 => paper::on_update_about_itself(self, update),
            Rulebook::IncarnationFirst => incarnation_first::on_update_about_itself(self, update),
            Rulebook::Memberlist => memberlist::on_update_about_itself(self, update),
        }
    }

    /// `rule` is the one that decided to refute.
    pub(super) fn refute(&mut self, rule: Rule, accusation: Update) {
        if self.config.refutation_interval > 0 && refutation::hold_back(self, accusation) {
            return;
        }
        paper::refute(self, rule, accusation);
        if self.config.uses_lifeguard() {
            lifeguard::adjust_health(self, 1);
        }
        if self.config.tell_accuser {
            refutation::tell_accuser(self, accusation);
        }
    }

    pub(super) fn next_incarnation(&self, own: Record, heard: Record) -> u32 {
        match self.config.refutation {
            Refutation::Jump => refutation::jump(own, heard),
            Refutation::Increment => paper::next_incarnation(own),
        }
    }
}

/// Dissemination.
impl<E: SwimEnv> NodeContext<'_, E> {
    /// An empty buffer is by far the commonest case, so for speed it skips the paper's rule.
    #[inline(always)]
    pub(super) fn piggyback(&mut self, to: NodeId, message: Message) {
        if self.state.buffer.entries().is_empty() {
            self.send(to, message, Updates::new());
        } else {
            self.rarely(|node| paper::piggyback(node, to, message));
        }
    }

    #[inline(always)]
    pub(super) fn send(&mut self, to: NodeId, message: Message, mut updates: Updates) {
        if self.config.uses_lifeguard() && matches!(message, Message::Ping(_)) {
            updates = self.rarely(|node| lifeguard::warn_suspect(node, to, updates));
        }
        self.env.send(to, Envelope { message, incarnation: self.state.incarnation }, updates);
    }

    #[cold]
    pub(super) fn retire(&mut self, update: Update) {
        paper::retire(self, update);
        if self.has(Flaw::TombstoneLeavesWithBudget) {
            tombstone_leaves_with_budget::after_retire(self, update);
        }
    }
}
