//! The `war_success` policy: what peace is worth, the treaty, and walking away.

use casus::model::peace::{Feats, PolicyName, WarSuccess};
use casus::model::plotting::WarKind::{self, Dogpile, Limited, Total};
use casus::model::talks::{Blocked, Ending, Settlement};
use casus::model::tribute::Package;
use casus::model::war_score::Losses;

use crate::support::{MISS, War};

/// Side 1 has won this many attacks. Peace is worth 200 to it, and to side 0
/// (400 + 80 x attacks) x 500 / 990.
fn beaten(attacks: i32) -> War {
    let mut war = War::between_equals().under([PolicyName::WarSuccess; 2]);
    war.sides[1].feats.attacks_won = attacks;
    war
}

fn worths(war: &War) -> [i64; 2] {
    [0, 1].map(|side| WarSuccess::default().worth(&war.talks(), side))
}

fn package(war: &War) -> Package {
    war.negotiate().expect("a peace").payment.expect("a payment").package
}

/// Whether the declarer walks away, on a turn when both think of it and neither opens talks.
fn walks_away(mut war: War, kind: WarKind, turns: i32) -> bool {
    (war.kind, war.turns) = (kind, turns);
    war.sides.iter_mut().for_each(|it| it.luck = [MISS, 0]);
    let Ok(peace) = war.negotiate() else { return false };
    assert_eq!(
        peace,
        Settlement { ending: Ending::Even, opener: Some(0), payment: None, treaty: false }
    );
    true
}

#[test]
fn success_is_4_an_attack_3_a_defence_and_10_a_city_or_a_nuclear_strike() {
    let feats = Feats { attacks_won: 1, defences_won: 10, nuclear_strikes: 10 };
    let losses =
        Losses { cities: 200, capitals: 100, citizens: 7, unit_cost: 50, ..Losses::default() };
    assert_eq!(WarSuccess::default().success(&feats, &losses), 4 + 30 + 100 + 3000);
}

#[test]
fn peace_is_worth_20_more_for_each_point_of_the_enemys_success_before_the_share_of_power() {
    assert_eq!([0, 2, 10].map(|it| worths(&beaten(it))), [[200, 200], [280, 200], [600, 200]]);
    let mut war = beaten(0);
    war.sides[1].losses.add_city(5, false);
    assert_eq!(worths(&war), [200, 300]);
}

#[test]
fn the_stakes_are_100_and_3_a_city_and_1_a_citizen_of_both_sides() {
    let mut war = beaten(0);
    (war.sides[0].empire.cities, war.sides[1].empire.population) = (110, 410);
    // 100 + 360 + 530 = 990.
    assert_eq!(worths(&war), [500, 500]);
}

#[test]
fn the_stakes_scale_by_the_share_of_power_that_the_enemy_and_its_allies_have() {
    let mut war = beaten(0);
    (war.sides[0].empire.power, war.sides[1].empire.power) = (290, 690);
    // 400 x 700 / 990 and 400 x 300 / 990.
    assert_eq!(worths(&war), [280, 120]);
    (war.sides[1].empire.power, war.sides[1].empire.allies_power) = (490, 200);
    // A side does not count its own allies: 400 x 300 / 790.
    assert_eq!(worths(&war), [280, 150]);
}

#[test]
fn a_side_over_a_fifth_ahead_in_both_power_and_land_wants_peace_less() {
    let worth = |power, land| {
        let mut war = beaten(0);
        (war.sides[0].empire.power, war.sides[0].empire.land) = (power, land);
        worths(&war)[0]
    };
    // 183, times 0.9 over the land ratio.
    assert_eq!([worth(588, 200), worth(589, 200)], [180, 80]);
    assert_eq!([worth(589, 120), worth(589, 121)], [180, 130]);
}

#[test]
fn total_war_doubles_the_worth_and_a_dogpile_on_a_civ_with_two_wars_adds_half() {
    let worth = |kind, wars: [i32; 2]| {
        let mut war = War { kind, ..beaten(1) };
        [war.sides[0].empire.wars, war.sides[1].empire.wars] = wars;
        worths(&war)
    };
    // 242 and 202 before the scale.
    assert_eq!(worth(Total, [1, 2]), [480, 400]);
    assert_eq!(worth(Dogpile, [1, 2]), [360, 300]);
    assert_eq!([worth(Dogpile, [2, 1]), worth(Limited, [1, 2])], [[240, 200]; 2]);
}

