//! The fighting on land: cities are stormed, stacks in the open struck, and land pillaged.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::Ordinals;
use crate::event::Event;
use crate::ids::{CityId, CivId, StackId, TileId, UnitId};
use crate::model::combat::{Domain, Site};
use crate::model::siege::cover_percent;
use crate::turn::battle::Attack;
use crate::turn::conquest;
use crate::world::Realm;
use crate::world::civ::StackIds;
use crate::world::map::Ring;
use crate::world::unit::{Mission, UnitIds};

pub fn fight(realm: &mut Realm, civ: CivId, ordinals: &mut Ordinals) {
    for city in besieged_cities(realm, civ) {
        storm(realm, civ, city, ordinals);
    }
    for tile in exposed_enemies(realm, civ) {
        while let Some(attack) = best_strike(realm, civ, tile) {
            attack.resolve(realm, ordinals.next(tile));
        }
    }
    for army in StackIds::from_slice(&realm.civs[civ].armies) {
        pillage(realm, army);
    }
}

fn besieged_cities(realm: &Realm, civ: CivId) -> SmallVec<[CityId; 4]> {
    let (map, civ) = (&*realm.map, &realm.civs[civ]);
    let mut cities = SmallVec::new();
    let is_invading = |&&it: &&StackId| matches!(realm.stacks[it].mission, Mission::Invade { .. });
    for &army in civ.armies.iter().chain(civ.fleets.iter().filter(is_invading)) {
        let tile = realm.stacks[army].tile;
        if map.clearance(tile) > 1 {
            continue;
        }
        let beside = map.ring(tile, Ring::Neighbours).map(|it| &map[it]);
        let hostile =
            beside.filter(|it| it.centre && it.owner.is_some_and(|it| civ.enemies.contains(it)));
        cities.extend(hostile.filter_map(|it| it.city()));
    }
    cities.sort_unstable();
    cities.dedup();
    cities
}

/// The tiles outside cities on which an enemy army stands, or an aircraft hovers, beside one of the civ's stacks.
fn exposed_enemies(realm: &Realm, civ: CivId) -> SmallVec<[TileId; 8]> {
    let map = &*realm.map;
    let enemies = realm.civs[civ].enemies.iter().map(|it| &realm.civs[it]);
    let armies = enemies.flat_map(|it| [&it.armies, &it.wings]).flatten();
    let in_reach = |&tile: &TileId| !map[tile].centre && map.strips().is_beside(map[tile].at, civ);
    let mut tiles = SmallVec::new();
    armies.map(|&it| realm.stacks[it].tile).filter(in_reach).for_each(|it| tiles.push(it));
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}

/// The civ's land units beside a tile that can still attack, the hardest hitters first.
fn attackers_beside(realm: &Realm, civ: CivId, tile: TileId, with_garrisons: bool) -> UnitIds {
    let (rules, turn) = (realm.rules(), realm.turn());
    let mut ranked = SmallVec::<[_; 16]>::new();
    for post in
        realm.map.ring(tile, Ring::Neighbours).filter(|&it| realm.map[it].occupant == Some(civ))
    {
        let stacks = realm.map.stacks_at(post).iter().map(|&it| &realm.stacks[it]);
        for stack in stacks.filter(|it| with_garrisons || it.mission != Mission::Garrison) {
            for &unit in &stack.units {
                let fighter = realm.units[unit].fighter(rules, turn);
                let freshness = fighter.steps_left.min(rules.scenario.combat.steps_per_move);
                let punch = i64::from(fighter.attack * fighter.firepower * freshness)
                    * i64::from(fighter.hit_points);
                let can_attack = || fighter.barred_from(&[], Site::OPEN).is_none();
                if punch > 0 && fighter.is(Domain::Land) && can_attack() {
                    ranked.push((Reverse((punch, fighter.promotions)), unit));
                }
            }
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, unit)| unit).collect()
}

/// Attacks while what is left is enough to finish the job, and walks in once nobody defends.
fn storm(realm: &mut Realm, civ: CivId, id: CityId, ordinals: &mut Ordinals) {
    let rules = realm.rules();
    let tile = realm.cities[id].tile;
    while realm.cities.get(id).is_some() {
        let attackers = attackers_beside(realm, civ, tile, false);
        let Some(&first) = attackers.first() else { return };
        let Some(attack) = Attack::new(realm, first, tile) else {
            let column = realm.units[first].stack;
            let entering: UnitIds =
                attackers.into_iter().filter(|&it| realm.units[it].stack == column).collect();
            return conquest::capture(realm, id, &entering);
        };
        let garrison = realm.fighters(&realm.units_at(tile));
        let cover = cover_percent(
            &rules.scenario.combat,
            &realm.fighters(&attackers),
            &garrison,
            realm.site(tile),
        );
        if cover < rules.ai(civ).army.storm_cover_percent.into() && !attack.is_worthwhile(realm) {
            return;
        }
        attack.resolve(realm, ordinals.next(tile));
    }
}

/// An attack on a stack in the open that is worth its risk, by the hardest hitter that has one.
fn best_strike(realm: &Realm, civ: CivId, tile: TileId) -> Option<Attack> {
    let sortie_odds = i64::from(realm.rules().ai(civ).army.sortie_odds);
    attackers_beside(realm, civ, tile, true).into_iter().find_map(|unit| {
        let attack = Attack::new(realm, unit, tile)?;
        let is_wise = match realm.defended_alone_by(unit) {
            Some(_) => attack.perceived_odds(realm) >= sortie_odds,
            None => attack.is_worthwhile(realm),
        };
        is_wise.then_some(attack)
    })
}

/// A column that waits in enemy lands tears up one improvement a turn, and takes gold for it.
fn pillage(realm: &mut Realm, id: StackId) {
    let (rules, turn, army) = (realm.rules(), realm.turn(), &realm.stacks[id]);
    let (civ, tile) = (army.owner, realm.map[army.tile]);
    let Some(victim) = tile.owner.filter(|&it| realm.civs[civ].enemies.contains(it)) else {
        return;
    };
    let able = |&&unit: &&UnitId| {
        let unit = &realm.units[unit];
        rules[unit.kind].attack > 0 && unit.steps_left(rules, turn) > 0
    };
    let Some(&pillager) = army.units.iter().find(able) else { return };
    let mut left = tile.ground.improvements;
    let mut standing = [&mut left.mine, &mut left.irrigation, &mut left.fortress, &mut left.road];
    // Partisans cut the road first.
    standing.rotate_right(realm.kind_of(pillager).partisan.into());
    let Some(improvement) = standing.into_iter().find(|it| **it) else { return };
    *improvement = false;
    realm.lay_waste(army.tile, left);
    realm.units[pillager].end_turn(rules, turn);
    let gold = realm.civs[victim].gold.min(rules.scenario.capture.pillage_gold.into());
    let war_id = conquest::seize_gold(realm, civ, victim, gold);
    realm.journal.record(|| Event::Pillaged { war_id, civ, target: victim, at: tile.at, gold });
}
