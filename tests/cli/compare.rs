use crate::{Desk, QUICK, assert_has, assert_near};

const STRONGER: &str = "--change handicap.production_percent=300";

#[test]
fn a_stronger_civ_is_better_whatever_the_threads_and_the_tables_bear_it_out() {
    let desk = Desk::new();
    let [one, two] = [1, 2]
        .map(|it| desk.json(&format!("compare {QUICK} {STRONGER} --threads {it} --out {it}")));
    assert_eq!((&one, desk.files("1")), (&two, desk.files("2")));
    assert_has(&one, "verdict difference interval games side_effects");
    assert_eq!(
        (&one["verdict"], &one["for"], &one["baseline"]),
        (&"better".into(), &"one".into(), &0.5.into())
    );
    let (games, civs) = (desk.table("1/games.csv"), desk.table("1/civs.csv"));
    assert_eq!(one["games"], games.len());
    let seat_of = |variant: &str| (variant.parse::<u32>().unwrap() - 1).to_string();
    let changed: Vec<_> = civs.iter().filter(|it| it["seat"] == seat_of(&it["variant"])).collect();
    let wins = changed.iter().filter(|it| it["won"] == "true").count();
    assert_near(&one["candidate"], wins as f64 / changed.len() as f64, 1e-12);
    let alone =
        desk.json(&format!("run {QUICK} --seed 1 --set seats.2.handicap.production_percent=300"));
    assert_eq!(alone["hash"], *games[2]["hash"]);
    let text = desk.ok(&format!("compare {QUICK} {STRONGER} --out 1"));
    assert!(text.contains("BETTER") && text.contains("sum(civs.tribute_paid)"), "{text}");
}

#[test]
fn a_change_to_the_same_value_makes_no_difference() {
    let desk = Desk::new();
    for rest in [
        "",
        " --for Shaka",
        " --for all --metric games.battles",
        " --metric median(civs.score) --margin 20",
    ] {
        let found = desk.json(&format!("compare {QUICK} --change peace.seek=1500{rest}"));
        assert_eq!(
            (&found["verdict"], &found["difference"]),
            (&"no_difference".into(), &0.0.into()),
            "{rest}"
        );
        assert_eq!(found["unchanged_games"], 1.0);
    }
}

#[test]
fn a_named_leader_plays_in_every_game_and_a_file_gives_the_same_as_flags() {
    let desk = Desk::new();
    desk.write(
        "weak.ron",
        "\u{feff}(\r\n extends: \"standard\",\r\n handicap: (production_percent: 30), // poor\r\n)",
    );
    let by_flag = desk.json(&format!(
        "compare {QUICK} --change handicap.production_percent=30 --for mao-zedong --out out"
    ));
    assert_eq!((&by_flag["verdict"], &by_flag["for"]), (&"worse".into(), &"Mao Zedong".into()));
    let seats: Vec<_> =
        desk.table("out/civs.csv").into_iter().filter(|it| it["leader"] == "Mao Zedong").collect();
    assert_eq!(by_flag["games"], seats.len());
    assert!(seats.iter().any(|it| it["seat"] == "1") && seats.iter().any(|it| it["seat"] == "2"));
    for other in [
        "--change-file weak.ron --for MaoZedong",
        "--change leaders.MaoZedong.handicap.production_percent=30",
    ] {
        assert_eq!(desk.json(&format!("compare {QUICK} {other}"))["interval"], by_flag["interval"]);
    }
}

#[test]
fn a_change_takes_the_place_of_a_list_that_set_gave() {
    let desk = Desk::new();
    desk.ok("compare duel --turns 2 --set strategy=celebration --change strategy=monarchy_rush --for all --metric games.wars --max-games 2 --out out");
    let strategies = desk.table("out/civs.csv").into_iter().map(|it| it["strategy"].clone());
    assert!(strategies.eq(["celebration", "celebration", "monarchy_rush", "monarchy_rush"]));
}

#[test]
fn an_undecided_run_goes_on_with_more_games_as_if_it_had_never_stopped() {
    let desk = Desk::new();
    let compare = |rest: &str| format!("compare {QUICK} {STRONGER} {rest}");
    let short = desk.json(&compare("--max-games 31 --out out"));
    assert_eq!((&short["verdict"], &short["games"]), (&"undecided".into(), &30.into()));
    assert_eq!(desk.json(&compare("--out out")), desk.json(&compare("--out whole")));
    assert_eq!(desk.json(&compare("--min-games 299"))["games"], 300);
    desk.refuses(&[(&compare("--max-games 31 --out out"), "more games")]);
    assert_eq!(desk.files("out"), desk.files("whole"));
}

