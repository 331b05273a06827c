//! The difference between two arms on the same seeds, and a test that may look after every seed.
//!
//! The interval is a confidence sequence with Robbins's normal-mixture boundary and an estimated
//! variance: the chance that it ever misses the true difference is at most the error rate. So it
//! holds wherever the test stops, and so does any verdict that is read from it.

use serde::{Deserialize, Serialize};

use crate::lab::Metric;
use crate::lab::sample::{Reading, Sample, student, total};
use crate::lab::statistics::Products;

/// Fewer seeds show too little of the spread.
pub const MIN_SEEDS: u64 = 20;

/// How large a rare value can be is unknown until some have come. So a metric that is not a share
/// must move this often from one seed to the next, or else hold still for [`STILL_SEEDS`].
const MIN_MOVES: u64 = 12;
const STILL_SEEDS: u64 = 1000;

/// The boundary is at its tightest near eight times this many seeds.
const MIXTURE_SEEDS: f64 = 50.0;

/// What a metric gave in the baseline and in the candidate, seed by seed.
#[derive(Clone, Debug)]
pub struct Contrast {
    arms: [Sample; 2],
    /// Of each arm's sum and rows.
    products: Products<4>,
    seeds: u64,
    /// The least and the most that a seed's mean has been.
    extremes: [f64; 2],
    /// The latest seed's mean in each arm, and how often either has moved.
    latest: [Option<f64>; 2],
    moves: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub baseline: Option<f64>,
    pub candidate: Option<f64>,
    pub difference: Option<f64>,
    pub interval: Option<[f64; 2]>,
}

/// How the number of seeds came about, which sets how wide an interval must be.
#[derive(Clone, Copy, Debug)]
pub enum Stopping {
    /// It was fixed beforehand. The interval is at 95%.
    Fixed,
    Anytime {
        error_rate: f64,
    },
}

impl Stopping {
    /// The standard errors on each side, where `intervals` of them share the error rate.
    fn errors(self, seeds: u64, intervals: f64) -> Option<f64> {
        let Self::Anytime { error_rate } = self else { return student(seeds) };
        let (padded, rate) = (seeds as f64 + MIXTURE_SEEDS, error_rate / intervals);
        let squared = padded / seeds as f64 * (padded / (MIXTURE_SEEDS * rate * rate)).ln();
        (seeds >= MIN_SEEDS).then(|| squared.sqrt())
    }
}

impl Contrast {
    pub fn of(metric: &Metric) -> Self {
        let (arms, extremes) = ([Sample::of(metric), Sample::of(metric)], [f64::MAX, f64::MIN]);
        Self {
            arms,
            products: Products::default(),
            seeds: 0,
            extremes,
            latest: [None; 2],
            moves: 0,
        }
    }

