//! A lesson being played: its endings, the user's branches, and the present moment.

use super::line::{Line, Moment};
use super::problem::{MOST_BRANCHES, find};
use super::run::Frame;
use super::{Cast, Lesson, Problem, Usage, read_move};
use crate::keyword::keywords;
use crate::phrase;
use crate::protocol::Tick;
use crate::sim::{Move, Note, Watcher, World};
use crate::wording::Phrase;

/// How many events a branch looks ahead for the next change of a table.
const LOOKAHEAD: usize = 2000;

keywords! {
    /// How far to go at once.
    pub enum Gait {
        /// To the end of the step; on a branch, to the next change of a table.
        Step = "step",
        /// One event.
        Event = "event",
        /// On a branch, one tick; otherwise a step.
        Tick = "tick",
    }
}

/// A lesson and its history.
#[derive(Debug)]
pub struct Session {
    pub(super) lesson: Lesson,
    /// The endings, then the branches.
    pub(super) lines: Vec<Line>,
    pub(super) line: usize,
    pub(super) moment: Moment,
}

impl Session {
    /// Reads a lesson, plays every ending, and checks every claim. It opens at the start.
    pub fn open(source: &str) -> Result<Self, Problem> {
        Self::perform(Lesson::parse(source)?, Usage::LIMIT)
    }

    pub(super) fn perform(lesson: Lesson, limit: Usage) -> Result<Self, Problem> {
        let (endings, mut usage) = lesson.endings()?;
        let mut lines = Vec::new();
        for ending in endings {
            let line = Line::perform(ending, &lines, limit - usage)?;
            usage += line.usage();
            let fork = lines.len().checked_sub(1).map(|place| lesson.fork[place].line);
            usage.check(limit).map_err(|cause| Problem::new(fork, None, cause))?;
            lines.push(line);
        }
        Ok(Self { lesson, lines, line: 0, moment: Moment::default() })
    }

    /// What its endings and branches have taken to play.
    pub(super) fn usage(&self) -> Usage {
        self.lines.iter().map(Line::usage).sum()
    }

    /// The file.
    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// The endings, then the branches.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The present line's place in that list, and the moment on it.
    pub fn place(&self) -> (usize, Moment) {
        (self.line, self.moment)
    }

    /// The present line.
    pub fn line(&self) -> &Line {
        &self.lines[self.line]
    }

    /// The present line's nodes.
    pub fn cast(&self) -> &Cast {
        &self.line().ending.cast
    }

    /// One side's run at the present moment.
    pub fn frame(&self, side: usize) -> Frame {
        self.line().runs[side].frame(self.line().beats(self.moment)[side])
    }

    /// The place of the ending with this id.
    pub fn ending(&self, id: &str) -> Result<usize, Phrase> {
        let endings = self.lines.iter().filter(|line| line.left_script.is_none());
        find("fork", id, endings.map(|line| line.ending.id.as_str()))
    }

    /// Goes to a moment on a line.
    pub fn goto(&mut self, line: usize, moment: Moment) -> Result<(), Phrase> {
        let target = self.lines.get(line).ok_or_else(|| phrase!(error["no-line"], line))?;
        let (step, last) = (moment.step, target.stops.len());
        if step > last || moment.events >= target.length(step).max(1) {
            return Err(phrase!(error["no-step"], step, last));
        }
        (self.line, self.moment) = (line, moment);
        Ok(())
    }

    /// Goes to the last step of the present line.
    pub fn finish(&mut self) {
        self.moment = self.line().stops.len().into();
    }

    /// Goes back by a step or an event. Backing out of a branch returns to the line that it left.
    pub fn back(&mut self, gait: Gait) {
        let Moment { step, events } = self.moment;
        self.back_to(match (gait, step.checked_sub(1)) {
            (Gait::Event, _) if events > 0 => Moment { step, events: events - 1 },
            (Gait::Event, Some(step)) => {
                Moment { step, events: self.line().length(step).max(1) - 1 }
            }
            (_, Some(step)) if events == 0 => step.into(),
            _ => step.into(),
        });
    }

    pub(super) fn back_to(&mut self, moment: Moment) {
        self.moment = moment;
        while let Line { left_script: Some(_), parent: Some((parent, shared)), .. } = *self.line()
            && self.moment <= shared.into()
        {
            self.line = parent;
        }
    }

