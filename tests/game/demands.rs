//! Demands and pleas, and what follows a refusal.

use crate::position::{GANDHI, Position, SHAKA};

/// Shaka is the stronger, dislikes Gandhi, and makes a demand whenever he may.
fn bully(gold: i32) -> Position {
    Position::at_peace()
        .feeling(&[("Shaka", "Gandhi", -100)])
        .set("leaders.Shaka=(contact_rand_demand_tribute: 1, demand_rebuked_sneak_prob: 100, demand_rebuked_war_prob: 0)")
        .set("memory_attitude_percent_made_demand=-100")
        .set("plotting.offensive_types=0")
        .set("budget.treasury_per_city=100000")
        .set("budget.savings_percent=0")
        .set(&format!("start.civs.Gandhi.gold={gold}"))
        .units(&[("Shaka", "Catapult", (3, 4), "count: 8")])
}

#[test]
fn a_small_demand_is_paid_and_buys_a_treaty() {
    assert_eq!(bully(300).told("demand", "turn gets.gold refusal")[..1], ["1 99 null"]);
    assert_eq!([SHAKA, GANDHI].map(|civ| bully(300).civ(civ, 1).gold), [99, 201]);
    let design = bully(300).design(SHAKA, GANDHI, 2);
    assert_eq!((design.shield_until, design.attitude_terms.paid_demand), (Some(11), 1));
    assert_eq!(bully(300).design(GANDHI, SHAKA, 2).attitude_terms.made_demand, -1);
}

#[test]
fn a_refusal_starts_a_plot_or_a_war_at_once() {
    assert_eq!(bully(3000).told("demand", "turn refusal")[0], "1 too_much");
    assert_eq!(bully(3000).told("war_plotted", "turn kind cause")[0], "1 limited refused_demand");
    assert_eq!(bully(3000).told("war_declared", "turn cause")[0], "10 refused_demand");
    let rash = bully(3000).set("leaders.Shaka.demand_rebuked_war_prob=100");
    assert_eq!(rash.told("war_declared", "turn")[0], "10");
    assert_eq!(
        rash.set("plotting.neighbour_tiles=0").told("war_declared", "turn cause")[0],
        "1 refused_demand"
    );
    let patient = bully(3000).set("leaders.Shaka.demand_rebuked_sneak_prob=0");
    assert_eq!(patient.told("demand", "turn"), ["1", "51"]);
    assert!(patient.told("war_plotted", "turn").is_empty());
}

#[test]
fn no_demand_is_made_of_a_stronger_or_a_well_liked_civ() {
    assert!(bully(300).units(&[]).told("demand", "turn").is_empty());
    assert!(bully(300).feeling(&[("Shaka", "Gandhi", 20)]).told("demand", "turn").is_empty());
}

#[test]
fn a_friend_that_is_ahead_teaches_a_tech_when_asked_and_a_cool_one_does_not() {
    let asking = |liking| {
        Position::at_peace()
            .feeling(&[("Shaka", "Gandhi", 20), ("Gandhi", "Shaka", liking)])
            .set("leaders.Shaka.contact_rand_ask_for_help=1")
            .set("start.civs.Gandhi.techs=Literacy,Pottery")
    };
    assert_eq!(asking(20).told("plea", "turn gets.techs refusal"), ["1 [Pottery] null"]);
    assert_eq!(asking(20).design(SHAKA, GANDHI, 1).attitude_terms.gave_help, 1);
    assert_eq!(asking(-20).told("plea", "refusal")[0], "attitude");
    assert_eq!(asking(-20).design(SHAKA, GANDHI, 1).attitude_terms.refused_help, -1);
}
