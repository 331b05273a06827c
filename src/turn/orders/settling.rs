//! Where settlers go.

use smallvec::SmallVec;

use super::colonising;
use crate::ids::{CityId, CivId, StackId, TileId};
use crate::world::Realm;
use crate::world::map::Map;
use crate::world::traveller::Traveller;
use crate::world::unit::{Mission, Stack};

/// What a civ asks of a site.
pub struct Prospect {
    civ: CivId,
    min_value: i32,
    min_distance: i32,
    /// Where its other settlers are headed.
    reserved: SmallVec<[TileId; 8]>,
}

impl Prospect {
    pub fn new(realm: &Realm, civ: CivId) -> Self {
        let reserved =
            realm.civs[civ].armies.iter().chain(&realm.civs[civ].fleets).filter_map(|&it| {
                match realm.stacks[it].mission {
                    Mission::Settle(site) => Some(site),
                    _ => None,
                }
            });
        Self { reserved: reserved.collect(), ..Self::alone(realm, civ) }
    }

    fn alone(realm: &Realm, civ: CivId) -> Self {
        let (rules, ai) = (realm.rules(), &realm.rules().ai(civ).economy);
        Self {
            civ,
            min_value: ai.min_site_value,
            min_distance: rules.scenario.cities.min_distance.max(ai.city_spacing),
            reserved: SmallVec::new(),
        }
    }

    #[inline(always)]
    pub fn accepts(&self, map: &Map, site: TileId) -> bool {
        (map.clearance(site) >= self.min_distance) & (map.site_value(site) >= self.min_value)
            && map[site].owner.is_none_or(|it| it == self.civ)
            && self.reserved.iter().all(|&it| map.distance(it, site) >= self.min_distance)
    }
}

pub fn is_open(realm: &Realm, civ: CivId, site: TileId) -> bool {
    Prospect::alone(realm, civ).accepts(realm.map, site)
}

/// Whether there is a site within the city's range, on its own land. If not, it stops looking for a while.
pub fn has_room(realm: &mut Realm, id: CityId) -> bool {
    let city = &realm.cities[id];
    let (ai, prospect) = (&realm.rules().ai(city.owner).economy, Prospect::new(realm, city.owner));
    let found = realm
        .map
        .square(city.tile, ai.settle_range)
        .any(|it| prospect.accepts(realm.map, it) && realm.map.are_joined(it, city.tile));
    if !found {
        realm.cities[id].hemmed_in_until = realm.turn() + ai.settle_retry_turns;
    }
    found
}

/// Sends a settler to the best site in range, or else overseas, or else to the nearest that it can reach.
/// With none at all it returns to its city as a citizen.
pub fn direct(realm: &mut Realm, id: StackId) {
    realm.stacks[id].mission = Mission::Idle;
    let Stack { owner, tile: from, .. } = realm.stacks[id];
    let ai = &realm.rules().ai(owner).economy;
    let prospect = Prospect::new(realm, owner);
    // Open borders would lure settlers across the world, to cities that nobody could hold.
    let lands = [owner].into_iter().collect();
    let traveller = Traveller { lands, ..realm.traveller(owner, Default::default()) };
    let map = &*realm.map;
    let merit = |&site: &TileId| map.site_merit(site, from, ai);
    let is_open = |&it: &TileId| prospect.accepts(map, it) && map.are_joined(it, from);
    let best = map.square(from, ai.settle_range).filter(is_open).max_by_key(merit);
    let route = best.and_then(|site| realm.router.toward(map, &traveller, from, site, 0));
    if route.is_none() && colonising::embark(realm, id) {
        return;
    }
    let map = &*realm.map;
    let route = route
        .or_else(|| realm.router.nearest(map, &traveller, from, |it| prospect.accepts(map, it)));
    if let Some(route) = route {
        let party = &mut realm.stacks[id];
        party.mission = Mission::Settle(route.first().copied().unwrap_or(from));
        party.route = route;
        return;
    }
    let settler = realm.units[realm.stacks[id].units[0]];
    realm.disband(&[settler.id]);
    let (rules, turn, home) = (realm.rules(), realm.turn(), &mut realm.cities[settler.home]);
    home.hemmed_in_until = turn + ai.settle_retry_turns;
    if home.size < home.size_limit(rules) {
        let size = home.size + 1;
        realm.resize(settler.home, size);
    }
}
