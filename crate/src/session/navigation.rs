//! Moving through a session: forward, back, and from one branch to another.

use super::{Branch, Moment, Session};
use crate::keyword::keywords;
use crate::model::Tick;
use crate::phrase;
use crate::sim::{DynObserver, Move, TraceEvent, World};
use crate::wording::Phrase;

/// How many events a branch looks ahead for the next change of a table.
const LOOKAHEAD: usize = 2000;

keywords! {
    /// How far to go at once.
    pub enum StepSize {
        /// To the end of the step; on a branch, to the next change of a table.
        Step = "step",
        /// One event.
        Event = "event",
        /// On a branch, one tick; otherwise a step.
        Tick = "tick",
    }
}

impl Session {
    /// Goes to a moment on a branch.
    pub fn goto(&mut self, branch: usize, moment: Moment) -> Result<(), Phrase> {
        let target =
            self.branches.get(branch).ok_or_else(|| phrase!(error["no-branch"], branch))?;
        let (step, last) = (moment.step, target.steps.len());
        if step > last || moment.events >= target.length(step).max(1) {
            return Err(phrase!(error["no-step"], step, last));
        }
        (self.branch, self.moment) = (branch, moment);
        Ok(())
    }

    /// Goes to the last step of the present branch.
    pub fn finish(&mut self) {
        self.moment = self.branch().steps.len().into();
    }

    /// Goes back by a step or an event. Backing out of the user's own branch returns to its parent.
    pub fn back(&mut self, step_size: StepSize) {
        let Moment { step, events } = self.moment;
        self.back_to(match (step_size, step.checked_sub(1)) {
            (StepSize::Event, _) if events > 0 => Moment { step, events: events - 1 },
            (StepSize::Event, Some(step)) => {
                Moment { step, events: self.branch().length(step).max(1) - 1 }
            }
            (_, Some(step)) if events == 0 => step.into(),
            _ => step.into(),
        });
    }

    pub(super) fn back_to(&mut self, moment: Moment) {
        self.moment = moment;
        while let Branch { left_script: Some(_), parent: Some((parent, shared)), .. } =
            *self.branch()
            && self.moment <= shared.into()
        {
            self.branch = parent;
        }
    }

    /// Whether the present branch has no more steps.
    pub fn at_end(&self) -> bool {
        self.moment.step == self.branch().steps.len()
    }

    /// The ending that follows this one, once this one is over.
    pub fn next_ending(&self) -> Option<usize> {
        let is_ending =
            self.branches.get(self.branch + 1).is_some_and(|it| it.left_script.is_none());
        (self.at_end() && is_ending).then_some(self.branch + 1)
    }

    /// Goes on. Past the last step of an ending, a step leads to the next ending, and the other
    /// sizes start a branch. Says whether there was anywhere to go.
    pub fn forward(&mut self, step_size: StepSize) -> Result<bool, Phrase> {
        let Moment { step, events } = self.moment;
        if !self.at_end() {
            let within = step_size == StepSize::Event && events + 1 < self.branch().length(step);
            self.moment =
                if within { Moment { step, events: events + 1 } } else { (step + 1).into() };
            return Ok(true);
        }
        if step_size == StepSize::Step && self.branch().left_script.is_none() && step > 0 {
            let Some(next) = self.next_ending() else { return Ok(false) };
            let Branch { ending, steps, .. } = &self.branches[next];
            let fresh_start =
                ending.shared == 0 && ending.opening.say != self.branches[0].ending.opening.say;
            let step = if fresh_start { 0 } else { steps.len().min(ending.shared + 1) };
            return self.goto(next, step.into()).map(|()| true);
        }
        let worlds = self.branch().runs.iter().map(|run| &run.tip().world);
        let pending = worlds.clone().filter(|world| world.queue().next_due().is_some());
        let now = worlds.map(World::now).max().unwrap_or(0);
        let mv = match step_size {
            StepSize::Event => pending.map(|_| Move::Step(1)).next(),
            StepSize::Tick => pending.map(|_| Move::Until(now + 1)).next(),
            StepSize::Step => pending.map(next_change).min().map(|tick| Move::Until(tick.max(now))),
        };
        mv.map_or(Ok(false), |mv| self.play(&[mv]).map(|()| true))
    }

    /// Returns from a branch to where it left the script.
    pub fn rejoin(&mut self) {
        self.moment = self.script_moment();
        while let Branch { left_script: Some(_), parent: Some((parent, _)), .. } = *self.branch() {
            self.branch = parent;
        }
    }
}

/// The tick of the next change of a table; with none in sight, the tick of the last event or else
/// the end of one more period.
fn next_change(world: &World) -> Tick {
    let (mut ahead, mut changed) = (world.clone(), false);
    for _ in 0..LOOKAHEAD {
        let mut watch: DynObserver =
            &mut |_, event| changed |= matches!(event, TraceEvent::Changed { .. });
        if !ahead.step(Tick::MAX, &mut watch) || changed {
            return ahead.now();
        }
    }
    let next = world.queue().next_due().unwrap_or(0);
    next.max(world.now() + world.setup().period)
}
