//! A run: a setup and its moves. Any earlier moment is replayed from a checkpoint.

use super::{Frame, Usage};
use crate::input::{MAX_EVENTS, MAX_NUMBER, excerpt};
use crate::model::{NodeId, NodeNames, Tick};
use crate::phrase;
use crate::sim::{DynObserver, Illegal, Move, Setup, Status, TraceEvent};
use crate::wording::Phrase;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// The least work between two checkpoints, and the least for each byte of one.
const CHECKPOINT_WORK: u64 = 500_000;
const CHECKPOINT_WORK_A_BYTE: u64 = 32;
/// A run's limits are checked after this much work, and at the end of each move.
const CHECK_WORK: u64 = 100_000;

/// What a replay reports.
#[derive(Clone, Copy)]
pub enum Replayed<'a> {
    /// A move begins.
    Move(&'a Move),
    /// Something happened.
    Event(TraceEvent<'a>),
}

/// Why a run will not take a move.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The world does not allow it.
    Illegal(Illegal),
    /// It takes the run or its lesson past a limit.
    Limit(Phrase),
}

/// The key of a sentence that says what to do instead.
fn hint(mv: &Move, illegal: Illegal) -> Option<&'static str> {
    match (mv, illegal) {
        (Move::Join(..), Illegal::WrongStatus { .. }) => Some("start-outside"),
        (Move::Restart(..), Illegal::WrongStatus { is: Status::Outside, .. }) => Some("join"),
        (Move::Leave(_), Illegal::Unsupported { .. }) => Some("crash"),
        _ => None,
    }
}

impl Refusal {
    /// The move and the cause.
    pub fn phrase(self, mv: &Move, names: &NodeNames) -> Phrase {
        let cause = match self {
            Refusal::Illegal(illegal) => {
                let (cause, hint) = (names.refusal(illegal), hint(mv, illegal));
                hint.map_or(cause.clone(), |hint| phrase!(instead[hint], cause))
            }
            Refusal::Limit(cause) => cause,
        };
        phrase!(error["in-text"], text = excerpt(&names.spell(mv)), cause)
    }
}

/// A setup and the moves played on it.
#[derive(Clone, Debug)]
pub struct Run {
    /// Each move, after the substep at which it starts.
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
        let tip = Rc::new(Frame::new(setup));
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

    /// The same, while its usage stays within a limit, and with an observer.
    pub(crate) fn play_within(
        &mut self,
        mv: &Move,
        limit: Usage,
        observer: Option<DynObserver>,
    ) -> Result<(), Refusal> {
        let (start, savepoint) = (self.tip.substep, self.savepoint());
        let result = self.extend(mv, limit, observer);
        if self.tip.substep > start {
            self.moves.push((start, mv.clone()));
        }
        if result.is_err() {
            self.roll_back(savepoint);
        }
        result
    }

    /// The most work that it takes to reach a moment from a checkpoint.
    pub(crate) fn seek_work(&self) -> u64 {
        CHECKPOINT_WORK.max(CHECKPOINT_WORK_A_BYTE * self.tip.bytes() as u64)
    }

    /// The present, to roll back to.
    pub(crate) fn savepoint(&self) -> (usize, Usage) {
        (self.tip.substep, self.usage)
    }

    /// Undoes the moves since a savepoint.
    pub(crate) fn roll_back(&mut self, (substep, usage): (usize, Usage)) {
        if self.tip.substep > substep {
            *self = self.cut(substep);
        }
        self.usage = usage;
    }

