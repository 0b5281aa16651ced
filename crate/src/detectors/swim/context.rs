//! The `node` that every rule is given: one node at one instant.

use super::state::Cursor;
use super::{Decision, Flaw, Helpers, Node, Round, Rule, Swim, Timer};
use crate::model::rng::{self, Rng};
use crate::model::{Env, NodeId, Probe, Record, Rounds, State, Tick, TinyList, Update};
use crate::model::{is_candidate, shuffled};

/// The environment of a SWIM node.
pub trait SwimEnv: Env<Swim> {}

impl<E: Env<Swim>> SwimEnv for E {}

/// A node, with all that it may read and write.
pub struct NodeContext<'a, E> {
    /// The protocol's parameters.
    pub config: &'a Swim,
    /// Its memory.
    pub state: &'a mut Node,
    /// Its clock, its table and the network.
    pub env: &'a mut E,
}

/// What a stream of random numbers is for. Saved runs depend on these numbers.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Target = 16,
    Helpers = 17,
    Shuffle = 18,
    Farewell = 19,
}

impl<E: SwimEnv> NodeContext<'_, E> {
    #[inline(always)]
    pub(super) fn id(&self) -> NodeId {
        self.env.id()
    }

    #[inline(always)]
    pub(super) fn record(&self, member: NodeId) -> Option<Record> {
        self.env.record(member)
    }

    /// Its record of itself, which is never deleted.
    pub(super) fn own_record(&self) -> Record {
        self.record(self.id()).unwrap_or(State::Alive.at(0))
    }

    /// Whether it may probe a member, or ask it to help. Suspects count.
    #[inline(always)]
    pub(super) fn is_candidate(&self, member: NodeId) -> bool {
        member != self.id() && is_candidate(self.record(member))
    }

    #[inline(always)]
    pub(super) fn decide(&mut self, rule: Rule, decision: Decision) {
        self.env.decide(rule, decision);
    }

    #[inline(always)]
    pub(super) fn set_timer(&mut self, wait: Tick, timer: Timer) {
        self.env.set_timer(wait, timer);
    }

    #[inline(always)]
    pub(super) fn has(&self, flaw: Flaw) -> bool {
        self.config.flaws.contains(flaw)
    }

    /// Whether each round's end starts the next.
    #[inline(always)]
    pub(super) fn probes_by_itself(&self) -> bool {
        self.env.rounds() != Some(Rounds::Scripted)
    }

    /// Gives a new round the next number, and returns its identity.
    #[inline(always)]
    pub(super) fn open_round(&mut self, target: NodeId) -> Probe {
        self.state.rounds_started += 1;
        let probe = Probe { origin: self.id(), round: self.state.rounds_started, target };
        self.state.round = Some(Round {
            probe,
            answered: false,
            helpers: Helpers::new(),
            asked: false,
            scripted: false,
            first_incarnation: self.record(target).map_or(0, |record| record.incarnation),
            nacked: TinyList::default(),
        });
        probe
    }

    /// The open round, if it has this number.
    #[inline(always)]
    pub(super) fn round(&self, number: u32) -> Option<&Round> {
        self.state.round.as_ref().filter(|open| open.probe.round == number)
    }

    /// Changes the open round.
    #[inline(always)]
    pub(super) fn update_round(&mut self, change: impl FnOnce(&mut Round)) {
        if let Some(round) = &mut self.state.round {
            change(round);
        }
    }

    /// A Suspect that this node raises.
    pub(super) fn accusation(&self, member: NodeId, incarnation: u32) -> Update {
        let accuser = self.config.names_accusers().then_some(self.id());
        Update { member, record: State::Suspect.at(incarnation), accuser }
    }

    /// A row of its table, with the accuser that it knows of.
    pub(super) fn row_as_update(&self, member: NodeId) -> Option<Update> {
        let accuser = self.state.suspicion(member).and_then(|suspicion| suspicion.accuser);
        Some(Update { member, record: self.record(member)?, accuser })
    }

    /// The random numbers for one choice in one of its rounds.
    pub(super) fn rng(&self, stream: Stream, round: u32) -> Rng {
        rng::for_node(self.env.seed(), stream as u8, self.id(), round)
    }

    /// One eligible member, uniformly at random.
    pub(super) fn pick(&self, rng: &mut Rng, eligible: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        rng::pick(rng, self.env.size(), eligible)
    }

    /// Up to so many different eligible members, uniformly at random.
    pub(super) fn pick_some(
        &self,
        rng: Rng,
        count: u32,
        eligible: impl Fn(NodeId) -> bool,
    ) -> Helpers {
        rng::pick_some(rng, self.env.size(), count, eligible)
    }

    /// The next wanted member of its shuffled list, in this pass or the one after. Each pass has a
    /// new order. With no such member, it keeps its place.
    #[inline(always)]
    pub(super) fn next_in_list(
        &mut self,
        wanted: impl Fn(&Self, NodeId) -> bool,
    ) -> Option<NodeId> {
        let (Cursor { mut pass, mut place }, size) = (self.state.cursor, self.env.size());
        for tried in 0..2 * size - place {
            // Reading the table is far quicker than shuffling it twice to find nobody.
            if tried == 4 && !NodeId::all(size).any(|member| wanted(self, member)) {
                break;
            }
            if place == size {
                (pass, place) = (pass + 1, 0);
            }
            let order = rng::node_seed(self.env.seed(), Stream::Shuffle as u8, self.id(), pass);
            let member = shuffled(order, size, place);
            place += 1;
            if wanted(self, member) {
                self.state.cursor = Cursor { pass, place };
                return Some(member);
            }
        }
        None
    }
}
