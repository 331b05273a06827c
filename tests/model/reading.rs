//! A reading of the talks says what the talks do, and names the rule behind every refusal.

use casus::model::peace::PolicyName::{Might, WarScore, WarSuccess};
use casus::model::peace::{Hears, Price, Reading};
use casus::model::talks::{Blocked, Payment, Settlement};
use proptest::prelude::*;

use crate::ranges::extreme;
use crate::support::{MISS, POLICIES, War, mixes, ordinary_war, seeded};

fn read(war: &War) -> Reading {
    war.talks().read(&war.outlooks(), |side| war.sides[side].assets.clone())
}

/// Whether the figures in a reading bear out a rule.
fn bears_out(reading: &Reading, rule: Blocked) -> bool {
    let either = |test: &dyn Fn(usize) -> bool| test(0) || test(1);
    let stands = reading.sides.each_ref().map(|it| it.stand);
    let opens = |side: usize| stands[side].urge.is_some();
    match rule {
        Blocked::RefusesToTalk => either(&|it| reading.turns < stands[it].silent_turns),
        Blocked::NobodyWantsPeace => !either(&|it| reading.sides[it].stance.wants_peace()),
        Blocked::Pressing => either(&|it| {
            opens(it) && !reading.sides[it].stance.seeks && stands[1 - it].hears == Hears::Suitors
        }),
        Blocked::Overwhelming => either(&|it| opens(it) && reading.sides[1 - it].stance.refuses),
        Blocked::TermsDisputed => either(&|it| {
            stands[it].least() > 0 && !matches!(stands[1 - it].price, Price::Offers { .. })
        }),
        Blocked::TributeTooSmall => reading.tribute.as_ref().is_some_and(|it| it.value < it.least),
        Blocked::NoContact => either(&opens) && !either(&|it| opens(it) && stands[it].prompted),
    }
}

#[test]
fn a_reading_lays_out_the_sum_behind_a_tribute_that_is_too_small() {
    let mut war = War { turns_since_fighting: Some(5), turns_since_capture: 12, ..War::lost_by(0) };
    war.sides[0].set_gold(1000);
    let reading = read(&war);
    assert_eq!((reading.turns_to_stalemate, reading.turns_to_exhaustion), (Some(15), Some(38)));
    let scores = reading.sides.map(|it| (it.score, it.enemy_score));
    assert_eq!(scores, [(1600, 400), (400, 1600)]);
    let it = reading.tribute.expect("a tribute");
    assert_eq!((it.payer, it.points, it.least, it.offered, it.value), (0, 1850, 1388, 1850, 1000));
    let claim = it.sum.expect("a sum").claim;
    assert_eq!((claim.lead, claim.invaders), (700, 5));
    assert_eq!((claim.receiver_offense, claim.payer_defense), (100_000, 50_000));
}

#[test]
fn each_policy_names_the_rule_that_blocks_peace() {
    let even = |policy| War::between_equals().under([policy; 2]);
    let lost = |policy| War::lost_in_every_way_by(0).under([policy; 2]);
    let blocked = |mut war: War, change: fn(&mut War)| {
        change(&mut war);
        read(&war).blocked.expect("no peace")
    };
    for policy in POLICIES {
        let rule = blocked(lost(policy), |it| it.sides[1].leader.refuse_to_talk_war_threshold = 41);
        assert_eq!(rule, Blocked::RefusesToTalk);
    }
    for policy in [WarScore, Might] {
        assert_eq!(blocked(even(policy), |_| ()), Blocked::NobodyWantsPeace);
    }
    for policy in [WarScore, WarSuccess] {
        assert_eq!(blocked(lost(policy), |it| it.sides[0].set_gold(0)), Blocked::TributeTooSmall);
    }
    assert_eq!(blocked(even(WarScore), |it| it.sides[0].losses.gold = 100), Blocked::Pressing);
    assert_eq!(blocked(lost(Might), |it| it.sides[0].empire.power = 1), Blocked::Overwhelming);
    let rule = blocked(lost(WarSuccess), |it| it.sides.iter_mut().for_each(|it| it.luck[0] = MISS));
    assert_eq!(rule, Blocked::NoContact);
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_reading_agrees_with_the_talks(war in prop_oneof![ordinary_war(), extreme::<War>()]) {
        for policies in mixes() {
            let war = war.clone().under(policies);
            let it = read(&war);
            let outcome = (it.blocked, it.ending, it.opener, it.treaty);
            match war.negotiate() {
                Err(rule) => prop_assert_eq!(outcome, (Some(rule), None, None, false)),
                Ok(peace) => {
                    let Settlement { ending, opener, treaty, payment } = peace;
                    prop_assert_eq!(outcome, (None, Some(ending), opener, treaty));
                    if let Some(Payment { payer, points, value, package }) = payment {
                        let it = it.tribute.expect("a tribute");
                        prop_assert_eq!((it.payer, it.points, it.value), (payer, points, value));
                        prop_assert_eq!(it.package, package);
                    }
                }
            }
        }
    }

    #[test]
    fn every_refused_peace_names_a_rule_that_the_figures_bear_out(
        war in prop_oneof![ordinary_war(), extreme::<War>()],
    ) {
        for policies in mixes() {
            let war = war.clone().under(policies);
            if let Err(rule) = war.negotiate() {
                prop_assert!(bears_out(&read(&war), rule), "{rule:?} under {policies:?}");
            }
        }
    }
}
