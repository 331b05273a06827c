//! Sampling an assault with the game's own dice, for when no exact answer is in reach.

use std::num::NonZeroU32;

use serde::Serialize;

use crate::lab::Estimate;
use crate::model::assault::{Assault, Toll};
use crate::world::dice::{Dice, Purpose, Rolls};

/// How often to roll, and from what seed.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub trials: NonZeroU32,
    pub seed: u64,
}

impl Sampling {
    pub(super) fn dice(&self) -> Rolls {
        Dice::new(self.seed).rolls(Purpose::Battle, 0, 0)
    }
}

/// A chance, and how well it is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Chance {
    pub chance: f64,
    /// Wilson's 95% interval, or `None` where the chance is exact.
    pub interval: Option<[f64; 2]>,
}

impl Chance {
    /// Exact if there were no `trials`.
    pub(super) fn new(chance: f64, trials: Option<u32>) -> Self {
        let interval = trials.map(|it| Estimate::of_trials(chance, it.into()).interval);
        Self { chance, interval }
    }
}

/// One assault, fought again and again.
pub struct Sample<'a> {
    assault: Assault<'a>,
    dice: Rolls,
    counts: Toll,
    pub trials: u32,
    rolls: u64,
}

impl<'a> Sample<'a> {
    pub fn new(assault: Assault<'a>, dice: Rolls) -> Self {
        Self { assault, dice, counts: Toll::before(&assault), trials: 0, rolls: 0 }
    }

    /// Fights until there are `trials` in all, or the dice have been rolled `rolls` times.
    pub fn grow(&mut self, trials: u32, rolls: u64) {
        while self.trials < trials && self.rolls < rolls {
            let roll = |faces| {
                self.rolls += 1;
                self.dice.below(faces)
            };
            self.assault.fight(roll, &mut self.counts);
            self.trials += 1;
        }
    }

    pub fn toll(&self) -> Toll {
        self.counts.clone().averaged(self.trials)
    }
}
