//! What an experiment shows, as data that can be drawn without knowing which experiment it is.

use super::Experiment;
use crate::data;
use crate::keyword::{Keyword, keywords};

data! {
    /// The result of the trials so far.
    pub struct Report {
        /// The experiment.
        experiment: Experiment,
        /// How many trials have finished.
        trials: u32,
        /// The first figure's measurement.
        measured: Option<f64>,
        /// The first figure's 95% interval.
        ci95: Option<[f64; 2]>,
        /// The first figure's theory.
        theory: Option<f64>,
        /// Single numbers, the headline first.
        figures: Vec<Figure>,
        /// The plots, the main one first.
        plots: Vec<Plot>,
        /// For `detection`: every way that four nodes can pick their first targets among five.
        picks: Vec<FirstTargets>,
        /// How bytes are counted, in a report that has any.
        bytes_model: Option<String>,
        /// The trial most worth opening as a lesson.
        unusual: Option<UnusualTrial>,
        /// Why the run stopped early.
        stopped: Option<String>,
    }

    /// One number.
    pub struct Figure {
        /// Its key in JSON and CSV.
        name: String,
        /// In `compare`: the detector that it is about.
        detector: Option<&'static str>,
        /// What it is.
        label: String,
        /// What the trials gave.
        measured: Option<f64>,
        /// Its 95% interval. That of a count or an extreme is the number itself.
        ci95: Option<[f64; 2]>,
        /// What the formula gives, where there is one that applies.
        theory: Option<f64>,
        /// Why the theory is missing or is not exact, or which trials are left out.
        caveat: Option<String>,
    }

    /// Series over shared axes.
    pub struct Plot {
        /// Its key in CSV.
        name: &'static str,
        /// What it shows.
        title: String,
        /// The horizontal axis.
        x: Axis,
        /// The vertical axis.
        y: Axis,
        /// What is drawn.
        series: Vec<Series>,
        /// Why a theory is missing, and which trials are left out.
        caveats: Vec<String>,
    }

    /// One axis of a plot.
    pub struct Axis {
        /// What it measures.
        label: String,
        /// Whether it is logarithmic.
        log: bool,
    }

    /// A measurement or a theory, at several values of x.
    pub struct Series {
        /// Its key in CSV.
        name: &'static str,
        /// What it is.
        label: String,
        /// How to draw it.
        style: Style,
        /// Series of one colour belong together, as a measurement and its theory do. From 0.
        colour: u8,
        /// By rising x.
        points: Vec<PlotPoint>,
        /// Why a theory is not exact.
        caveat: Option<String>,
        /// The share of trials that never finished, at each x that leaves any out.
        unfinished: Vec<PlotPoint>,
    }

    /// One point of a series.
    pub struct PlotPoint {
        /// The horizontal coordinate.
        x: f64,
        /// The value.
        y: f64,
        /// A measurement's 95% interval.
        ci95: Option<[f64; 2]>,
    }

    /// One combination of first probe targets that the four survivors can choose.
    pub struct FirstTargets {
        /// The targets of nodes 1 to 4. Node 0 has crashed.
        targets: [u32; 4],
        /// Whether any of them is the crashed node.
        hit: bool,
        /// How many trials began this way.
        seen: u32,
    }

    /// A trial that stands out.
    pub struct UnusualTrial {
        /// Its number.
        trial: u32,
        /// Why it stands out.
        label: String,
    }
}

keywords! {
    /// How a series is drawn.
    pub enum Style {
        /// Measured points, with their intervals.
        Points = "points",
        /// A measured histogram, with its intervals.
        Bars = "bars",
        /// A measured time series.
        Line = "line",
        /// A formula, which must never look like a measurement.
        Theory = "theory",
    }
}

impl Report {
    /// Every figure and every point, a row each.
    pub fn csv(&self) -> String {
        let mut rows = String::from("plot,series,kind,x,y,ci95_low,ci95_high\n");
        let mut row =
            |plot, series: &str, theory: bool, x: Option<f64>, y, ci95: Option<[f64; 2]>| {
                let kind = if theory { Style::Theory.word() } else { "measured" };
                let [x, low, high] = [x, ci95.map(|ends| ends[0]), ci95.map(|ends| ends[1])]
                    .map(|number| number.map_or_else(String::new, |number| number.to_string()));
                rows += &format!("{plot},{series},{kind},{x},{y},{low},{high}\n");
            };
        for figure in &self.figures {
            figure
                .measured
                .into_iter()
                .for_each(|y| row("", &figure.name, false, None, y, figure.ci95));
            figure.theory.into_iter().for_each(|y| row("", &figure.name, true, None, y, None));
        }
        for plot in &self.plots {
            for Series { name, style, points, unfinished, .. } in &plot.series {
                for &PlotPoint { x, y, ci95 } in points {
                    row(plot.name, name, *style == Style::Theory, Some(x), y, ci95);
                }
                for &PlotPoint { x, y, ci95 } in unfinished {
                    row(plot.name, &format!("{name}-unfinished"), false, Some(x), y, ci95);
                }
            }
        }
        rows
    }
}
