//! How a civ takes the war to the enemy: it gathers enough to take its objective, and sets out.

use smallvec::SmallVec;

use super::{crossing, garrison, objective};
use crate::event::{Dropped, Event};
use crate::ids::{CityId, CivId, StackId, UnitId};
use crate::model::combat::Domain;
use crate::model::siege::cover_percent;
use crate::turn::plotting::drop_plot;
use crate::turn::senate;
use crate::world::Realm;
use crate::world::civ::{Campaign, CityIds};
use crate::world::unit::{Mission, Stack, UnitIds};

/// The siege cover of `units` against a city, as they would be after a turn's rest.
pub fn cover(realm: &Realm, units: &[UnitId], city: CityId) -> i64 {
    let combat = &realm.rules().scenario.combat;
    let mut attackers = realm.fighters(units);
    attackers.iter_mut().for_each(|it| it.steps_left = combat.steps_per_move);
    let tile = realm.cities[city].tile;
    cover_percent(combat, &attackers, &realm.fighters(&realm.units_at(tile)), realm.site(tile))
}

pub fn assaulting<'a>(
    realm: &'a Realm,
    civ: CivId,
    city: CityId,
) -> impl Iterator<Item = &'a Stack> {
    let stacks = realm.civs[civ].armies.iter().chain(&realm.civs[civ].fleets);
    stacks.map(|&it| &realm.stacks[it]).filter(move |stack| {
        matches!(stack.mission, Mission::Assault(it) | Mission::Invade { city: it, .. } if it == city)
    })
}

fn committed(realm: &Realm, civ: CivId, city: CityId) -> UnitIds {
    let mut units = UnitIds::new();
    assaulting(realm, civ, city)
        .for_each(|it| units.extend_from_slice(&realm.members(it, Domain::Land)));
    units
}

/// Keeps the objective worth having, and drops a plot that has gone nowhere.
pub fn review(realm: &mut Realm, id: CivId) {
    let (ai, turn, civ) = (realm.rules().ai(id), realm.turn(), &realm.civs[id]);
    let targets = civ.targets();
    let owner = |city| realm.cities.get(city).map(|it| it.owner);
    let stands = |it: &Campaign| {
        owner(it.objective).is_some_and(|it| targets.contains(it)) && owner(it.rally) == Some(id)
    };
    let standing = civ.campaign.filter(stands);
    if standing.is_some_and(|it| assaulting(realm, id, it.objective).next().is_some()) {
        return;
    }
    let patience = ai.plotting.give_up_turns + civ.crossing().map_or(0, |_| ai.navy.crossing_turns);
    if civ
        .plot
        .is_some_and(|plot| turn - plot.since > ai.plotting.preparation_turns(plot.kind) + patience)
    {
        let vetoed = civ.plot.is_some_and(|it| it.is_vetoed());
        return drop_plot(realm, id, if vetoed { Dropped::Vetoed } else { Dropped::NeverReady });
    }
    let overtaken = civ.campaign.is_some() && standing.is_none();
    if overtaken || (turn >= civ.retarget_turn && !targets.is_empty()) {
        let campaign = objective::plan(realm, id, targets);
        let civ = &mut realm.civs[id];
        (civ.campaign, civ.retarget_turn) = (campaign, turn + ai.army.retarget_turns);
        let barred = campaign.is_none() && !targets.is_empty();
        if !std::mem::replace(&mut civ.barred, barred) && barred {
            realm.journal.record(|| Event::NoRoute { civ: id });
        }
    }
}

/// Gives up a siege. Every column comes away, and the next plan looks elsewhere first.
pub fn call_off(realm: &mut Realm, id: CivId, city: CityId) {
    let civ = &mut realm.civs[id];
    (civ.campaign, civ.retarget_turn, civ.repulsed_at) = (None, 0, Some(city));
}

/// The objective, if these idle armies are at war and enough to go on to it without regrouping.
pub fn objective_for(realm: &Realm, civ: CivId, idle: &[StackId]) -> Option<CityId> {
    let Campaign { objective, rally, .. } =
        realm.civs[civ].campaign.filter(|_| !idle.is_empty())?;
    let goal = realm.cities[objective].tile;
    let is_forward = |&army: &StackId| {
        let tile = realm.stacks[army].tile;
        let is_nearer =
            realm.map.distance(tile, goal) <= realm.map.distance(realm.cities[rally].tile, goal);
        realm.map.are_joined(tile, goal) && is_nearer
    };
    let mut units = committed(realm, civ, objective);
    idle.iter().for_each(|&army| units.extend_from_slice(&realm.stacks[army].units));
    let enough =
        cover(realm, &units, objective) >= realm.rules().ai(civ).army.storm_cover_percent.into();
    (realm.civs[civ].at_war() && enough && idle.iter().all(is_forward)).then_some(objective)
}

