//! The replays that a batch keeps, and those that any run's folder gives back.

use std::collections::BTreeSet;

use crate::{Desk, QUICK};

fn kept(desk: &Desk, folder: &str) -> BTreeSet<String> {
    desk.files(&format!("{folder}/replays")).into_keys().collect()
}

/// Checks that the first row of each variant gives a replay with that row's hash.
fn check_each_variant(desk: &Desk, folder: &str, most: usize) {
    let mut seen = BTreeSet::new();
    let mut rows = desk.table(&format!("{folder}/games.csv"));
    rows.retain(|it| seen.insert(it["variant"].clone()));
    assert!(rows.len() > 1);
    for row in rows.iter().rev().take(most) {
        desk.ok(&format!(
            "replay extract {folder} --seed {} --variant {} --out x --force",
            row["seed"], row["variant"]
        ));
        assert_eq!(desk.json("replay show x")["hash"], row["hash"]);
    }
}

#[test]
fn a_batch_keeps_the_replays_that_are_asked_for_whenever_they_are() {
    let desk = Desk::new();
    let batch = format!("batch {QUICK} --seeds 1-12");
    desk.ok(&format!("{batch} --out plain"));
    assert!(desk.ok(&format!("{batch} --out all --replays all")).contains("holds 12 replays"));
    desk.ok(&format!("run {QUICK} --seed 7 --replay 7"));
    assert_eq!(desk.read("all/replays/7.casus"), desk.read("7"));
    assert_eq!(desk.read("all/wars.csv"), desk.read("plain/wars.csv"));

    let conditions = "--replays wars[length>12,ending!=game_over] --replays games.wars=0";
    let is_long = |it: &std::collections::BTreeMap<String, String>| {
        it["length"].parse::<i32>().unwrap() > 12 && it["ending"] != "game_over"
    };
    let long = desk.table("plain/wars.csv").into_iter().filter(is_long);
    let quiet = desk.table("plain/games.csv").into_iter().filter(|it| it["wars"] == "0");
    let wanted: BTreeSet<_> = long.chain(quiet).map(|it| format!("{}.casus", it["seed"])).collect();
    assert!((1..12).contains(&wanted.len()));
    for folder in ["fresh", "plain"] {
        desk.ok(&format!("{batch} --out {folder} {conditions}"));
        assert_eq!(kept(&desk, folder), wanted);
    }
    assert_eq!(desk.files("fresh/replays"), desk.files("plain/replays"));

    desk.write("all/replays/99.casus", "mine");
    desk.ok(&format!("batch {QUICK} --seeds 20 --out all --force --replays"));
    assert_eq!(kept(&desk, "all"), ["20.casus", "99.casus"].map(str::to_owned).into());
    desk.refuses(&[
        (&format!("{batch} --replays all"), "--out"),
        (&format!("{batch} --out no --replays length>5"), "wars.length"),
        (&format!("{batch} --out no --replays mean(games.wars)>5"), "games.wars>25"),
        (&format!("{batch} --out no --replays civs.leader=Ghandi"), "Gandhi"),
    ]);
}

#[test]
fn merged_shards_keep_their_replays_and_one_that_cannot_be_written_is_an_error() {
    let desk = Desk::new();
    let batch = "batch duel --turns 5 --seeds 1-4 --replays all";
    for line in ["--out whole", "--out a --shard 1/2", "--out b --shard 2/2"] {
        desk.ok(&format!("{batch} {line}"));
    }
    desk.ok("merge a b --out joined");
    assert_eq!(desk.files("joined/replays"), desk.files("whole/replays"));
    std::fs::create_dir(desk.path("blocked")).unwrap();
    desk.write("blocked/replays", "a file");
    assert!(
        desk.refused(&format!("{batch} --out blocked")).contains("cannot write `blocked/replays`")
    );
}

#[test]
fn a_row_gives_the_bytes_of_its_run_after_its_scenario_is_gone() {
    let desk = Desk::new();
    // Shaka's own value stands beside the one that is varied for everyone.
    let scenario = r#"(extends: "duel", turns: 120, civs: (include: ["Shaka", "Mao Zedong"]),
        leaders: {"Shaka": (max_war_rand: 2)}, strategies: {"balanced": (peace: (seek: 77))})"#;
    desk.write("mine.ron", scenario);
    let mine = "mine.ron --set leaders.mao-zedong.limited_war_rand=3";
    desk.ok(&format!("batch {mine} --seeds 4-6 --out batch"));
    desk.ok(&format!("sweep {mine} --vary max_war_rand=300,900 --vary limited_war_rand=800 --vary peace.seek=5 --seeds 5 --out sweep"));
    desk.ok(&format!("run {mine} --seed 5 --replay plain"));
    desk.ok(&format!("run {mine} --seed 5 --set max_war_rand=900 --set limited_war_rand=800 --set peace.seek=5 --replay varied"));
    std::fs::remove_file(desk.path("mine.ron")).unwrap();
    desk.ok("replay extract batch --seed 5 --out a");
    desk.ok("replay extract sweep --seed 5 --variant 2 --out b");
    assert!(desk.read("a") == desk.read("plain") && desk.read("b") == desk.read("varied"));
    desk.refuses(&[
        ("replay extract batch --seed 7 --out c", "no game with seed 7"),
        ("replay extract batch --seed 5 --out a", "--force"),
        ("replay extract batch --seed 5 --out batch/games.csv --force", "both read and written"),
        ("report batch --out batch/../batch/manifest.json --force", "both read and written"),
        ("replay view a --out ./a --force", "both read and written"),
        ("replay extract sweep --seed 5 --out c", "give --variant, from 1 to 2"),
        ("replay extract sweep --seed 5 --variant 3 --out c", "variant 3 did not play"),
        ("replay extract nowhere --seed 5 --out c", "manifest.json"),
    ]);
    assert!(!desk.path("c").exists());
}

#[test]
fn every_kind_of_run_gives_its_games_back() {
    let desk = Desk::new();
    let duel = "duel --turns 40 --set map.width=24 --set map.height=16";
    desk.ok(&format!("compare {duel} --change economy.settlers=0 --max-games 6 --out one"));
    desk.ok(&format!("tune {duel} --vary handicap.production_percent=50..200 --for Shaka --max-games 200 --out tuned"));
    desk.ok(&format!("batch {duel} --seeds 1-3 --out old"));
    desk.ok(&format!("batch {duel} --seeds 1-3 --set units.Settlers.cost=10 --out new"));
    desk.ok("compare --baseline old --candidate new --metric mean(games.wars) --out pair");
    ["one", "tuned", "pair"].iter().for_each(|it| check_each_variant(&desk, it, 3));
}

#[test]
fn another_builds_game_comes_from_its_kept_replay_or_is_refused() {
    let desk = Desk::new();
    desk.ok("batch duel --turns 30 --seeds 1-2 --out run --replays games.seed=1");
    let mut manifest: serde_json::Value =
        serde_json::from_slice(&desk.read("run/manifest.json")).unwrap();
    manifest["build"] = "0123".into();
    manifest["config"]["units"]["Settlers"]["cost"] = 10.into();
    desk.write("run/manifest.json", manifest.to_string());
    desk.ok("replay extract run --seed 1 --out a");
    assert_eq!(desk.read("a"), desk.read("run/replays/1.casus"));
    let [_, message] = desk.run("replay extract run --seed 2 --out b", 1);
    assert!(message.contains("build 0123") && !desk.path("b").exists(), "{message}");
}
