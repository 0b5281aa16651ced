//! Reading a class's hand-ins from the file system.

use crate::input;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use swimscope::hand_in::{File, HandIn, MAX_FILES, MAX_TABLE_BYTES, Work};
use swimscope::input::{MAX_BYTES, excerpt};
use swimscope::lesson::link::ShareLink;
use swimscope::wording::{Phrase, joined};
use swimscope::{hand_in, phrase};
use walkdir::DirEntry;

/// The hand-ins that the arguments stand for. A name that two of them give is told apart by its file.
pub fn hand_ins(arguments: &[String]) -> Vec<HandIn> {
    let mut found = Vec::new();
    let mut counts = HashMap::<String, usize>::new();
    for argument in arguments {
        for hand_in in named(argument) {
            *counts.entry(hand_in.name.clone()).or_default() += 1;
            found.push((argument, hand_in));
        }
    }
    for (argument, HandIn { name, .. }) in &mut found {
        if counts[name] > 1 && !name.starts_with(*argument) && !input::is_link(argument) {
            *name = format!("{name} ({argument})");
        }
    }
    found.into_iter().map(|(_, hand_in)| hand_in).collect()
}

fn named(name: &str) -> Vec<HandIn> {
    let found = if Path::new(name).is_dir() {
        in_folder(Path::new(name))
    } else if input::is_link(name) {
        let file = ShareLink::parse(name).and_then(|link| link.run().or_else(|| link.source()));
        let file = file.unwrap_or_else(|| Err(phrase!(error["no-run-in-link"])));
        Ok(vec![HandIn { name: excerpt(name), work: file.map_or_else(Work::Refused, Work::File) }])
    } else {
        input::bytes(name, MAX_TABLE_BYTES).map(|bytes| hand_in::in_file(name, &bytes))
    };
    found.unwrap_or_else(|cause| vec![HandIn { name: name.into(), work: Work::Refused(cause) }])
}

fn in_folder(folder: &Path) -> Result<Vec<HandIn>, Phrase> {
    let entries: Result<Vec<_>, _> = input::walk(folder, 1).skip(1).collect();
    let entries = entries.map_err(|cause| phrase!(marking["unreadable"], cause))?;
    let mut found = hand_in::in_folder(entries.into_iter().flat_map(|it| files(folder, it)));
    found.iter_mut().for_each(|it| it.name = folder.join(&it.name).display().to_string());
    if found.is_empty() { Err(phrase!(listing["empty"])) } else { Ok(found) }
}

/// One student's file, or the files of their sub-folder.
fn files(folder: &Path, entry: DirEntry) -> Vec<File> {
    if !entry.file_type().is_dir() {
        return vec![file(folder, &entry)];
    }
    let refuse = |cause| File { path: within(folder, entry.path()), bytes: Err(cause) };
    let inside: Vec<_> = input::walk(entry.path(), usize::MAX).take(MAX_FILES + 2).collect();
    if inside.len() > MAX_FILES + 1 {
        return vec![refuse(phrase!(marking["many-files"], most = MAX_FILES))];
    }
    let read = |inner: walkdir::Result<DirEntry>| match inner {
        Ok(inner) => file(folder, &inner),
        Err(cause) => refuse(phrase!(marking["unreadable"], cause)),
    };
    inside.into_iter().map(read).collect()
}

/// A symbolic link could lead to another student's work, and a pipe might never end, so neither is
/// read. A folder counts as an empty file, so that an empty one still names its student.
fn file(folder: &Path, entry: &DirEntry) -> File {
    let path = within(folder, entry.path());
    match entry.file_type() {
        kind if kind.is_dir() => File { path: path + "/", bytes: Ok(Vec::new()) },
        kind if kind.is_file() => {
            File { path, bytes: input::read(fs::File::open(entry.path()), MAX_BYTES) }
        }
        _ => File { bytes: Err(phrase!(marking["not-a-file"], file = &path)), path },
    }
}

fn within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    joined(parts.map(|part| part.display()), "/").to_string()
}
