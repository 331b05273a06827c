//! Runs of many games. Each releases the GIL, and looks for Ctrl-C as it goes.

use std::path::PathBuf;

use casus::lab::{
    self, Batch, Compare, Desk, Job, LabError, Manifest, Rows, Sweep, Threads, Tune, Watcher,
    Workers,
};
use casus::scenario::Recipe;
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::cluster::Cluster;
use crate::error::{CasusError, raise_from_run, stop};
use crate::results::{Games, Source};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Batch(Batch),
    Sweep(Sweep),
    Compare(Compare),
    Tune(Tune),
}

#[derive(Default)]
pub struct Listener {
    /// `None` where they are not wanted, or a folder holds them.
    games: Option<Vec<(u32, Rows)>>,
    manifest: Option<Manifest>,
}

impl Watcher for Listener {
    fn open(&mut self, manifest: &Manifest) {
        self.manifest = Some(manifest.clone());
    }

    fn game(&mut self, job: &Job, rows: Option<&Rows>, _: bool) {
        if let Some((games, rows)) = self.games.as_mut().zip(rows) {
            games.push((job.variant.number, rows.clone()));
        }
    }

    fn pulse(&mut self) -> Result<(), LabError> {
        Python::attach(|py| py.check_signals()).map_err(stop)
    }
}

/// The folder, and whether to replace the run in it.
type Out = (Option<PathBuf>, bool);

impl Listener {
    fn desk<'a>(&'a mut self, (out, force): &'a Out) -> Desk<'a> {
        Desk { out: out.as_deref(), force: *force, watcher: self }
    }
}

pub fn read<'a, T: Deserialize<'a>>(question: &'a Bound<PyAny>) -> PyResult<T> {
    depythonize(question).map_err(|error| CasusError::new_err(error.to_string()))
}

pub fn document(findings: impl Serialize) -> Json {
    serde_json::to_value(findings).expect("it is plain data")
}

#[pyfunction]
pub fn play<'py>(
    question: Bound<'py, PyAny>,
    scenario: &str,
    options: Vec<String>,
    out: Out,
    threads: Option<usize>,
    cluster: Option<Py<PyAny>>,
) -> PyResult<(Bound<'py, PyAny>, Games)> {
    let (py, question): (_, Question) = (question.py(), read(&question)?);
    let keeps_games =
        out.0.is_none() && matches!(question, Question::Batch(_) | Question::Sweep(_));
    let mut listener = Listener { games: keeps_games.then(Vec::new), ..Listener::default() };
    let findings = py.detach(|| {
        let recipe = Recipe::load(scenario, &options)?;
        let workers: &mut dyn Workers = match cluster {
            Some(client) => &mut Cluster::new(client)?,
            None => &mut Threads::new(threads)?,
        };
        let desk = listener.desk(&out);
        match question {
            Question::Batch(it) => it.run(&recipe, workers, desk).map(document),
            Question::Sweep(it) => it.run(&recipe, workers, desk).map(document),
            Question::Compare(it) => it.run(&recipe, workers, desk).map(document),
            Question::Tune(it) => it.run(&recipe, workers, desk).map(document),
        }
    });
    let findings = pythonize(py, &findings.map_err(raise_from_run)?)?;
    let source = match out.0 {
        Some(folder) => Source::Folder(std::path::absolute(folder)?),
        None => Source::Memory(listener.games.unwrap_or_default()),
    };
    Ok((findings, Games { manifest: listener.manifest.expect("the run began"), source }))
}

#[pyfunction]
pub fn compare_batches(
    question: Bound<'_, PyAny>,
    folders: [PathBuf; 2],
    out: Out,
) -> PyResult<Bound<'_, PyAny>> {
    let (py, compare): (_, Compare) = (question.py(), read(&question)?);
    let findings = py
        .detach(|| compare.of_batches([&folders[0], &folders[1]], Listener::default().desk(&out)));
    Ok(pythonize(py, &document(findings.map_err(raise_from_run)?))?)
}

#[pyfunction]
pub fn merge(py: Python<'_>, folders: Vec<PathBuf>, out: Out) -> PyResult<Bound<'_, PyAny>> {
    let merged = py.detach(|| lab::merge(&folders, Listener::default().desk(&out)));
    Ok(pythonize(py, &document(merged.map_err(raise_from_run)?))?)
}
