use serde_json::Value as Json;

use crate::{Desk, assert_near};

const SMALL: &str = "duel --turns 50 --set map.width=24 --set map.height=16";

/// A key, its value, the range to search, and the metric that it moves.
type Planted = (&'static str, &'static str, &'static str, &'static str);

#[test]
fn three_planted_values_are_met_within_five_percent_on_unseen_seeds() {
    let desk = Desk::new();
    let planted = [
        ("handicap.science_percent", "260", "50..400", "mean(civs.techs)"),
        ("cities.food_to_grow", "7", "3..20", "mean(civs.population)"),
        ("rating.score_per_tech", "14", "0..30", "mean(civs.score)"),
    ];
    let each = |flag: &dyn Fn(Planted) -> String| planted.map(flag).join(" ");
    let metrics = each(&|it| format!("--metric {}", it.3));
    let measure = |scenario: &str, rest: &str| -> Json {
        desk.json(&format!("sweep {scenario} {rest} {metrics} --seeds 900001-900300"))["table"][0]
            .take()
    };
    let truth = measure(SMALL, &each(&|it| format!("--vary {}={}", it.0, it.1)));
    let goal = each(&|it| format!("--vary {}={} --target {}={}", it.0, it.2, it.3, truth[it.3]));
    let found = desk.json(&format!("tune {SMALL} {goal} --max-games 2000 --out out"));
    assert_eq!(found["met"], true, "{found:#}");
    assert_eq!([&found["search_seeds"], &found["fresh_seeds"]], ["1-880", "881-1280"]);
    let tuned = measure("out/tuned.ron", "--vary turns=50");
    for (.., metric) in planted {
        let target = truth[metric].as_f64().unwrap();
        assert_near(&tuned[metric], target, 0.05 * target);
    }
    let last = desk.table("out/games.csv").pop().unwrap();
    assert_eq!(desk.json("run out/tuned.ron --seed 1280")["hash"], *last["hash"]);
}

#[test]
fn with_no_target_it_raises_one_civs_win_rate_and_its_changes_can_be_compared() {
    let desk = Desk::new();
    let found = desk.json(&format!(
        "tune {SMALL} --vary handicap.science_percent=0..400 --max-games 800 --out out"
    ));
    assert!(found["values"]["handicap.science_percent"].as_i64().unwrap() > 200);
    assert!(found["gain"]["interval"][0].as_f64().unwrap() > 0.0);
    assert_eq!(
        desk.json(&format!("compare {SMALL} --change-file out/changes.ron"))["verdict"],
        "better"
    );
}

#[test]
fn two_leaders_are_brought_level() {
    let desk = Desk::new();
    let handicap = "--set leaders.Gandhi.handicap.science_percent=200";
    let vary = "--vary leaders.Shaka.handicap.science_percent=20..900";
    let found =
        desk.json(&format!("tune {SMALL} {handicap} {vary} --even Shaka,Gandhi --max-games 1500"));
    assert_near(&found["values"]["leaders.Shaka.handicap.science_percent"], 200.0, 50.0);
    assert_near(&found["targets"][0]["value"], 0.5, 0.1);
}

#[test]
fn a_target_out_of_reach_is_reported_as_missed() {
    let text =
        Desk::new().ok("tune duel --vary turns=1..5 --target games.turns=50 --max-games 100");
    assert!(text.contains("MISSED") && text.contains("-90.0%"), "{text}");
}

#[test]
fn a_search_that_cannot_work_is_refused_before_any_game() {
    Desk::new().refuses(&[
        ("tune --vary peace.seek=1,2", "sweep"),
        ("tune --vary peace.seek=-5..9", "--vary peace.seek=-5..9"),
        ("tune --vary map.width=40..90", "one winner"),
        ("tune --vary peace.seek=1..9 --target mean(games.wars)", "METRIC=NUMBER"),
        ("tune --vary peace.seek=1..9 --target civs.won[leader=Shaka]=25", "25%"),
        ("tune --vary peace.seek=1..9 --target games.wars=3 --minimize games.wars", "one kind"),
        ("tune --vary peace.seek=1..9 --even Shaka", "two or more"),
        ("tune --vary peace.seek=1..9 --even Shaka,Gandi", "`Gandhi`"),
        ("tune duel --vary peace.seek=1..9 --even Shaka,Gandhi,Asoka", "civs.count"),
        ("tune --vary peace.seek=1..9 --even Shaka,Gandhi --for one", "one civ alone"),
        ("tune --vary peace.seek=1..9 --max-games 20", "at least"),
        ("tune --vary peace.seek=1..9 --seeds 1-20", "--seeds"),
    ]);
}

#[test]
fn a_step_along_the_slopes_never_beats_a_better_point_that_was_played() {
    let tune = "tune duel --turns 60 --set map.width=24 --set map.height=16 --max-games 1500";
    for (target, seeds) in [(150, "1-9000"), (160, "10001-19000"), (160, "20001-29000")] {
        let asked =
            format!("--vary economy.settlers=0..10 --target civs.score={target} --seeds {seeds}");
        assert_eq!(Desk::new().json(&format!("{tune} {asked}"))["values"]["economy.settlers"], 1);
    }
}

#[test]
fn values_that_do_not_go_together_are_passed_over_and_a_metric_with_no_rows_is_refused() {
    let desk = Desk::new();
    let vary = "--vary map.width=16..40 --vary map.height=16..40 --vary civs.count=2..20";
    let found = desk.json(&format!(
        "tune duel --turns 1 {vary} --target games.seats=12 --max-games 400 --out out"
    ));
    assert_eq!(found["values"]["civs.count"], 12);
    assert!(desk.table("out/search.csv").iter().any(|it| it["games"] == "0"));
    desk.refuses(&[(
        "tune duel --vary turns=1..3 --target wars.length=9 --max-games 100",
        "no point had a row",
    )]);
}
