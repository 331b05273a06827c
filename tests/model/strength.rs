//! Offense, defense and who should pay. The model counts them in hundredths of a point.

use casus::model::strength::{Forces, MightRules, StrengthParams, Terms};

use crate::support::forces;

fn offense(forces: Forces) -> f64 {
    StrengthParams::default().offense(&forces) as f64 / 100.0
}

fn defense(forces: Forces) -> f64 {
    StrengthParams::default().defense(&forces) as f64 / 100.0
}

/// Each side's terms.
fn terms(a: Forces, b: Forces) -> [Terms; 2] {
    [(a, b), (b, a)].map(|(own, other)| StrengthParams::default().balance(&own, &other).terms)
}

/// Each unit is a strength in points, and whether it is a siege unit or highly promoted.
fn army(units: &[(i64, bool)]) -> Forces {
    let mut forces = Forces::default();
    for &(strength, elite) in units {
        forces.add_unit(100 * strength, elite);
    }
    forces
}

/// Each city is a strength in points and its hit points.
fn with_cities(mut forces: Forces, cities: &[(i64, i32)]) -> Forces {
    for &(strength, hit_points) in cities {
        forces.add_city(100 * strength, hit_points);
    }
    forces
}

/// Ten such units add 50 to offense and nothing to defense.
fn all_elite(forces: Forces) -> Forces {
    Forces { elite_units: forces.units, ..forces }
}

#[test]
fn offense_and_defense_are_twice_the_unit_strength_and_15_a_unit() {
    let army = army(&[(8, false), (12, false), (20, false)]);
    assert_eq!((offense(army), defense(army)), (125.0, 125.0));
}

#[test]
fn a_siege_or_highly_promoted_unit_counts_20_in_offense_but_still_15_in_defense() {
    let army = army(&[(8, false), (12, true), (20, true)]);
    assert_eq!((offense(army), defense(army)), (135.0, 125.0));
}

#[test]
fn a_city_of_50_at_117_hit_points_defends_at_58_and_a_half() {
    assert_eq!(defense(with_cities(Forces::default(), &[(50, 117)])), 58.5);
}

#[test]
fn a_city_of_200_at_5_hit_points_defends_at_10() {
    assert_eq!(defense(with_cities(Forces::default(), &[(200, 5)])), 10.0);
}

#[test]
fn cities_add_to_defense_and_nothing_to_offense() {
    let forces = with_cities(army(&[(10, false)]), &[(50, 117), (200, 5)]);
    assert_eq!((offense(forces), defense(forces)), (35.0, 103.5));
}

#[test]
fn being_far_and_rough_terrain_each_add_10_percent_to_defense_alone() {
    let plain = forces(400, 1000);
    for forces in [Forces { far: true, ..plain }, Forces { rough: true, ..plain }] {
        assert_eq!((offense(forces), defense(forces)), (400.0, 1100.0));
    }
}

#[test]
fn himeji_castle_the_great_wall_and_ethiopia_add_their_percent_to_defense_alone() {
    for (defense_bonus_percent, expected) in [(15, 1150.0), (25, 1250.0), (10, 1100.0)] {
        let forces = Forces { defense_bonus_percent, ..forces(400, 1000) };
        assert_eq!((offense(forces), defense(forces)), (400.0, expected));
    }
}

#[test]
fn defense_bonuses_are_added_together_and_not_multiplied() {
    let defense_bonus_percent = 15 + 25 + 10;
    let forces = Forces { far: true, rough: true, defense_bonus_percent, ..forces(400, 1000) };
    assert_eq!(defense(forces), 1700.0);
}

#[test]
fn the_statue_of_zeus_adds_5_percent_to_offense_alone() {
    let forces = Forces { offense_bonus_percent: 5, ..forces(400, 1000) };
    assert_eq!((offense(forces), defense(forces)), (420.0, 1000.0));
}

#[test]
fn a_side_that_alone_breaks_through_demands_tribute_and_its_enemy_offers_it() {
    assert_eq!(terms(forces(1000, 1200), forces(600, 999)), [Terms::Demand, Terms::Offer]);
}

#[test]
fn terms_are_even_when_neither_offense_exceeds_the_other_defense() {
    assert_eq!(terms(forces(1000, 1200), forces(600, 1000)), [Terms::Even; 2]);
}

#[test]
fn elite_units_can_tip_the_terms() {
    let (plain, enemy) = (forces(1000, 1200), forces(600, 1040));
    assert_eq!(terms(plain, enemy), [Terms::Even; 2]);
    assert_eq!(terms(all_elite(plain), enemy), [Terms::Demand, Terms::Offer]);
}

#[test]
fn when_both_break_through_it_is_decided_again_with_every_unit_at_15() {
    // 1,050 beats 990 and 1,030 beats 1,010, but at 15 a unit only 1,000 against 990 is left.
    let (a, b) = (all_elite(forces(1000, 1010)), all_elite(forces(980, 990)));
    assert_eq!(terms(a, b), [Terms::Demand, Terms::Offer]);
}

#[test]
fn terms_are_even_when_neither_breaks_through_the_second_time() {
    let side = all_elite(forces(1000, 1010));
    assert_eq!(terms(side, side), [Terms::Even; 2]);
}

#[test]
fn terms_are_even_when_both_still_break_through_the_second_time() {
    let zealous = |it| Forces { offense_bonus_percent: 5, ..all_elite(it) };
    assert_eq!(terms(zealous(forces(1000, 1010)), zealous(forces(980, 990))), [Terms::Even; 2]);
}

#[test]
fn a_balance_lists_the_judges_own_figures_first() {
    let balance = StrengthParams::default().balance(&forces(400, 500), &forces(1000, 2000));
    assert_eq!((balance.offense, balance.defense), ([40_000, 100_000], [50_000, 200_000]));
}

#[test]
fn a_units_strength_is_attack_and_defense_times_firepower_times_a_tenth_of_its_health() {
    let rules = MightRules { unit_percent: 100, ..MightRules::default() };
    assert_eq!([30, 15].map(|health| rules.unit_strength(12, 2, 2, health)), [8400, 4200]);
}

#[test]
fn a_citys_strength_is_10_and_2_a_citizen_times_walls_times_era() {
    let rules = MightRules { city_walls_percent: 150, ..MightRules::default() };
    let strengths = [(false, 100), (true, 100), (true, 200)]
        .map(|(walls, era_percent)| rules.city_strength(5, walls, era_percent));
    assert_eq!(strengths, [2000, 3000, 6000]);
}
