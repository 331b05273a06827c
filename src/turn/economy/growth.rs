//! Cities grow by food or by celebration, and starve.

use super::upkeep;
use crate::event::Want;
use crate::ids::CityId;
use crate::model::happiness::Order;
use crate::model::percent_of;
use crate::world::Realm;

pub fn grow_or_starve(realm: &mut Realm, id: CityId) {
    let (rules, city) = (realm.rules(), &mut realm.cities[id]);
    if city.food < 0 {
        city.food = 0;
        return starve(realm, id);
    }
    let goes_on_celebrating = city.order == Order::Celebration && city.order_turns > 1;
    let mut size = city.size;
    if city.food >= city.food_box(rules) {
        let next_box = city.food_box(rules) + rules.scenario.cities.food_to_grow;
        city.food = percent_of(next_box, city.effects.food_kept_percent) as i32;
        size += 1;
    }
    if goes_on_celebrating && city.would_grow_by_celebration(rules) && city.output.food_surplus > 0
    {
        size = city.size_limit(rules).min(size + 1);
    }
    if size > city.size {
        realm.resize(id, size);
    }
}

/// A settler that the city feeds goes first.
fn starve(realm: &mut Realm, id: CityId) {
    let (rules, city) = (realm.rules(), &realm.cities[id]);
    let civ = &realm.civs[city.owner];
    let units = civ.armies.iter().chain(&civ.fleets).flat_map(|&it| &realm.stacks[it].units);
    let settler = units
        .map(|&it| &realm.units[it])
        .rfind(|it| it.home == id && rules[it.kind].settles && !it.permanent);
    match settler.filter(|_| city.regime(rules).settler_food > 0) {
        Some(settler) => upkeep::disband(realm, settler.id, Want::Food),
        None => realm.resize(id, (city.size - 1).max(1)),
    }
}
