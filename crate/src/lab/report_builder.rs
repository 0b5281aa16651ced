//! Builds a report from measurements.

use super::caveat::{Caveat, Premise};
use super::experiments::TrialConfig;
use super::measurements::{Estimate, Estimator, Sums, TOTAL};
use super::{
    Axis, Figure, Measurements, Plan, Plot, PlotPoint, Report, Series, StopReason, Style,
    UnusualTrial,
};
use crate::keyword::Keyword;
use crate::phrase;
use crate::wording::{Lang, Phrase, joined};

/// Adds figures, plots and series to a report. Their names are keys in the wording catalogue.
pub(super) struct ReportBuilder<'a> {
    pub plan: &'a Plan,
    pub measurements: &'a Measurements,
    pub report: Report,
    pub lang: Lang,
    /// The configurations of the last measured series.
    sources: Vec<usize>,
}

impl<'a> ReportBuilder<'a> {
    pub fn new(plan: &'a Plan, measurements: &'a Measurements, lang: Lang) -> Self {
        let stopped = measurements.stopped.map(|limit| match limit {
            StopReason::Memory => phrase!(lab["memory"], limit = plan.int("memory")),
            StopReason::Time => phrase!(lab["overdue"]),
        });
        let report = Report {
            experiment: plan.experiment,
            trials: measurements.trials,
            measured: None,
            ci95: None,
            theory: None,
            figures: Vec::new(),
            plots: Vec::new(),
            picks: Vec::new(),
            bytes_model: None,
            unusual: None,
            stopped: stopped.map(|phrase| phrase.say(lang)),
        };
        Self { plan, measurements, report, lang, sources: Vec::new() }
    }

    pub fn finish(mut self) -> Report {
        let report = &mut self.report;
        if let Some(&Figure { measured, ci95, theory, .. }) = report.figures.first() {
            (report.measured, report.ci95, report.theory) = (measured, ci95, theory);
        }
        let metric = self.plan.spec.unusual.filter(|_| self.plan.is_small());
        let sums = metric.map(|metric| self.measurements.sums((0, metric, TOTAL)));
        report.unusual = sums.filter(|sums| sums.most > 0).map(|sums| UnusualTrial {
            trial: sums.max_trial,
            label: phrase!(lab_unusual[self.plan.spec.texts]).say(self.lang),
        });
        self.report
    }

    pub fn sums(&self, config: usize, metric: u8) -> Sums {
        self.measurements.sums((config, metric, TOTAL))
    }

    /// The trials that ran a configuration but never recorded a metric, and all that ran it.
    fn unfinished(&self, config: usize, metric: u8) -> (u32, u32) {
        let all = self.plan.runs_of(config, self.measurements.trials);
        (all.saturating_sub(self.sums(config, metric).trials), all)
    }

    /// Adds a figure: one metric of one configuration.
    pub fn figure(
        &mut self,
        name: &'static str,
        config: usize,
        metric: u8,
        estimator: impl Estimator,
    ) {
        let estimate = estimator(self.sums(config, metric));
        let (left, all) = self.unfinished(config, metric);
        self.report.figures.push(Figure {
            name: name.into(),
            detector: None,
            label: phrase!(lab_figure[name], periods = self.plan.int("periods")).say(self.lang),
            measured: estimate.map(|estimate| estimate.value),
            ci95: estimate.and_then(|estimate| estimate.ci95),
            theory: None,
            caveat: (left > 0).then(|| phrase!(lab["unfinished"], left, all).say(self.lang)),
        });
    }

    /// Says why the last figure has no measurement.
    pub fn explain(&mut self, cause: Phrase) {
        if let Some(figure) = self.report.figures.last_mut() {
            figure.caveat = Some(cause.say(self.lang));
        }
    }

    /// The theory of the last figure. One that leaves trials out gets none.
    pub fn expect(&mut self, theory: f64, caveat: Option<Caveat>) {
        if let Some(figure) = self.report.figures.last_mut().filter(|it| it.caveat.is_none()) {
            figure.theory = (!caveat.is_some_and(Caveat::invalidates)).then_some(theory);
            figure.caveat = caveat.map(|caveat| caveat_phrase(caveat).say(self.lang));
        }
    }

    /// Starts a plot. The series that follow go into it.
    pub fn plot(&mut self, name: &'static str, x: &'static str, y: &'static str) {
        let axis = |name| Axis {
            label: phrase!(lab_axis[name]).say(self.lang),
            log: matches!(name, "nodes" | "packets" | "bytes-log" | "piggyback"),
        };
        let title = phrase!(lab_plot[name]).say(self.lang);
        let (series, caveats) = (Vec::new(), Vec::new());
        self.report.plots.push(Plot { name, title, x: axis(x), y: axis(y), series, caveats });
    }

