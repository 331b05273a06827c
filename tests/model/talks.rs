//! Who opens talks, who answers, who pays, and the two rules that end any war.

use casus::model::talks::{Blocked, Ending, Payment, Settlement};
use casus::model::tribute::Package;

use crate::support::{War, forces};

fn even(opener: usize) -> Result<Settlement, Blocked> {
    Ok(Settlement { ending: Ending::Even, opener: Some(opener), payment: None, treaty: true })
}

fn payment(war: &War) -> Payment {
    war.negotiate().expect("a peace").payment.expect("a payment")
}

fn in_gold(payer: usize, points: i64, gold: i64) -> Payment {
    Payment { payer, points, value: gold, package: Package { gold, ..Package::default() } }
}

/// Equal forces, with each side's lost units as given.
fn equals_that_lost(unit_costs: [i64; 2]) -> War {
    let mut war = War::between_equals();
    [war.sides[0].losses.unit_cost, war.sides[1].losses.unit_cost] = unit_costs;
    war
}

fn with_forced_endings_off(mut war: War) -> War {
    for side in &mut war.sides {
        (side.peace.stalemate_turns, side.peace.exhaustion_turns) = (0, 0);
    }
    war
}

fn after_quiet_turns(war: &War, turns: i32) -> War {
    War { turns, turns_since_fighting: Some(turns), turns_since_capture: turns, ..war.clone() }
}

#[test]
fn time_alone_makes_nobody_seek_peace() {
    let war = with_forced_endings_off(War::between_equals());
    let mut outlooks = Default::default();
    for turn in 1..=400 {
        let war = after_quiet_turns(&war, turn);
        outlooks = war.outlooks_after(&outlooks);
        assert_eq!(war.negotiate_with(&outlooks), Err(Blocked::NobodyWantsPeace), "turn {turn}");
    }
}

#[test]
fn after_151_turns_between_equals_only_the_side_that_lost_a_little_more_seeks_peace() {
    for (unit_costs, loser) in [([10, 0], 0), ([0, 10], 1)] {
        let war = with_forced_endings_off(equals_that_lost(unit_costs));
        assert_eq!(after_quiet_turns(&war, 149).negotiate(), Err(Blocked::NobodyWantsPeace));
        let war = after_quiet_turns(&war, 151);
        let outlooks = war.outlooks();
        let seen = |side: usize| (outlooks[side].scores[side].total(), outlooks[side].stance.seeks);
        assert_eq!([seen(loser), seen(1 - loser)], [(1520, true), (1510, false)]);
        assert_eq!(war.negotiate(), even(loser));
    }
}

#[test]
fn nobody_talks_during_either_leaders_refusal_which_is_doubled_for_the_declarer() {
    for (stubborn, first_talks) in [(0, 16), (1, 8)] {
        let mut war = equals_that_lost([2000, 0]);
        war.sides[stubborn].leader.refuse_to_talk_war_threshold = 8;
        war.turns = first_talks - 1;
        assert_eq!(war.negotiate(), Err(Blocked::RefusesToTalk));
        war.turns = first_talks;
        assert_eq!(war.negotiate(), even(0));
    }
}

#[test]
fn when_both_want_peace_the_side_with_the_higher_score_opens() {
    for (unit_cost, opener) in [(1999, 0), (2001, 1)] {
        // Each counts only the kind of loss that it has suffered itself.
        let mut war = equals_that_lost([0, unit_cost]);
        war.sides[0].losses.gold = 400;
        (war.sides[0].war_score.unit_percent, war.sides[1].war_score.gold) = (0, 0);
        assert_eq!(war.outlooks().map(|it| it.stance.seeks), [true, true]);
        assert_eq!(war.negotiate(), even(opener));
    }
}

#[test]
fn a_pressing_side_answers_only_an_enemy_that_seeks_peace() {
    let results = [499, 500, 1100, 1101].map(|it| equals_that_lost([0, it]).negotiate());
    let (nobody, pressing) = (Err(Blocked::NobodyWantsPeace), Err(Blocked::Pressing));
    assert_eq!(results, [nobody, pressing.clone(), pressing, even(1)]);
}