/// Sends the gathered army out in columns, once the real odds say that it is enough.
pub fn launch(realm: &mut Realm, id: CivId) {
    let (rules, turn, civ) = (realm.rules(), realm.turn(), &realm.civs[id]);
    let (ai, Some(Campaign { objective, rally, crossing })) = (rules.ai(id), civ.campaign) else {
        return;
    };
    let preparing =
        civ.plot.is_some_and(|it| turn - it.since < ai.plotting.preparation_turns(it.kind));
    let base = &realm.cities[rally];
    if preparing || base.is_threatened(turn) {
        return;
    }
    let mut ready = garrison::spare(realm, base);
    ready.retain(|unit| realm.units[*unit].is_fit(rules));
    let convoy = crossing.map(|it| crossing::convoy(realm, base, it));
    if let Some(ships) = &convoy {
        ready.truncate(ships.iter().map(|&it| realm.kind_of(it).hold as usize).sum());
    }
    // By the time that a convoy lands, nothing at the objective is as it was.
    let overland = crossing.is_none();
    let mut force = if overland { committed(realm, id, objective) } else { UnitIds::new() };
    force.extend_from_slice(&ready);
    let undefended =
        overland && civ.at_war() && realm.map.headcount(realm.cities[objective].tile) == 0;
    if ready.is_empty()
        || (force.len() < ai.army.min_stack as usize && !undefended)
        || cover(realm, &force, objective) < ai.army.launch_cover_percent.into()
    {
        return;
    }
    let (from, to) = (base.tile, realm.cities[objective].tile);
    let traveller = realm.traveller(id, civ.targets());
    if !senate::consents(realm, id) {
        return;
    }
    realm.civs[id].repulsed_at = None;
    if let Some(ships) = convoy {
        return crossing::set_sail(realm, &ships, &ready, objective);
    }
    let columns = ready.chunks(ai.army.column_size as usize);
    let Some(routes) = realm.router.columns(realm.map, &traveller, from, to, columns.len()) else {
        return call_off(realm, id, objective);
    };
    for (column, route) in columns.zip(routes) {
        realm.detach(column, Mission::Assault(objective), route);
    }
}

/// Sends each city's spare units to a threatened city near it, or else to the rally point.
pub fn muster(realm: &mut Realm, civ: CivId) {
    let (ai, turn) = (&realm.rules().ai(civ).army, realm.turn());
    if realm.civs[civ].targets().is_empty() {
        return;
    }
    let threatened = realm.cities_of(civ).filter(|it| it.is_threatened(turn));
    let threatened: SmallVec<[_; 8]> = threatened.map(|it| (it.tile, it.id)).collect();
    let rally = realm.civs[civ].campaign.map(|it| it.rally);
    let mut room = rally.map_or(0, |it| ai.rally_limit - gathering_at(realm, it));
    for id in CityIds::from_slice(&realm.civs[civ].cities) {
        let city = &realm.cities[id];
        let nearest =
            threatened.iter().map(|&(tile, it)| (realm.map.distance(tile, city.tile), it)).min();
        let in_need =
            nearest.filter(|&(distance, _)| distance <= ai.relief_range || rally.is_none());
        if in_need.is_some_and(|(_, it)| it == id || dispatch(realm, id, it, usize::MAX).is_some())
        {
            continue;
        }
        if let Some(rally) = rally.filter(|&it| it != id && room > 0) {
            room -= dispatch(realm, id, rally, room as usize).unwrap_or(0) as i32;
        }
    }
}

/// The spare units in a city, and those on their way to it.
fn gathering_at(realm: &Realm, id: CityId) -> i32 {
    let city = &realm.cities[id];
    let armies = realm.civs[city.owner].armies.iter().map(|&it| &realm.stacks[it]);
    let coming = armies.filter(|it| it.mission == Mission::Station(id)).map(|it| it.units.len());
    (coming.sum::<usize>() + garrison::spare(realm, city).len()) as i32
}

/// Sends a city's spare units to another and says how many, unless there is no way there.
fn dispatch(realm: &mut Realm, id: CityId, destination: CityId, most: usize) -> Option<usize> {
    let (turn, city) = (realm.turn(), &realm.cities[id]);
    let (civ, ai) = (city.owner, &realm.rules().ai(city.owner).army);
    if !realm.map.are_joined(city.tile, realm.cities[destination].tile)
        || city.cut_off_from.iter().any(|&(it, until)| it == destination && until > turn)
    {
        return None;
    }
    let mut spare = garrison::spare(realm, city);
    spare.truncate(most);
    if spare.is_empty() {
        return Some(0);
    }
    let (traveller, to) =
        (realm.traveller(civ, realm.civs[civ].enemies), realm.cities[destination].tile);
    let Some(route) = realm.router.toward(realm.map, &traveller, city.tile, to, 0) else {
        realm.router.explore(realm.map, &traveller, city.tile);
        for &other in &realm.civs[civ].cities {
            let other = &mut realm.cities[other];
            if realm.router.has_reached(realm.map, other.tile) {
                other.cut_off_from.retain(|&(_, until)| until > turn);
                other.cut_off_from.push((destination, turn + ai.retarget_turns));
            }
        }
        return None;
    };
    let convoys = spare.chunks(ai.tile_limit as usize);
    for (route, convoy) in std::iter::repeat_n(route, convoys.len()).zip(convoys) {
        realm.detach(convoy, Mission::Station(destination), route);
    }
    Some(spare.len())
}
