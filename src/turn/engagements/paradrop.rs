//! Paratroops drop from their cities: into an empty enemy city, or beside one that is under attack.

use crate::event::Event;
use crate::ids::{CityId, CivId, TileId, UnitId};
use crate::scenario::role::Role;
use crate::turn::battle::Attack;
use crate::turn::conquest;
use crate::turn::orders::garrison;
use crate::world::Realm;
use crate::world::civ::CityIds;
use crate::world::map::Ring;
use crate::world::unit::{Mission, Transit};

pub fn jump(realm: &mut Realm, civ: CivId) {
    let (rules, turn) = (realm.rules(), realm.turn());
    if realm.civs[civ].count_units(rules, |it| it.role == Role::Paratrooper) == 0 {
        return;
    }
    for base in CityIds::from_slice(&realm.civs[civ].cities) {
        for unit in realm.stacks[realm.cities[base].garrison].units.clone() {
            let is_ready = realm.kind_of(unit).role == Role::Paratrooper
                && realm.units[unit].active_turn < turn
                && realm.units[unit].is_fit(rules)
                && garrison::has_surplus(realm, &realm.cities[base]);
            if let Some((city, tile)) = is_ready.then(|| drop_zone(realm, unit)).flatten() {
                come_down(realm, unit, city, tile);
            }
        }
    }
}

/// The city to go against, and the tile to come down on.
fn drop_zone(realm: &Realm, unit: UnitId) -> Option<(CityId, TileId)> {
    let (map, civ, from) = (&*realm.map, &realm.civs[realm.units[unit].owner], realm.tile_of(unit));
    let in_range = |tile: TileId| map.distance(from, tile) <= realm.kind_of(unit).paradrop;
    let cities = realm.enemy_cities(civ.id);
    let empty = cities.filter(|it| in_range(it.tile) && map.headcount(it.tile) == 0);
    if let Some(city) = empty.max_by_key(|it| it.size) {
        return Some((city.id, city.tile));
    }
    let city = realm.cities.get(civ.campaign?.objective)?;
    let is_besieged =
        civ.armies.iter().any(|&it| map.distance(realm.stacks[it].tile, city.tile) == 1);
    let attack = Attack::on_arrival(realm, unit, city.tile)?;
    let traveller = realm.traveller(civ.id, civ.enemies);
    let zones = map
        .ring(city.tile, Ring::Neighbours)
        .filter(|&it| in_range(it) && traveller.may_enter(map, it) && !map[it].centre);
    let zone = zones.min_by_key(|&it| (map.headcount(it), -realm.site(it).terrain_percent))?;
    (is_besieged || attack.is_worthwhile(realm)).then_some((city.id, zone))
}

fn come_down(realm: &mut Realm, id: UnitId, city: CityId, tile: TileId) {
    let (turn, unit) = (realm.turn(), &mut realm.units[id]);
    unit.transit = Transit::Dropped(turn);
    unit.spend(0, turn);
    let (civ, unit, at) = (unit.owner, unit.kind, realm.map[tile].at);
    let war_id = realm.war_between(civ, realm.cities[city].owner).id;
    realm.journal.record(|| Event::Paradrop { war_id, civ, city, at, unit });
    if realm.map[tile].centre {
        conquest::capture(realm, city, &[id]);
    } else {
        realm.set_down(&[id], tile, Mission::Assault(city));
    }
}
