//! Seeded choices.

use std::ops::RangeInclusive;

use casus::world::dice::{Dice, Purpose, Rolls};

pub struct Draw(Rolls);

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(seed).rolls(Purpose::Sampling, 0, 0))
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.0.index(odds) == 0
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.0.index(range.end() - range.start() + 1)
    }

    pub fn among<T>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        let mut items = Vec::from_iter(items);
        items.swap_remove(self.0.index(items.len()))
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        self.0.shuffle(&mut items);
        items
    }
}
