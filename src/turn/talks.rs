//! The two sides of each war talk, and a peace is carried out.

use super::dealings::goods;
use super::economy::research;
use super::plotting::make_treaty;
use super::war_score::{side_reports, talks};
use crate::event::{Event, Impasse, WarEnd};
use crate::finding::WarFinding;
use crate::ids::{CityId, CivId, ResourceId, TechId, WarId};
use crate::model::plotting::Setback;
use crate::model::talks::{Blocked, Ending, Payment, Settlement};
use crate::model::tribute::Assets;
use crate::world::Realm;
use crate::world::civ::Supply;

pub fn negotiate(realm: &mut Realm) {
    let rules = realm.rules();
    for id in realm.wars.ids_where(|_| true) {
        let war = &realm.wars[id];
        if war.civs.iter().any(|&civ| realm.civs[civ].cities.is_empty()) {
            end_unsettled(realm, id, Ending::Elimination);
            continue;
        }
        let (talks, outlooks, civs) = (talks(realm, rules, war), war.outlooks, war.civs);
        let assets = |payer: usize| Estate::of(realm, civs[payer], civs[1 - payer]).assets(realm);
        let result = talks.negotiate(&outlooks, assets);
        let news = result.as_ref().err().copied().filter(|&it| war.blocked != Some(it));
        let impasse = news.map(|reason| {
            let offer = || talks.best_offer(&talks.stands(&outlooks), &outlooks, assets);
            let best_offer =
                (reason == Blocked::TributeTooSmall).then(offer).flatten().map(|it| it.value);
            Impasse { war_id: id, reason, best_offer, sides: side_reports(realm, war) }
        });
        let is_asked_about =
            realm.journal.findings.as_ref().is_some_and(|it| civs.contains(&it.subject));
        let reading = is_asked_about.then(|| talks.read(&outlooks, assets));
        if let Some((findings, reading)) = realm.journal.findings.as_mut().zip(reading) {
            findings.wars.push(WarFinding { war_id: id, civs, reading });
        }
        if let Some(impasse) = impasse {
            realm.wars[id].blocked = Some(impasse.reason);
            realm.journal.record(|| Event::TalksBlocked(Box::new(impasse)));
        }
        if let Ok(settlement) = result {
            make_peace(realm, id, &settlement);
        }
    }
}

/// What a payer could hand over, in the order that it would.
struct Estate {
    payer: CivId,
    receiver: CivId,
    luxuries: Vec<ResourceId>,
    cities: Vec<CityId>,
    tech: Option<TechId>,
}

impl Estate {
    fn of(realm: &Realm, payer: CivId, receiver: CivId) -> Self {
        let (rules, civ) = (realm.rules(), &realm.civs[payer]);
        let mut luxuries: Vec<_> =
            civ.resources_with(1).iter().filter(|&it| rules[it].luxury).collect();
        luxuries.sort_by_key(|&it| realm.civs[receiver].means.resources.contains(it));
        let seat = realm.cities[realm.civs[receiver].capital.expect("a living civ")].tile;
        let mut cities: Vec<_> =
            civ.cities.iter().copied().filter(|&it| Some(it) != civ.capital).collect();
        cities.sort_by_cached_key(|&it| realm.map.distance(realm.cities[it].tile, seat));
        let tech = goods::best_tech(realm, payer, receiver);
        Self { payer, receiver, luxuries, cities, tech }
    }

    fn assets(&self, realm: &Realm) -> Assets {
        Assets {
            gold: realm.civs[self.payer].gold,
            luxuries: self.luxuries.len() as i32,
            city_sizes: self.cities.iter().map(|&it| realm.cities[it].size).collect(),
            tech_values: self
                .tech
                .iter()
                .map(|_| research::price(realm, self.receiver, 0))
                .collect(),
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
        tech: None,
        treaty_turns: 0,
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
    let mut end = report(realm, id, settlement.ending);
    end.treaty_turns = if settlement.treaty { realm.rules().scenario.treaty_turns } else { 0 };
    let treaty_until = turn + end.treaty_turns;
    end.opener = settlement.opener.map(|side| civs[side]);
    close(realm, id);
    make_treaty(realm, civs[0], civs[1], end.treaty_turns);
    if let Some(payment) = &settlement.payment {
        pay(realm, payment, [civs[payment.payer], civs[1 - payment.payer]], treaty_until, &mut end);
    }
    for side in 0..2 {
        let (civ, other) = (civs[side], civs[1 - side]);
        let gained =
            taken[side] > taken[1 - side] || (end.payer == Some(other) && end.tribute_value > 0);
        let setback =
            Setback { turn, own_power: realm.power(civ), their_power: realm.power(other) };
        let learns = realm.rules().ai(civ).peace.chosen_policy().learns_from_setbacks();
        realm.relation_mut(civ, other).setback = (learns && !gained).then_some(setback);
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
    realm.civs[payer].gold -= package.gold;
    realm.civs[receiver].gold += package.gold;
    for &resource in &estate.luxuries {
        realm.begin_supply(
            payer,
            Supply {
                resource,
                to: receiver,
                last_turn: Some(last_turn),
                gold_per_turn: 0,
                prepaid: true,
            },
        );
    }
    end.tech = package.tech.and(estate.tech);
    end.tech.into_iter().for_each(|tech| research::learn(realm, receiver, tech));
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
