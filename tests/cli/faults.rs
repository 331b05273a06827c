//! Faults that comparable games have shipped, where only whole commands can show them.

use std::collections::BTreeMap;

use casus::lab::{self, Batch, Job, Threads};
use casus::scenario::Recipe;
use rayon::prelude::*;

use crate::{Desk, QUICK, assert_near};

#[test]
fn a_thousand_games_list_every_war_and_flag_each_pair_that_keeps_fighting_for_nothing() {
    let desk = Desk::new();
    desk.restore("scenario/1", ".");
    desk.write(
        "restless.ron",
        r#"(extends: "hive.ron", map: (width: 24, height: 14), civs: (count: 3), max_war_rand: 4,
            peace: (seek: 100, consider: 50), start: (city_count: 2, techs: ["Mandibles"]))"#,
    );
    let found = desk.json("batch restless.ron --seeds 1-1000 --out out");
    let mut fruitless = BTreeMap::<_, u64>::new();
    for war in desk.table("out/wars.csv") {
        assert!(["cause", "length", "battles", "ending"].iter().all(|it| !war[*it].is_empty()));
        let spoils = ["cities_captured", "cities_destroyed", "cities_ceded", "tribute_value"];
        let mut pair = ["attacker", "defender"].map(|it| war[it].clone());
        pair.sort();
        *fruitless.entry((war["seed"].clone(), pair)).or_default() +=
            u64::from(spoils.iter().all(|it| war[*it] == "0"));
    }
    let oscillating = fruitless.values().filter(|&&wars| wars >= 3).count();
    assert!(oscillating > 0 && oscillating < fruitless.len());
    assert_eq!(found["oscillating_pairs"], oscillating);
}

#[test]
fn a_game_has_the_same_hash_on_every_turn_alone_and_in_batches_of_any_threads() {
    let desk = Desk::new();
    desk.ok(&format!("run {QUICK} --seed 3 --replay alone"));
    for threads in [1, 8] {
        desk.ok(&format!(
            "batch {QUICK} --seeds 1-8 --threads {threads} --replays all --out {threads}"
        ));
        let kept = lab::replays::file(&desk.path(&threads.to_string()), 3);
        assert!(std::fs::read(kept).unwrap() == desk.read("alone"));
    }
}

#[test]
fn a_game_taken_up_by_a_fresh_process_on_any_turn_is_the_unbroken_one() {
    let desk = Desk::new();
    desk.restore("scenario/1", ".");
    let played = desk.json("run raid.ron --replay whole");
    assert!(played["battles"].as_u64() > Some(0));
    (1..=played["turns"].as_u64().unwrap()).into_par_iter().for_each(|turn| {
        desk.ok(&format!("replay fork whole --turn {turn} --replay {turn}"));
        assert!(desk.read(&turn.to_string()) == desk.read("whole"), "turn {turn}");
    });
}

/// No input makes the program panic, so the library plays the games and the command sums them up.
#[test]
fn a_game_that_panicked_fails_the_command_and_is_told_with_the_way_to_see_it_again() {
    let desk = Desk::new();
    let play = |job: &Job| if job.seed == 42 { panic!("seed 42 broke") } else { job.play() };
    let batch = Batch { seeds: "1-100".parse().unwrap(), shard: None, replays: Vec::new() };
    let (recipe, out) = (Recipe::load("duel", &["turns=2".into()]).unwrap(), desk.path("out"));
    let place = lab::Desk { out: Some(&out), force: false, watcher: &mut () };
    batch.run(&recipe, &mut Threads::playing(Some(2), play).unwrap(), place).unwrap();
    let [summary, errors] = desk.run("batch duel --turns 2 --out out", 1);
    assert!(summary.starts_with("Played 99 games"), "{summary}");
    assert!(errors.contains("1 game failed") && errors.contains("seed 42 broke"), "{errors}");
    assert!(errors.contains("casus run duel --set 'turns=2' --seed 42"), "{errors}");
}

#[test]
fn a_seats_edge_is_reported_and_a_comparison_of_identical_ais_is_not_misled_by_it() {
    let desk = Desk::new();
    let uneven = format!("{QUICK} --set seats.1.handicap.production_percent=400");
    let seats = &desk.json(&format!("batch {uneven} --seeds 1-60"))["seats"];
    assert!(seats["1"]["interval"][0].as_f64() > Some(0.5), "{seats}");
    let found = desk.json(&format!("compare {uneven} --change peace.seek=1500"));
    assert_eq!(found["verdict"], "no_difference");
    assert_near(&found["candidate"], 0.5, 0.0);
}
