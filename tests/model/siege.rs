//! How many attackers a city costs by the rule of thumb.

use casus::model::combat::{CombatRules, Fighter};
use casus::model::siege::{UNDEFENDED, cover_percent};

use crate::support::*;

/// Veterans against veterans, behind walls on a river.
fn cover(attackers: usize, attacker: Fighter, defenders: usize, defender: Fighter) -> i64 {
    let attackers = vec![veteran(attacker); attackers];
    let garrison = vec![veteran(defender); defenders];
    cover_percent(&CombatRules::default(), &attackers, &garrison, WALLED_RIVER)
}

fn cost_of_five(defender: Fighter, attacker: Fighter) -> Option<usize> {
    (1..100).find(|&attackers| cover(attackers, attacker, 5, defender) >= 100)
}

#[test]
fn a_city_of_five_musketeers_costs_15_cavalry_or_30_fanatics() {
    assert_eq!(cost_of_five(MUSKETEERS, CAVALRY), Some(15));
    assert_eq!(cost_of_five(MUSKETEERS, FANATICS), Some(30));
}

#[test]
fn a_city_of_five_alpine_troops_costs_25_cavalry() {
    assert_eq!(cost_of_five(ALPINE_TROOPS, CAVALRY), Some(25));
}

#[test]
fn damage_beyond_a_defenders_health_is_wasted() {
    // Each deals 8.30 against 40 hit points in all, and the third has only 3.40 left to take.
    let covers = [1, 2, 3, 4].map(|attackers| cover(attackers, CAVALRY, 2, MUSKETEERS));
    assert_eq!(covers, [20, 41, 50, 70]);
}

#[test]
fn twice_the_force_needed_covers_the_garrison_twice() {
    assert_eq!(cover(30, CAVALRY, 5, MUSKETEERS), 200);
}

#[test]
fn a_wounded_garrison_costs_fewer_attackers() {
    assert_eq!(cost_of_five(Fighter { hit_points: 8, ..MUSKETEERS }, CAVALRY), Some(5));
}

#[test]
fn a_mixed_garrison_costs_what_its_defenders_cost_one_by_one() {
    let garrison = [MUSKETEERS, ALPINE_TROOPS].map(veteran);
    let cover = |cavalry| {
        let attackers = vec![veteran(CAVALRY); cavalry];
        cover_percent(&CombatRules::default(), &attackers, &garrison, WALLED_RIVER)
    };
    assert_eq!((1..100).find(|&it| cover(it) >= 100), Some(3 + 5));
}

#[test]
fn any_force_takes_an_empty_city_but_it_needs_a_force() {
    assert_eq!(cover(1, WARRIORS, 0, MUSKETEERS), UNDEFENDED);
    assert_eq!(cover(0, WARRIORS, 0, MUSKETEERS), 0);
    assert_eq!(cover(0, WARRIORS, 1, MUSKETEERS), 0);
}
