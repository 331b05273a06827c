//! Hiring a third civ into a war.

use casus::ids::{Id, LeaderId};
use casus::model::dealings::Refusal;

use crate::position::{GANDHI, Position, SHAKA, THIRD, shipped};

/// Shaka is rich and at war with Gandhi. The hireling has an army, and these attitudes to them.
fn hiring(hireling: &str, to_shaka: i32, to_gandhi: i32) -> Position {
    Position::at_war()
        .with_third(hireling)
        .feeling(&[(hireling, "Shaka", to_shaka), (hireling, "Gandhi", to_gandhi)])
        .set("start.civs.Shaka.gold=100000")
        .set("seats.1.declare_war_trade_rand=1")
        .set("turns=3")
        .units(&[(hireling, "Legion", (27, 4), "count: 5")])
}

#[test]
fn a_bribed_civ_is_paid_declares_at_once_and_the_target_remembers_the_briber() {
    let position = hiring("Catherine", 100, -100).set("no_war_prob_furious=100");
    let bribe = &position.events(1, "bribe")[0];
    assert_eq!(
        position.told("war_declared", "turn civ kind cause urged_by")[1],
        "1 Catherine dogpile bribe Shaka"
    );
    assert_eq!(bribe["gives"]["gold"], bribe["price"]);
    assert_eq!(bribe["price"], position.civ(THIRD, 1).gold);
    assert_eq!(position.civ(THIRD, 1).gold + position.civ(SHAKA, 1).gold, 100_000);
    assert_eq!(position.design(GANDHI, SHAKA, 1).attitude_terms.hired_war_ally, -2);
}

#[test]
fn only_catherine_can_be_bribed_against_a_friend_and_only_by_a_friend() {
    let config = shipped("standard", &[]);
    let leaders = config.scenario.leaders.keys();
    let is_bought = |name: &&String| {
        // Shaka and Gandhi have their own parts here, so Asoka takes on each leader's thresholds.
        let leader = &config
            .player(LeaderId::new(config.scenario.leaders.get_index_of(*name).unwrap()), None, 0)
            .personality;
        let thresholds = [
            leader.declare_war_refuse_attitude_threshold,
            leader.declare_war_them_refuse_attitude_threshold,
        ]
        .map(casus::text::word);
        let position = hiring("Asoka", 100, 100)
            .set(&format!("leaders.Asoka.declare_war_refuse_attitude_threshold={}", thresholds[0]))
            .set(&format!(
                "leaders.Asoka.declare_war_them_refuse_attitude_threshold={}",
                thresholds[1]
            ));
        !position.events(1, "bribe").is_empty()
    };
    assert_eq!(leaders.filter(is_bought).collect::<Vec<_>>(), ["Catherine"]);
    assert_eq!(
        hiring("Catherine", 100, 100).told("bribe", "mood_to_civ mood_to_target"),
        ["friendly friendly"]
    );
    let pleased = hiring("Catherine", 20, 100).set("attitude.friendly=50");
    assert_eq!(pleased.design(THIRD, GANDHI, 1).bribers[0].refusal, Some(Refusal::Attitude));
}

#[test]
fn each_objection_stops_a_bribe_and_is_named() {
    let willing = || hiring("Catherine", 100, -100);
    let moat: Vec<_> = (0..9).map(|y| (24, y)).collect();
    let cases = [
        (willing().set("start.civs.Shaka.gold=10"), Refusal::TooCheap),
        (willing().units(&[("Gandhi", "Legion", (20, 4), "count: 9")]), Refusal::TooStrong),
        (willing().set("leaders.Catherine.plotting.offensive_types=2"), Refusal::NoMeans),
        (willing().terrain('~', &moat).set("start.civs.Shaka.gold=10"), Refusal::NoRoute),
        (
            willing().set("start.relations=[(civ: Catherine, toward: Gandhi, treaty_turns: 9)]"),
            Refusal::Treaty,
        ),
        (hiring("Asoka", 100, 100), Refusal::LikesTarget),
    ];
    for (position, refusal) in cases {
        assert!(position.events(1, "bribe").is_empty(), "{refusal:?}");
        assert_eq!(position.design(THIRD, GANDHI, 1).bribers[0].refusal, Some(refusal));
    }
    assert!(
        willing().set("start.civs.Catherine.government=Democracy").events(1, "bribe").is_empty()
    );
}

#[test]
fn nobody_pays_for_help_against_a_far_weaker_enemy() {
    let position = hiring("Catherine", 100, -100)
        .set("start.civs.Shaka.techs=Gunpowder")
        .set("techs.Gunpowder.power=100");
    assert!(position.events(1, "bribe").is_empty());
    assert_eq!(position.design(THIRD, GANDHI, 1).bribers[0].refusal, None);
}

#[test]
fn a_friend_joins_a_war_for_nothing_or_is_resented() {
    let pleading = |to_gandhi| {
        let attitudes =
            [("Asoka", "Shaka", 100), ("Asoka", "Gandhi", to_gandhi), ("Shaka", "Asoka", 100)];
        hiring("Asoka", 0, 0)
            .feeling(&attitudes)
            .set("seats.1.declare_war_trade_rand=0")
            .set("seats.1.contact_rand_join_war=1")
    };
    assert_eq!(pleading(-100).told("war_plea", "refusal"), ["null"]);
    assert_eq!(pleading(-100).told("war_declared", "civ cause")[1], "Asoka bribe");
    assert_eq!(pleading(100).told("war_plea", "refusal"), ["likes_target"]);
    assert_eq!(pleading(100).design(SHAKA, THIRD, 1).attitude_terms.refused_war, -1);
}

#[test]
fn a_civ_that_takes_only_its_whole_price_is_offered_that() {
    assert_eq!(
        hiring("Catherine", 100, -100).set("bribes.accept_percent=100").told("bribe", "partner"),
        ["Catherine"]
    );
}
