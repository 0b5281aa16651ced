//! One side's story, apart from how its waiting is split into moves: `until 3` and then `until 5`
//! tell the same story as `until 5`, or as `step` so many times.

use crate::model::Tick;
use crate::session::Branch;
use crate::sim::Move;

/// A point in a story. Later points are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point {
    /// The events so far, and the moves that did more than wait.
    done: usize,
    now: Tick,
}

/// A move, and the points that it goes between.
#[derive(Debug)]
struct Leg {
    step: usize,
    from: Point,
    mv: Move,
    to: Point,
}

#[derive(Debug)]
pub(super) struct Trail(Vec<Leg>);

impl Trail {
    /// A trail for each side.
    pub fn of(line: &Branch) -> Vec<Self> {
        (0..line.runs.len()).map(|side| Self::of_side(line, side)).collect()
    }

    fn of_side(line: &Branch, side: usize) -> Self {
        let run = &line.runs[side];
        let (mut frame, mut from, mut legs) = (run.frame(0), Point::default(), Vec::new());
        for step in 0..line.steps.len() {
            let span = line.span(side, step);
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
                let to = Point { done, now: frame.world.now() };
                legs.push(Leg { step, from, mv, to });
                from = to;
            }
        }
        Self(legs)
    }

    /// The point after this many steps.
    pub fn after(&self, steps: usize) -> Point {
        let legs = &self.0[..self.0.partition_point(|leg| leg.step < steps)];
        legs.last().map_or(Point::default(), |leg| leg.to)
    }

    /// The last point.
    pub fn end(&self) -> Point {
        self.after(usize::MAX)
    }

    /// The last point that two stories with one setup both pass through.
    pub fn parting(&self, other: &Self) -> Point {
        let (mut ours, mut theirs) = (self.acts(), other.acts());
        loop {
            let (ours, theirs) = (ours.next(), theirs.next());
            if ours.is_none() || ours != theirs {
                let ours = ours.map_or(self.end(), |(from, _)| from);
                return ours.min(theirs.map_or(other.end(), |(from, _)| from));
            }
        }
    }

    /// The moves that do more than wait, each after its point.
    fn acts(&self) -> impl Iterator<Item = (Point, &Move)> {
        let waits = |mv: &Move| matches!(mv, Move::Step(_) | Move::Until(_) | Move::Reach(_));
        self.0.iter().filter(move |leg| !waits(&leg.mv)).map(|leg| (leg.from, &leg.mv))
    }

    /// The moves of a step that lead on from a point.
    pub fn moves_past(&self, point: Point, step: usize) -> Vec<Move> {
        let legs = self.0[self.0.partition_point(|leg| leg.step < step)..].iter();
        let rest = |leg: &Leg| match leg.mv {
            Move::Step(_) => Move::Step((leg.to.done - leg.from.max(point).done) as u32),
            _ => leg.mv.clone(),
        };
        legs.take_while(|leg| leg.step == step).filter(|leg| leg.to > point).map(rest).collect()
    }
}
