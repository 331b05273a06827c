//! What `explain` and `threat` say, against what games do.

use casus::event::{Cause, Event};
use casus::explain::{Forecast, ThreatReport, WarReport};
use casus::ids::CivId;
use casus::lab::Rows;
use casus::replay::{Log, Replay};
use casus::{Detail, Game};

use crate::plots::hawk;
use crate::position::{for_seeds, shipped};

const GROUPS: [&str; 8] =
    ["total", "limited", "dogpile", "demand", "under 2%", "2 to 4%", "4 to 8%", "over 8%"];

/// The plots that were expected, their variance, and the plots that came.
type Tally = [[f64; 3]; GROUPS.len()];

fn tally(mut game: Game, subject: CivId) -> Tally {
    let mut tally = Tally::default();
    while game.outcome().is_none() {
        for design in game.step_asking_about(subject).designs {
            let plot = game.events().iter().find_map(|event| match event {
                Event::WarPlotted(it) if (it.civ, it.target) == (design.civ, subject) => Some(it),
                _ => None,
            });
            assert!(
                plot.is_none() || design.plot_chance > 0.0,
                "a plot with no chance: {design:?}"
            );
            let mut add = |group: usize, chance: f64, came: bool| {
                let [expected, variance, seen] = tally[group];
                tally[group] =
                    [expected + chance, variance + chance * (1.0 - chance), seen + f64::from(came)];
            };
            if design.plot_chance > 0.0 {
                for (group, gate) in design.gates.iter().enumerate() {
                    add(
                        group,
                        gate.chance_if_free,
                        plot.is_some_and(|it| (it.cause, it.kind) == (Cause::Roll, gate.kind)),
                    );
                }
                add(
                    3,
                    design.demand.chance_if_free,
                    plot.is_some_and(|it| it.cause == Cause::RefusedDemand),
                );
                add(
                    4 + [0.02, 0.04, 0.08].partition_point(|&it| it <= design.plot_chance),
                    design.plot_chance,
                    plot.is_some(),
                );
            }
        }
    }
    tally
}

/// By default the games are small and warlike. `CASUS_THREAT_SCENARIO` names another scenario.
#[test]
fn the_chances_of_a_plot_match_how_often_plots_come_over_1000_games() {
    let config = match std::env::var("CASUS_THREAT_SCENARIO") {
        Ok(name) => shipped(&name, &[]),
        Err(_) => shipped(
            "duel",
            &[
                "turns=30",
                "civs.count=4",
                "start=(city_count: 3, city_size: 4, gold: 900)",
                "plotting.offensive_types=0",
                "plotting=(limited_no_war_shift: -10, neighbour_tiles: 2, total_preparation_turns: 1, limited_preparation_turns: 1)",
                "max_war_rand=30",
                "limited_war_rand=20",
                "dogpile_war_rand=5",
                "contact_rand_demand_tribute=15",
                "army=(min_stack: 1, launch_cover_percent: 0)",
                "start.defenders=3",
            ],
        ),
    };
    let civs = config.scenario.civs.count as u64;
    let games = for_seeds(1..=1000, |seed| {
        tally(Game::new(config.clone(), seed, Detail::Story), CivId((seed % civs) as u8))
    });
    for (group, name) in GROUPS.iter().enumerate() {
        let [expected, variance, seen] =
            [0, 1, 2].map(|part| games.iter().map(|it| it[group][part]).sum::<f64>());
        let errors = (seen - expected) / variance.sqrt();
        eprintln!("{name}: {expected:.1} expected, {seen} seen, {errors:+.2} standard errors");
        assert!(expected > 10.0 && errors.abs() < 3.0, "{name}");
    }
}

