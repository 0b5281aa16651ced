//! Opening what the command line names.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use swimscope::lesson::problem::{MOST_BYTES, excerpt, find};
use swimscope::lesson::{Problem, Session, link};
use swimscope::phrase;
use swimscope::wording::{Lang, Phrase};

static LESSONS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../lessons");

/// `name:line: cause`
pub fn describe(name: &str, problem: &Problem, lang: Lang) -> String {
    let line = problem.line.map_or_else(String::new, |line| format!(":{line}"));
    let name = if is_link(name) { excerpt(name) } else { name.into() };
    format!("{name}{line}: {}", problem.say(lang))
}

fn is_link(name: &str) -> bool {
    ["#run=", "&run=", "://"].iter().any(|mark| name.contains(mark))
}

fn built_in(name: &str) -> Result<&'static str, Phrase> {
    let files = LESSONS.files().chain(LESSONS.dirs().flat_map(|folder| folder.files()));
    let (names, texts): (Vec<_>, Vec<_>) = files
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
        .unzip();
    Ok(texts[find("lesson", name, names.into_iter())?])
}

/// The text of a file, of a built-in lesson, or of the run in a link.
pub fn text(name: &str, lang: Lang) -> Result<String, String> {
    let refuse = |cause| describe(name, &Problem::from(cause), lang);
    if is_link(name) {
        return link::unpack(name).map_err(refuse);
    }
    if !name.contains(['.', '/', '\\']) && !Path::new(name).is_file() {
        return built_in(name).map(String::from).map_err(refuse);
    }
    let mut bytes = Vec::new();
    let read =
        File::open(name).and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| format!("{name}: {error}"))? > MOST_BYTES {
        return Err(refuse(phrase!(error["too-big"])));
    }
    String::from_utf8(bytes).map_err(|_| refuse(phrase!(error["not-utf8"])))
}

/// Opens a lesson, with every ending played and checked.
pub fn open(name: &str, lang: Lang) -> Result<Session, String> {
    Session::open(&text(name, lang)?).map_err(|problem| describe(name, &problem, lang))
}
