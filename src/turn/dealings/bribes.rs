//! Drawing a third civ into a war: for pay, as a favour, or as an ally against a runaway leader.

use super::demands;
use super::goods::{self, Exchange, Parcel};
use crate::event::{Cause, Event, Hiring};
use crate::ids::CivId;
use crate::model::bribe::Hire;
use crate::model::dealings::Refusal;
use crate::model::memory::Memory;
use crate::model::percent_of;
use crate::model::plotting::{Spared, WarKind};
use crate::turn::attitude::{attitude, mood, remember, war_success};
use crate::turn::declaration::Declaration;
use crate::turn::{plotting, senate};
use crate::world::Realm;
use crate::world::dice::{Lot, Lots};
use crate::world::relation::Topic;

/// A briber, the civ that it would hire, and the target.
#[derive(Clone, Copy)]
pub struct Job {
    pub briber: CivId,
    pub hireling: CivId,
    pub target: CivId,
}

impl Job {
    fn hire(self, realm: &Realm) -> Hire {
        let (Self { briber, hireling, target }, rules) = (self, realm.rules());
        let missiles = |civ| realm.civs[civ].count_units(rules, |kind| kind.abilities.nuclear);
        let allies = || realm.civs[target].allies.iter();
        Hire {
            hireling: realm.empire(hireling),
            briber: realm.empire(briber),
            target: realm.empire(target),
            mood_to_briber: mood(realm, hireling, briber),
            mood_to_target: mood(realm, hireling, target),
            neighbour: allies().chain([target]).any(|it| realm.is_neighbour(hireling, it)),
            briber_success: war_success(realm, hireling, briber, target),
            own_missiles: missiles(hireling),
            target_missiles: missiles(target),
            ally_cities: allies().map(|it| realm.civs[it].cities.len() as i32).sum(),
            ally_citizens: allies().map(|it| realm.population(it)).sum(),
            turn: realm.turn(),
            last_turn: rules.scenario.turns,
        }
    }

    pub fn price(self, realm: &Realm) -> i64 {
        realm.rules().ai(self.hireling).bribes.price(&self.hire(realm))
    }

    /// Why the hireling would refuse at any price. Its way to the target and its senate come later.
    pub fn objection(self, realm: &Realm) -> Option<Refusal> {
        let (Self { briber, hireling, target }, ai) = (self, realm.rules().ai(self.hireling));
        if realm.civs[hireling].enemies.contains(briber) {
            Some(Refusal::AtWar)
        } else if realm.civs[briber].allies.contains(target) {
            Some(Refusal::Ally)
        } else if !realm.civs[hireling].targets().is_empty() {
            Some(Refusal::Busy)
        } else {
            unable(realm, hireling, target)
                .or_else(|| ai.bribes.objection(&ai.personality, &self.hire(realm)))
        }
    }

    /// The smallest offer that the hireling takes.
    pub fn least(self, realm: &Realm) -> i64 {
        realm.rules().ai(self.hireling).bribes.least(self.price(realm))
    }

    /// What the briber puts up toward the price: the techs that fit within it, and then gold.
    pub fn offer(self, realm: &Realm) -> Exchange {
        let (Self { briber, hireling, .. }, mut parcel) = (self, Parcel::default());
        let price = self.price(realm).max(self.least(realm));
        let value = |parcel: &Parcel| parcel.value(realm, hireling, 0);
        let techs = goods::chosen_techs(realm, hireling, goods::teachable(realm, briber, hireling));
        for tech in techs.take(realm.rules().ai(briber).bribes.techs as usize) {
            let is_enough = value(&parcel) + realm.civs[briber].gold >= price;
            parcel.techs.push(tech);
            if is_enough && value(&parcel) > price {
                parcel.techs.pop();
                break;
            }
        }
        parcel.gold = (price - value(&parcel)).clamp(0, realm.civs[briber].gold);
        Exchange::new(realm, [briber, hireling], parcel, Parcel::default())
    }

    fn falls_short(self, realm: &Realm, offer: &Exchange) -> bool {
        offer.gives.value(realm, self.hireling, offer.turns) < self.least(realm)
    }

    /// Why the hireling would refuse this offer, its senate aside.
    pub fn answer(self, realm: &mut Realm, offer: &Exchange) -> Option<Refusal> {
        self.objection(realm)
            .or_else(|| no_route(realm, self.hireling, self.target))
            .or_else(|| self.falls_short(realm, offer).then_some(Refusal::TooCheap))
    }

    pub fn veto(self, realm: &Realm) -> Option<Refusal> {
        (!senate::allows(realm, self.hireling, self.target)).then_some(Refusal::Senate)
    }

    fn told(self, realm: &Realm, offer: &Exchange, refusal: Option<Refusal>) -> Box<Hiring> {
        let Hire { mood_to_briber, mood_to_target, .. } = self.hire(realm);
        Box::new(Hiring {
            civ: self.briber,
            partner: self.hireling,
            target: self.target,
            gives: offer.gives.listed(realm),
            value: offer.gives.value(realm, self.hireling, offer.turns),
            price: self.price(realm),
            mood_to_civ: mood_to_briber,
            mood_to_target,
            attitude_terms: attitude(realm, self.hireling, self.target),
            refusal,
        })
    }

    pub fn close(self, realm: &mut Realm, offer: &Exchange) {
        let told = self.told(realm, offer, None);
        realm.journal.record(|| Event::Bribe(told));
        offer.pay_for_service(realm);
        self.declare(realm);
    }

