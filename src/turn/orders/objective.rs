//! Which enemy city a civ goes for, and where its army gathers.

use smallvec::SmallVec;

use crate::ids::{CityId, CivId, IdSet, numbered};
use crate::world::Realm;
use crate::world::city::City;
use crate::world::civ::{Campaign, CityIds, worth};
use crate::world::map::Ring;
use crate::world::unit::recruit;

/// The enemy cities that a plan weighs, nearest first.
const CANDIDATES: usize = 6;

/// The easiest city of `targets` that the civ's main body can reach, if there is one.
pub fn plan(realm: &mut Realm, civ: CivId, targets: IdSet<CivId>) -> Option<Campaign> {
    let mut bases = realm.civs[civ].cities.clone();
    let capital = realm.cities[realm.civs[civ].capital?].tile;
    let at_home = realm.traveller(civ, realm.civs[civ].enemies);
    loop {
        let campaign = first_reachable(realm, civ, targets, &bases)?;
        let rally = realm.cities[campaign.rally].tile;
        if realm.router.toward(&realm.map, &at_home, rally, capital, 0).is_some() {
            return Some(campaign);
        }
        // No army can gather in a pocket that most cities have no way into.
        let elsewhere =
            bases.iter().filter(|&&it| !realm.router.has_reached(realm.cities[it].tile));
        let elsewhere: CityIds = elsewhere.copied().collect();
        if 2 * elsewhere.len() <= bases.len() {
            return Some(campaign);
        }
        bases = elsewhere;
    }
}

fn first_reachable(
    realm: &mut Realm,
    civ: CivId,
    targets: IdSet<CivId>,
    bases: &[CityId],
) -> Option<Campaign> {
    let traveller = realm.traveller(civ, targets.union(realm.civs[civ].enemies));
    let mut candidates = easiest_first(realm, civ, targets, bases);
    let (map, router) = (&*realm.map, &mut *realm.router);
    let ends = |it: &Campaign| [it.rally, it.objective].map(|city| realm.cities[city].tile);
    while !candidates.is_empty() {
        let campaign = candidates.remove(0);
        let [from, to] = ends(&campaign);
        if router.toward(map, &traveller, from, to, 1).is_some() {
            return Some(campaign);
        }
        // The failed search has covered all the ground that its start connects to.
        candidates.retain(|it| {
            let [from, to] = ends(it);
            !router.has_reached(from)
                || map.ring(to, Ring::Neighbours).any(|it| router.has_reached(it))
        });
    }
    None
}

/// The nearest enemy cities by march and by garrison, each with the nearest of `bases`.
fn easiest_first(
    realm: &Realm,
    id: CivId,
    targets: IdSet<CivId>,
    bases: &[CityId],
) -> SmallVec<[Campaign; CANDIDATES]> {
    let (map, civ) = (&realm.map, &realm.civs[id]);
    let bases: SmallVec<[_; 32]> =
        bases.iter().map(|&it| (map[realm.cities[it].tile].at, it)).collect();
    let in_the_field = civ.armies.iter().map(|&it| &map[realm.stacks[it].tile]);
    let invading = in_the_field.filter(|tile| tile.owner.is_some_and(|it| targets.contains(it)));
    let invading: SmallVec<[_; 16]> = invading.map(|tile| tile.at).collect();
    let approach = |city: &City| {
        let at = map[city.tile].at;
        let (distance, rally) =
            bases.iter().map(|&(from, base)| (from.distance(at), base)).min()?;
        let distance = invading.iter().map(|it| it.distance(at)).fold(distance, i32::min);
        Some((i64::from(distance), city.id, rally))
    };
    let cities = targets.iter().flat_map(|target| realm.cities_of(target));
    let mut candidates: SmallVec<[_; 32]> = cities.filter_map(approach).collect();
    candidates.sort_unstable();
    candidates.truncate(CANDIDATES);
    let per_attacker = i64::from(realm.rules().ai(id).army.tiles_per_attacker);
    for (cost, city, _) in &mut candidates {
        *cost += per_attacker * attackers_needed(realm, id, &realm.cities[*city]);
    }
    candidates.sort_unstable_by_key(|&(cost, city, _)| (Some(city) == civ.repulsed_at, cost, city));
    candidates.into_iter().map(|(_, objective, rally)| Campaign { objective, rally }).collect()
}

/// How many of the best attackers that it has or can build the city's garrison would cost.
fn attackers_needed(realm: &Realm, civ: CivId, city: &City) -> i64 {
    let rules = realm.rules();
    let civ = &realm.civs[civ];
    let owned = numbered(&civ.units_by_kind).filter(|(_, count)| **count > 0).map(|(kind, _)| kind);
    let kinds = owned.chain(civ.means.attackers.iter().copied());
    let Some(best) = kinds.max_by_key(|&it| worth(rules[it].attack, &rules[it])) else {
        return 0;
    };
    let (attacker, site) = (recruit(rules, best), realm.site(city.tile));
    let defenders = realm.fighters(&realm.stacks[city.garrison].units);
    let each = defenders.iter().map(|defender| {
        let damage = rules.scenario.combat.duel(&attacker, defender, site).damage_hundredths();
        1 + 100 * i64::from(defender.hit_points) / damage.max(1)
    });
    each.sum()
}
