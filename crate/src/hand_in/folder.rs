//! A folder of hand-ins. Each file or sub-folder in it is one student's, whatever it holds.

use super::work::Collected;
use super::{HandIn, extension};
use crate::wording::Phrase;
use std::collections::BTreeMap;

/// The most files and folders in one student's sub-folder.
pub const MAX_FILES: usize = 100;

/// The endings that are no part of a student's name, unlike that of `jane.doe`.
const EXTENSIONS: [&str; 16] = [
    "toml", "txt", "md", "csv", "html", "htm", "eml", "url", "webloc", "rtf", "pdf", "docx", "png",
    "jpg", "jpeg", "zip",
];

/// A file in a folder of hand-ins.
#[derive(Clone, Debug)]
pub struct File {
    /// Its path within the folder, with `/` between the parts.
    pub path: String,
    /// Its content, or why that cannot be had.
    pub bytes: Result<Vec<u8>, Phrase>,
}

/// Whether a file or folder of this name is hidden, or was left by a system or an editor.
pub fn is_system_file(name: &str) -> bool {
    ["thumbs.db", "desktop.ini", "__macosx", "icon\r"].contains(&&*name.to_lowercase())
        || name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
}

/// The part of a name that all of one student's files and sub-folders share.
fn student(entry: &str) -> &str {
    // Moodle gives a student one sub-folder for files and another for typed text.
    match (entry.split_once("_assignsubmission_"), entry.rsplit_once('.')) {
        (Some((student, _)), _) => student,
        (_, Some((stem, _))) if EXTENSIONS.contains(&&*extension(entry)) => stem,
        _ => entry,
    }
}

/// One hand-in for each student, in the order of their names, under their first file or sub-folder.
pub fn in_folder(files: impl IntoIterator<Item = File>) -> Vec<HandIn> {
    let mut students = BTreeMap::<String, (String, Collected)>::new();
    for File { path, bytes } in files {
        if path.split('/').any(is_system_file) {
            continue;
        }
        let entry = path.split('/').next().unwrap_or(&path);
        let (_, collected) = students
            .entry(student(entry).into())
            .or_insert_with(|| (entry.into(), Collected::default()));
        match bytes {
            Ok(bytes) => collected.add_file(&path, &bytes),
            Err(cause) => collected.add_problem(cause),
        }
    }
    students.into_values().map(|(name, found)| HandIn { name, work: found.work() }).collect()
}
