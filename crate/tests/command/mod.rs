//! Calling the command line.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// The exit status, the output and the errors of a call in a folder.
pub fn call(
    folder: impl AsRef<Path>,
    words: impl IntoIterator<Item: AsRef<OsStr>>,
) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_swimscope"));
    let done = command.current_dir(folder).args(words).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (done.status.code().unwrap(), text(done.stdout), text(done.stderr))
}
