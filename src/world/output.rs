//! What a city yields each turn, once enough of its citizens entertain the rest.

use serde::Serialize;

use super::city::City;
use super::fields::Harvest;
use super::map::Map;
use super::means::Means;
use crate::ids::{BuildingId, GovernmentId, IdSet};
use crate::model::happiness::{Comfort, Influences, Morale, Order};
use crate::model::percent_of;
use crate::scenario::effects::CityEffects;
use crate::scenario::{Building, Config, Player};

/// What a city's output depends on beyond its own tiles and buildings, as the turn began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Situation {
    pub government: GovernmentId,
    pub celebrating: bool,
    /// From the capital, as corruption counts it.
    pub distance: i32,
    /// The settlers that it feeds.
    pub settlers: i32,
    pub pressures: Pressures,
}

/// The part of a [`Situation`] that acts only on how citizens feel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pressures {
    pub luxury_rate: i32,
    /// Citizens that are content unaided, by the difficulty and the size of the empire.
    pub born_content: i32,
    /// Units in the city that count for martial law.
    pub police: i32,
    /// Units that it supports in the field.
    pub afield: i32,
}

/// What a city's buildings, and its civ's wonders, come to beside their [`CityEffects`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estate {
    pub upkeep: i32,
    pub tithes: i32,
    pub power: i32,
    /// Buildings act before the units do, and wonders after.
    pub building_comfort: Comfort,
    pub wonder_comfort: Comfort,
}

/// It changes seldom, so it is kept and not recomputed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub food_surplus: i32,
    /// After waste, and before its units' upkeep.
    pub shields: i32,
    pub waste: i32,
    /// After corruption.
    pub trade: i32,
    pub corruption: i32,
    pub entertainers: i32,
    /// Citizens that have no tile, and are taxmen or scientists.
    pub clerks: i32,
    pub morale: Morale,
    pub order: Order,
    /// One bit for each tile of [`Ring::Workable`](super::map::Ring) that a citizen works.
    pub worked: u32,
    pub works_water: bool,
    /// It has had to move no citizen, for order or for a celebration.
    pub unaided: bool,
    /// Had it moved none: its food surplus and trade, and the units that would keep order.
    pub unaided_surplus: i32,
    pub unaided_trade: i32,
    pub police_needed: i32,
    /// Its civ courts growth by celebration, and it could both have and feed one more citizen.
    pub worth_growing: bool,
}

impl City {
    /// The gold, in hundredths, that this much taxed trade brings in.
    pub fn gold_from(&self, trade: i32) -> i64 {
        i64::from(trade) * i64::from(100 + self.effects.gold_percent)
    }

    /// The same for science.
    pub fn science_from(&self, trade: i32) -> i64 {
        let effects = &self.effects;
        let bonus = percent_of(effects.science_percent, 100 + effects.building_science_percent);
        percent_of(i64::from(trade) * (100 + bonus), 100 + effects.total_science_percent)
    }

