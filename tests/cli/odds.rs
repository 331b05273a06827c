//! `casus odds`.

use crate::{Desk, assert_near};

const STORM: &str = "odds cavalry,veteran musketeers,veteran,walls,river";

fn strengths(words: &str) -> [f64; 2] {
    let odds = Desk::new().json(&format!("odds {words}"));
    ["attack", "defense"].map(|it| odds[it].as_f64().unwrap())
}

#[test]
fn the_text_shows_the_chain_the_chances_and_a_chart() {
    let text = Desk::new().ok(STORM);
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "attack 8 veteran x1.5 12",
        "defense 3 river x1.5 4.5 walls x3 13.5 veteran x1.5 20.25",
        "12 against 20.25",
        "29.32% of rounds",
        "deals 8.30 damage",
        "to kill: 2.9350",
        "█",
    ] {
        assert!(squeezed.contains(part), "no `{part}` in\n{text}");
    }
}

#[test]
fn veterans_at_walls_on_a_river_have_their_known_odds_by_name_and_by_number() {
    let desk = Desk::new();
    for (attacker, defender, attack, defense, round, damage, attacks) in [
        ("cavalry", "musketeers", 12.0, 20.25, 0.293209877, 8.30, 2.9350),
        ("cavalry", "alpine-troops", 12.0, 33.75, 0.175925926, 4.27, 5.2092),
        ("fanatics", "musketeers", 6.0, 20.25, 0.145061728, 3.39, 6.4186),
    ] {
        let names = format!("odds {attacker},veteran {defender},veteran,walls,river");
        let numbers =
            format!("odds --attack {attack} --defense {defense} --attacker-hp 20 --defender-hp 20");
        for odds in [names, numbers].map(|it| desk.json(&it)) {
            assert_eq!([&odds["attack"], &odds["defense"]], [attack, defense]);
            assert_near(&odds["round_win"], round, 5e-10);
            assert_near(&odds["rule_of_thumb_damage"], damage, 5e-3);
            assert_near(&odds["mean_attacks_to_kill"], attacks, 5e-5);
        }
    }
    assert_near(&desk.json(STORM)["win"], 0.003, 5e-4);
    assert_near(&desk.json("odds crusaders phalanx")["round_win"], 0.7875, 1e-12);
}

#[test]
fn the_distributions_give_the_damage_and_rounds_of_each_ending() {
    let odds = Desk::new().json("odds warriors warriors");
    assert_near(&odds["win"], 0.28970048, 5e-9);
    for (k, death, win) in [(0, 0.003171212, 0.000256910), (9, 0.090540469, 0.070420365)] {
        assert_eq!([&odds["deaths"][k]["damage"], &odds["wins"][k]["rounds"]], [k, 10 + k]);
        assert_near(&odds["deaths"][k]["chance"], death, 5e-10);
        assert_near(&odds["wins"][k]["chance"], win, 5e-10);
        assert_near(&odds["rounds"][k]["chance"], death + win, 1e-9);
    }
    let uneven = Desk::new().json("odds --attack 2 --defense 1 --attacker-firepower 3");
    assert_eq!([&uneven["deaths"][3]["damage"], &uneven["deaths"][3]["rounds"]], [9, 13]);
}

#[test]
fn a_simulation_is_seeded_and_lands_near_the_exact_figures() {
    let desk = Desk::new();
    let odds = |seed| desk.json(&format!("odds warriors warriors --simulate 20000 --seed {seed}"));
    let first = odds(1);
    assert_near(&first["simulated"]["win"], 0.2897, 0.013);
    assert_near(&first["simulated"]["mean_rounds"], first["mean_rounds"].as_f64().unwrap(), 0.1);
    assert_eq!(first, odds(1));
    assert_ne!(first["simulated"]["wins"], odds(2)["simulated"]["wins"]);
}

#[test]
fn words_set_the_units_state_and_the_tile_however_they_are_typed() {
    for (words, expected) in [
        ("VET,Cavalry musketeer,City_Walls,hill", [12.0, 18.0]),
        ("legions rifleman,fortified,forest", [4.0, 9.0]),
        ("cavalry,promotions=2 phalanx,fortress", [13.125, 4.0]),
        ("catapult,moves=2/3 phalanx,great-wall", [4.0, 6.0]),
        ("paratroopers,paradropped alpine,city", [9.0, 5.0]),
        ("battleship riflemen,coastal-fortress", [12.0, 8.0]),
        ("cruise-missile riflemen,sam,sdi", [18.0, 16.0]),
        ("bomber aegis", [12.0, 24.0]),
        ("fighter helicopter,ocean", [4.0, 1.5]),
        ("cavalry phalanx,walls --set combat.walls_percent=200", [8.0, 4.0]),
    ] {
        assert_eq!(strengths(words), expected, "{words}");
    }
    let odds = Desk::new().json("odds cannon,hp=7 battleship,port,9hp");
    assert_eq!([&odds["attacker"]["hit_points"], &odds["defender"]["hit_points"]], [7, 9]);
    assert_eq!(odds["firepower_rule"], "caught_in_port");
}

