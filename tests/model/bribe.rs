//! Who can be hired into a war, at what price, and how often a briber tries.

use casus::model::attitude::Mood::{self, Annoyed, Cautious, Friendly, Furious, Pleased};
use casus::model::attitude::Threshold;
use casus::model::bribe::{BribeParams, Hire};
use casus::model::dealings::Refusal;
use casus::model::personality::Personality;
use casus::model::talks::Empire;

const MOODS: [Mood; 5] = [Furious, Annoyed, Cautious, Pleased, Friendly];

const fn empire(power: i64, cities: i32, population: i32, wars: i32) -> Empire {
    Empire { power, allies_power: 0, cities, population, land: 0, gold: 0, wars }
}

/// The target's size comes to 200 and its share of the power to 50%, so the risk scales nothing.
/// The hireling's own size comes to 700, and on turn 100 of 350 the time scale is 100%.
const HIRE: Hire = Hire {
    hireling: empire(999, 5, 40, 0),
    briber: empire(500, 6, 42, 1),
    target: empire(1000, 10, 50, 1),
    mood_to_briber: Cautious,
    mood_to_target: Furious,
    neighbour: true,
    briber_success: Some(0),
    own_missiles: 0,
    target_missiles: 0,
    ally_cities: 0,
    ally_citizens: 0,
    turn: 100,
    last_turn: 350,
};
const WELCOME: Hire = Hire { mood_to_briber: Pleased, ..HIRE };

fn price(hire: Hire) -> i64 {
    BribeParams::default().price(&hire)
}

fn objection(hire: Hire) -> Option<Refusal> {
    BribeParams::default().objection(&Personality::default(), &hire)
}

#[test]
fn a_hireling_fears_half_a_neighbours_power_and_counts_on_a_briber_that_is_fighting() {
    for (neighbour, briber_success, most) in
        [(false, None, 999), (false, Some(0), 1499), (true, None, 1999), (true, Some(0), 2999)]
    {
        let objections = [most, most + 1].map(|defended| {
            let target = Empire { power: defended - 300, allies_power: 300, ..HIRE.target };
            objection(Hire { target, neighbour, briber_success, ..WELCOME })
        });
        assert_eq!(objections, [None, Some(Refusal::TooStrong)], "at {most}");
    }
}

#[test]
fn a_hireling_must_like_the_briber_above_one_threshold_and_the_target_at_most_the_other() {
    let (cold, fond) = (Some(Refusal::Attitude), Some(Refusal::LikesTarget));
    let by_briber = MOODS.map(|mood_to_briber| objection(Hire { mood_to_briber, ..WELCOME }));
    assert_eq!(by_briber, [cold, cold, cold, None, None]);
    let by_target = MOODS.map(|mood_to_target| objection(Hire { mood_to_target, ..WELCOME }));
    assert_eq!(by_target, [None, None, None, fond, fond]);
}

#[test]
fn catherine_can_be_bought_against_a_friendly_civ_but_only_by_a_friendly_briber() {
    let catherine = Personality {
        declare_war_refuse_attitude_threshold: Threshold::Pleased,
        declare_war_them_refuse_attitude_threshold: Threshold::Friendly,
        no_war_prob_friendly: 100,
        ..Personality::default()
    };
    let objections = [Pleased, Friendly].map(|mood_to_briber| {
        let hire = Hire { mood_to_briber, mood_to_target: Friendly, ..HIRE };
        BribeParams::default().objection(&catherine, &hire)
    });
    assert_eq!(objections, [Some(Refusal::Attitude), None]);
}

#[test]
fn a_threshold_of_never_refuses_no_briber() {
    let leader = Personality {
        declare_war_refuse_attitude_threshold: Threshold::Never,
        ..Personality::default()
    };
    let hire = Hire { mood_to_briber: Furious, ..HIRE };
    assert_eq!(BribeParams::default().objection(&leader, &hire), None);
}

#[test]
fn objections_come_in_order_and_missiles_deter_only_while_the_briber_is_not_fighting() {
    let mut hire =
        Hire { mood_to_target: Friendly, target_missiles: 1, briber_success: None, ..HIRE };
    hire.target.power = 5000;
    assert_eq!(objection(hire), Some(Refusal::TooStrong));
    hire.target.power = 1000;
    assert_eq!(objection(hire), Some(Refusal::Attitude));
    hire.mood_to_briber = Pleased;
    assert_eq!(objection(hire), Some(Refusal::LikesTarget));
    hire.mood_to_target = Cautious;
    assert_eq!(objection(hire), Some(Refusal::Nuclear));
    hire.briber_success = Some(0);
    assert_eq!(objection(hire), None);
}

