//! Shares, means and quantiles with their intervals. The seed is always the sampling unit.

use std::collections::BTreeMap;

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub share: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    /// A share of independent trials, with Wilson's interval.
    pub fn of_trials(share: f64, trials: f64) -> Self {
        let prior = Z * Z / trials;
        let centre = (share + prior / 2.0) / (1.0 + prior);
        let spread = Z * ((share * (1.0 - share) + prior / 4.0) / trials).sqrt() / (1.0 + prior);
        Self {
            share,
            interval: [(centre - spread).clamp(0.0, share), (centre + spread).clamp(share, 1.0)],
        }
    }
}

/// The sums of products of some figures that each seed gives.
#[derive(Clone, Copy, Debug)]
pub struct Products<const N: usize>([[f64; N]; N]);

impl<const N: usize> Default for Products<N> {
    fn default() -> Self {
        Self([[0.0; N]; N])
    }
}

impl<const N: usize> Products<N> {
    pub fn add(&mut self, figures: [f64; N]) {
        for (row, a) in self.0.iter_mut().zip(figures) {
            row.iter_mut().zip(figures).for_each(|(sum, b)| *sum += a * b);
        }
    }

    /// Over the seeds, the sum of the squares of a weighted sum of the figures.
    pub fn squares(&self, weights: [f64; N]) -> f64 {
        let weighed = |row: [f64; N]| row.iter().zip(weights).map(|(it, by)| it * by).sum::<f64>();
        weighed(self.0.map(weighed)).max(0.0)
    }
}

/// A mean over rows that come in clusters, such as the wars of one game.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClusteredMean {
    pub sum: f64,
    pub rows: u64,
    /// Those with any rows.
    pub clusters: u64,
    products: Products<2>,
}

impl ClusteredMean {
    pub fn add_cluster(&mut self, sum: f64, rows: usize) {
        self.sum += sum;
        self.rows += rows as u64;
        self.clusters += u64::from(rows > 0);
        self.products.add([sum, rows as f64]);
    }

    pub fn add_hits(&mut self, hits: usize, rows: usize) {
        self.add_cluster(hits as f64, rows);
    }

    pub fn value(&self) -> Option<f64> {
        (self.rows > 0).then(|| self.sum / self.rows as f64)
    }

    /// How far a cluster's sum and its rows each move the mean.
    pub fn weights(&self) -> Option<[f64; 2]> {
        Some([1.0, -self.value()?].map(|it| it / self.rows as f64))
    }

    /// Of the mean, where there are two clusters to show it.
    pub fn variance(&self) -> Option<f64> {
        let (squares, clusters) = (self.products.squares(self.weights()?), self.clusters as f64);
        (self.clusters > 1).then(|| squares * clusters / (clusters - 1.0))
    }

    /// The mean as a share, with Wilson's interval on the number of independent trials that the
    /// clusters are worth. Where their spread cannot be seen, each counts as one trial.
    pub fn estimate(&self) -> Option<Estimate> {
        let share = self.value()?;
        let seen = self.variance().filter(|&it| it > 0.0 && share * (1.0 - share) > 0.0);
        let trials = seen.map(|variance| (share * (1.0 - share) / variance).min(self.rows as f64));
        Some(Estimate::of_trials(share, trials.unwrap_or(self.clusters as f64)))
    }
}

/// How often each value came, among rows that come in clusters.
#[derive(Clone, Debug, Default)]
pub struct Histogram {
    /// What each value adds to three sums over the clusters: of the rows up to it, of their
    /// square, and of their product with all the cluster's rows.
    values: BTreeMap<i64, [u64; 3]>,
    rows: u64,
    squared_rows: u64,
    clusters: u64,
}

impl Histogram {
    pub fn add_cluster(&mut self, mut values: Vec<i64>) {
        values.sort_unstable();
        let rows = values.len() as u64;
        for (before, value) in (0..).zip(values) {
            let [count, squares, mixed] = self.values.entry(value).or_default();
            (*count, *squares, *mixed) = (*count + 1, *squares + 2 * before + 1, *mixed + rows);
        }
        self.rows += rows;
        self.squared_rows += rows * rows;
        self.clusters += u64::from(rows > 0);
    }

    /// Each value, with the three sums up to it.
    fn running(&self) -> impl Iterator<Item = (f64, [f64; 3])> {
        self.values.iter().scan([0.0; 3], |sums, (&value, adds)| {
            *sums = std::array::from_fn(|it| sums[it] + adds[it] as f64);
            Some((value as f64, *sums))
        })
    }

    /// Between the two nearest rows, as most statistics packages take it.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let nth = |place: f64| Some(self.running().find(|(_, sums)| sums[0] > place)?.0);
        let place = share * self.rows.checked_sub(1)? as f64;
        let (low, high) = (nth(place.floor())?, nth(place.ceil())?);
        Some(low + place.fract() * (high - low))
    }

    /// The values up to which half the rows may lie, within `errors` standard errors. It needs no
    /// density, so it holds where many rows share a value. One cluster is added to the spread.
    pub fn median_interval(&self, errors: f64) -> Option<[f64; 2]> {
        let rows = self.rows as f64;
        let unseen = (rows / self.clusters as f64).powi(2);
        let first_past_half = |errors: f64| {
            let past = self.running().find(|&(_, [count, squares, mixed])| {
                let share = count / rows;
                let spread =
                    squares - 2.0 * share * mixed + share * share * self.squared_rows as f64;
                count + errors * (spread + unseen).sqrt() >= rows / 2.0
            });
            Some(past?.0)
        };
        Some([first_past_half(errors)?, first_past_half(-errors)?])
    }
}

/// The mean of a count over the games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    games: u64,
    sum: u128,
    squares: u128,
}

impl Mean {
    pub fn add(&mut self, value: u64) {
        self.games += 1;
        self.sum += u128::from(value);
        self.squares = self.squares.saturating_add(u128::from(value).pow(2));
    }

    pub fn value(&self) -> f64 {
        self.sum as f64 / self.games.max(1) as f64
    }

    /// The normal interval, which takes enough games to be trusted.
    pub fn interval(&self) -> Option<[f64; 2]> {
        const ENOUGH_GAMES: u64 = 30;
        let (games, mean) = (self.games as f64, self.value());
        let variance = (self.squares as f64 - games * mean * mean).max(0.0) / (games - 1.0);
        let spread = Z * (variance / games).sqrt();
        (self.games >= ENOUGH_GAMES).then_some([(mean - spread).max(0.0), mean + spread])
    }
}
