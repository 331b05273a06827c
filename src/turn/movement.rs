//! Stacks follow their routes, and leave lands where they may not be.

use smallvec::SmallVec;

use super::declaration::declare;
use super::landing;
use super::orders::settling;
use crate::ids::{StackId, TileId};
use crate::world::Realm;
use crate::world::civ::StackIds;
use crate::world::map::Ring;
use crate::world::router::Route;
use crate::world::traveller::Traveller;
use crate::world::unit::{Mission, Stack, Transit};

pub fn march(realm: &mut Realm) {
    for civ in realm.in_turn(|it| !it.armies.is_empty() || !it.fleets.is_empty()) {
        for army in StackIds::from_slice(&realm.civs[civ].armies) {
            advance(realm, army);
            arrive(realm, army);
        }
        for fleet in StackIds::from_slice(&realm.civs[civ].fleets) {
            advance(realm, fleet);
            landing::arrive(realm, fleet);
        }
    }
}

/// Goes as far along `route` as the stack can this turn, and forgets the rest.
pub fn follow(realm: &mut Realm, id: StackId, route: Route) {
    realm.stacks[id].route = route;
    advance(realm, id);
    realm.stacks[id].route.clear();
}

/// A tile that an army can enter this turn, and the steps that it will have spent by then.
#[derive(Clone, Copy)]
struct Leg {
    tile: TileId,
    spent: i32,
}

/// Moves at the pace of the slowest unit. Any steps left are enough to enter the next tile.
fn advance(realm: &mut Realm, id: StackId) {
    let (rules, turn, army) = (realm.rules(), realm.turn(), &realm.stacks[id]);
    if army.route.is_empty() {
        return;
    }
    let (map, traveller) = (&*realm.map, realm.traveller_on(army));
    let (mut steps, mut alpine) = (i32::MAX, true);
    for unit in
        army.units.iter().map(|&it| &realm.units[it]).filter(|it| it.transit != Transit::Aboard)
    {
        steps = steps.min(unit.steps_left(rules, turn));
        alpine &= rules[unit.kind].alpine;
    }
    let onto = |from: Leg, tile: TileId| {
        let cost =
            if alpine { 1 } else { traveller.steps(map.footing(from.tile), map.footing(tile)) };
        Leg { tile, spent: from.spent + cost }
    };
    let mut at = Leg { tile: army.tile, spent: 0 };
    let mut legs = SmallVec::<[Leg; 12]>::new();
    let mut barred = false;
    for &next in army.route.iter().rev() {
        if at.spent >= steps {
            break;
        }
        barred = !traveller.may_step(map, traveller.is_pinned(map, at.tile), next);
        if barred {
            break;
        }
        legs.push(at);
        at = onto(at, next);
    }
    // From the farthest tile back, until there is one that it is safe to halt on.
    while let Some(&before) = legs.last() {
        if let Some(tile) = halting_place(realm, army, &traveller, before.tile, legs.len()) {
            at = onto(before, tile);
            break;
        }
        at = before;
        legs.pop();
    }
    let plotted_on = realm.civs[army.owner]
        .plot
        .map(|it| it.target)
        .filter(|_| matches!(army.mission, Mission::Assault(_)));
    let crosses = |leg: &Leg| map[leg.tile].owner == plotted_on;
    let crossed_border = plotted_on.is_some() && legs.iter().chain([&at]).any(crosses);
    let Stack { route, waited, .. } = &mut realm.stacks[id];
    route.truncate(if barred { 0 } else { route.len() - legs.len() });
    let hangs_back = legs.is_empty() && !route.is_empty();
    *waited = if hangs_back { *waited + 1 } else { 0 };
    if legs.is_empty() {
        return;
    }
    if crossed_border {
        declare(realm, traveller.civ);
    }
    realm.move_stack(id, at.tile);
    for &unit in &realm.stacks[id].units {
        let unit = &mut realm.units[unit];
        if unit.transit != Transit::Aboard {
            unit.spend(at.spent, turn);
        }
    }
}

/// Where an army would halt for the `nth` tile of its route, coming from `from`.
///
/// One lost defence kills a whole tile, so with war about, an army steps beside another rather
/// than join it, and hangs back rather than swell it past the limit, while its patience lasts.
fn halting_place(
    realm: &Realm,
    army: &Stack,
    traveller: &Traveller,
    from: TileId,
    nth: usize,
) -> Option<TileId> {
    let (map, ahead) = (&*realm.map, &army.route[..army.route.len() - nth]);
    let halt = army.route[ahead.len()];
    let objective = match army.mission {
        Mission::Assault(city) => Some(realm.cities[city].tile),
        _ => None,
    };
    let is_shared = traveller.is_on_foot()
        && map[halt].occupant.is_some()
        && !map[halt].centre
        && !map[halt].ground.improvements.fortress;
    let ai = &realm.rules().ai(army.owner).army;
    let wary = || {
        is_shared
            && army.waited <= ai.patience_turns
            && !realm.civs[army.owner].targets().is_empty()
    };
    let Some(onward) = ahead.last().copied().or(objective).filter(|_| wary()) else {
        return Some(halt);
    };
    let units_with_it = |tile: TileId| map.headcount(tile) as usize + army.units.len();
    let pinned = traveller.is_pinned(map, from);
    let onward = map[onward].at;
    let serves = |&tile: &TileId| {
        map[tile].at.distance(onward) == 1 && traveller.may_step(map, pinned, tile)
    };
    let (units, tile) =
        map.ring(from, Ring::Neighbours).filter(serves).map(|it| (units_with_it(it), it)).min()?;
    (units <= (ai.tile_limit as usize).max(army.units.len()) && tile != army.tile).then_some(tile)
}

fn arrive(realm: &mut Realm, id: StackId) {
    let Stack { owner, tile, mission, .. } = realm.stacks[id];
    match mission {
        Mission::Station(city) if realm.cities[city].tile == tile => realm.quarter_stack(id, city),
        Mission::Settle(site) if site == tile && settling::is_open(realm, owner, site) => {
            realm.found_city(owner, site);
            realm.disband(&[realm.stacks[id].units[0]]);
        }
        // A city on the very border can be reached without entering its lands.
        Mission::Assault(city) if realm.map.distance(realm.cities[city].tile, tile) == 1 => {
            declare(realm, owner);
        }
        _ => {}
    }
}

/// A treaty, or a border that has moved, can leave an army in the lands of a civ at peace.
pub fn send_trespassers_home(realm: &mut Realm) {
    for civ in realm.in_turn(|it| !it.armies.is_empty()) {
        let welcome = realm.traveller(civ, realm.civs[civ].enemies).lands;
        for army in StackIds::from_slice(&realm.civs[civ].armies) {
            if realm.map[realm.stacks[army].tile].owner.is_some_and(|it| !welcome.contains(it)) {
                realm.send_home(army);
            }
        }
    }
}
