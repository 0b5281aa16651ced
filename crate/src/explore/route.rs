//! From a path of the search to a few moves that a person can follow.
//!
//! A plan names some of what happens, and leaves the rest to the usual order. It starts as the
//! whole path, and loses every deed that it can do without. Each try is played on the real world.

use super::model::{Cause, Model, Pending, Sort};
use super::monitor::Bits;
use super::{Action, Outcome, Position};
use crate::sim::Move;

/// Shortening gives up once its tries have covered this many events. The route is then longer.
const PATIENCE: usize = 200_000;

/// A run from the start of a search to its last tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The moves.
    pub moves: Vec<Move>,
    /// The place of the move that decides it: after that one, the usual order does the rest.
    /// There is none if no choice matters.
    pub decided: Option<usize>,
    /// One for each drop, copy, early arrival and tick of delay. No run for its purpose has fewer.
    pub cost: u32,
    /// The tables that it leads to.
    pub outcome: Outcome,
}

/// One thing done to one pending event.
#[derive(Clone, Copy)]
pub(super) struct Deed {
    pub action: Action,
    pub event: Pending,
}

impl Deed {
    fn is_scripted(&self) -> bool {
        matches!(self.event.sort, Sort::Crash | Sort::Command)
    }

    /// Whether it only fixes the order of a tick.
    fn is_ordering(&self) -> bool {
        !self.is_scripted() && self.action.cost(self.event.timing.is_early()) == 0
    }
}

pub(super) struct Plan(Vec<Deed>);

impl Plan {
    /// Whether it leaves everything to the script and the usual order.
    pub fn is_hands_off(&self) -> bool {
        self.0.iter().all(Deed::is_scripted)
    }
}

/// A plan as far as it has been played.
struct Replay {
    position: Position,
    moves: Vec<Move>,
    decided: Option<usize>,
}

impl Replay {
    fn play(&mut self, mv: Move) -> Option<()> {
        self.position.play(&mv).ok()?;
        self.moves.push(mv);
        Some(())
    }
}

pub(super) struct Planner<'a> {
    pub start: &'a Position,
    pub model: &'a Model,
}

impl Planner<'_> {
    /// Fewer deeds with the same truths of these questions, or with none, the same outcome.
    pub fn shorten(&self, mut deeds: Vec<Deed>, questions: Bits) -> Plan {
        let result = |deeds: &[Deed]| {
            let end = self.replay(deeds)?.position;
            Some((end.truths() & questions, (questions == 0).then(|| Outcome::of(&end.world))))
        };
        let wanted = result(&deeds);
        let mut tries = 2 + PATIENCE / (deeds.len() + 1);
        let mut spans = vec![(0, deeds.len())];
        // Later spans go first, so that taking deeds out never shifts a span that is waiting.
        while let Some((from, to)) = spans.pop().filter(|_| tries > 0) {
            let spared = |&(place, deed): &(usize, &Deed)| {
                !deed.is_ordering() || !(from..to).contains(&place)
            };
            let fewer: Vec<_> =
                deeds.iter().enumerate().filter(spared).map(|kept| *kept.1).collect();
            if fewer.len() == deeds.len() {
                continue;
            }
            tries -= 1;
            if result(&fewer) == wanted {
                deeds = fewer;
            } else if to - from > 1 {
                spans.extend([(from, from.midpoint(to)), (from.midpoint(to), to)]);
            }
        }
        Plan(deeds)
    }

    pub fn route(&self, plan: &Plan) -> Route {
        let Replay { position, moves, decided } =
            self.replay(&plan.0).expect("a path of the search can be played");
        let cost = position.cost() - self.start.cost();
        Route { moves, decided, cost, outcome: Outcome::of(&position.world) }
    }

    /// The route of a hands-off plan, with the usual event spelt out where a rival parts from it.
    pub fn route_beside(&self, plan: &Plan, rival: &Plan) -> Route {
        let plain = self.route(plan);
        let spelt = || {
            let parting = rival.0.iter().position(|deed| !deed.is_scripted())?;
            let Pending { node, timing, .. } = rival.0[parting].event;
            let (before, after) = plan.0.split_at_checked(parting)?;
            let mut replay = self.begin(before)?;
            self.reach(&mut replay, &rival.0[parting])?;
            let position = &replay.position;
            let (slot, event, _) = position
                .due()
                .find(|(slot, event, _)| event.node() == node && slot.due <= timing.due)?;
            let usual = position.spell(Action::Run, position.world.name(slot, event))?;
            replay.decided = Some(replay.moves.len());
            replay.play(usual)?;
            let Replay { position, moves, decided } = self.conclude(replay, after)?;
            let same = Outcome::of(&position.world) == plain.outcome
                && Some(position.truths()) == self.replay(&plan.0).map(|end| end.position.truths());
            same.then(|| Route { moves, decided, ..plain.clone() })
        };
        spelt().unwrap_or(plain)
    }

    fn replay(&self, deeds: &[Deed]) -> Option<Replay> {
        self.conclude(self.begin(&[])?, deeds)
    }

    fn begin(&self, deeds: &[Deed]) -> Option<Replay> {
        let mut replay = Replay { position: self.start.clone(), moves: Vec::new(), decided: None };
        deeds.iter().try_for_each(|deed| self.enact(&mut replay, deed))?;
        Some(replay)
    }

    fn conclude(&self, mut replay: Replay, deeds: &[Deed]) -> Option<Replay> {
        deeds.iter().try_for_each(|deed| self.enact(&mut replay, deed))?;
        replay.play(Move::Until(self.model.until))?;
        Some(replay)
    }

    fn reach(&self, replay: &mut Replay, deed: &Deed) -> Option<()> {
        let due = deed.event.timing.due;
        if replay.position.world.now() < due { replay.play(Move::Reach(due)) } else { Some(()) }
    }

    fn enact(&self, replay: &mut Replay, deed: &Deed) -> Option<()> {
        self.reach(replay, deed)?;
        let cause = &self.model.causes[deed.event.cause];
        if let Cause::Scripted(place) = cause {
            let mv = &self.model.script[*place].1;
            replay.moves.extend(replay.position.perform(mv).is_ok().then(|| mv.clone()));
            return Some(());
        }
        let position = &replay.position;
        let (slot, event, _) = position.due().find(|&(_, event, timing)| {
            (event.node(), timing) == (deed.event.node, deed.event.timing)
                && Cause::of(event) == *cause
        })?;
        let mv = position.spell(deed.action, position.world.name(slot, event))?;
        replay.decided = Some(replay.moves.len());
        replay.play(mv)
    }
}
