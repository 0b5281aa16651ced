//! A run as a lesson file, for links and downloads, and the way back into its lesson.

use super::file::{FORMAT, Text};
use super::line::{Line, Moment};
use super::problem::MOST_BYTES;
use super::{Cast, Ending, Problem, Session, settings};
use crate::phrase;
use crate::protocol::Tick;
use crate::sim::{Move, Setup};
use crate::wording::{Lang, Phrase, joined};
use toml_writer::{ToTomlKey, ToTomlValue};

/// `key = text` on a line, or nothing for empty text.
fn text_line(key: &str, text: &Text) -> String {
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
fn setup_lines(setup: &Setup, cast: &Cast, keep: impl Fn(&str) -> bool) -> String {
    let defaults = settings::spell(&Setup::default(), &Cast::lettered(3));
    let keys = settings::spell(setup, cast).into_iter().zip(defaults);
    let set = keys.filter(|(own, default)| own != default && keep(own.0));
    set.map(|((key, value), _)| format!("{key} = {value}\n")).collect()
}

fn moves_line(key: &str, moves: &[Move], cast: &Cast) -> String {
    let moves: Vec<String> = moves.iter().map(|mv| cast.spell(mv).to_toml_value()).collect();
    format!("{key} = [{}]\n", joined(&moves, ", "))
}

/// A lesson file for a run that no lesson was behind, with lettered nodes.
pub fn write_story<'a>(
    title: &Phrase,
    setup: &Setup,
    steps: impl Iterator<Item = (Phrase, &'a [Move])>,
) -> String {
    let cast = Cast::lettered(setup.config.size);
    let words =
        |key, it: &Phrase| text_line(key, &Text { en: it.say(Lang::En), zh: it.say(Lang::Zh) });
    let mut file = format!("format = {FORMAT}\n{}\n[setup]\n", words("title", title));
    file += &setup_lines(setup, &cast, |_| true);
    for (say, moves) in steps {
        file += &format!("\n[[step]]\n{}{}", words("say", &say), moves_line("do", moves, &cast));
    }
    file
}

/// The tick that a step waits for, if that is all that it does.
fn waits_for(line: &Line, step: usize) -> Option<Tick> {
    match line.moves(step)[0][..] {
        [Move::Until(tick)] => Some(tick),
        _ => None,
    }
}

/// A step's `do`, and the second side's where that differs.
pub(super) fn do_lines(line: &Line, step: usize) -> String {
    let (moves, Ending { cast, casting, .. }) = (line.moves(step), &*line.ending);
    let mut lines = moves_line("do", &moves[0], cast);
    if let Some(other) = moves.get(1).filter(|other| **other != moves[0]) {
        lines += &moves_line(&format!("on.{}.do", casting[1].id.to_toml_key()), other, cast);
    }
    lines
}

impl Session {
    /// The run up to now as a lesson file, with the lesson's words or only its setup and moves.
    pub fn save(&self, with_words: bool) -> Result<String, Phrase> {
        let left = self.script_moment();
        let saved = format!(
            "saved = {{ ending = {}, steps = {}, events = {} }}\n",
            self.line().ending.id.to_toml_value(),
            left.step,
            left.events
        );
        let file = self.write(self.place().1, with_words, &saved);
        if file.len() > MOST_BYTES { Err(phrase!(error["too-big"])) } else { Ok(file) }
    }

    /// The present line up to a moment, with `keys` among the file's first lines.
    pub(super) fn write(&self, until: Moment, with_words: bool, keys: &str) -> String {
        let (line, left) = (self.line().cut(until), self.script_moment());
        let (ending, cast) = (&line.ending, self.cast());
        let words = |key, text| if with_words { text_line(key, text) } else { String::new() };
        let mut file = format!("format = {FORMAT}\n") + &words("title", &self.lesson().title);
        file += &words("say", &ending.opening.say);
        file += keys;
        let alone = ending.casting.len() == 1;
        file += "\n[setup]\n";
        file += &setup_lines(&ending.casting[0].setup, cast, |key| alone || key == "nodes");
        for role in ending.casting.iter().filter(|_| !alone) {
            file += &format!("\n[[side]]\nid = {}\n", role.id.to_toml_value());
            file += &(words("title", &role.title) + "[side.setup]\n");
            file += &setup_lines(&role.setup, cast, |key| key != "nodes");
        }
        for step in 0..line.stops.len() {
            let own = step > left.step && step + 1 < line.stops.len();
            // A sandbox left playing makes a step of every tick. Only the first and last are kept.
            if own
                && let Some(tick) = waits_for(&line, step)
                && waits_for(&line, step - 1) == Some(tick - 1)
                && waits_for(&line, step + 1) == Some(tick + 1)
            {
                continue;
            }
            file += "\n[[step]]\n";
            file.extend(line.stops[step].cue.as_ref().map(|cue| words("say", &cue.say)));
            file += &do_lines(&line, step);
        }
        file
    }

    /// Opens a saved run at its end: as a branch of its lesson, if that is given and still starts
    /// the way that the run does, and otherwise alone.
    pub fn restore(saved: &str, lesson: Option<&str>) -> Result<Self, Problem> {
        let mut saved = Session::open(saved)?;
        if saved.lesson().saved.is_none() {
            return Ok(saved);
        }
        // A run that followed no script needs only its own setup to be a branch again.
        let bare = saved.save(true)?;
        for source in lesson.into_iter().chain([bare.as_str()]) {
            if let Ok(mut session) = Session::open(source)
                && session.resume(&saved)
            {
                return Ok(session);
            }
        }
        saved.finish();
        Ok(saved)
    }

    fn resume(&mut self, saved: &Session) -> bool {
        let (Some(place), theirs) = (&saved.lesson().saved, &saved.lines()[0]) else {
            return false;
        };
        let moment = Moment { step: place.steps as usize, events: place.events as usize };
        let followed = moment.step + usize::from(moment.events > 0);
        self.ending(&place.ending).and_then(|ending| self.goto(ending, moment)).is_ok()
            && starts_with(theirs, &self.line().cut(moment))
            && (followed..theirs.stops.len())
                .all(|step| self.play_sides(theirs.moves(step)).is_ok())
    }
}

/// Whether a line has the same setups as `start`, and begins with all of its steps.
fn starts_with(line: &Line, start: &Line) -> bool {
    let setups = |line: &Line| {
        let roles = line.ending.casting.iter();
        roles.map(|role| settings::spell(&role.setup, &line.ending.cast)).collect::<Vec<_>>()
    };
    setups(line) == setups(start)
        && line.stops.len() >= start.stops.len()
        && (0..start.stops.len()).all(|step| line.moves(step) == start.moves(step))
}
