//! One side's moves on a timeline, however its waiting is split: `until 3` and then `until 5`
//! are the same as `until 5`, or as `step` so many times.

use crate::model::Tick;
use crate::session::Branch;
use crate::sim::Move;

/// A point on a timeline. Later points are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TimelinePoint {
    /// The events so far, and the moves that did more than wait.
    done: usize,
    now: Tick,
}

/// A move, and the points that it goes between.
#[derive(Debug)]
struct TimedMove {
    step: usize,
    from: TimelinePoint,
    mv: Move,
    to: TimelinePoint,
}

#[derive(Debug)]
pub(super) struct Timeline(Vec<TimedMove>);

impl Timeline {
    /// A timeline for each side.
    pub fn of(branch: &Branch) -> Vec<Self> {
        (0..branch.runs.len()).map(|side| Self::of_side(branch, side)).collect()
    }

    fn of_side(branch: &Branch, side: usize) -> Self {
        let run = &branch.runs[side];
        let (mut frame, mut from, mut timed_moves) =
            (run.frame(0), TimelinePoint::default(), Vec::new());
        for step in 0..branch.steps.len() {
            let span = branch.span(side, step);
            let ends = run.moves(span.clone()).skip(1).map(|(start, _)| start).chain([span.end]);
            for ((start, mv), end) in run.moves(span).zip(ends) {
                // Only a move's last substep can be a jump of the clock.
                run.replay(&mut frame, end - 1, &mut |_, _| {});
                let due = frame.world.queue().next_due();
                let jumps = match mv {
                    Move::Until(tick) => due.is_none_or(|due| due > tick),
                    Move::Reach(tick) => due.is_none_or(|due| due >= tick),
                    _ => false,
                };
                run.replay(&mut frame, end, &mut |_, _| {});
                let done = from.done + (end - start) - usize::from(jumps);
                let to = TimelinePoint { done, now: frame.world.now() };
                timed_moves.push(TimedMove { step, from, mv, to });
                from = to;
            }
        }
        Self(timed_moves)
    }

    /// The point after this many steps.
    pub fn after(&self, steps: usize) -> TimelinePoint {
        let timed_moves = &self.0[..self.0.partition_point(|timed| timed.step < steps)];
        timed_moves.last().map_or(TimelinePoint::default(), |timed| timed.to)
    }

    /// The last point.
    pub fn end(&self) -> TimelinePoint {
        self.after(usize::MAX)
    }

    /// The last point that two timelines with one setup both pass through.
    pub fn last_common_point(&self, other: &Self) -> TimelinePoint {
        let (mut ours, mut theirs) = (self.actions(), other.actions());
        loop {
            let (ours, theirs) = (ours.next(), theirs.next());
            if ours.is_none() || ours != theirs {
                let ours = ours.map_or(self.end(), |(from, _)| from);
                return ours.min(theirs.map_or(other.end(), |(from, _)| from));
            }
        }
    }

    /// The moves that do more than wait, each after its point.
    fn actions(&self) -> impl Iterator<Item = (TimelinePoint, &Move)> {
        let waits = |mv: &Move| matches!(mv, Move::Step(_) | Move::Until(_) | Move::Reach(_));
        self.0.iter().filter(move |timed| !waits(&timed.mv)).map(|timed| (timed.from, &timed.mv))
    }

    /// The moves of a step that lead on from a point.
    pub fn moves_past(&self, point: TimelinePoint, step: usize) -> Vec<Move> {
        let timed_moves = self.0[self.0.partition_point(|timed| timed.step < step)..].iter();
        let rest = |timed: &TimedMove| match timed.mv {
            Move::Step(_) => Move::Step((timed.to.done - timed.from.max(point).done) as u32),
            _ => timed.mv.clone(),
        };
        timed_moves
            .take_while(|timed| timed.step == step)
            .filter(|timed| timed.to > point)
            .map(rest)
            .collect()
    }
}
