//! Warships hunt fleets and bombard the shore, once every convoy has moved.

use super::{Ordinals, enemy_tiles};
use crate::ids::{CivId, StackId, TileId};
use crate::model::combat::Domain;
use crate::scenario::role::Role;
use crate::turn::battle::{self, Attack};
use crate::turn::movement;
use crate::world::Realm;
use crate::world::civ::StackIds;
use crate::world::unit::{Mission, Stack, UnitIds};

pub fn hunt(realm: &mut Realm, civ: CivId, ordinals: &mut Ordinals) {
    let mut hunters = StackIds::from_slice(&realm.civs[civ].fleets);
    hunters.retain(|it| realm.stacks[*it].mission == Mission::Hunt);
    if hunters.is_empty() {
        return;
    }
    let targets = enemy_tiles(realm, civ);
    for id in hunters {
        let fleet = &realm.stacks[id];
        let (traveller, from, ai) =
            (realm.traveller_on(fleet), fleet.tile, &realm.rules().ai(civ).navy);
        // Prey that lies round a long cape is not near.
        let near = traveller.within(2 * ai.hunt_range);
        let chase = prey(realm, fleet, &targets)
            .into_iter()
            .find_map(|tile| Some((tile, realm.router.toward(realm.map, &near, from, tile, 1)?)));
        if let Some((tile, route)) = chase {
            movement::follow(realm, id, route);
            if realm.map.distance(realm.stacks[id].tile, tile) == 1 {
                open_fire(realm, id, tile, ordinals);
            }
        } else if let Some(port) =
            front(realm, &realm.stacks[id]).filter(|_| patrols(realm, &realm.stacks[id]))
        {
            let route = realm.router.toward(realm.map, &traveller, from, port, ai.standoff);
            movement::follow(realm, id, route.unwrap_or_default());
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

/// The enemies on or beside its waters that are worth attacking, the nearest first.
fn prey(realm: &Realm, fleet: &Stack, targets: &[TileId]) -> Vec<TileId> {
    let Some(&lead) = gunships(realm, fleet).first() else { return Vec::new() };
    let (waters, range) = (realm.waters_of(fleet), realm.rules().ai(fleet.owner).navy.hunt_range);
    let distance = |&tile: &TileId| realm.map.distance(fleet.tile, tile);
    let near = targets
        .iter()
        .copied()
        .filter(|it| distance(it) <= range && realm.map.touches(*it, waters));
    let mut prey: Vec<TileId> = near.filter(|&it| battle::is_tempting(realm, lead, it)).collect();
    prey.sort_by_key(distance);
    prey
}

/// The nearest enemy port on its waters.
pub(super) fn front(realm: &Realm, fleet: &Stack) -> Option<TileId> {
    let waters = realm.waters_of(fleet);
    let cities = realm.enemy_cities(fleet.owner);
    let ports = cities.map(|it| it.tile).filter(|&it| realm.map.touches(it, waters));
    ports.min_by_key(|&it| realm.map.distance(it, fleet.tile))
}

/// Whether it makes for the front when it has no prey.
fn patrols(realm: &Realm, fleet: &Stack) -> bool {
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
    if has(Role::Carrier) {
        !realm.members(fleet, Domain::Air).is_empty() && !awaits_aircraft()
    } else {
        has(Role::Submarine) || (has(Role::Warship) && !is_escort())
    }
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
