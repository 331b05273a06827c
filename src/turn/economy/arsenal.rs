//! Which ships, aircraft and special troops a city builds, and which defences against them.

use smallvec::SmallVec;

use crate::ids::{CivId, UnitKindId};
use crate::model::combat::Domain;
use crate::scenario::role::Role;
use crate::scenario::{Building, UnitKind};
use crate::turn::orders::{crossing, garrison};
use crate::world::Realm;
use crate::world::city::{City, Project};
use crate::world::civ::Civ;
use crate::world::dice::Rolls;

/// A ship for the army, if the civ lacks room for it and the city lies on the right waters.
pub fn transport(realm: &Realm, city: &City) -> Option<UnitKindId> {
    let (rules, civ) = (realm.rules(), &realm.civs[city.owner]);
    let (port, crossing) = civ.crossing()?;
    let port = realm.cities.get(port).filter(|it| it.owner == civ.id)?;
    let can_join = |tile, kind: &UnitKind| crossing::can_join(realm, civ, kind, tile);
    let kind = civ.means.transport.filter(|&it| can_join(city.tile, &rules[it]))?;
    let afloat = civ
        .fleets
        .iter()
        .flat_map(|&it| &realm.stacks[it].units)
        .map(|&it| (realm.tile_of(it), realm.kind_of(it)));
    let on_the_stocks = realm.cities_of(civ.id).filter_map(|city| match city.project {
        Project::Unit(kind) => Some((city.tile, &rules[kind])),
        _ => None,
    });
    let berths: i32 = afloat
        .chain(on_the_stocks)
        .filter(|&(tile, kind)| can_join(tile, kind))
        .map(|(_, it)| it.hold)
        .sum();
    let waiting = (garrison::spare(realm, port).len() as i32).min(rules.ai(civ.id).navy.max_berths);
    (berths < crossing.berths.max(waiting)).then_some(kind)
}

/// Whether the civ has a rival that it could fight only over the sea, or means to sail.
fn looks_seaward(realm: &Realm, civ: &Civ) -> bool {
    let seat = |civ: &Civ| civ.capital.map(|it| realm.map.region(realm.cities[it].tile));
    civ.crossing().is_some()
        || realm.civs.unordered().filter_map(seat).any(|it| Some(it) != seat(civ))
}

fn is_naval_base(realm: &Realm, city: &City) -> bool {
    let smallest = realm.rules().ai(city.owner).navy.min_sea_tiles;
    realm.map.berth(city.tile).is_some_and(|it| realm.map.region_size(it) >= smallest)
}

/// Any kind of a role that the civ is short of.
pub fn unit(realm: &Realm, city: &City, rolls: &mut Rolls) -> Option<UnitKindId> {
    let (rules, civ) = (realm.rules(), &realm.civs[city.owner]);
    let ai = &rules.ai(civ.id).arsenal;
    if !rolls.chance(ai.build_prob) {
        return None;
    }
    let wishes = ai.wishes();
    let is_wanted = |&kind: &UnitKindId| {
        let role = rules[kind].role;
        wishes.iter().find(|it| it.0 == role).is_some_and(|&(_, per_hundred, for_the_sea)| {
            let has = || {
                civ.count_units(rules, |it| it.role == role && !civ.has_outgrown(it))
                    + realm.being_built(civ.id, |it| rules[it].role == role)
            };
            (!rules[kind].is(Domain::Sea) || is_naval_base(realm, city))
                && (!for_the_sea || looks_seaward(realm, civ))
                && has() < (civ.cities.len() as i32 * per_hundred + 50) / 100
        })
    };
    let kinds: SmallVec<[_; 16]> = civ.means.units.iter().filter(is_wanted).collect();
    kinds.get(rolls.index(kinds.len())).copied()
}

/// Whether a building that is for war at sea or in the air would have any use in this city.
pub fn has_use_for(realm: &Realm, city: &City, building: &Building) -> bool {
    let (rules, civ, effects) = (realm.rules(), &realm.civs[city.owner], &building.city);
    let rivals_have = |test: &dyn Fn(&UnitKind) -> bool| {
        realm.civs.unordered().any(|it| it.id != civ.id && it.count_units(rules, test) > 0)
    };
    let helps_ships = effects.dockyard
        || building.empire.sea_veterans
        || building.empire.safe_seas
        || building.empire.sea_moves > 0;
    let is_exposed = || city.frontier || is_naval_base(realm, city);
    let can_fly = || civ.means.units.iter().any(|it| rules[it].is(Domain::Air));
    (!helps_ships || (is_naval_base(realm, city) && looks_seaward(realm, civ)))
        && (!effects.coastal_defense
            || (is_naval_base(realm, city) && rivals_have(&|it| it.role == Role::Warship)))
        && (!effects.air_defense || (is_exposed() && rivals_have(&|it| it.is(Domain::Air))))
        && (!effects.missile_defense || rivals_have(&|it| it.role == Role::Nuclear))
        && (!effects.airfield || can_fly())
}

/// Makes room for a new ship or aircraft by scrapping an idle one of its role that is outgrown.
pub fn scrap_outgrown(realm: &mut Realm, civ: CivId, kind: &UnitKind) {
    let civ = &realm.civs[civ];
    let stacks = civ.fleets.iter().chain(&civ.wings).map(|&it| &realm.stacks[it]);
    let mut idle = stacks
        .filter(|it| realm.map[it.tile].centre && civ.targets().is_empty())
        .flat_map(|it| &it.units);
    if let Some(&unit) = idle.find(|&&it| {
        realm.kind_of(it).role == kind.role
            && civ.has_outgrown(realm.kind_of(it))
            && !realm.units[it].permanent
    }) {
        realm.disband(&[unit]);
    }
}
