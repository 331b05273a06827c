//! The points of a tribute, and the package that pays them.

use std::cmp::Reverse;

use casus::model::tribute::{Assets, Claim, Package, TributeParams};
use proptest::prelude::*;

use crate::support::seeded;

/// Offense and defense are in whole points.
fn points(lead: i64, offense: i64, defense: i64, invaders: i32) -> i64 {
    let (receiver_offense, payer_defense) = (100 * offense, 100 * defense);
    TributeParams::default().points(&Claim { lead, receiver_offense, payer_defense, invaders })
}

fn assets(gold: i64, luxuries: i32, city_sizes: &[i32]) -> Assets {
    Assets { gold, luxuries, city_sizes: city_sizes.to_vec(), tech_values: Vec::new() }
}

fn package(gold: i64, luxuries: i32, cities: &[usize]) -> Package {
    Package { gold, luxuries, cities: cities.to_vec(), tech: None }
}

fn best(points: i64, assets: Assets) -> Package {
    TributeParams::default().best_package(points, &assets)
}

/// Tries every set of cities with every number of luxuries. The best has the most value, then the
/// least of it in cities, then the fewest luxuries.
fn brute_force(params: &TributeParams, points: i64, assets: &Assets) -> (i64, i64, i32) {
    let mut options = Vec::new();
    for set in 0..1u32 << assets.city_sizes.len() {
        let chosen = assets.city_sizes.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
        let cities: i64 =
            chosen.map(|(_, size)| i64::from(params.city + params.citizen * size)).sum();
        for luxuries in 0..=assets.luxuries {
            let goods = cities + i64::from(luxuries * params.luxury);
            if goods <= points {
                options.push(((goods + assets.gold).min(points), cities, luxuries));
            }
        }
    }
    let best = options.into_iter().min_by_key(|&(value, a, b)| (Reverse(value), a, b));
    best.expect("paying nothing is an option")
}

#[test]
fn a_lead_of_700_at_a_ratio_of_2_with_5_invaders_is_1850_points() {
    assert_eq!(points(700, 1000, 500, 5), 1850);
}

#[test]
fn the_ratio_is_not_rounded_before_it_multiplies_the_lead() {
    assert_eq!(points(900, 400, 300, 0), 200 + 1200);
}

#[test]
fn with_no_lead_the_tribute_is_200_and_50_an_invader() {
    assert_eq!([0, 3].map(|invaders| points(0, 1000, 500, invaders)), [200, 350]);
}

#[test]
fn a_payer_with_no_defense_counts_as_having_one_point() {
    assert_eq!([0, 1, 2].map(|defense| points(10, 30, defense, 0)), [500, 500, 350]);
}

#[test]
fn a_lead_of_minus_150_is_50_points_or_100_with_one_invader_whatever_the_ratio() {
    for offense in [501, 1000, 9000] {
        assert_eq!([0, 1].map(|invaders| points(-150, offense, 500, invaders)), [50, 100]);
    }
}

#[test]
fn points_never_fall_below_0() {
    assert_eq!([-199, -200, -5000].map(|lead| points(lead, 1000, 500, 0)), [1, 0, 0]);
}

#[test]
fn gold_is_worth_1_a_luxury_240_and_a_city_1000_and_100_a_citizen() {
    let values =
        [package(7, 0, &[]), package(0, 1, &[]), package(0, 0, &[1]), package(7, 2, &[0, 1])]
            .map(|it| TributeParams::default().value(&it, &assets(7, 2, &[3, 8])));
    assert_eq!(values, [7, 240, 1800, 7 + 480 + 1300 + 1800]);
}

#[test]
fn a_tribute_of_1850_buys_that_much_gold() {
    assert_eq!(best(1850, assets(5000, 0, &[])), package(1850, 0, &[]));
}

#[test]
fn a_tribute_of_1850_buys_7_luxuries_topped_up_with_gold() {
    assert_eq!(best(1850, assets(0, 10, &[])), package(0, 7, &[]));
    assert_eq!(best(1850, assets(200, 10, &[])), package(170, 7, &[]));
}

#[test]
fn a_tribute_of_1850_buys_a_city_of_size_8_topped_up_with_gold() {
    assert_eq!(best(1850, assets(0, 0, &[7, 8, 9])), package(0, 0, &[1]));
    assert_eq!(best(1850, assets(100, 0, &[7, 8, 9])), package(50, 0, &[1]));
}

#[test]
fn two_small_cities_are_chosen_where_they_come_closer_than_the_largest() {
    assert_eq!(best(2500, assets(0, 0, &[12, 2, 3])), package(0, 0, &[1, 2]));
}

#[test]
fn a_payer_that_cannot_reach_the_points_puts_up_all_it_has() {
    assert_eq!(best(9000, assets(30, 2, &[4, 1])), package(30, 2, &[0, 1]));
}

#[test]
fn of_equal_packages_a_payer_parts_with_gold_first_and_with_the_city_it_listed_first() {
    assert_eq!(best(1850, assets(1850, 10, &[8])), package(1850, 0, &[]));
    assert_eq!(best(1850, assets(0, 0, &[8, 8])), package(0, 0, &[0]));
}

#[test]
fn a_receiver_accepts_75_percent_of_the_points_and_not_a_coin_less() {
    let accepts = |value, points| value >= TributeParams::default().least(points);
    assert_eq!([749, 750, 1000].map(|value| accepts(value, 1000)), [false, true, true]);
    // Three quarters of 1,850 is 1,387.5.
    assert_eq!([1387, 1388].map(|value| accepts(value, 1850)), [false, true]);
}

#[test]
fn a_tribute_of_0_points_takes_nothing_and_is_accepted() {
    assert_eq!(best(0, assets(500, 3, &[1])), Package::default());
    assert_eq!(TributeParams::default().least(0), 0);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_best_package_is_the_one_that_brute_force_finds_and_never_exceeds_the_points(
        (luxury, city, citizen) in prop_oneof![Just((240, 1000, 100)), (1..500, 1..1500, 0..150)],
        points in 0..9000i64,
        gold in prop_oneof![0..50i64, 0..2000i64],
        luxuries in 0..6,
        city_sizes in prop::collection::vec(1..15, 0..7),
    ) {
        let params = TributeParams { luxury, city, citizen, ..TributeParams::default() };
        let assets = assets(gold, luxuries, &city_sizes);
        let best = params.best_package(points, &assets);
        let value = params.value(&best, &assets);
        let in_cities = params.value(&package(0, 0, &best.cities), &assets);
        prop_assert!(value <= points);
        prop_assert!((0..=gold).contains(&best.gold));
        prop_assert!(best.cities.is_sorted_by(|a, b| a < b), "no city twice: {best:?}");
        prop_assert_eq!((value, in_cities, best.luxuries), brute_force(&params, points, &assets));
    }
}
