//! How strategies are assigned and layered, and that the shipped ones play as they say.

use casus::event::Event;
use casus::ids::CivId;
use casus::lab::Rows;
use casus::replay::Log;
use casus::scenario::Player;
use casus::{Config, Detail, Game};
use std::sync::Arc;

use crate::position::{Position, SHAKA, shipped, war_end};

fn shaka(text: &str, options: &[&str]) -> Arc<Player> {
    let options: Vec<String> =
        ["seats.1.leader=Shaka"].iter().chain(options).map(|it| (*it).to_owned()).collect();
    let config = Config::from_text("test", text, &options).unwrap();
    config.player(config.leader_named("Shaka").unwrap(), Some(SHAKA), 0)
}

fn refusal(option: &str) -> String {
    let error = Config::load("standard", &[option.to_owned()]).unwrap_err();
    format!("{error} {}", miette::Diagnostic::help(&error).unwrap())
}

#[test]
fn a_strategy_goes_to_everyone_to_a_leader_or_to_a_seat() {
    let strategy = |options: &[&str]| shaka("()", options).strategy.concat();
    assert_eq!(strategy(&[]), "balanced");
    assert_eq!(strategy(&["strategy=Monarchy Rush"]), "monarchy_rush");
    assert_eq!(
        strategy(&["leaders.Shaka.strategy=celebration", "strategy=monarchy_rush"]),
        "celebration"
    );
    assert_eq!(
        strategy(&["leaders.Shaka.strategy=celebration", "seats.1.strategy=balanced"]),
        "balanced"
    );
}

#[test]
fn what_a_user_sets_for_everyone_a_leader_or_a_seat_beats_a_shipped_strategy() {
    let settlers = |options: &[&str]| shaka("(strategy: celebration)", options).economy.settlers;
    assert_eq!(settlers(&[]), 8);
    for key in ["", "leaders.Shaka.", "seats.1.", "strategies.celebration."] {
        assert_eq!(settlers(&[&format!("{key}economy.settlers=2")]), 2, "{key}");
    }
    let untouched = shaka("(strategy: celebration)", &["economy.settlers=2"]);
    assert_eq!(untouched.economy.city_spacing, 3);
}

#[test]
fn a_strategy_overrides_a_leaders_character() {
    let text =
        r#"(strategy: calm, strategies: {"calm": (pursues_domination: false, max_war_rand: 0)})"#;
    assert_eq!(shaka(text, &[]).personality.max_war_rand, 0);
    assert_eq!(shaka(text, &["seats.1.max_war_rand=7"]).personality.max_war_rand, 7);
}

#[test]
fn a_list_of_strategies_is_dealt_evenly_and_favours_no_seat() {
    let config = shipped("strategies_3", &[]);
    let mut rushes_by_seat = [0; 3];
    for seed in 1..=300 {
        let mut game = Game::new(config.clone(), seed, Detail::Silent);
        let rules = game.realm().rules();
        let rushes =
            [0, 1, 2].map(|it| i32::from(rules.ai(CivId(it)).strategy == ["monarchy_rush"]));
        assert!((1..=2).contains(&rushes.iter().sum::<i32>()));
        rushes_by_seat = std::array::from_fn(|it| rushes_by_seat[it] + rushes[it]);
    }
    assert!(rushes_by_seat.iter().all(|it| (120..=180).contains(it)), "{rushes_by_seat:?}");
}

#[test]
fn the_deal_counts_the_seats_whose_strategy_is_fixed_and_names_given_twice() {
    let rushes = |scenario, option: &str| {
        let config = shipped(scenario, &[option, "turns=1"]);
        let count = |seed| {
            let civs = Rows::play(&config, seed).civs;
            civs.iter().filter(|it| it.strategy.as_deref() == Some("monarchy_rush")).count()
        };
        (1..=20).map(count).collect::<Vec<_>>()
    };
    assert_eq!(rushes("strategies_2", "seats.1.strategy=celebration"), [1; 20]);
    assert_eq!(rushes("standard", "strategy=balanced,balanced,balanced,monarchy_rush"), [2; 20]);
}

#[test]
fn a_row_that_the_shipped_rules_merely_mention_can_be_removed() {
    let text = r#"(remove: ["governments.Democracy", "buildings.Barracks"], turns: 5)"#;
    let config = Config::from_text("mine.ron", text, &[]).unwrap();
    assert_eq!(shaka(text, &[]).plan.governments, ["Republic", "Communism", "Monarchy"]);
    Config::from_text("resolved", &config.to_ron(), &[]).unwrap();
    let own_wish = ["plan.governments=Democracy".to_owned()];
    assert!(Config::from_text("mine.ron", text, &own_wish).is_err());
}

