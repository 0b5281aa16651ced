//! The course as shipped: its claims hold, and its texts can be read from the back row.

mod command;

use std::fs;
use std::path::{Path, PathBuf};
use swimscope::detectors::swim::Flaw;
use swimscope::explore::Challenge;
use swimscope::keyword::Keyword;
use swimscope::session::Session;
use toml::de::{DeTable, DeValue};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The lesson files in a folder and below it.
fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    fn below(path: PathBuf) -> Vec<PathBuf> {
        let Ok(entries) = path.read_dir() else { return vec![path] };
        entries.flat_map(|entry| below(entry.unwrap().path())).collect()
    }
    let mut found = below(Path::new(ROOT).join(folder));
    found.retain(|path| path.extension() == Some("toml".as_ref()) && !path.ends_with("book.toml"));
    assert!(!found.is_empty());
    found
}

/// Visits a value and everything in it, each with its keys, such as `["fork", "step", "say"]`.
fn walk(value: &DeValue, keys: &[&str], visit: &mut impl FnMut(&[&str], &DeValue)) {
    if let Some(array) = value.as_array() {
        return array.iter().for_each(|item| walk(item.get_ref(), keys, visit));
    }
    visit(keys, value);
    for (key, inner) in value.as_table().into_iter().flatten() {
        walk(inner.get_ref(), &[keys, &[key.get_ref().as_ref()]].concat(), visit);
    }
}

/// Asks about every value of every lesson, and fails with all the faults that are found.
#[track_caller]
fn review(fault: impl Fn(&[&str], &DeValue) -> Option<String>) {
    let mut faults = Vec::new();
    for path in files("lessons") {
        let source = read(&path);
        let top = DeValue::Table(DeTable::parse(&source).unwrap().into_inner());
        walk(&top, &[], &mut |keys, value| {
            let place = |fault| format!("{}: {}: {fault}", path.display(), keys.join("."));
            faults.extend(fault(keys, value).map(place));
        });
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_lesson_and_example_checks() {
    let words = ["check".into()].into_iter().chain(files("lessons")).chain(files("examples"));
    let (status, _, errors) = command::call(".", words);
    assert_eq!((status, errors.as_str()), (0, ""));
}

#[test]
fn every_lesson_in_the_docs_checks() {
    let pages = read("docs/lessons.md") + &read("docs/explorer.md");
    let blocks = Vec::from_iter(pages.split("```toml\n").skip(1));
    assert!(!blocks.is_empty());
    for block in blocks {
        let session = Session::open(block.split("```").next().unwrap()).unwrap();
        if let Some(challenge) = Challenge::of(&session).unwrap() {
            challenge.prove().unwrap();
        }
    }
}

#[test]
fn each_flaws_lesson_fails_with_the_flaw_off() {
    for flaw in Flaw::words() {
        let source = read(format!("lessons/{flaw}.toml"));
        let mended = source.replace(&format!("flaws = [\"{flaw}\"]"), "flaws = []");
        let problem = Session::open(&mended).err().unwrap_or_else(|| panic!("{flaw} still holds"));
        let line = mended.lines().nth(problem.line.unwrap() as usize - 1).unwrap();
        assert!(line.starts_with("on.flawed.expect"), "{flaw} fails elsewhere, at: {line}");
    }
}

#[test]
fn every_lesson_has_a_title_a_summary_and_a_length() {
    review(|keys, value| {
        // The sandbox has no steps, and so no length.
        value.get("step").filter(|_| keys.is_empty())?;
        let missing = ["title", "summary", "minutes"].iter().find(|key| value.get(**key).is_none());
        missing.map(|key| format!("no {key}"))
    });
}

#[test]
fn every_text_has_both_languages() {
    const TEXTS: &[&str] =
        &["title", "summary", "say", "ending", "ask", "text", "why", "hint", "moral"];
    review(|keys, value| {
        keys.last().filter(|key| TEXTS.contains(key))?;
        let text = |lang: &str| value.get(lang).and_then(|text| text.get_ref().as_str());
        let missing = ["en", "zh"].into_iter().find(|lang| text(lang).is_none_or(str::is_empty));
        missing.map(|lang| format!("nothing in {lang}"))
    });
}

#[test]
fn every_text_fits_its_place_on_the_screen() {
    review(|keys, value| {
        let (lang, place) = keys.split_last()?;
        let (en, zh) = match place {
            [.., "say"] => (150, 70),
            [.., "ask"] => (90, 40),
            [.., "text"] => (32, 14),
            [.., "why"] => (110, 50),
            ["title"] => (40, 40),
            [.., "title" | "ending"] => (26, 12),
            _ => return None,
        };
        let (text, most) = (value.as_str()?, if *lang == "zh" { zh } else { en });
        (text.chars().count() > most).then(|| format!("over {most} characters: {text}"))
    });
}

#[test]
fn every_term_is_in_the_glossary() {
    let glossary = read("www/course/glossary.ts");
    let entries = glossary.lines().filter_map(|line| line.split_once(": {"));
    let known = Vec::from_iter(entries.map(|(key, _)| key.trim().trim_matches('"')));
    review(|keys, value| {
        let term = value.as_str().filter(|_| keys.ends_with(&["terms"]))?;
        (!known.contains(&term)).then(|| format!("no entry for {term}"))
    });
}
