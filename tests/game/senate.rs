//! The senate's vote on a war.

use serde_json::json;

use crate::position::Position;

/// Shaka plots on turn 1 with an army that is ready at once.
fn eager(government: &str) -> Position {
    Position::at_peace()
        .under(government)
        .set("turns=40")
        .set("start.civs.Shaka.techs=Mathematics,Amphibious Warfare,Monarchy")
        .set("seats.1.max_war_rand=1")
        .set("no_war_prob_annoyed=0")
        .set("start.relations=[(civ: Shaka, toward: Gandhi, attitude: -50)]")
        .set("plotting.total_preparation_turns=0")
        .units(&[("Shaka", "Marines", (3, 4), "count: 6")])
}

fn games_with(position: &Position, event: &str) -> usize {
    let position = position.clone().set("turns=1").config();
    let has_it = |&seed: &u64| {
        let log = casus::replay::Log::play(&position, seed);
        log.events().any(|(turn, it)| log.names.describe(turn, it)["event"] == event)
    };
    (1..=400).filter(has_it).count()
}

#[test]
fn a_democracy_cannot_attack_a_blameless_civ() {
    let position = eager("Democracy");
    assert!(position.events(1, "war_declared").is_empty());
    let veto = &position.events(1, "senate_veto")[0];
    assert_eq!(json!([veto["turn"], veto["target"], veto["chance"]]), json!([1, "Gandhi", 0]));
    assert_eq!(position.events(1, "plot_dropped")[0]["reason"], "vetoed");
}

#[test]
fn a_monarchy_has_no_senate_and_a_republics_sits_on_half_its_plots() {
    let [monarchy, republic, democracy] =
        ["Monarchy", "Republic", "Democracy"].map(|it| games_with(&eager(it), "senate_veto"));
    assert_eq!((monarchy, democracy), (0, 400));
    assert!((165..=235).contains(&republic), "{republic}");
    assert_eq!(eager("Monarchy").events(1, "war_declared").len(), 1);
}

#[test]
fn the_united_nations_win_half_the_votes() {
    let vetoed =
        games_with(&eager("Democracy").with_buildings("Ulundi", "United Nations"), "senate_veto");
    assert!((165..=235).contains(&vetoed), "{vetoed}");
}

#[test]
fn a_targets_own_declarations_sway_the_senate() {
    let position = eager("Democracy")
        .set("start.wars=[(attacker: Gandhi, defender: Shaka, turns: 100)]")
        .set("treaty_turns=0")
        .set("plotting.leave_alone_turns=0");
    let chances = (1..=5).flat_map(|seed| position.events(seed, "senate_veto"));
    let chances: Vec<_> = chances.map(|it| it["chance"].clone()).collect();
    assert!(!chances.is_empty() && chances.iter().all(|it| *it == 15 + 25), "{chances:?}");
}

#[test]
fn a_civ_that_its_senate_thwarts_revolts_and_goes_to_war() {
    let position = eager("Democracy").set("plan.war_governments=Monarchy");
    let revolution = &position.events(1, "revolution")[0];
    assert_eq!(json!([revolution["turn"], revolution["cause"]]), json!([4, "senate"]));
    assert_eq!(position.events(1, "war_declared").len(), 1);
    let story = position.log(1).to_string();
    assert!(story.contains("Shaka's senate vetoes the war on Gandhi"), "{story}");
    assert!(story.contains("for Monarchy, to be rid of the senate"), "{story}");
}

#[test]
fn an_army_that_a_growing_border_overtakes_declares_no_war_by_leaving() {
    let position = Position::at_peace()
        .set("seats.1.max_war_rand=1")
        .set("seats.1.max_war_distant_power_ratio=200")
        .set("plotting.offensive_types=0")
        .set(r#"start.relations=[(civ: "Shaka", toward: "Gandhi", attitude: -50)]"#)
        .set("cities.food_to_grow=1")
        .set("cities.food_per_citizen=0")
        .units(&[("Shaka", "Legion", (7, 4), "count: 9")]);
    let mut game = position.after(1);
    let realm = game.realm();
    assert_eq!(realm.map[realm.map.id([7, 4])].owner, Some(crate::position::GANDHI));
    assert!(realm.civs[crate::position::SHAKA].plot.is_some() && realm.wars.count() == 0);
}
