//! New rules for a game that has begun.

use std::sync::Arc;

use super::dice::Dice;
use super::{Realm, Rules, genesis};
use crate::ids::{CityId, LeaderId};
use crate::scenario::{Config, ScenarioError};

impl Rules {
    /// The same civs under `config`, for the decisions of `turn` and after.
    fn amended(&self, config: Arc<Config>, turn: i32) -> Result<Self, ScenarioError> {
        self.check_same_rows(&config)?;
        self.check_seating(&config)?;
        self.check_amendment(&config, turn)?;
        let players = genesis::deal_strategies(&config, &Dice::new(self.seed), &self.leaders);
        if players.iter().zip(&self.players).any(|(a, b)| a.start_specials != b.start_specials) {
            return Err(ScenarioError::too_late("handicap.start_specials"));
        }
        Ok(Self { config, players, ..self.clone() })
    }

    fn check_seating(&self, config: &Config) -> Result<(), ScenarioError> {
        let seated = config.start.seats.iter().zip(&self.leaders);
        let moved = seated.filter_map(|(seat, sitting)| seat.leader.filter(|it| it != sitting));
        let absent = config.start.named.iter().filter(|it| !self.leaders.contains(it));
        absent.chain(moved).next().map_or(Ok(()), |it| Err(self.not_seated(it)))
    }

    fn not_seated(&self, leader: LeaderId) -> ScenarioError {
        let seats = (1..).zip(&self.leaders).map(|(seat, &it)| format!("{seat} {}", self[it].name));
        let problem = "this leader does not play here, and the seats of a game cannot change";
        let help = format!("they are: {}", seats.collect::<Vec<_>>().join(", "));
        ScenarioError::new(&self[leader].name, problem, help)
    }
}

impl Realm<'_> {
    /// The rules for the next turn on, if `config` can take effect by then.
    pub(crate) fn next_rules(&self, config: Arc<Config>) -> Result<Rules, ScenarioError> {
        let rules = self.rules().amended(config, self.turn() + 1)?;
        rules.check_reach(self.rules(), &Vec::from_iter(self.in_turn(|_| true))).map(|()| rules)
    }

    /// Works out afresh all that followed from the rules `before`.
    pub(crate) fn adopt_rules(&mut self, before: &Rules) {
        let rules = self.rules();
        let is_pending = |place: &usize| {
            self.annals.pending_steps.contains(place) || !before.has_step(*place, rules)
        };
        self.annals.pending_steps = (0..rules.start.script.len()).filter(is_pending).collect();
        for (civ, weight) in rules.seats().zip(genesis::peace_weights(rules)) {
            self.civs[civ].peace_weight = weight;
            self.civs[civ].holdings.rough_land = 0;
        }
        for id in self.map.all() {
            self.map.lay(id, rules, |_| {});
            let tile = &self.map[id];
            let is_rough = tile.is_land() && rules[tile.ground.terrain].rough;
            if let Some(owner) = tile.owner.filter(|_| is_rough) {
                self.civs[owner].holdings.rough_land += 1;
            }
        }
        self.map.value_sites(rules);
        self.in_turn(|_| true).for_each(|civ| self.reckon_means(civ));
        for id in self.units.ids_where(|_| true) {
            let unit = &mut self.units[id];
            unit.hit_points = unit.hit_points.min(rules[unit.kind].hit_points);
        }
        self.cities.ids_where(|_| true).into_iter().for_each(|it| self.reckon_city(it));
    }

    fn reckon_city(&mut self, id: CityId) {
        let (rules, frontier) = (self.rules(), self.has_foreign_city_near(&self.cities[id]));
        let city = &mut self.cities[id];
        city.frontier = frontier;
        city.hit_points = city.hit_points.min(rules.scenario.might.city_hit_points);
        self.reckon_buildings(id);
    }
}
