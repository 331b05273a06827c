//! A metric's value over many seeds, in memory that does not grow with them.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::metric::{Aggregate, Metric};
use super::statistics::{ClusteredMean, Histogram};

#[derive(Clone, Debug)]
pub struct Sample {
    pub(super) mean: ClusteredMean,
    /// Only for a median.
    pub(super) histogram: Option<Histogram>,
    pub(super) is_share: bool,
}

/// A metric's value, with its 95% interval where there are seeds enough for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// `None` if no game had a row for it.
    pub value: Option<f64>,
    pub interval: Option<[f64; 2]>,
}

impl Sample {
    pub fn of(metric: &Metric) -> Self {
        let histogram = (metric.aggregate == Aggregate::Median).then(Histogram::default);
        Self { mean: ClusteredMean::default(), histogram, is_share: metric.is_share() }
    }

    /// Adds all that the games of one seed gave.
    pub fn add_seed(&mut self, values: &[i64]) {
        self.mean.add_cluster(total(values), values.len());
        if let Some(histogram) = &mut self.histogram {
            histogram.add_cluster(values.to_vec());
        }
    }

    pub fn value(&self) -> Option<f64> {
        self.histogram.as_ref().map_or(self.mean.value(), |it| it.quantile(0.5))
    }

    /// For a number of seeds that was fixed beforehand.
    pub fn reading(&self) -> Reading {
        let interval = || match &self.histogram {
            Some(histogram) => histogram.median_interval(student(self.mean.clusters)?),
            None if self.is_share => Some(self.mean.estimate()?.interval),
            None => {
                let (mean, error) = (self.mean.value()?, self.mean.variance()?.sqrt());
                // Seeds that all agree show no spread, which is not to say that there is none.
                let error = Some(error).filter(|&it| it > 1e-7 * mean.abs())?;
                let spread = student(self.mean.clusters)? * error;
                Some([mean - spread, mean + spread])
            }
        };
        Reading { value: self.value(), interval: interval() }
    }
}

pub(super) fn total(values: &[i64]) -> f64 {
    values.iter().map(|&it| it as f64).sum()
}

/// The standard errors on each side of a 95% interval from this many seeds.
pub(super) fn student(seeds: u64) -> Option<f64> {
    Some(StudentsT::new(0.0, 1.0, seeds as f64 - 1.0).ok()?.inverse_cdf(0.975))
}
