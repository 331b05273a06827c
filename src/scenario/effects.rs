//! The small set of effects that buildings, wonders and traits are written in.

use crate::model::combat::Site;
use crate::model::happiness::Comfort;
use crate::model::parameters::parameters;

parameters! {
    /// What a building does for its own city.
    #[derive(Copy)]
    pub struct CityEffects {
        /// Defenders get the walls bonus, and their deaths cost no citizens.
        walls: bool = false;
        /// Defenders other than ships get a bonus against ships.
        coastal_defense: bool = false;
        /// Defenders get a bonus against aircraft and missiles.
        air_defense: bool = false;
        /// Defenders get a bonus against missiles, and nuclear ones aimed nearby are stopped.
        missile_defense: bool = false;
        /// Land units are built as veterans.
        veterans: bool = false;
        /// Land units heal in full here, and faster nearby.
        heals: bool = false;
        /// Ships are built as veterans, and heal in full here.
        dockyard: bool = false;
        /// Aircraft are built as veterans, and heal in full here.
        airfield: bool = false;
        /// Lifts the city's size limit to this.
        size_limit: i32 = 0, 0..=100;
        /// Share of the food box kept after growth.
        food_kept_percent: i32 = 0, 0..=90;
        /// Adds to shields.
        shields_percent: i32 = 0, 0..=1000;
        /// Adds to taxes and luxuries.
        gold_percent: i32 = 0, 0..=1000;
        /// Adds to science.
        science_percent: i32 = 0, 0..=1000;
        /// Adds to the science bonus of the city's buildings.
        building_science_percent: i32 = 0, 0..=1000;
        /// Adds to science after every other bonus.
        total_science_percent: i32 = 0, 0..=1000;
        /// Shields added to each worked tile.
        tile_shields: i32 = 0, 0..=50;
        /// Trade added to each worked tile that has some.
        tile_trade: i32 = 0, 0..=50;
        /// Food added to each worked water tile.
        sea_food: i32 = 0, 0..=50;
        /// Shields added to each worked water tile.
        sea_shields: i32 = 0, 0..=50;
        /// Adds to the food of each irrigated tile.
        irrigated_food_percent: i32 = 0, 0..=1000;
        /// Adds to the trade of each tile with a road.
        road_trade_percent: i32 = 0, 0..=1000;
        /// Share of corruption and waste that it prevents; only the highest counts.
        corruption_cut_percent: i32 = 0, 0..=100;
        /// Fewer citizens that each unit in the field makes unhappy.
        field_relief: i32 = 0, 0..=100;
        #[serde(flatten)]
        comfort: Comfort = Comfort::default();
    }
}

impl CityEffects {
    /// `ground` with a city on it that has these effects.
    pub fn shelter(&self, ground: Site) -> Site {
        let Self { walls, coastal_defense, air_defense, missile_defense, .. } = *self;
        Site { city: true, walls, coastal_defense, air_defense, missile_defense, ..ground }
    }

    pub fn add(&mut self, other: &Self) {
        self.walls |= other.walls;
        self.veterans |= other.veterans;
        self.heals |= other.heals;
        self.coastal_defense |= other.coastal_defense;
        self.air_defense |= other.air_defense;
        self.missile_defense |= other.missile_defense;
        self.dockyard |= other.dockyard;
        self.airfield |= other.airfield;
        self.size_limit = self.size_limit.max(other.size_limit);
        self.food_kept_percent = self.food_kept_percent.max(other.food_kept_percent);
        self.shields_percent += other.shields_percent;
        self.gold_percent += other.gold_percent;
        self.science_percent += other.science_percent;
        self.building_science_percent += other.building_science_percent;
        self.total_science_percent += other.total_science_percent;
        self.tile_shields += other.tile_shields;
        self.tile_trade += other.tile_trade;
        self.sea_food += other.sea_food;
        self.sea_shields += other.sea_shields;
        self.irrigated_food_percent += other.irrigated_food_percent;
        self.road_trade_percent += other.road_trade_percent;
        self.corruption_cut_percent = self.corruption_cut_percent.max(other.corruption_cut_percent);
        self.field_relief += other.field_relief;
        self.comfort += other.comfort;
    }
}

parameters! {
    /// What a wonder or a civilization's trait does for the whole civ.
    #[derive(Copy)]
    pub struct EmpireEffects {
        /// Land units are built as veterans in every city.
        veterans: bool = false;
        /// Ships are built as veterans in every city.
        sea_veterans: bool = false;
        /// Moves added to every ship.
        sea_moves: i32 = 0, 0..=50;
        /// Coastal ships never sink.
        safe_seas: bool = false;
        /// Every battle won earns a promotion.
        always_promotes: bool = false;
        /// Adds to offense in peace talks.
        offense_percent: i32 = 0, 0..=1000;
        /// Adds to defense in peace talks.
        defense_percent: i32 = 0, 0..=1000;
        /// Adds to defense against a civ with more cities.
        defense_against_larger_percent: i32 = 0, 0..=1000;
        /// Units are upgraded for nothing as their successors are found, and lose their promotions.
        upgrades: bool = false;
        /// It learns any tech that this many other civs know; 0 is never.
        tech_from_civs: i32 = 0, 0..=64;
        /// A building whose upkeep is at most this costs nothing.
        free_upkeep: i32 = 0, 0..=1000;
        /// It needs no tech for any government, and its anarchy lasts one turn.
        any_government: bool = false;
        /// Chance in percent that its senate allows a war, in place of a smaller grudge.
        senate_mandate: i32 = 0, 0..=100;
        /// Added to every rival's attitude toward it.
        renown: i32 = 0, -100..=100;
        #[serde(flatten)]
        comfort: Comfort = Comfort::default();
    }
}

impl EmpireEffects {
    pub fn add(&mut self, other: &Self) {
        self.veterans |= other.veterans;
        self.sea_veterans |= other.sea_veterans;
        self.sea_moves += other.sea_moves;
        self.safe_seas |= other.safe_seas;
        self.always_promotes |= other.always_promotes;
        self.offense_percent += other.offense_percent;
        self.defense_percent += other.defense_percent;
        self.defense_against_larger_percent += other.defense_against_larger_percent;
        self.upgrades |= other.upgrades;
        let fewest = [self.tech_from_civs, other.tech_from_civs].into_iter().filter(|&it| it > 0);
        self.tech_from_civs = fewest.min().unwrap_or(0);
        self.free_upkeep = self.free_upkeep.max(other.free_upkeep);
        self.any_government |= other.any_government;
        self.senate_mandate = self.senate_mandate.max(other.senate_mandate);
        self.renown += other.renown;
        self.comfort += other.comfort;
    }
}
