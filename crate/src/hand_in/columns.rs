//! What the headings of a table say about its columns.

use crate::input::typing::fold;

/// How the heading of a name ends, as in "First name" or "What is your name?".
const NAMES: [&str; 7] = ["name", "surname", "student", "姓名", "名字", "学生", "姓"];
/// How the heading of an identifier ends, the most telling first. A bare "ID" may count the rows.
const IDS: [&str; 11] = [
    "student id",
    "student number",
    "id number",
    "学号",
    "email",
    "e-mail",
    "email address",
    "邮箱",
    "username",
    "login",
    "id",
];
/// The whole headings of a column of links.
const LINKS: [&str; 7] = ["link", "url", "solution", "submission", "answer", "链接", "答案"];

/// The columns that say who a row's student is.
#[derive(Default)]
pub(super) struct Columns {
    pub names: Vec<usize>,
    pub id: Option<usize>,
}

/// What may stand just before those words in a heading about the student. "Tutor name" and "Group ID"
/// are about others.
const OWN: [&str; 25] = [
    "of",
    "your",
    "student",
    "student's",
    "student’s",
    "participant",
    "first",
    "middle",
    "last",
    "given",
    "family",
    "full",
    "preferred",
    "user",
    "login",
    "sis",
    "university",
    "school",
    "campus",
    "你的",
    "您的",
    "学生",
    "同学",
    "填写",
    "输入",
];

/// What stands before a heading's last word, if that is this one.
fn before<'a>(heading: &'a str, word: &str) -> Option<&'a str> {
    let before = heading.strip_suffix(word)?;
    (!word.is_ascii() || !before.ends_with(char::is_alphanumeric)).then_some(before)
}

/// Whether a heading ends with this word, and is about the student.
fn is_own(heading: &str, word: &str) -> bool {
    before(heading, word).map(str::trim_end).is_some_and(|qualifier| {
        !qualifier.ends_with(char::is_alphabetic)
            || OWN.iter().any(|own| before(qualifier, own).is_some())
    })
}

/// A heading without its case, its punctuation and a remark in brackets at its end.
fn bare(cell: &str) -> String {
    let heading = fold(cell).replace('_', " ");
    let heading = heading.rsplit_once('(').map_or(&*heading, |(heading, _)| heading);
    heading.trim_matches(|it: char| !it.is_alphanumeric()).to_owned()
}

impl Columns {
    /// The columns under a row of headings, or none if the row is not one.
    pub fn of(cells: &[&str]) -> Option<Self> {
        let headings: Vec<String> = cells.iter().map(|cell| bare(cell)).collect();
        let is_name = |it: &usize| NAMES.iter().any(|word| is_own(&headings[*it], word));
        let names: Vec<usize> = (0..headings.len()).filter(is_name).collect();
        let id = IDS.iter().find_map(|id| headings.iter().position(|it| is_own(it, id)));
        let several = headings.iter().filter(|it| !it.is_empty()).count() > 1;
        let links = headings.iter().any(|it| LINKS.contains(&it.as_str()));
        let people = headings
            .iter()
            .any(|it| NAMES.iter().chain(&IDS).any(|word| before(it, word).is_some()));
        (links || several && people).then_some(Self { names, id })
    }
}
