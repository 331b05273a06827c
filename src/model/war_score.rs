//! Should I go on? Each side of a war counts its own losses.

use serde::{Deserialize, Serialize};

use super::parameters::parameters;
use super::percent_of;

parameters! {
    /// The points that a civ puts on each kind of loss.
    pub struct WarScoreParams {
        /// Points for a city lost.
        city: i32 = 300, 0..=1000000;
        /// Points for each citizen of a city lost.
        citizen: i32 = 25, 0..=1000000;
        /// Multiplies the points for a capital, citizens included.
        capital_percent: i32 = 300, 0..=10000;
        /// Points for a unit lost, as a percentage of its build cost.
        unit_percent: i32 = 100, 0..=10000;
        /// Points for each gold lost to pillage or plunder.
        gold: i32 = 5, 0..=10000;
        /// Points for each turn of war.
        per_turn: i32 = 10, 0..=1000000;
        /// Extra points for each turn on which a side's score was the higher; try 5 or 10.
        higher_side_extra_per_turn: i32 = 0, 0..=1000000;
        /// Points for having the lower offense, only while that holds.
        outgunned: i32 = 500, 0..=1000000;
        /// How far offense must swing past level before the other side is the outgunned one.
        outgunned_margin_percent: i32 = 5, 0..=1000;
        /// Points that it starts a war with if its strategy pursues domination; try -200.
        domination_start: i32 = 0, -1000000..=1000000;
    }
}

parameters! {
    /// What one side has lost since the declaration, before anyone prices it.
    #[derive(Copy, Eq)]
    pub struct Losses {
        /// Cities lost, other than capitals.
        cities: i32 = 0, 0..=10000;
        /// Citizens of those cities.
        citizens: i32 = 0, 0..=1000000;
        /// Capitals lost.
        capitals: i32 = 0, 0..=10000;
        /// Citizens of those capitals.
        capital_citizens: i32 = 0, 0..=1000000;
        /// Build cost of the units lost.
        unit_cost: i64 = 0, 0..=100000000;
        /// Gold lost to pillage and plunder.
        gold: i64 = 0, 0..=100000000;
    }
}

impl Losses {
    pub fn add_city(&mut self, size: i32, capital: bool) {
        if capital {
            self.capitals += 1;
            self.capital_citizens += size;
        } else {
            self.cities += 1;
            self.citizens += size;
        }
    }
}

/// One side's war so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub losses: Losses,
    pub turns: i32,
    /// Turns on which its score was the higher.
    pub turns_higher: i32,
    pub outgunned: bool,
    /// The side's own [`WarScoreParams::domination_start`], if it pursues domination.
    pub start: i32,
}

/// A war score, term by term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub cities: i64,
    pub units: i64,
    pub gold: i64,
    pub time: i64,
    pub outgunned: i64,
    pub start: i64,
}

impl Score {
    pub fn terms(&self) -> [(&'static str, i64); 6] {
        let Self { cities, units, gold, time, outgunned, start } = *self;
        [
            ("cities", cities),
            ("units", units),
            ("gold", gold),
            ("time", time),
            ("outgunned", outgunned),
            ("start", start),
        ]
    }

    // These sums saturate, since a score may come from a file.
    pub fn raw_losses(&self) -> i64 {
        self.cities.saturating_add(self.units).saturating_add(self.gold)
    }

    pub fn without_outgunned(&self) -> i64 {
        self.raw_losses().saturating_add(self.time).saturating_add(self.start)
    }

    pub fn total(&self) -> i64 {
        self.without_outgunned().saturating_add(self.outgunned)
    }
}

impl WarScoreParams {
    pub fn score(&self, ledger: &Ledger) -> Score {
        let times = |count: i32, points: i32| i64::from(count) * i64::from(points);
        let cities = |count, citizens| times(count, self.city) + times(citizens, self.citizen);
        let lost = &ledger.losses;
        Score {
            cities: cities(lost.cities, lost.citizens)
                + percent_of(cities(lost.capitals, lost.capital_citizens), self.capital_percent),
            units: percent_of(lost.unit_cost, self.unit_percent),
            gold: lost.gold * i64::from(self.gold),
            time: times(ledger.turns, self.per_turn)
                + times(ledger.turns_higher, self.higher_side_extra_per_turn),
            outgunned: times(ledger.outgunned.into(), self.outgunned),
            start: ledger.start.into(),
        }
    }

    /// Which of two sides is outgunned, given which one was and their offense now.
    pub fn outgunned_side(&self, before: Option<usize>, offense: [i64; 2]) -> Option<usize> {
        let margin = 100 + self.outgunned_margin_percent;
        match before {
            Some(side) if offense[side] > percent_of(offense[1 - side], margin) => Some(1 - side),
            Some(side) => Some(side),
            None => (0..2).find(|&side| offense[side] < offense[1 - side]),
        }
    }
}
