//! `swimscope check`

mod gather;
mod marking;

use crate::output::stdout;
use crate::{CommandResult, input};
use std::io::Write;
use std::path::Path;
use swimscope::explore::Challenge;
use swimscope::phrase;
use swimscope::session::Skipped;
use swimscope::wording::{Lang, Phrase};

/// Check every move and claim of lessons, or mark solutions to a challenge
#[derive(clap::Args)]
pub struct CheckArgs {
    /// Lesson files, folders of them, links, names of built-in lessons, or - for standard input.
    /// With --against: saved runs, links, folders of hand-ins, and tables of names and links
    #[arg(required = true)]
    files: Vec<String>,
    /// Mark the files as solutions to this challenge
    #[arg(long, value_name = "FILE")]
    against: Option<String>,
    /// Print the marks as CSV
    #[arg(long, requires = "against")]
    csv: bool,
}

pub fn run(args: CheckArgs, lang: Lang) -> CommandResult {
    if let Some(challenge) = &args.against {
        return marking::run(challenge, &args.files, args.csv, lang);
    }
    let mut failures = Vec::new();
    for name in args.files.iter().flat_map(|name| lessons(name, lang)) {
        match name.and_then(|name| Ok((check(&name, lang)?, name))) {
            Ok((remarks, name)) => {
                writeln!(stdout(), "{name}: ok")?;
                remarks.iter().try_for_each(|it| writeln!(stdout(), "  {}", it.say(lang)))?;
            }
            Err(failure) => failures.push(failure),
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}

/// The lessons that a name stands for: every `.toml` file under a folder, or else itself.
fn lessons(name: &str, lang: Lang) -> Vec<Result<String, String>> {
    if !Path::new(name).is_dir() {
        return vec![Ok(name.into())];
    }
    let lesson = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) => {
            let path = entry.path();
            let toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
            (toml && path.is_file()).then(|| Ok(path.display().to_string()))
        }
        Err(error) => Some(Err(error.to_string())),
    };
    let found: Vec<_> = input::walk(Path::new(name), usize::MAX).filter_map(lesson).collect();
    match found.is_empty() {
        true => vec![Err(input::describe(name, &phrase!(marking["no-lessons"]).into(), lang))],
        false => found,
    }
}

/// What there is to say about a sound lesson: the moves that a side skips, and the best score.
fn check(name: &str, lang: Lang) -> Result<Vec<Phrase>, String> {
    let session = input::open(name, lang)?;
    let mut remarks = Vec::new();
    for branch in session.branches() {
        for Skipped { side, cause, .. } in
            branch.steps[branch.ending.shared..].iter().flat_map(|it| &it.skipped)
        {
            remarks.push(phrase!(sides["skipped"], cause = branch.on_side(*side, cause.clone())));
        }
    }
    let proof =
        Challenge::of(&session).and_then(|it| it.as_ref().map(Challenge::prove).transpose());
    let proof = proof.map_err(|problem| input::describe(name, &problem, lang))?;
    remarks.extend(proof.map(|route| phrase!(challenge["proved"], best = route.cost)));
    Ok(remarks)
}
