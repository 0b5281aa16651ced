//! Where two runs of one story first diverge.

use super::{Replayed, Run, why};
use crate::model::{Effect, NodeId, NodeNames, Record, Tick};
use crate::phrase;
use crate::sim::{DynObserver, Link, Move, Setup, TraceEvent};
use crate::wording::Phrase;
use hashbrown::HashSet;
use std::sync::Arc;

/// The first table row, deadline or probe result that differs. Two different detectors have only
/// their rows in common, so only those are compared.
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
        let [left, right] = &self.setups;
        let (node, member, observation) = match (event, event.effect()) {
            (TraceEvent::Changed { observer, member, was, record }, _) => {
                let [was, record] = [was, record].map(|row| row.map(|it| self.comparable(it)));
                if was == record {
                    return;
                }
                (observer, member, Observation::Row(record))
            }
            _ if left.detector.about().name != right.detector.about().name => return,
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

    /// As much of a record as both detectors tell apart.
    fn comparable(&self, record: Record) -> Record {
        self.setups.iter().fold(record, |it, setup| match setup.detector.has_incarnations() {
            true => setup.detector.canonical(it),
            false => it.state.at(0),
        })
    }

    /// A row that only one side starts with, because the sides leave different nodes outside.
    fn at_start(&self, names: &NodeNames) -> Option<Difference> {
        let has_row =
            |node, member| self.setups.each_ref().map(|it| it.first_row(node, member).is_some());
        let nodes = self.setups[0].members();
        let member =
            nodes.clone().find(|&it| matches!(has_row(it, it), [true, false] | [false, true]))?;
        let node = nodes.clone().find(|&it| has_row(it, it) == [true; 2]).unwrap_or(member);
        let cause = |has_row| {
            let key = if has_row { "starts-with-row" } else { "starts-without-row" };
            phrase!(sides[key], node = names.name(node), member = names.name(member))
        };
        Some(Difference { tick: 0, node, member, causes: has_row(node, member).map(cause).into() })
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
        if let Some(difference) = self.at_start(names) {
            return Some(difference);
        }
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
                    Replayed::Move(
                        &(Move::Restart(started, _) | Move::Join(Link { from: started, .. }, _)),
                    ) if started == node => true,
                    _ => return,
                };
                let line = why::of_replayed(names, &run.tip().world.setup().detector, replayed);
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
