//! Fortresses: a frontier city builds one on the rough ground beside it, and keeps a guard there.

use crate::ids::{TileId, UnitId};
use crate::world::Realm;
use crate::world::city::{City, Improvement};
use crate::world::map::Ring;
use crate::world::unit::{Mission, Stack};

fn outskirts(realm: &Realm, city: &City) -> impl Iterator<Item = TileId> {
    realm
        .map
        .ring(city.tile, Ring::Neighbours)
        .filter(|&it| realm.map[it].claim == Some(city.id) && realm.map[it].is_land())
}

fn has_fortress(realm: &Realm, city: &City) -> bool {
    city.job.is_some_and(|it| it.improvement == Improvement::Fortress)
        || outskirts(realm, city).any(|it| realm.map[it].ground.improvements.fortress)
}

/// Where the city would build one: the ground that a besieger would most like to stand on.
pub fn site(realm: &Realm, city: &City) -> Option<TileId> {
    let (rules, civ) = (realm.rules(), &realm.civs[city.owner]);
    let wanted = civ.cities.len() as i32 * rules.ai(civ.id).arsenal.fortresses / 100;
    if !city.frontier
        || wanted == 0
        || !city.can_support_another(rules)
        || has_fortress(realm, city)
    {
        return None;
    }
    let terrain = |it: TileId| &rules[realm.map[it].ground.terrain];
    let site = outskirts(realm, city)
        .filter(|&it| terrain(it).rough)
        .max_by_key(|&it| terrain(it).defense_percent)?;
    let built = realm.cities_of(civ.id).filter(|it| has_fortress(realm, it)).count() as i32;
    (built < wanted && civ.techs.iter().any(|it| rules[it].fortresses)).then_some(site)
}

pub fn unguarded(realm: &Realm, city: &City) -> Option<TileId> {
    let is_empty = |&it: &TileId| {
        realm.map[it].ground.improvements.fortress && realm.map[it].occupant.is_none()
    };
    city.frontier.then(|| outskirts(realm, city).find(is_empty))?
}

pub fn post_guard(realm: &mut Realm, unit: UnitId, fortress: TileId) {
    realm.detach(&[unit], Mission::Hold, vec![fortress]);
}

/// A partisan holds enemy land, and a guard its fortress until it is outdated.
pub fn is_worth_holding(realm: &Realm, army: &Stack) -> bool {
    let (civ, unit) = (&realm.civs[army.owner], &realm.units[army.units[0]]);
    let tile = &realm.map[army.route.first().copied().unwrap_or(army.tile)];
    let is_current = unit.permanent || !civ.has_outgrown(&realm.rules()[unit.kind]);
    (tile.ground.improvements.fortress && is_current)
        || tile.owner.is_some_and(|it| civ.enemies.contains(it))
}
