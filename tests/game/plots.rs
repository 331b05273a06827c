//! Who plots on whom, in a world.

use casus::event::{Dropped, Event, Plotted};
use casus::lab::Rows;
use casus::model::memory::Memory;
use casus::replay::Log;

use crate::position::{GANDHI, Position, SHAKA, THIRD, for_seeds, shipped};

/// Shaka rolls total war every turn, spares nobody, and has the means and an army.
pub fn hawk() -> Position {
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
    assert_eq!((plot.own_power, plot.target_power, plot.power_ratio_limit), (54, 5, Some(100)));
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
        assert_eq!(realm.relation(GANDHI, SHAKA).memories[Memory::DeclaredOnUs], 1);
        realm.relation(THIRD, SHAKA).memories[Memory::DeclaredOnFriend]
    };
    assert_eq!([20, -20].map(memories), [1, 0]);
}

#[test]
fn the_power_gate_is_a_step() {
    // Shaka's power is 54, and Gandhi's 3 beside his Warriors'.
    let chance = |power: i32| {
        hawk().set(&format!("units.Warriors.power={power}")).design(SHAKA, GANDHI, 1).plot_chance
    };
    assert_eq!([0, 25, 50, 51, 500].map(chance), [1.0, 1.0, 1.0, 0.0, 0.0]);
    let plots = |power: i32| {
        first_plot(&hawk().set(&format!("units.Warriors.power={power}")).set("turns=1").log(1))
            .is_some()
    };
    assert_eq!([50, 51].map(plots), [true, false]);
}

#[test]
fn with_every_no_war_probability_at_100_nobody_plots_even_over_a_refused_demand() {
    let spared =
        ["furious", "annoyed", "cautious", "pleased"].map(|it| format!("no_war_prob_{it}=100"));
    let mut options = vec![
        "civs.count=4",
        "turns=150",
        "max_war_rand=2",
        "contact_rand_demand_tribute=5",
        "dealings.allowance_per_turn=0",
    ];
    let plots_and_refusals = |options: &[&str]| {
        let config = shipped("duel", options);
        let games = for_seeds(1..=10, |seed| Rows::play(&config, seed).game);
        games.iter().fold([0; 2], |sum, it| [sum[0] + it.plots, sum[1] + it.demands_refused])
    };
    assert!(plots_and_refusals(&options)[0] > 20);
    options.extend(spared.iter().map(String::as_str));
    let [plots, refusals] = plots_and_refusals(&options);
    assert!(plots == 0 && refusals > 20, "{plots} plots, {refusals} refusals");
}

#[test]
fn of_two_leaders_with_equal_odds_the_one_that_builds_more_units_plots_more() {
    // No plot leads to war, and power stops none, so only the war roll tells the two apart.
    let config = shipped(
        "duel",
        &[
            "turns=200",
            "max_war_rand=100",
            "limited_war_rand=0",
            "dogpile_war_rand=0",
            "contact_rand_demand_tribute=0",
            "max_war_nearby_power_ratio=10000",
            "max_war_distant_power_ratio=10000",
            "base_attitude=-100",
            "army=(min_stack: 1000, war_unit_prob: 0)",
            "plotting=(total_preparation_turns: 0, give_up_turns: 1)",
            "seats.1.build_unit_prob=40",
            "seats.2.build_unit_prob=15",
        ],
    );
    let games = for_seeds(1..=60, |seed| Rows::play(&config, seed));
    let [keen, idle] = [0, 1].map(|seat| games.iter().map(|it| it.civs[seat].plots).sum::<u32>());
    assert!(2 * keen > 3 * idle && idle > 100, "{keen} against {idle}");
}

#[test]
fn the_remedies_are_the_smallest_changes_that_stop_a_plot() {
    let with = |attitude: i32, power: i64| {
        let position =
            hawk().feeling(&[("Shaka", "Gandhi", attitude)]).set("no_war_prob_pleased=100");
        position.set(&format!("units.Warriors.power={power}")).design(SHAKA, GANDHI, 1)
    };
    let remedies = with(-20, 2).remedies.unwrap();
    let (points, power) = (remedies.attitude.unwrap().points as i32, remedies.power);
    assert_eq!((power, with(-20 + points, 2).attitude), (49, 3));
    let chances =
        [with(-21 + points, 2), with(-20 + points, 2), with(-20, 1 + power), with(-20, 2 + power)];
    assert_eq!(chances.each_ref().map(|it| it.plot_chance > 0.0), [true, false, true, false]);
    assert_eq!(chances.map(|it| it.remedies.is_some()), [true, false, true, false]);
}
