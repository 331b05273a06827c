//! Taxes, purchases, and what a civ loses when it cannot pay.

use casus::world::city::Project;
use serde_json::json;

use crate::position::{AGRA, DELHI, Position, SHAKA, ULUNDI};

#[test]
fn a_civ_taxes_the_least_that_covers_its_upkeep() {
    let position = Position::at_peace().under("Democracy").set("terrain.Grassland.road_trade=19");
    let tax = |buildings| {
        position.clone().with_buildings("Ulundi", buildings).civ(SHAKA, 1).state.rates.tax
    };
    // A tenth of its 20 trade is 2 gold.
    assert_eq!(["[]", "Aqueduct", "Aqueduct, Barracks"].map(tax), [0, 10, 20]);
}

#[test]
fn a_civ_in_debt_sells_the_building_that_it_values_least() {
    let position = Position::at_peace().with_buildings("Ulundi", "Barracks, Granary");
    let sale = &position.events(1, "building_sold")[0];
    assert_eq!(json!([sale["turn"], sale["building"]]), json!([1, "Barracks"]));
    // 0.7 in tax, 2 in upkeep and 40 from the sale.
    assert_eq!(position.civ(SHAKA, 1).gold, 38);
}

#[test]
fn a_city_gives_up_the_units_that_it_cannot_pay_for_but_not_those_placed_for_good() {
    let left = |fields: &str| {
        let position = Position::at_peace().under("Republic").set("cities.centre_shields=2");
        position.units(&[("Shaka", "Warriors", (3, 4), fields)]).city(ULUNDI, 1).supported_units
    };
    assert_eq!(["count: 5, permanent: false", "count: 5"].map(left), [2, 5]);
}

#[test]
fn a_city_keeps_its_last_defender_whatever_it_costs() {
    let position = Position::at_peace().under("Republic").set("cities.centre_shields=0");
    let position = position.units(&[("Shaka", "Warriors", (3, 4), "count: 3, permanent: false")]);
    assert_eq!(position.city(ULUNDI, 5).supported_units, 1);
}

#[test]
fn famine_takes_a_settler_before_a_citizen() {
    let hungry = Position::at_peace().set("cities.food_per_citizen=4");
    assert_eq!(hungry.city(ULUNDI, 1).size, 2);
    let position = hungry.units(&[("Shaka", "Settlers", (3, 4), "permanent: false")]);
    assert_eq!(position.city(ULUNDI, 1).size, 3);
    assert_eq!(position.events(1, "unit_disbanded")[0]["want"], "food");
}

#[test]
fn spare_gold_buys_a_building_at_two_a_shield_and_a_wonder_at_four() {
    let gold_left = |option: &str| {
        let position = Position::at_peace()
            .working()
            .set("cities.centre_shields=30")
            .set("terrain.Grassland.road_trade=0")
            .set("cities.buy_gold_per_shield=2")
            .set("start.gold=1000")
            .set("economy.settlers=0")
            .set("army.garrison=0")
            .set("buildings.Granary.cost=100")
            .set("budget.buy_from_percent=1")
            .set("start.civs.Shaka.techs=Pottery")
            .set(option);
        position.civ(SHAKA, 2).gold
    };
    // Two turns have put 60 shields into the Hanging Gardens, or into a costlier Granary.
    assert_eq!(gold_left("economy.wonder_prob=100"), 1000 - 4 * 140);
    assert_eq!(gold_left("economy.wonder_prob=0"), 1000 - 2 * 40);
}

#[test]
fn citizens_with_no_tile_are_scientists_or_at_need_taxmen() {
    let position = Position::at_peace()
        .working()
        .set("terrain.Grassland.road_trade=0")
        .set("cities.food_per_citizen=0")
        .set("start.cities.Ulundi.size=22");
    let state = |position: Position| {
        let civ = position.civ(SHAKA, 1);
        (civ.gold, civ.science)
    };
    assert_eq!(state(position.clone()), (0, 600));
    assert_eq!(state(position.with_buildings("Ulundi", "Barracks")), (6 - 1, 0));
}

#[test]
fn a_building_that_pays_for_itself_is_sold_last() {
    let position = Position::at_peace()
        .set("terrain.Grassland.road_trade=4")
        .with_buildings("Ulundi", "Marketplace, Factory");
    assert_eq!(position.events(1, "building_sold")[0]["building"], "Factory");
}

#[test]
fn another_city_takes_on_the_units_that_one_cannot_pay_for() {
    let position = Position::at_peace().set("cities.centre_shields=1").units(&[(
        "Gandhi",
        "Warriors",
        (20, 4),
        "count: 9, permanent: false",
    )]);
    assert_eq!([DELHI, AGRA].map(|it| position.city(it, 1).supported_units), [4, 3]);
    assert_eq!(position.events(1, "unit_disbanded").len(), 2);
}

#[test]
fn a_city_builds_no_settler_that_it_could_not_feed() {
    let builds_one = |government| {
        let position = Position::at_peace()
            .under(government)
            .set("army.garrison=0")
            .set("economy.min_site_value=1")
            .set("cities.centre_shields=5")
            .set("terrain.Grassland.irrigation_food=0")
            .set("cities.food_per_citizen=1")
            .set("terrain.Grassland.food=1");
        matches!(position.city(ULUNDI, 1).project, Project::Unit(kind) if position.config()[kind].settles)
    };
    assert_eq!(["Monarchy", "Republic"].map(builds_one), [true, false]);
}

#[test]
fn a_civ_that_can_barely_pay_its_upkeep_builds_nothing_that_adds_to_it() {
    let builds = |trade: i32| {
        let position = Position::at_peace()
            .with_buildings("Ulundi", "Aqueduct")
            .set(&format!("terrain.Grassland.road_trade={trade}"))
            .set("start.gold=100")
            .set("economy.settlers=0")
            .set("army.garrison=0")
            .set("seats.1.handicap.production_percent=1000")
            .set("cities.centre_shields=10")
            .set("start.techs=Pottery")
            .set("economy.wonder_prob=0");
        // The Palace, the Aqueduct, and the Granary that it began before its first budget.
        position.city(ULUNDI, 10).buildings.len() > 3
    };
    assert_eq!([1, 20].map(builds), [false, true]);
}