    fn extend(
        &mut self,
        mv: &Move,
        limit: Usage,
        mut observer: Option<DynObserver>,
    ) -> Result<(), Refusal> {
        let start = self.tip.substep;
        self.usage.bytes += 2 * size_of::<(usize, Move)>() as u64;
        loop {
            let tip = Rc::make_mut(&mut self.tip);
            let (before, mut going) = (tip.work, Ok(true));
            while going == Ok(true) && tip.work - before < CHECK_WORK {
                going = tip.advance(mv, tip.substep - start, observer.as_deref_mut());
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
        if self.tip.substep > MAX_EVENTS {
            Err(phrase!(illegal["too-long"]))
        } else if self.tip.world.now() > MAX_NUMBER {
            Err(phrase!(illegal["too-late"]))
        } else if self.tip_bytes > Usage::WORLD_BYTES {
            Err(phrase!(illegal["too-much-pending"], count = self.tip.world.queue().len()))
        } else {
            self.usage().check(limit)
        }
    }

    /// The last kept moment at which at most so many substeps have been seen.
    fn checkpoint(&self, eyes: Option<NodeId>, seen: usize) -> &Rc<Frame> {
        match self.tip.seen(eyes) <= seen {
            true => &self.tip,
            false => {
                &self.checkpoints[self.checkpoints.partition_point(|it| it.seen(eyes) <= seen) - 1]
            }
        }
    }

    /// The moment after this many substeps.
    pub fn frame(&self, substep: usize) -> Frame {
        let mut frame = Frame::clone(self.checkpoint(None, substep));
        self.fast_forward(&mut frame, substep);
        frame
    }

    /// The moment just after a node's n-th substep, counting from 1; with `None`, the run's n-th.
    pub fn frame_after(&self, eyes: Option<NodeId>, nth: usize) -> Frame {
        let Some(before) = nth.checked_sub(1) else { return self.frame(0) };
        let mut frame = Frame::clone(self.checkpoint(eyes, before));
        while frame.seen(eyes) < nth && frame.substep < self.tip.substep {
            let to = self.tip.substep.min(frame.substep + nth - frame.seen(eyes));
            self.fast_forward(&mut frame, to);
        }
        frame
    }

    fn fast_forward(&self, frame: &mut Frame, to: usize) {
        for (substeps, mv) in self.spans(frame.substep..to) {
            while frame.substep < substeps.end.min(to) {
                let played = frame.advance(mv, frame.substep - substeps.start, None);
                assert!(played == Ok(true), "a run replays as it was played");
            }
        }
    }

    /// Takes one of this run's frames forward to a later substep, and reports what happens.
    pub fn replay(&self, frame: &mut Frame, to: usize, report: &mut dyn FnMut(Tick, Replayed)) {
        for (substeps, mv) in self.spans(frame.substep..to) {
            if frame.substep == substeps.start {
                report(frame.world.now(), Replayed::Move(mv));
            }
            while frame.substep < substeps.end.min(to) {
                let watch: DynObserver = &mut |now, event| report(now, Replayed::Event(event));
                let played = frame.advance(mv, frame.substep - substeps.start, Some(watch));
                assert!(played == Ok(true), "a run replays as it was played");
            }
        }
    }

    /// Reports what happens in one tick, from this substep on.
    pub fn replay_tick(&self, start: usize, tick: Tick, report: &mut dyn FnMut(Replayed)) {
        let earlier = self.checkpoints.iter().take_while(|it| it.world.now() < tick);
        let mut frame = self.frame(earlier.fold(start, |start, it| start.max(it.substep)));
        while frame.world.now() <= tick && frame.substep < self.tip.substep {
            let next = frame.substep + 1;
            self.replay(&mut frame, next, &mut |now, replayed| {
                if now == tick {
                    report(replayed);
                }
            });
        }
    }

    /// The moves that have a substep in this range, each with all of its substeps.
    fn spans(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Move)> {
        let first = self.moves.partition_point(|(start, _)| *start <= range.start);
        let spans = (first.saturating_sub(1)..self.moves.len()).map(|place| {
            let end = self.moves.get(place + 1).map_or(self.tip.substep, |next| next.0);
            (self.moves[place].0..end, &self.moves[place].1)
        });
        spans.take_while(move |(substeps, _)| substeps.start.max(range.start) < range.end)
    }

    /// The moves from one that starts at `range.start`. One that is cut short becomes a `step`.
    pub fn moves(&self, range: Range<usize>) -> impl Iterator<Item = (usize, Move)> {
        self.spans(range.clone()).map(move |(substeps, mv)| match substeps.end <= range.end {
            true => (substeps.start, mv.clone()),
            false => (substeps.start, Move::Step((range.end - substeps.start) as u32)),
        })
    }

    /// The same run, ending after this many substeps.
    pub fn cut(&self, substep: usize) -> Self {
        let moves = Vec::from_iter(self.moves(0..substep));
        let kept = self.checkpoints.iter().take_while(|it| it.substep <= substep);
        let mut tip = self.checkpoint(None, substep).clone();
        let (mut usage, mut tip_bytes) = (Usage::of_copy(size_of_val(moves.as_slice())), 0);
        if tip.substep < substep {
            let (before, frame) = (tip.work, Rc::make_mut(&mut tip));
            self.fast_forward(frame, substep);
            usage.work += frame.work - before;
            tip_bytes = frame.bytes();
        }
        Self { moves, checkpoints: kept.cloned().collect(), tip, usage, tip_bytes }
    }
}
