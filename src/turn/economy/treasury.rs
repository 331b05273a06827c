//! A civ taxes what it needs for upkeep and savings, and spends the rest of its trade on science.

use super::{buying, upkeep};
use crate::ids::CivId;
use crate::model::happiness::Order;
use crate::model::percent_of;
use crate::scenario::Config;
use crate::world::Realm;
use crate::world::city::City;

/// What a civ's cities can bring in this turn, in hundredths.
#[derive(Clone, Copy, Default)]
pub struct Income {
    /// If all trade were taxed, and if none were.
    gold: i64,
    science: i64,
    /// If every clerk were a taxman, and if every one were a scientist.
    clerks_gold: i64,
    clerks_science: i64,
    tithes: i64,
    upkeep: i64,
}

impl Income {
    #[inline]
    pub fn add(&mut self, city: &City, config: &Config) {
        let (output, specialists) = (&city.output, &config.scenario.happiness);
        let pays_tax = i64::from(city.order != Order::Disorder);
        self.gold += pays_tax * city.gold_from(output.trade);
        self.science += city.science_from(output.trade);
        if output.clerks > 0 {
            self.clerks_gold += pays_tax * city.gold_from(output.clerks * specialists.taxman_gold);
            self.clerks_science += city.science_from(output.clerks * specialists.scientist_science);
        }
        self.tithes += pays_tax * 100 * i64::from(city.estate.tithes);
        self.upkeep += 100 * i64::from(city.estate.upkeep);
    }
}

pub fn balance(realm: &mut Realm, id: CivId, income: Income) {
    let rules = realm.rules();
    let (ai, civ) = (rules.ai(id), &mut realm.civs[id]);
    let regime = &rules[civ.state.government];
    let bonus_percent = 100 + civ.means.luxuries * rules.scenario.cities.luxury_trade_percent;
    let taxable = percent_of(income.gold, bonus_percent);
    (civ.state.taxable, civ.state.upkeep) = (taxable, income.upkeep - income.tithes);

    if !regime.anarchy {
        let shortfall = buying::spare_gold(civ, ai).saturating_mul(-100);
        let needed =
            civ.state.upkeep + shortfall.min(percent_of(taxable, ai.budget.savings_percent));
        let step = i64::from(rules.scenario.governing.rate_step);
        let steps = (100 * needed.max(0) as u128).div_ceil((taxable * step).max(1) as u128);
        let has_learned_all = civ.techs.len() == rules.techs.len();
        let tax = if has_learned_all { 100 } else { (steps * step as u128).min(100) as i32 };
        let rates = regime.rates(civ.state.rates.luxury, tax.max(ai.budget.min_tax_rate));
        civ.state.rates = rates;

        let mut gold = percent_of(taxable, rates.tax);
        let mut science = percent_of(percent_of(income.science, bonus_percent), rates.science);
        match has_learned_all || gold < needed {
            true => gold += income.clerks_gold,
            false => science += income.clerks_science,
        }
        let science =
            percent_of(percent_of(science, regime.science_percent), ai.handicap.science_percent);
        civ.science = civ.science.saturating_add(science);
        let gain = civ.gold_hundredths + gold - civ.state.upkeep;
        (civ.gold, civ.gold_hundredths) = (civ.gold + gain.div_euclid(100), gain.rem_euclid(100));
    }

    upkeep::sell_buildings(realm, id);
}
