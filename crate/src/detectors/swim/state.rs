//! What a node remembers, apart from its table.

use super::buffer::Buffer;
use crate::model::{
    self, Deadline, NodeId, OpenProbe, Outgoing, Probe, Tick, TinyList, list_bytes,
};
use thin_vec::ThinVec;

/// A round's helpers.
pub type Helpers = ThinVec<NodeId>;

/// One node's memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// The updates that it still has to spread.
    pub(super) buffer: Buffer,
    /// Its open round.
    pub(super) round: Option<Round>,
    pub(super) rounds_started: u32,
    /// How many places of its shuffled lists it has walked.
    pub(super) cursor: Cursor,
    /// One for each Suspect in the table.
    pub(super) suspicions: TinyList<Suspicion>,

    /// Its own incarnation, as its table has it. Every packet carries it.
    pub(super) incarnation: u32,

    /// Lifeguard: its local health score.
    pub(super) health: u8,
    /// Lifeguard: the ping-reqs that it is waiting on, each with whether the target has answered.
    pub(super) requests: TinyList<(Probe, bool)>,
    extras: Option<Box<Extras>>,
}

/// What only some variants remember. It is kept apart, so that a million plain nodes stay small.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Extras {
    /// `sync_every`: its automatic rounds since the last sync.
    pub rounds_since_sync: u32,
    /// `refutation_interval`: it makes no refutation before this tick.
    pub quiet_until: Option<Tick>,
    /// The node that it has asked to take it in, until that answers.
    pub introducer: Option<NodeId>,
    /// The members whose rows the flaw `tombstone-leaves-with-budget` has deleted.
    pub lost_tombstones: TinyList<NodeId>,
}

/// An open round.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    pub(super) probe: Probe,
    /// Whether an ack has counted.
    pub(super) answered: bool,
    pub(super) helpers: Helpers,
    /// Whether `helpers` have been asked, or are only named by the script.
    pub(super) asked: bool,
    /// Whether a `probe` move started it.
    pub(super) scripted: bool,
    /// memberlist: the target's incarnation when the round began.
    pub(super) first_incarnation: u32,
    /// Lifeguard: the helpers that have sent a nack.
    pub(super) nacked: TinyList<NodeId>,
}

impl Round {
    /// Whether an ack from this node can answer it: the target's, or that of a helper that was asked.
    #[inline(always)]
    pub(super) fn expects(&self, sender: NodeId) -> bool {
        sender == self.probe.target || self.has_asked(sender)
    }

    pub(super) fn has_asked(&self, helper: NodeId) -> bool {
        self.asked && self.helpers.contains(&helper)
    }
}

/// A place in a node's shuffled lists of the members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cursor {
    /// How many lists it has finished.
    pub pass: u32,
    pub place: u32,
}

/// What a node keeps beside a Suspect record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Suspicion {
    pub member: NodeId,
    /// When it becomes a Confirm, on this node's clock.
    pub deadline: Tick,
    /// The first accuser that this node heard of, in setups that use the name.
    pub accuser: Option<NodeId>,
    /// Lifeguard: the further accusers that it has counted.
    pub confirmers: [Option<NodeId>; 2],
}

impl Suspicion {
    pub fn new(update: model::Update, deadline: Tick) -> Self {
        Self { member: update.member, deadline, accuser: update.accuser, confirmers: [None; 2] }
    }

    pub fn confirmations(&self) -> usize {
        self.confirmers.iter().flatten().count()
    }
}

impl Node {
    pub(super) fn extras(&self) -> Option<&Extras> {
        self.extras.as_deref()
    }

    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub(super) fn suspicion(&self, member: NodeId) -> Option<&Suspicion> {
        self.suspicions.iter().find(|suspicion| suspicion.member == member)
    }

    pub(super) fn suspicion_mut(&mut self, member: NodeId) -> Option<&mut Suspicion> {
        self.suspicions.iter_mut().find(|suspicion| suspicion.member == member)
    }

    /// Loses the work in progress.
    pub(super) fn crash(&mut self) {
        self.round = None;
        self.requests = TinyList::default();
    }

    /// Starts over. Round numbers keep growing, so that no old ack can count.
    pub(super) fn restart(&mut self) {
        let Self { rounds_started, cursor, extras, .. } = std::mem::take(self);
        let kept = |old: Box<Extras>| Extras {
            rounds_since_sync: old.rounds_since_sync,
            ..Extras::default()
        };
        *self = Self {
            rounds_started,
            cursor,
            extras: extras.map(kept).map(Box::new),
            ..Self::default()
        };
    }
}

impl model::Node for Node {
    fn heap_bytes(&self) -> usize {
        let round = self.round.iter().map(|it| list_bytes(&it.helpers) + it.nacked.heap_bytes());
        let lists = self.suspicions.heap_bytes() + self.requests.heap_bytes();
        let extras =
            self.extras().map_or(0, |it| size_of::<Extras>() + it.lost_tombstones.heap_bytes());
        self.buffer.heap_bytes() + lists + extras + round.sum::<usize>()
    }

    fn deadline(&self, member: NodeId) -> Option<Deadline> {
        let held = self.suspicion(member)?;
        Some(Deadline {
            at: held.deadline,
            accuser: held.accuser,
            confirmations: held.confirmations(),
        })
    }

    fn outgoing(&self) -> &[Outgoing] {
        self.buffer.entries()
    }

    fn open_probe(&self) -> Option<OpenProbe<'_>> {
        let Round { probe, answered, helpers, nacked, .. } = self.round.as_ref()?;
        Some(OpenProbe { probe: *probe, answered: *answered, helpers, nacked })
    }

    fn health(&self) -> u8 {
        self.health
    }
}
