//! Open borders, defensive pacts, and teaming up against a runaway leader.

use crate::plots::hawk;
use crate::position::{GANDHI, Position, SHAKA, THIRD, ULUNDI};

const OPEN: &str = "turn: 1, civ: Shaka, action: open_borders, partner: Gandhi, force: true";
const PACT: &str = "turn: 1, civ: Gandhi, action: make_pact, partner: Asoka, force: true";

#[test]
fn an_agreement_needs_its_tech_and_both_leaders_liking() {
    let signed = |contact: &str, tech: &str, attitude: i32| {
        let position =
            Position::at_peace().feeling(&[("Shaka", "Gandhi", 50), ("Gandhi", "Shaka", attitude)]);
        position
            .set(&format!("{contact}=1"))
            .set(&format!("start.civs.Shaka.techs={tech}"))
            .told("agreement", "turn kind")
    };
    assert_eq!(signed("contact_rand_open_borders", "Writing", 50), ["1 open_borders"]);
    assert_eq!(signed("contact_rand_defensive_pact", "Leadership", 50), ["1 pact"]);
    assert!(signed("contact_rand_open_borders", "Pottery", 50).is_empty());
    assert!(signed("contact_rand_open_borders", "Writing", -50).is_empty());
    assert!(signed("contact_rand_defensive_pact", "Leadership", 5).is_empty());
}

#[test]
fn a_civ_ends_an_agreement_that_it_dislikes_once_its_term_is_over() {
    let position = Position::at_peace()
        .feeling(&[("Gandhi", "Shaka", -50), ("Shaka", "Gandhi", 50)])
        .set("contact_rand_open_borders=1")
        .script(&[OPEN]);
    assert_eq!(
        position.told("agreement", "turn civ in_force"),
        ["1 Shaka true", "21 Gandhi false"]
    );
}

/// Gandhi's lands bar the whole way from Shaka to Asoka.
fn barred() -> Position {
    let walls: Vec<_> = [0, 1, 7, 8].map(|y| (10, y)).into();
    hawk()
        .with_third("Asoka")
        .terrain('~', &walls)
        .feeling(&[("Shaka", "Asoka", -100), ("Shaka", "Gandhi", 100)])
}

#[test]
fn open_borders_let_an_army_through_to_a_third_civ() {
    assert!(barred().told("war_plotted", "target").is_empty());
    assert_eq!(barred().script(&[OPEN]).told("war_declared", "target")[0], "Asoka");
}

#[test]
fn an_army_in_lands_that_close_goes_home_whole() {
    let position =
        barred().script(&[OPEN, "turn: 17, civ: Gandhi, action: close_borders, partner: Shaka"]);
    let abroad = |turns| {
        let mut game = position.after(turns);
        let realm = game.realm();
        let own = realm.units.in_order().into_iter().filter(|it| it.owner == SHAKA);
        let tiles: Vec<_> = own.map(|it| realm.tile_of(it.id)).collect();
        assert!(
            tiles.len() == 8
                && tiles.iter().all(|&it| realm.map.are_joined(it, realm.cities[ULUNDI].tile))
        );
        tiles.iter().filter(|&&it| realm.map[it].owner == Some(GANDHI)).count()
    };
    assert!(abroad(16) > 0);
    assert_eq!(abroad(17), 0);
}

#[test]
fn an_ally_declares_on_the_attacker_and_the_pact_ends() {
    let position = Position::at_peace()
        .with_third("Asoka")
        .script(&[PACT, "turn: 3, civ: Shaka, action: declare_war, target: Gandhi"]);
    assert_eq!(
        position.told("war_declared", "turn civ target cause urged_by"),
        ["3 Shaka Gandhi script null", "3 Asoka Shaka pact Gandhi"]
    );
    assert_eq!(position.told("agreement", "turn in_force"), ["1 true", "3 false"]);
    let bound = position.set("start.relations=[(civ: Asoka, toward: Shaka, treaty_turns: 10)]");
    assert_eq!(bound.told("war_declared", "civ"), ["Shaka"]);
}

#[test]
fn the_declarers_own_pact_ends_and_brings_nobody_in() {
    let position = Position::at_peace()
        .with_third("Asoka")
        .script(&[PACT, "turn: 3, civ: Gandhi, action: declare_war, target: Shaka"]);
    assert_eq!(position.told("war_declared", "civ"), ["Gandhi"]);
    assert_eq!(position.told("agreement", "turn in_force"), ["1 true", "3 false"]);
}

#[test]
fn an_allys_power_counts_in_the_gate_and_no_civ_plots_on_its_ally() {
    let guarded = hawk()
        .with_third("Asoka")
        .set("start.civs.Asoka.techs=Gunpowder")
        .set("techs.Gunpowder.power=100");
    assert_eq!(guarded.told("war_plotted", "target")[0], "Gandhi");
    assert!(guarded.clone().script(&[PACT]).told("war_plotted", "target").is_empty());
    let allied =
        guarded.script(&["turn: 4, civ: Shaka, action: make_pact, partner: Gandhi, force: true"]);
    assert_eq!(allied.told("plot_dropped", "turn reason"), ["4 reconciled"]);
    assert_eq!(allied.told("war_plotted", "turn"), ["1"]);
}

