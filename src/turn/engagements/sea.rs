//! Warships hunt fleets and bombard the shore, once every convoy has moved.

use super::{Ordinals, enemy_tiles};
use crate::ids::{CivId, StackId, TileId};
use crate::model::combat::Domain;
use crate::scenario::role::Role;
use crate::turn::battle::{self, Attack};
use crate::turn::movement;
use crate::world::Realm;
use crate::world::unit::{Mission, Stack, UnitIds};

pub fn hunt(realm: &mut Realm, civ: CivId, ordinals: &mut Ordinals) {
    let mut hunters = realm.civs[civ].fleets.clone();
    hunters.retain(|it| realm.stacks[*it].mission == Mission::Hunt);
    if hunters.is_empty() {
        return;
    }
    let targets = enemy_tiles(realm, civ);
    for id in hunters {
        let fleet = &realm.stacks[id];
        let prey = prey(realm, fleet, &targets);
        let standoff = realm.rules().ai(civ).navy.standoff;
        let Some((goal, slack)) =
            prey.map(|it| (it, 1)).or_else(|| Some((station(realm, fleet)?, standoff)))
        else {
            continue;
        };
        let (traveller, from) = (realm.traveller_on(fleet), fleet.tile);
        let route = realm.router.toward(&realm.map, &traveller, from, goal, slack);
        movement::follow(realm, id, route.unwrap_or_default());
        if prey.is_some() && realm.map.distance(realm.stacks[id].tile, goal) == 1 {
            open_fire(realm, id, goal, ordinals);
        }
    }
}

/// A fleet's ships that fight for themselves, the hardest hitters first.
fn gunships(realm: &Realm, fleet: &Stack) -> UnitIds {
    let mut ships = realm.members(fleet, Domain::Sea);
    ships.retain(|it| realm.kind_of(*it).role != Role::Carrier);
    ships.sort_by_key(|&it| -realm.kind_of(it).attack_worth());
    ships
}

/// The nearest enemy on or beside its waters that is worth attacking.
fn prey(realm: &Realm, fleet: &Stack, targets: &[TileId]) -> Option<TileId> {
    let (lead, waters) = (*gunships(realm, fleet).first()?, realm.waters_of(fleet));
    let range = realm.rules().ai(fleet.owner).navy.hunt_range;
    let by_distance = targets.iter().map(|&it| (realm.map.distance(fleet.tile, it), it));
    let near =
        by_distance.filter(|&(distance, it)| distance <= range && realm.map.touches(it, waters));
    near.filter(|&(_, it)| battle::is_tempting(realm, lead, it)).min().map(|(_, tile)| tile)
}

/// The enemy port that it waits off, unless it has reason to stay where it is.
fn station(realm: &Realm, fleet: &Stack) -> Option<TileId> {
    let civ = &realm.civs[fleet.owner];
    let has = |role: Role| fleet.units.iter().any(|&it| realm.kind_of(it).role == role);
    let is_escort =
        || civ.crossing().is_some_and(|(port, _)| realm.map[fleet.tile].city() == Some(port));
    let awaits_aircraft = || {
        civ.wings.iter().any(|&it| {
            !realm.map[realm.stacks[it].tile].centre
                && realm.map.distance(realm.stacks[it].tile, fleet.tile)
                    <= realm.kind_of(realm.stacks[it].units[0]).moves
        })
    };
    let sails = if has(Role::Carrier) {
        !realm.members(fleet, Domain::Air).is_empty() && !awaits_aircraft()
    } else {
        has(Role::Submarine) || (has(Role::Warship) && !is_escort())
    };
    let waters = realm.waters_of(fleet);
    let cities =
        civ.enemies.iter().filter(|_| sails).flat_map(|it| realm.cities_of(it)).map(|it| it.tile);
    cities
        .filter(|&it| realm.map.touches(it, waters))
        .min_by_key(|&it| realm.map.distance(it, fleet.tile))
}

fn open_fire(realm: &mut Realm, id: StackId, tile: TileId, ordinals: &mut Ordinals) {
    for ship in gunships(realm, &realm.stacks[id]) {
        while let Some(attack) = realm.units.get(ship).and_then(|_| Attack::new(realm, ship, tile))
        {
            if !attack.is_worthwhile(realm) {
                break;
            }
            attack.resolve(realm, ordinals.next(tile));
        }
    }
}