    /// Adds what the baseline's games and the candidate's gave on one seed.
    pub fn add_seed(&mut self, values: [&[i64]; 2]) {
        let [baseline, candidate] = values.map(|it| [total(it), it.len() as f64]);
        self.products.add([baseline[0], baseline[1], candidate[0], candidate[1]]);
        self.seeds += 1;
        let mut moved = false;
        for (arm, values) in values.into_iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            self.arms[arm].add_seed(values);
            let (mean, [least, most]) = (total(values) / values.len() as f64, self.extremes);
            self.extremes = [least.min(mean), most.max(mean)];
            moved |= self.latest[arm].replace(mean).is_some_and(|it| it != mean);
        }
        self.moves += u64::from(moved);
    }

    pub fn seeds(&self) -> u64 {
        self.seeds
    }

    /// Each arm by itself, for a number of seeds that was fixed beforehand.
    pub fn readings(&self) -> [Reading; 2] {
        self.arms.each_ref().map(Sample::reading)
    }

    pub fn effect(&self, stopping: Stopping) -> Effect {
        let [baseline, candidate] = self.arms.each_ref().map(Sample::value);
        let difference = baseline.zip(candidate).map(|(baseline, candidate)| candidate - baseline);
        let interval = difference.and_then(|it| self.interval(it, stopping));
        Effect { baseline, candidate, difference, interval }
    }

    /// Of the difference between the means.
    pub(super) fn variance(&self) -> Option<f64> {
        let [baseline, candidate] = [self.arms[0].mean.weights()?, self.arms[1].mean.weights()?];
        let squares =
            self.products.squares([-baseline[0], -baseline[1], candidate[0], candidate[1]]);
        (self.seeds > 1).then(|| squares * self.seeds as f64 / (self.seeds - 1) as f64)
    }

    fn interval(&self, difference: f64, stopping: Stopping) -> Option<[f64; 2]> {
        let seeds = self.arms[0].mean.clusters.min(self.arms[1].mean.clusters);
        if let [Some(baseline), Some(candidate)] = self.arms.each_ref().map(|it| &it.histogram) {
            // A median moves in steps, so each arm's is bounded by itself.
            let errors = stopping.errors(seeds, 2.0)?;
            let [baseline, candidate] =
                [baseline.median_interval(errors)?, candidate.median_interval(errors)?];
            return Some([candidate[0] - baseline[1], candidate[1] - baseline[0]]);
        }
        if !self.arms[0].is_share && self.moves < MIN_MOVES && seeds < STILL_SEEDS {
            return None;
        }
        // A difference may come from a few seeds that have yet to show up, and a run of seeds without
        // one must not pass for certainty. As in Bernstein's bound, the variance is taken at the
        // interval's end, as if the largest differences that there could well be had led there.
        let errors = stopping.errors(seeds, 1.0)?;
        let largest = (self.extremes[1] - self.extremes[0]).max(1.0) / seeds as f64;
        let unseen = errors * errors * largest / 4.0;
        let spread = unseen + (unseen * unseen + errors * errors * self.variance()?).sqrt();
        let limit = if self.arms[0].is_share { 1.0 } else { f64::MAX };
        Some([difference - spread, difference + spread].map(|it| it.clamp(-limit, limit)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    Worse,
    NoDifference,
    Undecided,
}

/// When a [`Contrast`] has shown enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Test {
    pub error_rate: f64,
    /// A difference that is smaller than this does not matter.
    pub margin: Option<f64>,
    pub lower_is_better: bool,
}

impl Default for Test {
    fn default() -> Self {
        Self { error_rate: 0.05, margin: None, lower_is_better: false }
    }
}

/// A test's reading of a contrast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    #[serde(flatten)]
    pub effect: Effect,
    pub margin: f64,
}

impl Judgement {
    /// An interval that has only just left zero says little about the size of the effect, so the
    /// test goes on until it is a third of the way clear, or as narrow as the margin.
    pub fn is_settled(&self) -> bool {
        let Some([low, high]) = self.effect.interval else { return false };
        let (middle, spread) = ((low + high) / 2.0, (high - low) / 2.0);
        self.verdict != Verdict::Undecided && spread <= self.margin.max(middle.abs() * 2.0 / 3.0)
    }
}

impl Test {
    pub fn stopping(&self) -> Stopping {
        Stopping::Anytime { error_rate: self.error_rate }
    }

    pub fn judge(&self, contrast: &Contrast) -> Judgement {
        const LEAST_MARGIN: f64 = 0.02;
        const MARGIN_OF_BASELINE: f64 = 0.05;
        let effect = contrast.effect(self.stopping());
        let scale = effect.baseline.filter(|_| !contrast.arms[0].is_share).unwrap_or(0.0);
        let margin = self.margin.unwrap_or(LEAST_MARGIN.max(MARGIN_OF_BASELINE * scale.abs()));
        let verdict = match effect.interval {
            Some([low, high]) if low > 0.0 || high < 0.0 => {
                if (low > 0.0) == self.lower_is_better {
                    Verdict::Worse
                } else {
                    Verdict::Better
                }
            }
            Some([low, high]) if -margin < low && high < margin => Verdict::NoDifference,
            _ => Verdict::Undecided,
        };
        Judgement { verdict, effect, margin }
    }
}
