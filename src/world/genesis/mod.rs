//! The world before the first turn.

mod bounty;
mod continent;
mod headstart;
mod landmasses;
mod noise;
mod placed;
mod seating;
mod starts;

use std::sync::Arc;

use bevy_ecs::prelude::*;
pub(super) use seating::deal_strategies;

use super::civ::Civ;
use super::dice::{Dice, Purpose};
use super::journal::Detail;
use super::map::{Ground, Improvements, Map};
use super::relation::Relation;
use super::storage::{self, Directories};
use super::{Annals, Realm, Rules};
use crate::ids::{CivId, Id, LeaderId, TileId};
use crate::scenario::start::DrawnMap;
use crate::scenario::{Config, Player};

/// A world with its rules and its map, and the site of each seat's capital.
pub fn world(config: Arc<Config>, seed: u64, detail: Detail) -> (World, Vec<TileId>) {
    let dice = Dice::new(seed);
    let leaders = seating::draw_leaders(&config, &dice);
    let map_seed = config.scenario.map.seed.map_or(seed, |it| it as u64);
    let mut rolls = Dice::new(map_seed).rolls(Purpose::Map, 0, 0);
    let mut map = match &config.start.map {
        Some(drawn) => draw(drawn, &config),
        None => continent::generate(&config, &mut rolls),
    };
    map.survey(&config);
    let placed_capital = |leader: &LeaderId| {
        let place = config.start.cities.iter().position(|(owner, _)| owner == leader)?;
        Some(config.scenario.start.cities[place].at)
    };
    let homeless = leaders.iter().filter(|it| placed_capital(it).is_none()).count();
    let starts = starts::choose(&mut map, &config, homeless, &mut rolls);
    if config.start.map.is_none() {
        continent::scatter_resources(&mut map, &config, &starts, &mut rolls);
    }
    let mut starts = starts.into_iter();
    let site = |leader| placed_capital(leader).map(|at| map.id(at)).or_else(|| starts.next());
    let capitals: Vec<TileId> = leaders.iter().filter_map(site).collect();
    let players = deal_strategies(&config, &dice, &leaders);
    endow_starts(&mut map, &config, &players, &capitals);

    let first_seat = dice.rolls(Purpose::TurnOrder, 0, 0).index(leaders.len());
    let annals = Annals {
        civs_alive: leaders.len() as i32,
        pending_steps: (0..config.start.script.len()).collect(),
        ..Annals::default()
    };
    let rules = Rules { config, seed, dice, leaders, players, first_seat };
    (storage::new_world(rules, annals, map, Directories::empty(), detail), capitals)
}

fn endow_starts(map: &mut Map, config: &Config, players: &[Arc<Player>], capitals: &[TileId]) {
    if players.iter().all(|it| it.start_specials.is_empty()) {
        return;
    }
    let start = &config.scenario.start;
    let placed = start.cities.values().map(|it| it.at).chain(start.units.iter().map(|it| it.at));
    let taken: Vec<TileId> = placed.map(|at| map.id(at)).chain(capitals.iter().copied()).collect();
    for (player, &capital) in players.iter().zip(capitals) {
        bounty::endow(map, config, capital, &player.start_specials, &taken);
    }
    map.survey(config);
}

fn draw(drawn: &DrawnMap, config: &Config) -> Map {
    let spec = &config.scenario.map;
    let mut map = Map::blank(config);
    for (tile, &terrain) in map.all().zip(&drawn.terrain) {
        map.lay(tile, config, |ground| *ground = Ground::bare(terrain));
    }
    for (tile, linked) in spec.tiles.iter().zip(&drawn.tiles) {
        map.lay(map.id(tile.at), config, |ground| {
            let before = ground.improvements;
            ground.special = linked.special.or(ground.special);
            ground.resource = linked.resource.or(ground.resource);
            ground.river |= tile.river;
            ground.improvements = Improvements {
                road: before.road || tile.road,
                irrigation: tile.irrigation || (before.irrigation && !tile.mine),
                mine: tile.mine || (before.mine && !tile.irrigation),
                fortress: before.fortress || tile.fortress,
            };
        });
    }
    map
}

impl Rules {
    /// The seat of a leader that the scenario names, and that therefore plays.
    pub fn seat_of(&self, leader: LeaderId) -> CivId {
        CivId::new(self.leaders.iter().position(|&it| it == leader).expect("a seated leader"))
    }
}

/// Adds the civs with their cities, units and relations.
pub fn populate(realm: &mut Realm, capitals: &[TileId]) {
    let rules = realm.rules();
    add_civs(realm);
    placed::cities(realm);
    placed::units(realm);
    headstart::give(realm, capitals);
    for civ in rules.seats() {
        let capital = realm.civs[civ].capital.expect("every civ starts with a city");
        if let Some(palace) = rules.palaces.iter().next() {
            realm.add_building(capital, palace);
        }
        bounty::announce(realm, civ);
        let settler = realm.civs[civ].means.settler;
        for kind in (0..rules.scenario.start.settlers).filter_map(|_| settler) {
            let party = realm.quarters(&rules[kind], capital);
            realm.raise(kind, capital, party);
        }
    }
    for (spec, pair) in rules.scenario.start.relations.iter().zip(&rules.start.relations) {
        let [civ, toward] = pair.map(|leader| rules.seat_of(leader));
        realm.relation_mut(civ, toward).history = spec.attitude;
        for (a, b) in [(civ, toward), (toward, civ)] {
            let until = &mut realm.relation_mut(a, b).treaty_until;
            *until = spec.treaty_turns.max(*until);
        }
    }
}

/// By seat.
pub(super) fn peace_weights(rules: &Rules) -> impl Iterator<Item = i32> {
    let mut rolls = Dice::new(rules.seed).rolls(Purpose::Temperament, 0, 0);
    let leaders = rules.players.iter().map(|it| &it.personality);
    leaders.map(move |it| it.base_peace_weight + rolls.below(it.peace_weight_rand as u32) as i32)
}

fn add_civs(realm: &mut Realm) {
    let rules = realm.rules();
    for weight in peace_weights(rules) {
        realm.civs.add(|id| Civ::new(id, weight, rules));
        for _ in rules.seats() {
            realm.relations.add(Relation::strangers);
        }
    }
    realm.annals.techs = rules.start.techs;
    for (spec, &(leader, techs, government)) in
        rules.scenario.start.civs.values().zip(&rules.start.civs)
    {
        let civ = &mut realm.civs[rules.seat_of(leader)];
        civ.gold = spec.gold.map_or(civ.gold, i64::from);
        (civ.techs, civ.state.government) = (civ.techs.union(techs), government);
        realm.annals.techs = realm.annals.techs.union(techs);
    }
    rules.seats().for_each(|civ| realm.reckon_means(civ));
}
