//! The two sides of each war talk, and a peace is carried out.

use super::war_score::{side_reports, talks};
use crate::event::{Event, WarEnd};
use crate::ids::{CityId, CivId, ResourceId, WarId};
use crate::model::plotting::Setback;
use crate::model::talks::{Ending, Payment, Settlement};
use crate::model::tribute::Assets;
use crate::world::Realm;
use crate::world::civ::Loan;

pub fn negotiate(mut realm: Realm) {
    let rules = realm.rules();
    for id in realm.wars.ids_where(|_| true) {
        let war = &realm.wars[id];
        if war.civs.iter().any(|&civ| realm.civs[civ].cities.is_empty()) {
            end_unsettled(&mut realm, id, Ending::Elimination);
            continue;
        }
        let assets =
            |payer: usize| Estate::of(&realm, war.civs[payer], war.civs[1 - payer]).assets(&realm);
        match talks(&realm, rules, war).negotiate(&war.outlooks, assets) {
            Ok(settlement) => make_peace(&mut realm, id, &settlement),
            Err(reason) => {
                if realm.wars[id].blocked.replace(reason) != Some(reason) {
                    realm.journal.record(|| Event::TalksBlocked { war_id: id, reason });
                }
            }
        }
    }
}

/// What a payer could hand over, in the order that it would.
struct Estate {
    payer: CivId,
    luxuries: Vec<ResourceId>,
    cities: Vec<CityId>,
}

impl Estate {
    fn of(realm: &Realm, payer: CivId, receiver: CivId) -> Self {
        let (rules, civ) = (realm.rules(), &realm.civs[payer]);
        let mut luxuries: Vec<_> =
            civ.own_resources().iter().filter(|&it| rules[it].luxury).collect();
        luxuries.sort_by_key(|&it| realm.civs[receiver].means.resources.contains(it));
        let seat = realm.cities[realm.civs[receiver].capital.expect("a living civ")].tile;
        let mut cities: Vec<_> =
            civ.cities.iter().copied().filter(|&it| Some(it) != civ.capital).collect();
        cities.sort_by_cached_key(|&it| realm.map.distance(realm.cities[it].tile, seat));
        Self { payer, luxuries, cities }
    }

    fn assets(&self, realm: &Realm) -> Assets {
        Assets {
            gold: realm.civs[self.payer].gold,
            luxuries: self.luxuries.len() as i32,
            city_sizes: self.cities.iter().map(|&it| realm.cities[it].size).collect(),
        }
    }
}

fn report(realm: &Realm, id: WarId, ending: Ending) -> WarEnd {
    WarEnd {
        war_id: id,
        ending,
        opener: None,
        payer: None,
        tribute_points: 0,
        tribute_value: 0,
        gold: 0,
        luxuries: Vec::new(),
        cities: Vec::new(),
        cities_ceded: 0,
        sides: side_reports(realm, &realm.wars[id]),
    }
}

/// Ends a war that no talks ended.
pub fn end_unsettled(realm: &mut Realm, id: WarId, ending: Ending) {
    let end = report(realm, id, ending);
    close(realm, id);
    realm.journal.record(|| Event::WarEnded(Box::new(end)));
}

fn close(realm: &mut Realm, id: WarId) {
    let (turn, [a, b]) = (realm.turn(), realm.wars[id].civs);
    for (civ, other) in [(a, b), (b, a)] {
        let side = &mut realm.civs[civ];
        side.enemies.remove(other);
        (side.repulsed_at, side.barred) = (None, side.barred && side.at_war());
        let relation = realm.relation_mut(civ, other);
        (relation.war, relation.peace_since) = (None, turn);
    }
    realm.wars.remove(id);
}

/// The treaty. Armies left in the other's lands are sent home before the turn ends.
fn make_peace(realm: &mut Realm, id: WarId, settlement: &Settlement) {
    let (turn, civs, taken) = (realm.turn(), realm.wars[id].civs, realm.wars[id].cities_taken);
    let treaty_until = turn + realm.rules().scenario.treaty_turns;
    let mut end = report(realm, id, settlement.ending);
    end.opener = settlement.opener.map(|side| civs[side]);
    close(realm, id);
    if let Some(payment) = &settlement.payment {
        pay(realm, payment, [civs[payment.payer], civs[1 - payment.payer]], treaty_until, &mut end);
    }
    for side in 0..2 {
        let (civ, other) = (civs[side], civs[1 - side]);
        let gained =
            taken[side] > taken[1 - side] || (end.payer == Some(other) && end.tribute_value > 0);
        let setback =
            Setback { turn, own_power: realm.power(civ), their_power: realm.power(other) };
        let relation = realm.relation_mut(civ, other);
        (relation.treaty_until, relation.setback) = (treaty_until, (!gained).then_some(setback));
    }
    realm.journal.record(|| Event::Peace(Box::new(end)));
}

fn pay(
    realm: &mut Realm,
    payment: &Payment,
    [payer, receiver]: [CivId; 2],
    last_turn: i32,
    end: &mut WarEnd,
) {
    let (mut estate, package) = (Estate::of(realm, payer, receiver), &payment.package);
    estate.luxuries.truncate(package.luxuries as usize);
    end.payer = Some(payer);
    (end.tribute_points, end.tribute_value, end.gold) =
        (payment.points, payment.value, package.gold);
    end.cities = package.cities.iter().map(|&place| estate.cities[place]).collect();
    end.cities_ceded = end.cities.len() as i32;
    for (id, received) in [(payer, false), (receiver, true)] {
        let civ = &mut realm.civs[id];
        civ.gold += if received { package.gold } else { -package.gold };
        civ.loans.extend(estate.luxuries.iter().map(|&resource| Loan {
            resource,
            last_turn,
            received,
        }));
        realm.reckon_means(id);
    }
    end.luxuries = estate.luxuries;
    // All are struck off first, so that no unit is sent to a city that is about to go too.
    end.cities.iter().for_each(|&city| realm.strike_off(city));
    for &city in &end.cities {
        cede(realm, city, receiver);
    }
}

/// The units in a ceded city leave for the payer's nearest one, which also takes on its support.
fn cede(realm: &mut Realm, id: CityId, receiver: CivId) {
    let (payer, tile) = (realm.cities[id].owner, realm.cities[id].tile);
    for stack in realm.map.stacks_at(tile).to_vec() {
        if !realm.stacks[stack].units.is_empty() {
            realm.send_home(stack);
        }
    }
    let refuge = realm.nearest_city(payer, tile).expect("the capital is never ceded");
    for unit in realm.units.ids_where(|it| it.home == id) {
        realm.rehome(unit, refuge);
    }
    realm.hand_over(id, receiver);
}
