//! A city, and what its citizens and buildings yield.

use bevy_ecs::prelude::*;
use serde::Serialize;
use smallvec::SmallVec;

use super::civ::Means;
use super::map::{Ground, Improvements, Map, Ring};
use super::table::impl_row;
use crate::ids::{BuildingId, CityId, CivId, IdSet, StackId, TileId, UnitKindId};
use crate::model::percent_of;
use crate::scenario::Config;
use crate::scenario::ai::{AiParams, EconomyParams};
use crate::scenario::tables::CityEffects;

impl_row!(City: CityId);

#[derive(Component, Clone, Debug, Serialize)]
pub struct City {
    pub id: CityId,
    pub owner: CivId,
    pub previous_owner: Option<CivId>,
    pub tile: TileId,
    pub garrison: StackId,
    pub size: i32,
    pub food: i32,
    pub shields: i64,
    pub project: Project,
    pub buildings: IdSet<BuildingId>,
    pub job: Option<Job>,
    /// The turn on which it finishes its job, or else looks for one.
    pub works_turn: i32,
    pub hit_points: i32,
    pub attacked_turn: i32,
    /// Its size when the latest run of attacks began.
    pub size_before_assault: i32,
    pub threatened_until: i32,
    /// It builds no settler before this turn.
    pub hemmed_in_until: i32,
    /// Cities that its units found no way to, each with the turn on which they look again.
    pub cut_off_from: Vec<(CityId, i32)>,
    pub wide_borders: bool,
    // The rest follows from the above, or from other entities and the map.
    #[serde(skip)]
    pub frontier: bool,
    #[serde(skip)]
    pub supported_units: i32,
    #[serde(skip)]
    pub effects: CityEffects,
    #[serde(skip)]
    pub output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Project {
    /// It chooses on its next turn.
    Undecided,
    Unit(UnitKindId),
    Building(BuildingId),
    /// Turning shields into gold.
    Idle,
}

impl Project {
    pub fn cost(self, config: &Config) -> i64 {
        i64::from(match self {
            Self::Undecided => 0,
            Self::Unit(kind) => config[kind].cost,
            Self::Building(building) => config[building].cost,
            Self::Idle => config.scenario.cities.idle_shields,
        })
    }
}

/// Work under way on a tile.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Job {
    pub tile: TileId,
    pub improvement: Improvement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Improvement {
    Road,
    Irrigation,
    Mine,
}

impl Improvement {
    pub fn add_to(self, ground: &mut Ground) {
        match self {
            Self::Road => ground.improvements.road = true,
            Self::Irrigation => ground.improvements.irrigation = true,
            Self::Mine => ground.improvements.mine = true,
        }
    }
}

/// What a city yields each turn. It changes seldom, so it is kept and not recomputed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub food_surplus: i32,
    /// Before its units' upkeep.
    pub shields: i64,
    /// In hundredths: the gold if all trade were taxed, and the science if none were.
    pub gold: i64,
    pub science: i64,
    pub upkeep: i32,
    pub power: i32,
    /// One bit for each tile of [`Ring::Workable`] that a citizen works.
    pub worked: u32,
    pub works_water: bool,
}

/// A tile that a city could work.
#[derive(Clone, Copy)]
struct Field {
    place: u8,
    water: bool,
    yields: [i32; 3],
}

pub fn weighted([food, shields, trade]: [i32; 3], food_weight: i32, ai: &EconomyParams) -> i32 {
    food * food_weight + shields * ai.shield_weight + trade * ai.trade_weight
}

impl City {
    pub fn new(id: CityId, owner: CivId, tile: TileId, garrison: StackId, config: &Config) -> Self {
        Self {
            id,
            owner,
            previous_owner: None,
            tile,
            garrison,
            size: 1,
            food: 0,
            shields: 0,
            project: Project::Undecided,
            buildings: IdSet::default(),
            job: None,
            works_turn: 0,
            hit_points: config.scenario.might.city_hit_points,
            attacked_turn: -1,
            size_before_assault: 0,
            threatened_until: -1,
            hemmed_in_until: 0,
            cut_off_from: Vec::new(),
            wide_borders: false,
            frontier: false,
            supported_units: 0,
            effects: CityEffects::default(),
            output: Output::default(),
        }
    }

    pub fn size_limit(&self, config: &Config) -> i32 {
        config.scenario.cities.size_limit.max(self.effects.size_limit)
    }

    pub fn food_box(&self, config: &Config) -> i32 {
        (self.size + 1) * config.scenario.cities.food_to_grow
    }

