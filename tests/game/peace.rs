//! Talks and treaties, as they play out in a world.

use casus::event::Event;
use casus::model::talks::{Blocked, Ending};

use crate::position::{AGRA, DELHI, GANDHI, Position, SHAKA, ULUNDI, reckless, war_end};

/// A war 20 turns old, in which Shaka's large army stays at home and Gandhi has lost `losses`.
fn beaten(losses: &str) -> Position {
    let war = format!(
        r#"(attacker: "Shaka", defender: "Gandhi", turns: 20, defender_losses: ({losses}))"#
    );
    Position::at_peace().set(&format!("start.wars=[{war}]")).set("army.min_stack=1000").units(&[
        ("Shaka", "Legion", (3, 4), "count: 5"),
        ("Gandhi", "Phalanx", (10, 4), ""),
        ("Gandhi", "Phalanx", (20, 4), ""),
    ])
}

#[test]
fn tribute_in_gold_follows_from_the_scores_and_strengths() {
    let position = beaten("unit_cost: 1000").set("start.civs.Gandhi.gold=5000");
    let log = position.log(1);
    let (turn, end) = war_end(&log);
    assert_eq!((turn, end.ending, end.payer), (1, Ending::Tribute, Some(GANDHI)));
    // Five Legions of strength 12; two Phalanxes of 6, and two cities of 16 at 200 hit points.
    assert_eq!((end.sides[0].offense, end.sides[1].defense), (195.0, 118.0));
    assert_eq!(end.sides.each_ref().map(|it| it.score), [210, 1710]);
    assert_eq!((end.tribute_points, end.gold), (200 + 1000 * 195 / 118, 1852));
    let mut game = position.after(1);
    assert_eq!([SHAKA, GANDHI].map(|civ| game.realm().civs[civ].gold), [1852, 3148]);
}

