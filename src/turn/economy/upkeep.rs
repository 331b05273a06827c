//! What a civ loses when it cannot pay: units for want of shields, and buildings for want of gold.

use crate::event::{Event, Want};
use crate::ids::{CityId, CivId, UnitId};
use crate::model::happiness::Order;
use crate::model::percent_of;
use crate::world::Realm;
use crate::world::unit::Unit;

pub fn disband(realm: &mut Realm, id: UnitId, want: Want) {
    let Unit { owner: civ, home: city, kind: unit, .. } = realm.units[id];
    realm.disband(id);
    realm.journal.record(|| Event::UnitDisbanded { civ, city, unit, want });
}

/// A city that is short of shields gives up its cheapest units, and its settlers last. It never
/// gives up a city's only defender.
pub fn disband_unpaid(realm: &mut Realm, id: CityId) {
    let rules = realm.rules();
    loop {
        let city = &realm.cities[id];
        if city.order == Order::Disorder || city.unit_upkeep(rules) <= city.output.shields {
            return;
        }
        let exempt = realm.civs[city.owner].means.exempt_units;
        let paid = realm.units.unordered().filter(|it| it.home == id && !exempt.contains(it.kind));
        let spare = paid.filter(|it| !it.permanent && realm.defended_alone_by(it.id).is_none());
        match spare.min_by_key(|it| (rules[it.kind].settles, rules[it.kind].cost, it.id)) {
            Some(unit) => disband(realm, unit.id, Want::Shields),
            None => return,
        }
    }
}

/// Sells the buildings that the civ values least until it is out of debt.
pub fn sell_buildings(realm: &mut Realm, id: CivId) {
    let rules = realm.rules();
    while realm.civs[id].gold < 0 {
        let means = &realm.civs[id].means;
        let for_sale = realm.cities_of(id).flat_map(|city| {
            let bills = city.bills(rules, means).filter(|&(it, _)| !rules[it].wonder);
            bills.map(|(it, _)| (rules[it].ai_value, city.size, city.id, it))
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
