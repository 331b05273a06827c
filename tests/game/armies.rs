//! The AI can take cities, and hold them.

use std::collections::BTreeMap;

use casus::lab::Rows;
use casus::{Config, Detail, Game};

use crate::position::{AGRA, GANDHI, Position, SHAKA, ULUNDI, battles, for_seeds, shipped};

#[test]
fn five_to_one_next_door_takes_a_walled_city_within_twelve_turns() {
    let position =
        Position::at_war().set("turns=12").set("start.cities.Agra.buildings=City Walls").units(&[
            ("Shaka", "Catapult", (3, 4), "count: 11"),
            ("Gandhi", "Phalanx", (10, 4), "count: 2"),
        ]);
    let config = position.config();
    let games: Vec<Rows> = (1..=50).map(|seed| Rows::play(&config, seed)).collect();
    let held: Vec<&Rows> = games.iter().filter(|it| it.game.cities_captured == 0).collect();
    // A lucky sortie can kill a stack whole, but an army that lives must not stall.
    assert!(held.len() <= 3, "it held in {} games", held.len());
    assert!(held.iter().all(|it| it.wars[0].attacker_losses >= 8 * 40));
}

#[test]
fn the_same_army_sets_out_against_a_weak_garrison_and_waits_against_a_strong_one() {
    let marches = |defender: &str| {
        let position = Position::at_war()
            .set("start.cities.Agra.buildings=City Walls")
            .set("start.cities.Delhi.buildings=City Walls")
            .units(&[
                ("Shaka", "Legion", (3, 4), "count: 7"),
                ("Gandhi", defender, (10, 4), "count: 2"),
                ("Gandhi", defender, (20, 4), "count: 2"),
            ]);
        let mut game = position.after(2);
        let realm = game.realm();
        7 - realm.stacks[realm.cities[ULUNDI].garrison].units.len()
    };
    assert_eq!(marches("Warriors"), 6);
    assert_eq!(marches("Musketeers"), 0);
}

#[test]
fn surplus_defenders_that_hit_hard_enough_go_to_war() {
    let position = Position::at_war().units(&[("Shaka", "Riflemen", (3, 4), "count: 8")]);
    assert_eq!(position.after(7).realm().cities[AGRA].owner, SHAKA);
}

#[test]
fn a_great_army_marches_spread_out() {
    let position = Position::at_war()
        .set("army.storm_cover_percent=10000")
        .set("base_attack_odds_change=-100")
        .units(&[("Shaka", "Legion", (3, 4), "count: 40"), ("Gandhi", "Phalanx", (10, 4), "")]);
    let mut game = position.game(1);
    let mut most_abroad = 0;
    for _ in 0..20 {
        game.step();
        let realm = game.realm();
        let in_the_open = realm.map.all().filter(|&it| !realm.map[it].centre);
        let counts: Vec<usize> = in_the_open.map(|it| realm.units_at(it).len()).collect();
        assert!(counts.iter().all(|&it| it <= 4));
        most_abroad = most_abroad.max(counts.iter().sum());
    }
    assert!(most_abroad >= 30);
}

#[test]
fn a_threatened_city_that_cannot_be_reached_holds_up_no_muster() {
    let strait: Vec<_> = (0..9).map(|x| (x, 2)).chain([(8, 0), (8, 1)]).collect();
    let position = Position::at_war()
        .terrain('~', &strait)
        .set("start.cities.Isle=(owner: Shaka, at: (1, 0))")
        .set("start.cities.Rear=(owner: Shaka, at: (0, 8))")
        .set("army=(patience_turns: 100, threat_range: 0)")
        .set("seats.2.base_attack_odds_change=-100")
        .units(&[
            ("Shaka", "Musketeers", (1, 0), ""),
            ("Gandhi", "Warriors", (3, 0), ""),
            ("Shaka", "Catapult", (0, 8), "count: 8"),
        ]);
    assert_eq!(position.after(14).realm().cities[AGRA].owner, SHAKA);
}

