//! What the next tech costs.

use super::parameters::parameters;
use super::percent_of;

parameters! {
    /// The price of techs. It depends on how many a civ has found, never on which one is next.
    pub struct TechCosts {
        /// Science that each tech found so far adds to the next one's cost.
        base: i32 = 10, 1..=10000;
        /// From this tech on, being ahead of the calendar costs extra and the ramp is complete.
        mature_techs: i32 = 20, 1..=256;
        /// Turns that the calendar allows for each tech.
        turns_per_tech: i32 = 8, 1..=10000;
        /// Most that being ahead of the calendar adds to the base.
        ahead_limit: i32 = 6, 0..=10000;
        /// How much the base rises on the way to the mature techs.
        ramp_percent: i32 = 75, 0..=1000;
        /// Scales every cost.
        percent: i32 = 75, 1..=10000;
    }
}

impl TechCosts {
    /// The science needed on `turn` for a civ's `nth` discovery, counting from 1.
    pub fn cost(&self, nth: i32, turn: i32) -> i64 {
        let ahead = if nth >= self.mature_techs {
            (nth - turn / self.turns_per_tech).clamp(0, self.ahead_limit)
        } else {
            0
        };
        let base = i64::from(self.base + ahead);
        let ramp = percent_of(base, self.ramp_percent) * i64::from(nth.min(self.mature_techs))
            / i64::from(self.mature_techs);
        i64::from(nth) * percent_of(base + ramp, self.percent).max(1)
    }
}
