//! The runtime monitor: it answers questions as a run goes, with a few bits of history.

use super::forgotten::Forgotten;
use super::question::nodes_read;
use super::{Mode, SearchQuestion, Subject, Trouble};
use crate::model::{Effect, NodeId, Probe, Record, State, is_candidate};
use crate::scenario::Claim;
use crate::scenario::claim::Fact;
use crate::sim::{Ledger, Status, TraceEvent, World};

/// One bit for each question.
pub(super) type QuestionMask = u32;
/// One bit for each node.
pub(super) type NodeMask = u64;

pub(super) fn bit(node: NodeId) -> NodeMask {
    1 << node.0
}

/// Questions take no claim about counts, so an empty ledger will do.
fn holds(claim: &Claim, world: &World) -> bool {
    claim.holds(world, &Ledger::new(0))
}

/// What one event did that a built-in question cares about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct EventFacts {
    confirmed: NodeMask,
    /// Whether a node took back a member that it had removed.
    revived: bool,
    /// Whether a node began to run again. The caller must then call [`EventFacts::scan_tables`].
    pub started_running: bool,
    /// The origin of a round that ended, and whether it was answered.
    ended: Option<(NodeId, bool)>,
    /// The origin and target of a round that began.
    began: Option<(NodeId, NodeId)>,
}

impl EventFacts {
    /// Records every Confirm that is held by a running or paused node.
    pub fn scan_tables(&mut self, world: &World) {
        for observer in world.members().filter(|&it| world.host(it).status.is_member()) {
            world
                .members()
                .for_each(|member| self.record_row(member, world.record(observer, member)));
        }
    }

    fn record_row(&mut self, member: NodeId, record: Option<Record>) {
        if record.is_some_and(|record| record.state == State::Confirmed) {
            self.confirmed |= bit(member);
        }
    }

    /// Records one thing that the event did, here and in `forgotten`.
    pub fn record(&mut self, event: TraceEvent, forgotten: &mut Forgotten) {
        match (event, event.effect()) {
            (TraceEvent::Changed { observer, member, was, record }, _) => {
                self.record_row(member, record);
                self.revived |= forgotten.is_removed(observer, member, was) && is_candidate(record);
            }
            (TraceEvent::Became(_, Status::Running), _) => self.started_running = true,
            (_, Some((origin, Effect::ProbeEnded { answered, .. }))) => {
                self.ended = Some((origin, answered))
            }
            (_, Some((origin, Effect::ProbeStarted(probe)))) => {
                self.began = Some((origin, probe.target))
            }
            _ => {}
        }
        forgotten.record(event);
    }
}

/// What the monitor remembers of the run so far. It is part of each search state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MonitorState {
    /// The questions that the run so far has decided.
    pub settled: QuestionMask,
    /// The nodes whose open round began after its target crashed.
    pub probing_crashed: NodeMask,
}

/// A list of questions, grouped by what decides them.
#[derive(Clone, Debug, Default)]
pub(super) struct Monitor {
    pub questions: Vec<SearchQuestion>,
    /// The nodes that one question reads at the same moment. Their order within a tick is visible
    /// to it, so partial-order reduction must not fix that order.
    pub read_together: NodeMask,
    /// The questions that read the whole cluster at every moment.
    pub global: QuestionMask,
    /// Each claim, with the bit of its question. Those of a `never` are negated.
    claims: Vec<(Claim, QuestionMask)>,
    on_holding: QuestionMask,
    on_failing: QuestionMask,
    at_end: QuestionMask,
    on_trouble: [QuestionMask; 4],
    /// The questions that are true unless something settles them.
    true_by_default: QuestionMask,
}

impl Monitor {
    /// The most questions in one search.
    pub const MAX_QUESTIONS: usize = QuestionMask::BITS as usize;

    pub fn new(questions: Vec<SearchQuestion>) -> Self {
        let mut monitor = Self::default();
        for (place, question) in questions.iter().enumerate() {
            let own = 1 << place;
            monitor.true_by_default |= if question.is_existential() { 0 } else { own };
            match question.subject() {
                Subject::Trouble(trouble) => monitor.on_trouble[*trouble as usize] |= own,
                Subject::Claims(claims) => monitor.add_claims(question.mode(), claims, own),
            }
        }
        Self { questions, ..monitor }
    }