    /// Whether the present line has no more steps.
    pub fn at_end(&self) -> bool {
        self.moment.step == self.line().stops.len()
    }

    /// The ending that follows this one, once this one is over.
    pub fn next_ending(&self) -> Option<usize> {
        let is_ending = self.lines.get(self.line + 1).is_some_and(|it| it.left_script.is_none());
        (self.at_end() && is_ending).then_some(self.line + 1)
    }

    /// Goes on. Past the last step of an ending, a step leads to the next ending, and the other
    /// gaits start a branch. Says whether there was anywhere to go.
    pub fn forward(&mut self, gait: Gait) -> Result<bool, Phrase> {
        let Moment { step, events } = self.moment;
        if !self.at_end() {
            let within = gait == Gait::Event && events + 1 < self.line().length(step);
            self.moment =
                if within { Moment { step, events: events + 1 } } else { (step + 1).into() };
            return Ok(true);
        }
        if gait == Gait::Step && self.line().left_script.is_none() && step > 0 {
            let Some(next) = self.next_ending() else { return Ok(false) };
            let Line { ending, stops, .. } = &self.lines[next];
            let fresh_start =
                ending.shared == 0 && ending.opening.say != self.lines[0].ending.opening.say;
            let step = if fresh_start { 0 } else { stops.len().min(ending.shared + 1) };
            return self.goto(next, step.into()).map(|()| true);
        }
        let worlds = self.line().runs.iter().map(|run| &run.tip().world);
        let pending = worlds.clone().filter(|world| world.queue().next_due().is_some());
        let now = worlds.map(World::now).max().unwrap_or(0);
        let mv = match gait {
            Gait::Event => pending.map(|_| Move::Step(1)).next(),
            Gait::Tick => pending.map(|_| Move::Until(now + 1)).next(),
            Gait::Step => pending.map(next_change).min().map(|tick| Move::Until(tick.max(now))),
        };
        mv.map_or(Ok(false), |mv| self.play(&[mv]).map(|()| true))
    }

    /// Reads one move and plays it.
    pub fn play_text(&mut self, text: &str) -> Result<(), Phrase> {
        self.play(&[read_move(text, self.cast())?])
    }

    /// Plays moves as one step of the user's own. If any is refused, nothing changes.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), Phrase> {
        self.play_sides(vec![moves.to_vec(); self.line().runs.len()])
    }

    /// Only the end of a branch is extended. Anywhere else a new branch starts, and nothing is lost.
    pub(super) fn play_sides(&mut self, moves: Vec<Vec<Move>>) -> Result<(), Phrase> {
        let used = self.usage();
        if self.at_end() && self.line().left_script.is_some() {
            let limit = Usage::VIEWER_LIMIT - (used - self.line().usage());
            self.lines[self.line].improvise(moves, limit)?;
        } else if self.lines.len() > self.lesson.fork.len() + MOST_BRANCHES {
            return Err(phrase!(error["branch-limit"]));
        } else {
            let mut branch = self.line().cut(self.moment);
            branch.parent = Some((self.line, self.moment.step));
            branch.left_script = Some(self.script_moment());
            branch.improvise(moves, Usage::VIEWER_LIMIT - used)?;
            self.line = self.lines.len();
            self.lines.push(branch);
        }
        self.finish();
        Ok(())
    }

    /// The last moment so far that is still the script's.
    pub fn script_moment(&self) -> Moment {
        self.line().left_script.map_or(self.moment, |left| left.min(self.moment))
    }

    /// Returns from a branch to where it left the script.
    pub fn rejoin(&mut self) {
        self.moment = self.script_moment();
        while let Line { left_script: Some(_), parent: Some((parent, _)), .. } = *self.line() {
            self.line = parent;
        }
    }
}

/// The tick of the next change of a table; with none in sight, the tick of the last event or else
/// the end of one more period.
fn next_change(world: &World) -> Tick {
    let (mut ahead, mut changed) = (world.clone(), false);
    for _ in 0..LOOKAHEAD {
        let mut watch: Watcher = &mut |_, note| changed |= matches!(note, Note::Changed { .. });
        if !ahead.step(Tick::MAX, &mut watch) || changed {
            return ahead.now();
        }
    }
    let next = world.queue().next_due().unwrap_or(0);
    next.max(world.now() + world.setup().config.period)
}
