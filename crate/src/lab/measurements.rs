//! What trials have measured. All sums are whole numbers, so batches merge exactly, in any order.

use super::StopReason;
use std::cmp::Reverse;

/// The measurements of some trials of one plan.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Measurements {
    /// How many trials have finished.
    pub trials: u32,
    /// The limit that a run stopped at. No more trials should start.
    pub stopped: Option<StopReason>,
    rows: Vec<(MetricKey, Sums)>,
}

/// A configuration's index, one of the experiment's metrics, and a histogram bin of that metric.
pub(super) type MetricKey = (usize, u8, u32);

/// The bin that holds a metric's total.
pub(super) const TOTAL: u32 = u32::MAX;

impl Measurements {
    /// Adds the trials of another batch.
    pub fn merge(&mut self, other: &Self) {
        self.trials += other.trials;
        self.stopped = self.stopped.or(other.stopped);
        for (key, sums) in &other.rows {
            self.row(*key).merge(sums);
        }
    }

    /// The measurements as plain numbers, which pass cheaply between workers.
    pub fn to_words(&self) -> Vec<u64> {
        let mut words = vec![self.trials.into(), self.stopped.map_or(0, |limit| limit as u64 + 1)];
        for &((config, metric, bin), Sums { trials, x, y, xx, xy, yy, most, max_trial }) in
            &self.rows
        {
            words.extend([config as u64, metric.into(), bin.into(), trials.into(), most]);
            words.push(max_trial.into());
            for sum in [x, y, xx, xy, yy] {
                words.extend([sum as u64, (sum >> 64) as u64]);
            }
        }
        words
    }

    /// The inverse of [`Self::to_words`].
    pub fn from_words(words: &[u64]) -> Self {
        let [trials, stopped, rows @ ..] = words else { return Self::default() };
        let row = |&[config, metric, bin, trials, most, max_trial, ref halves @ ..]: &[u64; 16]| {
            let sum = |at: usize| u128::from(halves[at]) | (u128::from(halves[at + 1]) << 64);
            let [x, y, xx, xy, yy] = [0, 2, 4, 6, 8].map(sum);
            let (trials, max_trial) = (trials as u32, max_trial as u32);
            let key = (config as usize, metric as u8, bin as u32);
            (key, Sums { trials, x, y, xx, xy, yy, most, max_trial })
        };
        Self {
            trials: *trials as u32,
            stopped: [StopReason::Memory, StopReason::Time]
                .into_iter()
                .find(|&it| it as u64 + 1 == *stopped),
            rows: rows.as_chunks().0.iter().map(row).collect(),
        }
    }

    /// Records that one trial measured the ratio `x` ÷ `y`.
    pub(super) fn add(&mut self, key: MetricKey, trial: u32, x: u64, y: u64) {
        let (most, x, y) = (x, u128::from(x), u128::from(y));
        let one = Sums { trials: 1, x, y, xx: x * x, xy: x * y, yy: y * y, most, max_trial: trial };
        self.row(key).merge(&one);
    }

    fn row(&mut self, key: MetricKey) -> &mut Sums {
        let place = self.rows.binary_search_by_key(&key, |row| row.0).unwrap_or_else(|place| {
            self.rows.insert(place, (key, Sums { max_trial: u32::MAX, ..Sums::default() }));
            place
        });
        &mut self.rows[place].1
    }

    pub(super) fn sums(&self, key: MetricKey) -> Sums {
        let place = self.rows.binary_search_by_key(&key, |row| row.0);
        place.map_or_else(|_| Sums::default(), |place| self.rows[place].1)
    }

    /// The bins of a metric that any trial has filled, in order.
    pub(super) fn bins(&self, config: usize, metric: u8) -> impl Iterator<Item = (u32, Sums)> {
        let [start, end] =
            [0, TOTAL].map(|bin| self.rows.partition_point(|row| row.0 < (config, metric, bin)));
        self.rows[start..end].iter().map(|&((.., bin), sums)| (bin, sums))
    }
}

