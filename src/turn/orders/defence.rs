//! How a civ meets an invasion.

use super::garrison;
use crate::ids::{CityId, CivId, StackId};
use crate::turn::battle;
use crate::world::Realm;
use crate::world::unit::{Mission, Stack};

/// Marks the cities whose land an enemy army stands on, or that one is about to reach.
pub fn sound_alarms(realm: &mut Realm, civ: CivId) {
    let range = realm.rules().ai(civ).army.threat_range;
    let mut invaders = realm.enemy_armies(civ);
    let fleets =
        realm.civs[civ].enemies.iter().flat_map(|it| realm.civs[it].fleets.iter().copied());
    invaders
        .extend(fleets.filter(|&it| matches!(realm.stacks[it].mission, Mission::Invade { .. })));
    for id in invaders {
        let army = &realm.stacks[id];
        let in_range = |city: &CityId| {
            realm
                .cities
                .get(*city)
                .is_some_and(|it| realm.map.distance(it.tile, army.tile) <= range)
        };
        let objective = match army.mission {
            Mission::Assault(city) | Mission::Invade { city, .. } => Some(city).filter(in_range),
            _ => None,
        };
        for city in objective.into_iter().chain(realm.map[army.tile].claim) {
            if realm.cities[city].owner == civ {
                // It must last through the next turn's building.
                realm.cities[city].threatened_until = realm.turn() + 1;
            }
        }
    }
}

/// Sends a spare unit from a nearby city against each invader that it is likely to beat.
pub fn intercept(realm: &mut Realm, civ: CivId) {
    let range = realm.rules().ai(civ).army.intercept_range;
    for invader in realm.enemy_armies(civ) {
        let at = realm.stacks[invader].tile;
        let mission = Mission::Intercept(invader);
        if realm.map[at].owner != Some(civ)
            || realm.civs[civ].armies.iter().any(|&it| realm.stacks[it].mission == mission)
        {
            continue;
        }
        // A garrison beside the invader strikes from where it is.
        let near = realm.cities_of(civ).filter(|it| {
            (2..=range).contains(&realm.map.distance(it.tile, at))
                && realm.map.are_joined(it.tile, at)
        });
        let champion = near
            .filter_map(|city| Some((city.tile, *garrison::spare(realm, city).first()?)))
            .find(|&(_, unit)| battle::is_tempting(realm, unit, at));
        let Some((from, unit)) = champion else {
            continue;
        };
        let traveller = realm.traveller(civ, realm.civs[civ].enemies);
        if let Some(route) = realm.router.toward(realm.map, &traveller, from, at, 1) {
            realm.detach(&[unit], mission, route);
        }
    }
}

pub fn is_worth_chasing(realm: &Realm, army: &Stack, invader: StackId) -> bool {
    realm.stacks.get(invader).is_some_and(|invader| {
        realm.civs[army.owner].enemies.contains(invader.owner)
            && realm.map[invader.tile].owner == Some(army.owner)
            && battle::is_tempting(realm, army.units[0], invader.tile)
    })
}
