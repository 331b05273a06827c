//! The terms of attitude and its five bands.

use casus::model::attitude::{
    Accounts, Acquaintance, Attitude, AttitudeParams, Bonds, Counters, Mood,
};
use casus::model::memory::{Memories, Memory};
use casus::model::personality::Personality;

/// The best ranked of seven civs, so that no rank term applies.
pub fn stranger() -> Acquaintance {
    Acquaintance { civs: 7, ..Acquaintance::default() }
}

fn attitude(leader: &Personality, rival: Acquaintance) -> Attitude {
    Attitude::new(leader, &AttitudeParams::default(), &rival)
}

pub fn toward(rival: Acquaintance) -> Attitude {
    attitude(&Personality::default(), rival)
}

#[test]
fn the_bands_change_at_3_and_10_either_side_of_zero() {
    for (attitudes, mood) in [
        (-100..=-10, Mood::Furious),
        (-9..=-3, Mood::Annoyed),
        (-2..=2, Mood::Cautious),
        (3..=9, Mood::Pleased),
        (10..=100, Mood::Friendly),
    ] {
        for attitude in attitudes {
            assert_eq!(AttitudeParams::default().mood(attitude), mood, "at {attitude}");
        }
    }
}

#[test]
fn the_base_is_the_leaders_own_less_one_for_rivalry() {
    let bases = [-1, 0, 2].map(|base_attitude| {
        attitude(&Personality { base_attitude, ..Personality::default() }, stranger()).base
    });
    assert_eq!(bases, [-2, -1, 1]);
}

#[test]
fn equal_peace_weights_earn_4_and_each_point_apart_takes_one_off() {
    let terms = [(5, 5), (5, 6), (6, 5), (0, 10)].map(|(own_peace_weight, their_peace_weight)| {
        toward(Acquaintance { own_peace_weight, their_peace_weight, ..stranger() }).peace_weight
    });
    assert_eq!(terms, [4, 3, 3, -6]);
}

#[test]
fn two_leaders_share_the_lower_of_their_warmonger_respects() {
    let leader = Personality { warmonger_respect: 1, ..Personality::default() };
    let terms = [0, 1, 2].map(|their_warmonger_respect| {
        attitude(&leader, Acquaintance { their_warmonger_respect, ..stranger() }).warmonger_respect
    });
    assert_eq!(terms, [0, 1, 1]);
}

#[test]
fn a_gap_in_rank_counts_over_the_civs_plus_one_and_rounds_toward_zero() {
    let leader = Personality {
        worse_rank_difference_attitude_change: -3,
        better_rank_difference_attitude_change: 4,
        ..Personality::default()
    };
    let terms = [(6, 0), (5, 0), (2, 0), (0, 1), (0, 6)].map(|(own_rank, their_rank)| {
        attitude(&leader, Acquaintance { own_rank, their_rank, ..stranger() }).rank
    });
    // Eighths: -18, -15, -6, 4 and 24.
    assert_eq!(terms, [-2, -1, 0, 0, 3]);
}

#[test]
fn two_civs_in_the_bottom_half_gain_one() {
    let terms = [(4, 7), (7, 4), (3, 4), (4, 3)].map(|(own_rank, their_rank)| {
        toward(Acquaintance { own_rank, their_rank, civs: 8, ..stranger() }).rank
    });
    assert_eq!(terms, [1, 1, 0, 0]);
}

#[test]
fn close_borders_press_3_percent_a_tile_up_to_60_and_40_more_for_a_neighbour() {
    let term = |close_borders_attitude_change, crowding_tiles, neighbour| {
        let leader = Personality { close_borders_attitude_change, ..Personality::default() };
        attitude(&leader, Acquaintance { crowding_tiles, neighbour, ..stranger() }).close_borders
    };
    assert_eq!([0, 1, 20, 50].map(|tiles| term(-100, tiles, false)), [0, -3, -60, -60]);
    assert_eq!([0, 1, 20, 50].map(|tiles| term(-100, tiles, true)), [-40, -43, -100, -100]);
    // A real leader's value, where rounding toward zero shows.
    assert_eq!([0, 19, 20].map(|tiles| term(-4, tiles, true)), [-1, -3, -4]);
}

#[test]
fn sixty_turns_earn_one_and_no_more() {
    let terms =
        [59, 60, 600].map(|turns| toward(Acquaintance { turns, ..stranger() }).years_of_peace);
    assert_eq!(terms, [0, 1, 1]);
}

#[test]
fn a_shared_war_earns_one_while_it_lasts_and_one_for_good_every_8_turns_up_to_a_limit() {
    let leader = Personality { share_war_attitude_change_limit: 4, ..Personality::default() };
    let terms = |common_enemy| {
        [0, 7, 8, 32, 80].map(|shared_war| {
            let bonds = Bonds { common_enemy, ..Bonds::default() };
            let counters = Counters { shared_war, ..Counters::default() };
            attitude(&leader, Acquaintance { bonds, counters, ..stranger() }).shared_war
        })
    };
    assert_eq!(terms(true), [1, 1, 2, 5, 5]);
    assert_eq!(terms(false), [0, 0, 1, 4, 4]);
}

