//! Cities grow, build and improve their land; civs pay upkeep and research.

pub mod production;
pub mod research;
mod works;

use bevy_ecs::prelude::*;

use crate::ids::{CityId, CivId, Id};
use crate::model::percent_of;
use crate::world::Realm;

/// Every city gathers its output. Only those with something due cost more than an addition.
pub fn tend_cities(mut realm: Realm, mut due: Local<Vec<(CivId, CityId)>>) {
    let (rules, turn) = (realm.rules(), realm.turn());
    let might = &rules.scenario.might;
    for city in realm.cities.unordered_mut() {
        city.food += city.output.food_surplus;
        if city.size >= city.size_limit(rules) {
            city.food = city.food.min(city.food_box(rules) - 1);
        }
        city.shields += city.net_shields(rules);
        if !city.is_under_assault(turn) {
            city.hit_points = (city.hit_points + might.city_recovery).min(might.city_hit_points);
        }
        if !(0..city.food_box(rules)).contains(&city.food)
            || city.shields >= city.project.cost(rules)
            || city.works_turn <= turn
            || city.is_threatened(turn)
        {
            due.push((city.owner, city.id));
        }
    }
    due.sort_unstable_by_key(|&(owner, city)| (realm.precedence(owner), city));
    for (_, city) in due.drain(..) {
        grow_or_starve(&mut realm, city);
        production::advance(&mut realm, city);
        works::advance(&mut realm, city);
    }
}

fn grow_or_starve(realm: &mut Realm, id: CityId) {
    let (rules, city) = (realm.rules(), &mut realm.cities[id]);
    let size = if city.food >= city.food_box(rules) {
        let next_box = city.food_box(rules) + rules.scenario.cities.food_to_grow;
        city.food = percent_of(next_box, city.effects.food_kept_percent) as i32;
        city.size + 1
    } else if city.food < 0 {
        city.food = 0;
        (city.size - 1).max(1)
    } else {
        return;
    };
    realm.resize(id, size);
}

/// A civ's trade, in hundredths of the gold or science that all of it would give.
#[derive(Clone, Copy, Default)]
pub struct Income {
    gold: i64,
    science: i64,
    upkeep: i64,
}

/// Each civ taxes what it needs for upkeep and savings, and spends the rest on science.
pub fn spend_trade(mut realm: Realm, mut incomes: Local<Vec<Income>>) {
    let (rules, turn) = (realm.rules(), realm.turn());
    incomes.clear();
    incomes.resize(rules.leaders.len(), Income::default());
    realm.cities.unordered().for_each(|city| {
        let income = &mut incomes[city.owner.index()];
        income.gold += city.output.gold;
        income.science += city.output.science;
        income.upkeep += i64::from(city.output.upkeep);
    });
    for id in realm.in_turn(|_| true) {
        let (ai, civ, income) = (rules.ai(id), &mut realm.civs[id], incomes[id.index()]);
        let trade_percent = 100 + civ.means.luxuries * rules.scenario.cities.luxury_trade_percent;
        let taxable = percent_of(income.gold, trade_percent) / 100;
        let shortfall =
            i64::from(ai.economy.treasury_per_city) * civ.cities.len() as i64 - civ.gold;
        let savings = shortfall.min(percent_of(taxable, ai.economy.savings_percent));
        let taxes = (income.upkeep + savings).clamp(0, taxable);
        civ.gold = (civ.gold + taxes - income.upkeep).max(0);
        let science =
            percent_of(percent_of(income.science, trade_percent), ai.handicap.science_percent);
        let untaxed =
            i128::from(science) * i128::from(taxable - taxes) / i128::from(taxable.max(1));
        civ.science = civ.science.saturating_add(untaxed as i64);
        let loans = civ.loans.len();
        civ.loans.retain(|loan| loan.last_turn > turn);
        if civ.loans.len() < loans {
            realm.reckon_means(id);
        }
        research::advance(&mut realm, id);
    }
}
