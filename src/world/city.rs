//! A city: its stores, its project and the units that it supports.

use bevy_ecs::prelude::*;
use serde::Serialize;

use super::fields::Fields;
use super::map::{Improvements, Ring};
use super::output::{Estate, Output, Situation};
use super::table::impl_row;
use crate::ids::{BuildingId, CityId, CivId, IdSet, ReligionId, StackId, TileId, UnitKindId};
use crate::model::government::Regime;
use crate::model::happiness::Order;
use crate::model::percent_of;
use crate::scenario::effects::CityEffects;
use crate::scenario::{Config, Player};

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
    /// What a handicap has left over of a shield.
    pub shield_hundredths: i64,
    pub project: Project,
    pub situation: Situation,
    /// How it spent the latest turn, and how many running it has spent so.
    pub order: Order,
    pub order_turns: i32,
    /// Units that its government supports for nothing, as the turn began.
    pub exempt_units: i32,
    pub buildings: IdSet<BuildingId>,
    pub job: Option<Job>,
    /// The turn on which it finishes its job, or else looks for one.
    pub works_turn: i32,
    pub hit_points: i32,
    pub attacked_turn: i32,
    /// Its size when the latest run of attacks began.
    pub size_before_assault: i32,
    pub threatened_until: i32,
    /// It builds no settler before this turn for its own land, and before this one for overseas.
    pub hemmed_in_until: i32,
    pub landlocked_until: i32,
    /// Cities that its units found no way to, each with the turn on which they look again.
    pub cut_off_from: Vec<(CityId, i32)>,
    pub wide_borders: bool,
    pub religion: Option<ReligionId>,
    // The rest follows from the above, or from other entities and the map.
    #[serde(skip)]
    pub frontier: bool,
    #[serde(skip)]
    pub supported_units: i32,
    #[serde(skip)]
    pub effects: CityEffects,
    #[serde(skip)]
    pub estate: Estate,
    #[serde(skip)]
    pub output: Output,
    #[serde(skip)]
    pub fields: Fields,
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
    Fortress,
}

impl Improvement {
    pub fn add_to(self, has: &mut Improvements) {
        match self {
            Self::Road => has.road = true,
            Self::Irrigation => has.irrigation = true,
            Self::Mine => has.mine = true,
            Self::Fortress => has.fortress = true,
        }
    }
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
            shield_hundredths: 0,
            project: Project::Undecided,
            situation: Situation::default(),
            order: Order::Calm,
            order_turns: 0,
            exempt_units: 0,
            buildings: IdSet::default(),
            job: None,
            works_turn: 0,
            hit_points: config.scenario.might.city_hit_points,
            attacked_turn: -1,
            size_before_assault: 0,
            threatened_until: -1,
            hemmed_in_until: 0,
            landlocked_until: 0,
            cut_off_from: Vec::new(),
            wide_borders: false,
            religion: None,
            frontier: false,
            supported_units: 0,
            effects: CityEffects::default(),
            estate: Estate::default(),
            output: Output::default(),
            fields: Fields::default(),
        }
    }

    /// The tiles that it may claim.
    pub fn borders(&self) -> Ring {
        if self.wide_borders { Ring::Wide } else { Ring::Workable }
    }

    pub fn size_limit(&self, config: &Config) -> i32 {
        config.scenario.cities.size_limit.max(self.effects.size_limit)
    }

    pub fn food_box(&self, config: &Config) -> i32 {
        (self.size + 1) * config.scenario.cities.food_to_grow
    }

    pub fn regime<'a>(&self, config: &'a Config) -> &'a Regime {
        &config[self.situation.government]
    }

    /// The shields that its units cost it each turn.
    pub fn unit_upkeep(&self, config: &Config) -> i32 {
        self.upkeep_with(config, 0)
    }

    /// Whether one more unit would cost it nothing, or leave it something to build with.
    pub fn can_support_another(&self, config: &Config) -> bool {
        self.upkeep_with(config, 1) < self.output.shields.max(1)
    }

    fn upkeep_with(&self, config: &Config, more: i32) -> i32 {
        let units = self.supported_units - self.exempt_units + more;
        self.regime(config).paid_units(units, self.size) * config.scenario.cities.unit_upkeep
    }

    /// Citizens that its units in the field make unhappy.
    pub fn war_unhappy(&self, config: &Config) -> i32 {
        self.regime(config).war_unhappy(self.situation.pressures.afield, self.effects.field_relief)
    }

    /// The hundredths of a shield that go to its project on a turn of order.
    pub fn production(&self, config: &Config, ai: &Player) -> i64 {
        let left = i64::from((self.output.shields - self.unit_upkeep(config)).max(0));
        percent_of(left * i64::from(ai.level.production_percent), ai.handicap.production_percent)
    }

    /// Adds a turn's food and shields to its stores.
    #[inline]
    pub fn store_output(&mut self, config: &Config, ai: &Player) {
        self.food += self.output.food_surplus;
        if self.size >= self.size_limit(config) {
            self.food = self.food.min(self.food_box(config) - 1);
        }
        if self.order != Order::Disorder {
            let made = self.shield_hundredths + self.production(config, ai);
            (self.shields, self.shield_hundredths) = (self.shields + made / 100, made % 100);
        }
    }

    /// With no job in hand, it looks for one on its next turn.
    pub fn look_for_work(&mut self) {
        if self.job.is_none() {
            self.works_turn = 0;
        }
    }

    pub fn is_under_assault(&self, turn: i32) -> bool {
        self.attacked_turn >= turn - 1
    }

    pub fn is_threatened(&self, turn: i32) -> bool {
        self.threatened_until >= turn
    }
}
