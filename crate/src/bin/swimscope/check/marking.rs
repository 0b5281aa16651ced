//! `swimscope check --against`: marking a class's solutions by the teacher's own file.

use super::gather;
use crate::output::stdout;
use crate::{CommandResult, input};
use std::io::Write;
use swimscope::explore::{AttemptResult, Challenge};
use swimscope::hand_in::{HandIn, Work};
use swimscope::input::Problem;
use swimscope::phrase;
use swimscope::session::Session;
use swimscope::wording::Lang;

/// One row of the marks. Only a solution has a score.
struct Grade {
    result: &'static str,
    score: Option<u32>,
    remark: String,
}

pub fn run(against: &str, names: &[String], csv: bool, lang: Lang) -> CommandResult {
    let refuse = |problem| input::describe(against, &problem, lang);
    let challenge = Challenge::required(&input::open_lesson(against, lang)?).map_err(refuse)?;
    let best = challenge.prove().map_err(refuse)?.cost;

    let hand_ins = gather::hand_ins(names);
    let mut failed = 0;
    if csv {
        writeln!(stdout(), "submission,result,score,best,remark")?;
    }
    for HandIn { name, work } in &hand_ins {
        let Grade { result, score, remark } = mark(&challenge, best, work, lang);
        failed += usize::from(score.is_none());
        let score = score.map_or_else(String::new, |score| score.to_string());
        match csv {
            true => writeln!(stdout(), "{},{result},{score},{best},{}", cell(name), cell(&remark))?,
            false => writeln!(stdout(), "{}: {}", plain(name), plain(&remark))?,
        }
    }
    match failed {
        0 => Ok(()),
        _ => Err(phrase!(listing["failed"], failed, count = hand_ins.len()).say(lang).into()),
    }
}

fn mark(challenge: &Challenge, best: u32, work: &Work, lang: Lang) -> Grade {
    let failed = |result, remark| Grade { result, score: None, remark };
    let verdict = match work {
        Work::File(text) => judge(challenge, text),
        Work::Missing => return failed("missing", phrase!(marking["missing"]).say(lang)),
        Work::Refused(cause) => Err(cause.clone().into()),
    };
    match verdict {
        Ok(verdict) => {
            let remark = challenge.remark(&verdict, best).say(lang);
            match verdict.is_met() {
                true => Grade { result: "solved", score: Some(verdict.score), remark },
                false => failed("unsolved", remark),
            }
        }
        Err(problem) => {
            let cause = problem.say(lang);
            let on_line = |line| phrase!(listing["on-line"], line, cause = &cause).say(lang);
            failed("refused", problem.line.map_or_else(|| cause.clone(), on_line))
        }
    }
}

/// Only the setup and the moves of a submission count. Any challenge that it holds is ignored.
fn judge(challenge: &Challenge, text: &str) -> Result<AttemptResult, Problem> {
    let mut session = Session::open(text)?;
    session.finish();
    Ok(AttemptResult::of(&challenge.replay(&session)?))
}

/// A student's text on one line, with nothing that a terminal would obey.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn cell(text: &str) -> String {
    swimscope::csv::cell(&plain(text))
}
