//! Games of random scenarios, far from those that anyone has looked at.

mod breaches;
mod dead_knobs;
mod draw;
mod invariants;
mod knobs;
mod positions;
mod worlds;

use std::sync::{Arc, LazyLock};

use casus::Config;
use casus::scenario::{Recipe, ScenarioError};

/// The scenario that each random one is a change to.
const BASE: &str = "duel";

static RULES: LazyLock<Config> = LazyLock::new(|| Config::load(BASE, &[]).unwrap());

/// As `Config::load`, without reading the base again.
fn configured(options: &[String]) -> Result<Arc<Config>, ScenarioError> {
    thread_local!(static FILES: Recipe = Recipe::load(BASE, &[]).unwrap());
    let mut recipe = FILES.with(Recipe::clone);
    recipe.options = options.to_vec();
    recipe.into_config().map(Arc::new)
}