    /// Adds a series: one metric across the configurations of a sweep.
    pub fn sweep(
        &mut self,
        name: &'static str,
        sweep: &str,
        metric: u8,
        estimator: impl Estimator,
    ) {
        self.sweep_where(name, |config| config.sweep == sweep, metric, estimator);
    }

    /// The same across any configurations.
    pub fn sweep_where(
        &mut self,
        name: &'static str,
        includes: impl Fn(&TrialConfig) -> bool,
        metric: u8,
        estimator: impl Estimator,
    ) {
        let configs = self.plan.configs.iter().enumerate().filter(|(_, config)| includes(config));
        let mut places: Vec<(f64, usize)> = Vec::new();
        for (config, &TrialConfig { x, .. }) in configs {
            places.insert(places.partition_point(|place| place.0 < x), (x, config));
        }
        let points = places.iter().map(|&(x, config)| (x, estimator(self.sums(config, metric))));
        self.measured(name, Style::Points, 0, points.collect());
        self.sources = places.iter().map(|place| place.1).collect();
        let unfinished = places.iter().filter_map(|&(x, config)| {
            let (left, all) = self.unfinished(config, metric);
            (left > 0).then(|| PlotPoint { x, y: f64::from(left) / f64::from(all), ci95: None })
        });
        self.leave_out(unfinished.collect());
    }

    /// Says where the last series leaves trials out.
    fn leave_out(&mut self, unfinished: Vec<PlotPoint>) {
        let Some(Plot { series, caveats, .. }) = self.report.plots.last_mut() else { return };
        let Some(series) = series.last_mut().filter(|_| !unfinished.is_empty()) else { return };
        let share = |at: &PlotPoint| format!("{} ({}%)", at.x, (100.0 * at.y).ceil());
        let places = joined(unfinished.iter().map(share), ", ").to_string();
        caveats.push(phrase!(lab["left-out"], series = &series.label, places).say(self.lang));
        series.unfinished = unfinished;
    }

    /// Adds a series: the mean of a metric in each period.
    pub fn time_series(
        &mut self,
        name: &'static str,
        config: usize,
        metric: u8,
        estimator: impl Estimator,
    ) {
        let bins = self.measurements.bins(config, metric);
        let points = bins.map(|(period, sums)| (period.into(), estimator(sums)));
        self.measured(name, Style::Line, config, points.collect());
    }

    /// The share of each value of a metric.
    pub fn histogram(&mut self, name: &'static str, config: usize, metric: u8) {
        let whole = self.sums(config, metric);
        let bins = self.measurements.bins(config, metric);
        let points = bins.map(|(bin, sums)| (bin.into(), sums.among(whole).share()));
        self.measured(name, Style::Bars, config, points.collect());
    }

    /// Measurements of one configuration.
    pub fn measured(
        &mut self,
        name: &'static str,
        style: Style,
        config: usize,
        at: Vec<(f64, Option<Estimate>)>,
    ) {
        self.sources = vec![config];
        let points = at.into_iter().filter_map(|(x, estimate)| {
            estimate.map(|Estimate { value, ci95 }| PlotPoint { x, y: value, ci95 })
        });
        let colour = self.series().last().map_or(0, |last| last.colour + 1);
        self.add(name, style, colour, points.collect(), None);
    }

    /// A formula at the x values, and in the colour, of the last measurement.
    pub fn theory(&mut self, name: &'static str, premise: Premise, formula: impl Fn(f64) -> f64) {
        let last = self.series().iter().rfind(|series| series.style != Style::Theory);
        let places: Vec<f64> = last.iter().flat_map(|last| &last.points).map(|at| at.x).collect();
        self.curve(name, premise, places, formula);
    }

    /// A formula at these x values, in the colour of the last measurement, if it applies to all of it.
    pub fn curve(
        &mut self,
        name: &'static str,
        premise: Premise,
        at: Vec<f64>,
        formula: impl Fn(f64) -> f64,
    ) {
        let setups = self.sources.iter().map(|&config| &self.plan.configs[config].setup);
        let caveat =
            setups.filter_map(|it| premise(self.plan, it)).min_by_key(|it| !it.invalidates());
        let words = caveat.map(|caveat| caveat_phrase(caveat).say(self.lang));
        if !caveat.is_some_and(Caveat::invalidates) {
            let points = at.into_iter().map(|x| PlotPoint { x, y: formula(x), ci95: None });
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
        points: Vec<PlotPoint>,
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

fn caveat_phrase(caveat: Caveat) -> Phrase {
    let cause = phrase!(lab_caveat[caveat.word()]);
    if caveat.invalidates() { phrase!(lab["no-theory"], cause) } else { cause }
}
