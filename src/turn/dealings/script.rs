//! Carries out the steps of a scenario's script.

use super::bribes::Job;
use super::goods::{self, Exchange, Parcel};
use super::{agreements, demands, trades};
use crate::event::{Agreement, Cause, Dropped, Event, Lapse, Scripted, StepResult};
use crate::ids::{CivId, IdSet, ReligionId, ResourceId};
use crate::model::dealings::Refusal;
use crate::model::plotting::WarKind;
use crate::scenario::script::{Action, GoodsSpec, NamedGoods, Step, StepSpec};
use crate::turn::declaration::Declaration;
use crate::turn::economy::research;
use crate::turn::plotting::{self, Motive};
use crate::turn::religion;
use crate::world::Realm;

/// Tries each step whose turn has come, in the order written, until it is done or its time is up.
pub fn run(realm: &mut Realm) {
    let (rules, turn) = (realm.rules(), realm.turn());
    let mut pending = std::mem::take(&mut realm.annals.pending_steps);
    pending.retain(|&place| {
        let (spec, step) = (&rules.scenario.script[place], &rules.start.script[place]);
        if turn < spec.turn {
            return true;
        }
        let is_last_try = turn >= spec.last_turn().min(rules.scenario.turns);
        let act = Act { spec, step, civ: rules.seat_of(step.civ), is_last_try };
        let (result, refusal) = match act.attempt(realm) {
            Ok(result) => (result, None),
            Err(_) if !is_last_try => return true,
            Err(refusal) => (StepResult::Failed, Some(refusal)),
        };
        report(realm, place, result, refusal);
        false
    });
    realm.annals.pending_steps = pending;
}

/// Fails the steps that the game ends before.
pub fn close(realm: &mut Realm) {
    for place in std::mem::take(&mut realm.annals.pending_steps) {
        report(realm, place, StepResult::Failed, Some(Refusal::GameOver));
    }
}

fn report(realm: &mut Realm, place: usize, result: StepResult, refusal: Option<Refusal>) {
    let rules = realm.rules();
    let (step, action) = (&rules.start.script[place], rules.scenario.script[place].action);
    let (civ, partner) = (rules.seat_of(step.civ), step.partner.map(|it| rules.seat_of(it)));
    realm.journal.record(|| {
        Event::Scripted(Scripted { civ, partner, step: place + 1, action, result, refusal })
    });
}

fn refuse_if(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Err(refusal) } else { Ok(()) }
}

/// One try at a step.
struct Act<'a> {
    spec: &'a StepSpec,
    step: &'a Step,
    civ: CivId,
    is_last_try: bool,
}

