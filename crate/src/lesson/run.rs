//! A run: a setup and its moves. Any earlier moment is replayed from a checkpoint.

use super::Cast;
use super::problem::{MOST_EVENTS, MOST_NUMBER};
use super::usage::{Usage, move_work, node_work, note_work};
use crate::phrase;
use crate::protocol::{NodeId, Tick};
use crate::sim::{Costs, Illegal, Ledger, Move, Note, Observer, Setup, Watcher, World};
use crate::wording::Phrase;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// The least work between two checkpoints, and the least for each byte of one.
const CHECKPOINT_WORK: u64 = 500_000;
const CHECKPOINT_WORK_A_BYTE: u64 = 32;
/// A run's limits are checked after this much work, and at the end of each move.
const CHECK_WORK: u64 = 100_000;

/// A run at one moment. Moments are counted in beats: see [`World::beat`].
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// How many beats have been played.
    pub beat: usize,
    /// The world.
    pub world: World,
    /// The costs so far.
    pub ledger: Ledger,
    /// For each node, how many of the beats happened there.
    witnessed: Vec<usize>,
    /// The work of playing all the beats.
    work: u64,
}

impl Frame {
    /// How many beats have been played at one node, or with `None` in all.
    pub fn seen(&self, eyes: Option<NodeId>) -> usize {
        eyes.map_or(self.beat, |node| self.witnessed[node.index()])
    }

    fn bytes(&self) -> usize {
        self.world.bytes() + self.witnessed.len() * (size_of::<Costs>() + size_of::<usize>())
    }

