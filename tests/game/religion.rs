//! Religions are founded, spread, and are adopted.

use crate::position::{GANDHI, Position, SHAKA};

/// Shaka can found Hinduism, and every city looks for a religion on every turn.
fn prophet() -> Position {
    Position::at_peace()
        .set("start.civs.Shaka.techs=Ceremonial Burial")
        .set("religion=(spread_rand: 1, conversion_rand: 0)")
}

#[test]
fn the_first_to_know_its_tech_founds_a_religion_and_adopts_it() {
    assert_eq!(
        prophet().told("religion_founded", "turn civ city religion"),
        ["1 Shaka Ulundi Hinduism"]
    );
    assert_eq!(prophet().told("religion_adopted", "turn civ"), ["1 Shaka", "5 Gandhi"]);
}

#[test]
fn of_two_that_know_the_techs_each_founds_one() {
    let mut founders = Position::at_peace()
        .set("start.techs=Ceremonial Burial,Mysticism")
        .told("religion_founded", "civ");
    founders.sort();
    assert_eq!(founders, ["Gandhi", "Shaka"]);
}

#[test]
fn it_spreads_from_city_to_city_within_range_and_farther_over_open_borders() {
    // Agra is 7 tiles from Ulundi, and Delhi 10 from Agra.
    assert_eq!(prophet().told("religion_spread", "turn city"), ["1 Agra", "2 Delhi"]);
    assert_eq!(prophet().set("religion.range=9").told("religion_spread", "city"), ["Agra"]);
    let remote = prophet().set("religion.holy_city_range=9");
    assert!(remote.told("religion_spread", "city").is_empty());
    let opened =
        remote.script(&["turn: 7, civ: Shaka, action: open_borders, partner: Gandhi, force: true"]);
    assert_eq!(opened.told("religion_spread", "turn city"), ["8 Agra", "9 Delhi"]);
}

#[test]
fn a_shared_religion_warms_attitude_and_a_rival_one_cools_it() {
    // Both adopt it by turn 5. Only Shaka holds the holy city.
    let same = prophet().set("same_religion_attitude_change_limit=3");
    let terms =
        [4, 5, 14, 60].map(|turn| same.design(GANDHI, SHAKA, turn).attitude_terms.same_religion);
    assert_eq!(terms, [0, 1, 2, 4]);
    assert_eq!(same.design(SHAKA, GANDHI, 60).attitude_terms.same_religion, 5);

    let rivals = prophet()
        .set("start.civs.Gandhi.techs=Mysticism")
        .set("different_religion_attitude_change=-2");
    assert_eq!(
        [1, 5].map(|turn| rivals.design(GANDHI, SHAKA, turn).attitude_terms.different_religion),
        [-3, -4]
    );
}

#[test]
fn a_civs_own_religion_converts_its_cities_but_not_a_holy_one() {
    let position = prophet()
        .set("start.civs.Gandhi.techs=Mysticism")
        .set("religion=(spread_rand: 0, conversion_rand: 1)")
        .script(&["turn: 9, civ: Gandhi, action: convert, partner: Shaka"]);
    assert_eq!(
        position.told("religion_spread", "turn city religion"),
        ["1 Agra Buddhism", "9 Agra Hinduism"]
    );
    assert_eq!(position.told("religion_adopted", "turn civ religion")[2..], ["9 Gandhi Hinduism"]);
}

#[test]
fn a_removed_tech_takes_its_religion_with_it() {
    let text =
        r#"(remove: ["techs.Theology", "buildings.J.S. Bach's Cathedral", "buildings.Oracle"])"#;
    assert_eq!(casus::Config::from_text("a", text, &[]).unwrap().religions.len(), 6);
}
