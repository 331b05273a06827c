//! The terms of attitude that build up turn by turn, and how they fade.

use casus::model::attitude::{Acquaintance, Attitude, AttitudeParams, Bonds};

use crate::attitude::{stranger, toward};

const NONE: Bonds = Bonds {
    same_religion: None,
    resources: 0,
    open_borders: false,
    pact: false,
    common_enemy: false,
    favorite_government: false,
    their_cities: 0,
};
const SAME_FAITH: Bonds = Bonds { same_religion: Some(true), ..NONE };
const OTHER_FAITH: Bonds = Bonds { same_religion: Some(false), ..NONE };

/// A rival after each of these spells, of so many turns, with the last one still holding.
fn rival_after(spells: &[(Bonds, i32)]) -> Acquaintance {
    let mut rival = stranger();
    for &(bonds, turns) in spells {
        rival.bonds = bonds;
        (0..turns).for_each(|_| rival.counters.advance(&bonds, &AttitudeParams::default()));
    }
    rival
}

fn after(spells: &[(Bonds, i32)]) -> Attitude {
    toward(rival_after(spells))
}

fn supply(resources: i32) -> Bonds {
    Bonds { resources, ..NONE }
}

#[test]
fn one_resource_earns_one_over_50_turns_and_four_earn_2_over_25_which_is_the_most() {
    assert_eq!([49, 50, 99, 100].map(|it| after(&[(supply(1), it)]).resources), [0, 1, 1, 2]);
    assert_eq!([24, 25, 200].map(|it| after(&[(supply(4), it)]).resources), [1, 2, 2]);
}

#[test]
fn once_the_supply_stops_it_drains_by_one_a_turn_and_one_more_for_every_4_of_their_cities() {
    // 100 points, of which 50 must go before the last point of attitude can.
    for (their_cities, lasts) in [(3, 50), (4, 25), (11, 16)] {
        let dry = Bonds { their_cities, ..NONE };
        let terms = [1, lasts, lasts + 1].map(|it| after(&[(supply(4), 25), (dry, it)]).resources);
        assert_eq!(terms, [1, 1, 0], "{their_cities} cities");
    }
}

#[test]
fn a_long_drought_leaves_no_debt() {
    let dry = Bonds { their_cities: 11, ..NONE };
    let terms = [49, 50].map(|it| after(&[(supply(1), 10), (dry, 90), (supply(1), it)]).resources);
    assert_eq!(terms, [0, 1]);
}

#[test]
fn a_shared_religion_earns_one_and_another_every_10_turns_up_to_the_leaders_limit() {
    let terms = [0, 9, 10, 40, 90].map(|it| after(&[(SAME_FAITH, it)]).same_religion);
    assert_eq!(terms, [1, 1, 2, 5, 5]);
}

#[test]
fn a_different_religion_costs_one_and_one_more_after_5_turns() {
    let terms = [0, 4, 5, 90].map(|it| after(&[(OTHER_FAITH, it)]).different_religion);
    assert_eq!(terms, [-1, -1, -2, -2]);
}

#[test]
fn a_holy_city_adds_one_to_whichever_religious_term_applies() {
    let terms = [SAME_FAITH, OTHER_FAITH, NONE].map(|bonds| {
        let it = toward(Acquaintance { bonds, holds_holy_city: true, ..stranger() });
        (it.same_religion, it.different_religion)
    });
    assert_eq!(terms, [(2, 0), (0, -2), (0, 0)]);
}

#[test]
fn a_religious_term_counts_only_while_it_holds_and_its_turns_fade_one_a_turn() {
    assert_eq!(after(&[(SAME_FAITH, 40), (OTHER_FAITH, 1)]).same_religion, 0);
    assert_eq!(after(&[(OTHER_FAITH, 40), (NONE, 1)]).different_religion, 0);
    let resumed = |faith, lapse| after(&[(faith, 30), (NONE, lapse), (faith, 0)]);
    assert_eq!([10, 11, 90].map(|it| resumed(SAME_FAITH, it).same_religion), [3, 2, 1]);
    assert_eq!([25, 26, 90].map(|it| resumed(OTHER_FAITH, it).different_religion), [-2, -1, -1]);
}

#[test]
fn open_borders_earn_one_every_25_turns_up_to_2_and_never_fade() {
    let open = Bonds { open_borders: true, ..NONE };
    let terms = [24, 25, 50, 200].map(|it| after(&[(open, it), (NONE, 300)]).open_borders);
    assert_eq!(terms, [0, 1, 2, 2]);
}

#[test]
fn a_pact_earns_one_every_12_turns_up_to_2_and_fades_one_a_turn() {
    let pact = Bonds { pact: true, ..NONE };
    assert_eq!([11, 12, 24, 90].map(|it| after(&[(pact, it)]).defensive_pact), [0, 1, 2, 2]);
    assert_eq!([1, 12, 13].map(|it| after(&[(pact, 24), (NONE, it)]).defensive_pact), [1, 1, 0]);
}

#[test]
fn the_turns_of_a_shared_war_never_fade() {
    let comrades = Bonds { common_enemy: true, ..NONE };
    assert_eq!([15, 16].map(|it| after(&[(comrades, it), (NONE, 300)]).shared_war), [1, 2]);
}

#[test]
fn a_favourite_government_earns_one_and_another_every_10_turns_only_while_both_keep_it() {
    let alike = Bonds { favorite_government: true, ..NONE };
    let term = |spells: &[_]| after(spells).favorite_government;
    assert_eq!([0, 9, 10, 40, 90].map(|it| term(&[(alike, it)])), [1, 1, 2, 5, 5]);
    assert_eq!(term(&[(alike, 30), (NONE, 1)]), 0);
    assert_eq!([10, 11].map(|it| term(&[(alike, 30), (NONE, it), (alike, 0)])), [3, 2]);
}

#[test]
fn war_silences_resources_borders_pacts_and_shared_wars_but_not_religion_or_government() {
    let (open_borders, pact, common_enemy, favorite_government) = (true, true, true, true);
    let all =
        Bonds { resources: 1, open_borders, pact, common_enemy, favorite_government, ..SAME_FAITH };
    let terms = |at_war| {
        let it = toward(Acquaintance { at_war, ..rival_after(&[(all, 100)]) });
        let silenced = [it.resources, it.open_borders, it.defensive_pact, it.shared_war];
        (silenced, [it.same_religion, it.favorite_government])
    };
    assert_eq!([false, true].map(terms), [([2, 2, 2, 4], [5, 5]), ([0; 4], [5, 5])]);
}
