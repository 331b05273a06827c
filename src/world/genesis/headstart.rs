//! The cities that a civ begins with where the scenario places none.

use crate::ids::{CityId, CivId, TileId};
use crate::world::Realm;
use crate::world::map::Ring;

pub fn give(realm: &mut Realm, capitals: &[TileId]) {
    let (rules, spec) = (realm.rules(), &realm.rules().scenario.start);
    let seats = rules.seats().zip(capitals.iter().copied());
    let mut homeless: Vec<_> =
        seats.filter(|&(civ, _)| realm.civs[civ].capital.is_none()).collect();
    let mut cities: Vec<CityId> =
        homeless.iter().map(|&(civ, site)| realm.found_city(civ, site)).collect();
    // Each civ takes one site in its turn, and the order turns round, so none gets all the best.
    homeless.sort_by_key(|&(civ, _)| realm.precedence(civ));
    for _ in 1..spec.city_count {
        homeless.retain(|&(civ, _)| {
            next_site(realm, civ).map(|site| cities.push(realm.found_city(civ, site))).is_some()
        });
        homeless.reverse();
    }
    for &city in &cities {
        realm.resize(city, spec.city_size);
        rules.start.buildings.iter().for_each(|building| realm.add_building(city, building));
        let (defender, garrison) =
            (realm.civs[realm.cities[city].owner].means.defender, realm.cities[city].garrison);
        for kind in (0..spec.defenders).filter_map(|_| defender) {
            realm.raise(kind, city, garrison);
        }
    }
    cities.into_iter().filter(|_| spec.improved).for_each(|city| improve(realm, city));
}

/// The best site near one of the civ's cities, as its settlers would judge from the capital.
/// A civ that is hemmed in packs them as closely as the rules allow.
fn next_site(realm: &Realm, civ: CivId) -> Option<TileId> {
    let (rules, map, ai) = (realm.rules(), &*realm.map, &realm.rules().ai(civ).economy);
    let capital = realm.cities[realm.civs[civ].capital?].tile;
    let is_open = |site: TileId, spacing: i32| {
        map.clearance(site) >= spacing
            && map.site_value(site) >= ai.min_site_value
            && map.are_joined(site, capital)
            && map[site].occupant.is_none()
            && map[site].owner.is_none_or(|it| it == civ)
    };
    let closest = rules.scenario.cities.min_distance;
    [closest.max(ai.city_spacing), closest].into_iter().find_map(|spacing| {
        let near = realm.cities_of(civ).flat_map(|city| map.square(city.tile, spacing + 1));
        near.filter(|&it| is_open(it, spacing))
            .max_by_key(|&site| map.site_merit(site, capital, ai))
    })
}

fn improve(realm: &mut Realm, city: CityId) {
    let rules = realm.rules();
    for tile in realm.map.ring_ids(realm.cities[city].tile, Ring::Workable) {
        if realm.map[tile].claim == Some(city) && realm.map[tile].is_land() {
            realm.map.lay(tile, rules, |ground| {
                let (terrain, has) = (&rules[ground.terrain], &mut ground.improvements);
                has.road = true;
                has.mine |= !has.irrigation && terrain.mine_shields > terrain.irrigation_food;
                has.irrigation |= !has.mine && terrain.irrigation_food > 0;
            });
        }
    }
    realm.reckon_citizens(city);
}
