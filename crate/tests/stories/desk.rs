//! A teacher's desk: a folder with a challenge in it, and what students make of that challenge.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use swimscope::session::Session;
use tempfile::TempDir;

pub const CHALLENGE: &str = "format = 1
[[step]]
do = ['probe A B via C']
[challenge]
until = 8
drops = 3
ever = 'A sees B suspect'
";
pub const BEST: [&str; 4] = ["drop ping A->B", "until 2", "drop ping-req A->C", "until 8"];

pub struct Desk(pub TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("task.toml", CHALLENGE);
        desk
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn run(&self, call: &str) -> (i32, String, String) {
        crate::command::call(&self.0, call.split(' '))
    }
}

/// The saved run of these moves after a lesson's last step.
pub fn attempt(lesson: &str, moves: &[&str]) -> String {
    let mut session = Session::open(lesson).unwrap();
    session.finish();
    moves.iter().for_each(|mv| session.play_text(mv).unwrap());
    session.save(false).unwrap()
}

/// A file as a field of a link.
pub fn pack(file: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(file.as_bytes(), 6))
}

/// The link that the page gives for a saved run.
pub fn link(saved: &str) -> String {
    format!("https://example.org/swimscope/#lesson=1-raise-a-suspicion&lang=en&run={}", pack(saved))
}
