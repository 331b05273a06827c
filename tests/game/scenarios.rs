//! Scenario files: how they layer, and what a mistake in one is told.

use std::fs;

use casus::Config;
use casus::ids::{CivId, LeaderId};
use casus::scenario::catalog::{self, Parameter, Scope};
use casus::scenario::{ScenarioError, TEMPLATE};
use miette::Diagnostic;

use crate::position::shipped;

fn load(text: &str) -> Result<Config, ScenarioError> {
    Config::from_text("mine.ron", text, &[])
}

fn told(result: Result<Config, ScenarioError>) -> String {
    let error = result.map(drop).unwrap_err();
    format!("{error} | {}", error.help().unwrap())
}

#[test]
fn a_mistake_is_told_its_line_and_a_fix() {
    let drawn = r#"map: (rows: ["gggggg~", "gggggg~"])"#;
    let cities =
        r#"cities: {"A": (owner: "Shaka", at: (0, 0)), "B": (owner: "Asoka", at: (5, 1))}"#;
    let cases = [
        ("peace: (sek: 3)".to_owned(), "did you mean `peace.seek`?"),
        ("seek: 3".into(), "did you mean `peace.seek`?"),
        ("extend: \"duel\"".into(), "did you mean `extends`?"),
        ("extends: \"dual\"".into(), "did you mean `duel`?"),
        ("turns: 0".into(), "from 1 to 10000"),
        ("turns: 1.5".into(), "a whole number"),
        ("turns: \"many\"".into(), "a whole number"),
        ("turns: 5 map: ()".into(), "missing comma"),
        ("turns: 5, Turns: 6".into(), "given twice"),
        ("format: 2".into(), "update casus"),
        ("peace: 3".into(), "a group with keys such as `policy`"),
        ("leaders: {\"Montezum\": (max_war_rand: 3)}".into(), "did you mean `Montezuma`?"),
        ("leaders: {\"Shaka\": (turns: 3)}".into(), "shared by every civ"),
        ("units: {\"Legion\": (tech: \"Iron Workin\")}".into(), "did you mean `Iron Working`?"),
        ("techs: {\"Alphabet\": (requires: [\"Literacy\"])}".into(), "requiring itself"),
        ("remove: [\"units.Legoin\"]".into(), "did you mean `Legion`?"),
        ("civs: (include: [\"Ghandi\"])".into(), "did you mean `Gandhi`?"),
        ("units: {\"Legoin\": (cost: 5)}".into(), "did you mean `Legion`?"),
        ("units: {\"Settlers\": (attack: 1)}".into(), "needs `attack: 0`"),
        ("units: {\"Legion\": (hold: 2)}".into(), "needs `domain: sea`"),
        ("units: {\"Bomber\": (wonder: Temple)}".into(), "ordinary building"),
        ("start: (era: Modren)".into(), "did you mean `Modern`?"),
        ("start: (buildings: [Pyramids])".into(), "not every city"),
        (
            format!(
                "{drawn}, start: ({cities}, units: [(owner: Shaka, unit: Trireme, at: (1, 1))])"
            ),
            "is a ship",
        ),
        (
            format!(
                "{drawn}, start: ({cities}, units: [(owner: Shaka, unit: Legion, at: (6, 0), count: 3), (owner: Shaka, unit: Trireme, at: (6, 0))])"
            ),
            "no ship there has room",
        ),
        ("buildings: {\"Barracks\": (grants: \"Granary\")}".into(), "only a wonder"),
        (
            format!(
                "{drawn}, start: ({cities}, units: [(owner: Shaka, unit: Legion, at: (1, 0), promotions: 4)])"
            ),
            "at most 3",
        ),
        (format!("{drawn}, civs: (include: Peter), start: ({cities})"), "`Peter` has no city"),
        ("civs: (count: 60)".into(), "only 52 leaders"),
        ("map: (width: 9, height: 9)".into(), "enlarge the map"),
        ("seats: {9: (leader: \"Shaka\")}".into(), "numbered 1 to 8"),
        ("seats: {1: (leader: \"Shaka\"), 2: (leader: \"shaka\")}".into(), "a seat already"),
        ("map: (rows: [\"gg\", \"g\"])".into(), "same length"),
        ("map: (rows: [\"gx\"])".into(), "the choices are d, p, g"),
        (format!("start: ({cities})"), "draw the map"),
        (
            "start: (wars: [(attacker: Shaka, defender: Asoka, kind: totl)])".into(),
            "did you mean `total`?",
        ),
        ("start: (wars: [(attacker: Shaka)])".into(), "needs `defender`"),
        (
            format!(
                "{drawn}, start: ({cities}, units: [(owner: Shaka, unit: Legion, at: (6, 0))])"
            ),
            "is water",
        ),
        (
            format!(
                "{drawn}, start: ({cities}, units: [(owner: Shaka, unit: Legion, at: (0, 2))])"
            ),
            "y from 0 to 1",
        ),
        (
            format!(
                "{drawn}, start: ({cities}, units: [(owner: Shaka, unit: Legion, at: (5, 1))])"
            ),
            "another civ",
        ),
    ];
    for (line, hint) in cases {
        let message = told(load(&format!("// mine\n(\n    {line},\n)")));
        assert!(message.starts_with("mine.ron:3:") && message.contains(hint), "{line}: {message}");
    }
}