#[test]
fn only_the_owner_rides_its_roads_unless_the_rules_say_otherwise() {
    let road: Vec<String> = (4..10).map(|x| format!("(at: ({x}, 4), road: true)")).collect();
    let position = || {
        Position::at_war()
            .set(&format!("map.tiles=[{}]", road.join(",")))
            .set("army.min_stack=1")
            .units(&[("Shaka", "Legion", (3, 4), "count: 2")])
    };
    let turn_taken =
        |it: Position| (1..10).find(|&turn| it.after(turn).realm().cities[AGRA].owner == SHAKA);
    assert_eq!(turn_taken(position()), Some(4));
    assert_eq!(turn_taken(position().set("foreign_roads=true")), Some(3));
}

#[test]
fn a_defender_rides_out_against_an_invader() {
    let position = Position::at_war().units(&[
        ("Shaka", "Catapult", (8, 4), "count: 4"),
        ("Gandhi", "Phalanx", (10, 4), "count: 3"),
        ("Gandhi", "Knights", (10, 4), ""),
    ]);
    let first = battles(position.game(1).step())[0];
    assert_eq!((first.civ, first.target), (GANDHI, SHAKA));
}

#[test]
fn a_threatened_city_buys_a_defender() {
    let position = Position::at_war()
        .set("cities.buy_gold_per_shield=2")
        .set("start.civs.Gandhi.gold=60")
        .set("terrain.Grassland.road_trade=0")
        .units(&[("Shaka", "Legion", (6, 4), "count: 4"), ("Gandhi", "Warriors", (10, 4), "")]);
    let mut game = position.after(3);
    let realm = game.realm();
    // Warriors from an empty box: twice (2 x 10 + 10 x 10 / 20).
    assert_eq!(realm.civs[GANDHI].gold, 10);
    assert_eq!(realm.stacks[realm.cities[AGRA].garrison].units.len(), 2);
}

#[test]
fn a_ruleset_that_shares_no_name_with_ours_plays_and_cities_fall() {
    let load = |text| Config::from_text("ruleset", text, &[]).unwrap();
    let (theirs, ours) =
        (load(include_str!("../../replays/formats/scenario/1/hive.ron")), load("()"));
    assert_eq!(theirs.units.len(), 6);
    let (their_rules, our_rules) = (theirs.resolved(), ours.resolved());
    for table in
        ["terrain", "resources", "eras", "techs", "units", "buildings", "civilizations", "leaders"]
    {
        let names = their_rules[table].as_object().unwrap();
        assert!(
            !names.is_empty() && names.keys().all(|it| our_rules[table].get(it).is_none()),
            "{table}"
        );
    }
    let theirs = theirs.into();
    let captures: Vec<u32> =
        (1..=10).map(|seed| Rows::play(&theirs, seed).game.cities_captured).collect();
    assert!(captures.iter().all(|&it| it > 0), "{captures:?}");
}

#[test]
fn no_city_stays_besieged_and_defenceless_for_ten_turns() {
    let config = shipped("standard", &[]);
    let longest = for_seeds(1..=12, |seed| {
        let (mut game, mut spells, mut longest) =
            (Game::new(config.clone(), seed, Detail::Silent), BTreeMap::new(), 0);
        while game.outcome().is_none() {
            game.step();
            let realm = game.realm();
            for city in realm.cities.unordered() {
                let is_besieged = || {
                    realm
                        .enemy_armies(city.owner)
                        .iter()
                        .any(|&it| realm.map.distance(realm.stacks[it].tile, city.tile) == 1)
                };
                let spell = spells.entry(city.id).or_insert(0);
                *spell = if realm.map.headcount(city.tile) == 0 && is_besieged() {
                    *spell + 1
                } else {
                    0
                };
                longest = longest.max(*spell);
            }
        }
        longest
    });
    assert!((1..10).contains(&longest.into_iter().max().unwrap()));
}
