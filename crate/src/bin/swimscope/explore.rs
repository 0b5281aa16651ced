//! `swimscope explore`

use crate::output::{new_file, save_new, stdout};
use crate::{CommandResult, input, wrong_call};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serializer;
use std::io::{self, Write};
use std::path::PathBuf;
use swimscope::explore::{Bounds, Findings, FoundRun, Limits, Mode, Search, SearchQuestion};
use swimscope::input::find;
use swimscope::input::typing::fold;
use swimscope::keyword::Keyword;
use swimscope::model::NodeNames;
use swimscope::phrase;
use swimscope::scenario::read_move;
use swimscope::session::Session;
use swimscope::wording::{Lang, Phrase};
use toml_writer::ToTomlValue;

/// The most outcomes to print as text.
const MAX_SHOWN: usize = 50;
/// The work between two redraws of the progress bar.
const SLICE: u32 = 2_000_000;

/// Try every order from a lesson's last step, and list the outcomes
#[derive(clap::Args)]
#[command(after_help = "A question may join several claims with \", \".")]
pub struct Args {
    /// A lesson file, a link, or the name of a built-in lesson
    file: String,
    /// The last tick
    #[arg(long, value_name = "TICK")]
    until: u32,
    /// How many packets may be dropped in the whole run
    #[arg(long, default_value_t = 0, value_name = "N")]
    drops: u32,
    /// How many copies may be made in the whole run
    #[arg(long, default_value_t = 0, value_name = "N")]
    copies: u32,
    /// How many ticks late each packet may be
    #[arg(long, default_value_t = 0, value_name = "N")]
    late: u32,
    /// Ask whether a claim can hold at some moment
    #[arg(long, value_name = "CLAIM")]
    ever: Vec<String>,
    /// Ask whether a claim holds at every moment of every order
    #[arg(long, value_name = "CLAIM")]
    always: Vec<String>,
    /// Ask whether a claim holds at the end of every order
    #[arg(long, value_name = "CLAIM")]
    finally: Vec<String>,
    /// Start after this step; the later moves on nodes and links still happen
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// The id of the fork to start from, instead of the main ending
    #[arg(long)]
    ending: Option<String>,
    /// The id of the side to start from, instead of the first
    #[arg(long)]
    side: Option<String>,
    /// Give up after this many states
    #[arg(long, default_value_t = Limits::default().states, value_name = "N")]
    max_states: u32,
    /// Give up at this much memory
    #[arg(long, default_value_t = Limits::default().mebibytes, value_name = "MIB")]
    max_memory: u32,
    /// Write one run as a new lesson file
    #[arg(long, value_name = "FILE", requires = "finding", value_parser = new_file)]
    save: Option<PathBuf>,
    /// The run to save: an outcome's number, such as 2, or a question's, such as q1
    #[arg(long, value_name = "NUMBER", requires = "save")]
    finding: Option<String>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> CommandResult {
    let mut session = input::open(&args.file, lang)?;
    let (side, mut search) =
        start(&args, &mut session).unwrap_or_else(|cause| wrong_call(cause.say(lang)));
    let style = ProgressStyle::with_template("{elapsed} {wide_bar} {human_pos}/{human_len}")?;
    let bar = ProgressBar::new(1).with_style(style);
    while let Some(progress) = Some(search.advance(SLICE)).filter(|it| !it.is_over()) {
        bar.set_length(progress.states.into());
        bar.set_position(progress.explored.into());
    }
    let findings = search.findings(session.names(), lang, if args.json { 0 } else { MAX_SHOWN });
    bar.finish_and_clear();

    let mut out = stdout();
    match args.json {
        true => {
            let runs = (0..).map_while(|place| search.found_outcome(place, session.names(), lang));
            print_json(&mut out, &findings, runs)?;
        }
        false => print(&mut out, &findings, lang)?,
    }
    out.flush()?;
    if let (Some(path), Some(name)) = (&args.save, &args.finding) {
        let run =
            chosen_run(findings, name, |place| search.found_outcome(place, session.names(), lang));
        let lesson = run.and_then(|run| lesson(&mut session, side, &run));
        save_new(path, &lesson.map_err(|cause| cause.say(lang))?, lang)?;
    }
    Ok(())
}

/// Goes to the moment that the options or else the link name, and starts the search on one side of it.
fn start(args: &Args, session: &mut Session) -> Result<(usize, Search), Phrase> {
    let (opened, moment) = session.place();
    let branch = args.ending.as_ref().map_or(Ok(opened), |id| session.ending(id))?;
    let step = args.step.or(Some(moment.step).filter(|&step| step > 0 && branch == opened));
    session.goto(branch, step.unwrap_or(session.branches()[branch].steps.len()).into())?;
    let sides = session.branch().ending.sides.iter().map(|side| side.id.as_str());
    let side = args.side.as_ref().map_or(Ok(0), |id| find("side", id, sides))?;
    let bounds = Bounds {
        until: args.until.into(),
        drops: args.drops,
        copies: args.copies,
        late: args.late,
    };
    let limits = Limits { states: args.max_states, mebibytes: args.max_memory };
    Ok((side, Search::of(session, side, bounds, questions(args, session.names())?, limits)?))
}

fn questions(args: &Args, names: &NodeNames) -> Result<Vec<SearchQuestion>, Phrase> {
    let lists =
        [(Mode::Ever, &args.ever), (Mode::Always, &args.always), (Mode::Finally, &args.finally)];
    let asked =
        lists.into_iter().flat_map(|(mode, list)| list.iter().map(move |text| (mode, text)));
    asked.map(|(mode, text)| SearchQuestion::typed(mode, text, names)).collect()
}

fn print(out: &mut impl Write, findings: &Findings, lang: Lang) -> io::Result<()> {
    writeln!(out, "{}", findings.verdict)?;
    for (number, run) in (1..).zip(&findings.outcomes) {
        writeln!(out, "\n{number}. {}", run.summary)?;
        run.details.iter().try_for_each(|detail| writeln!(out, "    {detail}"))?;
        writeln!(out, "    {}", marked(run))?;
    }
    if let Some(count @ 1..) = (findings.found as usize).checked_sub(MAX_SHOWN) {
        writeln!(out, "\n{}", phrase!(listing["more"], count).say(lang))?;
    }
    for (number, answer) in (1..).zip(&findings.answers) {
        writeln!(out, "\nq{number}. {}\n    {}", answer.question, answer.answer)?;
        answer.run.iter().try_for_each(|run| writeln!(out, "    {}", marked(run)))?;
    }
    Ok(())
}

/// Prints findings that list no outcome, with these runs in the list. All of them at once can
/// take gigabytes, so each is dropped before the next is made.
fn print_json(
    out: &mut impl Write,
    findings: &Findings,
    runs: impl Iterator<Item = FoundRun>,
) -> io::Result<()> {
    let json = serde_json::to_string(findings)?;
    let (head, tail) = json.split_once(r#""outcomes":[]"#).expect("the list is empty");
    write!(out, r#"{head}"outcomes":"#)?;
    serde_json::Serializer::new(&mut *out).collect_seq(runs)?;
    writeln!(out, "{tail}")
}

/// A run's moves, with the one that decides it in brackets.
fn marked(run: &FoundRun) -> String {
    let mark = |(place, mv): (u32, &String)| match run.decided == Some(place) {
        true => format!("[{mv}]"),
        false => mv.clone(),
    };
    Vec::from_iter((0..).zip(&run.moves).map(mark)).join(", ")
}

fn chosen_run(
    findings: Findings,
    name: &str,
    outcome: impl FnOnce(usize) -> Option<FoundRun>,
) -> Result<FoundRun, Phrase> {
    let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let run = match fold(name).strip_prefix('q') {
        Some(number) => place(number).and_then(|it| findings.answers.into_iter().nth(it)?.run),
        None => place(&fold(name)).and_then(outcome),
    };
    run.ok_or_else(|| phrase!(listing["no-finding"], name))
}

/// The lesson so far, then the run, whose deciding move is a step of its own.
/// The last step claims the outcome.
fn lesson(session: &mut Session, side: usize, run: &FoundRun) -> Result<String, Phrase> {
    let moves = run.moves.iter().map(|text| read_move(text, session.names()));
    let moves = moves.collect::<Result<Vec<_>, _>>()?;
    let (before, rest) = moves.split_at(run.decided.unwrap_or(0) as usize);
    let (choice, after) = rest.split_at(run.decided.is_some().into());
    for step in [before, choice, after].into_iter().filter(|step| !step.is_empty()) {
        session.play(step)?;
    }
    let mut claims = String::new();
    for (observer, table) in &run.tables.0 {
        for member in session.names().all() {
            let claim = match table.0.iter().find(|(name, _)| name == member) {
                Some((_, row)) => {
                    format!("{observer} sees {member} {} {}", row.state.word(), row.incarnation)
                }
                None => format!("{observer} sees {member} unknown"),
            };
            claims += &format!("  {},\n", claim.to_toml_value());
        }
    }
    let key = match &session.branch().ending.sides[..] {
        [_] => "expect".into(),
        sides => format!("on.{}.expect", sides[side].id.to_toml_value()),
    };
    let say = run.summary.to_toml_value();
    Ok(format!("{}say = {say}\n{key} = [\n{claims}]\n", session.save(true)?))
}
