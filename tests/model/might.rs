//! The `might` policy, which looks only at military power.

use casus::model::peace::{PolicyName, Stance};
use casus::model::talks::{Blocked, Ending};
use casus::model::tribute::Package;

use crate::support::War;

/// `side` has this power against 1,000, and 2,000 gold.
fn war(side: usize, power: i64) -> War {
    let mut war = War::between_equals().under([PolicyName::Might; 2]);
    (war.sides[side].empire.power, war.sides[1 - side].empire.power) = (power, 1000);
    war.sides[side].set_gold(2000);
    war
}

fn stance_after(earlier_power: i64, power: i64) -> Stance {
    war(0, power).outlooks_after(&war(0, earlier_power).outlooks())[0].stance
}

#[test]
fn a_side_under_75_percent_of_its_enemys_power_sues_and_pays() {
    for side in [0, 1] {
        assert_eq!(war(side, 750).negotiate(), Err(Blocked::NobodyWantsPeace));
        let peace = war(side, 749).negotiate().expect("a peace");
        assert_eq!((peace.ending, peace.opener, peace.treaty), (Ending::Tribute, Some(side), true));
        assert_eq!(peace.payment.map(|it| it.payer), Some(side));
    }
}

#[test]
fn it_offers_the_share_of_its_gold_by_which_its_power_falls_short() {
    assert_eq!([700, 600, 500].map(|it| war(0, it).gold_paid()), [600, 800, 1000].map(Ok));
}

#[test]
fn a_scaled_offer_stops_at_the_whole_treasury() {
    let paid = [50, 1000].map(|percent| {
        let mut war = war(0, 600);
        war.sides[0].peace.policies.might.offer_percent = percent;
        war.gold_paid()
    });
    assert_eq!(paid, [Ok(400), Ok(2000)]);
}

#[test]
fn it_pays_in_gold_alone_and_with_none_gets_an_even_peace() {
    let mut war = war(0, 600);
    let assets = &mut war.sides[0].assets;
    (assets.luxuries, assets.city_sizes, assets.tech_values) = (5, vec![1], vec![100]);
    let package = war.negotiate().expect("a peace").payment.map(|it| it.package);
    assert_eq!(package, Some(Package { gold: 800, ..Package::default() }));
    war.sides[0].set_gold(0);
    assert_eq!(war.ending(), Ok(Ending::Even));
}

#[test]
fn a_side_over_200_percent_of_its_enemys_power_refuses() {
    let endings = [500, 499].map(|it| war(0, it).ending());
    assert_eq!(endings, [Ok(Ending::Tribute), Err(Blocked::Overwhelming)]);
}

#[test]
fn losses_change_nothing() {
    for (power, paid) in [(1000, Err(Blocked::NobodyWantsPeace)), (600, Ok(800))] {
        for loser in [0, 1] {
            let mut war = war(0, power);
            war.sides[loser].losses.add_city(28, true);
            war.sides[loser].losses.unit_cost = 9000;
            assert_eq!(war.gold_paid(), paid);
        }
    }
}

#[test]
fn it_goes_on_suing_or_refusing_until_the_threshold_is_missed_by_a_twentieth() {
    assert_eq!([787, 788].map(|it| stance_after(700, it).seeks), [true, false]);
    assert_eq!([1901, 1900].map(|it| stance_after(2100, it).refuses), [true, false]);
}

#[test]
fn the_refusal_to_talk_still_holds() {
    let mut war = war(0, 600);
    war.sides[0].leader.refuse_to_talk_war_threshold = 8;
    let endings = [15, 16].map(|turns| War { turns, ..war.clone() }.ending());
    assert_eq!(endings, [Err(Blocked::RefusesToTalk), Ok(Ending::Tribute)]);
}

#[test]
fn stalemate_and_exhaustion_override_an_overwhelming_sides_refusal() {
    let quiet = War { turns_since_fighting: Some(20), ..war(0, 100) };
    assert_eq!((quiet.ending(), quiet.gold_paid()), (Ok(Ending::Stalemate), Ok(0)));
    let long = War { turns: 50, turns_since_capture: 50, ..war(0, 100) };
    assert_eq!((long.ending(), long.gold_paid()), (Ok(Ending::Exhaustion), Ok(1800)));
}
