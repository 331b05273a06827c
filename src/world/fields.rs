//! What a city's tiles yield to it, and which of them its citizens work.

use super::city::City;
use super::map::{Ground, Improvements, Map, Ring};
use crate::ids::TileId;
use crate::model::government::{Regime, TileRule};
use crate::scenario::Config;
use crate::scenario::ai::EconomyParams;
use crate::scenario::effects::CityEffects;

const WORKABLE: usize = Ring::Workable as usize;
const MOST_FROM_A_TILE: i32 = 255;

pub fn weighted([food, shields, trade]: [i32; 3], food_weight: i32, ai: &EconomyParams) -> i32 {
    food * food_weight + shields * ai.shield_weight + trade * ai.trade_weight
}

/// What a city's buildings and government make of a tile's own yields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Husbandry {
    sea_food: i32,
    irrigated_food_percent: i32,
    shields: i32,
    sea_shields: i32,
    trade_by_buildings: i32,
    trade_by_rule: i32,
    road_trade_percent: i32,
    penalty_above: i32,
}

/// Few cities have these bonuses, and the test is cheaper than the division.
fn bonus(earned: bool, of: i32, percent: i32) -> i32 {
    if percent > 0 && earned { of * percent / 100 } else { 0 }
}

impl Husbandry {
    fn new(effects: &CityEffects, rule: TileRule) -> Self {
        Self {
            sea_food: effects.sea_food,
            irrigated_food_percent: effects.irrigated_food_percent,
            shields: effects.tile_shields,
            sea_shields: effects.sea_shields,
            trade_by_buildings: effects.tile_trade,
            trade_by_rule: rule.trade,
            road_trade_percent: effects.road_trade_percent,
            penalty_above: rule.penalty_above.unwrap_or(i32::MAX),
        }
    }

    pub fn of(city: &City, config: &Config) -> Self {
        let regime = city.regime(config);
        Self::new(
            &city.effects,
            if city.situation.celebrating { regime.celebrating_tiles } else { regime.tiles },
        )
    }

    fn penalised(&self, amount: i32) -> i32 {
        amount - i32::from(amount > self.penalty_above)
    }

    pub fn food(&self, own: i32, irrigated: bool, water: bool) -> i32 {
        let food = own
            + i32::from(water) * self.sea_food
            + bonus(irrigated, own, self.irrigated_food_percent);
        self.penalised(food).min(MOST_FROM_A_TILE)
    }

    pub fn shields(&self, own: i32, water: bool) -> i32 {
        self.penalised(own + self.shields + i32::from(water) * self.sea_shields)
            .min(MOST_FROM_A_TILE)
    }

    pub fn trade(&self, own: i32, road: bool) -> i32 {
        let trade = self.penalised(own + i32::from(own > 0) * self.trade_by_buildings);
        let trade = trade + i32::from(trade > 0) * self.trade_by_rule;
        (trade + bonus(road, trade, self.road_trade_percent)).min(MOST_FROM_A_TILE)
    }

    #[inline]
    fn yields(&self, [food, shields, trade]: [i32; 3], has: Improvements, water: bool) -> [i32; 3] {
        [
            self.food(food, has.irrigation, water),
            self.shields(shields, water),
            self.trade(trade, has.road),
        ]
    }

    /// A city's own tile is worked for nothing, and counts as irrigated unless it has a mine.
    fn centre(&self, ground: Ground, config: &Config) -> [i32; 3] {
        let improvements =
            Improvements { irrigation: !ground.improvements.mine, ..ground.improvements };
        let mut own = Ground { improvements, ..ground }.yields(config).map(i32::from);
        own[1] = own[1].max(config.scenario.cities.centre_shields);
        self.yields(own, improvements, false)
    }
}

/// The most food that a new city on `site` would have left once its one citizen has eaten.
pub fn first_surplus(map: &Map, site: TileId, regime: &Regime, config: &Config) -> i32 {
    let husbandry = Husbandry::new(&CityEffects::default(), regime.tiles);
    let around = map.ring(site, Ring::Workable).map(|it| &map[it]).filter(|it| it.on_map);
    let foods = around
        .map(|it| husbandry.yields(it.yields.map(i32::from), it.ground.improvements, false)[0]);
    husbandry.centre(map[site].ground, config)[0] + foods.max().unwrap_or(0)
        - config.scenario.cities.food_per_citizen
}

