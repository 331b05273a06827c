//! What a search aims at, and how near a set of values has come.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Tune;
use crate::lab::compare::WIN_RATE;
use crate::lab::error::{LabError, refusal};
use crate::lab::subject::Subject;
use crate::lab::{Metric, Reading, Sample};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Targets(Vec<Target>),
    Maximize(Metric),
    Minimize(Metric),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Target {
    pub metric: Metric,
    /// `None` for the win rates that should be level with one another.
    pub value: Option<f64>,
}

/// How a target came out on fresh seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hit {
    pub metric: Metric,
    pub target: Option<f64>,
    #[serde(flatten)]
    pub reading: Reading,
    /// As a share of the target, or by itself if that is 0.
    pub miss: Option<f64>,
    pub met: bool,
}

impl Tune {
    /// The goal, and the leaders that must play for it.
    pub(super) fn goal(&self, config: &Json) -> Result<(Goal, Vec<String>), LabError> {
        let metric = |text: &str| Metric::parse(text, &[config]);
        let (mut targets, mut leaders) = (Vec::new(), Vec::new());
        for text in &self.targets {
            let parts =
                text.rsplit_once('=').and_then(|(metric, value)| Some((metric, number(value)?)));
            let (name, value) = parts.ok_or_else(|| {
                let help = "write METRIC=NUMBER, such as 'mean(games.wars)=10'";
                refusal(format!("--target {text}: it has no number to aim at"), help)
            })?;
            let metric = metric(name)?;
            if metric.is_share() && !(0.0..=1.0).contains(&value) {
                let help = "write it as 0.25 or 25%";
                return Err(refusal(format!("--target {text}: a share is from 0 to 1"), help));
            }
            targets.push(Target { metric, value: Some(value) });
        }
        for name in &self.even {
            let leader = Subject::named(name, config).ok();
            let text = leader.as_ref().and_then(Subject::win_rate);
            let metric = metric(&text.unwrap_or(format!("mean(civs.won[leader={name}])")))?;
            targets.push(Target { metric, value: None });
            leaders.extend(leader.map(|it| it.to_string()));
        }
        if leaders.len() == 1 || (1..leaders.len()).any(|it| leaders[..it].contains(&leaders[it])) {
            return Err(refusal(
                "--even takes two or more different leaders",
                "such as Shaka,Gandhi",
            ));
        }
        let goal = match (&targets[..], &self.maximize, &self.minimize) {
            ([_, ..], None, None) => Goal::Targets(targets),
            ([], most, None) => Goal::Maximize(metric(most.as_deref().unwrap_or(WIN_RATE))?),
            ([], None, Some(least)) => Goal::Minimize(metric(least)?),
            _ => {
                let help = "give targets, or --maximize, or --minimize";
                return Err(refusal("a search has one kind of goal", help));
            }
        };
        Ok((goal, leaders))
    }
}

fn number(text: &str) -> Option<f64> {
    let (digits, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |it| (it, 100.0));
    digits.trim().parse::<f64>().ok().filter(|it| it.is_finite()).map(|it| it / scale)
}

impl Goal {
    pub fn metrics(&self) -> Vec<Metric> {
        match self {
            Self::Targets(targets) => targets.iter().map(|it| it.metric.clone()).collect(),
            Self::Maximize(metric) | Self::Minimize(metric) => vec![metric.clone()],
        }
    }

    /// Lower is better.
    pub fn loss(&self, values: &[f64]) -> f64 {
        match self {
            Self::Targets(targets) => {
                let aims = aims(targets, values.iter().copied().map(Some));
                values
                    .iter()
                    .zip(aims.flatten())
                    .map(|(&value, aim)| miss(value, aim).powi(2))
                    .sum()
            }
            Self::Maximize(_) => -values[0],
            Self::Minimize(_) => values[0],
        }
    }

    /// How far luck may have moved the root of the loss.
    pub fn blur(&self, samples: &[Sample]) -> f64 {
        let spread = |it: Hit| {
            let ([low, high], target) = (it.reading.interval?, it.target?);
            Some((miss(high, target) - miss(low, target)) / 2.0)
        };
        self.hits(samples).into_iter().filter_map(spread).fold(0.0, f64::hypot)
    }

    pub fn hits(&self, samples: &[Sample]) -> Vec<Hit> {
        let Self::Targets(targets) = self else { return Vec::new() };
        let hit = |((Target { metric, .. }, sample), target): ((&Target, &Sample), Option<f64>)| {
            let reading = sample.reading();
            let miss = reading.value.zip(target).map(|(value, target)| miss(value, target));
            let met = miss.is_some_and(|it| it.abs() <= Tune::TOLERANCE);
            Hit { metric: metric.clone(), target, reading, miss, met }
        };
        targets
            .iter()
            .zip(samples)
            .zip(aims(targets, samples.iter().map(Sample::value)))
            .map(hit)
            .collect()
    }
}

/// Each target's value. The win rates that should be level aim at their own mean.
fn aims(
    targets: &[Target],
    values: impl Iterator<Item = Option<f64>>,
) -> impl Iterator<Item = Option<f64>> {
    let rates: Vec<_> = targets
        .iter()
        .zip(values)
        .filter(|it| it.0.value.is_none())
        .filter_map(|it| it.1)
        .collect();
    let level = (!rates.is_empty()).then(|| rates.iter().sum::<f64>() / rates.len() as f64);
    targets.iter().map(move |it| it.value.or(level))
}

fn miss(value: f64, target: f64) -> f64 {
    (value - target) / if target == 0.0 { 1.0 } else { target.abs() }
}
