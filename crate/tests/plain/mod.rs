//! Every order, word for word and with no reduction, as a model for the `stateright` checker.
//!
//! It shares the world with the explorer and nothing else. Two states are equal as they are for
//! the explorer: packet numbers do not count, nor do events that are due after the last tick.

use stateright::{Checker, CheckerBuilder, Model, Property};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Mutex;
use swimscope::explore::{Bounds, Mode, SearchQuestion, Subject, Trouble};
use swimscope::history::{Replayed, Run};
use swimscope::model::{Effect, NodeId, Record, State as Belief, Tick};
use swimscope::scenario::Claim;
use swimscope::sim::{Event, EventRef, Ledger, Move, PacketRef, Status, TraceEvent, World};

/// Every row of every table.
pub type Tables = Vec<Option<Record>>;

pub fn tables(world: &World, record: impl Fn(NodeId, NodeId) -> Option<Record>) -> Tables {
    let pairs = world.members().flat_map(|node| world.members().map(move |member| (node, member)));
    pairs.map(|(node, member)| record(node, member)).collect()
}

/// What a search starts from.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The run so far.
    pub run: Run,
    pub script: Vec<(Tick, Move)>,
    pub bounds: Bounds,
    pub questions: Vec<SearchQuestion>,
}

impl Scene {
    pub fn world(&self) -> &World {
        &self.run.tip().world
    }
}

/// What the checker found.
#[derive(Debug, Default)]
pub struct Found {
    pub states: usize,
    /// Each outcome, with its least cost if costs were counted.
    pub outcomes: BTreeMap<Tables, u32>,
    /// For each run, which questions were true of it.
    pub truths: BTreeSet<Vec<bool>>,
}

pub struct Unreduced {
    world: World,
    removed: Removed,
    script: Vec<(Tick, Move)>,
    bounds: Bounds,
    questions: Vec<SearchQuestion>,
    count_costs: bool,
    found: Mutex<Found>,
}

/// Checks a scene on one thread, with a strategy such as `|checker| checker.spawn_bfs()`.
pub fn check<C: Checker<Unreduced>>(
    scene: &Scene,
    count_costs: bool,
    spawn: impl FnOnce(CheckerBuilder<Unreduced>) -> C,
) -> Found {
    let model = Unreduced::new(scene, count_costs);
    let checker = spawn(model.checker().threads(1)).join();
    let found = std::mem::take(&mut *checker.model().found.lock().unwrap());
    Found { states: checker.unique_state_count(), ..found }
}

/// Which questions are true of one run.
pub fn truths(scene: &Scene, moves: &[Move]) -> Vec<bool> {
    let model = Unreduced::new(scene, false);
    let mut state = State { world: scene.world().clone(), ..model.init_states().remove(0) };
    for mv in moves {
        let mut done = 0;
        while model.substep(&mut state, mv, done) {
            done += 1;
        }
    }
    model.record(&state);
    model.found.into_inner().unwrap().truths.pop_first().unwrap()
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    world: World,
    left: Bounds,
    cost: u32,
    /// How many of the script's moves have been played. They are in the order of their ticks.
    played: usize,
    /// When each packet that is held, or early, was expected.
    expected: BTreeMap<u64, Tick>,
    /// For each question: whether its claims have held, or failed, or its trouble has happened.
    seen: Vec<bool>,
    /// The nodes whose open round began after its target crashed.
    probing_crashed: BTreeSet<NodeId>,
    removed: Removed,
}

/// Each observer and member whose latest record, even if it has been deleted, is a tombstone.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
struct Removed(BTreeSet<(NodeId, NodeId)>);

impl Removed {
    /// Follows an event, and says whether it brought a removed member back.
    fn record(&mut self, event: TraceEvent) -> bool {
        let TraceEvent::Changed { observer, member, record: Some(record), .. } = event else {
            return false;
        };
        let was_removed = self.0.remove(&(observer, member));
        let is_removed = matches!(record.state, Belief::Confirmed | Belief::Left);
        self.0.extend(is_removed.then_some((observer, member)));
        was_removed && !is_removed
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (world, one) = (&self.world, foldhash::quality::FixedState::default());
        (world.now(), self.left.drops, self.left.copies, self.cost).hash(hasher);
        (self.played, &self.seen, &self.probing_crashed).hash(hasher);
        self.removed.hash(hasher);
        for node in world.members() {
            world.host(node).hash(hasher);
            world.members().for_each(|member| world.record(node, member).hash(hasher));
        }
        let events = world.queue().events().filter(|(slot, _)| slot.due <= self.left.until);
        let hashes = events.map(|(slot, event)| match event {
            Event::Timer(timer) => one.hash_one((slot.due, timer)),
            Event::Packet(packet) => {
                let expected = self.expected(packet.id, slot.due);
                one.hash_one((slot.due, expected, packet.from, packet.to, &packet.message))
            }
        });
        hashes.fold(0, u64::wrapping_add).hash(hasher);
    }
}

