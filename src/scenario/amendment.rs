//! Which changes a game can take once it has begun.

use super::config::Config;
use super::error::ScenarioError;
use super::schema::Scenario;
use crate::difference::differences;

/// Keys that only the set-up reads. A `*` is any row.
const SET_UP: [&str; 15] = [
    "map",
    "civs.count",
    "start",
    "terrain.*.symbol",
    "terrain.*.look",
    "terrain.*.share",
    "terrain.*.height",
    "terrain.*.warmth",
    "terrain.*.wetness",
    "terrain.*.per_thousand",
    "terrain.*.common",
    "resources.*.per_thousand",
    "resources.*.terrain",
    "resources.*.near_starts",
    "civilizations.*.cities",
];

/// Keys that say where a piece can be, and what its owner can have.
const NATURES: [&str; 13] = [
    "terrain.*.water",
    "units.*.domain",
    "units.*.hold",
    "units.*.hangar",
    "units.*.fuel",
    "units.*.settles",
    "units.*.submarine",
    "units.*.helicopter",
    "units.*.missile",
    "buildings.*.wonder",
    "buildings.*.palace",
    "governments.*.anarchy",
    "leaders.*.civilization",
];

const RUN_AFRESH: &str =
    "to try it, play a whole game: `casus replay scenario FILE` prints this one's";

/// Whether a key is the pattern's, or lies within it.
fn fits(key: &str, pattern: &str) -> bool {
    let key = format!("{key}.");
    match pattern.split_once(".*.") {
        Some((table, field)) => key
            .strip_prefix(&format!("{table}."))
            .and_then(|it| it.split_once('.'))
            .is_some_and(|(_, rest)| format!(".{rest}").contains(&format!(".{field}."))),
        None => key.starts_with(&format!("{pattern}.")),
    }
}

/// The tables whose rows the state refers to by their places.
fn numbered_rows(it: &Scenario) -> [(&str, Vec<&String>); 10] {
    [
        ("terrain", it.terrain.keys().collect()),
        ("specials", it.terrain.values().flat_map(|row| row.specials.keys()).collect()),
        ("resources", it.resources.keys().collect()),
        ("eras", it.eras.keys().collect()),
        ("techs", it.techs.keys().collect()),
        ("religions", it.religions.keys().collect()),
        ("units", it.units.keys().collect()),
        ("buildings", it.buildings.keys().collect()),
        ("governments", it.governments.keys().collect()),
        ("leaders", it.leaders.keys().collect()),
    ]
}

impl ScenarioError {
    /// A change that would do nothing, though it looks as if it would.
    pub(crate) fn too_late(key: &str) -> Self {
        Self::new(key, "it only sets a game up, and this one has begun", RUN_AFRESH)
    }
}

impl Config {
    /// Whether a game's ids mean the same under `next`.
    pub(crate) fn check_same_rows(&self, next: &Self) -> Result<(), ScenarioError> {
        let mut tables =
            numbered_rows(&self.scenario).into_iter().zip(numbered_rows(&next.scenario));
        match tables.find(|(before, after)| before != after) {
            Some(((table, _), _)) => {
                let problem = "a game that has begun cannot gain or lose a row of this table";
                Err(ScenarioError::new(table, problem, format!("check the name, or {RUN_AFRESH}")))
            }
            None => Ok(()),
        }
    }

    /// Whether each value that differs in `next` can take effect from `turn` on.
    pub(crate) fn check_amendment(&self, next: &Self, turn: i32) -> Result<(), ScenarioError> {
        for key in differences(&self.resolved(), &next.resolved()).into_iter().map(|it| it.key) {
            if SET_UP.iter().any(|it| fits(&key, it)) {
                return Err(ScenarioError::too_late(&key));
            }
            if NATURES.iter().any(|it| fits(&key, it)) {
                let problem = "what is on the map already depends on it";
                return Err(ScenarioError::new(key, problem, RUN_AFRESH));
            }
        }
        let help = format!("give {turn} or later");
        if next.scenario.turns < turn {
            return Err(ScenarioError::new("turns", "the game is past that turn already", help));
        }
        let mut steps = next.scenario.script.iter().enumerate();
        match steps.find(|(place, it)| it.last_turn() < turn && !self.has_step(*place, next)) {
            Some((place, _)) => {
                let key = format!("script.{}", place + 1);
                Err(ScenarioError::new(key, "the turn of this step is past", help))
            }
            None => Ok(()),
        }
    }

    /// Whether the script has the same step at `place` as that of `other`.
    pub(crate) fn has_step(&self, place: usize, other: &Self) -> bool {
        self.scenario.script.get(place) == other.scenario.script.get(place)
    }
}
