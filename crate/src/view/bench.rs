//! The merge bench: some updates about one member, merged in any order under each rulebook.

use super::Belief;
use crate::keyword::Keyword;
use crate::lesson::{Cast, Line, why};
use crate::phrase;
use crate::protocol::{Decision, NodeId, Record, Rules, Source, Update};
use crate::sim::{Move, Note};
use crate::wording::{Lang, Phrase};

const MOST_CARDS: usize = 10;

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
    /// The bench under one rulebook.
    pub struct Trial {
        /// The rulebook.
        rules: Rules,
        /// Each card's merge.
        merges: Vec<Merge>,
        /// Every record that some order of the cards ends with.
        results: Vec<Belief>,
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
    pub(super) fn of(line: &Line, steps: usize, eyes: Option<NodeId>) -> Option<Self> {
        (0..steps).rev().find_map(|step| {
            let moves = line.moves(step).swap_remove(0);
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
                line.runs[0].frame(line.span(0, step).start).world.record(observer, member)?;
            let cards = alike.take(MOST_CARDS).map(|(_, update)| update.record.into()).collect();
            Some(Self { observer: observer.0, member: member.0, held: held.into(), cards })
        })
    }
}

fn merged(rules: Rules, held: Record, heard: Record) -> Record {
    if rules.judge(held, heard).wins() { heard } else { held }
}

/// Merges the cards in their order, and in every other, under each rulebook.
pub fn bench(bench: &Bench, cast: &Cast, lang: Lang) -> Result<Vec<Trial>, Phrase> {
    let strange = bench.observer.max(bench.member) as usize >= cast.names().len();
    if strange || bench.cards.len() > MOST_CARDS {
        return Err(phrase!(error["bench-limit"], most = MOST_CARDS));
    }
    let record = |belief: &Belief| belief.state.at(belief.incarnation);
    let (first, cards): (_, Vec<_>) =
        (record(&bench.held), bench.cards.iter().map(record).collect());
    let trial = |&rules: &Rules| {
        let merges = cards.iter().scan(first, |held, &card| {
            let (reason, heard) =
                (rules.judge(*held, card), Update::new(NodeId(bench.member), card));
            let decision =
                Decision::Merged { held: Some(*held), heard, source: Source::Received, reason };
            let why = why::of_note(cast, Note::Decided(NodeId(bench.observer), decision))?;
            *held = merged(rules, *held, card);
            Some(Merge { held: (*held).into(), adopted: reason.wins(), why: why.phrase.say(lang) })
        });
        Trial { rules, merges: merges.collect(), results: results(rules, first, &cards) }
    };
    Ok(Rules::ALL.iter().map(trial).collect())
}

/// For each subset of the cards in turn, the records that its orders end with.
fn results(rules: Rules, first: Record, cards: &[Record]) -> Vec<Belief> {
    let mut ends = vec![vec![first]];
    for subset in 1..1usize << cards.len() {
        let mut found: Vec<Record> = Vec::new();
        for last in (0..cards.len()).filter(|last| subset >> last & 1 == 1) {
            for &held in &ends[subset ^ 1 << last] {
                let end = merged(rules, held, cards[last]);
                if !found.contains(&end) {
                    found.push(end);
                }
            }
        }
        ends.push(found);
    }
    let mut results = ends.pop().unwrap_or_default();
    results.sort_unstable();
    results.into_iter().map(Belief::from).collect()
}
