//! The rows of the rules tables, as users write them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::effects::{CityEffects, EmpireEffects};
use crate::ids::TerrainId;
use crate::model::combat::{Abilities, CombatRules, Domain, Fighter};
use crate::model::government::Regime;
use crate::model::happiness::Comfort;
use crate::model::parameters::parameters;

parameters! {
    /// What a tile gives each turn.
    #[derive(Copy)]
    pub struct Yields {
        /// Food each turn.
        food: i32 = 0, 0..=50;
        /// Shields each turn.
        shields: i32 = 0, 0..=50;
        /// Trade each turn.
        trade: i32 = 0, 0..=50;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Grass,
    Plains,
    Desert,
    Forest,
    Jungle,
    Swamp,
    Hills,
    Mountains,
    Tundra,
    Ice,
    Water,
}

parameters! {
    /// A kind of tile.
    #[schemars(extend("required" = ["symbol"]))]
    pub struct TerrainRow {
        /// Its one character in `map.rows`.
        symbol: String = String::new();
        /// How the viewer draws it: `grass`, `plains`, `desert`, `forest`, `jungle`, `swamp`, `hills`, `mountains`, `tundra`, `ice` or `water`. By default it goes by `water` and `rough`.
        look: Option<Look> = None;
        /// Land units cannot enter it. The first such terrain is a generated map's sea.
        water: bool = false;
        /// Settlers may found a city on it.
        habitable: bool = true;
        /// Moves that it takes to enter.
        move_cost: i32 = 1, 1..=20;
        /// Multiplies a defender's strength.
        defense_percent: i32 = 100, 1..=1000;
        /// It counts toward the defense bonus for rough terrain in peace talks.
        rough: bool = false;
        #[serde(flatten)]
        yields: Yields = Yields::default();
        /// Trade that a road adds.
        road_trade: i32 = 0, 0..=50;
        /// Food that irrigation adds.
        irrigation_food: i32 = 0, 0..=50;
        /// Turns of work in irrigation.
        irrigation_turns: i32 = 5, 1..=1000;
        /// Shields that a mine adds. A tile has a mine or irrigation, never both.
        mine_shields: i32 = 0, 0..=50;
        /// Turns of work in a mine.
        mine_turns: i32 = 10, 1..=1000;
        /// Its part of a generated map's land, relative to the other terrains.
        share: i32 = 0, 0..=10000;
        /// How much it favours high ground, or low if negative.
        height: i32 = 0, -100..=100;
        /// How much it favours the equator, or the poles if negative.
        warmth: i32 = 0, -100..=100;
        /// How much it favours wet ground, or dry if negative.
        wetness: i32 = 0, -100..=100;
        specials: IndexMap<String, SpecialRow> = IndexMap::new();
    }
}

parameters! {
    /// A richer form of a terrain, whose yields replace the terrain's.
    #[schemars(extend("required" = ["per_thousand"]))]
    pub struct SpecialRow {
        #[serde(flatten)]
        yields: Yields = Yields::default();
        /// How many of a thousand generated tiles of the terrain have it.
        per_thousand: i32 = 0, 0..=1000;
        /// It is too ordinary to count among a start's specials.
        common: bool = false;
    }
}

/// A terrain, and a place among its specials.
pub type SpecialId = (TerrainId, u8);

parameters! {
    /// A strategic resource or a luxury. A civ has it while a tile with it lies in its borders.
    #[schemars(extend("required" = ["per_thousand"]))]
    pub struct ResourceRow {
        /// How many of a thousand generated land tiles have it.
        per_thousand: i32 = 0, 0..=1000;
        /// The terrains that it lies on.
        terrain: Vec<String> = Vec::new();
        /// It raises trade, and can be paid in tribute. Any resource can be traded.
        luxury: bool = false;
        /// Every generated start has one nearby.
        near_starts: bool = false;
    }
}

parameters! {
    /// An age. A civ is in the latest one of which it knows a tech.
    #[schemars(extend("required" = ["city_strength_percent"]))]
    pub struct EraRow {
        /// Multiplies the strength of the civ's cities.
        city_strength_percent: i32 = 100, 0..=10000;
        /// Scales the civ's thresholds to consider peace, seek it and cede cities.
        peace_percent: i32 = 100, 0..=10000;
    }
}

parameters! {
    /// A tech.
    #[schemars(extend("required" = ["era"]))]
    pub struct TechRow {
        /// The era that it belongs to.
        era: String = String::new();
        /// The techs that must be known first.
        requires: Vec<String> = Vec::new();
        /// How much the AI wants it.
        ai_value: i32 = 4, 0..=1000;
        /// Warlike leaders want it more.
        military: bool = false;
        /// It lets cities build fortresses.
        fortresses: bool = false;
        /// It allows open borders. Such a tech must be known to one of the two, if the rules have any.
        open_borders: bool = false;
        /// The same for defensive pacts.
        pacts: bool = false;
        /// The same for handing techs over.
        tech_trade: bool = false;
        /// The same for supplying resources.
        resource_trade: bool = false;
        /// It halves the chance that a coastal ship sinks.
        seamanship: bool = false;
        /// What it adds to its civ's power.
        power: i32 = 0, 0..=100000;
    }
}

parameters! {
    /// A religion.
    #[schemars(extend("required" = ["tech"]))]
    pub struct ReligionRow {
        /// The first civ to know this tech founds it.
        tech: String = String::new();
    }
}

parameters! {
    /// A kind of unit.
    #[schemars(extend("required" = ["cost"]))]
    pub struct UnitRow {
        /// Shields to build it.
        cost: i32 = 10, 1..=100000;
        /// Strength when it attacks; at 0 it cannot.
        attack: i32 = 0, 0..=1000;
        /// Strength when it is attacked.
        defense: i32 = 1, 0..=1000;
        /// Health when whole.
        hit_points: i32 = 10, 1..=1000;
        /// Damage that it deals for each round won.
        firepower: i32 = 1, 1..=1000;
        /// Moves each turn.
        moves: i32 = 1, 1..=50;
        /// What it adds to its civ's power.
        power: i32 = 0, 0..=100000;
        /// The tech that allows it.
        tech: Option<String> = None;
        /// The tech after which it is no longer built.
        obsoleted_by: Option<String> = None;
        /// The resource that it needs.
        resource: Option<String> = None;
        /// The wonder that some civ must have built before any can build it.
        wonder: Option<String> = None;
        /// The government that it needs, and under which it takes no shields to support.
        government: Option<String> = None;
        /// Cities can build it; otherwise only a scenario places it.
        buildable: bool = true;
        /// It founds cities, costs its city a citizen, and cannot attack.
        settles: bool = false;
        /// It counts toward the means for war, and armies are made of it.
        offensive: bool = false;
        /// It counts for more in offense.
        siege: bool = false;
        /// It moves everywhere as if on a road.
        alpine: bool = false;
        /// Zones of control do not stop it.
        ignores_zoc: bool = false;
        /// Tiles from a city within which it can drop by parachute.
        paradrop: i32 = 0, 0..=50;
        /// It rises around a captured city whose loser knows its tech.
        partisan: bool = false;
        /// Techs that together let a partisan rise without its own, in smaller numbers.
        rises_with: Vec<String> = Vec::new();
        /// Land units that a ship carries.
        hold: i32 = 0, 0..=100;
        /// Aircraft that a ship carries.
        hangar: i32 = 0, 0..=100;
        /// A ship that may sink if it ends a turn away from land.
        coastal: bool = false;
        /// An aircraft crashes on ending this many turns running in the air; at 0, never.
        fuel: i32 = 0, 0..=100;
        #[serde(flatten)]
        abilities: Abilities = Abilities::default();
    }
}

impl UnitRow {
    pub fn is(&self, domain: Domain) -> bool {
        self.abilities.domain == domain
    }

    /// One as it is built: whole, green and rested.
    pub fn recruit(&self, combat: &CombatRules) -> Fighter {
        Fighter {
            attack: self.attack,
            defense: self.defense,
            hit_points: self.hit_points,
            max_hit_points: self.hit_points,
            firepower: self.firepower,
            promotions: 0,
            fortified: false,
            steps_left: self.moves * combat.steps_per_move,
            paradropped: false,
            aboard: false,
            abilities: self.abilities,
        }
    }

    /// How kinds compare in a fight: rounds won, damage dealt and damage borne all count.
    pub fn attack_worth(&self) -> i64 {
        self.worth(self.attack)
    }

    pub fn defense_worth(&self) -> i64 {
        self.worth(self.defense)
    }

    fn worth(&self, strength: i32) -> i64 {
        i64::from(strength) * i64::from(self.hit_points) * i64::from(self.firepower)
    }
}

parameters! {
    /// A building or a wonder.
    #[schemars(extend("required" = ["cost"]))]
    pub struct BuildingRow {
        /// Shields to build it.
        cost: i32 = 10, 1..=100000;
        /// Gold that it costs each turn.
        upkeep: i32 = 0, 0..=1000;
        /// Only one is ever built, and it survives capture.
        wonder: bool = false;
        /// It marks the seat of government: a first capital starts with it, and only a capital builds it.
        palace: bool = false;
        /// Capture always destroys it.
        lost_on_capture: bool = false;
        /// The tech that allows it.
        tech: Option<String> = None;
        /// The tech that ends it: a building's when its owner knows it, a wonder's when anyone does.
        obsoleted_by: Option<String> = None;
        /// The building that its city must have for it to be built, and for its `city` effects.
        requires: Option<String> = None;
        /// For a wonder: a building that every city of its owner counts as having, given what that `requires`.
        grants: Option<String> = None;
        /// For a wonder: a building whose `content` and `happy` count twice in every city of its owner.
        doubles: Option<String> = None;
        /// Techs that its builder learns at once.
        free_techs: i32 = 0, 0..=256;
        /// What it adds to its civ's power.
        power: i32 = 0, 0..=100000;
        /// How much the AI wants it; at 0 it is never built.
        ai_value: i32 = 50, 0..=1000;
        /// The smallest city in which the AI builds it.
        ai_min_size: i32 = 1, 1..=100;
        city: CityEffects = CityEffects::default();
        empire: EmpireEffects = EmpireEffects::default();
        with_tech: IndexMap<String, Comfort> = IndexMap::new();
        under_government: IndexMap<String, Comfort> = IndexMap::new();
    }
}

parameters! {
    /// A form of government.
    #[schemars(extend("required" = ["max_rate"]))]
    pub struct GovernmentRow {
        /// The tech that allows it.
        tech: Option<String> = None;
        #[serde(flatten)]
        regime: Regime = Regime::default();
    }
}

parameters! {
    /// A difficulty level: the handicap of a civ that plays on it.
    #[schemars(extend("required" = ["content_citizens"]))]
    pub struct DifficultyRow {
        /// Citizens in each city that are content unaided.
        content_citizens: i32 = 4, 0..=200;
        /// Cities that it can have before their number causes unhappiness, which the government scales.
        empire_size: i32 = 10, 1..=10000;
        /// Tiles added to the distance for corruption under a despotic government.
        despot_distance: i32 = 2, 0..=1000;
        /// Scales `tech_cost.base`.
        tech_cost_percent: i32 = 100, 1..=1000;
        /// Scales the shields that its cities have left after upkeep.
        production_percent: i32 = 100, 0..=1000;
        /// Its cities lose no shields by switching projects.
        free_switching: bool = false;
    }
}

parameters! {
    /// A people that leaders lead.
    #[schemars(extend("required" = ["cities"]))]
    pub struct CivilizationRow {
        /// Names for its cities, in order; later ones borrow from civilizations not in the game.
        cities: Vec<String> = Vec::new();
        traits: EmpireEffects = EmpireEffects::default();
    }
}
