//! Finishing a city's project with gold.

use super::projects;
use crate::ids::CityId;
use crate::model::happiness::Order;
use crate::model::percent_of;
use crate::scenario::{Config, Player};
use crate::world::Realm;
use crate::world::city::{City, Project};
use crate::world::civ::Civ;

/// The gold that a civ holds beyond what it likes to; negative when it holds less.
pub fn spare_gold(civ: &Civ, ai: &Player) -> i64 {
    civ.gold - i64::from(ai.budget.treasury_per_city) * civ.cities.len() as i64
}

/// `None` where there is nothing to buy, or riots forbid it.
fn price(city: &City, config: &Config) -> Option<i64> {
    let prices = &config.scenario.cities;
    let missing = Some(city.project.cost(config) - city.shields).filter(|&it| it > 0)?;
    let plain = missing * i64::from(prices.buy_gold_per_shield);
    let price = match city.project {
        Project::Undecided | Project::Idle => return None,
        Project::Unit(_) if city.order == Order::Disorder => return None,
        Project::Unit(_) => plain + missing * missing / i64::from(prices.buy_unit_divisor),
        Project::Building(it) if config[it].wonder => percent_of(plain, prices.buy_wonder_percent),
        Project::Building(_) => plain,
    };
    Some(percent_of(price, if city.shields == 0 { prices.empty_box_percent } else { 100 }))
}

/// The price of what a city has well begun, if `spare_gold` covers it.
#[inline]
pub fn bargain(city: &City, config: &Config, ai: &Player, spare_gold: i64) -> Option<i64> {
    let is_well_begun =
        || 100 * city.shields >= city.project.cost(config) * i64::from(ai.budget.buy_from_percent);
    (spare_gold > 0 && is_well_begun()).then(|| price(city, config))?.filter(|&it| it <= spare_gold)
}

/// A city in need spends any gold that its civ has, and others only take a bargain.
pub fn consider(realm: &mut Realm, id: CityId, in_need: bool) {
    let (rules, city) = (realm.rules(), &realm.cities[id]);
    let (ai, civ) = (rules.ai(city.owner), &realm.civs[city.owner]);
    let price = match in_need {
        true => price(city, rules).filter(|&it| it <= civ.gold),
        false => bargain(city, rules, ai, spare_gold(civ, ai)),
    };
    if let Some(price) = price.filter(|_| projects::is_allowed(realm, city, city.project)) {
        realm.civs[city.owner].gold -= price;
        let city = &mut realm.cities[id];
        city.shields = city.project.cost(rules);
    }
}
