//! The map and the units reach the dice as the rules say.

use casus::event::{Battle, Event};
use casus::ids::UnitId;
use casus::replay::Log;

use crate::position::{AGRA, GANDHI, Position, SHAKA, battles, first_battle, reckless, shipped};

fn storming(attacker: &str, defender: &str, promotions: &str) -> Position {
    reckless().units(&[
        ("Shaka", attacker, (9, 4), promotions),
        ("Gandhi", defender, (10, 4), promotions),
    ])
}

#[test]
fn veteran_cavalry_meet_veteran_musketeers_behind_walls_on_a_river_at_12_to_20_25() {
    let position = storming("Cavalry", "Musketeers", "promotions: 1")
        .set("start.cities.Agra.buildings=City Walls")
        .set("map.tiles=[(at: (10, 4), river: true)]");
    let battle = first_battle(&position);
    assert_eq!((battle.attack, battle.defense), (12.0, 20.25));
    assert_eq!((battle.attacker_hp, battle.defender_hp), (20, 20));
}

#[test]
fn each_site_and_special_gives_its_multiplier() {
    let walled = |it: Position| it.set("start.cities.Agra.buildings=City Walls");
    let cases = [
        ("fortified", storming("Legion", "Phalanx", ""), 3.0),
        ("hills", storming("Legion", "Phalanx", "").terrain('h', &[(10, 4)]), 6.0),
        ("walls", walled(storming("Legion", "Phalanx", "")), 6.0),
        ("a howitzer", walled(storming("Howitzer", "Phalanx", "")), 3.0),
        ("pikes against horse", storming("Knights", "Pikemen", ""), 4.5),
        ("pikes against dragoons", storming("Dragoons", "Pikemen", ""), 3.0),
        ("just arrived", storming("Legion", "Phalanx", "fortified: false"), 2.0),
        (
            "the Great Wall elsewhere",
            storming("Legion", "Phalanx", "").set("start.cities.Delhi.buildings=Great Wall"),
            6.0,
        ),
    ];
    for (name, position, defense) in cases {
        assert_eq!(first_battle(&position).defense, defense, "{name}");
    }
}

#[test]
fn the_best_defender_steps_up_and_a_wounded_one_stands_back() {
    let defender_with = |health: &str| {
        let position = reckless().units(&[
            ("Shaka", "Legion", (9, 4), ""),
            ("Gandhi", "Musketeers", (10, 4), health),
            ("Gandhi", "Phalanx", (10, 4), ""),
        ]);
        first_battle(&position).defense
    };
    assert_eq!(defender_with(""), 4.5);
    assert_eq!(defender_with("hit_points: 10"), 3.0);
}

/// Gandhi's three Warriors are hemmed in beside Ulundi, whose Armor strikes out at them.
fn cornered() -> Position {
    let moat = [(5, 3), (5, 4), (5, 5), (4, 3), (4, 5), (3, 3), (3, 5)];
    reckless()
        .terrain('~', &moat)
        .set("seats.2.army.storm_cover_percent=10000")
        .units(&[("Shaka", "Armor", (3, 4), ""), ("Gandhi", "Warriors", (4, 4), "count: 3")])
}

#[test]
fn a_stack_in_the_open_dies_with_its_defender() {
    let mut game = cornered().game(1);
    let fought = battles(game.step());
    assert_eq!((fought.len(), fought[0].units_killed), (1, 3));
    assert_eq!(game.realm().war_between(SHAKA, GANDHI).losses[1].unit_cost, 30);
}

#[test]
fn a_fortress_doubles_defense_and_loses_one_unit_at_a_time() {
    let battle = first_battle(&cornered().set("map.tiles=[(at: (4, 4), fortress: true)]"));
    assert_eq!((battle.defense, battle.units_killed), (2.0, 1));
}

