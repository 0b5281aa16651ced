//! Merging (§4.2): what a node does with an update about another member, or about itself.

use super::State::{Alive, Confirmed, Suspect};
use super::{
    Decision, Flaw, Kind, Message, Outbox, Reason, Record, Refutation, Rules, Source, Table, Turn,
    Unanswerable, Update,
};

/// A node's answer to an update about itself.
enum Response {
    Refute { raised: u32 },
    Accept,
    Ignore(Unanswerable),
}

impl<T: Table, O: Outbox> Turn<'_, T, O> {
    /// Merges an update that came from another node.
    #[inline(always)]
    pub fn hear(&mut self, heard: Update) {
        if heard.member == self.id {
            self.hear_about_itself(heard);
        } else {
            self.merge(heard, Source::Received);
        }
    }

    /// Merges one record of a sync. memberlist takes a Confirm there for no more than a Suspect.
    pub(super) fn hear_synced(&mut self, mut heard: Update) {
        if self.config.rules == Rules::Memberlist && heard.record.state == Confirmed {
            self.out.decide(Decision::Softened { heard });
            heard.record.state = Suspect;
        }
        self.hear(heard);
    }

    /// Merges the Suspect that ends one of its own rounds.
    pub(super) fn conclude(&mut self, verdict: Update) {
        self.merge(verdict, Source::Verdict);
    }

    /// An update that loses changes nothing: no deadline moves and no budget is renewed.
    #[inline(always)]
    fn merge(&mut self, heard: Update, source: Source) {
        let (rules, held) = (self.config.rules, self.table.get(heard.member));
        let reason = match (held, source) {
            (None, _) => Reason::NoRow,
            (Some(held), Source::Verdict) => rules.judge(held, heard.record),
            (Some(held), Source::Received) => {
                rules.judge_received(self.config.flaws, held, heard.record)
            }
        };
        let suspected_again = heard.record.state == Suspect
            && matches!(reason, Reason::Repeat | Reason::AlreadySuspect);
        if suspected_again && self.corroborate(heard) {
            return;
        }
        if suspected_again && reason == Reason::Repeat && self.flawed(Flaw::SuspectResetsDeadline) {
            return self.reset_deadline(heard);
        }
        self.out.decide(Decision::Merged { held, heard, source, reason });
        if reason.wins() {
            self.adopt(heard);
        }
    }

    /// Replaces the record, and starts spreading it with a full budget.
    pub(super) fn adopt(&mut self, update: Update) {
        self.write(update.member, Some(update.record));
        self.node.buffer.put(update);
        self.node.suspicions.take(|suspicion| suspicion.member == update.member);
        if update.record.state == Suspect {
            self.suspect(update);
        }
    }

    fn hear_about_itself(&mut self, update: Update) {
        let Some(held) = self.table.get(self.id) else { return };
        let heard = update.record;
        match self.respond(held, heard) {
            Response::Ignore(cause) => self.out.decide(Decision::Unmoved { held, heard, cause }),
            Response::Accept => {
                self.out.decide(Decision::Expelled { heard });
                self.adopt(update);
            }
            Response::Refute { raised } => {
                self.out.decide(Decision::Refuted { held, heard, raised });
                self.refute(update, raised);
            }
        }
    }

    fn respond(&self, held: Record, heard: Record) -> Response {
        use {Rules::*, Unanswerable::*};
        let (own, theirs) = (held.incarnation, heard.incarnation);
        let raised = match (self.config.rules, heard.state) {
            (Swim2002, _) if held.state == Confirmed => return Response::Ignore(Removed),
            (Swim2002, Confirmed) => return Response::Accept,
            (Swim2002, Suspect) if theirs > own => return Response::Ignore(OutOfReach),
            (Memberlist, Alive) if theirs > own => self.raise(own, theirs),
            (_, Alive) => return Response::Ignore(Harmless),
            (_, Suspect | Confirmed) if theirs >= own => self.raise(own, theirs),
            (_, Suspect) if self.flawed(Flaw::RefutesEveryCopy) => own + 1,
            (_, Suspect | Confirmed) => return Response::Ignore(OldNews),
        };
        match self.node.quiet_until {
            Some(tick) if self.clock < tick => Response::Ignore(TooSoon),
            _ => Response::Refute { raised },
        }
    }

    fn raise(&self, own: u32, theirs: u32) -> u32 {
        match self.config.refutation {
            Refutation::Jump => theirs + 1,
            Refutation::Increment => own + 1,
        }
    }

    fn refute(&mut self, accusation: Update, raised: u32) {
        let alive = Update::new(self.id, Alive.at(raised));
        self.adopt(alive);
        let interval = self.config.refutation_interval;
        self.node.quiet_until = (interval > 0).then_some(self.clock + interval);
        self.adjust_health(1);
        if self.config.tell_accuser
            && let Some(accuser) = accusation.accuser.filter(|&accuser| accuser != self.id)
        {
            self.out.decide(Decision::ToldAccuser { accuser });
            self.out.send(
                accuser,
                Message { kind: Kind::Refute, probe: None, updates: [alive].into() },
            );
        }
    }
}
