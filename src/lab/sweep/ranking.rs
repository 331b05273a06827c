//! Which parameters matter to a metric.
//!
//! The sets' values are fitted as a sum of one curve for each parameter. A parameter's share is
//! its curve's variance, less what the luck of the seeds would give it.

use nalgebra::DVector;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::sets::Sets;
use crate::lab::Metric;

type Vector = DVector<f64>;

/// A parameter with up to this many values is fitted at each. One with more is fitted by a parabola.
const FEW_VALUES: usize = 5;
/// Names past this many are fitted as one.
const MAX_NAMES: usize = 64;
const ERROR_RATE: f64 = 0.05;

/// A metric's value for one set, and then with each block of its seeds left out in turn.
pub type Replicates = Vec<f64>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Influence {
    pub metric: Metric,
    pub key: String,
    /// Of the metric's variance between the sets. `None` if the sets cannot tell it from the others.
    pub share: Option<f64>,
    /// From the lowest point of its curve to the highest.
    pub swing: Option<f64>,
    /// What the metric does as a number rises.
    pub trend: Option<Trend>,
    /// Luck would show as much in under one sweep of twenty.
    pub clear: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    Rises,
    Falls,
    Bends,
}

/// One parameter's part in the fit.
struct Curve {
    terms: Vec<Vector>,
    /// Each set's place in the order of its values, if they are all numbers.
    ranks: Option<Vector>,
}

impl Curve {
    fn of(values: &[Option<&str>], may_bend: bool) -> Self {
        let number = |it: &Option<&str>| it.and_then(|it| it.parse::<i64>().ok());
        let mut levels = values.to_vec();
        levels.sort_unstable_by_key(|it| (number(it), *it));
        levels.dedup();
        let level = |it: &Option<&str>| {
            levels.partition_point(|other| (number(other), other) < (number(it), it))
        };
        let ranks = Vector::from_iterator(values.len(), values.iter().map(|it| level(it) as f64));
        let is_numeric = levels.iter().flatten().all(|it| it.parse::<i64>().is_ok());
        let is_at = |level: usize| ranks.map(|it| f64::from(it == level as f64));
        let terms = if is_numeric && levels.len() > FEW_VALUES {
            let bend = may_bend.then(|| ranks.map(|it| it * it));
            let left_out = levels[0].is_none().then(|| is_at(0));
            [ranks.clone()].into_iter().chain(bend).chain(left_out).collect()
        } else {
            (1..levels.len().min(MAX_NAMES)).map(is_at).collect()
        };
        Self { terms, ranks: (is_numeric && levels[0].is_some()).then_some(ranks) }
    }
}

/// Adds to an orthonormal basis whatever is new in each term.
fn extend<'a>(basis: &mut Vec<Vector>, terms: impl IntoIterator<Item = &'a Vector>) {
    for term in terms {
        let rest = basis.iter().fold(term.clone(), |rest, it| &rest - it * it.dot(&rest));
        basis.extend(rest.try_normalize(1e-6 * term.norm()));
    }
}

fn centred(values: &Vector) -> Vector {
    values.add_scalar(-values.mean())
}

fn project(basis: &[Vector], values: &Vector) -> Vector {
    basis.iter().fold(values * 0.0, |sum, it| sum + it * it.dot(values))
}

/// The squared length of a linear function of the values, and how much of it the luck of the seeds
/// would give, by the jackknife.
fn with_noise(replicates: &[Vector], function: impl Fn(&Vector) -> Vector) -> [f64; 2] {
    let (all, partial): (_, Vec<_>) =
        (function(&replicates[0]), replicates[1..].iter().map(function).collect());
    let blocks = partial.len() as f64;
    let centre = partial.iter().fold(&all * 0.0, |sum, it| sum + it / blocks);
    let spread: f64 = partial.iter().map(|it| (it - &centre).norm_squared()).sum();
    [all.norm_squared(), spread * (blocks - 1.0).max(0.0) / blocks.max(1.0)]
}

