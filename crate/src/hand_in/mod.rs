//! Who handed in what. It works on names and bytes, and leaves the file system to its caller.

mod columns;
mod folder;
mod table;
mod work;

pub use folder::{File, MAX_FILES, in_folder, is_system_file};
pub use work::Work;

use crate::phrase;
use work::Collected;

/// The most bytes in a table of a whole class.
pub const MAX_TABLE_BYTES: usize = 16 << 20;

/// One student's hand-in.
#[derive(Clone, Debug, PartialEq)]
pub struct HandIn {
    /// The name in the student's row, or else that of their file or sub-folder.
    pub name: String,
    /// What they handed in.
    pub work: Work,
}

/// The hand-ins in a file of the teacher's: one for each student of a table or a list of links.
/// A saved run, a web page or a mail is one hand-in, under the file's name.
pub fn in_file(name: &str, bytes: &[u8]) -> Vec<HandIn> {
    let single = |work| vec![HandIn { name: name.into(), work }];
    if bytes.len() > MAX_TABLE_BYTES {
        return single(Work::Refused(phrase!(marking["big-table"])));
    }
    let document = ["toml", "html", "htm", "eml", "url", "webloc"].contains(&&*extension(name));
    let table = work::text(bytes).ok().filter(|text| !document && !work::is_lesson(text));
    match table.map(|text| table::read(name, text)) {
        Some(hand_ins) if !hand_ins.is_empty() => hand_ins,
        _ => {
            let mut collected = Collected::default();
            collected.add_file(name, bytes);
            single(collected.work())
        }
    }
}

/// What follows the last dot of a file's name, in lower case.
fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}
