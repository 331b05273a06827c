//! The last steps onto a set of targets.
//!
//! A generation shares its few seeds, which shows well how the metrics change from point to point,
//! and badly how high they stand. So the slopes are taken from the search, and the height from
//! many more seeds at its best point.

use nalgebra::{DMatrix, DVector};

/// A step goes at most this many standard deviations of the points that gave the slopes.
const REACH: f64 = 3.0;
const LEAST_SPREAD: f64 = 0.05;
/// A step of one standard deviation must gain as much as a miss of 1% loses.
const STEP_COST: f64 = 1e-4;

/// A point of the unit cube, and each metric's value there.
#[derive(Clone, Debug)]
pub struct Observed {
    pub point: DVector<f64>,
    pub values: DVector<f64>,
    pub seeds: f64,
}

impl Observed {
    /// `None` if there are none.
    pub fn mean<'a>(all: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        all.into_iter().cloned().reduce(|sum, it| {
            let seeds = sum.seeds + it.seeds;
            let share = it.seeds / seeds;
            Self {
                point: sum.point.lerp(&it.point, share),
                values: sum.values.lerp(&it.values, share),
                seeds,
            }
        })
    }
}

pub struct Slopes {
    /// A row for each metric and a column for each key.
    matrix: DMatrix<f64>,
    spreads: DVector<f64>,
}

impl Slopes {
    /// Least squares within each generation, which cancels the luck of its seeds.
    pub fn fit(generations: &[Vec<Observed>]) -> Option<Self> {
        let first = generations.iter().flatten().next()?;
        let (keys, metrics) = (first.point.len(), first.values.len());
        let (mut squares, mut products) =
            (DMatrix::zeros(keys, keys), DMatrix::zeros(keys, metrics));
        let mut seeds = 0.0;
        for (generation, mean) in
            generations.iter().filter_map(|it| Some((it, Observed::mean(it)?)))
        {
            for it in generation {
                let step = &it.point - &mean.point;
                squares += &step * step.transpose() * it.seeds;
                products += &step * (&it.values - &mean.values).transpose() * it.seeds;
            }
            seeds += mean.seeds;
        }
        let spreads = squares.diagonal().map(|it: f64| (it / seeds).sqrt().max(LEAST_SPREAD));
        // A key that never moved gets no slope.
        let ridge = DMatrix::from_diagonal(&squares.diagonal().map(|it| 0.01 * it + 1e-9));
        Some(Self { matrix: (squares + ridge).cholesky()?.solve(&products).transpose(), spreads })
    }

    /// The metrics at `point`, if they are planes through `known`.
    pub fn predict(&self, known: &Observed, point: &DVector<f64>) -> DVector<f64> {
        &known.values + &self.matrix * (point - &known.point)
    }

    /// The point near `from` with the least predicted loss.
    /// `snap` gives the nearest place that a key can take.
    pub fn step(
        &self,
        from: &DVector<f64>,
        known: &Observed,
        snap: impl Fn(usize, f64) -> f64,
        loss: impl Fn(&[f64]) -> f64,
    ) -> DVector<f64> {
        const PASSES: usize = 30;
        const PLACES: i32 = 50;
        let cost = |point: &DVector<f64>| {
            loss(self.predict(known, point).as_slice())
                + STEP_COST * (point - from).component_div(&self.spreads).norm_squared()
        };
        let mut best = from.clone();
        for key in (0..PASSES).flat_map(|_| 0..from.len()) {
            for place in -PLACES..=PLACES {
                let mut point = best.clone();
                let step = REACH * self.spreads[key] * f64::from(place) / f64::from(PLACES);
                point[key] = snap(key, (from[key] + step).clamp(0.0, 1.0));
                if cost(&point) < cost(&best) {
                    best = point;
                }
            }
        }
        best
    }
}
