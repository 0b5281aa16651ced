//! Answering questions as a run goes, with a few bits of memory.

use super::{Outcome, Question, Trouble};
use crate::protocol::{Decision, Kind, NodeId, Probe, Record, State, is_candidate};
use crate::sim::{Note, Status, World};

/// One bit for each question.
pub(super) type Bits = u32;
/// One bit for each node.
pub(super) type Nodes = u64;

pub(super) fn bit(node: NodeId) -> Nodes {
    1 << node.0
}

/// What one event did that a built-in question cares about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Signs {
    confirmed: Nodes,
    revived: bool,
    /// The origin of a round that ended, and whether it was answered.
    ended: Option<(NodeId, bool)>,
    /// The origin and target of a round that began.
    began: Option<(NodeId, NodeId)>,
}

impl Signs {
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
        use Question::*;
        let mut monitor = Self::default();
        for (place, question) in questions.iter().enumerate() {
            let (group, presumed) = match *question {
                Ever(_) => (&mut monitor.on_holding, false),
                Never(_) => (&mut monitor.on_holding, true),
                Always(_) => (&mut monitor.on_failing, true),
                Finally(_) => (&mut monitor.at_end, true),
                Causes(trouble) => (&mut monitor.on_trouble[trouble as usize], false),
                Avoids(trouble) => (&mut monitor.on_trouble[trouble as usize], true),
            };
            *group |= 1 << place;
            monitor.presumed |= Bits::from(presumed) << place;
            let nodes = question.claims().iter().fold(0, |nodes, claim| nodes | bit(claim.0));
            if matches!(question, Ever(_) | Never(_)) && nodes.count_ones() > 1 {
                monitor.entangled |= nodes;
            }
        }
        Self { questions, ..monitor }
    }

    /// A bit for each question.
    pub fn all(&self) -> Bits {
        ((1u64 << self.questions.len()) - 1) as Bits
    }

    /// The questions with a false claim about this node, or about any.
    pub fn failing(&self, world: &World, node: Option<NodeId>) -> Bits {
        self.questions.iter().enumerate().fold(0, |bits, (place, question)| {
            let mut claims = question.claims().iter();
            let fails =
                claims.any(|claim| node.is_none_or(|node| node == claim.0) && !claim.holds(world));
            bits | Bits::from(fails) << place
        })
    }

    /// The marks of a run that starts in this world.
    pub fn start(&self, world: &World) -> Marks {
        let status = |node| world.host(node).status;
        let acked = |probe: Probe| {
            let mut messages = world.queue().packets().map(|(_, packet)| &packet.message);
            messages.any(|message| (message.kind, message.probe) == (Kind::Ack, Some(probe)))
        };
        let mut marks = Marks::default();
        for node in world.members().filter(|&node| status(node) != Status::Crashed) {
            let mut signs = Signs::default();
            for member in world.members() {
                let record = world.record(node, member);
                signs.note(Note::Changed { observer: node, member, record });
            }
            let open = world.host(node).node.round();
            let unanswered = open.filter(|round| !round.answered && !acked(round.probe));
            signs.began = unanswered.map(|round| (node, round.probe.target));
            self.advance(&mut marks, &signs, self.failing(world, None), &status);
        }
        self.advance(&mut marks, &Signs::default(), self.failing(world, None), &status);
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
        if let Some((origin, target)) = signs.began
            && asking(Trouble::UnnoticedCrash) & !marks.settled != 0
            && status(target) == Status::Crashed
        {
            marks.doomed |= bit(origin);
        }
    }

    /// The questions that are true of a run that has ended.
    pub fn truths(&self, marks: Marks, failing: Bits, outcome: &Outcome) -> Bits {
        let disagreement = self.on_trouble[Trouble::Disagreement as usize];
        let split = if outcome.agrees() { 0 } else { disagreement };
        (marks.settled | (self.at_end & failing) | split) ^ self.presumed
    }
}