    fn add_claims(&mut self, mode: Mode, claims: &[Claim], own: QuestionMask) {
        let mut nodes = 0;
        for claim in claims {
            let denied = claim.denied != (mode == Mode::Never);
            self.claims.push((Claim { denied, ..*claim }, own));
            nodes |= nodes_read(claim);
        }
        match mode {
            Mode::Finally => return self.at_end |= own,
            Mode::Ever => self.on_holding |= own,
            _ => self.on_failing |= own,
        }
        if nodes == NodeMask::MAX {
            self.global |= own;
        }
        if nodes == NodeMask::MAX || (mode == Mode::Ever && nodes.count_ones() > 1) {
            self.read_together |= nodes;
        }
    }

    /// A bit for each question.
    pub fn all(&self) -> QuestionMask {
        ((1u64 << self.questions.len()) - 1) as QuestionMask
    }

    /// The questions with a false claim that reads just these nodes, or with any false claim.
    pub fn failing(&self, world: &World, nodes: Option<NodeMask>) -> QuestionMask {
        let read =
            self.claims.iter().filter(|it| nodes.is_none_or(|nodes| nodes == nodes_read(&it.0)));
        read.filter(|(claim, _)| !holds(claim, world)).fold(0, |bits, (_, own)| bits | own)
    }

    /// The monitor's state for a run that starts in this world.
    pub fn start(&self, world: &World) -> MonitorState {
        let status = |node| world.host(node).status;
        let acked = |probe: Probe| {
            let mut messages = world.queue().packets().map(|(_, packet)| &packet.message);
            messages.any(|message| {
                message.payload.about().answers && message.payload.probe() == Some(probe)
            })
        };
        let (mut state, mut held) = (MonitorState::default(), EventFacts::default());
        let failing = self.failing(world, None);
        for node in world.members() {
            let open = world.host(node).node.open_probe();
            let unanswered = open.filter(|round| !round.answered && !acked(round.probe));
            let began = unanswered.map(|round| (node, round.probe.target));
            self.advance(
                &mut state,
                &EventFacts { began, ..EventFacts::default() },
                failing,
                &status,
            );
        }
        held.scan_tables(world);
        self.advance(&mut state, &held, failing, &status);
        state
    }

    /// Updates the state for one event. `failing` has the questions with a claim that is false
    /// after it.
    pub fn advance(
        &self,
        state: &mut MonitorState,
        facts: &EventFacts,
        failing: QuestionMask,
        status: &dyn Fn(NodeId) -> Status,
    ) {
        let asking = |trouble: Trouble| self.on_trouble[trouble as usize];
        state.settled |= (self.on_holding & !failing) | (self.on_failing & failing);
        let mut confirmed = facts.confirmed;
        while confirmed != 0 {
            if status(NodeId(confirmed.trailing_zeros())) == Status::Running {
                state.settled |= asking(Trouble::RunningConfirmed);
            }
            confirmed &= confirmed - 1;
        }
        if facts.revived {
            state.settled |= asking(Trouble::Comeback);
        }
        if let Some((origin, answered)) = facts.ended {
            if answered && state.probing_crashed & bit(origin) != 0 {
                state.settled |= asking(Trouble::UnnoticedCrash);
            }
            state.probing_crashed &= !bit(origin);
        }
        if let Some((origin, target)) = facts.began {
            // The node's last round may have been cut short by a crash.
            state.probing_crashed &= !bit(origin);
            if asking(Trouble::UnnoticedCrash) & !state.settled != 0
                && status(target) == Status::Crashed
            {
                state.probing_crashed |= bit(origin);
            }
        }
    }

    /// The questions that are true of a run that has ended.
    pub fn truths(&self, state: MonitorState, world: &World) -> QuestionMask {
        let agree = holds(&Claim { fact: Fact::TablesAgree, denied: false }, world);
        let split = if agree { 0 } else { self.on_trouble[Trouble::Disagreement as usize] };
        let failing = self.failing(world, None);
        (state.settled | (self.at_end & failing) | split) ^ self.true_by_default
    }
}
