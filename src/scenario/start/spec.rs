//! A starting position, as users write it. Civs are named by leader.

use indexmap::IndexMap;

use crate::model::parameters::parameters;
use crate::model::peace::Feats;
use crate::model::plotting::WarKind;
use crate::model::war_score::Losses;

parameters! {
    /// What the civs have before the first turn.
    pub struct StartSpec {
        /// Gold that every civ starts with.
        gold: i32 = 50, 0..=100000000;
        /// Techs that every civ starts with.
        techs: Vec<String> = Vec::new();
        /// The era that play begins in: every civ has discovered the techs of those before it.
        era: Option<String> = None;
        /// The government that every civ starts with; by default the table's first that is not anarchy.
        government: Option<String> = None;
        /// Settlers that every civ starts with, beside its capital.
        settlers: i32 = 1, 0..=100;
        /// Cities of each civ that has none placed, its capital included, while there is room.
        city_count: i32 = 1, 1..=100;
        /// The size of each of those.
        city_size: i32 = 1, 1..=200;
        /// Defenders in each.
        defenders: i32 = 1, 0..=100;
        /// Buildings in each.
        buildings: Vec<String> = Vec::new();
        /// Whether the land that they can work has its roads, irrigation and mines.
        improved: bool = false;
        civs: IndexMap<String, CivSpec> = IndexMap::new();
        cities: IndexMap<String, CitySpec> = IndexMap::new();
        units: Vec<UnitSpec> = Vec::new();
        relations: Vec<RelationSpec> = Vec::new();
        wars: Vec<WarSpec> = Vec::new();
    }
}

parameters! {
    /// What lies on one tile of a drawn map.
    #[schemars(extend("required" = ["at"]))]
    pub struct TileSpec {
        /// Column and row, from 0.
        at: [i32; 2] = [0, 0];
        /// One of its terrain's specials.
        special: Option<String> = None;
        /// A strategic resource or a luxury.
        resource: Option<String> = None;
        /// A river runs through it.
        river: bool = false;
        /// It has a road.
        road: bool = false;
        /// It is irrigated.
        irrigation: bool = false;
        /// It has a mine.
        mine: bool = false;
        /// It has a fortress.
        fortress: bool = false;
    }
}

parameters! {
    /// What one civ starts with.
    pub struct CivSpec {
        /// Its gold, in place of `start.gold`.
        gold: Option<i32> = None, 0..=100000000;
        /// Its techs, beside `start.techs`.
        techs: Vec<String> = Vec::new();
        /// Its government, in place of `start.government`.
        government: Option<String> = None;
    }
}

parameters! {
    /// A city on a drawn map. A civ's first is its capital.
    #[schemars(extend("required" = ["owner", "at"]))]
    pub struct CitySpec {
        /// Its leader.
        owner: String = String::new();
        /// Column and row, from 0.
        at: [i32; 2] = [0, 0];
        /// Its citizens.
        size: i32 = 1, 1..=200;
        /// Its buildings and wonders.
        buildings: Vec<String> = Vec::new();
    }
}

parameters! {
    /// Units on a drawn map. On water, land units need room in their own ships there, and aircraft take any.
    #[schemars(extend("required" = ["owner", "unit", "at"]))]
    pub struct UnitSpec {
        /// Their leader.
        owner: String = String::new();
        /// Their kind.
        unit: String = String::new();
        /// Column and row, from 0.
        at: [i32; 2] = [0, 0];
        /// How many there are.
        count: i32 = 1, 1..=1000;
        /// Promotions that each has; 1 is a veteran.
        promotions: i32 = 0, 0..=20;
        /// Health of each, if not full.
        hit_points: Option<i32> = None, 1..=1000;
        /// They have dug in, until they move or attack.
        fortified: bool = true;
        /// They stay even if their city cannot pay for them.
        permanent: bool = true;
    }
}

parameters! {
    /// How one civ stands toward another.
    #[schemars(extend("required" = ["civ", "toward"]))]
    pub struct RelationSpec {
        /// The leader that holds the attitude.
        civ: String = String::new();
        /// The leader that it is about.
        toward: String = String::new();
        /// A lasting term of that attitude, named `history`.
        attitude: i32 = 0, -100..=100;
        /// Turns left on a peace treaty, which binds both.
        treaty_turns: i32 = 0, 0..=10000;
    }
}

parameters! {
    /// A war under way.
    #[schemars(extend("required" = ["attacker", "defender"]))]
    pub struct WarSpec {
        /// The leader that declared it.
        attacker: String = String::new();
        /// The leader that it was declared on.
        defender: String = String::new();
        /// `total`, `limited` or `dogpile`.
        kind: WarKind = WarKind::Total;
        /// Turns that it has lasted.
        turns: i32 = 0, 0..=10000;
        attacker_losses: Losses = Losses::default();
        defender_losses: Losses = Losses::default();
        attacker_feats: Feats = Feats::default();
        defender_feats: Feats = Feats::default();
    }
}
