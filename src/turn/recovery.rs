//! Wounded units that have rested all turn heal.

use crate::model::combat::Domain;
use crate::model::percent_of;
use crate::world::Realm;
use crate::world::unit::Unit;

pub fn heal(realm: &mut Realm) {
    let (rules, turn) = (realm.rules(), realm.turn());
    let resting = |it: &Unit| it.hit_points < rules[it.kind].hit_points && it.active_turn < turn;
    for id in realm.units.ids_where(resting) {
        let percent = healing_percent(realm, &realm.units[id]);
        let unit = &mut realm.units[id];
        let full = rules[unit.kind].hit_points;
        // Rounded up, so that a ruleset with few hit points still heals.
        unit.hit_points = full.min(unit.hit_points + full - percent_of(full, 100 - percent) as i32);
    }
}

fn healing_percent(realm: &Realm, unit: &Unit) -> i32 {
    let (healing, at) = (&realm.rules().scenario.healing, realm.stacks[unit.stack].tile);
    let domain = realm.rules()[unit.kind].abilities.domain;
    if let Some(city) = realm.map[at].city() {
        let effects = &realm.cities[city].effects;
        let (restores, percent) = match domain {
            Domain::Land => (effects.heals, healing.city_percent),
            Domain::Sea => (effects.dockyard, healing.craft_percent),
            Domain::Air => (effects.airfield, healing.craft_percent),
        };
        return if restores { 100 } else { percent };
    }
    if domain != Domain::Land {
        return healing.open_percent;
    }
    let near = realm
        .cities_of(unit.owner)
        .filter(|it| realm.map.distance(it.tile, at) <= healing.near_city_range);
    let care = near.map(|city| 1 + i32::from(city.effects.heals)).max().unwrap_or(0);
    let fortress = realm.map[at].ground.improvements.fortress;
    let rest = if fortress { healing.fortress_percent } else { healing.open_percent };
    (rest + care * healing.near_city_percent).min(100)
}
