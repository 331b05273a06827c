use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use crate::{Desk, QUICK};

const BRIEF: &str = "sweep duel --turns 1 --seeds 1";

fn column(found: &Json, name: &str) -> Json {
    found["table"].as_array().unwrap().iter().map(|it| it[name].clone()).collect()
}

#[test]
fn each_row_of_a_grid_is_the_batch_with_those_values() {
    let desk = Desk::new();
    let vary = "--vary army.min_stack=1..5:4 --vary strategy=balanced,[celebration,monarchy_rush]";
    let found =
        desk.json(&format!("sweep {QUICK} {vary} --metric games.unit_turns --seeds 1-4 --out out"));
    assert_eq!(column(&found, "army.min_stack"), json!([1, 1, 5, 5]));
    let batch = desk.json(&format!(
        "batch {QUICK} --set army.min_stack=5 --set strategy=celebration,monarchy_rush --seeds 1-4"
    ));
    assert_eq!(found["table"][3]["mean(games.unit_turns)"], batch["means"]["unit_turns"]);
    let (sets, games) = (desk.table("out/sweep.csv"), desk.table("out/games.csv"));
    assert_eq!((sets.len(), games.len(), &*games[15]["variant"]), (4, 16, "4"));
    assert_eq!(sets[3]["strategy"], "[celebration,monarchy_rush]");
}

#[test]
fn a_hypercube_uses_each_stretch_once_and_ranks_the_parameter_that_matters_first() {
    let desk = Desk::new();
    let vary = "--vary nuclear.ruin_percent=0..99 --vary handicap.science_percent=100..299 --vary war_score.gold=0..19";
    let found = desk.json(&format!(
        "sweep duel --turns 60 {vary} --samples 20 --seeds 1-10 --metric civs.techs --out out"
    ));
    let tenths = column(&found, "handicap.science_percent");
    let tenths: BTreeSet<_> =
        tenths.as_array().unwrap().iter().map(|it| it.as_i64().unwrap() / 10).collect();
    assert!(tenths.into_iter().eq(10..30));
    let ranking = found["ranking"].as_array().unwrap();
    assert_eq!(
        (&ranking[0]["key"], &ranking[0]["trend"]),
        (&json!("handicap.science_percent"), &json!("rises"))
    );
    assert!(ranking[0]["share"].as_f64().unwrap() > 0.9);
    assert!(
        ranking[1..].iter().all(|it| it["clear"] == false && it["share"].as_f64().unwrap() < 0.05)
    );
    assert_eq!(desk.table("out/ranking.csv").len(), 3);
}

#[test]
fn keys_that_always_move_together_are_not_ranked() {
    let desk = Desk::new();
    desk.write("sets.csv", "turns,peace.seek\n10,100\n20,200\n30,300\n");
    let found = desk.json("sweep duel --from sets.csv --seeds 1-2 --metric games.turns");
    assert!(found["ranking"].as_array().unwrap().iter().all(|it| it["share"].is_null()));
}

#[test]
fn a_key_that_changes_no_game_explains_nothing_and_no_shares_add_up_to_more_than_all() {
    let desk = Desk::new();
    let ranking = |vary| desk.json(&format!("sweep {QUICK} --seeds 1-5 {vary}"))["ranking"].clone();
    for row in ranking("--vary might.far_distance=200,300,400").as_array().unwrap() {
        assert_eq!((row["share"].as_f64().unwrap_or(0.0), &row["clear"]), (0.0, &json!(false)));
    }
    let mut sums = std::collections::BTreeMap::<_, f64>::new();
    let two_keys = ranking("--vary max_war_rand=5,40,400 --vary peace.seek=500,3000");
    for row in two_keys.as_array().unwrap() {
        *sums.entry(row["metric"].to_string()).or_default() += row["share"].as_f64().unwrap();
    }
    assert!(sums.values().all(|&it| it < 1.0 + 1e-9), "{sums:?}");
}