impl Act<'_> {
    fn attempt(&self, realm: &mut Realm) -> Result<StepResult, Refusal> {
        let (rules, civ) = (realm.rules(), self.civ);
        // An action is checked to have the leaders that it needs, and reads no others.
        let [partner, target] =
            [self.step.partner, self.step.target].map(|it| it.map_or(civ, |it| rules.seat_of(it)));
        refuse_if(
            [civ, partner, target].iter().any(|&it| !realm.civs[it].alive),
            Refusal::Eliminated,
        )?;
        let is_hostile = realm.civs[civ].enemies.contains(partner);
        refuse_if(is_hostile && self.spec.action != Action::Convert, Refusal::AtWar)?;
        match self.spec.action {
            Action::Give => return self.give(realm, partner),
            Action::Trade => {
                let trade = self.whole_exchange(realm, partner)?;
                self.unless_forced(trades::objection(realm, &trade)).map_or(Ok(()), Err)?;
                trades::trade(realm, &trade);
            }
            Action::Demand => {
                let demand = self.whole_exchange(realm, partner)?;
                demands::press(realm, &demand, self.unless_forced(demands::answer(realm, &demand)));
            }
            Action::AskForHelp => {
                let plea = self.whole_exchange(realm, partner)?;
                demands::beg(realm, &plea, self.unless_forced(demands::answer_plea(realm, &plea)));
            }
            Action::StopSupplies => {
                refuse_if(
                    realm.civs[civ].exports.iter().any(|it| it.to == partner && it.prepaid),
                    Refusal::Treaty,
                )?;
                realm.end_supplies(civ, Lapse::Cancelled, |_, it| it.to == partner);
            }
            Action::OpenBorders => self.agree(realm, partner, Agreement::OpenBorders)?,
            Action::MakePact => self.agree(realm, partner, Agreement::Pact)?,
            Action::CloseBorders => {
                agreements::set(realm, civ, partner, Agreement::OpenBorders, false)
            }
            Action::EndPact => agreements::set(realm, civ, partner, Agreement::Pact, false),
            Action::Convert => {
                let religion = self.step.religion.or(realm.civs[partner].religion);
                convert(realm, civ, religion.ok_or(Refusal::NothingToDeal)?)?;
            }
            Action::SpreadReligion => {
                let faith = realm.civs[civ].religion.ok_or(Refusal::NothingToDeal)?;
                let city = religion::largest_city(realm, partner, |it| it.religion != Some(faith));
                religion::convert(realm, city.ok_or(Refusal::NothingToDeal)?, faith);
            }
            Action::Bribe => self.bribe(realm, Job { briber: civ, hireling: partner, target })?,
            Action::Plot => self.plot(realm, target)?,
            Action::DeclareWar => {
                may_declare(realm, civ, target)?;
                Declaration {
                    civ,
                    target,
                    kind: self.kind(),
                    cause: Cause::Script,
                    urged_by: None,
                }
                .make(realm);
            }
        }
        Ok(StepResult::Done)
    }

    fn kind(&self) -> WarKind {
        self.spec.kind.unwrap_or(WarKind::Total)
    }

    fn unless_forced(&self, refusal: Option<Refusal>) -> Option<Refusal> {
        refusal.filter(|_| !self.spec.force)
    }

    /// The step's goods as far as the two have them, and whether they have all.
    fn exchange(&self, realm: &Realm, partner: CivId) -> (Exchange, bool) {
        let (gives, gives_all) = pick(realm, [self.civ, partner], &self.spec.give, &self.step.give);
        let (gets, gets_all) = pick(realm, [partner, self.civ], &self.spec.take, &self.step.take);
        let exchange = Exchange::new(realm, [self.civ, partner], gives, gets);
        (
            Exchange { turns: self.spec.turns.unwrap_or(exchange.turns), ..exchange },
            gives_all && gets_all,
        )
    }

    fn whole_exchange(&self, realm: &Realm, partner: CivId) -> Result<Exchange, Refusal> {
        let (exchange, is_whole) = self.exchange(realm, partner);
        refuse_if(!is_whole, Refusal::NothingToDeal).map(|()| exchange)
    }

    /// A gift waits until it is whole, and on its last try goes as it is.
    fn give(&self, realm: &mut Realm, partner: CivId) -> Result<StepResult, Refusal> {
        let (mut gift, is_whole) = self.exchange(realm, partner);
        refuse_if(
            gift.gives.is_empty() || !(is_whole || self.is_last_try),
            Refusal::NothingToDeal,
        )?;
        gift.turns = self.spec.turns.unwrap_or(realm.rules().scenario.turns + 1 - realm.turn());
        trades::give(realm, &gift);
        Ok(if is_whole { StepResult::Done } else { StepResult::Short })
    }

    fn agree(&self, realm: &mut Realm, partner: CivId, kind: Agreement) -> Result<(), Refusal> {
        if !realm.civs[self.civ].partners(kind).contains(partner) {
            self.unless_forced(agreements::objection(realm, partner, self.civ, kind))
                .map_or(Ok(()), Err)?;
        }
        agreements::set(realm, self.civ, partner, kind, true);
        Ok(())
    }

    /// With no goods named, the briber offers what it would by itself.
    fn bribe(&self, realm: &mut Realm, job: Job) -> Result<(), Refusal> {
        may_declare(realm, job.hireling, job.target)?;
        let offer = match self.spec.give.is_empty() {
            true => job.offer(realm),
            false => self.whole_exchange(realm, job.hireling)?,
        };
        self.unless_forced(job.answer(realm, &offer).or_else(|| job.veto(realm)))
            .map_or(Ok(()), Err)?;
        job.close(realm, &offer);
        Ok(())
    }

    fn plot(&self, realm: &mut Realm, target: CivId) -> Result<(), Refusal> {
        may_declare(realm, self.civ, target)?;
        refuse_if(realm.civs[self.civ].at_war(), Refusal::Busy)?;
        refuse_if(realm.civs[self.civ].allies.contains(target), Refusal::Ally)?;
        let plan = plotting::way_to(realm, self.civ, target).ok_or(Refusal::NoRoute)?;
        plotting::drop_plot(realm, self.civ, Dropped::Diverted);
        let motive = Motive { cause: Cause::Script, gate: None, no_war_roll: None };
        plotting::begin_plot(realm, self.civ, target, self.kind(), plan, motive);
        Ok(())
    }
}

