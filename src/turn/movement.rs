//! Stacks follow their routes, and leave lands where they may not be.

use super::declaration::declare;
use super::orders::settling;
use crate::ids::{StackId, TileId};
use crate::world::Realm;
use crate::world::map::{Map, Ring};
use crate::world::router::Traveller;
use crate::world::unit::{Mission, Stack};

pub fn march(mut realm: Realm) {
    for civ in realm.in_turn(|it| !it.armies.is_empty()) {
        for army in realm.civs[civ].armies.clone() {
            advance(&mut realm, army);
            arrive(&mut realm, army);
        }
    }
}

/// Moves at the pace of the slowest unit. Any steps left are enough to enter the next tile.
fn advance(realm: &mut Realm, id: StackId) {
    let (rules, turn, army) = (realm.rules(), realm.turn(), &realm.stacks[id]);
    if army.route.is_empty() {
        return;
    }
    let (traveller, mut at) = (realm.traveller_on(army), army.tile);
    let (mut steps, mut alpine) = (i32::MAX, true);
    for unit in army.units.iter().map(|&it| &realm.units[it]) {
        steps = steps.min(unit.steps_left(rules, turn));
        alpine &= rules[unit.kind].alpine;
    }
    let civ = &realm.civs[army.owner];
    let (plotted_on, wary) = (civ.plot.map(|it| it.target), !civ.targets().is_empty());
    let objective = match army.mission {
        Mission::Assault(city) => Some(realm.cities[city].tile),
        _ => None,
    };
    let (map, route) = (&*realm.map, &mut realm.stacks[id].route);
    let cost = |from, to| if alpine { 1 } else { traveller.steps(&map[from], &map[to]) };
    let (mut spent, mut crossed_border) = (0, false);
    while let Some(mut next) = route.pop_if(|_| spent < steps) {
        if !traveller.may_enter(&map[next]) {
            route.clear();
            break;
        }
        let halts = route.is_empty() || spent + cost(at, next) >= steps;
        if let Some(onward) = route.last().copied().or(objective).filter(|_| wary && halts) {
            next = spread_out(map, &traveller, [at, next, onward]);
        }
        spent += cost(at, next);
        crossed_border |= map[next].owner.is_some() && map[next].owner == plotted_on;
        at = next;
    }
    if crossed_border {
        declare(realm, traveller.civ);
    }
    if spent > 0 {
        realm.move_stack(id, at);
        for &unit in &realm.stacks[id].units {
            realm.units[unit].spend(spent, turn);
        }
    }
}

/// One lost defence kills a whole tile, so an army that would halt on another steps beside it.
fn spread_out(map: &Map, traveller: &Traveller, [from, halt, onward]: [TileId; 3]) -> TileId {
    if map[halt].occupant.is_none() || map[halt].centre {
        return halt;
    }
    let serves = |&tile: &TileId| {
        map[tile].occupant.is_none()
            && map.distance(tile, onward) == 1
            && traveller.may_enter(&map[tile])
    };
    map.ring(from, Ring::Neighbours).find(serves).unwrap_or(halt)
}

fn arrive(realm: &mut Realm, id: StackId) {
    let Stack { owner, tile, mission, .. } = realm.stacks[id];
    match mission {
        Mission::Station(city) if realm.cities[city].tile == tile => realm.join_garrison(id, city),
        Mission::Settle(site) if site == tile && settling::is_open(realm, owner, site) => {
            realm.found_city(owner, site);
            realm.disband(realm.stacks[id].units[0]);
        }
        // A city on the very border can be reached without entering its lands.
        Mission::Assault(city) if realm.map.distance(realm.cities[city].tile, tile) == 1 => {
            declare(realm, owner);
        }
        _ => {}
    }
}

pub fn expel_trespassers(mut realm: Realm) {
    send_trespassers_home(&mut realm);
}

/// A treaty, or a border that has moved, can leave an army in the lands of a civ at peace.
pub fn send_trespassers_home(realm: &mut Realm) {
    for civ in realm.in_turn(|it| !it.armies.is_empty()) {
        let welcome = realm.traveller(civ, realm.civs[civ].enemies).lands;
        for army in realm.civs[civ].armies.clone() {
            if realm.map[realm.stacks[army].tile].owner.is_some_and(|it| !welcome.contains(it)) {
                realm.send_home(army);
            }
        }
    }
}
