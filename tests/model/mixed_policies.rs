//! Wars between two policies, each of which judges by its own measure.

use casus::model::peace::PolicyName::{self, Might, WarScore, WarSuccess};
use casus::model::talks::{Blocked, Ending};

use crate::support::{MISS, POLICIES, War, mixes};

fn lost(loser: PolicyName, winner: PolicyName) -> War {
    War::lost_in_every_way_by(0).under([loser, winner])
}

#[test]
fn a_loser_pays_the_lower_of_its_offer_and_the_demand_if_the_winner_settles_for_that() {
    // A row for each loser's policy. `might` demands nothing, and `war_score` at least 1,388.
    let expected = [
        [Ok(1850), Ok(1850), Ok(600)],
        [Ok(1850), Ok(2000), Ok(600)],
        [Err(Blocked::TributeTooSmall), Ok(600), Ok(600)],
    ];
    assert_eq!(POLICIES.map(|a| POLICIES.map(|b| lost(a, b).gold_paid())), expected);
    let declarer_won = |a, b| War::lost_in_every_way_by(1).under([b, a]).gold_paid();
    assert_eq!(POLICIES.map(|a| POLICIES.map(|b| declarer_won(a, b))), expected);
}

#[test]
fn an_overwhelming_side_refuses_a_suitor_of_any_policy() {
    for loser in POLICIES {
        let mut war = lost(loser, Might);
        war.sides[1].empire.power = 1201;
        assert_eq!(war.negotiate(), Err(Blocked::Overwhelming), "{loser:?}");
    }
}

#[test]
fn a_side_that_goes_by_power_and_has_enough_pays_nothing_for_its_losses() {
    for winner in [WarScore, WarSuccess] {
        let mut war = lost(Might, winner);
        // The winner's own losses make it open the talks, and its invaders keep up its demand.
        (war.sides[1].losses.unit_cost, war.sides[1].invaders) = (2000, 40);
        war.sides[0].empire.power = 1000;
        assert_eq!(war.negotiate(), Err(Blocked::TermsDisputed), "{winner:?}");
    }
}

#[test]
fn two_sides_that_each_think_they_have_lost_make_an_even_peace() {
    let mut war = lost(WarScore, Might);
    war.sides[1].empire.power = 400;
    war.sides[1].set_gold(5000);
    assert_eq!(war.negotiate().map(|it| (it.ending, it.payment)), Ok((Ending::Even, None)));
}

#[test]
fn a_side_cannot_walk_away_from_an_enemy_that_is_pressing_or_demands_tribute() {
    let treaty = |mut war: War| {
        war.sides[0].luck = [MISS, 0];
        war.negotiate().map(|it| it.treaty)
    };
    assert_eq!(treaty(War::between_equals().under([WarSuccess, Might])), Ok(false));
    assert_eq!(treaty(War::between_equals().under([WarSuccess, WarScore])), Err(Blocked::Pressing));
    let mut war = War::lost_by(0).under([WarSuccess, WarScore]);
    war.sides[1].losses.unit_cost = 701;
    assert_eq!(treaty(war), Err(Blocked::TermsDisputed));
}

#[test]
fn stalemate_and_exhaustion_end_a_war_between_any_two_policies() {
    for policies in mixes() {
        let mut war = War { turns: 60, ..War::lost_in_every_way_by(0) }.under(policies);
        war.sides[1].leader.refuse_to_talk_war_threshold = 100;
        let after = |quiet, turns_since_capture| {
            War { turns_since_fighting: Some(quiet), turns_since_capture, ..war.clone() }.ending()
        };
        assert_eq!(
            [after(19, 49), after(20, 49), after(19, 50)],
            [Err(Blocked::RefusesToTalk), Ok(Ending::Stalemate), Ok(Ending::Exhaustion)],
            "{policies:?}"
        );
    }
}

#[test]
fn only_war_score_leaves_a_target_alone_after_a_war_that_won_nothing() {
    let learns =
        POLICIES.map(|it| lost(it, it).sides[0].peace.chosen_policy().learns_from_setbacks());
    assert_eq!(learns, [true, false, false]);
}
