use casus::replay::Replay;

use crate::{Desk, assert_has};

/// Montezuma is at war with Gandhi from before the first turn, and Julius Caesar looks on.
fn with_a_replay() -> Desk {
    let desk = Desk::new();
    desk.ok("run border_war --replay a");
    desk
}

#[test]
fn a_pair_is_explained_from_attitude_to_what_blocks_peace() {
    let desk = with_a_replay();
    let text = desk.ok("explain a --turn 2 --civ gandhi --about MONTEZUMA");
    let parts = [
        "at war",
        "declared on us",
        "power gate",
        "War score",
        "seeks peace above 1200",
        "Offense",
        "Defense",
        "asks for no tribute",
        "Peace is blocked by `refuses_to_talk`: Montezuma",
    ];
    assert!(parts.iter().all(|it| text.contains(it)), "{text}");
    assert_eq!(desk.ok("explain a --turn 2 --civ 2 --about 1"), text);

    let report = desk.json("explain a --turn 2 --civ Gandhi --about Montezuma");
    assert_has(&report, "turn civ about mood worst_enemy gates plot_chance");
    let offense = format!("Offense {} ", report["war"]["sides"][0]["offense"].as_f64().unwrap());
    assert!(text.contains(&offense), "{offense}");
    let terms = report["attitude_terms"].as_object().unwrap().values();
    assert_eq!(report["attitude"], terms.map(|it| it.as_i64().unwrap()).sum::<i64>());
    assert_eq!(
        (&report["war"]["civs"][0], &report["war"]["blocked"]),
        (&"Montezuma".into(), &"refuses_to_talk".into())
    );
}

#[test]
fn a_plot_is_explained_by_the_numbers_that_it_recorded() {
    let desk = Desk::new();
    desk.ok("run --seed 2 --turns 150 --replay a");
    let events = desk.json("replay events a");
    let plots: Vec<_> = events
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["event"] == "war_plotted" && it["cause"] == "roll")
        .collect();
    assert!(plots.len() > 1);
    for plot in plots {
        let [civ, target] =
            ["civ", "target"].map(|it| plot[it].as_str().unwrap().replace(' ', "-"));
        let report =
            desk.json(&format!("explain a --turn {} --civ {civ} --about {target}", plot["turn"]));
        let gate = report["gates"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["kind"] == plot["kind"])
            .unwrap();
        assert_eq!(report["attitude_terms"], plot["attitude_terms"]);
        assert!(
            ["own_power", "target_power", "holds_back_percent"]
                .iter()
                .all(|it| gate[it] == plot[it]),
            "{gate} {plot}"
        );
    }
}

#[test]
fn a_war_is_explained_even_where_this_build_plays_differently() {
    let desk = with_a_replay();
    let text = desk.ok("explain a --war 1");
    assert!(
        ["Peace was blocked because", "Why it began", "`refuses_to_talk`", "How it ended"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
    assert_has(
        &desk.json("explain a --war 1"),
        "war_id cause length origins spans turning_points end",
    );

    let mut replay = Replay::read(&desk.path("a")).unwrap();
    replay.hashes[3..].fill(0);
    desk.write("a", replay.to_bytes().unwrap());
    assert_eq!(desk.ok("explain a --war 1"), text);
    desk.ok("explain a --turn 2 --civ 1 --about 2");
    for line in ["explain a --turn 9 --civ 1 --about 2", "threat a --turn 3 --civ 1"] {
        assert!(desk.run(line, 1)[1].contains("first differs on turn 3"));
    }
}

#[test]
fn a_threat_names_each_rival_and_is_the_same_every_time() {
    let desk = with_a_replay();
    let line = "threat a --turn 70 --civ Montezuma --continuations 40";
    assert!(desk.ok(line).starts_with("Chance of a declaration on Montezuma in turns 70 to 80: "));
    let report = desk.json("threat a --turn 1 --civ Montezuma --continuations 40");
    assert_eq!(report, desk.json("threat a --turn 1 --civ Montezuma --continuations 40"));
    assert_eq!((&report["horizon"], &report["last_turn"]), (&30.into(), &30.into()));
    assert_eq!(report["rivals"].as_array().unwrap().len(), 2);
    assert_has(
        &report["rivals"][0],
        "civ attitude gates plot plot_chance bribers remedies declaration",
    );
    assert_has(&report["declaration"], "share interval");
}

#[test]
fn a_question_that_does_not_fit_the_game_is_refused_with_what_would() {
    let desk = with_a_replay();
    let cases = [
        ("explain a --turn 0 --civ 1 --about 2", "from 1 to 80"),
        ("explain a --turn 81 --civ 1 --about 2", "from 1 to 80"),
        ("explain a --turn 5 --civ Ghandi --about 1", "did you mean `Gandhi`"),
        ("explain a --turn 5 --civ 4 --about 1", "does not play"),
        ("explain a --turn 5 --civ 1 --about Montezuma", "both sides"),
        ("explain a --turn 5 --civ 1", "--about"),
        ("explain a --war 99", "from 1 to"),
        ("explain a --war 1 --turn 5", "cannot be used with"),
        ("explain nowhere --war 1", "cannot be read"),
        ("threat a --turn 5 --civ 1 --horizon 0", "--horizon"),
    ];
    for (line, hint) in cases {
        let message = desk.refused(line);
        assert!(message.contains(hint), "{line}: {message}");
    }
}