#[test]
fn two_batches_are_paired_by_seed_whatever_built_them() {
    let desk = Desk::new();
    let old = desk.json(&format!("batch {QUICK} --seeds 1-60 --out old"));
    let new = desk.json(&format!(
        "batch {QUICK} --seeds 1-60 --set options.double_production=true --out new"
    ));
    let manifest = String::from_utf8(desk.read("new/manifest.json")).unwrap();
    let rebuilt = manifest
        .replace(casus::BUILD, "another")
        .replace("\"turns\": 110,", "\"turns\": 110, \"knob\": 1,");
    desk.write("new/manifest.json", rebuilt);
    let found =
        desk.json("compare --baseline old --candidate new --metric games.unit_turns --out out");
    assert_eq!((&found["verdict"], &found["games"]), (&"better".into(), &120.into()));
    assert_eq!(
        [&found["baseline"], &found["candidate"]],
        [&old["means"]["unit_turns"], &new["means"]["unit_turns"]]
    );
    assert_eq!(found["changes"][1], "options.double_production from false to true");
    assert_eq!(found["changes"].as_array().unwrap().len(), 3);
    desk.ok(&format!("batch {QUICK} --seeds 51-70 --out later"));
    let overlap = desk.json("compare --baseline old --candidate later --metric games.wars");
    assert_eq!((&overlap["seeds"], &overlap["unchanged_games"]), (&10.into(), &1.0.into()));
    desk.refuses(&[
        ("compare --baseline old --candidate new", "one winner"),
        ("compare --baseline old --candidate out --for Shaka", "whole batch"),
        ("compare --baseline old --candidate new --for Shaka --seeds 90", "same seeds"),
        ("compare --baseline old --candidate new --for Shaka --out old --force", "of its own"),
    ]);
}

#[test]
fn a_question_with_no_answer_is_refused_before_any_game() {
    let desk = Desk::new();
    desk.write("bad.ron", "(\n peace: (\n  sek: 3))");
    desk.write("whole.ron", "(remove: [\"units.Legion\"])");
    desk.refuses(&[
        ("compare --change peace.seek=900 --for all --out out", "one winner"),
        ("compare --change map.width=60", "one winner"),
        ("compare --change peace.seek=9 --for all --metric share(civs[won=true])", "one winner"),
        ("compare --change map.width=60 --for one", "map.width"),
        ("compare --change peace.sek=900", "--change peace.sek=900: unknown key"),
        ("compare --change peace.seek", "`=`"),
        ("compare --change peace.seek=900 --for Shakka", "`Shaka`"),
        ("compare --change peace.seek=900 --margin 2", "0.02"),
        ("compare --change peace.seek=900 --error-rate 5", "0.05"),
        ("compare --change peace.seek=900 --max-games 8", "9 games"),
        ("compare --change-file bad.ron", "bad.ron:3"),
        ("compare --change-file whole.ron", "--baseline"),
        ("compare", "no change"),
    ]);
    assert!(!desk.path("out").exists());
}

#[test]
fn a_folders_games_serve_another_metric_or_margin_with_none_played_again() {
    let desk = Desk::new();
    let compare = |rest: &str| format!("compare {QUICK} {STRONGER} --out out --json{rest}");
    let first = desk.ok(&compare(" --margin 0.01"));
    let before = desk.files("out");
    let [second, log] =
        desk.run(&compare(" --metric civs.population --margin 50 --also civs.techs -vv"), 0);
    assert!(!log.contains("stored=false") && second.contains("mean(civs.techs)"));
    assert_eq!(desk.read("out/summary.json"), second.as_bytes());
    assert_eq!((desk.ok(&compare(" --margin 0.01")), desk.files("out")), (first, before));
}

#[test]
fn a_leader_that_a_key_or_a_metric_names_plays_in_every_game() {
    let desk = Desk::new();
    let asked = "--change leaders.Shaka.peace.seek=9 --for all --metric civs.won[leader=Gandhi]";
    desk.ok(&format!("compare duel --turns 1 {asked} --max-games 10 --out out"));
    assert!(
        desk.table("out/civs.csv").iter().all(|it| ["Shaka", "Gandhi"].contains(&&*it["leader"]))
    );
}
