//! The course as shipped: its claims hold, and its texts can be read from the back row.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use swimscope::keyword::Keyword;
use swimscope::lesson::Session;
use swimscope::protocol::Flaw;
use toml::de::{DeTable, DeValue};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The lesson files in a folder and below it.
fn files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { files(path) } else { vec![path] });
    let found = Vec::from_iter(all.filter(|path| path.extension() == Some("toml".as_ref())));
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
    let mut command = Command::new(env!("CARGO_BIN_EXE_swimscope"));
    let output = command.arg("check").args(files("lessons")).args(files("examples")).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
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