#[test]
fn wonders_traits_distance_and_terrain_add_their_bonuses() {
    let strengths = |position: Position| {
        let log = position.set("turns=1").log(1);
        let sides = &war_end(&log).1.sides;
        (sides[0].offense, sides[1].defense)
    };
    let with = |option: &str| strengths(beaten("").set(option));
    assert_eq!(with("start.cities.Ulundi.buildings=Statue of Zeus").0, 204.75);
    assert_eq!(with("start.cities.Delhi.buildings=Himeji Castle").1, 135.7);
    // The Great Wall also gives both cities walls: (54 + 96) x 1.25.
    assert_eq!(with("start.cities.Delhi.buildings=Great Wall").1, 187.5);
    assert_eq!(with("might.far_distance=7").1, 129.8);
    assert_eq!(with("might.far_distance=8").1, 118.0);
    let hills: Vec<_> = (8..23).flat_map(|x| [(x, 3), (x, 5)]).collect();
    assert_eq!(strengths(beaten("").terrain('h', &hills)).1, 129.8);
    let ethiopian = beaten("").set("leaders.Gandhi.civilization=Ethiopia");
    let larger = |it: Position| {
        it.set(r#"start.cities.A=(owner: "Shaka", at: (0, 0))"#)
            .set(r#"start.cities.B=(owner: "Shaka", at: (0, 8))"#)
    };
    assert_eq!(strengths(larger(ethiopian)).1, 129.8);
    assert_eq!(with("leaders.Gandhi.civilization=Ethiopia").1, 118.0);
}

#[test]
fn a_luxury_is_lent_for_the_treatys_term() {
    let position = beaten("unit_cost: 1000")
        .set("start.civs.Gandhi.gold=1300")
        .set(r#"map.tiles=[(at: (21, 4), resource: "Tea")]"#);
    let luxuries = |turns| {
        let mut game = position.after(turns);
        [SHAKA, GANDHI].map(|civ| game.realm().civs[civ].means.luxuries)
    };
    assert_eq!([0, 1, 10, 11].map(luxuries), [[0, 1], [1, 0], [1, 0], [0, 1]]);
}

#[test]
fn a_city_is_ceded_past_the_threshold_and_its_garrison_walks_out() {
    let position = beaten("unit_cost: 2400").set("start.civs.Gandhi.gold=2000");
    let mut game = position.after(1);
    let realm = game.realm();
    assert_eq!([AGRA, DELHI].map(|city| realm.cities[city].owner), [SHAKA, GANDHI]);
    assert_eq!(realm.stacks[realm.cities[DELHI].garrison].units.len(), 2);
    assert_eq!(realm.cities[DELHI].supported_units, 2);
}

#[test]
fn a_payer_with_too_little_is_refused_until_exhaustion() {
    let log = beaten("unit_cost: 1000")
        .set("start.civs.Gandhi.gold=30")
        .set("terrain.Grassland.road_trade=0")
        .set("peace.stalemate_turns=0")
        .log(1);
    let impasses = log.events().filter_map(|(_, event)| match event {
        Event::TalksBlocked(it) => Some((it.reason, it.best_offer)),
        _ => None,
    });
    assert_eq!(impasses.collect::<Vec<_>>(), [(Blocked::TributeTooSmall, Some(30))]);
    let (turn, end) = war_end(&log);
    assert_eq!((turn, end.ending, end.gold), (30, Ending::Exhaustion, 30));
}

#[test]
fn one_civs_own_threshold_decides_when_it_sues() {
    let turn_of_peace = |option: &str| {
        let log = beaten("unit_cost: 700").set("start.civs.Gandhi.gold=5000").set(option).log(1);
        war_end(&log).0
    };
    // Gandhi starts at 700 + 500 + 200, and gains 10 a turn.
    assert_eq!(turn_of_peace("peace.seek=1500"), 11);
    assert_eq!(turn_of_peace("leaders.Gandhi.peace.seek=1450"), 6);
    assert_eq!(turn_of_peace("leaders.Shaka.peace.seek=1450"), 11);
    assert_eq!(turn_of_peace("eras.Ancient.peace_percent=95"), 3);
}

#[test]
fn peace_brings_every_unit_home_from_deep_in_enemy_land() {
    let position = beaten("unit_cost: 1000").set("start.civs.Gandhi.gold=50000").units(&[
        ("Shaka", "Legion", (21, 5), "count: 3"),
        ("Shaka", "Settlers", (22, 4), ""),
        ("Gandhi", "Musketeers", (20, 4), "count: 3"),
        ("Gandhi", "Musketeers", (10, 4), ""),
    ]);
    let mut game =
        position.set("base_attack_odds_change=-100").set("army.storm_cover_percent=10000").after(1);
    let realm = game.realm();
    assert!(!realm.civs[SHAKA].at_war());
    assert_eq!(realm.units.count(), 8);
    let in_gandhis_lands =
        |stack: &&casus::world::unit::Stack| realm.map[stack.tile].owner == Some(GANDHI);
    assert!(realm.stacks.unordered().filter(in_gandhis_lands).all(|it| it.owner == GANDHI));
    assert_eq!(realm.stacks[realm.cities[ULUNDI].garrison].units.len(), 3);
    assert_eq!(realm.relation(GANDHI, SHAKA).treaty_until, 11);
}

#[test]
fn a_war_across_water_ends_in_stalemate() {
    let strait: Vec<_> = (0..9).map(|y| (6, y)).collect();
    let log = Position::at_war().terrain('~', &strait).log(1);
    let (turn, end) = war_end(&log);
    assert_eq!((turn, end.ending), (40, Ending::Stalemate));
    assert_eq!(log.events().filter(|(_, it)| **it == Event::NoRoute { civ: SHAKA }).count(), 1);
}

#[test]
fn each_civ_judges_by_its_own_policy() {
    let peace = |options: &[&str]| {
        let position = options
            .iter()
            .fold(beaten("unit_cost: 1000").set("start.civs.Gandhi.gold=5000"), |it, option| {
                it.set(option)
            });
        position.set("turns=1").told("peace", "opener gold")
    };
    // Powers of 23 against 7 are past the 200% at which `might` refuses, and 69% apart.
    let powers = [
        "units.Legion.power=4",
        "units.Phalanx.power=2",
        "rating.power_per_hundred_citizens=100",
        "start.cities.Agra.size=1",
        "start.cities.Delhi.size=2",
    ];
    let with = |options: &[&str]| peace(&[&powers, options].concat());
    assert!(with(&["peace.policy=might"]).is_empty());
    assert_eq!(
        with(&["peace.policy=might", "leaders.Shaka.peace.might.refuse_percent=400"]),
        ["Gandhi 3450"]
    );
    assert!(with(&["leaders.Shaka.peace.policy=might"]).is_empty());
    assert_eq!(with(&["leaders.Gandhi.peace.policy=might"]), with(&[]));
    assert_eq!(with(&[]).len(), 1);
}

#[test]
fn under_war_success_battles_count_and_a_tech_can_buy_peace() {
    let war = r#"start.wars=[(attacker: "Shaka", defender: "Gandhi", turns: 20, attacker_feats: (attacks_won: 3))]"#;
    let position = beaten("")
        .set(war)
        .set("peace.policy=war_success")
        .set("contact_rand_peace_treaty=1")
        .set("make_peace_rand=0");
    let position = position.set("start.civs.Gandhi=(gold: 5000, techs: [Literacy, Pottery])");
    assert_eq!(position.told("peace", "turn payer tech treaty_turns"), ["1 Gandhi Pottery 10"]);
    assert_eq!(position.told("tech_learned", "civ tech"), ["Shaka Pottery"]);

    let mut game = reckless()
        .units(&[
            ("Shaka", "Armor", (9, 4), "count: 2"),
            ("Gandhi", "Warriors", (10, 4), "count: 2"),
        ])
        .after(1);
    let feats = game.realm().wars[casus::ids::WarId(1)].feats;
    assert_eq!((feats[0].attacks_won, feats[1].defences_won), (2, 0));
}

#[test]
fn only_under_war_score_is_a_target_left_alone_after_a_fruitless_war() {
    let is_left_alone = |policy: &str| {
        let position = Position::at_war()
            .set("peace.unfought_stalemate_turns=1")
            .set(&format!("peace.policy={policy}"));
        position.after(1).realm().relation(SHAKA, GANDHI).setback.is_some()
    };
    assert_eq!(["war_score", "might", "war_success"].map(is_left_alone), [true, false, false]);
}
