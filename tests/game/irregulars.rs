//! Paratroops and partisans.

use crate::position::{AGRA, Position, SHAKA, first_battle, reckless};

#[test]
fn a_paratrooper_drops_into_an_empty_city_within_ten_tiles() {
    let taken = |x: i32| {
        let position = Position::at_war()
            .set(&format!("start.cities.Agra.at=({x}, 4)"))
            .set("army.min_stack=9")
            .sea(5..=6);
        position.units(&[("Shaka", "Paratroopers", (3, 4), "count: 2")]).city(AGRA, 1).owner
            == SHAKA
    };
    assert_eq!([13, 14].map(taken), [true, false]);
}

#[test]
fn a_paratrooper_attacks_half_as_hard_again_on_the_turn_of_its_drop() {
    let position = reckless()
        .units(&[
            ("Shaka", "Paratroopers", (3, 4), "count: 2"),
            ("Gandhi", "Warriors", (10, 4), "count: 3"),
        ])
        .with_buildings("Agra", "City Walls")
        .set("army.min_stack=9");
    assert_eq!(first_battle(&position).attack, 9.0);
    let position = position.set("combat.max_promotions=0");
    assert_eq!(position.events(1, "battle")[1]["attack"], 6.0);
    assert_eq!(position.events(1, "paradrop").len(), 1, "the other guards Ulundi");
}

/// Agra, of twelve citizens, falls to a stronger civ three governments away.
fn uprising(loser: &str, captor: &str) -> Position {
    reckless()
        .terrain('m', &[(12, 3)])
        .set("start.cities.Agra.size=12")
        .set("capture.takes_tech=false")
        .set("start.civs.Gandhi.government=Republic")
        .set(&format!("start.civs.Gandhi.techs={loser}"))
        .set(&format!("start.civs.Shaka.techs={captor}"))
        .units(&[("Shaka", "Armor", (9, 4), "count: 9")])
}

#[test]
fn partisans_rise_by_the_citys_size_the_gap_between_the_civs_and_their_techs() {
    let risen = |loser, captor| {
        let events = uprising(loser, captor).events(1, "partisans");
        events.first().map_or(0, |it| it["units"].as_i64().unwrap())
    };
    let base = (11 + 5) / 8 * (3 + 1 + 1) / 2;
    assert_eq!(risen("Communism", "Pottery"), 0);
    assert_eq!(risen("Communism,Gunpowder", "Pottery"), base);
    assert_eq!(risen("Guerrilla Warfare", "Guerrilla Warfare"), base + 1);
    assert_eq!(risen("Guerrilla Warfare", "Pottery"), 2 * base);
}

#[test]
fn partisans_take_the_best_ground_and_outlive_the_city_that_supports_them() {
    let position = uprising("Guerrilla Warfare", "Pottery");
    assert_eq!(position.tiles_of("Partisans", 1)[0], (12, 3));
    let placed = reckless().units(&[
        ("Shaka", "Armor", (9, 4), ""),
        ("Gandhi", "Partisans", (13, 0), ""),
        ("Gandhi", "Riflemen", (13, 8), ""),
    ]);
    assert_eq!(["Partisans", "Riflemen"].map(|it| placed.all(it, 1).len()), [1, 0]);
}

#[test]
fn partisans_cut_the_road_before_anything_else() {
    let left = |kind| {
        let position = Position::at_war()
            .set("base_attack_odds_change=-100")
            .set("map.tiles=[(at: (11, 4), road: true, irrigation: true, fortress: true)]")
            .units(&[("Shaka", kind, (11, 4), ""), ("Gandhi", "Mechanized Infantry", (10, 4), "")]);
        let mut game = position.after(1);
        let map = game.realm().map;
        let has = map[map.id([11, 4])].ground.improvements;
        (has.road, has.irrigation)
    };
    assert_eq!(["Riflemen", "Partisans"].map(left), [(true, false), (false, true)]);
}
