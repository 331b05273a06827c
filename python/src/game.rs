//! Single games and battles.

use std::path::PathBuf;
use std::sync::Arc;

use casus::calculator::{Battle, Numbers};
use casus::event::Event;
use casus::lab::Rows;
use casus::replay::{Names, Replay};
use casus::text::word;
use casus::{Config, Detail};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::error::raise;

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

fn load(scenario: &str, options: &[String]) -> PyResult<Arc<Config>> {
    Config::load(scenario, options).map(Arc::new).map_err(raise)
}

#[pyfunction]
pub fn run<'py>(
    py: Python<'py>,
    scenario: &str,
    options: Vec<String>,
    seed: u64,
    replay: Option<PathBuf>,
    force: bool,
) -> Object<'py> {
    let rows = py.detach(|| -> PyResult<Rows> {
        let config = load(scenario, &options)?;
        let Some(path) = replay else { return Ok(Rows::play(&config, seed)) };
        Ok(Rows::from_log(&Replay::record_to(&config, seed, &path, force).map_err(raise)?.log))
    })?;
    Ok(pythonize(py, &rows)?)
}

#[pyfunction]
pub fn odds_by_names<'py>(
    py: Python<'py>,
    scenario: &str,
    options: Vec<String>,
    attacker: &str,
    defender: &str,
) -> Object<'py> {
    let battle = py
        .detach(|| Battle::named(&*load(scenario, &options)?, attacker, defender).map_err(raise))?;
    answer(py, battle)
}

#[pyfunction]
pub fn odds_by_numbers(
    py: Python<'_>,
    strengths: [f64; 2],
    hit_points: [i64; 2],
    firepower: [i64; 2],
) -> Object<'_> {
    answer(py, Battle::numbered(Numbers { strengths, hit_points, firepower }).map_err(raise)?)
}

fn answer<'py>(py: Python<'py>, battle: Battle) -> Object<'py> {
    Ok(pythonize(py, &py.detach(|| battle.answer(None)))?)
}

#[pyclass(module = "casus._native")]
pub struct Game {
    game: casus::Game,
    config: Arc<Config>,
    foundings: Vec<Event>,
    names: Names,
}

impl Game {
    fn name_new_cities(&mut self) {
        let founded =
            self.game.events().iter().filter(|it| matches!(it, Event::CityFounded { .. }));
        self.foundings.extend(founded.cloned());
        if self.foundings.len() > self.names.cities.len() {
            self.names = Names::new(&self.config, self.game.leaders(), self.foundings.iter());
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        py: Python,
        scenario: &str,
        options: Vec<String>,
        seed: u64,
        picture: bool,
    ) -> PyResult<Self> {
        py.detach(|| {
            let config = load(scenario, &options)?;
            let game = casus::Game::new(
                config.clone(),
                seed,
                if picture { Detail::Picture } else { Detail::Story },
            );
            let names = Names::new(&config, game.leaders(), [].iter());
            let mut game = Self { game, config, foundings: Vec::new(), names };
            game.name_new_cities();
            Ok(game)
        })
    }

    fn step(&mut self, py: Python) {
        py.detach(|| {
            self.game.step();
            self.name_new_cities();
        });
    }

    fn events<'py>(&self, py: Python<'py>) -> Object<'py> {
        let events = self.game.events().iter().map(|it| self.names.describe(self.game.turn(), it));
        Ok(pythonize(py, &events.collect::<Vec<_>>())?)
    }

    fn turn(&self) -> i32 {
        self.game.turn()
    }

    fn leaders(&self) -> &[String] {
        &self.names.civs
    }

    fn outcome(&self) -> Option<(&str, String)> {
        self.game.outcome().map(|it| (self.names.civ(it.winner), word(it.victory)))
    }

    fn hash(&mut self) -> u64 {
        self.game.hash()
    }
}