/// Sums over trials of a ratio x ÷ y, such as failed rounds ÷ rounds, or ticks ÷ ticks per period.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sums {
    pub trials: u32,
    x: u128,
    y: u128,
    xx: u128,
    xy: u128,
    yy: u128,
    /// The largest x, and the first trial that had it.
    pub most: u64,
    pub max_trial: u32,
}

/// A measurement, with its 95% interval once there are trials enough for one.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub value: f64,
    pub ci95: Option<[f64; 2]>,
}

/// Turns sums into an estimate. It gives nothing before the first trial.
pub(super) trait Estimator: Fn(Sums) -> Option<Estimate> + Copy {}
impl<F: Fn(Sums) -> Option<Estimate> + Copy> Estimator for F {}

impl Sums {
    fn merge(&mut self, other: &Self) {
        self.trials += other.trials;
        self.x += other.x;
        self.y += other.y;
        self.xx += other.xx;
        self.xy += other.xy;
        self.yy += other.yy;
        if (other.most, Reverse(other.max_trial)) > (self.most, Reverse(self.max_trial)) {
            (self.most, self.max_trial) = (other.most, other.max_trial);
        }
    }

    /// A bin's sums over all trials of its metric: the trials that left it empty count too.
    pub fn among(self, whole: Self) -> Self {
        Self { trials: whole.trials, y: whole.y, yy: whole.yy, ..self }
    }

    /// Σx ÷ Σy. The interval uses the variance between trials, as only they are independent.
    pub fn mean(self) -> Option<Estimate> {
        let [x, y, xx, xy, yy] = [self.x, self.y, self.xx, self.xy, self.yy].map(|sum| sum as f64);
        let (value, trials) = (x / y, f64::from(self.trials));
        let ci95 = (self.trials > 1).then(|| {
            let scatter = (xx - 2.0 * value * xy + value * value * yy).max(0.0);
            let margin = student(self.trials - 1) * (scatter * trials / (trials - 1.0)).sqrt() / y;
            [(value - margin).max(0.0), value + margin]
        });
        (self.y > 0).then_some(Estimate { value, ci95 })
    }

    /// The mean of a share. Its interval is at least Wilson's, which stays open at 0 and at 1.
    pub fn share(self) -> Option<Estimate> {
        let Estimate { value, ci95 } = self.mean()?;
        let spread = NORMAL * NORMAL / self.y as f64;
        let centre = (value + spread / 2.0) / (1.0 + spread);
        let margin = (spread * (value * (1.0 - value) + spread / 4.0)).sqrt() / (1.0 + spread);
        let ci95 = ci95.map(|[low, high]| {
            [low.min(centre - margin).max(0.0), high.max(centre + margin).min(1.0)]
        });
        Some(Estimate { value, ci95 })
    }

    /// The largest x. It is a fact about the trials that ran, so its interval is itself.
    pub fn largest(self) -> Option<Estimate> {
        (self.trials > 0).then(|| Estimate::exact(self.most as f64))
    }

    /// Σx ÷ Σy as a fact about the trials that ran.
    pub fn counted(self) -> Option<Estimate> {
        self.mean().map(|mean| Estimate::exact(mean.value))
    }
}

impl Estimate {
    /// The same in another unit.
    pub fn scaled(self, factor: f64) -> Self {
        Self { value: self.value * factor, ci95: self.ci95.map(|ends| ends.map(|it| it * factor)) }
    }

    fn exact(value: f64) -> Self {
        Self { value, ci95: Some([value; 2]) }
    }
}

/// The normal distribution's 97.5% point.
const NORMAL: f64 = 1.959_964;

/// The 97.5% point of Student's t: a table, then the first terms of its series in 1/freedom.
fn student(freedom: u32) -> f64 {
    let step = 1.0 / f64::from(freedom);
    let series = NORMAL + step * (2.372_3 + step * (2.822_5 + step * 2.555_8));
    [12.706, 4.303, 3.182, 2.776].get(freedom as usize - 1).copied().unwrap_or(series)
}
