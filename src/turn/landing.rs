//! What a fleet does where its course ends: it docks, or puts its passengers ashore.

use super::declaration::declare;
use super::orders::{crossing, settling};
use crate::event::Event;
use crate::ids::{CityId, StackId, TileId, UnitId};
use crate::model::combat::Domain;
use crate::world::Realm;
use crate::world::map::Ring;
use crate::world::unit::{Mission, Stack, Transit, UnitIds};

pub fn arrive(realm: &mut Realm, id: StackId) {
    let Stack { owner, tile, mission, .. } = realm.stacks[id];
    match mission {
        Mission::Station(port) if realm.cities[port].tile == tile => realm.quarter_stack(id, port),
        Mission::Settle(site) if realm.map.distance(tile, site) <= 1 => {
            let is_free = realm.map[site].occupant.is_none_or(|it| it == owner);
            let settler =
                realm.stacks[id].units.iter().copied().find(|&it| realm.kind_of(it).settles);
            if let Some(settler) =
                settler.filter(|_| is_free && settling::is_open(realm, owner, site))
            {
                go_ashore(realm, &[settler], site, Mission::Settle(site));
                realm.stacks[id].mission = Mission::Idle;
            }
        }
        Mission::Invade { city, beach } if realm.map.distance(tile, beach) <= 1 => {
            invade(realm, id, city)
        }
        _ => {}
    }
}

/// Landing takes the rest of the turn.
fn go_ashore(realm: &mut Realm, units: &[UnitId], tile: TileId, mission: Mission) {
    let (rules, turn) = (realm.rules(), realm.turn());
    realm.set_down(units, tile, mission);
    for &unit in units {
        realm.units[unit].transit = Transit::Landed;
        realm.units[unit].end_turn(rules, turn);
    }
}

/// The army lands in columns, spread over the shore, and what would crowd it stays aboard.
/// A war that was only plotted begins with it.
fn invade(realm: &mut Realm, id: StackId, city: CityId) {
    let (fleet, goal) = (&realm.stacks[id], realm.cities[city].tile);
    let (civ, from, target) = (fleet.owner, fleet.tile, realm.cities[city].owner);
    // Another civ's declaration, earlier this turn, may have ended the plot.
    if !realm.civs[civ].targets().contains(target) {
        return;
    }
    let ai = &realm.rules().ai(civ).army;
    let storming = realm.map.distance(from, goal) == 1 && crossing::would_storm(realm, fleet, city);
    let mut troops = realm.members(fleet, Domain::Land);
    troops.retain(|it| {
        let kind = realm.kind_of(*it);
        !(kind.settles || storming && kind.abilities.amphibious)
    });
    let traveller = realm.traveller(civ, realm.civs[civ].targets());
    let is_shore =
        |&it: &TileId| traveller.may_enter(realm.map, it) && realm.map.are_joined(it, goal);
    let shore: Vec<TileId> = realm.map.ring(from, Ring::Neighbours).filter(is_shore).collect();
    let room = |realm: &Realm, tile: TileId| match realm.map[tile].centre {
        true => i32::MAX,
        false => ai.tile_limit - realm.map.headcount(tile),
    };
    if storming || (!troops.is_empty() && shore.iter().any(|&it| room(realm, it) > 0)) {
        declare(realm, civ);
    }
    let mut units = 0;
    while !troops.is_empty() {
        let exposure = |&it: &TileId| {
            (realm.map.headcount(it), realm.map.distance(it, goal), -realm.site(it).terrain_percent)
        };
        let Some(tile) =
            shore.iter().copied().filter(|&it| room(realm, it) > 0).min_by_key(exposure)
        else {
            break;
        };
        let size = ai.column_size.min(room(realm, tile)).min(troops.len() as i32);
        let column: UnitIds = troops.drain(..size as usize).collect();
        go_ashore(realm, &column, tile, Mission::Assault(city));
        units += size;
    }
    if units == 0 {
        return;
    }
    realm.stacks[id].waited = 0;
    let (war_id, at) = (realm.war_between(civ, target).id, realm.map[from].at);
    realm.journal.record(|| Event::Landing { war_id, civ, city, at, units });
}
