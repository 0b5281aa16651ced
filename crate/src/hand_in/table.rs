//! A class's links as a table, or as a list with a name and a link on each line.

use super::HandIn;
use super::columns::Columns;
use super::work::Collected;
use crate::input::typing::fold;
use crate::input::{MAX_BYTES, excerpt};
use crate::lesson::link;
use crate::lesson::link::ShareLink;
use crate::phrase;
use std::collections::{HashMap, HashSet};

/// Of two delimiters that fit equally well, the later is taken.
const DELIMITERS: [char; 4] = ['|', ';', '\t', ','];
/// What stands between a name and a link, or around them.
const PUNCTUATION: &str = ",;:.|\"<>[]-–—*•：";

struct TableCell {
    /// The text without its links.
    words: String,
    links: Vec<ShareLink>,
    /// Whether it is a link and nothing else, as it is when the delimiter is right.
    only_link: bool,
    too_big: bool,
}

impl TableCell {
    fn new(text: &str) -> Self {
        let too_big = text.len() > MAX_BYTES;
        let (words, links) = link::split(if too_big { "" } else { text });
        let is_gap = |it: char| it.is_whitespace() || PUNCTUATION.contains(it);
        let words = match links.is_empty() {
            true => words,
            false => words.replace("( )", "").trim_matches(is_gap).into(),
        };
        let only_link = !links.is_empty()
            && words.is_empty()
            && !text.replace("&amp;", "&").contains(DELIMITERS);
        Self { words, links, only_link, too_big }
    }
}

struct TableRow {
    line: usize,
    cells: Vec<TableCell>,
}

impl TableRow {
    fn link_column(&self) -> Option<usize> {
        self.cells.iter().position(|cell| !cell.links.is_empty())
    }

    fn words(&self) -> Vec<&str> {
        self.cells.iter().map(|cell| cell.words.as_str()).collect()
    }

    fn is_blank(&self) -> bool {
        let blank = |cell: &TableCell| !cell.too_big && !cell.words.contains(char::is_alphanumeric);
        self.link_column().is_none() && self.cells.iter().all(blank)
    }

    /// The student's name and identifier. Where no heading tells, the name is what stands before
    /// the link, or else the first thing after it. `link_column` is that of the other rows.
    fn student(&self, columns: &Columns, link_column: usize) -> (String, &str) {
        let words = self.words();
        let at = |column: &usize| words.get(*column).copied().filter(|it| !it.is_empty());
        let id = columns.id.as_ref().and_then(at).unwrap_or_default();
        let mut parts: Vec<&str> = columns.names.iter().filter_map(at).collect();
        if columns.names.is_empty() && columns.id.is_none() {
            let (before, after) =
                words.split_at(self.link_column().unwrap_or(link_column).min(words.len()));
            let is_name = |it: &&str| !it.is_empty() && !is_date(it);
            parts = before.iter().copied().filter(is_name).collect();
            if parts.is_empty() {
                parts.extend(after.iter().skip(1).chain(after.first()).copied().find(is_name));
            }
        }
        parts.dedup();
        let name = if parts.is_empty() { id.into() } else { parts.join(" ") };
        (excerpt(name.trim_end_matches([',', ';', ':', '：'])), id)
    }
}

/// Whether a cell starts with a date or a time, such as `2027-01-04`, `1/4/27` or `10:00:00`.
fn is_date(cell: &str) -> bool {
    let start = cell.split([' ', 'T']).next().unwrap_or(cell);
    let parts: Vec<&str> = start.split(['-', '/', '.', ':']).collect();
    parts.len() == 3
        && parts.iter().all(|part| matches!(part.len(), 1 | 2 | 4) && part.parse::<u16>().is_ok())
}

fn delimited(text: &str, delimiter: char) -> Vec<TableRow> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter as u8);
    let row = |record: csv::StringRecord| {
        let start = record.position()?;
        let skipped = text.bytes().skip(start.byte() as usize).take_while(|&it| it == b'\n');
        let line = start.line() as usize + skipped.count();
        Some(TableRow { line, cells: record.iter().map(TableCell::new).collect() })
    };
    reader.from_reader(text.as_bytes()).into_records().flatten().filter_map(row).collect()
}

