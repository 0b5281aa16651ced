//! The crate's layout: no module imports one that `lib.rs` lists after it, and only a detector's
//! own folder knows that detector.

use std::fs;
use walkdir::WalkDir;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// Each file below a folder of `src`, with its code apart from the comments.
fn files(folder: &str) -> Vec<(String, String)> {
    let paths =
        WalkDir::new(format!("{SOURCE}/{folder}")).into_iter().flatten().map(|it| it.into_path());
    let read = |path: std::path::PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        (path.display().to_string().replace('\\', "/"), code.collect())
    };
    paths.filter(|path| path.extension() == Some("rs".as_ref())).map(read).collect()
}

fn layers() -> Vec<&'static str> {
    let declared = include_str!("../src/lib.rs").lines();
    declared
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect()
}

#[test]
fn no_module_imports_a_later_one() {
    let layers = layers();
    assert!(layers.len() > 10 && !files("sim").is_empty());
    for (place, layer) in layers.iter().enumerate() {
        for (path, code) in files(layer) {
            let upward = layers[place + 1..]
                .iter()
                .find(|later| code.contains(&format!("crate::{later}::")));
            assert_eq!(upward, None, "{path}");
        }
    }
}

#[test]
fn only_the_experiments_about_swim_know_it_outside_its_folder() {
    for layer in layers().into_iter().filter(|&layer| layer != "detectors") {
        for (path, code) in
            files(layer).into_iter().filter(|(path, _)| !path.contains("/lab/experiments/"))
        {
            assert!(
                !["Swim", "swim::", ".swim", "AllToAll", "Gossip", "heartbeat::"]
                    .iter()
                    .any(|name| code.contains(name)),
                "{path}"
            );
        }
    }
}

#[test]
fn the_rules_of_the_paper_hold_no_variant_and_no_tuning() {
    let rules = files("detectors/swim/paper");
    assert!(rules.len() > 3);
    for (path, code) in rules {
        let foreign = ["#[inline", "#[cold", "Flaw", "flaws", "ifeguard", "Rulebook", "variants"];
        assert_eq!(foreign.iter().find(|word| code.contains(*word)), None, "{path}");
    }
}
