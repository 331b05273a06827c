use std::process::{Command, Stdio};

use casus::replay::Replay;
use serde_json::Value as Json;

use crate::{Desk, assert_has};

#[test]
fn a_seed_gives_the_same_bytes_twice_and_they_verify_and_tell_the_same_story() {
    let desk = Desk::new();
    let story = desk.ok("run --seed 2 --turns 150 --replay a");
    desk.ok("run --seed 2 --turns 150 --replay b");
    assert_eq!(desk.read("a"), desk.read("b"));
    assert_eq!(desk.ok("replay show a"), story);
    assert_eq!(desk.ok("run --seed 2 --turns 150"), story);
    let played = desk.json("run --seed 2 --turns 150");
    assert_has(&played, "seed turns winner victory hash");
    assert_eq!(desk.json("replay show a"), played);
    assert_eq!(desk.json("replay verify a")["hash"], played["hash"]);
}

#[test]
fn a_replays_scenario_plays_the_same_game() {
    let desk = Desk::new();
    let played = desk.json(
        "run duel --seed 5 --set leaders.Shaka.peace.seek=900 --set civs.include=Shaka --replay a",
    );
    desk.write("again.ron", desk.ok("replay scenario a"));
    assert_eq!(desk.json("run again.ron --seed 5"), played);
}

#[test]
fn events_are_json_lines_with_names_and_the_promised_fields() {
    let desk = Desk::new();
    desk.ok("run --replay a");
    let events: Vec<Json> =
        desk.ok("replay events a").lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    events.iter().for_each(|it| assert_has(it, "turn event"));
    let first = |kind: &str| events.iter().find(|it| it["event"] == kind).unwrap();
    assert_has(
        first("war_plotted"),
        "civ target kind cause attitude no_war_prob own_power target_power power_ratio_limit",
    );
    assert_has(first("war_declared"), "war_id civ target kind cause");
    assert_has(first("talks_blocked"), "war_id reason");
    assert_has(
        first("battle"),
        "attack defense attacker_hp defender_hp attacker_firepower defender_firepower attacker_won",
    );
    assert_has(
        first("peace"),
        "war_id ending opener payer tribute_points tribute_value cities_ceded",
    );
    assert_has(
        &first("peace")["sides"][1],
        "civ score outgunned offense defense units_in_enemy_lands",
    );
    assert_eq!(events.last().unwrap()["winner"], desk.json("replay show a")["winner"]);
    assert_eq!(desk.json("replay events a"), Json::from(events));
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_by_name() {
    let desk = Desk::new();
    desk.ok("run border_war --replay good");
    let good = desk.read("good");
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    let cases = [
        (changed(good.len() / 2), "damaged"),
        (good[..good.len() - 1].to_vec(), "damaged"),
        (changed(8), "update casus"),
        (Vec::new(), "not a replay"),
    ];
    for (bytes, hint) in cases {
        desk.write("bad.casus", bytes);
        for command in ["verify", "show", "events"] {
            let message = desk.refused(&format!("replay {command} bad.casus"));
            assert!(message.contains("bad.casus") && message.contains(hint), "{message}");
        }
    }
}

#[test]
fn a_replay_that_this_build_plays_differently_fails_to_verify_but_still_shows() {
    let desk = Desk::new();
    let story = desk.ok("run border_war --replay a");
    let mut replay = Replay::read(&desk.path("a")).unwrap();
    (replay.build, replay.hashes[7]) = ("0123".into(), 0);
    desk.write("a", replay.to_bytes().unwrap());
    let [_, message] = desk.run("replay verify a", 1);
    assert!(message.contains("turn 7") && message.contains("build 0123"), "{message}");
    assert_eq!(desk.ok("replay show a"), story);
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let desk = Desk::new();
    desk.write("mine", "precious");
    for line in ["run border_war --replay mine", "new mine"] {
        assert!(desk.refused(line).contains("--force"));
        assert_eq!(desk.read("mine"), b"precious");
    }
    desk.ok("run border_war --replay mine --force");
    desk.ok("replay verify mine");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    desk.ok("run duel --replay a");
    let mut command = Command::new(crate::CASUS);
    command.args(["replay", "events"]).arg(desk.path("a"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}