#[test]
fn a_city_loses_a_citizen_with_each_defender_unless_it_has_walls() {
    let size_after_one_attack = |buildings: &str| {
        let position = reckless()
            .units(&[
                ("Shaka", "Artillery", (9, 4), ""),
                ("Gandhi", "Warriors", (10, 4), "count: 2"),
            ])
            .set(&format!("start.cities.Agra.buildings={buildings}"));
        let mut game = position.after(1);
        assert_eq!(game.realm().cities[AGRA].hit_points, 180);
        game.realm().cities[AGRA].size
    };
    assert_eq!(size_after_one_attack("[]"), 2);
    assert_eq!(size_after_one_attack("City Walls"), 3);
}

#[test]
fn sun_tzu_promotes_every_winner() {
    let promotions = |buildings: &str| {
        let position = storming("Artillery", "Warriors", "")
            .set(&format!("start.cities.Ulundi.buildings={buildings}"));
        let config = position.set("turns=1").config();
        (1..=30).filter(|&seed| battles(&Log::play(&config, seed).turns[1])[0].promoted).count()
    };
    assert_eq!(promotions("Sun Tzu's War Academy"), 30);
    assert!(promotions("[]") < 12, "13 chances in 92 should promote about 4 of 30");
}

#[test]
fn a_resting_unit_heals_by_where_it_stands() {
    let island = [(6, 0), (5, 0), (5, 1), (5, 2), (6, 2), (7, 2), (7, 1), (7, 0)];
    let far_island = [(14, 0), (14, 1), (15, 1), (16, 1), (16, 0)];
    let health = |at: (i32, i32), option: &str| {
        let position = Position::at_peace()
            .terrain('~', &[&island[..], &far_island].concat())
            .units(&[("Shaka", "Musketeers", at, "hit_points: 2")]);
        position.set("start.gold=10").set(option).after(1).realm().units[UnitId(0)].hit_points
    };
    let (nothing, barracks) = ("turns=60", "start.cities.Ulundi.buildings=Barracks");
    assert_eq!(health((15, 0), nothing), 4);
    assert_eq!(health((15, 0), "map.tiles=[(at: (15, 0), fortress: true)]"), 6);
    assert_eq!(health((6, 1), nothing), 6);
    assert_eq!(health((6, 1), barracks), 8);
    assert_eq!(health((3, 4), nothing), 10);
    assert_eq!(health((3, 4), barracks), 20);
}

#[test]
fn a_unit_that_moves_does_not_heal_and_wounds_slow_it() {
    let position = Position::at_peace().units(&[("Shaka", "Armor", (3, 8), "hit_points: 10")]);
    let mut game = position.after(1);
    let realm = game.realm();
    let unit = &realm.units[UnitId(0)];
    assert_eq!(unit.hit_points, 10);
    assert_eq!(realm.map[realm.stacks[unit.stack].tile].at.1, 7);
}

#[test]
fn battles_in_real_games_go_as_their_odds_say() {
    use casus::model::combat::{Duel, Strength};
    let config = shipped("standard", &[]);
    let (mut won, mut expected, mut variance, mut count) = (0.0, 0.0, 0.0, 0);
    for seed in 1..=6 {
        for (_, event) in Log::play(&config, seed).events() {
            let Event::Battle(it) = event else { continue };
            let [attack, defense] =
                [it.attack, it.defense].map(|it| Strength::from_eighths((8.0 * it) as u64));
            let Battle { attacker_hp, defender_hp, attacker_firepower, defender_firepower, .. } =
                *it;
            let chance = Duel {
                attack,
                defense,
                attacker_hp,
                defender_hp,
                attacker_firepower,
                defender_firepower,
            }
            .win();
            won += f64::from(u8::from(it.attacker_won));
            expected += chance;
            variance += chance * (1.0 - chance);
            count += 1;
        }
    }
    assert!(count > 1000);
    assert!((won - expected).abs() < 4.0 * f64::sqrt(variance), "{won} won, {expected} expected");
}
