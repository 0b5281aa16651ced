//! Answering questions as a run goes, with a few bits of memory.

use super::question::readers;
use super::{Mode, Question, Subject, Trouble};
use crate::model::{Effect, NodeId, Probe, Record, State, is_candidate};
use crate::scenario::Claim;
use crate::scenario::claim::Fact;
use crate::sim::{Ledger, Status, TraceEvent, World};

/// One bit for each question.
pub(super) type Bits = u32;
/// One bit for each node.
pub(super) type Nodes = u64;

pub(super) fn bit(node: NodeId) -> Nodes {
    1 << node.0
}

/// No claim that a question takes reads the ledger.
fn holds(claim: &Claim, world: &World) -> bool {
    claim.holds(world, &Ledger::new(0))
}

/// What one event did that a built-in question cares about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct EventFacts {
    confirmed: Nodes,
    revived: bool,
    /// Whether a node began to run again. Its reader must then [`EventFacts::survey`] the cluster.
    pub woke: bool,
    /// The origin of a round that ended, and whether it was answered.
    ended: Option<(NodeId, bool)>,
    /// The origin and target of a round that began.
    began: Option<(NodeId, NodeId)>,
}

impl EventFacts {
    /// Takes in every Confirm that is held by a node that has not crashed.
    pub fn survey(&mut self, world: &World) {
        for observer in world.members().filter(|&it| world.host(it).status != Status::Crashed) {
            world.members().for_each(|member| self.holds(member, world.record(observer, member)));
        }
    }

    fn holds(&mut self, member: NodeId, record: Option<Record>) {
        if record.is_some_and(|record| record.state == State::Confirmed) {
            self.confirmed |= bit(member);
        }
    }

    pub fn note(&mut self, event: TraceEvent) {
        match (event, event.effect()) {
            (TraceEvent::Changed { member, was, record, .. }, _) => {
                self.holds(member, record);
                self.revived |= !is_candidate(was) && is_candidate(record);
            }
            (TraceEvent::Became(_, Status::Running), _) => self.woke = true,
            (_, Some((origin, Effect::ProbeEnded { answered, .. }))) => {
                self.ended = Some((origin, answered))
            }
            (_, Some((origin, Effect::ProbeStarted(probe)))) => {
                self.began = Some((origin, probe.target))
            }
            _ => {}
        }
    }
}

/// What the questions remember of the way here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MonitorState {
    /// The questions that the way here has settled.
    pub settled: Bits,
    /// The nodes whose open round began after its target crashed.
    pub probing_crashed: Nodes,
}

/// A list of questions, sorted into what settles them.
#[derive(Clone, Debug, Default)]
pub(super) struct Monitor {
    pub questions: Vec<Question>,
    /// The nodes whose claims must be seen at one moment, so that their order in a tick matters.
    pub entangled: Nodes,
    /// The questions that read the whole cluster at every moment.
    pub sweeping: Bits,
    /// Each claim, with the bit of its question. Those of a `never` are turned round.
    claims: Vec<(Claim, Bits)>,
    on_holding: Bits,
    on_failing: Bits,
    at_end: Bits,
    on_trouble: [Bits; 4],
    /// The questions that are true unless something settles them.
    presumed: Bits,
}

impl Monitor {
    /// The most questions in one search.
    pub const MOST: usize = Bits::BITS as usize;

    pub fn new(questions: Vec<Question>) -> Self {
        let mut monitor = Self::default();
        for (place, question) in questions.iter().enumerate() {
            let own = 1 << place;
            monitor.presumed |= if question.asks_for_one() { 0 } else { own };
            match question.subject() {
                Subject::Trouble(trouble) => monitor.on_trouble[*trouble as usize] |= own,
                Subject::Claims(claims) => monitor.watch(question.mode(), claims, own),
            }
        }
        Self { questions, ..monitor }
    }

