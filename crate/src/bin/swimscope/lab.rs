//! `swimscope lab`

use crate::output::{new_file, save_new, stdout};
use crate::{CommandResult, word, wrong_call};
use clap::{Arg, ArgMatches, Command, FromArgMatches};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::Value;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use swimscope::keyword::Keyword;
use swimscope::lab::{Cluster, Experiment, Measurements, Plan, Report, label};
use swimscope::phrase;
use swimscope::wording::Lang;

/// Batches of trials grow until one takes about this long. Progress is checked between them.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// The events of a live cluster between two checks of progress.
const SLICE: u64 = 100_000;

/// Measure a claim over many runs, beside its theory
#[derive(clap::Args)]
pub struct Args {
    /// detection, gap, false-suspicion, false-removal, spread, budget, load, compare or cluster
    #[arg(value_parser = word::<Experiment>)]
    experiment: Experiment,
    /// Print the whole report as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print every figure and every point as CSV
    #[arg(long)]
    csv: bool,
    /// Write the most unusual trial as a new lesson file
    #[arg(long, value_name = "FILE", value_parser = new_file)]
    unusual: Option<PathBuf>,
    /// How many threads run trials [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Stop after this many seconds, with the results so far. At a terminal, Enter does too
    #[arg(long)]
    seconds: Option<u32>,
    #[command(flatten)]
    values: Values,
}