    pub fn unit_upkeep(&self, config: &Config) -> i64 {
        let rules = &config.scenario.cities;
        i64::from((self.supported_units - rules.free_units).max(0) * rules.unit_upkeep)
    }

    pub fn net_shields(&self, config: &Config) -> i64 {
        (self.output.shields - self.unit_upkeep(config)).max(0)
    }

    pub fn is_under_assault(&self, turn: i32) -> bool {
        self.attacked_turn >= turn - 1
    }

    pub fn is_threatened(&self, turn: i32) -> bool {
        self.threatened_until >= turn
    }

    /// Adds up its buildings, and then puts its citizens to work.
    pub fn reckon_buildings(&mut self, config: &Config, map: &Map, means: &Means, ai: &AiParams) {
        let standing = self.buildings.without(means.obsolete_buildings);
        let present = standing.union(means.granted);
        self.effects = CityEffects::default();
        for building in present.iter().map(|it| &config[it]) {
            if building.requires.is_none_or(|it| present.contains(it)) {
                self.effects.add(&building.city);
            }
        }
        self.output.upkeep =
            standing.without(means.granted).iter().map(|it| config[it].upkeep).sum();
        self.output.power = standing.iter().map(|it| config[it].power).sum();
        self.reckon_citizens(config, map, ai);
    }

    /// Puts its citizens on the best tiles that keep it growing, or at its limit keep it fed.
    pub fn reckon_citizens(&mut self, config: &Config, map: &Map, ai: &AiParams) {
        const FOOD_ABOVE_ALL: i32 = 10_000;
        let mut fields = SmallVec::<[Field; Ring::Workable as usize]>::new();
        for (place, tile) in map.ring(self.tile, Ring::Workable).map(|it| &map[it]).enumerate() {
            if tile.claim == Some(self.id) {
                let water = !tile.is_land();
                fields.push(Field {
                    place: place as u8,
                    water,
                    yields: self.boost(tile.yields, water),
                });
            }
        }
        let centre = self.centre_yields(config, map);
        let eaten = self.size * config.scenario.cities.food_per_citizen;
        let citizens = fields.len().min(self.size as usize);
        let full = self.size >= self.size_limit(config);
        let (mut total, mut worked, mut works_water) = (centre, 0, false);
        for &food_weight in &[1, ai.economy.food_weight, FOOD_ABOVE_ALL][usize::from(!full)..] {
            let rank = |(index, field): (usize, &Field)| {
                -weighted(field.yields, food_weight, &ai.economy) * 32 + index as i32
            };
            let mut ranks: SmallVec<[i32; Ring::Workable as usize]> =
                fields.iter().enumerate().map(rank).collect();
            ranks.sort_unstable();
            (total, worked, works_water) = (centre, 0, false);
            for field in ranks[..citizens].iter().map(|rank| &fields[(rank & 31) as usize]) {
                total = std::array::from_fn(|it| total[it] + field.yields[it]);
                worked |= 1 << field.place;
                works_water |= field.water;
            }
            if total[0] - eaten >= i32::from(!full) {
                break;
            }
        }
        let [food, shields, trade] = total;
        let effects = &self.effects;
        let shields = percent_of(shields, 100 + effects.shields_percent);
        let science_bonus =
            percent_of(effects.science_percent, 100 + effects.building_science_percent);
        self.output = Output {
            food_surplus: food - eaten,
            shields: (shields * i64::from(ai.handicap.production_percent) + 50) / 100,
            gold: i64::from(trade) * i64::from(100 + effects.gold_percent),
            science: percent_of(
                i64::from(trade) * (100 + science_bonus),
                100 + effects.total_science_percent,
            ),
            worked,
            works_water,
            ..self.output
        };
    }

    fn boost(&self, yields: [u8; 3], water: bool) -> [i32; 3] {
        let [food, shields, trade] = yields.map(i32::from);
        let effects = &self.effects;
        [
            food + i32::from(water) * effects.sea_food,
            shields + effects.tile_shields + i32::from(water) * effects.sea_shields,
            trade + i32::from(trade > 0) * effects.tile_trade,
        ]
        .map(|it| it.min(u8::MAX.into()))
    }

    /// Its own tile is worked for nothing, and counts as irrigated unless it has a mine.
    fn centre_yields(&self, config: &Config, map: &Map) -> [i32; 3] {
        let mut ground = map[self.tile].ground;
        let irrigation = !ground.improvements.mine;
        ground.improvements = Improvements { irrigation, ..ground.improvements };
        let mut yields = ground.yields(config);
        yields[1] = yields[1].max(config.scenario.cities.centre_shields as u8);
        self.boost(yields, false)
    }
}