#[test]
fn each_declaration_costs_3_each_on_a_friend_1_and_each_razed_city_2_and_a_half() {
    let terms = [1, 2, 3].map(|it| {
        let mut memories = Memories::default();
        memories[Memory::DeclaredOnUs] = it;
        memories[Memory::DeclaredOnFriend] = 2 * it;
        memories[Memory::RazedCity] = it;
        let attitude = toward(Acquaintance { memories, ..stranger() });
        [attitude.declared_on_us, attitude.declared_on_friend, attitude.razed_city]
    });
    assert_eq!(terms, [[-3, -2, -2], [-6, -4, -5], [-9, -6, -7]]);
}

#[test]
fn the_total_is_the_sum_of_every_named_term() {
    let attitude = Attitude {
        base: 1,
        peace_weight: 2,
        warmonger_respect: 3,
        rank: 4,
        close_borders: -5,
        years_of_peace: 6,
        shared_war: 7,
        declared_on_us: -8,
        declared_on_friend: -9,
        razed_city: -10,
        renown: 12,
        history: 11,
        ..Attitude::default()
    };
    assert_eq!(attitude.total(), 14);
    let terms = attitude.terms();
    for term in [("peace weight", 2), ("close borders", -5), ("razed our city", -10)] {
        assert!(terms.contains(&term), "{term:?} is not in {terms:?}");
    }
}

#[test]
fn history_is_added_as_it_is_and_the_total_stops_at_100_either_way() {
    // Strangers start at 3: rivalry and equal peace weights.
    let totals = [0, -20, 100, -200].map(|history| toward(Acquaintance { history, ..stranger() }));
    assert_eq!(totals.map(|it| it.total()), [3, -17, 100, -100]);
}

#[test]
fn war_costs_3_and_one_more_every_5_turns_down_to_8_and_earns_no_years_of_peace() {
    let at_war = |turns| toward(Acquaintance { at_war: true, turns, ..stranger() });
    assert_eq!([0, 4, 5, 24, 25, 90].map(|it| at_war(it).at_war), [-3, -3, -4, -7, -8, -8]);
    assert_eq!(at_war(90).years_of_peace, 0);
    assert_eq!(toward(Acquaintance { turns: 90, ..stranger() }).at_war, 0);
}

#[test]
fn losing_a_war_costs_one() {
    let term = |losing| toward(Acquaintance { at_war: true, losing, ..stranger() }).losing;
    assert_eq!([false, true].map(term), [0, -1]);
}

#[test]
fn a_rivals_pacts_cost_4_times_their_share_of_the_other_civs_unless_one_is_with_this_civ() {
    let term = |their_pacts, civs_alive, pact| {
        let bonds = Bonds { pact, ..Bonds::default() };
        toward(Acquaintance { their_pacts, civs_alive, bonds, ..stranger() }).rival_pacts
    };
    assert_eq!([0, 1, 2, 3, 5].map(|it| term(it, 7, false)), [0, 0, -1, -2, -4]);
    assert_eq!([term(5, 7, true), term(1, 3, false), term(0, 2, false)], [0, -4, 0]);
}

#[test]
fn gifts_earn_one_for_each_5_gold_a_turn_known_up_to_4() {
    let term = |given, turns_known| {
        let accounts = Accounts { given, ..Accounts::default() };
        toward(Acquaintance { accounts, turns_known, ..stranger() }).fair_trade
    };
    assert_eq!([499, 500, 1999, 2000, 9000].map(|it| term(it, 99)), [0, 1, 3, 4, 4]);
    assert_eq!([0, 199, 400].map(|turns| term(2000, turns)), [4, 2, 0]);
}

#[test]
fn gifts_to_a_worst_enemy_cost_one_for_each_10_gold_a_turn_known_and_trades_a_third_as_much() {
    let term = |given_to_enemy, traded_with_enemy| {
        let accounts = Accounts { given: 0, given_to_enemy, traded_with_enemy };
        toward(Acquaintance { accounts, turns_known: 99, ..stranger() }).worst_enemy_trade
    };
    assert_eq!([999, 1000, 4000, 9000].map(|it| term(it, 0)), [0, -1, -4, -4]);
    assert_eq!([term(0, 2900), term(0, 3100), term(1000, 3100)], [0, -1, -2]);
}

#[test]
fn a_runaway_leader_loses_2_and_the_others_gain_2_unless_they_are_at_war() {
    let terms = |rival| (toward(rival).runaway, toward(rival).common_threat);
    let threatened = Acquaintance { common_threat: true, ..stranger() };
    assert_eq!(terms(Acquaintance { they_run_away: true, ..stranger() }), (-2, 0));
    assert_eq!(terms(threatened), (0, 2));
    assert_eq!(terms(Acquaintance { at_war: true, ..threatened }), (0, 0));
}

#[test]
fn renown_is_added_as_it_is() {
    let renowned = toward(Acquaintance { renown: 2, ..stranger() });
    assert_eq!((renowned.renown, renowned.total()), (2, 5));
}
