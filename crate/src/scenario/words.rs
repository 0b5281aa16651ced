//! Reading a move or a claim word by word.

use crate::detectors::AnyDetector;
use crate::input::read::{keyword, number};
use crate::input::{excerpt, typing, unknown};
use crate::keyword::Keyword;
use crate::model::{NodeId, NodeNames, State, TimerKind};
use crate::phrase;
use crate::sim::{Link, PacketRef};
use crate::wording::Phrase;

/// The words that are left of a line.
pub struct Words<'a> {
    names: &'a NodeNames,
    rest: &'a [String],
}

/// The names of every detector's kinds of packet.
pub fn packet_kinds() -> impl Iterator<Item = &'static str> {
    AnyDetector::all().flat_map(|detector| detector.about().packets).map(|kind| kind.name)
}

fn distinct(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    names.fold(Vec::new(), |mut seen, name| {
        seen.extend((!seen.contains(&name)).then_some(name));
        seen
    })
}

/// What a reading gives.
pub type Parsed<T> = Result<T, Phrase>;

/// Takes a word apart where the page writes no space: in `Suspect(0)`, and in Chinese.
fn pieces(word: String, names: &NodeNames) -> Vec<String> {
    if !word.contains(['(', '把', '记']) || names.find(&word).is_some() {
        return vec![word];
    }
    let spaced = word.replace("把", " 把 ").replace("没有 把", " 没有把").replace("记为", " 记为 ");
    let record = |piece: &str| match piece.strip_suffix(')').and_then(|it| it.split_once('(')) {
        Some((state, number)) => [state, number].map(String::from),
        None => [piece, ""].map(String::from),
    };
    spaced.split(' ').flat_map(record).filter(|piece| !piece.is_empty()).collect()
}

impl<'a> Words<'a> {
    /// Reads all of `text` with `read`.
    pub fn whole<T>(text: &str, names: &NodeNames, read: fn(&mut Words) -> Parsed<T>) -> Parsed<T> {
        let pieces = typing::words(text).into_iter().flat_map(|word| pieces(word, names));
        let mut words = Words { names, rest: &pieces.collect::<Vec<_>>() };
        let value = read(&mut words).and_then(|value| match words.rest.first() {
            Some(word) => Err(phrase!(error["left-over"], word = excerpt(word))),
            None => Ok(value),
        });
        value.map_err(|cause| phrase!(error["in-text"], text = excerpt(text.trim()), cause))
    }

    /// How many words are left.
    pub fn left(&self) -> usize {
        self.rest.len()
    }

    /// A word further on, folded, or an empty one past the end.
    pub fn peek(&self, ahead: usize) -> String {
        self.rest.get(ahead).map_or_else(String::new, |word| typing::fold(word))
    }

    /// Whether the next word names a node.
    pub fn at_node(&self) -> bool {
        self.names.find(&self.peek(0)).is_some()
    }

    /// Whether a packet is named next.
    pub fn at_packet(&self) -> bool {
        self.peek(0) == "#" || self.peek(2) == "->"
    }

    /// Whether a number comes next.
    pub fn at_number(&self) -> bool {
        self.peek(0).starts_with(|first: char| first.is_ascii_digit() || first == '-')
    }

    fn take(&mut self, what: &'static str) -> Parsed<&'a str> {
        let word = self.rest.split_off_first().map(String::as_str);
        word.ok_or_else(|| phrase!(error["missing"], what = phrase!(what[what])))
    }

    /// Takes this word if it is next.
    pub fn accept(&mut self, word: &str) -> bool {
        self.peek(0) == word && self.rest.split_off_first().is_some()
    }

    /// Takes these words, which are separated by spaces, if all of them are next.
    pub fn accept_all(&mut self, words: &str) -> bool {
        words.split(' ').enumerate().all(|(ahead, word)| self.peek(ahead) == word)
            && words.split(' ').all(|word| self.accept(word))
    }

    /// Takes this word.
    pub fn expect(&mut self, word: &'static str) -> Parsed<()> {
        self.accept(word).then_some(()).ok_or_else(|| phrase!(error["missing-word"], word))
    }

    /// Reads what follows this word, if the word is next.
    pub fn after<T>(&mut self, word: &str, read: fn(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.accept(word).then(|| read(self)).transpose()
    }

    /// One of these words.
    pub fn one_of(&mut self, what: &'static str, valid: &[&'static str]) -> Parsed<&'static str> {
        let word = self.take(what)?;
        let folded = typing::fold(word);
        let found = valid.iter().copied().find(|valid| *valid == folded);
        found.ok_or_else(|| unknown(what, word, valid.iter().copied()))
    }

    /// A keyword.
    pub fn keyword<K: Keyword>(&mut self, what: &'static str) -> Parsed<K> {
        keyword(what, self.take(what)?)
    }

    /// A node's name.
    pub fn node(&mut self) -> Parsed<NodeId> {
        self.names.node(self.take("node")?)
    }

    /// One or more names, up to the end or the word `stop`.
    pub fn nodes(&mut self, stop: &str) -> Parsed<Vec<NodeId>> {
        let mut nodes = vec![self.node()?];
        while self.left() > 0 && self.peek(0) != stop {
            nodes.push(self.node()?);
        }
        Ok(nodes)
    }

    /// A whole number, which may be negative.
    pub fn signed(&mut self) -> Parsed<i64> {
        let word = self.take("number")?;
        let digits = word.strip_prefix('-').unwrap_or(word);
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(phrase!(error["not-a-number"], word = excerpt(word)));
        }
        number(word, 10)
    }

    /// A whole number from 0.
    pub fn number<T: From<u32>>(&mut self) -> Parsed<T> {
        let number = u32::try_from(self.signed()?);
        number.map(T::from).map_err(|_| phrase!(error["at-least"], least = 0))
    }

    /// A number, if one is next.
    pub fn maybe_number(&mut self) -> Parsed<Option<u32>> {
        self.at_number().then(|| self.number()).transpose()
    }

    /// `alive`, `suspect`, `confirmed` or `left`.
    pub fn state(&mut self) -> Parsed<State> {
        if self.accept("dead") || self.accept("confirm") {
            return Ok(State::Confirmed);
        }
        self.keyword("state")
    }

    /// `A->B`
    pub fn link(&mut self) -> Parsed<Link> {
        let from = self.node()?;
        self.expect("->")?;
        Ok(Link { from, to: self.node()? })
    }

    /// The name of a kind of packet, of any detector.
    pub fn packet_kind(&mut self) -> Parsed<&'static str> {
        self.one_of("packet", &distinct(packet_kinds()))
    }

    /// A kind of timer, of any detector.
    pub fn timer_kind(&mut self) -> Parsed<&'static TimerKind> {
        let kinds = Vec::from_iter(AnyDetector::all().flat_map(|detector| detector.about().timers));
        let name = self.one_of("timer", &distinct(kinds.iter().map(|kind| kind.name)))?;
        Ok(kinds.iter().find(|kind| kind.name == name).expect("it is one of them"))
    }

    /// `#7` or `ack C->A`
    pub fn packet(&mut self) -> Parsed<PacketRef> {
        if self.accept("#") {
            return self.number().map(PacketRef::Number);
        }
        Ok(PacketRef::First(self.packet_kind()?, self.link()?))
    }
}