/// Not even a script breaks a treaty.
fn may_declare(realm: &Realm, civ: CivId, target: CivId) -> Result<(), Refusal> {
    refuse_if(realm.civs[civ].enemies.contains(target), Refusal::AtWar)?;
    refuse_if(realm.is_bound(civ, target), Refusal::Treaty)
}

/// All of a civ's cities but holy ones convert with it. It founds a religion that nobody has.
fn convert(realm: &mut Realm, civ: CivId, faith: ReligionId) -> Result<(), Refusal> {
    if !realm.annals.holy_cities.contains_key(&faith) {
        let city = religion::largest_city(realm, civ, |_| true).ok_or(Refusal::NothingToDeal)?;
        religion::found(realm, city, faith);
    }
    while let Some(city) = religion::largest_city(realm, civ, |it| it.religion != Some(faith)) {
        religion::convert(realm, city, faith);
    }
    religion::adopt(realm, civ, faith);
    realm.civs[civ].devout = true;
    Ok(())
}

/// As much of some goods as `from` can hand `to`, and whether that is all of them.
fn pick(
    realm: &Realm,
    [from, to]: [CivId; 2],
    spec: &GoodsSpec,
    named: &NamedGoods,
) -> (Parcel, bool) {
    let (giver, taker) = (&realm.civs[from], &realm.civs[to]);
    let supplied: IdSet<ResourceId> =
        giver.exports.iter().filter(|it| it.to == to).map(|it| it.resource).collect();
    let stocked = giver.resources_with(1).without(supplied);
    let mut others: Vec<_> = stocked.without(named.resources).iter().collect();
    let is_luxury = |it: &ResourceId| realm.rules()[*it].luxury;
    others.sort_by_key(|it| {
        (!is_luxury(it), taker.means.resources.contains(*it), giver.stock(*it) < 2)
    });
    let luxuries = others.iter().filter(|it| is_luxury(it)).count().min(spec.luxuries as usize);
    let others = others.into_iter().take(luxuries + spec.resources as usize);
    let resources = named.resources.intersection(stocked).iter().chain(others);
    let other_techs = research::learnable(realm, to, giver.techs.without(named.techs));
    let techs = named.techs.intersection(giver.techs).without(taker.techs).iter();
    let parcel = Parcel {
        gold: giver.gold.min(spec.gold.into()),
        techs: techs
            .chain(goods::chosen_techs(realm, to, other_techs).take(spec.techs as usize))
            .collect(),
        resources: resources.collect(),
        units: goods::spare_units(realm, from, spec.units),
    };
    let is_whole = parcel.gold == i64::from(spec.gold)
        && parcel.techs.len() == named.techs.len() + spec.techs as usize
        && parcel.resources.len()
            == named.resources.len() + (spec.luxuries + spec.resources) as usize
        && parcel.units.len() == spec.units as usize;
    (parcel, is_whole)
}
