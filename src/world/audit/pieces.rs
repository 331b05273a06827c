//! The states that civs may be in, and the places that units may be in.

use super::{Checked, name};
use crate::model::combat::Domain;
use crate::model::government::Rates;
use crate::world::Realm;
use crate::world::civ::Civ;
use crate::world::unit::{Mission, Stack, Transit, Unit};

pub fn check_civs(realm: &Realm) -> Checked {
    let alive = realm.civs.unordered().filter(|it| it.alive).count();
    ensure_eq!(realm.annals.civs_alive, alive as i32, "the civs alive");
    let listed: usize = realm.civs.unordered().map(|it| it.cities.len()).sum();
    ensure_eq!(listed, realm.cities.count(), "the cities that the civs list");
    realm.civs.unordered().try_for_each(|civ| {
        check_civ(realm, civ).map_err(|what| format!("{}: {what}", name(realm, civ.id)))
    })
}

fn check_civ(realm: &Realm, civ: &Civ) -> Checked {
    let (rules, Rates { tax, luxury, science }) = (realm.rules(), civ.state.rates);
    let regime = &rules[civ.state.government];
    ensure!(civ.gold >= 0, "it has {} gold", civ.gold);
    ensure_eq!(civ.alive, !civ.cities.is_empty(), "being alive");
    ensure_eq!(civ.capital.is_some_and(|it| civ.cities.contains(&it)), civ.alive, "a capital");
    ensure!(civ.plot.is_none() || !civ.at_war(), "it plots while at war");
    let are_allowed = [tax, luxury, science].iter().all(|it| (0..=regime.max_rate).contains(it));
    ensure!(are_allowed && tax + luxury + science <= 100, "it has {:?}", civ.state.rates);
    ensure_eq!(civ.state.revolution.is_some(), regime.anarchy, "a revolution");
    for city in realm.cities_of(civ.id) {
        let has_palace = !city.buildings.intersection(rules.palaces).is_empty();
        ensure!(city.owner == civ.id, "it lists {:?}, which is another's", city.id);
        ensure!(city.size > 0, "{:?} has no citizens", city.id);
        ensure!(!has_palace || civ.capital == Some(city.id), "{:?} has a palace", city.id);
    }
    Ok(())
}

pub fn check_units(realm: &Realm) -> Checked {
    let stacked: usize = realm.stacks.unordered().map(|it| it.units.len()).sum();
    ensure_eq!(stacked, realm.units.count(), "the units in stacks");
    realm.stacks.unordered().try_for_each(|stack| {
        check_stack(realm, stack).map_err(|what| {
            format!("{} at {:?}: {what}", name(realm, stack.owner), realm.map[stack.tile].at)
        })
    })
}

fn check_stack(realm: &Realm, stack: &Stack) -> Checked {
    let (tile, civ) = (&realm.map[stack.tile], &realm.civs[stack.owner]);
    ensure!(tile.on_map, "that is off the map");
    ensure_eq!(tile.occupant, Some(stack.owner), "the tile's occupant");
    let listed = match stack.domain {
        Domain::Land => {
            let hosts = civ.enemies.union(civ.open_to);
            let is_welcome = tile.owner.is_none_or(|it| it == civ.id || hosts.contains(it));
            ensure!(tile.is_land(), "an army is on water");
            // The game's end closes its wars and leaves the armies where they stand.
            ensure!(is_welcome || realm.annals.result.is_some(), "an army trespasses");
            &civ.armies
        }
        Domain::Sea => {
            let is_port = tile.centre && realm.map.berth(stack.tile).is_some();
            ensure!(!tile.is_land() || is_port, "a fleet is on land");
            ensure!(realm.stowage(stack).1.is_empty(), "a fleet is overloaded");
            &civ.fleets
        }
        Domain::Air => &civ.wings,
    };
    let is_garrison = stack.mission == Mission::Garrison;
    ensure!(realm.map.stacks_at(stack.tile).contains(&stack.id), "the tile lacks the stack");
    ensure_eq!(listed.contains(&stack.id), !is_garrison, "the stack's being listed");
    ensure!(
        if is_garrison { tile.centre } else { !stack.units.is_empty() },
        "a stack is left over"
    );
    stack.units.iter().try_for_each(|&it| {
        let unit = &realm.units[it];
        check_unit(realm, unit, stack).map_err(|what| format!("{what}, in {unit:?}"))
    })
}

fn check_unit(realm: &Realm, unit: &Unit, stack: &Stack) -> Checked {
    let kind = &realm.rules()[unit.kind];
    ensure_eq!((unit.stack, unit.owner), (stack.id, stack.owner), "its stack");
    ensure_eq!(
        realm.cities.get(unit.home).map(|it| it.owner),
        Some(unit.owner),
        "its home's owner"
    );
    ensure!((1..=kind.hit_points).contains(&unit.hit_points), "its hit points are out of range");
    ensure_eq!(unit.transit == Transit::Aboard, !kind.is(stack.domain), "being aboard");
    let is_in_place = match unit.transit {
        Transit::Aboard => stack.domain == Domain::Sea,
        Transit::Aloft(turns) => stack.units.len() == 1 && (kind.fuel == 0 || turns < kind.fuel),
        _ => !kind.is(Domain::Air) || realm.map[stack.tile].centre,
    };
    ensure!(is_in_place, "it cannot be there in that way");
    Ok(())
}