    fn declare(self, realm: &mut Realm) {
        remember(realm, self.target, self.briber, Memory::HiredWarAlly);
        Declaration::urged(realm, [self.hireling, self.target, self.briber], Cause::Bribe)
            .make(realm);
    }
}

/// Why a civ may not declare on a target, however much it wants to.
fn unable(realm: &Realm, civ: CivId, target: CivId) -> Option<Refusal> {
    if !plotting::has_means(realm, civ) {
        return Some(Refusal::NoMeans);
    }
    let rival = plotting::size_up(realm, civ, target);
    plotting::shield(realm, civ, &rival).map(|it| match it {
        Spared::Treaty => Refusal::Treaty,
        Spared::Ally => Refusal::Ally,
        _ => Refusal::LeftAlone,
    })
}

fn no_route(realm: &mut Realm, civ: CivId, target: CivId) -> Option<Refusal> {
    plotting::way_to(realm, civ, target).is_none().then_some(Refusal::NoRoute)
}

/// A civ's enemies that are strong enough, and in few enough wars, to be worth one more.
pub fn worthy_enemies(realm: &Realm, civ: CivId) -> impl Iterator<Item = CivId> + use<> {
    let (enemies, most) = (realm.civs[civ].enemies, (realm.annals.civs_alive as usize / 2).max(2));
    let least = percent_of(realm.power(civ), realm.rules().ai(civ).bribes.worthy_percent);
    realm.in_turn(|it| {
        enemies.contains(it.id) && it.enemies.len() < most && realm.power(it.id) > least
    })
}

/// A civ at war tries to hire each civ at peace now and then, and most often early on.
pub fn shop_around(realm: &mut Realm, briber: CivId, lots: Lots) {
    let ai = realm.rules().ai(briber);
    let age_against = |enemy| {
        let war = &realm.wars[realm.relation(briber, enemy).war.expect("the two are at war")];
        let (age, is_dogpile) =
            (realm.turn() - war.start_turn, war.kind == WarKind::Dogpile && war.civs[0] == briber);
        if is_dogpile { 2 * age + ai.bribes.dogpile_turns } else { age }
    };
    let Some(age) = realm.civs[briber].enemies.iter().map(age_against).min() else { return };
    let one_in = ai.bribes.contact_rand(&ai.personality, age);
    for hireling in
        realm.in_turn(|it| !it.at_war() && lots.hits(Lot::Bribe, Lots::pair(briber, it.id), one_in))
    {
        for target in worthy_enemies(realm, briber) {
            let job = Job { briber, hireling, target };
            if job.objection(realm).is_none() {
                let offer = job.offer(realm);
                // The search for a way is the dearest test, so it waits for the price.
                if !job.falls_short(realm, &offer)
                    && job.answer(realm, &offer).or_else(|| job.veto(realm)).is_none()
                {
                    job.close(realm, &offer);
                }
            }
        }
    }
}

/// A civ at war asks its best friend to join in, which it does if it would make a gift of the price.
pub fn plead(realm: &mut Realm, briber: CivId) {
    let Some(target) = worthy_enemies(realm, briber).max_by_key(|&it| realm.power(it)) else {
        return;
    };
    let could_join = |it| !realm.civs[it].at_war() && unable(realm, it, target).is_none();
    let Some(hireling) = demands::best_friend(realm, briber, Topic::War, could_join) else {
        return;
    };
    let (job, ai) = (Job { briber, hireling, target }, realm.rules().ai(hireling));
    let (request, price) = (demands::request(realm, hireling, briber), job.price(realm));
    let refusal = job
        .objection(realm)
        .or_else(|| ai.dealings.answer_plea(&ai.personality, &request, price).err())
        .or_else(|| no_route(realm, hireling, target))
        .or_else(|| job.veto(realm));
    let nothing = Exchange::new(realm, [briber, hireling], Parcel::default(), Parcel::default());
    let told = job.told(realm, &nothing, refusal);
    realm.journal.record(|| Event::WarPlea(told));
    let next = realm.turn() + realm.rules().ai(briber).personality.contact_delay_join_war;
    let relation = realm.relation_mut(briber, hireling);
    relation.shelve(Topic::War, next);
    if refusal.is_some() {
        return remember(realm, briber, hireling, Memory::RefusedWar);
    }
    relation.accounts.given += price;
    remember(realm, briber, hireling, Memory::JoinedWar);
    job.declare(realm);
}

/// The runaway leader, and the ally whose war on it a civ at peace is able to join.
pub fn call_to_arms(realm: &mut Realm, civ: CivId) -> Option<(CivId, CivId)> {
    let leader = realm.annals.runaway.filter(|&it| it != civ && !realm.civs[civ].at_war())?;
    let ally = realm.in_turn(|it| it.allies.contains(civ) && it.enemies.contains(leader)).next()?;
    unable(realm, civ, leader)
        .or_else(|| no_route(realm, civ, leader))
        .is_none()
        .then_some((leader, ally))
}

pub fn team_up(realm: &mut Realm, civ: CivId) {
    if let Some((leader, ally)) = call_to_arms(realm, civ)
        && senate::allows(realm, civ, leader)
    {
        Declaration::urged(realm, [civ, leader, ally], Cause::Pact).make(realm);
    }
}
