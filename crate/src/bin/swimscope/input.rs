//! Opening what the command line names: a file, standard input, a built-in lesson or a link.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use swimscope::hand_in::is_system_file;
use swimscope::input::{MAX_BYTES, Problem, excerpt, find};
use swimscope::lesson::link::ShareLink;
use swimscope::phrase;
use swimscope::session::Session;
use swimscope::wording::{Lang, Phrase};
use walkdir::{DirEntry, WalkDir};

static LESSONS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../lessons");

/// `name:line: cause`
pub fn describe(name: &str, problem: &Problem, lang: Lang) -> String {
    let line = problem.line.map_or_else(String::new, |line| format!(":{line}"));
    let name = if is_link(name) { excerpt(name) } else { name.into() };
    format!("{name}{line}: {}", problem.say(lang))
}

pub fn is_link(name: &str) -> bool {
    !Path::new(name).exists() && (name.contains("://") || ShareLink::parse(name).is_some())
}

fn built_in(name: &str) -> Result<&'static str, Phrase> {
    let files = LESSONS.files().chain(LESSONS.dirs().flat_map(|folder| folder.files()));
    let (names, texts): (Vec<_>, Vec<_>) = files
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
        .unzip();
    Ok(texts[find("lesson", name, names.into_iter())?])
}

/// A folder and all that it holds down to a depth, in the order of the names, without system files.
pub fn walk(
    folder: &Path,
    depth: usize,
) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
    entries.filter_entry(|it| it.depth() == 0 || !is_system_file(&it.file_name().to_string_lossy()))
}

/// Reads up to one byte more than `most`, which is enough to tell that there is too much.
pub fn read(source: io::Result<impl Read>, most: usize) -> Result<Vec<u8>, Phrase> {
    let mut bytes = Vec::new();
    let read = source.and_then(|source| source.take(most as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| phrase!(marking["unreadable"], cause))
}

/// The bytes of a file, of standard input or of a built-in lesson.
pub fn bytes(name: &str, most: usize) -> Result<Vec<u8>, Phrase> {
    match name {
        "-" => read(Ok(io::stdin()), most),
        _ if name.contains(['.', '/', '\\']) || Path::new(name).is_file() => {
            read(File::open(name), most)
        }
        _ => built_in(name).map(Vec::from),
    }
}

enum Input {
    Text(String),
    Link(ShareLink),
}

impl Input {
    fn named(name: &str) -> Result<Self, Phrase> {
        if is_link(name) {
            let link = ShareLink::parse(name).map(Self::Link);
            return link.ok_or_else(|| phrase!(marking["no-lesson-in-link"]));
        }
        let bytes = bytes(name, MAX_BYTES)?;
        if bytes.len() > MAX_BYTES {
            return Err(phrase!(error["too-big"]));
        }
        let text = String::from_utf8(bytes).map_err(|_| phrase!(error["not-utf8"]))?;
        // A long link does not fit on a command line, so a file may hold one.
        let link = text.trim_start_matches('\u{feff}').trim_start();
        let is_address = link.split_whitespace().next().is_some_and(|word| {
            word.starts_with(|it: char| it.is_ascii_alphabetic() || it == '<')
                && word.split_once("://").is_some_and(|(scheme, _)| !scheme.contains('='))
        });
        Ok(is_address
            .then(|| ShareLink::parse(link))
            .flatten()
            .map_or(Self::Text(text), Self::Link))
    }
}

/// The lesson that a link carries or names.
fn lesson_of(link: &ShareLink) -> Result<String, Phrase> {
    let named = || link.lesson.as_deref().map(|name| built_in(name).map(String::from));
    link.source().or_else(named).unwrap_or_else(|| Err(phrase!(challenge["none"])))
}

/// A link's run, or else its lesson, at the ending and the step that it names.
fn open_link(link: &ShareLink) -> Result<Session, Problem> {
    if let Some(run) = link.run() {
        return Session::open(&run?);
    }
    let mut session = Session::open(&lesson_of(link)?)?;
    let ending = link.ending.as_ref().map_or(Ok(0), |id| session.ending(id))?;
    let word = link.step.as_deref().unwrap_or("0");
    let step: usize = word.parse().map_err(|_| phrase!(error["not-a-number"], word))?;
    session.goto(ending, step.into())?;
    Ok(session)
}

fn open_with(
    name: &str,
    lang: Lang,
    open_link: impl FnOnce(&ShareLink) -> Result<Session, Problem>,
) -> Result<Session, String> {
    let opened = match Input::named(name) {
        Ok(Input::Text(text)) => Session::open(&text),
        Ok(Input::Link(link)) => open_link(&link),
        Err(cause) => Err(cause.into()),
    };
    opened.map_err(|problem| describe(name, &problem, lang))
}

/// Opens a lesson or a run, with every ending played and checked.
pub fn open(name: &str, lang: Lang) -> Result<Session, String> {
    open_with(name, lang, open_link)
}

/// Opens a lesson. Of a link it takes the lesson, which has the challenge, and leaves the run.
pub fn open_lesson(name: &str, lang: Lang) -> Result<Session, String> {
    open_with(name, lang, |link| Session::open(&lesson_of(link)?))
}
