//! Bindings for the lab.
//!
//! The page and each worker make the same [`Lab`]. Workers run trials, or the [`Live`] cluster, and
//! send back measurements. The page adds them up and asks for the report.

use super::error::{JsResult, LocalizedError};
use super::setup::pairs;
use crate::input::Problem;
use crate::input::read::keyword;
use crate::keyword::Keyword;
use crate::lab::{Cluster, Description, Experiment, Measurements, Plan, Report, labelled};
use crate::wording::Lang;
use js_sys::Date;
use tsify::Ts;
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{ImageBitmap, ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

/// The milliseconds for which work may hold the page's thread.
const MAX_BLOCKING_MS: f64 = 1000.0;

/// A check of whether that time has passed since this call.
fn deadline_check() -> impl Fn() -> bool {
    let deadline = Date::now() + MAX_BLOCKING_MS;
    move || Date::now() > deadline
}

/// A refusal for the screen, where parameters go by their labels.
fn on_screen(problem: Problem) -> LocalizedError {
    LocalizedError { key: problem.key, ..labelled(&problem).into() }
}

/// Every experiment's texts and controls.
#[wasm_bindgen]
pub fn experiments(lang: Ts<Lang>) -> JsResult<Vec<Ts<Description>>> {
    let lang = lang.to_rust()?;
    Experiment::ALL
        .iter()
        .map(|it| Ts::from_rust(&it.describe(lang)).map_err(LocalizedError::from))
        .collect()
}

/// The names of those of an experiment's values that another detector takes too.
#[wasm_bindgen]
pub fn keys_for_detector(
    experiment: &str,
    values: Vec<String>,
    detector: &str,
) -> JsResult<Vec<String>> {
    let kept = Plan::values_for_detector(keyword("value", experiment)?, &pairs(&values), detector);
    Ok(kept.into_iter().map(|(name, _)| name.into()).collect())
}

/// A plan, and the measurements added so far.
#[wasm_bindgen]
pub struct Lab {
    plan: Plan,
    measurements: Measurements,
    has_deadline: bool,
}

impl Lab {
    fn read(experiment: &str, values: &[String]) -> Result<Self, Problem> {
        let plan = Plan::new(keyword("value", experiment)?, &pairs(values))?;
        Ok(Self { plan, measurements: Measurements::default(), has_deadline: false })
    }
}

#[wasm_bindgen]
impl Lab {
    /// Checks an experiment's values, given as a name, its value, a name, and so on.
    #[wasm_bindgen(constructor)]
    pub fn new(experiment: &str, values: Vec<String>) -> JsResult<Lab> {
        Ok(Self::read(experiment, &values)?)
    }

    /// The same, but a refusal names a parameter by its label.
    pub fn labelled(experiment: &str, values: Vec<String>) -> JsResult<Lab> {
        Self::read(experiment, &values).map_err(on_screen)
    }

    /// Its texts and controls, with the defaults that go with its detector and period.
    pub fn describe(&self, lang: Ts<Lang>) -> JsResult<Ts<Description>> {
        Ok(Ts::from_rust(&self.plan.describe(lang.to_rust()?))?)
    }

    /// How many nodes it has.
    pub fn nodes(&self) -> u32 {
        self.plan.setup().size
    }

    /// How many trials it has.
    pub fn trials(&self) -> u32 {
        self.plan.trials()
    }

    /// How many trials can run at once within this many MiB.
    pub fn threads(&self, mebibytes: u32) -> u32 {
        self.plan.threads_within(u64::from(mebibytes) << 20)
    }

    /// Makes a batch stop after a second. A trial cannot be cut into slices.
    pub fn set_deadline(&mut self) {
        self.has_deadline = true;
    }

    /// Runs some trials, and gives their measurements.
    pub fn run(&mut self, first: u32, count: u32) -> Vec<u64> {
        if self.has_deadline {
            self.plan.stop_when(deadline_check());
        }
        self.plan.run(first..first.saturating_add(count)).to_words()
    }

    /// Adds a batch's measurements, and says whether there are trials left to run.
    pub fn add(&mut self, measurements: &[u64]) -> bool {
        self.measurements.merge(&Measurements::from_words(measurements));
        self.measurements.stopped.is_none() && self.measurements.trials < self.plan.trials()
    }

    /// Forgets the measurements.
    pub fn clear(&mut self) {
        self.measurements = Measurements::default();
    }

    /// What the measurements show.
    pub fn report(&self, lang: Ts<Lang>) -> JsResult<Ts<Report>> {
        Ok(Ts::from_rust(&self.plan.report(&self.measurements, lang.to_rust()?))?)
    }

    /// The same as CSV.
    pub fn csv(&self) -> String {
        self.plan.report(&self.measurements, Lang::En).csv()
    }

    /// One trial as a lesson file. One that takes a second to run is too long for a lesson.
    pub fn lesson(&self, trial: u32) -> JsResult<String> {
        let mut plan = self.plan.clone();
        plan.stop_when(deadline_check());
        Ok(plan.lesson(trial)?)
    }

    /// Turns a `cluster` plan into its cluster, at tick 0.
    pub fn live(self) -> Live {
        Live { cluster: Cluster::new(&self.plan), pixels: Vec::new() }
    }
}

/// A running cluster.
#[wasm_bindgen]
pub struct Live {
    cluster: Cluster,
    pixels: Vec<u8>,
}

crate::data! {
    /// A cluster at one moment.
    pub struct ClusterFrame {
        /// The periods that have passed.
        periods: f64,
        /// The periods in all.
        end: f64,
        /// Whether it has come to its end or to the memory limit.
        over: bool,
        /// How many nodes have each colour.
        counts: Vec<u32>,
        /// Whether the watched node is running.
        running: bool,
        /// Whether the detector lets nodes join.
        joins: bool,
        /// Whether it lets them leave.
        leaves: bool,

        /// Whether it is slow.
        slow: bool,
        /// How many nodes are cut off.
        island: u32,
        /// The first of the nodes that a cut would take. The watched one is the last.
        cut_from: u32,
        /// The size of this instance's memory, in MiB. It never shrinks.
        mebibytes: usize,
    }
}

#[wasm_bindgen]
impl Live {
    /// Runs for this many periods, or about this many events if that comes first. It paints one
    /// pixel a node in `colours`, which are those of [`Cluster::paint`].
    #[wasm_bindgen(unchecked_return_type = "[ClusterFrame, ImageBitmap, spent: number]")]
    pub fn frame(
        &mut self,
        periods: f64,
        events: u32,
        width: u32,
        colours: &[u32],
    ) -> Result<Vec<JsValue>, JsValue> {
        let period = self.cluster.run().world().setup().period as f64;
        let tick = self.cluster.now() + (periods * period).ceil() as i64;
        let (spent, stopped) = self.advance(tick, events.into());
        let (counts, picture) = self.draw(width, colours)?;
        let (cluster, watched) = (&self.cluster, self.cluster.watched());
        let network = &cluster.run().world().network;
        let frame = ClusterFrame {
            periods: cluster.now() as f64 / period,
            end: cluster.end() as f64 / period,
            over: stopped || cluster.now() == cluster.end(),
            counts,
            running: cluster.status(watched).is_member(),
            joins: cluster.allows("join"),
            leaves: cluster.allows("leave"),

            slow: network.lags.contains_key(&watched),
            island: cluster.island(),
            cut_from: cluster.cuttable().start,
            mebibytes: core::arch::wasm32::memory_size::<0>() / 16,
        };
        Ok(vec![serde_wasm_bindgen::to_value(&frame)?, picture.into(), (spent as u32).into()])
    }

    /// Gives the events that it spent, and whether the run has stopped at its limit.
    fn advance(&mut self, tick: i64, events: u64) -> (u64, bool) {
        let (is_overdue, slice, mut spent) = (deadline_check(), self.cluster.run().slice(), 0);
        loop {
            let mut left = slice;
            let stopped = self.cluster.advance(tick, &mut left).is_err();
            spent += slice - left;
            if stopped || left > 0 || spent >= events || is_overdue() {
                return (spent, stopped);
            }
        }
    }

    /// The canvas reads the pixels straight from wasm memory.
    fn draw(&mut self, width: u32, colours: &[u32]) -> Result<(Vec<u32>, ImageBitmap), JsValue> {
        let height = self.cluster.run().world().setup().size.div_ceil(width);
        self.pixels.resize(4 * (width * height) as usize, 0);
        let counts = self.cluster.paint(std::array::from_fn(|at| colours[at]), &mut self.pixels);
        let canvas = OffscreenCanvas::new(width, height)?;
        let context: OffscreenCanvasRenderingContext2d =
            JsValue::from(canvas.get_context("2d")?).unchecked_into();
        let image = ImageData::new_with_u8_clamped_array(Clamped(&self.pixels), width)?;
        context.put_image_data(&image, 0.0, 0.0)?;
        Ok((counts.into(), canvas.transfer_to_image_bitmap()?))
    }

    /// What the run has shown so far.
    pub fn measurements(&self) -> Vec<u64> {
        self.cluster.measurements().to_words()
    }

    /// Shows the beliefs about this node from now on.
    pub fn watch(&mut self, node: &str) -> JsResult<u32> {
        Ok(self.cluster.watch(node).map_err(on_screen)?.0)
    }

    /// Crashes the watched node.
    pub fn crash(&mut self) {
        self.cluster.crash(self.cluster.watched());
    }

    /// Makes the watched node leave.
    pub fn leave(&mut self) -> JsResult<()> {
        Ok(self.cluster.leave(self.cluster.watched())?)
    }

    /// Makes the watched node join.
    pub fn join(&mut self) -> JsResult<()> {
        Ok(self.cluster.join(self.cluster.watched())?)
    }

    /// Makes a spare node join, and watches it.
    pub fn add_node(&mut self) -> JsResult<u32> {
        Ok(self.cluster.add_node()?.0)
    }

    /// Makes the packets to the watched node come a period late, or on time again.
    pub fn slow(&mut self, late: bool) {
        let period = self.cluster.run().world().setup().period;
        self.cluster.slow(self.cluster.watched(), if late { period } else { 0 });
    }

    /// Cuts off the watched node and those before it that memory allows, or heals the partition.
    pub fn cut(&mut self, off: bool) {
        self.cluster.partition(if off { self.cluster.cuttable() } else { 0..0 });
    }
}