#[test]
fn a_declaration_is_forecast_only_within_the_horizon() {
    // Shaka plots on turn 1 and declares on turn 15, whatever the luck.
    let replay = Replay::record(&hawk().config(), 1);
    let chance = |turn, horizon| {
        let forecast = Forecast { horizon, continuations: Some(20) };
        let report = ThreatReport::new(&replay, turn, "Gandhi", forecast).unwrap();
        assert_eq!(report.declaration, report.rivals[0].declaration);
        report.declaration.share
    };
    assert_eq!([chance(1, 14), chance(1, 15), chance(15, 1), chance(16, 5)], [0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn the_forecasts_interval_holds_the_true_chance() {
    // A plot on any of turns 1 to 10 brings a declaration by turn 24.
    let position = hawk().set("leaders.Shaka.max_war_rand=20").set("plotting.army_odds_percent=0");
    let replay = Replay::record(&position.config(), 1);
    let forecast = Forecast { horizon: 24, continuations: Some(1000) };
    let [low, high] =
        ThreatReport::new(&replay, 1, "Gandhi", forecast).unwrap().declaration.interval;
    assert!(
        (low..high).contains(&(1.0 - 0.95f64.powi(10))) && high - low < 0.07,
        "{low} to {high}"
    );
}

#[test]
fn what_is_explained_of_a_turns_talks_is_what_happens() {
    let config = shipped(
        "standard",
        &[
            "seats.1.peace.policy=might",
            "seats.2.peace.policy=war_success",
            "seats.3.peace.policy=war_success",
        ],
    );
    let peaces = for_seeds(1..=12, |seed| {
        let (mut game, mut peaces) = (Game::new(config.clone(), seed, Detail::Story), 0);
        while game.outcome().is_none() {
            for war in game.step_asking_about(CivId((seed % 3) as u8)).wars {
                let peace = game.events().iter().find_map(|event| match event {
                    Event::Peace(it) if it.war_id == war.war_id => Some(it),
                    _ => None,
                });
                assert_eq!(peace.map(|it| it.ending), war.reading.ending);
                assert_eq!(peace.is_none(), war.reading.blocked.is_some());
                if let Some(peace) = peace.filter(|it| it.payer.is_some()) {
                    assert_eq!(peace.tribute_value, war.reading.tribute.unwrap().value);
                    peaces += 1;
                }
            }
        }
        peaces
    });
    assert!(peaces.iter().sum::<i32>() > 3);
}

#[test]
fn every_turn_of_every_war_has_a_named_rule_and_every_war_a_cause() {
    for (name, policy) in
        [("standard", "war_score"), ("standard", "might"), ("survivor", "war_success")]
    {
        let config = shipped(name, &[&format!("peace.policy={policy}")]);
        for log in for_seeds(1..=4, |seed| Log::play(&config, seed)) {
            for row in Rows::from_log(&log).wars {
                let report = WarReport::new(&log, row.war_id).unwrap();
                let turns = report.spans.iter().flat_map(|it| it.first_turn..=it.last_turn);
                assert!(
                    turns.eq(row.start_turn..row.end_turn + i32::from(row.ending == "game_over")),
                    "{row:?}"
                );
                let origins = if row.cause == "refused_demand" { 3 } else { 2 };
                assert!(report.origins.len() >= origins, "{row:?}");
                assert_eq!(report.battles, row.battles as usize);
            }
        }
    }
}

#[test]
fn a_senate_that_has_vetoed_a_plot_still_sits_in_every_continuation() {
    let config = hawk().under("Republic").set("plotting.total_preparation_turns=0").config();
    let is_veto = |it: &Event| matches!(it, Event::SenateVeto { chance: 0, .. });
    let replay = (1..)
        .map(|seed| Replay::record(&config, seed))
        .find(|it| it.log.turns[1].iter().any(is_veto))
        .unwrap();
    let report =
        ThreatReport::new(&replay, 2, "Gandhi", Forecast { horizon: 15, continuations: Some(40) })
            .unwrap();
    assert!(report.rivals[0].design.plot.unwrap().vetoed);
    assert_eq!(report.declaration.share, 0.0);
}