impl State {
    fn expected(&self, id: u64, due: Tick) -> Tick {
        let (now, expected) = (self.world.now(), self.expected.get(&id).copied().unwrap_or(due));
        // The time spent waiting for a paused node is not lateness.
        if due < now { expected.max(now) } else { expected }
    }

    fn holds(&self, claim: &Claim) -> bool {
        claim.holds(&self.world, &Ledger::new(0))
    }

    fn crashed(&self, node: NodeId) -> bool {
        self.world.host(node).status == Status::Crashed
    }

    fn running(&self, node: NodeId) -> bool {
        self.world.host(node).status == Status::Running
    }

    fn living(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.world.members().filter(|&node| {
            matches!(self.world.host(node).status, Status::Running | Status::Paused)
        })
    }

    fn confirms_a_running_node(&self) -> bool {
        let running = |member: &NodeId| self.running(*member);
        let rows = |node| self.world.members().filter(running).map(move |member| (node, member));
        let mut records = self.living().flat_map(rows).flat_map(|(a, b)| self.world.record(a, b));
        records.any(|record| record.state == Belief::Confirmed)
    }

    fn disagrees(&self) -> bool {
        let detector = &self.world.setup().detector;
        let value =
            |node, member| self.world.record(node, member).map(|row| detector.canonical(row));
        let table = |node| self.world.members().map(|member| value(node, member)).collect();
        self.living().map(table).collect::<BTreeSet<Tables>>().len() > 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Transition {
    Play(Move),
    Script,
}

impl Unreduced {
    fn new(scene: &Scene, count_costs: bool) -> Self {
        let Scene { run, script, bounds, questions } = scene.clone();
        let (mut frame, mut removed) = (run.frame(0), Removed::default());
        run.replay(&mut frame, run.tip().substep, &mut |_, replayed| {
            if let Replayed::Event(event) = replayed {
                removed.record(event);
            }
        });
        let (world, found) = (frame.world, Mutex::default());
        Self { world, removed, script, bounds, questions, count_costs, found }
    }

    fn substep(&self, state: &mut State, mv: &Move, done: usize) -> bool {
        if self.questions.is_empty() {
            return state.world.substep(mv, done, &mut ()) == Ok(true);
        }
        let crashed: Vec<_> = state.world.members().map(|node| state.crashed(node)).collect();
        let running: Vec<_> = state.world.members().map(|node| state.running(node)).collect();
        let mut troubles = BTreeSet::new();
        let played = state.world.substep(mv, done, &mut |_, event: TraceEvent| match event {
            TraceEvent::Changed { member, record, .. } => {
                if state.removed.record(event) {
                    troubles.insert(Trouble::Comeback);
                }
                if record.is_some_and(|it| it.state == Belief::Confirmed) && running[member.index()]
                {
                    troubles.insert(Trouble::RunningConfirmed);
                }
            }
            TraceEvent::Decided { node, decision, .. } => match decision.effect() {
                Effect::ProbeStarted(probe) => {
                    state.probing_crashed.remove(&node);
                    state.probing_crashed.extend(crashed[probe.target.index()].then_some(node));
                }
                Effect::ProbeEnded { answered, .. } => {
                    let unnoticed = state.probing_crashed.remove(&node) && answered;
                    troubles.extend(unnoticed.then_some(Trouble::UnnoticedCrash));
                }
                _ => {}
            },
            _ => {}
        });
        troubles.extend(state.confirms_a_running_node().then_some(Trouble::RunningConfirmed));
        self.watch(state, &troubles);
        played == Ok(true)
    }

    fn watch(&self, state: &mut State, troubles: &BTreeSet<Trouble>) {
        for (place, question) in self.questions.iter().enumerate() {
            state.seen[place] |= match question.subject() {
                Subject::Claims(claims) => match question.mode() {
                    Mode::Ever => claims.iter().all(|claim| state.holds(claim)),
                    Mode::Never => claims.iter().any(|claim| state.holds(claim)),
                    Mode::Always => !claims.iter().all(|claim| state.holds(claim)),
                    _ => false,
                },
                Subject::Trouble(trouble) => troubles.contains(trouble),
            };
        }
    }

    fn next_tick(&self, state: &State) -> Option<Tick> {
        let script = self.script.get(state.played).map(|(tick, _)| *tick).into_iter();
        script.chain(state.world.queue().next_due()).min().filter(|&due| due <= state.left.until)
    }

    fn record(&self, state: &State) {
        let mut found = self.found.lock().unwrap();
        let tables = tables(&state.world, |node, member| state.world.record(node, member));
        let least = found.outcomes.entry(tables).or_insert(state.cost);
        *least = state.cost.min(*least);
        let truth = |(question, &seen): (&SearchQuestion, &bool)| match (
            question.mode(),
            question.subject(),
        ) {
            (mode, Subject::Trouble(Trouble::Disagreement)) => {
                state.disagrees() == (mode == Mode::Causes)
            }
            (Mode::Finally, Subject::Claims(claims)) => claims.iter().all(|it| state.holds(it)),
            (Mode::Ever | Mode::Causes, _) => seen,
            _ => !seen,
        };
        found.truths.insert(self.questions.iter().zip(&state.seen).map(truth).collect());
    }
}

impl Model for Unreduced {
    type State = State;
    type Action = Transition;

    fn init_states(&self) -> Vec<State> {
        let Self { world, bounds, questions, .. } = self;
        let mut state = State {
            world: world.clone(),
            left: *bounds,
            cost: 0,
            played: 0,
            expected: BTreeMap::new(),
            seen: vec![false; questions.len()],
            probing_crashed: BTreeSet::new(),
            removed: self.removed.clone(),
        };
        for (slot, packet) in world.queue().packets() {
            if world.queue().is_rescheduled(packet) && slot.due > world.now() {
                state.expected.insert(packet.id, slot.due);
                let sooner = Move::Delay(PacketRef::Number(packet.id), world.now());
                state.world.play(&sooner, &mut ()).unwrap();
            }
        }
        for round in world.members().filter_map(|node| world.host(node).node.open_probe()) {
            let mut messages = world.queue().packets().map(|(_, packet)| &packet.message);
            let acked = messages
                .any(|m| m.payload.about().name == "ack" && m.payload.probe() == Some(round.probe));
            if !questions.is_empty()
                && state.crashed(round.probe.target)
                && !acked
                && !round.answered
            {
                state.probing_crashed.insert(round.probe.origin);
            }
        }
        let already = state.confirms_a_running_node().then_some(Trouble::RunningConfirmed);
        self.watch(&mut state, &already.into_iter().collect());
        vec![state]
    }

    fn actions(&self, state: &State, acts: &mut Vec<Transition>) {
        let (world, now) = (&state.world, state.world.now());
        match self.next_tick(state) {
            None => return,
            Some(tick) if tick > now => return acts.push(Transition::Play(Move::Reach(tick))),
            Some(_) => {}
        }
        let due = self.script.get(state.played).filter(|(tick, _)| *tick <= now);
        acts.extend(due.map(|_| Transition::Script));
        for (slot, event) in world.queue().ready().take_while(|(slot, _)| slot.due <= now) {
            let Event::Packet(packet) = event else {
                let EventRef::Timer(timer) = world.name(slot, event) else { unreachable!() };
                acts.push(Transition::Play(Move::Fire(timer)));
                continue;
            };
            let latest = state.expected(packet.id, slot.due) + Tick::from(state.left.late);
            let packet = PacketRef::Number(packet.id);
            let moves = [
                Some(Move::Deliver(packet)),
                (state.left.drops > 0).then_some(Move::Drop(packet)),
                (state.left.copies > 0).then_some(Move::Duplicate(packet, None)),
                (now < latest).then_some(Move::Delay(packet, now + 1)),
            ];
            acts.extend(moves.into_iter().flatten().map(Transition::Play));
        }
    }

    fn next_state(&self, state: &State, act: Transition) -> Option<State> {
        let (mut next, now) = (state.clone(), state.world.now());
        let mv = match act {
            Transition::Play(mv) => mv,
            Transition::Script => {
                next.played += 1;
                self.script[state.played].1.clone()
            }
        };
        let expected = |id| {
            let (slot, _) = state.world.find_packet(PacketRef::Number(id)).unwrap();
            state.expected(id, slot.due)
        };
        let costs = match mv {
            Move::Deliver(PacketRef::Number(id)) => next.expected.remove(&id) > Some(now),
            Move::Delay(PacketRef::Number(id), _) => {
                next.expected.insert(id, expected(id));
                expected(id) <= now
            }
            Move::Drop(_) => {
                next.left.drops -= 1;
                true
            }
            Move::Duplicate(PacketRef::Number(id), _) => {
                next.left.copies -= 1;
                let copy = state.world.network.packets + 1;
                next.expected.extend(state.expected.get(&id).map(|&tick| (copy, tick)));
                true
            }
            _ => false,
        };
        next.cost += u32::from(costs && self.count_costs);
        self.substep(&mut next, &mv, 0);
        Some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("endings are recorded", |model: &Self, state: &State| {
            if model.next_tick(state).is_none() {
                model.record(state);
            }
            true
        })]
    }
}