#[test]
fn the_price_rises_with_the_liking_for_the_target() {
    // 200, 250, 300, 500 and 1,000, times 1.5, plus 700.
    let prices = MOODS.map(|mood_to_target| price(Hire { mood_to_target, ..HIRE }));
    assert_eq!(prices, [1000, 1070, 1150, 1450, 2200]);
}

#[test]
fn the_targets_part_scales_from_half_with_its_share_of_the_power_and_doubles_at_a_distance() {
    // Shares of 0%, 20% and 90%.
    let prices =
        [0, 250, 9000].map(|power| price(Hire { target: Empire { power, ..HIRE.target }, ..HIRE }));
    assert_eq!(prices, [150, 210, 420].map(|it| it + 700));
    assert_eq!(price(Hire { neighbour: false, ..HIRE }), 600 + 700);
}

#[test]
fn a_bystander_pays_that_part_three_times_and_a_fighter_from_one_and_a_half_down_to_once() {
    // Success counts against 8 + 42 citizens.
    let prices = [None, Some(0), Some(25), Some(50), Some(500)]
        .map(|briber_success| price(Hire { briber_success, ..HIRE }));
    assert_eq!(prices, [600, 300, 240, 200, 200].map(|it| it + 700));
}

#[test]
fn a_fighting_friend_gets_10_percent_off_a_war_up_to_25_and_twice_that_if_friendly() {
    let by_wars = |mood_to_briber| {
        [1, 2, 3].map(|wars| {
            price(Hire { mood_to_briber, briber: Empire { wars, ..HIRE.briber }, ..HIRE })
        })
    };
    assert_eq!(
        [Furious, Pleased, Friendly].map(by_wars),
        [[1000; 3], [900, 800, 750], [800, 600, 500]]
    );
    assert_eq!(price(Hire { mood_to_briber: Friendly, briber_success: None, ..HIRE }), 1300);
}

#[test]
fn missiles_add_250_for_the_targets_and_150_for_its_own_after_the_discount() {
    assert_eq!(price(Hire { target_missiles: 2, own_missiles: 1, ..WELCOME }), 900 + 650);
}

#[test]
fn a_target_at_peace_doubles_the_price_and_only_then_do_its_allies_add_to_it() {
    let prices = [0, 1].map(|wars| {
        let target = Empire { wars, ..HIRE.target };
        price(Hire { target, briber_success: None, ally_cities: 3, ally_citizens: 10, ..HIRE })
    });
    assert_eq!(prices, [2 * 1300 + 90 + 200, 1300]);
}

#[test]
fn the_price_runs_from_60_percent_on_the_first_turn_to_200_on_the_last() {
    assert_eq!([0, 175, 350].map(|turn| price(Hire { turn, ..HIRE })), [600, 1300, 2000]);
}

#[test]
fn every_step_of_a_price_rounds_down_and_the_last_to_a_multiple_of_10() {
    let hire = Hire {
        hireling: empire(700, 4, 23, 0),
        briber: empire(500, 6, 29, 2),
        target: empire(450, 7, 38, 2),
        mood_to_target: Annoyed,
        neighbour: false,
        briber_success: Some(17),
        turn: 130,
        last_turn: 500,
        ..WELCOME
    };
    // 146 x 1.25 = 182; x 0.89 = 161; x 2 = 322; x 150 / 122 = 395; + 425 = 820; x 0.8 = 656;
    // x 0.96 = 629.
    assert_eq!(price(hire), 620);
}

#[test]
fn a_deal_closes_above_three_quarters_of_the_price() {
    assert_eq!([1000, 1070].map(|it| BribeParams::default().least(it)), [751, 803]);
}

#[test]
fn a_briber_tries_more_often_in_a_wars_first_10_turns_and_far_more_in_the_first_4() {
    let one_in = |declare_war_trade_rand| {
        let leader = Personality { declare_war_trade_rand, ..Personality::default() };
        [0, 1, 3, 4, 9, 10, 99].map(|age| BribeParams::default().contact_rand(&leader, age))
    };
    assert_eq!(one_in(40), [1, 2, 4, 17, 37, 40, 40]);
    assert_eq!(one_in(0), [0; 7], "never stays never");
}
