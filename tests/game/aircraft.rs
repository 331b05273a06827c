//! Fighters, bombers, helicopters and the carriers that take them to sea.

use std::collections::BTreeSet;

use casus::event::{Arm, Event};
use casus::model::combat::Domain;

use crate::position::{AGRA, Position, SHAKA, battles, first_battle, reckless};

fn raid(aircraft: &str, defender: &str) -> Position {
    reckless().units(&[("Shaka", aircraft, (3, 4), ""), ("Gandhi", defender, (10, 4), "")])
}

#[test]
fn a_bomber_strikes_stays_in_the_air_and_flies_home_the_next_turn() {
    let position = raid("Bomber", "Warriors").with_buildings("Agra", "City Walls");
    let battle = first_battle(&position);
    assert_eq!((battle.arm, battle.defense), (Arm::Air, 1.5));
    assert_eq!(position.tiles_of("Bomber", 1), [(9, 4)]);
    assert_eq!(position.tiles_of("Bomber", 2), [(3, 4)]);
}

#[test]
fn a_bomber_that_is_blocked_from_home_crashes() {
    let fate = |wall: std::ops::Range<i32>| {
        let mut units: Vec<_> = wall.map(|y| ("Gandhi", "Galleon", (6, y), "")).collect();
        units.push(("Shaka", "Bomber", (8, 4), ""));
        let position = Position::at_peace().sea(6..=6).units(&units);
        let lost = position.events(1, "unit_lost");
        (
            position.tiles_of("Bomber", 2),
            lost.first().map(|it| (it["turn"].clone(), it["cause"].clone())),
        )
    };
    assert_eq!(fate(0..8), (vec![(3, 4)], None));
    assert_eq!(fate(0..9), (vec![], Some((2.into(), "fuel".into()))));
}

#[test]
fn a_fighter_attacks_again_and_lands_the_same_turn_but_goes_no_further_than_it_can_return() {
    let strikes = |x| {
        let position = reckless()
            .set(&format!("map.tiles=[(at: ({x}, 4), fortress: true)]"))
            .units(&[("Shaka", "Fighter", (3, 4), ""), ("Gandhi", "Warriors", (x, 4), "count: 9")]);
        assert_eq!(position.tiles_of("Fighter", 1), [(3, 4)]);
        let battles = battles(position.game(1).step());
        assert!(battles.iter().all(|it| it.defense == 1.5), "a fortress is no help");
        battles.len()
    };
    assert_eq!([8, 9].map(strikes), [2, 0]);
}

#[test]
fn air_defences_and_fighters_guard_a_city() {
    let defense = |aircraft, defender| {
        first_battle(&raid(aircraft, defender).with_upkept("Agra", "SAM Missile Battery")).defense
    };
    assert_eq!(defense("Bomber", "Riflemen"), 12.0);
    assert_eq!(defense("Bomber", "Fighter"), 12.0);
    assert_eq!(defense("Stealth Fighter", "Fighter"), 6.0);
}

#[test]
fn only_a_fighter_can_attack_a_bomber_in_the_air_or_the_units_under_it() {
    let attacks = |kind| {
        let position = reckless().set("map.tiles=[(at: (2, 4), fortress: true)]").units(&[
            ("Shaka", kind, (3, 4), "count: 2"),
            ("Gandhi", "Bomber", (2, 4), ""),
            ("Gandhi", "Warriors", (2, 4), ""),
        ]);
        battles(position.with_shaka_first().step()).iter().any(|it| it.civ == SHAKA)
    };
    assert_eq!(["Armor", "Stealth Bomber", "Fighter"].map(attacks), [false, false, true]);
}

#[test]
fn a_fighter_catches_a_bomber_before_it_can_fly_home() {
    let position = Position::at_war()
        .units(&[
            ("Shaka", "Bomber", (3, 4), ""),
            ("Gandhi", "Warriors", (9, 3), ""),
            ("Gandhi", "Stealth Fighter", (11, 4), ""),
        ])
        .set("map.tiles=[(at: (9, 3), fortress: true)]")
        .set("start.cities.Agra.at=(11, 4)");
    let caught_on = (1..=8).map(|seed| {
        let battle = &position.events(seed, "battle")[1];
        assert_eq!(
            (&battle["attacker"], &battle["defender"]),
            (&"Stealth Fighter".into(), &"Bomber".into())
        );
        battle["turn"].as_i64().unwrap()
    });
    assert_eq!(caught_on.collect::<BTreeSet<_>>(), [1, 2].into(), "whichever civ acts first");
}

