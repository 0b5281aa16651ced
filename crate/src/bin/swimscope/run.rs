//! `swimscope run`

use crate::output::stdout;
use crate::{CommandResult, input};
use serde::Serialize;
use std::io::{self, Write};
use swimscope::history::{Frame, Snapshot, why};
use swimscope::keyword::Keyword;
use swimscope::model::{NodeId, Tick};
use swimscope::phrase;
use swimscope::session::Branch;
use swimscope::wording::Lang;

/// Tell a lesson's story, step by step, with its tables
#[derive(clap::Args)]
pub struct RunArgs {
    /// A lesson file, a link with a run, or the name of a built-in lesson
    file: String,
    /// The id of the fork to play, instead of the main ending
    #[arg(long)]
    ending: Option<String>,
    /// Print a snapshot after each step, as JSON
    #[arg(long)]
    json: bool,
}

/// One side, after one step.
#[derive(Serialize)]
struct SideReport {
    #[serde(flatten)]
    snapshot: Snapshot,
    decisions: Vec<WhyEntry>,
    skipped: Vec<String>,
    /// The packets that all the nodes have sent so far, and their modelled size.
    sent: Traffic,
    /// The second side, where there are two.
    #[serde(skip_serializing_if = "Option::is_none")]
    beside: Option<Box<SideReport>>,
}

#[derive(Serialize)]
struct Traffic {
    packets: u32,
    bytes: u32,
}

#[derive(Serialize)]
struct WhyEntry {
    tick: Tick,
    node: Option<String>,
    /// The rule by which the node decided.
    rule: Option<&'static str>,
    why: String,
}

pub fn run(args: RunArgs, lang: Lang) -> CommandResult {
    let session = input::open(&args.file, lang)?;
    let ending = args.ending.map_or(Ok(session.place().0), |id| session.ending(&id));
    let branch =
        &session.branches()[ending.map_err(|it| input::describe(&args.file, &it.into(), lang))?];
    let mut frames: Vec<Frame> = branch.runs.iter().map(|run| run.frame(0)).collect();
    let mut out = stdout();
    if args.json {
        write!(out, "{{\"steps\":[")?;
    } else {
        let opening = [session.lesson().title.get(lang), branch.ending.opening.say.get(lang)];
        opening.iter().filter(|it| !it.is_empty()).try_for_each(|it| writeln!(out, "{it}"))?;
    }
    for step in 0..branch.steps.len() {
        let sides = frames.iter_mut().enumerate();
        let mut reports = sides.map(|(side, frame)| report(branch, step, side, frame, lang));
        if args.json {
            let first =
                reports.next().map(|it| SideReport { beside: reports.next().map(Box::new), ..it });
            write!(out, "{}\n{}", if step > 0 { "," } else { "" }, serde_json::to_string(&first)?)?;
        } else {
            writeln!(out, "\n{}. {}", step + 1, branch.narration(step, lang))?;
            reports
                .enumerate()
                .try_for_each(|(side, it)| print(&mut out, branch, side, &it, lang))?;
        }
    }
    if args.json {
        writeln!(out, "]}}")?;
    }
    Ok(out.flush()?)
}

fn report(branch: &Branch, step: usize, side: usize, frame: &mut Frame, lang: Lang) -> SideReport {
    let (names, mut decisions) = (&branch.ending.names, Vec::new());
    let detector = &branch.ending.sides[side].setup.detector;
    branch.runs[side].replay(frame, branch.span(side, step).end, &mut |tick, replayed| {
        let name = |node: NodeId| names.name(node).into();
        decisions.extend(why::of_replayed(names, detector, replayed).map(|it| WhyEntry {
            tick,
            node: it.node.map(name),
            rule: it.rule,
            why: it.phrase.say(lang),
        }));
    });
    let skipped = branch.steps[step].skipped.iter().filter(|skip| skip.side == side);
    let skipped =
        skipped.map(|skip| phrase!(sides["skipped"], cause = skip.cause.clone()).say(lang));
    let snapshot = Snapshot::of(&frame.world, names);
    let costs = frame.ledger.costs(None);
    let sent = Traffic { packets: costs.packets(), bytes: costs.bytes };
    SideReport { snapshot, decisions, sent, skipped: skipped.collect(), beside: None }
}

fn print(
    out: &mut impl Write,
    branch: &Branch,
    side: usize,
    report: &SideReport,
    lang: Lang,
) -> io::Result<()> {
    let side_setup = &branch.ending.sides[side];
    if branch.runs.len() > 1 {
        let title = Some(side_setup.title.get(lang)).filter(|title| !title.is_empty());
        writeln!(
            out,
            "  [{}] {}",
            side_setup.id,
            title.unwrap_or(side_setup.setup.detector.title())
        )?;
    }
    report.skipped.iter().try_for_each(|skipped| writeln!(out, "    {skipped}"))?;
    report
        .decisions
        .iter()
        .try_for_each(|entry| writeln!(out, "  {:>5}  {}", entry.tick, entry.why))?;
    for (name, node) in &report.snapshot.nodes.0 {
        write!(out, "    {name} ({}) |", node.status.word())?;
        for (member, row) in &node.table.0 {
            match side_setup.setup.detector.has_incarnations() {
                true => write!(out, " {member} {}", row.state.at(row.incarnation))?,
                false => write!(out, " {member} {}", row.state.title())?,
            }
            row.counter.map_or(Ok(()), |counter| write!(out, " counter {counter}"))?;
            row.deadline.map_or(Ok(()), |deadline| write!(out, " until {deadline}"))?;
            if let Some(entry) = node.buffer.iter().find(|entry| entry.member == *member) {
                write!(
                    out,
                    " sent {}/{}",
                    entry.sent.unwrap_or(0),
                    side_setup.setup.detector.send_budget().unwrap_or(0)
                )?;
            }
            write!(out, " |")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
