//! Files that show what this build does. `UPDATE_EXPECT=1 cargo test golden` refreshes them all.

use std::fmt::Write;
use std::path::PathBuf;

use casus::replay::{FORMAT, Log, Replay};
use casus::scenario::catalog::{self, Parameter};
use casus::scenario::shipped_scenarios;
use casus::text::word;
use expect_test::expect_file;

use crate::position::shipped;

fn path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(relative)
}

#[test]
fn each_shipped_scenario_tells_its_story() {
    for name in shipped_scenarios() {
        let story = Log::play(&shipped(name, &[]), 1).to_string();
        expect_file![path(&format!("replays/{name}.txt"))].assert_eq(&story);
    }
}

#[test]
fn the_stored_replays_are_the_games_that_this_build_plays() {
    for name in ["standard", "duel", "border_war"] {
        let replay = Replay::record(&shipped(name, &[]), 1);
        let file = path(&format!("replays/{name}.casus"));
        // The stored one names the build that wrote it, which every edit changes.
        let stored = Replay::read(&file).map(|it| Replay { build: replay.build.clone(), ..it });
        if stored.is_ok_and(|it| it == replay) {
            continue;
        }
        assert!(std::env::var_os("UPDATE_EXPECT").is_some(), "{name} no longer plays as recorded");
        std::fs::write(file, replay.to_bytes().unwrap()).unwrap();
    }
}

#[test]
fn the_fingerprint_is_as_recorded() {
    let fingerprint = format!("{:016x}\n", casus::lab::fingerprint());
    expect_file![path("replays/fingerprint.txt")].assert_eq(&fingerprint);
}

#[test]
fn every_replay_format_still_opens_whole() {
    for format in 1..=FORMAT {
        let replay = Replay::read(&path(&format!("replays/formats/{format}.casus"))).unwrap();
        let mut text = replay.log.to_string();
        let mut kinds = std::collections::BTreeMap::<String, usize>::new();
        for (turn, event) in replay.log.events() {
            *kinds
                .entry(replay.log.names.describe(turn, event)["event"].to_string())
                .or_default() += 1;
        }
        kinds.iter().for_each(|(kind, count)| writeln!(text, "{count} {kind}").unwrap());
        expect_file![path(&format!("replays/formats/{format}.txt"))].assert_eq(&text);
        casus::Config::from_text("its scenario", &replay.config, &[]).unwrap();
    }
}

#[test]
fn the_parameter_reference_is_up_to_date() {
    let config = shipped("standard", &[]);
    let row = |it: &Parameter| {
        let value = if it.value.is_null() { "None".to_owned() } else { it.value.to_string() };
        format!(
            "| `{}` | {} | {} | {} |\n",
            it.key,
            value.replace("\"required\"", "required"),
            it.range(),
            it.doc
        )
    };
    let header = "| key | default | range | meaning |\n|---|---|---|---|\n";
    let mut page = "# Parameters\n\n\
        This page is generated from the definitions in the code; `casus params` prints the same for \
        any scenario.\n[Scenarios](scenarios.md) says how to set them.\n"
        .to_owned();
    let parameters = catalog::parameters(&config, &config.scenario.ai);
    for (scope, title) in [("world", "Shared by every civ"), ("civ", "For each civ")] {
        let rows: String =
            parameters.iter().filter(|it| word(it.scope) == scope).map(row).collect();
        write!(page, "\n## {title}\n\n{header}{rows}").unwrap();
    }
    page += "\n## Rows of tables and lists\n\n\
        A row of `leaders`, `strategies` or `seats` also takes every parameter for each civ.\n";
    for (table, fields) in catalog::row_fields() {
        write!(page, "\n### `{table}`\n\n{header}{}", fields.iter().map(row).collect::<String>())
            .unwrap();
    }
    expect_file![path("docs/parameters.md")].assert_eq(&page);
}