#[test]
fn an_outgunned_side_is_not_pressing_and_answers_an_enemy_that_only_considers_peace() {
    let mut war = equals_that_lost([1000, 0]);
    war.sides[1].forces = forces(900, 2000);
    assert!(!war.outlooks()[0].stance.seeks);
    assert_eq!(war.negotiate(), even(0));
}

#[test]
fn a_side_presses_at_equal_raw_losses_but_not_once_it_has_lost_more() {
    let results = [100, 101].map(|unit_cost| {
        // The head start keeps the outgunned side 500 above, so that it still opens.
        let mut war = equals_that_lost([100, unit_cost]);
        (war.sides[0].forces, war.sides[1].war_score.domination_start) = (forces(900, 2000), -200);
        war.sides[1].pursues_domination = true;
        war.negotiate()
    });
    assert_eq!(results, [Err(Blocked::Pressing), even(0)]);
}

#[test]
fn the_weaker_side_pays_by_its_lead_without_the_outgunned_500() {
    for loser in [0, 1] {
        let mut war = War::lost_by(loser);
        // The payer's own invaders do not count.
        (war.sides[loser].assets.gold, war.sides[loser].invaders) = (5000, 3);
        let (opener, payment) = (Some(loser), Some(in_gold(loser, 1850, 1850)));
        assert_eq!(
            war.negotiate(),
            Ok(Settlement { ending: Ending::Tribute, opener, payment, treaty: true })
        );
    }
}

#[test]
fn the_war_goes_on_below_75_percent_of_the_points() {
    let endings = [1387, 1388].map(|gold| {
        let mut war = War::lost_by(0);
        war.sides[0].assets.gold = gold;
        war.ending()
    });
    assert_eq!(endings, [Err(Blocked::TributeTooSmall), Ok(Ending::Tribute)]);
}

#[test]
fn the_stronger_side_is_paid_even_if_it_opened_and_fights_on_if_the_package_is_short() {
    // 200 points, 2,000 for the invaders, less a lead of 1,300.
    let mut war = War::lost_by(0);
    (war.sides[1].losses.unit_cost, war.sides[1].invaders) = (2000, 40);
    assert_eq!(war.negotiate(), Err(Blocked::TributeTooSmall));
    war.sides[0].assets.gold = 5000;
    let (opener, payment) = (Some(1), Some(in_gold(0, 900, 900)));
    assert_eq!(
        war.negotiate(),
        Ok(Settlement { ending: Ending::Tribute, opener, payment, treaty: true })
    );
}

#[test]
fn a_tribute_of_0_points_is_an_even_peace() {
    let mut war = War::lost_by(0);
    (war.sides[0].assets.gold, war.sides[1].losses.unit_cost) = (5000, 2000);
    assert_eq!(war.negotiate(), even(1));
}

#[test]
fn cities_are_on_the_table_only_once_the_payers_score_is_past_3000() {
    // Time and being outgunned add 900. The city is worth 4,000 of about 4,650 points.
    let mut war = War::lost_by(0);
    (war.sides[0].losses.unit_cost, war.sides[0].assets.city_sizes) = (2100, vec![30]);
    assert_eq!(war.negotiate(), Err(Blocked::TributeTooSmall));
    war.sides[0].losses.unit_cost = 2101;
    assert_eq!(payment(&war).package.cities, [0]);
}

#[test]
fn twenty_quiet_turns_end_a_war_evenly_whatever_blocked_the_talks() {
    let mut silent = War::lost_by(0);
    silent.sides[1].leader.refuse_to_talk_war_threshold = 100;
    for (mut war, blocked) in [
        (silent, Blocked::RefusesToTalk),
        (War::between_equals(), Blocked::NobodyWantsPeace),
        (equals_that_lost([500, 0]), Blocked::Pressing),
        (War::lost_by(0), Blocked::TributeTooSmall),
    ] {
        war.turns_since_fighting = Some(19);
        assert_eq!(war.negotiate(), Err(blocked));
        war.turns_since_fighting = Some(20);
        assert_eq!(
            war.negotiate().map(|it| (it.ending, it.payment)),
            Ok((Ending::Stalemate, None))
        );
    }
}

