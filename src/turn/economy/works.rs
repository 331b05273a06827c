//! Each city improves its own tiles, one job at a time.

use crate::ids::CityId;
use crate::model::percent_of;
use crate::turn::orders::forts;
use crate::world::Realm;
use crate::world::city::{City, Improvement, Job};
use crate::world::fields::{Husbandry, weighted};
use crate::world::map::Ring;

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
    let city = &mut realm.cities[id];
    city.survey_fields(rules, realm.map, &rules.ai(city.owner).economy);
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
    let (rules, map) = (realm.rules(), &*realm.map);
    let (ai, husbandry) = (&rules.ai(city.owner).economy, Husbandry::of(city, rules));
    let worth = |yields| weighted(yields, ai.food_weight, ai);
    let is_worked = |place: usize| city.output.worked >> place & 1 == 1;
    let worked = (0..Ring::Workable as usize).filter(|&it| is_worked(it));
    let poorest = worked.filter_map(|it| city.fields.yields(it)).map(worth).min().unwrap_or(0);
    let (mut best, mut best_rate) = (None, 0);
    for (place, tile) in map.ring(city.tile, Ring::Workable).enumerate() {
        let has = map[tile].ground.improvements;
        let bare = !has.irrigation & !has.mine;
        let is_unfinished = map[tile].is_land() & (bare | !has.road);
        let Some(now) = city.fields.yields(place).filter(|_| is_unfinished) else { continue };
        let shortfall = if is_worked(place) { 0 } else { (poorest - worth(now)).max(0) };
        let mut weigh = |improvement, added_worth: i32, turns: i32| {
            // A road on a worked tile is worth a little even where it brings no trade.
            let useful = improvement == Improvement::Road && is_worked(place);
            let gain = 100 * (added_worth - shortfall) + i32::from(useful);
            if (gain > 0) & (i64::from(gain) * 100 >= i64::from(best_rate) * i64::from(turns)) {
                best_rate = gain * 100 / turns + 1;
                best = Some((Job { tile, improvement }, turns));
            }
        };
        let (terrain, [food, shields, trade]) =
            (&rules[map[tile].ground.terrain], map[tile].yields.map(i32::from));
        if !has.road {
            let added = husbandry.trade(trade + terrain.road_trade, true) - now[2];
            weigh(
                Improvement::Road,
                added * ai.trade_weight,
                rules.scenario.works.road_turns * terrain.move_cost,
            );
        }
        if bare && terrain.irrigation_food > 0 {
            let added = husbandry.food(food + terrain.irrigation_food, true, false) - now[0];
            weigh(Improvement::Irrigation, added * ai.food_weight, terrain.irrigation_turns);
        }
        if bare && terrain.mine_shields > 0 {
            let added = husbandry.shields(shields + terrain.mine_shields, false) - now[1];
            weigh(Improvement::Mine, added * ai.shield_weight, terrain.mine_turns);
        }
    }
    best
}
