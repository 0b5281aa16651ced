//! Runs and links that a released version made still play, packet for packet.

use sha2::{Digest, Sha256};
use std::fs;
use swimscope::lesson::link;
use swimscope::session::Session;
use swimscope::wording::Lang;

fn read(path: &str) -> Option<String> {
    fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).ok()
}

/// Each row of a table of fixtures: what to open, and the digest that it must have.
fn fixtures(name: &str) -> Vec<(String, String)> {
    let table = read(&format!("tests/fixtures/format-1/{name}")).unwrap();
    let rows = table.lines().map(|row| row.split_once('\t').unwrap());
    rows.map(|(subject, digest)| (subject.into(), digest.into())).collect()
}

/// How many events there have been, and a hash of them. Decisions and Why lines are left out.
fn digest(session: &Session) -> String {
    let csv: String = (0..).map_while(|page| session.events(page, Lang::En)).collect();
    let events = csv.lines().skip(1).filter(|row| !row.contains(",\"decided\","));
    let rows: Vec<&str> = events.map(|row| row.rsplit_once(",\"").unwrap().0).collect();
    let hash = format!("{:x}", Sha256::digest(rows.join("\n")));
    format!("{}\t{}", rows.len(), &hash[..16])
}

#[test]
fn every_released_run_plays_as_it_did() {
    let runs = fixtures("runs.tsv");
    assert_eq!(runs.len(), 44);
    for (name, expected) in runs {
        let saved = read(&format!("tests/fixtures/format-1/runs/{name}.toml")).unwrap();
        assert_eq!(digest(&Session::restore(&saved, None).unwrap()), expected, "{name}");
    }
}

#[test]
fn every_released_link_plays_as_it_did_within_its_lesson() {
    let links = fixtures("links.tsv");
    assert_eq!(links.len(), 107);
    for (address, expected) in links {
        let (key, value) = address.split('&').next().unwrap().split_once('=').unwrap();
        let lesson = match key {
            "#source" => link::unpack(&format!("#run={value}")).ok(),
            _ => read(&format!("lessons/{value}.toml"))
                .or_else(|| read(&format!("lessons/challenges/{value}.toml"))),
        };
        let saved = link::unpack(&address).unwrap();
        let session = Session::restore(&saved, Some(&lesson.unwrap())).unwrap();
        assert_eq!(digest(&session), expected, "{address}");
        assert!(session.lesson().saved.is_none(), "{address} opened apart from its lesson");
    }
}
