//! Shares and means with 95% intervals. The seed is always the sampling unit.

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

/// A share of things that come in clusters, such as the wars of one game.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClusteredShare {
    pub hits: u64,
    pub total: u64,
    clusters: u64,
    /// Over the clusters, the sums of hits squared, hits times total, and total squared.
    products: [f64; 3],
}

impl ClusteredShare {
    pub fn add_cluster(&mut self, hits: usize, total: usize) {
        self.hits += hits as u64;
        self.total += total as u64;
        self.clusters += u64::from(total > 0);
        let terms = [hits * hits, hits * total, total * total];
        self.products = std::array::from_fn(|it| self.products[it] + terms[it] as f64);
    }

    /// Wilson's interval on the number of independent trials that the clusters are worth. Where
    /// their spread cannot be seen, each counts as one trial.
    pub fn estimate(&self) -> Option<Estimate> {
        if self.total == 0 {
            return None;
        }
        let (total, clusters) = (self.total as f64, self.clusters as f64);
        let share = self.hits as f64 / total;
        let [hits_squared, mixed, total_squared] = self.products;
        let residuals = hits_squared - 2.0 * share * mixed + share * share * total_squared;
        let variance = residuals / (total * total) * clusters / (clusters - 1.0);
        let seen = self.clusters > 1 && variance > 0.0;
        let trials = if seen { (share * (1.0 - share) / variance).min(total) } else { clusters };
        Some(Estimate::of_trials(share, trials))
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
        self.squares += u128::from(value).pow(2);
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
