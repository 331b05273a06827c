//! `casus peace`.

use serde_json::{Value as Json, json};

use crate::{Desk, assert_near};

/// A desk with `text` in the file `war`.
fn desk_with(text: &str) -> Desk {
    let desk = Desk::new();
    desk.write("war", text);
    desk
}

fn template() -> Desk {
    desk_with(&Desk::new().ok("peace --template"))
}

/// Two sides with these scores, of which 200 is time.
fn scores(attacker: i32, defender: i32) -> Desk {
    let [attacker, defender] =
        [attacker, defender].map(|it| format!("(losses: (unit_cost: {}))", it - 200));
    desk_with(&format!("(turns: 20, attacker: {attacker}, defender: {defender})"))
}

/// An offense of 600 against a defense of 300, and a payer that is `lead` points worse off.
fn beaten(lead: i32, invaders: i32) -> Desk {
    desk_with(&format!(
        "(turns: 20,
          attacker: (
            losses: (unit_cost: 1000),
            forces: (units: 20, unit_strength: 150, units_in_enemy_lands: {invaders})),
          defender: (
            losses: (unit_cost: {}), gold: 5000,
            forces: (units: 8, unit_strength: 60.75),
            capital: (size: 9, strength: 50, hit_points: 117)))",
        1000 + lead
    ))
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[test]
fn the_thresholds_give_the_worked_stances() {
    for (own, other, stance, holds) in [
        (1450, 900, "considers", true),
        (1450, 900, "seeks", false),
        (550, 200, "considers", false),
        (1501, 1499, "seeks", true),
        (1600, 1600, "seeks", false),
    ] {
        let side = &scores(own, other).json("peace war")["attacker"];
        assert_eq!((&side["score"], &side["enemy_score"]), (&json!(own), &json!(other)));
        assert_eq!(side["stance"][stance], holds, "{stance} at {own} against {other}");
    }
}

#[test]
fn the_worked_tributes_come_out_in_plain_points_with_sides_named() {
    let answer = beaten(700, 5).json("peace war");
    let tribute = &answer["tribute"];
    assert_eq!((&tribute["points"], &tribute["package"]["gold"]), (&json!(1850), &json!(1850)));
    assert_eq!((&tribute["payer"], &answer["opener"]), (&json!("Defender"), &json!("Defender")));
    assert_eq!(answer["ending"], "tribute");
    assert_eq!(tribute["sum"]["receiver_offense"], 600.0);
    assert_eq!(answer["defender"]["defense"], 300.0);
    assert_eq!(answer["defender"]["forces"]["city_strength"], 58.5);
    assert_eq!(beaten(-150, 0).json("peace war")["tribute"]["points"], 50);
    assert_eq!(beaten(-150, 1).json("peace war")["tribute"]["points"], 100);
    assert_says(&beaten(700, 5).ok("peace war"), &["x offense 600 / defense 300 = 1850."]);
}

#[test]
fn a_tribute_is_paid_in_luxuries_or_cities_but_never_the_capital() {
    let desk = beaten(700, 5);
    let paid = |options| desk.json(&format!("peace war --set defender.gold=0 {options}"));
    assert_eq!(paid("--set defender.luxuries=9")["tribute"]["package"]["luxuries"], 7);
    assert_eq!(paid("--set peace.cede=0 --set defender.capital.size=8")["tribute"]["value"], 0);
    let city = "--set defender.cities=[(size:8,strength:0)]";
    assert_eq!(paid(city)["blocked"], "tribute_too_small");
    assert_eq!(paid(&format!("{city} --set peace.cede=0"))["tribute"]["city_sizes"], json!([8]));
}

