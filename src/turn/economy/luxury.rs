//! The luxury rate: trade given up, against entertainers spared and citizens gained.

use smallvec::{SmallVec, smallvec};

use crate::ids::CivId;
use crate::model::happiness::Order;
use crate::model::percent_of;
use crate::scenario::{Config, Player};
use crate::world::Realm;
use crate::world::city::City;
use crate::world::civ::Civ;
use crate::world::output::Pressures;

type ByRate<T> = SmallVec<[T; 11]>;

/// Sets the rate that costs least, if it is time to.
pub fn review(realm: &mut Realm, id: CivId) {
    let (rules, turn) = (realm.rules(), realm.turn());
    let (ai, state) = (rules.ai(id), &mut realm.civs[id].state);
    if std::mem::take(&mut state.longest_disorder) == 0 && turn < state.review_turn {
        return;
    }
    let civ = &realm.civs[id];
    let (mut trade, mut taxable, mut upkeep) = (0, 0, 0);
    for city in realm.cities_of(id) {
        trade += i64::from(city.output.unaided_trade);
        taxable += city.gold_from(city.output.unaided_trade);
        upkeep += 100 * i64::from(city.estate.upkeep - city.estate.tithes);
    }
    let (regime, rates) =
        (&rules[civ.state.government], affordable_rates(civ, rules, ai, taxable, upkeep));
    // Riots that would topple the government cost every city's work, and not just their own.
    let at_stake = (regime.topple_turns > 0).then(|| realm.population(id));
    let mut costs: ByRate<i64> = smallvec![0; rates.len()];
    for city in realm.cities_of(id) {
        add_costs(city, rules, ai, at_stake.unwrap_or(city.size), &rates, &mut costs);
    }
    // In anarchy there is nothing else to spend trade on.
    let diverted = |rate| if regime.anarchy { 0 } else { percent_of(trade, rate) };
    let cheapest = rates.iter().zip(costs).min_by_key(|&(&rate, cost)| cost + diverted(rate));
    let luxury = *cheapest.expect("there is always a lowest rate").0;
    let state = &mut realm.civs[id].state;
    state.rates = regime.rates(luxury, state.rates.tax);
    state.review_turn = turn + ai.budget.review_turns;
}

/// From the lowest up, those that leave enough tax, with the treasury, to last until the next review.
fn affordable_rates(
    civ: &Civ,
    config: &Config,
    ai: &Player,
    taxable: i64,
    upkeep: i64,
) -> ByRate<i32> {
    let (budget, regime) = (&ai.budget, &config[civ.state.government]);
    let is_affordable = |&luxury: &i32| {
        let deficit = upkeep - percent_of(taxable, regime.rates(luxury, 100).tax);
        regime.anarchy || deficit <= civ.gold.saturating_mul(100) / i64::from(budget.review_turns)
    };
    let lowest = budget.min_luxury_rate.min(regime.max_rate);
    let highest = budget.max_luxury_rate.min(regime.max_rate).min(100 - budget.min_tax_rate);
    let steps = (0..=highest).step_by(config.scenario.governing.rate_step as usize);
    let higher = steps.filter(|&it| it > lowest).take_while(is_affordable);
    [lowest].into_iter().chain(higher).collect()
}

/// Adds, in trade, what the city would lose to entertainers and gain by celebration at each rate.
/// A riot costs as much as `at_stake` entertainers.
fn add_costs(
    city: &City,
    config: &Config,
    ai: &Player,
    at_stake: i32,
    rates: &[i32],
    costs: &mut [i64],
) {
    let (budget, output) = (&ai.budget, &city.output);
    let order = |luxury_rate: i32, entertainers: i32| {
        let pressures = Pressures { luxury_rate, ..city.situation.pressures };
        let clerks = (output.clerks + output.entertainers - entertainers).clamp(0, output.clerks);
        let trade = output.unaided_trade * (city.size + 1 - entertainers) / (city.size + 1);
        city.mood(config, pressures, trade, entertainers, clerks).1
    };
    let courts_growth = budget.celebration_worth > 0 && output.worth_growing;
    let is_fed =
        |&idle: &i32| output.unaided_surplus > idle * config.scenario.cities.food_per_citizen;
    for (&rate, cost) in rates.iter().zip(costs) {
        let mut allowed = 0..=city.most_entertainers(ai);
        let Some(needed) = allowed.find(|&it| order(rate, it) != Order::Disorder) else {
            *cost += i64::from(at_stake) * i64::from(budget.entertainer_worth);
            continue;
        };
        if needed == 0 && !courts_growth {
            return;
        }
        let most = (needed + budget.celebration_entertainers).min(city.size);
        let mut parties = (needed..=most).take_while(|it| courts_growth && is_fed(it));
        let party = parties.find(|&it| order(rate, it) == Order::Celebration);
        *cost += i64::from(party.unwrap_or(needed) * budget.entertainer_worth)
            - i64::from(party.map_or(0, |_| budget.celebration_worth));
    }
}
