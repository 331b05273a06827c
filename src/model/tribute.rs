//! How much does peace cost, and what is it paid in?

use std::collections::BTreeMap;

use serde::Serialize;

use super::parameters::parameters;
use super::strength::in_points;

parameters! {
    /// How a civ prices a tribute, whether it pays or receives. Gold is worth 1.
    pub struct TributeParams {
        /// Points that every tribute starts from.
        base: i32 = 200, 0..=1000000;
        /// Points for each of the receiver's units in the payer's lands.
        per_invader: i32 = 50, 0..=1000000;
        /// Worth of a luxury for the treaty's term.
        luxury: i32 = 240, 1..=1000000;
        /// Worth of a city before its citizens.
        city: i32 = 1000, 1..=1000000;
        /// Worth of each citizen of a city.
        citizen: i32 = 100, 0..=1000000;
        /// Share of the points that a receiver settles for.
        accept_percent: i32 = 75, 0..=100;
    }
}

/// The facts that set a tribute's size.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Claim {
    /// The payer's score minus the receiver's, both without the outgunned term.
    pub lead: i64,
    /// In hundredths, as is the payer's defense.
    #[serde(serialize_with = "in_points")]
    pub receiver_offense: i64,
    #[serde(serialize_with = "in_points")]
    pub payer_defense: i64,
    /// The receiver's units in the payer's lands.
    pub invaders: i32,
}

/// What a payer could hand over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assets {
    pub gold: i64,
    pub luxuries: i32,
    /// The sizes of its cities other than the capital, those it would part with sooner first.
    pub city_sizes: Vec<i32>,
    /// What each tech that it could teach is worth to the receiver.
    pub tech_values: Vec<i64>,
}

/// What a payer puts up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Package {
    pub gold: i64,
    pub luxuries: i32,
    /// Places in [`Assets::city_sizes`].
    pub cities: Vec<usize>,
    /// A place in [`Assets::tech_values`].
    pub tech: Option<usize>,
}

impl TributeParams {
    pub fn points(&self, claim: &Claim) -> i64 {
        const ONE_POINT: i64 = 100;
        let fixed = i64::from(self.base) + i64::from(self.per_invader) * i64::from(claim.invaders);
        if claim.lead < 0 {
            return (fixed + claim.lead).max(0);
        }
        let scaled = i128::from(claim.lead) * i128::from(claim.receiver_offense)
            / i128::from(claim.payer_defense.max(ONE_POINT));
        fixed.saturating_add(i64::try_from(scaled).unwrap_or(i64::MAX))
    }

    pub fn city_value(&self, size: i32) -> i64 {
        i64::from(self.city) + i64::from(self.citizen) * i64::from(size)
    }

    pub fn value(&self, package: &Package, assets: &Assets) -> i64 {
        let cities = package.cities.iter().map(|&it| self.city_value(assets.city_sizes[it]));
        package.gold
            + i64::from(package.luxuries) * i64::from(self.luxury)
            + cities.sum::<i64>()
            + package.tech.map_or(0, |it| assets.tech_values[it])
    }

    /// The least value that a receiver accepts for a tribute of `points`.
    pub fn least(&self, points: i64) -> i64 {
        let least = (i128::from(points) * i128::from(self.accept_percent) + 99) / 100;
        i64::try_from(least).unwrap_or(i64::MAX)
    }

    /// The most valuable package of gold, luxuries and cities within `points`. Of equals it takes
    /// the one with the least in cities, and then the least in luxuries.
    pub fn best_package(&self, points: i64, assets: &Assets) -> Package {
        let last_city_of_sum = self.city_sums(points, &assets.city_sizes);
        let (mut best, mut best_value, mut in_cities) = (Package::default(), 0, 0);
        for cities in std::iter::once(0).chain(last_city_of_sum.keys().copied()) {
            for luxuries in 0..=assets.luxuries {
                let goods = cities + i64::from(luxuries) * i64::from(self.luxury);
                let gold = assets.gold.min(points - goods);
                if gold >= 0 && goods + gold > best_value {
                    (best.gold, best.luxuries) = (gold, luxuries);
                    (best_value, in_cities) = (goods + gold, cities);
                }
            }
        }
        while let Some(&city) = last_city_of_sum.get(&in_cities) {
            best.cities.push(city);
            in_cities -= self.city_value(assets.city_sizes[city]);
        }
        best.cities.reverse();
        best
    }

    /// Every value within `points` that some cities add up to, with the city that first made it.
    fn city_sums(&self, points: i64, sizes: &[i32]) -> BTreeMap<i64, usize> {
        let mut sums = BTreeMap::new();
        for (city, &size) in sizes.iter().enumerate() {
            let reached: Vec<i64> = std::iter::once(0)
                .chain(sums.keys().copied())
                .map(|sum| sum + self.city_value(size))
                .take_while(|&sum| sum <= points)
                .collect();
            for sum in reached {
                sums.entry(sum).or_insert(city);
            }
        }
        sums
    }
}
