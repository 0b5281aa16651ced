//! Writing a report from a tally.

use super::caveat::{Caveat, Premise};
use super::experiments::Cell;
use super::tally::{Estimate, Estimator, Sums, WHOLE};
use super::{Axis, Figure, Limit, Plan, Plot, Point, Report, Series, Style, Tally, Unusual};
use crate::keyword::Keyword;
use crate::phrase;
use crate::wording::{Lang, Phrase, joined};

/// A report in the making. Names are keys in the catalogue.
pub(super) struct Sheet<'a> {
    pub plan: &'a Plan,
    pub tally: &'a Tally,
    pub report: Report,
    lang: Lang,
    /// The cells of the last measured series.
    sources: Vec<usize>,
}

impl<'a> Sheet<'a> {
    pub fn new(plan: &'a Plan, tally: &'a Tally, lang: Lang) -> Self {
        let stopped = tally.stopped.map(|limit| match limit {
            Limit::Memory => phrase!(lab["memory"], limit = plan.knob("memory")),
            Limit::Time => phrase!(lab["overdue"]),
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
        Self { plan, tally, report, lang, sources: Vec::new() }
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

    /// The trials that ran a cell but never came to a measure, and all that ran it.
    fn unfinished(&self, cell: usize, measure: u8) -> (u32, u32) {
        let all = self.plan.runs_of(cell, self.tally.trials);
        (all.saturating_sub(self.sums(cell, measure).trials), all)
    }

    /// One measure of one cell.
    pub fn figure(&mut self, name: &'static str, cell: usize, measure: u8, estimator: Estimator) {
        let estimate = estimator(self.sums(cell, measure));
        let (left, all) = self.unfinished(cell, measure);
        self.report.figures.push(Figure {
            name,
            label: phrase!(lab_figure[name], periods = self.plan.knob("periods")).say(self.lang),
            measured: estimate.map(|estimate| estimate.value),
            ci95: estimate.and_then(|estimate| estimate.ci95),
            theory: None,
            caveat: (left > 0).then(|| phrase!(lab["unfinished"], left, all).say(self.lang)),
        });
    }

    /// The theory of the last figure. One that leaves trials out gets none.
    pub fn expect(&mut self, theory: f64, caveat: Option<Caveat>) {
        if let Some(figure) = self.report.figures.last_mut().filter(|it| it.caveat.is_none()) {
            figure.theory = (!caveat.is_some_and(Caveat::voids)).then_some(theory);
            figure.caveat = caveat.map(|caveat| worded(caveat).say(self.lang));
        }
    }

    /// Starts a plot. The series that follow go into it.
    pub fn plot(&mut self, name: &'static str, x: &'static str, y: &'static str) {
        let axis = |name| Axis {
            label: phrase!(lab_axis[name]).say(self.lang),
            log: matches!(name, "nodes" | "packets" | "piggyback"),
        };
        let title = phrase!(lab_plot[name]).say(self.lang);
        let (series, caveats) = (Vec::new(), Vec::new());
        self.report.plots.push(Plot { name, title, x: axis(x), y: axis(y), series, caveats });
    }

    /// One measure across the cells of a sweep.
    pub fn sweep(&mut self, name: &'static str, sweep: &str, measure: u8, estimator: Estimator) {
        let cells = self.plan.cells.iter().enumerate().filter(|(_, cell)| cell.sweep == sweep);
        let mut places: Vec<(f64, usize)> = Vec::new();
        for (cell, &Cell { x, .. }) in cells {
            places.insert(places.partition_point(|place| place.0 < x), (x, cell));
        }
        let points = places.iter().map(|&(x, cell)| (x, estimator(self.sums(cell, measure))));
        self.measured(name, Style::Points, 0, points.collect());
        self.sources = places.iter().map(|place| place.1).collect();
        let unfinished = places.iter().filter_map(|&(x, cell)| {
            let (left, all) = self.unfinished(cell, measure);
            (left > 0).then(|| Point { x, y: f64::from(left) / f64::from(all), ci95: None })
        });
        self.leave_out(unfinished.collect());
    }

    /// Says where the last series leaves trials out.
    fn leave_out(&mut self, unfinished: Vec<Point>) {
        let Some(Plot { series, caveats, .. }) = self.report.plots.last_mut() else { return };
        let Some(series) = series.last_mut().filter(|_| !unfinished.is_empty()) else { return };
        let share = |at: &Point| format!("{} ({}%)", at.x, (100.0 * at.y).ceil());
        let places = joined(unfinished.iter().map(share), ", ").to_string();
        caveats.push(phrase!(lab["left-out"], series = &series.label, places).say(self.lang));
        series.unfinished = unfinished;
    }

    /// The share of each value of a measure.
    pub fn histogram(&mut self, name: &'static str, cell: usize, measure: u8) {
        let whole = self.sums(cell, measure);
        let bins = self.tally.bins(cell, measure);
        let points = bins.map(|(bin, sums)| (bin.into(), sums.among(whole).share()));
        self.measured(name, Style::Bars, cell, points.collect());
    }

    /// Measurements of one cell.
    pub fn measured(
        &mut self,
        name: &'static str,
        style: Style,
        cell: usize,
        at: Vec<(f64, Option<Estimate>)>,
    ) {
        self.sources = vec![cell];
        let points = at.into_iter().filter_map(|(x, estimate)| {
            estimate.map(|Estimate { value, ci95 }| Point { x, y: value, ci95 })
        });
        let colour = self.series().last().map_or(0, |last| last.colour + 1);
        self.add(name, style, colour, points.collect(), None);
    }

    /// A formula at the places, and in the colour, of the last measurement.
    pub fn theory(&mut self, name: &'static str, premise: Premise, formula: impl Fn(f64) -> f64) {
        let last = self.series().iter().rfind(|series| series.style != Style::Theory);
        let places: Vec<f64> = last.iter().flat_map(|last| &last.points).map(|at| at.x).collect();
        self.curve(name, premise, places, formula);
    }

    /// The same in a colour of its own: it is about something that was not measured.
    pub fn rival(&mut self, name: &'static str, formula: impl Fn(f64) -> f64) {
        self.theory(name, |_, _| Some(Caveat::Unmeasured), formula);
        if let Some(last) = self.report.plots.last_mut().and_then(|plot| plot.series.last_mut()) {
            last.colour += 1;
        }
    }

    /// A formula at these places, in the colour of the last measurement, if it applies to all of it.
    pub fn curve(
        &mut self,
        name: &'static str,
        premise: Premise,
        at: Vec<f64>,
        formula: impl Fn(f64) -> f64,
    ) {
        let setups = self.sources.iter().map(|&cell| &self.plan.cells[cell].setup);
        let caveat = setups.filter_map(|it| premise(self.plan, it)).min_by_key(|it| !it.voids());
        let words = caveat.map(|caveat| worded(caveat).say(self.lang));
        if !caveat.is_some_and(Caveat::voids) {
            let points = at.into_iter().map(|x| Point { x, y: formula(x), ci95: None });
            let colour = self.series().last().map_or(0, |last| last.colour);
            self.add(name, Style::Theory, colour, points.collect(), words);
        } else if let Some(Plot { caveats, .. }) = self.report.plots.last_mut() {
            caveats.extend(words.filter(|words| !caveats.contains(words)));
        }
    }

    fn series(&self) -> &[Series] {
        self.report.plots.last().map_or(&[], |plot| &plot.series)
    }

    fn add(
        &mut self,
        name: &'static str,
        style: Style,
        colour: u8,
        points: Vec<Point>,
        caveat: Option<String>,
    ) {
        let label = phrase!(lab_series[name]).say(self.lang);
        if let Some(plot) = self.report.plots.last_mut() {
            plot.series.push(Series {
                name,
                label,
                style,
                colour,
                points,
                caveat,
                unfinished: Vec::new(),
            });
        }
    }
}

fn worded(caveat: Caveat) -> Phrase {
    let cause = phrase!(lab_caveat[caveat.word()]);
    if caveat.voids() { phrase!(lab["no-theory"], cause) } else { cause }
}
