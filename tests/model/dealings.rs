//! How a civ answers demands and pleas.

use casus::model::attitude::Mood::{Annoyed, Cautious, Friendly, Furious, Pleased};
use casus::model::dealings::{DealingParams, Refusal, Request};
use casus::model::personality::Personality;

/// Between equals on turn 100, so the allowance is 2 x 150.
const REQUEST: Request = Request {
    turn: 100,
    mood: Cautious,
    asked_recently: false,
    own_power: 300,
    askers_power: 300,
    neighbour: false,
    given: 0,
};

fn allowance(request: Request) -> i64 {
    DealingParams::default().allowance(&request)
}

fn answer(request: Request, value: i64) -> Result<(), Refusal> {
    DealingParams::default().answer_demand(&request, value)
}

#[test]
fn the_allowance_is_2_a_turn_with_50_turns_added_and_three_times_that_for_a_neighbour() {
    assert_eq!([0, 100].map(|turn| allowance(Request { turn, ..REQUEST })), [100, 300]);
    assert_eq!(allowance(Request { neighbour: true, ..REQUEST }), 900);
}

#[test]
fn the_allowance_scales_with_the_ratio_of_the_powers_with_100_added_to_each() {
    let allowances = [(300, 700), (700, 300), (0, 0), (600, 900)]
        .map(|(own_power, askers_power)| allowance(Request { own_power, askers_power, ..REQUEST }));
    assert_eq!(allowances, [600, 150, 300, 428]);
}

#[test]
fn earlier_gifts_come_off_the_allowance_after_it_is_scaled() {
    assert_eq!(allowance(Request { askers_power: 700, given: 250, ..REQUEST }), 350);
    assert_eq!(answer(Request { given: 400, ..REQUEST }, 1), Err(Refusal::TooMuch));
}

#[test]
fn a_demand_is_paid_only_below_the_allowance() {
    assert_eq!([299, 300].map(|it| answer(REQUEST, it)), [Ok(()), Err(Refusal::TooMuch)]);
}

#[test]
fn a_civ_a_third_stronger_than_the_asker_defies_it_unless_it_is_pleased() {
    let defiant = Err(Refusal::Defiant);
    let at = |own_power, mood| answer(Request { own_power, mood, ..REQUEST }, 1);
    assert_eq!([399, 401].map(|it| at(it, Cautious)), [Ok(()), defiant]);
    assert_eq!([Furious, Pleased, Friendly].map(|it| at(900, it)), [defiant, Ok(()), Ok(())]);
}

#[test]
fn a_recent_demand_bars_the_next_and_is_the_first_reason_given() {
    let again = Request { asked_recently: true, ..REQUEST };
    assert_eq!(answer(Request { mood: Friendly, ..again }, 1), Err(Refusal::AskedRecently));
    assert_eq!(answer(Request { own_power: 900, ..again }, 9000), Err(Refusal::AskedRecently));
}

#[test]
fn a_plea_needs_a_liking_above_the_leaders_threshold_and_then_meets_the_same_allowance() {
    let answers = [(Cautious, 1), (Pleased, 299), (Friendly, 300)].map(|(mood, value)| {
        let request = Request { mood, ..REQUEST };
        DealingParams::default().answer_plea(&Personality::default(), &request, value)
    });
    assert_eq!(answers, [Err(Refusal::Attitude), Ok(()), Err(Refusal::TooMuch)]);
}

#[test]
fn a_refusal_starts_no_plot_where_the_no_war_probability_is_100() {
    let leader = Personality {
        no_war_prob_annoyed: 99,
        no_war_prob_cautious: 100,
        ..Personality::default()
    };
    assert_eq!([Annoyed, Cautious].map(|it| leader.avenges_refusal(it)), [true, false]);
}

#[test]
fn a_neighbour_is_dangerous_above_130_percent_of_a_civs_power() {
    assert_eq!(
        [1300, 1301].map(|it| DealingParams::default().is_dangerous(1000, it)),
        [false, true]
    );
}
