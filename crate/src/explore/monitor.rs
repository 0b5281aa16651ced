//! Answering questions as a run goes, with a few bits of memory.

use super::question::readers;
use super::{Mode, Question, Subject, Trouble};
use crate::lesson::Claim;
use crate::lesson::claim::Fact;
use crate::protocol::{Decision, Kind, NodeId, Probe, Record, State, is_candidate};
use crate::sim::{Ledger, Move, Note, Status, World};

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
pub(super) struct Signs {
    confirmed: Nodes,
    revived: bool,
    /// Whether a node began to run again. Its reader must then [`Signs::survey`] the cluster.
    pub woke: bool,
    /// The origin of a round that ended, and whether it was answered.
    ended: Option<(NodeId, bool)>,
    /// The origin and target of a round that began.
    began: Option<(NodeId, NodeId)>,
}

impl Signs {
    /// What a move is about to do that no note tells: a restart forgets whom the node had removed.
    pub fn before(mv: &Move, world: &World) -> Self {
        let Move::Restart(node, _) = *mv else { return Self::default() };
        let forgets = world.members().any(|member| !is_candidate(world.record(node, member)));
        Self { revived: forgets && world.host(node).status == Status::Crashed, ..Self::default() }
    }

    /// Takes in every Confirm that is held by a node that has not crashed.
    pub fn survey(&mut self, world: &World) {
        for observer in world.members().filter(|&it| world.host(it).status != Status::Crashed) {
            for member in world.members() {
                self.note(Note::Changed {
                    observer,
                    member,
                    record: world.record(observer, member),
                });
            }
        }
    }

    pub fn note(&mut self, note: Note) {
        match note {
            Note::Changed {
                member, record: Some(Record { state: State::Confirmed, .. }), ..
            } => {
                self.confirmed |= bit(member);
            }
            Note::Decided(_, Decision::Merged { held, heard, reason, .. }) => {
                self.revived |=
                    reason.wins() && !is_candidate(held) && is_candidate(Some(heard.record));
            }
            Note::Decided(origin, Decision::RoundEnded { answered, .. }) => {
                self.ended = Some((origin, answered));
            }
            Note::Decided(origin, Decision::Probed { probe }) => {
                self.began = Some((origin, probe.target));
            }
            Note::Became(_, Status::Running) => self.woke = true,
            _ => {}
        }
    }
}

/// What the questions remember of the way here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks {
    /// The questions that the way here has settled.
    pub settled: Bits,
    /// The nodes whose open round began after its target crashed.
    pub doomed: Nodes,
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
    pub fn start(&self, world: &World) -> Marks {
        let status = |node| world.host(node).status;
        let acked = |probe: Probe| {
            let mut messages = world.queue().packets().map(|(_, packet)| &packet.message);
            messages.any(|message| (message.kind, message.probe) == (Kind::Ack, Some(probe)))
        };
        let (mut marks, mut held) = (Marks::default(), Signs::default());
        let failing = self.failing(world, None);
        for node in world.members() {
            let open = world.host(node).node.round();
            let unanswered = open.filter(|round| !round.answered && !acked(round.probe));
            let began = unanswered.map(|round| (node, round.probe.target));
            self.advance(&mut marks, &Signs { began, ..Signs::default() }, failing, &status);
        }
        held.survey(world);
        self.advance(&mut marks, &held, failing, &status);
        marks
    }

    /// Takes in one event, after which the claims of the `failing` questions do not all hold.
    pub fn advance(
        &self,
        marks: &mut Marks,
        signs: &Signs,
        failing: Bits,
        status: &dyn Fn(NodeId) -> Status,
    ) {
        let asking = |trouble: Trouble| self.on_trouble[trouble as usize];
        marks.settled |= (self.on_holding & !failing) | (self.on_failing & failing);
        let mut confirmed = signs.confirmed;
        while confirmed != 0 {
            if status(NodeId(confirmed.trailing_zeros())) == Status::Running {
                marks.settled |= asking(Trouble::RunningConfirmed);
            }
            confirmed &= confirmed - 1;
        }
        if signs.revived {
            marks.settled |= asking(Trouble::Comeback);
        }
        if let Some((origin, answered)) = signs.ended {
            if answered && marks.doomed & bit(origin) != 0 {
                marks.settled |= asking(Trouble::UnnoticedCrash);
            }
            marks.doomed &= !bit(origin);
        }
        if let Some((origin, target)) = signs.began {
            // The node's last round may have been cut short by a crash.
            marks.doomed &= !bit(origin);
            if asking(Trouble::UnnoticedCrash) & !marks.settled != 0
                && status(target) == Status::Crashed
            {
                marks.doomed |= bit(origin);
            }
        }
    }

    /// The questions that are true of a run that has ended.
    pub fn truths(&self, marks: Marks, world: &World) -> Bits {
        let agree = holds(&Claim { fact: Fact::TablesAgree, denied: false }, world);
        let split = if agree { 0 } else { self.on_trouble[Trouble::Disagreement as usize] };
        let failing = self.failing(world, None);
        (marks.settled | (self.at_end & failing) | split) ^ self.presumed
    }
}
