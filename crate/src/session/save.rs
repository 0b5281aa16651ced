//! A run as a lesson file, for links and downloads, and the way back into its lesson.

use super::{Branch, Look, Moment, Session};
use crate::history::Usage;
use crate::input::{MAX_BYTES, Problem};
use crate::lesson::{Ending, FORMAT, Lesson, Saved, Text};
use crate::model::{NodeNames, Tick};
use crate::phrase;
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

/// The tick that a step waits for, if that is all that it does.
fn waits_for(line: &Branch, step: usize) -> Option<Tick> {
    match line.moves(step)[0][..] {
        [Move::Until(tick)] => Some(tick),
        _ => None,
    }
}

/// A step's `do`, and the second side's where that differs.
pub(super) fn do_lines(line: &Branch, step: usize) -> String {
    let (moves, Ending { names, sides, .. }) = (line.moves(step), &*line.ending);
    let mut lines = moves_line("do", &moves[0], names);
    if let Some(other) = moves.get(1).filter(|other| **other != moves[0]) {
        lines += &moves_line(&format!("on.{}.do", sides[1].id.to_toml_key()), other, names);
    }
    lines
}

/// A file up to its first step: the line's setups, and its opening if there is a title.
pub(super) fn head(line: &Branch, title: Option<&Text>, keys: &str) -> String {
    let Ending { names, sides, opening, .. } = &*line.ending;
    let words = |key, text| title.map_or(String::new(), |_| text_line(key, text));
    let mut file = format!("format = {FORMAT}\n");
    file.extend(title.map(|title| text_line("title", title)));
    file += &words("say", &opening.say);
    file += keys;
    let alone = sides.len() == 1;
    file += "\n[setup]\n";
    file += &setup_lines(&sides[0].setup, names, |key| alone || key == "nodes");
    for role in sides.iter().filter(|_| !alone) {
        file += &format!("\n[[side]]\nid = {}\n", role.id.to_toml_value());
        file += &(words("title", &role.title) + "[side.setup]\n");
        file += &setup_lines(&role.setup, names, |key| key != "nodes");
    }
    file
}

/// The key that says where a run left the script of its ending.
pub(super) fn saved_line(line: &Branch, Moment { step, events }: Moment) -> String {
    let ending = line.ending.id.to_toml_value();
    format!("saved = {{ ending = {ending}, steps = {step}, events = {events} }}\n")
}

/// A step with `keys` before its moves.
pub(super) fn step_table(line: &Branch, step: usize, keys: &str) -> String {
    format!("\n[[step]]\n{keys}{}", do_lines(line, step))
}

impl Session {
    /// The run up to now as a lesson file: with the lesson's words and pictures, or only its setup
    /// and moves.
    pub fn save(&self, with_words: bool) -> Result<String, Phrase> {
        let (line, left) = (self.branch().cut(self.place().1), self.script_moment());
        let look = |steps: usize| Look::scripted(&line, steps.min(left.step));
        let general = look(0).general((1..=left.step).map(look));
        let mut keys = saved_line(&line, left);
        keys.extend(with_words.then(|| general.keys(Look::PLAIN, self.names())));
        let mut file = head(&line, with_words.then_some(&self.lesson().title), &keys);
        for (step, stop) in line.steps.iter().enumerate() {
            let own = step > left.step && step + 1 < line.steps.len();
            // A sandbox left playing makes a step of every tick. Only the first and last are kept.
            if own
                && let Some(tick) = waits_for(&line, step)
                && waits_for(&line, step - 1) == Some(tick - 1)
                && waits_for(&line, step + 1) == Some(tick + 1)
            {
                continue;
            }
            let mut keys = String::new();
            if with_words {
                keys.extend(stop.cue.as_ref().map(|cue| text_line("say", &cue.say)));
                keys += &look(step + 1).keys(general, self.names());
            }
            file += &step_table(&line, step, &keys);
        }
        if file.len() > MAX_BYTES { Err(phrase!(error["too-big"])) } else { Ok(file) }
    }

    /// Opens a saved run at its end: as a branch of its lesson, if that is given and still starts
    /// the way that the run does, and otherwise alone.
    pub fn restore(saved: &str, lesson: Option<&str>) -> Result<Self, Problem> {
        let file = Lesson::parse(saved)?;
        let Some(place) = file.saved.clone() else { return Self::perform(file, Usage::LIMIT) };
        let (theirs, mut limit) = (file.endings()?.0.swap_remove(0), Usage::LIMIT);
        // A run that followed no script needs only its own setup to be a branch again.
        let bare = || Ok(Lesson { step: Vec::new(), fork: Vec::new(), ..file.clone() });
        let lesson = lesson.filter(|&lesson| lesson != saved).map(Lesson::parse);
        for lesson in lesson.into_iter().chain(std::iter::once_with(bare)) {
            // All the tries together stay near the limit of one.
            let Ok(mut session) = lesson.and_then(|lesson| Self::perform(lesson, limit)) else {
                limit.work /= 4;
                continue;
            };
            if session.resume(&place, &theirs) {
                return Ok(session);
            }
            limit.work = limit.work.saturating_sub(session.usage().work).max(limit.work / 4);
        }
        let mut alone = Self::perform(file, limit)?;
        alone.finish();
        Ok(alone)
    }

    /// Follows the script as far as a saved run did, and then plays that run's own moves.
    fn resume(&mut self, place: &Saved, theirs: &Ending) -> bool {
        let moment = Moment { step: place.steps as usize, events: place.events as usize };
        let followed = moment.step + usize::from(moment.events > 0);
        let moves = |step: usize| {
            let sides = theirs.steps[step].moves.iter();
            Vec::from_iter(sides.map(|side| side.iter().map(|mv| mv.value.clone()).collect()))
        };
        if self.ending(&place.ending).and_then(|ending| self.goto(ending, moment)).is_err() {
            return false;
        }
        let ours = self.branch().cut(moment);
        same_setups(theirs, &ours.ending)
            && theirs.steps.len() >= followed
            && (0..followed).all(|step| moves(step) == ours.moves(step))
            && (followed..theirs.steps.len()).all(|step| self.play_sides(moves(step)).is_ok())
    }
}

fn same_setups(one: &Ending, other: &Ending) -> bool {
    let setups = |ending: &Ending| {
        Vec::from_iter(
            ending.sides.iter().map(|role| spell_setup(&role.setup, &ending.names, Notation::Toml)),
        )
    };
    setups(one) == setups(other)
}

/// Whether a line has the same setups as `start`, and begins with all of its steps.
pub(super) fn starts_with(line: &Branch, start: &Branch) -> bool {
    same_setups(&line.ending, &start.ending)
        && line.steps.len() >= start.steps.len()
        && (0..start.steps.len()).all(|step| line.moves(step) == start.moves(step))
}