/// The parameters in order of their share. `values` has an entry for each set that has one.
pub fn rank(metric: &Metric, sets: &Sets, values: &[Option<Replicates>]) -> Vec<Influence> {
    let known: Vec<_> =
        sets.sets.iter().zip(values).filter_map(|(set, it)| Some((set, it.as_ref()?))).collect();
    let Some(&(_, first)) = known.get(1) else { return Vec::new() };
    let count = known.len();
    // Measured from one of them, sets that all agree leave no rounding error to be explained.
    let replicate = |place: usize| {
        Vector::from_iterator(count, known.iter().map(|(_, it)| it[place] - first[place]))
    };
    let replicates: Vec<Vector> = (0..first.len()).map(replicate).collect();
    let curve = |key: usize| {
        let values: Vec<_> = known.iter().map(|(set, _)| set.values[key].as_deref()).collect();
        Curve::of(&values, count > 3 * sets.keys.len())
    };
    let curves: Vec<Curve> = (0..sets.keys.len()).map(curve).collect();
    let [total, total_noise] = with_noise(&replicates, centred);
    let influence = |(place, (key, curve)): (usize, (&String, &Curve))| {
        let others =
            curves.iter().enumerate().filter(|it| it.0 != place).flat_map(|it| &it.1.terms);
        let mut basis = Vec::new();
        extend(&mut basis, [&Vector::repeat(count, 1.0)].into_iter().chain(others));
        let shared = basis.len();
        extend(&mut basis, &curve.terms);
        let own = &basis[shared..];
        let [explained, noise] = with_noise(&replicates, |it| project(own, it));
        let (freedom, spare) = (own.len() as f64, (count - basis.len()) as f64);
        // What the fit misses lands on each curve a little too, unless the sets are a grid.
        let misfit =
            (&replicates[0] - project(&basis, &replicates[0])).norm_squared() / spare.max(1.0);
        let is_beyond = |noise: f64, noise_freedom: f64| {
            let ratio = FisherSnedecor::new(freedom, noise_freedom).ok();
            ratio.map(|it| {
                explained > 1e-12 * total && (noise == 0.0 || it.sf(explained / noise) < ERROR_RATE)
            })
        };
        let blocks = replicates.len() as f64 - 1.0;
        let clear = total > 0.0
            && is_beyond(noise, freedom * (blocks - 1.0)).unwrap_or(false)
            && (is_balanced(curve, own) || is_beyond(misfit * freedom, spare).unwrap_or(true));
        let fitted = fitted_curve(curve, own, &replicates[0]);
        let [size, luck] = with_noise(&replicates, |it| centred(&fitted_curve(curve, own, it)));
        let signal = (size - luck).max(0.0);
        let is_told_apart = !own.is_empty();
        Influence {
            metric: metric.clone(),
            key: key.clone(),
            share: is_told_apart.then(|| {
                if signal > 0.0 { signal / (total - total_noise).max(signal) } else { 0.0 }
            }),
            swing: is_told_apart.then(|| fitted.max() - fitted.min()),
            trend: curve.ranks.as_ref().filter(|_| clear).map(|it| trend(it, &fitted)),
            clear,
        }
    };
    let mut ranking: Vec<_> = sets.keys.iter().zip(&curves).enumerate().map(influence).collect();
    // Each share is estimated alone, so luck can make them add up to more than the whole.
    let whole = ranking.iter().filter_map(|it| it.share).sum::<f64>().max(1.0);
    ranking.iter_mut().filter_map(|it| it.share.as_mut()).for_each(|it| *it /= whole);
    let order = |it: &Influence| (it.clear, it.share.unwrap_or(-1.0));
    ranking.sort_by(|a, b| order(b).partial_cmp(&order(a)).expect("a share is a number"));
    ranking
}

/// The directions in which a curve can vary by itself.
fn span(curve: &Curve, count: usize) -> Vec<Vector> {
    let mut basis = Vec::new();
    extend(&mut basis, [&Vector::repeat(count, 1.0)].into_iter().chain(&curve.terms));
    basis.split_off(1)
}

/// Whether the other parameters take nothing from a curve, as in a grid.
fn is_balanced(curve: &Curve, own: &[Vector]) -> bool {
    let count = own.first().map_or(0, Vector::len);
    span(curve, count).iter().all(|it| (project(own, it) - it).norm() < 1e-6)
}

/// The curve's value at each set. `own` is the part of its span that the others do not share.
fn fitted_curve(curve: &Curve, own: &[Vector], values: &Vector) -> Vector {
    // Back-substitution: each direction came from the first term that is not square to it.
    let (mut fitted, mut rest) = (values * 0.0, values.clone());
    for direction in own.iter().rev() {
        let Some(term) = curve.terms.iter().find(|it| it.dot(direction).abs() > 1e-7 * it.norm())
        else {
            continue;
        };
        let step = term * (direction.dot(&rest) / direction.dot(term));
        rest -= &step;
        fitted += step;
    }
    fitted
}

fn trend(ranks: &Vector, fitted: &Vector) -> Trend {
    const STRAIGHT: f64 = 0.7;
    let [ranks, fitted] = [ranks, fitted].map(|it| centred(it).normalize());
    match ranks.dot(&fitted) {
        STRAIGHT.. => Trend::Rises,
        likeness if likeness <= -STRAIGHT => Trend::Falls,
        _ => Trend::Bends,
    }
}
