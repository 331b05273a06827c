//! What each government gives and costs, and the revolutions between them.

use serde_json::json;

use crate::position::{AGRA, DELHI, Position, SHAKA, ULUNDI};

const LASTING: [&str; 6] =
    ["Despotism", "Monarchy", "Communism", "Fundamentalism", "Republic", "Democracy"];

fn under_each<T>(position: &Position, measure: impl Fn(Position) -> T) -> [T; 6] {
    LASTING.map(|it| measure(position.clone().under(it)))
}

#[test]
fn despotism_docks_rich_tiles_and_free_governments_add_trade() {
    // The centre has 3 food and 2 trade, and each of three tiles 2 food and 1 trade.
    let position = Position::at_peace().set("terrain.Grassland.trade=1");
    let yields = under_each(&position, |it| {
        let output = it.city(ULUNDI, 0).output;
        (output.food_surplus, output.trade)
    });
    assert_eq!(yields, [(2, 5), (3, 5), (3, 5), (3, 5), (3, 9), (3, 9)]);
}

#[test]
fn a_celebrating_city_yields_as_under_a_freer_government() {
    let position = Position::at_peace()
        .set("terrain.Grassland.trade=1")
        .set("cities.size_limit=3")
        .with_buildings("Ulundi", "Hanging Gardens");
    let yields = under_each(&position, |it| {
        let output = it.city(ULUNDI, 2).output;
        (output.food_surplus, output.trade)
    });
    assert_eq!(yields, [(3, 5), (3, 9), (3, 9), (3, 9), (3, 9), (3, 9)]);
}

#[test]
fn no_rate_passes_the_governments_limit() {
    let rates = |option: &str| {
        under_each(&Position::at_peace().set(option), |it| it.civ(SHAKA, 1).state.rates)
    };
    assert_eq!(rates("budget.min_tax_rate=0").map(|it| it.science), [60, 70, 80, 50, 80, 100]);
    assert_eq!(rates("budget.min_tax_rate=100").map(|it| it.tax), [60, 70, 80, 80, 80, 100]);
    assert_eq!(rates("budget.min_luxury_rate=100").map(|it| it.luxury), [60, 70, 80, 80, 80, 100]);
}

#[test]
fn fundamentalism_halves_science() {
    let position = Position::at_peace().working().set("terrain.Grassland.road_trade=10");
    let science = |government| {
        position.clone().under(government).set("budget.min_tax_rate=50").civ(SHAKA, 1).science
    };
    assert_eq!(["Monarchy", "Fundamentalism"].map(science), [500, 250]);
}

#[test]
fn each_government_supports_its_own_number_of_units_for_nothing() {
    let position = Position::at_peace().set("start.cities.Ulundi.size=4").units(&[(
        "Shaka",
        "Warriors",
        (3, 4),
        "count: 10",
    )]);
    let upkeep = under_each(&position, |it| it.city(ULUNDI, 0).unit_upkeep(&it.config()));
    assert_eq!(upkeep, [6, 7, 7, 2, 10, 10]);
}

#[test]
fn only_fundamentalism_builds_fanatics_and_it_supports_them_for_nothing() {
    let position = Position::at_peace().set("start.techs=Fundamentalism").units(&[(
        "Shaka",
        "Fanatics",
        (3, 4),
        "count: 12",
    )]);
    let seen = under_each(&position, |it| {
        let config = it.config();
        let builds = it.civ(SHAKA, 0).means.units.iter().any(|it| config[it].government.is_some());
        (builds, it.city(ULUNDI, 0).unit_upkeep(&config))
    });
    assert_eq!(seen, [(false, 9), (false, 9), (false, 9), (true, 0), (false, 12), (false, 12)]);
}

#[test]
fn a_settler_eats_from_its_city() {
    let position = Position::at_peace().units(&[("Shaka", "Settlers", (3, 4), "")]);
    let surplus = under_each(&position, |it| it.city(ULUNDI, 0).output.food_surplus);
    assert_eq!(surplus, [2 - 1, 3 - 1, 3 - 2, 3 - 2, 3 - 2, 3 - 2]);
}

