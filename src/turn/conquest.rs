//! What happens to a city under attack, and when it falls.

use super::attitude::remember;
use super::economy::research;
use super::partisans;
use crate::event::{Conquest, Event};
use crate::ids::{BuildingId, CityId, CivId, Id, UnitId, WarId};
use crate::model::combat::Domain;
use crate::model::memory::Memory;
use crate::model::percent_of;
use crate::world::Realm;
use crate::world::city::City;
use crate::world::dice::Purpose;
use crate::world::unit::Transit;

/// Moves gold from a victim to its enemy, and enters it in their war.
pub fn seize_gold(realm: &mut Realm, civ: CivId, victim: CivId, gold: i64) -> WarId {
    realm.civs[victim].gold -= gold;
    realm.civs[civ].gold += gold;
    let turn = realm.turn();
    let war = realm.war_between(civ, victim);
    war.fought_turn = Some(turn);
    war.losses_of(victim).gold += gold;
    war.id
}

/// What a city's fate depends on in a unit that attacks it, which may not outlive the attack.
#[derive(Clone, Copy)]
pub struct Assailant {
    civ: CivId,
    came_by: Domain,
    on_water: bool,
}

impl Assailant {
    pub fn of(realm: &Realm, id: UnitId) -> Self {
        let unit = &realm.units[id];
        let came_by = match (realm.kind_of(id).abilities.domain, unit.transit) {
            (Domain::Land, Transit::Aboard | Transit::Landed) => Domain::Sea,
            (Domain::Land, Transit::Dropped(_)) => Domain::Air,
            (domain, _) => domain,
        };
        Self { civ: unit.owner, came_by, on_water: !realm.map[realm.tile_of(id)].is_land() }
    }
}

pub fn suffer_damage(realm: &mut Realm, id: CityId) {
    let (rules, turn, city) = (realm.rules(), realm.turn(), &mut realm.cities[id]);
    if !city.is_under_assault(turn) {
        city.size_before_assault = city.size;
    }
    city.attacked_turn = turn;
    city.hit_points = (city.hit_points - rules.scenario.might.city_damage_per_attack).max(0);
}

pub fn suffer_attack(realm: &mut Realm, id: CityId, attacker: Assailant, defender_died: bool) {
    suffer_damage(realm, id);
    let city = &realm.cities[id];
    let is_spared = city.effects.walls || attacker.on_water;
    if !defender_died || is_spared || !realm.rules().scenario.capture.defenders_cost_citizens {
        return;
    }
    match city.size {
        1 => {
            let conquest = fall(realm, id, attacker, 0);
            raze(realm, conquest);
        }
        size => realm.resize(id, size - 1),
    }
}

/// `entering` take an undefended city.
pub fn capture(realm: &mut Realm, id: CityId, entering: &[UnitId]) {
    let (rules, turn) = (realm.rules(), realm.turn());
    let captor = Assailant::of(realm, entering[0]);
    let civ = captor.civ;
    let City { owner: victim, size, tile, previous_owner, .. } = realm.cities[id];
    let share = realm.civs[victim].gold * i64::from(size) / i64::from(realm.population(victim) + 1);
    let conquest =
        fall(realm, id, captor, percent_of(share, rules.scenario.capture.plunder_percent));
    if rules.scenario.capture.takes_tech {
        let unknown = realm.civs[victim].techs.without(realm.civs[civ].techs);
        if let Some(tech) = research::favourite(realm, civ, unknown) {
            research::learn(realm, civ, tech);
        }
    }
    let retaken = previous_owner == Some(civ);
    if size == 1 && !retaken && !rules.scenario.capture.spare_smallest {
        return raze(realm, conquest);
    }
    let parity = rules.dice.rolls(Purpose::Capture, turn, tile.index()).index(2);
    let survives = |&it: &BuildingId| {
        let is_spared =
            rules[it].wonder || (!rules[it].lost_on_capture && it.index() % 2 == parity);
        !rules[it].palace && (retaken || is_spared)
    };
    let city = &mut realm.cities[id];
    city.buildings = city.buildings.iter().filter(survives).collect();
    let war = &mut realm.wars[conquest.war_id];
    war.cities_taken[war.side_of(civ)] += 1;
    realm.hand_over(id, civ);
    realm.resize(id, (size - 1).max(1));
    realm.quarter(entering, id);
    for &unit in entering {
        let unit = &mut realm.units[unit];
        unit.hit_points = rules[unit.kind].hit_points;
        unit.end_turn(rules, turn);
    }
    realm.journal.record(|| Event::CityCaptured(conquest));
    if !retaken {
        partisans::rise(realm, &conquest);
    }
}

fn raze(realm: &mut Realm, conquest: Conquest) {
    realm.destroy_city(conquest.city);
    remember(realm, conquest.from, conquest.civ, Memory::RazedCity);
    realm.journal.record(|| Event::CityDestroyed(conquest));
}

/// Takes a city from its owner, with the units in it and those that it supports.
fn fall(realm: &mut Realm, id: CityId, attacker: Assailant, plunder: i64) -> Conquest {
    let civ = attacker.civ;
    let (turn, city) = (realm.turn(), &mut realm.cities[id]);
    let before =
        std::mem::take(&mut city.size_before_assault) * i32::from(city.is_under_assault(turn));
    let (from, tile, size) = (city.owner, city.tile, city.size.max(before));
    let capital = realm.civs[from].capital == Some(id);
    realm.strike_off(id);
    let mut lost = realm.disband(&realm.units_at(tile));
    let mut unsupported = realm.units.ids_where(|it| it.home == id);
    unsupported.retain(|&unit| {
        let fights_on = || realm.nearest_city(from, tile).filter(|_| realm.kind_of(unit).partisan);
        let home = realm.defended_alone_by(unit).or_else(fights_on);
        home.map(|city| realm.rehome(unit, city)).is_none()
    });
    lost += realm.disband(&unsupported);
    let war_id = seize_gold(realm, civ, from, plunder);
    let war = &mut realm.wars[war_id];
    war.captured_turn = turn;
    war.losses_of(from).add_city(size, capital);
    war.losses_of(from).unit_cost += lost;
    Conquest {
        war_id,
        civ,
        from,
        city: id,
        size,
        capital,
        plunder,
        unit_cost: lost,
        by: attacker.came_by,
    }
}
