//! `swimscope check`

use crate::{Outcome, input};
use std::io::{Write, stdout};
use swimscope::phrase;
use swimscope::wording::Lang;

/// Check that every move of every ending is legal, and that every claim holds
#[derive(clap::Args)]
pub struct Args {
    /// Lesson files, links, or names of built-in lessons
    #[arg(required = true)]
    files: Vec<String>,
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let mut failures = Vec::new();
    for name in &args.files {
        let session = match input::open(name, lang) {
            Ok(session) => session,
            Err(failure) => {
                failures.push(failure);
                continue;
            }
        };
        writeln!(stdout(), "{name}: ok")?;
        for line in session.lines() {
            for (side, cause) in line.stops[line.ending.shared..].iter().flat_map(|it| &it.skipped)
            {
                let cause = line.on_side(*side, cause.clone());
                writeln!(stdout(), "  {}", phrase!(sides["skipped"], cause).say(lang))?;
            }
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}
