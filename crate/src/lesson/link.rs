//! Finding the page's links in text, however mail or HTML escaped or wrapped them.
//!
//! A link's fragment holds fields. `source` and `run` are files, deflated, in URL-safe base64.

use crate::input::MAX_BYTES;
use crate::phrase;
use crate::wording::Phrase;
use base64::alphabet::URL_SAFE;
use base64::engine::{Engine, GeneralPurpose, general_purpose::NO_PAD};
use html_escape::decode_html_entities;
use linkify::{LinkFinder, LinkKind};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::percent_decode_str;
use quoted_printable::ParseMode;

/// How many redirects may be wrapped around a link.
const MAX_REDIRECTS: usize = 4;

/// The fields of a link that say what to open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShareLink {
    /// The name of a built-in lesson.
    pub lesson: Option<String>,
    /// The id of the ending to open.
    pub ending: Option<String>,
    /// The step to open.
    pub step: Option<String>,
    source: Option<String>,
    run: Option<String>,
}

impl ShareLink {
    /// The link in a text that holds nothing else, on however many lines.
    pub fn parse(text: &str) -> Option<Self> {
        let joined: String = unquote(text).lines().map(unindent).collect();
        split(&joined).1.into_iter().next()
    }

    /// The lesson file that it carries.
    pub fn source(&self) -> Option<Result<String, Phrase>> {
        self.source.as_deref().map(inflate)
    }

    /// The saved run that it carries.
    pub fn run(&self) -> Option<Result<String, Phrase>> {
        self.run.as_deref().map(inflate)
    }

    fn of_fragment(fragment: &str) -> Option<Self> {
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        let field = |key: &str| {
            let value = fragment.split('&').find_map(|field| field.strip_prefix(key))?;
            value.split(|it: char| !it.is_alphanumeric() && !"-_+ ".contains(it)).next()
        };
        let [lesson, ending, step, source, run] =
            ["lesson=", "ending=", "step=", "source=", "run="]
                .map(|key| field(key).map(|value| value.replace('+', " ")));
        let opens = lesson.is_some() || source.is_some() || run.is_some();
        opens.then_some(Self { lesson, ending, step, source, run })
    }
}

/// The saved run in a link.
pub fn unpack(link: &str) -> Result<String, Phrase> {
    let run = ShareLink::parse(link).and_then(|link| link.run());
    run.unwrap_or_else(|| Err(phrase!(error["no-run-in-link"])))
}

/// The words of a text that are part of no address, and the page's links among the addresses.
pub fn split(text: &str) -> (String, Vec<ShareLink>) {
    // Chinese puts no space between an address and what follows it.
    let text = unquote(text).replace(['，', '；', '。', '、'], " ");
    // An editor escapes a pasted link once more.
    let text = decode_html_entities(&decode_html_entities(&text)).into_owned();
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]).url_can_be_iri(false);
    let (mut words, mut links) = (Vec::new(), Vec::new());
    for span in finder.spans(&text) {
        if span.kind().is_some() {
            links.extend(in_address(span.as_str(), MAX_REDIRECTS));
            continue;
        }
        // The page also opens a fragment by itself.
        for word in span.as_str().split_whitespace() {
            match ShareLink::of_fragment(word.rsplit('#').next().unwrap_or(word)) {
                Some(link) => links.push(link),
                None => words.push(word),
            }
        }
    }
    (words.join(" "), links)
}

/// The text with each wrapped link on one line, and with `\n` for every line end.
pub fn rejoin(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = text.lines().collect();
    let (mut joined, mut rest) = (String::new(), &lines[..]);
    while let [line, below @ ..] = rest {
        let (wrapped, after) = below.split_at(wrapped_lines(line, below));
        joined += if wrapped.is_empty() { line } else { line.trim_end() };
        joined.extend(wrapped.iter().map(|line| unindent(line)));
        joined.push('\n');
        rest = after;
    }
    joined
}

/// How many of the lines below belong to a link at the end of this one: the fewest with which it
/// unpacks. Deflated data marks its own end, so lines beyond those change nothing.
fn wrapped_lines(line: &str, below: &[&str]) -> usize {
    let Some(start) = line.split_whitespace().last().filter(|it| it.contains("://")) else {
        return 0;
    };
    let mut pieces = Vec::new();
    for line in below.iter().map(|line| unindent(line)) {
        let Some(word) = line.split_whitespace().next().filter(|_| !line.contains("://")) else {
            break;
        };
        pieces.push(word);
        if word != line {
            break;
        }
    }
    let file = |count: usize| {
        let link = split(&format!("{start}{}", pieces[..count].concat())).1.pop()?;
        link.run().or_else(|| link.source())?.ok()
    };
    let whole = if pieces.is_empty() { None } else { file(pieces.len()) };
    let needed = Vec::from_iter(0..pieces.len()).partition_point(|&count| file(count) != whole);
    // A redirect has fields of its own after the link.
    needed + pieces[needed..].iter().take_while(|it| whole.is_some() && it.contains('&')).count()
}

/// A line without the indent and the marks of a quoted mail.
fn unindent(line: &str) -> &str {
    line.trim_start_matches(|it: char| it.is_whitespace() || it == '>').trim_end()
}

/// Decodes the quoted-printable of a mail's source, in which a field's `=` is written `=3D`.
fn unquote(text: &str) -> String {
    let quoted = ["lesson=3D", "lang=3D"].iter().any(|field| text.contains(field));
    match quoted.then(|| quoted_printable::decode(text, ParseMode::Robust)) {
        Some(Ok(bytes)) => String::from_utf8_lossy(&bytes).into(),
        _ => text.into(),
    }
}

/// The links in an address's own fragment, or else in an address that it redirects to.
fn in_address(address: &str, redirects: usize) -> Vec<ShareLink> {
    // Proofpoint's mail filter writes `*` for `#`, and in its older form `-` for `%`.
    let own: Vec<_> =
        address.split(['#', '*']).skip(1).filter_map(ShareLink::of_fragment).collect();
    if !own.is_empty() || redirects == 0 {
        return own;
    }
    let inner = |field: &str| {
        let field = if field.contains("-3A__") { field.replace('-', "%") } else { field.into() };
        in_address(&percent_decode_str(&field).decode_utf8_lossy(), redirects - 1)
    };
    match address.split_once('?') {
        Some((_, query)) => query.split('&').flat_map(inner).collect(),
        None => inner(address),
    }
}

/// Unpacks a file. Whatever follows the end of the deflated data is ignored.
fn inflate(packed: &str) -> Result<String, Phrase> {
    const BASE64: GeneralPurpose =
        GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
    let broken = || phrase!(error["broken-link"]);
    let length = packed.find(|it: char| !it.is_ascii() || it == ' ').unwrap_or(packed.len());
    // One character left over holds no whole byte.
    let packed = &packed[..length - usize::from(length % 4 == 1)];
    let bytes = BASE64.decode(packed).map_err(|_| broken())?;
    match decompress_to_vec_with_limit(&bytes, MAX_BYTES) {
        Ok(text) => String::from_utf8(text).map_err(|_| broken()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(phrase!(error["too-big"])),
        Err(_) => Err(broken()),
    }
}
