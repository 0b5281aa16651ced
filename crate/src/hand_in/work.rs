//! Finding one student's run among their files and links.

use super::extension;
use crate::input::typing::fold;
use crate::input::{MAX_BYTES, excerpt};
use crate::lesson::link;
use crate::lesson::link::ShareLink;
use crate::phrase;
use crate::wording::Phrase;
use mail_parser::{MessageParser, MimeHeaders};

/// What a student handed in.
#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// The text of a saved run, or of a lesson file.
    File(String),
    /// No link and no run.
    Missing,
    /// Something that cannot be marked, and why.
    Refused(Phrase),
}

/// Different files, each with the place where it was found. Two are enough to refuse a hand-in.
#[derive(Default)]
struct Versions(Vec<(String, String)>);

impl Versions {
    fn add(&mut self, place: &str, text: &str) {
        let same = |known: &str| known.trim().lines().eq(text.trim().lines());
        if self.0.len() < 2 && !self.0.iter().any(|(_, known)| same(known)) {
            self.0.push((excerpt(place), text.into()));
        }
    }
}

/// All that has been found under one name.
#[derive(Default)]
pub(super) struct Collected {
    runs: Versions,
    /// The lessons of links that carry no run. Beside a run, such a link only quotes the task.
    lessons: Versions,
    /// The first thing that could not be read.
    problem: Option<Phrase>,
}

/// The bytes as text.
pub(super) fn text(bytes: &[u8]) -> Result<&str, Phrase> {
    // UTF-16 with no byte order mark can pass for UTF-8, but starts with a zero.
    let text = str::from_utf8(bytes).ok().filter(|_| !bytes.iter().take(2).any(|&it| it == 0));
    Ok(text.ok_or_else(|| phrase!(marking["not-text"]))?.trim_start_matches('\u{feff}'))
}

/// Whether a text is meant as a lesson file: its first line that is no comment sets a key, and
/// some line sets `format`.
pub(super) fn is_lesson(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).map(fold);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    let key = |line: &str| line.split_once('=').map(|(key, _)| key.trim().to_owned());
    lines.peek().and_then(|line| key(line)).is_some_and(|key| !key.contains(['/', ' ', ',']))
        && lines.any(|line| key(&line).as_deref() == Some("format"))
}

impl Collected {
    /// Adds a saved run, or the links in any other text. A mail's attachments count too.
    pub fn add_file(&mut self, name: &str, bytes: &[u8]) {
        if bytes.len() > MAX_BYTES {
            return self.add_problem(phrase!(marking["big-file"]));
        }
        let mail = (extension(name) == "eml").then(|| MessageParser::default().parse(bytes));
        let Some(mail) = mail.flatten() else { return self.add_part(name, bytes) };
        for part in &mail.parts {
            self.add_part(part.attachment_name().unwrap_or(name), part.contents());
        }
    }

    fn add_part(&mut self, name: &str, bytes: &[u8]) {
        let text = match text(bytes) {
            Ok(text) if is_lesson(text) => return self.runs.add(name, text),
            Ok(text) => text,
            Err(cause) => return self.add_problem(cause),
        };
        let (_, links) = link::split(&link::rejoin(text));
        self.add_links(name, &links);
        // A chat or a Markdown note puts a file between fences, the first with a language's name.
        let fenced = text.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
        let runs: Vec<&str> = fenced.map(|(_, block)| block).filter(|it| is_lesson(it)).collect();
        runs.iter().for_each(|run| self.runs.add(name, run));
        if links.is_empty() && runs.is_empty() && extension(name) == "toml" {
            self.runs.add(name, text);
        } else if text.contains("[[step]]") {
            self.add_problem(phrase!(marking["pasted-run"]));
        }
    }

    pub fn add_links(&mut self, place: &str, links: &[ShareLink]) {
        for link in links {
            match (link.run(), link.source()) {
                _ if self.runs.0.len() > 1 => return,
                (Some(Ok(run)), _) => self.runs.add(place, &run),
                (None, Some(Ok(lesson))) => self.lessons.add(place, &lesson),
                (Some(Err(cause)), _) | (None, Some(Err(cause))) => self.problem = Some(cause),
                (None, None) => self.add_problem(phrase!(error["no-run-in-link"])),
            }
        }
    }

    pub fn add_problem(&mut self, cause: Phrase) {
        self.problem.get_or_insert(cause);
    }

    /// The one run. What cannot be read, such as a screenshot, matters only if there is none.
    pub fn work(self) -> Work {
        let found = match (self.runs.0, self.problem) {
            (runs, _) if !runs.is_empty() => runs,
            (_, Some(cause)) => return Work::Refused(cause),
            (_, None) => self.lessons.0,
        };
        match &found[..] {
            [] => Work::Missing,
            [(_, text)] => Work::File(text.clone()),
            [(place, _), (other, _), ..] if place == other => {
                Work::Refused(phrase!(marking["two-links"], place))
            }
            [(place, _), (other, _), ..] => {
                Work::Refused(phrase!(marking["two-runs"], place, other))
            }
        }
    }
}
