//! Wars over the sea: the plot, the convoy, the landing, and marines.

use casus::event::Event;
use casus::model::combat::Domain;

use crate::position::{AGRA, Position, SHAKA, battles, first_battle, reckless};

/// Shaka has an army and a grudge, and rolls for war every turn.
fn plotting(
    sea: std::ops::RangeInclusive<usize>,
    ships: &[(&str, &str, (i32, i32), &str)],
) -> Position {
    Position::at_peace()
        .sea(sea)
        .set("seats.1.max_war_rand=1")
        .set("seats.1.max_war_distant_power_ratio=200")
        .set("seats.1.max_war_min_adjacent_land_percent=0")
        .set("plotting.offensive_types=0")
        .set(r#"start.relations=[(civ: "Shaka", toward: "Gandhi", attitude: -50)]"#)
        .units(
            &[
                &[("Shaka", "Legion", (3, 4), "count: 9"), ("Gandhi", "Warriors", (10, 4), "")],
                ships,
            ]
            .concat(),
        )
}

#[test]
fn an_army_crosses_the_sea_and_the_war_begins_as_it_lands() {
    let position = plotting(4..=9, &[("Shaka", "Transport", (3, 4), "")]);
    let [plot, war, landing, capture] = ["war_plotted", "war_declared", "landing", "city_captured"]
        .map(|it| position.events(1, it).remove(0));
    assert_eq!((&plot["by_sea"], &plot["city"]), (&true.into(), &"Agra".into()));
    assert_eq!((&landing["turn"], &landing["units"]), (&war["turn"], &8.into()));
    assert_eq!((&capture["city"], &capture["by"]), (&"Agra".into(), &"sea".into()));
    assert!(position.events(1, "battle")[0]["turn"].as_i64() >= landing["turn"].as_i64());
}

#[test]
fn no_civ_plots_on_a_target_that_it_cannot_reach() {
    let plots = |sea, ships: &[_]| !plotting(sea, ships).events(1, "war_plotted").is_empty();
    let triremes = [("Shaka", "Trireme", (3, 4), "count: 4")];
    assert!(!plots(4..=9, &[]), "it has no ships");
    assert!(!plots(4..=9, &triremes), "they cannot cross open sea");
    assert!(plots(4..=5, &triremes));
    let inland = plotting(5..=9, &[]).set("start.techs=Navigation");
    assert!(inland.events(1, "war_plotted").is_empty(), "it has no port");
}

#[test]
fn a_civ_builds_the_ships_that_its_plot_needs() {
    let position = plotting(4..=9, &[])
        .set("start.techs=Navigation")
        .set("cities.centre_shields=30")
        .set("economy.settlers=0")
        .set("seats.1.handicap.production_percent=300");
    let landings = position.events(1, "landing");
    assert!(landings.iter().map(|it| it["units"].as_i64().unwrap()).sum::<i64>() >= 4);
}

#[test]
fn an_army_lands_on_the_nearest_beach_and_marches_inland() {
    let position = plotting(4..=5, &[("Shaka", "Trireme", (3, 4), "count: 4")]);
    assert_eq!(position.events(1, "landing")[0]["at"][0], 5);
    assert_eq!(position.events(1, "city_captured")[0]["by"], "sea");
}

fn offshore(kind: &str) -> Position {
    reckless().sea(4..=9).units(&[
        ("Shaka", "Transport", (9, 4), ""),
        ("Shaka", kind, (9, 4), "count: 4"),
        ("Gandhi", "Warriors", (10, 4), ""),
    ])
}

#[test]
fn marines_storm_a_city_from_their_ship_and_others_must_land_first() {
    let marines = offshore("Marines");
    assert_eq!(first_battle(&marines).attack, 8.0);
    let mut game = marines.game(1);
    assert!(
        game.step().iter().any(|it| matches!(it, Event::CityCaptured(it) if it.by == Domain::Sea))
    );
    assert_eq!(game.realm().cities[AGRA].size, 2, "only the capture costs a citizen");

    let mut game = offshore("Armor").game(1);
    assert!(battles(game.step()).is_empty());
    assert!(offshore("Armor").tiles_of("Armor", 1).iter().all(|&(x, _)| x == 10));
    game.step();
    assert_eq!(game.realm().cities[AGRA].owner, SHAKA);
}

#[test]
fn a_peace_brings_a_landed_army_home() {
    let position = Position::at_war()
        .sea(4..=9)
        .set("base_attack_odds_change=-100")
        .units(&[
            ("Shaka", "Legion", (11, 4), "count: 2"),
            ("Gandhi", "Mechanized Infantry", (10, 4), ""),
        ])
        .set("turns=200");
    let end = position.events(1, "peace")[0]["turn"].as_i64().unwrap() as i32;
    assert!(position.tiles_of("Legion", end - 1).iter().all(|&(x, _)| x > 9));
    assert_eq!(position.tiles_of("Legion", end), [(3, 4); 2]);
}

#[test]
fn a_port_on_two_seas_sends_its_army_over_the_smaller_one_too() {
    let behind = (0..3).flat_map(|x| (0..9).map(move |y| (x, y)));
    let water: Vec<_> = behind.chain((0..9).map(|y| (4, y))).collect();
    let position = plotting(4..=4, &[("Shaka", "Transport", (3, 4), "")]).terrain('~', &water);
    assert_eq!(position.events(1, "landing")[0]["at"][0], 4);
}

#[test]
fn an_army_lands_spread_out_from_ships_that_sail_apart() {
    let position = reckless()
        .sea(4..=9)
        .units(&[
            ("Shaka", "Legion", (3, 4), "count: 25"),
            ("Shaka", "Transport", (3, 4), "count: 3"),
            ("Gandhi", "Armor", (10, 4), "count: 3"),
        ])
        .set("army.launch_cover_percent=0");
    let landings = position.events(1, "landing");
    assert!(landings.len() >= 3 && landings.iter().all(|it| it["units"].as_i64() <= Some(8)));
    let ashore: Vec<_> = position
        .tiles_of("Legion", landings[0]["turn"].as_i64().unwrap() as i32)
        .into_iter()
        .filter(|&(x, _)| x >= 10)
        .collect();
    assert!(
        ashore.len() >= 16
            && ashore.iter().all(|it| ashore.iter().filter(|&other| other == it).count() <= 4)
    );
}
