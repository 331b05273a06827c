//! A small drawn world for a test to put its own pieces on.

use std::ops::RangeInclusive;
use std::sync::Arc;

use casus::event::{Battle, Event, WarEnd};
use casus::finding::Design;
use casus::ids::{CityId, CivId, Id};
use casus::lab::{Report, Rows, Summary};
use casus::replay::Log;
use casus::world::city::City;
use casus::world::civ::Civ;
use casus::world::unit::Unit;
use casus::{Config, Detail, Game};
use rayon::prelude::*;

pub const SHAKA: CivId = CivId(0);
pub const GANDHI: CivId = CivId(1);
pub const THIRD: CivId = CivId(2);
pub const ULUNDI: CityId = CityId(0);
pub const DELHI: CityId = CityId(1);
pub const AGRA: CityId = CityId(2);

/// Grassland, 30 by 9. Shaka holds Ulundi at (3, 4); Gandhi holds Delhi at (20, 4) and Agra at
/// (10, 4). Both are Monarchies. Nobody builds, grows, researches, revolts, plots, deals or is unhappy
/// unless a test switches that on.
#[derive(Clone)]
pub struct Position(Vec<String>);

impl Position {
    pub fn at_peace() -> Self {
        Self(Vec::new())
    }

    pub fn at_war() -> Self {
        Self::at_peace().set(r#"start.wars=[(attacker: "Shaka", defender: "Gandhi")]"#)
    }

    pub fn set(mut self, option: &str) -> Self {
        self.0.push(option.to_owned());
        self
    }

    /// A third civ holds Moscow at (27, 4). All are neighbours, and have the means for war.
    pub fn with_third(self, leader: &str) -> Self {
        self.set(&format!("start.cities.Moscow=(owner: {leader:?}, at: (27, 4), size: 3)"))
            .set("plotting.neighbour_tiles=0")
            .set("plotting.offensive_types=0")
    }

    /// Each is a leader, another, and what is added to the first one's attitude toward the second.
    pub fn feeling(self, attitudes: &[(&str, &str, i32)]) -> Self {
        let row = |(civ, toward, it): &(&str, &str, i32)| {
            format!("(civ: {civ:?}, toward: {toward:?}, attitude: {it})")
        };
        self.set(&format!(
            "start.relations=[{}]",
            attitudes.iter().map(row).collect::<Vec<_>>().join(",")
        ))
    }

    /// Each is the fields of one step.
    pub fn script(self, steps: &[&str]) -> Self {
        self.set(&format!("script=[({})]", steps.join("), (")))
    }

    /// Each is a resource and its tile.
    pub fn resources(self, tiles: &[(&str, (i32, i32))]) -> Self {
        let row = |(name, at): &(&str, (i32, i32))| format!("(at: {at:?}, resource: {name:?})");
        self.set(&format!("map.tiles=[{}]", tiles.iter().map(row).collect::<Vec<_>>().join(",")))
    }

    /// What `civ` makes of `about` on a turn.
    pub fn design(&self, civ: CivId, about: CivId, turn: i32) -> Design {
        let designs = self.after(turn - 1).step_asking_about(about).designs;
        designs.into_iter().find(|it| it.civ == civ).unwrap()
    }

    /// The events of one kind with seed 1, each as the values of `fields` with spaces between.
    pub fn told(&self, kind: &str, fields: &str) -> Vec<String> {
        let value = |event: &serde_json::Value, path: &str| {
            let value = path.split('.').fold(event, |it, key| &it[key]);
            value.to_string().replace('"', "")
        };
        let line =
            |event| fields.split(' ').map(|it| value(&event, it)).collect::<Vec<_>>().join(" ");
        self.events(1, kind).into_iter().map(line).collect()
    }

    pub fn under(self, government: &str) -> Self {
        self.set(&format!("start.government={government}"))
    }

    pub fn with_buildings(self, city: &str, buildings: &str) -> Self {
        self.set(&format!("start.cities.{city}.buildings={buildings}"))
    }

    /// The same, with the gold to keep them.
    pub fn with_upkept(self, city: &str, buildings: &str) -> Self {
        self.with_buildings(city, buildings).set("start.gold=1000")
    }

    /// Cities build and civs research.
    pub fn working(self) -> Self {
        self.set("handicap.production_percent=100").set("handicap.science_percent=100")
    }

    /// Ulundi has `size` citizens, as many of them unhappy as the rules make, and nothing is done
    /// about it.
    pub fn restless(self, size: i32) -> Self {
        self.set(&format!("start.cities.Ulundi.size={size}"))
            .set("seats.1.handicap.content_citizens=0")
            .set("budget.max_entertainers_percent=0")
            .set("budget.max_luxury_rate=0")
    }

    /// Each is an owner, a kind, a tile, and any further fields.
    pub fn units(self, units: &[(&str, &str, (i32, i32), &str)]) -> Self {
        let row = |(owner, unit, at, rest): &(&str, &str, (i32, i32), &str)| {
            format!("(owner: {owner:?}, unit: {unit:?}, at: {at:?}, {rest})")
        };
        self.set(&format!("start.units=[{}]", units.iter().map(row).collect::<Vec<_>>().join(",")))
    }

    /// Redraws the map with `symbol` on `tiles`.
    pub fn terrain(self, symbol: char, tiles: &[(usize, usize)]) -> Self {
        let row = |y| (0..30).map(|x| if tiles.contains(&(x, y)) { symbol } else { 'g' }).collect();
        self.set(&format!("map.rows={:?}", (0..9).map(row).collect::<Vec<String>>()))
    }

    /// Floods whole columns. From 4 to 9, Ulundi and Agra are ports with open sea between them.
    pub fn sea(self, columns: RangeInclusive<usize>) -> Self {
        self.terrain('~', &columns.flat_map(|x| (0..9).map(move |y| (x, y))).collect::<Vec<_>>())
    }

    pub fn config(&self) -> Arc<Config> {
        let text = format!(
            r#"(
                turns: 60,
                map: (rows: {:?}),
                seats: {{1: (leader: "Shaka"), 2: (leader: "Gandhi")}},
                max_war_rand: 0, limited_war_rand: 0, dogpile_war_rand: 0,
                contact_rand_demand_tribute: 0, contact_rand_ask_for_help: 0,
                contact_rand_open_borders: 0, contact_rand_defensive_pact: 0,
                contact_rand_join_war: 0, declare_war_trade_rand: 0,
                dealings: (resource_rand: 0, tech_rand: 0, ally_tech_rand: 0, unit_gift_rand: 0),
                base_attack_odds_change: 0,
                handicap: (production_percent: 0, science_percent: 0, content_citizens: 200),
                plan: (techs: [], governments: [], war_governments: []),
                cities: (food_to_grow: 1000, buy_gold_per_shield: 1000),
                works: (time_percent: 10000),
                budget: (savings_percent: 0),
                start: (settlers: 0, gold: 0, government: "Monarchy", cities: {{
                    "Ulundi": (owner: "Shaka", at: (3, 4), size: 3),
                    "Delhi": (owner: "Gandhi", at: (20, 4), size: 3),
                    "Agra": (owner: "Gandhi", at: (10, 4), size: 3),
                }}),
            )"#,
            vec!["g".repeat(30); 9]
        );
        Config::from_text("position", &text, &self.0).unwrap().into()
    }

