//! What makes citizens happy and unhappy, and what disorder and celebration do.

use casus::ids::CityId;
use casus::model::happiness::Order;

use crate::position::{Position, SHAKA, ULUNDI};

/// Ulundi's happy, content and unhappy citizens.
fn mood_on(position: &Position, turn: i32) -> [i32; 3] {
    let morale = position.city(ULUNDI, turn).output.morale;
    [morale.happy, morale.content, morale.unhappy]
}

fn mood(position: &Position) -> [i32; 3] {
    mood_on(position, 0)
}

fn restless(size: i32) -> Position {
    Position::at_peace().restless(size)
}

fn twelve_with(buildings: &str, techs: &str) -> [i32; 3] {
    mood(&restless(12).with_buildings("Ulundi", buildings).set(&format!("start.techs={techs}")))
}

#[test]
fn the_first_four_citizens_are_content() {
    assert_eq!([4, 5, 8].map(|it| mood(&restless(it))), [[0, 4, 0], [0, 4, 1], [0, 4, 4]]);
}

#[test]
fn two_luxuries_make_one_citizen_a_step_happier_and_a_marketplace_adds_half() {
    let position = restless(7).set("terrain.Grassland.road_trade=20");
    let at = |rate: i32| position.clone().set(&format!("budget.min_luxury_rate={rate}"));
    assert_eq!(mood_on(&at(20), 1), [2, 2, 3]);
    assert_eq!(mood_on(&at(20).with_buildings("Ulundi", "Marketplace"), 1), [3, 1, 3]);
    // With nobody content left, it takes two steps to make an unhappy citizen happy.
    assert_eq!(mood_on(&at(70), 1), [5, 1, 1]);
}

#[test]
fn buildings_calm_more_or_fewer_with_certain_techs() {
    let calmed = |(buildings, techs)| 8 - twelve_with(buildings, techs)[2];
    let cases = [
        ("Temple", "[]"),
        ("Temple", "Mysticism"),
        ("Colosseum", "[]"),
        ("Colosseum", "Electronics"),
        ("Cathedral", "[]"),
        ("Cathedral", "Theology"),
        ("Cathedral", "Communism"),
    ];
    assert_eq!(cases.map(calmed), [1, 2, 3, 4, 3, 4, 2]);
}

#[test]
fn wonders_calm_and_cheer_their_own_city() {
    assert_eq!(twelve_with("Temple, Oracle", "Mysticism"), [0, 8, 4]);
    assert_eq!(twelve_with("Temple, Oracle", "Mysticism, Theology"), [0, 6, 6]);
    assert_eq!(twelve_with("Michelangelo's Chapel, Cathedral", "[]"), [0, 7, 5]);
    assert_eq!(twelve_with("Shakespeare's Theatre", "[]"), [0, 12, 0]);
    assert_eq!(twelve_with("Hanging Gardens", "[]"), [3, 1, 8]);
}

#[test]
fn wonders_in_another_city_reach_this_one() {
    let elsewhere = |wonder: &str| {
        let city = format!(
            r#"start.cities.Nobamba=(owner: "Shaka", at: (3, 8), buildings: [{wonder:?}])"#
        );
        mood(&restless(8).set(&city))
    };
    assert_eq!(elsewhere("Michelangelo's Chapel"), [0, 7, 1]);
    assert_eq!(elsewhere("J. S. Bach's Cathedral"), [0, 6, 2]);
    assert_eq!(elsewhere("Hanging Gardens"), [1, 3, 4]);
    assert_eq!(elsewhere("Cure for Cancer"), [1, 3, 4]);
    assert_eq!(elsewhere("Shakespeare's Theatre"), [0, 4, 4]);
}

#[test]
fn a_palace_makes_one_citizen_happy_under_democracy() {
    assert_eq!(
        ["Republic", "Democracy"].map(|it| mood(&restless(4).under(it))),
        [[0, 4, 0], [1, 3, 0]]
    );
}

#[test]
fn up_to_three_units_keep_martial_law() {
    let unhappy = |(government, units): (&str, &str)| {
        mood(&restless(12).under(government).units(&[("Shaka", "Warriors", (3, 4), units)]))[2]
    };
    let cases = [
        ("Despotism", "count: 2"),
        ("Monarchy", "count: 5"),
        ("Communism", "count: 5"),
        ("Republic", "count: 5"),
    ];
    assert_eq!(cases.map(unhappy), [6, 5, 2, 8]);
}

#[test]
fn nobody_is_unhappy_under_fundamentalism_and_temples_pay_tithes() {
    let position = restless(12)
        .under("Fundamentalism")
        .with_buildings("Ulundi", "Temple, Colosseum, Barracks");
    assert_eq!(mood(&position), [0, 12, 0]);
    let estate = position.city(ULUNDI, 0).estate;
    assert_eq!((estate.tithes, estate.upkeep), (4, 1));
    assert_eq!(position.civ(SHAKA, 2).gold, 2 * (4 - 1) + 1, "with half a gold a turn in tax");
}

