//! The partisans that rise around a captured city.

use crate::event::{Conquest, Event};
use crate::ids::{CivId, Id, TileId, numbered};
use crate::model::combat::Domain;
use crate::model::percent_of;
use crate::scenario::UnitKind;
use crate::world::Realm;
use crate::world::civ::Civ;
use crate::world::map::Ring;
use crate::world::unit::Mission;

/// They take the best free ground around the city, one to a tile.
pub fn rise(realm: &mut Realm, conquest: &Conquest) {
    let (rules, Conquest { war_id, civ: captor, from: civ, city, .. }) = (realm.rules(), *conquest);
    let (loser, centre) = (&realm.civs[civ], realm.cities[city].tile);
    let can_rise = |kind: &UnitKind| {
        let has_allies =
            !kind.rises_with.is_empty() && kind.rises_with.without(loser.techs).is_empty();
        kind.partisan && (loser.knows(kind.tech) || has_allies)
    };
    let kind = numbered(&rules.units).rfind(|(_, it)| can_rise(it));
    let (Some((kind, row)), Some(home)) = (kind, realm.nearest_city(civ, centre)) else {
        return;
    };
    let traveller = realm.traveller(civ, loser.enemies);
    let is_free =
        |&it: &TileId| traveller.may_enter(realm.map, it) && realm.map[it].occupant.is_none();
    let mut tiles: Vec<TileId> = realm.map.ring(centre, Ring::Workable).filter(is_free).collect();
    tiles.sort_by_key(|&it| {
        let site = realm.site(it);
        (!site.fortress, -site.terrain_percent, !site.river)
    });
    tiles.truncate(count(realm, row, realm.cities[city].size, loser, &realm.civs[captor]));
    for &tile in &tiles {
        let band = realm.open_stack(civ, tile, Domain::Land, Mission::Hold);
        let unit = realm.raise(kind, home, band);
        // They are dug in from the start.
        realm.units[unit].active_turn -= 2;
    }
    if !tiles.is_empty() {
        realm.journal.record(|| Event::Partisans { war_id, civ, city, units: tiles.len() as i32 });
    }
}

/// More rise in a larger city, and the further apart the two civs are in government and in power.
fn count(realm: &Realm, kind: &UnitKind, size: i32, loser: &Civ, captor: &Civ) -> usize {
    let rank = |civ: CivId| {
        let power = realm.power(civ);
        realm.in_turn(|it| realm.power(it.id) > power).count()
    };
    let governments = loser.state.government.index().abs_diff(captor.state.government.index());
    let count =
        (size as usize + 5) / 8 * (governments + rank(loser.id).abs_diff(rank(captor.id)) + 1) / 2;
    let count = match (loser.knows(kind.tech), captor.knows(kind.tech)) {
        (true, false) => 2 * count,
        (true, true) => count + 1,
        (false, _) => count,
    };
    percent_of(count as i64, realm.rules().scenario.capture.partisans_percent) as usize
}
