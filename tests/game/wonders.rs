//! Buildings and wonders whose effects are not on happiness.

use casus::ids::UnitId;
use serde_json::json;

use crate::position::{AGRA, Position, SHAKA, ULUNDI};

fn with(buildings: &str) -> Position {
    Position::at_peace().with_buildings("Ulundi", buildings)
}

#[test]
fn a_supermarket_and_superhighways_add_half_to_improved_tiles() {
    let output =
        |buildings| with(buildings).set("terrain.Grassland.trade=3").city(ULUNDI, 0).output;
    // Only the centre, with 3 food and 4 trade, is irrigated and has a road.
    assert_eq!(["[]", "Supermarket"].map(|it| output(it).food_surplus), [3, 4]);
    assert_eq!(["[]", "Superhighways"].map(|it| output(it).trade), [13, 15]);
}

#[test]
fn adam_smith_pays_every_upkeep_of_one() {
    let upkeep = |it| with(it).city(ULUNDI, 0).estate.upkeep;
    assert_eq!(
        ["Barracks, Aqueduct", "Barracks, Aqueduct, Adam Smith's Trading Co."].map(upkeep),
        [3, 2]
    );
}

#[test]
fn the_great_library_brings_the_techs_that_two_others_know() {
    let position = with("Great Library")
        .set("start.cities.Rome=(owner: \"Julius Caesar\", at: (27, 4))")
        .set("start.civs.Gandhi.techs=Pottery,Alphabet")
        .set("start.civs.Julius Caesar.techs=Pottery,Masonry");
    let learned = position.events(1, "tech_learned");
    let learned: Vec<_> = learned.iter().map(|it| json!([it["civ"], it["tech"]])).collect();
    assert_eq!(learned, [json!(["Shaka", "Pottery"])]);
}

#[test]
fn darwins_voyage_brings_two_techs() {
    let position = Position::at_peace()
        .set("seats.1.handicap.production_percent=1000")
        .set("cities.centre_shields=100")
        .set("army.garrison=0")
        .set("economy.settlers=0")
        .set("start.techs=Railroad")
        .set("plan.buildings=Darwin's Voyage");
    assert_eq!([1, 2].map(|turn| position.civ(SHAKA, turn).techs.len()), [1, 3]);
}

#[test]
fn leonardos_workshop_upgrades_units_and_takes_their_promotions() {
    let position = with("Leonardo's Workshop").set("start.techs=Feudalism,Gunpowder").units(&[
        ("Shaka", "Phalanx", (3, 4), "promotions: 1"),
        ("Shaka", "Catapult", (3, 4), "promotions: 1"),
        ("Gandhi", "Phalanx", (20, 4), "promotions: 1"),
    ]);
    let (config, mut game) = (position.config(), position.after(1));
    let realm = game.realm();
    let units = [0, 1, 2].map(|it| {
        let unit = realm.units[UnitId(it)];
        (
            config.scenario.units.get_index(unit.kind.0.into()).unwrap().0.as_str(),
            unit.hit_points,
            unit.promotions,
        )
    });
    assert_eq!(units, [("Musketeers", 20, 0), ("Catapult", 10, 1), ("Phalanx", 10, 1)]);
}

#[test]
fn the_eiffel_tower_raises_every_rivals_attitude() {
    let position = Position::at_peace()
        .with_buildings("Delhi", "Eiffel Tower")
        .set("start.civs.Shaka.techs=Mathematics,Amphibious Warfare")
        .set("seats.1.max_war_rand=1")
        .set("start.relations=[(civ: Shaka, toward: Gandhi, attitude: -50)]")
        .units(&[("Shaka", "Marines", (3, 4), "count: 6")]);
    assert_eq!(position.events(1, "war_plotted")[0]["attitude_terms"]["renown"], 3);
}

#[test]
fn capture_always_destroys_temples_cathedrals_and_courthouses() {
    let position = Position::at_war()
        .with_buildings("Agra", "Temple, Cathedral, Courthouse")
        .set("start.gold=100")
        .units(&[("Shaka", "Legion", (9, 4), "")]);
    for seed in 1..=8 {
        let mut game = position.game(seed);
        game.step();
        let realm = game.realm();
        assert_eq!((realm.cities[AGRA].owner, realm.cities[AGRA].buildings.len()), (SHAKA, 0));
    }
}