#[test]
fn parameters_layer_as_scenario_leader_side() {
    let desk = desk_with(
        r#"(turns: 20, attacker: (leader: "asoka"), defender: (era: modern, peace: (seek: 700)))"#,
    );
    let seeks_above = |options: &str| {
        let answer = desk.json(&format!("peace war {options}"));
        ["attacker", "defender"].map(|it| answer[it]["figures"]["seeks_peace_above"].clone())
    };
    assert_eq!(seeks_above("--set peace.seek=1200"), [1200, 700]);
    assert_eq!(seeks_above("--set leaders.Asoka.peace.seek=900"), [900, 700]);
    assert_eq!(seeks_above("--set defender.peace.seek=800"), [1500, 800]);
    desk.write("mine.ron", r#"(eras: {"Modern": (peace_percent: 200)})"#);
    assert_eq!(seeks_above("--scenario mine.ron"), [1500, 1400]);
    let answer = desk.json("peace war --turns 11");
    assert_eq!(answer["attacker"]["name"], "Asoka");
    assert_eq!(answer["attacker"]["stand"]["silent_turns"], 12);
    assert_eq!(answer["blocked"], "refuses_to_talk");
}

#[test]
fn the_turn_before_and_the_amendments_count() {
    let desk = scores(1350, 900);
    let attacker = |options: &str| desk.json(&format!("peace war{options}"))["attacker"].clone();
    assert_eq!(attacker("")["stance"]["considers"], false);
    assert_eq!(attacker(" --set attacker.before.considers=true")["stance"]["considers"], true);
    assert_eq!(attacker(" --set attacker.before.outgunned=true")["score"], 1850);
    let domination =
        " --set war_score.domination_start=-200 --set attacker.pursues_domination=true";
    assert_eq!(attacker(domination)["score"], 1150);
    let extra = " --set war_score.higher_side_extra_per_turn=5";
    assert_says(&desk.refused(&format!("peace war{extra}")), &["`turns_higher: 0`"]);
    let turns = " --set attacker.turns_higher=12 --set defender.turns_higher=3";
    assert_eq!(attacker(&format!("{extra}{turns}"))["score"], 1410);
}

#[test]
fn what_is_left_out_is_assumed_aloud() {
    let quiet = desk_with("(turns: 40)");
    assert_eq!(quiet.json("peace war")["ending"], "stalemate");
    assert_says(&quiet.ok("peace war"), &["they have not fought", "evenly matched"]);
    let fought = quiet.json("peace war --set defender.losses.cities=[3]");
    assert_eq!([&fought["turns_to_stalemate"], &fought["turns_to_exhaustion"]], [20, 50]);
    assert_says(&fought["assumptions"].to_string(), &["fought on this turn", "a city fell"]);
    let penniless = beaten(700, 5).ok("peace war --set defender.gold=None");
    assert_says(&penniless, &["With no `gold`, Defender", "only units defend Attacker"]);
}

#[test]
fn the_template_suits_every_policy_and_its_comments_are_valid_keys() {
    let desk = template();
    for policy in ["war_score", "might", "war_success"] {
        let answer = desk.json(&format!("peace war --set peace.policy={policy}"));
        assert_eq!(answer["defender"]["policy"], policy);
        assert_eq!(answer["tribute"]["payer"], "Carthage");
        assert_eq!(answer["assumptions"], json!([]));
    }
    assert_eq!(desk.json("peace war --set peace.policy=might")["tribute"]["value"], 405);
    let text = desk.ok("peace --template");
    let is_key = |line: &str| line.ends_with(',') || line.contains(", //");
    let lines =
        text.lines().map(|it| it.trim().strip_prefix("// ").filter(|it| is_key(it)).unwrap_or(it));
    desk.write("whole", lines.collect::<Vec<_>>().join("\n"));
    assert_eq!(desk.json("peace whole")["attacker"]["score_terms"]["time"], 375);
}

#[test]
fn war_success_gives_odds_in_place_of_dice() {
    let desk = template();
    let line = "peace war --set peace.policy=war_success";
    let answer = desk.json(line);
    assert_eq!(answer["ending"], "tribute");
    assert_near(&answer["chances"]["peace"], 1.0 - 0.95 * 0.95, 1e-12);
    assert_says(&desk.ok(line), &["Rome opens talks on 1 turn in 20", "cannot walk away", "9.75%"]);

    let even = format!("{line} --turns 31 --set defender.power=400 --set make_peace_rand=10");
    assert_near(&desk.json(&even)["chances"]["walk_away"], 0.1 * 0.95 * 0.95, 1e-12);
    assert_says(&desk.ok(&even), &["Rome may walk away", "9.0"]);

    let mute = desk.json(&format!("{line} --set contact_rand_peace_treaty=0"));
    assert_eq!((&mute["blocked"], &mute["chances"]["peace"]), (&json!("no_contact"), &json!(0.0)));
    assert_eq!(desk.json("peace war")["chances"], Json::Null);
}

#[test]
fn json_case_marks_and_line_ends_change_nothing() {
    let desk = template();
    let (ron, expected) = (desk.ok("peace --template"), desk.ok("peace war"));
    let json = desk.ok("peace --template --json");
    let utf16 = format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        format!("\u{feff}{}", ron.replace('\n', "\r\n")).into_bytes(),
        json.replace("unit_strength", "UnitStrength").replace("limited", "LIMITED").into_bytes(),
        json.replace("[]", "null").replace("false", "null").replace("600", "6.0E+2").into_bytes(),
        utf16,
    ] {
        desk.write("saved", saved);
        assert_eq!(desk.ok("peace saved"), expected);
    }
    desk.write(
        "saved",
        r#"{"turns":3,"attacker":{"name":"\u00c9ire\/\"\ud83d\udc51\\"},"defender":null}"#,
    );
    assert_eq!(desk.json("peace saved")["attacker"]["name"], "Éire/\"👑\\");
}