    /// The buildings that it pays for, with the upkeep of each.
    pub fn bills<'a>(
        &self,
        config: &'a Config,
        means: &'a Means,
    ) -> impl Iterator<Item = (BuildingId, i32)> + use<'a> {
        let own = self.buildings.without(means.obsolete_buildings).without(means.granted);
        own.iter().map(|id| (id, means.upkeep(config, id))).filter(|&(_, upkeep)| upkeep > 0)
    }

    /// Adds up its buildings, and then puts its citizens to work.
    pub fn reckon_buildings(&mut self, config: &Config, map: &Map, means: &Means, ai: &Player) {
        self.add_up_buildings(config, means);
        self.reckon_citizens(config, map, ai);
    }

    /// The same where only its civ's means have changed, which mostly leaves its citizens as they are.
    pub(super) fn adopt_means(&mut self, config: &Config, map: &Map, means: &Means, ai: &Player) {
        let acting = |it: &Self| (it.effects, it.estate.building_comfort, it.estate.wonder_comfort);
        let before = acting(self);
        self.add_up_buildings(config, means);
        if acting(self) != before {
            self.reckon_citizens(config, map, ai);
        }
    }

    fn add_up_buildings(&mut self, config: &Config, means: &Means) {
        let standing = self.buildings.without(means.obsolete_buildings);
        let present: IdSet<BuildingId> = standing.union(means.granted);
        let mut estate = Estate {
            upkeep: self.bills(config, means).map(|(_, upkeep)| upkeep).sum(),
            power: standing.iter().map(|it| config[it].power).sum(),
            wonder_comfort: means.effects.comfort,
            ..Estate::default()
        };
        self.effects = CityEffects::default();
        for id in
            present.iter().filter(|&id| config[id].requires.is_none_or(|it| present.contains(it)))
        {
            self.effects.add(&config[id].city);
            match config[id].wonder {
                true => estate.wonder_comfort += means.comfort(config, id),
                false => estate.building_comfort += means.comfort(config, id),
            }
        }
        estate.tithes = config[means.government].tithe * estate.building_comfort.content.max(0);
        self.estate = estate;
    }

    /// Puts its citizens on the best tiles, but for those that must entertain to keep order.
    pub fn reckon_citizens(&mut self, config: &Config, map: &Map, ai: &Player) {
        self.survey_fields(config, map, &ai.economy);
        let eaten = self.size * config.scenario.cities.food_per_citizen
            + self.situation.settlers * self.regime(config).settler_food;
        let courts_growth = ai.budget.celebration_worth + ai.budget.celebration_entertainers > 0;
        let worth_growing = courts_growth && self.would_grow_by_celebration(config) && {
            let eaten = eaten + config.scenario.cities.food_per_citizen;
            self.fields.harvest(self.size + 1, eaten, false, &ai.economy).yields[0] >= eaten
        };
        let (size, can_grow, most_entertainers) =
            (self.size, self.size < self.size_limit(config), self.most_entertainers(ai));
        let mut arrange = |entertainers: i32, growing: bool| {
            let harvest = self.fields.harvest(size - entertainers, eaten, growing, &ai.economy);
            self.output_of(config, harvest, eaten, entertainers)
        };
        let unaided = arrange(0, can_grow);
        let mut output = Output { unaided: true, ..unaided };
        if output.order == Order::Disorder {
            // One more citizen would be one more entertainer, so it does not try to grow.
            let orderly = (0..=most_entertainers)
                .map(|it| arrange(it, false))
                .find(|it| it.order != Order::Disorder);
            output = orderly.unwrap_or_else(|| arrange(0, false));
        }
        if output.order == Order::Calm && worth_growing {
            let most = (output.entertainers + ai.budget.celebration_entertainers).min(size);
            let parties = (output.entertainers + 1..=most).map(|it| arrange(it, true));
            let party = parties
                .take_while(|it| it.food_surplus > 0)
                .find(|it| it.order == Order::Celebration);
            output = party.unwrap_or(output);
        }
        self.output = Output {
            unaided_surplus: unaided.food_surplus,
            unaided_trade: unaided.trade,
            police_needed: self.police_needed(config, &unaided),
            worth_growing,
            ..output
        };
    }

    /// Takes in this turn's situation, working out no more than it has changed.
    pub fn face(&mut self, now: Situation, config: &Config, map: &Map, ai: &Player) {
        let before = std::mem::replace(&mut self.situation, now);
        if self.output.unaided && now == (Situation { pressures: now.pressures, ..before }) {
            let (morale, order) =
                self.mood(config, now.pressures, self.output.trade, 0, self.output.clerks);
            let wants_party = ai.budget.celebration_entertainers > 0 && self.output.worth_growing;
            if order == Order::Celebration || (order == Order::Calm && !wants_party) {
                let police_needed = self.police_needed(config, &self.output);
                self.output = Output { morale, order, police_needed, ..self.output };
                return;
            }
        }
        self.reckon_citizens(config, map, ai);
    }

    /// The most that it takes on to keep order.
    pub fn most_entertainers(&self, ai: &Player) -> i32 {
        (self.size * ai.budget.max_entertainers_percent + 99) / 100
    }

    /// Whether the taxes that a building adds here, at this rate, cover its upkeep.
    pub fn profits_by(&self, building: &Building, tax_rate: i32) -> bool {
        let gain = i64::from(self.output.trade) * i64::from(building.city.gold_percent * tax_rate);
        gain >= 10_000 * i64::from(building.upkeep)
    }

    /// Whether its government and its size would let it, given the food.
    pub fn would_grow_by_celebration(&self, config: &Config) -> bool {
        let sizes = config.scenario.happiness.celebration_size..self.size_limit(config);
        self.regime(config).celebration_growth && sizes.contains(&self.size)
    }

    fn output_of(
        &self,
        config: &Config,
        harvest: Harvest,
        eaten: i32,
        entertainers: i32,
    ) -> Output {
        let (governing, regime) = (&config.scenario.governing, self.regime(config));
        let (distance, cut) = (self.situation.distance, self.effects.corruption_cut_percent);
        let [food, shields, trade] = harvest.yields;
        let shields = percent_of(shields, 100 + self.effects.shields_percent) as i32;
        let waste = governing.waste(regime, shields, distance, cut);
        let corruption = governing.corruption(regime, trade, distance, cut);
        let (trade, clerks) = (trade - corruption, self.size - entertainers - harvest.workers);
        let (morale, order) =
            self.mood(config, self.situation.pressures, trade, entertainers, clerks);
        Output {
            food_surplus: food - eaten,
            shields: shields - waste,
            waste,
            trade,
            corruption,
            entertainers,
            clerks,
            morale,
            order,
            worked: harvest.worked,
            works_water: harvest.works_water,
            ..Output::default()
        }
    }

    /// How its citizens would feel under `pressures`, with this trade and these specialists.
    pub fn mood(
        &self,
        config: &Config,
        pressures: Pressures,
        trade: i32,
        entertainers: i32,
        clerks: i32,
    ) -> (Morale, Order) {
        let (rules, regime) = (&config.scenario.happiness, self.regime(config));
        let luxury =
            (trade * pressures.luxury_rate + 50) / 100 + entertainers * rules.entertainer_luxury;
        let mut morale = rules.morale(&Influences {
            size: self.size,
            specialists: entertainers + clerks,
            born_content: if regime.always_content { self.size } else { pressures.born_content },
            luxury: self.gold_from(luxury) / 100,
            buildings: self.estate.building_comfort,
            martial_law: pressures.police * regime.martial_law,
            war_unhappy: regime.war_unhappy(pressures.afield, self.effects.field_relief),
            wonders: self.estate.wonder_comfort,
        });
        if regime.always_content {
            morale.content += std::mem::take(&mut morale.unhappy);
        }
        match rules.order(morale, self.size) {
            Order::Celebration if regime.anarchy => (morale, Order::Calm),
            order => (morale, order),
        }
    }

    fn police_needed(&self, config: &Config, unaided: &Output) -> i32 {
        let (regime, pressures) = (self.regime(config), self.situation.pressures);
        if regime.martial_law == 0 || self.size <= pressures.born_content {
            return 0;
        }
        let unpoliced = Pressures { police: 0, ..pressures };
        let (morale, _) = self.mood(config, unpoliced, unaided.trade, 0, unaided.clerks);
        let unrest = (morale.unhappy - morale.happy).max(0);
        ((unrest + regime.martial_law - 1) / regime.martial_law).min(regime.martial_law_units)
    }
}