/// The row of headings, which comes before any link, and what it says.
fn header(rows: &[TableRow]) -> Option<(usize, Columns)> {
    let above = rows.iter().take_while(|row| row.link_column().is_none());
    let headers =
        above.enumerate().filter_map(|(place, row)| Some((place, Columns::of(&row.words())?)));
    // A title may read like a heading, but it names fewer columns.
    headers.min_by_key(|(_, it)| usize::from(it.names.is_empty()) + usize::from(it.id.is_none()))
}

/// The rows by the delimiter that fits best, or else the lines.
fn rows(text: &str) -> Vec<TableRow> {
    let fit = |rows: &[TableRow]| {
        let split = rows.iter().filter(|row| row.cells.len() > 1);
        let headed = header(rows).is_some_and(|(place, _)| rows[place].cells.len() > 1);
        (headed, split.filter(|row| row.cells.iter().any(|cell| cell.only_link)).count())
    };
    let tables = DELIMITERS.into_iter().filter(|&it| text.contains(it));
    let best = tables.map(|it| delimited(text, it)).max_by_key(|rows| fit(rows));
    let mut rows = best.filter(|rows| fit(rows) > (false, 0)).unwrap_or_else(|| {
        let lines = (1..).zip(text.lines());
        lines.map(|(line, text)| TableRow { line, cells: vec![TableCell::new(text)] }).collect()
    });
    rows.retain(|row| !row.is_blank());
    rows
}

/// Drops the title and the headings, and says what the headings name.
fn strip_header(rows: &mut Vec<TableRow>) -> Columns {
    if let Some((place, columns)) = header(rows) {
        let headings = rows[place].words().concat();
        rows.drain(..place);
        rows.retain(|row| row.link_column().is_some() || row.words().concat() != headings);
        return columns;
    }
    let is_line = |row: &TableRow| row.cells.len() == 1 && row.link_column().is_none();
    let is_link = |row: &TableRow| row.cells.len() == 1 && row.cells[0].only_link;
    rows.retain(|row| !(is_line(row) && row.cells[0].words.starts_with('#')));
    // A chat gives each name a line of its own, above the link.
    let named = rows.windows(2).filter(|pair| is_line(&pair[0]) && is_link(&pair[1])).count();
    if named == rows.iter().filter(|row| row.link_column().is_some()).count() {
        rows.dedup_by(|below, above| {
            let pair = is_line(above) && is_link(below);
            if pair {
                above.cells.append(&mut below.cells);
            }
            pair
        });
    }
    if rows.first().is_some_and(is_line) {
        rows.remove(0);
    }
    Columns::default()
}

/// One hand-in for each student, in the order of the rows. A text with no link and no headings
/// has none.
pub(super) fn read(file: &str, text: &str) -> Vec<HandIn> {
    let mut rows = rows(&link::rejoin(text));
    let link_column = rows.iter().find_map(TableRow::link_column);
    if link_column.is_none() && header(&rows).is_none() {
        return Vec::new();
    }
    let columns = strip_header(&mut rows);

    let mut students: Vec<(String, &str, Collected)> = Vec::new();
    let mut places = HashMap::new();
    for row in &rows {
        let place = format!("{file}:{}", row.line);
        let (name, id) = row.student(&columns, link_column.unwrap_or(usize::MAX));
        let name = if name.is_empty() { place.clone() } else { name };
        let known = *places.entry((fold(&name), fold(id))).or_insert(students.len());
        if known == students.len() {
            students.push((name, id, Collected::default()));
        }
        for cell in &row.cells {
            students[known].2.add_links(&place, &cell.links);
            if cell.too_big {
                students[known].2.add_problem(phrase!(marking["big-file"]));
            }
        }
    }

    let mut seen = HashSet::new();
    let namesakes: HashSet<_> =
        places.keys().map(|(name, _)| name).filter(|name| !seen.insert(*name)).collect();
    let hand_in = |(name, id, collected): (String, &str, Collected)| {
        let shared = namesakes.contains(&fold(&name)) && !id.is_empty();
        let name = if shared { format!("{name} ({})", excerpt(id)) } else { name };
        HandIn { name, work: collected.work() }
    };
    students.into_iter().map(hand_in).collect()
}
