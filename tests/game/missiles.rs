//! Cruise missiles, nuclear strikes, and what stops them.

use casus::event::Arm;

use crate::position::{AGRA, DELHI, Position, SHAKA, first_battle, reckless};

fn shot_at(defender: &str) -> Position {
    reckless()
        .sea(4..=9)
        .units(&[("Shaka", "Cruise Missile", (3, 4), ""), ("Gandhi", defender, (10, 4), "")])
        .set("seats.2.navy.standoff=100")
}

#[test]
fn a_missile_is_spent_even_by_winning_and_earns_no_promotion() {
    let position = shot_at("Artillery").with_buildings("Ulundi", "Sun Tzu's War Academy");
    let battle = first_battle(&position);
    assert_eq!((battle.arm, battle.attacker_won, battle.promoted), (Arm::Missile, true, false));
    assert!(position.all("Cruise Missile", 1).is_empty());
}

#[test]
fn each_defence_counts_against_a_missile() {
    let defense = |defender, buildings| {
        first_battle(&shot_at(defender).with_upkept("Agra", buildings)).defense
    };
    assert_eq!(defense("Riflemen", "SAM Missile Battery"), 12.0);
    assert_eq!(defense("Riflemen", "SAM Missile Battery,SDI Defense"), 24.0);
    assert_eq!(defense("Fighter", "Temple"), 3.0);
    assert_eq!(defense("AEGIS Cruiser", "Temple"), 40.0);
}

#[test]
fn a_missile_is_kept_for_a_target_that_is_worth_it() {
    let fired = |defender| {
        let position = shot_at(defender).set("seats.1.base_attack_odds_change=0");
        position.all("Cruise Missile", 1).is_empty()
    };
    assert_eq!(["Warriors", "Artillery"].map(fired), [false, true]);
}

#[test]
fn a_submarine_carries_missiles_within_reach_but_no_aircraft() {
    let strikes = |kind, event| {
        let position = reckless()
            .sea(4..=26)
            .set("start.cities.Agra.at=(27, 4)")
            .set("start.cities.Delhi.at=(29, 0)")
            .set("start.cities.Agra.size=20")
            .units(&[
                ("Shaka", "Submarine", (3, 4), ""),
                ("Shaka", kind, (3, 4), ""),
                ("Gandhi", "Armor", (27, 4), ""),
            ]);
        !position.set("cities.food_per_citizen=0").events(1, event).is_empty()
    };
    assert!(strikes("Cruise Missile", "battle") && strikes("Nuclear Missile", "nuclear_strike"));
    assert!(!strikes("Bomber", "battle"));
}

/// Agra has nine citizens and a tank, and both sides have units in forts near it.
fn nuking() -> Position {
    Position::at_war()
        .set("base_attack_odds_change=-100")
        .set("army.storm_cover_percent=10000")
        .set("start.cities.Agra.size=9")
        .set("start.cities.Delhi.at=(13, 4)")
        .set("nuclear.ruin_percent=100")
        .set("map.tiles=[(at: (9, 3), fortress: true, mine: true, road: true), (at: (11, 5), fortress: true), (at: (10, 7), fortress: true)]")
        .units(&[
            ("Shaka", "Nuclear Missile", (3, 4), ""),
            ("Shaka", "Warriors", (11, 5), ""),
            ("Gandhi", "Armor", (10, 4), "count: 1"),
            ("Gandhi", "Armor", (9, 3), "count: 2"),
            ("Gandhi", "Phalanx", (10, 7), ""),
        ])
}

#[test]
fn a_nuclear_strike_kills_every_unit_around_its_target_and_halves_the_city() {
    let strike = &nuking().events(1, "nuclear_strike")[0];
    assert_eq!((&strike["units_killed"], &strike["citizens_killed"]), (&3.into(), &4.into()));

    let wide = nuking().set("nuclear.radius=2");
    let mut game = wide.after(1);
    let realm = game.realm();
    assert_eq!((realm.cities[AGRA].size, realm.cities[DELHI].size), (5, 3));
    assert_eq!(realm.map[realm.map.id([9, 3])].ground.improvements.bits(), 1, "the road is left");
    assert_eq!(
        ["Armor", "Warriors", "Phalanx", "Nuclear Missile"].map(|it| wide.all(it, 1).len()),
        [0, 0, 1, 0]
    );
    assert_eq!(realm.wars.in_order()[0].losses.map(|it| it.unit_cost), [10, 240]);
}

#[test]
fn sdi_within_three_tiles_stops_a_nuclear_missile_and_the_ai_knows_it() {
    let shielded = nuking().with_upkept("Agra", "SDI Defense");
    assert_eq!(shielded.all("Nuclear Missile", 3).len(), 1);
    let heedless = shielded.set("missiles.heeds_defenses=false");
    let strike = &heedless.events(1, "nuclear_strike")[0];
    assert_eq!((&strike["stopped_by"], &strike["units_killed"]), (&"Agra".into(), &0.into()));
    assert_eq!(["Armor", "Nuclear Missile"].map(|it| heedless.all(it, 1).len()), [3, 0]);

    let neighbour = nuking().with_upkept("Delhi", "SDI Defense");
    assert_eq!(neighbour.events(1, "nuclear_strike")[0]["at"][0], 9, "four tiles from Delhi");
}

#[test]
fn no_nuclear_missile_falls_on_a_civ_at_peace() {
    let position = nuking()
        .set("start.cities.Paris=(owner: \"Napoleon\", at: (9, 2))")
        .set("start.cities.Lyon=(owner: \"Napoleon\", at: (9, 5))");
    assert_eq!(position.all("Nuclear Missile", 1).len(), 1);
}

#[test]
fn any_civ_can_build_nuclear_missiles_once_one_has_the_manhattan_project() {
    let can_build = |buildings| {
        let position =
            Position::at_peace().set("start.techs=Rocketry").with_upkept("Delhi", buildings);
        let config = position.config();
        position.civ(SHAKA, 0).means.units.iter().any(|it| config[it].abilities.nuclear)
    };
    assert_eq!(["Temple", "Manhattan Project"].map(can_build), [false, true]);
}