#[test]
fn a_missing_figure_is_an_error_that_says_what_to_add() {
    let desk = desk_with("(turns: 20,\n attacker: (power: 5),\n defender: ())");
    let refused = |options| desk.refused(&format!("peace war {options}"));
    assert_says(&refused("--set attacker.peace.policy=might"), &["war:3:2", "`defender` `power: "]);
    assert_says(&refused("--set peace.policy=war_success"), &["`land: ", "`capital: "]);
    assert_says(&refused("--set attacker.forces.units=0"), &["`defender` `forces: "]);
    let dogpile = "peace war --set peace.policy=war_success --set kind=dogpile";
    assert_says(&template().refused(dogpile), &["`wars: 2`"]);
}

#[test]
fn bad_input_is_refused_with_its_place_and_a_fix() {
    let side = |keys: &str| format!("(turns: 9,\nattacker: ({keys}))");
    for (text, parts) in [
        (String::new(), &["war:"][..]),
        ("[1]".into(), &["one group of keys"]),
        (r#"{"turns": null}"#.into(), &["needs `turns`"]),
        ("(turns: 9 kind: total)".into(), &["war:1:", "missing comma"]),
        ("(turns: 9, turns_since_capture: 10)".into(), &["9 or less"]),
        ("(turns: 9, turns_since_capture: 2, turns_since_fighting: 3)".into(), &["2 or less"]),
        ("(turns: 9, peace: (seek: 1))".into(), &["`attacker.peace`"]),
        (side("loses: ()"), &["war:2:12", "`attacker.losses`"]),
        (side("units: 3"), &["`attacker.forces.units`"]),
        (side("population: 3"), &["sum of the sizes"]),
        (side("max_war_rand: 3"), &["unknown key"]),
        (side("leader: Montzuma"), &["war:2:", "`Montezuma`"]),
        (side("era: Modren"), &["`Modern`"]),
        (side("name: Defender"), &["both sides are called"]),
        (side("peace: (policy: mite)"), &["might"]),
        (side("losses: (cities: 2)"), &["size of each city"]),
        (side("losses: (cities: [-1])"), &["from 0 to 1000"]),
        (side("cities: [(strength: 3)]"), &["needs `size`"]),
        (side(&format!("cities: [{}]", "(size: 1),".repeat(201))), &["more than 200"]),
        (side("forces: (units: 3)"), &["needs `unit_strength`"]),
        (side("forces: (unit_strength: 3)"), &["needs `units`"]),
        (side("forces: (units: 1, unit_strength: NaN)"), &["a number from 0 to"]),
        (side("forces: (units: 1, elite_units: 2)"), &["`attacker.forces.elite_units` is 2"]),
    ] {
        assert_says(&desk_with(&text).refused("peace war"), parts);
    }
    assert_says(&template().refused("peace war --set atacker.gold=3"), &["`attacker`?"]);
    assert_says(&Desk::new().refused("peace standard"), &["cannot read the war", "--template"]);
}

#[test]
fn the_largest_figures_do_not_overflow() {
    let large = "(
        losses: (capitals: [1000], unit_cost: 100000000, gold: 100000000),
        forces: (units: 1000000, unit_strength: 1e9, offense_bonus_percent: 1000),
        capital: (size: 1000, strength: 1e6, hit_points: 100000),
        power: 1000000000000, allies_power: 1000000000000, gold: 1000000000000, land: 1000000,
        feats: (attacks_won: 1000000), strength: (unit_strength_percent: 10000))";
    let small = "(
        losses: (unit_cost: 100000000, gold: 100000000), war_score: (gold: 10000),
        forces: (units: 0), cities: [(size: 0, strength: 0)], power: 0, land: 0, luxuries: 100)";
    for [attacker, defender] in [[large, small], [small, large]] {
        let desk =
            desk_with(&format!("(turns: 100000, attacker: {attacker}, defender: {defender})"));
        for policy in ["war_score", "might", "war_success"] {
            desk.ok(&format!("peace war --set peace.policy={policy}"));
        }
    }
}