/// Agra is 10 tiles from Delhi, and its centre has 40 trade and 40 shields.
fn rich_province() -> Position {
    Position::at_peace().set("terrain.Grassland.road_trade=40").set("cities.centre_shields=40")
}

#[test]
fn corruption_and_waste_grow_with_distance_from_the_capital() {
    let losses = |city| {
        under_each(&rich_province(), |it| {
            let output = it.city(city, 0).output;
            (output.corruption, output.waste)
        })
    };
    // Despotism: 39 x 12 x 3 / 100. Monarchy: 40 x 10 x 3 / 120. Republic: 41 x 10 x 3 / 160.
    assert_eq!(losses(AGRA), [(14, 14), (10, 5), (0, 0), (0, 0), (7, 2), (0, 0)]);
    assert_eq!(losses(DELHI), [(0, 0); 6]);
}

#[test]
fn a_courthouse_halves_corruption_and_waste() {
    let output = rich_province().with_buildings("Agra", "Courthouse").city(AGRA, 0).output;
    assert_eq!((output.corruption, output.trade, output.waste, output.shields), (5, 35, 2, 38));
}

#[test]
fn a_civ_that_loses_its_capital_is_corrupt_everywhere_until_it_builds_a_palace() {
    let position = Position::at_war()
        .set("terrain.Grassland.road_trade=40")
        .set("cities.centre_shields=40")
        .set("seats.2.handicap.production_percent=100")
        .set("start.techs=Masonry")
        .set("army.garrison=0")
        .set("army.frontier_garrison=0")
        .set("army.threatened_garrison=0")
        .set("economy.settlers=0")
        .set("army.war_unit_prob=0")
        .set("economy.wonder_prob=0")
        .set("army.min_stack=1000")
        .set("army.storm_cover_percent=0")
        .units(&[("Shaka", "Legion", (19, 4), ""), ("Gandhi", "Phalanx", (10, 4), "")]);
    let output = position.city(AGRA, 2).output;
    // Distance counts as 32 for trade and 16 for shields.
    assert_eq!((output.corruption, output.waste), (32, 8));
    assert_eq!(position.city(AGRA, 8).output.corruption, 0);
    assert!(position.city(DELHI, 2).buildings.is_empty(), "its palace is gone");
}

fn aspiring_monarch() -> Position {
    Position::at_peace()
        .under("Despotism")
        .set("start.civs.Shaka.techs=Monarchy")
        .set("plan.governments=Republic,Monarchy")
}

fn adoptions(position: &Position) -> serde_json::Value {
    let events = position.events(1, "government_adopted");
    events.iter().map(|it| json!([it["turn"], it["civ"], it["government"]])).collect()
}

#[test]
fn a_revolution_brings_anarchy_until_a_turn_that_four_divides() {
    let expected = json!([[1, "Shaka", "Anarchy"], [4, "Shaka", "Monarchy"]]);
    assert_eq!(adoptions(&aspiring_monarch()), expected);
}

#[test]
fn anarchy_has_no_taxes_research_or_upkeep() {
    let position = aspiring_monarch()
        .working()
        .set("start.gold=10")
        .set("terrain.Grassland.road_trade=5")
        .set("budget.min_tax_rate=60")
        .with_buildings("Ulundi", "Barracks");
    let state = |turns| {
        let civ = position.civ(SHAKA, turns);
        (civ.gold, civ.science)
    };
    assert_eq!([3, 4].map(state), [(10, 0), (10 + 3 - 1, 200)]);
}

#[test]
fn the_statue_of_liberty_opens_every_government_after_one_turn_of_anarchy() {
    let position = aspiring_monarch().with_buildings("Ulundi", "Statue of Liberty");
    assert_eq!(adoptions(&position), json!([[1, "Shaka", "Anarchy"], [2, "Shaka", "Republic"]]));
}