#[test]
fn the_refusal_to_talk_shortens_once_the_enemy_has_over_twice_the_success() {
    let silent_turns = |side: usize, attacks_won, defences_won| {
        let mut war = beaten(0);
        war.sides[side].leader.refuse_to_talk_war_threshold = 50;
        war.sides[side].feats.defences_won = 1;
        war.sides[1 - side].feats = Feats { attacks_won, defences_won, nuclear_strikes: 0 };
        war.stands()[side].silent_turns
    };
    // With a = 4 and b = 1, 8, 9, 17 and 801, (20 + 160a / b)% of the declarer's 100 turns.
    let turns = [(0, 0), (1, 1), (2, 0), (4, 0), (200, 0)].map(|(a, d)| silent_turns(0, a, d));
    assert_eq!(turns, [100, 100, 91, 57, 20]);
    assert_eq!([silent_turns(1, 0, 0), silent_turns(1, 4, 0)], [50, 28]);
}

#[test]
fn there_is_no_treaty_until_a_war_is_over_10_turns_old() {
    let endings = [10, 11].map(|turns| War { turns, ..beaten(0) }.ending());
    assert_eq!(endings, [Err(Blocked::RefusesToTalk), Ok(Ending::Even)]);
}

#[test]
fn a_treaty_waits_for_either_leaders_roll_of_one_in_20() {
    let (hit, miss) = (u32::MAX / 20, u32::MAX / 20 + 1);
    let openers = [[miss, miss], [hit, miss], [miss, hit]].map(|draws| {
        let mut war = beaten(2);
        [war.sides[0].luck[0], war.sides[1].luck[0]] = draws;
        war.negotiate().map(|it| (it.opener, it.treaty))
    });
    assert_eq!(openers, [Err(Blocked::NoContact), Ok((Some(0), true)), Ok((Some(1), true))]);
}

#[test]
fn the_side_to_which_peace_is_worth_more_pays_the_gap_and_no_more() {
    for payer in [0, 1] {
        let mut war = beaten(0);
        war.sides[1 - payer].feats.attacks_won = 10;
        war.sides.iter_mut().for_each(|it| it.set_gold(5000));
        let payment = war.negotiate().expect("a peace").payment.expect("a payment");
        assert_eq!((payment.payer, payment.package.gold), (payer, 400));
    }
}

#[test]
fn it_pays_with_one_tech_within_the_gap_then_gold_and_never_with_luxuries() {
    let mut war = beaten(10);
    let assets = &mut war.sides[0].assets;
    (assets.gold, assets.luxuries, assets.tech_values) = (5000, 3, vec![90, 300, 401]);
    assert_eq!(package(&war), Package { gold: 100, tech: Some(1), ..Package::default() });
}

#[test]
fn one_city_makes_up_what_the_tech_and_the_gold_leave() {
    // A gap of 2,220 - 200, of which 1,320 is left for a city.
    let mut war = beaten(50);
    let assets = &mut war.sides[0].assets;
    (assets.gold, assets.tech_values, assets.city_sizes) = (200, vec![500], vec![8, 3, 1]);
    assert_eq!(package(&war), Package { gold: 200, luxuries: 0, cities: vec![1], tech: Some(0) });
}

#[test]
fn they_sign_only_if_the_receivers_total_exceeds_three_fifths_of_the_payers() {
    // 200 and the gold against 360.
    let paid = [160, 161].map(|gold| {
        let mut war = beaten(10);
        war.sides[0].set_gold(gold);
        war.gold_paid()
    });
    assert_eq!(paid, [Err(Blocked::TributeTooSmall), Ok(161)]);
    // With nothing to pay, 200 against three fifths of 320 and of 360.
    assert_eq!(
        [3, 4].map(|it| beaten(it).ending()),
        [Ok(Ending::Even), Err(Blocked::TributeTooSmall)]
    );
}

#[test]
fn the_declarer_walks_away_from_an_even_war_after_30_turns_or_40_of_total_war() {
    assert_eq!([30, 31].map(|it| walks_away(beaten(0), Limited, it)), [false, true]);
    assert_eq!([40, 41].map(|it| walks_away(beaten(0), Total, it)), [false, true]);
}

#[test]
fn it_walks_away_only_while_each_worth_exceeds_half_the_other() {
    // 360 and 400 against 200, whichever side is behind.
    for winner in [0, 1] {
        let walks = [4, 5].map(|attacks| {
            let mut war = beaten(0);
            war.sides[winner].feats.attacks_won = attacks;
            walks_away(war, Limited, 31)
        });
        assert_eq!(walks, [true, false]);
    }
}

#[test]
fn the_last_enemy_in_a_dogpile_walks_away_after_20_turns_however_uneven_the_war() {
    assert_eq!([20, 21].map(|it| walks_away(beaten(50), Dogpile, it)), [false, true]);
    let mut war = beaten(50);
    war.sides[1].empire.wars = 2;
    assert!(!walks_away(war, Dogpile, 21));
}

#[test]
fn walking_away_takes_the_declarers_own_roll() {
    let mut war = beaten(0);
    (war.sides[0].luck, war.sides[1].luck) = ([MISS; 2], [MISS, 0]);
    assert_eq!(war.negotiate(), Err(Blocked::NoContact));
}
