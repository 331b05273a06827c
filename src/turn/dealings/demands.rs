//! Demands of the weaker, and pleas for help to friends.

use super::goods::{self, Exchange, Parcel};
use crate::event::{Cause, Event};
use crate::ids::{CivId, Id};
use crate::model::dealings::{Refusal, Request};
use crate::model::memory::Memory;
use crate::model::percent_of;
use crate::model::plotting::{PowerGate, Rival, WarKind};
use crate::turn::attitude::{attitude, mood, remember};
use crate::turn::declaration::declare;
use crate::turn::plotting::{self, Motive, shield};
use crate::turn::senate;
use crate::world::Realm;
use crate::world::dice::Lot;
use crate::world::relation::Topic;

/// The asker's request as `civ` sees it.
pub fn request(realm: &Realm, civ: CivId, asker: CivId) -> Request {
    Request {
        turn: realm.turn(),
        mood: mood(realm, civ, asker),
        asked_recently: realm.relation(civ, asker).memories[Memory::AskedRecently] > 0,
        own_power: realm.power(civ),
        askers_power: realm.power(asker),
        neighbour: realm.is_neighbour(asker, civ),
        given: realm.relation(asker, civ).accounts.given,
    }
}

/// A demand needs more power than the victim and its allies have.
pub fn gate(realm: &Realm, civ: CivId, rival: &Rival) -> PowerGate {
    let (own_power, target_power) = (realm.power(civ), rival.power + rival.allies_power);
    PowerGate { own_power, target_power, limit_percent: 100, passes: target_power < own_power }
}

/// Whether a civ's attitude and power let it make a demand of a rival.
pub fn would_bully(realm: &Realm, civ: CivId, rival: &Rival) -> bool {
    let leader = &realm.rules().ai(civ).personality;
    !rival.mood.is_above(leader.demand_tribute_attitude_threshold) && gate(realm, civ, rival).passes
}

/// The demand that a civ would make now: the dearest thing, of the one that it likes least.
pub fn intended(realm: &Realm, civ: CivId) -> Option<Exchange> {
    let params = &realm.rules().ai(civ).dealings;
    let demand_of = |victim: CivId| {
        let rival = plotting::size_up(realm, civ, victim);
        let is_due = realm.relation(civ, victim).may_raise(Topic::Demand, realm.turn());
        if !is_due || shield(realm, civ, &rival).is_some() || !would_bully(realm, civ, &rival) {
            return None;
        }
        let gold = percent_of(realm.civs[victim].gold, params.demand_gold_percent);
        let choices = [
            Some(Parcel { gold, ..Parcel::default() }).filter(|_| gold > 0),
            goods::best_tech(realm, victim, civ).map(Parcel::of_tech),
            goods::wanted_spares(realm, victim, civ).iter().next().map(Parcel::of_resource),
        ];
        let dearest = choices
            .into_iter()
            .flatten()
            .max_by_key(|it| it.value(realm, civ, params.resource_turns))?;
        Some(Exchange::new(realm, [civ, victim], Parcel::default(), dearest))
    };
    let demands = realm.in_turn(|it| it.id != civ).filter_map(demand_of);
    demands.min_by_key(|it| attitude(realm, civ, it.partner).total())
}

pub fn make(realm: &mut Realm, civ: CivId) {
    if let Some(demand) = intended(realm, civ) {
        press(realm, &demand, answer(realm, &demand));
    }
}

/// Why the victim of a demand would not pay.
pub fn answer(realm: &Realm, demand: &Exchange) -> Option<Refusal> {
    let (victim, value) = (demand.partner, demand.gets.value(realm, demand.partner, demand.turns));
    realm
        .rules()
        .ai(victim)
        .dealings
        .answer_demand(&request(realm, victim, demand.civ), value)
        .err()
}

/// The chances in percent that a refusal makes a civ plot, and that it makes it declare at once.
pub fn revenge_odds(realm: &Realm, civ: CivId, rival: &Rival) -> [i32; 2] {
    let ai = realm.rules().ai(civ);
    let (leader, neighbour) = (&ai.personality, ai.plotting.is_neighbour(rival.border_tiles));
    match leader.avenges_refusal(rival.mood) {
        true => [
            leader.demand_rebuked_sneak_prob,
            i32::from(neighbour) * leader.demand_rebuked_war_prob,
        ],
        false => [0; 2],
    }
}

