//! The top level of a scenario, as users write it.

use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::ai::AiParams;
use super::rules::{
    CaptureRules, CityRules, HazardRules, HealingRules, NuclearRules, RatingRules, ReligionRules,
    RuleOptions, RunawayRules, WorksRules,
};
use super::script::StepSpec;
use super::start::{StartSpec, TileSpec};
use super::tables::{
    BuildingRow, CivilizationRow, DifficultyRow, EraRow, GovernmentRow, ReligionRow, ResourceRow,
    SpecialId, TechRow, TerrainRow, UnitRow,
};
use crate::ids::{Id, TerrainId};
use crate::model::combat::CombatRules;
use crate::model::government::GoverningRules;
use crate::model::happiness::HappinessRules;
use crate::model::parameters::parameters;
use crate::model::research::TechCosts;
use crate::model::strength::MightRules;

parameters! {
    /// Everything that a game depends on but its seed.
    pub struct Scenario {
        /// The last turn, after which the highest score wins.
        turns: i32 = 300, 1..=10000;
        map: MapSpec = MapSpec::default();
        civs: CivsSpec = CivsSpec::default();
        options: RuleOptions = RuleOptions::default();
        combat: CombatRules = CombatRules::default();
        healing: HealingRules = HealingRules::default();
        hazards: HazardRules = HazardRules::default();
        nuclear: NuclearRules = NuclearRules::default();
        capture: CaptureRules = CaptureRules::default();
        might: MightRules = MightRules::default();
        cities: CityRules = CityRules::default();
        happiness: HappinessRules = HappinessRules::default();
        governing: GoverningRules = GoverningRules::default();
        works: WorksRules = WorksRules::default();
        tech_cost: TechCosts = TechCosts::default();
        rating: RatingRules = RatingRules::default();
        religion: ReligionRules = ReligionRules::default();
        runaway: RunawayRules = RunawayRules::default();
        /// Turns for which a peace treaty binds, and a luxury paid in tribute is lent.
        treaty_turns: i32 = 10, 0..=10000;
        /// Whether an invader moves faster on its enemy's roads.
        foreign_roads: bool = false;
        /// Share of all land that wins by domination, for a civ that holds a city it took.
        domination_land_percent: i32 = 66, 1..=100;
        /// Checks the simulation's invariants after every turn, as `--check` does. It is slow, and changes no game.
        check_invariants: bool = false;
        #[serde(flatten)]
        ai: AiParams = AiParams::default();
        start: StartSpec = StartSpec::default();
        script: Vec<StepSpec> = Vec::new();
        seats: IndexMap<String, Seat> = IndexMap::new();
        terrain: IndexMap<String, TerrainRow> = IndexMap::new();
        resources: IndexMap<String, ResourceRow> = IndexMap::new();
        eras: IndexMap<String, EraRow> = IndexMap::new();
        techs: IndexMap<String, TechRow> = IndexMap::new();
        religions: IndexMap<String, ReligionRow> = IndexMap::new();
        units: IndexMap<String, UnitRow> = IndexMap::new();
        buildings: IndexMap<String, BuildingRow> = IndexMap::new();
        governments: IndexMap<String, GovernmentRow> = IndexMap::new();
        difficulties: IndexMap<String, DifficultyRow> = IndexMap::new();
        strategies: IndexMap<String, StrategyRow> = IndexMap::new();
        civilizations: IndexMap<String, CivilizationRow> = IndexMap::new();
        leaders: IndexMap<String, LeaderRow> = IndexMap::new();
    }
}

impl Scenario {
    /// Every terrain's specials by name. Of two with one name, the earlier terrain's counts.
    pub fn specials(&self) -> IndexMap<String, SpecialId> {
        let mut specials = IndexMap::new();
        for (terrain, row) in self.terrain.values().enumerate() {
            for (place, name) in row.specials.keys().enumerate() {
                specials.entry(name.clone()).or_insert((TerrainId::new(terrain), place as u8));
            }
        }
        specials
    }
}

parameters! {
    /// The map: generated, unless `rows` draws it.
    pub struct MapSpec {
        /// Columns of a generated map.
        width: i32 = 80, 1..=500;
        /// Rows of a generated map.
        height: i32 = 50, 1..=500;
        /// Fixes the map and its starts, whatever the game's seed.
        seed: Option<i64> = None, 0..=9007199254740991i64;
        /// Share of a generated map that is land.
        land_percent: i32 = 40, 1..=100;
        /// Large landmasses. The civs are shared out among them, and the land by the civs.
        continents: i32 = 1, 1..=64;
        /// Small landmasses.
        islands: i32 = 0, 0..=500;
        /// Share of the land that the islands take, if there are any.
        island_percent: i32 = 12, 1..=90;
        /// Fewest tiles of water between two landmasses, while the map has room. A coastal ship can cross 2.
        strait: i32 = 2, 1..=20;
        /// How far the coast strays from an ellipse.
        raggedness_percent: i32 = 100, 0..=1000;
        /// Rivers for each thousand land tiles.
        rivers_per_thousand: i32 = 15, 0..=200;
        /// Tiles from the middle of its region within which a start may lie.
        start_leeway: i32 = 3, 0..=20;
        /// Site value that a start gives up for each tile by which it crowds another.
        start_crowding_cost: i32 = 10, 0..=1000;
        /// Tiles from a start within which it finds each resource marked `near_starts`.
        start_resource_range: i32 = 4, 1..=20;
        /// A drawn map: one string a row, one terrain symbol a tile.
        rows: Vec<String> = Vec::new();
        /// What lies on the tiles of a drawn map.
        tiles: Vec<TileSpec> = Vec::new();
    }
}

parameters! {
    /// Who plays.
    pub struct CivsSpec {
        /// Civs in a game. The seed draws the leaders that the scenario does not name.
        count: i32 = 8, 2..=64;
        /// Leaders that play in every game, in seats that the seed picks.
        include: Vec<String> = Vec::new();
    }
}

parameters! {
    /// A leader: its civilization, and any civ parameters of its own.
    #[schemars(extend("required" = ["civilization"]))]
    pub struct LeaderRow {
        /// The civilization that gives its traits and city names.
        civilization: String = String::new();
        #[serde(flatten)]
        #[schemars(with = "AiParams")]
        ai: Map<String, Json> = Map::new();
    }
}

parameters! {
    /// A strategy: any civ parameters, for every civ that follows it.
    #[schemars(extend("required" = ["pursues_domination"]))]
    pub struct StrategyRow {
        /// Its civs seek war more, by `plotting.domination_odds_percent` and `domination_no_war_percent`, and start each with `war_score.domination_start`.
        pursues_domination: bool = false;
        #[serde(flatten)]
        #[schemars(with = "AiParams")]
        ai: Map<String, Json> = Map::new();
    }
}

parameters! {
    /// A seat, numbered from 1: who sits there, and any civ parameters of its own.
    pub struct Seat {
        /// The leader in this seat; without one the seed draws it.
        leader: Option<String> = None;
        #[serde(flatten)]
        #[schemars(with = "AiParams")]
        ai: Map<String, Json> = Map::new();
    }
}
