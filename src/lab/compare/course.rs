//! How a comparison's interval closed in, worked out again from its tables.

use super::sequential::{Contrast, Effect, Stopping};
use super::{Comparison, paired};
use crate::lab::Rows;

/// A stage is noted each time that the games have grown by this share.
const GROWTH: f64 = 0.01;

pub struct Course<'a> {
    comparison: &'a Comparison,
    variants: usize,
    contrast: Contrast,
    /// The games so far of the latest seed.
    group: Vec<Rows>,
    stages: Vec<Stage>,
}

/// How the test stood after some games.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub games: u64,
    pub effect: Effect,
}

impl<'a> Course<'a> {
    pub fn new(comparison: &'a Comparison, variants: usize) -> Self {
        let contrast = Contrast::of(&comparison.metric);
        Self { comparison, variants, contrast, group: Vec::new(), stages: Vec::new() }
    }

    /// Takes the games in the order of the tables. A seed that lacks one is left out.
    pub fn add(&mut self, rows: &Rows) {
        self.group.retain(|it| it.game.seed == rows.game.seed);
        self.group.push(rows.clone());
        if self.group.len() != self.variants {
            return;
        }
        let Comparison { subject, metric, .. } = self.comparison;
        let [baseline, candidate] = paired(subject, metric, &self.group).map(|it| it.concat());
        self.contrast.add_seed([&baseline, &candidate]);
        let (noted, games) = (self.stages.last().map_or(0, |it| it.games), self.games());
        if games as f64 >= noted as f64 * (1.0 + GROWTH)
            || self.contrast.seeds() == self.comparison.seeds
        {
            let stopping = Stopping::Anytime { error_rate: self.comparison.error_rate };
            self.stages.push(Stage { games, effect: self.contrast.effect(stopping) });
        }
    }

    fn games(&self) -> u64 {
        self.contrast.seeds() * self.variants as u64
    }

    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }
}
