//! Where two runs of one story first diverge.

use super::{Replayed, Run, why};
use crate::model::{Effect, NodeId, NodeNames, Record, Tick};
use crate::phrase;
use crate::sim::{DynObserver, Move, Setup, TraceEvent};
use crate::wording::Phrase;
use hashbrown::HashSet;
use std::sync::Arc;

/// The first table row or probe result that differs.
#[derive(Debug)]
pub struct Difference {
    /// When.
    pub tick: Tick,
    /// At which node.
    pub node: NodeId,
    /// About whom.
    pub member: NodeId,
    /// What that node did then, on each side.
    pub causes: Vec<Phrase>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Observation {
    Row(Option<Record>),
    Deadline(Tick),
    FailedRound,
}

type TimedObservation = (Tick, NodeId, NodeId, Observation);

/// What each of two sides has observed in one step, in order of time.
pub struct Comparison {
    setups: [Arc<Setup>; 2],
    observed: [Vec<TimedObservation>; 2],
}

impl Comparison {
    /// Starts to compare the runs, if there are two.
    pub fn new(runs: &[Run]) -> Option<Self> {
        let [left, right] = runs else { return None };
        let setups = [left, right].map(|run| run.tip().world.setup().clone());
        Some(Self { setups, observed: Default::default() })
    }

    /// Records the trace events of one side's move, unless that is refused.
    pub fn watch<E>(
        &mut self,
        side: usize,
        play: impl FnOnce(DynObserver) -> Result<(), E>,
    ) -> Result<(), E> {
        let known = self.observed[side].len();
        play(&mut |now, event| self.record(side, now, event))
            .inspect_err(|_| self.observed[side].truncate(known))
    }

    /// Records the trace events of both runs, from these substeps to their tips.
    pub fn replay(&mut self, runs: &[Run], starts: &[usize]) {
        for (side, run) in runs.iter().enumerate() {
            run.replay(&mut run.frame(starts[side]), run.tip().substep, &mut |now, replayed| {
                if let Replayed::Event(event) = replayed {
                    self.record(side, now, event);
                }
            });
        }
    }

    fn record(&mut self, side: usize, now: Tick, event: TraceEvent) {
        let (node, member, observation) = match (event, event.effect()) {
            (TraceEvent::Changed { observer, member, record, .. }, _) => {
                let canonical = |record| {
                    self.setups.iter().fold(record, |it, setup| setup.detector.canonical(it))
                };
                (observer, member, Observation::Row(record.map(canonical)))
            }
            (_, Some((node, Effect::ProbeEnded { probe, answered: false }))) => {
                (node, probe.target, Observation::FailedRound)
            }
            (
                _,
                Some((
                    node,
                    Effect::DeadlineSet { member, deadline }
                    | Effect::DeadlineMoved { member, deadline },
                )),
            ) => (node, member, Observation::Deadline(deadline - self.setups[side].clock(node, 0))),
            _ => return,
        };
        self.observed[side].push((now, node, member, observation));
    }

    /// The first observation of one side that the other does not make in the same tick.
    fn unmatched(&self, side: usize) -> Option<TimedObservation> {
        self.observed[side].chunk_by(|a, b| a.0 == b.0).find_map(|own| {
            let (tick, other) = (own[0].0, &self.observed[1 - side]);
            let other = &other[other.partition_point(|it| it.0 < tick)..];
            let other: HashSet<_> = other.iter().take_while(|it| it.0 == tick).collect();
            own.iter().copied().find(|observed| !other.contains(observed))
        })
    }

    /// Where the runs first differ. They agreed up to these substeps, where recording began.
    pub fn finish(self, runs: &[Run], starts: &[usize], names: &NodeNames) -> Option<Difference> {
        let firsts = [self.unmatched(0), self.unmatched(1)];
        let (tick, node, member, observation) =
            firsts.into_iter().flatten().min_by_key(|it| it.0)?;
        let cause = |(run, &start): (&Run, _)| {
            let mut lines = Vec::new();
            run.replay_tick(start, tick, &mut |replayed| {
                let settles = match replayed {
                    Replayed::Event(TraceEvent::Decided { node: decider, decision, .. })
                        if decider == node =>
                    {
                        observation.follows_from(decision.effect(), node, member)
                    }
                    Replayed::Move(&Move::Restart(restarted, _)) if restarted == node => true,
                    _ => return,
                };
                let line = why::of_replayed(names, replayed);
                lines.extend(line.map(|line| ((settles, line.weight), line.phrase)));
            });
            let best = lines.into_iter().rev().max_by_key(|(rank, _)| *rank);
            best.map_or_else(|| phrase!(sides["unchanged"], node = names.name(node)), |it| it.1)
        };
        Some(Difference {
            tick,
            node,
            member,
            causes: runs.iter().zip(starts).map(cause).collect(),
        })
    }
}

impl Observation {
    /// Whether a decision at `node` is of the sort that settles this observation about `about`.
    fn follows_from(self, effect: Effect, node: NodeId, about: NodeId) -> bool {
        use Effect::*;
        match (self, effect) {
            (Observation::FailedRound, ProbeEnded { .. }) => true,
            (
                Observation::Deadline(_),
                DeadlineSet { member, .. } | Judged { member, changed: false },
            )
            | (_, DeadlineMoved { member, .. })
            | (Observation::Row(_), Judged { member, .. } | DeadlineStale { member })
            | (Observation::Row(None), Retired { member }) => member == about,
            (Observation::Row(_), JudgedItself) => node == about,
            _ => false,
        }
    }
}
