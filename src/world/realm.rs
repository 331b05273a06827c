//! A system's view of the whole game, and the measures taken of a civ.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use serde::Serialize;

use super::city::{City, Project};
use super::civ::Civ;
use super::dice::{Dice, Lots};
use super::journal::Journal;
use super::map::Map;
use super::relation::{Relation, War};
use super::router::Router;
use super::table::Table;
use super::unit::{Stack, Unit};
use crate::event::Victory;
use crate::ids::{
    BuildingId, CityId, CivId, CivSet, Id, IdSet, LeaderId, RelationId, ReligionId, Round, TechId,
    TileId, UnitKindId,
};
use crate::model::percent_of;
use crate::model::talks::Empire;
use crate::scenario::{Config, Player};

/// What no turn changes. It derefs to the [`Config`].
#[derive(Resource, Clone)]
pub struct Rules {
    pub config: Arc<Config>,
    /// The one that set the game up. A fork may roll its `dice` from another.
    pub seed: u64,
    pub dice: Dice,
    /// By seat, as is `players`.
    pub leaders: Vec<LeaderId>,
    pub players: Vec<Arc<Player>>,
    /// The seat that would act first on turn 0.
    pub first_seat: usize,
}

impl Rules {
    pub fn ai(&self, civ: CivId) -> &Player {
        &self.players[civ.index()]
    }

    /// An order of the seats that holds for a whole game and that the seed sets, to break ties by.
    pub fn seniority(&self, civ: CivId) -> (bool, CivId) {
        (civ.index() < self.first_seat, civ)
    }

    pub fn relation_id(&self, of: CivId, toward: CivId) -> RelationId {
        RelationId::new(of.index() * self.leaders.len() + toward.index())
    }

    pub fn seats(&self) -> impl Iterator<Item = CivId> + Clone + use<> {
        (0..self.leaders.len()).map(CivId::new)
    }
}

impl Deref for Rules {
    type Target = Config;

    fn deref(&self) -> &Config {
        &self.config
    }
}

/// The state that belongs to no entity.
#[derive(Resource, Clone, Default, Serialize)]
pub struct Annals {
    pub turn: i32,
    /// Drawn from the dice as each turn begins.
    #[serde(skip)]
    pub lots: Lots,
    pub wonders_built: IdSet<BuildingId>,
    /// The techs that anyone has ever known.
    pub techs: IdSet<TechId>,
    /// Where each religion was founded, whether or not the city still stands.
    pub holy_cities: BTreeMap<ReligionId, CityId>,
    pub civs_alive: i32,
    pub runaway: Option<CivId>,
    /// The places in the script of the steps that are waiting for their turn, or being tried.
    pub pending_steps: Vec<usize>,
    pub city_turns: u64,
    pub unit_turns: u64,
    pub result: Option<(CivId, Victory)>,
}

/// The whole game, as a system has it for as long as it runs.
pub struct Realm<'w> {
    pub(super) rules: &'w Rules,
    pub annals: &'w mut Annals,
    pub map: &'w mut Map,
    pub router: &'w mut Router,
    pub journal: &'w mut Journal,
    pub civs: Table<'w, Civ>,
    pub cities: Table<'w, City>,
    pub units: Table<'w, Unit>,
    pub stacks: Table<'w, Stack>,
    pub relations: Table<'w, Relation>,
    pub wars: Table<'w, War>,
}

