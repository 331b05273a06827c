//! A war file, as users write it.

use serde_json::{Map, Value as Json};

use crate::model::parameters::parameters;
use crate::model::peace::{Feats, Stance};
use crate::model::plotting::WarKind;
use crate::scenario::ai::AiParams;

/// The keys of the two sides, in the model's order.
pub const ROLES: [&str; 2] = ["attacker", "defender"];

parameters! {
    /// One turn of a war.
    pub struct WarSpec {
        /// The war's age: turns since the declaration.
        turns: i32 = 0, 0..=100000;
        /// `total`, `limited` or `dogpile`.
        kind: WarKind = WarKind::Limited;
        /// Turns since the last battle, capture or pillage.
        turns_since_fighting: Option<i32> = None, 0..=100000;
        /// Turns since a city was captured.
        turns_since_capture: Option<i32> = None, 0..=100000;
        /// The side that declared the war.
        attacker: SideSpec = SideSpec::default();
        defender: SideSpec = SideSpec::default();
    }
}

parameters! {
    pub struct SideSpec {
        /// What the answer calls it.
        name: Option<String> = None;
        /// A leader of the scenario, whose parameters it takes.
        leader: Option<String> = None;
        /// An era of the scenario.
        era: Option<String> = None;
        /// Whether it starts the war with `war_score.domination_start`.
        pursues_domination: Option<bool> = None;
        losses: LossesSpec = LossesSpec::default();
        forces: ForcesSpec = ForcesSpec::default();
        capital: Option<CitySpec> = None;
        /// Its other cities, as in `[(size: 8), (size: 3)]`.
        cities: Vec<CitySpec> = Vec::new();
        /// Its treasury.
        gold: Option<i64> = None, 0..=1000000000000i64;
        /// How many luxuries it could lend.
        luxuries: i32 = 0, 0..=100;
        /// What each tech that it could teach is worth to the enemy.
        #[schemars(inner(range(min = 1, max = 1000000000)))]
        techs: Vec<i64> = Vec::new();
        /// Its military power.
        power: Option<i64> = None, 0..=1000000000000i64;
        /// The summed power of its partners in defensive pacts.
        allies_power: i64 = 0, 0..=1000000000000i64;
        /// Its land tiles.
        land: Option<i32> = None, 0..=1000000;
        /// The wars that it is in, this one included.
        wars: Option<i32> = None, 1..=1000;
        feats: Feats = Feats::default();
        /// Turns on which its war score was the higher.
        turns_higher: Option<i32> = None, 0..=100000;
        before: BeforeSpec = BeforeSpec::default();
        #[serde(flatten)]
        #[schemars(with = "AiParams")]
        ai: Map<String, Json> = Map::new();
    }
}

parameters! {
    /// What it has lost since the declaration.
    pub struct LossesSpec {
        /// The size of each city lost, other than capitals, as in `[8, 3]`.
        #[schemars(inner(range(min = 0, max = 1000)))]
        cities: Vec<i32> = Vec::new();
        /// The size of each capital lost, as in `[12]`.
        #[schemars(inner(range(min = 0, max = 1000)))]
        capitals: Vec<i32> = Vec::new();
        /// Build cost of the units lost.
        unit_cost: i64 = 0, 0..=100000000;
        /// Gold lost to pillage and plunder.
        gold: i64 = 0, 0..=100000000;
    }
}

parameters! {
    /// Its army, and what helps it attack or defend.
    pub struct ForcesSpec {
        /// How many units it has.
        units: Option<i32> = None, 0..=1000000;
        /// Of those, the siege units and the highly promoted.
        elite_units: i32 = 0, 0..=1000000;
        /// Of those, the ones in the enemy's lands.
        units_in_enemy_lands: i32 = 0, 0..=1000000;
        /// The sum of its units' strengths.
        unit_strength: Option<f64> = None, 0..=1000000000;
        /// Whether it is far from the enemy.
        far: bool = false;
        /// Whether its land is rough.
        rough: bool = false;
        /// The sum of its offense bonuses from wonders and traits.
        offense_bonus_percent: i32 = 0, -100..=1000;
        /// The sum of its defense bonuses from wonders and traits.
        defense_bonus_percent: i32 = 0, -100..=1000;
    }
}

parameters! {
    /// A city that it holds.
    #[schemars(extend("required" = ["size"]))]
    pub struct CitySpec {
        /// Its citizens.
        size: i32 = 0, 0..=1000;
        /// What it adds to defense at 100 hit points.
        strength: Option<f64> = None, 0..=1000000;
        /// Scales its strength, as a percentage.
        hit_points: Option<i32> = None, 0..=100000;
    }
}

parameters! {
    /// What held on the turn before.
    pub struct BeforeSpec {
        considers: bool = false;
        seeks: bool = false;
        cedes: bool = false;
        refuses: bool = false;
        outgunned: bool = false;
    }
}

impl WarSpec {
    pub fn sides(&self) -> [&SideSpec; 2] {
        [&self.attacker, &self.defender]
    }
}

impl SideSpec {
    pub fn all_cities(&self) -> impl Iterator<Item = &CitySpec> {
        self.capital.iter().chain(&self.cities)
    }

    pub fn has_cities(&self) -> bool {
        self.all_cities().next().is_some()
    }

    pub fn has_lost_a_city(&self) -> bool {
        !self.losses.cities.is_empty() || !self.losses.capitals.is_empty()
    }

    pub fn has_fought(&self) -> bool {
        self.losses != LossesSpec::default() || self.feats != Feats::default()
    }
}

impl BeforeSpec {
    pub fn stance(&self) -> Stance {
        let Self { considers, seeks, cedes, refuses, .. } = *self;
        Stance { considers, seeks, cedes, refuses }
    }
}
