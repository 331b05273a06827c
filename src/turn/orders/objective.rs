//! Which enemy city a civ goes for, and where its army gathers.

use smallvec::SmallVec;

use super::{campaign, crossing, garrison};
use crate::ids::{CityId, CivId, CivSet};
use crate::model::combat::Domain;
use crate::world::Realm;
use crate::world::city::City;
use crate::world::civ::{Campaign, CityIds};
use crate::world::map::Ring;
use crate::world::unit::UnitIds;

/// The easiest city of `targets` that the civ can reach: over land from where its army can
/// gather, or else by sea, or else from a pocket of its cities.
pub fn plan(realm: &mut Realm, civ: CivId, targets: CivSet) -> Option<Campaign> {
    let objectives: CityIds =
        targets.iter().flat_map(|it| realm.civs[it].cities.iter().copied()).collect();
    let mut bases = CityIds::from_slice(&realm.civs[civ].cities);
    let capital = realm.cities[realm.civs[civ].capital?].tile;
    let at_home = realm.traveller(civ, realm.civs[civ].enemies);
    let mut from_a_pocket = None;
    while let Some(campaign) = easiest_reachable(realm, civ, targets, &objectives, &mut bases) {
        let rally = realm.cities[campaign.rally].tile;
        if realm.router.has_way(realm.map, &at_home, rally, capital, 0) {
            return Some(campaign);
        }
        // Most of the army could never gather there.
        realm.router.explore(realm.map, &at_home, rally);
        let all = bases.len();
        bases.retain(|it| !realm.router.has_reached(realm.map, realm.cities[*it].tile));
        if 2 * bases.len() <= all || has_army_within_reach(realm, civ, campaign.objective) {
            return Some(campaign);
        }
        from_a_pocket = from_a_pocket.or(Some(campaign));
    }
    crossing::plan(realm, civ, targets, &objectives).or(from_a_pocket)
}

/// Whether enough to set out with stands on the ground just explored.
fn has_army_within_reach(realm: &Realm, civ: CivId, objective: CityId) -> bool {
    let cities = realm.cities_of(civ).filter(|it| realm.router.has_reached(realm.map, it.tile));
    let armies = realm.civs[civ].armies.iter().map(|&it| &realm.stacks[it]);
    let in_the_field =
        armies.filter(|it| realm.router.has_reached(realm.map, it.tile)).map(|it| it.units.clone());
    let units: UnitIds =
        cities.map(|it| garrison::spare(realm, it)).chain(in_the_field).flatten().collect();
    let ai = &realm.rules().ai(civ).army;
    units.len() >= ai.min_stack as usize
        && campaign::cover(realm, &units, objective) >= ai.launch_cover_percent.into()
}

/// Drops the `bases` that turn out to have no way to any objective.
fn easiest_reachable(
    realm: &mut Realm,
    civ: CivId,
    targets: CivSet,
    objectives: &[CityId],
    bases: &mut CityIds,
) -> Option<Campaign> {
    let traveller = realm.traveller(civ, targets.union(realm.civs[civ].enemies));
    loop {
        let campaign = easiest(realm, civ, targets, objectives, bases)?;
        let [from, to] = [campaign.rally, campaign.objective].map(|it| realm.cities[it].tile);
        if realm.router.has_way(realm.map, &traveller, from, to, 1) {
            return Some(campaign);
        }
        realm.router.explore(realm.map, &traveller, from);
        let reached = |tile| realm.router.has_reached(realm.map, tile);
        let is_open =
            |&it: &CityId| realm.map.ring(realm.cities[it].tile, Ring::Neighbours).any(reached);
        let open: CityIds = objectives.iter().copied().filter(is_open).collect();
        let (connected, elsewhere): (CityIds, CityIds) =
            bases.iter().copied().partition(|&it| reached(realm.cities[it].tile));
        if !open.is_empty() {
            return easiest(realm, civ, targets, &open, &connected);
        }
        *bases = elsewhere;
    }
}

/// Of the nearest `objectives`, the one with the least march and garrison, and its nearest base.
fn easiest(
    realm: &Realm,
    id: CivId,
    targets: CivSet,
    objectives: &[CityId],
    bases: &[CityId],
) -> Option<Campaign> {
    let (map, civ, ai) = (&*realm.map, &realm.civs[id], &realm.rules().ai(id).army);
    let at = |city: CityId| map[realm.cities[city].tile].at;
    let region = |city: CityId| map.region(realm.cities[city].tile);
    let bases: SmallVec<[_; 32]> = bases.iter().map(|&it| (at(it), region(it), it)).collect();
    let in_the_field = civ.armies.iter().map(|&it| &map[realm.stacks[it].tile]);
    let invading = in_the_field.filter(|tile| tile.owner.is_some_and(|it| targets.contains(it)));
    let invading: SmallVec<[_; 16]> = invading.map(|tile| tile.at).collect();
    let approach = |&city: &CityId| {
        let (at, landmass) = (at(city), region(city));
        let ashore = bases.iter().filter(|(_, region, _)| *region == landmass);
        let (distance, rally) = ashore.map(|&(from, _, base)| (from.distance(at), base)).min()?;
        let distance = invading.iter().map(|it| it.distance(at)).fold(distance, i32::min);
        Some((i64::from(distance), city, rally))
    };
    let mut candidates: SmallVec<[_; 32]> = objectives.iter().filter_map(approach).collect();
    candidates.sort_unstable();
    let nearest = candidates.into_iter().take(ai.objectives_weighed as usize);
    let (_, objective, rally) =
        nearest.min_by_key(|&(distance, city, _)| hardship(realm, id, city, distance))?;
    Some(Campaign { objective, rally, crossing: None })
}

/// What ranks objectives, the easiest first.
pub fn hardship(realm: &Realm, civ: CivId, city: CityId, distance: i64) -> (bool, i64) {
    let tiles_per_attacker = i64::from(realm.rules().ai(civ).army.tiles_per_attacker);
    let garrison = tiles_per_attacker * attackers_needed(realm, civ, &realm.cities[city]);
    (Some(city) == realm.civs[civ].repulsed_at, distance + garrison)
}

/// How many of the best attackers that it has or can build the city's garrison would cost.
pub fn attackers_needed(realm: &Realm, civ: CivId, city: &City) -> i64 {
    let rules = realm.rules();
    let civ = &realm.civs[civ];
    let kinds = civ
        .unit_kinds
        .iter()
        .filter(|&it| rules[it].is(Domain::Land))
        .chain(civ.means.attackers.iter().copied());
    let Some(best) = kinds.max_by_key(|&it| rules[it].attack_worth()) else {
        return 0;
    };
    let (attacker, site) = (rules[best].recruit(&rules.scenario.combat), realm.site(city.tile));
    let defenders = realm.fighters(&realm.stacks[city.garrison].units);
    let each = defenders.iter().map(|defender| {
        let damage = rules.scenario.combat.duel(&attacker, defender, site).damage_hundredths();
        1 + 100 * i64::from(defender.hit_points) / damage.max(1)
    });
    each.sum()
}
