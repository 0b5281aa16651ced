//! The lab: its measurements, its runs, its refusals and its command.

#[path = "../command/mod.rs"]
mod command;
mod command_line;
mod compare;
mod detectors;
mod formulas;
mod limits;
mod live;
mod premises;
mod queue;
mod removals;
mod runs;
mod typing;

use swimscope::input::Problem;
use swimscope::keyword::Keyword;
use swimscope::lab::{Experiment, Figure, Plan, PlotPoint, Report};
use swimscope::wording::Lang;

/// Reads `detection nodes=5 seed=1`.
fn try_plan(call: &str) -> Result<Plan, Problem> {
    let mut words = call.split_whitespace();
    let experiment = words.next().and_then(Experiment::from_word).expect("an experiment");
    Plan::new(experiment, &Vec::from_iter(words.map(|word| word.split_once('=').unwrap())))
}

fn plan(call: &str) -> Plan {
    try_plan(call).unwrap_or_else(|problem| panic!("{call}: {}", problem.say(Lang::En)))
}

fn report(call: &str) -> Report {
    let plan = plan(call);
    plan.report(&plan.run(0..plan.trials()), Lang::En)
}

fn figure<'a>(report: &'a Report, name: &str) -> &'a Figure {
    report.figures.iter().find(|figure| figure.name == name).expect(name)
}

fn measured(report: &Report, name: &str) -> f64 {
    figure(report, name).measured.expect(name)
}

fn series<'a>(report: &'a Report, plot: &str, name: &str) -> &'a [PlotPoint] {
    let plot = report.plots.iter().find(|it| it.name == plot).expect(plot);
    &plot.series.iter().find(|series| series.name == name).expect(name).points
}
