//! Who plots on whom, in a world.

use casus::event::{Dropped, Event, Plotted};
use casus::replay::Log;

use crate::position::{GANDHI, Position, SHAKA};

/// Shaka rolls total war every turn, spares nobody, and has the means and an army.
fn hawk() -> Position {
    Position::at_peace()
        .set("leaders.Shaka.max_war_rand=1")
        .set("leaders.Shaka.max_war_distant_power_ratio=100")
        .set("start.relations=[(civ: Shaka, toward: Gandhi, attitude: -100)]")
        .set("start.civs.Shaka.techs=Horseback Riding, Mathematics")
        .set("map.tiles=[(at: (2, 4), resource: Horses)]")
        .units(&[("Shaka", "Catapult", (3, 4), "count: 8"), ("Gandhi", "Warriors", (10, 4), "")])
}

fn first_plot(log: &Log) -> Option<(i32, &Plotted)> {
    log.events().find_map(|(turn, event)| match event {
        Event::WarPlotted(plot) => Some((turn, &**plot)),
        _ => None,
    })
}

fn turn_of(log: &Log, test: impl Fn(&Event) -> bool) -> Option<i32> {
    log.events().find(|(_, event)| test(event)).map(|(turn, _)| turn)
}

#[test]
fn a_plot_records_the_powers_that_its_gate_counted() {
    let log = hawk().log(1);
    let (turn, plot) = first_plot(&log).unwrap();
    assert_eq!((turn, plot.civ, plot.target), (1, SHAKA, GANDHI));
    // Eight Catapults of 6, techs of 2 and 3, and half of 3 citizens; Warriors and half of 6.
    assert_eq!((plot.own_power, plot.target_power, plot.power_ratio_limit), (54, 5, 100));
    assert_eq!(plot.attitude_terms.history, -100);
}

#[test]
fn the_army_prepares_marches_and_declares_at_the_border() {
    let log = hawk().log(1);
    // It sets out on turn 11, rides no road, and Agra's land begins five tiles away.
    assert_eq!(turn_of(&log, |it| matches!(it, Event::WarDeclared(_))), Some(15));
    assert!(turn_of(&log, |it| matches!(it, Event::CityCaptured(_))).is_some_and(|it| it <= 19));
}

#[test]
fn without_horses_there_is_one_offensive_unit_and_no_plot() {
    assert!(first_plot(&hawk().set("map.tiles=[]").log(1)).is_none());
}

#[test]
fn a_no_war_probability_of_100_is_never_passed() {
    assert!(first_plot(&hawk().set("no_war_prob_furious=100").log(1)).is_none());
}

#[test]
fn a_treaty_shields_until_it_runs_out() {
    let treaty = "(civ: Gandhi, toward: Shaka, treaty_turns: 7)";
    let position = hawk()
        .set(&format!("start.relations=[(civ: Shaka, toward: Gandhi, attitude: -100), {treaty}]"));
    assert_eq!(first_plot(&position.log(1)).unwrap().0, 8);
}

#[test]
fn nobody_plots_on_a_civ_that_it_cannot_reach() {
    let strait: Vec<_> = (0..9).map(|y| (6, y)).collect();
    let config = hawk().terrain('~', &strait).config();
    assert!((1..=200).all(|seed| first_plot(&Log::play(&config, seed)).is_none()));
}

#[test]
fn an_island_city_nearer_the_target_does_not_stop_a_plot_from_the_mainland() {
    let moat = [(13, 0), (13, 1), (14, 1), (15, 1), (15, 0)];
    let log =
        hawk().terrain('~', &moat).set("start.cities.Isle=(owner: Shaka, at: (14, 0))").log(1);
    assert_eq!(turn_of(&log, |it| matches!(it, Event::WarDeclared(_))), Some(15));
}

#[test]
fn a_plot_whose_army_is_never_enough_is_dropped() {
    let log = hawk().set("army.min_stack=100").log(1);
    let dropped = Event::PlotDropped { civ: SHAKA, target: GANDHI, reason: Dropped::NeverReady };
    assert_eq!(turn_of(&log, |it| *it == dropped), Some(32));
    assert_eq!(turn_of(&log, |it| matches!(it, Event::WarDeclared(_))), None);
}

#[test]
fn after_a_war_that_won_nothing_the_target_is_left_alone_for_40_turns() {
    let position = hawk()
        .set("turns=100")
        .set("army.min_stack=100")
        .set(r#"start.wars=[(attacker: "Shaka", defender: "Gandhi", turns: 39)]"#);
    let log = position.log(1);
    assert_eq!(turn_of(&log, |it| matches!(it, Event::Peace(_))), Some(1));
    assert_eq!(first_plot(&log).unwrap().0, 41);
}

#[test]
fn the_victim_and_its_friends_remember_a_declaration() {
    let memories = |attitude: i32| {
        let friend = format!("(civ: Asoka, toward: Gandhi, attitude: {attitude})");
        let position = hawk().set("start.cities.Taxila=(owner: Asoka, at: (28, 4))").set(&format!(
            "start.relations=[(civ: Shaka, toward: Gandhi, attitude: -100), {friend}]"
        ));
        let mut game = position.after(15);
        let realm = game.realm();
        assert_eq!(realm.relation(GANDHI, SHAKA).memories.declared_on_us, 1);
        realm.relation(casus::ids::CivId(2), SHAKA).memories.declared_on_friend
    };
    assert_eq!([20, -20].map(memories), [1, 0]);
}
