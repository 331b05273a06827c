//! The sequential test keeps its error rate and its power. `--nocapture` prints the rates.

use std::sync::Arc;

use casus::Config;
use casus::lab::{Contrast, Judgement, Metric, Rows, Test, Verdict};
use casus::world::dice::{Dice, Purpose, Rolls};
use rayon::prelude::*;

use crate::metric;

const ERROR_RATE: f64 = 0.05;
const MAX_SEEDS: u64 = 100_000;

/// The baseline's values and the candidate's.
type Seed = [Vec<i64>; 2];

struct Rates {
    better: f64,
    worse: f64,
    no_difference: f64,
    missed_by_the_interval: f64,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |it| it.parse().unwrap())
}

#[expect(clippy::print_stdout, reason = "the docs quote these rates")]
fn rates(
    name: &str,
    metric: &Metric,
    truth: f64,
    draw: impl Fn(&mut Rolls) -> Seed + Sync,
) -> Rates {
    let run = |run: u64| -> (Judgement, u64) {
        let (mut rolls, mut contrast) =
            (Dice::new(run).rolls(Purpose::Sampling, 0, 0), Contrast::of(metric));
        loop {
            let [baseline, candidate] = draw(&mut rolls);
            contrast.add_seed([&baseline, &candidate]);
            let judgement = Test::default().judge(&contrast);
            if judgement.is_settled() || contrast.seeds() == MAX_SEEDS {
                return (judgement, contrast.seeds());
            }
        }
    };
    let runs: Vec<_> = (0..setting("CASUS_TEST_RUNS", 300)).into_par_iter().map(run).collect();
    let share = |test: &dyn Fn(&Judgement) -> bool| {
        runs.iter().filter(|it| test(&it.0)).count() as f64 / runs.len() as f64
    };
    let [better, worse, no_difference] = [Verdict::Better, Verdict::Worse, Verdict::NoDifference]
        .map(|verdict| share(&|it| it.verdict == verdict));
    let missed =
        share(&|it| it.effect.interval.is_none_or(|[low, high]| !(low..=high).contains(&truth)));
    let seeds = runs.iter().map(|it| it.1).sum::<u64>() / runs.len() as u64;
    println!(
        "{name}: better {better}, worse {worse}, same {no_difference}, missed {missed}, {seeds} seeds"
    );
    Rates { better, worse, no_difference, missed_by_the_interval: missed }
}

fn happens(rolls: &mut Rolls, chance: f64) -> bool {
    f64::from(rolls.word()) < chance * 2f64.powi(32)
}

/// Each seat's win in the baseline and with the change, which plays out afresh in a share of games.
fn wins(seats: usize, afresh: f64, edge: f64) -> impl Fn(&mut Rolls) -> Seed + Sync {
    move |rolls| {
        let (winner, chance) = (rolls.index(seats), 1.0 / seats as f64 + edge / afresh);
        let mut changed =
            |seat| if happens(rolls, afresh) { happens(rolls, chance) } else { seat == winner };
        let candidate = (0..seats).map(|it| changed(it).into()).collect();
        [(0..seats).map(|it| (it == winner).into()).collect(), candidate]
    }
}

const DESIGNS: [(usize, f64); 4] = [(2, 1.0), (2, 0.05), (8, 1.0), (8, 0.2)];

#[test]
fn with_no_true_effect_false_verdicts_are_within_the_error_rate() {
    for (seats, afresh) in DESIGNS {
        let name = format!("no edge, {seats} seats, {afresh} afresh");
        let rates = rates(&name, &metric("civs.won"), 0.0, wins(seats, afresh, 0.0));
        assert!(
            rates.better + rates.worse <= ERROR_RATE && rates.no_difference >= 1.0 - ERROR_RATE
        );
    }
}

#[test]
fn a_true_edge_of_two_points_is_found_with_the_stated_power() {
    for (seats, afresh) in DESIGNS {
        let name = format!("2 points, {seats} seats, {afresh} afresh");
        let rates = rates(&name, &metric("civs.won"), 0.02, wins(seats, afresh, 0.02));
        assert!(rates.better >= 1.0 - ERROR_RATE && rates.missed_by_the_interval <= ERROR_RATE);
    }
}

#[test]
fn an_edge_that_comes_from_one_seed_in_fifty_is_not_taken_for_no_difference() {
    let draw = |rolls: &mut Rolls| [vec![0], vec![happens(rolls, 0.02).into()]];
    assert!(rates("rare", &metric("civs.won"), 0.02, draw).better >= 1.0 - ERROR_RATE);
}

#[test]
fn a_large_value_that_is_rare_is_not_taken_for_no_difference() {
    let draw = |rolls: &mut Rolls| [vec![0], vec![if happens(rolls, 0.03) { 100 } else { 0 }]];
    let rates = rates("rare and large", &metric("games.battles"), 3.0, draw);
    assert!(rates.better >= 1.0 - ERROR_RATE && rates.missed_by_the_interval <= ERROR_RATE);
}

#[test]
fn skewed_rows_that_go_alike_within_a_seed_keep_the_error_rate() {
    let wars = |rolls: &mut Rolls| -> Vec<i64> {
        let (pace, count) = (if happens(rolls, 0.05) { 80 } else { 10 }, rolls.below(12));
        (0..count).map(|_| (pace + rolls.below(pace)).into()).collect()
    };
    for text in ["mean(wars.length)", "median(wars.length)"] {
        let rates = rates(text, &metric(text), 0.0, |rolls| [wars(rolls), wars(rolls)]);
        assert!(rates.better + rates.worse <= ERROR_RATE);
    }
}

#[test]
fn lower_is_better_turns_the_verdict_round_and_leaves_the_effect() {
    let mut contrast = Contrast::of(&metric("games.wars"));
    (0..50).for_each(|it| contrast.add_seed([&[10 + it % 3], &[5 + it % 2]]));
    let [higher, lower] = [false, true]
        .map(|lower_is_better| Test { lower_is_better, ..Test::default() }.judge(&contrast));
    assert_eq!(
        (higher.verdict, lower.verdict, higher.effect),
        (Verdict::Worse, Verdict::Better, lower.effect)
    );
}

/// The same seed would give the very same game, so each arm draws its own from a pool of real ones.
#[test]
fn the_error_rate_holds_on_real_games_between_identical_ais() {
    let scenario = std::env::var("CASUS_TEST_SCENARIO").unwrap_or("duel".to_owned());
    let config = Arc::new(Config::load(&scenario, &[]).unwrap());
    let seeds = (1..=setting("CASUS_TEST_GAMES", 400)).into_par_iter();
    let games: Vec<Rows> = seeds.map(|it| Rows::play(&config, it)).collect();
    let seats = games[0].civs.len();
    for text in ["civs.won", "civs.production_wasted", "games.wars", "wars.length"] {
        let metric = metric(text);
        let draw = |rolls: &mut Rolls| {
            let (baseline, mut seed) = (&games[rolls.index(games.len())], Seed::default());
            for seat in 0..seats {
                for (values, rows) in
                    seed.iter_mut().zip([baseline, &games[rolls.index(games.len())]])
                {
                    metric.gather(rows, Some(&rows.civs[seat]), values);
                }
            }
            seed
        };
        let rates = rates(text, &metric, 0.0, draw);
        assert!(rates.better + rates.worse <= ERROR_RATE);
    }
}
