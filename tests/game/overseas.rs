//! Maps of several landmasses, later starts, and what the scenarios on them promise.

use std::collections::BTreeMap;

use casus::lab::{GameRow, Rows};
use casus::world::map::Ring;
use casus::{Detail, Game};
use rayon::prelude::*;

use crate::position::{Position, shipped};

#[test]
fn continents_lie_a_strait_apart_and_give_every_civ_a_like_share() {
    for (name, continents) in [("continents", 3), ("archipelago", 6), ("modern", 2)] {
        let config = shipped(name, &[]);
        for seed in 1..=20 {
            let mut game = Game::new(config.clone(), seed, Detail::Silent);
            let realm = game.realm();
            let map = &realm.map;
            let land: Vec<_> = map.all().filter(|&it| map[it].is_land()).collect();
            assert_eq!(land.len(), config.scenario.map.land_tiles());
            let is_apart = |&tile: &_| {
                map.ring(tile, Ring::Workable)
                    .all(|it| !map[it].is_land() || map.are_joined(it, tile))
            };
            assert!(land.iter().all(is_apart), "{name}, seed {seed}");
            let masses: BTreeMap<_, _> =
                land.iter().map(|&it| (map.region(it), map.region_size(it))).collect();
            assert_eq!(
                masses.values().filter(|&&it| it > 80).count(),
                continents,
                "{name}, seed {seed}"
            );
            assert!(masses.len() > continents);
            let capitals: Vec<_> =
                realm.civs.unordered().map(|it| realm.cities[it.capital.unwrap()].tile).collect();
            let share = |&tile: &_| {
                map.region_size(tile)
                    / capitals.iter().filter(|&&it| map.are_joined(it, tile)).count() as i32
            };
            let shares = || capitals.iter().map(share);
            assert!(
                10 * shares().min().unwrap() > 8 * shares().max().unwrap(),
                "{name}, seed {seed}"
            );
            assert!(realm.cities.unordered().all(|it| map.region_size(it.tile) > 80));
        }
    }
}

#[test]
fn a_map_too_full_for_its_straits_still_has_its_land() {
    let config = shipped(
        "duel",
        &["map.land_percent=95", "map.continents=64", "map.islands=500", "map.strait=20"],
    );
    assert_eq!(Game::new(config, 1, Detail::Silent).realm().map.land_tiles, 950);
}

#[test]
fn a_later_era_starts_every_civ_with_its_techs_and_grown_cities() {
    let config = shipped("modern", &[]);
    let mut game = Game::new(config.clone(), 1, Detail::Silent);
    let realm = game.realm();
    let earlier = config.scenario.techs.values().filter(|it| it.era != "Modern").count();
    for civ in realm.civs.unordered() {
        assert_eq!((civ.techs.len(), civ.discoveries as usize), (earlier, earlier));
        assert!(
            realm.cities_of(civ.id).all(|it| it.size == 7
                && it.buildings.len() >= 6
                && realm.map.headcount(it.tile) > 0)
        );
    }
    assert!(realm.cities.count() == 48);
}

#[test]
fn a_port_with_no_room_builds_a_ferry_and_settles_the_shore_that_it_can_reach() {
    let colonies = |strait, techs: &str| {
        let position = Position::at_peace()
            .sea(strait)
            .set("start.cities.Agra.at=(27, 4)")
            .set("economy.settle_range=1")
            .set("economy.wonder_prob=0")
            .set(&format!("start.techs={techs}"))
            .set("cities.centre_shields=10")
            .set("seats.1.handicap.production_percent=300");
        position.events(1, "city_founded").iter().any(|it| it["overseas"] == true)
    };
    assert!(colonies(4..=5, "Map Making") && colonies(4..=9, "Navigation"));
    assert!(!colonies(4..=5, "Pottery") && !colonies(4..=9, "Map Making"));
}

fn hundred_games(name: &str) -> Vec<GameRow> {
    let config = shipped(name, &[]);
    (1..=100u64).into_par_iter().map(|seed| Rows::play(&config, seed).game).collect()
}

#[test]
fn on_continents_civs_settle_overseas_and_cities_fall_to_landings() {
    let games = hundred_games("continents");
    assert!(games.iter().filter(|it| it.cities_founded_overseas > 0).count() > 90);
    assert!(games.iter().filter(|it| it.cities_captured_from_sea > 0).count() > 50);
}

#[test]
fn in_modern_aircraft_ships_and_missiles_all_fight() {
    let games = hundred_games("modern");
    let uses = |it: &GameRow| {
        [it.air_battles, it.sea_battles, it.missile_battles, it.paradrops, it.nuclear_strikes]
    };
    for arm in 0..5 {
        assert!(games.iter().filter(|it| uses(it)[arm] > 0).count() > 50, "{arm}");
    }
}

/// Ulundi has a settler and a ferry, and the only site is one tile at (8, 4).
fn ferrying() -> Position {
    let land = [(3, 4), (8, 4), (20, 4), (27, 4)];
    let water: Vec<_> =
        (0..30).flat_map(|x| (0..9).map(move |y| (x, y))).filter(|it| !land.contains(it)).collect();
    Position::at_peace()
        .terrain('~', &water)
        .set("start.cities.Agra.at=(27, 4)")
        .set("start.cities.Ulundi.size=1")
        .units(&[
            ("Shaka", "Caravel", (3, 4), ""),
            ("Shaka", "Settlers", (3, 4), "permanent: false"),
        ])
}

#[test]
fn a_ferry_sails_for_the_only_site_there_is_and_comes_home() {
    assert_eq!(ferrying().events(1, "city_founded")[3]["at"], serde_json::json!([8, 4]));
    assert_eq!(ferrying().tiles_of("Caravel", 10), [(3, 4)]);
}

#[test]
fn famine_takes_a_settler_at_sea_and_its_ferry_turns_back() {
    let afloat =
        [("Shaka", "Caravel", (4, 4), ""), ("Shaka", "Settlers", (4, 4), "permanent: false")];
    let position =
        ferrying().units(&afloat).set("units.Caravel.moves=1").set("cities.food_per_citizen=4");
    assert_eq!(position.events(1, "unit_disbanded")[0]["want"], "food");
    assert_eq!(position.tiles_of("Caravel", 20), [(3, 4)]);
}
