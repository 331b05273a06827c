//! What a civ loses when it cannot pay: units for want of shields, and buildings for want of gold.

use crate::event::{Event, Want};
use crate::ids::{CityId, CivId, UnitId};
use crate::model::happiness::Order;
use crate::model::percent_of;
use crate::world::Realm;
use crate::world::city::City;
use crate::world::unit::Unit;

pub fn disband(realm: &mut Realm, id: UnitId, want: Want) {
    let Unit { owner: civ, home: city, kind: unit, .. } = realm.units[id];
    realm.disband(&[id]);
    realm.journal.record(|| Event::UnitDisbanded { civ, city, unit, want });
}

/// A city that is short of shields passes its cheapest units, and its settlers and ships at sea last, to the nearest
/// cities that can support them, or else disbands them. It never gives up a city's only defender.
pub fn shed_unpaid(realm: &mut Realm, id: CityId) {
    let rules = realm.rules();
    let is_short = |city: &City| {
        city.order != Order::Disorder && city.unit_upkeep(rules) > city.output.shields
    };
    if !is_short(&realm.cities[id]) {
        return;
    }
    let City { owner, tile, .. } = realm.cities[id];
    let exempt = realm.civs[owner].means.exempt_units;
    let mut units =
        realm.units.ids_where(|it| it.home == id && !it.permanent && !exempt.contains(it.kind));
    units.sort_by_key(|&it| {
        (!realm.map[realm.tile_of(it)].is_land(), realm.kind_of(it).settles, realm.kind_of(it).cost)
    });
    for unit in units {
        if !is_short(&realm.cities[id]) {
            return;
        }
        // It may have gone down with its ship.
        if realm.units.get(unit).is_none() {
            continue;
        }
        let able = realm.cities_of(owner).filter(|it| it.can_support_another(rules));
        match able.min_by_key(|it| realm.map.distance(it.tile, tile)) {
            Some(city) => realm.rehome(unit, city.id),
            None if realm.defended_alone_by(unit).is_some() => {}
            None => disband(realm, unit, Want::Shields),
        }
    }
}

/// Sells the buildings that the civ values least, and those that pay for themselves last, until it
/// is out of debt.
pub fn sell_buildings(realm: &mut Realm, id: CivId) {
    let rules = realm.rules();
    while realm.civs[id].gold < 0 {
        let (means, tax) = (&realm.civs[id].means, realm.civs[id].state.rates.tax);
        let for_sale = realm.cities_of(id).flat_map(|city| {
            let bills = city.bills(rules, means).filter(|&(it, _)| !rules[it].wonder);
            bills.map(move |(it, _)| {
                (city.profits_by(&rules[it], tax), rules[it].ai_value, city.size, city.id, it)
            })
        });
        let Some((.., city, building)) = for_sale.min() else {
            realm.civs[id].gold = 0;
            return;
        };
        realm.civs[id].gold +=
            percent_of(rules[building].cost, rules.scenario.cities.sale_gold_percent);
        realm.cities[city].buildings.remove(building);
        realm.reckon_buildings(city);
        realm.journal.record(|| Event::BuildingSold { civ: id, city, building });
    }
}
