//! Selling and giving resources, swapping techs, and giving units.

use super::goods::{self, Exchange, Parcel};
use crate::event::{Deal, Event, Goods, Lapse};
use crate::ids::{CivId, ResourceId, TechId};
use crate::model::attitude::{Mood, Threshold};
use crate::model::dealings::Refusal;
use crate::turn::attitude::{is_worst_enemy, mood, worst_enemy};
use crate::world::Realm;
use crate::world::civ::Supply;

/// Collects what a civ's buyers owe, and ends each supply that has run out, lost its tile or gone unpaid.
pub fn keep_up_supplies(realm: &mut Realm, civ: CivId) {
    realm.end_supplies(civ, Lapse::Expired, |realm, it| {
        it.last_turn.is_some_and(|it| it <= realm.turn())
    });
    // A civ sells only what it can spare, but keeps a promise with its last tile.
    realm.end_supplies(civ, Lapse::TileLost, |realm, it| {
        it.last_turn.is_none() && realm.civs[civ].stock(it.resource) < 1
    });
    realm.end_supplies(civ, Lapse::TileLost, |realm, it| realm.civs[civ].stock(it.resource) < 0);
    for place in (0..realm.civs[civ].exports.len()).rev() {
        let Supply { to, gold_per_turn, .. } = realm.civs[civ].exports[place];
        if realm.civs[to].gold < gold_per_turn {
            realm.end_supply(civ, place, Lapse::Unpaid);
        } else {
            realm.civs[to].gold -= gold_per_turn;
            realm.civs[civ].gold += gold_per_turn;
        }
    }
}

/// Why `civ` would not deal with `other` in what has this threshold, given `slack` bands of grace.
fn distrust(
    realm: &Realm,
    [civ, other]: [CivId; 2],
    threshold: Threshold,
    slack: i32,
) -> Option<Refusal> {
    let mood = mood(realm, civ, other);
    if realm.civs[civ].plots_on(other) {
        Some(Refusal::Plotting)
    } else if mood.bands_above(threshold) + slack <= 0 {
        Some(Refusal::Attitude)
    } else {
        is_worst_enemy(realm, civ, other, mood).then_some(Refusal::WorstEnemy)
    }
}

fn threshold_for(realm: &Realm, civ: CivId, resource: ResourceId) -> Threshold {
    let params = &realm.rules().ai(civ).dealings;
    if realm.rules()[resource].luxury {
        params.luxury_threshold
    } else {
        params.strategic_threshold
    }
}

/// Why the partner would not make a trade.
pub fn objection(realm: &Realm, trade: &Exchange) -> Option<Refusal> {
    let Exchange { civ, partner, gives, gets, turns } = trade;
    let params = &realm.rules().ai(*partner).dealings;
    let thresholds = gets.resources.iter().map(|&it| threshold_for(realm, *partner, it));
    let strictest = thresholds.chain(gets.techs.first().map(|_| params.tech_threshold)).max();
    let [offered, asked] = [gives, gets].map(|it| i128::from(it.value(realm, *partner, *turns)));
    distrust(realm, [*partner, *civ], strictest.unwrap_or(Threshold::Never), 0)
        .or((100 * offered < asked * i128::from(params.accept_percent))
            .then_some(Refusal::TooCheap))
}

/// A civ ends the sales to another that no longer suit, and sells or gives it a spare resource.
pub fn review_resources(realm: &mut Realm, civ: CivId, other: CivId) {
    let ended = realm.end_supplies(civ, Lapse::Cancelled, |realm, it| {
        let is_unwanted = || realm.civs[other].stock(it.resource) > 0;
        let is_resented =
            || distrust(realm, [civ, other], threshold_for(realm, civ, it.resource), 1).is_some();
        it.to == other && it.last_turn.is_none() && (is_unwanted() || is_resented())
    });
    let spares = goods::wanted_spares(realm, civ, other);
    if ended || spares.is_empty() {
        return;
    }
    let luxury = spares.iter().find(|&it| realm.rules()[it].luxury);
    if let Some(resource) =
        luxury.filter(|_| fears(realm, civ, other) && mood(realm, other, civ) < Mood::Pleased)
    {
        let gift =
            Exchange::new(realm, [civ, other], Parcel::of_resource(resource), Parcel::default());
        return give(realm, &gift);
    }
    let (own, theirs) = (&realm.rules().ai(civ).dealings, &realm.rules().ai(other).dealings);
    let can_pay = own.resource_price <= theirs.resource_price
        && realm.civs[other].gold
            >= i64::from(own.resource_price) * i64::from(theirs.resource_turns);
    let is_for_sale = |&it: &ResourceId| {
        distrust(realm, [civ, other], threshold_for(realm, civ, it), 0).is_none()
    };
    let would_buy =
        || can_pay && distrust(realm, [other, civ], theirs.luxury_threshold, 0).is_none();
    if let Some(resource) = spares.iter().find(is_for_sale).filter(|_| would_buy()) {
        sell(realm, civ, other, resource);
    }
}

