//! The price of the next tech, with Civilization II at Prince as the yardstick.

use casus::model::research::TechCosts;

#[test]
fn the_tenth_tech_costs_90() {
    assert_eq!(TechCosts::default().cost(10, 50), 90);
}

#[test]
fn the_thirtieth_tech_costs_630_on_turn_100() {
    assert_eq!(TechCosts::default().cost(30, 100), 630);
}

#[test]
fn the_calendar_counts_only_from_the_twentieth_tech() {
    let costs = TechCosts::default();
    // Factors of 10 + 6, 10 + 7 and 16 + 12, each cut to three quarters.
    assert_eq!([costs.cost(19, 0), costs.cost(19, 1000)], [19 * 12; 2]);
    assert_eq!([costs.cost(20, 1000), costs.cost(20, 0)], [20 * 12, 20 * 21]);
}

#[test]
fn being_ahead_of_one_tech_in_eight_turns_adds_between_0_and_6_to_the_base() {
    let costs = TechCosts { percent: 100, ..TechCosts::default() };
    // Ahead by 7, 6, 5, 1, 0 and -10 techs.
    let factors = [191, 199, 200, 239, 240, 320].map(|turn| costs.cost(30, turn));
    assert_eq!(factors, [16 + 12, 16 + 12, 15 + 11, 11 + 8, 10 + 7, 10 + 7].map(|it| 30 * it));
}

#[test]
fn a_higher_base_makes_research_dearer() {
    // 14 + 6 ahead, plus three quarters, is 35, and three quarters of that is 26.
    assert_eq!(TechCosts { base: 14, ..TechCosts::default() }.cost(30, 100), 30 * 26);
}

#[test]
fn on_any_turn_each_tech_costs_more_than_the_one_before() {
    let costs = TechCosts::default();
    for turn in [0, 100, 200, 400] {
        for nth in 1..89 {
            assert!(costs.cost(nth + 1, turn) > costs.cost(nth, turn), "tech {nth}, turn {turn}");
        }
    }
}
