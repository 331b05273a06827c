//! An invasion by sea: its port, its objective and its beach, and the convoy that carries it.

use std::collections::BTreeMap;

use super::{campaign, navy, objective};
use crate::ids::{CityId, CivId, CivSet, StackId, TileId, UnitId};
use crate::model::combat::Domain;
use crate::model::percent_of;
use crate::scenario::UnitKind;
use crate::scenario::role::Role;
use crate::world::Realm;
use crate::world::chart::Waters;
use crate::world::city::City;
use crate::world::civ::{Campaign, Civ, Crossing, StackIds};
use crate::world::router::Route;
use crate::world::unit::{Mission, Stack, UnitIds};

/// The easiest of `objectives` that has a beach on the waters of one of the civ's ports. A port on
/// the landmass with most of its cities comes first, since the army must walk there.
pub fn plan(
    realm: &mut Realm,
    civ: CivId,
    targets: CivSet,
    objectives: &[CityId],
) -> Option<Campaign> {
    let (rules, ai) = (realm.rules(), realm.rules().ai(civ));
    let can_carry = |test: &dyn Fn(&UnitKind) -> bool| {
        let civ = &realm.civs[civ];
        civ.means.transport.is_some_and(|it| test(&rules[it]))
            || civ.count_units(rules, |it| it.hold > 0 && test(it)) > 0
    };
    if ai.navy.max_berths == 0 || !can_carry(&|_| true) {
        return None;
    }
    let hugs_coast = !can_carry(&|it| !realm.civs[civ].means.fears_open_sea(it));
    let mut ports = BTreeMap::<_, Vec<TileId>>::new();
    for city in realm.cities_of(civ) {
        if let Some(waters) = realm.map.waters(city.tile, hugs_coast) {
            let hinterland =
                realm.cities_of(civ).filter(|it| realm.map.are_joined(it.tile, city.tile));
            ports.entry((-(hinterland.count() as i32), waters)).or_default().push(city.tile);
        }
    }
    let mut best = None;
    for (&(remoteness, waters), ports) in &ports {
        let voyage = |&city: &CityId| {
            let goal = realm.cities[city].tile;
            ports.iter().map(|&port| (realm.map.distance(port, goal), city, port)).min()
        };
        let mut voyages: Vec<_> = objectives.iter().filter_map(voyage).collect();
        voyages.sort_unstable();
        let mut weighed = 0;
        for (distance, city, port) in voyages {
            if weighed == ai.army.objectives_weighed {
                break;
            }
            if let Some((beach, march)) = beach(realm, civ, targets, city, waters, &[]) {
                weighed += 1;
                let hardship = objective::hardship(
                    realm,
                    civ,
                    city,
                    (distance + ai.navy.march_tiles * march).into(),
                );
                best = best.into_iter().chain([(remoteness, hardship, city, port, beach)]).min();
            }
        }
    }
    let (.., objective, port, beach) = best?;
    let needed = objective::attackers_needed(realm, civ, &realm.cities[objective]);
    let berths =
        percent_of(needed, ai.army.launch_cover_percent).min(ai.navy.max_berths.into()) as i32;
    let crossing = Crossing {
        berths: berths.max(ai.army.min_stack),
        open_sea: !realm.map.touches(beach, realm.map.waters(port, true)?),
    };
    Some(Campaign { objective, rally: realm.map[port].city()?, crossing: Some(crossing) })
}

/// The nearest tile to the city that an army can land on and march from, and the length of the march.
fn beach(
    realm: &mut Realm,
    civ: CivId,
    targets: CivSet,
    city: CityId,
    waters: Waters,
    taken: &[TileId],
) -> Option<(TileId, i32)> {
    let (map, from) = (&*realm.map, realm.cities[city].tile);
    let range = realm.rules().ai(civ).navy.beach_range;
    let traveller = realm.traveller(civ, targets.union(realm.civs[civ].enemies)).within(range);
    let is_free = |it| it != from && !taken.contains(&it) && map.touches(it, waters);
    let route = realm.router.nearest(map, &traveller, from, is_free)?;
    Some((route[0], route.len() as i32 - 1))
}

/// Whether the fleet's amphibious units are enough to take the city from their ships.
pub fn would_storm(realm: &Realm, fleet: &Stack, city: CityId) -> bool {
    let mut marines = realm.members(fleet, Domain::Land);
    marines.retain(|it| realm.kind_of(*it).abilities.amphibious && realm.kind_of(*it).attack > 0);
    !marines.is_empty()
        && campaign::cover(realm, &marines, city)
            >= realm.rules().ai(fleet.owner).army.storm_cover_percent.into()
}

