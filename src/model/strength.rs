//! Who is winning? Offense against defense decides who pays for peace.
//!
//! Strengths, offense and defense are all in hundredths of a point.

use serde::{Serialize, Serializer};

use super::parameters::parameters;
use super::percent_of;

parameters! {
    /// How strong a unit or a city counts as, and what earns a defense bonus.
    pub struct MightRules {
        /// Scales a unit's strength: (attack + defense) x firepower x hit points / 10.
        unit_percent: i32 = 200, 0..=10000;
        /// A city's strength before its citizens.
        city_base: i32 = 10, 0..=10000;
        /// A city's strength for each citizen.
        city_per_citizen: i32 = 2, 0..=10000;
        /// Multiplies the strength of a city with walls.
        city_walls_percent: i32 = 150, 0..=1000;
        /// Hit points of a city at rest.
        city_hit_points: i32 = 200, 1..=200;
        /// Hit points that a city loses to each attack on it.
        city_damage_per_attack: i32 = 20, 0..=200;
        /// Hit points that a city recovers on a turn with no attack.
        city_recovery: i32 = 10, 0..=200;
        /// Tiles between the two sides' nearest cities that count as far.
        far_distance: i32 = 10, 0..=1000;
        /// Share of a civ's land that must be rough for the bonus.
        rough_land_percent: i32 = 35, 0..=100;
    }
}

impl MightRules {
    pub fn unit_strength(&self, attack: i32, defense: i32, firepower: i32, hit_points: i32) -> i64 {
        let raw = i64::from((attack + defense) * firepower) * i64::from(hit_points);
        raw * i64::from(self.unit_percent) / 10
    }

    pub fn city_strength(&self, size: i32, walls: bool, era_percent: i32) -> i64 {
        let open =
            i64::from(self.city_base + self.city_per_citizen * size) * i64::from(era_percent);
        percent_of(open, if walls { self.city_walls_percent } else { 100 })
    }
}

parameters! {
    /// How a civ adds up offense and defense, its own and its enemy's.
    pub struct StrengthParams {
        /// Weight of total unit strength.
        unit_strength_percent: i32 = 200, 0..=10000;
        /// Points for each unit.
        per_unit: i32 = 15, 0..=10000;
        /// Offense points for a siege unit or a highly promoted one, in place of those.
        per_elite_unit: i32 = 20, 0..=10000;
        /// Defense bonus for being far from the enemy.
        far_percent: i32 = 10, 0..=1000;
        /// Defense bonus for rough terrain.
        rough_percent: i32 = 10, 0..=1000;
    }
}

/// Writes hundredths out as points for people, and as they are for a hash.
pub(super) fn in_points<S: Serializer>(hundredths: &i64, out: S) -> Result<S::Ok, S::Error> {
    match out.is_human_readable() {
        true => out.serialize_f64(*hundredths as f64 / 100.0),
        false => out.serialize_i64(*hundredths),
    }
}

/// One side's forces, before anyone weighs them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Forces {
    pub units: i32,
    /// Of those, the siege units and the highly promoted.
    pub elite_units: i32,
    #[serde(serialize_with = "in_points")]
    pub unit_strength: i64,
    /// The cities' strengths, each scaled by its hit points.
    #[serde(serialize_with = "in_points")]
    pub city_strength: i64,
    pub far: bool,
    pub rough: bool,
    /// The sum of the offense bonuses from wonders and traits.
    pub offense_bonus_percent: i32,
    /// The sum of the defense bonuses from wonders and traits.
    pub defense_bonus_percent: i32,
}

impl Forces {
    pub fn add_unit(&mut self, strength: i64, elite: bool) {
        self.units += 1;
        self.elite_units += i32::from(elite);
        self.unit_strength += strength;
    }

    pub fn add_city(&mut self, strength: i64, hit_points: i32) {
        self.city_strength += percent_of(strength, hit_points);
    }
}

/// Who a side thinks should pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    Demand,
    Even,
    Offer,
}

/// A side's terms, with the offense and defense that decided them: its own first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Balance {
    pub terms: Terms,
    pub offense: [i64; 2],
    pub defense: [i64; 2],
}

impl StrengthParams {
    fn army(&self, forces: &Forces, per_elite_unit: i32) -> i64 {
        let plain = i64::from(forces.units - forces.elite_units) * i64::from(self.per_unit);
        let elite = i64::from(forces.elite_units) * i64::from(per_elite_unit);
        percent_of(forces.unit_strength, self.unit_strength_percent) + 100 * (plain + elite)
    }

    fn offense_with(&self, forces: &Forces, per_elite_unit: i32) -> i64 {
        percent_of(self.army(forces, per_elite_unit), 100 + forces.offense_bonus_percent)
    }

    pub fn offense(&self, forces: &Forces) -> i64 {
        self.offense_with(forces, self.per_elite_unit)
    }

    pub fn defense(&self, forces: &Forces) -> i64 {
        let bonus = forces.defense_bonus_percent
            + i32::from(forces.far) * self.far_percent
            + i32::from(forces.rough) * self.rough_percent;
        percent_of(self.army(forces, self.per_unit) + forces.city_strength, 100 + bonus)
    }

    pub fn balance(&self, own: &Forces, other: &Forces) -> Balance {
        let defense = [own, other].map(|it| self.defense(it));
        let decide = |per_elite_unit| {
            let offense = [own, other].map(|it| self.offense_with(it, per_elite_unit));
            (offense, (offense[0] > defense[1], offense[1] > defense[0]))
        };
        let (offense, breaks_through) = match decide(self.per_elite_unit) {
            (_, (true, true)) => decide(self.per_unit),
            decided => decided,
        };
        let terms = match breaks_through {
            (true, false) => Terms::Demand,
            (false, true) => Terms::Offer,
            _ => Terms::Even,
        };
        Balance { terms, offense, defense }
    }
}
