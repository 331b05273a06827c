use crate::{Desk, assert_has};

#[test]
fn a_new_scenario_checks_and_plays_as_standard() {
    let desk = Desk::new();
    desk.ok("new mine.ron");
    assert!(desk.ok("check mine.ron").contains("8 civs"));
    assert_eq!(desk.json("run mine.ron --turns 30"), desk.json("run --turns 30"));
}

#[test]
fn a_bad_scenario_shows_its_file_line_text_and_a_suggestion() {
    let desk = Desk::new();
    desk.write("mine.ron", "(\n    war_score: (per_trun: 15),\n)\n");
    for command in ["check", "run", "batch", "params"] {
        let message = desk.refused(&format!("{command} mine.ron"));
        for part in ["mine.ron:2:17", "(per_trun: 15)", "did you mean `war_score.per_turn`?"] {
            assert!(message.contains(part), "{message}");
        }
    }
    assert!(desk.refused("run standrad").contains("did you mean `standard`?"));
}

#[test]
fn params_lists_each_with_its_scope_and_shows_what_was_set() {
    let desk = Desk::new();
    let find = |line: &str, key: &str| {
        let listed = desk.json(line);
        listed.as_array().unwrap().iter().find(|it| it["key"] == key).unwrap().clone()
    };
    for parameter in desk.json("params").as_array().unwrap() {
        assert_has(parameter, "key scope value min max doc");
        assert_ne!(parameter["doc"], "", "{parameter}");
    }
    let seek = find("params --set peace.seek=1200", "peace.seek");
    assert_eq!((&seek["value"], &seek["scope"]), (&1200.into(), &"civ".into()));
    assert_eq!(
        find("params --rows --set units.legion.attack=9", "units.Legion.attack")["value"],
        9
    );
    assert_eq!(find("params --rows --set seats.1.peace.seek=9", "seats.1.peace.seek")["value"], 9);
    assert_eq!(find("params duel", "map.width")["scope"], "world");
    assert_eq!(find("params --leader genghis-khan", "max_war_rand")["value"], 50);
}

#[test]
fn every_civ_parameter_can_be_set_for_one_leader() {
    let desk = Desk::new();
    let listed = desk.json("params");
    let for_a_civ = || listed.as_array().unwrap().iter().filter(|it| it["scope"] == "civ");
    let extreme = |it: &serde_json::Value| match &it["max"] {
        _ if it["key"] == "difficulty" => "Deity".into(),
        _ if it["key"] == "favorite_government" => "Democracy".into(),
        _ if it["key"] == "peace.policy" => "might".into(),
        _ if it["value"].is_string() => "friendly".into(),
        _ if it["value"].is_array() => serde_json::json!([]),
        serde_json::Value::Null => false.into(),
        max => max.clone(),
    };
    let options = |owner: &str| {
        let set = for_a_civ()
            .map(|it| format!("--set {owner}.{}={}", it["key"].as_str().unwrap(), extreme(it)));
        set.collect::<Vec<_>>().join(" ")
    };
    let shakas = desk.json(&format!("params --leader Shaka {}", options("leaders.Shaka")));
    for (before, after) in listed.as_array().unwrap().iter().zip(shakas.as_array().unwrap()) {
        assert_eq!(
            after["value"],
            if before["scope"] == "civ" { extreme(before) } else { before["value"].clone() }
        );
    }
    assert_eq!(
        desk.json(&format!("params --leader Asoka {}", options("leaders.Shaka"))),
        desk.json("params --leader Asoka")
    );
}

#[test]
fn a_shell_gets_its_completions() {
    let desk = Desk::new();
    assert!(desk.ok("completions bash").contains("--replays"));
    assert!(desk.refused("completions dos").contains("zsh"));
}