/// Where the civ's other fleets are to land, and where its armies stand.
fn taken_beaches(realm: &Realm, fleet: &Stack) -> Vec<TileId> {
    let civ = &realm.civs[fleet.owner];
    let others = civ.fleets.iter().filter(|&&it| it != fleet.id);
    let beaches = others.filter_map(|&it| match realm.stacks[it].mission {
        Mission::Invade { beach, .. } => Some(beach),
        _ => None,
    });
    beaches.chain(civ.armies.iter().map(|&it| realm.stacks[it].tile)).collect()
}

/// Sends a fleet against a city, if it has a way to.
pub fn invade(realm: &mut Realm, id: StackId, city: CityId) -> Option<(Mission, Route)> {
    let (fleet, goal) = (&realm.stacks[id], realm.cities[city].tile);
    let (civ, waters) = (fleet.owner, realm.waters_of(fleet));
    let beach = match realm.map.touches(goal, waters) && would_storm(realm, fleet, city) {
        true => goal,
        false => {
            let (targets, taken) = (realm.civs[civ].targets(), taken_beaches(realm, fleet));
            let spacious = beach(realm, civ, targets, city, waters, &taken);
            spacious.or_else(|| beach(realm, civ, targets, city, waters, &[]))?.0
        }
    };
    Some((Mission::Invade { city, beach }, navy::course(realm, id, beach, 1)?))
}

/// Whether a kind of ship can carry or escort an army on this crossing.
fn serves(civ: &Civ, kind: &UnitKind, crossing: Crossing) -> bool {
    (kind.hold > 0 || kind.role == Role::Warship)
        && !(crossing.open_sea && civ.means.fears_open_sea(kind))
}

/// Whether a ship of this kind on `tile` serves the civ's crossing, and can get to its port.
pub fn can_join(realm: &Realm, civ: &Civ, kind: &UnitKind, tile: TileId) -> bool {
    civ.crossing().is_some_and(|(port, crossing)| {
        let reaches_port = |waters| realm.map.touches(realm.cities[port].tile, waters);
        serves(civ, kind, crossing)
            && realm.waters_for(civ.id, kind, tile).is_some_and(reaches_port)
    })
}

/// The ships in a port that could sail with the army now.
pub fn convoy(realm: &Realm, port: &City, crossing: Crossing) -> UnitIds {
    let stacks = realm.map.stacks_at(port.tile).iter().map(|&it| &realm.stacks[it]);
    let free = stacks.filter(|it| {
        it.domain == Domain::Sea && matches!(it.mission, Mission::Idle | Mission::Hunt)
    });
    let unladen = free.filter(|it| realm.is_unladen(it));
    let ships = unladen.flat_map(|it| it.units.iter().copied());
    ships.filter(|&it| serves(&realm.civs[port.owner], realm.kind_of(it), crossing)).collect()
}

/// One lost defence sinks a whole fleet, so each ship that carries troops sails apart, for a beach
/// of its own. The warships are shared out among them.
pub fn set_sail(realm: &mut Realm, ships: &[UnitId], army: &[UnitId], objective: CityId) {
    let civ = realm.units[army[0]].owner;
    let port = realm.map[realm.tile_of(army[0])].city().expect("the army gathers in a port");
    let (mut ships, mut army) = (UnitIds::from_slice(ships), UnitIds::from_slice(army));
    ships.sort_by_key(|&it| -realm.kind_of(it).hold);
    // Marines share a ship, so that they can storm from it.
    army.sort_by_key(|&it| !realm.kind_of(it).abilities.amphibious);
    let mut fleets = StackIds::new();
    for ship in ships {
        let kind = realm.kind_of(ship);
        if !army.is_empty() {
            let passengers: UnitIds = army.drain(..army.len().min(kind.hold as usize)).collect();
            let fleet = realm.detach(&[ship], Mission::Hunt, Route::new());
            realm.embark(&passengers, fleet);
            fleets.push(fleet);
        } else if kind.role == Role::Warship {
            realm.transfer(&[ship], fleets[0]);
            fleets.rotate_left(1);
        }
    }
    for fleet in fleets {
        match invade(realm, fleet, objective) {
            Some(orders) => navy::assign(realm, fleet, orders),
            None => {
                campaign::call_off(realm, civ, objective);
                realm.quarter_stack(fleet, port);
            }
        }
    }
}
