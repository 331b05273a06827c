//! The specials around a start: those that a handicap puts there, and the count of them all.

use crate::event::{Event, Seated};
use crate::ids::{CivId, TileId};
use crate::scenario::Config;
use crate::scenario::tables::SpecialId;
use crate::world::Realm;
use crate::world::map::{Ground, Map, Ring};

/// Puts specials where the capital can work them, changing as little else as it can: on their own
/// terrain if there is any, else on the farthest and poorest tiles. `taken` tiles are left alone.
pub fn endow(
    map: &mut Map,
    config: &Config,
    capital: TileId,
    specials: &[SpecialId],
    taken: &[TileId],
) {
    let mut laid = Vec::new();
    for &(terrain, special) in specials {
        let is_free = |tile: &TileId| {
            let on_it = &map[*tile];
            on_it.on_map
                && on_it.ground.resource.is_none()
                && !taken.contains(tile)
                && !laid.contains(tile)
        };
        let loss = |&tile: &TileId| {
            let (ground, worth) =
                (&map[tile].ground, map[tile].yields.iter().map(|&it| i32::from(it)).sum::<i32>());
            (
                notable_special(ground, config).is_some(),
                ground.terrain != terrain,
                -map.distance(tile, capital),
                worth,
            )
        };
        let Some(tile) = map.ring(capital, Ring::Workable).filter(is_free).min_by_key(loss) else {
            return;
        };
        map.lay(tile, config, |ground| {
            let kept = if ground.terrain == terrain { *ground } else { Ground::bare(terrain) };
            *ground = Ground { special: Some(special), ..kept };
        });
        laid.push(tile);
    }
}

fn notable_special<'a>(ground: &Ground, config: &'a Config) -> Option<&'a String> {
    let (name, special) = config[ground.terrain].specials.get_index(ground.special?.into())?;
    (!special.common).then_some(name)
}

/// Records what a civ begins with.
pub fn announce(realm: &mut Realm, id: CivId) {
    let (rules, civ, map) = (realm.rules(), &realm.civs[id], &realm.map);
    let capital = realm.cities[civ.capital.expect("every civ starts with a city")].tile;
    let tiles = std::iter::once(capital).chain(map.ring(capital, Ring::Workable));
    realm.journal.record(|| {
        let specials = tiles.filter_map(|it| notable_special(&map[it].ground, rules));
        let mut start_specials: Vec<String> = specials.cloned().collect();
        start_specials.sort();
        Event::Seated(Box::new(Seated {
            civ: id,
            strategy: rules.ai(id).strategy.first().cloned(),
            peace_policy: rules.ai(civ.id).peace.policy,
            difficulty: rules.ai(id).difficulty.clone(),
            government: civ.state.government,
            techs: civ.techs.iter().collect(),
            landmass: map.region(capital),
            start_value: map.site_value(capital),
            start_specials,
        }))
    });
}