#[test]
fn names_come_from_the_scenario() {
    let desk = Desk::new();
    desk.write("mod.ron", r#"(units: {"Xebec": (cost: 10, attack: 7, domain: "sea")})"#);
    assert_eq!(desk.json("odds 1xebec trireme --scenario mod.ron")["attack"], 7.0);
}

#[test]
fn missiles_are_spent_and_nuclear_ones_have_an_outcome_in_place_of_odds() {
    let desk = Desk::new();
    let cruise = desk.json("odds cruise-missile riflemen");
    assert_eq!(cruise["attacker_spent"], true);
    assert_eq!(cruise["attacker"]["promotion"], 0.0);
    assert!(desk.ok("odds nuclear-missile riflemen").contains("kills every unit"));
    let stopped = desk.json("odds nuclear-missile riflemen,sdi-defense");
    assert_eq!((&stopped["intercepted"], stopped.get("win")), (&true.into(), None));
}

#[test]
fn an_attacker_that_cannot_win_a_round_has_no_mean_attacks_to_kill() {
    let (desk, line) = (Desk::new(), "odds --attack 0.125 --defense 1");
    let odds = desk.json(line);
    assert_eq!(odds["win"], 0.0);
    assert!(odds["mean_attacks_to_kill"].is_null());
    assert!(desk.ok(line).contains("can never win a round"));
}

#[test]
fn a_question_that_cannot_be_answered_is_refused_with_the_reason() {
    let desk = Desk::new();
    for (words, reason) in [
        ("cavlary phalanx", "did you mean `Cavalry`?"),
        ("cavalry phalanx,wals", "did you mean `walls`?"),
        ("cavalry,hp=lots phalanx", "hp=7"),
        ("settlers phalanx", "Settlers cannot attack with attack 0"),
        ("cavalry,moves=0 phalanx", "no moves left"),
        ("cavalry battleship", "only ships and aircraft"),
        ("stealth armor", "Stealth Fighter or Stealth Bomber"),
        ("armor phalanx,hp=3,hp=4", "keep one"),
        ("armor phalanx,city,fortress", "cannot have a fortress"),
        ("--attack 0.1 --defense 1", "at least 0.125"),
        ("cavalry,aboard phalanx", "only an amphibious unit"),
        ("submarine phalanx", "only units at sea"),
        ("cavalry bomber", "only a fighter"),
        ("cruiser phalanx,ocean", "Phalanx cannot defend on Ocean"),
        ("cruiser cruiser,hills", "Cruiser cannot defend on land"),
        ("cruiser cruiser,ocean,city", "Ocean cannot have a city"),
        ("cavalry phalanx,hills,forest", "both Hills and Forest"),
        ("cavalry phalanx,temple", "Temple does nothing"),
        ("cavalry,walls phalanx", "describes the defender's tile"),
        ("cavalry,fortified phalanx", "only a defender"),
        ("cavalry paratroopers,paradropped", "only an attacker"),
        ("cavalry,paradropped phalanx", "cannot drop by parachute"),
        ("cavalry,hp=21 phalanx", "1 to 20 hit points"),
        ("cavalry,promotions=99999999999 phalanx", "0 to 3 promotions"),
        ("cavalry,moves=1/2 phalanx", "steps of 1/3"),
        ("3xcavalry phalanx", "casus siege"),
        ("veteran phalanx", "names no unit"),
        ("cavalry", "<DEFENDER>"),
        ("cavalry phalanx --attacker-hp 5", "cannot be used with"),
        ("--attack 3", "--defense"),
        ("--attacker-hp 3", "--attack"),
        ("--attack 0 --defense 1", "attack 0 cannot attack"),
        ("--attack NaN --defense 1", "0 to 65536"),
        ("--attack 1 --defense -1", "0 to 65536"),
        ("--attack 1 --defense 1 --defender-hp 1001", "1 to 1000"),
        ("--attack 1 --defense 1 --attacker-firepower 0", "1 to 1000"),
    ] {
        let errors = desk.refused(&format!("odds {words}"));
        assert!(errors.contains(reason), "{words}: {errors}");
    }
}
