//! The cities and units that a scenario places by hand.

use crate::ids::{CivId, StackId, TileId};
use crate::model::combat::Domain;
use crate::scenario::UnitKind;
use crate::world::Realm;
use crate::world::unit::{Mission, Transit};

pub fn cities(realm: &mut Realm) {
    let rules = realm.rules();
    let placed = || rules.scenario.start.cities.values().zip(&rules.start.cities);
    // Every city claims its own two rings before any widens its borders.
    let founded: Vec<_> = placed()
        .map(|(spec, &(owner, _))| realm.found_city(rules.seat_of(owner), realm.map.id(spec.at)))
        .collect();
    for (city, (spec, (_, buildings))) in founded.into_iter().zip(placed()) {
        realm.resize(city, spec.size);
        buildings.iter().for_each(|building| realm.add_building(city, building));
    }
}

pub fn units(realm: &mut Realm) {
    /// Long enough before the first turn to have dug in.
    const RESTING_SINCE: i32 = -1;
    let rules = realm.rules();
    let mut placed: Vec<_> = rules.scenario.start.units.iter().zip(&rules.start.units).collect();
    placed.sort_by_key(|(_, (_, kind))| !rules[*kind].is(Domain::Sea));
    for (spec, &(owner, kind)) in placed {
        let (owner, tile) = (rules.seat_of(owner), realm.map.id(spec.at));
        let home = realm.nearest_city(owner, tile).expect("placed units have a placed city");
        let mut army = None;
        for _ in 0..spec.count {
            let (stack, transit) = place_for(realm, owner, &rules[kind], tile, &mut army);
            let id = realm.raise(kind, home, stack);
            let unit = &mut realm.units[id];
            (unit.promotions, unit.permanent, unit.transit) =
                (spec.promotions, spec.permanent, transit);
            unit.hit_points = spec.hit_points.unwrap_or(unit.hit_points);
            unit.active_turn = if spec.fortified { RESTING_SINCE } else { 0 };
        }
    }
}

/// The ships on a tile form one fleet, and the soldiers of one entry one `army`.
fn place_for(
    realm: &mut Realm,
    owner: CivId,
    kind: &UnitKind,
    tile: TileId,
    army: &mut Option<StackId>,
) -> (StackId, Transit) {
    if let Some(city) = realm.map[tile].city() {
        return (realm.quarters(kind, city), Transit::None);
    }
    let fleet = realm
        .map
        .stacks_at(tile)
        .iter()
        .copied()
        .find(|&it| realm.stacks[it].domain == Domain::Sea);
    if let Some(fleet) = fleet.filter(|&it| realm.stowage(&realm.stacks[it]).0.take(kind)) {
        return (fleet, Transit::Aboard);
    }
    let (domain, in_fortress) =
        (kind.abilities.domain, realm.map[tile].ground.improvements.fortress);
    let mut open = |mission| realm.open_stack(owner, tile, domain, mission);
    match domain {
        Domain::Air => (open(Mission::Hunt), Transit::Aloft(0)),
        Domain::Sea => (fleet.unwrap_or_else(|| open(Mission::Idle)), Transit::None),
        Domain::Land if kind.settles => (open(Mission::Idle), Transit::None),
        Domain::Land => {
            let mission = if in_fortress { Mission::Hold } else { Mission::Idle };
            (*army.get_or_insert_with(|| open(mission)), Transit::None)
        }
    }
}