/// All that a city's [`Fields`] follow from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Basis {
    husbandry: Husbandry,
    weights: [i32; 3],
    /// See [`Map::edition_of`].
    land: u32,
}

/// The tiles that a city could work. Lists go by place in [`Ring::Workable`].
#[derive(Clone, Debug, Default)]
pub struct Fields {
    basis: Option<Basis>,
    centre: [i32; 3],
    /// Food, shields, trade, and 1 for water.
    yields: [[u8; 4]; WORKABLE],
    /// One bit for each that it claims.
    claimed: u32,
    count: i32,
    /// The places from best to worst, for each of the three worths of food, once asked for.
    rankings: [Option<[u8; WORKABLE]>; 3],
}

/// What some of a city's citizens bring in, with its own tile.
#[derive(Clone, Copy)]
pub struct Harvest {
    pub yields: [i32; 3],
    pub workers: i32,
    /// One bit for each tile of [`Ring::Workable`].
    pub worked: u32,
    pub works_water: bool,
}

impl City {
    /// Brings its fields up to date, if anything that they follow from has changed.
    pub fn survey_fields(&mut self, config: &Config, map: &Map, ai: &EconomyParams) {
        let husbandry = Husbandry::of(self, config);
        let weights = [ai.food_weight, ai.shield_weight, ai.trade_weight];
        let basis = Some(Basis { husbandry, weights, land: map.edition_of(self.id) });
        if self.fields.basis == basis {
            return;
        }
        let centre = husbandry.centre(map[self.tile].ground, config);
        self.fields = Fields { basis, centre, ..Fields::default() };
        for (place, tile) in map.ring(self.tile, Ring::Workable).map(|it| &map[it]).enumerate() {
            let (is_claimed, water) = (tile.claim == Some(self.id), !tile.is_land());
            let [food, shields, trade] =
                husbandry.yields(tile.yields.map(i32::from), tile.ground.improvements, water);
            self.fields.yields[place] = [food as u8, shields as u8, trade as u8, water.into()];
            self.fields.claimed |= u32::from(is_claimed) << place;
            self.fields.count += i32::from(is_claimed);
        }
    }
}

impl Fields {
    /// What the tile at `place` would bring in, if the city claims it.
    pub fn yields(&self, place: usize) -> Option<[i32; 3]> {
        let [food, shields, trade, _] = self.yields[place].map(i32::from);
        (self.claimed >> place & 1 == 1).then_some([food, shields, trade])
    }

    /// Counting the better ones of each takes no branch, which makes it quicker than a sort.
    fn ranking(&self, food_weight: i32, ai: &EconomyParams) -> [u8; WORKABLE] {
        let merits: [i32; WORKABLE] = std::array::from_fn(|place| {
            self.yields(place).map_or(-1, |it| weighted(it, food_weight, ai)) * 32 - place as i32
        });
        let mut ranks = [0; WORKABLE];
        for other in merits {
            ranks = std::array::from_fn(|it| ranks[it] + u32::from(other > merits[it]));
        }
        let mut ranking = [0; WORKABLE];
        (0..).zip(ranks).for_each(|(place, rank)| ranking[rank as usize] = place);
        ranking
    }

    /// Puts `citizens` on the best tiles that bring in the food `eaten`, and more if the city is
    /// `growing`.
    pub fn harvest(
        &mut self,
        citizens: i32,
        eaten: i32,
        growing: bool,
        ai: &EconomyParams,
    ) -> Harvest {
        const FOOD_ABOVE_ALL: i32 = 10_000;
        let (workers, food_weights) =
            (citizens.min(self.count), [1, ai.food_weight, FOOD_ABOVE_ALL]);
        let mut worth = usize::from(growing);
        loop {
            let ranking =
                self.rankings[worth].unwrap_or_else(|| self.ranking(food_weights[worth], ai));
            self.rankings[worth] = Some(ranking);
            let (mut sums, mut worked) = ([0; 4], 0);
            for &place in &ranking[..workers as usize] {
                sums =
                    std::array::from_fn(|it| sums[it] + i32::from(self.yields[place as usize][it]));
                worked |= 1 << place;
            }
            let yields = std::array::from_fn(|it| self.centre[it] + sums[it]);
            worth += 1;
            if yields[0] - eaten >= growing.into() || worth == food_weights.len() {
                return Harvest { yields, workers, worked, works_water: sums[3] > 0 };
            }
        }
    }
}