#[test]
fn a_mistake_in_an_option_names_the_option() {
    let cases = [
        ("peace.sek=1", "did you mean `peace.seek`?"),
        ("peace.seek=-1", "from 0 to"),
        ("peace.seek", "KEY=VALUE"),
        ("leaders.Montezum.max_war_rand=25", "did you mean `Montezuma`?"),
        ("leaders.Montezuma.peace.sek=25", "did you mean `leaders.Montezuma.peace.seek`?"),
        ("civs.include=Atlantis", "the choices include"),
    ];
    for (option, hint) in cases {
        let message = told(Config::load("standard", &[option.to_owned()]));
        assert!(
            message.starts_with(&format!("--set {option}: ")) && message.contains(hint),
            "{message}"
        );
    }
    for option in ["map.width=90", "map.land_percent=90"] {
        assert!(told(Config::load("border_war", &[option.into()])).contains("redraw"));
    }
}

#[test]
fn removing_a_row_that_others_need_blames_the_users_file() {
    let message = told(load("(remove: [\"techs.Pottery\"])"));
    assert!(message.starts_with("mine.ron:") && message.contains("`techs.Seafaring`"), "{message}");
}

#[test]
fn a_copy_of_a_leader_is_no_misspelling() {
    assert_eq!(shipped("duel", &["leaders.Shaka 2.civilization=Zulu"]).leaders.len(), 53);
}

#[test]
fn a_value_for_everyone_also_acts_on_a_resolved_scenario() {
    let text = shipped("duel", &[]).to_ron();
    let config = Config::from_text("resolved", &text, &["max_war_rand=25".into()]).unwrap();
    assert!((0..52).all(|it| config.player(LeaderId(it), None, 0).personality.max_war_rand == 25));
}

#[test]
fn a_seat_takes_every_civ_parameter() {
    let config = shipped("duel", &[]);
    let for_a_civ = catalog::parameters(&config, &config.scenario.ai)
        .into_iter()
        .filter(|it| it.scope == Scope::Civ);
    let extreme = |it: Parameter| {
        let value = match (&*it.key, it.max) {
            ("difficulty", _) => "Deity".to_owned(),
            ("favorite_government", _) => "Democracy".to_owned(),
            ("peace.policy", _) => "might".to_owned(),
            _ if it.value.is_string() => "friendly".to_owned(),
            (_, Some(max)) => max.to_string(),
            _ if it.value.is_array() => "[]".to_owned(),
            _ => "false".to_owned(),
        };
        format!("{}={value}", it.key)
    };
    let options: Vec<String> = for_a_civ.map(extreme).collect();
    let for_the_seat: Vec<String> = options.iter().map(|it| format!("seats.2.{it}")).collect();
    let [everyone, seated] = [options, for_the_seat].map(|it| Config::load("duel", &it).unwrap());
    assert_eq!(seated.player(LeaderId(0), Some(CivId(1)), 0).params, everyone.scenario.ai);
    assert_eq!(
        seated.player(LeaderId(0), Some(CivId(0)), 0).params,
        config.player(LeaderId(0), None, 0).params
    );
}

#[test]
fn parameters_layer_as_default_leader_seat() {
    let config = shipped(
        "standard",
        &["leaders.genghis-khan.peace.seek=2", "seats.2.peace.seek=3", "peace.seek=1"],
    );
    let id = |name| config.leader_named(name).unwrap();
    let seek = |name, seat| config.player(id(name), Some(CivId(seat)), 0).peace.seek;
    assert_eq!([seek("Shaka", 0), seek("Genghis Khan", 0), seek("Genghis Khan", 1)], [1, 2, 3]);
    assert_eq!(
        config.player(id("Genghis Khan"), Some(CivId(1)), 0).personality,
        config.player(id("Genghis Khan"), None, 0).personality
    );
}