/// Makes a demand that meets with `refusal`, or else is paid.
pub fn press(realm: &mut Realm, demand: &Exchange, refusal: Option<Refusal>) {
    let (civ, victim) = (demand.civ, demand.partner);
    let (rules, turn, rival) = (realm.rules(), realm.turn(), plotting::size_up(realm, civ, victim));
    let told = demand.told(realm, refusal);
    realm.journal.record(|| Event::Demand(told));
    let delay = rules.ai(civ).personality.contact_delay_demand_tribute;
    realm.relation_mut(civ, victim).shelve(Topic::Demand, turn + delay);
    let memories = &mut realm.relation_mut(victim, civ).memories;
    memories[Memory::MadeDemand] =
        (memories[Memory::MadeDemand] + 1).min(rules.ai(victim).dealings.demands_remembered);
    memories[Memory::AskedRecently] += 1;
    if refusal.is_none() {
        return grant(realm, demand, Memory::PaidDemand);
    }
    avenge(realm, civ, victim, &rival);
    remember(realm, civ, victim, Memory::RefusedDemand);
}

fn avenge(realm: &mut Realm, civ: CivId, victim: CivId, rival: &Rival) {
    let (lots, [sneak, war]) = (realm.annals.lots, revenge_odds(realm, civ, rival));
    let at_once = lots.chance(Lot::Rebuke, civ.index(), war);
    let is_free = plotting::hindrance(realm, civ).is_none() && shield(realm, civ, rival).is_none();
    if !is_free
        || !gate(realm, civ, rival).passes
        || !(at_once || lots.chance(Lot::Sneak, civ.index(), sneak))
    {
        return;
    }
    let Some(plan) = plotting::way_to(realm, civ, victim) else { return };
    let motive = Motive {
        cause: Cause::RefusedDemand,
        gate: Some(gate(realm, civ, rival)),
        no_war_roll: None,
    };
    plotting::begin_plot(realm, civ, victim, WarKind::Limited, plan, motive);
    if at_once && senate::consents(realm, civ) {
        declare(realm, civ);
    }
}

/// Giving in earns a memory, and a treaty.
fn grant(realm: &mut Realm, exchange: &Exchange, memory: Memory) {
    exchange.carry_out(realm);
    remember(realm, exchange.civ, exchange.partner, memory);
    plotting::make_treaty(
        realm,
        exchange.civ,
        exchange.partner,
        realm.rules().scenario.treaty_turns,
    );
}

/// The friend that a civ likes best, of those that it may ask and that pass `test`.
pub fn best_friend(
    realm: &Realm,
    civ: CivId,
    topic: Topic,
    test: impl Fn(CivId) -> bool,
) -> Option<CivId> {
    let (ai, targets) = (realm.rules().ai(civ), realm.civs[civ].targets());
    let others = realm.in_turn(|it| it.id != civ && !targets.contains(it.id));
    let askable =
        others.filter(|&it| realm.relation(civ, it).may_raise(topic, realm.turn()) && test(it));
    let (liking, friend) =
        askable.map(|it| (attitude(realm, civ, it).total(), it)).max_by_key(|it| it.0)?;
    ai.attitude
        .mood(liking)
        .is_above(ai.personality.no_give_help_attitude_threshold)
        .then_some(friend)
}

/// A civ asks a friend that ranks above it for a tech.
pub fn ask_for_help(realm: &mut Realm, civ: CivId) {
    let could_help = |it| {
        realm.civs[it].rank < realm.civs[civ].rank && !goods::teachable(realm, it, civ).is_empty()
    };
    let Some(friend) = best_friend(realm, civ, Topic::Help, could_help) else { return };
    let tech = goods::best_tech(realm, friend, civ).expect("the friend has one to teach");
    let plea = Exchange::new(realm, [civ, friend], Parcel::default(), Parcel::of_tech(tech));
    beg(realm, &plea, answer_plea(realm, &plea));
}

pub fn answer_plea(realm: &Realm, plea: &Exchange) -> Option<Refusal> {
    let (ai, value) =
        (realm.rules().ai(plea.partner), plea.gets.value(realm, plea.partner, plea.turns));
    if realm.civs[plea.partner].plots_on(plea.civ) {
        return Some(Refusal::Plotting);
    }
    ai.dealings.answer_plea(&ai.personality, &request(realm, plea.partner, plea.civ), value).err()
}

/// Makes a plea that meets with `refusal`, or else is granted.
pub fn beg(realm: &mut Realm, plea: &Exchange, refusal: Option<Refusal>) {
    let (civ, friend, told) = (plea.civ, plea.partner, plea.told(realm, refusal));
    realm.journal.record(|| Event::Plea(told));
    let next = realm.turn() + realm.rules().ai(civ).personality.contact_delay_ask_for_help;
    realm.relation_mut(civ, friend).shelve(Topic::Help, next);
    remember(realm, friend, civ, Memory::AskedRecently);
    match refusal {
        None => grant(realm, plea, Memory::GaveHelp),
        Some(_) => remember(realm, civ, friend, Memory::RefusedHelp),
    }
}
