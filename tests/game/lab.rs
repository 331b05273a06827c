//! Batches and their statistics.

use std::convert::Infallible;

use casus::lab::{Estimate, Failed, GameRow, Rows, Seeds, Summary, WarRow, play_all};

use crate::position::report;

#[test]
fn one_game_that_panics_costs_only_itself_and_the_rest_come_in_seed_order() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let mut results = Vec::new();
    let play = |seed| if seed == 42 { panic!("seed {seed} broke") } else { seed };
    let Ok(()) = play_all(&pool, &"301-600,1-300".parse().unwrap(), play, |result| {
        results.push(result);
        Ok::<(), Infallible>(())
    });
    assert_eq!(results.remove(41), Err(Failed { seed: 42, message: "seed 42 broke".into() }));
    assert!(results.into_iter().eq((1..=600).filter(|&it| it != 42).map(Ok)));
}

#[test]
fn seeds_that_overlap_run_backwards_or_are_not_numbers_are_refused() {
    for (text, hint) in [
        ("1-5,5-9", "twice"),
        ("9-1", "1-9"),
        ("1..5", "1-1000"),
        ("", "1-1000"),
        ("0-18446744073709551615", "at most"),
    ] {
        assert!(text.parse::<Seeds>().unwrap_err().contains(hint), "{text}");
    }
}

#[test]
fn a_win_rate_has_wilsons_interval() {
    let [low, high] = Estimate::of_trials(0.1, 100.0).interval;
    assert!((low - 0.05523).abs() < 1e-5 && (high - 0.17437).abs() < 1e-5);
}

#[test]
fn wars_that_go_alike_within_a_game_count_as_one_trial() {
    let mut summary = Summary::default();
    for seed in 0..100 {
        let ending = if seed < 10 { "tribute" } else { "even" };
        let wars = vec![WarRow { ending: ending.into(), ..WarRow::default() }; 20];
        summary.add(&Rows { game: GameRow::default(), civs: Vec::new(), wars, steps: Vec::new() });
    }
    let interval = summary.report().endings["tribute"].estimate.interval;
    let of_games = Estimate::of_trials(0.1, 100.0).interval;
    assert!((0..2).all(|end| (interval[end] - of_games[end]).abs() < 1e-3), "{interval:?}");
}

#[test]
fn a_batch_reports_its_longest_wars_its_relapses_and_pairs_that_fight_for_nothing() {
    let war = |(place, &(attacker, defender, start_turn, end_turn, ending)): (
        usize,
        &(&str, &str, i32, i32, &str),
    )| WarRow {
        war_id: place as u32 + 1,
        attacker: attacker.into(),
        defender: defender.into(),
        start_turn,
        end_turn,
        length: (end_turn - start_turn).into(),
        ending: ending.into(),
        ..WarRow::default()
    };
    let wars = [
        ("A", "B", 10, 20, "even"),
        ("B", "A", 40, 60, "even"),
        ("A", "B", 81, 290, "even"),
        ("A", "C", 100, 130, "elimination"),
    ];
    let game = GameRow { turns: 300, ..GameRow::default() };
    let pace = report(&[Rows {
        game,
        steps: Vec::new(),
        civs: Vec::new(),
        wars: wars.iter().enumerate().map(war).collect(),
    }])
    .pace;
    assert_eq!(
        (pace.first_war_turn, pace.war_length_quartiles),
        (Some(10.0), Some([17.5, 25.0, 74.75]))
    );
    assert_eq!(pace.longest_wars.iter().map(|it| it.war_id).collect::<Vec<_>>(), [3, 4, 2]);
    // The third peace came too late to tell.
    assert_eq!(
        [pace.long_wars, pace.peaces_that_relapsed].map(|it| it.unwrap().share),
        [0.25, 0.5]
    );
    assert_eq!(
        (pace.oscillating_pairs, pace.first_oscillations[0].leaders.concat()),
        (1, "AB".into())
    );
}
