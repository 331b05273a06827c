//! Each civ governs, its cities grow and build, and its trade pays for upkeep and research.

mod arsenal;
mod buying;
mod growth;
mod luxury;
pub mod production;
mod projects;
pub mod research;
mod revolution;
mod survey;
mod treasury;
mod upkeep;
mod wonders;
mod works;

use self::survey::Survey;
use self::treasury::Income;
use crate::event::Event;
use crate::ids::CivId;
use crate::model::happiness::Order;
use crate::scenario::Config;
use crate::world::Realm;
use crate::world::city::City;
use crate::world::civ::CityIds;

pub fn run_economies(realm: &mut Realm) {
    let mut due = CityIds::new();
    for civ in realm.in_turn(|_| true) {
        revolution::govern(realm, civ);
        luxury::review(realm, civ);
        let income = gather(realm, civ, &mut due);
        for city in due.drain(..) {
            growth::grow_or_starve(realm, city);
            upkeep::shed_unpaid(realm, city);
            production::advance(realm, city);
            works::advance(realm, city);
        }
        treasury::balance(realm, civ, income);
        research::advance(realm, civ);
        wonders::work(realm, civ);
    }
}

/// Shows every city where it stands on turn 0.
pub fn open(realm: &mut Realm) {
    for civ in realm.in_turn(|_| true) {
        Survey::all_cities(realm, civ);
    }
}

/// Every city gathers its output. Only those that come `due` cost more than a few additions.
fn gather(realm: &mut Realm, id: CivId, due: &mut CityIds) -> Income {
    let (rules, turn, survey) = (realm.rules(), realm.turn(), Survey::of(realm, id));
    let (ai, might) = (rules.ai(id), &rules.scenario.might);
    let civ = &mut realm.civs[id];
    let mut income = Income::default();
    let spare_gold = buying::spare_gold(civ, ai);
    let (mut war_unhappy, mut citizens) = (0, 0);
    for (place, &city) in civ.cities.iter().enumerate() {
        let city = &mut realm.cities[city];
        survey.show(city, place, realm.map, &realm.stacks);
        let (before, order) = (city.order, city.output.order);
        city.order_turns = if order == before { city.order_turns + 1 } else { 1 };
        city.order = order;
        if order != before {
            realm.journal.record(|| Event::CityOrder { civ: id, city: city.id, order });
        }
        match order {
            Order::Disorder => {
                civ.record.disorder_turns += 1;
                civ.state.longest_disorder = civ.state.longest_disorder.max(city.order_turns);
            }
            Order::Celebration => civ.record.celebration_turns += 1,
            Order::Calm => {}
        }
        citizens += city.size;
        war_unhappy += city.war_unhappy(rules);
        income.add(city, rules);
        city.store_output(rules, ai);
        if !city.is_under_assault(turn) {
            city.hit_points = (city.hit_points + might.city_recovery).min(might.city_hit_points);
        }
        if has_business(city, rules, turn) || buying::bargain(city, rules, ai, spare_gold).is_some()
        {
            due.push(city.id);
        }
    }
    civ.state.weariness_percent = 100 * war_unhappy / citizens.max(1);
    income
}

fn has_business(city: &City, config: &Config, turn: i32) -> bool {
    !(0..city.food_box(config)).contains(&city.food)
        || city.shields >= city.project.cost(config)
        || city.order != Order::Calm
        || city.works_turn <= turn
        || city.is_threatened(turn)
        || city.unit_upkeep(config) > city.output.shields
}