    /// Plays the next beat of a move, and says whether it had one.
    fn advance(
        &mut self,
        mv: &Move,
        done: usize,
        mut observer: Option<&mut (dyn FnMut(Tick, Note) + '_)>,
    ) -> Result<bool, Illegal> {
        let (mut witness, mut work) = (None, 0);
        let mut watch: Watcher = &mut |now, note| {
            self.ledger.note(now, note);
            work += note_work(&note);
            witness = witness.or_else(|| note.witness());
            if let Some(observer) = &mut observer {
                observer(now, note);
            }
        };
        let played = self.world.beat(mv, done, &mut watch)?;
        if played {
            self.beat += 1;
            self.work += work + if done == 0 { move_work(mv, &self.world) } else { 0 };
        }
        if let Some(node) = witness {
            self.witnessed[node.index()] += 1;
            self.work += node_work(&self.world, node);
        }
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
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The world does not allow it.
    Illegal(Illegal),
    /// It takes the run or its lesson past a limit.
    Limit(Phrase),
}

impl Refusal {
    /// The move and the cause.
    pub fn phrase(self, mv: &Move, cast: &Cast) -> Phrase {
        let cause = match self {
            Refusal::Illegal(illegal) => cast.refusal(illegal),
            Refusal::Limit(cause) => cause,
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
    /// Shared with the run that this was cut from, until either plays on.
    tip: Rc<Frame>,
    /// What it has taken that no other run shares, apart from the memory of its tip.
    usage: Usage,
    /// The memory of its tip when last counted. It is 0 while the tip is another run's.
    tip_bytes: usize,
}

impl Run {
    /// A run with no moves.
    pub fn new(setup: Arc<Setup>) -> Self {
        let size = setup.config.size;
        let (world, ledger, witnessed) =
            (World::new(setup), Ledger::new(size), vec![0; size as usize]);
        let tip = Rc::new(Frame { beat: 0, world, ledger, witnessed, work: 0 });
        let usage = Usage::of_copy(tip.bytes());
        Self { moves: Vec::new(), checkpoints: vec![tip.clone()], tip, usage, tip_bytes: 0 }
    }

    /// What it has taken that no other run shares.
    pub fn usage(&self) -> Usage {
        self.usage + Usage::of_copy(self.tip_bytes)
    }

    /// The moment after the last move.
    pub fn tip(&self) -> &Frame {
        &self.tip
    }

    /// Adds a move. A refused one changes nothing.
    pub fn play(&mut self, mv: &Move) -> Result<(), Refusal> {
        self.play_within(mv, Usage::LIMIT, None)
    }

    /// The same, while its usage stays within a limit, and with someone watching.
    pub(super) fn play_within(
        &mut self,
        mv: &Move,
        limit: Usage,
        observer: Option<Watcher>,
    ) -> Result<(), Refusal> {
        let (start, mark) = (self.tip.beat, self.mark());
        let outcome = self.extend(mv, limit, observer);
        if self.tip.beat > start {
            self.moves.push((start, mv.clone()));
        }
        if outcome.is_err() {
            self.roll_back(mark);
        }
        outcome
    }

    /// The most work that it takes to reach a moment from a checkpoint.
    pub(super) fn seek_work(&self) -> u64 {
        CHECKPOINT_WORK.max(CHECKPOINT_WORK_A_BYTE * self.tip.bytes() as u64)
    }

    /// The present, to roll back to.
    pub(super) fn mark(&self) -> (usize, Usage) {
        (self.tip.beat, self.usage)
    }

    /// Undoes the moves since a mark.
    pub(super) fn roll_back(&mut self, (beat, usage): (usize, Usage)) {
        if self.tip.beat > beat {
            *self = self.cut(beat);
        }
        self.usage = usage;
    }

    fn extend(
        &mut self,
        mv: &Move,
        limit: Usage,
        mut observer: Option<Watcher>,
    ) -> Result<(), Refusal> {
        let start = self.tip.beat;
        self.usage.bytes += 2 * size_of::<(usize, Move)>() as u64;
        loop {
            let tip = Rc::make_mut(&mut self.tip);
            let (before, mut going) = (tip.work, Ok(true));
            while going == Ok(true) && tip.work - before < CHECK_WORK {
                going = tip.advance(mv, tip.beat - start, observer.as_deref_mut());
            }
            self.usage.work += tip.work - before;
            self.tip_bytes = tip.bytes();
            let going = going.map_err(Refusal::Illegal)?;
            self.keep_checkpoint();
            self.check(limit).map_err(Refusal::Limit)?;
            if !going {
                return Ok(());
            }
        }
    }

    /// Large checkpoints come less often, so that their memory is bounded by the work.
    fn keep_checkpoint(&mut self) {
        let since = self.tip.work - self.checkpoints.last().map_or(0, |last| last.work);
        if since >= CHECKPOINT_WORK && since >= self.seek_work() {
            self.checkpoints.push(self.tip.clone());
            self.usage += Usage::of_copy(self.tip_bytes);
        }
    }

    fn check(&self, limit: Usage) -> Result<(), Phrase> {
        if self.tip.beat > MOST_EVENTS {
            Err(phrase!(illegal["too-long"]))
        } else if self.tip.world.now() > MOST_NUMBER {
            Err(phrase!(illegal["too-late"]))
        } else if self.tip_bytes > Usage::WORLD_BYTES {
            Err(phrase!(illegal["too-much-pending"], count = self.tip.world.queue().len()))
        } else {
            self.usage().check(limit)
        }
    }

    /// The last kept moment at which at most so many beats have been seen.
    fn checkpoint(&self, eyes: Option<NodeId>, seen: usize) -> &Rc<Frame> {
        match self.tip.seen(eyes) <= seen {
            true => &self.tip,
            false => {
                &self.checkpoints[self.checkpoints.partition_point(|it| it.seen(eyes) <= seen) - 1]
            }
        }
    }

    /// The moment after this many beats.
    pub fn frame(&self, beat: usize) -> Frame {
        let mut frame = Frame::clone(self.checkpoint(None, beat));
        self.fast_forward(&mut frame, beat);
        frame
    }

    /// The moment just after a node's n-th beat, counting from 1; with `None`, the run's n-th.
    pub fn frame_after(&self, eyes: Option<NodeId>, nth: usize) -> Frame {
        let Some(before) = nth.checked_sub(1) else { return self.frame(0) };
        let mut frame = Frame::clone(self.checkpoint(eyes, before));
        while frame.seen(eyes) < nth && frame.beat < self.tip.beat {
            let to = self.tip.beat.min(frame.beat + nth - frame.seen(eyes));
            self.fast_forward(&mut frame, to);
        }
        frame
    }

    fn fast_forward(&self, frame: &mut Frame, to: usize) {
        for (beats, mv) in self.spans(frame.beat..to) {
            while frame.beat < beats.end.min(to) {
                let played = frame.advance(mv, frame.beat - beats.start, None);
                assert!(played == Ok(true), "a run replays as it was played");
            }
        }
    }

    /// Takes one of this run's frames forward to a later beat, and tells what happens.
    pub fn replay(&self, frame: &mut Frame, to: usize, tell: &mut dyn FnMut(Tick, Told)) {
        for (beats, mv) in self.spans(frame.beat..to) {
            if frame.beat == beats.start {
                tell(frame.world.now(), Told::Move(mv));
            }
            while frame.beat < beats.end.min(to) {
                let watch: Watcher = &mut |now, note| tell(now, Told::Note(note));
                let played = frame.advance(mv, frame.beat - beats.start, Some(watch));
                assert!(played == Ok(true), "a run replays as it was played");
            }
        }
    }

    /// Tells what happens in one tick, from this beat on.
    pub fn replay_tick(&self, start: usize, tick: Tick, tell: &mut dyn FnMut(Told)) {
        let earlier = self.checkpoints.iter().take_while(|it| it.world.now() < tick);
        let mut frame = self.frame(earlier.fold(start, |start, it| start.max(it.beat)));
        while frame.world.now() <= tick && frame.beat < self.tip.beat {
            let next = frame.beat + 1;
            self.replay(&mut frame, next, &mut |now, told| {
                if now == tick {
                    tell(told);
                }
            });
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
        let moves = Vec::from_iter(self.moves(0..beat));
        let kept = self.checkpoints.iter().take_while(|it| it.beat <= beat);
        let mut tip = self.checkpoint(None, beat).clone();
        let (mut usage, mut tip_bytes) = (Usage::of_copy(size_of_val(moves.as_slice())), 0);
        if tip.beat < beat {
            let (before, frame) = (tip.work, Rc::make_mut(&mut tip));
            self.fast_forward(frame, beat);
            usage.work += frame.work - before;
            tip_bytes = frame.bytes();
        }
        Self { moves, checkpoints: kept.cloned().collect(), tip, usage, tip_bytes }
    }
}
