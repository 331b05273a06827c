//! Where each fleet is to sail.

use super::{campaign, colonising, crossing, settling};
use crate::ids::{CityId, CivId, StackId, TileId, UnitId};
use crate::model::combat::Domain;
use crate::world::Realm;
use crate::world::civ::StackIds;
use crate::world::router::Route;
use crate::world::unit::{Mission, Stack};

pub fn assign(realm: &mut Realm, id: StackId, (mission, route): (Mission, Route)) {
    let fleet = &mut realm.stacks[id];
    (fleet.mission, fleet.route, fleet.waited) = (mission, route, 0);
}

fn is_in_harbour(realm: &Realm, fleet: &Stack) -> bool {
    fleet.mission == Mission::Idle && realm.map[fleet.tile].centre && realm.is_unladen(fleet)
}

pub fn direct_fleets(realm: &mut Realm, civ: CivId) {
    for id in StackIds::from_slice(&realm.civs[civ].fleets) {
        let fleet = &realm.stacks[id];
        if is_worth_sailing(realm, fleet) {
            keep_sailing(realm, id);
        } else if !is_in_harbour(realm, fleet) {
            match errand(realm, id).or_else(|| return_to_port(realm, id)) {
                Some(orders) => assign(realm, id, orders),
                None => drift(realm, id),
            }
        }
    }
}

/// A fleet with no port lies where it is. In time its land units are sent home, as a lost army is.
fn drift(realm: &mut Realm, id: StackId) {
    let Stack { owner, tile, waited, .. } = realm.stacks[id];
    assign(realm, id, (Mission::Idle, Route::new()));
    realm.stacks[id].waited = waited + 1;
    if waited >= realm.rules().ai(owner).army.patience_turns {
        let city = realm.nearest_city(owner, tile).expect("a civ with units has a city");
        realm.quarter(&realm.members(&realm.stacks[id], Domain::Land), city);
    }
}

fn has_settler(realm: &Realm, fleet: &Stack) -> bool {
    fleet.units.iter().any(|&it| realm.kind_of(it).settles)
}

fn has_troops(realm: &Realm, fleet: &Stack) -> bool {
    fleet.units.iter().map(|&it| realm.kind_of(it)).any(|it| it.is(Domain::Land) && it.attack > 0)
}

fn is_worth_sailing(realm: &Realm, fleet: &Stack) -> bool {
    let civ = &realm.civs[fleet.owner];
    let owner = |city| realm.cities.get(city).map(|it| it.owner);
    match fleet.mission {
        Mission::Settle(site) => {
            has_settler(realm, fleet) && settling::is_open(realm, civ.id, site)
        }
        Mission::Station(port) => owner(port) == Some(civ.id),
        Mission::Invade { city, .. } => {
            has_troops(realm, fleet) && owner(city).is_some_and(|it| civ.targets().contains(it))
        }
        Mission::Hunt => can_hunt(realm, fleet),
        _ => false,
    }
}

fn can_hunt(realm: &Realm, fleet: &Stack) -> bool {
    realm.members(fleet, Domain::Land).is_empty()
        && realm.members(fleet, Domain::Sea).iter().all(|&it| is_hunter(realm, it))
}

/// Whether a ship is fit for war, and is not needed to carry an army.
fn is_hunter(realm: &Realm, ship: UnitId) -> bool {
    let (kind, civ) = (realm.kind_of(ship), &realm.civs[realm.units[ship].owner]);
    civ.at_war()
        && kind.attack + kind.hangar > 0
        && realm.units[ship].is_fit(realm.rules())
        && !(kind.hold > 0 && civ.crossing().is_some())
}

/// What a fleet with no orders can do without returning to port.
fn errand(realm: &mut Realm, id: StackId) -> Option<(Mission, Route)> {
    let fleet = &realm.stacks[id];
    if can_hunt(realm, fleet) {
        return Some((Mission::Hunt, Route::new()));
    }
    if !has_troops(realm, fleet) {
        let is_ferry = has_settler(realm, fleet);
        // Its own claim on a site must not keep it from that site's neighbours.
        realm.stacks[id].mission = Mission::Idle;
        return is_ferry.then(|| colonising::voyage(realm, id))?;
    }
    let enemies = realm.enemy_cities(fleet.owner);
    let mut cities: Vec<_> =
        enemies.map(|it| (realm.map.distance(it.tile, fleet.tile), it.id)).collect();
    cities.sort_unstable();
    cities.truncate(realm.rules().ai(fleet.owner).army.objectives_weighed as usize);
    cities.into_iter().find_map(|(_, city)| crossing::invade(realm, id, city))
}

