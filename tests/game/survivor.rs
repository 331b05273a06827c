//! `survivor` stays near the real games that it was calibrated to.

use casus::lab::Rows;

use crate::position::{for_seeds, report, shipped};

#[test]
fn its_wars_come_and_last_as_in_real_games_on_seeds_that_it_was_not_calibrated_on() {
    let config = shipped("survivor", &[]);
    let report = report(&for_seeds(100_001..=100_300, |seed| Rows::play(&config, seed)));
    let figures = [
        (report.means["wars"], 8.0..=13.0),
        (report.pace.first_war_turn.unwrap(), 65.0..=105.0),
        (report.pace.war_length_quartiles.unwrap()[1], 22.0..=40.0),
        (report.pace.wars_on_a_civ_at_war.unwrap().share, 0.35..=0.6),
    ];
    assert!(figures.iter().all(|(it, range)| range.contains(it)), "{figures:?}");
}

#[test]
fn it_leaves_the_leaders_numbers_as_they_are() {
    let [standard, survivor] = ["standard", "survivor"].map(|it| shipped(it, &[]));
    for (leader, _) in casus::ids::numbered(&standard.leaders) {
        assert_eq!(
            standard.player(leader, None, 0).personality,
            survivor.player(leader, None, 0).personality
        );
    }
}
