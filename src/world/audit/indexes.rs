//! What the map keeps beside its tiles, against what the tiles and the pieces on them give.

use super::Checked;
use crate::ids::{CivSet, Id, TileId};
use crate::world::Realm;
use crate::world::map::strips::{Share, Strip};
use crate::world::map::{MAX_CLEARANCE, Ring};

/// What the pieces make of one tile.
#[derive(Clone, Copy)]
struct Rebuilt {
    stacks: usize,
    headcount: i32,
    clearance: i32,
    controllers: CivSet,
    near: CivSet,
}

pub fn check(realm: &Realm) -> Checked {
    let rebuilt = rebuild(realm);
    realm.map.all().try_for_each(|id| {
        let checked = check_tile(realm, id, rebuilt[id.index()]);
        checked.map_err(|what| format!("at {:?}, {what}", realm.map[id].at))
    })
}

fn rebuild(realm: &Realm) -> Vec<Rebuilt> {
    let (map, nobody) = (&*realm.map, CivSet::default());
    let bare = Rebuilt {
        stacks: 0,
        headcount: 0,
        clearance: MAX_CLEARANCE,
        controllers: nobody,
        near: nobody,
    };
    let mut tiles = vec![bare; map.capacity()];
    for stack in realm.stacks.unordered() {
        tiles[stack.tile.index()].stacks += 1;
        tiles[stack.tile.index()].headcount += stack.units.len() as i32;
        let controls = map[stack.tile].is_land() && !stack.units.is_empty();
        for id in map.square(stack.tile, Ring::Neighbours.radius()) {
            tiles[id.index()].near.insert(stack.owner);
            if controls {
                tiles[id.index()].controllers.insert(stack.owner);
            }
        }
    }
    for city in realm.cities.unordered() {
        for id in map.square(city.tile, MAX_CLEARANCE - 1) {
            let least = &mut tiles[id.index()].clearance;
            *least = map.distance(id, city.tile).min(*least);
        }
    }
    tiles
}

fn check_tile(realm: &Realm, id: TileId, rebuilt: Rebuilt) -> Checked {
    let (map, tile) = (&*realm.map, &realm.map[id]);
    ensure_eq!(map.stacks_at(id).len(), rebuilt.stacks, "the stacks");
    ensure_eq!(tile.occupant.is_some(), rebuilt.stacks > 0, "being occupied");
    ensure_eq!(map.headcount(id), rebuilt.headcount, "the headcount");
    ensure_eq!(map.clearance(id), rebuilt.clearance, "the clearance");
    ensure_eq!(tile.centre, rebuilt.clearance == 0, "being a city");
    ensure_eq!(map.zones().over(id), rebuilt.controllers, "the zones of control");
    ensure_eq!(tile.owner, tile.claim.map(|it| realm.cities[it].owner), "the owner");
    ensure_eq!(tile.yields, tile.ground.yields(realm.rules()), "the yields");
    ensure_eq!(*map.footing(id), tile.footing(), "the footing");
    ensure!(map.is_packed_aright(id), "the bytes for the hash are out of date");

    let (strips, (strip, bit)) = (map.strips(), map.strips().locate(tile.at));
    let Strip { land, centres, occupied, manned, owners } = strips.all()[strip];
    let facts = [tile.is_land(), tile.centre, tile.occupant.is_some(), rebuilt.headcount > 0];
    ensure_eq!([land, centres, occupied, manned].map(|it| it & bit != 0), facts, "the strip");
    for civ in realm.rules().seats() {
        let Share { owned, occupied } = strips.share(strip, civ);
        let kept = [owned & bit != 0, occupied & bit != 0, strips.is_beside(tile.at, civ)];
        let facts =
            [tile.owner == Some(civ), tile.occupant == Some(civ), rebuilt.near.contains(civ)];
        ensure_eq!((kept, owners.contains(civ)), (facts, owned != 0), "the strip for {civ:?}");
    }
    Ok(())
}