#[test]
fn a_step_of_a_script_can_be_varied() {
    let desk = Desk::new();
    desk.write("plan.ron", r#"(extends: duel, turns: 9, script: [(turn: 1, civ: Shaka, action: declare_war, target: Gandhi)])"#);
    let found =
        desk.json("sweep plan.ron --vary script.1.turn=3,7 --seeds 1 --metric wars.start_turn");
    assert_eq!(column(&found, "mean(wars.start_turn)"), json!([3.0, 7.0]));
    desk.refuses(&[("sweep plan.ron --vary script.2.turn=3,7", "numbered from 1")]);
}

#[test]
fn a_file_as_spreadsheets_save_it_gives_the_same_sets_as_a_clean_one() {
    let desk = Desk::new();
    let clean = "name,peace.seek,handicap.science_percent,foreign_roads\nÉté,1200,90,true\n=b,2500,,false\n";
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let read = |bytes: &[u8]| {
        desk.write("sets.csv", bytes);
        let found = desk.json(&format!("{BRIEF} --from sets.csv --out out --force"));
        let rows = found["table"].as_array().unwrap().iter();
        rows.map(|it| it.as_object().unwrap().values().cloned().collect::<Vec<_>>())
            .collect::<Vec<_>>()
    };
    let expected = read(clean.as_bytes());
    assert_eq!(expected[1][1..5], [json!("=b"), json!(2500), Json::Null, json!(false)]);
    assert_eq!(desk.table("out/sweep.csv")[1]["name"], "'=b");
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        format!(
            "sep=;\n{}",
            clean.replace(',', ";").replace("1200", "1.200").replace("2500", "2500,00")
        ),
        format!("My sets, second try,,\n,,,\n{}\n,,,\n", clean.replace('\n', ",,\n\n")),
        clean
            .replace("1200", "\"1,200\"")
            .replace("2500", "2.5E+03")
            .replace("90", "90%")
            .replace("true", "TRUE"),
        clean.replace("1200", "1\u{a0}200").replace("2500", "2500.0").replace(',', " , "),
        clean
            .replace("name,peace.seek", "Name,Peace.Seek")
            .replace("foreign_roads", "Foreign Roads,Notes"),
    ] {
        assert_eq!(read(text.as_bytes()), expected, "{text}");
    }
    assert_eq!(read(&utf16(&clean.replace(',', "\t"))), expected);
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let desk = Desk::new();
    for (text, hint) in [
        (&b"turns,peace.sek\n1,2\n"[..], "sets.csv:1: unknown key `peace.sek`"),
        (b"Title\n\nturns;peace.seek\n1;2\n1;many\n", "sets.csv:5: `peace.seek` cannot be"),
        (b"turns;peace.seek\n1;2.000\n", "sets.csv:2: `2.000` may be"),
        (b"turns,peace.seek\n1,1.5\n", "cannot be 1.5"),
        (b"turns,peace.seek\n1,1,200\n", "sets.csv:2: it has more cells"),
        (b"My sets\nname,peace.sek\na,2\n", "sets.csv:2: unknown key `peace.sek`"),
        (b"turns,notes\n1,\"weary\n2,x\n", "sets.csv:2: a quoted cell"),
        (b"name,turns\na,1\nTotal,1\n", "sets.csv:3: this looks like a row of totals"),
        (b"turns,Turns\n1,2\n", "two columns"),
        (b"turns,peace.seek\n", "no parameter sets"),
        (b"name,turns\n\xe9t\xe9,2\n", "UTF-8"),
        (b"", "empty"),
    ] {
        desk.write("sets.csv", text);
        desk.refuses(&[(&format!("{BRIEF} --from sets.csv"), hint)]);
    }
}

#[test]
fn bad_values_are_refused_before_any_game() {
    let desk = Desk::new();
    desk.refuses(&[
        ("sweep --vary peace.seek=1,-5 --out out", "--vary peace.seek=-5"),
        ("sweep --vary peace.seek=1..9", "--samples"),
        ("sweep --vary peace.seek=9..1 --samples 4", "lower first"),
        ("sweep --vary peace.seek=1,,2", "empty"),
        ("sweep --vary turns=1,2 --vary Turns=3", "twice"),
        ("sweep --vary peace.seek=0..999:1 --vary peace.cede=0..999:1", "100000"),
        ("sweep", "--from"),
    ]);
    assert!(!desk.path("out").exists());
}
