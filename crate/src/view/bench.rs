//! The merge bench: some updates about one member, merged in any order under each rulebook.

use crate::detectors::{AnyDecision, AnyDetector};
use crate::model::{Effect, NodeId, NodeNames, Record, State, Update};
use crate::phrase;
use crate::session::Branch;
use crate::sim::Move;
use crate::wording::{Lang, Phrase};

const MAX_CARDS: usize = 10;

/// A record on the bench.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct Belief {
    /// Its state.
    pub state: State,
    /// Its incarnation.
    pub incarnation: u32,
}

impl From<Record> for Belief {
    fn from(Record { state, incarnation }: Record) -> Self {
        Self { state, incarnation }
    }
}

/// What is on the bench.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize, tsify::Tsify))]
pub struct Bench {
    /// Who merges.
    pub observer: u32,
    /// Whom the updates are about.
    pub member: u32,
    /// The record to start from.
    pub held: Belief,
    /// The updates, in order.
    pub cards: Vec<Belief>,
}

crate::data! {
    /// What comes of the bench's cards.
    pub struct BenchResult {
        /// One for each rulebook.
        rows: Vec<BenchRow>,
        /// Whether there is no room for another card.
        full: bool,
    }

    /// The bench under one rulebook.
    pub struct BenchRow {
        /// The rulebook.
        rules: &'static str,
        /// Each card's merge.
        merges: Vec<Merge>,
        /// Every record that some order of the cards ends with, unless a question is open.
        results: Option<Vec<Belief>>,
    }

    /// One card's merge.
    pub struct Merge {
        /// The record afterwards.
        held: Belief,
        /// Whether the card was adopted.
        adopted: bool,
        /// The reason.
        why: String,
    }
}

impl Bench {
    /// The `tell` moves about one member, of the last step up to `steps` that has any.
    pub(super) fn of(branch: &Branch, steps: usize, eyes: Option<NodeId>) -> Option<Self> {
        (0..steps).rev().find_map(|step| {
            let moves = branch.moves(step).swap_remove(0);
            let tells = moves.iter().filter_map(|mv| match *mv {
                Move::Tell(node, update)
                    if node != update.member && eyes.is_none_or(|it| it == node) =>
                {
                    Some((node, update))
                }
                _ => None,
            });
            let (observer, Update { member, .. }) = tells.clone().next()?;
            let alike = tells.filter(|(node, update)| (*node, update.member) == (observer, member));
            let held =
                branch.runs[0].frame(branch.span(0, step).start).world.record(observer, member)?;
            let cards = alike.take(MAX_CARDS).map(|(_, update)| update.record.into()).collect();
            Some(Self { observer: observer.0, member: member.0, held: held.into(), cards })
        })
    }
}

/// What a node that holds a record decides about a card, under each detector's merge rules.
fn merges(bench: &Bench, held: Record, card: Record) -> Vec<(&'static str, AnyDecision)> {
    AnyDetector::merges(held, Update::new(NodeId(bench.member), card))
}

fn is_adopted(decision: AnyDecision) -> bool {
    matches!(decision.effect(), Effect::Judged { changed: true, .. })
}

/// Merges the cards in their order under each rulebook, and unless that is a secret, in every other.
pub fn bench(
    bench: &Bench,
    names: &NodeNames,
    lang: Lang,
    secret: bool,
) -> Result<BenchResult, Phrase> {
    let unknown_node = bench.observer.max(bench.member) as usize >= names.all().len();
    if unknown_node || bench.cards.len() > MAX_CARDS {
        return Err(phrase!(error["bench-limit"], most = MAX_CARDS));
    }
    let record = |belief: &Belief| belief.state.at(belief.incarnation);
    let (first, cards) = (record(&bench.held), Vec::from_iter(bench.cards.iter().map(record)));
    let row = |(place, (rules, _)): (usize, (&'static str, _))| {
        let decide = |held, card| merges(bench, held, card)[place].1;
        let merged = |held, card| if is_adopted(decide(held, card)) { card } else { held };
        let merges = cards.iter().scan(first, |held, &card| {
            let decision = decide(*held, card);
            *held = merged(*held, card);
            let why = decision.explain(NodeId(bench.observer), names).say(lang);
            Some(Merge { held: (*held).into(), adopted: is_adopted(decision), why })
        });
        BenchRow {
            rules,
            merges: merges.collect(),
            results: (!secret).then(|| results(first, &cards, &merged)),
        }
    };
    let rows = merges(bench, first, first).into_iter().enumerate().map(row).collect();
    Ok(BenchResult { rows, full: cards.len() == MAX_CARDS })
}

/// The records that some order of the cards ends with. It works up through every subset of them.
fn results(
    first: Record,
    cards: &[Record],
    merged: &dyn Fn(Record, Record) -> Record,
) -> Vec<Belief> {
    let mut ends = vec![vec![first]];
    for subset in 1..1usize << cards.len() {
        let mut found: Vec<Record> = Vec::new();
        for last in (0..cards.len()).filter(|last| subset >> last & 1 == 1) {
            for &held in &ends[subset ^ 1 << last] {
                let end = merged(held, cards[last]);
                if let Err(place) = found.binary_search(&end) {
                    found.insert(place, end);
                }
            }
        }
        ends.push(found);
    }
    ends.pop().into_iter().flatten().map(Belief::from).collect()
}
