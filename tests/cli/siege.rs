//! `casus siege`.

use serde_json::Value as Json;

use crate::{Desk, assert_near};

const CITY: &str = "--defenders 5xmusketeers,veteran --site walls,river";

fn taken(odds: &Json) -> f64 {
    odds["taken"]["chance"].as_f64().unwrap()
}

#[test]
fn one_against_one_has_the_odds_of_the_battle() {
    let odds = Desk::new().json("siege --attackers warriors --defenders warriors");
    assert_near(&odds["taken"]["chance"], 0.28970048, 5e-9);
    assert_near(&odds["defender_losses"], 0.28970048, 5e-9);
    assert_near(&odds["attackers"][0]["shields_lost"], 7.1029952, 5e-8);
    assert_eq!(odds["taken_by_a_fresh_unit"]["chance"], 0.0);
}

#[test]
fn how_many_to_bring_is_the_fewest_that_reach_each_target() {
    let desk = Desk::new();
    let siege = |count| desk.json(&format!("siege --attackers {count}xcavalry,veteran {CITY}"));
    let odds = siege(15);
    assert_eq!(odds["exact"], true);
    for (row, target) in [0.5, 0.9, 0.99].into_iter().enumerate() {
        let bring = &odds["bring"][row];
        let count = bring["attackers"].as_u64().unwrap();
        let [short, enough] = [count - 1, count].map(|it| taken(&siege(it)));
        assert!(short < target && target <= enough, "{short}, {enough} for {target}");
        assert_near(&bring["chance"], enough, 1e-12);
    }
}

#[test]
fn a_sampled_answer_says_so_is_seeded_and_agrees_with_the_exact_one() {
    let desk = Desk::new();
    let exact = desk.json(&format!("siege --attackers 15xcavalry,veteran {CITY}"));
    // A spare move changes no battle, but it makes the force a mixed one.
    let line = format!("siege --attackers 10xcavalry,veteran+5xcavalry,veteran,moves=1 {CITY}");
    let sampled = desk.json(&line);
    assert_eq!((&sampled["exact"], &sampled["trials"]), (&false.into(), &10_000.into()));
    assert_near(&sampled["taken"]["chance"], taken(&exact), 0.02);
    assert_near(&sampled["taken"]["interval"][1], taken(&sampled) + 0.0096, 0.001);
    for losses in ["attacker_losses", "defender_losses"] {
        assert_near(&sampled[losses], exact[losses].as_f64().unwrap(), 0.05);
    }
    assert_eq!(sampled["bring"][0]["counts"], serde_json::json!([10, 5]));
    let quick = |seed| desk.ok(&format!("{line} --trials 500 --seed {seed}"));
    assert!(quick(7).contains("Sampled from 500 assaults with seed 7, with 95% intervals"));
    assert_eq!(quick(7), quick(7));
    assert_ne!(quick(7).replace("seed 7", ""), quick(8).replace("seed 8", ""));
}

#[test]
fn groups_are_read_however_they_are_typed() {
    let desk = Desk::new();
    let siege =
        |attackers| desk.json(&format!("siege --attackers {attackers} --defenders phalanx"));
    let expected = siege("2xcatapult+3xlegion,veteran");
    assert_eq!(expected["exact"], true);
    for attackers in [
        "2xcatapult --attackers 3xlegion,veteran",
        "2 x catapults + 3 Legions,vet",
        "catapult,x2 3*veteran,legion",
    ] {
        assert_eq!(siege(attackers), expected, "{attackers}");
    }
}

#[test]
fn a_force_that_cannot_occupy_is_told_how_to_destroy_the_garrison() {
    let (desk, line) = (Desk::new(), "siege --attackers 3xcruise-missiles --defenders 3xwarriors");
    let odds = desk.json(line);
    assert_eq!((taken(&odds), &odds["goal"]), (0.0, &"destroy_garrison".into()));
    assert_near(&odds["attacker_losses"], 3.0, 1e-9);
    assert_eq!(odds["bring"][2]["attackers"], 3);
    assert!(desk.ok(line).contains("only a land unit or a helicopter"));
}

#[test]
fn a_hopeless_force_is_never_enough() {
    let desk = Desk::new();
    let line = "siege --attackers 5xwarriors,moves=1/12 --defenders phalanx --set combat.steps_per_move=12";
    let odds = desk.json(line);
    assert_eq!(taken(&odds), 0.0);
    assert_near(&odds["attacker_losses"], 5.0, 1e-9);
    assert!(odds["bring"][0]["attackers"].is_null());
    assert!(desk.ok(line).contains("over 1000"));
}

#[test]
fn only_a_city_without_walls_gets_the_warning_about_its_citizens() {
    let text =
        |site| Desk::new().ok(&format!("siege --attackers legion --defenders phalanx{site}"));
    assert_eq!(["", ",walls"].map(|it| text(it).contains("cost a citizen")), [true, false]);
}

#[test]
fn a_siege_that_cannot_be_fought_is_refused_with_the_reason() {
    let desk = Desk::new();
    for (attackers, rest, reason) in [
        ("1001xlegion", "phalanx", "the most is 1000"),
        ("99999999999999999999xlegion", "phalanx", "the most is 1000"),
        ("legion", "60xphalanx+41xpikemen", "the most is 100 "),
        ("0xlegion", "phalanx", "at least 1"),
        ("legion+5", "phalanx", "`5` names no unit"),
        ("2xlegion,3xcatapult", "phalanx", "joined with +"),
        ("legion+settlers", "phalanx", "attack 0"),
        ("submarine", "cruiser", "only units at sea"),
        ("nuclear-missile+legion", "phalanx", "fights no rounds"),
        ("legion", "phalanx --site veteran", "describes units"),
        ("legion", "phalanx --site ocean", "Ocean cannot have a city"),
        ("legion", "phalanx --site hils", "did you mean `Hills`?"),
    ] {
        let errors = desk.refused(&format!("siege --attackers {attackers} --defenders {rest}"));
        assert!(errors.contains(reason), "{attackers}: {errors}");
    }
}
