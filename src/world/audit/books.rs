//! What the civs held as a turn began. The turn's events must account for every change.

use std::collections::BTreeMap;

use super::scores::Scores;
use super::{Breach, Checked, Invariant, name};
use crate::event::Event;
use crate::ids::{CityId, CivId, Id};
use crate::world::Realm;

pub struct Books {
    /// By seat.
    gold: Vec<i64>,
    owners: BTreeMap<CityId, CivId>,
    scores: Scores,
}

fn treasuries(realm: &Realm) -> Vec<i64> {
    realm.rules().seats().map(|it| realm.civs[it].gold).collect()
}

fn owners(realm: &Realm) -> BTreeMap<CityId, CivId> {
    realm.cities.unordered().map(|it| (it.id, it.owner)).collect()
}

impl Books {
    pub fn open(realm: &Realm) -> Self {
        Self { gold: treasuries(realm), owners: owners(realm), scores: Scores::open(realm) }
    }

    pub(super) fn count_gold(&mut self, realm: &Realm) {
        self.gold = treasuries(realm);
    }

    /// These have no event: each supply that is still in force has just been paid for.
    pub(super) fn enter_instalments(&mut self, realm: &Realm) {
        for civ in realm.civs.unordered() {
            civ.exports.iter().for_each(|it| self.pay(it.to, civ.id, it.gold_per_turn));
        }
    }

    /// Checks that `events` lead from the books to the state.
    pub fn close(mut self, realm: &Realm, events: &[Event]) -> Result<(), Breach> {
        Invariant::Gold.judge(realm, self.check_gold(realm, events))?;
        Invariant::Cities.judge(realm, self.check_cities(realm, events))?;
        Invariant::WarScore.judge(realm, self.scores.close(realm, events))
    }

    fn pay(&mut self, from: CivId, to: CivId, gold: i64) {
        self.gold[from.index()] -= gold;
        self.gold[to.index()] += gold;
    }

    fn check_gold(&mut self, realm: &Realm, events: &[Event]) -> Checked {
        for event in events {
            match event {
                Event::Trade(it) | Event::Gift(it) | Event::Demand(it) | Event::Plea(it)
                    if it.refusal.is_none() =>
                {
                    self.pay(it.civ, it.partner, it.gives.gold - it.gets.gold);
                }
                Event::Bribe(it) if it.refusal.is_none() => {
                    self.pay(it.civ, it.partner, it.gives.gold);
                }
                Event::CityCaptured(it) | Event::CityDestroyed(it) => {
                    self.pay(it.from, it.civ, it.plunder);
                }
                &Event::Pillaged { civ, target, gold, .. } => self.pay(target, civ, gold),
                Event::Peace(it) => {
                    let Some([payer, receiver]) = it.tributaries() else { continue };
                    self.pay(payer, receiver, it.gold);
                }
                _ => continue,
            }
            ensure!(self.gold.iter().all(|&it| it >= 0), "more is paid than held in {event:?}");
        }
        for (civ, &gold) in realm.rules().seats().zip(&self.gold) {
            ensure_eq!(realm.civs[civ].gold, gold, "the gold of {}", name(realm, civ));
        }
        Ok(())
    }

    /// `None` is nobody: before a city is founded, and after it is destroyed.
    fn hand_over(&mut self, city: CityId, from: Option<CivId>, to: Option<CivId>) -> Checked {
        ensure_eq!(self.owners.remove(&city), from, "the owner that gives up {city:?}");
        self.owners.extend(to.map(|it| (city, it)));
        Ok(())
    }

    fn check_cities(&mut self, realm: &Realm, events: &[Event]) -> Checked {
        for event in events {
            match event {
                &Event::CityFounded { civ, city, .. } => self.hand_over(city, None, Some(civ))?,
                Event::CityCaptured(it) => self.hand_over(it.city, Some(it.from), Some(it.civ))?,
                Event::CityDestroyed(it) => self.hand_over(it.city, Some(it.from), None)?,
                Event::Peace(it) => {
                    let Some([payer, receiver]) = it.tributaries() else { continue };
                    for &city in &it.cities {
                        self.hand_over(city, Some(payer), Some(receiver))?;
                    }
                }
                _ => {}
            }
        }
        let found = owners(realm);
        for city in found.keys().chain(self.owners.keys()) {
            ensure_eq!(found.get(city), self.owners.get(city), "the owner of {city:?}");
        }
        Ok(())
    }
}
