//! Writing the parts of a lesson file as TOML.

use super::{Branch, Moment};
use crate::lesson::{Ending, FORMAT, Text};
use crate::model::NodeNames;
use crate::scenario::{Notation, spell_setup};
use crate::sim::{Move, Setup};
use crate::wording::{Lang, Phrase, joined};
use toml_writer::{ToTomlKey, ToTomlValue};

/// `key = text` on a line, or nothing for empty text.
pub(super) fn text_line(key: &str, text: &Text) -> String {
    match (text.is_empty(), text.en.is_empty() || text.zh.is_empty()) {
        (true, _) => String::new(),
        (_, true) => format!("{key} = {}\n", text.get(Lang::En).to_toml_value()),
        _ => format!(
            "{key} = {{ en = {}, zh = {} }}\n",
            text.en.to_toml_value(),
            text.zh.to_toml_value()
        ),
    }
}

/// The keys that differ from the defaults, a line each. Two sides leave `nodes` to the lesson.
fn setup_lines(setup: &Setup, names: &NodeNames, keep: impl Fn(&str) -> bool) -> String {
    let defaults =
        [Setup::default(), Setup { detector: setup.detector.with_defaults(), ..Setup::default() }];
    let [usual, own] =
        defaults.map(|it| spell_setup(&it, &NodeNames::lettered(it.size), Notation::Toml));
    let is_default =
        |key: &(&str, String)| if key.0 == "detector" { &usual } else { &own }.contains(key);
    let keys = spell_setup(setup, names, Notation::Toml).into_iter();
    let set = keys.filter(|key| !is_default(key) && keep(key.0));
    set.map(|(key, value)| format!("{key} = {value}\n")).collect()
}

fn moves_line(key: &str, moves: &[Move], names: &NodeNames) -> String {
    let moves: Vec<String> = moves.iter().map(|mv| names.spell(mv).to_toml_value()).collect();
    format!("{key} = [{}]\n", joined(&moves, ", "))
}

fn phrase_line(key: &str, phrase: &Phrase) -> String {
    text_line(key, &Text { en: phrase.say(Lang::En), zh: phrase.say(Lang::Zh) })
}

/// A lesson file with a setup and no steps.
pub fn write_setup(title: &Phrase, setup: &Setup, names: &NodeNames) -> String {
    let (title, keys) = (phrase_line("title", title), setup_lines(setup, names, |_| true));
    format!("format = {FORMAT}\n{title}\n[setup]\n{keys}")
}

/// A lesson file for a run that no lesson was behind, with lettered nodes.
pub fn write_story<'a>(
    title: &Phrase,
    setup: &Setup,
    steps: impl Iterator<Item = (Phrase, &'a [Move])>,
) -> String {
    let names = NodeNames::lettered(setup.size);
    let mut file = write_setup(title, setup, &names);
    for (say, moves) in steps {
        file +=
            &format!("\n[[step]]\n{}{}", phrase_line("say", &say), moves_line("do", moves, &names));
    }
    file
}

/// A step's `do`, and the second side's where that differs.
pub(super) fn do_lines(branch: &Branch, step: usize) -> String {
    let (moves, Ending { names, sides, .. }) = (branch.moves(step), &*branch.ending);
    let mut lines = moves_line("do", &moves[0], names);
    if let Some(other) = moves.get(1).filter(|other| **other != moves[0]) {
        lines += &moves_line(&format!("on.{}.do", sides[1].id.to_toml_key()), other, names);
    }
    lines
}

/// A file up to its first step: the branch's setups, and its opening if there is a title.
pub(super) fn head(branch: &Branch, title: Option<&Text>, keys: &str) -> String {
    let Ending { names, sides, opening, .. } = &*branch.ending;
    let words = |key, text| title.map_or(String::new(), |_| text_line(key, text));
    let mut file = format!("format = {FORMAT}\n");
    file.extend(title.map(|title| text_line("title", title)));
    file += &words("say", &opening.say);
    file += keys;
    let alone = sides.len() == 1;
    file += "\n[setup]\n";
    file += &setup_lines(&sides[0].setup, names, |key| alone || key == "nodes");
    for side_setup in sides.iter().filter(|_| !alone) {
        file += &format!("\n[[side]]\nid = {}\n", side_setup.id.to_toml_value());
        file += &(words("title", &side_setup.title) + "[side.setup]\n");
        file += &setup_lines(&side_setup.setup, names, |key| key != "nodes");
    }
    file
}

/// The key that says where a run left the script of its ending.
pub(super) fn saved_line(branch: &Branch, Moment { step, events }: Moment) -> String {
    let ending = branch.ending.id.to_toml_value();
    format!("saved = {{ ending = {ending}, steps = {step}, events = {events} }}\n")
}

/// A step with `keys` before its moves.
pub(super) fn step_table(branch: &Branch, step: usize, keys: &str) -> String {
    format!("\n[[step]]\n{keys}{}", do_lines(branch, step))
}
