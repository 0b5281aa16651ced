//! The moves that a lesson has still to play.
//!
//! Those on a node or a link are events of the search. Those on a packet or a timer are the
//! explorer's own choices, so the lesson's ending is among its outcomes if the bounds allow them.

use super::monitor::{NodeMask, bit};
use super::{Bounds, Forbidden, Position};
use crate::model::{Rounds, Tick};
use crate::phrase;
use crate::session::Session;
use crate::sim::Move;
use crate::wording::Phrase;

/// The nodes whose state a move changes. A link belongs to its sender. There are none for a move on
/// a packet, a timer or the clock.
pub(super) fn actors(mv: &Move) -> NodeMask {
    match *mv {
        Move::Probe(link, _)
        | Move::Join(link, _)
        | Move::Sync(link)
        | Move::Cut(link)
        | Move::Heal(link) => bit(link.from),
        Move::Tell(node, _)
        | Move::Crash(node)
        | Move::Leave(node)
        | Move::Restart(node, _)
        | Move::Pause(node)
        | Move::Resume(node) => bit(node),
        Move::Partition(ref one, ref other) => {
            one.iter().chain(other).fold(0, |nodes, &node| nodes | bit(node))
        }
        Move::HealAll | Move::Slow(..) | Move::Rounds(_) => NodeMask::MAX,
        Move::Step(_)
        | Move::Until(_)
        | Move::Reach(_)
        | Move::Deliver(_)
        | Move::Drop(_)
        | Move::Delay(..)
        | Move::Duplicate(..)
        | Move::Fire(_)
        | Move::Put(..) => 0,
    }
}

/// The nodes whose events do not commute with a move, and so are tried both before and after it.
/// The built-in questions compare any node's events with who is running.
pub(super) fn dependent_nodes(mv: &Move) -> NodeMask {
    match mv {
        Move::Crash(_) | Move::Restart(..) | Move::Pause(_) | Move::Resume(_) => NodeMask::MAX,
        Move::Join(..) | Move::Leave(_) => NodeMask::MAX,
        _ => actors(mv),
    }
}

/// The rest of one side of a lesson. It is empty on a branch that has left the script.
#[derive(Default)]
pub(super) struct RemainingScript {
    /// The moves on nodes and links, with their ticks.
    pub events: Vec<(Tick, Move)>,
    /// The least bounds that allow the other moves, and reach the end.
    pub needs: Bounds,
    /// The first move that no bounds allow, as it is spelt, with its tick.
    pub unplayable: Option<(Tick, String)>,
}

impl RemainingScript {
    /// Plays the rest of the lesson from the position at the session's present moment.
    pub fn of(session: &Session, side: usize, mut position: Position) -> Self {
        let (branch, mut script) = (session.branch(), Self::default());
        if branch.left_script.is_some() {
            return script;
        }
        let (run, substep) = (&branch.runs[side], branch.substeps(session.place().1)[side]);
        position.left = Bounds { until: Tick::MAX, ..Bounds::default() };
        for (start, mv) in run.moves(substep..run.tip().substep) {
            let mv = match mv {
                Move::Step(count) => Move::Step(count - substep.saturating_sub(start) as u32),
                mv => mv,
            };
            let now = position.world.now();
            if actors(&mv) != 0 {
                _ = position.perform(&mv);
                script.events.push((now, mv));
            } else if !script.play_within_needs(&mut position, &mv) {
                _ = position.perform(&mv);
                script.unplayable.get_or_insert_with(|| (now, session.names().spell(&mv)));
            }
        }
        script.needs.until = position.world.now();
        script
    }

    /// Plays a move as the explorer's choice, raising the allowances as far as that takes.
    fn play_within_needs(&mut self, position: &mut Position, mv: &Move) -> bool {
        let before = self.needs;
        loop {
            let (needed, left) = match position.play(mv) {
                Ok(()) => return true,
                Err(Forbidden::NoDrops) => (&mut self.needs.drops, &mut position.left.drops),
                Err(Forbidden::NoCopies) => (&mut self.needs.copies, &mut position.left.copies),
                Err(Forbidden::TooLate(_)) => (&mut self.needs.late, &mut position.left.late),
                Err(_) => break,
            };
            if *needed == Bounds::MAX_ALLOWED {
                break;
            }
            (*needed, *left) = (*needed + 1, *left + 1);
        }
        self.needs = before;
        position.left = Bounds { until: Tick::MAX, late: before.late, ..Bounds::default() };
        false
    }

    /// The tick at which it first makes rounds automatic.
    pub fn automatic_from(&self) -> Option<Tick> {
        let automatic = |mv: &Move| matches!(mv, Move::Rounds(it) if *it != Rounds::Scripted);
        self.events.iter().find(|(_, mv)| automatic(mv)).map(|&(tick, _)| tick)
    }

    /// Bounds that hold both these and the lesson's ending, unless these do.
    pub fn widen(&self, bounds: Bounds) -> Option<Bounds> {
        let wider = Bounds {
            until: bounds.until.max(self.needs.until),
            drops: bounds.drops.max(self.needs.drops),
            copies: bounds.copies.max(self.needs.copies),
            late: bounds.late.max(self.needs.late),
        };
        (wider != bounds).then_some(wider)
    }

    /// A verdict, followed by any reason why the lesson's ending may lie outside its bounds.
    pub fn qualify(&self, mut verdict: Phrase, bounds: Bounds) -> Phrase {
        if self.widen(bounds).is_some() {
            verdict = phrase!(searched["short"], verdict, needs = self.needs.phrase());
        }
        match &self.unplayable {
            Some((tick, mv)) if *tick <= bounds.until => {
                phrase!(searched["unplayable"], verdict, tick, mv)
            }
            _ => verdict,
        }
    }
}
