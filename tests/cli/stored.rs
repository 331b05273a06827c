//! What users stored opens whole. `replays/formats/` has the files of each format, never rewritten.

use casus::lab::RESULT_FORMAT;
use casus::scenario::FORMAT;
use serde_json::Value as Json;

use crate::Desk;

const RUNS: [&str; 4] = ["batch", "sweep", "compare", "tune"];

/// Later builds may add to a document, but what it had stays.
#[track_caller]
fn assert_keeps(now: &Json, stored: &Json, place: &str) {
    match stored {
        Json::Object(fields) => fields
            .iter()
            .for_each(|(key, it)| assert_keeps(&now[key], it, &format!("{place}.{key}"))),
        Json::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            items.iter().enumerate().for_each(|(at, it)| assert_keeps(&now[at], it, place));
        }

        _ => assert_eq!(now, stored, "{place}"),
    }
}

/// `whole.ron` is what `raid.ron` came to, with every key of its format.
#[test]
fn every_scenario_format_still_means_what_it_did() {
    for format in 1..=FORMAT {
        let desk = Desk::new();
        desk.restore(&format!("scenario/{format}"), ".");
        let mut whole: Json = ron::de::from_bytes(&desk.read("whole.ron")).unwrap();
        let read = |name| casus::Config::load(desk.path(name).to_str().unwrap(), &[]).unwrap();
        whole.as_object_mut().unwrap().retain(|key, _| !["format", "extends"].contains(&&**key));
        assert_keeps(&read("whole.ron").resolved(), &whole, "whole");
        // Its rows are its own; the parameters that it leaves out follow the defaults of the day.
        for key in ["map", "start", "script", "units", "buildings", "terrain", "techs", "seats"] {
            assert_keeps(&read("raid.ron").resolved()[key], &whole[key], key);
        }
        for name in ["hive.ron", "raid.ron", "whole.ron"] {
            desk.ok(&format!("run {name} --check"));
        }
    }
}

#[test]
fn every_result_format_still_opens_whole() {
    for format in 1..=RESULT_FORMAT {
        let desk = Desk::new();
        for run in RUNS {
            desk.restore(&format!("results/{format}/{run}"), run);
            desk.ok(&format!("report {run} --out {run}.html"));
        }
        for run in ["batch", "sweep"] {
            desk.ok(&format!("merge {run} --out merged --force"));
            for table in ["games", "civs", "wars", "steps", "variants"] {
                let [now, stored] = ["merged", run]
                    .map(|it| serde_json::json!(desk.table(&format!("{it}/{table}.csv"))));
                assert_keeps(&now, &stored, table);
            }
        }
        let paired = desk.json("compare --baseline batch --candidate batch --metric games.wars");
        assert_eq!(paired["seeds"], desk.table("batch/games.csv").len());
        desk.ok("replay extract batch --seed 1 --out kept.casus");
    }
}

#[test]
fn a_result_folder_with_a_file_cut_short_or_missing_is_refused_by_name_and_left_as_it_is() {
    let desk = Desk::new();
    desk.restore("scenario/1", ".");
    let sweep = "sweep raid.ron --vary peace.seek=100,900 --seeds 1-2 --out out";
    desk.ok(sweep);
    for name in ["manifest.json", "games.csv", "civs.csv", "wars.csv", "steps.csv", "variants.csv"]
    {
        let file = format!("out/{name}");
        let whole = desk.read(&file);
        let last_line = whole[..whole.len() - 1].iter().rposition(|&it| it == b'\n').unwrap() + 1;
        for length in [0, 10, whole.len() / 2, last_line, whole.len() - 2] {
            desk.write(&file, &whole[..length]);
            let before = desk.files("out");
            desk.refuses(&[("report out --out page", name), (sweep, name)]);
            assert_eq!(desk.files("out"), before);
        }
        std::fs::remove_file(desk.path(&file)).unwrap();
        desk.refuses(&[("report out --out page", name), ("merge out --out merged", name)]);
        desk.write(&file, whole);
    }
    desk.write("out/variants.csv", "variant,changes\n1,peace.seek=100\n");
    desk.refuses(&[("replay extract out --seed 1 --variant 2 --out game", "lacks variant 2")]);
}

#[test]
fn a_batch_that_has_lost_a_game_from_every_table_or_part_of_a_replay_is_refused() {
    let desk = Desk::new();
    desk.restore("results/1/batch", "batch");
    desk.write("batch/replays/1.casus", &desk.read("batch/replays/1.casus")[..500]);
    desk.refuses(&[("merge batch --out merged", "1.casus")]);
    for file in ["games", "civs", "wars", "steps"].map(|it| format!("batch/{it}.csv")) {
        let text = String::from_utf8(desk.read(&file)).unwrap();
        desk.write(
            &file,
            String::from_iter(text.split_inclusive('\n').filter(|it| !it.starts_with("3,"))),
        );
    }
    desk.refuses(&[("report batch --out page", "lacks some of the run's games")]);
}

#[test]
fn a_scenario_that_is_cut_short_or_newer_is_refused_with_its_place() {
    let desk = Desk::new();
    desk.restore("scenario/1", ".");
    let whole = String::from_utf8(desk.read("raid.ron")).unwrap();
    for length in (0..whole.len() - 2).step_by(101) {
        desk.write("cut.ron", &whole[..length]);
        desk.refuses(&[("check cut.ron", "cut.ron")]);
    }
    desk.write("newer.ron", whole.replace("format: 1,", "format: 99, weather: (rain: 1),"));
    desk.refuses(&[("check newer.ron", "update casus")]);
}
