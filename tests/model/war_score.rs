//! What losses are worth, and the stance that two scores lead to.

use casus::model::peace::{PeaceParams, Stance};
use casus::model::war_score::{Ledger, Losses, Score, WarScoreParams};
use proptest::prelude::*;

use crate::support::seeded;

fn score(ledger: Ledger) -> Score {
    WarScoreParams::default().score(&ledger)
}

fn priced(losses: Losses) -> i64 {
    score(Ledger { losses, ..Ledger::default() }).total()
}

/// Each city is a size, and whether it was the capital.
fn cities_lost(cities: &[(i32, bool)]) -> i64 {
    let mut losses = Losses::default();
    for &(size, capital) in cities {
        losses.add_city(size, capital);
    }
    priced(losses)
}

fn stance_after(before: Stance, own: i64, other: i64) -> Stance {
    PeaceParams::default().stance_at(before, own, other, 100)
}

fn stance(own: i64, other: i64) -> Stance {
    stance_after(Stance::default(), own, other)
}

/// How often the stance changes as a side's own score takes each value in turn.
fn flips(params: &PeaceParams, own_scores: impl Iterator<Item = i64>, other: i64) -> usize {
    let mut stance = Stance::default();
    let stances: Vec<Stance> = own_scores
        .map(|own| {
            stance = params.stance_at(stance, own, other, 100);
            stance
        })
        .collect();
    stances.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

/// Own and other score at the edge of considering, of seeking by 1,500, of seeking by the lead,
/// and of ceding.
const EDGES: [(i64, i64); 4] = [(1200, 700), (1500, 1300), (2500, 2500), (3000, 0)];

#[test]
fn a_city_costs_300_and_25_for_each_citizen() {
    assert_eq!(cities_lost(&[(1, false)]), 325);
    assert_eq!(cities_lost(&[(108, false)]), 3000);
}

#[test]
fn a_capital_triples_the_whole_of_its_own_cost_and_no_other_citys() {
    assert_eq!(cities_lost(&[(28, true)]), 3000);
    assert_eq!(cities_lost(&[(4, false), (28, true), (8, false), (4, true)]), 5100);
}

#[test]
fn a_unit_costs_its_build_cost_and_each_gold_lost_5() {
    assert_eq!(priced(Losses { unit_cost: 60, ..Losses::default() }), 60);
    assert_eq!(priced(Losses { gold: 30, ..Losses::default() }), 150);
}

#[test]
fn each_turn_costs_10_and_being_outgunned_500_however_long_it_lasts() {
    let totals = |outgunned| {
        [0, 1, 30].map(|turns| score(Ledger { turns, outgunned, ..Ledger::default() }).total())
    };
    assert_eq!(totals(false), [0, 10, 300]);
    assert_eq!(totals(true), [500, 510, 800]);
}

#[test]
fn raw_losses_are_cities_units_and_gold_and_the_rest_comes_on_top() {
    let losses = Losses { cities: 1, citizens: 4, unit_cost: 60, gold: 30, ..Losses::default() };
    let score = score(Ledger { losses, turns: 7, turns_higher: 0, outgunned: true, start: -200 });
    let terms = Score { cities: 400, units: 60, gold: 150, time: 70, outgunned: 500, start: -200 };
    assert_eq!(score, terms);
    assert_eq!([score.raw_losses(), score.without_outgunned(), score.total()], [610, 480, 980]);
}

#[test]
fn the_higher_side_takes_15_or_20_a_turn_only_under_the_amendment() {
    let ledger = Ledger { turns: 10, turns_higher: 4, ..Ledger::default() };
    assert_eq!(score(ledger).total(), 10 * 10);
    for (extra, total) in [(5, 6 * 10 + 4 * 15), (10, 6 * 10 + 4 * 20)] {
        let params = WarScoreParams { higher_side_extra_per_turn: extra, ..Default::default() };
        assert_eq!(params.score(&ledger).total(), total);
    }
}

#[test]
fn at_first_the_lower_offense_is_outgunned_and_between_equals_neither() {
    let sides = [[999, 1000], [1000, 999], [1000, 1000]]
        .map(|offense| WarScoreParams::default().outgunned_side(None, offense));
    assert_eq!(sides, [Some(0), Some(1), None]);
}

#[test]
fn being_outgunned_changes_sides_only_past_a_5_percent_margin() {
    let params = WarScoreParams::default();
    let offenses = [500, 1000, 1050, 1051];
    assert_eq!(
        offenses.map(|it| params.outgunned_side(Some(0), [it, 1000])),
        [0, 0, 0, 1].map(Some)
    );
    assert_eq!(
        offenses.map(|it| params.outgunned_side(Some(1), [1000, it])),
        [1, 1, 1, 0].map(Some)
    );
}

#[test]
fn a_side_considers_peace_from_500_above_its_enemy() {
    assert!(stance(1450, 900).considers);
    assert!(!stance(550, 200).considers);
    assert!(stance(700, 200).considers);
    assert!(!stance(699, 200).considers);
}

#[test]
fn an_outgunned_side_considers_peace_with_no_losses() {
    let [own, other] = [true, false]
        .map(|outgunned| score(Ledger { turns: 3, outgunned, ..Ledger::default() }).total());
    assert_eq!(stance(own, other), Stance { considers: true, ..Stance::default() });
}

#[test]
fn a_side_seeks_peace_above_both_1500_and_its_enemy() {
    assert!(stance(1501, 1499).seeks);
    assert!(!stance(1600, 1600).seeks);
    assert!(stance(1601, 1600).seeks);
    assert!(!stance(1500, 0).seeks);
}

#[test]
fn a_side_may_cede_cities_above_3000_whatever_its_enemy_has_lost() {
    assert!(!stance(3000, 0).cedes);
    assert!(stance(3001, 0).cedes);
    assert!(stance(3001, 9000).cedes);
}

#[test]
fn considering_or_seeking_is_wanting_peace_but_being_ready_to_cede_is_not() {
    let wants = [(600, 0), (1501, 1499), (4000, 4000)].map(|(a, b)| stance(a, b).wants_peace());
    assert_eq!(wants, [true, true, false]);
}

#[test]
fn an_era_scales_all_three_thresholds() {
    let doubled = |own| PeaceParams::default().stance_at(Stance::default(), own, 0, 200);
    assert_eq!([999, 1000].map(|it| doubled(it).considers), [false, true]);
    assert_eq!([3000, 3001].map(|it| doubled(it).seeks), [false, true]);
    assert_eq!([6000, 6001].map(|it| doubled(it).cedes), [false, true]);
}

#[test]
fn a_side_goes_on_considering_until_the_test_fails_by_more_than_100() {
    let before = stance(700, 200);
    assert_eq!([600, 599].map(|own| stance_after(before, own, 200).considers), [true, false]);
}

#[test]
fn a_side_goes_on_seeking_until_either_test_fails_by_more_than_100() {
    let before = stance(1501, 1499);
    assert_eq!([1400, 1399].map(|own| stance_after(before, own, 1300).seeks), [true, false]);
    assert_eq!([2100, 2101].map(|other| stance_after(before, 2000, other).seeks), [true, false]);
}

#[test]
fn a_side_stays_ready_to_cede_until_the_test_fails_by_more_than_100() {
    let before = stance(3001, 0);
    assert_eq!([2900, 2899].map(|own| stance_after(before, own, 0).cedes), [true, false]);
}

#[test]
fn having_held_one_stance_does_not_ease_the_way_into_the_other() {
    assert!(!stance_after(stance(700, 200), 1450, 900).seeks);
    assert!(!stance_after(stance(1501, 1499), 1950, 1500).considers);
}

#[test]
fn a_2_percent_swing_for_20_turns_flips_the_stance_once_and_without_hysteresis_every_turn() {
    let forgetful = PeaceParams { hysteresis: 0, ..PeaceParams::default() };
    for (own, other) in EDGES {
        let swing = || [98, 102].into_iter().cycle().take(20).map(move |it| own * it / 100);
        assert_eq!(flips(&PeaceParams::default(), swing(), other), 1, "{own} v {other}");
        assert_eq!(flips(&forgetful, swing(), other), 19, "{own} v {other}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_2_percent_wobble_for_20_turns_flips_the_stance_at_most_once(
        thousandths in prop::collection::vec(980..=1020i64, 20),
    ) {
        for (own, other) in EDGES {
            let wobble = thousandths.iter().map(|it| own * it / 1000);
            prop_assert!(flips(&PeaceParams::default(), wobble, other) <= 1, "{own} v {other}");
        }
    }
}
