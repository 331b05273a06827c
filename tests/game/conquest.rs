//! Pillage, capture and plunder.

use casus::event::{Event, Victory};
use casus::ids::UnitId;
use casus::model::talks::Ending;

use crate::position::{AGRA, DELHI, GANDHI, Position, SHAKA, ULUNDI, war_end};

fn before_an_empty_city(at: (i32, i32)) -> Position {
    Position::at_war()
        .units(&[("Shaka", "Legion", at, "hit_points: 4")])
        .set("start.civs.Gandhi.gold=700")
}

#[test]
fn capture_plunders_shrinks_heals_and_counts_in_the_war_score() {
    let mut game = before_an_empty_city((9, 4)).after(1);
    let mut realm = game.realm();
    // 700 gold, times 3 citizens, over 6 citizens and one more.
    assert_eq!([SHAKA, GANDHI].map(|civ| realm.civs[civ].gold), [300, 400]);
    assert_eq!((realm.cities[AGRA].owner, realm.cities[AGRA].size), (SHAKA, 2));
    assert_eq!(realm.units[UnitId(0)].hit_points, 10);
    assert_eq!(realm.map[realm.map.id([11, 5])].owner, Some(SHAKA));
    let score = realm.war_between(SHAKA, GANDHI).outlooks[1].scores[1];
    assert_eq!((score.cities, score.gold, score.time), (375, 1500, 10));
}

#[test]
fn a_lost_capital_counts_triple_and_moves() {
    let mut game = before_an_empty_city((21, 4)).set("army.tiles_per_attacker=0").after(1);
    let mut realm = game.realm();
    assert_eq!(realm.cities[DELHI].owner, SHAKA);
    assert_eq!(realm.civs[GANDHI].capital, Some(AGRA));
    assert_eq!(realm.war_between(SHAKA, GANDHI).outlooks[1].scores[1].cities, 1125);
}

#[test]
fn capture_takes_a_tech_and_half_the_buildings_and_keeps_wonders() {
    let position = before_an_empty_city((9, 4))
        .set("start.civs.Gandhi.techs=Pottery")
        .set("start.cities.Agra.buildings=Barracks, Granary, Marketplace, Library, Colossus");
    let mut game = position.after(1);
    let realm = game.realm();
    assert_eq!(realm.civs[SHAKA].techs, realm.civs[GANDHI].techs);
    assert_eq!(realm.cities[AGRA].buildings.len(), 3);
    assert_eq!([SHAKA, GANDHI].map(|civ| realm.civs[civ].holdings.wonders.len()), [1, 0]);
}

#[test]
fn units_go_with_the_city_that_supports_them() {
    let position = Position::at_war()
        .units(&[("Shaka", "Legion", (9, 4), ""), ("Gandhi", "Phalanx", (13, 8), "")]);
    let mut game = position.after(1);
    let mut realm = game.realm();
    assert_eq!(realm.units.count(), 1);
    assert_eq!(realm.war_between(SHAKA, GANDHI).losses[1].unit_cost, 20);
}

#[test]
fn a_city_of_one_dies_with_its_defender_and_is_remembered() {
    let position = Position::at_war()
        .set("start.cities.Agra.size=1")
        .units(&[("Shaka", "Artillery", (9, 4), ""), ("Gandhi", "Warriors", (10, 4), "")]);
    let mut game = position.after(1);
    let realm = game.realm();
    assert!(realm.cities.get(AGRA).is_none());
    assert_eq!(realm.map[realm.map.id([10, 4])].owner, None);
    assert_eq!(realm.relation(GANDHI, SHAKA).memories[casus::model::memory::Memory::RazedCity], 1);
}