/// To where the army gathers, else to the city that built it, else to the nearest.
fn return_to_port(realm: &mut Realm, id: StackId) -> Option<(Mission, Route)> {
    let fleet = &realm.stacks[id];
    let civ = &realm.civs[fleet.owner];
    let (waters, home) = (realm.waters_of(fleet), realm.units[fleet.units[0]].home);
    let is_open = |it: &CityId| {
        realm
            .cities
            .get(*it)
            .is_some_and(|it| it.owner == civ.id && realm.map.touches(it.tile, waters))
    };
    let carries = fleet.units.iter().any(|&it| realm.kind_of(it).hold > 0);
    let favourites = civ.crossing().map(|(port, _)| port).into_iter().chain([home]);
    let port =
        favourites.filter(|_| carries).find(is_open).or_else(|| realm.nearest_port(fleet))?;
    Some((
        Mission::Station(port),
        course(realm, id, realm.cities[port].tile, 0).unwrap_or_default(),
    ))
}

pub fn course(realm: &mut Realm, id: StackId, goal: TileId, slack: i32) -> Option<Route> {
    let fleet = &realm.stacks[id];
    let traveller = realm.traveller_on(fleet);
    realm.router.toward(realm.map, &traveller, fleet.tile, goal, slack)
}

/// Finds a course for a fleet that has none, and turns it back once it has waited too long.
fn keep_sailing(realm: &mut Realm, id: StackId) {
    let Stack { owner, mission, waited, ref route, .. } = realm.stacks[id];
    if !route.is_empty() || mission == Mission::Hunt {
        return;
    }
    let patience = realm.rules().ai(owner).army.patience_turns;
    let orders = match mission {
        // A search that fails covers the whole sea, so it is not made every turn.
        _ if waited % patience != 0 => None,
        Mission::Invade { city, .. } => crossing::invade(realm, id, city),
        Mission::Station(port) => {
            course(realm, id, realm.cities[port].tile, 0).map(|it| (mission, it))
        }
        Mission::Settle(site) => course(realm, id, site, 1).map(|it| (mission, it)),
        _ => None,
    };
    let (mission, route) = orders.unwrap_or((mission, Route::new()));
    let is_stuck = route.is_empty();
    assign(realm, id, (mission, route));
    realm.stacks[id].waited = if is_stuck { waited + 1 } else { 0 };
    if !is_stuck || waited < patience {
        return;
    }
    match mission {
        Mission::Station(port) => return realm.quarter_stack(id, port),
        Mission::Invade { city, .. } => campaign::call_off(realm, owner, city),
        _ => {}
    }
    let orders = return_to_port(realm, id).unwrap_or((Mission::Idle, Route::new()));
    assign(realm, id, orders);
}

/// Ships in harbour go out to hunt, or to the port that an army is to sail from.
pub fn leave_harbours(realm: &mut Realm, civ: CivId) {
    if realm.civs[civ].targets().is_empty() {
        return;
    }
    for id in StackIds::from_slice(&realm.civs[civ].fleets) {
        let harbour = &realm.stacks[id];
        if !is_in_harbour(realm, harbour) {
            continue;
        }
        for ship in harbour.units.clone() {
            if is_hunter(realm, ship) {
                realm.detach(&[ship], Mission::Hunt, Route::new());
            } else if let Some(port) = port_of_call(realm, ship) {
                let fleet = realm.detach(&[ship], Mission::Station(port), Route::new());
                keep_sailing(realm, fleet);
            }
        }
    }
}

fn port_of_call(realm: &Realm, ship: UnitId) -> Option<CityId> {
    let (kind, civ, from) =
        (realm.kind_of(ship), &realm.civs[realm.units[ship].owner], realm.tile_of(ship));
    let (port, _) = civ.crossing()?;
    let is_ready = realm.units[ship].is_fit(realm.rules()) && from != realm.cities[port].tile;
    (is_ready && crossing::can_join(realm, civ, kind, from)).then_some(port)
}