    pub fn game(&self, seed: u64) -> Game {
        Game::new(self.config(), seed, Detail::Story)
    }

    /// A game in which Shaka is the first to act on turn 1.
    pub fn with_shaka_first(&self) -> Game {
        let mut games = (1..).map(|seed| self.game(seed));
        games.find_map(|mut it| (it.realm().rules().first_seat == 1).then_some(it)).unwrap()
    }

    pub fn after(&self, turns: i32) -> Game {
        let mut game = self.game(1);
        for _ in 0..turns {
            game.step();
        }
        game
    }

    pub fn city(&self, id: CityId, turns: i32) -> City {
        self.after(turns).realm().cities[id].clone()
    }

    pub fn civ(&self, id: CivId, turns: i32) -> Civ {
        self.after(turns).realm().civs[id].clone()
    }

    /// Every unit of a kind with its tile, oldest first.
    pub fn all(&self, kind: &str, turns: i32) -> Vec<(Unit, (i16, i16))> {
        let mut game = self.after(turns);
        let realm = game.realm();
        let kind = realm.rules().scenario.units.get_index_of(kind).unwrap();
        let units = realm.units.in_order().into_iter().filter(|it| it.kind.index() == kind);
        units
            .map(|it| (*it, realm.map[realm.tile_of(it.id)].at))
            .map(|(it, at)| (it, (at.0, at.1)))
            .collect()
    }

    pub fn tiles_of(&self, kind: &str, turns: i32) -> Vec<(i16, i16)> {
        self.all(kind, turns).into_iter().map(|(_, at)| at).collect()
    }

    /// The events of one kind in a game, as users see them.
    pub fn events(&self, seed: u64, kind: &str) -> Vec<serde_json::Value> {
        let log = self.log(seed);
        let events = log.events().map(|(turn, event)| log.names.describe(turn, event));
        events.filter(|it| it["event"] == kind).collect()
    }

    pub fn log(&self, seed: u64) -> Log {
        Log::play(&self.config(), seed)
    }
}

/// Shaka attacks at any odds, and Gandhi never does.
pub fn reckless() -> Position {
    Position::at_war()
        .set("seats.1.base_attack_odds_change=100")
        .set("seats.2.base_attack_odds_change=-100")
        .set("army.storm_cover_percent=0")
        .set("army.tiles_per_attacker=0")
}

pub fn first_battle(position: &Position) -> Battle {
    battles(position.game(1).step())[0]
}

pub fn battles(events: &[Event]) -> Vec<Battle> {
    let battles = events.iter().filter_map(|event| match event {
        Event::Battle(battle) => Some(*battle),
        _ => None,
    });
    battles.collect()
}

/// The end of a game's first war to end, with its turn.
pub fn war_end(log: &Log) -> (i32, &WarEnd) {
    let end = log.events().find_map(|(turn, event)| match event {
        Event::Peace(end) | Event::WarEnded(end) => Some((turn, &**end)),
        _ => None,
    });
    end.expect("a war ends")
}

pub fn shipped(name: &str, options: &[&str]) -> Arc<Config> {
    let options: Vec<String> = options.iter().map(|it| (*it).to_owned()).collect();
    Config::load(name, &options).unwrap().into()
}

/// What `play` gives for each seed, on all cores.
pub fn for_seeds<T: Send>(
    seeds: RangeInclusive<u64>,
    play: impl Fn(u64) -> T + Sync + Send,
) -> Vec<T> {
    seeds.into_par_iter().map(play).collect()
}

pub fn report(games: &[Rows]) -> Report {
    let mut summary = Summary::default();
    games.iter().for_each(|it| summary.add(it));
    summary.report()
}
