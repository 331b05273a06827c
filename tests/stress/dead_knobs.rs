//! Each parameter, and each column of each table, changes the events of some game.
//!
//! Finding such a game can take hundreds of tries, so `knobs.txt` keeps the number of one for each.
//! `UPDATE_EXPECT=1 cargo test --test stress knob` finds others for those that no longer serve.

use std::collections::BTreeMap;
use std::sync::Arc;

use casus::event::Event;
use casus::replay::Log;
use casus::{Config, Detail, Game};
use expect_test::expect_file;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::draw::Draw;
use crate::knobs::{COLUMNS, Knob, PARAMETERS};
use crate::{configured, worlds};

const MOST_STAGES: u64 = 2000;
/// These are meant to change no game: they check it, name its cities or draw its map.
const BYSTANDERS: [&str; 4] =
    ["check_invariants", "civilizations.*.cities", "terrain.*.look", "terrain.*.symbol"];

/// These act only where another value is not as shipped, or where a late wonder stands.
const SET_UPS: [(&str, &[&str]); 3] = [
    (
        "memory_decay_accepted_join_war",
        &[
            "memory_attitude_percent_accepted_join_war=-900",
            "memory_decay_accepted_join_war=3",
            "contact_rand_join_war=2",
            "base_attitude=8",
            "no_war_prob_pleased=0",
            "no_war_prob_friendly=0",
        ],
    ),
    ("buildings.*.doubles", &["buildings.Oracle=(cost: 1, tech: None, obsoleted_by: None)"]),
    (
        "buildings.*.empire.senate_mandate",
        &["buildings.United Nations=(cost: 1, tech: None)", "start.government=Democracy"],
    ),
];

/// A game to try changes on.
struct Stage {
    number: u64,
    options: Vec<String>,
    log: Log,
}

impl Stage {
    fn new(number: u64, set_up: &[&str]) -> Self {
        let draw = &mut Draw::new(number);
        loop {
            let mut options = worlds::world(draw);
            options.extend(set_up.iter().map(|&it| it.to_owned()));
            if let Ok(config) = configured(&options) {
                return Self { number, options, log: Log::play(&config, number) };
            }
        }
    }

    /// A column is changed in one row, in all, or in all but those that have its commonest value.
    fn is_changed_by(&self, knob: &Knob) -> bool {
        let draw = &mut Draw::new(xxh3_64_with_seed(knob.name.as_bytes(), self.number));
        let (value, cells) = (knob.extreme(draw), &knob.cells);
        let rows_with = |value: &&String| cells.iter().filter(|it| it.1 == **value).count();
        let commonest = cells.iter().map(|it| &it.1).max_by_key(rows_with);
        let cells: Vec<_> = match draw.within(0..=4) {
            1 | 2 if cells.len() > 1 => {
                cells.iter().filter(|it| Some(&it.1) != commonest).collect()
            }
            0 => vec![draw.among(cells)],
            _ => cells.iter().collect(),
        };
        let changes = cells.iter().map(|(key, _)| format!("{key}={value}"));
        let options = Vec::from_iter(self.options.iter().cloned().chain(changes));
        configured(&options).is_ok_and(|config| self.goes_otherwise(config))
    }

    fn goes_otherwise(&self, config: Arc<Config>) -> bool {
        let mut game = Game::new(config, self.number, Detail::Story);
        self.log.turns.iter().any(|events| {
            let differs = news(events).ne(news(game.events()));
            game.step();
            differs
        })
    }
}

/// A `seated` event repeats what a civ was given, so only the specials that it found there count.
fn news(events: &[Event]) -> impl Iterator<Item = Result<&Event, &[String]>> {
    events.iter().map(|event| match event {
        Event::Seated(it) => Err(&it.start_specials[..]),
        _ => Ok(event),
    })
}

#[test]
fn every_knob_changes_the_events_of_some_game() {
    let file = expect_file!["knobs.txt"];
    let knobs = PARAMETERS.iter().chain(&*COLUMNS).filter(|it| !BYSTANDERS.contains(&&*it.name));
    let mut unproven: BTreeMap<&str, &Knob> = knobs.map(|it| (&*it.name, it)).collect();
    let mut proven = BTreeMap::new();
    let mut hints = BTreeMap::<u64, Vec<&Knob>>::new();
    for (name, stage) in file.data().lines().filter_map(|it| it.rsplit_once(' ')) {
        hints.entry(stage.parse().unwrap()).or_default().extend(unproven.get(name));
    }
    let try_on = |(number, knobs): (u64, Vec<&'static Knob>)| {
        let plain = Stage::new(number, &[]);
        let live = knobs.into_par_iter().filter(|knob| {
            match SET_UPS.iter().find(|it| it.0 == knob.name) {
                Some((_, set_up)) => Stage::new(number, set_up).is_changed_by(knob),
                None => plain.is_changed_by(knob),
            }
        });
        live.map(|it| (&*it.name, number)).collect::<Vec<_>>()
    };
    proven.extend(hints.into_par_iter().flat_map(try_on).collect::<Vec<_>>());
    for number in 1..=MOST_STAGES {
        unproven.retain(|name, _| !proven.contains_key(name));
        if unproven.is_empty() {
            break;
        }
        proven.extend(try_on((number, unproven.values().copied().collect())));
    }

    file.assert_eq(&proven.iter().map(|(name, it)| format!("{name} {it}\n")).collect::<String>());
    assert!(unproven.is_empty(), "no game was changed by {:?}", unproven.keys());
}
