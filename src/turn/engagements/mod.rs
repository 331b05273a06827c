//! Which attacks are made: from the air first, then from the sea, and last on land.

mod air;
mod airfields;
mod land;
mod nuclear;
mod paradrop;
mod sea;

use std::collections::BTreeMap;

use crate::ids::{CivId, CivSet, TileId};
use crate::world::Realm;

/// This turn's battles so far on each tile, which keys their dice.
#[derive(Default)]
struct Ordinals(BTreeMap<TileId, u32>);

impl Ordinals {
    fn next(&mut self, tile: TileId) -> u32 {
        *self.0.entry(tile).and_modify(|it| *it += 1).or_default()
    }
}

pub fn fight(realm: &mut Realm) {
    let mut ordinals = Ordinals::default();
    let warring: CivSet = realm.in_turn(|it| it.at_war()).collect();
    // Every civ's fighters get their chance at last turn's bombers before any flies home.
    for civ in realm.in_turn(|it| it.at_war()) {
        air::intercept(realm, civ, &mut ordinals);
    }
    for civ in realm.in_turn(|it| it.at_war() || !it.wings.is_empty()) {
        if warring.contains(civ) {
            air::raid(realm, civ, &mut ordinals);
        }
        airfields::recall_all(realm, civ);
        if warring.contains(civ) {
            sea::hunt(realm, civ, &mut ordinals);
            paradrop::jump(realm, civ);
            land::fight(realm, civ, &mut ordinals);
        }
    }
}

/// Every tile that holds a city or units of the civ's enemies.
fn enemy_tiles(realm: &Realm, civ: CivId) -> Vec<TileId> {
    let mut tiles = Vec::new();
    for enemy in realm.civs[civ].enemies.iter().map(|it| &realm.civs[it]) {
        let stacks = enemy.armies.iter().chain(&enemy.fleets).chain(&enemy.wings);
        tiles.extend(stacks.map(|&it| realm.stacks[it].tile));
        tiles.extend(realm.cities_of(enemy.id).map(|it| it.tile));
    }
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}