#[test]
fn a_value_for_everyone_replaces_the_shipped_leaders_but_not_the_users_own() {
    let config = shipped("standard", &["leaders.Gandhi.max_war_rand=7", "max_war_rand=25"]);
    let rand =
        |name| config.player(config.leader_named(name).unwrap(), None, 0).personality.max_war_rand;
    assert_eq!(["Gandhi", "Shaka", "Asoka"].map(rand), [7, 25, 25]);
}

#[test]
fn including_twice_includes_both() {
    let config = shipped("duel", &["civs.include=shaka", "civs.include=Louis XIV"]);
    assert_eq!(config.start.named.len(), 2);
    let options = ["civs.include=Shaka", "civs.include=[Asoka]", "civs.include=Peter"];
    assert_eq!(shipped("duel", &options).scenario.civs.include, ["Peter"]);
}

#[test]
fn a_file_changes_adds_removes_and_replaces_rows() {
    let config = load(
        r#"Scenario(
            remove: ["units.Armor"],
            replace: "resources",
            resources: {"Horses": (per_thousand: 1), "Metal": (per_thousand: 1)},
            units: {"legion": (attack: 5, tech: None), "Slingers": (cost: 15)},
        )"#,
    )
    .unwrap();
    let units = &config.scenario.units;
    assert_eq!(
        (units["Legion"].attack, units["Legion"].defense, &units["Legion"].tech),
        (5, 2, &None)
    );
    assert!(units.contains_key("Slingers") && !units.contains_key("Armor"));
    assert_eq!(config.resources.len(), 2);
}

#[test]
fn files_extend_files_beside_them_and_a_shared_base_undoes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    write("short.ron", "(turns: 5)");
    write("narrow.ron", "(map: (width: 60))");
    let both =
        Config::load(&write("both.ron", r#"(extends: ["short.ron", "narrow.ron"])"#), &[]).unwrap();
    assert_eq!((both.scenario.turns, both.scenario.map.width), (5, 60));
    write("b.ron", r#"(extends: "a.ron")"#);
    assert!(
        told(Config::load(&write("a.ron", r#"(extends: "b.ron")"#), &[]))
            .contains("extending itself")
    );
}

#[test]
fn a_file_as_editors_save_it_means_the_same() {
    let clean = include_str!("../../scenarios/border_war.ron");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        utf16(&format!("\u{feff}{clean}")),
        format!("\n\n{}// the end", clean.replace("    ", "\t")).into_bytes(),
        clean.replace("owner", "Owner").replace("turns: 80", "TURNS: 80.0").into_bytes(),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for (index, bytes) in variants.into_iter().enumerate() {
        fs::write(file.path(), bytes).unwrap();
        let loaded = Config::load(file.path().to_str().unwrap(), &[]).unwrap();
        assert!(loaded.scenario == shipped("border_war", &[]).scenario, "variant {index}");
    }
}

#[test]
fn the_resolved_text_is_the_same_scenario() {
    for name in casus::scenario::shipped_scenarios() {
        let config = shipped(name, &["leaders.Shaka.peace.seek=9", "map.seed=4"]);
        assert!(load(&config.to_ron()).unwrap().scenario == config.scenario, "{name}");
    }
}

#[test]
fn the_template_is_standard_and_its_examples_are_valid() {
    assert!(load(TEMPLATE).unwrap().scenario == shipped("standard", &[]).scenario);
    let is_example = |line: &str| line.ends_with([',', '{']) && line.contains([':', '}']);
    let lines = TEMPLATE
        .lines()
        .map(|it| if is_example(it) { it.replacen("// ", "", 1) } else { it.to_owned() });
    let config = load(&lines.collect::<Vec<_>>().join("\n")).unwrap();
    assert!(config.scenario.units.contains_key("Slingers"));
}

#[test]
fn the_examples_in_the_manual_are_valid() {
    let manual = include_str!("../../docs/scenarios.md");
    let examples: Vec<&str> = manual.split("```").filter_map(|it| it.strip_prefix("ron")).collect();
    assert_eq!(examples.len(), 5);
    for example in examples {
        load(example).unwrap();
    }
}