    fn watch(&mut self, mode: Mode, claims: &[Claim], own: Bits) {
        let mut nodes = 0;
        for claim in claims {
            let denied = claim.denied != (mode == Mode::Never);
            self.claims.push((Claim { denied, ..*claim }, own));
            nodes |= readers(claim);
        }
        match mode {
            Mode::Finally => return self.at_end |= own,
            Mode::Ever => self.on_holding |= own,
            _ => self.on_failing |= own,
        }
        if nodes == Nodes::MAX {
            self.sweeping |= own;
        }
        if nodes == Nodes::MAX || (mode == Mode::Ever && nodes.count_ones() > 1) {
            self.entangled |= nodes;
        }
    }

    /// A bit for each question.
    pub fn all(&self) -> Bits {
        ((1u64 << self.questions.len()) - 1) as Bits
    }

    /// The questions with a false claim that reads just these nodes, or with any false claim.
    pub fn failing(&self, world: &World, nodes: Option<Nodes>) -> Bits {
        let read =
            self.claims.iter().filter(|it| nodes.is_none_or(|nodes| nodes == readers(&it.0)));
        read.filter(|(claim, _)| !holds(claim, world)).fold(0, |bits, (_, own)| bits | own)
    }

    /// The marks of a run that starts in this world.
    pub fn start(&self, world: &World) -> MonitorState {
        let status = |node| world.host(node).status;
        let acked = |probe: Probe| {
            let mut messages = world.queue().packets().map(|(_, packet)| &packet.message);
            messages.any(|message| {
                message.payload.about().answers && message.payload.probe() == Some(probe)
            })
        };
        let (mut marks, mut held) = (MonitorState::default(), EventFacts::default());
        let failing = self.failing(world, None);
        for node in world.members() {
            let open = world.host(node).node.open_probe();
            let unanswered = open.filter(|round| !round.answered && !acked(round.probe));
            let began = unanswered.map(|round| (node, round.probe.target));
            self.advance(
                &mut marks,
                &EventFacts { began, ..EventFacts::default() },
                failing,
                &status,
            );
        }
        held.survey(world);
        self.advance(&mut marks, &held, failing, &status);
        marks
    }

    /// Takes in one event, after which the claims of the `failing` questions do not all hold.
    pub fn advance(
        &self,
        marks: &mut MonitorState,
        facts: &EventFacts,
        failing: Bits,
        status: &dyn Fn(NodeId) -> Status,
    ) {
        let asking = |trouble: Trouble| self.on_trouble[trouble as usize];
        marks.settled |= (self.on_holding & !failing) | (self.on_failing & failing);
        let mut confirmed = facts.confirmed;
        while confirmed != 0 {
            if status(NodeId(confirmed.trailing_zeros())) == Status::Running {
                marks.settled |= asking(Trouble::RunningConfirmed);
            }
            confirmed &= confirmed - 1;
        }
        if facts.revived {
            marks.settled |= asking(Trouble::Comeback);
        }
        if let Some((origin, answered)) = facts.ended {
            if answered && marks.probing_crashed & bit(origin) != 0 {
                marks.settled |= asking(Trouble::UnnoticedCrash);
            }
            marks.probing_crashed &= !bit(origin);
        }
        if let Some((origin, target)) = facts.began {
            // The node's last round may have been cut short by a crash.
            marks.probing_crashed &= !bit(origin);
            if asking(Trouble::UnnoticedCrash) & !marks.settled != 0
                && status(target) == Status::Crashed
            {
                marks.probing_crashed |= bit(origin);
            }
        }
    }

    /// The questions that are true of a run that has ended.
    pub fn truths(&self, marks: MonitorState, world: &World) -> Bits {
        let agree = holds(&Claim { fact: Fact::TablesAgree, denied: false }, world);
        let split = if agree { 0 } else { self.on_trouble[Trouble::Disagreement as usize] };
        let failing = self.failing(world, None);
        (marks.settled | (self.at_end & failing) | split) ^ self.presumed
    }
}
