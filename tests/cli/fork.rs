//! `replay show --turn`, `replay diff` and `replay fork`.

use casus::replay::Replay;
use serde_json::{Value as Json, json};

use crate::{Desk, QUICK, assert_has};

fn events(desk: &Desk, file: &str) -> Vec<Json> {
    serde_json::from_value(desk.json(&format!("replay events {file}"))).unwrap()
}

fn diff(desk: &Desk, files: &str) -> Json {
    serde_json::from_str(&desk.run(&format!("replay diff {files} --json"), 1)[0]).unwrap()
}

#[test]
fn a_turns_state_is_what_its_decisions_saw() {
    let desk = Desk::new();
    let played = desk.json(&format!("run {QUICK} --seed 3 --replay a"));
    let war = &played["war_list"][0];
    let start = war["start_turn"].as_i64().unwrap();
    let state = |turn: i64| desk.json(&format!("replay show a --turn {turn}"));
    let (before, after) = (state(start), state(start + 1));
    let attacker = |state: &Json| {
        state["civs"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["leader"] == war["attacker"])
            .unwrap()
            .clone()
    };
    assert_eq!(
        (&before["wars"], &attacker(&before)["plot"]["target"]),
        (&json!([]), &war["defender"])
    );
    assert_eq!(
        (&after["wars"][0]["civ"], &attacker(&after)["enemies"]),
        (&war["attacker"], &json!([war["defender"]]))
    );
    assert_has(&after["cities"][0], "city owner at size walls capital");
    assert_has(&after["stacks"][0], "at owner units lead");
    let last = played["turns"].as_i64().unwrap();
    assert_eq!(state(last + 1)["civs"][0]["score"], played["civs"][0]["score"]);
    assert!(desk.ok(&format!("replay show a --turn {start}")).contains("declares war on"));
    for turn in [-1, 0, last + 2] {
        assert!(desk.refused(&format!("replay show a --turn {turn}")).contains("has no turn"));
    }
}

#[test]
fn a_diff_names_the_first_turn_and_event_where_two_games_part() {
    let desk = Desk::new();
    let duel = "run duel --turns 30 --set civs.include=Shaka,Gandhi";
    let step = r#"script=[(turn:17,civ:"Gandhi",action:declare_war,target:"Shaka")]"#;
    desk.ok(&format!("{duel} --replay a"));
    desk.ok(&format!("{duel} --set peace.seek=1 --replay idle"));
    desk.ok(&format!("replay fork a --turn 10 --set {step} --replay b"));
    desk.ok(&format!("{duel} --turns 20 --replay short").replace("--turns 30 ", ""));
    let idle = desk.json("replay diff a idle");
    assert_eq!(
        (&idle["same"], &idle["setup"]),
        (&json!(true), &json!([{ "key": "peace.seek", "first": "1500", "second": "1" }]))
    );
    let found = diff(&desk, "a b");
    let declared = events(&desk, "b").into_iter().find(|it| it["event"] == "war_declared").unwrap();
    assert_eq!(
        (&found["event"]["turn"], &found["war"]["events"]),
        (&json!(17), &json!([null, declared]))
    );
    let [text, _] = desk.run("replay diff a b", 1);
    assert!(text.contains("on turn 17") && text.contains("Gandhi declares war on Shaka"), "{text}");
    let cut = diff(&desk, "short a");
    assert_eq!(
        (&cut["turn"], &cut["event"]["events"][0]["event"]),
        (&json!(20), &json!("game_over"))
    );
}

#[test]
fn a_fork_with_nothing_changed_writes_the_same_bytes_and_one_with_a_change_says_what_shifts() {
    let desk = Desk::new();
    let played = desk.json(&format!("run {QUICK} --replay a"));
    let same = desk.json("replay fork a --turn 60 --replay same");
    assert_eq!((&same["same"], &same["hash"]), (&json!(true), &played["hash"]));
    assert_eq!(desk.read("same"), desk.read("a"));
    let line = "replay fork a --turn 30 --set seats.1.handicap.production_percent=300";
    let changed = desk.json(&format!("{line} --out b"));
    assert_eq!((&changed["parts_on"], &changed["original"]["hash"]), (&json!(30), &played["hash"]));
    assert_eq!(desk.json("replay verify b")["hash"], changed["hash"]);
    assert!(
        desk.ok("replay scenario b").starts_with("// The recorded game was forked from turn 30")
    );
    let text = desk.ok(line);
    assert!(
        text.contains("Turn  30  FORK") && text.contains("parts from the replay on turn 30"),
        "{text}"
    );
    let many = desk.json(&format!("{line} --seeds 1-30"));
    assert_eq!(many, desk.json(&format!("{line} --seeds 1-30 --threads 1")));
    let helped = many["leaders"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["leader"] == played["civs"][0]["leader"]);
    assert!(
        many["futures"] == 30 && helped.unwrap()["score"]["interval"][0].as_f64() > Some(0.0),
        "{many}"
    );
    assert!(desk.ok("replay fork a --turn 30 --seeds 1-5").contains("5 futures"));
    desk.refuses(&[
        ("replay fork a --turn 999", "has no turn 999"),
        ("replay fork a --turn 9 --set peace.sek=1", "seek"),
        ("replay fork a --turn 9 --set map.width=50 --seeds 1-9", "only sets a game up"),
        ("replay fork a --turn 9 --replay b", "--force"),
        ("replay fork a --turn 9 --seeds 1-9 --replay c", "cannot be used with"),
    ]);
}

#[test]
fn a_replay_from_other_rules_shows_diffs_and_views_in_full_but_does_not_fork() {
    let desk = Desk::new();
    desk.ok("run border_war --replay a");
    let look = || {
        desk.ok("replay view a --out page --force");
        (desk.ok("replay show a"), desk.ok("replay show a --turn 20"), desk.read("page"))
    };
    let (before, original) = (look(), Replay::read(&desk.path("a")).unwrap());
    desk.write("original", desk.read("a"));
    let unknown = original.config.replace("\"peace\"", "\"truce\"");
    let other = original.config.replace("\"per_turn\": 10", "\"per_turn\": 400");
    for (config, hint) in [(unknown, "truce"), (other, "build 0123")] {
        desk.write(
            "a",
            Replay { config, build: "0123".into(), ..original.clone() }.to_bytes().unwrap(),
        );
        assert!(look() == before);
        assert_eq!(desk.json("replay diff a original")["same"], true);
        let [_, message] = desk.run("replay fork a --turn 1", 1);
        assert!(message.contains(hint), "{message}");
    }
}
