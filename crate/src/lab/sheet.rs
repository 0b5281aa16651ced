//! Writing a report from a tally.

use super::experiments::Cell;
use super::tally::{Estimate, Estimator, Sums, WHOLE};
use super::{Axis, Figure, Limit, Plan, Plot, Point, Report, Series, Style, Tally, Unusual};
use crate::keyword::Keyword;
use crate::phrase;
use crate::wording::Lang;

/// A report in the making. Names are keys in the catalogue.
pub(super) struct Sheet<'a> {
    pub plan: &'a Plan,
    pub tally: &'a Tally,
    pub report: Report,
    lang: Lang,
}

impl<'a> Sheet<'a> {
    pub fn new(plan: &'a Plan, tally: &'a Tally, lang: Lang) -> Self {
        let stopped = tally.stopped.map(|limit| match limit {
            Limit::Memory => phrase!(lab["memory"], limit = plan.knob("memory")),
            Limit::Events => phrase!(lab["ration"], events = plan.events),
        });
        let report = Report {
            experiment: plan.experiment,
            trials: tally.trials,
            measured: None,
            ci95: None,
            theory: None,
            figures: Vec::new(),
            plots: Vec::new(),
            picks: Vec::new(),
            unusual: None,
            stopped: stopped.map(|phrase| phrase.say(lang)),
        };
        Self { plan, tally, report, lang }
    }

    pub fn finish(mut self) -> Report {
        let report = &mut self.report;
        if let Some(&Figure { measured, ci95, theory, .. }) = report.figures.first() {
            (report.measured, report.ci95, report.theory) = (measured, ci95, theory);
        }
        let measure = self.plan.experiment.design().unusual.filter(|_| self.plan.is_small());
        let sums = measure.map(|measure| self.tally.sums((0, measure, WHOLE)));
        report.unusual = sums.filter(|sums| sums.most > 0).map(|sums| Unusual {
            trial: sums.most_in,
            label: phrase!(lab_unusual[report.experiment.word()]).say(self.lang),
        });
        self.report
    }

    pub fn sums(&self, cell: usize, measure: u8) -> Sums {
        self.tally.sums((cell, measure, WHOLE))
    }

    pub fn figure(&mut self, name: &'static str, estimate: Option<Estimate>, theory: Option<f64>) {
        self.report.figures.push(Figure {
            name,
            label: phrase!(lab_figure[name]).say(self.lang),
            measured: estimate.map(|estimate| estimate.value),
            ci95: estimate.and_then(|estimate| estimate.ci95),
            theory,
        });
    }

    /// Starts a plot. The series that follow go into it.
    pub fn plot(&mut self, name: &'static str, x: &'static str, y: &'static str) {
        let axis = |name| Axis {
            label: phrase!(lab_axis[name]).say(self.lang),
            log: matches!(name, "nodes" | "packets" | "piggyback"),
        };
        let title = phrase!(lab_plot[name]).say(self.lang);
        self.report.plots.push(Plot { name, title, x: axis(x), y: axis(y), series: Vec::new() });
    }

    /// One measure across the cells of a sweep.
    pub fn sweep(&mut self, name: &'static str, sweep: &str, measure: u8, estimator: Estimator) {
        let cells = self.plan.cells.iter().enumerate().filter(|(_, cell)| cell.sweep == sweep);
        let mut points: Vec<(f64, _)> = Vec::new();
        for (place, &Cell { x, .. }) in cells {
            let rank = points.partition_point(|point| point.0 < x);
            points.insert(rank, (x, estimator(self.sums(place, measure))));
        }
        self.measured(name, Style::Points, points);
    }

    /// The share of each value of a measure.
    pub fn histogram(&mut self, name: &'static str, cell: usize, measure: u8) {
        let whole = self.sums(cell, measure);
        let bins = self.tally.bins(cell, measure);
        let points = bins.map(|(bin, sums)| (bin.into(), sums.among(whole).share()));
        self.measured(name, Style::Bars, points.collect());
    }

    pub fn measured(&mut self, name: &'static str, style: Style, at: Vec<(f64, Option<Estimate>)>) {
        let points = at.into_iter().filter_map(|(x, estimate)| {
            estimate.map(|Estimate { value, ci95 }| Point { x, y: value, ci95 })
        });
        let colour = self.series().last().map_or(0, |last| last.colour + 1);
        self.add(name, style, colour, points.collect());
    }

    /// A formula at the places, and in the colour, of the last measurement.
    pub fn theory(&mut self, name: &'static str, formula: impl Fn(f64) -> f64) {
        let last = self.series().iter().rfind(|series| series.style != Style::Theory);
        let places: Vec<f64> = last.iter().flat_map(|last| &last.points).map(|at| at.x).collect();
        self.curve(name, places, formula);
    }

    /// The same in a colour of its own: it is about something that was not measured.
    pub fn rival(&mut self, name: &'static str, formula: impl Fn(f64) -> f64) {
        self.theory(name, formula);
        if let Some(last) = self.report.plots.last_mut().and_then(|plot| plot.series.last_mut()) {
            last.colour += 1;
        }
    }

    /// A formula at these places, in the colour of the last measurement.
    pub fn curve(&mut self, name: &'static str, at: Vec<f64>, formula: impl Fn(f64) -> f64) {
        let points = at.into_iter().map(|x| Point { x, y: formula(x), ci95: None });
        let colour = self.series().last().map_or(0, |last| last.colour);
        self.add(name, Style::Theory, colour, points.collect());
    }

    fn series(&self) -> &[Series] {
        self.report.plots.last().map_or(&[], |plot| &plot.series)
    }

    fn add(&mut self, name: &'static str, style: Style, colour: u8, points: Vec<Point>) {
        let label = phrase!(lab_series[name]).say(self.lang);
        if let Some(plot) = self.report.plots.last_mut() {
            plot.series.push(Series { name, label, style, colour, points });
        }
    }
}
