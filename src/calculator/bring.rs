//! How many attackers to bring, in the proportions and the order of the force that was given.

use std::collections::BTreeMap;

use serde::Serialize;

use super::MAX_ATTACKERS;
use super::group::{Group, fighters};
use super::sample::{Chance, Sample, Sampling};
use super::siege::Goal;
use crate::lab::Estimate;
use crate::model::assault::{Assault, Effort};

const TARGETS: [f64; 3] = [0.5, 0.9, 0.99];
/// What all the exact forecasts of one search may take together.
const EFFORT: usize = 200_000_000;
/// Enough to dismiss a hopeless force.
const FIRST_TRIALS: u32 = 25;
/// About the fewest whose interval can lie above the highest target.
const ENOUGH_TRIALS: u32 = 400;
/// The dice that the sample of one force may roll, for each trial that was asked for.
const ROLLS_PER_TRIAL: u64 = 600;

/// The smallest force that reaches a target.
#[derive(Clone, Debug, Serialize)]
pub struct Bring {
    pub target: f64,
    /// `None` if [`MAX_ATTACKERS`] are not enough. The rest then describes that many.
    pub attackers: Option<usize>,
    /// How many of each group.
    pub counts: Vec<usize>,
    #[serde(flatten)]
    pub chance: Chance,
}

pub struct Search<'a> {
    assault: Assault<'a>,
    groups: &'a [Group],
    goal: Goal,
    sampling: Sampling,
    effort: Effort,
    by_size: BTreeMap<usize, Chance>,
}

impl<'a> Search<'a> {
    /// `chance` is that of `assault` itself, so that the two answers agree.
    pub fn new(
        assault: Assault<'a>,
        groups: &'a [Group],
        goal: Goal,
        chance: Chance,
        sampling: Sampling,
    ) -> Self {
        let by_size = BTreeMap::from([(assault.attackers.len(), chance)]);
        // Where this mix was too much to work out exactly, those that matter are too.
        let out_of_reach = chance.interval.is_some() && groups.len() > 1;
        let effort = Effort(if out_of_reach { 0 } else { EFFORT });
        Self { assault, groups, goal, sampling, effort, by_size }
    }

    pub fn run(mut self) -> Vec<Bring> {
        // A force needs one of each group, and an attacker for each defender.
        let mut least = self.groups.len().max(self.assault.garrison.len());
        let bring = |target| {
            let size = self.fewest(least, target);
            least = size.unwrap_or(MAX_ATTACKERS);
            Bring { target, attackers: size, counts: self.mix(least), chance: self.chance(least) }
        };
        TARGETS.map(bring).into()
    }

    /// Grows the force until it is enough, then bisects.
    fn fewest(&mut self, mut low: usize, target: f64) -> Option<usize> {
        let mut high = low;
        while self.chance(high).chance < target {
            if high == MAX_ATTACKERS {
                return None;
            }
            (low, high) = (high + 1, (high + high.div_ceil(3)).min(MAX_ATTACKERS));
        }
        while low < high {
            let middle = low.midpoint(high);
            if self.chance(middle).chance < target {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Some(high)
    }

    /// Shares `size` among the groups by Sainte-Laguë's method, under which none ever shrinks.
    fn mix(&self, size: usize) -> Vec<usize> {
        let mut counts = vec![1; self.groups.len()];
        for _ in counts.len()..size {
            let surplus = |it: usize| (2 * counts[it] + 1) as f64 / self.groups[it].count as f64;
            let shortest = (0..counts.len()).min_by(|&a, &b| surplus(a).total_cmp(&surplus(b)));
            counts[shortest.expect("a siege has attackers")] += 1;
        }
        counts
    }

    fn chance(&mut self, size: usize) -> Chance {
        if let Some(&known) = self.by_size.get(&size) {
            return known;
        }
        let attackers = fighters(self.groups, self.mix(size));
        let assault = Assault { attackers: &attackers, ..self.assault };
        let chance = match assault.exact_fall(&mut self.effort) {
            Some(fall) => Chance::new(self.goal.chance(&fall), None),
            None => self.sample(assault),
        };
        self.by_size.insert(size, chance);
        chance
    }

    /// Samples only until it is clear which targets the force reaches.
    fn sample(&self, assault: Assault) -> Chance {
        let most = self.sampling.trials.get();
        let rolls = ROLLS_PER_TRIAL * u64::from(most);
        let mut sample = Sample::new(assault, self.sampling.dice());
        let mut trials = FIRST_TRIALS.min(most);
        loop {
            // Long assaults may take more than their share of dice to reach enough trials.
            sample.grow(trials, if trials <= ENOUGH_TRIALS { 10 * rolls } else { rolls });
            let chance = self.goal.chance(&sample.toll().fall);
            let Estimate { interval, .. } = Estimate::of_trials(chance, sample.trials.into());
            let [low, high] = interval;
            let is_clear = !TARGETS.iter().any(|it| (low..=high).contains(it));
            if trials == most || high < TARGETS[0] || (is_clear && trials >= ENOUGH_TRIALS) {
                return Chance { chance, interval: Some(interval) };
            }
            trials = trials.saturating_mul(2).min(most);
        }
    }
}