/// Eight content citizens, and three Legions at `at`.
fn with_army(government: &str, at: (i32, i32)) -> Position {
    restless(8)
        .set("seats.1.handicap.content_citizens=4")
        .set("buildings.Palace.under_government.Democracy.happy=0")
        .under(government)
        .units(&[("Shaka", "Legion", at, "count: 3"), ("Shaka", "Settlers", (4, 5), "")])
}

#[test]
fn units_in_the_field_upset_a_republic_and_a_democracy() {
    let unhappy = |at, buildings: &str| {
        ["Monarchy", "Republic", "Democracy"]
            .map(|it| mood(&with_army(it, at).with_buildings("Ulundi", buildings))[2])
    };
    assert_eq!(unhappy((3, 4), "[]"), [0, 0, 0]);
    assert_eq!(unhappy((4, 4), "[]"), [0, 2, 6]);
    assert_eq!(unhappy((4, 4), "Police Station"), [0, 0, 3]);
    assert_eq!(unhappy((4, 4), "Women's Suffrage"), [0, 0, 3]);
}

#[test]
fn wonders_ease_the_unhappiness_of_war_but_buildings_do_not() {
    let unhappy = |it| mood(&with_army("Democracy", (4, 4)).with_buildings("Ulundi", it))[2];
    assert_eq!(
        ["Colosseum", "Michelangelo's Chapel", "J.S. Bach's Cathedral"].map(unhappy),
        [6, 6, 4]
    );
}

#[test]
fn a_fortress_within_three_tiles_of_a_city_is_not_the_field() {
    let unhappy = |x: i32| {
        mood(
            &with_army("Republic", (x, 0))
                .set("start.cities.Ulundi.at=(3, 0)")
                .set(&format!("map.tiles=[(at: ({x}, 0), fortress: true)]")),
        )[2]
    };
    assert_eq!([6, 7].map(unhappy), [0, 2]);
}

#[test]
fn an_empire_past_its_limit_has_an_unhappy_citizen_in_more_and_more_cities() {
    let unhappy = |government: &str, cities: u32| {
        let mut position = restless(4).under(government).set("difficulties.Prince.empire_size=2");
        for number in 1..cities {
            position = position.set(&format!(
                r#"start.cities.Kraal {number}=(owner: "Shaka", at: ({}, 8), size: 4)"#,
                3 * number
            ));
        }
        let mut game = position.after(0);
        let realm = game.realm();
        let ids = [0].into_iter().chain(3..cities + 2);
        ids.map(|it| realm.cities[CityId(it)].output.morale.unhappy).collect::<Vec<_>>()
    };
    assert_eq!(unhappy("Despotism", 2), [0, 0]);
    assert_eq!(unhappy("Despotism", 3), [0, 0, 1]);
    assert_eq!(unhappy("Despotism", 4), [1; 4]);
    assert_eq!(unhappy("Despotism", 6), [2; 6]);
    assert_eq!(unhappy("Monarchy", 6), [1; 6]);
    assert_eq!(unhappy("Communism", 6), [0; 6]);
}

#[test]
fn a_city_in_disorder_makes_no_shields_or_tax_but_still_researches() {
    let state = |size| {
        let position = restless(size)
            .working()
            .set("terrain.Grassland.road_trade=5")
            .set("budget.min_tax_rate=60");
        let (city, civ) = (position.city(ULUNDI, 1), position.civ(SHAKA, 1));
        (city.order, city.shields, civ.gold, civ.science)
    };
    assert_eq!([4, 5].map(state), [(Order::Calm, 1, 3, 200), (Order::Disorder, 0, 0, 200)]);
}

#[test]
fn a_city_in_disorder_can_buy_a_temple_but_not_a_defender() {
    let threatened = |size| {
        Position::at_war()
            .restless(size)
            .set("cities.buy_gold_per_shield=2")
            .set("start.civs.Shaka.gold=160")
            .set("army.min_stack=1000")
            .set("army.storm_cover_percent=10000")
            .terrain('m', &[(5, 4), (6, 3), (6, 4), (6, 5)])
            .units(&[("Gandhi", "Warriors", (5, 4), "")])
    };
    let defenders = |size| threatened(size).city(ULUNDI, 2).supported_units;
    assert_eq!([4, 5].map(defenders), [1, 0]);
    let position = threatened(5).set("start.techs=Ceremonial Burial");
    assert_eq!((position.civ(SHAKA, 1).gold, mood_on(&position, 1)), (0, [0, 5, 0]));
}

#[test]
fn a_city_takes_on_just_enough_entertainers_to_keep_order() {
    let position = restless(6).set("budget.max_entertainers_percent=50");
    let output = position.city(ULUNDI, 0).output;
    assert_eq!((output.entertainers, output.food_surplus, mood(&position)), (2, -1, [2, 0, 2]));
    assert_eq!(position.city(ULUNDI, 1).order, Order::Calm);
}

#[test]
fn a_civ_pays_for_luxuries_when_they_cost_less_than_entertainers() {
    let rate = |worth: i32| {
        let position = restless(6)
            .set("terrain.Grassland.road_trade=20")
            .set("budget.max_luxury_rate=100")
            .set("budget.max_entertainers_percent=50")
            .set(&format!("budget.entertainer_worth={worth}"));
        position.civ(SHAKA, 1).state.rates.luxury
    };
    // A fifth of 20 trade stands in for two entertainers.
    assert_eq!([1, 7].map(rate), [0, 20]);
}

