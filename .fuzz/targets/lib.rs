//! What the fuzz targets share. Any input may be refused, but none may panic or hang.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use casus::lab::{Desk, Job, LabError, Played, Sweep, Workers};
use casus::scenario::Recipe;
use casus::world::audit;
use casus::{Config, Detail, Game};
use miette::{Diagnostic, GraphicalReportHandler};

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../replays/formats").join(path)
}

/// A place in a folder of this process's own, which holds the small rules for a scenario to extend.
pub fn scratch(name: &str) -> PathBuf {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::copy(fixture("scenario/1/hive.ron"), folder.path().join("hive.ron")).unwrap();
        folder
    });
    FOLDER.path().join(name)
}

pub fn written(name: &str, bytes: &[u8]) -> PathBuf {
    std::fs::write(scratch(name), bytes).unwrap();
    scratch(name)
}

/// It loads ten times as fast as one with the shipped rules.
pub fn small_scenario() -> Recipe {
    thread_local!(static RAID: Recipe =
        Recipe::load(fixture("scenario/1/raid.ron").to_str().unwrap(), &[]).unwrap());
    RAID.with(Recipe::clone)
}

/// A refusal has to say something, and to be printable.
pub fn accepted<T>(result: Result<T, impl Diagnostic>) -> Option<T> {
    let print = |error: &_| {
        let mut message = String::new();
        GraphicalReportHandler::new().render_report(&mut message, error).unwrap();
        assert!(message.chars().any(char::is_alphabetic));
    };
    result.map_err(|error| print(&error as &dyn Diagnostic)).ok()
}

/// A scenario that was accepted can be stored, and plays by the rules.
pub fn play(config: Config) {
    let stored = Config::from_text("stored", &config.to_ron(), &[]).unwrap();
    assert_eq!(stored.scenario, config.scenario);
    if config.scenario.map.width * config.scenario.map.height > 2000 {
        return;
    }
    let mut game = Game::new(Arc::new(config), 1, Detail::Picture);
    while game.turn() < 15 && game.outcome().is_none() && game.realm().units.count() < 500 {
        game.step();
    }
    audit::state(&game.realm()).unwrap();
}

/// Takes a sweep as far as its first game.
pub fn plan(sweep: &Sweep) {
    struct Nobody;

    impl Workers for Nobody {
        fn backlog(&self) -> usize {
            1
        }

        fn submit(&mut self, _: &Job) -> Result<(), LabError> {
            Err(LabError::Stopped("nobody plays".into()))
        }

        fn collect(&mut self, _: &Job, _: Duration) -> Result<Option<Played>, LabError> {
            unreachable!("no game was taken on")
        }

        fn clear(&mut self) {}
    }

    let desk = Desk { out: None, force: false, watcher: &mut () };
    accepted(sweep.run(&small_scenario(), &mut Nobody, desk));
}

/// Of many sets only the first few are loaded, since it is one of a thousand shards.
pub fn sweep() -> Sweep {
    let (seeds, shard) = ("1-1000".parse().unwrap(), "1/1000".parse().ok());
    Sweep {
        vary: Vec::new(),
        samples: None,
        from: None,
        sets: None,
        metrics: Vec::new(),
        seeds,
        shard,
    }
}