fn sell(realm: &mut Realm, civ: CivId, partner: CivId, resource: ResourceId) {
    let params = &realm.rules().ai(civ).dealings;
    let gold_per_turn = i64::from(params.resource_price);
    realm.journal.record(|| {
        let gives = Goods { resources: vec![resource], ..Goods::default() };
        let gets = Goods { gold_per_turn, ..Goods::default() };
        Event::Trade(Box::new(Deal { civ, partner, gives, gets, refusal: None }))
    });
    goods::vex_enemies(
        realm,
        civ,
        partner,
        gold_per_turn * i64::from(params.resource_turns),
        false,
    );
    realm.begin_supply(
        civ,
        Supply { resource, to: partner, last_turn: None, gold_per_turn, prepaid: false },
    );
}

pub fn give(realm: &mut Realm, gift: &Exchange) {
    let told = gift.told(realm, None);
    realm.journal.record(|| Event::Gift(told));
    gift.carry_out(realm);
}

pub fn trade(realm: &mut Realm, trade: &Exchange) {
    let told = trade.told(realm, None);
    realm.journal.record(|| Event::Trade(told));
    trade.carry_out(realm);
}

fn fears(realm: &Realm, civ: CivId, other: CivId) -> bool {
    realm.is_neighbour(civ, other)
        && !realm.civs[civ].plots_on(other)
        && realm.rules().ai(civ).dealings.is_dangerous(realm.power(civ), realm.power(other))
}

/// One tech for another. A civ keeps a lead in a tech from all but its allies.
pub fn swap_techs(realm: &mut Realm, civ: CivId, other: CivId) {
    let allied = realm.civs[civ].allies.contains(other);
    let pick = |from: CivId, to: CivId| {
        let params = &realm.rules().ai(from).dealings;
        let is_common = |&tech: &TechId| {
            let knowers = realm.civs.unordered().filter(|it| it.alive && it.techs.contains(tech));
            // The two themselves are left out.
            100 * (knowers.count() as i32 - 1)
                >= params.tech_known_percent * (realm.annals.civs_alive - 2)
        };
        let on_offer =
            goods::teachable(realm, from, to).iter().filter(|it| allied || is_common(it));
        goods::chosen_techs(realm, to, on_offer.collect()).next().map(Parcel::of_tech)
    };
    let Some((gives, gets)) = pick(civ, other).and_then(|gives| Some((gives, pick(other, civ)?)))
    else {
        return;
    };
    let swap = Exchange::new(realm, [civ, other], gives, gets);
    let threshold = realm.rules().ai(civ).dealings.tech_threshold;
    if distrust(realm, [civ, other], threshold, 0).or_else(|| objection(realm, &swap)).is_none() {
        trade(realm, &swap);
    }
}

/// A civ with no war in view gives units to the worst enemy of a dangerous neighbour, while those two fight.
pub fn arm_an_enemys_enemy(realm: &mut Realm, civ: CivId) {
    if !realm.civs[civ].targets().is_empty() {
        return;
    }
    let proxy_against = |neighbour: CivId| {
        let is_a_danger =
            fears(realm, civ, neighbour) && mood(realm, civ, neighbour) < Mood::Pleased;
        let proxy = is_a_danger.then(|| worst_enemy(realm, neighbour))??;
        let fights = realm.civs[neighbour].enemies.contains(proxy);
        (fights && mood(realm, civ, proxy) > Mood::Annoyed).then_some(proxy)
    };
    let Some(proxy) = realm.in_turn(|it| it.at_war()).find_map(proxy_against) else {
        return;
    };
    let units = goods::spare_units(realm, civ, realm.rules().ai(civ).dealings.gift_units);
    if !units.is_empty() {
        let gift = Exchange::new(
            realm,
            [civ, proxy],
            Parcel { units, ..Parcel::default() },
            Parcel::default(),
        );
        give(realm, &gift);
    }
}
