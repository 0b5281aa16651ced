//! A run: a setup and its moves. Any earlier moment is replayed from a checkpoint.

use super::Cast;
use super::problem::{MOST_EVENTS, MOST_NUMBER};
use crate::phrase;
use crate::protocol::Tick;
use crate::sim::{Illegal, Ledger, Move, Note, Observer, Setup, Watcher, World};
use crate::wording::Phrase;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// The least beats between two checkpoints.
const STRIDE: usize = 1024;

/// A run at one moment. Moments are counted in beats: see [`World::beat`].
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// How many beats have been played.
    pub beat: usize,
    /// The world.
    pub world: World,
    /// The costs so far.
    pub ledger: Ledger,
}

impl Frame {
    fn advance(
        &mut self,
        mv: &Move,
        done: usize,
        observer: &mut dyn FnMut(Tick, Note),
    ) -> Result<bool, Illegal> {
        let mut watch: Watcher = &mut |now, note| {
            self.ledger.note(now, note);
            observer(now, note);
        };
        let played = self.world.beat(mv, done, &mut watch)?;
        self.beat += usize::from(played);
        Ok(played)
    }
}

/// What a replay reports.
#[derive(Clone, Copy)]
pub enum Told<'a> {
    /// A move begins.
    Move(&'a Move),
    /// Something happened.
    Note(Note<'a>),
}

/// Why a run will not take a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The world does not allow it.
    Illegal(Illegal),
    /// It takes the run past its limit of events.
    TooLong,
    /// It takes the clock past the largest number.
    TooLate,
}

impl Refusal {
    /// The move and the cause.
    pub fn phrase(self, mv: &Move, cast: &Cast) -> Phrase {
        let cause = match self {
            Refusal::Illegal(illegal) => cast.refusal(illegal),
            Refusal::TooLong => phrase!(illegal["too-long"]),
            Refusal::TooLate => phrase!(illegal["too-late"]),
        };
        phrase!(error["in-text"], text = super::problem::excerpt(&cast.spell(mv)), cause)
    }
}

/// A setup and the moves played on it.
#[derive(Clone, Debug)]
pub struct Run {
    /// Each move, after the beat at which it starts.
    moves: Vec<(usize, Move)>,
    checkpoints: Vec<Rc<Frame>>,
    tip: Frame,
}

impl Run {
    /// A run with no moves.
    pub fn new(setup: Arc<Setup>) -> Self {
        let tip =
            Frame { beat: 0, ledger: Ledger::new(setup.config.size), world: World::new(setup) };
        Self { moves: Vec::new(), checkpoints: vec![Rc::new(tip.clone())], tip }
    }

    /// The moment after the last move.
    pub fn tip(&self) -> &Frame {
        &self.tip
    }

    /// Adds a move. A refused one changes nothing.
    pub fn play(&mut self, mv: &Move) -> Result<(), Refusal> {
        let start = self.tip.beat;
        let outcome = self.extend(mv, start);
        if self.tip.beat > start {
            self.moves.push((start, mv.clone()));
            if outcome.is_err() {
                *self = self.cut(start);
            }
        }
        outcome
    }

    fn extend(&mut self, mv: &Move, start: usize) -> Result<(), Refusal> {
        let tip = &mut self.tip;
        while tip.advance(mv, tip.beat - start, &mut |_, _| {}).map_err(Refusal::Illegal)? {
            if tip.beat > MOST_EVENTS {
                return Err(Refusal::TooLong);
            }
            if tip.world.now() > MOST_NUMBER {
                return Err(Refusal::TooLate);
            }
            // A long queue makes a large checkpoint, so those come less often.
            let since = tip.beat - self.checkpoints.last().map_or(0, |last| last.beat);
            if since >= STRIDE.max(2 * tip.world.queue().len()) {
                self.checkpoints.push(Rc::new(tip.clone()));
            }
        }
        Ok(())
    }

    /// The moment after this many beats.
    pub fn frame(&self, beat: usize) -> Frame {
        if beat == self.tip.beat {
            return self.tip.clone();
        }
        let nearest = self.checkpoints.partition_point(|frame| frame.beat <= beat) - 1;
        let mut frame = Frame::clone(&self.checkpoints[nearest]);
        self.replay(&mut frame, beat, &mut |_, _| {});
        frame
    }

    /// Takes one of this run's frames forward to a later beat, and tells what happens.
    pub fn replay(&self, frame: &mut Frame, to: usize, tell: &mut dyn FnMut(Tick, Told)) {
        for (beats, mv) in self.spans(frame.beat..to) {
            if frame.beat == beats.start {
                tell(frame.world.now(), Told::Move(mv));
            }
            while frame.beat < beats.end.min(to) {
                let done = frame.beat - beats.start;
                let played = frame.advance(mv, done, &mut |now, note| tell(now, Told::Note(note)));
                assert!(played == Ok(true), "a run replays as it was played");
            }
        }
    }

    /// The moves that have a beat in this range, each with all of its beats.
    fn spans(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Move)> {
        let first = self.moves.partition_point(|(start, _)| *start <= range.start);
        let spans = (first.saturating_sub(1)..self.moves.len()).map(|place| {
            let end = self.moves.get(place + 1).map_or(self.tip.beat, |next| next.0);
            (self.moves[place].0..end, &self.moves[place].1)
        });
        spans.take_while(move |(beats, _)| beats.start.max(range.start) < range.end)
    }

    /// The moves from one that starts at `range.start`. One that is cut short becomes a `step`.
    pub fn moves(&self, range: Range<usize>) -> impl Iterator<Item = (usize, Move)> {
        self.spans(range.clone()).map(move |(beats, mv)| match beats.end <= range.end {
            true => (beats.start, mv.clone()),
            false => (beats.start, Move::Step((range.end - beats.start) as u32)),
        })
    }

    /// The same run, ending after this many beats.
    pub fn cut(&self, beat: usize) -> Self {
        Self {
            moves: self.moves(0..beat).collect(),
            checkpoints: self
                .checkpoints
                .iter()
                .take_while(|it| it.beat <= beat)
                .cloned()
                .collect(),
            tip: self.frame(beat),
        }
    }
}
