//! Opening what the command line names.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use swimscope::lesson::problem::{MOST_BYTES, excerpt};
use swimscope::lesson::{Problem, Session, link};
use swimscope::phrase;
use swimscope::wording::Lang;

static LESSONS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../lessons");

/// `name:line: cause`
pub fn describe(name: &str, problem: &Problem, lang: Lang) -> String {
    let line = problem.line.map_or_else(String::new, |line| format!(":{line}"));
    let name = if is_link(name) { excerpt(name) } else { name.into() };
    format!("{name}{line}: {}", problem.say(lang))
}

fn is_link(name: &str) -> bool {
    name.contains("#run=") || name.contains("&run=")
}

fn built_in(name: &str) -> Option<&'static str> {
    let paths = [format!("{name}.toml"), format!("challenges/{name}.toml")];
    paths.iter().find_map(|path| LESSONS.get_file(path))?.contents_utf8()
}

/// The text of a file, of a built-in lesson, or of the run in a link.
pub fn text(name: &str, lang: Lang) -> Result<String, String> {
    let refuse = |cause| describe(name, &Problem::from(cause), lang);
    if is_link(name) {
        return link::unpack(name).map_err(refuse);
    }
    if let Some(text) = built_in(name).filter(|_| !Path::new(name).is_file()) {
        return Ok(text.into());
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
