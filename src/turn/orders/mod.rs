//! Where each stack is to go. Nothing moves or fights here.

pub mod campaign;
pub mod colonising;
pub mod crossing;
mod defence;
pub mod forts;
pub mod garrison;
mod navy;
pub mod objective;
pub mod settling;

use crate::ids::{CityId, CivId, StackId};
use crate::world::Realm;
use crate::world::civ::StackIds;
use crate::world::router::Route;
use crate::world::unit::{Mission, Stack};

/// A civ at peace with no stack on the road costs nothing here.
pub fn give_orders(realm: &mut Realm) {
    for civ in realm.in_turn(|it| {
        !it.armies.is_empty() || !it.fleets.is_empty() || it.at_war() || it.plot.is_some()
    }) {
        defence::sound_alarms(realm, civ);
        campaign::review(realm, civ);
        direct_armies(realm, civ);
        navy::direct_fleets(realm, civ);
        defence::intercept(realm, civ);
        campaign::launch(realm, civ);
        campaign::muster(realm, civ);
        navy::leave_harbours(realm, civ);
    }
}

fn direct_armies(realm: &mut Realm, civ: CivId) {
    let mut idle = StackIds::new();
    for id in StackIds::from_slice(&realm.civs[civ].armies) {
        let army = &realm.stacks[id];
        if is_worth_pursuing(realm, army) {
            keep_going(realm, id);
        } else if realm.rules()[realm.units[army.units[0]].kind].settles {
            settling::direct(realm, id);
        } else {
            idle.push(id);
        }
    }
    let pressing_on = campaign::objective_for(realm, civ, &idle);
    for id in idle {
        let army = &realm.stacks[id];
        let objective = pressing_on
            .or_else(|| is_marooned(realm, army).then(|| nearest_enemy_city(realm, army))?);
        let mission =
            objective.map_or_else(|| Mission::Station(refuge(realm, army)), Mission::Assault);
        let army = &mut realm.stacks[id];
        (army.mission, army.waited) = (mission, 0);
        army.route.clear();
        keep_going(realm, id);
    }
}

fn is_worth_pursuing(realm: &Realm, army: &Stack) -> bool {
    match army.mission {
        Mission::Garrison | Mission::Idle | Mission::Invade { .. } | Mission::Hunt => false,
        Mission::Hold => forts::is_worth_holding(realm, army),
        Mission::Settle(site) => {
            settling::is_open(realm, army.owner, site)
                && (!army.route.is_empty() || army.tile == site)
        }
        Mission::Station(city) => realm.cities.get(city).is_some_and(|it| it.owner == army.owner),
        Mission::Assault(city) => {
            let civ = &realm.civs[army.owner];
            let is_hostile =
                || realm.cities.get(city).is_some_and(|it| civ.enemies.contains(it.owner));
            civ.campaign.is_some_and(|it| it.objective == city)
                || (is_hostile() && is_marooned(realm, army))
        }
        Mission::Intercept(invader) => defence::is_worth_chasing(realm, army, invader),
    }
}

/// Whether its civ has no city on its landmass, so that it has nowhere to fall back to.
fn is_marooned(realm: &Realm, army: &Stack) -> bool {
    !realm.cities_of(army.owner).any(|it| realm.map.are_joined(it.tile, army.tile))
}

fn nearest_enemy_city(realm: &Realm, army: &Stack) -> Option<CityId> {
    let cities = realm.enemy_cities(army.owner);
    let ashore = cities.filter(|it| realm.map.are_joined(it.tile, army.tile));
    ashore.min_by_key(|it| realm.map.distance(it.tile, army.tile)).map(|it| it.id)
}

fn refuge(realm: &Realm, army: &Stack) -> CityId {
    let way = |tile| (!realm.map.are_joined(tile, army.tile), realm.map.distance(tile, army.tile));
    realm
        .cities_of(army.owner)
        .min_by_key(|it| way(it.tile))
        .expect("a civ with units has a city")
        .id
}

/// Finds a way for an army that has none, and counts the turns on which it gets nowhere.
fn keep_going(realm: &mut Realm, id: StackId) {
    let army = &realm.stacks[id];
    let chasing = matches!(army.mission, Mission::Intercept(_));
    if army.mission == Mission::Hold || (!army.route.is_empty() && !chasing) {
        return;
    }
    let (civ, mission) = (army.owner, army.mission);
    let patience = realm.rules().ai(civ).army.patience_turns;
    // A search that fails covers the whole region, so a barred army looks only once more.
    let looks = chasing || army.waited == 0 || army.waited == patience;
    let route = looks.then(|| find_route(realm, id)).flatten().unwrap_or_default();
    let army = &mut realm.stacks[id];
    army.waited = if route.is_empty() { army.waited + 1 } else { 0 };
    army.route = route;
    if army.waited <= patience {
        return;
    }
    match mission {
        Mission::Assault(_) if is_marooned(realm, &realm.stacks[id]) => realm.stacks[id].waited = 0,
        Mission::Assault(city) => {
            campaign::call_off(realm, civ, city);
            realm.stacks[id].mission = Mission::Station(refuge(realm, &realm.stacks[id]));
            realm.stacks[id].waited = 0;
        }
        Mission::Intercept(_) => realm.stacks[id].mission = Mission::Idle,
        // Borders have closed around it.
        _ => realm.send_home(id),
    }
}

fn find_route(realm: &mut Realm, id: StackId) -> Option<Route> {
    let army = &realm.stacks[id];
    let (goal, slack) = match army.mission {
        Mission::Settle(site) => (site, 0),
        Mission::Station(city) => (realm.cities[city].tile, 0),
        Mission::Assault(city) => (realm.cities[city].tile, 1),
        Mission::Intercept(invader) => (realm.stacks[invader].tile, 1),
        _ => return None,
    };
    if !realm.map.are_joined(army.tile, goal) {
        return None;
    }
    let traveller = realm.traveller_on(army);
    realm.router.toward(realm.map, &traveller, army.tile, goal, slack)
}
