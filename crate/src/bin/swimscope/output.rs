//! Where results go: standard output, and new files.

use crate::CommandResult;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use swimscope::phrase;
use swimscope::wording::Lang;

/// Standard output. Once its reader has left, the rest is discarded, so that a closed pipe changes
/// neither the files that a command writes nor its exit status.
pub struct Stdout;

pub fn stdout() -> BufWriter<Stdout> {
    BufWriter::new(Stdout)
}

fn unless_closed<T>(result: io::Result<T>, discarded: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(discarded),
        result => result,
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush(), ())
    }
}

/// Parses an option that names a file to create, so that a bad one is refused before the work.
pub fn new_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    if path.symlink_metadata().is_ok() {
        Err("this file exists already, and is never overwritten".into())
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        Err("its folder does not exist".into())
    } else {
        Ok(path)
    }
}

/// Writes a file that must not exist yet.
pub fn save_new(path: &Path, text: &str, lang: Lang) -> CommandResult {
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| format!("{}: {error}", path.display()))?;
    _ = writeln!(io::stderr(), "{}", phrase!(listing["saved"], file = path.display()).say(lang));
    Ok(())
}
