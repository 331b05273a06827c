//! Rates, support, corruption and the senate, with Civilization II's governments as the yardstick.

use casus::model::government::{GoverningRules, Grounds, Regime};
use proptest::prelude::*;

use crate::support::seeded;

fn despotism() -> Regime {
    Regime {
        max_rate: 60,
        free_units: 0,
        free_units_per_citizen: 1,
        corruption_divisor: 5,
        despotic: true,
        empire_size_percent: 100,
        ..Regime::default()
    }
}

fn monarchy() -> Regime {
    Regime {
        max_rate: 70,
        free_units: 3,
        corruption_divisor: 6,
        waste_divisor: 2,
        empire_size_percent: 150,
        ..Regime::default()
    }
}

fn communism() -> Regime {
    Regime { corruption_divisor: 7, fixed_distance: Some(1), empire_size_percent: 0, ..monarchy() }
}

fn republic() -> Regime {
    Regime {
        max_rate: 80,
        free_units: 0,
        field_unhappy: 1,
        free_field_units: 1,
        corruption_divisor: 8,
        waste_divisor: 3,
        ..Regime::default()
    }
}

fn democracy() -> Regime {
    Regime { max_rate: 100, free_units: 0, field_unhappy: 2, ..Regime::default() }
}

/// Tax, luxury and science.
fn split(regime: &Regime, luxury: i32, tax: i32) -> [i32; 3] {
    let rates = regime.rates(luxury, tax);
    [rates.tax, rates.luxury, rates.science]
}

#[test]
fn what_one_rate_cannot_take_goes_to_another() {
    assert_eq!(split(&despotism(), 20, 30), [30, 20, 50]);
    assert_eq!(split(&despotism(), 0, 0), [40, 0, 60]);
    assert_eq!(split(&monarchy(), 0, 100), [70, 0, 30]);
    assert_eq!(split(&republic(), 100, 100), [20, 80, 0]);
    assert_eq!(split(&democracy(), 0, 0), [0, 0, 100]);
}

#[test]
fn fundamentalism_taxes_the_trade_that_would_not_count_as_science() {
    let fundamentalism = Regime { max_rate: 80, max_science_rate: 50, ..Regime::default() };
    assert_eq!(split(&fundamentalism, 10, 0), [40, 10, 50]);
}

#[test]
fn a_despot_supports_a_unit_for_each_citizen_a_monarch_three_and_a_republic_none() {
    let paid = |size| [despotism(), monarchy(), republic()].map(|it| it.paid_units(5, size));
    assert_eq!([paid(1), paid(8)], [[4, 2, 5], [0, 2, 5]]);
}

#[test]
fn units_in_the_field_upset_only_republics_and_democracies() {
    let upset = |afield, relief| {
        [monarchy(), republic(), democracy()].map(|it| it.war_unhappy(afield, relief))
    };
    assert_eq!([upset(0, 0), upset(1, 0), upset(3, 0)], [[0, 0, 0], [0, 0, 2], [0, 2, 6]]);
    // A police station takes one off for each unit.
    assert_eq!(upset(3, 1), [0, 0, 3]);
}

#[test]
fn past_its_limit_an_empire_loses_a_content_citizen_in_more_and_more_cities() {
    // At Prince the limit is ten cities for a despot, and fifteen for a monarch.
    let losses = |regime: Regime, cities| -> Vec<i32> {
        (0..cities).map(|place| regime.overreach(10, cities, place)).collect()
    };
    assert_eq!(losses(despotism(), 10), [0; 10]);
    assert_eq!(losses(despotism(), 12), [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1]);
    assert_eq!(losses(despotism(), 20), [1; 20]);
    assert_eq!(losses(despotism(), 30), [2; 30]);
    assert_eq!(losses(monarchy(), 15), [0; 15]);
    assert_eq!(losses(monarchy(), 30), [1; 30]);
    assert_eq!(losses(communism(), 60), [0; 60]);
}

#[test]
fn distance_counts_up_to_32_tiles_and_a_despot_adds_the_level() {
    let rules = GoverningRules::default();
    let counted =
        |tiles| [despotism(), monarchy(), communism()].map(|it| rules.distance(&it, tiles, 2));
    assert_eq!([counted(Some(10)), counted(Some(50))], [[12, 10, 1], [32, 32, 1]]);
    assert_eq!(counted(None), [32, 32, 1]);
}

#[test]
fn corruption_is_trade_times_distance_times_3_over_20_divisors() {
    let rules = GoverningRules::default();
    let regimes = [despotism(), monarchy(), republic(), democracy()];
    let lost = |cut| regimes.each_ref().map(|it| rules.corruption(it, 30, 10, cut));
    // 900 over 100, 120 and 160; then halved by a courthouse.
    assert_eq!([lost(0), lost(50)], [[9, 7, 5, 0], [4, 3, 2, 0]]);
}

#[test]
fn a_city_never_loses_more_trade_than_it_has() {
    // In anarchy with no palace the formula gives 10 x 32 x 3 / 80, which is 12.
    let anarchy = Regime { corruption_divisor: 4, ..despotism() };
    assert_eq!(GoverningRules::default().corruption(&anarchy, 10, 32, 0), 10);
}

#[test]
fn waste_counts_16_tiles_at_most_and_is_less_under_better_governments() {
    let rules = GoverningRules::default();
    let regimes = [despotism(), monarchy(), republic(), democracy()];
    // 20 x 16 x 3 is 960: over 100; over 120 and halved; over 160 and a third of that.
    assert_eq!(regimes.map(|it| rules.waste(&it, 20, 30, 0)), [9, 4, 2, 0]);
}

#[test]
fn anarchy_ends_on_the_next_turn_that_four_divides() {
    let rules = GoverningRules::default();
    assert_eq!([41, 43, 44].map(|turn| rules.anarchy_ends(turn)), [44, 44, 48]);
}

#[test]
fn a_senate_goes_by_the_targets_record_and_is_never_sure_to_agree() {
    let chance = |declarations, declared_on_us, mandate| {
        GoverningRules::default().senate_assent(Grounds { declarations, declared_on_us, mandate })
    };
    assert_eq!([chance(0, false, 0), chance(2, false, 0), chance(2, true, 0)], [0, 30, 55]);
    // The United Nations give 50 in place of the 25.
    assert_eq!([chance(0, false, 50), chance(1, true, 50)], [50, 65]);
    assert_eq!([chance(6, false, 0), chance(i32::MAX, true, 50)], [75, 75]);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_rates_share_out_all_trade_within_their_limits(
        max_rate in 50..=100,
        max_science_rate in 50..=100,
        luxury in 0..=100,
        tax in 0..=100,
    ) {
        let rates = split(&Regime { max_rate, max_science_rate, ..Regime::default() }, luxury, tax);
        prop_assert_eq!(rates.iter().sum::<i32>(), 100);
        prop_assert!(rates.iter().all(|it| (0..=max_rate).contains(it)));
        prop_assert!(rates[2] <= max_science_rate);
    }

    #[test]
    fn one_more_city_never_makes_another_more_content(limit in 1..=20, cities in 1..=80) {
        let loss = |cities, place| despotism().overreach(limit, cities, place);
        prop_assert!((0..cities).all(|place| loss(cities + 1, place) >= loss(cities, place)));
    }
}
