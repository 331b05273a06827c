//! Seeds, shards and a batch's statistics.

use casus::lab::{Estimate, GameRow, Rows, Seeds, Shard, Summary, WarRow};

#[test]
fn shards_hold_each_seed_once_and_in_order_however_many_there_are() {
    let seeds: Seeds = "30,3-5,6,10-19".parse().unwrap();
    assert_eq!(seeds.to_string(), "3-6,10-19,30");
    for count in 1..=20 {
        let mut joined = Vec::new();
        for number in 1..=count {
            let shard: Shard = format!("{number}/{count}").parse().unwrap();
            let places = Shard::places(Some(shard), seeds.count());
            assert!(places.clone().all(|it| shard.holding(it, seeds.count()) == shard));
            joined.extend(seeds.part(places).iter());
        }
        assert!(seeds.iter().eq(joined));
    }
    assert!(seeds.iter().map(|it| seeds.place_of(it)).eq(0..15));
    assert!(["0/4", "5/4", "2", "1/0"].iter().all(|it| it.parse::<Shard>().is_err()));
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
    let mut summary = Summary::default();
    summary.add(&Rows {
        game,
        steps: Vec::new(),
        civs: Vec::new(),
        wars: wars.iter().enumerate().map(war).collect(),
    });
    let pace = summary.report().pace;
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
