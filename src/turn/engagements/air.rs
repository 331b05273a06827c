//! Sorties: each aircraft strikes the best target that it can reach and still get home from.

use std::cmp::Reverse;

use super::{Ordinals, airfields, enemy_tiles, nuclear};
use crate::ids::{CivId, TileId, UnitId};
use crate::model::combat::Domain;
use crate::turn::battle::Attack;
use crate::turn::conquest;
use crate::world::Realm;
use crate::world::unit::{Mission, Transit};

/// Fighters go up against the enemy's aircraft in flight.
pub fn intercept(realm: &mut Realm, civ: CivId, ordinals: &mut Ordinals) {
    let wings = realm.civs[civ].enemies.iter().flat_map(|it| &realm.civs[it].wings);
    let in_flight = wings.map(|&it| realm.stacks[it].tile).filter(|&it| !realm.map[it].centre);
    let targets: Vec<TileId> = in_flight.collect();
    if targets.is_empty() {
        return;
    }
    for unit in aircraft(realm, civ) {
        if realm.kind_of(unit).abilities.fighter {
            sortie(realm, unit, &targets, ordinals);
        }
    }
}

/// Every aircraft strikes, or with no enemy in reach moves to a base nearer the war.
pub fn raid(realm: &mut Realm, civ: CivId, ordinals: &mut Ordinals) {
    let mut aircraft = aircraft(realm, civ);
    if aircraft.is_empty() {
        return;
    }
    // A blast goes before the civ's own bombers hover where it would fall.
    aircraft.sort_by_key(|&it| !realm.kind_of(it).abilities.nuclear);
    let targets = enemy_tiles(realm, civ);
    for unit in aircraft {
        if realm.units.get(unit).is_some() && !sortie(realm, unit, &targets, ordinals) {
            airfields::move_up(realm, unit, &targets);
        }
    }
}

fn aircraft(realm: &Realm, civ: CivId) -> Vec<UnitId> {
    let stacks = realm.civs[civ].wings.iter().chain(&realm.civs[civ].fleets);
    stacks.flat_map(|&it| realm.members(&realm.stacks[it], Domain::Air)).collect()
}

/// The tiles that it can fly before its attack; `None` if it is in no state to make one.
fn reach(realm: &Realm, id: UnitId) -> Option<i32> {
    let (rules, unit, kind) = (realm.rules(), &realm.units[id], realm.kind_of(id));
    let moves = unit.steps_left(rules, realm.turn()) / rules.scenario.combat.steps_per_move;
    let (turns_aloft, in_flight) = match unit.transit {
        Transit::Aloft(turns) => (turns, true),
        _ => (0, false),
    };
    if moves == 0 || kind.attack == 0 || !unit.is_fit(rules) {
        None
    } else if kind.abilities.missile || kind.fuel == 0 || turns_aloft + 1 < kind.fuel {
        Some(moves - 1)
    } else {
        // It must be back this turn, and only a fighter flies on after its attack.
        (!in_flight).then_some(if kind.abilities.fighter { (moves - 1) / 2 } else { 0 })
    }
}

/// What striking a tile is expected to be worth, if it is worth it at all.
fn prize(realm: &Realm, unit: UnitId, tile: TileId) -> Option<i64> {
    let (attack, is_empty) =
        (Attack::on_arrival(realm, unit, tile), realm.map.headcount(tile) == 0);
    if realm.kind_of(unit).abilities.nuclear {
        (is_empty || attack.is_some()).then(|| nuclear::prize(realm, unit, tile))?
    } else if is_empty {
        realm.fighters(&[unit])[0].can_occupy().then_some(i64::MAX)
    } else {
        attack.filter(|it| it.is_worthwhile(realm)).map(|it| it.expected_prize(realm))
    }
}

/// Says whether the aircraft has business where it is.
fn sortie(realm: &mut Realm, unit: UnitId, targets: &[TileId], ordinals: &mut Ordinals) -> bool {
    let Some(reach) = reach(realm, unit) else { return true };
    let (civ, from) = (realm.units[unit].owner, realm.tile_of(unit));
    let in_reach =
        |&tile: &TileId| realm.map.distance(from, tile) <= reach + 1 && realm.is_hostile(civ, tile);
    let near: Vec<TileId> = targets.iter().copied().filter(in_reach).collect();
    let ranked = |&tile: &TileId| {
        Some((Reverse(prize(realm, unit, tile)?), realm.map.distance(from, tile), tile))
    };
    let mut worthwhile: Vec<_> = near.iter().filter_map(ranked).collect();
    worthwhile.sort_unstable();
    let pilot = realm.pilot(civ).within(reach);
    for (.., tile) in worthwhile {
        if let Some(route) = realm.router.toward(realm.map, &pilot, from, tile, 1) {
            let flown = route.len() as i32 * pilot.steps_per_move;
            if let Some(&end) = route.first() {
                fly(realm, unit, end, flown);
            }
            strike(realm, unit, tile, flown, ordinals);
            break;
        }
    }
    !near.is_empty()
}

fn fly(realm: &mut Realm, id: UnitId, to: TileId, steps: i32) {
    realm.set_down(&[id], to, Mission::Hunt);
    let (turn, unit) = (realm.turn(), &mut realm.units[id]);
    unit.spend(steps, turn);
    if !matches!(unit.transit, Transit::Aloft(_)) {
        unit.transit = Transit::Aloft(0);
    }
}

/// A fighter attacks again for as long as it keeps the steps that it has `flown`, to get back.
fn strike(realm: &mut Realm, unit: UnitId, tile: TileId, flown: i32, ordinals: &mut Ordinals) {
    if realm.kind_of(unit).abilities.nuclear {
        return nuclear::detonate(realm, unit, tile, ordinals.next(tile));
    }
    if let Some(city) = realm.map[tile].city().filter(|_| realm.map.headcount(tile) == 0) {
        return conquest::capture(realm, city, &[unit]);
    }
    let (rules, turn) = (realm.rules(), realm.turn());
    while let Some(attack) = Attack::new(realm, unit, tile).filter(|it| it.is_worthwhile(realm)) {
        attack.resolve(realm, ordinals.next(tile));
        let needed = flown + rules.scenario.combat.steps_per_move;
        if realm.units.get(unit).is_none_or(|it| it.steps_left(rules, turn) < needed) {
            return;
        }
    }
}
