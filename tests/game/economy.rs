//! Growth, production, trade and research.

use casus::event::Event;
use casus::ids::UnitId;
use casus::world::output::Output;

use crate::position::{Position, SHAKA, ULUNDI};

fn output(position: &Position) -> Output {
    position.city(ULUNDI, 0).output
}

fn working() -> Position {
    Position::at_peace().working()
}

#[test]
fn a_city_works_its_centre_and_its_best_tiles() {
    let position = working().terrain('p', &[(2, 4)]).set(
        r#"map.tiles=[(at: (2, 4), special: "Wheat", road: true), (at: (4, 4), river: true)]"#,
    );
    // The centre gives 3, 1 and 1; wheat 3, 1 and 1; the river 2, 0 and 1; bare grass 2.
    let Output { food_surplus, shields, trade, .. } = output(&position);
    assert_eq!((food_surplus, shields, trade), (10 - 6, 2, 3));
}

#[test]
fn buildings_multiply_what_they_should() {
    let with = |buildings: &str| working().with_buildings("Ulundi", buildings).city(ULUNDI, 0);
    assert_eq!(with("Marketplace, Bank").gold_from(1), 200);
    assert_eq!(with("Marketplace, Bank").estate.upkeep, 4);
    assert_eq!(with("Bank").gold_from(1), 100, "a Bank needs a Marketplace");
    assert_eq!(with("Library, Isaac Newton's College").science_from(1), 200);
    assert_eq!(with("Library, Copernicus' Observatory").science_from(1), 300);
    assert_eq!(with("King Richard's Crusade, Factory").output.shields, 7);
}

#[test]
fn a_wonder_stops_working_once_anyone_knows_its_end() {
    let position = working().set("start.cities.Ulundi.buildings=Colossus");
    assert_eq!(output(&position).trade, 2);
    assert_eq!(output(&position.set("start.civs.Gandhi.techs=Flight")).trade, 1);
}

#[test]
fn a_city_grows_when_its_box_fills_and_a_granary_keeps_half() {
    let position = Position::at_peace().set("cities.food_to_grow=10").set("start.gold=100");
    let state = |position: &Position, turns| {
        let mut game = position.after(turns);
        let city = &game.realm().cities[ULUNDI];
        (city.size, city.food)
    };
    // A surplus of 3 fills a box of 40 on the 14th turn.
    assert_eq!([state(&position, 13), state(&position, 14)], [(3, 39), (4, 0)]);
    assert_eq!(state(&position.set("start.cities.Ulundi.buildings=Granary"), 14), (4, 25));
}

#[test]
fn growth_stops_at_the_limit_until_an_aqueduct_lifts_it() {
    let size = |buildings: &str| {
        let position = Position::at_peace().set("cities.food_to_grow=1").set("start.gold=200");
        position.set(&format!("start.cities.Ulundi.buildings={buildings}")).after(59).realm().cities
            [ULUNDI]
            .size
    };
    assert_eq!(["[]", "Aqueduct"].map(size), [8, 12]);
}

#[test]
fn an_empty_city_builds_a_defender_first_and_barracks_make_it_a_veteran() {
    let position = working()
        .set("seats.2.handicap.production_percent=0")
        .set("start.gold=10")
        .set("start.cities.Ulundi.buildings=Barracks");
    assert_eq!(position.after(9).realm().units.count(), 0);
    let mut game = position.after(10);
    let realm = game.realm();
    assert_eq!((realm.units[UnitId(0)].owner, realm.units[UnitId(0)].promotions), (SHAKA, 1));
}

#[test]
fn units_past_the_third_cost_their_city_a_shield_each() {
    let position = working().set("cities.centre_shields=10").units(&[(
        "Shaka",
        "Warriors",
        (3, 4),
        "count: 7",
    )]);
    assert_eq!(position.after(1).realm().cities[ULUNDI].shields, 6);
}

#[test]
fn borders_widen_at_the_size_that_the_rules_give() {
    let land = |size: i32| {
        let position = Position::at_peace().set("start.cities.Ulundi.size=1");
        position.set(&format!("cities.wide_borders_size={size}")).after(0).realm().civs[SHAKA]
            .holdings
            .land
    };
    assert_eq!([2, 1].map(land), [21, 37]);
}

#[test]
fn the_first_tech_costs_seven_and_so_ten_turns_at_seventy_percent() {
    let log = working().log(1);
    let learned = log.events().find(|(_, it)| matches!(it, Event::TechLearned { civ: SHAKA, .. }));
    assert_eq!(learned.unwrap().0, 10);
}

#[test]
fn a_city_improves_the_tiles_that_it_works() {
    let position = working().set("works.time_percent=100");
    let mut game = position.after(22);
    // Three tiles take 2 turns of road and 5 of irrigation each.
    let Output { food_surplus, trade, .. } = game.realm().cities[ULUNDI].output;
    assert_eq!((food_surplus, trade), (6, 4));
}

#[test]
fn a_settler_founds_a_city_clear_of_the_others() {
    let mut game = Position::at_peace()
        .set("economy.min_site_value=1")
        .units(&[("Shaka", "Settlers", (3, 4), "")])
        .after(8);
    let realm = game.realm();
    let cities = realm.cities.in_order();
    assert_eq!((cities.len(), realm.units.count()), (4, 0));
    assert!(cities[..3].iter().all(|it| realm.map.distance(it.tile, cities[3].tile) >= 4));
}
