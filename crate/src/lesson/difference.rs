//! Where two runs of one story first part.

use super::run::{Run, Told};
use super::{Cast, why};
use crate::phrase;
use crate::protocol::{Decision, NodeId, Record, Rules, Tick};
use crate::sim::{Move, Note};
use crate::wording::Phrase;

/// The first table row or round verdict that differs.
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

#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Row(Option<Record>),
    Deadline(Tick),
    FailedRound,
}

type Found = (Tick, NodeId, NodeId, Finding);

fn findings(run: &Run, start: usize, coarsest: Rules) -> Vec<Found> {
    use Decision::{Corroborated, DeadlineReset, DeadlineSet, RoundEnded};
    let (setup, mut found) = (run.tip().world.setup(), Vec::new());
    let mut watch = |now, note: Note| match note {
        Note::Changed { observer, member, record } => {
            found.push((now, observer, member, Finding::Row(record.map(|it| coarsest.value(it)))));
        }
        Note::Decided(node, RoundEnded { probe, answered: false }) => {
            found.push((now, node, probe.target, Finding::FailedRound));
        }
        Note::Decided(
            node,
            DeadlineSet { member, deadline, .. }
            | DeadlineReset { member, deadline }
            | Corroborated { member, deadline, .. },
        ) => found.push((now, node, member, Finding::Deadline(deadline - setup.clock(node, 0)))),
        _ => {}
    };
    run.replay(&mut run.frame(start), run.tip().beat, &mut |now, told| {
        if let Told::Note(note) = told {
            watch(now, note);
        }
    });
    found
}

/// The first finding that the other side does not make in the same tick.
fn unmatched(own: &[Found], other: &[Found]) -> Option<Found> {
    own.iter().copied().find(|found| {
        let later = &other[other.partition_point(|it| it.0 < found.0)..];
        !later.iter().take_while(|it| it.0 == found.0).any(|it| it == found)
    })
}

impl Difference {
    /// Compares two runs that agreed up to these beats, from there to their tips.
    pub(super) fn find(runs: &[Run], starts: &[usize], cast: &Cast) -> Option<Self> {
        let [left, right] = runs else { return None };
        let rules = |run: &Run| run.tip().world.setup().config.rules;
        let coarsest = rules(left).min(rules(right));
        let (one, other) =
            (findings(left, starts[0], coarsest), findings(right, starts[1], coarsest));
        let firsts = [unmatched(&one, &other), unmatched(&other, &one)];
        let (tick, node, member, finding) = firsts.into_iter().flatten().min_by_key(|it| it.0)?;
        let cause = |(run, &start): (&Run, _)| {
            let mut lines = Vec::new();
            run.replay(&mut run.frame(start), run.tip().beat, &mut |now, told| {
                let settles = match told {
                    _ if now != tick => return,
                    Told::Note(Note::Decided(decider, decision)) if decider == node => {
                        finding.follows_from(decision, node, member)
                    }
                    Told::Move(&Move::Restart(restarted, _)) if restarted == node => true,
                    _ => return,
                };
                let line = why::of_told(cast, told);
                lines.extend(line.map(|line| ((settles, line.weight), line.phrase)));
            });
            let best = lines.into_iter().rev().max_by_key(|(rank, _)| *rank);
            best.map_or_else(|| phrase!(sides["unchanged"], node = cast.name(node)), |it| it.1)
        };
        Some(Self { tick, node, member, causes: runs.iter().zip(starts).map(cause).collect() })
    }
}

impl Finding {
    /// Whether a decision at `node` is of the sort that settles this finding about `about`.
    fn follows_from(self, decision: Decision, node: NodeId, about: NodeId) -> bool {
        use Decision::*;
        match (self, decision) {
            (Finding::FailedRound, RoundEnded { .. }) => true,
            (Finding::Deadline(_), DeadlineSet { member, .. })
            | (_, DeadlineReset { member, .. } | Corroborated { member, .. })
            | (Finding::Row(_), Expired { member, .. } | Forgot { member }) => member == about,
            (Finding::Row(_), BudgetSpent { update }) => {
                update.member == about && self == Finding::Row(None)
            }
            (Finding::Deadline(_), Merged { heard, reason, .. }) => {
                heard.member == about && !reason.wins()
            }
            (Finding::Row(_), Merged { heard, .. }) => heard.member == about,
            (Finding::Row(_), Refuted { .. } | Expelled { .. } | Unmoved { .. }) => node == about,
            _ => false,
        }
    }
}