#[test]
fn a_waiting_column_pillages_one_improvement_a_turn_for_gold() {
    let position = Position::at_war()
        .set("map.tiles=[(at: (9, 4), road: true, irrigation: true)]")
        .set("start.civs.Gandhi.gold=15")
        .set("terrain.Grassland.road_trade=0")
        .set("seats.2.base_attack_odds_change=-100")
        .terrain('~', &[(8, 3), (8, 4), (8, 5), (9, 3), (9, 5), (10, 3), (10, 5)])
        .units(&[("Shaka", "Warriors", (9, 4), ""), ("Gandhi", "Musketeers", (10, 4), "")]);
    let mut game = position.after(1);
    let left = |game: &mut casus::Game| {
        let realm = game.realm();
        let improvements = realm.map[realm.map.id([9, 4])].ground.improvements;
        (improvements.irrigation, improvements.road, realm.civs[SHAKA].gold)
    };
    assert_eq!(left(&mut game), (false, true, 10));
    game.step();
    assert_eq!(left(&mut game), (false, false, 15));
    assert_eq!(game.realm().war_between(SHAKA, GANDHI).outlooks[1].scores[1].gold, 75);
}

#[test]
fn losing_the_last_city_ends_the_war_and_the_game() {
    let log = Position::at_war().units(&[("Gandhi", "Legion", (4, 4), "")]).log(1);
    let (turn, end) = war_end(&log);
    assert_eq!((turn, end.ending), (1, Ending::Elimination));
    assert!(log.turns[1].contains(&Event::Eliminated { civ: SHAKA }));
    let Some(Event::GameOver(over)) = log.turns[1].last() else { panic!("the game goes on") };
    assert_eq!((over.winner, over.victory), (GANDHI, Victory::Conquest));
}

#[test]
fn enough_land_wins_by_domination_once_some_of_it_is_conquered() {
    // Two cities hold 42 of the 270 tiles.
    let result = |position: Position, percent: i32| {
        let game = position.set(&format!("domination_land_percent={percent}")).after(1);
        game.outcome().map(|it| (it.winner, it.victory))
    };
    assert_eq!(result(before_an_empty_city((9, 4)), 15), Some((SHAKA, Victory::Domination)));
    assert_eq!(result(before_an_empty_city((9, 4)), 16), None);
    assert_eq!(result(Position::at_peace(), 15), None);
}

/// Three Artillery before Agra, whose two Warriors will each take a citizen with them.
fn bombarded() -> Position {
    Position::at_war().units(&[
        ("Shaka", "Artillery", (9, 4), "count: 3"),
        ("Gandhi", "Warriors", (10, 4), "count: 2"),
    ])
}

#[test]
fn a_city_is_scored_by_its_size_before_the_assault() {
    let mut game = bombarded().after(1);
    let mut realm = game.realm();
    assert_eq!((realm.cities[AGRA].owner, realm.cities[AGRA].size), (SHAKA, 1));
    assert_eq!(realm.war_between(SHAKA, GANDHI).losses[1].citizens, 3);
}

#[test]
fn the_rules_of_capture_can_each_be_switched() {
    let size =
        |option: &str| bombarded().set(option).after(1).realm().cities.get(AGRA).map(|it| it.size);
    assert_eq!(size("capture.spare_smallest=false"), None);
    assert_eq!(size("capture.defenders_cost_citizens=false"), Some(2));
    let position =
        bombarded().set("start.civs.Gandhi.techs=Pottery").set("capture.takes_tech=false");
    assert!(position.after(1).realm().civs[SHAKA].techs.is_empty());
}

#[test]
fn a_frontier_moves_with_a_captured_city() {
    let position = bombarded().set("cities.frontier_distance=7");
    let frontier =
        |turns| [ULUNDI, AGRA].map(|city| position.after(turns).realm().cities[city].frontier);
    assert_eq!([frontier(0), frontier(1)], [[true; 2], [false; 2]]);
}

#[test]
fn destroying_a_city_wins_a_civ_nothing() {
    let is_set_back = |size: &str| {
        let position =
            bombarded().set(size).set("army.min_stack=100").set("peace.stalemate_turns=1");
        let mut game = position.after(30);
        assert!(!game.realm().civs[SHAKA].at_war());
        game.realm().relation(SHAKA, GANDHI).setback.is_some()
    };
    assert_eq!(
        ["start.cities.Agra.size=2", "start.cities.Agra.size=3"].map(is_set_back),
        [true, false]
    );
}
