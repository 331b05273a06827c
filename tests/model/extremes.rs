//! Every parameter at one end of its range or the other, mixed at random. Tests are built with
//! overflow checks, so an overflow fails here as a panic.

use casus::model::attitude::{Acquaintance, Attitude, AttitudeParams};
use casus::model::bribe::{BribeParams, Hire};
use casus::model::combat::{CombatRules, Fighter, Site};
use casus::model::dealings::{DealingParams, Request};
use casus::model::peace::Price;
use casus::model::personality::Personality;
use casus::model::plotting::{Plotter, PlottingParams, Rival, WarKind};
use casus::model::research::TechCosts;
use casus::model::siege::cover_percent;
use casus::model::talks::Ending;
use proptest::prelude::*;

use crate::ranges::{COUNT, POWER, TURNS, extreme};
use crate::support::{War, assert_near, mixes, seeded};

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn the_two_forecasts_of_a_battle_still_agree(
        rules in extreme::<CombatRules>(),
        stack in [extreme::<Fighter>(), extreme(), extreme()],
        site in extreme::<Site>(),
    ) {
        let [attacker, garrison @ ..] = stack;
        let defender = rules.best_defender(&attacker, &garrison, site).expect("a garrison");
        let duel = rules.duel(&attacker, &garrison[defender], site);
        assert_near(duel.win_millionths() as f64, 1e6 * duel.win(), 1.0);
        prop_assert!(duel.mean_attacks_to_kill() >= 1.0);
        prop_assert!((0..=100).contains(&cover_percent(&rules, &[attacker; 2], &garrison, site)));
    }

    #[test]
    fn attitude_stays_within_100_and_a_better_one_never_means_a_worse_mood(
        leader in extreme::<Personality>(),
        params in extreme::<AttitudeParams>(),
        rival in extreme::<Acquaintance>(),
    ) {
        let total = Attitude::new(&leader, &params, &rival).total();
        prop_assert!((-100..=100).contains(&total));
        prop_assert!([-100, total, 100].map(|it| params.mood(it)).is_sorted());
    }

    #[test]
    fn a_target_has_still_passed_the_no_war_roll_and_has_no_negative_weight(
        leader in extreme::<Personality>(),
        params in extreme::<PlottingParams>(),
        rival in extreme::<Rival>(),
    ) {
        let (leader, params, turn, land) = (&leader, &params, TURNS, 1_000_000);
        for kind in [WarKind::Total, WarKind::Limited, WarKind::Dogpile] {
            for (no_war_draw, power) in [(0, POWER), (99, POWER), (99, 0)] {
                let plotter = Plotter { leader, params, kind, turn, no_war_draw, power, land };
                if let Ok(target) = plotter.weigh(&rival) {
                    prop_assert!(target.no_war_prob < 100 && target.weight >= 0, "{target:?}");
                }
            }
        }
    }

    #[test]
    fn the_best_draw_always_hits_and_the_worst_misses_at_the_longest_odds(
        leader in extreme::<Personality>(),
        params in extreme::<PlottingParams>(),
    ) {
        let odds = [leader.max_war_rand, leader.limited_war_rand, leader.dogpile_war_rand];
        prop_assert_eq!(params.war_roll(&leader, 1_000_000, 0, [0; 3]).is_some(), odds != [0; 3]);
        prop_assert_eq!(params.war_roll(&leader, 0, COUNT, [u32::MAX; 3]), None);
    }

    #[test]
    fn no_tech_is_free(costs in extreme::<TechCosts>()) {
        for (nth, turn) in [(1, 0), (1, TURNS), (COUNT, 0), (COUNT, TURNS)] {
            prop_assert!(costs.cost(nth, turn) > 0);
        }
    }

    #[test]
    fn a_turn_takes_no_counter_below_0(
        params in extreme::<AttitudeParams>(),
        rival in extreme::<Acquaintance>(),
    ) {
        let mut it = rival.counters;
        it.advance(&rival.bonds, &params);
        let faith = it.same_religion.min(it.different_religion);
        prop_assert!(faith.min(it.resources).min(it.pact).min(it.favorite_government) >= 0);
    }

    #[test]
    fn a_civ_that_grants_a_request_would_grant_a_smaller_one_and_a_demand_for_the_same(
        leader in extreme::<Personality>(),
        params in extreme::<DealingParams>(),
        request in extreme::<Request>(),
    ) {
        let values = [i64::MAX, POWER, 1, 0];
        let pleas = values.map(|it| params.answer_plea(&leader, &request, it).is_ok());
        let demands = values.map(|it| params.answer_demand(&request, it).is_ok());
        prop_assert!(pleas.is_sorted() && demands.is_sorted() && !demands[0]);
        prop_assert!(pleas.iter().zip(demands).all(|(&plea, demand)| demand || !plea));
        prop_assert!(params.allowance(&request) >= -request.given);
        prop_assert!(!params.is_dangerous(request.own_power, 0));
    }

    #[test]
    fn a_bribe_is_never_free_and_missiles_never_make_it_cheaper(
        leader in extreme::<Personality>(),
        params in extreme::<BribeParams>(),
        hire in extreme::<Hire>(),
    ) {
        let [unarmed, armed] = [0, COUNT].map(|target_missiles| Hire { target_missiles, ..hire });
        let prices = [0, params.price(&unarmed), params.price(&armed)];
        prop_assert!(prices.is_sorted() && params.least(prices[2]) > 0, "{prices:?}");
        let objects = [unarmed, armed].map(|it| params.objection(&leader, &it).is_some());
        prop_assert!(objects.is_sorted());
        for age in [0, 1, 9999, TURNS] {
            let one_in = params.contact_rand(&leader, age);
            prop_assert_eq!(one_in.signum(), leader.declare_war_trade_rand.signum());
        }
    }

    #[test]
    fn under_any_policies_a_payer_hands_over_only_what_it_has_and_tired_sides_make_peace(
        mut war in extreme::<War>(),
    ) {
        let tires = war.sides.iter().all(|it| it.peace.exhaustion_turns > 0);
        for policies in mixes() {
            let mut outlooks = Default::default();
            war = war.under(policies);
            for turns in [0, 1, TURNS] {
                (war.turns, war.turns_since_capture) = (turns, turns);
                war.turns_since_fighting = Some(0);
                outlooks = war.outlooks_after(&outlooks);
                let Ok(peace) = war.negotiate_with(&outlooks) else {
                    prop_assert!(!tires || turns < TURNS);
                    continue;
                };
                let Some(payment) = peace.payment else {
                    prop_assert_ne!(peace.ending, Ending::Tribute);
                    continue;
                };
                let (payer, package) = (&war.sides[payment.payer], &payment.package);
                prop_assert!((0..=payer.assets.gold).contains(&package.gold));
                prop_assert!((0..=payer.assets.luxuries).contains(&package.luxuries));
                let price = war.talks().stands(&outlooks)[payment.payer].price;
 let cost = payer.tribute.value(package, &payer.assets);
 let is_within = matches!(price, Price::Offers { points } if cost <= points);
 prop_assert!(is_within);
            }
        }
    }
}