#[test]
fn a_war_with_no_fighting_yet_gets_40_turns() {
    let endings = [39, 40]
        .map(|turns| War { turns, turns_since_fighting: None, ..War::between_equals() }.ending());
    assert_eq!(endings, [Err(Blocked::NobodyWantsPeace), Ok(Ending::Stalemate)]);
}

#[test]
fn after_50_turns_with_no_capture_the_receiver_takes_the_best_package_however_small() {
    for (refusal, blocked) in [(0, Blocked::TributeTooSmall), (100, Blocked::RefusesToTalk)] {
        let mut war = War { turns: 60, turns_since_capture: 49, ..War::lost_by(1) };
        (war.sides[0].leader.refuse_to_talk_war_threshold, war.sides[1].assets.gold) = (refusal, 3);
        assert_eq!(war.negotiate(), Err(blocked));
        war.turns_since_capture = 50;
        assert_eq!((war.ending(), payment(&war)), (Ok(Ending::Exhaustion), in_gold(1, 1850, 3)));
    }
}

#[test]
fn exhaustion_ends_a_war_between_equals_with_no_payment() {
    let war = War { turns: 50, turns_since_capture: 50, ..War::between_equals() };
    assert_eq!(war.negotiate().map(|it| (it.ending, it.payment)), Ok((Ending::Exhaustion, None)));
}

#[test]
fn a_stalemate_overrides_a_tribute_that_both_would_sign() {
    let mut war = War::lost_by(0);
    war.sides[0].assets.gold = 5000;
    assert_eq!(war.ending(), Ok(Ending::Tribute));
    war.turns_since_fighting = Some(20);
    assert_eq!(war.ending(), Ok(Ending::Stalemate));
}

#[test]
fn stalemate_and_exhaustion_can_each_be_switched_off() {
    for turns_since_fighting in [Some(100), None] {
        let endings = [(0, 50), (20, 0), (0, 0)].map(|turns| {
            let mut war = after_quiet_turns(&War::lost_by(0), 100);
            for side in &mut war.sides {
                (side.peace.stalemate_turns, side.peace.exhaustion_turns) = turns;
            }
            War { turns_since_fighting, ..war }.ending()
        });
        let stuck = Err(Blocked::TributeTooSmall);
        assert_eq!(endings, [Ok(Ending::Exhaustion), Ok(Ending::Stalemate), stuck]);
    }
}

#[test]
fn it_is_the_receivers_patience_that_runs_out() {
    let endings = [0, 1].map(|patient| {
        let mut war = War { turns: 50, turns_since_capture: 50, ..War::lost_by(0) };
        war.sides[patient].peace.exhaustion_turns = 80;
        war.ending()
    });
    assert_eq!(endings, [Ok(Ending::Exhaustion), Err(Blocked::TributeTooSmall)]);
}

#[test]
fn each_side_prices_both_ledgers_with_its_own_weights_and_era() {
    let mut war = equals_that_lost([700, 100]);
    war.sides[1].war_score.unit_percent = 200;
    let totals = war.outlooks().map(|it| it.scores.map(|score| score.total()));
    assert_eq!(totals, [[1100, 500], [1800, 600]]);
    assert!(war.outlooks()[0].stance.considers);
    war.sides[0].era_percent = 200;
    assert!(!war.outlooks()[0].stance.considers);
}

#[test]
fn a_payer_offers_what_it_thinks_it_owes_and_the_receiver_judges_by_its_own_points() {
    let mut war = War::lost_by(0);
    war.sides[0].assets.gold = 5000;
    // The receiver sees a lead of 840, and then one of 1,400.
    war.sides[1].war_score.unit_percent = 120;
    assert_eq!(payment(&war), in_gold(0, 2130, 1850));
    war.sides[1].war_score.unit_percent = 200;
    assert_eq!(war.negotiate(), Err(Blocked::TributeTooSmall));
}

