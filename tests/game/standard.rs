//! What `standard` promises over its first 200 seeds.

use casus::lab::Rows;
use casus::replay::Replay;

use crate::position::{for_seeds, report, shipped};

#[test]
fn games_are_full_sized_and_their_wars_are_fought_and_ended_in_every_way() {
    let config = shipped("standard", &[]);
    let report = report(&for_seeds(1..=200, |seed| Rows::play(&config, seed)));
    let floors = [
        ("city_turns", 20_000.0),
        ("unit_turns", 25_000.0),
        ("battles", 400.0),
        ("wars", 5.0),
        ("cities_captured", 5.0),
    ];
    for (measure, floor) in floors {
        assert!(report.means[measure] >= floor, "{measure}: {}", report.means[measure]);
    }
    assert!(report.wars_with_a_battle.unwrap().share >= 0.85);
    assert!(["even", "tribute", "elimination"].iter().all(|it| report.endings[*it].wars > 0));
    assert!(
        ["roll", "refused_demand", "bribe", "pact"].iter().all(|it| report.causes[*it].wars > 0)
    );
    assert!(report.tributes_with_a_city > 0);
    assert!(report.pace.peaces_that_relapsed.unwrap().share < 0.05);
    assert!(report.pace.long_wars.unwrap().share < 0.02);
    assert!(report.pace.oscillating_pairs < report.games / 10);
    assert!(report.city_turns_in_disorder.unwrap().share < 0.05);
}

#[test]
fn every_strategy_keeps_order_on_over_95_percent_of_city_turns_at_any_difficulty() {
    for strategy in ["balanced", "celebration", "monarchy_rush"] {
        for difficulty in ["Chieftain", "Prince", "Deity"] {
            let config = shipped(
                "duel",
                &[&format!("strategy={strategy}"), &format!("difficulty={difficulty}")],
            );
            for game in (1..=3).map(|seed| Rows::play(&config, seed).game) {
                assert!(
                    20 * game.disorder_turns < game.city_turns,
                    "{strategy}, {difficulty}: {game:?}"
                );
            }
        }
    }
}

#[test]
fn a_replay_is_under_150_kb() {
    let config = shipped("standard", &[]);
    for seed in 1..=5 {
        assert!(Replay::record(&config, seed).to_bytes().unwrap().len() < 150_000);
    }
}

#[test]
fn the_shipped_rules_are_whole() {
    let config = shipped("standard", &[]);
    assert_eq!((config.leaders.len(), config.techs.len(), config.terrain.len()), (52, 89, 11));
    assert_eq!((config.governments.len(), config.scenario.difficulties.len()), (7, 6));
}
