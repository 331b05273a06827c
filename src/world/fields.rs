//! What a city's tiles yield to it, and which of them its citizens work.

use super::city::City;
use super::map::{Ground, Improvements, Map, Ring};
use crate::ids::TileId;
use crate::model::government::{Regime, TileRule};
use crate::scenario::Config;
use crate::scenario::ai::EconomyParams;
use crate::scenario::effects::CityEffects;

const WORKABLE: usize = Ring::Workable as usize;

pub fn weighted([food, shields, trade]: [i32; 3], food_weight: i32, ai: &EconomyParams) -> i32 {
    food * food_weight + shields * ai.shield_weight + trade * ai.trade_weight
}

/// What a city's buildings and government make of a tile's own yields.
#[derive(Clone, Copy)]
pub struct Husbandry<'a> {
    effects: &'a CityEffects,
    rule: TileRule,
}

impl<'a> Husbandry<'a> {
    pub fn of(city: &'a City, config: &Config) -> Self {
        let regime = city.regime(config);
        let rule = if city.situation.celebrating { regime.celebrating_tiles } else { regime.tiles };
        Self { effects: &city.effects, rule }
    }

    #[inline]
    pub fn yields(self, own: [i32; 3], has: Improvements, water: bool) -> [i32; 3] {
        let ([food, shields, trade], effects) = (own, self.effects);
        let penalty_above = self.rule.penalty_above.unwrap_or(i32::MAX);
        // Few cities have these bonuses, and the test is cheaper than the division.
        let bonus = |earned: bool, of: i32, percent: i32| {
            if percent > 0 && earned { of * percent / 100 } else { 0 }
        };
        let [food, shields, trade] = [
            food + i32::from(water) * effects.sea_food
                + bonus(has.irrigation, food, effects.irrigated_food_percent),
            shields + effects.tile_shields + i32::from(water) * effects.sea_shields,
            trade + i32::from(trade > 0) * effects.tile_trade,
        ]
        .map(|it| it - i32::from(it > penalty_above));
        let trade = trade + i32::from(trade > 0) * self.rule.trade;
        let trade = trade + bonus(has.road, trade, effects.road_trade_percent);
        [food, shields, trade].map(|it| it.min(u8::MAX.into()))
    }

    /// A city's own tile is worked for nothing, and counts as irrigated unless it has a mine.
    fn centre(self, ground: Ground, config: &Config) -> [i32; 3] {
        let improvements =
            Improvements { irrigation: !ground.improvements.mine, ..ground.improvements };
        let mut own = Ground { improvements, ..ground }.yields(config).map(i32::from);
        own[1] = own[1].max(config.scenario.cities.centre_shields);
        self.yields(own, improvements, false)
    }
}

/// The most food that a new city on `site` would have left once its one citizen has eaten.
pub fn first_surplus(map: &Map, site: TileId, regime: &Regime, config: &Config) -> i32 {
    let husbandry = Husbandry { effects: &CityEffects::default(), rule: regime.tiles };
    let around = map.ring(site, Ring::Workable).map(|it| &map[it]).filter(|it| it.on_map);
    let foods = around
        .map(|it| husbandry.yields(it.yields.map(i32::from), it.ground.improvements, false)[0]);
    husbandry.centre(map[site].ground, config)[0] + foods.max().unwrap_or(0)
        - config.scenario.cities.food_per_citizen
}

#[derive(Clone, Copy, Default)]
struct Field {
    place: u8,
    water: bool,
    yields: [i32; 3],
}

/// The tiles that a city could work.
pub struct Fields<'a> {
    ai: &'a EconomyParams,
    centre: [i32; 3],
    fields: [Field; WORKABLE],
    count: usize,
    /// The fields from best to worst, for each of the three worths of food, once asked for.
    rankings: [Option<[i32; WORKABLE]>; 3],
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

impl<'a> Fields<'a> {
    pub fn survey(city: &City, config: &Config, map: &Map, ai: &'a EconomyParams) -> Self {
        let husbandry = Husbandry::of(city, config);
        let (mut fields, mut count) = ([Field::default(); WORKABLE], 0);
        for (place, tile) in map.ring(city.tile, Ring::Workable).map(|it| &map[it]).enumerate() {
            if tile.claim == Some(city.id) {
                let (own, water) = (tile.yields.map(i32::from), !tile.is_land());
                let yields = husbandry.yields(own, tile.ground.improvements, water);
                fields[count] = Field { place: place as u8, water, yields };
                count += 1;
            }
        }
        let centre = husbandry.centre(map[city.tile].ground, config);
        Self { ai, centre, fields, count, rankings: [None; 3] }
    }

    /// Puts `citizens` on the best tiles that bring in the food `eaten`, and more if the city is
    /// `growing`.
    pub fn harvest(&mut self, citizens: i32, eaten: i32, growing: bool) -> Harvest {
        const FOOD_ABOVE_ALL: i32 = 10_000;
        let workers = citizens.min(self.count as i32);
        let bare = Harvest { yields: self.centre, workers, worked: 0, works_water: false };
        let mut harvest = bare;
        let food_weights = [1, self.ai.food_weight, FOOD_ABOVE_ALL];
        for (ranking, food_weight) in
            self.rankings.iter_mut().zip(food_weights).skip(growing.into())
        {
            let ranking = ranking.get_or_insert_with(|| {
                let rank = |it: usize| {
                    -weighted(self.fields[it].yields, food_weight, self.ai) * 32 + it as i32
                };
                let mut ranking = std::array::from_fn(rank);
                ranking[..self.count].sort_unstable();
                ranking
            });
            harvest = bare;
            for rank in &ranking[..workers as usize] {
                let field = &self.fields[(rank & 31) as usize];
                harvest.yields = std::array::from_fn(|it| harvest.yields[it] + field.yields[it]);
                harvest.worked |= 1 << field.place;
                harvest.works_water |= field.water;
            }
            if harvest.yields[0] - eaten >= growing.into() {
                break;
            }
        }
        harvest
    }
}
