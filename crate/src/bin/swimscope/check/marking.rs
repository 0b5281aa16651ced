//! `swimscope check --against`: marking a class's solutions by the teacher's own file.

use crate::output::stdout;
use crate::{Outcome, input};
use std::io::Write;
use std::path::Path;
use swimscope::explore::{Challenge, Verdict};
use swimscope::lesson::problem::excerpt;
use swimscope::lesson::{Lesson, Problem, Session, link};
use swimscope::phrase;
use swimscope::wording::Lang;

/// Who handed in what, or why it cannot be read.
type Submission = (String, Result<String, String>);

pub fn run(against: &str, names: &[String], csv: bool, lang: Lang) -> Outcome {
    let refuse = |problem| input::describe(against, &problem, lang);
    let challenge = Challenge::required(&input::open(against, lang)?).map_err(refuse)?;
    let best = challenge.prove().map_err(refuse)?.cost;

    let submissions: Vec<_> = names.iter().flat_map(|name| gather(name, lang)).collect();
    let mut failed = 0;
    if csv {
        writeln!(stdout(), "submission,result,score,best,remark")?;
    }
    for (name, text) in &submissions {
        let verdict = text.clone().and_then(|text| {
            judge(&challenge, &text).map_err(|problem| match problem.line {
                Some(line) => {
                    phrase!(listing["on-line"], line, cause = problem.say(lang)).say(lang)
                }
                None => problem.say(lang),
            })
        });
        let (result, score, remark) = match verdict {
            Ok(verdict) => {
                let remark = challenge.remark(&verdict, best).say(lang);
                match verdict.is_met() {
                    true => ("solved", verdict.score.to_string(), remark),
                    false => ("unsolved", String::new(), remark),
                }
            }
            Err(cause) => ("refused", String::new(), cause),
        };
        failed += usize::from(result != "solved");
        match csv {
            true => writeln!(stdout(), "{},{result},{score},{best},{}", cell(name), cell(&remark))?,
            false => writeln!(stdout(), "{}: {}", plain(name), plain(&remark))?,
        }
    }
    match failed {
        0 => Ok(()),
        _ => Err(phrase!(listing["failed"], failed, count = submissions.len()).say(lang).into()),
    }
}

/// Only the setup and the moves of a submission count. Any challenge that it holds is ignored.
fn judge(challenge: &Challenge, text: &str) -> Result<Verdict, Problem> {
    let mut session = Session::open(text)?;
    session.finish();
    Ok(Verdict::of(&challenge.replay(&session)?))
}

/// The submissions that a name stands for: those in a folder, or else those in a file or a link.
fn gather(name: &str, lang: Lang) -> Vec<Submission> {
    let Ok(entries) = Path::new(name).read_dir() else { return read(name, lang) };
    let shown = entries.flatten().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = shown.map(|entry| entry.path().display().to_string()).collect();
    paths.sort();
    match paths.is_empty() {
        true => vec![(name.into(), Err(phrase!(listing["empty"]).say(lang)))],
        false => paths.iter().flat_map(|path| read(path, lang)).collect(),
    }
}

/// A saved run, or a list of links: one on each line, after an optional name.
fn read(name: &str, lang: Lang) -> Vec<Submission> {
    let label = if Path::new(name).exists() { name.into() } else { excerpt(name) };
    let list = match input::text(name, lang) {
        Ok(text) if text.contains("run=") && Lesson::parse(&text).is_err() => text,
        text => {
            let prefix = format!("{label}: ");
            return vec![(label, text.map_err(|cause| cause.trim_start_matches(&prefix).into()))];
        }
    };
    let is_gap = |it: char| it.is_whitespace() || ",;，\"\u{feff}".contains(it);
    let lines = (1..).zip(list.lines()).map(|(number, line)| (number, line.trim_matches(is_gap)));
    let entry = |(number, line): (u32, &str)| {
        let (student, link) = line.rsplit_once(is_gap).unwrap_or(("", line));
        let student = match student.trim_matches(is_gap) {
            "" => format!("{label}:{number}"),
            student => student.into(),
        };
        (student, link::unpack(link).map_err(|cause| cause.say(lang)))
    };
    lines.filter(|(_, line)| !line.is_empty()).map(entry).collect()
}

/// A student's text on one line, with nothing that a terminal would obey.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn cell(text: &str) -> String {
    swimscope::csv::cell(&plain(text))
}
