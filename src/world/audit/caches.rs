//! What civs, cities and relations keep, against the same worked out afresh.

use super::{Checked, name};
use crate::ids::{CivSet, Id, IdSet, numbered};
use crate::world::Realm;
use crate::world::city::City;
use crate::world::civ::{Civ, Holdings};
use crate::world::map::Ring;
use crate::world::relation::Frontier;

pub fn check(realm: &Realm) -> Checked {
    check_frontiers(realm)?;
    check_units(realm)?;
    for (id, holdings) in numbered(&holdings(realm)) {
        let checked = check_civ(realm, &realm.civs[id], holdings);
        checked.map_err(|what| format!("{}: {what}", name(realm, id)))?;
    }
    realm.cities.unordered().try_for_each(|city| {
        let checked = check_city(realm, city);
        checked.map_err(|what| format!("the city at {:?}: {what}", realm.map[city.tile].at))
    })
}

fn check_frontiers(realm: &Realm) -> Checked {
    let (rules, map) = (realm.rules(), &*realm.map);
    let mut frontiers = vec![Frontier::default(); realm.relations.count()];
    let mut workers = vec![CivSet::default(); map.capacity()];
    for city in realm.cities.unordered() {
        map.ring(city.tile, Ring::Workable).for_each(|it| workers[it.index()].insert(city.owner));
    }
    for (id, owner) in map.all().filter_map(|it| Some((it, map[it].owner?))) {
        let around = map.ring(id, Ring::Neighbours).map(|it| &map[it]);
        let bordering: CivSet = around
            .filter(|it| it.is_land() && map[id].is_land())
            .filter_map(|it| it.owner)
            .collect();
        for civ in bordering.iter().filter(|&it| it != owner) {
            frontiers[rules.relation_id(civ, owner).index()].border_tiles += 1;
        }
        for civ in workers[id.index()].iter().filter(|&it| it != owner) {
            frontiers[rules.relation_id(civ, owner).index()].crowding_tiles += 1;
        }
    }
    for relation in realm.relations.unordered() {
        ensure_eq!(relation.frontier, frontiers[relation.id.index()], "{:?}", relation.id);
    }
    Ok(())
}

fn check_units(realm: &Realm) -> Checked {
    let rules = realm.rules();
    let mut by_kind = vec![vec![0; rules.units.len()]; rules.leaders.len()];
    let mut homes = Vec::with_capacity(realm.units.count());
    for unit in realm.units.unordered() {
        let bonus = realm.civs[unit.owner].means.bonus_moves(&rules[unit.kind]);
        ensure_eq!(unit.bonus_moves, bonus, "the added moves of {:?}", unit.id);
        by_kind[unit.owner.index()][unit.kind.index()] += 1;
        homes.push(unit.home);
    }
    for civ in realm.civs.unordered() {
        let counts = &by_kind[civ.id.index()];
        let kinds: IdSet<_> = numbered(counts).filter(|it| *it.1 > 0).map(|it| it.0).collect();
        let kept = (&civ.units_by_kind, civ.unit_kinds);
        ensure_eq!(kept, (counts, kinds), "the units of {}", name(realm, civ.id));
    }
    homes.sort_unstable();
    for city in realm.cities.unordered() {
        let supported =
            homes.partition_point(|&it| it <= city.id) - homes.partition_point(|&it| it < city.id);
        ensure_eq!(city.supported_units, supported as i32, "the units of {:?}", city.id);
    }
    Ok(())
}

/// By seat.
fn holdings(realm: &Realm) -> Vec<Holdings> {
    let rules = realm.rules();
    let none =
        Holdings { tiles_by_resource: vec![0; rules.resources.len()], ..Holdings::default() };
    let mut all = vec![none; rules.leaders.len()];
    for tile in realm.map.all().map(|it| &realm.map[it]) {
        let Some(holdings) = tile.owner.map(|it| &mut all[it.index()]) else { continue };
        holdings.land += i32::from(tile.is_land());
        holdings.rough_land += i32::from(tile.is_land() && rules[tile.ground.terrain].rough);
        if let Some(resource) = tile.ground.resource {
            holdings.tiles_by_resource[resource.index()] += 1;
        }
    }
    for city in realm.cities.unordered() {
        let wonders = city.buildings.iter().filter(|&it| rules[it].wonder);
        wonders.for_each(|it| all[city.owner.index()].wonders.insert(it));
    }
    all
}

fn check_civ(realm: &Realm, civ: &Civ, holdings: &Holdings) -> Checked {
    let rules = realm.rules();
    ensure_eq!(civ.holdings, *holdings, "its holdings");
    if civ.alive {
        let traits = rules[rules[rules.leaders[civ.id.index()]].civilization].traits;
        ensure_eq!(civ.means, civ.reckon_means(rules, traits, realm.annals), "its means");
    }
    Ok(())
}

fn check_city(realm: &Realm, city: &City) -> Checked {
    let (rules, output) = (realm.rules(), &city.output);
    let mut afresh = City { fields: Default::default(), ..city.clone() };
    afresh.reckon_buildings(rules, realm.map, &realm.civs[city.owner].means, rules.ai(city.owner));
    ensure_eq!(city.effects, afresh.effects, "its effects");
    ensure_eq!(city.estate, afresh.estate, "its estate");
    ensure_eq!(city.output, afresh.output, "its output");
    let workers = output.morale.happy + output.morale.content + output.morale.unhappy;
    ensure_eq!(workers + output.entertainers + output.clerks, city.size, "its citizens");
    ensure_eq!(realm.map[city.tile].city(), Some(city.id), "the city on its tile");
    ensure_eq!(city.frontier, realm.has_foreign_city_near(city), "being on the frontier");
    Ok(())
}
