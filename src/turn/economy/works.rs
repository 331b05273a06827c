//! Each city improves its own tiles, one job at a time.

use crate::ids::{CityId, TileId};
use crate::model::percent_of;
use crate::scenario::Config;
use crate::turn::orders::forts;
use crate::world::Realm;
use crate::world::city::{City, Improvement, Job};
use crate::world::fields::{Husbandry, weighted};
use crate::world::map::{Ground, Ring};

/// Finishes the city's job if it is due, and starts the next.
pub fn advance(realm: &mut Realm, id: CityId) {
    let (rules, turn, city) = (realm.rules(), realm.turn(), &mut realm.cities[id]);
    if city.works_turn > turn {
        return;
    }
    if let Some(Job { tile, improvement }) = city.job.take()
        && realm.map[tile].claim == Some(id)
    {
        realm.map.lay(tile, rules, |ground| improvement.add_to(&mut ground.improvements));
        realm.reckon_citizens(id);
    }
    let city = &realm.cities[id];
    let works = &rules.scenario.works;
    let fortress = || {
        Some((
            Job { tile: forts::site(realm, city)?, improvement: Improvement::Fortress },
            works.fortress_turns,
        ))
    };
    let next = best_job(realm, city).or_else(fortress);
    let city = &mut realm.cities[id];
    city.job = next.map(|(job, _)| job);
    // With nothing to do it sleeps until it grows, is pillaged or has a new government.
    city.works_turn = next.map_or(i32::MAX, |(_, turns)| {
        turn + (percent_of(turns, works.time_percent) as i32).max(1)
    });
}

/// The job that gains the most for each turn of work, with its turns. A tile that nobody works
/// counts for what it would give over the poorest one that somebody does.
fn best_job(realm: &Realm, city: &City) -> Option<(Job, i32)> {
    let (rules, map) = (realm.rules(), &realm.map);
    let ai = &rules.ai(city.owner).economy;
    let husbandry = Husbandry::of(city, rules);
    let worth = |own, has, water| weighted(husbandry.yields(own, has, water), ai.food_weight, ai);
    let value = |tile: TileId| {
        let tile = &map[tile];
        worth(tile.yields.map(i32::from), tile.ground.improvements, !tile.is_land())
    };
    let is_worked = |place: usize| city.output.worked >> place & 1 == 1;
    let tiles = map.ring(city.tile, Ring::Workable).enumerate();
    let poorest =
        tiles.clone().filter(|&(place, _)| is_worked(place)).map(|(_, it)| value(it)).min();
    let mut best = None;
    let mut best_rate = 0;
    for (place, tile) in
        tiles.filter(|&(_, it)| map[it].claim == Some(city.id) && map[it].is_land())
    {
        let options = options(&map[tile].ground, rules);
        if options == [None; 3] {
            continue;
        }
        let to_beat = value(tile).max(poorest.filter(|_| !is_worked(place)).unwrap_or(0));
        for (improvement, added, turns) in options.into_iter().flatten() {
            // A road on a worked tile is worth a little even where it brings no trade.
            let useful = improvement == Improvement::Road && is_worked(place);
            let mut has = map[tile].ground.improvements;
            improvement.add_to(&mut has);
            let own = std::array::from_fn(|it| i32::from(map[tile].yields[it]) + added[it]);
            let gain = 100 * (worth(own, has, false) - to_beat) + i32::from(useful);
            if gain > 0 && gain * 100 / turns + 1 > best_rate {
                best_rate = gain * 100 / turns + 1;
                best = Some((Job { tile, improvement }, turns));
            }
        }
    }
    best
}

/// What a tile can still get: the improvement, the yields that it adds, and its turns.
fn options(ground: &Ground, config: &Config) -> [Option<(Improvement, [i32; 3], i32)>; 3] {
    let (terrain, has) = (&config[ground.terrain], ground.improvements);
    let bare = !has.irrigation && !has.mine;
    let road_turns = config.scenario.works.road_turns * terrain.move_cost;
    [
        (!has.road).then_some((Improvement::Road, [0, 0, terrain.road_trade], road_turns)),
        (bare && terrain.irrigation_food > 0).then_some((
            Improvement::Irrigation,
            [terrain.irrigation_food, 0, 0],
            terrain.irrigation_turns,
        )),
        (bare && terrain.mine_shields > 0).then_some((
            Improvement::Mine,
            [0, terrain.mine_shields, 0],
            terrain.mine_turns,
        )),
    ]
}
