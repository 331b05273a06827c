//! Settling overseas: a port with no room left on its own land ferries settlers to other shores.

use super::navy;
use super::settling::Prospect;
use crate::ids::{CityId, CivId, StackId, TileId, UnitId, UnitKindId};
use crate::model::combat::Domain;
use crate::world::Realm;
use crate::world::chart::Waters;
use crate::world::router::Route;
use crate::world::unit::Mission;

/// The best site within range, on a shore of `waters` that is not the land of `from`.
fn site(realm: &Realm, civ: CivId, from: TileId, waters: Waters) -> Option<TileId> {
    let (map, ai, prospect) = (&*realm.map, realm.rules().ai(civ), Prospect::new(realm, civ));
    let is_open = |&it: &TileId| {
        prospect.accepts(map, it) && !map.are_joined(it, from) && map.touches(it, waters)
    };
    let merit = |&it: &TileId| map.site_merit(it, from, &ai.economy);
    map.square(from, ai.navy.colony_range).filter(is_open).max_by_key(merit)
}

/// A ship that waits in the port and could carry a settler.
fn ferry_in(realm: &Realm, port: TileId) -> Option<UnitId> {
    let stacks = realm.map.stacks_at(port).iter().map(|&it| &realm.stacks[it]);
    let waiting = stacks.filter(|it| it.domain == Domain::Sea && it.mission == Mission::Idle);
    let ferries =
        waiting.flat_map(|it| it.units.iter().copied()).filter(|&it| realm.kind_of(it).hold > 0);
    ferries.min_by_key(|&it| realm.kind_of(it).coastal)
}

/// What a port builds next toward a colony: a ferry, and once that waits, the `settler`. If there
/// is no site, it stops looking for a while.
pub fn next_unit(realm: &mut Realm, id: CityId, settler: UnitKindId) -> Option<UnitKindId> {
    let (rules, turn, city) = (realm.rules(), realm.turn(), &realm.cities[id]);
    let (civ, ai) = (&realm.civs[city.owner], rules.ai(city.owner));
    if realm.map.landmasses() == 1 || city.landlocked_until > turn || civ.plot.is_some() {
        return None;
    }
    let ferry = ferry_in(realm, city.tile).map(|it| realm.units[it].kind);
    let ship = ferry.or(civ.means.transport)?;
    let waters = realm.waters_for(civ.id, &rules[ship], city.tile)?;
    if site(realm, civ.id, city.tile, waters).is_none() {
        realm.cities[id].landlocked_until = turn + ai.economy.settle_retry_turns;
        return None;
    }
    let mut ships = civ.fleets.iter().flat_map(|&it| &realm.stacks[it].units);
    let is_away = ships.any(|&it| realm.units[it].home == id && realm.kind_of(it).hold > 0);
    let is_ferry = |kind: UnitKindId| rules[kind].hold > 0;
    let ferries = civ.count_units(rules, |it| it.hold > 0 && !civ.has_outgrown(it))
        + realm.being_built(civ.id, is_ferry);
    ferry.map(|_| settler).or((!is_away && ferries < ai.navy.ferries).then_some(ship))
}

/// Orders for a fleet with a settler aboard, if there is a site that it can reach.
pub fn voyage(realm: &mut Realm, id: StackId) -> Option<(Mission, Route)> {
    let fleet = &realm.stacks[id];
    let site = site(realm, fleet.owner, fleet.tile, realm.waters_of(fleet))?;
    Some((Mission::Settle(site), navy::course(realm, id, site, 1)?))
}

/// Puts a settler in a port aboard a ferry, if there is one and a site for it.
pub fn embark(realm: &mut Realm, party: StackId) -> bool {
    let (civ, port, settler) =
        (realm.stacks[party].owner, realm.stacks[party].tile, realm.stacks[party].units[0]);
    let Some(ferry) = ferry_in(realm, port) else { return false };
    let waters = realm.waters_for(civ, realm.kind_of(ferry), port);
    let Some(site) = waters.and_then(|it| site(realm, civ, port, it)) else { return false };
    let fleet = realm.detach(&[ferry], Mission::Settle(site), Route::new());
    realm.embark(&[settler], fleet);
    true
}
