//! Where aircraft land: in their civ's cities, and on its ships that have room for them.

use super::sea;
use crate::ids::{CityId, CivId, StackId, TileId, UnitId};
use crate::scenario::role::Role;
use crate::turn::movement;
use crate::world::Realm;
use crate::world::civ::StackIds;
use crate::world::unit::{Mission, Stack, Transit};

#[derive(Clone, Copy)]
enum Base {
    Ship(StackId),
    City(CityId),
}

/// Every place that the aircraft could land on. Ships that are laid up in port take none.
fn bases(realm: &Realm, unit: UnitId) -> Vec<(TileId, Base)> {
    let civ = &realm.civs[realm.units[unit].owner];
    let fleets = civ.fleets.iter().map(|&it| &realm.stacks[it]);
    let in_service = fleets.filter(|it| it.mission != Mission::Idle || !realm.map[it.tile].centre);
    let ships = in_service.filter(|it| realm.stowage(it).0.take(realm.kind_of(unit)));
    let cities = realm.cities_of(civ.id).map(|it| (it.tile, Base::City(it.id)));
    ships.map(|it| (it.tile, Base::Ship(it.id))).chain(cities).collect()
}

/// Flies to the first of `bases` that it can reach this turn, if there is one. Landing ends its turn.
fn land(realm: &mut Realm, unit: UnitId, bases: &[(TileId, Base)]) -> bool {
    let (rules, turn, from) = (realm.rules(), realm.turn(), realm.tile_of(unit));
    let moves = realm.units[unit].steps_left(rules, turn) / rules.scenario.combat.steps_per_move;
    let pilot = realm.pilot(realm.units[unit].owner).within(moves);
    let Some(&(_, base)) = bases.iter().find(|&&(tile, _)| {
        realm.map.distance(from, tile) <= moves
            && realm.router.toward(realm.map, &pilot, from, tile, 0).is_some()
    }) else {
        return false;
    };
    match base {
        Base::Ship(fleet) => realm.embark(&[unit], fleet),
        Base::City(city) => realm.quarter(&[unit], city),
    }
    realm.units[unit].end_turn(rules, turn);
    true
}

/// Each aircraft in flight lands at the nearest base that it can, or else heads for the nearest.
pub fn recall_all(realm: &mut Realm, civ: CivId) {
    for wing in StackIds::from_slice(&realm.civs[civ].wings) {
        let (unit, from) = (realm.stacks[wing].units[0], realm.stacks[wing].tile);
        if !matches!(realm.units[unit].transit, Transit::Aloft(_)) {
            continue;
        }
        let mut bases = bases(realm, unit);
        bases.sort_by_key(|&(tile, _)| realm.map.distance(from, tile));
        if land(realm, unit, &bases)
            || realm.units[unit].steps_left(realm.rules(), realm.turn()) == 0
        {
            continue;
        }
        let pilot = realm.pilot(civ);
        let route = bases
            .first()
            .and_then(|&(tile, _)| realm.router.toward(realm.map, &pilot, from, tile, 0));
        movement::follow(realm, wing, route.unwrap_or_default());
    }
}

/// An aircraft joins a ship that is bound for the front, or hops to a city nearer the enemy.
pub fn move_up(realm: &mut Realm, unit: UnitId, targets: &[TileId]) {
    let (civ, from) = (&realm.civs[realm.units[unit].owner], realm.tile_of(unit));
    let objective = civ.campaign.and_then(|it| realm.cities.get(it.objective)).map(|it| it.tile);
    let front = objective
        .or_else(|| targets.iter().copied().min_by_key(|&it| realm.map.distance(it, from)));
    let is_bound =
        |fleet: &Stack| fleet.mission == Mission::Hunt && sea::front(realm, fleet).is_some();
    let is_free = match realm.units[unit].transit {
        Transit::Aboard => !is_bound(&realm.stacks[realm.units[unit].stack]),
        transit => transit == Transit::None,
    };
    let Some(front) = front.filter(|_| is_free) else {
        return;
    };
    let to_front = |tile: TileId| realm.map.distance(tile, front);
    let mut bases = bases(realm, unit);
    bases.retain(|&(tile, base)| match base {
        Base::Ship(fleet) => {
            realm.kind_of(unit).role != Role::Fighter && is_bound(&realm.stacks[fleet])
        }
        Base::City(_) => to_front(tile) < to_front(from),
    });
    bases.sort_by_key(|&(tile, base)| (matches!(base, Base::City(_)), to_front(tile)));
    land(realm, unit, &bases);
}