#[test]
fn a_receiver_values_a_package_at_its_own_prices() {
    let mut war = War::lost_by(0);
    (war.sides[0].assets.luxuries, war.sides[1].tribute.luxury) = (10, 200);
    assert_eq!((payment(&war).package.luxuries, payment(&war).value), (7, 1400));
    war.sides[1].tribute.luxury = 190;
    assert_eq!(war.negotiate(), Err(Blocked::TributeTooSmall));
}

#[test]
fn a_side_that_demands_tribute_refuses_an_enemy_that_thinks_the_terms_even() {
    let mut war = War::lost_by(0);
    (war.sides[0].forces.rough, war.sides[0].strength.rough_percent) = (true, 100);
    war.sides[0].assets.gold = 5000;
    assert_eq!(war.negotiate(), Err(Blocked::TermsDisputed));
}

#[test]
fn from_turn_to_turn_a_side_remembers_its_stance_and_who_was_outgunned() {
    let mut war = War::between_equals();
    war.sides[0].forces = forces(990, 2000);
    let before = war.outlooks();
    (war.sides[0].forces, war.sides[1].losses.unit_cost) = (forces(1040, 2000), 100);
    let [now, _] = war.outlooks_after(&before);
    assert_eq!((now.outgunned, now.stance.considers), (Some(0), true));
    war.sides[0].forces = forces(1060, 2000);
    assert_eq!(war.outlooks_after(&before)[0].scores.map(|it| it.outgunned), [0, 500]);
}

#[test]
fn the_amendments_charge_the_higher_side_more_and_start_only_the_dominator_lower() {
    let mut war = equals_that_lost([0, 100]);
    (war.sides[0].war_score.higher_side_extra_per_turn, war.sides[0].war_score.domination_start) =
        (5, -200);
    war.sides[0].pursues_domination = true;
    let before = war.outlooks();
    assert_eq!(before[0].scores.map(|it| it.total()), [200, 500]);
    war.turns += 1;
    assert_eq!(war.outlooks_after(&before)[0].scores.map(|it| it.total()), [210, 515]);
}

#[test]
fn both_amendments_are_off_by_default() {
    let mut war = equals_that_lost([0, 100]);
    war.sides[0].pursues_domination = true;
    let later = war.outlooks_after(&war.outlooks());
    assert_eq!(later[0].scores.map(|it| it.total()), [400, 500]);
}

#[test]
fn at_15_or_20_a_turn_the_higher_side_seeks_peace_on_turn_100_or_76_and_not_150() {
    // It has lost 10, and is the higher from turn 2: 10 + 10t + extra x (t - 1) > 1,500.
    let first_turns = [0, 5, 10].map(|extra| {
        let (mut war, mut outlooks) = (equals_that_lost([10, 0]), Default::default());
        war.sides[0].war_score.higher_side_extra_per_turn = extra;
        (1..200).find(|&turn| {
            war.turns = turn;
            outlooks = war.outlooks_after(&outlooks);
            outlooks[0].stance.seeks
        })
    });
    assert_eq!(first_turns, [150, 100, 76].map(Some));
}

#[test]
fn a_civ_that_starts_at_minus_200_must_lose_200_more_before_it_considers_peace() {
    let considers = |unit_cost, pursues_domination| {
        let mut war = equals_that_lost([unit_cost, 0]);
        war.sides[0].war_score.domination_start = -200;
        war.sides[0].pursues_domination = pursues_domination;
        war.outlooks()[0].stance.considers
    };
    assert_eq!(
        [considers(699, true), considers(700, true), considers(500, false)],
        [false, true, true]
    );
}

#[test]
fn an_era_at_half_scale_brings_peace_at_751_points() {
    let results = [249, 250, 350, 351].map(|unit_cost| {
        let mut war = equals_that_lost([unit_cost, 0]);
        war.sides[0].era_percent = 50;
        war.negotiate()
    });
    let (nobody, pressing) = (Err(Blocked::NobodyWantsPeace), Err(Blocked::Pressing));
    assert_eq!(results, [nobody, pressing.clone(), pressing, even(0)]);
}
