//! Who is out, and whether anyone has won.

use super::dealings::script;
use super::plotting::drop_plot;
use super::talks::end_unsettled;
use crate::event::{Dropped, Event, FinalStanding, GameOver, Victory};
use crate::ids::CivId;
use crate::model::talks::Ending;
use crate::world::Realm;

pub fn judge(realm: &mut Realm) {
    for civ in realm.in_turn(|it| it.cities.is_empty()) {
        eliminate(realm, civ);
    }
    realm.annals.city_turns += realm.cities.count() as u64;
    realm.annals.unit_turns += realm.units.count() as u64;
    if let Some((winner, victory)) = result(realm) {
        finish(realm, winner, victory);
    }
}

/// Its units went with the cities that supported them.
fn eliminate(realm: &mut Realm, civ: CivId) {
    realm.civs[civ].alive = false;
    realm.annals.civs_alive -= 1;
    realm.in_turn(|_| true).for_each(|other| realm.cut_ties(civ, other));
    realm.journal.record(|| Event::Eliminated { civ });
    for plotter in realm.in_turn(|it| it.plots_on(civ)) {
        drop_plot(realm, plotter, Dropped::TargetGone);
    }
}

fn result(realm: &Realm) -> Option<(CivId, Victory)> {
    let scenario = &realm.rules().scenario;
    let alive = realm.in_turn(|_| true);
    let land = |civ: CivId| realm.civs[civ].holdings.land;
    let largest = alive.clone().max_by_key(|&civ| land(civ))?;
    if realm.annals.civs_alive == 1 {
        Some((largest, Victory::Conquest))
    } else if 100 * land(largest) >= scenario.domination_land_percent * realm.map.land_tiles
        && realm.cities_of(largest).any(|city| city.previous_owner.is_some())
    {
        Some((largest, Victory::Domination))
    } else if realm.turn() >= scenario.turns {
        // A tie goes by the turn's order, which the seed sets, so no seat is favoured.
        Some((alive.max_by_key(|&civ| realm.score(civ))?, Victory::Score))
    } else {
        None
    }
}

fn finish(realm: &mut Realm, winner: CivId, victory: Victory) {
    for war in realm.wars.ids_where(|_| true) {
        end_unsettled(realm, war, Ending::GameOver);
    }
    script::close(realm);
    realm.annals.result = Some((winner, victory));
    let standing = |civ: CivId| FinalStanding {
        civ,
        score: realm.score(civ),
        cities: realm.civs[civ].cities.len() as i32,
        population: realm.population(civ),
        techs: realm.civs[civ].techs.len() as i32,
        government: realm.civs[civ].state.government,
        disorder_turns: realm.civs[civ].record.disorder_turns,
        celebration_turns: realm.civs[civ].record.celebration_turns,
    };
    let civs = realm.rules().seats().map(standing).collect();
    let (city_turns, unit_turns) = (realm.annals.city_turns, realm.annals.unit_turns);
    let over = GameOver { winner, victory, city_turns, unit_turns, civs };
    realm.journal.record(|| Event::GameOver(Box::new(over)));
}
