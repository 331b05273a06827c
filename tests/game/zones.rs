//! Zones of control, and the fortresses that hold ground.

use crate::position::{Position, SHAKA, ULUNDI};

/// A pass two tiles wide from x = 5 to 7, on rows 4 and 5, with Gandhi's guard at (6, 5).
fn pass(position: Position, others: &[(&str, &str, (i32, i32), &str)]) -> Position {
    let cliffs =
        (5..=7).flat_map(|x| (0..9).map(move |y| (x, y))).filter(|(_, y)| !(4..=5).contains(y));
    position
        .terrain('~', &cliffs.collect::<Vec<_>>())
        .set("base_attack_odds_change=-100")
        .set("map.tiles=[(at: (6, 5), fortress: true)]")
        .units(
            &[
                &[("Gandhi", "Phalanx", (6, 5), ""), ("Gandhi", "Phalanx", (10, 4), "count: 9")],
                others,
            ]
            .concat(),
        )
}

#[test]
fn a_guard_closes_a_pass_to_all_but_those_that_ignore_zones() {
    let going_home =
        |kind| pass(Position::at_war(), &[("Shaka", kind, (8, 4), "")]).tiles_of(kind, 2);
    assert_eq!(going_home("Chariot"), [(8, 4)]);
    assert_eq!(going_home("Explorer"), [(3, 4)]);
}

#[test]
fn a_step_between_controlled_tiles_needs_a_friend_or_a_city_at_one_end() {
    let may_step = |others: &[_], from: [i32; 2], to: [i32; 2]| {
        let mut game = pass(Position::at_peace(), others).game(1);
        let realm = game.realm();
        let (map, walker) = (&*realm.map, realm.traveller(SHAKA, realm.rules().seats().collect()));
        walker.may_step(map, walker.is_pinned(map, map.id(from)), map.id(to))
    };
    assert!(may_step(&[], [4, 4], [5, 4]) && may_step(&[], [5, 4], [4, 4]));
    assert!(!may_step(&[], [5, 4], [6, 4]), "peace does not help");
    assert!(may_step(&[("Shaka", "Warriors", (6, 4), "")], [5, 4], [6, 4]));
    assert!(!may_step(&[], [9, 4], [9, 5]), "a garrison has a zone");
    assert!(may_step(&[], [19, 4], [19, 5]), "an empty city has none");
    let ship = [("Gandhi", "Trireme", (5, 1), "")];
    assert!(may_step(&ship, [4, 1], [4, 2]), "nor has a ship");
    let overhead = [("Gandhi", "Helicopter", (2, 3), "")];
    assert!(!may_step(&overhead, [2, 4], [1, 4]) && may_step(&overhead, [3, 4], [2, 4]));
}

#[test]
fn a_unit_placed_in_a_fortress_stays_there() {
    assert_eq!(pass(Position::at_war(), &[]).tiles_of("Phalanx", 5)[0], (6, 5));
}

#[test]
fn a_frontier_city_fortifies_the_hill_beside_it_and_mans_it() {
    let guarded = |techs: &str| {
        let position = Position::at_peace()
            .terrain('h', &[(4, 4)])
            .set(&format!("start.techs={techs}"))
            .set("cities.frontier_distance=7")
            .set("cities.centre_shields=10")
            .set("works.time_percent=1")
            .set("arsenal.fortresses=100")
            .set("economy.settlers=0")
            .set("economy.wonder_prob=0")
            .set("seats.1.handicap.production_percent=300");
        let mut game = position.after(50);
        let realm = game.realm();
        let hill = realm.map.id([4, 4]);
        assert!(realm.cities[ULUNDI].frontier);
        (realm.map[hill].ground.improvements.fortress, realm.map.headcount(hill))
    };
    assert_eq!(["Pottery", "Construction"].map(guarded), [(false, 0), (true, 1)]);
}

#[test]
fn a_guard_in_a_pass_lets_its_own_army_through() {
    let cliffs = (5..=7).flat_map(|x| (0..9).map(move |y| (x, y))).filter(|&(_, y)| y != 4);
    let position = Position::at_war()
        .terrain('~', &cliffs.collect::<Vec<_>>())
        .set("start.cities.Agra.owner=Shaka")
        .set("map.tiles=[(at: (6, 4), fortress: true)]")
        .units(&[("Shaka", "Phalanx", (6, 4), ""), ("Shaka", "Legion", (3, 4), "count: 5")]);
    assert_eq!(position.tiles_of("Legion", 5).iter().filter(|&&(x, _)| x > 6).count(), 4);
}