/// An option for each parameter of any experiment, and for each setup key.
struct Values(Vec<(&'static str, String)>);

fn keys() -> Vec<&'static str> {
    let mut keys: Vec<_> =
        Experiment::ALL.iter().flat_map(|experiment| experiment.keys()).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

impl clap::Args for Values {
    fn augment_args(command: Command) -> Command {
        command.args(keys().into_iter().map(|key| {
            let help = label(key).say(Lang::En);
            let long: &str = key.replace('_', "-").leak();
            let arg = Arg::new(key).long(long).value_name("VALUE").help(help);
            let arg = arg.allow_negative_numbers(true).help_heading("Parameters and setup keys");
            let is_switch = matches!(key, "lifeguard" | "tell_accuser");
            if is_switch { arg.num_args(0..=1).default_missing_value("true") } else { arg }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Values {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key| Some((key, matches.get_one::<String>(key)?.clone()));
        Ok(Self(keys().into_iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|values| *self = values)
    }
}

/// The progress bar, and the ways to stop early.
struct Progress {
    bar: ProgressBar,
    deadline: Option<Instant>,
}

static ENTER_PRESSED: AtomicBool = AtomicBool::new(false);

impl Progress {
    fn start(seconds: Option<u32>, lang: Lang) -> Result<Self, Box<dyn std::error::Error>> {
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta} {msg}")?;
        let bar = ProgressBar::no_length().with_style(style);
        if io::stdin().is_terminal() && !bar.is_hidden() {
            bar.set_message(phrase!(lab["stop"]).say(lang));
            std::thread::spawn(|| {
                let line = io::stdin().read_line(&mut String::new());
                ENTER_PRESSED.store(line.is_ok_and(|bytes| bytes > 0), Relaxed);
            });
        }
        let deadline = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds.into()));
        Ok(Self { bar, deadline })
    }

    /// Shows how far the run is, and says whether it should go on.
    fn should_continue(&self, done: u64, all: u64) -> bool {
        self.bar.set_length(all);
        self.bar.set_position(done);
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        done < all && !late && !ENTER_PRESSED.load(Relaxed)
    }
}

/// Runs the trials in growing batches, so that a run that stops early has done exactly its first trials.
fn run_trials(plan: &Plan, progress: &Progress, lang: Lang) -> Report {
    let (mut measurements, mut wave) =
        (Measurements::default(), rayon::current_num_threads() as u32);
    while measurements.stopped.is_none()
        && progress.should_continue(measurements.trials.into(), plan.trials().into())
    {
        let (start, began) = (measurements.trials, Instant::now());
        let (end, batch) = ((start + wave).min(plan.trials()), wave.div_ceil(512));
        let firsts: Vec<u32> = (start..end).step_by(batch as usize).collect();
        let run = |&first: &u32| plan.run(first..end.min(first + batch));
        for batch in firsts.par_iter().map(run).collect::<Vec<_>>() {
            if measurements.stopped.is_none() {
                measurements.merge(&batch);
            }
        }
        wave *= if began.elapsed() < BATCH_TIME { 2 } else { 1 };
    }
    plan.report(&measurements, lang)
}

fn run_cluster(plan: &Plan, progress: &Progress, lang: Lang) -> Report {
    let mut cluster = Cluster::new(plan);
    while progress.should_continue(cluster.now() as u64, cluster.end() as u64)
        && cluster.advance(cluster.end(), &mut { SLICE }).is_ok()
    {}
    plan.report(&cluster.measurements(), lang)
}

pub fn run(args: Args, lang: Lang) -> CommandResult {
    // Prose shows no plot, so it runs no sweep.
    let plain = !args.json && !args.csv && args.experiment != Experiment::Cluster;
    let given = args.values.0.iter().map(|(key, text)| (*key, text.as_str()));
    let values: Vec<_> = plain.then_some(("sweep_every", "0")).into_iter().chain(given).collect();
    let plan =
        Plan::new(args.experiment, &values).unwrap_or_else(|problem| wrong_call(problem.say(lang)));
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build_global()?;
    let progress = Progress::start(args.seconds, lang)?;
    let run = if args.experiment == Experiment::Cluster { run_cluster } else { run_trials };
    let mut report = run(&plan, &progress, lang);
    progress.bar.finish_and_clear();
    let out_of_memory = report.stopped.clone();
    if report.trials < plan.trials() && out_of_memory.is_none() {
        eprintln!("{}", report.stopped.insert(phrase!(lab["cancelled"]).say(lang)));
    }
    let text = match args {
        Args { json: true, .. } => format!("{}\n", json(&report)?),
        Args { csv: true, .. } => report.csv(),
        _ => prose(&plan, &report, lang),
    };
    stdout().write_all(text.as_bytes())?;
    if let Some(path) = args.unusual {
        let unusual = report.unusual.ok_or_else(|| phrase!(lab["no-unusual"]).say(lang))?;
        let lesson = plan.lesson(unusual.trial).map_err(|cause| cause.say(lang))?;
        save_new(&path, &lesson, lang)?;
    }
    out_of_memory.map_or(Ok(()), |message| Err(message.into()))
}

/// The report, with each figure's measurement under its own name as well.
fn json(report: &Report) -> serde_json::Result<Value> {
    let mut json = serde_json::to_value(report)?;
    for figure in &report.figures {
        json[&figure.name] = match figure.measured {
            Some(count) if count.fract() == 0.0 => (count as u64).into(),
            measured => measured.into(),
        };
    }
    Ok(json)
}

/// Four significant digits, or all of a whole number.
fn rounded(number: f64) -> String {
    let places = if number.fract() == 0.0 { 0.0 } else { 3.0 - number.log10().floor() };
    format!("{number:.*}", places.clamp(0.0, 12.0) as usize)
}

fn prose(plan: &Plan, report: &Report, lang: Lang) -> String {
    let about = plan.describe(lang);
    let trials = phrase!(lab["trials"], trials = report.trials).say(lang);
    let mut text = format!("{} ({trials})\n", about.title);
    let mut section = None;
    for figure in &report.figures {
        if section.replace(figure.detector) != Some(figure.detector) {
            text += &figure.detector.map_or("\n".into(), |name| format!("\n{name}\n"));
        }
        text += if figure.detector.is_some() { "  " } else { "" };
        let measured = figure.measured.map_or("–".into(), rounded);
        let interval = figure.ci95.filter(|[low, high]| low < high).map(|ends| ends.map(rounded));
        let parts = [
            Some(phrase!(lab["figure"], label = &figure.label, measured)),
            interval.map(|[low, high]| phrase!(lab["interval"], low, high)),
            figure.theory.map(|theory| phrase!(lab["theory"], theory = rounded(theory))),
            figure.caveat.as_ref().map(|caveat| phrase!(lab["caveat"], caveat)),
        ];
        text.extend(parts.iter().flatten().map(|part| part.say(lang)));
        text.push('\n');
    }
    let assumes = phrase!(lab["assumes"], assumes = about.assumes).say(lang);
    let notes = [Some(&about.notice), Some(&assumes), report.bytes_model.as_ref()];
    notes.into_iter().flatten().fold(text + "\n", |text, note| text + note + "\n")
}