fn joyful(government: &str) -> Position {
    Position::at_peace().under(government).with_buildings("Ulundi", "Hanging Gardens")
}

#[test]
fn a_city_of_three_celebrates_when_half_are_happy_and_none_unhappy() {
    let order = |size: i32| {
        joyful("Monarchy").set(&format!("start.cities.Ulundi.size={size}")).city(ULUNDI, 1).order
    };
    assert_eq!(
        [2, 3, 6, 7].map(order),
        [Order::Calm, Order::Celebration, Order::Celebration, Order::Calm]
    );
    assert_eq!(joyful("Monarchy").restless(5).city(ULUNDI, 1).order, Order::Calm);
    let revolting =
        joyful("Despotism").set("start.techs=Monarchy").set("plan.governments=Monarchy");
    assert_eq!(revolting.city(ULUNDI, 2).order, Order::Calm, "anarchy");
}

#[test]
fn celebration_grows_a_free_city_each_further_turn_while_it_has_food_and_room() {
    let sizes = |position: Position| [1, 2, 3, 9].map(|turn| position.city(ULUNDI, turn).size);
    assert_eq!(sizes(joyful("Republic")), [3, 4, 5, 7]);
    assert_eq!(sizes(joyful("Democracy")), [3, 4, 5, 8]);
    assert_eq!(sizes(joyful("Monarchy")), [3; 4]);
    assert_eq!(sizes(joyful("Republic").set("cities.food_per_citizen=3")), [3; 4]);
}

#[test]
fn a_civ_that_values_celebration_raises_luxuries_for_it_and_lowers_them_after() {
    let position = Position::at_peace().under("Republic").set("terrain.Grassland.trade=1");
    assert_eq!(position.city(ULUNDI, 30).size, 3);
    let position = position.set("budget.celebration_worth=60").set("budget.review_turns=1");
    assert_eq!(position.city(ULUNDI, 30).size, 8);
    assert_eq!([1, 30].map(|turn| position.civ(SHAKA, turn).state.rates.luxury), [40, 0]);
}

#[test]
fn a_civ_pays_more_for_luxuries_to_stop_riots_that_would_topple_it() {
    let rate = |government| {
        let position = restless(6)
            .under(government)
            .set(r#"start.cities.Nobamba=(owner: "Shaka", at: (3, 8), size: 4)"#)
            .set("buildings.Palace.under_government.Democracy.happy=0")
            .set("terrain.Grassland.road_trade=19")
            .set("budget.max_luxury_rate=100")
            .set("budget.entertainer_worth=1");
        position.civ(SHAKA, 1).state.rates.luxury
    };
    // Order costs a fifth of nearly 40 trade: more than Ulundi's six citizens, and less than all ten.
    assert_eq!(["Republic", "Democracy"].map(rate), [0, 20]);
}

#[test]
fn a_civ_does_not_court_growth_that_its_city_could_not_feed() {
    let position = Position::at_peace()
        .under("Republic")
        .set("terrain.Grassland.trade=1")
        .set("terrain.Grassland.food=0")
        .set("terrain.Grassland.irrigation_food=7")
        .set("budget.celebration_worth=60");
    assert_eq!((position.civ(SHAKA, 1).state.rates.luxury, position.city(ULUNDI, 5).size), (0, 3));
}

#[test]
fn a_city_that_works_trade_to_keep_order_goes_back_to_food_when_it_can() {
    let position = restless(5)
        .set("budget.min_luxury_rate=50")
        .set("cities.food_per_citizen=1")
        .terrain('~', &[(2, 3), (2, 4), (2, 5)])
        .units(&[("Shaka", "Warriors", (4, 4), "")]);
    // The Warriors come home on turn 1, and keep martial law from turn 2.
    let state = |turn| {
        let city = position.city(ULUNDI, turn);
        (city.order, city.output.trade)
    };
    assert_eq!([1, 2].map(state), [(Order::Calm, 7), (Order::Calm, 1)]);
}

#[test]
fn an_unhappy_city_keeps_a_second_unit_for_martial_law() {
    let garrison = |size| {
        let position = restless(size)
            .set("budget.max_entertainers_percent=50")
            .set("terrain.Grassland.food=4")
            .set("seats.1.handicap.production_percent=1000")
            .set("cities.centre_shields=5")
            .set("economy.settlers=0");
        position.city(ULUNDI, 10).supported_units
    };
    assert_eq!([4, 7].map(garrison), [1, 2]);
}

#[test]
fn a_city_adds_an_entertainer_to_celebrate_if_its_civ_allows() {
    let state = |allowed: i32| {
        let position = joyful("Republic")
            .set("start.cities.Ulundi.size=7")
            .set(&format!("budget.celebration_entertainers={allowed}"));
        let output = position.city(ULUNDI, 0).output;
        (output.order, output.entertainers)
    };
    assert_eq!([0, 2].map(state), [(Order::Calm, 0), (Order::Celebration, 1)]);
}