#[test]
fn a_helicopter_is_half_as_strong_against_a_fighter_and_ground_units_can_attack_it() {
    let against = |kind| {
        let position = reckless()
            .units(&[("Shaka", kind, (3, 4), "count: 3"), ("Gandhi", "Helicopter", (2, 4), "")]);
        let battle = battles(position.with_shaka_first().step())[0];
        (battle.defense, battle.defender_firepower)
    };
    assert_eq!(["Fighter", "Armor"].map(against), [(1.5, 1), (3.0, 2)]);
}

#[test]
fn a_helicopter_wears_out_in_the_air_but_never_crashes() {
    let flown = |turns| {
        let position = Position::at_peace().set("units.Helicopter.moves=1").units(&[(
            "Shaka",
            "Helicopter",
            (29, 0),
            "",
        )]);
        position.all("Helicopter", turns)[0].0.hit_points
    };
    assert_eq!([1, 2, 20].map(flown), [18, 16, 1]);
}

#[test]
fn a_helicopter_takes_an_empty_city_and_a_bomber_does_not() {
    let takes = |kind| {
        let mut game = reckless()
            .set("start.cities.Agra.at=(9, 4)")
            .units(&[("Shaka", kind, (3, 4), "")])
            .game(1);
        let by_air = game
            .step()
            .iter()
            .any(|it| matches!(it, Event::CityCaptured(it) if it.by == Domain::Air));
        (by_air, game.realm().cities[AGRA].owner == SHAKA)
    };
    assert_eq!(["Helicopter", "Bomber"].map(takes), [(true, true), (false, false)]);
}

#[test]
fn a_carrier_takes_bombers_within_reach_and_they_land_on_it() {
    let position = reckless()
        .sea(4..=19)
        .set("start.cities.Agra.at=(27, 4)")
        .units(&[
            ("Shaka", "Carrier", (3, 4), ""),
            ("Shaka", "Bomber", (3, 4), "count: 2"),
            ("Gandhi", "Warriors", (20, 4), "count: 9"),
        ])
        .with_buildings("Delhi", "City Walls");
    let first = position.events(1, "battle")[0]["turn"].as_i64().unwrap() as i32;
    let carrier = position.tiles_of("Carrier", first + 1)[0];
    assert!(carrier.0 > 10);
    assert_eq!(position.tiles_of("Bomber", first + 1), [carrier; 2]);
    assert!(position.events(1, "unit_lost").is_empty());
}

#[test]
fn aircraft_move_up_to_a_city_from_which_they_can_strike() {
    let position = reckless()
        .set("start.cities.Agra.owner=Shaka")
        .units(&[("Shaka", "Stealth Bomber", (3, 4), ""), ("Gandhi", "Warriors", (20, 4), "")]);
    assert_eq!(position.tiles_of("Stealth Bomber", 1), [(10, 4)]);
    assert_eq!(position.events(1, "battle")[0]["turn"], 2);
}

#[test]
fn an_airport_heals_aircraft_in_full() {
    let healed = |building| {
        let position = Position::at_peace().with_upkept("Ulundi", building);
        position.units(&[("Shaka", "Bomber", (3, 4), "hit_points: 1")]).all("Bomber", 1)[0]
            .0
            .hit_points
    };
    assert_eq!(["Barracks", "Airport"].map(healed), [5, 20]);
}

#[test]
fn aircraft_do_not_board_a_carrier_that_has_no_way_to_the_war() {
    let position =
        reckless().terrain('~', &[(2, 4)]).set("start.cities.Agra.owner=Shaka").units(&[
            ("Shaka", "Carrier", (3, 4), ""),
            ("Shaka", "Stealth Bomber", (3, 4), ""),
            ("Gandhi", "Warriors", (20, 4), ""),
        ]);
    assert_eq!(position.tiles_of("Stealth Bomber", 1), [(10, 4)]);
}