/// Shaka has far the highest score.
fn runaway() -> Position {
    Position::at_peace()
        .with_third("Asoka")
        .set("start.cities.Ulundi.size=8")
        .set("rating=(score_per_tile: 0, score_per_tech: 0)")
        .set("start.cities.Agra.size=1")
        .set("runaway.first_turn=2")
}

#[test]
fn a_runaway_leader_is_disliked_and_draws_the_others_into_a_pact() {
    assert_eq!(runaway().told("runaway", "turn civ"), ["2 Shaka"]);
    let terms = [SHAKA, THIRD].map(|about| runaway().design(GANDHI, about, 2).attitude_terms);
    assert_eq!(terms.map(|it| (it.runaway, it.common_threat)), [(-2, 0), (0, 2)]);
    // Both are pleased, which is not enough for a pact in calmer times.
    let courting = runaway()
        .set("start.techs=Leadership")
        .set("contact_rand_defensive_pact=1")
        .set("defensive_pact_refuse_attitude_threshold=pleased")
        .set("attitude.friendly=100")
        .feeling(&[("Gandhi", "Asoka", 10), ("Asoka", "Gandhi", 10)]);
    assert_eq!(courting.told("agreement", "turn kind"), ["2 pact"]);
    assert!(courting.set("runaway.lead_percent=300").told("agreement", "turn").is_empty());
}

#[test]
fn allies_join_a_war_on_the_runaway_leader_and_keep_their_pact() {
    let position = runaway()
        .set("dealings.ally_war_rand=1")
        .script(&[PACT, "turn: 3, civ: Gandhi, action: declare_war, target: Shaka"]);
    assert_eq!(
        position.told("war_declared", "turn civ cause")[..2],
        ["3 Gandhi script", "3 Asoka pact"]
    );
    assert_eq!(position.told("agreement", "in_force"), ["true"]);
    let gate = |position: Position| position.design(GANDHI, SHAKA, 2).gates[0].power.own_power;
    assert_eq!(
        gate(runaway().script(&[PACT])),
        gate(runaway()) + runaway().design(THIRD, SHAKA, 2).power
    );
}

#[test]
fn allies_split_their_research() {
    // The two are alike, and no tech is traded, so alone they find the same ones.
    let twins = Position::at_peace()
        .with_third("Asoka")
        .working()
        .set("tech_cost.percent=10")
        .set("economy.research_noise=0")
        .set("flavor_military=0")
        .set("start.cities.Moscow.size=6");
    let in_common = |position: Position| {
        let [first, second] = [GANDHI, THIRD].map(|civ| position.civ(civ, 12).techs);
        assert!(first.len().min(second.len()) >= 3);
        first.intersection(second).len()
    };
    assert!(in_common(twins.clone()) >= 3);
    assert_eq!(in_common(twins.script(&[PACT])), 0);
}

#[test]
fn a_threat_from_an_ally_that_is_called_to_arms_is_told() {
    let position = runaway()
        .set("dealings.ally_war_rand=1000000")
        .script(&[PACT, "turn: 3, civ: Gandhi, action: declare_war, target: Shaka"]);
    assert_eq!(
        [2, 4].map(|turn| position.design(THIRD, SHAKA, turn).called_by),
        [None, Some(GANDHI)]
    );
}

#[test]
fn a_civ_that_plots_signs_no_pact_and_an_ally_bound_by_treaty_deters_nobody() {
    let plotting =
        hawk().with_third("Asoka").feeling(&[("Shaka", "Gandhi", -100), ("Shaka", "Asoka", 100)]);
    let proposal = plotting.script(&["turn: 2, civ: Asoka, action: make_pact, partner: Shaka"]);
    assert_eq!(proposal.told("scripted", "refusal"), ["busy"]);
    let allied = Position::at_peace().with_third("Asoka").script(&[PACT]);
    let bound =
        allied.clone().set("start.relations=[(civ: Asoka, toward: Shaka, treaty_turns: 10)]");
    assert_eq!([allied, bound].map(|it| it.design(SHAKA, GANDHI, 2).subject_allies_power), [1, 0]);
}

#[test]
fn a_plot_on_the_civ_that_a_pact_calls_for_war_on_is_not_dropped() {
    let position = Position::at_peace().with_third("Asoka").script(&[
        PACT,
        "turn: 2, civ: Asoka, action: plot, target: Shaka",
        "turn: 3, civ: Shaka, action: declare_war, target: Gandhi",
    ]);
    assert_eq!(position.told("war_declared", "civ cause")[1], "Asoka pact");
    assert!(position.told("plot_dropped", "reason").is_empty());
}