impl<'w> Realm<'w> {
    /// The rules, borrowed apart from the state so that it can change meanwhile.
    pub fn rules(&self) -> &'w Rules {
        self.rules
    }

    pub fn turn(&self) -> i32 {
        self.annals.turn
    }

    /// The first seat rotates, so that none has an edge.
    fn first_to_act(&self) -> CivId {
        CivId::new((self.rules.first_seat + self.turn() as usize) % self.rules.leaders.len())
    }

    /// Sorts civs into this turn's order.
    pub fn precedence(&self, civ: CivId) -> impl Ord + use<> {
        (civ < self.first_to_act(), civ)
    }

    /// The civs that pass `test`, in this turn's order. An eliminated civ never does.
    pub fn in_turn(&self, test: impl Fn(&Civ) -> bool) -> Round {
        let passing: CivSet =
            self.civs.unordered().filter(|civ| civ.alive && test(civ)).map(|civ| civ.id).collect();
        passing.round_from(self.first_to_act())
    }

    pub fn relation(&self, of: CivId, toward: CivId) -> &Relation {
        &self.relations[self.rules.relation_id(of, toward)]
    }

    pub fn relation_mut(&mut self, of: CivId, toward: CivId) -> &mut Relation {
        &mut self.relations[self.rules.relation_id(of, toward)]
    }

    /// The war between two civs that are known to be at war.
    pub fn war_between(&mut self, a: CivId, b: CivId) -> &mut War {
        let war = self.relation(a, b).war.expect("the two are at war");
        &mut self.wars[war]
    }

    pub fn cities_of(&self, civ: CivId) -> impl Iterator<Item = &City> + Clone {
        self.civs[civ].cities.iter().map(|&city| &self.cities[city])
    }

    pub fn enemy_cities(&self, civ: CivId) -> impl Iterator<Item = &City> {
        self.civs[civ].enemies.iter().flat_map(|enemy| self.cities_of(enemy))
    }

    pub fn nearest_city(&self, civ: CivId, tile: TileId) -> Option<CityId> {
        let nearest = self.cities_of(civ).min_by_key(|city| self.map.distance(city.tile, tile));
        nearest.map(|city| city.id)
    }

    /// How many of a civ's cities are building a unit that passes `test`.
    pub fn being_built(&self, civ: CivId, test: impl Fn(UnitKindId) -> bool) -> i32 {
        self.cities_of(civ)
            .filter(|it| matches!(it.project, Project::Unit(kind) if test(kind)))
            .count() as i32
    }

    pub fn population(&self, civ: CivId) -> i32 {
        self.cities_of(civ).map(|city| city.size).sum()
    }

    /// What plots compare: units, citizens, buildings and techs.
    pub fn power(&self, id: CivId) -> i64 {
        let civ = &self.civs[id];
        let kinds = civ.unit_kinds.iter();
        let units: i64 =
            kinds.map(|it| i64::from(self.rules[it].power) * i64::from(civ.count_of(it))).sum();
        let (citizens, buildings) =
            self.cities_of(id).fold((0, 0), |(citizens, buildings), city| {
                (citizens + city.size, buildings + i64::from(city.estate.power))
            });
        let per_hundred = self.rules.scenario.rating.power_per_hundred_citizens;
        units + buildings + civ.means.tech_power + percent_of(citizens, per_hundred)
    }

    /// The summed power of a civ's partners in defensive pacts.
    fn allies_power(&self, id: CivId) -> i64 {
        self.civs[id].allies.iter().map(|it| self.power(it)).sum()
    }

    pub fn empire(&self, id: CivId) -> Empire {
        let civ = &self.civs[id];
        Empire {
            power: self.power(id),
            allies_power: self.allies_power(id),
            cities: civ.cities.len() as i32,
            population: self.population(id),
            land: civ.holdings.land,
            gold: civ.gold,
            wars: civ.enemies.len() as i32,
        }
    }

    /// Whether `civ` counts `other` as a neighbour.
    pub fn is_neighbour(&self, civ: CivId, other: CivId) -> bool {
        self.rules.ai(civ).plotting.is_neighbour(self.relation(civ, other).frontier.border_tiles)
    }

    /// The owner of a religion's holy city, if that stands.
    pub fn holy_city_owner(&self, religion: ReligionId) -> Option<CivId> {
        Some(self.cities.get(*self.annals.holy_cities.get(&religion)?)?.owner)
    }

    /// What ranks civs, and wins at the turn limit. It is 0 for an eliminated civ.
    pub fn score(&self, id: CivId) -> i64 {
        let (civ, rating) = (&self.civs[id], &self.rules.scenario.rating);
        let terms = [
            (self.population(id), rating.score_per_citizen),
            (civ.holdings.land, rating.score_per_tile),
            (civ.techs.len() as i32, rating.score_per_tech),
            (civ.holdings.wonders.len() as i32, rating.score_per_wonder),
        ];
        let sum: i64 = terms.iter().map(|&(count, each)| i64::from(count) * i64::from(each)).sum();
        sum * i64::from(civ.alive)
    }

    /// Brings a civ's means up to date after its techs, resources, wonders or government have changed.
    pub fn reckon_means(&mut self, id: CivId) {
        let rules = self.rules();
        let traits = rules[rules[rules.leaders[id.index()]].civilization].traits;
        let civ = &mut self.civs[id];
        let means = civ.reckon_means(rules, traits, self.annals);
        let before = std::mem::replace(&mut civ.means, means);
        if before.effects.sea_moves != civ.means.effects.sea_moves {
            for &unit in civ.fleets.iter().flat_map(|&it| &self.stacks[it].units) {
                let unit = &mut self.units[unit];
                unit.bonus_moves = civ.means.bonus_moves(&rules[unit.kind]);
            }
        }
        if before.for_buildings() != civ.means.for_buildings() {
            for &city in &civ.cities {
                self.cities[city].adopt_means(rules, self.map, &civ.means, rules.ai(id));
            }
        }
    }

    /// Brings a city's output up to date after its buildings or its owner have changed.
    pub fn reckon_buildings(&mut self, id: CityId) {
        let (rules, city) = (self.rules(), &mut self.cities[id]);
        city.reckon_buildings(rules, self.map, &self.civs[city.owner].means, rules.ai(city.owner));
    }

    /// Brings a city's output up to date after its size or its tiles have changed.
    pub fn reckon_citizens(&mut self, id: CityId) {
        let (rules, city) = (self.rules(), &mut self.cities[id]);
        city.reckon_citizens(rules, self.map, rules.ai(city.owner));
    }
}
