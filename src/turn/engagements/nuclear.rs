//! Nuclear strikes: what one is worth, what stops it, and what it does.

use crate::event::{Casualties, Event, NuclearStrike};
use crate::ids::{CityId, CivId, Id, TileId, UnitId};
use crate::model::memory::Memory;
use crate::model::percent_of;
use crate::turn::attitude::remember;
use crate::turn::conquest;
use crate::world::Realm;
use crate::world::dice::Purpose;

fn stopped_by(realm: &Realm, civ: CivId, tile: TileId) -> Option<CityId> {
    let mut near = realm.cities_near(tile, realm.rules().scenario.nuclear.defense_range);
    near.find(|&it| realm.cities[it].owner != civ && realm.cities[it].effects.missile_defense)
}

fn citizens_lost(realm: &Realm, city: CityId) -> i32 {
    percent_of(realm.cities[city].size, realm.rules().scenario.nuclear.citizens_percent) as i32
}

/// The enemy's losses less the civ's own, if that is enough. It never harms a civ that it is at
/// peace with, or a city of its own.
pub fn prize(realm: &Realm, missile: UnitId, target: TileId) -> Option<i64> {
    let (rules, civ) = (realm.rules(), &realm.civs[realm.units[missile].owner]);
    let ai = &rules.ai(civ.id).missiles;
    let mut prize = 0;
    for id in realm.map.square(target, rules.scenario.nuclear.radius) {
        let tile = &realm.map[id];
        let is_neutral = |it: &CivId| *it != civ.id && !civ.enemies.contains(*it);
        let is_own = tile.occupant == Some(civ.id);
        if tile.owner.iter().chain(&tile.occupant).any(is_neutral) || (is_own && tile.centre) {
            return None;
        }
        let units = realm.units_at(id).into_iter().filter(|&it| it != missile);
        let citizens = tile.city().map_or(0, |it| citizens_lost(realm, it) * ai.citizen_worth);
        let loss =
            units.map(|it| i64::from(realm.kind_of(it).cost)).sum::<i64>() + i64::from(citizens);
        prize += if is_own { -loss } else { loss };
    }
    let is_enough = prize >= percent_of(realm.kind_of(missile).cost, ai.nuclear_prize_percent);
    (is_enough && !(ai.heeds_defenses && stopped_by(realm, civ.id, target).is_some()))
        .then_some(prize)
}

pub fn detonate(realm: &mut Realm, missile: UnitId, target: TileId, ordinal: u32) {
    let (rules, turn, civ) = (realm.rules(), realm.turn(), realm.units[missile].owner);
    let victim = realm.map[target].occupant.expect("an enemy is there");
    realm.disband(&[missile]);
    let war = realm.war_between(civ, victim);
    war.fought_turn = Some(turn);
    let mut strike = NuclearStrike {
        war_id: war.id,
        civ,
        target: victim,
        at: realm.map[target].at,
        near: realm.map[target].claim,
        stopped_by: stopped_by(realm, civ, target),
        units_killed: 0,
        citizens_killed: 0,
        casualties: Vec::new(),
    };
    let mut rolls = rules.dice.nth_rolls(Purpose::Battle, turn, target.index(), ordinal);
    let goes_off = strike.stopped_by.is_none();
    if goes_off {
        realm.war_between(civ, victim).feats_of(civ).nuclear_strikes += 1;
        remember(realm, victim, civ, Memory::NukedUs);
    }
    for tile in realm.map.square(target, rules.scenario.nuclear.radius).filter(|_| goes_off) {
        strike.units_killed += realm.map.headcount(tile);
        if let Some(owner) = realm.map[tile].occupant {
            let lost = realm.disband(&realm.units_at(tile));
            let war = realm.war_between(civ, if owner == civ { victim } else { owner });
            war.fought_turn = Some(turn);
            war.losses_of(owner).unit_cost += lost;
            strike.casualties.push(Casualties { war_id: war.id, civ: owner, unit_cost: lost });
        }
        match realm.map[tile].city() {
            Some(city) => {
                let citizens = citizens_lost(realm, city);
                strike.citizens_killed += citizens;
                conquest::suffer_damage(realm, city);
                realm.resize(city, realm.cities[city].size - citizens);
            }
            None => ruin(realm, tile, rolls.chance(rules.scenario.nuclear.ruin_percent)),
        }
    }
    realm.journal.record(|| Event::NuclearStrike(strike.into()));
}

fn ruin(realm: &mut Realm, tile: TileId, works_too: bool) {
    let mut left = realm.map[tile].ground.improvements;
    left.fortress = false;
    if works_too {
        (left.mine, left.irrigation) = (false, false);
    }
    realm.lay_waste(tile, left);
}