#[test]
fn pursuing_domination_shortens_the_odds_but_keeps_every_never() {
    let options = [
        "max_war_rand=200",
        "dogpile_war_rand=0",
        "no_war_prob_pleased=80",
        "strategy=monarchy_rush",
    ];
    let it = &shaka("()", &options).personality;
    assert_eq!((it.max_war_rand, it.dogpile_war_rand), (20, 0));
    assert_eq!((it.no_war_prob_pleased, it.no_war_prob_friendly), (20, 100));
}

#[test]
fn only_a_civ_that_pursues_domination_gets_the_head_start_in_war_score() {
    let position = Position::at_war()
        .set("war_score.domination_start=-200")
        .set("seats.1.strategy=monarchy_rush");
    assert_eq!(
        war_end(&position.log(1)).1.sides.each_ref().map(|it| it.score_terms.start),
        [-200, 0]
    );
}

#[test]
fn a_civ_researches_its_goals_in_order() {
    let position = Position::at_peace()
        .working()
        .set("terrain.Grassland.road_trade=20")
        .set("plan.techs=Currency,Writing");
    let learned = position.events(1, "tech_learned");
    let learned = learned.iter().filter(|it| it["civ"] == "Shaka").map(|it| &it["tech"]);
    assert_eq!(
        learned.take(4).collect::<Vec<_>>(),
        ["Bronze Working", "Currency", "Alphabet", "Writing"]
    );
}

#[test]
fn celebration_plots_only_after_democracy_and_monarchy_rush_never_has_a_senate() {
    let config = shipped("strategies_2", &[]);
    let mut plots = [0; 2];
    for seed in 1..=10 {
        let log = Log::play(&config, seed);
        let rows = Rows::from_log(&log);
        let celebrant =
            rows.civs.iter().position(|it| it.strategy.as_deref() == Some("celebration")).unwrap();
        let mut knows_democracy = false;
        for (_, event) in log.events() {
            match event {
                Event::TechLearned { civ, tech } if usize::from(civ.0) == celebrant => {
                    knows_democracy |= log.names.techs[usize::from(tech.0)] == "Democracy";
                }
                Event::WarPlotted(plot) => {
                    let by_celebrant = usize::from(plot.civ.0) == celebrant;
                    assert!(knows_democracy || !by_celebrant);
                    plots[usize::from(by_celebrant)] += 1;
                }
                Event::GovernmentAdopted { civ, government } if usize::from(civ.0) != celebrant => {
                    assert_eq!(config[*government].senate_percent, 0);
                }
                _ => {}
            }
        }
    }
    assert!(plots.iter().all(|&it| it > 0), "{plots:?}");
}

#[test]
fn celebration_has_more_cities_and_celebrates_more_than_balanced() {
    let totals = |strategy: &str| {
        let config = shipped("duel", &[&format!("strategy={strategy}"), "turns=110"]);
        let civs: Vec<_> = (1..=5).flat_map(|seed| Rows::play(&config, seed).civs).collect();
        (
            civs.iter().map(|it| it.cities).sum::<i32>(),
            civs.iter().map(|it| it.celebration_turns).sum::<u64>(),
        )
    };
    let [balanced, celebration] = ["balanced", "celebration"].map(totals);
    assert!(
        2 * celebration.0 > 3 * balanced.0 && celebration.1 > 10 * balanced.1,
        "{balanced:?} {celebration:?}"
    );
}

#[test]
fn a_wrong_name_among_a_civs_parameters_is_refused_with_the_right_one() {
    let cases = [
        ("seats.2.strategy=celebraton", "did you mean `celebration`?"),
        ("leaders.Shaka.difficulty=Diety", "did you mean `Deity`?"),
        ("plan.governments=Repubic", "did you mean `Republic`?"),
        ("strategies.balanced.plan.techs=Monarcy", "did you mean `Monarchy`?"),
        ("strategies.celebraton.economy.settlers=2", "did you mean `celebration`?"),
        ("handicap.start_specials=Whale", "did you mean `Whales`?"),
        ("pursues_domination=true", "did you mean `strategies.NAME.pursues_domination`?"),
        ("civilization=Zulu", "unknown key `civilization`"),
        ("seats.1.government=Republic", "did you mean `start.civs.LEADER.government`?"),
        ("start.civs.Shaka.strategy=celebration", "did you mean `leaders.Shaka.strategy`?"),
        ("start.government=Anarchy", "only a revolution brings"),
        ("plan.war_governments=Anarchy", "only a revolution brings"),
        ("strategies.balanced.strategy=celebration", "does not build on another"),
    ];
    for (option, hint) in cases {
        assert!(refusal(option).contains(hint), "{option}: {}", refusal(option));
    }
}
