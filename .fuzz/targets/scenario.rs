//! A RON or JSON file: as a scenario, as a file of changes, and as a war for `casus peace`.
#![no_main]

use std::sync::LazyLock;

use casus::Config;
use casus::calculator::Prospects;
use casus::scenario::war::War;
use casus_fuzz::{accepted, play, small_scenario, written};

static RULES: LazyLock<Config> = LazyLock::new(|| Config::load("standard", &[]).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = written("input.ron", bytes);
    if let Some(config) = accepted(Config::load(file.to_str().unwrap(), &[])) {
        return play(config);
    }
    let recipe = small_scenario();
    if let Some(changes) = accepted(recipe.changes_in(&file)) {
        accepted(recipe.config(&changes));
    }
    if let Some(war) = accepted(War::load(&file, &[], &RULES)) {
        Prospects::of(&war);
    }
});