#[test]
fn a_civ_passes_over_a_government_that_could_not_pay_for_its_army() {
    let adopted = |units: &str| {
        let position = aspiring_monarch()
            .set("start.civs.Shaka.techs=The Republic")
            .set("cities.centre_shields=6")
            .units(&[("Shaka", "Warriors", (3, 4), units)]);
        adoptions(&position)[1][2].clone()
    };
    // Despotism leaves it five shields, of which two are within 40%.
    assert_eq!(["count: 2", "count: 3"].map(adopted), ["Republic", "Monarchy"]);
}

#[test]
fn a_war_that_weighs_on_a_republic_brings_a_monarchy_until_well_after_the_peace() {
    let position = Position::at_war()
        .under("Republic")
        .set("turns=90")
        .set("start.techs=Monarchy,The Republic")
        .set("plan.governments=Republic")
        .set("plan.war_governments=Monarchy")
        .set("plan.support_limit_percent=10000")
        .set("peace.unfought_stalemate_turns=10")
        .set("army.min_stack=1000")
        .units(&[("Shaka", "Warriors", (0, 0), "count: 3")]);
    let revolutions = position.events(1, "revolution");
    let told: Vec<_> = revolutions
        .iter()
        .map(|it| json!([it["turn"], it["civ"], it["toward"], it["cause"]]))
        .collect();
    // Peace comes on turn 10, and the war footing lasts 20 turns more.
    assert_eq!(
        told,
        [json!([2, "Shaka", "Monarchy", "war"]), json!([31, "Shaka", "Republic", "choice"])]
    );
}

#[test]
fn two_turns_of_disorder_topple_a_democracy_but_not_a_republic() {
    let revolutions =
        |government| Position::at_peace().under(government).restless(6).events(1, "revolution");
    let first = &revolutions("Democracy")[0];
    assert_eq!(
        json!([first["turn"], first["civ"], first["cause"]]),
        json!([3, "Shaka", "disorder"])
    );
    assert!(revolutions("Republic").is_empty());
}

#[test]
fn a_toppled_government_stays_out_for_a_while() {
    let position = Position::at_peace()
        .under("Democracy")
        .restless(6)
        .set("turns=25")
        .set("start.civs.Shaka.techs=Democracy,The Republic")
        .set("plan.governments=Democracy,Republic");
    let turns =
        json!([[3, "Shaka", "Anarchy"], [4, "Shaka", "Republic"], [19, "Shaka", "Anarchy"]]);
    assert_eq!(adoptions(&position).as_array().unwrap()[..3], turns.as_array().unwrap()[..]);
}

#[test]
fn a_civ_at_war_comes_out_of_anarchy_with_a_government_for_war() {
    let position = aspiring_monarch()
        .set("turns=10")
        .set("start.civs.Shaka.techs=The Republic")
        .set("plan.war_governments=Monarchy");
    assert_eq!(adoptions(&position)[1][2], "Republic");
    let at_war = position.set("start.wars=[(attacker: Gandhi, defender: Shaka)]");
    assert_eq!(adoptions(&at_war), json!([[1, "Shaka", "Anarchy"], [4, "Shaka", "Monarchy"]]));
}

#[test]
fn anarchy_docks_rich_tiles_even_in_a_city_that_was_celebrating() {
    let position = aspiring_monarch()
        .working()
        .set("start.civs.Shaka.techs=[]")
        .set("economy.settlers=0")
        .set("start.techs=Ceremonial Burial,Alphabet,Code of Laws")
        .set("plan.techs=Monarchy")
        .set("seats.2.handicap.science_percent=0")
        .with_buildings("Ulundi", "Hanging Gardens");
    let turn = adoptions(&position)[0][0].as_i64().unwrap() as i32;
    assert_eq!([turn - 1, turn].map(|it| position.city(ULUNDI, it).output.food_surplus), [3, 2]);
}
