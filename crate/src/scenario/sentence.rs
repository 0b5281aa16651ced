//! Claims in the sentences that the explorer prints, such as `A holds Suspect(0) for B`.

use super::claim::{Claim, Fact, Pattern};
use super::words::{Parsed, Words};
use crate::model::{NodeId, State};

/// Each sentence about the whole cluster, with its fact and whether it denies that.
const ABOUT_ALL: [(&str, Fact, bool); 9] = [
    ("the tables agree", Fact::TablesAgree, false),
    ("the tables disagree", Fact::TablesAgree, true),
    ("tables disagree", Fact::TablesAgree, true),
    ("every buffer is empty", Fact::BuffersEmpty, false),
    ("some buffer is not empty", Fact::BuffersEmpty, true),
    ("各成员表一致", Fact::TablesAgree, false),
    ("各成员表不一致", Fact::TablesAgree, true),
    ("所有缓冲区都已清空", Fact::BuffersEmpty, false),
    ("有缓冲区尚未清空", Fact::BuffersEmpty, true),
];

/// Reads a sentence, if one is next.
pub(super) fn read(words: &mut Words) -> Parsed<Option<Claim>> {
    let whole = |words: &Words, text: &str| words.left() == text.split(' ').count();
    for (text, fact, denied) in ABOUT_ALL {
        if whole(words, text) && words.accept_all(text) {
            return Ok(Some(Claim { fact, denied }));
        }
    }
    if !words.at_node() || words.at_packet() {
        return Ok(None);
    }
    let (node, member, record, denied) = match words.peek(1).as_str() {
        "holds" | "does" => {
            let (node, denied) = (words.node()?, words.accept_all("does not hold"));
            if !denied {
                words.expect("holds")?;
            }
            let record = record(words)?;
            (node, words.expect("for").and_then(|()| words.node())?, record, denied)
        }
        "把" | "没有把" => {
            let (node, denied) = (words.node()?, words.one_of("claim", &["把", "没有把"])? != "把");
            let member = words.node()?;
            (node, member, words.expect("记为").and_then(|()| record(words))?, denied)
        }
        // An outcome's details: `B is Alive(1) at A`.
        "is" if words.left() > 3 && words.peek(words.left() - 2) == "at" => {
            let member = words.node()?;
            let record = words.expect("is").and_then(|()| record(words))?;
            (words.expect("at").and_then(|()| words.node())?, member, record, false)
        }
        _ => return Ok(None),
    };
    Ok(Some(Claim { fact: sees(node, member, record), denied }))
}

fn record(words: &mut Words) -> Parsed<(State, Option<u32>)> {
    Ok((words.state()?, words.maybe_number()?))
}

fn sees(node: NodeId, member: NodeId, (state, incarnation): (State, Option<u32>)) -> Fact {
    Fact::Sees(node, Pattern { member, state: Some(state), incarnation }, None)
}
