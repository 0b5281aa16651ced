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

fn ends_with_word(heading: &str, word: &str) -> bool {
    let before = heading.strip_suffix(word);
    before.is_some_and(|it| !word.is_ascii() || !it.ends_with(char::is_alphanumeric))
}

impl Columns {
    /// The columns under a row of headings, or none if the row is not one.
    pub fn of(cells: &[&str]) -> Option<Self> {
        let bare = |cell: &&str| {
            fold(cell).replace('_', " ").trim_matches(|it: char| !it.is_alphanumeric()).to_owned()
        };
        let headings: Vec<String> = cells.iter().map(bare).collect();
        let is_name = |it: &usize| NAMES.iter().any(|word| ends_with_word(&headings[*it], word));
        let names: Vec<usize> = (0..headings.len()).filter(is_name).collect();
        let id = IDS.iter().find_map(|id| headings.iter().position(|it| ends_with_word(it, id)));
        let several = headings.iter().filter(|it| !it.is_empty()).count() > 1;
        let links = headings.iter().any(|it| LINKS.contains(&it.as_str()));
        (links || several && (id.is_some() || !names.is_empty())).then_some(Self { names, id })
    }
}
