use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::{Desk, assert_has};

fn sum(rows: &[BTreeMap<String, String>], column: &str) -> i64 {
    rows.iter().map(|it| it[column].parse::<i64>().unwrap()).sum()
}

#[test]
fn one_thread_and_two_write_the_same_folder() {
    let desk = Desk::new();
    let [one, two] =
        [1, 2].map(|it| desk.json(&format!("batch --seeds 1-12 --threads {it} --out {it}")));
    assert_eq!(one, two);
    assert_eq!(desk.files("1"), desk.files("2"));
}

#[test]
fn the_tables_have_the_promised_columns_and_agree_with_each_other() {
    let desk = Desk::new();
    let summary = desk.json("batch --seeds 3-6 --out out");
    let [games, civs, wars] =
        ["games", "civs", "wars"].map(|it| desk.table(&format!("out/{it}.csv")));
    let json = |row| serde_json::to_value(row).unwrap();
    assert_has(
        &json(&games[0]),
        "seed turns winner victory wars battles cities_captured city_turns unit_turns hash",
    );
    assert_has(
        &json(&civs[0]),
        "seed seat leader won score eliminated_turn wars_declared wars_suffered tribute_paid tribute_received",
    );
    assert_has(
        &json(&wars[0]),
        "seed war_id attacker defender kind cause start_turn end_turn length ending battles",
    );
    assert_has(
        &json(&wars[0]),
        "cities_captured attacker_losses defender_losses tribute_value defender_already_at_war",
    );
    assert_eq!((games.len(), civs.len(), wars.len() as i64), (4, 32, sum(&games, "wars")));
    assert_eq!(sum(&games, "battles"), sum(&wars, "battles"));
    assert_eq!(sum(&games, "cities_captured"), sum(&wars, "cities_captured"));
    assert_eq!(
        [sum(&civs, "tribute_paid"), sum(&civs, "tribute_received")],
        [sum(&wars, "tribute_value"); 2]
    );
    assert_eq!(civs.iter().filter(|it| it["won"] == "true").count(), 4);
    assert_eq!(summary["means"]["battles"], sum(&games, "battles") as f64 / 4.0);
    assert_eq!(desk.json("run --seed 5")["hash"], *games[2]["hash"]);
    let manifest: Json = serde_json::from_slice(&desk.read("out/manifest.json")).unwrap();
    assert_eq!(
        (&manifest["build"], &manifest["config"]["peace"]["seek"]),
        (&casus::BUILD.into(), &1500.into())
    );
}

#[test]
fn a_batch_says_which_strategies_and_starts_win() {
    let desk = Desk::new();
    let summary = desk.json("batch strategies_2 --seeds 1-30 --turns 60 --out out");
    let civs = desk.table("out/civs.csv");
    let wins = |column: &str, value: &str| {
        civs.iter().filter(|it| it[column] == value && it["won"] == "true").count()
    };
    for strategy in ["celebration", "monarchy_rush"] {
        assert_eq!(summary["strategies"][strategy]["civs"], 30);
        assert_eq!(summary["strategies"][strategy]["wins"], wins("strategy", strategy));
    }
    assert_eq!(summary["start_specials"]["1"]["wins"], wins("start_specials", "1"));
    assert_eq!(summary["mean_intervals"]["turns"], serde_json::json!([60.0, 60.0]));
    let text = desk.ok("batch strategies_2 --seeds 1-2 --turns 5");
    assert!(
        text.contains("monarchy_rush")
            && text.contains("too few games")
            && !text.contains("Prince")
    );
}

#[test]
fn a_batch_with_no_wars_still_has_its_header_and_its_summary() {
    let desk = Desk::new();
    assert!(desk.ok("batch duel --seeds 1-2 --turns 5 --out out").contains("No war"));
    assert!(desk.read("out/wars.csv").starts_with(b"seed,war_id,"));
}

#[test]
fn results_are_replaced_only_with_force() {
    let desk = Desk::new();
    desk.ok("batch duel --seeds 1-2 --turns 5 --out out");
    let before = desk.read("out/games.csv");
    assert!(desk.refused("batch duel --seeds 1-3 --turns 5 --out out").contains("--force"));
    assert_eq!(desk.read("out/games.csv"), before);
    desk.ok("batch duel --seeds 1-3 --turns 5 --out out --force");
    assert_eq!(desk.table("out/games.csv").len(), 3);
}

#[test]
fn a_leader_named_like_a_formula_stays_text_in_every_table() {
    let desk = Desk::new();
    let leaders = r#"{"=1+1": (civilization: "Rome"), "@a,\"b": (civilization: "Rome")}"#;
    let faith = r#"religions: {"-y": (tech: "Alphabet")}, script: [(turn: 1, civ: "=1+1", action: convert, religion: "-y")]"#;
    let war = r#"(attacker: "=1+1", defender: "@a,\"b")"#;
    let strategy = r#"strategy: "+x", strategies: {"+x": (pursues_domination: true)}"#;
    desk.write(
        "odd.ron",
        format!(
            "(extends: duel, turns: 5, leaders: {leaders}, start: (wars: [{war}]), {strategy}, {faith})"
        ),
    );
    let summary = desk.json("batch odd.ron --seeds 1 --out out");
    assert_eq!(
        desk.json("batch odd.ron --seeds 1 --out out"),
        summary,
        "read back from the tables"
    );
    assert!(desk.table("out/civs.csv").iter().any(|it| it["religion"] == "'-y"));
    let war = &desk.table("out/wars.csv")[0];
    assert_eq!([&war["attacker"], &war["defender"]], ["'=1+1", "'@a,\"b"]);
    assert!(
        desk.table("out/civs.csv")
            .iter()
            .all(|it| it["leader"].starts_with('\'') && it["strategy"] == "'+x")
    );
    assert!(desk.table("out/games.csv")[0]["winner"].starts_with('\''));
}
